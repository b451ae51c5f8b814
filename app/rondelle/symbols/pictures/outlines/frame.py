"""The outline of a frame: a circle, a rounded square or a hexagon around a part of the picture."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from rondelle.base.blobs import Blob
from rondelle.symbols import Cutout
from rondelle.symbols.art import Raster
from rondelle.symbols.pictures import images, light
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.outlines import brushes, crops, frame_shapes
from rondelle.symbols.pictures.outlines.finish import ART_SIDE, Outline
from rondelle.symbols.treatment import FRAMES, Crop, Treatment

# Past each of its edges a photo fades into the usual colours along that edge.
FILL_FADE = 0.02  # of the frame's side
EDGE_STRETCHES = 3  # into which an edge is divided, each with a colour of its own
LARGE_FRAME_ABOVE = 500  # pixels; its edge needs less supersampling to look smooth
MEASURED_SIDE = 280  # pixels, of the copy of a stand-in on which its silhouette, edge and colour are found


class _Square(NamedTuple):
    """A square in an image, in pixels."""

    x: float  # of its middle
    y: float
    half_side: float


def outline(image: Image.Image, treatment: Treatment, suggested: Crop | None = None, is_photo: bool = False) -> Outline:
    """Return the picture in the frame that its treatment names, or else in a circle."""
    shape = _shape_for(treatment)
    image = brushes.erase(image, treatment.for_outline(shape))
    crop = _choose_crop(image, treatment, suggested)
    framed = _cut_square(image, crop, treatment.turn)
    if is_photo:
        framed = light.adjust(framed, image, treatment)
    return _in_frame(_with_border(framed, treatment), shape, crop, image.size)


def stand_in(photo: Image.Image, treatment: Treatment, suggested: Crop | None) -> Outline:
    """Return the frame in which a photo waits for the models. It prints as well as `outline`'s, but is made sooner.

    Its pixels are the photo's own, which take more room than scaled ones, and it is measured on a small copy.
    """
    shape = _shape_for(treatment)
    photo = brushes.erase(photo, treatment.for_outline(shape))
    crop = _choose_crop(photo, treatment, suggested)
    framed = _cut_square(photo, crop, treatment.turn, is_scaled=False)
    framed = _with_border(light.adjust(framed, photo, treatment), treatment)
    art = Raster(Blob(raster.encode(framed, "JPEG")), "JPEG", _stored_mask(shape), framed.width)
    small = framed.resize((MEASURED_SIDE, MEASURED_SIDE), Image.Resampling.BOX, reducing_gap=1)
    return _in_frame(small, shape, crop, photo.size)._replace(art=art)


def sketch(photo: Image.Image, side: int) -> Image.Image:
    """Return a small RGB photo in a circle of so many pixels, placed as that of its stand-in will be."""
    box = frame_shapes.crop_box(crops.around_salient_part(photo), photo.size)
    framed = images.crop_to_shares(photo, box).resize((side, side), Image.Resampling.BILINEAR)
    framed.putalpha(_shape_mask("circle", side, inset=0))
    return framed


def _shape_for(treatment: Treatment) -> Cutout:
    return treatment.cutout if treatment.cutout in FRAMES else "circle"


def _with_border(square: Image.Image, treatment: Treatment) -> Image.Image:
    if not treatment.border:
        return square
    border = Image.new("RGB", square.size, treatment.border)
    inside = _shape_mask(_shape_for(treatment), square.width, inset=treatment.border_width)
    return Image.composite(square, border, inside)


def _in_frame(square: Image.Image, shape: Cutout, crop: Crop, picture_size: tuple[int, int]) -> Outline:
    """Make the crop's square clear outside the shape, and return that as its outline."""
    square.putalpha(_shape_mask(shape, square.width, inset=0))
    box = images.visible_shares(square).within(frame_shapes.crop_box(crop, picture_size))
    return Outline(square, shape, box, crop)


def _choose_crop(image: Image.Image, treatment: Treatment, suggested: Crop | None) -> Crop:
    """Return the user's own crop, or else the best that Rondelle knows."""
    if treatment.crop:
        return frame_shapes.clamp_crop(treatment.crop)
    if suggested:
        return suggested
    if treatment.box:
        return crops.around_box(treatment.box, image.size)
    return crops.around_salient_part(images.on_white(image))


def _cut_square(image: Image.Image, crop: Crop, turn: float, is_scaled: bool = True) -> Image.Image:
    """Return the crop's square as a new RGB image, with the picture in it turned clockwise by `turn` degrees.

    If it `is_scaled`, it is at most `ART_SIDE` pixels wide, and placed to a fraction of a pixel.
    """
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
    if not is_scaled:
        side = max(1, int(min(right - left, bottom - top)))
        return images.on_white(image.crop((int(left), int(top), int(left) + side, int(top) + side)))
    side = max(1, min(round(2 * half_side), ART_SIDE))
    return images.on_white(image.resize((side, side), Image.Resampling.HAMMING, (left, top, right, bottom)))


def _extend_to_fill(image: Image.Image, square: _Square) -> Image.Image:
    """Return a square that reaches past the picture, in plain colours there. Anything more would look like a ghost."""
    zoom = min(ART_SIDE / (2 * square.half_side), 1.0)
    photo = images.fit_within(images.on_white(image), zoom * max(image.size))
    side = round(2 * square.half_side * zoom)
    left = round((square.x - square.half_side) * zoom)
    top = round((square.y - square.half_side) * zoom)

    inside = np.asarray(photo)[max(top, 0) : top + side, max(left, 0) : left + side]
    rows_missing = (max(-top, 0), max(top + side - photo.height, 0))  # above, and below
    columns_missing = (max(-left, 0), max(left + side - photo.width, 0))
    missing = (rows_missing, columns_missing, (0, 0))

    # Only the seam shows the photo's mirror image, so that the edge is soft.
    mirrored = Image.fromarray(np.pad(inside, missing, "symmetric"))
    plain = _pad_with_edge_colours(inside, rows_missing, columns_missing)
    is_outside = np.pad(np.zeros(inside.shape[:2], np.uint8), missing[:2], constant_values=255)
    fade = Image.fromarray(is_outside).filter(ImageFilter.BoxBlur(FILL_FADE * side))
    fade = fade.point(lambda level: max(2 * level - 255, 0))  # from the photo's edge outwards
    return Image.composite(plain, mirrored, fade)


def _pad_with_edge_colours(pixels: np.ndarray, rows: tuple[int, int], columns: tuple[int, int]) -> Image.Image:
    """Return RGB pixels with so many rows and columns added at each end, in the usual colours of that edge."""
    edged = pixels.copy()
    for edge in (np.s_[:, 0], np.s_[:, -1], np.s_[0], np.s_[-1]):
        edged[edge] = _usual_colours(pixels[edge])
    return Image.fromarray(np.pad(edged, (rows, columns, (0, 0)), "edge"))


def _usual_colours(edge: np.ndarray) -> np.ndarray:
    """Return a smooth run of colours along a row of pixels. A head that the edge cuts through leaves no trace in it."""
    reach = len(edge) // EDGE_STRETCHES
    places = np.linspace(0, len(edge) - 1, 2 * EDGE_STRETCHES + 1).astype(int)
    medians = [np.median(edge[max(place - reach, 0) : place + reach + 1], axis=0) for place in places]
    row = Image.fromarray(np.array([medians], np.uint8)).resize((len(edge), 1), Image.Resampling.BICUBIC)
    return np.asarray(row)[0]


@cache
def _stored_mask(shape: Cutout) -> Blob:
    """Return the frame's shape as a PNG, which is stretched over art of any size."""
    return Blob(raster.encode(_shape_mask(shape, ART_SIDE, inset=0), "PNG"))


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
