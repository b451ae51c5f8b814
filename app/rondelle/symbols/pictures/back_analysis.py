"""Work out what a picture for the cards' backs is, what of it must show, and which colour goes with it."""

import colorsys
from collections.abc import Sequence

import numpy as np
from PIL import Image

from rondelle.base import colours
from rondelle.base.geometry import Box, clamp
from rondelle.symbols.analysis import Person
from rondelle.symbols.model import BackFraming, Circle
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.background import Background
from rondelle.symbols.pictures.classify import classify
from rondelle.symbols.pictures.outlines import targets

SIDE = 400  # pixels, at which the picture is analysed
DECIMALS = 4  # of the circles that are stored

# Logos and patterns:
DRAWN_FROM = 30  # levels of 255, of opacity or from the background
RIM = 0.02  # of the shorter side
LOGO_ASPECT = 1.5  # art that reaches all its edges is still a logo, if it is longer than this
TIP_DIRECTIONS = 32
TIP_RADIUS_PIXELS = 1.5

# People, in heights of the face:
FACE_RADIUS = 0.54
HEAD_RADIUS = 0.72
HEAD_INSET = 0.25  # of its radius

# A subject that has no human face:
MOST_DOUBT = 0.5  # from which its mask says nothing of where it is
UPPER_SHARE = 0.6  # of its height
SUBJECT_INSET = 0.1  # of the photo's sides: what is nearer to an edge may be lost, so that the back can be filled

# The matching colour. Hue, saturation and value go from 0 to 1.
COLOUR_SAMPLE_SIDE = 48  # pixels
HUE_BINS = 18
SKIN_HUES = (0.02, 0.13)
SKIN_SATURATION_BELOW = 0.65
SKIN_WEIGHT = 0.05
LEAST_VIVIDNESS = 0.002  # the mean weight of the pixels; below it, the picture is grey
COLOUR_FOR_GREYS = "#3d4a5c"
SATURATIONS = (0.55, 0.85)  # the least and the most
VALUES = (0.4, 0.68)


def analyse(image: Image.Image, box: Box) -> BackFraming:
    """Return whether the picture is a photo, a logo or a pattern. It lies in this `box` of its unit frame."""
    image = images.ensure_mode(images.fit_within(image, SIDE), "RGBA")
    colour = _matching_colour(image)
    guess, found = classify(image)
    if guess.kind == "photo":
        return BackFraming("photo", colour=colour)

    is_transparent = guess.kind == "transparent art"
    background_colour = ""
    if is_transparent:
        drawn = np.asarray(image)[..., 3] > DRAWN_FROM
    elif isinstance(found, Background) and found.flat:
        pixels = np.asarray(images.on_white(image), int)
        drawn = abs(pixels - found.flat).max(2) > DRAWN_FROM
        background_colour = colours.rgb_to_hex(*found.flat)
    else:
        drawn = np.ones((image.height, image.width), bool)

    is_long = max(image.size) > LOGO_ASPECT * min(image.size)
    covers_the_back = _reaches_every_edge(drawn) and not is_long and not is_transparent
    if covers_the_back or not drawn.any():
        return BackFraming("pattern", colour=colour)
    return BackFraming("logo", keep=_tips(drawn, box), background_colour=background_colour, colour=colour)


def head_circles(people: Sequence[Person], box: Box) -> tuple[Circle, ...]:
    """Return a circle for each face, and one for the head around it. The photo lies in this `box` of its unit frame."""
    circles = []
    for person in targets.in_front(people):
        x = box.left + person.x * box.width
        y = box.top + person.y * box.height
        face_height = person.height * max(box.width, box.height)
        circles.append(_round_circle(x, y, FACE_RADIUS * face_height))
        circles.append(_shrink_into(box, x, y, HEAD_RADIUS * face_height))
    return tuple(circles)


def upper_part(subject: np.ndarray, region: Box, photo: Box) -> tuple[Circle, ...]:
    """Return the tips of a subject's upper part. Its mask and the photo lie in these boxes of the unit frame."""
    rows = np.flatnonzero(subject.any(axis=1))
    if not len(rows):
        return ()
    upper = subject.copy()
    upper[rows[0] + round(UPPER_SHARE * np.ptp(rows)) + 1 :] = False
    left, top, width, height = Box(SUBJECT_INSET, SUBJECT_INSET, 1 - 2 * SUBJECT_INSET, 1 - 2 * SUBJECT_INSET).within(
        photo
    )
    tips = []
    for x, y, radius in _tips(upper, region):
        tips.append(_round_circle(clamp(x, left, left + width), clamp(y, top, top + height), radius))
    return tuple(tips)


def _shrink_into(box: Box, x: float, y: float, radius: float) -> Circle:
    """Return what the photo shows of a head's circle, less a little, so that the photo's edge can be hidden."""
    inset = HEAD_INSET * radius
    left = max(x - radius, box.left + inset)
    right = min(x + radius, box.left + box.width - inset)
    top = max(y - radius, box.top + inset)
    bottom = min(y + radius, box.top + box.height - inset)
    diameter = max(min(right - left, bottom - top), 0)
    return _round_circle((left + right) / 2, (top + bottom) / 2, diameter / 2)


def _reaches_every_edge(drawn: np.ndarray) -> bool:
    rim = max(1, round(RIM * min(drawn.shape)))
    edges = (drawn[:rim], drawn[-rim:], drawn[:, :rim], drawn[:, -rim:])
    return all(edge.any() for edge in edges)


def _tips(drawn: np.ndarray, box: Box) -> tuple[Circle, ...]:
    """Return a small circle on the logo's farthest pixel in each direction."""
    height, width = drawn.shape
    rows, columns = np.nonzero(drawn)
    x = box.left + (columns + 0.5) / width * box.width
    y = box.top + (rows + 0.5) / height * box.height
    points = x + 1j * y
    radius = TIP_RADIUS_PIXELS * max(box.width, box.height) / max(width, height)

    turns = np.exp(-2j * np.pi * np.arange(TIP_DIRECTIONS) / TIP_DIRECTIONS)
    farthest = [complex(points[(points * turn).real.argmax()]) for turn in turns]
    return tuple(_round_circle(tip.real, tip.imag, radius) for tip in dict.fromkeys(farthest))


def _round_circle(x: float, y: float, radius: float) -> Circle:
    return round(x, DECIMALS), round(y, DECIMALS), round(radius, DECIMALS)


def _matching_colour(image: Image.Image) -> str:
    """Return the picture's most vivid hue that is not that of skin, made deep enough to be a background."""
    sample = image.resize((COLOUR_SAMPLE_SIDE, COLOUR_SAMPLE_SIDE), Image.Resampling.BOX)
    hsv = np.asarray(sample.convert("RGB").convert("HSV")) / 255
    hue, saturation, value = hsv.reshape(-1, 3).T
    is_opaque = np.asarray(sample)[..., 3].ravel() > images.HALF_OPAQUE
    is_skin = (hue > SKIN_HUES[0]) & (hue < SKIN_HUES[1]) & (saturation < SKIN_SATURATION_BELOW)

    weight = (saturation * value) ** 2
    weight[is_skin] *= SKIN_WEIGHT
    weight[~is_opaque] = 0
    if weight.mean() < LEAST_VIVIDNESS:
        return COLOUR_FOR_GREYS

    bins = np.round(hue * HUE_BINS).astype(int) % HUE_BINS
    heaviest_bin = np.bincount(bins, weight).argmax()
    weight[bins != heaviest_bin] = 0
    rgb = colorsys.hsv_to_rgb(
        _mean_hue(hue, weight),
        np.clip(np.average(saturation, weights=weight), *SATURATIONS),
        np.clip(np.average(value, weights=weight), *VALUES),
    )
    return colours.rgb_to_hex(*(255 * share for share in rgb))


def _mean_hue(hue: np.ndarray, weight: np.ndarray) -> float:
    """Return the mean around the colour wheel, on which 0 and 1 are the same red."""
    directions = np.exp(2j * np.pi * hue)
    return np.angle((directions * weight).sum()) / (2 * np.pi) % 1
