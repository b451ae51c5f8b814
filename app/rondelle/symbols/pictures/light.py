"""Mend the light of a photo's sticker or frame: brighten it if it is dark, and ease a strong tint.

What needs mending is judged on the sticker, but only counts if the whole photo shares it. Dark skin, a black dog or an
orange cat in a well-lit photo is no fault of the light.
"""

import math

import numpy as np
from PIL import Image

from rondelle.symbols.pictures import images
from rondelle.symbols.treatment import Treatment

SAMPLE_SIDE = 96  # pixels, of the copies that are measured
DISPLAY_GAMMA = 2.2
LUMA = np.array([0.299, 0.587, 0.114])

# Levels are of a pixel's strongest channel, from 0 to 1.
HIGHLIGHT_PERCENTILE = 95
WELL_LIT_HIGHLIGHTS = 0.72  # a sticker's highlights are raised to this level at most
PHOTO_PERCENTILE = 85
DARK_PHOTO = (0.3, 0.55)  # for that percentile of the photo: below the first it is dark, and above the second well lit
MOST_GAIN = 4.0

# Warmth is the logarithm of red over blue. It is measured on the brighter pixels.
BRIGHTER_PERCENTILE = 60
LEAST_LEVEL = 0.04  # added to each channel, so that nearly black pixels have no extreme warmth
NEUTRAL_PERCENTILE = 5  # if even the most neutral pixels are tinted, the light was
STRONG_TINT_FROM = 0.25
EASED_SHARE = 0.7  # of the tint beyond that, so that candlelight stays warm
MOST_EASED = 0.3


def adjust(sticker: Image.Image, photo: Image.Image, treatment: Treatment) -> Image.Image:
    """Return an RGB or RGBA part of a photo in the light that the treatment asks for."""
    gains = np.full(3, 2 ** (treatment.brightness / DISPLAY_GAMMA))
    if treatment.enhance:
        gains *= _mending_gains(_sample(sticker), _sample(photo))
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


def _mending_gains(sticker: np.ndarray, photo: np.ndarray) -> np.ndarray:
    """Return the factors for red, green and blue that mend the light, given samples of colours."""
    if not (len(sticker) and len(photo)):
        return np.ones(3)
    return _brightening(sticker, photo) * _balance(sticker, photo)


def _brightening(sticker: np.ndarray, photo: np.ndarray) -> float:
    """Return the gain that raises a dark sticker's highlights, as far as its photo is dark too."""
    highlights = float(np.percentile(sticker.max(axis=1), HIGHLIGHT_PERCENTILE))
    highlights = min(max(highlights, LEAST_LEVEL), WELL_LIT_HIGHLIGHTS)
    full_gain = _odds(WELL_LIT_HIGHLIGHTS) / _odds(highlights)  # for `_curve`, which multiplies a level's odds
    darkness = float(np.interp(np.percentile(photo.max(axis=1), PHOTO_PERCENTILE), DARK_PHOTO, (1, 0)))
    return float(min(full_gain, MOST_GAIN) ** darkness)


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
    levels = colours.max(axis=1)
    brighter = colours[levels >= np.percentile(levels, BRIGHTER_PERCENTILE)] + LEAST_LEVEL
    warmth = np.log(brighter[:, 0] / brighter[:, 2])
    coldest, warmest = np.percentile(warmth, (NEUTRAL_PERCENTILE, 100 - NEUTRAL_PERCENTILE))
    return float(np.clip(0, coldest, warmest))


def _odds(level: float) -> float:
    return level / (1 - level)


def _curve(gain: float) -> list[int]:
    """Return a table for `Image.point` that multiplies dark levels by the gain, and leaves white where it is."""
    levels = np.arange(256) / 255
    curved = gain * levels / (1 + (gain - 1) * levels)
    return [round(255 * level) for level in curved]
