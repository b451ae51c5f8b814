"""Find a sheet of paper in a photo: where it lies, and how it is lit.

A grey closing wipes the lines off the picture's survey. What is left is paper, shadows, patches of colour and the
table. A shadow has a soft edge and nearly the paper's hue, and the others do not.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures import background
from rondelle.symbols.silhouette import convex_hull

WIDEST_LINE = 0.05  # of the picture's longer side; a wider mark is a patch
DARK_NOISE = 20  # levels added to a dark channel, so that its noise makes no edges
SMALLEST_SURVEY = 24  # pixels on the shorter side

# Brightness and hue are compared as natural logarithms, so 0.1 is about a tenth.
EDGE_FROM = 0.045  # the step across three pixels
SHARP_FROM = 0.62  # that step, as a share of the one across `SOFT_EDGE_PIXELS`
SOFT_EDGE_PIXELS = 9
SAME_HUE_WITHIN = 0.09
NEARBY_HUE_WITHIN = 0.045
SHADOW_TINT = 0.35  # further hue for each step of darkness, since a shadow is lit by another light
SHADOW_FROM = 0.2
DEEPEST_SHADOW = 1.15
STRONG_MARK_FROM = 0.35

# Paper in poor light, under a warm lamp:
LIT_PERCENTILE = 75
LIGHT_FROM = 95  # levels of 255, in its lightest channel
MOST_WARM_TINT = 0.45  # the difference between its channels, as a share of the lightest
MOST_OTHER_TINT = 0.22

LEAST_SHEET_SHARE = 0.2  # of the picture
LEAST_BLANK_SHARE = 0.1
LEAST_MAIN_SHARE = 0.03  # likewise, for the largest stretch of blank paper
RIM_WEIGHT = 0.15  # that a pixel at the rim has in choosing that stretch; one in the middle has 1 more
LEAST_INTRUSION = 0.2  # the share of a hard shadow that lies within the hull of the lit paper
ON_A_TABLE_BELOW = 0.3  # the share of the rim that is clean paper
SHEET_EDGE_PIXELS = 2
NEARBY_PIXELS = 51  # the side of a square over which the light is taken to be much the same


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
    edges = _sharp_edges(brightness)
    # Yellow is as bright as paper, and shows only in the lowest channel.
    whiteness = np.log(brightest(wiped) - tint(wiped) + DARK_NOISE)
    regions, _ = masks.label(~(edges | _sharp_edges(whiteness)))
    main = _main_region(regions, whiteness)
    if main.mean() < LEAST_MAIN_SHARE:
        return None
    colour = _lit_colour(wiped[main])
    if not _is_paper_colour(colour):
        return None

    like_paper = _is_like_paper(wiped, colour, SAME_HUE_WITHIN)
    blank = _with_hard_shadows(main & like_paper, regions * like_paper)
    blank = _with_cut_off_corners(blank, regions * like_paper)
    # A grey island in a coloured patch, such as an eye, is no shadow.
    is_lit = brightness > np.log(colour.max()) - SHADOW_FROM
    outskirts = ~masks.erode(convex_hull(blank | main), SOFT_EDGE_PIXELS)
    blank = masks.parts_touching(blank, is_lit | outskirts)
    if blank.mean() < LEAST_BLANK_SHARE:
        return None
    # The edge between the light and a hard shadow is paper too.
    blank = filters.grey_closing(blank, SOFT_EDGE_PIXELS) & like_paper
    inside = _extent(blank, np.log(wiped / (pixels + 1)), line_width)
    if inside.mean() < LEAST_SHEET_SHARE:
        return None
    # The light's tint changes slowly, so a pale wash shows more clearly against the paper near it.
    weights = filters.uniform_filter(blank, NEARBY_PIXELS)[..., None]
    nearby = (filters.uniform_filter(wiped * blank[..., None], NEARBY_PIXELS) + 1e-3) / (weights + 1e-5)
    shade = np.log(colour.max() / brightest(nearby))
    shade *= shade > SHADOW_FROM / 2  # near a shadow, it does not
    blank &= _is_like_paper(wiped, nearby, NEARBY_HUE_WITHIN + SHADOW_TINT * shade)
    blank = filters.minimum_filter(blank, 3) & inside
    if not blank.any():
        return None
    return Sheet(_paper_colours(wiped, blank, edges), inside, blank)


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
        neighbours = [padded[shift : shift + len(lines)] for shift in range(SOFT_EDGE_PIXELS)]
        step = abs(neighbours[reach + 1] - neighbours[reach - 1])
        soft_step = reduce(np.maximum, neighbours) - reduce(np.minimum, neighbours)
        found |= (step > EDGE_FROM) & (step > SHARP_FROM * soft_step)
    return filters.maximum_filter(edges, 3)  # which seals small gaps


def _main_region(regions: np.ndarray, whiteness: np.ndarray) -> np.ndarray:
    """Return the mask of the region that is the likeliest sheet: large, light and near the middle."""
    height, width = regions.shape
    nearness = np.outer(np.hanning(height), np.hanning(width)) + RIM_WEIGHT
    weights = nearness * np.exp(3 * whiteness)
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


def _is_like_paper(wiped: np.ndarray, colour: np.ndarray, within: float | np.ndarray) -> np.ndarray:
    """Return where the picture has the colour of this paper, in the light or in a shadow."""
    darkness = np.log(colour / wiped)
    shade = -brightest(-darkness)
    has_its_hue = tint(darkness) < within + SHADOW_TINT * abs(shade)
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


def _with_cut_off_corners(blank: np.ndarray, regions: np.ndarray) -> np.ndarray:
    """Return the blank paper with the stretches that a drawing parts from it, where it was cropped close."""
    rim = background.rim_mask(blank)
    if not blank[rim].any():
        return blank
    is_paper = np.zeros(regions.max() + 1, bool)
    is_paper[regions[rim]] = True
    is_paper[regions[masks.dilate(blank, SOFT_EDGE_PIXELS)]] = False  # what lies right beside the paper is the table
    is_paper[0] = False
    return blank | is_paper[regions]


def _paper_colours(wiped: np.ndarray, blank: np.ndarray, edges: np.ndarray) -> Image.Image:
    """Return the colours of the blank paper, carried under the patches together with the shadows that cross those."""
    guess = np.asarray(background.spread(wiped - 1, blank), np.float32) + 1
    guessed_light = np.log(brightest(guess))
    light = np.log(brightest(wiped))

    # A patch is taken to be even, so where it is darker than its own mean, it lies in a shadow.
    regions, _ = masks.label(~edges)
    darkness = light - guessed_light
    means = np.bincount(regions.ravel(), darkness.ravel()) / np.maximum(np.bincount(regions.ravel()), 1)
    is_known = (regions > 0) & ~blank
    shadow = filters.uniform_filter((darkness - means[regions]) * is_known, 5)
    shadow /= np.maximum(filters.uniform_filter(is_known, 5), 0.2)
    # With no shadow on the paper nearby, the patch's own shading stays.
    darkest = filters.minimum_filter(np.where(blank, light, guessed_light), NEARBY_PIXELS)
    lightest = filters.maximum_filter(np.where(blank, light, guessed_light), NEARBY_PIXELS)
    shadow = shadow.clip(darkest - guessed_light, lightest - guessed_light)

    colours = np.where(blank[..., None], wiped, guess * np.exp(shadow)[..., None]) - 1
    return Image.fromarray(colours.clip(0, 255).astype(np.uint8))


def _extent(blank: np.ndarray, darkness: np.ndarray, line_width: int) -> np.ndarray:
    """Return where the sheet lies, given how much darker than the wiped survey each pixel is."""
    # The closing has also wiped the pattern off a tablecloth, but that has no clean stretches.
    unmarked = np.pad(blank & (brightest(darkness) < STRONG_MARK_FROM), 1)
    clean = filters.grey_opening(unmarked, line_width)[1:-1, 1:-1]
    lies_on_a_table = clean.any() and clean[background.rim_mask(darkness)].mean() < ON_A_TABLE_BELOW
    hull = convex_hull(clean if lies_on_a_table else blank)
    return ~masks.dilate(~hull)
