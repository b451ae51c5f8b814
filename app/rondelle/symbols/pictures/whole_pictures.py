"""Tell art that lies on a background from a picture whose background is part of it: a flag, a tile, a die."""

import numpy as np
from PIL import Image

from rondelle.base import masks
from rondelle.symbols.model import FLAG_SHAPES
from rondelle.symbols.pictures import flat_art, images

SURVEY_SIDE = 120
# In levels of 255:
INK_FROM = 40
COLOURED_FROM = 50  # between a colour's channels
PALE_FROM, DEEP_BELOW, DARK_BELOW = 215, 110, 70
ONE_COLOUR_WITHIN = 40
# Of what would be left:
NEARLY_ALL = 0.9
# Of the picture:
SCRAP_BELOW = 0.025
LARGEST_COLOURED_SIGN = 0.25
LARGEST_PIP, LARGEST_SUN = 0.13, 0.26
LEAST_STRIPE = 0.08  # of a side
MOST_PIPS = 9
SCREENS = (4 / 3, 16 / 9)  # art on a colour in these shapes is more likely a slide than a flag
ROUND_FROM = 0.88  # overlap with a disc


def reason_to_keep_whole(image: Image.Image, ground: tuple[int, ...]) -> str | None:
    """Return why taking this flat colour away would spoil an RGB picture, or None if it would not."""
    pixels = np.asarray(images.fit_within(image, SURVEY_SIDE, quickly=True), np.int16)
    ink = abs(pixels - ground).max(2) > INK_FROM
    is_coloured = np.ptp(ground) > COLOURED_FROM
    if not ink.any():
        return "patch of colour" if is_coloured else None
    is_flag_shaped = FLAG_SHAPES[0] < image.width / image.height < FLAG_SHAPES[1]
    if is_flag_shaped and _has_stripes(ink) and flat_art.has_few_colours(image):
        return "stripes"
    if _is_dots(pixels, ink, is_flag_shaped):
        return "dots"
    if min(ground) > PALE_FROM:
        return None
    solid = masks.erode(ink)
    colours = pixels[solid if solid.sum() > ink.sum() / 8 else ink]
    if (colours.min(1) > PALE_FROM).mean() > NEARLY_ALL:  # it would vanish on a card
        return "pale art"
    share, shape, main = masks.fill_holes(ink).mean(), image.width / image.height, np.median(colours, 0)
    is_of_one_colour = (abs(colours - main).max(1) < ONE_COLOUR_WITHIN).mean() > NEARLY_ALL
    is_sign = is_of_one_colour and (
        np.ptp(main) < COLOURED_FROM or (share < LARGEST_COLOURED_SIGN and _is_emblem(pixels, ink, ground))
    )
    is_flag = (
        is_flag_shaped and min(abs(shape - screen) for screen in SCREENS) > 0.02 and _is_emblem(pixels, ink, ground)
    )
    if not is_coloured:
        return None
    if is_sign:
        return "sign on a tile"
    if share < SCRAP_BELOW:
        return "little would be left"
    if is_flag and flat_art.has_few_colours(image):
        return "emblem on a flag"
    return None


def _is_emblem(pixels: np.ndarray, ink: np.ndarray, ground: tuple[int, ...]) -> bool:
    """A flag's field is of a deep colour, and what is on it has no black outline, as clip art often has."""
    outline = pixels[(whole := masks.fill_holes(ink)) & ~masks.erode(whole, 2)]
    return bool(min(ground) < DEEP_BELOW and (outline.max(1) < DARK_BELOW).mean() < 0.15)


def _has_stripes(ink: np.ndarray) -> bool:
    """Trimmed art touches its edges here and there. Stripes and crosses run square into them, or fill corners."""
    corners = ink[[0, 0, -1, -1], [0, -1, -1, 0]]  # clockwise
    if (corners[0] and corners[2]) or (corners[1] and corners[3]):
        return True
    depth = max(2, min(ink.shape) // 16)
    sides = [np.rot90(ink, turns)[: depth + 1] for turns in range(4)]
    if ink.mean() < 0.92 and all(side[0].mean() > 0.6 for side in sides):  # a white saltire
        return True
    if ink.mean() > 0.5 and any(side[0].all() for side in sides[1::2]):
        return True
    return sum(_is_cut_square(side[0], side[-1]) for side in sides) >= 2


def _is_cut_square(edge: np.ndarray, further_in: np.ndarray) -> bool:
    """The ink goes on inwards, and gets no wider."""
    beside = masks.dilate(edge[None], 3)[0] & ~edge
    changes = (edge & ~further_in).sum() + (beside & further_in).sum()
    return bool(edge.mean() > LEAST_STRIPE and changes <= 1)


def _is_dots(pixels: np.ndarray, ink: np.ndarray, is_flag_shaped: bool) -> bool:
    """A die's pips, or one disc in the middle of a flag."""
    parts, count = masks.label(ink)
    if count > MOST_PIPS or not (is_flag_shaped or 0.9 < ink.shape[0] / ink.shape[1] < 1.1):
        return False
    red, *others = np.median(pixels[ink], 0)
    is_red, is_dark = red > 2 * max(others), max(red, *others) < DARK_BELOW
    if not ((is_red and count == 1) or (not is_flag_shaped and (is_dark or count > 1))):
        return False
    places = np.array([np.argwhere(parts == part).mean(0) for part in range(1, count + 1)]) / ink.shape - 0.5
    is_in_a_row = count > 1 and np.ptp(places, axis=0).min() < 0.1  # as counters are, and no die's pips
    if is_in_a_row or abs(places[:, None] + places).max(2).min(1).max() > 0.08:  # a die is the same upside down
        return False
    for number, where in enumerate(masks.find_objects(parts), 1):
        dot = parts[where] == number
        y, x = np.ogrid[: dot.shape[0], : dot.shape[1]]
        disc = np.hypot(y - (dot.shape[0] - 1) / 2, x - (dot.shape[1] - 1) / 2) < np.sqrt(dot.sum() / np.pi)
        if (dot & disc).sum() < ROUND_FROM * (dot | disc).sum() or abs(np.log(dot.shape[0] / dot.shape[1])) > 0.15:
            return False
        colours = pixels[where][masks.erode(dot, 2)]
        is_plain = not len(colours) or np.ptp(colours, axis=0).max() < ONE_COLOUR_WITHIN
        if not is_plain or dot.sum() > (LARGEST_SUN if is_flag_shaped else LARGEST_PIP) * ink.size:
            return False
    return True
