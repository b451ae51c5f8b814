"""Find a plain background or a sheet of paper behind a picture, and lift the picture off it."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures.flat_art import is_flat_art
from rondelle.symbols.pictures.images import corners_of, fit_within
from rondelle.symbols.silhouette import hull_of

SURVEY_SIDE = 200
# In levels of 255:
SAME_COLOUR = 10
SMOOTH_STEP = 9
LEAST_COLOURED_SHARE = 0.25
# A flat background, which is one exact colour:
SAME_CORNER = 4
WHITE_FROM = 245
PURE_WHITE_FROM = 250
TIP_WHITE_FROM, TILE_BELOW = 235, 215  # the four corner pixels and the rim, of a rounded tile on white
FLAT_RIM_SHARE = 0.92  # of the rim, within half of SAME_COLOUR
TRIMMED_RIM_SHARE = 0.3  # of the rim, within two levels
NOISELESS_RIM_SHARE = 0.7  # of the rim, within one level: then it is no photo of paper
# A smooth background, which may be lit unevenly:
SMOOTH_RIM_SHARE = 0.88
ART_SHARES = (0.004, 0.85)  # the least and the most of the picture that is not background
MOST_HUE_SPREAD = 0.035
# Paper:
PAPER_LIGHT_FROM = 130
PAPER_MOST_TINT = 0.26  # of its lightest channel
SHEET_LIGHT_FROM = 110
SHEET_LEAST_SHARE = 0.3  # of the picture
SHEET_DRAWN_ON = 1.01  # the whole sheet over its bare paper, at least
SHEET_LEAST_BARE = 0.45
SHEET_LEAST_CONVEX = 0.94


class Background(NamedTuple):
    """What lies behind the picture, on a small copy of it."""

    colours: Image.Image
    inside: np.ndarray  # where the picture can be: all but the table around a sheet
    is_paper: bool
    flat: tuple[int, ...] = ()  # its colour, if it is exactly one


def flat_colour(image: Image.Image) -> tuple[int, ...]:
    """That of a flat background, if it has one."""
    pixels = np.asarray(fit_within(image, SURVEY_SIDE, quickly=True), np.float32)
    return _flat_colour(image, pixels, _rim_of(pixels))


def _rim_of(pixels: np.ndarray) -> np.ndarray:
    rim = np.ones(pixels.shape[:2], bool)
    rim[2:-2, 2:-2] = False
    return rim


def find(image: Image.Image, insist: bool = False) -> Background | None:
    """The background of an opaque picture. Unless `insist`, None for what looks like a photo."""
    survey = fit_within(image, SURVEY_SIDE)
    pixels = np.asarray(survey, np.float32)
    rim = _rim_of(pixels)
    everywhere = np.ones_like(rim)
    if flat := _flat_colour(image, pixels, rim):
        return Background(Image.new("RGB", survey.size, flat), everywhere, False, flat)
    if not insist and is_flat_art(image):
        return None
    smooth = filters.gaussian_filter(pixels, 0.7)
    steps = (filters.maximum_filter(smooth, 3) - filters.minimum_filter(smooth, 3)).max(2)
    regions, _ = masks.label(steps < SMOOTH_STEP)
    shares = np.bincount(regions[rim], minlength=2)[1:] / rim.sum()
    plain = regions == shares.argmax() + 1
    if (
        shares.max() > SMOOTH_RIM_SHARE
        and _is_one_material(pixels[plain])
        and ART_SHARES[0] < 1 - plain.mean() < ART_SHARES[1]
    ):
        colour = np.median(pixels[plain], 0)
        sheet = _sheet(pixels, regions) if not _is_paper(colour) else None
        return sheet or Background(_spread(pixels, plain), everywhere, _is_paper(colour))
    if sheet := _sheet(pixels, regions):
        return sheet
    if not insist:
        return None
    return Background(_spread(pixels, plain if plain.any() else rim), everywhere, False)


def _flat_colour(image: Image.Image, pixels: np.ndarray, rim: np.ndarray) -> tuple[int, ...]:
    """The one colour of the rim, or failing that of the corners, if the picture lies on it."""
    tips = corners_of(image)
    if tips.min() > TIP_WHITE_FROM and np.median(pixels[rim].min(1)) < TILE_BELOW:
        return tuple(tips.max(0).tolist())
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]]
    agreeing = (abs(corners[:, None] - corners).max(2) <= SAME_CORNER).sum(1)
    for colour in (np.median(pixels[rim], 0), corners[agreeing.argmax()]):
        off = abs(pixels[rim] - colour).max(1)
        # Art trimmed tight touches its edges, but its background is flatter than any sky or wall.
        is_white = colour.min() > WHITE_FROM
        is_trimmed = is_white and (
            ((off <= 2).mean() > TRIMMED_RIM_SHARE and agreeing.max() >= 2)
            or (agreeing.max() == len(corners) and is_flat_art(image))
        )
        # A dark or coloured edge that is thin is the picture's own outline.
        is_ample = is_white or (abs(pixels - colour).max(2) <= SAME_COLOUR).mean() > LEAST_COLOURED_SHARE
        surrounds = (off <= SAME_COLOUR / 2).mean() > FLAT_RIM_SHARE and is_ample
        is_noiseless = colour.min() > PURE_WHITE_FROM or (off <= 1).mean() > NOISELESS_RIM_SHARE
        if (surrounds or is_trimmed) and (is_noiseless or not _is_paper(colour)):
            return tuple(round(level) for level in colour.tolist())
    return ()


def _is_paper(colour: np.ndarray) -> bool:
    return bool(colour.max() > PAPER_LIGHT_FROM and np.ptp(colour) < PAPER_MOST_TINT * colour.max())


def _is_one_material(colours: np.ndarray) -> bool:
    """Lighter or darker, but of one hue: unlike a blurred garden."""
    hues = colours / (colours.mean(1, keepdims=True) + 20)
    return bool(hues.std(0).max() < MOST_HUE_SPREAD)


def _sheet(pixels: np.ndarray, regions: np.ndarray) -> Background | None:
    """A sheet of paper that lies on something else and fills much of the view."""
    light = np.bincount(regions.ravel(), (pixels.min(2) > SHEET_LIGHT_FROM).ravel(), minlength=2)[1:]
    paper = regions == light.argmax() + 1
    whole = masks.fill_holes(paper)
    covers_middle = whole[len(whole) // 2, whole.shape[1] // 2]
    if whole.mean() < SHEET_LEAST_SHARE or not covers_middle or whole.sum() < SHEET_DRAWN_ON * paper.sum():
        return None
    convex = whole.sum() > SHEET_LEAST_CONVEX * hull_of(whole).sum()
    if not (convex and paper.sum() > SHEET_LEAST_BARE * whole.sum() and _is_paper(np.median(pixels[paper], 0))):
        return None
    inside = ~masks.dilate(~whole, 2)
    return Background(_spread(pixels, paper), inside, True) if _is_one_material(pixels[paper]) else None


def _spread(pixels: np.ndarray, known: np.ndarray) -> Image.Image:
    """The known pixels' colours, carried smoothly under the rest."""
    weighted = np.dstack([pixels, np.ones(known.shape, np.float32)]) * known[..., None]
    total = np.zeros_like(weighted) + 1e-9 * weighted.mean((0, 1))
    for reach, trust in ((7, 1), (21, 1e-2), (61, 1e-4), (151, 1e-6)):
        total += trust * filters.uniform_filter(weighted, reach)
    return Image.fromarray((total[..., :3] / total[..., 3:]).round().clip(0, 255).astype(np.uint8))
