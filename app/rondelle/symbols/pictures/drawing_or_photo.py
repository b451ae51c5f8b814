"""Tell a drawing on a sheet of paper from a photo of something before a wall, on snow or in the sky.

A thing is shaded: it grows lighter and darker all over. A drawing has lines, and patches that are evenly light.
"""

from typing import NamedTuple

import numpy as np

from rondelle.base import filters, masks
from rondelle.symbols.model import Guess
from rondelle.symbols.pictures import paper
from rondelle.symbols.pictures.paper import Sheet, brightest

# Darkness is a share of the paper's brightness.
MOST_ROUGHNESS = 0.06  # the median darkness of blank paper, with its grain and any ruling
CLEAN_BELOW = 0.2
FAINTEST_INK = 0.04
INK_SHARE = 0.3  # of the darkest ink
FAINT_BELOW = 6  # times the roughness, for the darkest ink
DARKEST_PERCENTILE = 99.7
COLOURED_FROM = 0.25  # between the channels
SHADED_FROM = 0.025  # the step across three pixels

# In pixels of the survey:
EDGE_PIXELS = 3
GAP_PIXELS = 2
LINE_PIXELS = 7
HATCHING_PIXELS = 9
LIGHT_PIXELS = 41
APART_PIXELS = 15
FEWEST_INK_PIXELS = 20

# As shares:
LEAST_CLEAN_EDGE = 0.6  # of the sheet's edge
CLEAR_EDGE = 0.9
MOST_SHADED_PAPER = 0.13  # of the paper around the figure, where the edges of shadows lie
MOST_SHADED = 0.24  # of the figure
MOST_SHADED_IF_OUTLINED = 0.45
OUTLINED_FROM = 0.95  # of the figure's edge
PARTLY_OUTLINED_FROM = 0.6
LEAST_COLOURED = 0.35  # of the ink
MOST_LIGHTER = 0.2  # of the figure, that is lighter than its paper
LIGHTER_FROM = 1.1  # times
LEAST_PART = 0.15  # of the ink in the largest part, to count as another drawing
MOST_CUT_OFF = 0.04  # of the figure's edge, that may lie where the table begins


class _Figure(NamedTuple):
    """What is on a sheet, at the size of the survey."""

    ink: np.ndarray
    body: np.ndarray  # the ink, with all that it encloses
    levels: np.ndarray  # of each channel, as shares of the paper's
    darkness: np.ndarray

    @property
    def edge(self) -> np.ndarray:
        return self.body & ~masks.erode(self.body)


def guess_drawing(pixels: np.ndarray, sheet: Sheet) -> Guess | None:
    """Return the guess that this survey shows a drawing on the sheet, or None if it does not."""
    levels = pixels / np.maximum(np.asarray(sheet.colours), 1)
    darkness = brightest(1 - levels) * sheet.inside
    roughness = np.median(darkness[sheet.blank])
    sheet_edge = sheet.inside & ~masks.erode(sheet.inside, EDGE_PIXELS)
    clean_edge = (sheet.blank & (darkness < CLEAN_BELOW))[sheet_edge].mean()
    if roughness > MOST_ROUGHNESS or clean_edge < LEAST_CLEAN_EDGE:
        return None

    darkest = np.percentile(darkness[sheet.inside], DARKEST_PERCENTILE)
    ink = darkness > roughness + max(FAINTEST_INK, INK_SHARE * darkest)
    if ink.sum() < FEWEST_INK_PIXELS:
        return None
    body = masks.fill_holes(masks.close_by_disc(ink, GAP_PIXELS)) & sheet.inside
    figure = _Figure(ink, body, levels, darkness)
    if (brightest(levels)[body] > LIGHTER_FROM).mean() > MOST_LIGHTER:
        return None

    shaded = _find_shading(pixels, sheet)
    around = sheet.inside & ~masks.dilate(body, GAP_PIXELS)
    if not around.any() or shaded[around].mean() > MOST_SHADED_PAPER:
        return None
    outlined = _outlined_share(figure)
    if shaded[body].mean() < MOST_SHADED and (outlined > PARTLY_OUTLINED_FROM or clean_edge > CLEAR_EDGE):
        return _drawing(figure, sheet, darkest < FAINT_BELOW * roughness)

    # Dark paint, or the edge of a shadow across a small drawing, passes for shading.
    is_colourful = (paper.tint(levels)[ink] > COLOURED_FROM).mean() > LEAST_COLOURED
    if is_colourful and outlined > OUTLINED_FROM:
        if shaded[body].mean() < MOST_SHADED_IF_OUTLINED:
            return _drawing(figure, sheet, is_faint=False)
        return Guess("drawing", "shaded drawing", is_sure=False)
    return None


def _drawing(figure: _Figure, sheet: Sheet, is_faint: bool) -> Guess:
    """Return the guess for a drawing, with any reason to doubt that it will be cut out well."""
    if is_faint:
        return Guess("drawing", "faint drawing", is_sure=False)
    groups, _ = masks.label(filters.maximum_filter(figure.body, APART_PIXELS))
    inner = filters.minimum_filter(np.pad(sheet.inside, 1), APART_PIXELS)[1:-1, 1:-1]
    areas = np.bincount(groups[figure.ink & inner], minlength=2)
    is_counted = areas > LEAST_PART * areas.max()
    if is_counted.sum() > 1:
        return Guess("drawing", "several drawings", is_sure=False)
    edge = figure.edge & is_counted[groups]
    if (edge & masks.dilate(~sheet.inside)).sum() > MOST_CUT_OFF * edge.sum():  # the table may be more of the drawing
        return Guess("drawing", "runs off the paper", is_sure=False)
    return Guess("drawing", "paper", is_sure=True)


def _find_shading(pixels: np.ndarray, sheet: Sheet) -> np.ndarray:
    """Return where the brightness changes, once lines and hatching have been wiped off."""
    # The sheet's own colours would not do, since they follow the soft shading of a pale thing.
    light = filters.grey_closing(np.asarray(sheet.colours), LIGHT_PIXELS).astype(np.float32) + 1
    wiped = filters.grey_closing(brightest(pixels / light), HATCHING_PIXELS)
    return filters.maximum_filter(wiped, 3) - filters.minimum_filter(wiped, 3) > SHADED_FROM


def _outlined_share(figure: _Figure) -> float:
    """Return the share of the figure's edge that is a line: darker than what lies on both its sides."""
    lines = brightest(filters.grey_closing(figure.levels, LINE_PIXELS) - figure.levels)
    nearby = 2 * GAP_PIXELS + 1
    is_line = filters.maximum_filter(lines, nearby) > filters.maximum_filter(figure.darkness, nearby) / 2
    return float(is_line[figure.edge].mean())
