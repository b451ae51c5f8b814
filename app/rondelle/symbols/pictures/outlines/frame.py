"""The outline of a frame: a circle, a rounded square or a hexagon around a part of the picture."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from rondelle.symbols import Cutout
from rondelle.symbols.model import FRAMES, Crop, Treatment
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import brushes, crops, frame_shapes
from rondelle.symbols.pictures.outlines.finish import ART_SIDE, BORDER_SHARE, Outline

# Past its edges a photo is mirrored, and blurred in steps: (how far out, how much), as shares of the frame.
FILL_BLURS = ((0.03, 0.006), (0.11, 0.025), (0.26, 0.08))
FILL_SIDE = 128  # of the blurred copies


def outline(image: Image.Image, treatment: Treatment, suggested: Crop | None = None) -> Outline:
    """Return the picture in the frame that its treatment names, or else in a circle."""
    image = brushes.erase(image, treatment)
    shape: Cutout = treatment.cutout if treatment.cutout in FRAMES else "circle"
    crop = _choose_crop(image, treatment, suggested)
    framed = _draw(image, crop, shape, treatment.turn, treatment.border, ART_SIDE)
    box = images.visible_shares(framed).within(frame_shapes.square(crop, image.size))
    return Outline(framed, shape, box, crop)


def _choose_crop(image: Image.Image, treatment: Treatment, suggested: Crop | None) -> Crop:
    """Return the user's own crop, or else the best that Rondelle knows."""
    if treatment.crop:
        return frame_shapes.clamp_crop(treatment.crop)
    if suggested:
        return suggested
    if treatment.box:
        return crops.on_box(treatment.box, image.size)
    return crops.by_interest(images.on_white(image))


def _draw(image: Image.Image, crop: Crop, cutout: Cutout, turn: float, border: str | None, most: int) -> Image.Image:
    """RGBA, at most `most` pixels across."""
    half, x, y = crop.size * min(image.size) / 2, crop.x * image.width, crop.y * image.height
    if min(x, y, image.width - x, image.height - y) < half - 1:
        image, half, x, y = _extended(image, half, x, y, most)
    if turn:
        image = image.convert("RGBA").rotate(-turn, Image.Resampling.BICUBIC, center=(x, y))
    side = max(1, min(round(2 * half), most))
    box = max(x - half, 0), max(y - half, 0), min(x + half, image.width), min(y + half, image.height)
    square = image.resize((side, side), Image.Resampling.HAMMING, box)
    if square.mode == "RGBA":
        square = Image.alpha_composite(Image.new("RGBA", square.size, "white"), square).convert("RGB")
    if border:
        square = Image.composite(square, Image.new("RGB", square.size, border), _mask(cutout, side, BORDER_SHARE))
    square.putalpha(_mask(cutout, side, 0))
    return square


def _extended(
    image: Image.Image, half: float, x: float, y: float, most: int
) -> tuple[Image.Image, float, float, float]:
    """Just the crop, with the photo's edges carried on outwards, ever more blurred; and the crop in that."""
    zoom = min(most / (2 * half), 1.0)
    photo = images.fit_within(images.on_white(image), zoom * max(image.size))
    side, left, top = round(2 * half * zoom), round((x - half) * zoom), round((y - half) * zoom)
    pads = (max(-top, 0), max(top + side - photo.height, 0)), (max(-left, 0), max(left + side - photo.width, 0))
    left, top = max(left, 0), max(top, 0)
    inside = np.asarray(photo)[top : top + side - pads[0][0], left : left + side - pads[1][0]]
    mirrored = Image.fromarray(np.pad(inside, (*pads, (0, 0)), "symmetric"))
    for further, blur in FILL_BLURS:
        small = mirrored.resize((FILL_SIDE,) * 2, Image.Resampling.BOX).filter(
            ImageFilter.GaussianBlur(blur * FILL_SIDE)
        )
        ramps = [
            np.pad(np.zeros(length), pad, "linear_ramp", end_values=pad) / (further * side)
            for length, pad in zip(inside.shape, pads)
        ]
        share = np.maximum(ramps[0][:, None], ramps[1]).clip(0, 1) ** 1.5
        blurred = small.resize(mirrored.size, Image.Resampling.BICUBIC)
        mirrored = Image.composite(blurred, mirrored, Image.fromarray((255 * share).astype(np.uint8)))
    return mirrored, side / 2, side / 2, side / 2


@lru_cache(4)
def _mask(cutout: Cutout, side: int, inset: float) -> Image.Image:
    fine = 2 if side > 500 else 4
    mask = Image.new("L", (side * fine,) * 2)
    points = [(point + 0.5 + 0.5j) * (side * fine - 1) for point in frame_shapes.polygon(cutout, inset)]
    ImageDraw.Draw(mask).polygon([(point.real, point.imag) for point in points], 255)
    return mask.reduce(fine)
