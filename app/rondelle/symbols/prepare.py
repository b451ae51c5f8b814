"""Make a form from its recipe. This is the heavy work, and runs in worker processes."""

from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box, Silhouette
from rondelle.symbols import edges, silhouette
from rondelle.symbols.art import Art, Part, Raster
from rondelle.symbols.model import Original, Picture, PictureForm, Word, WordForm
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures import colour_runs, flat_art, images, page_split, pieces, pixel_art, vector_pipeline
from rondelle.symbols.pictures.classify import classify
from rondelle.symbols.pictures.decode import raster, svg_render, svg_sanitise
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.outlines import targets
from rondelle.symbols.pictures.outlines.finish import ART_SIDE, Outline
from rondelle.symbols.pictures.raster_pipeline import outline_raster
from rondelle.symbols.similarity import fingerprints, thumbnails
from rondelle.symbols.treatment import WHOLE
from rondelle.symbols.words import lettering, typesetter

SMALLEST_TRACED_SIDE = 200  # pixels: a smaller picture is enlarged before its silhouette is taken
DECIMALS = 5  # of the boxes that are stored


class _Artwork(NamedTuple):
    """A picture's printed layers and outline, and what it is compared with other pictures by."""

    layers: tuple[Art, ...]
    outline: Outline
    uncut: Image.Image | None = None  # a photo is recognised by all of it, unless the user has chosen a part
    fingerprint: Blob | None = None


def word_form(word: Word, marked: bool = False) -> WordForm:
    """Set a word in type, and return its form. A `marked` one shows which way is up."""
    shaped = typesetter.typeset(word, marked=marked)
    parts, alpha = lettering.compose(shaped)
    parts_in_frame, shape, raggedness = _place_in_unit_frame(parts, alpha)
    assert shaped.ink
    black = Image.new("L", shaped.ink.size)
    return WordForm(
        recipe=word,
        parts=parts_in_frame,
        silhouette=shape,
        raggedness=raggedness,
        notes=lettering.notes_on(word, shaped),
        thumbnail=thumbnails.thumbnail_of(Image.merge("LA", (black, shaped.ink))),
        is_marked=marked,
    )


def picture_form(picture: Picture, decoded: Decoded | None = None, marked: bool = False) -> PictureForm:
    """Give a picture its outline and any caption, and return its form. Pass `decoded` if its pixels are at hand."""
    artwork = _make_artwork(picture, decoded)
    outline = artwork.outline
    image = images.ensure_mode(outline.image, "RGBA")

    notes = []
    if outline.had_small_print:
        notes.append(Note("small-print"))
    if picture.caption:
        shaped = typesetter.typeset(picture.caption)
        parts, alpha = lettering.compose(shaped, artwork.layers, image)
        notes += lettering.notes_on(picture.caption, shaped)
    elif marked:
        parts, alpha = lettering.compose(lettering.bar(), artwork.layers, image)
    else:
        parts = [Part(art, WHOLE) for art in artwork.layers]
        alpha = image.getchannel("A")
    parts_in_frame, shape, raggedness = _place_in_unit_frame(parts, alpha)

    small = _reduce_for_thumbnail(image)
    thumbnail = thumbnails.thumbnail_of(artwork.uncut or small)
    is_sticker = artwork.uncut is not None and not outline.crop
    # A sticker's colour is its own, and not that of the photo around it.
    colour = thumbnails.colour_of(thumbnails.thumbnail_of(small) if is_sticker else thumbnail)
    gap = pieces.widest_gap(small) / small.width * parts_in_frame[0].box.width
    return PictureForm(
        recipe=picture,
        parts=parts_in_frame,
        silhouette=shape,
        raggedness=raggedness,
        notes=tuple(notes),
        thumbnail=thumbnail,
        colour=colour,
        cutout=outline.cutout,
        crop=outline.crop,
        box=_round_box(outline.box),
        photo=outline.photo,
        is_marked=marked,
        edge=edges.find_edge(small),
        background_colour=outline.background_colour,
        fingerprint=artwork.fingerprint,
        guess=picture.guess_in_force or outline.guess,
        gap_between_pieces=round(gap, DECIMALS),
    )


def kept_part(picture: Picture) -> Image.Image:
    """Return a grey image, as large as the `preview`, of the opacity that the outline gives each part of it."""
    decoded = decode_original(picture.original)
    outline = plain_outline(picture, decoded)
    alpha = images.ensure_mode(outline.image, "RGBA").getchannel("A")
    alpha = alpha.crop(alpha.getbbox())

    kept = Image.new("L", _for_the_screen(decoded).size)
    left, top, right, bottom = map(round, images.to_pixels(outline.box, kept.size))
    kept.paste(alpha.resize((max(right - left, 1), max(bottom - top, 1))), (left, top))
    return kept


def plain_outline(picture: Picture, decoded: Decoded) -> Outline:
    """Return the picture's outline with no border and no turn, so that it lies as it does in the original."""
    plain = replace(picture.treatment, turn=_turn_that_undoes_uprighting(picture, decoded), border=None)
    return outline_raster(decoded, replace(picture, treatment=plain))


def preview(original: Original) -> Image.Image:
    """Return the picture as it was given, at a size for the screen."""
    return _for_the_screen(decode_original(original))


def _for_the_screen(decoded: Decoded) -> Image.Image:
    return images.fit_within(pixel_art.redraw(decoded) or decoded.image, ART_SIDE)


def split(page: Picture) -> list[Picture]:
    """Return a recipe for each separate drawing on a page, or else for each separate thing in a photo."""
    treatments = page_split.split_page(decode_original(page.original), page.treatment)
    if len(treatments) < 2 and page.analysis:
        subject = page.analysis.mask_for("subject", page.treatment.box)
        if subject and subject.pieces:
            treatments = [replace(page.treatment, cutout="subject", box=box, strokes=()) for box in subject.pieces]
        else:  # an older deck's sticker may itself be in pieces
            treatments = page_split.split_sticker(kept_part(page), page.treatment)
    return [replace(page, treatment=treatment) for treatment in treatments]


def decode_original(original: Original) -> Decoded:
    """Return the pixels of a raster, or a rendering of an SVG."""
    if original.is_vector:
        return Decoded(svg_render.render(_clean_svg(original), vector_pipeline.RASTER_SIDE), lossy=False)
    return raster.decode(original.content.read())


def _clean_svg(original: Original) -> bytes:
    """Return the SVG, sanitised once more, since it may have come in someone else's deck file."""
    return svg_render.ensure_size(svg_sanitise.clean_stored(original.content.read()))


def _turn_that_undoes_uprighting(picture: Picture, decoded: Decoded) -> float:
    """Return the turn that leaves a head or a bust tilted as it is in its photo."""
    treatment = picture.treatment
    if not picture.analysis or (treatment.cutout == "auto" and treatment.lassos):
        return 0.0
    plan = targets.make_plan(treatment, picture.analysis, decoded.image.size)
    return -targets.upright_turn(plan)


def _make_artwork(picture: Picture, decoded: Decoded | None) -> _Artwork:
    """Send the picture down the vector pipeline if it can take it, and else down the raster one."""
    original, treatment = picture.original, picture.treatment
    if original.is_vector:
        vector = vector_pipeline.outline_vector(_clean_svg(original), picture)
        if vector:
            return _Artwork(vector.layers, vector.outline)

    decoded = decoded or decode_original(original)
    outline = outline_raster(decoded, picture)
    source = _reduce_photo(decoded.image) if outline.photo else decoded.image
    fingerprint = None
    if not (original.is_vector or treatment.picks_a_part):
        fingerprint = _fingerprint(source, outline)

    if outline.image is decoded.image and original.format != "SVG":  # unchanged, so it need not be encoded again
        runs = colour_runs.encode(decoded.image) if original.format == "PNG" else None
        art = Raster(original.content, original.format, None, decoded.image.width, runs)
        return _Artwork((art,), outline, fingerprint=fingerprint)
    art = outline.art or raster.as_art(Decoded(outline.image, decoded.lossy))
    is_known_by_all_of_it = (outline.crop or outline.photo) and not treatment.picks_a_part
    return _Artwork((art,), outline, source if is_known_by_all_of_it else None, fingerprint)


def _reduce_for_thumbnail(image: Image.Image) -> Image.Image:
    factor = max(1, max(image.size) // thumbnails.SOURCE_SIDE)
    return images.reduce(image, factor)


def _reduce_photo(photo: Image.Image) -> Image.Image:
    return images.shrink_overview(photo, images.size_within(photo, thumbnails.SOURCE_SIDE), Image.Resampling.BILINEAR)


def _fingerprint(source: Image.Image, outline: Outline) -> Blob | None:
    """Return the fingerprint of a photo, or of art that was photographed. Flat art is known by its thumbnail."""
    if images.has_transparency(source):
        return None
    image = images.on_white(source)
    if outline.photo:
        is_photo = True
    else:
        guess = outline.guess or classify(image).guess
        is_photo = guess.kind == "photo"
    if not is_photo:
        is_too_small = max(image.size) < fingerprints.SIDE
        if outline.background_colour or is_too_small or flat_art.has_few_colours(image):
            return None
    return Blob(fingerprints.fingerprint_of(image, is_photo).as_bytes())


def _place_in_unit_frame(parts: list[Part], alpha: Image.Image) -> tuple[tuple[Part, ...], Silhouette, float]:
    """Return the parts in the unit frame, their silhouette and its raggedness. Their boxes are shares of `alpha`."""
    if max(alpha.size) < SMALLEST_TRACED_SIDE:
        zoom = 2 * SMALLEST_TRACED_SIDE // max(alpha.size)
        alpha = alpha.resize((alpha.width * zoom, alpha.height * zoom), Image.Resampling.BILINEAR)
    if not alpha.getbbox():
        raise RondelleError("It is too thin to see.", "Use a bolder picture.")
    alpha_box, shape, raggedness = silhouette.fit_unit_frame(alpha)
    placed = tuple(Part(art, _round_box(box.within(alpha_box))) for art, box in parts)
    return placed, shape, raggedness


def _round_box(box: Box) -> Box:
    return Box(*(round(float(value), DECIMALS) for value in box))
