"""Small operations on Pillow images: transparency, cropping and resizing."""

import math
import weakref

import numpy as np
from PIL import Image

from rondelle.base.geometry import Box

# Opacities, of 255:
INVISIBLE_BELOW = 8
VISIBLE_FROM = 16  # fainter pixels do not count when trimming
HALF_OPAQUE = 127
SEE_THROUGH_BELOW = 200
SEE_THROUGH_SHARE = 0.005  # of the picture; a few stray pixels are no transparency

ONE_COLOUR_WITHIN = 6  # levels of 255
# The sides of the samples that are looked at in place of a whole picture, in pixels:
OPACITY_SAMPLE_SIDE = 256
COLOUR_SAMPLE_SIDE = 32
OVERVIEW_SIDE = 400  # at least
PIXEL_DECIMALS = 6  # further ones are rounding errors, and must not widen a box by a pixel

Bounds = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


# The picture that was last shrunk, and its overview. This is replaced as a whole, since threads share it.
_last_overview: tuple[weakref.ref[Image.Image], Image.Image] | None = None


def has_transparency(image: Image.Image) -> bool:
    """Return whether the picture has transparency of its own, if only at its rounded corners."""
    if image.mode != "RGBA":
        return False
    if has_clear_corners(image):
        return True
    sample = image.resize((OPACITY_SAMPLE_SIDE, OPACITY_SAMPLE_SIDE), Image.Resampling.NEAREST)
    is_see_through = np.asarray(sample)[..., 3] < SEE_THROUGH_BELOW
    return bool(is_see_through.mean() > SEE_THROUGH_SHARE)


def has_clear_corners(image: Image.Image) -> bool:
    """Return whether all four corner pixels of an RGBA picture are transparent."""
    opacities = corners_of(image)[:, 3]
    return bool(opacities.max() < VISIBLE_FROM)


def corners_of(image: Image.Image) -> np.ndarray:
    """Return the four corner pixels, one to a row."""
    corners = [(0, 0), (0, -1), (-1, 0), (-1, -1)]
    return np.array([image.getpixel(corner) for corner in corners])


def is_one_colour(image: Image.Image) -> bool:
    """Return whether the picture is one colour all over, or has nothing visible."""
    # A small sample settles most pictures.
    sample = image.resize((COLOUR_SAMPLE_SIDE, COLOUR_SAMPLE_SIDE), Image.Resampling.NEAREST)
    return _is_uniform(sample) and _is_uniform(image)


def _is_uniform(image: Image.Image) -> bool:
    lowest, highest = np.array(image.getextrema()).T  # of each channel
    if image.mode == "RGBA" and highest[3] < INVISIBLE_BELOW:
        return True
    return bool((highest - lowest).max() < ONE_COLOUR_WITHIN)


def ensure_mode(image: Image.Image, mode: str) -> Image.Image:
    """Return the image in this mode. Unlike `convert`, this makes no copy of one that has it already."""
    return image if image.mode == mode else image.convert(mode)


def on_white(image: Image.Image) -> Image.Image:
    """Return an RGB or RGBA image as RGB, with white where it was transparent."""
    if image.mode == "RGB":
        return image
    white = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(white, image).convert("RGB")


def visible_box(image: Image.Image) -> Bounds | None:
    """Return the bounds of the pixels that can be seen, or None if there are none."""
    if image.mode != "RGBA":
        return 0, 0, image.width, image.height
    visible = image.getchannel("A").point(lambda alpha: 255 * (alpha >= VISIBLE_FROM))
    return visible.getbbox()


def visible_shares(image: Image.Image) -> Box:
    """Return the box around all that is not wholly transparent, as shares of the image."""
    bounds = image.getbbox() if image.mode == "RGBA" else None
    return to_shares(bounds or (0, 0, image.width, image.height), image.size)


def to_shares(bounds: Bounds, size: tuple[int, int]) -> Box:
    """Return bounds in pixels as a box in shares of an image of this size."""
    left, top, right, bottom = bounds
    width, height = size
    return Box(left / width, top / height, (right - left) / width, (bottom - top) / height)


def to_pixels(shares: Box, size: tuple[int, int]) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom of a box, in the pixels of an image of this size."""
    width, height = size
    right = min(shares.left + shares.width, 1)
    bottom = min(shares.top + shares.height, 1)
    return shares.left * width, shares.top * height, right * width, bottom * height


def snap_to_pixels(shares: Box, size: tuple[int, int]) -> Box:
    """Return the box, widened to the whole pixels of an image of this size."""
    return to_shares(_to_whole_pixels(shares, size), size)


def crop_to_shares(image: Image.Image, shares: Box, longest_side: float = math.inf) -> Image.Image:
    """Return this part of the image, shrunk if it is longer than `longest_side` pixels."""
    part = image.crop(_to_whole_pixels(shares, image.size))
    return fit_within(part, longest_side, quickly=True)


def _to_whole_pixels(shares: Box, size: tuple[int, int]) -> Bounds:
    """Return the bounds of all the pixels that the box touches, which are at least one."""
    width, height = size
    left, top, right, bottom = (round(edge, PIXEL_DECIMALS) for edge in to_pixels(shares, size))
    left = min(math.floor(left), width - 1)
    top = min(math.floor(top), height - 1)
    right = max(math.ceil(right), left + 1)
    bottom = max(math.ceil(bottom), top + 1)
    return left, top, right, bottom


def fit_within(image: Image.Image, side: float, quickly: bool = False) -> Image.Image:
    """Return the image, shrunk if it is longer than `side` pixels. `quickly` gives up a little sharpness for speed."""
    size = size_within(image, side)
    if size == image.size:
        return image
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=1 if quickly else 2)


def size_within(image: Image.Image, side: float) -> tuple[int, int]:
    """Return the image's size, shrunk if it is longer than `side` pixels."""
    shrink = max(max(image.size) / side, 1)
    return max(1, round(image.width / shrink)), max(1, round(image.height / shrink))


def shrink_overview(image: Image.Image, size: tuple[int, int], resampling: Image.Resampling) -> Image.Image:
    """Return a picture at a size well below `OVERVIEW_SIDE`. It must not have been changed in place since last time.

    Several small copies are made of a photo. They share one pass over its pixels, which gives its overview.
    """
    global _last_overview
    factor = max(1, max(image.size) // OVERVIEW_SIDE)
    last = _last_overview
    if not last or last[0]() is not image:
        last = _last_overview = weakref.ref(image), image.reduce(factor)
    return last[1].resize(size, resampling, (0, 0, image.width / factor, image.height / factor))


def reduce(image: Image.Image, factor: int) -> Image.Image:
    """Return what `Image.reduce` does. That is slow on transparency, so clear margins are passed over."""
    if factor == 1 or image.mode != "RGBA":
        return image.reduce(factor)
    bounds = image.getbbox()
    if not bounds:
        return image.reduce(factor)

    # The bounds grow to whole blocks of pixels, so that each block is averaged as it would be in the whole image.
    left, top, right, bottom = bounds
    left -= left % factor
    top -= top % factor
    right = min(math.ceil(right / factor) * factor, image.width)
    bottom = min(math.ceil(bottom / factor) * factor, image.height)
    part = image.crop((left, top, right, bottom)).reduce(factor)
    result = Image.new("RGBA", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    result.paste(part, (left // factor, top // factor))
    return result
