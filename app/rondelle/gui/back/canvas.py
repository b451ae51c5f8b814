"""The back of a card, large. If it shows a photo, dragging moves that and scrolling zooms it."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget

from rondelle.base.geometry import Placement, clamp, transform_curve
from rondelle.base.messages import Message
from rondelle.deck.back import placement, portrait
from rondelle.gui.back import choices, layers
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
WHEEL_REST_MS = 150  # after which a turn of the wheel counts as over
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
    """A drag or a scroll is only a draft until it ends, so that it is one undo step, and nothing else is redrawn."""

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("The back"))
        self._session = session
        self._renders = renders
        self.back: Back | None = None
        self._below = DrawingPainter(renders)  # or the whole back, if nothing on it moves
        self._above = DrawingPainter(renders)
        self._draft: Placement | None = None  # where the picture is while it is held
        self._grab: _Grab | None = None
        self._wheel_rest = QTimer(self, singleShot=True, interval=WHEEL_REST_MS)
        self._wheel_rest.timeout.connect(self._end_scroll)
        renders.ready.connect(self.update)
        session.changed.connect(self.drop_draft)

    @property
    def place(self) -> Placement | None:
        """Return where the session's picture lies, in mm, or None if there is none to be moved."""
        deck = self._session.deck
        if not self.back or not self.back.place or not choices.shows_picture(deck) or portrait.sticker(deck):
            return None
        return placement.place_picture(deck).place

    def show_back(self, back: Back | None) -> None:
        """Show this back, or nothing."""
        self.back = back
        sandwich = back.sandwich if back else None
        whole = back.part.front if back else None
        self._below.show(sandwich.below if sandwich else whole)
        self._above.show(sandwich.above if sandwich else None)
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
        zoomed = self._within_reach(place.centre * zoom, place.scale * zoom)
        if is_draft:
            self._show_draft(zoomed)
        else:
            self._put_picture(ZOOM, zoomed, gesture="zoom the back")

    def drop_draft(self) -> None:
        """Show the picture where the deck has it again."""
        self._wheel_rest.stop()
        self._show_draft(None)

    def zoom_by(self, notches: float) -> None:
        """Zoom the picture as so many notches of the mouse wheel do."""
        place = self.place
        if place:
            self.zoom_to(place.scale * ZOOM_PER_NOTCH**notches / self._card_radius())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint a photo directly, so that it keeps up with the pointer. The look's many shapes come as two images."""
        back = self.back
        with painting.smooth_painter(self) as painter:
            self._below.paint(painter, self._room())
            if not back or not back.place:
                return
            painter.setTransform(self.mapping())
            if back.sandwich:
                picture = layers.moved(back.sandwich.picture, self._newest_place() or back.place)
                painting.paint(painter, [picture], self._renders.art)
            _paint_safe_zone(painter, back)
            painter.resetTransform()
            self._above.paint(painter, self._room())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._end_scroll()
        place = self.place
        if place and event.button() == Qt.MouseButton.LeftButton:
            self._grab = _Grab(self._point_at(event), place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grab:
            self._show_draft(self._dragged(self._grab, event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grab = self._grab
        self._grab = None
        if not grab:
            return
        if self.place and self._point_at(event) != grab.point:  # a mere click leaves the placing automatic
            self._put_picture(MOVE, self._dragged(grab, event))
        self.drop_draft()

    def wheelEvent(self, event: QWheelEvent) -> None:
        place = self._draft or self.place
        if place and wheel_notches(event) and not self._grab:
            self.zoom_to(place.scale * ZOOM_PER_NOTCH ** wheel_notches(event) / self._card_radius(), is_draft=True)
            self._wheel_rest.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        place = self.place
        if place and key in ARROW_KEYS:
            step = KEY_MOVE_MM * ARROW_KEYS[key] / placement.window(self._session.deck.settings).scale
            self._put_picture(MOVE, self._within_reach(place.centre + step, place.scale), gesture="move the back")
        elif key in ZOOM_KEYS:
            self.zoom_by(ZOOM_KEYS[key])
        else:
            super().keyPressEvent(event)

    def _end_scroll(self) -> None:
        if self._draft:
            self._put_picture(ZOOM, self._draft, gesture="zoom the back")
        self.drop_draft()

    def _room(self) -> QRectF:
        return painting.inset(QRectF(self.rect()), MARGIN_PIXELS)

    def _card_radius(self) -> float:
        return self._session.deck.settings.diameter / 2

    def _point_at(self, event: QMouseEvent) -> complex:
        """Return the point under the pointer, in the mm by which the picture is placed."""
        window = placement.window(self._session.deck.settings)
        return (card_drawing.to_card(self.mapping(), event.position()) - window.centre) / window.scale

    def _newest_place(self) -> Placement | None:
        """Return where the user has put the picture, which the drawing may not have caught up with."""
        deck = self._session.deck
        is_same_picture = self.back is not None and self.back.deck.back_picture is deck.back_picture
        is_placed_by_hand = not isinstance(deck.back_framing.fit, str)
        return self._draft or (self.place if is_same_picture and is_placed_by_hand else None)

    def _show_draft(self, place: Placement | None) -> None:
        self._draft = place
        self.update()

    def _dragged(self, grab: _Grab, event: QMouseEvent) -> Placement:
        return self._within_reach(grab.place.centre + self._point_at(event) - grab.point, grab.place.scale)

    def _within_reach(self, centre: complex, scale: float) -> Placement:
        """Return this place, in mm, or the nearest at which the picture has not slid quite off the card."""
        furthest = max(scale, self._card_radius())
        if abs(centre) > furthest:
            centre *= furthest / abs(centre)
        return Placement(centre.real, centre.imag, scale)

    def _put_picture(self, name: Message, place: Placement, gesture: str = "") -> None:
        fit = choices.fit_by_hand(self._session.deck.settings, place.centre, place.scale)
        self._session.edit(name, lambda deck: choices.with_fit(deck, fit), gesture)


def _paint_safe_zone(painter: QPainter, back: Back) -> None:
    """Paint the line within which nothing is cut off: white dashes over a dark line, to show on any picture."""
    settings = back.deck.settings
    path = painting.qt_path(transform_curve(placement.safe_outline(back.deck), placement.window(settings)))
    width = settings.diameter / SAFE_LINES_PER_DIAMETER
    painter.strokePath(path, QPen(QColor(0, 0, 0, 128), width, Qt.PenStyle.SolidLine))
    painter.strokePath(path, QPen(QColor("white"), width, Qt.PenStyle.DashLine))
