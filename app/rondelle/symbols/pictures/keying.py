"""Colour keying: tell art from its background by contrast, and give it a soft edge.

A pixel's *contrast* is how far it is from the background, in the channel where that is farthest.
"""

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from rondelle.base import filters, masks
from rondelle.base.geometry import Box
from rondelle.symbols.pictures import images
from rondelle.symbols.silhouette import convex_hull

LEAST_CONTRAST = 9  # levels of 255
PALE_FROM = 3  # likewise, for a part that is at least `PALE_PART_PIXELS` wide
PALE_BELOW = 60
FADED_BELOW = 1.8  # likewise, just outside such a part
PALE_PART_PIXELS = 7
SPECK_SHARE = 0.002  # of the largest part's ink

# JPEG smears a share of an edge's contrast over the pixels near it, which is called ringing.
RINGING_PIXELS = 7
RINGING_SHARE = 0.22
MOST_RINGING_SHARE = 0.9  # however high the user's tolerance is

SMALL_GAP = 0.04  # of the art's size: an outline with no wider a gap counts as closed
LEAST_BODY = 0.11  # of the art's convex hull; less, behind such a gap, is a pocket

EDGE_PIXELS = 2  # how far into the art the background may be mixed
OPACITY_GAIN = 1.1  # so that a pixel with nearly full contrast is fully opaque
LEAST_OPACITY = 0.01
PALE_INSIDE_BELOW = 0.1  # of the nearby contrast: such a pixel, behind the outermost one, is the art's own colour


def stretch(small: Image.Image, window: Box, size: tuple[int, int]) -> Image.Image:
    """Return a window of a small image, enlarged smoothly to this size."""
    return small.resize(size, Image.Resampling.BILINEAR, images.to_pixels(window, small.size))


def contrast_between(image: Image.Image, behind: Image.Image) -> np.ndarray:
    """Return the contrast of each pixel of an RGB image with the background behind it."""
    red, green, blue = ImageChops.difference(image, behind).split()
    return np.asarray(ImageChops.lighter(ImageChops.lighter(red, green), blue))


def find_art(contrast: np.ndarray, tolerance: float, lossy: bool) -> np.ndarray:
    """Return the mask of what stands out from the background, given each pixel's contrast with it."""
    smoothed = contrast
    if lossy:
        smoothed = np.asarray(Image.fromarray(contrast).filter(ImageFilter.BoxBlur(1)))
    art = smoothed > tolerance * LEAST_CONTRAST
    if lossy:
        share = min(RINGING_SHARE * tolerance, MOST_RINGING_SHARE)
        art &= contrast > ringing(contrast, share)
    return art


def find_pale_parts(contrast: np.ndarray, art: np.ndarray, tolerance: float) -> np.ndarray:
    """Return the broad, pale things that touch the art, such as a white plate.

    They are too pale for `find_art`, or so near a dark edge that it takes them for ringing. Unlike the fringe of a
    soft shadow, they end at an edge.
    """
    least = PALE_FROM * tolerance**2  # so that more tolerance soon gives them up
    pale = filters.grey_opening(contrast > least, PALE_PART_PIXELS)
    faint = pale & (contrast < PALE_BELOW)
    cores = filters.minimum_filter(faint, PALE_PART_PIXELS)
    if not cores.any():  # a short cut
        return cores
    parts, count = masks.label(faint)
    beyond = ~local_maximum(pale | art, EDGE_PIXELS)
    beside = filters.maximum_filter(parts, 2 * EDGE_PIXELS + 3)[beyond]
    leftover = np.bincount(beside, contrast[beyond], count + 1) / np.maximum(np.bincount(beside, None, count + 1), 1)
    ends_at_an_edge = faint & (leftover < FADED_BELOW)[parts]
    return masks.parts_touching(ends_at_an_edge, cores) & masks.parts_touching(ends_at_an_edge | art, art)


def ringing(contrast: np.ndarray, share: float) -> np.ndarray:
    """Return how much of each pixel's contrast may have been smeared there from an edge nearby."""
    return local_maximum(contrast, RINGING_PIXELS) * np.float32(share)


def local_maximum(values: np.ndarray, reach: int) -> np.ndarray:
    """Return the greatest value within `reach` pixels across and down. For a mask, that is a dilation."""
    return filters.maximum_filter(values, 2 * reach + 1)


def remove_specks(art: np.ndarray, contrast: np.ndarray) -> np.ndarray:
    """Return the mask without the parts that have next to no ink, beside the largest."""
    parts, count = masks.label(art, diagonally=True)
    ink = np.bincount(parts[art], weights=contrast[art], minlength=count + 1)
    is_kept = ink > SPECK_SHARE * ink.max()
    return is_kept[parts]


def small_gap_reach(shape: tuple[int, ...]) -> int:
    """Return the reach with which `fill_outline` closes small gaps in a mask of this shape."""
    return 1 + round(SMALL_GAP / 2 * max(shape))


def fill_outline(art: np.ndarray, reach: int) -> np.ndarray:
    """Return the mask with all that its lines enclose, even if they have gaps of up to twice the reach."""
    margin = reach + 1
    thickened = local_maximum(np.pad(art, margin), reach)
    filled = masks.fill_holes(thickened)
    enclosed = filled & ~thickened
    if not enclosed.any():  # a short cut
        return masks.fill_holes(art)
    # What is enclosed grows back up to the lines, but must not bulge out through their gaps.
    outside = local_maximum(~filled, reach + 2)
    inside = local_maximum(enclosed, 2 * reach) & ~outside
    return masks.fill_holes(art | inside[margin:-margin, margin:-margin])


def fill_body(art: np.ndarray) -> np.ndarray:
    """Return the mask with its holes filled, and any large body whose outline has a small gap.

    A small pocket behind such a gap stays open, like that between a crab's claw and its shell.
    """
    art = masks.fill_holes(art)
    closed = fill_outline(art, small_gap_reach(art.shape))
    pockets, count = masks.label(closed & ~art)
    if count == 0:  # a short cut
        return art
    areas = np.bincount(pockets.ravel())
    is_body = areas > LEAST_BODY * convex_hull(art).sum()
    is_body[0] = False  # the label of all that is no pocket
    return art | is_body[pockets]


def matte(image: Image.Image, behind: Image.Image, contrast: np.ndarray, art: np.ndarray) -> Image.Image:
    """Return the art as RGBA. Along its edge, the background that is mixed into a pixel becomes transparency."""
    result = np.array(image.convert("RGBA"))
    result[..., 3] = art * np.uint8(255)

    edge = np.nonzero(art & local_maximum(~art, EDGE_PIXELS))
    opacity = _edge_opacity(contrast, art, edge)[:, None]
    background = np.asarray(behind)[edge].astype(np.float32)
    mixed = result[edge][:, :3]
    unmixed = background + (mixed - background) / opacity
    result[edge] = np.hstack([unmixed.clip(0, 255), opacity * 255]).round()
    return Image.fromarray(result)


def _edge_opacity(contrast: np.ndarray, art: np.ndarray, edge: tuple[np.ndarray, ...]) -> np.ndarray:
    """Return the opacity of these edge pixels, from 0 to 1: their contrast as a share of the strongest nearby."""
    strongest = np.maximum(local_maximum(contrast, EDGE_PIXELS)[edge], 1)
    share = contrast[edge] / strongest.astype(np.float32)
    opacity = np.clip(share * OPACITY_GAIN, LEAST_OPACITY, 1)
    is_outermost = local_maximum(~art, 1)[edge]
    is_pale_inside = ~is_outermost & (share < PALE_INSIDE_BELOW)
    return np.where(is_pale_inside, 1, opacity)
