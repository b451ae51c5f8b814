"""Tell art that lies on a background from a picture whose background is part of it: a flag, a tile, a die.

The flat colour in question is called the *field*, as on a flag, and all that differs from it is *ink*.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import masks
from rondelle.symbols.model import FLAG_SHAPES
from rondelle.symbols.pictures import flat_art, images

SURVEY_SIDE = 120  # pixels

# In levels of 255:
INK_FROM = 40  # from the field
ONE_COLOUR_WITHIN = 40
COLOURED_FROM = 50  # between a colour's channels
PALE_FROM = 215  # in its darkest channel
DEEP_BELOW = 110  # likewise
BLACK_BELOW = 70  # in its lightest channel

# Signs and emblems:
NEARLY_ALL = 0.9  # of the ink
LEAST_SOLID_SHARE = 1 / 8  # of the ink; with less left inside its edges, it is thin lines
SCRAP_BELOW = 0.025  # of the picture
LARGEST_COLOURED_SIGN = 0.25  # of the picture
OUTLINE_PIXELS = 2
MOST_BLACK_OUTLINE = 0.15  # of an emblem's outline
SCREEN_SHAPES = (4 / 3, 16 / 9)  # width over height
SAME_SHAPE_WITHIN = 0.02

# Stripes:
STRIPE_DEPTH_DIVISOR = 16  # a stripe is followed inwards for the shorter side divided by this
LEAST_STRIPE = 0.08  # of a side
BESIDE_STRIPE_PIXELS = 3
SALTIRE_LEAST_SIDE = 0.6  # the share of each side that is ink
SALTIRE_MOST_INK = 0.92  # of the picture; more is a tile with rounded corners
BAND_LEAST_INK = 0.5  # of the picture

# Dots:
SQUARE_SHAPES = (0.9, 1.1)  # height over width
MOST_PIPS = 9
LARGEST_PIP = 0.13  # of the picture
LARGEST_SUN = 0.26
IN_A_ROW_WITHIN = 0.1  # of a side
SYMMETRIC_WITHIN = 0.08
ROUND_FROM = 0.88  # overlap with a disc
MOST_ELONGATION = 0.15  # the logarithm of height over width
RED_FACTOR = 2  # red has so many times more red than green or blue


class _Survey(NamedTuple):
    """A small copy of a picture, divided into field and ink."""

    pixels: np.ndarray
    ink: np.ndarray  # a mask
    field: tuple[int, ...]  # its colour


def reason_to_keep_whole(image: Image.Image, field: tuple[int, ...]) -> str | None:
    """Return why taking this flat colour away would spoil an RGB picture, or None if it would not."""
    pixels = np.asarray(images.fit_within(image, SURVEY_SIDE, quickly=True), np.int16)
    ink = abs(pixels - field).max(2) > INK_FROM
    survey = _Survey(pixels, ink, field)
    shape = image.width / image.height
    has_flag_shape = FLAG_SHAPES[0] < shape < FLAG_SHAPES[1]
    is_coloured = np.ptp(field) > COLOURED_FROM

    if not ink.any():
        return "patch of colour" if is_coloured else None

    # These may have a field of any colour, even white.
    if has_flag_shape:
        if _has_stripes(ink) and flat_art.has_few_colours(image):
            return "stripes"
        if _is_red_sun(survey):
            return "dots"
    elif _is_die(survey):
        return "dots"

    if _is_pale(survey):  # it would vanish on a white card
        return "pale art"

    # A black or grey field is only a background. A coloured one may be a tile or a flag.
    if not is_coloured:
        return None
    art_share = masks.fill_holes(ink).mean()
    if _is_sign(survey, art_share):
        return "sign on a tile"
    if art_share < SCRAP_BELOW:
        return "little would be left"
    may_be_flag = has_flag_shape and not _is_screen_shape(shape)
    if may_be_flag and _is_emblem(survey) and flat_art.has_few_colours(image):
        return "emblem on a flag"
    return None


def _is_screen_shape(shape: float) -> bool:
    """Return whether the width over the height is a screen's, which makes a slide likelier than a flag."""
    return any(abs(shape - screen) <= SAME_SHAPE_WITHIN for screen in SCREEN_SHAPES)


def _ink_colours(survey: _Survey) -> np.ndarray:
    """Return the colours of the ink, without its edges, where it is mixed with the field."""
    solid = masks.erode(survey.ink)
    if solid.sum() > LEAST_SOLID_SHARE * survey.ink.sum():
        return survey.pixels[solid]
    return survey.pixels[survey.ink]


def _is_pale(survey: _Survey) -> bool:
    is_pale = _ink_colours(survey).min(1) > PALE_FROM
    return bool(is_pale.mean() > NEARLY_ALL)


def _is_sign(survey: _Survey, art_share: float) -> bool:
    """Return whether the ink is a sign in one colour: black or grey, or else a small emblem."""
    colours = _ink_colours(survey)
    main_colour = np.median(colours, 0)
    has_main_colour = abs(colours - main_colour).max(1) < ONE_COLOUR_WITHIN
    if has_main_colour.mean() <= NEARLY_ALL:
        return False
    if np.ptp(main_colour) < COLOURED_FROM:
        return True
    return art_share < LARGEST_COLOURED_SIGN and _is_emblem(survey)


def _is_emblem(survey: _Survey) -> bool:
    """Return whether the ink lies on a deep colour, and lacks the black outline that clip art often has."""
    if min(survey.field) >= DEEP_BELOW:
        return False
    art = masks.fill_holes(survey.ink)
    outline = art & ~masks.erode(art, OUTLINE_PIXELS)
    is_black = survey.pixels[outline].max(1) < BLACK_BELOW
    return bool(is_black.mean() < MOST_BLACK_OUTLINE)


def _has_stripes(ink: np.ndarray) -> bool:
    """Return whether the ink meets the edges as a flag's stripes do. Trimmed art only touches them here and there."""
    return _fills_opposite_corners(ink) or _leaves_a_saltire(ink) or _has_a_side_band(ink) or _has_square_ends(ink)


def _fills_opposite_corners(ink: np.ndarray) -> bool:
    return bool((ink[0, 0] and ink[-1, -1]) or (ink[0, -1] and ink[-1, 0]))


def _leaves_a_saltire(ink: np.ndarray) -> bool:
    """Return whether the ink takes most of every side, so that the field is a diagonal cross, as on Scotland's flag."""
    if ink.mean() >= SALTIRE_MOST_INK:
        return False
    sides = (ink[0], ink[-1], ink[:, 0], ink[:, -1])
    return all(side.mean() > SALTIRE_LEAST_SIDE for side in sides)


def _has_a_side_band(ink: np.ndarray) -> bool:
    """Return whether most of the picture is ink, including all of its left or right side."""
    fills_a_side = ink[:, 0].all() or ink[:, -1].all()
    return bool(fills_a_side and ink.mean() > BAND_LEAST_INK)


def _has_square_ends(ink: np.ndarray) -> bool:
    """Return whether ink runs square into at least two sides, as a stripe or a cross does."""
    depth = max(2, min(ink.shape) // STRIPE_DEPTH_DIVISOR)
    square_sides = 0
    for turns in range(4):
        rows = np.rot90(ink, turns)[: depth + 1]
        if _is_square_end(edge=rows[0], further_in=rows[-1]):
            square_sides += 1
    return square_sides >= 2


def _is_square_end(edge: np.ndarray, further_in: np.ndarray) -> bool:
    """Return whether the ink on an edge goes on inwards, and gets neither narrower nor wider."""
    if edge.mean() <= LEAST_STRIPE:
        return False
    beside = masks.dilate(edge[None], BESIDE_STRIPE_PIXELS)[0] & ~edge
    narrowing = (edge & ~further_in).sum()
    widening = (beside & further_in).sum()
    return bool(narrowing + widening <= 1)


def _is_red_sun(survey: _Survey) -> bool:
    """Return whether the ink is one red disc in the middle, as on Japan's flag."""
    parts, count = masks.label(survey.ink)
    return count == 1 and _is_red(survey) and _are_dots(survey, parts, LARGEST_SUN)


def _is_die(survey: _Survey) -> bool:
    """Return whether the picture is the face of a die."""
    height, width = survey.ink.shape
    if not SQUARE_SHAPES[0] < height / width < SQUARE_SHAPES[1]:
        return False
    parts, count = masks.label(survey.ink)
    if count > MOST_PIPS:
        return False
    if count == 1 and not (_is_red(survey) or _is_black(survey)):  # a disc of any other colour is a ball
        return False
    return _are_dots(survey, parts, LARGEST_PIP)


def _is_red(survey: _Survey) -> bool:
    red, green, blue = np.median(survey.pixels[survey.ink], 0)
    return bool(red > RED_FACTOR * max(green, blue))


def _is_black(survey: _Survey) -> bool:
    return bool(np.median(survey.pixels[survey.ink], 0).max() < BLACK_BELOW)


def _are_dots(survey: _Survey, parts: np.ndarray, largest_share: float) -> bool:
    """Return whether the numbered parts of the ink are small, plain discs that lie as a die's pips do."""
    if not _lie_like_pips(parts):
        return False
    for number, bounds in enumerate(masks.find_objects(parts), 1):
        dot = parts[bounds] == number
        is_small = dot.sum() <= largest_share * parts.size
        if not (is_small and _is_round(dot) and _is_plain(survey.pixels[bounds], dot)):
            return False
    return True


def _lie_like_pips(parts: np.ndarray) -> bool:
    """Return whether the numbered parts look the same upside down, and are not in a row, as counters would be."""
    centres = np.array([np.argwhere(parts == number).mean(0) for number in range(1, parts.max() + 1)])
    offsets = centres / parts.shape - 0.5  # from the middle of the picture
    if len(offsets) > 1 and np.ptp(offsets, axis=0).min() < IN_A_ROW_WITHIN:
        return False
    distances_when_turned = abs(offsets[:, None] + offsets).max(2)
    nearest_when_turned = distances_when_turned.min(1)
    return bool(nearest_when_turned.max() <= SYMMETRIC_WITHIN)


def _is_round(dot: np.ndarray) -> bool:
    """Return whether a mask, which has been cropped to its bounds, is a disc."""
    height, width = dot.shape
    if abs(np.log(height / width)) > MOST_ELONGATION:
        return False
    y, x = np.ogrid[:height, :width]
    radius = np.sqrt(dot.sum() / np.pi)
    disc = np.hypot(y - (height - 1) / 2, x - (width - 1) / 2) < radius
    return bool((dot & disc).sum() >= ROUND_FROM * (dot | disc).sum())


def _is_plain(pixels: np.ndarray, dot: np.ndarray) -> bool:
    """Return whether the dot is of one colour inside its edge."""
    colours = pixels[masks.erode(dot, OUTLINE_PIXELS)]
    return len(colours) == 0 or bool(np.ptp(colours, axis=0).max() < ONE_COLOUR_WITHIN)
