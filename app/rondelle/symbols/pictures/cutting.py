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
VISIBLE_FROM = 16  # of 255: fainter pixels do not count when trimming
SPLIT_SIDE = 500
SPLIT_REACH = 0.012  # parts nearer than twice this share of the page belong to one drawing
LEAST_DRAWING = 0.12  # of the typical drawing's area

BLANK = RondelleError("It is blank.", "Use a picture with something on it.")


class Outlined(NamedTuple):
    image: Image.Image
    cutout: Cutout
    crop: Crop | None = None


def shows_through(image: Image.Image) -> bool:
    sample = np.asarray(image.resize((256, 256), Image.Resampling.NEAREST))
    return image.mode == "RGBA" and bool((sample[..., 3] < 200).mean() > 0.005)


def cut(decoded: Decoded, treatment: Treatment) -> Outlined:
    """The picture's own image comes back if nothing had to change."""
    image, cutout = decoded.image, treatment.cutout
    if cutout != "none" and is_blank(image):
        raise BLANK
    ground = None
    if cutout == "auto" and (shows_through(image) or treatment.lasso):
        cutout = "none"
    elif cutout in ("auto", "background") and not rasters.is_flat(image):
        ground = background.find(_on_white(image), insist=cutout == "background")
    if ground:
        window = _window(_on_white(image), ground, treatment)
        part = rasters.fitted(image.crop(_in_pixels(window, image)), ART_SIDE)
        lifted = background.lift(_on_white(part), ground, window, decoded.lossy, treatment.tolerance)
        if visible_box(lifted) or cutout == "background":
            return Outlined(_finished(_masked(lifted, treatment, window, image.size), treatment), "background")
        if ground.is_paper:
            raise BLANK
    image = _masked(image, treatment, (0, 0, 1, 1), image.size)
    if cutout in ("none", "background") or (cutout == "auto" and background.is_flat_art(image)):
        return Outlined(_finished(image, treatment), "none")
    frame = cutout if cutout in FRAMES else "circle"
    crop = frames.within(treatment.crop, image.size) if treatment.crop else photos.subject(_on_white(image))
    return Outlined(photos.framed(image, crop, frame, treatment.turn, treatment.border, ART_SIDE), frame, crop)


def is_blank(image: Image.Image) -> bool:
    """Empty, white or black. A patch of one colour may well be meant."""
    if not rasters.is_flat(image):
        return False
    pixel = np.asarray(image.crop((0, 0, 1, 1)).convert("RGBA"))[0, 0]
    return bool(pixel[3] < 8 or np.ptp(pixel[:3]) < 12)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGB":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _window(image: Image.Image, ground: background.Ground, treatment: Treatment) -> tuple[float, ...]:
    """The part worth a close look, as shares: what the lasso holds, or else what is not background."""
    if treatment.lasso:
        corners = [*np.min(treatment.lasso, 0), *np.max(treatment.lasso, 0)]
    else:
        unlike = np.asarray(ImageChops.difference(rasters.fitted(image, background.SURVEY_SIDE), ground.colours))
        box = Image.fromarray((unlike.max(2) > 4) & ground.inside).getbbox() or (0, 0, *ground.colours.size)
        corners = [edge / side for edge, side in zip(box, ground.colours.size * 2)]
    left, top, right, bottom = np.clip(
        np.add(corners, [-0.02, -0.02, 0.02, 0.02]), [0, 0, 0.01, 0.01], [0.99, 0.99, 1, 1]
    )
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


def visible_box(image: Image.Image) -> tuple[int, int, int, int] | None:
    if image.mode != "RGBA":
        return 0, 0, *image.size
    return image.getchannel("A").point(lambda alpha: 255 * (alpha >= VISIBLE_FROM)).getbbox()


def _finished(image: Image.Image, treatment: Treatment) -> Image.Image:
    if not (box := visible_box(image)):
        raise BLANK
    untouched = not (treatment.turn or treatment.border) and max(image.size) <= ART_SIDE
    if untouched and (image.mode == "RGB" or abs(np.subtract(image.getbbox() or box, box)).max() <= 3):
        return image
    image = rasters.fitted(image.crop(box), ART_SIDE)
    if treatment.turn:
        image = image.convert("RGBA").rotate(-treatment.turn, Image.Resampling.BICUBIC, expand=True)
    return _bordered(image.convert("RGBA"), treatment.border) if treatment.border else image


def _bordered(image: Image.Image, colour: str) -> Image.Image:
    """Like a sticker."""
    width = max(2, round(photos.BORDER_SHARE * max(image.size)))
    image = image.crop((-width - 1, -width - 1, image.width + width + 1, image.height + width + 1))
    distance = ndimage.distance_transform_edt(np.asarray(image)[..., 3] < VISIBLE_FROM)
    border = Image.new("RGBA", image.size, colour)
    border.putalpha(Image.fromarray(((width - distance).clip(0, 1) * 255).astype(np.uint8)))
    return Image.alpha_composite(border, image)


def drawings(decoded: Decoded, tolerance: float) -> list[Treatment]:
    """A treatment for each separate drawing or sticker on a page, in reading order."""
    page = rasters.fitted(decoded.image, 2 * SPLIT_SIDE)
    cutout: Cutout = "none" if shows_through(page) else "background"
    if cutout == "background":
        if not (ground := background.find(_on_white(page))):
            return []
        page = background.lift(_on_white(page), ground, (0, 0, 1, 1), decoded.lossy, tolerance)
    ink = np.asarray(rasters.fitted(page.getchannel("A"), SPLIT_SIDE)) > 40
    if not ink.any():
        return []
    near = ndimage.distance_transform_edt(~ink) <= SPLIT_REACH * max(ink.shape)
    groups, _ = ndimage.label(near)
    areas = np.bincount(groups.ravel())[1:]
    typical = np.median(areas[areas > 0.1 * areas.max()])
    large = np.isin(groups, np.flatnonzero(areas >= LEAST_DRAWING * typical) + 1)
    distance, nearest = ndimage.distance_transform_edt(~large, return_indices=True)
    groups = np.where(near & (distance < 0.4 * math.sqrt(typical)), groups[tuple(nearest)], 0)  # crumbs join in

    found = []
    for number in np.unique(groups[large]):
        mine = groups == number
        rows = np.flatnonzero(mine.any(1))
        rows = np.unique([*rows[::3], rows[-1]])
        left, right = mine[rows].argmax(1), mine.shape[1] - mine[rows, ::-1].argmax(1)
        outline = np.array([*zip(left, rows), *zip(right[::-1], rows[::-1])]) / mine.shape[::-1]
        found.append(outline.round(4))
    found.sort(key=lambda outline: outline[:, 1].mean())
    lines: list[list[np.ndarray]] = []
    for outline in found:
        if not lines or outline[:, 1].mean() > lines[-1][0][:, 1].max():
            lines.append([])
        lines[-1].append(outline)
    ordered = [outline for line in lines for outline in sorted(line, key=lambda outline: outline[:, 0].mean())]
    return [Treatment(cutout, tolerance, lasso=tuple(map(tuple, outline.tolist()))) for outline in ordered]
