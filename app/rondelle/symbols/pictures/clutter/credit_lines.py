"""Find a credit line under a picture's art, or a phone's status line and buttons around it.

The picture is divided into bands of rows that have ink. The tallest band is the art, and the others are judged
from the outside in.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from rondelle.symbols.pictures.clutter import runs
from rondelle.symbols.pictures.clutter.runs import Band

INK_FROM = 60  # levels of 255 from the background
GREY_WITHIN = 70  # levels between the channels of the ink

# The height of a line of small print:
LOWEST_LINE = 4  # pixels
TALLEST_LINE_OF_ART = 0.085  # as a share of the art's longer side
TALLEST_LINE_OF_WIDTH = 0.05  # and of the picture's width
TALLEST_BAND = 2.2  # in lines, since two may touch

# What print is like:
FEWEST_STROKES = 20  # across a line. A short label is part of the picture.
FEWEST_COLOURED_STROKES = 30
MOST_INK = 0.6  # of the line's rectangle
WIDEST_GAPS = 0.5  # of the line's height, between most strokes: rain is sparser
LEAST_IRREGULARITY = 0.16  # of the gaps between its strokes: dots and dashes are evenly spaced
BUSY_ROW_FROM = 0.75  # of the strokes in the busiest row, for a row to run through the middle of a line

# As shares of a screenshot's height:
STATUS_LINE_DEPTH = 0.06
PHONE_BAR_DEPTH = 0.14
LEAST_GAP_TO_PHONE_BAR = 0.07
FEWEST_STATUS_STROKES = 4


class _Page(NamedTuple):
    """What each band of a picture is judged against."""

    image: Image.Image
    ink: Image.Image  # 255 where it has any
    art: Band
    tallest_line: float  # in pixels
    is_screenshot: bool


def rows_of_art(image: Image.Image, background: tuple[int, ...], may_be_screenshot: bool) -> Band | None:
    """Return the rows of an RGB picture on this colour that are free of small print, or None if all of them are."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, background))
    ink = difference.convert("L").point(lambda level: 255 * (level > INK_FROM))
    _, row_has_ink = ink.getprojection()
    bands = runs.bands(np.array(row_has_ink, bool))
    if len(bands) < 2:
        return None

    art = max(bands, key=lambda band: band.height)
    is_screenshot = may_be_screenshot and _is_status_line(ink, bands[0])
    page = _Page(image, ink, art, _tallest_line(ink, art), is_screenshot)
    art_index = bands.index(art)
    count_above = _count_clutter(page, bands[:art_index])
    count_below = _count_clutter(page, bands[art_index + 1 :][::-1])
    if count_above == 0 and count_below == 0:
        return None

    top = 0
    if count_above:
        clutter, kept = bands[count_above - 1], bands[count_above]
        top = (clutter.bottom + kept.top) // 2
    bottom = image.height
    if count_below:
        kept, clutter = bands[-count_below - 1], bands[-count_below]
        bottom = (kept.bottom + 3 * clutter.top) // 4 - 1  # close to the print, to spare a pale shadow under the art
    return Band(top, bottom)


def _crop(image: Image.Image, band: Band) -> Image.Image:
    return image.crop((0, band.top, image.width, band.bottom))


def _tallest_line(ink: Image.Image, art: Band) -> float:
    """Return the height in pixels above which words are a label, and no small print."""
    bounds = _crop(ink, art).getbbox()
    assert bounds
    left, _, right, _ = bounds
    art_size = max(right - left, art.height)
    return min(TALLEST_LINE_OF_ART * art_size, TALLEST_LINE_OF_WIDTH * ink.width)


def _is_status_line(ink: Image.Image, band: Band) -> bool:
    """Return whether the band lies at the very top, and has a few marks such as a clock."""
    if band.bottom >= STATUS_LINE_DEPTH * ink.height:
        return False
    return runs.most_strokes(np.asarray(_crop(ink, band))) >= FEWEST_STATUS_STROKES


def _count_clutter(page: _Page, outermost_first: list[Band]) -> int:
    """Return how many of these bands go. A line too short to judge, or the dots over one, go with a line further in."""
    count = 0
    for number, band in enumerate(outermost_first, 1):
        if band.height > TALLEST_BAND * page.tallest_line:
            break
        if _is_clutter(page, band):
            count = number
    return count


def _is_clutter(page: _Page, band: Band) -> bool:
    """Return whether a low band is one of a phone's bars, or small print under the art."""
    height = page.image.height
    depth_from_edge = min(band.bottom, height - band.top)
    if page.is_screenshot and depth_from_edge < PHONE_BAR_DEPTH * height:
        gap_to_art = min(abs(band.top - page.art.bottom), abs(page.art.top - band.bottom))
        return gap_to_art > LEAST_GAP_TO_PHONE_BAR * height
    if band.top < page.art.bottom:  # words above the art are its title
        return False
    return band.height >= LOWEST_LINE and _is_small_print(page, band)


def _is_small_print(page: _Page, band: Band) -> bool:
    """Return whether the band has the many, close and uneven strokes of one or two long lines of print."""
    ink = np.asarray(_crop(page.ink, band)) > 0
    starts = runs.stroke_starts(ink)
    strokes_in_row = starts.sum(1)
    strokes = np.flatnonzero(starts[strokes_in_row.argmax()])  # their columns, in the busiest row
    if len(strokes) < FEWEST_STROKES:
        return False
    if len(strokes) < FEWEST_COLOURED_STROKES and _is_coloured(page, band, ink):
        return False
    if ink[:, strokes[0] : strokes[-1]].mean() > MOST_INK:
        return False
    if band.height > page.tallest_line and _count_lines(strokes_in_row) < 2:
        return False

    gaps = np.diff(strokes)
    is_uneven = gaps.std() > LEAST_IRREGULARITY * gaps.mean()
    is_close = np.median(gaps) < WIDEST_GAPS * band.height + 1
    return bool(is_uneven and is_close)


def _is_coloured(page: _Page, band: Band, ink: np.ndarray) -> bool:
    colours = np.asarray(_crop(page.image, band))[ink]
    return bool(np.median(np.ptp(colours, axis=1)) > GREY_WITHIN)


def _count_lines(strokes_in_row: np.ndarray) -> int:
    """Return how many lines of print a band has: each begins where a quiet row is followed by a busy one."""
    is_busy = strokes_in_row > BUSY_ROW_FROM * strokes_in_row.max()
    return int((is_busy[1:] & ~is_busy[:-1]).sum())
