"""Turn a picture into greys or into line art. A vector stays one wherever changing its paints is enough."""

import re
from collections.abc import Callable

import numpy as np
from lxml import etree
from PIL import Image, ImageColor

from rondelle.base.blobs import Blob
from rondelle.symbols import Ink, edges
from rondelle.symbols.art import Art, Lettering, Part, Raster, Vector
from rondelle.symbols.model import Inked
from rondelle.symbols.pictures import images, line_art, vector_pipeline
from rondelle.symbols.pictures.decode import raster, svg_render, svg_sanitise
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.decode.svg_styles import PAINTS, SVG
from rondelle.symbols.similarity import thumbnails

GREY_GAMMA = 0.7  # it lightens: red is so dark a grey that a photocopier would drown the black lines on it
GREY_WITHIN = 2  # levels of 255 between the channels of a rendering that has no colour left

_LIGHTENED = [round(255 * (level / 255) ** GREY_GAMMA) for level in range(256)]
_PAINT_IN_CSS = re.compile(rf"(?<![\w-])(?P<property>(?:{'|'.join(PAINTS)})\s*:)(?P<paint>[^;}}!]*)")

# Takes the level of a paint's grey, and returns the level that it is to have.
GreyMap = Callable[[int], int]


def apply_ink(parts: tuple[Part, ...], ink: Ink, is_photo: bool) -> Inked:
    """Return a picture's parts in greys or as line art. Its lettering stays as it is."""
    layers = [part.art for part in parts if not isinstance(part.art, Lettering)]
    top_layer = layers[-1]
    lines = None
    if ink == "outline" or not is_photo:  # in greys too, art is compared with other art by its lines
        lines = _to_lines(top_layer, is_photo)

    inked_parts = []
    edge = None
    for art, box in parts:
        inked: Art
        if isinstance(art, Lettering):
            inked = art
        elif art is top_layer and lines and ink == "outline":
            inked = lines
        else:
            inked = _to_greys(art)
        if art is top_layer and ink == "grey":
            edge = edges.find_edge(render(inked, svg_render.PROOF_SIDE))
        inked_parts.append(Part(inked, box))

    thumbnail = b""
    if lines and not is_photo:
        thumbnail = thumbnails.thumbnail_of(render(lines, svg_render.PROOF_SIDE))
    return Inked(tuple(inked_parts), edge, thumbnail)


def render(art: Art, side: int) -> Image.Image:
    """Return a picture's art as RGBA, enlarged or shrunk until its longer side has so many pixels."""
    if isinstance(art, Vector):
        return svg_render.render(_clean_svg(art), side)
    assert isinstance(art, Raster)
    image = raster.pixels_of(art)
    width = max(1, round(image.width * side / max(image.size)))
    height = max(1, round(image.height * side / max(image.size)))
    return image.resize((width, height), Image.Resampling.BICUBIC)


def _clean_svg(art: Vector) -> bytes:
    """Return the SVG, sanitised once more, since it may have come in someone else's deck file."""
    return svg_sanitise.clean_stored(art.svg.read())


def _to_greys(art: Raster | Vector) -> Raster | Vector:
    if isinstance(art, Raster):
        image = raster.pixels_of(art)
        lossy = art.format == "JPEG"
    else:
        repainted = _repaint(art, lambda level: _LIGHTENED[level])
        if repainted:
            return repainted
        image = render(art, vector_pipeline.RASTER_SIDE)
        lossy = False
    greys = image.convert("L").point(_LIGHTENED)
    return _to_raster(greys, image.getchannel("A"), lossy)


def _to_lines(art: Raster | Vector, is_photo: bool) -> Raster | Vector:
    """Return the art as black lines on white. A vector's own lines serve if it has enough; others are traced."""
    if isinstance(art, Vector):
        own_lines = _repaint(art, _black_or_white)
        if own_lines:
            picture = render(art, svg_render.PROOF_SIDE)
            if line_art.is_well_lined(picture, render(own_lines, svg_render.PROOF_SIDE)):
                return own_lines
    image = render(art, line_art.TRACED_SIDE)
    return _to_raster(line_art.trace(image, is_photo), image.getchannel("A"), lossy=False)


def _black_or_white(level: int) -> int:
    return 0 if level < line_art.BLACK_BELOW else 255


def _to_raster(greys: Image.Image, opacity: Image.Image, lossy: bool) -> Raster:
    image = Image.merge("RGBA", (greys, greys, greys, opacity))
    return raster.as_art(Decoded(image, lossy))


def _repaint(art: Vector, grey_map: GreyMap) -> Vector | None:
    """Return the drawing with every paint made a grey. Return None if a colour is left, as in an embedded photo."""
    root = svg_sanitise.parse(_clean_svg(art))
    for element in root.iter():
        for name, value in element.items():
            if name in PAINTS:
                element.set(name, _to_grey_paint(value, grey_map))
            elif name == "style":
                element.set(name, _repaint_css(value, grey_map))
        if element.tag == f"{SVG}style":
            element.text = _repaint_css(element.text or "", grey_map)
    svg = etree.tostring(root, encoding="utf-8")

    proof = svg_render.render(svg)
    tint = np.ptp(np.asarray(images.on_white(proof)), axis=2)
    if tint.max() > GREY_WITHIN:
        return None
    pdf = svg_render.faithful_pdf(svg, proof)
    if not pdf:
        return None
    return Vector(Blob(pdf), Blob(svg))


def _repaint_css(css: str, grey_map: GreyMap) -> str:
    return _PAINT_IN_CSS.sub(lambda found: found["property"] + _to_grey_paint(found["paint"], grey_map), css)


def _to_grey_paint(paint: str, grey_map: GreyMap) -> str:
    """Return a colour as a grey of the same opacity. Any other paint, such as `none` or a gradient, stays."""
    try:
        level, opacity = ImageColor.getcolor(paint.strip(), "LA")  # type: ignore[misc]
    except ValueError:
        return paint
    grey = "#" + 3 * f"{grey_map(level):02x}"
    if opacity < 255:
        return f"{grey}{opacity:02x}"
    return grey
