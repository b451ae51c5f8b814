"""Find the scraps around art: what an eraser missed, a smudge, or a speck of dust.

A pixel's *strength* is its contrast with the background, or its opacity, in levels of 255.
"""

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures import images

FAINT_BELOW = 48  # levels
FAINT_SHARE = 0.4  # of the art's own strength, so that art which is pale all over has no faint parts
NOISE_BELOW = 0.002  # of the largest part's ink, for a faint part even right beside the art
SMALL_BELOW = 0.06  # of the largest part's area
FAR_FROM = 0.06  # of the largest part's size
DUST_BELOW = 0.008  # likewise: the side of a square that is too small to print
LEAST_DUST_PIXELS = 2
OPACITY_SURVEY_SIDE = 200  # pixels


def remove(art: np.ndarray, strength: np.ndarray) -> np.ndarray:
    """Return the mask without its small faint parts and its dust, where they lie far from the rest."""
    parts, count = masks.label(art, diagonally=True)
    if count < 2:
        return art
    numbers, strengths = parts[art], strength[art]
    areas = np.bincount(numbers, minlength=count + 1)
    ink = np.bincount(numbers, strengths, count + 1)
    peaks = np.zeros(count + 1, strength.dtype)
    np.maximum.at(peaks, numbers, strengths)

    largest = parts == ink.argmax()
    size = max(largest.any(0).sum(), largest.any(1).sum())
    is_faint = peaks < min(FAINT_BELOW, FAINT_SHARE * peaks.max())
    is_noise = (peaks < max(FAINT_BELOW, FAINT_SHARE * peaks.max())) & (ink < NOISE_BELOW * ink.max())
    is_dust = areas < max((DUST_BELOW * size) ** 2, LEAST_DUST_PIXELS)
    is_slight = is_noise | is_dust | (is_faint & (areas < SMALL_BELOW * areas.max()))
    is_slight[ink.argmax()] = False
    near = filters.maximum_filter(art & ~is_slight[parts], 2 * round(FAR_FROM * size) + 1)
    return masks.parts_touching(art & ~is_noise[parts], near)


def erase_from_transparent(image: Image.Image) -> Image.Image:
    """Return RGBA art without the faint scraps that lie far from it; or the same image, if it has none."""
    alpha = image.getchannel("A")
    opacity = np.asarray(alpha.reduce(max(1, max(image.size) // OPACITY_SURVEY_SIDE)))
    if masks.label(opacity > 0, diagonally=True)[1] < 2:  # a short cut
        return image
    scraps = (opacity > 0) & ~remove(opacity > 0, opacity)
    if not scraps.any():
        return image
    stencil = Image.fromarray(masks.dilate(scraps).astype(np.uint8) * 255).resize(image.size, Image.Resampling.NEAREST)
    # A fine but solid stroke looks faint in the survey, and must stay.
    full_size = np.asarray(alpha)
    is_scrap = (np.asarray(stencil) > 0) & ~masks.parts_touching(full_size > 0, full_size > images.HALF_OPAQUE)
    if full_size[is_scrap].max(initial=0) < images.VISIBLE_FROM:
        return image
    cleaned = image.copy()
    cleaned.putalpha(Image.fromarray(full_size * ~is_scrap))
    return cleaned
