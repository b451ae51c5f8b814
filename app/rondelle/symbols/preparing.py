"""From a recipe to a face. This is the heavy work, and runs in worker processes."""

from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, Silhouette
from rondelle.symbols import edges, silhouette
from rondelle.symbols.art import Art, Part, Raster
from rondelle.symbols.model import Original, Picture, PictureFace, Survey, Treatment, Word, WordFace
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures import background, cutting, rasters, splitting, svg_cleaning, svg_drawing, vectors
from rondelle.symbols.pictures.cutting import Outlined
from rondelle.symbols.pictures.photos import aiming, people, surveying, telling
from rondelle.symbols.pictures.photos.networks import Networks
from rondelle.symbols.pictures.rasters import Decoded
from rondelle.symbols.telling_apart import fingerprints, likeness
from rondelle.symbols.words import lettering, typesetter

SMALLEST_TRACED_SIDE = 200  # a smaller picture is enlarged before its silhouette is taken


class _Treated(NamedTuple):
    layers: tuple[Art, ...]
    outlined: Outlined
    whole: Image.Image | None = None  # a photo is recognised by all of it, unless the user has chosen a part
    fingerprint: Blob | None = None


def word_face(word: Word, marked: bool = False) -> WordFace:
    shaped = typesetter.typeset(word, marked=marked)
    placed, outline, raggedness = _in_unit_frame(*lettering.compose(shaped))
    assert shaped.ink
    black = Image.new("L", shaped.ink.size)
    return WordFace(
        recipe=word,
        parts=placed,
        silhouette=outline,
        raggedness=raggedness,
        notes=lettering.notes_on(word, shaped),
        look=likeness.look_of(Image.merge("LA", (black, shaped.ink))),
        is_marked=marked,
    )


def picture_face(picture: Picture, decoded: Decoded | None = None, marked: bool = False) -> PictureFace:
    """`decoded` saves decoding a raster again."""
    treated = _treated(picture, decoded)
    image, cutout, box, crop, photo, ground, had_small_print = treated.outlined
    image = rasters.in_mode(image, "RGBA")
    notes: tuple[Note, ...] = (Note("small-print"),) if had_small_print else ()
    if picture.caption:
        shaped = typesetter.typeset(picture.caption)
        parts, alpha = lettering.compose(shaped, treated.layers, image)
        notes += lettering.notes_on(picture.caption, shaped)
    elif marked:
        parts, alpha = lettering.compose(lettering.bar(), treated.layers, image)
    else:
        parts, alpha = [Part(art, Box(0, 0, 1, 1)) for art in treated.layers], image.getchannel("A")
    placed, outline, raggedness = _in_unit_frame(parts, alpha)
    small = _reduced(image)
    look = likeness.look_of(treated.whole or small)
    is_sticker_of_whole = treated.whole and not crop
    return PictureFace(
        recipe=picture,
        parts=placed,
        silhouette=outline,
        raggedness=raggedness,
        notes=notes,
        look=look,
        colour=likeness.colour_of(likeness.look_of(small) if is_sticker_of_whole else look),
        cutout=cutout,
        crop=crop,
        box=Box(*(round(float(share), 5) for share in box)),
        photo=photo,
        is_marked=marked,
        edge=edges.of(small),
        ground=ground,
        fingerprint=treated.fingerprint,
    )


def surveyed_face(picture: Picture, networks: Networks) -> PictureFace:
    decoded = _pixels(picture.original)
    survey = surveying.survey(rasters.on_white(decoded.image), picture.treatment, picture.survey, networks)
    return picture_face(replace(picture, survey=survey), decoded)


def heads(group: Picture, networks: Networks) -> list[Picture]:
    photo = rasters.on_white(_pixels(group.original).image)
    survey = Survey(group.survey.people if group.survey else people.find(photo, networks))
    return aiming.one_each(replace(group, survey=survey), aiming.in_front(survey.people), photo.size)


def kept_part(picture: Picture) -> Image.Image:
    """The opacity that its treatment gives each part of the original."""
    decoded, treatment = _pixels(picture.original), replace(picture.treatment, turn=0.0, border=None)
    if (
        picture.survey
        and treatment.cutout in ("auto", "head")
        and not (treatment.lassos and treatment.cutout == "auto")
    ):
        treatment = replace(
            treatment, turn=-aiming.uprighting(aiming.aim(treatment, picture.survey.people, decoded.image.size))
        )
    outlined = cutting.cut(decoded, treatment, picture.survey, may_be_photo=picture.original.format != "SVG")
    alpha = rasters.in_mode(outlined.image, "RGBA").getchannel("A")
    zoom = min(cutting.ART_SIDE / max(decoded.image.size), 1)
    kept = Image.new("L", (max(1, round(decoded.image.width * zoom)), max(1, round(decoded.image.height * zoom))))
    left, top, right, bottom = map(round, rasters.in_pixels(outlined.box, kept.size))
    kept.paste(alpha.crop(alpha.getbbox()).resize((max(right - left, 1), max(bottom - top, 1))), (left, top))
    return kept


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
    outlined = cutting.cut(decoded, treatment, picture.survey, may_be_photo=original.format != "SVG")
    is_part = treatment.crop or treatment.lassos or treatment.box
    source = _reduced(decoded.image) if outlined.photo else decoded.image
    fingerprint = None if is_part or original.format == "SVG" else _fingerprint(source, outlined, treatment)
    if outlined.image is decoded.image and original.format != "SVG":
        art = Raster(original.content, original.format, None, decoded.image.width)
        return _Treated((art,), outlined, None, fingerprint)
    whole = source if (outlined.crop or outlined.photo) and not is_part else None
    return _Treated((rasters.as_art(Decoded(outlined.image, decoded.lossy)),), outlined, whole, fingerprint)


def _reduced(image: Image.Image) -> Image.Image:
    return rasters.reduced(image, max(1, max(image.size) // likeness.SOURCE_SIDE))


def _fingerprint(source: Image.Image, outlined: Outlined, treatment: Treatment) -> Blob | None:
    """Of photos, and of whatever was photographed. Flat art is known well enough by its look."""
    if rasters.shows_through(source):
        return None
    image = rasters.on_white(source)
    is_photo = bool(outlined.photo) or (treatment.cutout != "auto" and telling.is_photo(image, background.find(image)))
    if not is_photo and (outlined.ground or background.is_in_few_colours(image) or max(image.size) < fingerprints.SIDE):
        return None
    return Blob(fingerprints.of(image, is_photo).as_bytes())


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
