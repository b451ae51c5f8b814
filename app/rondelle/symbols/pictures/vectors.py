"""Give an SVG its outline, and keep it a vector where its treatment allows."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.symbols.art import Art, Vector
from rondelle.symbols.model import FRAMES, STICKERS, WHOLE, Treatment
from rondelle.symbols.pictures import background, cutting, rasters, surroundings, svg_drawing, wholeness
from rondelle.symbols.pictures.cutting import Outlined
from rondelle.symbols.pictures.rasters import Decoded

RASTER_SIDE = 1400
THINNEST_PAGE_PIXELS = 8
SMALL_ON_ITS_PAGE = 0.6  # a drawing that spans no more of the page is cropped, and looked at again
# The page is kept behind a drawing only if it is this light, and shows through so many pixels of it.
LIGHT_PAGE = 200
LEAST_BACKING_PIXELS = 20


class Layered(NamedTuple):
    layers: tuple[Art, ...]
    outlined: Outlined


def layered(svg: bytes, treatment: Treatment) -> Layered | None:
    """None if the treatment needs pixels."""
    if treatment.cutout in (*FRAMES, *STICKERS) or treatment.strokes or treatment.border:
        return None
    image, window = svg_drawing.render(svg), WHOLE
    if min(image.size) < THINNEST_PAGE_PIXELS:
        return (
            None
            if treatment.lassos or treatment.cutout == "background"
            else _finished(svg, image, treatment, WHOLE, ())
        )
    # Words that are still in it are a label, for its credit has been taken out.
    may_be_cluttered = treatment.cutout != "none" and not treatment.lassos and b"<text" not in svg
    if cleared := surroundings.cleared(Decoded(image, False)) if may_be_cluttered else None:
        if cleared.image.mode == "RGBA" and not rasters.shows_through(image.crop(cleared.kept)):  # a chequerboard
            return None
        left, top, right, bottom = np.divide(cleared.kept, image.size * 2).tolist()
        window = Box(left, top, right - left, bottom - top)
        image = svg_drawing.render(svg := svg_drawing.cropped(svg, window))
    page: tuple[int, ...] = ()
    if treatment.cutout == "background" or (treatment.cutout == "auto" and _lies_on_a_page(image)):
        if not (bare := svg_drawing.without_page(svg, image)):
            return None
        svg, page, image = bare, tuple(np.asarray(image)[2, 2].tolist()), svg_drawing.render(bare)
    if treatment.lassos:
        svg, window = svg_drawing.lassoed(svg, treatment.lassos)
        image = svg_drawing.render(svg)
    layers, outlined = _finished(svg, image, treatment, window, page)
    return Layered(layers, outlined._replace(had_small_print=bool(cleared and cleared.had_small_print)))


def _lies_on_a_page(image: Image.Image) -> bool:
    inside_edge = image.crop((1, 1, image.width - 1, image.height - 1))
    if rasters.shows_through(inside_edge) or rasters.has_clear_corners(image):
        return False
    inner = inside_edge.convert("RGB")
    if rasters.is_flat(inner):
        return cutting.is_blank(inner)
    if not (ground := background.find(inner)):
        return not background.is_flat_art(inner)
    return not (ground.flat and wholeness.is_meant_whole(inner, ground.flat))


def _finished(svg: bytes, image: Image.Image, treatment: Treatment, window: Box, page: tuple[int, ...]) -> Layered:
    box = rasters.visible_shares(image).within(window)
    if treatment.turn:
        image = svg_drawing.render(svg := svg_drawing.turned(svg, treatment.turn))
    svg, image = _close_up(svg, image)

    art: Art
    if pdf := svg_drawing.faithful_pdf(svg, image):
        art = Vector(Blob(pdf), Blob(svg))
    else:
        art = rasters.as_art(Decoded(svg_drawing.render(svg, RASTER_SIDE), False))
    if not page:
        return Layered((art,), Outlined(image, "none", box))
    outlined = Outlined(image, "background", box, ground=page[:3])
    backing = _backing(image, page)
    return Layered((rasters.as_art(Decoded(backing, False)), art) if backing else (art,), outlined)


def _close_up(svg: bytes, image: Image.Image) -> tuple[bytes, Image.Image]:
    for _ in range(2):
        if not (box := image.getbbox()):
            raise cutting.blank()
        left, top, right, bottom = max(box[0] - 2, 0), max(box[1] - 2, 0), box[2] + 2, box[3] + 2
        if max(right - left, bottom - top) > SMALL_ON_ITS_PAGE * max(image.size):
            break
        shares = Box(*np.divide((left, top, right - left, bottom - top), image.size * 2).tolist())
        image = svg_drawing.render(svg := svg_drawing.cropped(svg, shares))
    if not rasters.visible_box(image):
        raise cutting.blank()
    return svg, image


def _backing(image: Image.Image, page: tuple[int, ...]) -> Image.Image | None:
    """The page's white, where it showed through the inside of the drawing."""
    opaque = np.asarray(image)[..., 3] > rasters.HALF_OPAQUE
    solid = background.with_any_large_body(opaque)
    for axis in (0, 1):
        solid = solid & np.roll(solid, 1, axis) & np.roll(solid, -1, axis)
    if min(page[:3]) < LIGHT_PAGE or (solid & ~opaque).sum() < LEAST_BACKING_PIXELS:
        return None
    backing = Image.new("RGBA", image.size, page)
    backing.putalpha(Image.fromarray(solid.astype(np.uint8) * 255))
    return backing
