"""Cut raster art down to the pixels that a print needs."""

import io
import itertools
import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.symbols.art import Raster
from rondelle.symbols.pictures import colour_runs
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.images import Bounds

PRINT_DPI = 360
JPEG_QUALITY = 88
BORDER = 2  # transparent pixels, without which some viewers draw a dark fringe around turned images
SPREAD_BLOCK = 8  # pixels: the side of the squares in which colours are spread under transparent pixels
SPREAD_STEPS = 2  # blocks: how far the colours are spread


class Bitmap(NamedTuple):
    """A raster, ready to be painted."""

    image: Image.Image  # RGBA, with sensible colours under its transparent pixels
    box: Box  # where it lies, as shares of the art's own box
    is_lossy: bool  # it was a JPEG, and so may be stored as one


def damaged_picture_error() -> RondelleError:
    """Return the error for art in a deck that cannot be decoded."""
    return RondelleError("The deck holds a picture that cannot be read.", "Replace it, or open another copy.")


def pixels_of(art: Raster) -> Image.Image:
    """Return the art as an RGBA image. Raise if it is damaged."""
    try:
        return raster.pixels_of(art)
    except Exception as error:
        raise damaged_picture_error() from error


def make_bitmap(art: Raster, pixels_wide: float) -> Bitmap:
    """Return the visible part of the art, scaled down as if the whole were at most `pixels_wide`."""
    premultiplied, (left, top, right, bottom), (whole_width, whole_height) = _visible_part(art)
    zoom = min(1.0, pixels_wide / whole_width)
    width = math.ceil((right - left) * zoom)
    height = math.ceil((bottom - top) * zoom)
    resized = premultiplied.resize((width, height), Image.Resampling.HAMMING)
    bordered = resized.crop((-BORDER, -BORDER, width + BORDER, height + BORDER))

    # The size of one new pixel, as a share of the whole art.
    pixel_width = (right - left) / width / whole_width
    pixel_height = (bottom - top) / height / whole_height
    box = Box(
        left=left / whole_width - BORDER * pixel_width,
        top=top / whole_height - BORDER * pixel_height,
        width=bordered.width * pixel_width,
        height=bordered.height * pixel_height,
    )
    return Bitmap(_spread_colours(bordered), box, is_lossy=art.format == "JPEG")


def encode_jpeg(image: Image.Image) -> bytes:
    """Return the image's colours as a JPEG of print quality."""
    file = io.BytesIO()
    image.convert("RGB").save(file, "JPEG", quality=JPEG_QUALITY)
    return file.getvalue()


def _visible_part(art: Raster) -> tuple[Image.Image, Bounds, tuple[int, int]]:
    """Return the part of the art that shows, in the mode RGBa; its bounds; and the size of the whole."""
    if art.runs:
        return colour_runs.decode_premultiplied(art.runs), art.runs.bounds, art.runs.size
    whole = pixels_of(art)
    bounds = whole.getbbox() or (0, 0, 1, 1)
    return whole.crop(bounds).convert("RGBa"), bounds, whole.size


def _spread_colours(premultiplied: Image.Image) -> Image.Image:
    """Return the image as RGBA, with the nearby colours under its transparent pixels.

    Viewers blend those hidden colours into the edge. Further out they are white, which compresses well.
    """
    blocks = np.array(premultiplied.reduce(SPREAD_BLOCK).convert("RGBA"))
    for _ in range(SPREAD_STEPS):
        blocks = _grow_into_transparent(blocks)
    blocks[blocks[..., 3] == 0] = 255
    blocks[..., 3] = 0

    # Seen as one 32-bit number, a pixel's four channels are copied in one step.
    pixels = np.array(premultiplied.convert("RGBA"))
    height, width = pixels.shape[:2]
    packed_pixels = pixels.view(np.uint32)[..., 0]
    packed_blocks = blocks.view(np.uint32)[..., 0]
    enlarged = packed_blocks.repeat(SPREAD_BLOCK, axis=0).repeat(SPREAD_BLOCK, axis=1)
    np.copyto(packed_pixels, enlarged[:height, :width], where=pixels[..., 3] == 0)
    return Image.fromarray(pixels)


def _grow_into_transparent(pixels: np.ndarray) -> np.ndarray:
    """Return the RGBA pixels, with each transparent one replaced by a visible neighbour if it has one."""
    height, width = pixels.shape[:2]
    padded = np.zeros((height + 2, width + 2, 4), np.uint8)
    padded[1:-1, 1:-1] = pixels
    is_visible = padded[..., 3:] > 0
    grown = pixels.copy()
    offsets = (2, 0, 1)  # into the padded array; the pixel itself comes last, and so wins
    for y, x in itertools.product(offsets, offsets):
        window = np.s_[y : y + height, x : x + width]
        np.copyto(grown.view(np.uint32), padded.view(np.uint32)[window], where=is_visible[window])
    return grown
