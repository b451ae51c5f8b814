"""From a recipe to a face. This is the heavy work, and runs in worker processes."""

from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, Silhouette
from rondelle.symbols import silhouette
from rondelle.symbols.art import Art, Part, Raster
from rondelle.symbols.model import FRAMES, Crop, Cutout, Original, Picture, PictureFace, Word, WordFace
from rondelle.symbols.pictures import cutting, likeness, rasters, splitting, svg_cleaning, svg_drawing, vectors
from rondelle.symbols.pictures.rasters import Decoded
from rondelle.symbols.words import lettering

SMALLEST_TRACED_SIDE = 200  # a smaller picture is enlarged before its silhouette is taken


class _Treated(NamedTuple):
    layers: tuple[Art, ...]
    image: Image.Image
    cutout: Cutout = "none"
    crop: Crop | None = None
    whole: Image.Image | None = None  # a framed photo is recognised by all of it


def word_face(word: Word) -> WordFace:
    parts, alpha, notes = lettering.compose(word)
    placed, outline, raggedness = _in_unit_frame(parts, alpha)
    return WordFace(recipe=word, parts=placed, silhouette=outline, raggedness=raggedness, notes=notes)


def picture_face(picture: Picture, decoded: Decoded | None = None) -> PictureFace:
    """`decoded` saves decoding a raster again."""
    treated = _treated(picture, decoded)
    image = rasters.in_mode(treated.image, "RGBA")
    if picture.caption:
        parts, alpha, notes = lettering.compose(picture.caption, treated.layers, image)
    else:
        parts, alpha, notes = [Part(art, Box(0, 0, 1, 1)) for art in treated.layers], image.getchannel("A"), ()
    placed, outline, raggedness = _in_unit_frame(parts, alpha)
    look = likeness.look_of(treated.whole or image)
    return PictureFace(
        recipe=picture,
        parts=placed,
        silhouette=outline,
        raggedness=raggedness,
        notes=notes,
        look=look,
        colour=likeness.colour_of(look),
        cutout=treated.cutout,
        crop=treated.crop,
    )


def preview(original: Original) -> Image.Image:
    return rasters.fitted(_pixels(original).image, cutting.ART_SIDE)


def split(page: Picture) -> list[Picture]:
    return [replace(page, treatment=each) for each in splitting.drawings(_pixels(page.original), page.treatment)]


def _pixels(original: Original) -> Decoded:
    if original.format == "SVG":
        return Decoded(svg_drawing.render(_svg(original), vectors.RASTER_SIDE), False)
    return rasters.decode(original.content.read())


def _svg(original: Original) -> bytes:
    """Cleaned again, for it may have come in someone else's deck file."""
    return svg_drawing.sized(svg_cleaning.clean(original.content.read(), lambda name: None, []))


def _treated(picture: Picture, decoded: Decoded | None) -> _Treated:
    original, treatment = picture.original, picture.treatment
    if original.format == "SVG" and (vector := vectors.layered(_svg(original), treatment)):
        return _Treated(*vector)
    decoded = decoded or _pixels(original)
    image, cutout, crop = cutting.cut(decoded, treatment)
    if image is decoded.image and original.format != "SVG":
        return _Treated((Raster(original.content, original.format, None, image.width),), image)
    whole = decoded.image if cutout in FRAMES and not (treatment.crop or treatment.lasso) else None
    return _Treated((rasters.as_art(Decoded(image, decoded.lossy)),), image, cutout, crop, whole)


def _in_unit_frame(parts: list[Part], alpha: Image.Image) -> tuple[tuple[Part, ...], Silhouette, float]:
    """Parts whose boxes are shares of `alpha`, placed in the unit frame; their silhouette; its raggedness."""
    if max(alpha.size) < SMALLEST_TRACED_SIDE:
        zoom = 2 * SMALLEST_TRACED_SIDE // max(alpha.size)
        alpha = alpha.resize((alpha.width * zoom, alpha.height * zoom), Image.Resampling.BILINEAR)
    if not alpha.getbbox():
        raise RondelleError("It is too thin to see.", "Use a bolder picture.")
    whole, outline, raggedness = silhouette.frame(alpha)
    placed = [Part(art, Box(*(round(float(value), 5) for value in box.within(whole)))) for art, box in parts]
    return tuple(placed), outline, raggedness
