"""Tell a photo of something on a plain background from art on one. No model is needed, or loaded.

The `pixels` that these functions take are those of the picture's survey; see `background.py`.
"""

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures.background import Background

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

# A photo needs at least so many colours to cover this share of its subject. Flat art needs fewer.
PHOTO_COLOURS = 9
PHOTO_GREYS = 4  # likewise, in black and white
COUNTED_SHARE = 0.6
COLOUR_STEP = 16  # levels

# A photo has grain, and a drawn gradient has none.
GRAIN_PERCENTILE = 60
GRAIN_FROM = 3  # levels, in the Laplacian
LEAST_WAVERING = 0.02  # the shares of a row's pixels that are lighter, and darker, than the last

# Skin of any shade, in YCbCr:
SKIN_BLUE = (85, 127)
SKIN_RED = (135, 173)
LEAST_SKIN_SHARE = 0.06  # of the subject
LEAST_SHOULDERS = 0.15  # the share of the picture's bottom edge that a portrait runs off


def is_photographic(image: Image.Image, pixels: np.ndarray, background: Background) -> bool:
    """Return whether what lies on this background has the shading and the grain of a photographed thing."""
    if max(image.size) < SMALLEST_ON_A_BACKGROUND:
        return False
    difference = pixels - np.asarray(background.colours, np.float32)
    if not background.flat and _is_mostly_shading(difference):
        return True
    subject = masks.erode(subject_on(background, pixels), EDGE_PIXELS)
    if subject.sum() < FEWEST_SOLID_PIXELS:
        return False
    colours = pixels[subject]
    if _count_main_colours(colours // COLOUR_STEP) < (PHOTO_GREYS if _is_grey(colours) else PHOTO_COLOURS):
        return False
    grain = abs(filters.laplacian(pixels.mean(2)))
    return bool(np.percentile(grain[subject], GRAIN_PERCENTILE) >= GRAIN_FROM)


def has_noise(image: Image.Image) -> bool:
    """Return whether the colour wavers along the top of an RGB picture, as a camera's does and a drawn one does not."""
    row = np.asarray(image.crop((0, 0, image.width, 1)), np.int16)[0, :, 1]
    steps = np.diff(row)
    return bool(min((steps > 0).mean(), (steps < 0).mean()) > LEAST_WAVERING)


def subject_on(background: Background, pixels: np.ndarray) -> np.ndarray:
    """Return the mask of what clearly differs from the background."""
    return abs(pixels - np.asarray(background.colours, np.float32)).max(2) > SUBJECT_FROM


def stands_on_the_ground(subject: np.ndarray) -> bool:
    """Return whether the subject fills both lower corners, so that what is plain is a sky or a wall."""
    return bool(subject[-1, 0] and subject[-1, -1])


def may_be_a_person(pixels: np.ndarray, subject: np.ndarray) -> bool:
    """Return whether a photographed subject shows skin, or is cut off below as a portrait is."""
    colours = pixels[subject]
    if subject[-1].mean() > LEAST_SHOULDERS or _is_grey(colours):
        return True
    row = Image.fromarray(colours[None].astype(np.uint8)).convert("YCbCr")
    _, blue, red = np.asarray(row)[0].T
    is_skin = (SKIN_BLUE[0] < blue) & (blue < SKIN_BLUE[1]) & (SKIN_RED[0] < red) & (red < SKIN_RED[1])
    return bool(is_skin.mean() > LEAST_SKIN_SHARE)


def _is_grey(colours: np.ndarray) -> bool:
    return bool(np.ptp(colours, axis=1).max() < SHADING_MOST_TINT)


def _is_mostly_shading(difference: np.ndarray) -> bool:
    """Return whether there is more faint grey shading than ink, as on a pale thing before a pale wall."""
    contrast = abs(difference).max(2)
    is_faint = (contrast > SHADING_FROM) & (contrast < SHADING_BELOW)
    is_grey = np.ptp(difference, axis=2) < SHADING_MOST_TINT
    shading_area = masks.erode(is_faint & is_grey, EDGE_PIXELS).sum()
    ink_area = (contrast >= SHADING_BELOW).sum()
    return bool(shading_area > max(ink_area, FEWEST_SOLID_PIXELS))


def _count_main_colours(colours: np.ndarray) -> int:
    """Return how many of the commonest colours it takes to cover most of these. Each channel is from 0 to 15."""
    codes = colours.astype(int) @ (16 * 16, 16, 1)
    commonest_first = np.sort(np.bincount(codes))[::-1]
    covered = commonest_first.cumsum()
    return int(np.searchsorted(covered, COUNTED_SHARE * len(colours))) + 1
