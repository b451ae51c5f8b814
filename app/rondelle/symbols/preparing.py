"""From a recipe to a face. This is the heavy work, and runs in worker processes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.symbols import silhouette
from rondelle.symbols.model import FRAMES, Art, Crop, Cutout, Face, Part, Raster, Recipe, Treatment, Vector
from rondelle.symbols.pictures import background, cutting, likeness, rasters, svg_cleaning, svg_drawing
from rondelle.symbols.pictures.rasters import Decoded
from rondelle.symbols.words import lettering

SVG_RASTER_SIDE = 1400


class _Picture(NamedTuple):
    layers: tuple[Art, ...]
    image: Image.Image
    cutout: Cutout = "none"
    crop: Crop | None = None
    whole: Image.Image | None = None  # a framed photo is recognised by all of it


def source_image(picture: Blob) -> Decoded:
    if svg := _svg_in(picture):
        return Decoded(svg_drawing.render(svg, SVG_RASTER_SIDE), False)
    return rasters.decode(picture.read())


def _svg_in(picture: Blob) -> bytes | None:
    """Cleaned again, for it may have come in someone else's deck file."""
    content = picture.read()
    return svg_drawing.sized(svg_cleaning.clean(content, lambda name: None, [])) if content.startswith(b"<") else None


def source_preview(recipe: Recipe) -> Image.Image:
    assert recipe.picture
    return rasters.fitted(source_image(recipe.picture).image, cutting.ART_SIDE)


def split(recipe: Recipe) -> list[Recipe]:
    assert recipe.picture
    treatments = cutting.drawings(source_image(recipe.picture), recipe.treatment.tolerance)
    return [replace(recipe, treatment=treatment) for treatment in treatments]


def prepare(recipe: Recipe, decoded: Decoded | None = None) -> Face:
    """`decoded` saves decoding a raster again."""
    if recipe.picture is None:
        return _face(recipe, *lettering.compose(recipe))
    svg = None if decoded else _svg_in(recipe.picture)
    picture = _vector(svg, recipe.treatment) if svg else None
    picture = picture or _raster(recipe.picture, decoded or source_image(recipe.picture), recipe.treatment)
    image = rasters.in_mode(picture.image, "RGBA")
    if recipe.text:
        face = _face(recipe, *lettering.compose(recipe, picture.layers, image))
    else:
        face = _face(recipe, [Part(art, Box(0, 0, 1, 1)) for art in picture.layers], image.getchannel("A"))
    look = likeness.look_of(picture.whole or image)
    return replace(face, colour=likeness.colour_of(look), look=look, cutout=picture.cutout, crop=picture.crop)


def _raster(source: Blob, decoded: Decoded, treatment: Treatment) -> _Picture:
    image, cutout, crop = cutting.cut(decoded, treatment)
    if image is decoded.image and not source.read().startswith(b"<"):
        return _Picture((Raster(source, None, image.width),), image)
    whole = decoded.image if cutout in FRAMES and not (treatment.crop or treatment.lasso) else None
    return _Picture((rasters.as_art(Decoded(image, decoded.lossy)),), image, cutout, crop, whole)


def _vector(svg: bytes, treatment: Treatment) -> _Picture | None:
    """None if the treatment needs pixels."""
    if treatment.cutout in FRAMES or treatment.lasso or treatment.erased or treatment.border:
        return None
    image, page = svg_drawing.render(svg), None
    inside_edge = image.crop((1, 1, image.width - 1, image.height - 1))
    has_page = not cutting.shows_through(inside_edge)
    if treatment.cutout == "background" or (treatment.cutout == "auto" and has_page):
        if min(image.size) < 8:
            return None
        inner = inside_edge.convert("RGB")
        fills_its_page = background.is_flat_art(inner) and (rasters.is_flat(inner) or not background.find(inner))
        if treatment.cutout == "background" or not fills_its_page or cutting.is_blank(inner):
            if not (bare := svg_drawing.without_page(svg, image)):
                return None
            svg, page, image = bare, image.getpixel((2, 2)), svg_drawing.render(bare)
    if treatment.turn:
        image = svg_drawing.render(svg := svg_drawing.turned(svg, treatment.turn))
    for _ in range(2):  # a small drawing on a large page deserves a closer look
        if not (box := image.getbbox()):
            raise cutting.BLANK
        left, top, right, bottom = max(box[0] - 2, 0), max(box[1] - 2, 0), box[2] + 2, box[3] + 2
        if max(right - left, bottom - top) > 0.6 * max(image.size):
            break
        shares = Box(*np.divide((left, top, right - left, bottom - top), image.size * 2).tolist())
        image = svg_drawing.render(svg := svg_drawing.cropped(svg, shares))
    if not cutting.visible_box(image):
        raise cutting.BLANK

    art: Art
    if pdf := svg_drawing.faithful_pdf(svg, image):
        art = Vector(Blob(pdf), Blob(svg))
    else:
        art = rasters.as_art(Decoded(svg_drawing.render(svg, SVG_RASTER_SIDE), False))
    if page is None:
        return _Picture((art,), image)
    backing = _backing(image, page)  # type: ignore[arg-type]
    return _Picture((rasters.as_art(Decoded(backing, False)), art) if backing else (art,), image, "background")


def _backing(image: Image.Image, page: tuple[int, ...]) -> Image.Image | None:
    """The page's white, where it showed through the inside of the drawing."""
    alpha = np.asarray(image)[..., 3]
    solid = silhouette.filled(alpha > 127)
    for axis in (0, 1):
        solid = solid & np.roll(solid, 1, axis) & np.roll(solid, -1, axis)
    if min(page[:3]) < 200 or (solid & (alpha < 128)).sum() < 20:
        return None
    backing = Image.new("RGBA", image.size, page)
    backing.putalpha(Image.fromarray(solid.astype(np.uint8) * 255))
    return backing


def _face(recipe: Recipe, parts: list[Part], alpha: Image.Image, notes: tuple[str, ...] = ()) -> Face:
    """The parts' boxes are shares of `alpha`."""
    if max(alpha.size) < 200:
        zoom = 400 // max(alpha.size)
        alpha = alpha.resize((alpha.width * zoom, alpha.height * zoom), Image.Resampling.BILINEAR)
    if not alpha.getbbox():
        raise RondelleError("It is too thin to see.", "Use a bolder picture.")
    whole, outline, raggedness = silhouette.frame(alpha)
    placed = [Part(art, Box(*(round(float(value), 5) for value in box.within(whole)))) for art, box in parts]
    return Face(recipe, tuple(placed), outline, raggedness, notes=notes)
