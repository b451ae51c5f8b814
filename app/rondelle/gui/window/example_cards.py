"""The pictures on the start page: for each kind of deck, two cards with a ring around the symbol that they share."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from rondelle.base.geometry import Placement
from rondelle.gui.translation import tr
from rondelle.gui.widgets import icons, painting
from rondelle.symbols.library import entries

CARD_OFFSET = 1.03  # from the middle of the widget to a card's centre, in card radii
WORD_PIXELS = 100  # a word is laid out at this size, and then scaled
TALLEST_WORD = 0.42  # in card radii

# Lengths are in card radii, and here a placement's scale is the symbol's width. The first place is the match's.
_LEFT_PLACES = (
    Placement(0.5, 0.2, 0.72, 20),
    Placement(-0.3, -0.35, 0.98, -20),
    Placement(-0.3, 0.52, 0.66, -15),
    Placement(0.44, -0.5, 0.52, 12),
)
_RIGHT_PLACES = (
    Placement(-0.52, -0.28, 0.62, -25),
    Placement(0.3, 0.34, 0.96, -14),
    Placement(0.22, -0.54, 0.7, 25),
    Placement(-0.5, 0.42, 0.56, 40),
)


class Sample(NamedTuple):
    """One symbol of an example: a library picture, or else a word. A picture with a colour lies on a disc of it."""

    picture: str = ""
    colour: str = ""
    word: str = ""


Example = tuple[tuple[Sample, ...], tuple[Sample, ...]]


def examples() -> Mapping[str, Example]:
    """Return the two cards of each kind of deck."""
    grandma = Sample("👵🏻", "#cfe6f5")
    return {
        "photos": (
            (grandma, Sample("👧🏽", "#fde3ea"), Sample("🐶", "#e2f4e0"), Sample("👶🏼", "#fff0c2")),
            (grandma, Sample("👨🏾", "#fff0c2"), Sample("🧸", "#e8ddf7"), Sample("🐱", "#d6f0ee")),
        ),
        "words": (
            (Sample("🐶"), Sample("", "#1565c0", tr("house")), Sample("🍎"), Sample("", "#2e7d32", "7")),
            (Sample("", "#c62828", tr("dog")), Sample("🌳"), Sample("", "#6a1b9a", tr("sun")), Sample("⚽")),
        ),
        "set": (
            (Sample("🐞"), Sample("🚀"), Sample("🍒"), Sample("⭐")),
            (Sample("🐞"), Sample("🐙"), Sample("🎈"), Sample("🔑")),
        ),
    }


class ExampleCards(QWidget):
    """Paints one example."""

    def __init__(self, example: Example) -> None:
        super().__init__(accessibleName=tr("Two cards that share one symbol"))
        self._example = example

    def sizeHint(self) -> QSize:
        return QSize(290, 144)

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = min(self.height() / 2, self.width() / (2 + 2 * CARD_OFFSET)) - 1
        sides = zip((-CARD_OFFSET, CARD_OFFSET), self._example, (_LEFT_PLACES, _RIGHT_PLACES))
        with painting.smooth_painter(self) as painter:
            for offset, samples, places in sides:
                painter.resetTransform()
                painter.translate(self.width() / 2 + offset * radius, self.height() / 2)
                painter.scale(radius, radius)
                self._paint_card(painter, samples, places)

    def _paint_card(self, painter: QPainter, samples: tuple[Sample, ...], places: tuple[Placement, ...]) -> None:
        painter.setPen(QPen(QColor(icons.GREY), 0.01))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(QPointF(), 1, 1)
        for sample, place in zip(samples, places):
            painter.save()
            painter.translate(place.x, place.y)
            painter.rotate(place.angle)
            if sample.word:
                _paint_word(painter, sample, place.scale)
            else:
                _paint_picture(painter, sample, place.scale)
            painter.restore()
        match = places[0]
        painter.setPen(QPen(self.palette().accent().color(), 0.035))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(match.x, match.y), 0.52 * match.scale, 0.52 * match.scale)


def _paint_picture(painter: QPainter, sample: Sample, side: float) -> None:
    square = QRectF(-side / 2, -side / 2, side, side)
    if sample.colour:
        square = painting.inset(square, 0.04 * side)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(sample.colour))
        painter.drawEllipse(square)
    QSvgRenderer(str(entries.path_of(sample.picture))).render(painter, square)


def _paint_word(painter: QPainter, sample: Sample, width: float) -> None:
    font = painter.font()
    font.setPixelSize(WORD_PIXELS)
    font.setBold(True)
    painter.setFont(font)
    zoom = min(0.9 * width / painter.fontMetrics().horizontalAdvance(sample.word), TALLEST_WORD / WORD_PIXELS)
    painter.scale(zoom, zoom)
    painter.setPen(QColor(sample.colour))
    painter.drawText(QRectF(-1, -1, 2, 2), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, sample.word)
