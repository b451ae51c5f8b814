"""Paint the lines and signs that lie over the editor's picture. Each shows on dark and on pale pictures alike."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from rondelle.gui.widgets import icons, painting
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.clicks import tracing

# A middle grey, since black would not show on a dark photo, nor white on a pale one.
OVERLAY_COLOUR = QColor(92, 96, 108, 150)
LINE_COLOUR = QColor("white")
LINE_EDGE_COLOUR = QColor(20, 20, 25)
ADD_COLOUR = QColor(24, 140, 70)
REMOVE_COLOUR = QColor(205, 45, 40)
TRAIL_ALPHA = 130  # of 255

LINE_PIXELS = 1.6
LINE_EDGE_PIXELS = 1.0  # on each side
SIGN_RADIUS_PIXELS = 9
SIGN_OFFSET_PIXELS = 17  # from the pointer, across and down
CROSS_PIXELS = 9
MOST_LOOPS = 200  # the longest; confetti would be slow to paint


class Cut(NamedTuple):
    """Where an outline cuts its picture."""

    kept: Image.Image  # a grey image, as large as the picture's preview
    overlay: QImage  # greys out the rest
    edge: QPainterPath  # in shares of the picture


def make_cut(kept: Image.Image) -> Cut:
    """Return what the canvas shows of a cut-out that gives its picture this opacity."""
    overlay = Image.new("RGBA", kept.size, OVERLAY_COLOUR.name())
    overlay.putalpha(kept.point(lambda level: (255 - level) * OVERLAY_COLOUR.alpha() // 255))
    loops = tracing.trace(np.asarray(kept) > images.HALF_OPAQUE)
    edge = QPainterPath()
    for loop in sorted(loops, key=len)[-MOST_LOOPS:]:
        edge.addPolygon(QPolygonF([QPointF(x, y) for x, y in loop]))
    return Cut(kept, painting.to_qt(overlay), edge)


def paint_line(painter: QPainter, path: QPainterPath, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    """Paint a white line with dark edges."""
    painter.strokePath(path, QPen(LINE_EDGE_COLOUR, LINE_PIXELS + 2 * LINE_EDGE_PIXELS))
    painter.strokePath(path, QPen(LINE_COLOUR, LINE_PIXELS, style))


def paint_frame(painter: QPainter, area: QRectF, frame: QPolygonF) -> None:
    """Paint a frame's edge, and grey out the rest of the picture's area."""
    whole = QPainterPath()
    whole.addRect(area)
    inside = path_around(frame)
    painter.fillPath(whole - inside, OVERLAY_COLOUR)
    paint_line(painter, inside)


def path_around(polygon: QPolygonF) -> QPainterPath:
    """Return the closed path through a polygon's corners."""
    path = QPainterPath()
    path.addPolygon(polygon)
    path.closeSubpath()
    return path


def trail_colour(adds: bool) -> QColor:
    """Return the see-through colour of a mark that is being made."""
    colour = QColor(ADD_COLOUR if adds else REMOVE_COLOUR)
    colour.setAlpha(TRAIL_ALPHA)
    return colour


def paint_brush_trail(painter: QPainter, trail: QPolygonF, radius: float, adds: bool) -> None:
    """Paint where a brush has been."""
    painter.setPen(QPen(trail_colour(adds), 2 * radius, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    trail.append(trail.last() + QPointF(0.01, 0))  # so that a click shows too
    painter.drawPolyline(trail)


def paint_ring(painter: QPainter, middle: QPointF, radius: float) -> None:
    """Paint the rim of the brush."""
    ring = QPainterPath()
    ring.addEllipse(middle, radius, radius)
    paint_line(painter, ring)


def paint_cross(painter: QPainter, middle: QPointF) -> None:
    """Paint the pointer that the arrow keys move."""
    cross = QPainterPath()
    for arm in (QPointF(CROSS_PIXELS, 0), QPointF(0, CROSS_PIXELS)):
        cross.moveTo(middle - arm)
        cross.lineTo(middle + arm)
    paint_line(painter, cross)


def beside(pointer: QPointF, room: QRectF) -> QPointF:
    """Return where the pointer's sign goes: below it and to its right, if there is room."""
    reach = SIGN_OFFSET_PIXELS + SIGN_RADIUS_PIXELS
    across = 1 if pointer.x() + reach <= room.right() else -1
    down = 1 if pointer.y() + reach <= room.bottom() else -1
    return pointer + QPointF(across, down) * SIGN_OFFSET_PIXELS


def paint_sign(painter: QPainter, middle: QPointF, adds: bool, is_waiting: bool = False) -> None:
    """Paint a green plus or a red minus, or a clock of that colour."""
    painter.setPen(QPen(LINE_COLOUR, 1.5))
    painter.setBrush(ADD_COLOUR if adds else REMOVE_COLOUR)
    painter.drawEllipse(middle, SIGN_RADIUS_PIXELS, SIGN_RADIUS_PIXELS)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    corner = QPointF(SIGN_RADIUS_PIXELS, SIGN_RADIUS_PIXELS)
    sign = "add" if adds else "minus"
    icons.paint_icon(painter, "waiting" if is_waiting else sign, "white", QRectF(middle - corner, middle + corner))
