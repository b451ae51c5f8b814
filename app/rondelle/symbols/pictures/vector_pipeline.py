"""Take an SVG to its outline, and keep it a vector drawing where its treatment allows that."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.symbols.art import Art, Vector
from rondelle.symbols.library import sets
from rondelle.symbols.model import Guess, Picture
from rondelle.symbols.pictures import flat_art, images, keying
from rondelle.symbols.pictures.classify import classify
from rondelle.symbols.pictures.clutter import declutter
from rondelle.symbols.pictures.decode import raster, svg_render
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.decode.svg_render import Proof
from rondelle.symbols.pictures.outlines.finish import Outline, blank_error, is_blank
from rondelle.symbols.treatment import FRAMES, STICKERS, WHOLE, Treatment

RASTER_SIDE = 1400  # pixels, for a drawing that cannot stay a vector
THINNEST_PAGE_PIXELS = 8  # a thinner rendering has no inside to classify
SMALL_ON_ITS_PAGE = 0.6  # a drawing that spans no more of its page is cropped, and rendered again
MOST_CROPS = 2
CROP_MARGIN_PIXELS = 2
PAGE_SAMPLE = (2, 2)  # the pixel that gives the page's colour: the outermost may be covered only in part
# The page is kept behind a drawing only if it is this light, and shows through so many pixels of it.
LIGHT_PAGE = 200
LEAST_BACKING_PIXELS = 20


class VectorOutline(NamedTuple):
    """The art that is printed, bottom layer first, and the outline of its rendering."""

    layers: tuple[Art, ...]
    outline: Outline


def outline_vector(svg: bytes, picture: Picture) -> VectorOutline | None:
    """Return the drawing with its outline, or None if its treatment can only be done on pixels."""
    treatment = picture.treatment
    cutout = picture.wanted_cutout
    if _needs_pixels(picture):
        return None
    proof = svg_render.proof_of_library_art(svg) if picture.key and picture.key in sets.picture_keys() else None
    image = proof.rendering if proof else svg_render.render(svg)
    if min(image.size) < THINNEST_PAGE_PIXELS:
        if treatment.lassos or cutout == "background":
            return None
        return _finish(svg, image, treatment, WHOLE, (), proof)

    window = WHOLE
    cleared = _find_clutter(svg, image, picture)
    if cleared:
        lay_on_a_chequerboard = cleared.image.mode == "RGBA" and not images.has_transparency(image.crop(cleared.kept))
        if lay_on_a_chequerboard:
            return None
        window = images.to_shares(cleared.kept, image.size)
        svg = svg_render.crop(svg, window)
        image = svg_render.render(svg)

    guess = _guess(image) if cutout == "auto" else None
    lies_on_a_page = guess is not None and guess.kind not in ("transparent art", "whole picture")
    page_colour: tuple[int, ...] = ()
    if cutout == "background" or lies_on_a_page:
        bare = svg_render.remove_page_background(svg, image)
        if not bare:
            return None
        page_colour = tuple(np.asarray(image)[PAGE_SAMPLE].tolist())
        svg = bare
        image = svg_render.render(svg)

    if treatment.lassos:
        svg, window = svg_render.clip_to_lassos(svg, treatment.lassos)
        image = svg_render.render(svg)
    layers, outline = _finish(svg, image, treatment, window, page_colour, proof)
    had_small_print = cleared is not None and cleared.had_small_print
    return VectorOutline(layers, outline._replace(had_small_print=had_small_print, guess=guess))


def _needs_pixels(picture: Picture) -> bool:
    """Return whether the user has asked for something that is only ever done to pixels."""
    if picture.wanted_cutout in FRAMES or picture.wanted_cutout in STICKERS:
        return True
    return bool(picture.treatment.strokes or picture.treatment.border)


def _find_clutter(svg: bytes, rendering: Image.Image, picture: Picture) -> declutter.Cleared | None:
    """Return the rendering without its clutter, or None if it has none or must keep it."""
    if picture.wanted_cutout == "none" or picture.treatment.lassos:
        return None
    if b"<text" in svg:  # its credit has been taken out, so any words that are left belong to it
        return None
    return declutter.remove_clutter(Decoded(rendering, lossy=False))


def _guess(rendering: Image.Image) -> Guess:
    """Classify a rendering. Its outermost pixels are left out, since a page covers them only in part."""
    inner = rendering
    if not images.has_clear_corners(rendering):
        inner = rendering.crop((1, 1, rendering.width - 1, rendering.height - 1))
        if is_blank(inner) and not images.has_transparency(inner):
            return Guess("art on a background", "flat background", is_sure=False)  # any art lies on the very edge
    guess = classify(inner, may_be_photo=False).guess
    if guess.reason == "few colours" and not flat_art.is_flat_art(inner):
        # What would be JPEG's roughness in a raster is shading here, so this may be art on a page.
        return Guess("scene", "vector drawing", is_sure=True)
    return guess


def _finish(
    svg: bytes, image: Image.Image, treatment: Treatment, window: Box, page_colour: tuple[int, ...], proof: Proof | None
) -> VectorOutline:
    """Turn and crop a drawing, and make the art that is printed. `page_colour` is that of a page that was removed."""
    box = images.visible_shares(image).within(window)
    if treatment.turn:
        svg = svg_render.rotate(svg, treatment.turn)
        image = svg_render.render(svg)
    svg, image = _crop_if_small(svg, image)

    art: Art
    pdf = proof.pdf if proof and proof.svg == svg else svg_render.faithful_pdf(svg, image)
    if pdf:
        art = Vector(Blob(pdf), Blob(svg))
    else:
        art = raster.as_art(Decoded(svg_render.render(svg, RASTER_SIDE), lossy=False))
    if not page_colour:
        return VectorOutline((art,), Outline(image, "none", box))

    outline = Outline(image, "background", box, background_colour=page_colour[:3])
    backing = _backing(image, page_colour)
    if not backing:
        return VectorOutline((art,), outline)
    return VectorOutline((raster.as_art(Decoded(backing, lossy=False)), art), outline)


def _crop_if_small(svg: bytes, image: Image.Image) -> tuple[bytes, Image.Image]:
    """Crop a drawing that is small on its page, so that its rendering has enough pixels for a silhouette."""
    for _ in range(MOST_CROPS):
        box = image.getbbox()
        if not box:
            raise blank_error()
        left = max(box[0] - CROP_MARGIN_PIXELS, 0)
        top = max(box[1] - CROP_MARGIN_PIXELS, 0)
        width = box[2] + CROP_MARGIN_PIXELS - left
        height = box[3] + CROP_MARGIN_PIXELS - top
        if max(width, height) > SMALL_ON_ITS_PAGE * max(image.size):
            break
        shares = Box(left / image.width, top / image.height, width / image.width, height / image.height)
        svg = svg_render.crop(svg, shares)
        image = svg_render.render(svg)
    if not images.visible_box(image):
        raise blank_error()
    return svg, image


def _backing(image: Image.Image, page_colour: tuple[int, ...]) -> Image.Image | None:
    """Return a layer of the page's white for where that showed through the inside of the drawing, if it did."""
    if min(page_colour[:3]) < LIGHT_PAGE:
        return None
    opaque = np.asarray(image)[..., 3] > images.HALF_OPAQUE
    solid = keying.fill_body(opaque)
    for axis in (0, 1):  # a pixel smaller all round, so that no white shows past the drawing's edge
        solid = solid & np.roll(solid, 1, axis) & np.roll(solid, -1, axis)
    if (solid & ~opaque).sum() < LEAST_BACKING_PIXELS:
        return None
    backing = Image.new("RGBA", image.size, page_colour)
    backing.putalpha(Image.fromarray(solid.astype(np.uint8) * 255))
    return backing
