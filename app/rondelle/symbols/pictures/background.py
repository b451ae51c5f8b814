"""Find what lies behind a picture: one flat colour, or a smooth surface. `paper.py` finds a sheet of paper.

All of this is judged on a small copy of the picture, the *survey*, and mostly by its outermost pixels, the *rim*.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures import flat_art, images

SURVEY_SIDE = 200  # pixels
RIM_PIXELS = 2

# A flat background is one exact colour. In levels of 255:
SAME_COLOUR_WITHIN = 10
SAME_RIM_WITHIN = 5
SAME_CORNER_WITHIN = 4
SAME_WHITE_WITHIN = 2
NOISELESS_WITHIN = 1
WHITE_FROM = 245
PURE_WHITE_FROM = 250
TILE_CORNER_FROM = 235  # the four corner pixels of a rounded tile on white
TILE_RIM_BELOW = 215  # and its rim
# The shares of the rim that must have that colour:
FLAT_RIM_SHARE = 0.92
TRIMMED_RIM_SHARE = 0.3
NOISELESS_RIM_SHARE = 0.7
LEAST_COLOURED_SHARE = 0.25  # of the whole picture; less is the art's own outline

# A smooth background may be lit unevenly.
GRAIN_BLUR = 0.7  # pixels
SMOOTH_STEP_BELOW = 9  # levels between neighbouring pixels
SMOOTH_RIM_SHARE = 0.88
LEAST_ART_SHARE = 0.004  # of the picture, that is not background
MOST_ART_SHARE = 0.85
MOST_HUE_SPREAD = 0.035  # the deviation of a channel, as a share of the pixel's brightness
DARK_NOISE = 20  # levels added to that brightness, so that the noise in dark pixels is not taken for hue

# Paper is light and nearly grey.
PAPER_LIGHT_FROM = 130  # levels, in its lightest channel
PAPER_MOST_TINT = 0.26  # the difference between its channels, as a share of the lightest

# To guess the background under the art, it is averaged over squares of these sides. Nearer colours weigh far more.
SPREAD_WEIGHTS = {7: 1, 21: 1e-2, 61: 1e-4, 151: 1e-6}
OVERALL_WEIGHT = 1e-9  # of the mean colour, for where no square reaches


class Background(NamedTuple):
    """What lies behind a picture, at the size of its survey."""

    colours: Image.Image  # also under the art, where they are a guess
    flat: tuple[int, ...] = ()  # its colour, if it is exactly one


def survey_of(image: Image.Image) -> np.ndarray:
    """Return the levels of an RGB picture's survey."""
    size = images.size_within(image, SURVEY_SIDE)
    return np.asarray(images.shrink_overview(image, size, Image.Resampling.BICUBIC), np.float32)


def find_flat(image: Image.Image, pixels: np.ndarray) -> Background | None:
    """Return the background of an RGB picture if that is one flat colour. `pixels` is its survey."""
    flat = _flat_colour(image, pixels)
    if not flat:
        return None
    height, width, _ = pixels.shape
    return Background(Image.new("RGB", (width, height), flat), flat)


def find_smooth(pixels: np.ndarray) -> Background | None:
    """Return the smooth surface that lies all around the art in a survey, if there is one."""
    outer = _outer_region(pixels)
    if not _is_smooth_background(pixels, outer):
        return None
    return Background(spread(pixels, outer))


def likeliest(pixels: np.ndarray) -> Background:
    """Return what is most like a background in a survey, however little it is like one."""
    outer = _outer_region(pixels)
    return Background(spread(pixels, outer if outer.any() else rim_mask(pixels)))


def flat_colour(image: Image.Image) -> tuple[int, ...]:
    """Return the colour of an RGB picture's flat background, or () if it has none."""
    survey = images.fit_within(image, SURVEY_SIDE, quickly=True)
    return _flat_colour(image, np.asarray(survey, np.float32))


def rim_mask(pixels: np.ndarray) -> np.ndarray:
    """Return the mask of a survey's outermost pixels."""
    rim = np.ones(pixels.shape[:2], bool)
    rim[RIM_PIXELS:-RIM_PIXELS, RIM_PIXELS:-RIM_PIXELS] = False
    return rim


def _flat_colour(image: Image.Image, pixels: np.ndarray) -> tuple[int, ...]:
    """Return the colour of the rim, or else that of the corners, if the picture lies on it. `pixels` is its survey."""
    rim = pixels[rim_mask(pixels)]
    if _is_rounded_tile_on_white(image, rim):
        return tuple(images.corners_of(image).max(0).tolist())

    corner_colour, corner_count = _commonest_corner(pixels)
    for colour in (np.median(rim, 0), corner_colour):
        distances = abs(rim - colour).max(1)
        if _is_photographed_paper(colour, distances):
            continue
        if _surrounds_the_art(colour, distances, pixels) or _is_trimmed_white(colour, distances, corner_count, image):
            return tuple(round(level) for level in colour.tolist())
    return ()


def _is_rounded_tile_on_white(image: Image.Image, rim: np.ndarray) -> bool:
    """Return whether white shows only at the very corners, which the survey is too small to see."""
    has_white_corners = images.corners_of(image).min() > TILE_CORNER_FROM
    return bool(has_white_corners and np.median(rim.min(1)) < TILE_RIM_BELOW)


def _commonest_corner(pixels: np.ndarray) -> tuple[np.ndarray, int]:
    """Return the colour that most of the four corners have, and how many have it."""
    corners = np.array([pixels[0, 0], pixels[0, -1], pixels[-1, 0], pixels[-1, -1]])
    distances = abs(corners[:, None] - corners).max(2)
    counts = (distances <= SAME_CORNER_WITHIN).sum(1)
    return corners[counts.argmax()], int(counts.max())


def _is_photographed_paper(colour: np.ndarray, rim_distances: np.ndarray) -> bool:
    """Return whether the colour is an off-white with noise in it. Such paper is whitened, which a flat one is not."""
    is_pure_white = colour.min() > PURE_WHITE_FROM
    is_noiseless = (rim_distances <= NOISELESS_WITHIN).mean() > NOISELESS_RIM_SHARE
    return is_paper(colour) and not is_pure_white and not is_noiseless


def _surrounds_the_art(colour: np.ndarray, rim_distances: np.ndarray, pixels: np.ndarray) -> bool:
    """Return whether nearly all the rim has this colour, and is more than the art's own outline."""
    if (rim_distances <= SAME_RIM_WITHIN).mean() <= FLAT_RIM_SHARE:
        return False
    has_the_colour = abs(pixels - colour).max(2) <= SAME_COLOUR_WITHIN
    return bool(has_the_colour.mean() > LEAST_COLOURED_SHARE)


def _is_trimmed_white(colour: np.ndarray, rim_distances: np.ndarray, corner_count: int, image: Image.Image) -> bool:
    """Return whether this is the white around art that was trimmed tight, and so touches its edges."""
    if colour.min() <= WHITE_FROM:
        return False
    exact_share = (rim_distances <= SAME_WHITE_WITHIN).mean()  # no sky or wall is so even
    if corner_count >= 2 and exact_share > TRIMMED_RIM_SHARE:
        return True
    return corner_count == 4 and flat_art.is_flat_art(image)


def _outer_region(pixels: np.ndarray) -> np.ndarray:
    """Return the mask of the region that has the most of the rim, and within which the colour changes only gently."""
    blurred = filters.gaussian_filter(pixels, GRAIN_BLUR)
    steps = filters.maximum_filter(blurred, 3) - filters.minimum_filter(blurred, 3)
    regions, _ = masks.label(steps.max(2) < SMOOTH_STEP_BELOW)
    counts = np.bincount(regions[rim_mask(pixels)], minlength=2)
    return regions == counts[1:].argmax() + 1


def _is_smooth_background(pixels: np.ndarray, region: np.ndarray) -> bool:
    """Return whether the region is one surface that lies all around something else."""
    if region[rim_mask(pixels)].mean() <= SMOOTH_RIM_SHARE:
        return False
    art_share = 1 - region.mean()
    return LEAST_ART_SHARE < art_share < MOST_ART_SHARE and _has_one_hue(pixels[region])


def is_paper(colour: np.ndarray) -> bool:
    """Return whether white paper could have this colour in fair light."""
    is_light = colour.max() > PAPER_LIGHT_FROM
    is_nearly_grey = np.ptp(colour) < PAPER_MOST_TINT * colour.max()
    return bool(is_light and is_nearly_grey)


def _has_one_hue(colours: np.ndarray) -> bool:
    """Return whether the colours are only lighter and darker than each other, unlike those of a blurred garden."""
    hues = colours / (colours.mean(1, keepdims=True) + DARK_NOISE)
    return bool(hues.std(0).max() < MOST_HUE_SPREAD)


def spread(pixels: np.ndarray, known: np.ndarray) -> Image.Image:
    """Return the colours of the known pixels, carried smoothly under the rest, by normalised convolution."""
    weight = np.ones(known.shape, np.float32)
    weighted = np.dstack([pixels, weight]) * known[..., None]
    total = np.zeros_like(weighted) + OVERALL_WEIGHT * weighted.mean((0, 1))
    for side, trust in SPREAD_WEIGHTS.items():
        total += trust * filters.uniform_filter(weighted, side)
    colours = total[..., :3] / total[..., 3:]
    return Image.fromarray(colours.round().clip(0, 255).astype(np.uint8))
