"""Find a sheet of paper in a photo: where it lies, and how it is lit.

A grey closing wipes the lines off the picture's survey. What is left is paper, shadows, patches of colour and the
table. A shadow has a soft edge and nearly the paper's hue, and the others do not.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures import background
from rondelle.symbols.silhouette import convex_hull

WIDEST_LINE = 0.05  # of the picture's longer side; a wider mark is a patch
SMALLEST_SURVEY = 24  # pixels on the shorter side

# Brightness and hue are compared as natural logarithms, so 0.1 is about a tenth.
EDGE_FROM = 0.045  # the step across three pixels
SHARP_FROM = 0.62  # that step, as a share of the one across `SOFT_EDGE_PIXELS`
SOFT_EDGE_PIXELS = 9
SAME_HUE_WITHIN = 0.09
SHADOW_TINT = 0.35  # further hue for each step of darkness, since a shadow is lit by another light
DEEPEST_SHADOW = 1.15
STRONG_MARK_FROM = 0.35

# Paper in poor light, under a warm lamp:
LIT_PERCENTILE = 75
LIGHT_FROM = 95  # levels of 255, in its lightest channel
MOST_WARM_TINT = 0.45  # the difference between its channels, as a share of the lightest
MOST_OTHER_TINT = 0.22

LEAST_SHEET_SHARE = 0.2  # of the picture
LEAST_INTRUSION = 0.2  # the share of a hard shadow that lies within the hull of the lit paper
ON_A_TABLE_BELOW = 0.3  # the share of the rim that is clean paper
SHEET_EDGE_PIXELS = 2


class Sheet(NamedTuple):
    """A sheet of paper, at the size of its picture's survey."""

    colours: Image.Image  # of the paper as it is lit; under patches of colour they are a guess
    inside: np.ndarray  # everywhere but on the table
    blank: np.ndarray  # where the paper has at most lines on it, and no patch


def find_sheet(pixels: np.ndarray) -> Sheet | None:
    """Return what could be a sheet of paper in a survey. A wall could too: `photo_or_art.py` looks at what is on it."""
    if min(pixels.shape[:2]) < SMALLEST_SURVEY:
        return None
    line_width = odd(WIDEST_LINE * max(pixels.shape))
    wiped = wipe_lines(pixels.astype(np.uint8), line_width).astype(np.float32) + 1
    brightness = np.log(brightest(wiped))
    regions, _ = masks.label(~_sharp_edges(brightness))
    main = _main_region(regions, brightness)
    if main.mean() < LEAST_SHEET_SHARE / 2:
        return None
    colour = _lit_colour(wiped[main])
    if not _is_paper_colour(colour):
        return None

    like_paper = _is_like_paper(wiped, colour)
    blank = _with_hard_shadows(main & like_paper, regions * like_paper)
    if blank.mean() < LEAST_SHEET_SHARE / 2:
        return None
    # The edge between the light and a hard shadow is paper too.
    blank = filters.grey_closing(blank, SOFT_EDGE_PIXELS) & like_paper
    inside = _extent(blank, np.log(wiped / (pixels + 1)), line_width)
    if inside.mean() < LEAST_SHEET_SHARE:
        return None
    blank = filters.minimum_filter(blank, 3) & inside
    if not blank.any():
        return None
    colours = np.where(blank[..., None], wiped - 1, background.spread(wiped - 1, blank))
    return Sheet(Image.fromarray(colours.astype(np.uint8)), inside, blank)


def wipe_lines(pixels: np.ndarray, width: int) -> np.ndarray:
    """Return RGB pixels without the dark lines that are narrower than this odd width."""
    # The padding keeps a thin strip of table along a side from passing for a line.
    margin = width // 2
    padded = np.pad(pixels, ((margin, margin), (margin, margin), (0, 0)), "edge")
    return filters.grey_closing(padded, width)[margin:-margin, margin:-margin]


def odd(length: float) -> int:
    """Return the nearest odd side for a filter, of at least 3 pixels."""
    return max(3, 2 * int(length / 2) + 1)


def brightest(colours: np.ndarray) -> np.ndarray:
    """Return each pixel's highest channel. This is many times quicker than `max` along that axis."""
    return np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2])


def tint(colours: np.ndarray) -> np.ndarray:
    """Return the difference between each pixel's highest and lowest channel."""
    lowest = np.minimum(np.minimum(colours[..., 0], colours[..., 1]), colours[..., 2])
    return brightest(colours) - lowest


def _sharp_edges(brightness: np.ndarray) -> np.ndarray:
    """Return where the brightness changes in one step, and not gradually as at a shadow's edge."""
    edges = np.zeros(brightness.shape, bool)
    # Across and down are judged apart, so that the sheet's edge still shows where a shadow's crosses it.
    for lines, found in ((brightness, edges), (brightness.T, edges.T)):
        reach = SOFT_EDGE_PIXELS // 2
        padded = np.pad(lines, ((reach, reach), (0, 0)), "edge")
        neighbours = np.stack([padded[shift : shift + len(lines)] for shift in range(SOFT_EDGE_PIXELS)])
        step = abs(neighbours[reach + 1] - neighbours[reach - 1])
        found |= (step > EDGE_FROM) & (step > SHARP_FROM * np.ptp(neighbours, axis=0))
    return filters.maximum_filter(edges, 3)  # which seals small gaps


def _main_region(regions: np.ndarray, brightness: np.ndarray) -> np.ndarray:
    """Return the mask of the region that is the likeliest sheet: large, light and near the middle."""
    height, width = regions.shape
    nearness = np.outer(np.hanning(height), np.hanning(width))
    weights = nearness * np.exp(2 * brightness)
    scores = np.bincount(regions.ravel(), weights.ravel(), minlength=2)
    return regions == scores[1:].argmax() + 1


def _lit_colour(colours: np.ndarray) -> np.ndarray:
    """Return the typical colour among the lightest of these."""
    lightness = colours.sum(1)
    return np.median(colours[lightness >= np.percentile(lightness, LIT_PERCENTILE)], 0)


def _is_paper_colour(colour: np.ndarray) -> bool:
    red, green, blue = colour
    is_warm = red >= green >= blue and red - green > (green - blue) / 4  # as lamplight is; yellow is not
    most_tint = MOST_WARM_TINT if is_warm else MOST_OTHER_TINT
    return bool(colour.max() > LIGHT_FROM and np.ptp(colour) < most_tint * colour.max())


def _is_like_paper(wiped: np.ndarray, colour: np.ndarray) -> np.ndarray:
    """Return where the picture has the colour of this paper, in the light or in a shadow."""
    darkness = np.log(colour / wiped)
    shade = -brightest(-darkness)
    has_its_hue = tint(darkness) < SAME_HUE_WITHIN + SHADOW_TINT * abs(shade)
    return has_its_hue & (shade < DEEPEST_SHADOW)


def _with_hard_shadows(lit: np.ndarray, regions: np.ndarray) -> np.ndarray:
    """Return the lit paper with the regions that reach into it from outside. A sheet is convex, so no table does."""
    if not lit.any():
        return lit
    hull = convex_hull(lit)
    areas = np.bincount(regions.ravel())
    within = np.bincount(regions[hull], minlength=len(areas))
    beyond = np.bincount(regions[~masks.erode(hull, SHEET_EDGE_PIXELS)], minlength=len(areas))
    is_shadow = (within > LEAST_INTRUSION * areas) & (beyond > 0)
    is_shadow[0] = False  # the label of all that is in no region
    return lit | is_shadow[regions]


def _extent(blank: np.ndarray, darkness: np.ndarray, line_width: int) -> np.ndarray:
    """Return where the sheet lies, given how much darker than the wiped survey each pixel is."""
    # The closing has also wiped the pattern off a tablecloth, but that has no clean stretches.
    unmarked = np.pad(blank & (brightest(darkness) < STRONG_MARK_FROM), 1)
    clean = filters.grey_opening(unmarked, line_width)[1:-1, 1:-1]
    lies_on_a_table = clean.any() and clean[background.rim_mask(darkness)].mean() < ON_A_TABLE_BELOW
    hull = convex_hull(clean if lies_on_a_table else blank)
    return ~masks.dilate(~hull)
