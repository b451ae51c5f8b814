"""Mend the light of a photo's sticker or frame: brighten it if it is dark, and ease a strong tint.

What needs mending is judged on the sticker, but only counts if the whole photo shares it. Dark skin, a black dog or an
orange cat in a well-lit photo is no fault of the light.
"""

import math

import numpy as np
from PIL import Image

from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.drawings.paper import brightest
from rondelle.symbols.treatment import Treatment

SAMPLE_SIDE = 96  # pixels, of the copies that are measured
DISPLAY_GAMMA = 2.2
LUMA = np.array([0.299, 0.587, 0.114])

# Levels run from 0 to 1. A sticker is brightened until either of these percentiles reaches its level. The second is
# for the glints on eyes and teeth, which show that a dark face before a dark wall is well lit.
LIGHT_PERCENTILE = 90  # of its luma
WELL_LIT_LIGHT = 0.58
GLINT_PERCENTILE = 99.5  # of its pixels' strongest channels
WELL_LIT_GLINT = 0.75
PHOTO_PERCENTILE = 85  # of the strongest channels in the whole photo
DARK_PHOTO = (0.35, 0.62)  # below the first of these levels it is dark, and above the second well lit
MOST_GAIN = 3.0
KNEE = 0.75  # above this level, brightening eases off so that nothing is clipped

# Warmth is the logarithm of red over blue. It is measured on the brighter pixels.
BRIGHTER_PERCENTILE = 30
LEAST_LEVEL = 0.04  # added to each channel, so that nearly black pixels have no extreme warmth
NEUTRAL_PERCENTILE = 5  # if even the most neutral pixels are tinted, the light was
STRONG_TINT_FROM = 0.18
EASED_SHARE = 0.7  # of the tint beyond that, so that candlelight stays warm
MOST_EASED = 0.4


def adjust(sticker: Image.Image, photo: Image.Image, treatment: Treatment, may_show_a_face: bool = True) -> Image.Image:
    """Return an RGB or RGBA part of a photo in the light that the treatment asks for."""
    gains = np.full(3, 2 ** (treatment.brightness / DISPLAY_GAMMA))
    if treatment.enhance:
        gains *= _mending_gains(_sample(sticker), _sample(photo), may_show_a_face)
    if (gains == 1).all():
        return sticker
    table = [level for gain in gains for level in _curve(gain)]
    if sticker.mode == "RGBA":
        table += range(256)
    return sticker.point(table)


def _sample(image: Image.Image) -> np.ndarray:
    """Return the colours, from 0 to 1, of some of an image's opaque pixels."""
    small = image.resize((SAMPLE_SIDE, SAMPLE_SIDE), Image.Resampling.NEAREST)
    pixels = np.asarray(images.ensure_mode(small, "RGBA")).reshape(-1, 4)
    return pixels[pixels[:, 3] > images.HALF_OPAQUE, :3] / 255


def _mending_gains(sticker: np.ndarray, photo: np.ndarray, may_show_a_face: bool) -> np.ndarray:
    """Return the factors for red, green and blue that mend the light, given samples of colours."""
    if not (len(sticker) and len(photo)):
        return np.ones(3)
    return _brightening(sticker, photo, may_show_a_face) * _balance(sticker, photo)


def _brightening(sticker: np.ndarray, photo: np.ndarray, may_show_a_face: bool) -> float:
    """Return the gain that raises a dark sticker's highlights, as far as its photo is dark too."""
    darkness = np.interp(np.percentile(brightest(photo), PHOTO_PERCENTILE), DARK_PHOTO, (1, 0))
    if not darkness:
        return 1.0
    light = np.percentile(sticker @ LUMA, LIGHT_PERCENTILE)
    full_gain = WELL_LIT_LIGHT / max(light, LEAST_LEVEL)
    if may_show_a_face:
        glint = np.percentile(brightest(sticker), GLINT_PERCENTILE)
        full_gain = min(full_gain, WELL_LIT_GLINT / max(glint, LEAST_LEVEL))
    return float(np.clip(full_gain, 1, MOST_GAIN) ** darkness)


def _balance(sticker: np.ndarray, photo: np.ndarray) -> np.ndarray:
    """Return the gains that ease a warm or cold tint which the sticker and its photo share. They add no light."""
    tints = [_tint(sticker), _tint(photo)]
    if tints[0] * tints[1] <= 0:
        return np.ones(3)
    shared = min(tints, key=abs)
    eased = np.clip(EASED_SHARE * (abs(shared) - STRONG_TINT_FROM), 0, MOST_EASED)
    gains = np.exp(math.copysign(eased, shared) * np.array([-0.5, 0, 0.5]))
    mean_colour = sticker.mean(axis=0) + LEAST_LEVEL
    return np.asarray(gains * (mean_colour @ LUMA) / (mean_colour * gains @ LUMA))


def _tint(colours: np.ndarray) -> float:
    """Return the warmth of the most neutral of the brighter colours; 0 if some are warm and some are cold."""
    levels = brightest(colours)
    brighter = colours[levels >= np.percentile(levels, BRIGHTER_PERCENTILE)] + LEAST_LEVEL
    warmth = np.log(brighter[:, 0] / brighter[:, 2])
    coldest, warmest = np.percentile(warmth, (NEUTRAL_PERCENTILE, 100 - NEUTRAL_PERCENTILE))
    return float(np.clip(0, coldest, warmest))


def _curve(gain: float) -> list[int]:
    """Return a table for `Image.point` that multiplies levels by the gain, but presses the brightest in below white."""
    levels = np.arange(256) / 255
    if gain > 1:
        levels = np.interp(levels, (0, KNEE / gain, 1), (0, KNEE, 1))
    else:
        levels = gain * levels
    return [round(255 * level) for level in levels]
