"""From where art is opaque to the room that it claims on a card."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from rondelle.base import filters, masks
from rondelle.base.geometry import MASK_SIDE, NO_HOLLOW, Box, Hollow, Silhouette

OPAQUE_FROM = 40  # of 255, in the mask's own pixels
COARSE = 4  # bridges and hollows are worked out on a mask this many times smaller
# In symbol radii:
NARROWEST_INLET = 0.2
DEEPEST_HOLLOW = 0.42
LEAST_HOLLOW = 0.2  # a smaller one is no hole to the eye
BRIDGE_REACH = 0.22
MOST_BRIDGED_PARTS = 16


class Framed(NamedTuple):
    box: Box  # where the whole picture lies in the unit frame
    silhouette: Silhouette
    raggedness: float


def frame(alpha: Image.Image) -> Framed:
    """Fit the unit circle around the opaque pixels of a picture that has some."""
    factor = max(1, max(alpha.size) // MASK_SIDE)
    middle, reach = enclosing_circle(_extremes(_opaque(alpha.reduce(factor))))
    centre, radius = (middle + 0.5 + 0.5j) * factor, (reach * 1.004 + 1) * factor
    box = Box(-centre.real / radius, -centre.imag / radius, alpha.width / radius, alpha.height / radius)

    pad = int(2 * radius) + 2
    x, y = centre.real - radius, centre.imag - radius
    square = alpha.crop((int(x + pad) - pad, int(y + pad) - pad, int(x + pad) + 2, int(y + pad) + 2))
    x, y = x % 1, y % 1
    square = square.resize((MASK_SIDE,) * 2, Image.Resampling.BILINEAR, (x, y, x + 2 * radius, y + 2 * radius))
    art = masks.fill_holes(_opaque(square))
    area = max(int(np.count_nonzero(art)), 300) * (2 / MASK_SIDE) ** 2
    claimed, hollow = _claimed(art)
    mask = art | claimed
    crossings = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])
    outline = crossings * np.pi / 4 * 2 / MASK_SIDE
    waste = np.count_nonzero(mask) * (2 / MASK_SIDE) ** 2 / area
    silhouette = Silhouette.of(mask, round(float(area), 5), hollow)
    return Framed(box, silhouette, round(float(outline / area**0.5 * waste), 3))


def _opaque(alpha: Image.Image) -> np.ndarray:
    values = np.asarray(alpha)
    return values > min(OPAQUE_FROM, int(values.max()) // 3)


def _claimed(art: np.ndarray) -> tuple[np.ndarray, Hollow]:
    """Empty places where no other symbol should go: between parts, in narrow inlets, deep in hollows."""
    side = MASK_SIDE // COARSE
    coarse = np.asarray(Image.fromarray(art.view(np.uint8) * 255).reduce(COARSE)) > 0
    radius, pad = side / 2, round(NARROWEST_INLET * side / 4) + 2
    joined = np.pad(coarse | _bridges(coarse), pad)
    inlet = NARROWEST_INLET * radius / 2
    closed = ~masks.dilate_by_disc(~masks.dilate_by_disc(joined, inlet), inlet)
    deep = ~masks.dilate_by_disc(~hull_of(joined), DEEPEST_HOLLOW * radius)
    claimed = masks.fill_holes(closed | deep | joined)[pad:-pad, pad:-pad]
    # Where the claim only follows the art's own edge, the finer mask is the better one.
    extra = filters.maximum_filter(claimed & ~coarse, 3) & claimed
    return extra.repeat(COARSE, 0).repeat(COARSE, 1), _hollow(coarse, claimed)


def _hollow(art: np.ndarray, claimed: np.ndarray) -> Hollow:
    radius = len(art) / 2
    if not (claimed & ~masks.dilate_by_disc(art, LEAST_HOLLOW * radius)).any():
        return NO_HOLLOW
    room = masks.distance_to(art, radius) * claimed
    y, x = divmod(int(room.argmax()), len(art))
    return Hollow(*(round(value / radius, 3) for value in (x + 0.5 - radius, y + 0.5 - radius, float(room.max()))))


def _bridges(mask: np.ndarray) -> np.ndarray:
    """Join each part to the nearest of those already joined, with a web across the gap."""
    labels, count = masks.label(mask, diagonally=True)
    if count > MOST_BRIDGED_PARTS:
        return hull_of(mask)
    webs = np.zeros_like(mask)
    if count == 1:
        return webs
    rows, columns = np.nonzero(mask & ~masks.erode(mask))
    points, part = (columns + 1j * rows).astype(np.complex64), labels[rows, columns]
    joined = part == np.bincount(part).argmax()
    while not joined.all():
        distance = abs(points[~joined, None] - points[joined])
        nearest = part == part[~joined][distance.min(1).argmin()]
        close = distance[nearest[~joined]] < distance.min() + BRIDGE_REACH * len(mask) / 2
        webs |= _hull(np.concatenate([points[nearest][close.any(1)], points[joined][close.any(0)]]), mask.shape)
        joined |= nearest
    return webs


def _extremes(mask: np.ndarray) -> np.ndarray:
    """The first and last pixel of each row: all that a hull or an enclosing circle can rest on."""
    rows = np.flatnonzero(mask.any(1))
    first, last = mask[rows].argmax(1), mask.shape[1] - 1 - mask[rows, ::-1].argmax(1)
    return np.concatenate([first + 1j * rows, last + 1j * rows])


def hull_of(mask: np.ndarray) -> np.ndarray:
    return _hull(_extremes(mask), mask.shape)


def _hull(points: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    directions = np.exp(-2j * np.pi * np.arange(64) / 64)
    corners = points[(points[:, None] * directions).real.argmax(0)]
    image = Image.new("1", (shape[1], shape[0]))
    ImageDraw.Draw(image).polygon([(point.real, point.imag) for point in corners.tolist()], 1, 1)
    return np.asarray(image)


def enclosing_circle(points: np.ndarray) -> tuple[complex, float]:
    """Nearly the smallest: step from the middle of the box towards the farthest point, ever less far."""
    centre = complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2
    for step in range(8, 70):
        centre += (points[abs(points - centre).argmax()] - centre) / step
    return complex(centre), float(abs(points - centre).max())
