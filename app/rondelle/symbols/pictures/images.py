"""Small operations on Pillow images: transparency, cropping and resizing."""

import math

import numpy as np
from PIL import Image

from rondelle.base.geometry import Box

# Opacities, of 255:
INVISIBLE_BELOW = 8
SEE_THROUGH_BELOW, SEE_THROUGH_SHARE = 200, 0.005
VISIBLE_FROM = 16  # fainter pixels do not count when trimming
HALF_OPAQUE = 127
FLAT_WITHIN = 6  # levels


def has_transparency(image: Image.Image) -> bool:
    """It has transparency of its own, if only at its rounded corners."""
    if image.mode != "RGBA":
        return False
    if has_clear_corners(image):
        return True
    alpha = np.asarray(image.resize((256, 256), Image.Resampling.NEAREST))[..., 3]
    return bool((alpha < SEE_THROUGH_BELOW).mean() > SEE_THROUGH_SHARE)


def has_clear_corners(image: Image.Image) -> bool:
    """Of an RGBA picture."""
    return bool(corners_of(image)[:, 3].max() < VISIBLE_FROM)


def corners_of(image: Image.Image) -> np.ndarray:
    return np.array([image.getpixel((x, y)) for x in (0, -1) for y in (0, -1)])


def is_one_colour(image: Image.Image) -> bool:
    """One colour all over, or nothing visible."""
    for pixels in (image.resize((32, 32), Image.Resampling.NEAREST), image):  # a glance is mostly enough
        ranges = np.array(pixels.getextrema())
        if np.ptp(ranges, axis=1).max() >= FLAT_WITHIN and not (
            image.mode == "RGBA" and ranges[3, 1] < INVISIBLE_BELOW
        ):
            return False
    return True


def ensure_mode(image: Image.Image, mode: str) -> Image.Image:
    """Like `convert`, without a needless copy."""
    return image if image.mode == mode else image.convert(mode)


def on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def visible_box(image: Image.Image) -> tuple[int, int, int, int] | None:
    if image.mode != "RGBA":
        return 0, 0, *image.size
    return image.getchannel("A").point(lambda alpha: 255 * (alpha >= VISIBLE_FROM)).getbbox()


def visible_shares(image: Image.Image) -> Box:
    """What is left of it when it is trimmed."""
    left, top, right, bottom = (image.getbbox() if image.mode == "RGBA" else None) or (0, 0, *image.size)
    return Box(left / image.width, top / image.height, (right - left) / image.width, (bottom - top) / image.height)


def to_pixels(shares: Box, size: tuple[int, int]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    left, top, width, height = shares
    right, bottom = min(left + width, 1), min(top + height, 1)
    return left * size[0], top * size[1], right * size[0], bottom * size[1]


def snap_to_pixels(shares: Box, size: tuple[int, int]) -> Box:
    """Widened to whole pixels."""
    left, top, right, bottom = _whole_pixels(shares, size)
    return Box(left / size[0], top / size[1], (right - left) / size[0], (bottom - top) / size[1])


def crop_to_shares(image: Image.Image, shares: Box, most: float = math.inf) -> Image.Image:
    return fit_within(image.crop(_whole_pixels(shares, image.size)), most, quickly=True)


def _whole_pixels(shares: Box, size: tuple[int, int]) -> tuple[int, int, int, int]:
    left, top, right, bottom = (round(edge, 6) for edge in to_pixels(shares, size))
    left, top = min(math.floor(left), size[0] - 1), min(math.floor(top), size[1] - 1)
    return left, top, max(math.ceil(right), left + 1), max(math.ceil(bottom), top + 1)


def fit_within(image: Image.Image, side: float, quickly: bool = False) -> Image.Image:
    """No longer than `side` pixels. Quickly, it averages whole blocks of pixels as far as it can."""
    if (shrink := max(image.size) / side) <= 1:
        return image
    size = max(1, round(image.width / shrink)), max(1, round(image.height / shrink))
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=1 if quickly else 2)


def reduce(image: Image.Image, factor: int) -> Image.Image:
    """Like `reduce`, which is slow on transparency, but it passes over clear margins."""
    if factor == 1 or image.mode != "RGBA" or not (box := image.getbbox()):
        return image.reduce(factor)
    left, top = box[0] // factor, box[1] // factor
    right, bottom = (min(math.ceil(end / factor) * factor, side) for end, side in zip(box[2:], image.size))
    whole = Image.new("RGBA", [math.ceil(side / factor) for side in image.size])
    whole.paste(image.crop((left * factor, top * factor, right, bottom)).reduce(factor), (left, top))
    return whole
