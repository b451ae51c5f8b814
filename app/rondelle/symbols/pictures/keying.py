"""Colour keying: tell art from its background by contrast, and give it a soft edge."""

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from rondelle.base import filters, masks
from rondelle.base.geometry import Box
from rondelle.symbols.pictures.images import to_pixels
from rondelle.symbols.silhouette import hull_of

LEAST_CONTRAST = 9  # levels of 255
GRAIN_FACTOR = 1.8  # times as much, to stand out from the grain of paper
RINGING_SHARE = 0.22  # of a nearby edge's contrast, which JPEG smears around it
SPECK_SHARE = 0.002  # of the largest part's area
SMALL_GAP = 0.04  # of the art's size: an outline with no wider a gap counts as closed
LEAST_BODY = 0.11  # of the art's hull
SHELTERED_BELOW = 0.1  # of the nearby contrast: such a pixel, behind the edge, is the art's own


def stretch(small: Image.Image, window: Box, size: tuple[int, int]) -> Image.Image:
    """Return a window of a small image, enlarged smoothly to this size."""
    return small.resize(size, Image.Resampling.BILINEAR, to_pixels(window, small.size))


def find_art(contrast: np.ndarray, tolerance: float, lossy: bool, has_grain: bool = False) -> np.ndarray:
    """Return the mask of what stands out from the background, given each pixel's contrast with it."""
    smoothed = contrast
    if lossy or has_grain:
        smoothed = np.asarray(Image.fromarray(contrast).filter(ImageFilter.BoxBlur(1)))
    threshold = tolerance * LEAST_CONTRAST
    if has_grain:
        threshold *= GRAIN_FACTOR
    art = smoothed > threshold
    if lossy:
        ringing = local_peak(contrast, 7) * np.float32(min(RINGING_SHARE * tolerance, 0.9))
        art &= contrast > ringing
    return without_specks(art, contrast)


def contrast_between(image: Image.Image, behind: Image.Image) -> np.ndarray:
    red, green, blue = ImageChops.difference(image, behind).split()
    return np.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue))


def gap_reach(size: tuple[int, ...]) -> int:
    return 1 + round(SMALL_GAP / 2 * max(size))


def with_any_large_body(art: np.ndarray) -> np.ndarray:
    """What an outline with a small gap holds; but not the pocket between a crab's claw and its shell."""
    art = masks.fill_holes(art)
    pockets, count = masks.label(with_its_body(art, gap_reach(art.shape)) & ~art)
    if not count:
        return art
    return art | ((np.bincount(pockets.ravel()) > LEAST_BODY * hull_of(art).sum())[pockets] & (pockets > 0))


def with_its_body(art: np.ndarray, reach: int) -> np.ndarray:
    """With all that its lines enclose, though they have gaps of up to twice the reach."""
    swollen = local_peak(np.pad(art, reach + 1), reach)
    closed = masks.fill_holes(swollen)
    if not (closed & ~swollen).any():
        return masks.fill_holes(art)
    inner = local_peak(closed & ~swollen, 2 * reach) & ~local_peak(~closed, reach + 2)
    return masks.fill_holes(art | inner[reach + 1 : -reach - 1, reach + 1 : -reach - 1])


def local_peak(values: np.ndarray, reach: int) -> np.ndarray:
    return filters.maximum_filter(values, 2 * reach + 1)


def without_specks(art: np.ndarray, contrast: np.ndarray) -> np.ndarray:
    parts, count = masks.label(art, diagonally=True)
    ink = np.bincount(parts[art], contrast[art], count + 1)
    return (ink > SPECK_SHARE * ink.max())[parts]


def matted(image: Image.Image, behind: Image.Image, contrast: np.ndarray, art: np.ndarray) -> Image.Image:
    """Along the edge, work out how much of each pixel is background, and take that out of its colour."""
    result = np.array(image.convert("RGBA"))
    result[..., 3] = art * np.uint8(255)
    edge = np.nonzero(art & local_peak(~art, 2))
    share = contrast[edge] / np.maximum(local_peak(contrast, 2)[edge], 1).astype(np.float32)
    sheltered = ~local_peak(~art, 1)[edge] & (share < SHELTERED_BELOW)
    share = np.where(sheltered, 1, np.clip(share * 1.1, 0.01, 1))[:, None]
    backdrop = np.asarray(behind)[edge].astype(np.float32)
    colour = backdrop + (result[edge][:, :3] - backdrop) / share
    result[edge] = np.hstack([colour.clip(0, 255), share * 255]).round()
    return Image.fromarray(result)
