"""The back of a card, large. If it has a picture, dragging moves that and scrolling zooms it."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform, QWheelEvent

from rondelle.base.geometry import Placement, clamp
from rondelle.deck.back import placement
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item, Shape
from rondelle.gui.cards import card_drawing
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import TableBackdrop, configure
from rondelle.gui.widgets.navigation import ARROW_KEYS, ZOOM_KEYS, wheel_notches
from rondelle.gui.widgets.render_cache import RenderCache

MARGIN_PIXELS = 14
ZOOM_PER_NOTCH = 1.08
KEY_MOVE_MM = 1

# The limits of the picture's radius, in card radii.
SMALLEST_SCALE = 0.3
LARGEST_SCALE = 8.0

# The card's diameter over the width of each line.
EDGES_PER_DIAMETER = 250
SAFE_LINES_PER_DIAMETER = 400


class _Grab(NamedTuple):
    """How a drag began: where on the card, and with the picture placed how."""

    point: complex
    place: Placement


class BackCanvas(TableBackdrop):
    """Shows `items`, the back of `deck`. It changes neither, but signals where the user wants the picture."""

    placed = Signal(object)  # (x, y, scale) in card radii, as the `fit` of a back's framing has it

    def __init__(self, renders: RenderCache, deck: Deck) -> None:
        super().__init__()
        configure(self, accessibleName=tr("The back"), focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 200)
        self._renders = renders
        self.deck = deck
        self.items: list[Item] = []
        self._grab: _Grab | None = None
        renders.ready.connect(self.update)

    @property
    def place(self) -> Placement | None:
        """Return where the picture lies, in mm, or None if the back shows no picture."""
        if self.deck.settings.back != "picture":
            return None
        return placement.place_picture(self.deck).place

    @property
    def card_radius(self) -> float:
        """Return the card's radius in mm."""
        return self.deck.settings.diameter / 2

    def mapping(self) -> QTransform:
        """Return the transform from the card's mm to the widget's pixels."""
        room = painting.inset(QRectF(self.rect()), MARGIN_PIXELS)
        return card_drawing.fit_transform(self.deck.settings.card, room)

    def zoom_to(self, scale: float) -> None:
        """Give the picture this radius, in card radii, and keep what lies at the card's middle in place."""
        place = self.place
        if place:
            zoom = clamp(scale, SMALLEST_SCALE, LARGEST_SCALE) * self.card_radius / place.scale
            self._ask_to_place(place.centre * zoom, place.scale * zoom)

    def paintEvent(self, event: QPaintEvent) -> None:
        settings = self.deck.settings
        outline = settings.card.outline()
        with painting.smooth_painter(self) as painter:
            painter.setTransform(self.mapping())
            painter.save()
            painter.setClipPath(painting.qt_path(outline))
            painting.paint(painter, self.items or [Shape(outline, "#ffffff")], self._renders.art)
            painter.restore()
            edge_pen = QPen(QColor(card_drawing.EDGE_COLOUR), settings.diameter / EDGES_PER_DIAMETER)
            painter.strokePath(painting.qt_path(outline), edge_pen)
            if self.place:
                self._paint_safe_zone(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.place
        if place:
            self._grab = _Grab(card_drawing.to_card(self.mapping(), event.position()), place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab:
            point = card_drawing.to_card(self.mapping(), event.position())
            start = self._grab.place
            self._ask_to_place(start.centre + point - self._grab.point, start.scale)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grab = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_by(wheel_notches(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        place = self.place
        if place and key in ARROW_KEYS:
            self._ask_to_place(place.centre + KEY_MOVE_MM * ARROW_KEYS[key], place.scale)
        elif key in ZOOM_KEYS:
            self._zoom_by(ZOOM_KEYS[key])
        else:
            super().keyPressEvent(event)

    def _paint_safe_zone(self, painter: QPainter) -> None:
        """Paint the line within which nothing is cut off: white dashes over a dark line, to show on any picture."""
        settings = self.deck.settings
        path = painting.qt_path(settings.card.outline(-settings.margin))
        width = settings.diameter / SAFE_LINES_PER_DIAMETER
        painter.strokePath(path, QPen(QColor(0, 0, 0, 128), width, Qt.PenStyle.SolidLine))
        painter.strokePath(path, QPen(QColor("white"), width, Qt.PenStyle.DashLine))

    def _zoom_by(self, notches: float) -> None:
        place = self.place
        if place:
            self.zoom_to(place.scale * ZOOM_PER_NOTCH**notches / self.card_radius)

    def _ask_to_place(self, centre: complex, scale: float) -> None:
        """Signal a new place for the picture, given in mm. It is never let slide quite off the card."""
        radius = self.card_radius
        furthest = max(scale, radius)
        if abs(centre) > furthest:
            centre *= furthest / abs(centre)
        self.placed.emit(tuple(round(mm / radius, 4) for mm in (centre.real, centre.imag, scale)))
