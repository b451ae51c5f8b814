"""Tell a drawing on a sheet of paper from a photo of something before a wall, on snow or in the sky.

A thing is shaded: it grows lighter and darker all over. A drawing has lines, and patches that are evenly light.
"""

from typing import NamedTuple

import numpy as np

from rondelle.base import filters, masks
from rondelle.symbols.model import Guess
from rondelle.symbols.pictures.background import rim_mask
from rondelle.symbols.pictures.drawings import paper
from rondelle.symbols.pictures.drawings.paper import Sheet, brightest

# Darkness is a share of the paper's brightness.
MOST_ROUGHNESS = 0.06  # the median darkness of blank paper, with its grain and any ruling
CLEAN_BELOW = 0.2
FAINTEST_INK = 0.04
INK_SHARE = 0.3  # of the darkest ink
FAINT_BELOW = 6  # times the roughness, for the darkest ink
DARKEST_PERCENTILE = 99.7
COLOURED_FROM = 0.25  # between the channels
BOLD_FROM = 0.4
PAINT_FROM = 0.7  # the colour that is gained for each step of darkness
SHADED_FROM = 0.025  # the step across three pixels

# In pixels of the survey:
EDGE_PIXELS = 3
GAP_PIXELS = 2
LINE_PIXELS = 7
HATCHING_PIXELS = 9
LIGHT_PIXELS = 41
APART_PIXELS = 15
MARGIN_PIXELS = 14  # what lies only so near the sheet's edge is no part of the drawing
NARROWEST_PIXELS = 7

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
MOST_PAINTED = 0.5  # of a sheet on a table; with more, it is the mount of a picture
MOST_RIM = 0.2  # of the picture's rim, that such a sheet may reach
RECTANGLE_FROM = 0.87  # of the smallest rectangle around it
FAR_AWAY_BELOW = 0.25  # of the picture's longer side
LEAST_SOLID = 0.25  # of the figure, that is ink and not at its edge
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
    clean_edge = (masks.dilate(sheet.blank, GAP_PIXELS) & (darkness < CLEAN_BELOW))[sheet_edge].mean()
    height, width = sheet.inside.shape
    if not sheet.inside[height // 2, width // 2]:  # it is not what was photographed
        return None
    if roughness > MOST_ROUGHNESS or clean_edge < LEAST_CLEAN_EDGE:
        return None

    darkest = np.percentile(darkness[sheet.inside], DARKEST_PERCENTILE)
    ink = darkness > roughness + max(FAINTEST_INK, INK_SHARE * darkest)
    if min(ink.any(0).sum(), ink.any(1).sum()) < NARROWEST_PIXELS:  # a lone line is a crack or a seam
        return None
    body = masks.fill_holes(masks.close_by_disc(ink, GAP_PIXELS)) & sheet.inside
    figure = _Figure(ink, body, levels, darkness)
    if (brightest(levels)[body] > LIGHTER_FROM).mean() > MOST_LIGHTER:
        return None
    if _is_far_away(figure) and not _lies_on_a_table(sheet):
        return None

    shaded = _find_shading(pixels, sheet)
    around = sheet.inside & ~masks.dilate(body, GAP_PIXELS)
    if not around.any() or shaded[around].mean() > MOST_SHADED_PAPER:
        return None
    shaded_share = shaded[body].mean()
    outlined = _outlined_share(figure)
    is_colourful = (paper.tint(levels) > np.minimum(COLOURED_FROM, darkness / 2))[ink].mean() > LEAST_COLOURED
    is_boldly_painted = clean_edge > CLEAR_EDGE and (is_colourful or darkest > BOLD_FROM)
    if shaded_share < MOST_SHADED and (outlined > PARTLY_OUTLINED_FROM or is_boldly_painted):
        return _drawing(figure, sheet, is_faint=darkest < FAINT_BELOW * roughness)

    # Dark paint, or the edge of a shadow across a small drawing, passes for shading.
    is_coloured_in = is_colourful and outlined > OUTLINED_FROM
    if is_coloured_in and shaded_share < MOST_SHADED_IF_OUTLINED:
        return _drawing(figure, sheet, is_faint=False)
    has_room = clean_edge > CLEAR_EDGE and body.sum() < MOST_PAINTED * sheet.inside.sum()
    if is_coloured_in or (has_room and _lies_on_a_table(sheet)):
        return Guess("drawing", "shaded drawing", is_sure=False)
    return None


def _is_far_away(figure: _Figure) -> bool:
    """Return whether the figure is small and solid, like a bird in the sky. It has too few pixels to show shading."""
    extent = max(figure.ink.any(0).sum(), figure.ink.any(1).sum())
    is_solid = masks.erode(figure.ink).sum() > LEAST_SOLID * figure.body.sum()
    return bool(is_solid and extent < FAR_AWAY_BELOW * max(figure.ink.shape))


def _lies_on_a_table(sheet: Sheet) -> bool:
    """Return whether all of the sheet shows, and is a rectangle as no plate is."""
    if sheet.inside[rim_mask(sheet.inside)].mean() > MOST_RIM:
        return False
    rows, columns = np.nonzero(sheet.inside & ~masks.erode(sheet.inside))
    turned = (columns + 1j * rows) * np.exp(1j * np.radians(np.arange(0, 90, 2)))[:, None]
    smallest_box = (np.ptp(turned.real, axis=1) * np.ptp(turned.imag, axis=1)).min()
    return bool(sheet.inside.sum() > RECTANGLE_FROM * smallest_box)


def _drawing(figure: _Figure, sheet: Sheet, is_faint: bool) -> Guess:
    """Return the guess for a drawing, with any reason to doubt that it will be cut out well."""
    if is_faint:
        return Guess("drawing", "faint drawing", is_sure=False)
    groups, _ = masks.label(filters.maximum_filter(figure.body, APART_PIXELS))
    inner = filters.minimum_filter(np.pad(sheet.inside, 1), 2 * MARGIN_PIXELS + 1)[1:-1, 1:-1]
    areas = np.bincount(groups[figure.ink & inner], minlength=groups.max() + 1)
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
    wiped = filters.grey_closing(pixels / light, HATCHING_PIXELS)
    brightness = brightest(wiped)
    changes = filters.maximum_filter(brightness, 3) - filters.minimum_filter(brightness, 3) > SHADED_FROM
    # Where a thing grows darker, it loses colour. Where a crayon was pressed harder, it gains some.
    slope = np.array(np.gradient(brightness))
    tint_slope = np.array(np.gradient(paper.tint(wiped)))
    gain = filters.uniform_filter(-(slope * tint_slope).sum(0), 3)
    is_more_paint = gain > PAINT_FROM * filters.uniform_filter((slope**2).sum(0), 3)
    return changes & ~is_more_paint


def _outlined_share(figure: _Figure) -> float:
    """Return the share of the figure's edge that is a line: darker than what lies on both its sides."""
    lines = brightest(filters.grey_closing(figure.levels, LINE_PIXELS) - figure.levels)
    nearby = 2 * GAP_PIXELS + 1
    is_line = filters.maximum_filter(lines, nearby) > filters.maximum_filter(figure.darkness, nearby) / 2
    return float(is_line[figure.edge].mean())
