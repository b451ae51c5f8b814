"""Paint a drawing with Qt. It is the same description, from `export/drawing.py`, that the PDF paints."""

import io
import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPaintDevice, QPainter, QPainterPath, QPen, QRawFont

from rondelle.base import pdfium
from rondelle.base.blobs import Blob
from rondelle.base.font_files import text_font
from rondelle.base.geometry import Box, Curve
from rondelle.export import bitmaps
from rondelle.export.drawing import DASH, Artwork, Group, Item, Shape, Text
from rondelle.symbols.art import Lettering, Raster, Vector

# The longer sides, in pixels, at which art is rendered. Each is double the last, so that few sizes are kept and none
# is shrunk by more than half.
ART_SIDES = (16, 32, 64, 128, 256, 512, 1024, 2048)
FONT_PIXELS = 1000  # text is outlined at this size, and then scaled
MITRE_LIMIT = 10  # in widths of the line, as in a PDF
WHOLE_BOX = Box(0, 0, 1, 1)


class ArtImage(NamedTuple):
    """A piece of art as pixels, and where those lie, as shares of the art's own box."""

    image: QImage
    box: Box


# Takes the art, its longer side in pixels and its width over its height. Returns None if no image is ready.
ArtSource = Callable[[Raster | Vector, int, float], ArtImage | None]


def to_qt(image: Image.Image) -> QImage:
    """Return a copy of a Pillow image, in the format that Qt paints fastest."""
    content = image.convert("RGBA").tobytes()
    wrapped = QImage(content, image.width, image.height, 4 * image.width, QImage.Format.Format_RGBA8888)
    return wrapped.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def render_art(art: Raster | Vector, side: int, aspect: float) -> ArtImage:
    """Render art with `side` pixels on its longer side. `aspect` is its width over its height."""
    width = max(1, round(side * min(aspect, 1)))
    height = max(1, round(side / max(aspect, 1)))
    if isinstance(art, Raster):
        if art.format == "JPEG":
            return ArtImage(_render_photo(art, (width, height)), WHOLE_BOX)
        bitmap = bitmaps.make_bitmap(art, width)
        return ArtImage(to_qt(bitmap.image), bitmap.box)
    page = pdfium.render(art.pdf.read(), size=(width, height), clear=True)
    return ArtImage(to_qt(page), WHOLE_BOX)


def _render_photo(art: Raster, size: tuple[int, int]) -> QImage:
    """Return a JPEG with its mask, in at most this size. No more of it is decoded than that needs."""
    photo = Image.open(io.BytesIO(art.image.read()), formats=["JPEG"])
    size = min(size, photo.size)
    photo.draft("RGB", size)
    image = photo.convert("RGB").resize(size, Image.Resampling.HAMMING)
    if art.mask:
        image.putalpha(_scaled_mask(art.mask, size))
    return to_qt(image)


@lru_cache(8)  # frames share theirs
def _scaled_mask(mask: Blob, size: tuple[int, int]) -> Image.Image:
    opened = Image.open(io.BytesIO(mask.read()), formats=["PNG"])
    return opened.convert("L").resize(size, Image.Resampling.HAMMING, reducing_gap=2)


@lru_cache(512)
def qt_path(curve: Curve) -> QPainterPath:
    """Return a curve as a Qt path, which is shared and must not be changed."""
    return _build_path(curve)


def inset(rect: QRectF, by: float) -> QRectF:
    """Return the rectangle with so much taken off each side."""
    return rect.adjusted(by, by, -by, -by)


def smooth_painter(device: QPaintDevice) -> QPainter:
    """Return a painter that smooths edges and scaled images. Use it in a `with` statement."""
    painter = QPainter(device)
    enable_smoothing(painter)
    return painter


def enable_smoothing(painter: QPainter) -> None:
    """Make a painter smooth edges and scaled images."""
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)


def paint(painter: QPainter, items: Iterable[Item], art_source: ArtSource) -> None:
    """Paint the items, with a painter whose units are mm. Art that has no image yet is left out."""
    for item in items:
        painter.save()
        match item:
            case Group():
                _paint_group(painter, item, art_source)
            case Shape():
                _paint_shape(painter, item)
            case Artwork():
                _paint_artwork(painter, item, art_source)
            case Text():
                _paint_text(painter, item)
        painter.restore()


def _paint_group(painter: QPainter, group: Group, art_source: ArtSource) -> None:
    placement = group.placement
    stretch_x, stretch_y = group.stretch
    painter.translate(placement.x, placement.y)
    painter.rotate(placement.angle)
    painter.scale(placement.scale * stretch_x, placement.scale * stretch_y)
    if group.clip:
        painter.setClipPath(qt_path(group.clip), Qt.ClipOperation.IntersectClip)
    paint(painter, group.items, art_source)


def _paint_shape(painter: QPainter, shape: Shape) -> None:
    pieces = _pieces(shape.path)
    if shape.fill:
        for piece in pieces:
            painter.fillPath(piece, QColor(shape.fill))
    if shape.stroke:
        pen = _pen_for(shape)
        for piece in pieces:
            painter.strokePath(piece, pen)


def _pen_for(shape: Shape) -> QPen:
    """Return a pen with the ends, corners and dashes that a PDF gives a line."""
    pen = QPen(QColor(shape.stroke), shape.width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.SvgMiterJoin)
    pen.setMiterLimit(MITRE_LIMIT)
    if shape.dashed:
        pen.setDashPattern([length / shape.width for length in DASH])
    return pen


@lru_cache(512)
def _pieces(curve: Curve) -> list[QPainterPath]:
    """Return a path for each outline of the curve, or one for all if any may be a hole in another.

    Qt takes tenths of a second over a whole pattern as one path, and no other thread can run meanwhile.
    """
    starts = [index for index, (command, *_) in enumerate(curve) if command == "M"]
    outlines = [curve[start:end] for start, end in pairwise([*starts, len(curve)])]
    directions = {_runs_clockwise(outline) for outline in outlines}
    if len(directions) > 1:
        return [qt_path(curve)]
    return [_build_path(outline) for outline in outlines]


def _runs_clockwise(outline: Curve) -> bool:
    """Return whether the outline runs clockwise, by the shoelace formula over its points."""
    points: list[tuple[float, float]] = []
    for _, *coordinates in outline:
        points += zip(coordinates[::2], coordinates[1::2])
    doubled_area = sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise([*points, points[0]]))
    return doubled_area > 0


def _paint_artwork(painter: QPainter, artwork: Artwork, art_source: ArtSource) -> None:
    box = artwork.box
    if isinstance(artwork.art, Lettering):
        painter.translate(box.left, box.top)
        painter.scale(box.width, box.height)
        painter.fillPath(_lettering_path(artwork.art), QColor(artwork.colour))
        return
    pixels_per_unit = math.sqrt(abs(painter.deviceTransform().determinant()))
    pixels_needed = max(box.width, box.height) * pixels_per_unit
    side = next((side for side in ART_SIDES if side >= pixels_needed), ART_SIDES[-1])
    rendered = art_source(artwork.art, side, round(box.width / box.height, 3))
    if rendered:
        painter.drawImage(QRectF(*rendered.box.within(box)), rendered.image)


def _paint_text(painter: QPainter, text: Text) -> None:
    """Set the letters side by side, as the PDF does, with no kerning or ligatures."""
    outline = QPainterPath()
    outline.setFillRule(Qt.FillRule.WindingFill)
    x = 0.0
    for letter in text.text:
        glyph, advance = _page_glyph(letter, text.weight)
        outline.addPath(glyph.translated(x, 0))
        x += advance
    painter.translate(text.x, text.y)
    painter.scale(text.size / FONT_PIXELS, text.size / FONT_PIXELS)
    painter.fillPath(outline, QColor(text.colour))


@lru_cache(256)
def _lettering_path(lettering: Lettering) -> QPainterPath:
    return _build_path(lettering.curve())


def _build_path(curve: Curve) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    commands: dict[str, Callable[..., None]] = {
        "M": path.moveTo,
        "L": path.lineTo,
        "C": path.cubicTo,
        "Z": path.closeSubpath,
    }
    for command, *coordinates in curve:
        commands[command](*coordinates)
    return path


@lru_cache(2048)
def _page_glyph(letter: str, weight: str) -> tuple[QPainterPath, float]:
    """Return the outline and the advance of a letter of the page font.

    They come from the weight's own file, since each system names and matches weights in its own way. The font is not
    kept, because a raw font may be used only by the thread that loaded it.
    """
    font = QRawFont(str(text_font(weight)), FONT_PIXELS, QFont.HintingPreference.PreferNoHinting)
    [index] = font.glyphIndexesForString(letter)
    [advance] = font.advancesForGlyphIndexes([index], QRawFont.LayoutFlag.UseDesignMetrics)
    return font.pathForGlyph(index), advance.x()
