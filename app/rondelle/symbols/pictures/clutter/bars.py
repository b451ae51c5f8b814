"""Find what lies inside a picture's hairline frame, a site's footer bar, or a screenshot's bars."""

from typing import NamedTuple

import numpy as np
from PIL import Image

SURVEY_SIDE = 700
MOST_BARS_A_SIDE = 4
# In levels of 255:
SAME_COLOUR = 14
NEUTRAL_WITHIN = 24
WHITE_FROM, DARK_BELOW = 240, 70
# Of a row's pixels:
PLAIN_SHARE = 0.5  # that have the bar's colour
BOUNDARY_SHARE = 0.88  # that no longer have it, just past the bar
# Of the picture's shorter side:
HAIRLINE = 0.009
FRAME_INSET = 0.06
TALLEST_LETTERS = 0.055  # larger ones are the picture's own, as on a flashcard
TALLEST_BUTTONS = 0.1  # in a screenshot
PHONE_SHAPES = (1.7, 2.4)  # its height over its width
# Of the side that it runs across:
TALLEST_COLOURED_BAR = 0.2
SMALLEST_INSIDE = 0.2
FEWEST_STROKES = 4  # across a row, for marks to be words

Pixels = tuple[int, int, int, int]  # left, top, right, bottom


class Inside(NamedTuple):
    pixels: Pixels
    has_words: bool  # in a bar. Blank ones could be the stripes of a flag.


class _Bar(NamedTuple):
    depth: int
    has_words: bool
    is_white: bool
    is_dark: bool
    is_neutral: bool


def find_inside(image: Image.Image) -> Inside | None:
    """Of an RGB picture. None if it has nothing around it."""
    if min(image.size) < 32 or not has_a_plain_edge(image):
        return None
    shrink = -(-max(image.size) // SURVEY_SIDE)
    pixels = np.asarray(image.reduce(shrink), np.int16)
    unit = min(pixels.shape[:2])
    tallest = unit * (TALLEST_BUTTONS if is_phone_shaped(image) else TALLEST_LETTERS)
    sides = [_bars(np.rot90(pixels, -turns), tallest) for turns in (1, 0, 3, 2)]  # left, top, right, bottom
    hairline = max(HAIRLINE * unit, 2)
    kept = [_telling(bars, hairline, FRAME_INSET * unit, side) for bars, side in zip(sides, pixels.shape[1::-1] * 2)]
    has_words = any(bar.has_words for bars in kept for bar in bars)
    is_outline = all(any(bar.depth > hairline and not bar.is_white for bar in bars) for bars in kept)
    if not any(kept) or (is_outline and not has_words):  # a bold line all around is the art's own
        return None
    if not has_words and sum(map(bool, kept)) == 1:  # such as the axis of a diagram, or a shaded part of it
        (lone, *_), *_ = filter(None, kept)
        if lone.is_white or not (lone.is_dark or lone.depth <= hairline):
            return None
    blur = 2 if shrink == 1 else 1
    left, top, right, bottom = (shrink * (sum(bar.depth for bar in bars) + blur) if bars else 0 for bars in kept)
    right, bottom = image.width - right, image.height - bottom
    if min((right - left) / image.width, (bottom - top) / image.height) < SMALLEST_INSIDE:
        return None
    return Inside((left, top, right, bottom), has_words)


def has_a_plain_edge(image: Image.Image) -> bool:
    """Mostly of one colour, as few photos' are."""
    width, height = image.size
    edges = ((0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height))
    rows = (np.asarray(image.crop(edge), np.int16).reshape(1, -1, 3) for edge in edges)
    return any(_share_like(row, _colour_of(row[0]))[0] > BOUNDARY_SHARE for row in rows)


def is_phone_shaped(image: Image.Image) -> bool:
    return PHONE_SHAPES[0] < image.height / image.width < PHONE_SHAPES[1]


def _bars(pixels: np.ndarray, tallest_marks: float) -> list[_Bar]:
    """From the top down: each is of one colour, and ends in a straight line from side to side."""
    found: list[_Bar] = []
    while len(found) < MOST_BARS_A_SIDE and len(pixels) > 8:
        colour = _colour_of(pixels[0])
        shares = _share_like(pixels[:, :: max(1, pixels.shape[1] // 100)], colour)
        depth = int((shares < 1 - BOUNDARY_SHARE).argmax())
        is_sharp = depth and (depth < 3 or shares[depth - 3 : depth].max() > BOUNDARY_SHARE)
        if not is_sharp or shares[0] < BOUNDARY_SHARE or np.median(shares[:depth]) < PLAIN_SHARE:
            break
        margin = 1 + pixels.shape[1] // 60  # where a frame crosses it
        marks = _largest_channel(abs(pixels[1 : depth - 2, margin:-margin] - colour)) > 3 * SAME_COLOUR
        if _longest_run(marks.sum(1) > 0) > tallest_marks and depth > 2:
            break
        has_words = depth > 6 and (marks[:, 1:] > marks[:, :-1]).sum(1).max(initial=0) >= FEWEST_STROKES
        tones = colour.min() > WHITE_FROM, colour.max() < DARK_BELOW, np.ptp(colour) < NEUTRAL_WITHIN
        found.append(_Bar(depth, bool(has_words), *tones))
        pixels = pixels[depth:]
    return found


def _telling(bars: list[_Bar], hairline: float, inset: float, side: int) -> list[_Bar]:
    """Those that are no part of the picture, up to the first that may be. White counts only outside another."""
    count = 0
    for n, bar in enumerate(bars):
        if bar.is_white:  # words on white may be a label; small_print.py judges those
            if bar.depth > inset and not any(other.has_words for other in bars[: n + 1]):
                break
            continue
        if bar.has_words:
            if not bar.is_neutral and bar.depth > TALLEST_COLOURED_BAR * side:
                break
        elif bar.depth > hairline and not bar.is_neutral:
            break
        count = n + 1
    return bars[:count]


def _colour_of(row: np.ndarray) -> np.ndarray:
    return np.sort(row[:: max(1, len(row) // 50)], 0)[len(row) // max(1, len(row) // 50) // 2]


def _share_like(rows: np.ndarray, colour: np.ndarray) -> np.ndarray:
    return (_largest_channel(abs(rows - colour)) <= SAME_COLOUR).mean(1)


def _largest_channel(pixels: np.ndarray) -> np.ndarray:
    return np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def _longest_run(flags: np.ndarray) -> int:
    return int(np.diff(np.flatnonzero(np.diff(flags, prepend=False, append=False)))[::2].max(initial=0))
