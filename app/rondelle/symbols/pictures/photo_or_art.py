"""Tell a photo of something on a plain background from art on one. No model is needed, or loaded."""

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures import background, images

SMALLEST_PHOTO = 96  # pixels
SMALLEST_ON_A_GROUND = 200  # in less, art's edges blur into as many colours as a photo has
# In levels of 255 from the background:
FAINT_FROM, INK_FROM = 9, 20
FAINT_BELOW = 45
EDGE_PIXELS = 2
FEWEST_SOLID_PIXELS = 30
# A photo needs at least so many colours for this share of its subject. Art, even shaded, needs fewer.
PHOTO_COLOURS, COUNTED_SHARE = 9, 0.6
COLOUR_STEP = 16
TILE_FROM, SMOOTH_BELOW = 0.55, 3
# On paper, crayon is pressed hard and soft, so only its hues are counted.
PHOTO_HUES, HUE_STEPS = 4, 8


def is_photo_on(image: Image.Image, ground: background.Background) -> bool:
    """Return whether what lies on this background is a photographed thing, and not art."""
    if max(image.size) < SMALLEST_ON_A_GROUND or not ground.inside.all():  # a sheet on a table is a drawing
        return False
    pixels = np.asarray(images.fit_within(image, background.SURVEY_SIDE), np.float32)
    behind = np.asarray(ground.colours, np.float32)
    if ground.is_paper:
        pixels, behind = np.minimum(pixels * 255 / np.maximum(behind, 1), 255), np.full_like(behind, 255)
    contrast = abs(pixels - behind).max(2)
    if np.ptp(behind) or ground.is_paper:
        # A pale thing before a pale wall shows only in its shading, where a drawing has ink.
        faint = (contrast > FAINT_FROM) & (contrast < FAINT_BELOW) & (np.ptp(pixels - behind, axis=2) < FAINT_FROM)
        if masks.erode(faint, EDGE_PIXELS).sum() > max((contrast >= FAINT_BELOW).sum(), FEWEST_SOLID_PIXELS):
            return True
    solid = masks.erode(contrast > INK_FROM, EDGE_PIXELS)
    if solid.sum() < FEWEST_SOLID_PIXELS or _kinds(pixels[solid] // COLOUR_STEP) < PHOTO_COLOURS:
        return False
    if solid.mean() > TILE_FROM and np.percentile(abs(filters.laplacian(pixels.mean(2)))[solid], 85) < SMOOTH_BELOW:
        return False  # an app's icon: a gradient, with no grain
    ink = 255 - pixels[solid]
    return not ground.is_paper or _kinds((HUE_STEPS * ink / ink.max(1, keepdims=True)).round()) >= PHOTO_HUES


def _kinds(colours: np.ndarray) -> int:
    counts = np.sort(np.bincount(colours.astype(int) @ (256, 16, 1)))[::-1]
    return int(np.searchsorted(counts.cumsum(), COUNTED_SHARE * len(colours))) + 1
