"""Tell a photo of something on a plain background from art on one. No model is needed, or loaded."""

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.background import SURVEY_SIDE, Background

SMALLEST_PHOTO = 96  # pixels along the longer side
SMALLEST_ON_A_BACKGROUND = 200  # in fewer pixels, the edges of art blur into as many colours as a photo has

# In levels of 255 from the background:
SUBJECT_FROM = 20
SHADING_FROM = 9
SHADING_BELOW = 45  # more is ink
SHADING_MOST_TINT = 9  # between the channels of that difference

# In pixels of the survey:
EDGE_PIXELS = 2  # where the subject is mixed with the background
FEWEST_SOLID_PIXELS = 30

# A photo needs at least so many colours to cover this share of its subject. Art, even shaded, needs fewer.
PHOTO_COLOURS = 9
COUNTED_SHARE = 0.6
COLOUR_STEP = 16  # levels
# On paper, crayon is pressed hard and soft, so only its hues are counted.
PHOTO_HUES = 4
HUE_STEPS = 8

# An app's icon fills this share of its picture, and most of it has no grain.
ICON_LEAST_SHARE = 0.55
GRAIN_PERCENTILE = 85
GRAIN_FROM = 3  # levels, in the Laplacian


def is_photo_on(image: Image.Image, background: Background) -> bool:
    """Return whether what lies on this background is a photographed thing, and not art."""
    if max(image.size) < SMALLEST_ON_A_BACKGROUND:
        return False
    if not background.inside.all():  # a sheet on a table is a drawing
        return False

    pixels = np.asarray(images.fit_within(image, SURVEY_SIDE), np.float32)
    behind = np.asarray(background.colours, np.float32)
    if background.is_paper:  # take out the shadows and the tint of the light
        pixels = np.minimum(pixels * 255 / np.maximum(behind, 1), 255)
        behind = np.full_like(behind, 255)
    difference = pixels - behind
    contrast = abs(difference).max(2)

    was_photographed = background.is_paper or np.ptp(behind) > 0
    if was_photographed and _is_mostly_shading(difference, contrast):
        return True

    subject = masks.erode(contrast > SUBJECT_FROM, EDGE_PIXELS)
    if subject.sum() < FEWEST_SOLID_PIXELS:
        return False
    if _count_main_colours(pixels[subject] // COLOUR_STEP) < PHOTO_COLOURS:
        return False
    if _is_app_icon(pixels, subject):
        return False
    if background.is_paper:
        return _count_main_hues(pixels[subject]) >= PHOTO_HUES
    return True


def _is_mostly_shading(difference: np.ndarray, contrast: np.ndarray) -> bool:
    """Return whether there is more faint grey shading than ink, as on a pale thing before a pale wall."""
    is_faint = (contrast > SHADING_FROM) & (contrast < SHADING_BELOW)
    is_grey = np.ptp(difference, axis=2) < SHADING_MOST_TINT
    shading_area = masks.erode(is_faint & is_grey, EDGE_PIXELS).sum()
    ink_area = (contrast >= SHADING_BELOW).sum()
    return bool(shading_area > max(ink_area, FEWEST_SOLID_PIXELS))


def _is_app_icon(pixels: np.ndarray, subject: np.ndarray) -> bool:
    """Return whether the subject is a large gradient, which has a photo's many colours but not its grain."""
    if subject.mean() <= ICON_LEAST_SHARE:
        return False
    grain = abs(filters.laplacian(pixels.mean(2)))
    return bool(np.percentile(grain[subject], GRAIN_PERCENTILE) < GRAIN_FROM)


def _count_main_hues(colours: np.ndarray) -> int:
    """Return how many inks it takes to cover most of these colours on white, however thinly each is laid on."""
    ink = 255 - colours
    at_full_strength = HUE_STEPS * ink / ink.max(1, keepdims=True)
    return _count_main_colours(at_full_strength.round())


def _count_main_colours(colours: np.ndarray) -> int:
    """Return how many of the commonest colours it takes to cover most of these. Each channel is from 0 to 15."""
    codes = colours.astype(int) @ (16 * 16, 16, 1)
    commonest_first = np.sort(np.bincount(codes))[::-1]
    covered = commonest_first.cumsum()
    return int(np.searchsorted(covered, COUNTED_SHARE * len(colours))) + 1
