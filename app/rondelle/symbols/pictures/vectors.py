"""Give an SVG its outline, and keep it a vector where its treatment allows."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.symbols import silhouette
from rondelle.symbols.art import Art, Vector
from rondelle.symbols.model import FRAMES, STICKERS, Treatment
from rondelle.symbols.pictures import background, cutting, rasters, svg_drawing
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
    if treatment.cutout in (*FRAMES, *STICKERS) or treatment.lassos or treatment.strokes or treatment.border:
        return None
    image, page = svg_drawing.render(svg), None
    inside_edge = image.crop((1, 1, image.width - 1, image.height - 1))
    has_page = not cutting.shows_through(inside_edge)
    if treatment.cutout == "background" or (treatment.cutout == "auto" and has_page):
        if min(image.size) < THINNEST_PAGE_PIXELS:
            return None
        inner = inside_edge.convert("RGB")
        fills_its_page = background.is_flat_art(inner) and (rasters.is_flat(inner) or not background.find(inner))
        if treatment.cutout == "background" or not fills_its_page or cutting.is_blank(inner):
            if not (bare := svg_drawing.without_page(svg, image)):
                return None
            svg, page, image = bare, tuple(np.asarray(image)[2, 2].tolist()), svg_drawing.render(bare)
    box = rasters.visible_shares(image)
    if treatment.turn:
        image = svg_drawing.render(svg := svg_drawing.turned(svg, treatment.turn))
    svg, image = _close_up(svg, image)

    art: Art
    if pdf := svg_drawing.faithful_pdf(svg, image):
        art = Vector(Blob(pdf), Blob(svg))
    else:
        art = rasters.as_art(Decoded(svg_drawing.render(svg, RASTER_SIDE), False))
    if page is None:
        return Layered((art,), Outlined(image, "none", box))
    backing = _backing(image, page)
    return Layered(
        (rasters.as_art(Decoded(backing, False)), art) if backing else (art,), Outlined(image, "background", box)
    )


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
    solid = silhouette.filled(opaque)
    for axis in (0, 1):
        solid = solid & np.roll(solid, 1, axis) & np.roll(solid, -1, axis)
    if min(page[:3]) < LIGHT_PAGE or (solid & ~opaque).sum() < LEAST_BACKING_PIXELS:
        return None
    backing = Image.new("RGBA", image.size, page)
    backing.putalpha(Image.fromarray(solid.astype(np.uint8) * 255))
    return backing
