"""Tell the marks on evenly white paper from its grain, its ruling and its smudges, and strengthen faint ones.

*Darkness* is how far a pixel lies below white, in levels of 255, for each channel. `scale` is the length of the whole
picture's longer side, in the pixels at hand.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from rondelle.base import filters, masks
from rondelle.symbols.pictures import keying
from rondelle.symbols.pictures.drawings.paper import brightest, odd, tint

# As shares of the picture's longer side:
WIDEST_STROKE = 0.02
RULING_PITCH = 0.085  # at most, between the lines of ruled paper
NARROWEST_PATCH = 0.012
SHORTEST_RULED_LINE = 0.42

CLEANEST_PERCENTILE = 12  # so much of any sheet is taken to have nothing drawn on it
DARKEST_PERCENTILE = 80  # of the marks
GRAIN_FACTOR = 1.15  # a mark is so many times as dark as the grain or the ruling
FAINT_END = 0.6  # the share of that darkness down to which a stroke is followed, on plain paper
SURE_FROM = 1.25  # and that it must reach somewhere
RINGING_SHARE = 0.15  # of a stroke's darkness, that JPEG may smear around it
RULED_LINE_BELOW = 0.65  # of the drawing's darkness

# In levels:
FAINTEST_STROKE = 13
FAINTEST_COLOUR = 20  # between the channels
FAINTEST_PATCH = 16
DARK_FROM = 110
RULING_FROM = 20
DARKEST_RULING = 100
FULL_STRENGTH = 190
MOST_GAIN = 6  # times

LINE_SURVEY_SIDE = 300  # pixels, at which straight lines are looked for
LINE_ANGLES = 360
LEAST_LINE_FILL = 0.8  # of a straight line's length
MOST_RULED_LINES = 6


class Marks(NamedTuple):
    """What has been drawn on a sheet."""

    mask: np.ndarray
    darkness: np.ndarray  # without the paper's grain and ruling


def find_marks(darkness: np.ndarray, inside: np.ndarray, patches: np.ndarray, scale: float, tolerance: float) -> Marks:
    """Return the marks. `inside` is the mask of the sheet, and `patches` of where no paper was seen on it."""
    smoothed = np.asarray(Image.fromarray(darkness).filter(ImageFilter.GaussianBlur(0.7))) * inside[..., None]
    # A stroke is darker than what lies on both its sides, unlike a smudge or what is left of a shadow.
    strokes = smoothed - filters.grey_opening(smoothed, odd(WIDEST_STROKE * scale))
    grain = _measure_grain(strokes, inside & ~patches, scale)
    is_ruled = grain.max() > RULING_FROM
    least = tolerance * np.maximum(GRAIN_FACTOR * grain + FAINTEST_STROKE / 2, FAINTEST_STROKE)
    strength = brightest(strokes / least.astype(np.float32))
    strength *= brightest(strokes) > keying.ringing(brightest(strokes), RINGING_SHARE)
    lines = masks.parts_touching(strength > (1 if is_ruled else FAINT_END), strength > SURE_FROM)

    darkest = brightest(smoothed)
    is_coloured = tint(smoothed) > tolerance * FAINTEST_COLOUR
    is_solid = (darkest > tolerance * DARK_FROM) | (patches & (darkest > tolerance * FAINTEST_PATCH))
    wide = filters.grey_opening(is_coloured | is_solid, odd(NARROWEST_PATCH * scale))
    mask = lines | wide
    mask &= ~_ruled_lines(mask, darkest, scale, is_ruled)

    near = filters.maximum_filter(mask, 3)
    # Away from the marks, shading stays and thin ruling goes.
    shading = filters.grey_opening(smoothed, odd(NARROWEST_PATCH * scale))
    shading = shading - np.minimum(shading, FAINTEST_STROKE)
    return Marks(mask, np.where(near[..., None], darkness, shading))


def strengthen(marks: Marks, mask: np.ndarray, least_width: float) -> np.ndarray:
    """Return the darkness of a drawing, with the marks in `mask` made dark enough and wide enough to print."""
    darkness = marks.darkness
    mask = mask & marks.mask
    if not mask.any():
        return darkness
    line_width = 2 / (1 - masks.erode(mask).sum() / mask.sum()) - 2  # the mask is a pixel wider on each side
    if line_width < least_width:
        spread = min((least_width - 1) / 2, 1)  # of the next pixel on each side, that a line is to cover
        widened = filters.maximum_filter(darkness, 3) * np.float32(max(spread, 0))
        darkness = np.maximum(darkness, widened.astype(np.uint8))

    typical = np.percentile(brightest(darkness)[mask], DARKEST_PERCENTILE)
    # A pale patch is meant to be pale, so the gain is for drawings that are mostly lines.
    line_share = 1 - filters.grey_opening(mask, odd(3 * least_width)).sum() / mask.sum()
    gain = 1 + line_share * (np.clip(FULL_STRENGTH / max(typical, 1), 1, MOST_GAIN) - 1)
    # As if each mark were drawn over several times, which keeps its hue and never clips.
    layers = np.log(1 - min(gain * typical, 254) / 255) / np.log(1 - np.clip(typical, 1, 254) / 255)
    curve = 255 * (1 - (1 - np.arange(256) / 255) ** max(layers, 1))
    return curve.round().astype(np.uint8)[darkness]


def _measure_grain(strokes: np.ndarray, blank: np.ndarray, scale: float) -> np.ndarray:
    """Return, for each channel, the darkness that even the cleanest stretches of the paper reach."""
    step = 3  # pixels between the samples
    side = odd(RULING_PITCH * scale / step)
    peaks = filters.maximum_filter(filters.maximum_filter(strokes, step)[::step, ::step], side)
    whole_stretches = filters.minimum_filter(blank[::step, ::step], side)
    if not whole_stretches.any():
        return np.zeros(3)
    grain = np.percentile(peaks[whole_stretches], CLEANEST_PERCENTILE, axis=0)
    if grain.max() > DARKEST_RULING:  # it is the drawing that is everywhere
        return np.zeros(3)
    return grain


def _ruled_lines(mask: np.ndarray, darkest: np.ndarray, scale: float, is_ruled: bool) -> np.ndarray:
    """Return the long, faint and dead straight lines: a margin line, a fold, or the sheet's edge on a white table."""
    found = np.zeros_like(mask)
    if not mask.any():
        return found
    limit = RULED_LINE_BELOW * np.percentile(darkest[mask], 100 - CLEANEST_PERCENTILE)
    if is_ruled:
        limit = max(limit, DARK_FROM)
    faint = mask & (filters.maximum_filter(darkest, 5) < limit)
    faint &= ~filters.grey_opening(mask, odd(NARROWEST_PATCH * scale))
    rows, columns = np.nonzero(faint)
    cell = max(scale / LINE_SURVEY_SIDE, 1)
    points = (columns + 1j * rows) / cell
    cells = np.unique(points.round())
    for _ in range(MOST_RULED_LINES):
        line = _longest_line(cells, SHORTEST_RULED_LINE * scale / cell)
        if not line:
            break
        turn, offset = line
        is_on_it = abs((points * turn).imag - offset) < 2
        found[rows[is_on_it], columns[is_on_it]] = True
        cells = cells[abs((cells * turn).imag - offset) >= 2]
    return found


def _longest_line(points: np.ndarray, shortest: float) -> tuple[complex, float] | None:
    """Return the turn that lays the best line through these points level, and its y then. This is a Hough transform."""
    if len(points) < LEAST_LINE_FILL * shortest:
        return None
    turns = np.exp(1j * np.pi * np.arange(LINE_ANGLES) / LINE_ANGLES).astype(np.complex64)
    reach = int(abs(points).max()) + 2
    offsets = (turns[:, None] * points.astype(np.complex64)).imag.round().astype(int) + reach
    bins = offsets + 2 * reach * np.arange(LINE_ANGLES)[:, None]
    angle, offset = divmod(int(np.bincount(bins.ravel()).argmax()), 2 * reach)

    turned = points * turns[angle]
    along = np.unique(turned.real[abs(turned.imag - (offset - reach)) < 1.5].round())
    steps = np.diff(along)
    unbroken_length = steps[steps <= 2].sum()
    if unbroken_length < shortest:
        return None
    return complex(turns[angle]), offset - reach
