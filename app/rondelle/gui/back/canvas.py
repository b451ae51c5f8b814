"""The back of a card, large. If it has a picture, dragging moves that and scrolling zooms it."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget

from rondelle.base.geometry import Placement, clamp
from rondelle.base.messages import Message
from rondelle.deck.back import placement
from rondelle.deck.model import Deck
from rondelle.gui.back.drawings import Back
from rondelle.gui.back.pages import DrawingPainter
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.navigation import ARROW_KEYS, ZOOM_KEYS, wheel_notches
from rondelle.gui.widgets.render_cache import RenderCache

MARGIN_PIXELS = 8
ZOOM_PER_NOTCH = 1.08
KEY_MOVE_MM = 1
SAFE_LINES_PER_DIAMETER = 400  # the card's diameter over the width of that line

# The limits of the picture's radius, in card radii.
SMALLEST_SCALE = 0.3
LARGEST_SCALE = 8.0

MOVE = Message("Move the picture")
ZOOM = Message("Zoom")


class _Grab(NamedTuple):
    """How a drag began: where on the card, and with the picture placed how."""

    point: complex
    place: Placement


class BackCanvas(QWidget):
    """A drag is only drafted until the button is released, so that it is one undo step however long it takes."""

    drafted = Signal(object)  # a deck whose back is to be drawn, though it is not the session's

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("The back"))
        self._session = session
        self._renders = renders
        self.back: Back | None = None
        self._pattern = DrawingPainter(renders)
        self._grab: _Grab | None = None
        renders.ready.connect(self.update)

    @property
    def place(self) -> Placement | None:
        """Return where the session's picture lies, in mm, or None if there is none to be moved."""
        deck = self._session.deck
        if not self.back or not self.back.place or deck.settings.back != "picture" or not deck.back_picture:
            return None
        return placement.place_picture(deck).place

    def show_back(self, back: Back | None) -> None:
        """Show this back, or nothing."""
        self.back = back
        has_pattern = back and back.part.pages and not back.place
        self._pattern.show(back.part.pages[0] if back and has_pattern else None)
        if back and back.place:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            self.setToolTip(tr("Drag, or use the arrow keys. Scroll, or press + and −, to zoom."))
        else:
            self.unsetCursor()
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.setToolTip("")
        self.update()

    def mapping(self) -> QTransform:
        """Return the transform from the card's mm to the widget's pixels."""
        deck = self.back.deck if self.back else self._session.deck
        return card_drawing.fit_transform(deck.settings.card, self._room())

    def zoom_to(self, scale: float, is_draft: bool = False) -> None:
        """Give the picture this radius, in card radii, and keep what lies at the card's middle in place."""
        place = self.place
        if not place:
            return
        zoom = clamp(scale, SMALLEST_SCALE, LARGEST_SCALE) * self._card_radius() / place.scale
        deck = self._with_picture_at(place.centre * zoom, place.scale * zoom)
        if is_draft:
            self.drafted.emit(deck)
        else:
            self._session.edit(ZOOM, lambda _: deck, gesture="zoom the back")

    def zoom_by(self, notches: float) -> None:
        """Zoom the picture as so many notches of the mouse wheel do."""
        place = self.place
        if place:
            self.zoom_to(place.scale * ZOOM_PER_NOTCH**notches / self._card_radius())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint a picture directly, so that it keeps up with the pointer. A pattern has too many shapes for that."""
        with painting.smooth_painter(self) as painter:
            if not self.back or not self.back.place:
                self._pattern.paint(painter, self._room())
                return
            painter.setTransform(self.mapping())
            painting.paint(painter, self.back.part.pages[0].items, self._renders.art)
            _paint_safe_zone(painter, self.back)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.place
        if place and event.button() == Qt.MouseButton.LeftButton:
            self._grab = _Grab(self._point_at(event), place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab:
            self.drafted.emit(self._dragged(self._grab, event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grab = self._grab
        self._grab = None
        if not grab:
            return
        if self.place and self._point_at(event) != grab.point:  # a mere click leaves the placing automatic
            self._session.edit(MOVE, lambda _: self._dragged(grab, event))
        self.drafted.emit(self._session.deck)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if wheel_notches(event):
            self.zoom_by(wheel_notches(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        place = self.place
        if place and key in ARROW_KEYS:
            deck = self._with_picture_at(place.centre + KEY_MOVE_MM * ARROW_KEYS[key], place.scale)
            self._session.edit(MOVE, lambda _: deck, gesture="move the back")
        elif key in ZOOM_KEYS:
            self.zoom_by(ZOOM_KEYS[key])
        else:
            super().keyPressEvent(event)

    def _room(self) -> QRectF:
        return painting.inset(QRectF(self.rect()), MARGIN_PIXELS)

    def _card_radius(self) -> float:
        return self._session.deck.settings.diameter / 2

    def _point_at(self, event: QMouseEvent) -> complex:
        """Return the point under the pointer, in the mm by which the picture is placed."""
        inset = self.back.inset if self.back else 1
        return card_drawing.to_card(self.mapping(), event.position()) / inset

    def _dragged(self, grab: _Grab, event: QMouseEvent) -> Deck:
        return self._with_picture_at(grab.place.centre + self._point_at(event) - grab.point, grab.place.scale)

    def _with_picture_at(self, centre: complex, scale: float) -> Deck:
        """Return the deck with its picture at this place, in mm. The picture is never let slide quite off the card."""
        radius = self._card_radius()
        furthest = max(scale, radius)
        if abs(centre) > furthest:
            centre *= furthest / abs(centre)
        x, y, size = (round(mm / radius, 4) for mm in (centre.real, centre.imag, scale))
        deck = self._session.deck
        return replace(deck, back_framing=deck.back_framing._replace(fit=(x, y, size)))


def _paint_safe_zone(painter: QPainter, back: Back) -> None:
    """Paint the line within which nothing is cut off: white dashes over a dark line, to show on any picture."""
    settings = back.deck.settings
    path = painting.qt_path(settings.card.outline(-settings.margin))
    width = settings.diameter / SAFE_LINES_PER_DIAMETER
    painter.scale(back.inset, back.inset)
    painter.strokePath(path, QPen(QColor(0, 0, 0, 128), width, Qt.PenStyle.SolidLine))
    painter.strokePath(path, QPen(QColor("white"), width, Qt.PenStyle.DashLine))
