"""Frame a photo on its likely subject."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from rondelle.symbols.model import Crop, Cutout
from rondelle.symbols.pictures.frames import outline, within

SURVEY_SIDE = 64
BORDER_SHARE = 0.04
CLOSEST_CROP = 0.55
CROP_IN_SPREADS = 4.4  # a crop's side, in standard deviations of the interest
# Skin's blue and red chroma, each as (middle, spread).
SKIN_BLUE, SKIN_RED = (108, 14), (152, 12)
LIKELIEST_HEIGHT = 0.42  # of a subject, from the top


def subject(image: Image.Image) -> Crop:
    """Where the picture is least like its own edges, is in focus or has skin, and is not far off centre."""
    size = [max(2, round(side * SURVEY_SIDE / max(image.size))) for side in image.size]
    closer = image.resize((4 * size[0], 4 * size[1]), Image.Resampling.BOX, reducing_gap=2).convert("YCbCr")
    pixels = np.asarray(closer.reduce(4), np.float32)
    colours = pixels * (0.45, 1, 1)
    rim = np.concatenate([colours[0], colours[:, 0], colours[:, -1], colours[-1, ::3]]).astype(np.float32)
    apart = sum((colours[..., k, None].astype(np.float32) - rim[:, k]) ** 2 for k in range(3))
    novelty = np.sqrt(np.partition(apart, len(rim) // 12, 2)[..., len(rim) // 12])
    edges = abs(ndimage.laplace(np.asarray(closer, np.float32)[..., 0])).reshape(size[1], 4, size[0], 4).mean((1, 3))
    focus = ndimage.gaussian_filter(edges, 2)
    focus = np.minimum(focus / (np.percentile(focus, 90) + 1), 1)
    skin = np.exp(
        -(((pixels[..., 1] - SKIN_BLUE[0]) / SKIN_BLUE[1]) ** 2) - ((pixels[..., 2] - SKIN_RED[0]) / SKIN_RED[1]) ** 2
    )
    y, x = np.meshgrid(*((np.arange(side) + 0.5) / side for side in size[::-1]), indexing="ij")
    interest = ndimage.gaussian_filter((novelty + 4) * (1 + skin) * (0.2 + focus), 1.5)
    interest = (interest * np.exp(-((x - 0.5) ** 2 + (y - LIKELIEST_HEIGHT) ** 2) / 0.4)) ** 3 + 1e-6
    interest /= interest.sum()
    middle_x, middle_y = float((interest * x).sum()), float((interest * y).sum())
    spread = np.sqrt((interest * (((x - middle_x) * size[0]) ** 2 + ((y - middle_y) * size[1]) ** 2)).sum())
    return within(
        Crop(middle_x, middle_y, float(np.clip(CROP_IN_SPREADS * spread / min(size), CLOSEST_CROP, 1))), image.size
    )


def framed(image: Image.Image, crop: Crop, cutout: Cutout, turn: float, border: str | None, most: int) -> Image.Image:
    """RGBA, at most `most` pixels across."""
    half, x, y = crop.size * min(image.size) / 2, crop.x * image.width, crop.y * image.height
    if turn:
        image = image.convert("RGBA").rotate(-turn, Image.Resampling.BICUBIC, center=(x, y))
    side = max(1, min(round(2 * half), most))
    box = max(x - half, 0), max(y - half, 0), min(x + half, image.width), min(y + half, image.height)
    square = image.resize((side, side), Image.Resampling.BICUBIC, box)
    if square.mode == "RGBA":
        square = Image.alpha_composite(Image.new("RGBA", square.size, "white"), square).convert("RGB")
    if border:
        square = Image.composite(square, Image.new("RGB", square.size, border), _mask(cutout, side, BORDER_SHARE))
    square.putalpha(_mask(cutout, side, 0))
    return square


def _mask(cutout: Cutout, side: int, inset: float) -> Image.Image:
    fine = 2 if side > 500 else 4
    mask = Image.new("L", (side * fine,) * 2)
    points = [(point + 0.5 + 0.5j) * (side * fine - 1) for point in outline(cutout, inset)]
    ImageDraw.Draw(mask).polygon([(point.real, point.imag) for point in points], 255)
    return mask.reduce(fine)
