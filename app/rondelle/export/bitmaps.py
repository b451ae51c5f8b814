"""Raster art, cut down to the pixels that a print needs."""

import io
import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.symbols.art import Raster
from rondelle.symbols.pictures.decode import raster

PRINT_DPI = 360
PRINT_QUALITY = 88
BORDER = 2  # transparent pixels, without which some viewers draw a dark fringe around turned images


class Bitmap(NamedTuple):
    image: Image.Image  # RGBA, with sensible colours under its transparent pixels
    box: Box  # as shares of the art's own box
    lossy: bool


def damaged() -> RondelleError:
    return RondelleError("The deck holds a picture that cannot be read.", "Replace it, or open another copy.")


def make_bitmap(art: Raster, pixels_wide: float) -> Bitmap:
    try:
        whole = raster.pixels_of(art)
    except Exception as error:
        raise damaged() from error
    left, top, right, bottom = box = whole.getbbox() or (0, 0, 1, 1)
    zoom = min(1.0, pixels_wide / whole.width)
    size = math.ceil((right - left) * zoom), math.ceil((bottom - top) * zoom)
    image = whole.crop(box).convert("RGBa").resize(size, Image.Resampling.HAMMING)
    image = image.crop((-BORDER, -BORDER, size[0] + BORDER, size[1] + BORDER))
    x, y = (right - left) / size[0] / whole.width, (bottom - top) / size[1] / whole.height
    shares = Box(left / whole.width - BORDER * x, top / whole.height - BORDER * y, image.width * x, image.height * y)
    return Bitmap(_with_spread_colours(image), shares, art.format == "JPEG")


def _with_spread_colours(premultiplied: Image.Image) -> Image.Image:
    """Under transparent pixels, the colours nearby; and white further out, which compresses well."""
    block = 8
    pixels = np.array(premultiplied.convert("RGBA"))
    coarse = premultiplied.reduce(block).convert("RGBA")
    for _ in range(2):
        grid = np.pad(np.asarray(coarse), ((1, 1), (1, 1), (0, 0)))
        height, width = grid.shape[0] - 2, grid.shape[1] - 2
        around = np.stack([grid[y : y + height, x : x + width] for y in (1, 0, 2) for x in (1, 0, 2)])
        choice = (around[..., 3] > 0).argmax(0)
        coarse = Image.fromarray(np.take_along_axis(around, choice[None, ..., None], 0)[0])
    grid = np.array(coarse)
    grid[grid[..., 3] == 0] = 255
    grid[..., 3] = 0
    nearby = grid.view(np.uint32)[..., 0].repeat(block, 0).repeat(block, 1)[: len(pixels), : pixels.shape[1]]
    np.copyto(pixels.view(np.uint32)[..., 0], nearby, where=pixels[..., 3] == 0)
    return Image.fromarray(pixels)


def jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.convert("RGB").save(file, "JPEG", quality=PRINT_QUALITY)
    return file.getvalue()
