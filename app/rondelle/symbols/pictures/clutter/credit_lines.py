"""Find a credit line under a picture's art, or a phone's status line above it."""

import numpy as np
from PIL import Image, ImageChops

INK_FROM = 60  # levels of 255 from the background
GREY_WITHIN = 70  # levels between the channels of its ink
TALLEST_LINE = 0.085, 0.05  # of the art's longer side, and of the picture's width
LOWEST_LINE = 4  # pixels
FEWEST_STROKES, FEWEST_COLOURED_STROKES = 20, 30  # across a line. A short label is part of the picture.
WIDEST_GAPS = 0.5  # of the line's height, between most strokes: rain is sparser
MOST_INK = 0.6  # of the line's rectangle
LEAST_IRREGULARITY = 0.16  # of the gaps between its strokes: dots and dashes are evenly spaced
STATUS_LINE, PHONE_BARS = 0.06, 0.14  # of a screenshot's height
FEWEST_STATUS_STROKES = 4


def rows_of_art(image: Image.Image, ground: tuple[int, ...], may_be_screenshot: bool) -> tuple[int, int] | None:
    """Of an RGB picture on this colour: from where down to where it is free of small print. None if it all is."""
    ink = ImageChops.difference(image, Image.new("RGB", image.size, ground)).convert("L").point(_is_ink)
    bands = np.flatnonzero(np.diff(np.array(ink.getprojection()[1]), prepend=0, append=0)).reshape(-1, 2).tolist()
    if len(bands) < 2:
        return None
    tallest = max(bands, key=lambda band: band[1] - band[0])
    left, _, right, _ = ink.crop((0, tallest[0], ink.width, tallest[1])).getbbox() or (0, 0, 0, 0)
    size = max(right - left, tallest[1] - tallest[0])

    highest = min(TALLEST_LINE[0] * size, TALLEST_LINE[1] * image.width)
    topmost = np.asarray(ink.crop((0, bands[0][0], ink.width, bands[0][1])))
    has_status_line = (
        bands[0][1] < STATUS_LINE * image.height and _starts(topmost).sum(1).max() >= FEWEST_STATUS_STROKES
    )

    def is_print(top: int, bottom: int) -> bool:
        if may_be_screenshot and has_status_line and min(bottom, image.height - top) < PHONE_BARS * image.height:
            return min(abs(top - tallest[1]), abs(tallest[0] - bottom)) > PHONE_BARS * image.height / 2
        if top < tallest[1] or not LOWEST_LINE <= bottom - top <= 2.2 * highest:
            return False
        line = 0, top, image.width, bottom
        return _is_text(np.asarray(ink.crop(line)) > 0, np.asarray(image.crop(line)), highest)

    def count(outermost_first: list[list[int]]) -> int:
        """A line that is too short to judge, or the dots above one, go with a line further in."""
        small = next((n for n, (a, b) in enumerate(outermost_first) if b - a > 2.2 * highest), None)
        return max((n + 1 for n, band in enumerate(outermost_first[:small]) if is_print(*band)), default=0)

    middle = bands.index(tallest)
    first, last = count(bands[:middle]), len(bands) - 1 - count(bands[:middle:-1])
    if (first, last) == (0, len(bands) - 1):
        return None
    top = (bands[first - 1][1] + bands[first][0]) // 2 if first else 0
    return top, (bands[last][1] + 3 * bands[last + 1][0]) // 4 - 1 if last < len(bands) - 1 else image.height


def _is_ink(level: int) -> int:
    return 255 * (level > INK_FROM)


def _starts(ink: np.ndarray) -> np.ndarray:
    return ink[:, 1:] > ink[:, :-1]


def _is_text(ink: np.ndarray, colours: np.ndarray, tallest: float) -> bool:
    starts = _starts(ink)
    strokes = starts.sum(1)
    places = np.flatnonzero(starts[strokes.argmax()])
    if len(places) < FEWEST_STROKES or ink[:, places[0] : places[-1]].mean() > MOST_INK:
        return False
    busy = strokes > 0.75 * len(places)
    lines = (busy[1:] > busy[:-1]).sum()
    if len(ink) > tallest and lines < 2:  # two lines may touch
        return False
    gaps = np.diff(places)
    if len(places) < FEWEST_COLOURED_STROKES and np.median(np.ptp(colours[ink], axis=1)) > GREY_WITHIN:
        return False
    return bool(gaps.std() > LEAST_IRREGULARITY * gaps.mean() and np.median(gaps) < WIDEST_GAPS * len(ink) + 1)
