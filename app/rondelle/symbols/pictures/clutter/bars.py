"""Find what lies inside a picture's hairline frame, a site's footer bar, or a screenshot's bars.

A *bar* is a band of one colour along a side, which ends in a straight line. Each side is read from the outside in.
"""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.symbols.pictures.clutter import runs
from rondelle.symbols.pictures.images import Bounds

SMALLEST_SIDE = 32  # pixels; a smaller picture has no room for clutter
SURVEY_SIDE = 700
MOST_BARS_A_SIDE = 4
PHONE_SHAPES = (1.7, 2.4)  # a screenshot's height over its width

# In levels of 255:
SAME_COLOUR_WITHIN = 14
MARK_FROM = 42  # from the bar's colour
GREY_WITHIN = 24  # between a colour's channels
WHITE_FROM = 240
DARK_BELOW = 70

# The shares of a row that have the bar's colour:
PLAIN_FROM = 0.88  # in its first and last rows
MOSTLY_PLAIN_FROM = 0.5  # in a typical row
ENDED_BELOW = 0.12  # just past it
COLOUR_SAMPLES = 50  # about so many pixels of a row are looked at, to find its colour
SHARE_SAMPLES = 100  # and to find those shares

# In pixels of the survey:
THINNEST_HAIRLINE = 2
BLURRED_ROWS = 2  # where a bar ends
LOWEST_BAR_WITH_WORDS = 7
FEWEST_ROWS_LEFT = 9

# As shares of the picture's shorter side:
HAIRLINE = 0.009
FRAME_INSET = 0.06  # the widest white margin outside a frame
TALLEST_LETTERS = 0.055  # larger ones are the picture's own, as on a flashcard
TALLEST_BUTTONS = 0.1  # in a screenshot

DEEPEST_COLOURED_BAR = 0.2  # of the picture, in the same direction
SMALLEST_INSIDE = 0.2  # of its width and of its height
FRAME_DIVISOR = 60  # a frame may cross each end of a bar, within the bar's length divided by this
FEWEST_STROKES = 4  # across a row, for marks to be words


class Inside(NamedTuple):
    """The part of a picture that lies inside its bars."""

    pixels: Bounds
    has_words: bool  # in a bar. Blank ones could be the stripes of a flag.


class _Bar(NamedTuple):
    depth: int  # in pixels of the survey
    has_words: bool
    is_white: bool
    is_dark: bool
    is_grey: bool  # which black and white are too


def find_inside(image: Image.Image) -> Inside | None:
    """Return the part of an RGB picture that lies inside its bars, or None if it has none."""
    if min(image.size) < SMALLEST_SIDE or not has_a_plain_edge(image):
        return None
    shrink = math.ceil(max(image.size) / SURVEY_SIDE)
    pixels = np.asarray(image.reduce(shrink), np.int16)
    shorter_side = min(pixels.shape[:2])
    hairline = max(HAIRLINE * shorter_side, THINNEST_HAIRLINE)
    tallest_marks = shorter_side * (TALLEST_BUTTONS if is_phone_shaped(image) else TALLEST_LETTERS)

    sides = []
    for turns in (-1, 0, 1, 2):  # these bring the left, the top, the right and the bottom to the top
        turned = np.rot90(pixels, turns)
        bars = _bars_from_the_top(turned, tallest_marks)
        sides.append(_clutter_among(bars, hairline, FRAME_INSET * shorter_side, len(turned)))
    if not any(sides):
        return None
    has_words = any(_any_has_words(bars) for bars in sides)
    if not has_words and (_is_bold_outline(sides, hairline) or _is_lone_stripe(sides, hairline)):
        return None

    left, top, right, bottom = (_total_depth(bars, shrink) for bars in sides)
    width = image.width - left - right
    height = image.height - top - bottom
    if min(width / image.width, height / image.height) < SMALLEST_INSIDE:
        return None
    return Inside((left, top, left + width, top + height), has_words)


def has_a_plain_edge(image: Image.Image) -> bool:
    """Return whether any side of an RGB picture is nearly all one colour, as few photos' are."""
    width, height = image.size
    edges = ((0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height))
    for edge in edges:
        row = np.asarray(image.crop(edge), np.int16).reshape(-1, 3)
        if _has_colour(row, _colour_of(row)).mean() > PLAIN_FROM:
            return True
    return False


def is_phone_shaped(image: Image.Image) -> bool:
    """Return whether the picture has the shape of a phone's screenshot."""
    return PHONE_SHAPES[0] < image.height / image.width < PHONE_SHAPES[1]


def _bars_from_the_top(pixels: np.ndarray, tallest_marks: float) -> list[_Bar]:
    """Return the bars that follow each other from the top down."""
    bars: list[_Bar] = []
    while len(bars) < MOST_BARS_A_SIDE and len(pixels) >= FEWEST_ROWS_LEFT:
        bar = _top_bar(pixels, tallest_marks)
        if not bar:
            break
        bars.append(bar)
        pixels = pixels[bar.depth :]
    return bars


def _top_bar(pixels: np.ndarray, tallest_marks: float) -> _Bar | None:
    """Return the bar along the top, if there is one with nothing on it but small marks."""
    colour = _colour_of(pixels[0])
    depth = _depth_of_colour(pixels, colour)
    if depth == 0:
        return None

    margin = 1 + pixels.shape[1] // FRAME_DIVISOR
    body = pixels[1 : depth - BLURRED_ROWS, margin:-margin]
    marks = _distance(body, colour) > MARK_FROM
    if depth > BLURRED_ROWS and runs.longest(marks.sum(1) > 0) > tallest_marks:
        return None
    return _Bar(
        depth,
        has_words=depth >= LOWEST_BAR_WITH_WORDS and runs.most_strokes(marks) >= FEWEST_STROKES,
        is_white=colour.min() > WHITE_FROM,
        is_dark=colour.max() < DARK_BELOW,
        is_grey=np.ptp(colour) < GREY_WITHIN,
    )


def _depth_of_colour(pixels: np.ndarray, colour: np.ndarray) -> int:
    """Return how many rows from the top have this colour, or 0 unless it ends in a straight line from side to side."""
    step = max(1, pixels.shape[1] // SHARE_SAMPLES)
    shares = _has_colour(pixels[:, ::step], colour).mean(1)
    depth = int((shares < ENDED_BELOW).argmax())  # 0 if it never ends
    if depth == 0:
        return 0
    last_rows = shares[:depth][-BLURRED_ROWS - 1 :]
    starts_plain = shares[0] >= PLAIN_FROM
    ends_sharply = depth <= BLURRED_ROWS or last_rows.max() > PLAIN_FROM
    is_mostly_plain = np.median(shares[:depth]) >= MOSTLY_PLAIN_FROM
    if starts_plain and ends_sharply and is_mostly_plain:
        return depth
    return 0


def _clutter_among(bars: list[_Bar], hairline: float, widest_margin: float, picture_depth: int) -> list[_Bar]:
    """Return a side's bars up to the first that may be part of the picture. White counts only outside another bar."""
    count = 0
    for number, bar in enumerate(bars, 1):
        if bar.is_white:  # words on white may be a label; credit_lines.py judges those
            if bar.depth > widest_margin and not _any_has_words(bars[:number]):
                break
            continue
        if not bar.is_grey:  # a coloured bar is clutter only as a hairline, or as a footer with words
            deepest = DEEPEST_COLOURED_BAR * picture_depth if bar.has_words else hairline
            if bar.depth > deepest:
                break
        count = number
    return bars[:count]


def _any_has_words(bars: list[_Bar]) -> bool:
    return any(bar.has_words for bar in bars)


def _is_bold_outline(sides: list[list[_Bar]], hairline: float) -> bool:
    """Return whether a line that is wider than a hairline runs all around, which makes it the art's own."""
    for bars in sides:
        has_bold_line = any(bar.depth > hairline and not bar.is_white for bar in bars)
        if not has_bold_line:
            return False
    return True


def _is_lone_stripe(sides: list[list[_Bar]], hairline: float) -> bool:
    """Return whether only one side has a bar, and that is more like a diagram's axis or shading than like clutter."""
    sides_with_bars = [bars for bars in sides if bars]
    if len(sides_with_bars) != 1:
        return False
    outermost = sides_with_bars[0][0]
    is_pale_band = not outermost.is_dark and outermost.depth > hairline
    return outermost.is_white or is_pale_band


def _total_depth(bars: list[_Bar], shrink: int) -> int:
    """Return the depth of a side's bars and their blurred edge, in the pixels of the picture itself."""
    if not bars:
        return 0
    blurred_rows = math.ceil(BLURRED_ROWS / shrink)
    return shrink * (sum(bar.depth for bar in bars) + blurred_rows)


def _colour_of(row: np.ndarray) -> np.ndarray:
    """Return the median colour of a row, from a sample of it."""
    step = max(1, len(row) // COLOUR_SAMPLES)
    in_order = np.sort(row[::step], 0)
    return in_order[len(row) // step // 2]


def _has_colour(pixels: np.ndarray, colour: np.ndarray) -> np.ndarray:
    return _distance(pixels, colour) <= SAME_COLOUR_WITHIN


def _distance(pixels: np.ndarray, colour: np.ndarray) -> np.ndarray:
    """Return each pixel's greatest difference from the colour, in any channel. `max` over that axis is far slower."""
    difference = abs(pixels - colour)
    return np.maximum(np.maximum(difference[..., 0], difference[..., 1]), difference[..., 2])
