"""A picture in greys, or as line art. A vector stays one wherever changing its paints is enough."""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from lxml import etree
from PIL import Image, ImageColor, ImageFilter

from rondelle.base import filters, masks
from rondelle.base.blobs import Blob
from rondelle.symbols import Ink, edges
from rondelle.symbols.art import Art, Lettering, Part, Raster, Vector
from rondelle.symbols.model import Inked
from rondelle.symbols.pictures import images, vector_pipeline
from rondelle.symbols.pictures.decode import raster, svg_render, svg_sanitise
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.decode.svg_styles import PAINTS, SVG
from rondelle.symbols.similarity import thumbnails

LIGHTENING = 0.7  # a gamma: red is so dark a grey that a photocopier would drown the black lines on it
BLACK_BELOW = 56  # of 255
TRACED_SIDE = 800
# As shares of a picture's longer side:
LINE, WIDEST_LINE, SHORTEST_MARK = 0.016, 0.06, 0.03
PHOTO_BLUR = 0.0045
# In levels of 255. Less contrast than this is shading, and gets no line.
LEAST_CONTRAST = 70
PHOTO_LINE_SHARE = 0.12  # of a photo, that its darkest ridges may cover
MOST_UNLINED, MOST_BLACK = 0.22, 0.45  # of a drawing's edges, and of its area, for its own lines to serve

_GREYS = [round(255 * (level / 255) ** LIGHTENING) for level in range(256)]
_PAINT_IN_CSS = re.compile(rf"(?<![\w-])((?:{'|'.join(PAINTS)})\s*:)([^;}}!]*)")


def apply_ink(parts: tuple[Part, ...], ink: Ink, is_photo: bool) -> Inked:
    top = [art for art, _ in parts if not isinstance(art, Lettering)][-1]
    lines = _as_lines(top, is_photo) if ink == "outline" or not is_photo else None

    def in_ink(art: Art) -> Art:
        if isinstance(art, Lettering):
            return art
        return lines if lines and art is top and ink == "outline" else _in_greys(art)

    made = tuple(Part(in_ink(art), box) for art, box in parts)
    edge = edges.of(render(in_ink(top), svg_render.PROOF_SIDE)) if ink == "grey" else None
    return Inked(
        made, edge, thumbnails.thumbnail_of(render(lines, svg_render.PROOF_SIDE)) if lines and not is_photo else b""
    )


def render(art: Art, side: int) -> Image.Image:
    if isinstance(art, Vector):
        return svg_render.render(_svg(art), side)
    assert isinstance(art, Raster)
    image = raster.pixels_of(art)
    return image.resize([max(1, round(each * side / max(image.size))) for each in image.size], Image.Resampling.BICUBIC)


def _svg(art: Vector) -> bytes:
    """Cleaned again, for it may have come in someone else's deck file."""
    return svg_sanitise.clean(art.svg.read(), lambda name: None, [])


def _in_greys(art: Raster | Vector) -> Raster | Vector:
    if isinstance(art, Vector) and (vector := _repainted(art, _GREYS.__getitem__)):
        return vector
    image = raster.pixels_of(art) if isinstance(art, Raster) else render(art, vector_pipeline.RASTER_SIDE)
    return _raster(image.convert("L").point(_GREYS), image, lossy=isinstance(art, Raster) and art.format == "JPEG")


def _as_lines(art: Raster | Vector, is_photo: bool) -> Raster | Vector:
    bare = _repainted(art, lambda level: 0 if level < BLACK_BELOW else 255) if isinstance(art, Vector) else None
    if bare and _is_well_lined(*(render(each, svg_render.PROOF_SIDE) for each in (art, bare))):
        return bare
    image, line = render(art, TRACED_SIDE), LINE * TRACED_SIDE
    own, inner = (_ridges(image), None) if is_photo else (_strokes(image), _edges(image))
    drawn = own.copy()
    # Half of a line along the rim falls outside the picture.
    for found, reach in ((_boundary(_solid(image)), line), (inner, line / 2)):
        if found is not None:
            marks = _without_specks(found & ~masks.dilate_by_disc(own, line / 2), SHORTEST_MARK * TRACED_SIDE)
            drawn |= masks.dilate_by_disc(marks, reach)
    lines = Image.fromarray(drawn.astype(np.uint8) * 255).filter(ImageFilter.GaussianBlur(2))
    return _raster(lines.point(lambda level: min(max(4 * (160 - level), 0), 255)), image)


def _raster(greys: Image.Image, opacity_from: Image.Image, lossy: bool = False) -> Raster:
    return raster.as_art(Decoded(Image.merge("RGBA", (greys, greys, greys, opacity_from.getchannel("A"))), lossy))


def _repainted(art: Vector, grey_for: Callable[[int], int]) -> Vector | None:
    """None if a colour is left, as in an embedded photo."""

    def repaint(paint: str) -> str:
        with suppress(ValueError):
            level, opacity = ImageColor.getcolor(paint.strip(), "LA")  # type: ignore[misc]
            grey = grey_for(level)
            return f"#{grey:02x}{grey:02x}{grey:02x}" + (f"{opacity:02x}" if opacity < 255 else "")
        return paint

    def in_css(css: str) -> str:
        return _PAINT_IN_CSS.sub(lambda found: found[1] + repaint(found[2]), css)

    root = svg_sanitise.parse(_svg(art))
    for element in root.iter():
        element.attrib.update({key: repaint(value) for key, value in element.items() if key in PAINTS})
        if "style" in element.attrib:
            element.set("style", in_css(element.get("style")))
        if element.tag == f"{SVG}style":
            element.text = in_css(element.text or "")
    proof = svg_render.render(svg := etree.tostring(root, encoding="utf-8"))
    is_grey = np.ptp(np.asarray(images.on_white(proof)), axis=2).max() <= 2
    pdf = svg_render.faithful_pdf(svg, proof) if is_grey else None
    return Vector(Blob(pdf), Blob(svg)) if pdf else None


def _is_well_lined(picture: Image.Image, bare: Image.Image) -> bool:
    """Whether what is black in it follows its edges, and leaves room to colour in."""
    black, solid = _black(bare), _solid(picture)
    found = _boundary(solid) | _edges(picture)
    unlined = found & ~masks.dilate_by_disc(black, LINE * max(picture.size))
    return bool(unlined.sum() < MOST_UNLINED * found.sum() and _patches(black).sum() < MOST_BLACK * solid.sum())


def _solid(image: Image.Image) -> np.ndarray:
    return np.asarray(image)[..., 3] > images.HALF_OPAQUE


def _black(image: Image.Image) -> np.ndarray:
    return np.asarray(images.on_white(image)).max(2) < BLACK_BELOW


def _patches(black: np.ndarray) -> np.ndarray:
    """What is too wide to be a line."""
    reach = WIDEST_LINE * max(black.shape) / 2
    return black & masks.dilate_by_disc(~masks.dilate_by_disc(~np.pad(black, 1), reach)[1:-1, 1:-1], 1.5 * reach)


def _strokes(image: Image.Image) -> np.ndarray:
    black = _black(image)
    return black & ~_patches(black)


def _edges(image: Image.Image) -> np.ndarray:
    """Canny's, one pixel wide, in the channel where each is clearest."""
    colours, blur = np.asarray(images.on_white(image)).astype(np.float32), max(image.size) / 400
    down, across = (filters.gaussian_filter(colours, blur, slope_along=axis) for axis in (0, 1))
    clearest = np.hypot(down, across).argmax(2)[..., None]
    down, across = (np.take_along_axis(slope, clearest, 2)[..., 0] for slope in (down, across))
    steepness = np.hypot(down, across) + 1e-6
    rows, columns = np.nonzero(steepness * (blur + 0.4) * np.sqrt(2 * np.pi) > LEAST_CONTRAST)
    here, step = steepness[rows, columns], np.array([down[rows, columns], across[rows, columns]])
    beside = [filters.map_coordinates(steepness, [*np.add((rows, columns), way * step / here)]) for way in (-1, 1)]
    found = np.zeros(steepness.shape, bool)
    found[rows, columns] = here >= np.maximum(*beside)
    return found & _solid(image)


def _ridges(photo: Image.Image) -> np.ndarray:
    """Where a photo is darker than its surroundings, as a pencil would draw it."""
    side, solid = max(photo.size), _solid(photo)
    light = np.sqrt(np.asarray(images.on_white(photo).convert("L"), np.float32) + 16)
    darker = filters.gaussian_filter(light, 1.8 * PHOTO_BLUR * side) - filters.gaussian_filter(light, PHOTO_BLUR * side)
    inside = solid & ~masks.dilate_by_disc(_boundary(solid), 1.5 * LINE * side)
    least = max(np.quantile(darker[inside], 1 - PHOTO_LINE_SHARE), 0.08) if inside.any() else np.inf
    return _without_specks(inside & (darker > least), SHORTEST_MARK * side)


def _boundary(mask: np.ndarray) -> np.ndarray:
    return mask & ~masks.erode(mask)


def _without_specks(mask: np.ndarray, shortest: float) -> np.ndarray:
    labels, _ = masks.label(mask, diagonally=True)
    lengths = [
        max(rows.stop - rows.start, columns.stop - columns.start) for rows, columns in masks.find_objects(labels)
    ]
    return (np.array([0, *lengths]) >= shortest)[labels]
