"""Paint a drawing with Qt: the same description that the PDF paints."""

import math
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QImage, QPainter, QPainterPath, QPen

from rondelle.base import pdfium
from rondelle.base.geometry import Box, Curve
from rondelle.base.resources import text_font
from rondelle.export import bitmaps
from rondelle.export.drawing import Artwork, Group, Item, Shape, Text
from rondelle.symbols.art import Lettering, Raster, Vector

LARGEST_IMAGE = 2048
TEXT_PIXELS = 100

# Gives an image of the art, about so many pixels on its longer side, and where it lies in the art's box.
Images = Callable[[Raster | Vector, int, float], tuple[QImage, Box] | None]


def to_qt(image: Image.Image) -> QImage:
    content = image.convert("RGBA").tobytes()
    wrapped = QImage(content, image.width, image.height, 4 * image.width, QImage.Format.Format_RGBA8888)
    return wrapped.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def art_image(art: Raster | Vector, side: int, aspect: float) -> tuple[QImage, Box]:
    width, height = max(1, round(side * min(aspect, 1))), max(1, round(side / max(aspect, 1)))
    if isinstance(art, Raster):
        image, box, _ = bitmaps.make_bitmap(art, width)
        return to_qt(image), box
    return to_qt(pdfium.render(art.pdf.read(), size=(width, height), clear=True)), Box(0, 0, 1, 1)


@lru_cache(512)
def qt_path(curve: Curve) -> QPainterPath:
    return _path(curve)


@lru_cache(256)
def _letters(lettering: Lettering) -> QPainterPath:
    return _path(lettering.curve())


def _path(curve: Curve) -> QPainterPath:
    made = QPainterPath()
    made.setFillRule(Qt.FillRule.WindingFill)
    steps: dict[str, Callable[..., None]] = {
        "M": made.moveTo,
        "L": made.lineTo,
        "C": made.cubicTo,
        "Z": made.closeSubpath,
    }
    for name, *numbers in curve:
        steps[name](*numbers)
    return made


@cache
def _font(weight: str) -> QFont:
    (family, *_) = QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(text_font(weight))))
    font = QFont(family)
    font.setPixelSize(TEXT_PIXELS)
    return font


def smooth(painter: QPainter) -> QPainter:
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    return painter


def paint(painter: QPainter, items: Iterable[Item], images: Images) -> None:
    for item in items:
        painter.save()
        match item:
            case Group(inner, (x, y, scale, angle), clip, (across, down)):
                painter.translate(x, y)
                painter.rotate(angle)
                painter.scale(scale * across, scale * down)
                if clip:
                    painter.setClipPath(qt_path(clip), Qt.ClipOperation.IntersectClip)
                paint(painter, inner, images)
            case Shape():
                if item.fill:
                    painter.fillPath(qt_path(item.path), QColor(item.fill))
                if item.stroke:
                    painter.strokePath(qt_path(item.path), QPen(QColor(item.stroke), item.width))
            case Artwork():
                _picture(painter, item, images)
            case Text():
                outline = QPainterPath()
                outline.addText(0, 0, _font(item.weight), item.text)
                painter.translate(item.x, item.y)
                painter.scale(item.size / TEXT_PIXELS, item.size / TEXT_PIXELS)
                painter.fillPath(outline, QColor(item.colour))
        painter.restore()


def _picture(painter: QPainter, picture: Artwork, images: Images) -> None:
    art, box, colour = picture
    if isinstance(art, Lettering):
        painter.translate(box.left, box.top)
        painter.scale(box.width, box.height)
        painter.fillPath(_letters(art), QColor(colour))
        return
    pixels = max(box.width, box.height) * math.sqrt(abs(painter.deviceTransform().determinant()))
    # A power of two, so that few sizes are kept and none is shrunk by more than half.
    side = min(2 ** math.ceil(math.log2(max(pixels, 16))), LARGEST_IMAGE)
    if found := images(art, side, round(box.width / box.height, 3)):
        painter.drawImage(QRectF(*found[1].within(box)), found[0])
