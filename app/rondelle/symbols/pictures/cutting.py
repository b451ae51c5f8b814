"""Give a raster picture its outline, as its treatment asks."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from scipy import ndimage

from rondelle.base.errors import RondelleError
from rondelle.symbols.model import FRAMES, Crop, Cutout, Point, Treatment
from rondelle.symbols.pictures import background, frames, photos, rasters
from rondelle.symbols.pictures.rasters import Decoded

ART_SIDE = 1100
# A picture has transparency of its own if more than this share of it is less opaque than that.
SEE_THROUGH_SHARE = 0.005
SEE_THROUGH_BELOW = 200
GREY_WITHIN = 12  # levels between a colour's channels
UNLIKE_FROM = 4  # levels from the background, for a pixel to be looked at closely
WINDOW_MARGIN = 0.02  # of the picture, around those pixels
FAINT_EDGE_PIXELS = 3  # a picture with no more than this around its visible part is not trimmed


class Outlined(NamedTuple):
    image: Image.Image
    cutout: Cutout
    crop: Crop | None = None


def blank() -> RondelleError:
    return RondelleError("It is blank.", "Use a picture with something on it.")


def shows_through(image: Image.Image) -> bool:
    sample = np.asarray(image.resize((256, 256), Image.Resampling.NEAREST))
    return image.mode == "RGBA" and bool((sample[..., 3] < SEE_THROUGH_BELOW).mean() > SEE_THROUGH_SHARE)


def cut(decoded: Decoded, treatment: Treatment) -> Outlined:
    """The picture's own image comes back if nothing had to change."""
    image, cutout = decoded.image, treatment.cutout
    if cutout != "none" and is_blank(image):
        raise blank()
    ground = None
    if cutout == "auto" and (shows_through(image) or treatment.lasso):
        cutout = "none"
    elif cutout in ("auto", "background") and not rasters.is_flat(image):
        ground = background.find(rasters.on_white(image), insist=cutout == "background")
    if ground:
        window = _window(rasters.on_white(image), ground, treatment)
        part = rasters.fitted(image.crop(_in_pixels(window, image)), ART_SIDE)
        lifted = background.lift(rasters.on_white(part), ground, window, decoded.lossy, treatment.tolerance)
        if rasters.visible_box(lifted) or cutout == "background":
            return Outlined(_finished(_masked(lifted, treatment, window, image.size), treatment), "background")
        if ground.is_paper:
            raise blank()
    image = _masked(image, treatment, (0, 0, 1, 1), image.size)
    if cutout in ("none", "background") or (cutout == "auto" and background.is_flat_art(image)):
        return Outlined(_finished(image, treatment), "none")
    frame = cutout if cutout in FRAMES else "circle"
    crop = frames.within(treatment.crop, image.size) if treatment.crop else photos.subject(rasters.on_white(image))
    return Outlined(photos.framed(image, crop, frame, treatment.turn, treatment.border, ART_SIDE), frame, crop)


def is_blank(image: Image.Image) -> bool:
    """Empty, white or black. A patch of one colour may well be meant."""
    if not rasters.is_flat(image):
        return False
    pixel = np.asarray(image.crop((0, 0, 1, 1)).convert("RGBA"))[0, 0]
    return bool(pixel[3] < rasters.INVISIBLE_BELOW or np.ptp(pixel[:3]) < GREY_WITHIN)


def _window(image: Image.Image, ground: background.Ground, treatment: Treatment) -> tuple[float, ...]:
    """The part worth a close look, as shares: what the lasso holds, or else what is not background."""
    if treatment.lasso:
        corners = [*np.min(treatment.lasso, 0), *np.max(treatment.lasso, 0)]
    else:
        unlike = np.asarray(ImageChops.difference(rasters.fitted(image, background.SURVEY_SIDE), ground.colours))
        box = Image.fromarray((unlike.max(2) > UNLIKE_FROM) & ground.inside).getbbox() or (0, 0, *ground.colours.size)
        corners = [edge / side for edge, side in zip(box, ground.colours.size * 2)]
    widened = np.add(corners, [-WINDOW_MARGIN, -WINDOW_MARGIN, WINDOW_MARGIN, WINDOW_MARGIN])
    left, top, right, bottom = np.clip(widened, [0, 0, 0.01, 0.01], [0.99, 0.99, 1, 1])  # never empty
    return tuple(edge / side for edge, side in zip(_in_pixels((left, top, right, bottom), image), image.size * 2))


def _in_pixels(window: tuple[float, ...], image: Image.Image) -> tuple[int, int, int, int]:
    left, top, right, bottom = (round(share * side, 6) for share, side in zip(window, image.size * 2))
    return math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)


def _masked(image: Image.Image, treatment: Treatment, window: tuple[float, ...], whole: tuple[int, int]) -> Image.Image:
    """After the lasso and the eraser. `image` shows that `window` of the picture."""
    if not treatment.lasso and not treatment.erased:
        return image
    left, top, right, bottom = window
    width, height = image.width / (right - left), image.height / (bottom - top)

    def pixels(points: tuple[Point, ...]) -> list[tuple[float, float]]:
        return [((x - left) * width, (y - top) * height) for x, y in points]

    mask = Image.new("L", image.size, 0 if len(treatment.lasso) > 2 else 255)
    pen = ImageDraw.Draw(mask)
    if len(treatment.lasso) > 2:
        pen.polygon(pixels(treatment.lasso), 255)
    for stroke in treatment.erased:
        radius = stroke.radius * max(whole) * width / whole[0]
        pen.line(pixels(stroke.points), 0, round(2 * radius))
        for point in pixels(stroke.points):
            pen.circle(point, radius, 0)
    image = image.convert("RGBA")
    image.putalpha(ImageChops.multiply(image.getchannel("A"), mask.filter(ImageFilter.BoxBlur(1))))
    return image


def _finished(image: Image.Image, treatment: Treatment) -> Image.Image:
    if not (box := rasters.visible_box(image)):
        raise blank()
    untouched = not (treatment.turn or treatment.border) and max(image.size) <= ART_SIDE
    if untouched and (image.mode == "RGB" or abs(np.subtract(image.getbbox() or box, box)).max() <= FAINT_EDGE_PIXELS):
        return image
    image = rasters.fitted(image.crop(box), ART_SIDE)
    if treatment.turn:
        image = image.convert("RGBA").rotate(-treatment.turn, Image.Resampling.BICUBIC, expand=True)
    return _bordered(image.convert("RGBA"), treatment.border) if treatment.border else image


def _bordered(image: Image.Image, colour: str) -> Image.Image:
    """Like a sticker."""
    width = max(2, round(photos.BORDER_SHARE * max(image.size)))
    image = image.crop((-width - 1, -width - 1, image.width + width + 1, image.height + width + 1))
    distance = ndimage.distance_transform_edt(np.asarray(image)[..., 3] < rasters.VISIBLE_FROM)
    border = Image.new("RGBA", image.size, colour)
    border.putalpha(Image.fromarray(((width - distance).clip(0, 1) * 255).astype(np.uint8)))
    return Image.alpha_composite(border, image)
