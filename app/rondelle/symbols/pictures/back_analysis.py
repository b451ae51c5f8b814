"""What a picture for the backs is, what of it must show, and which colour goes with it."""

import colorsys
from collections.abc import Sequence

import numpy as np
from PIL import Image

from rondelle.base import colours
from rondelle.base.geometry import Box
from rondelle.symbols.model import BackFraming, Person
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.classify import classify
from rondelle.symbols.pictures.outlines import targets

SIDE = 400
SHOWS_FROM = 30  # levels of 255 from its ground
RIM = 0.02  # of its side: what is drawn there on all four is a pattern, or a design for the whole back
LOGO_ASPECT = 1.5  # art with no plain ground is a logo if it is longer than this
DIRECTIONS = 32
FACE, HEAD = 0.54, 0.72  # their radii, in heights of the face
HEAD_INSET = 0.14  # of its radius
HUES = 18
NO_HUE = "#3d4a5c"


def analyse(image: Image.Image, box: Box) -> BackFraming:
    """Of a picture that lies in this box of its unit frame."""
    image = images.ensure_mode(images.fit_within(image, SIDE), "RGBA")
    colour, ground = _colour_of(image), tuple[int, ...]()
    guess, found = classify(image)
    if guess.kind == "transparent art":
        drawn = np.asarray(image)[..., 3] > SHOWS_FROM
    elif guess.kind == "photo":
        return BackFraming("photo", colour=colour)
    elif ground := found.flat if found else ():
        drawn = abs(np.asarray(images.on_white(image)).astype(int) - ground).max(2) > SHOWS_FROM
    else:
        drawn = np.ones(image.size[::-1], bool)
    rim = max(1, round(RIM * min(image.size)))
    is_all_over = all(edge.any() for edge in (drawn[:rim], drawn[-rim:], drawn[:, :rim], drawn[:, -rim:]))
    is_long = max(image.size) > LOGO_ASPECT * min(image.size)
    if not drawn.any() or (is_all_over and not is_long and not images.has_transparency(image)):
        return BackFraming("pattern", colour=colour)
    return BackFraming("logo", _outermost(drawn, box), colours.written(*ground) if ground else "", colour)


def head_circles(people: Sequence[Person], box: Box) -> tuple[tuple[float, float, float], ...]:
    """Each face, and the head around it."""
    circles = []
    for each in targets.in_front(people):
        x, y, height = box.left + each.x * box.width, box.top + each.y * box.height, each.height * max(box[2:])
        circles += [_rounded(x, y, FACE * height), _within(box, x, y, HEAD * height)]
    return tuple(circles)


def _within(box: Box, x: float, y: float, radius: float) -> tuple[float, float, float]:
    """Only what the photo shows of a close head can be kept. A little less, so that its edge may go out of sight."""
    inset = HEAD_INSET * radius
    left, right = max(x - radius, box.left + inset), min(x + radius, box.left + box.width - inset)
    top, bottom = max(y - radius, box.top + inset), min(y + radius, box.top + box.height - inset)
    return _rounded((left + right) / 2, (top + bottom) / 2, max(min(right - left, bottom - top), 0) / 2)


def _outermost(drawn: np.ndarray, box: Box) -> tuple[tuple[float, float, float], ...]:
    rows, columns = np.nonzero(drawn)
    points = (
        box.left
        + (columns + 0.5) / drawn.shape[1] * box.width
        + 1j * (box.top + (rows + 0.5) / len(drawn) * box.height)
    )
    ways = np.exp(-2j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)
    farthest = dict.fromkeys(complex(points[(points * way).real.argmax()]) for way in ways)
    return tuple(_rounded(point.real, point.imag, 1.5 * max(box[2:]) / max(drawn.shape)) for point in farthest)


def _rounded(x: float, y: float, radius: float) -> tuple[float, float, float]:
    return round(x, 4), round(y, 4), round(radius, 4)


def _colour_of(image: Image.Image) -> str:
    """Its most vivid hue that is not that of skin, deep enough to be a ground."""
    small = image.resize((48, 48), Image.Resampling.BOX)
    hue, saturation, value = np.asarray(small.convert("RGB").convert("HSV")).reshape(-1, 3).T / 255
    is_skin = (hue > 0.02) & (hue < 0.13) & (saturation < 0.65)
    weight = (saturation * value) ** 2 * np.where(is_skin, 0.05, 1) * (np.asarray(small)[..., 3].ravel() > 127)
    if weight.mean() < 0.002:
        return NO_HUE
    bins = np.round(hue * HUES).astype(int) % HUES
    weight = weight * (bins == np.bincount(bins, weight).argmax())
    mean_hue = np.angle((np.exp(2j * np.pi * hue) * weight).sum()) / (2 * np.pi) % 1
    vividness, light = (np.average(each, weights=weight) for each in (saturation, value))
    rgb = colorsys.hsv_to_rgb(mean_hue, min(max(vividness, 0.55), 0.85), min(max(light, 0.4), 0.68))
    return colours.written(*(255 * share for share in rgb))
