"""Find the room that a picture claims on a card, from where it is opaque.

That room is more than the art: no other symbol should sit in a hole, between two parts, in a narrow inlet or deep in
a hollow. Points are complex numbers, column + i * row.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from rondelle.base import filters, masks
from rondelle.base.geometry import MASK_SIDE, NO_HOLLOW, Box, Hollow, Silhouette

OPAQUE_FROM = 40  # of 255, in the mask's own pixels
COARSE = 4  # bridges and hollows are worked out on a mask this many times smaller
CIRCLE_SLACK = 1.004  # the unit circle is this much larger than the art's enclosing circle, plus one pixel
LEAST_AREA_PIXELS = 300  # of the mask: thinner art counts as this large
MOST_BRIDGED_PARTS = 16  # art in more parts claims its whole convex hull
HULL_DIRECTIONS = 64

# In symbol radii:
NARROWEST_INLET = 0.2
DEEPEST_HOLLOW = 0.42
LEAST_HOLLOW = 0.2  # a smaller one is no hole to the eye
BRIDGE_REACH = 0.22  # a bridge spans wherever the gap is at most this much wider than at its narrowest

_PIXEL_AREA = (2 / MASK_SIDE) ** 2  # in the unit frame


class FittedPicture(NamedTuple):
    """A picture that has been fitted into the unit frame."""

    box: Box  # where the whole picture lies in the unit frame
    silhouette: Silhouette
    raggedness: float  # about 3.5 for a disc, and more for shapes that pack badly


def fit_unit_frame(alpha: Image.Image) -> FittedPicture:
    """Fit the unit circle around a picture's opaque pixels, of which there must be some, and find its silhouette."""
    return _fit_opacities(alpha.tobytes(), alpha.size)


@lru_cache(1)  # one framed photo after another has the very same
def _fit_opacities(opacities: bytes, size: tuple[int, int]) -> FittedPicture:
    alpha = Image.frombuffer("L", size, opacities)
    centre, radius = _unit_circle(alpha)
    box = Box(-centre.real / radius, -centre.imag / radius, alpha.width / radius, alpha.height / radius)

    art = masks.fill_holes(_opaque(_crop_to_circle(alpha, centre, radius)))
    area = max(int(np.count_nonzero(art)), LEAST_AREA_PIXELS) * _PIXEL_AREA
    claimed, hollow = _claim_empty_room(art)
    mask = art | claimed
    silhouette = Silhouette.of(mask, round(float(area), 5), hollow)
    return FittedPicture(box, silhouette, _raggedness(mask, area))


def convex_hull(mask: np.ndarray) -> np.ndarray:
    """Return the mask's convex hull, as a mask."""
    return _draw_hull(_row_ends(mask), mask.shape)


def enclosing_circle(points: np.ndarray) -> tuple[complex, float]:
    """Return the centre and radius of a circle around the points that is nearly the smallest."""
    # Start in the middle of their bounding box, and move towards the farthest point by an ever smaller share.
    centre = complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2
    for divisor in range(8, 70):
        farthest = points[abs(points - centre).argmax()]
        centre += (farthest - centre) / divisor
    return complex(centre), float(abs(points - centre).max())


def _unit_circle(alpha: Image.Image) -> tuple[complex, float]:
    """Return the centre and radius, in the picture's pixels, of the circle that becomes the unit circle."""
    factor = max(1, max(alpha.size) // MASK_SIDE)
    reduced = _opaque(alpha.reduce(factor))
    centre, radius = enclosing_circle(_row_ends(reduced))
    return (centre + 0.5 + 0.5j) * factor, (radius * CIRCLE_SLACK + 1) * factor


def _crop_to_circle(alpha: Image.Image, centre: complex, radius: float) -> Image.Image:
    """Return the square around the circle, scaled to `MASK_SIDE`."""
    # Only `crop` can reach beyond the picture, and only `resize` can take fractions of a pixel.
    left = centre.real - radius
    top = centre.imag - radius
    side = int(2 * radius) + 2
    right = int(left + side)
    bottom = int(top + side)
    square = alpha.crop((right - side, bottom - side, right + 2, bottom + 2))
    x = left % 1
    y = top % 1
    return square.resize((MASK_SIDE, MASK_SIDE), Image.Resampling.BILINEAR, (x, y, x + 2 * radius, y + 2 * radius))


def _opaque(alpha: Image.Image) -> np.ndarray:
    """Return the mask of the opaque pixels. The threshold is lower for art that is faint all over."""
    values = np.asarray(alpha)
    return values > min(OPAQUE_FROM, int(values.max()) // 3)


def _raggedness(mask: np.ndarray, art_area: float) -> float:
    """Return the outline's length for the art's size, times the room that is claimed for each unit of art."""
    crossings = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])
    perimeter = crossings * np.pi / 4 * 2 / MASK_SIDE  # steps along pixels are 4/π times as long, on average
    waste = np.count_nonzero(mask) * _PIXEL_AREA / art_area
    return round(float(perimeter / art_area**0.5 * waste), 3)


def _claim_empty_room(art: np.ndarray) -> tuple[np.ndarray, Hollow]:
    """Return a mask of the empty places where no other symbol should go, and the largest hollow among them."""
    coarse = np.asarray(Image.fromarray(art.view(np.uint8) * 255).reduce(COARSE)) > 0
    radius = len(coarse) / 2
    inlet_radius = NARROWEST_INLET * radius / 2
    pad = round(inlet_radius) + 2

    joined = np.pad(coarse | _bridges(coarse), pad)
    dilated = masks.dilate_by_disc(joined, inlet_radius)
    inlets_closed = ~masks.dilate_by_disc(~dilated, inlet_radius)
    deep_in_hull = ~masks.dilate_by_disc(~convex_hull(joined), DEEPEST_HOLLOW * radius)
    claimed = masks.fill_holes(inlets_closed | deep_in_hull | joined)[pad:-pad, pad:-pad]

    # Where the claim only follows the art's own edge, the finer mask is the better one.
    beyond_art = filters.maximum_filter(claimed & ~coarse, 3) & claimed
    full_size = beyond_art.repeat(COARSE, axis=0).repeat(COARSE, axis=1)
    return full_size, _largest_hollow(coarse, claimed)


def _largest_hollow(art: np.ndarray, claimed: np.ndarray) -> Hollow:
    """Return the largest circle without art that has its centre in the claimed room."""
    radius = len(art) / 2
    near_art = masks.dilate_by_disc(art, LEAST_HOLLOW * radius)
    if not (claimed & ~near_art).any():
        return NO_HOLLOW
    clearance = masks.distance_to(art, radius) * claimed
    row, column = divmod(int(clearance.argmax()), len(art))
    return Hollow(
        x=round((column + 0.5 - radius) / radius, 3),
        y=round((row + 0.5 - radius) / radius, 3),
        radius=round(float(clearance.max()) / radius, 3),
    )


def _bridges(mask: np.ndarray) -> np.ndarray:
    """Return a mask that joins the parts: starting from the largest, it spans the gap to the nearest, and so on."""
    labels, count = masks.label(mask, diagonally=True)
    if count > MOST_BRIDGED_PARTS:
        return convex_hull(mask)
    bridges = np.zeros_like(mask)
    if count == 1:
        return bridges

    rows, columns = np.nonzero(mask & ~masks.erode(mask))
    edge_points = (columns + 1j * rows).astype(np.complex64)
    part_of_point = labels[rows, columns]
    reach = BRIDGE_REACH * len(mask) / 2
    is_joined = part_of_point == np.bincount(part_of_point).argmax()
    while not is_joined.all():
        # One row for each point that is still apart, and one column for each that is joined.
        distances = abs(edge_points[~is_joined, None] - edge_points[is_joined])
        nearest_part = part_of_point[~is_joined][distances.min(axis=1).argmin()]
        is_in_nearest = part_of_point == nearest_part

        is_close = distances[is_in_nearest[~is_joined]] < distances.min() + reach
        far_bank = edge_points[is_in_nearest][is_close.any(axis=1)]
        near_bank = edge_points[is_joined][is_close.any(axis=0)]
        bridges |= _draw_hull(np.concatenate([far_bank, near_bank]), mask.shape)
        is_joined |= is_in_nearest
    return bridges


def _row_ends(mask: np.ndarray) -> np.ndarray:
    """Return the first and last point of each row, which are all that a hull or an enclosing circle can rest on."""
    rows = np.flatnonzero(mask.any(axis=1))
    first = mask[rows].argmax(axis=1)
    last = mask.shape[1] - 1 - mask[rows, ::-1].argmax(axis=1)
    return np.concatenate([first + 1j * rows, last + 1j * rows])


def _draw_hull(points: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Return a mask of the points' convex hull, taken as the polygon through the farthest point in each direction."""
    turns = np.exp(-2j * np.pi * np.arange(HULL_DIRECTIONS) / HULL_DIRECTIONS)
    reach_in_each_direction = (points[:, None] * turns).real
    corners = points[reach_in_each_direction.argmax(axis=0)]
    height, width = shape
    image = Image.new("1", (width, height))
    ImageDraw.Draw(image).polygon([(corner.real, corner.imag) for corner in corners.tolist()], fill=1, outline=1)
    return np.asarray(image)
