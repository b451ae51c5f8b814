"""The outline of a frame: a circle, a rounded square or a hexagon around a part of the picture."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from rondelle.symbols import Cutout
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import brushes, crops, frame_shapes
from rondelle.symbols.pictures.outlines.finish import ART_SIDE, Outline
from rondelle.symbols.treatment import FRAMES, Crop, Treatment

# Past its edges a photo is mirrored, and blurred in steps. Each step has the distance from the photo at which it has
# faded in, and its blur; both are shares of the frame's side.
FILL_BLURS = ((0.03, 0.006), (0.11, 0.025), (0.26, 0.08))
FILL_FADE_POWER = 1.5  # so that each step fades in gently
FILL_SIDE = 128  # pixels, of the copies that are blurred
LARGE_FRAME_ABOVE = 500  # pixels; its edge needs less supersampling to look smooth


class _Square(NamedTuple):
    """A square in an image, in pixels."""

    x: float  # of its middle
    y: float
    half_side: float


def outline(image: Image.Image, treatment: Treatment, suggested: Crop | None = None) -> Outline:
    """Return the picture in the frame that its treatment names, or else in a circle."""
    shape: Cutout = treatment.cutout if treatment.cutout in FRAMES else "circle"
    image = brushes.erase(image, treatment.for_outline(shape))
    crop = _choose_crop(image, treatment, suggested)
    framed = _cut_square(image, crop, treatment.turn)
    if treatment.border:
        border = Image.new("RGB", framed.size, treatment.border)
        framed = Image.composite(framed, border, _shape_mask(shape, framed.width, inset=treatment.border_width))
    framed.putalpha(_shape_mask(shape, framed.width, inset=0))
    box = images.visible_shares(framed).within(frame_shapes.crop_box(crop, image.size))
    return Outline(framed, shape, box, crop)


def _choose_crop(image: Image.Image, treatment: Treatment, suggested: Crop | None) -> Crop:
    """Return the user's own crop, or else the best that Rondelle knows."""
    if treatment.crop:
        return frame_shapes.clamp_crop(treatment.crop)
    if suggested:
        return suggested
    if treatment.box:
        return crops.around_box(treatment.box, image.size)
    return crops.around_salient_part(images.on_white(image))


def _cut_square(image: Image.Image, crop: Crop, turn: float) -> Image.Image:
    """Return the crop's square as a new RGB image, with the picture in it turned clockwise by `turn` degrees."""
    square = _Square(crop.x * image.width, crop.y * image.height, crop.size * min(image.size) / 2)
    to_nearest_edge = min(square.x, square.y, image.width - square.x, image.height - square.y)
    if to_nearest_edge < square.half_side - 1:
        image = _extend_to_fill(image, square)
        middle = image.width / 2
        square = _Square(middle, middle, half_side=middle)

    x, y, half_side = square
    if turn:
        image = image.convert("RGBA").rotate(-turn, Image.Resampling.BICUBIC, center=(x, y))
    left = max(x - half_side, 0)
    top = max(y - half_side, 0)
    right = min(x + half_side, image.width)
    bottom = min(y + half_side, image.height)
    side = max(1, min(round(2 * half_side), ART_SIDE))
    return images.on_white(image.resize((side, side), Image.Resampling.HAMMING, (left, top, right, bottom)))


def _extend_to_fill(image: Image.Image, square: _Square) -> Image.Image:
    """Return a square that reaches past the picture, filled there with its mirror image, ever more blurred."""
    zoom = min(ART_SIDE / (2 * square.half_side), 1.0)
    photo = images.fit_within(images.on_white(image), zoom * max(image.size))
    side = round(2 * square.half_side * zoom)
    left = round((square.x - square.half_side) * zoom)
    top = round((square.y - square.half_side) * zoom)

    inside = np.asarray(photo)[max(top, 0) : top + side, max(left, 0) : left + side]
    rows_missing = (max(-top, 0), max(top + side - photo.height, 0))  # above, and below
    columns_missing = (max(-left, 0), max(left + side - photo.width, 0))
    filled = Image.fromarray(np.pad(inside, (rows_missing, columns_missing, (0, 0)), "symmetric"))

    rows_away = _distances_outside(inside.shape[0], rows_missing)
    columns_away = _distances_outside(inside.shape[1], columns_missing)
    pixels_away = np.maximum(rows_away[:, None], columns_away)
    for distance, blur in FILL_BLURS:
        small = filled.resize((FILL_SIDE, FILL_SIDE), Image.Resampling.BOX)
        blurred = small.filter(ImageFilter.GaussianBlur(blur * FILL_SIDE)).resize(filled.size, Image.Resampling.BICUBIC)
        opacity = (pixels_away / (distance * side)).clip(0, 1) ** FILL_FADE_POWER
        filled = Image.composite(blurred, filled, Image.fromarray((255 * opacity).astype(np.uint8)))
    return filled


def _distances_outside(length: int, padding: tuple[int, int]) -> np.ndarray:
    """Return how far each pixel of a padded row is from the `length` pixels of the picture, such as 2 1 0 0 0 1."""
    return np.pad(np.zeros(length), padding, "linear_ramp", end_values=padding)


@lru_cache(4)
def _shape_mask(shape: Cutout, side: int, inset: float) -> Image.Image:
    """Return a square grey image of the frame's shape, with a smooth edge. `inset` is a share of its side."""
    supersampling = 2 if side > LARGE_FRAME_ABOVE else 4
    large_side = side * supersampling
    corners = []
    for point in frame_shapes.polygon(shape, inset):  # as x + iy, around the origin
        pixel = (point + 0.5 + 0.5j) * (large_side - 1)
        corners.append((pixel.real, pixel.imag))
    mask = Image.new("L", (large_side, large_side))
    ImageDraw.Draw(mask).polygon(corners, 255)
    return mask.reduce(supersampling)
