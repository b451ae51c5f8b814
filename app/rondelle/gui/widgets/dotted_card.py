"""A tiny card with a dot for each symbol, which shows at a glance how busy a deck's cards are."""

import cmath
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from rondelle.gui.widgets import icons

DOT_COLOURS = ("#e0533d", "#2f80c9", "#f2b632", "#3f9d58", "#8a56b8")
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))  # dots that are each turned by this fill a disc evenly
SPREAD = 0.74  # how far out the dots reach, in card radii
INKED_SHARE = 0.24  # of the card's area


def paint_dotted_card(painter: QPainter, rect: QRectF, dots: int) -> None:
    """Paint a round card that fills a square."""
    painter.save()
    painter.setPen(QColor(icons.GREY))
    painter.setBrush(QColor("white"))
    painter.drawEllipse(rect)
    painter.setPen(Qt.PenStyle.NoPen)
    radius = rect.width() / 2
    for index in range(dots):
        place = cmath.rect(SPREAD * radius * math.sqrt((index + 0.5) / dots), index * GOLDEN_ANGLE)
        dot_radius = radius * math.sqrt(INKED_SHARE / dots)
        painter.setBrush(QColor(DOT_COLOURS[index % len(DOT_COLOURS)]))
        painter.drawEllipse(rect.center() + QPointF(place.real, place.imag), dot_radius, dot_radius)
    painter.restore()
