"""One card, large. A symbol can be dragged, turned and resized, while the others flow out of its way."""

import cmath
import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from rondelle.base.geometry import Placement, clamp
from rondelle.base.messages import Message
from rondelle.deck import edits, layout_policy
from rondelle.deck.model import Card, Deck
from rondelle.export.drawing import INK
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.navigation import ARROW_KEYS, ZOOM_KEYS
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.layout.drag import DragSolver

FRAME_MS = 16
HANDLE_RADIUS_PIXELS = 8
HANDLE_REACH_PIXELS = 17.6  # across plus down, from the handle's centre
HANDLE_DIRECTION = cmath.rect(1, -math.pi / 4)  # at the symbol's top right
LEAST_DRAG_MM = 0.5  # a shorter one is a click, and no edit

# The limits of a symbol's radius, as shares of the card's diameter.
SMALLEST_RADIUS = 0.03
LARGEST_RADIUS = 0.42

# What one press of a key does.
KEY_MOVE_MM = 1.5
KEY_SCALE = 1.06
KEY_TURN_RADIANS = math.radians(10)
_TURN_KEYS = {Qt.Key.Key_Period: 1, Qt.Key.Key_Comma: -1}


class ShownCard(NamedTuple):
    """The card on the canvas, and the deck that gives it its symbols and settings."""

    deck: Deck
    card: Card


class _Grab(NamedTuple):
    """How a drag began: where on the card, with the symbol placed how, and whether on its handle."""

    point: complex
    placement: Placement
    is_on_handle: bool


class CardCanvas(QWidget):
    """While a symbol moves, only `shown` changes. The deck gets the result as one edit when the user lets go."""

    selection_changed = Signal()

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("Card"), focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True)
        self.setAccessibleDescription(
            tr("Space picks a symbol. Arrows move it, + and - size it, comma and full stop turn it.")
        )
        self._session = session
        self._renders = renders
        self.index = 0  # of the card, among the dealt ones
        self.slot: int | None = None  # the index of the selected symbol on the card
        self.shown: ShownCard | None = None
        self._grab: _Grab | None = None
        self._solver: DragSolver | None = None  # exists only while a symbol is being moved
        self._target = Placement()  # where the user wants that symbol
        self._frame_timer = QTimer(self, interval=FRAME_MS)
        self._frame_timer.timeout.connect(self._advance_frame)
        renders.ready.connect(self.update)
        session.changed.connect(self._abandon_move)

    @property
    def is_editable(self) -> bool:
        """Return whether the card is packed for the deck as it is now."""
        preview = self._session.preview
        return preview.deck is self._session.deck and self.index in preview.ready

    def refresh(self) -> None:
        """Show the card from the session's preview. While it is being packed again, the old one stays."""
        preview = self._session.preview
        deck = preview.deck
        if self.index in preview.ready and not self._solver:
            self.shown = ShownCard(deck, deck.dealt[self.index])
        elif deck.obstacle or not deck.dealt:
            self.shown = None
        if not self.shown or (self.slot is not None and self.slot >= len(self.shown.card.spots)):
            self.slot = None
        self.update()

    def mapping(self) -> QTransform:
        """Return the transform from the card's mm to the widget's pixels."""
        deck = self.shown.deck if self.shown else self._session.deck
        room = QRectF(self.rect()).adjusted(16, 12, -16, -12)
        return card_drawing.fit_transform(deck.settings.card, room)

    def selected_placement(self) -> Placement | None:
        """Return where the selected symbol lies, if one is selected."""
        if not self.shown or self.slot is None:
            return None
        return self.shown.card.spots[self.slot].placement

    def handle_position(self) -> QPointF | None:
        """Return where in the widget the selected symbol's handle is. It sits on the ring around the symbol."""
        selected = self.selected_placement()
        if not selected:
            return None
        ring_radii = 1 + card_drawing.RING_GAP_MM / selected.scale
        point = selected.centre + selected.factor * HANDLE_DIRECTION * ring_radii
        return self.mapping().map(QPointF(point.real, point.imag))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.shown:
            return
        deck, card = self.shown
        accent = self.palette().accent().color()
        mapping = self.mapping()
        with painting.smooth_painter(self) as painter:
            painter.setTransform(mapping)
            painting.paint(painter, card_drawing.draw_card(deck, card), self._renders.art)
            card_drawing.paint_rings(painter, [self.selected_placement()], accent, width_pixels=1.5)
            painter.resetTransform()
            for slot, placement in enumerate(card.layout):
                if slot in card.pins:
                    _paint_pin(painter, mapping.map(QPointF(placement.x, placement.y)), accent)
            handle = self.handle_position()
            if handle:
                _paint_handle(painter, handle, accent)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (self.shown and self.is_editable and event.button() == Qt.MouseButton.LeftButton):
            return
        point = card_drawing.to_card(self.mapping(), event.position())
        is_on_handle = self._is_on_handle(event.position())
        if not is_on_handle:
            self._select(self._slot_at(point))
        selected = self.selected_placement()
        if selected:
            self._grab = _Grab(point, selected, is_on_handle)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = card_drawing.to_card(self.mapping(), event.position())
        if self._grab:
            self._drag_to(point, self._grab)
        elif self._is_on_handle(event.position()):
            self.setCursor(Qt.CursorShape.SizeAllCursor)
        elif self._slot_at(point) is not None:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self.setCursor(Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grab = None
        self._commit_move()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        movable = self.selected_placement() if self.is_editable else None
        if key == Qt.Key.Key_Space and self.shown and not self._solver:
            following = 0 if self.slot is None else self.slot + 1
            self._select(following % len(self.shown.card.spots))
        elif key == Qt.Key.Key_Escape:
            self._abandon_move()
        elif movable and key in ARROW_KEYS:
            self._move(movable, shift=KEY_MOVE_MM * ARROW_KEYS[key])
        elif movable and key in ZOOM_KEYS:
            self._move(movable, factor=KEY_SCALE ** ZOOM_KEYS[key])
        elif movable and key in _TURN_KEYS:
            self._move(movable, factor=cmath.rect(1, KEY_TURN_RADIANS * _TURN_KEYS[key]))
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and not self._grab:
            self._commit_move()

    def _slot_at(self, point: complex) -> int | None:
        if not self.shown:
            return None
        return card_drawing.slot_at(self.shown.deck, self.shown.card, point)

    def _is_on_handle(self, position: QPointF) -> bool:
        handle = self.handle_position()
        return handle is not None and (position - handle).manhattanLength() < HANDLE_REACH_PIXELS

    def _select(self, slot: int | None) -> None:
        self.slot = slot
        self.selection_changed.emit()
        self.update()

    def _drag_to(self, point: complex, grab: _Grab) -> None:
        if not self._solver and abs(point - grab.point) <= LEAST_DRAG_MM:
            return
        if grab.is_on_handle:
            centre = grab.placement.centre
            self._move(grab.placement, factor=(point - centre) / (grab.point - centre))
        else:
            self._move(grab.placement, shift=point - grab.point)

    def _move(self, start: Placement, shift: complex = 0, factor: complex = 1) -> None:
        """Aim the selected symbol at `start` moved by `shift` mm, and scaled and turned by the complex `factor`."""
        assert self.shown and self.slot is not None
        deck, card = self.shown
        diameter = deck.settings.diameter
        centre = start.centre + shift
        scale = clamp(start.scale * abs(factor), SMALLEST_RADIUS * diameter, LARGEST_RADIUS * diameter)
        angle = start.angle + math.degrees(cmath.phase(factor))
        self._target = Placement(centre.real, centre.imag, scale, angle)
        if not self._solver:
            job = layout_policy.packer_job(deck, self.index, card.layout)
            self._solver = DragSolver(job, card.layout, deck.settings.constraints, self.slot)
            self._frame_timer.start()

    def _advance_frame(self) -> None:
        if self._solver and self.shown:
            layout = self._solver.move(self._target)
            self.shown = self.shown._replace(card=self.shown.card.with_layout(layout, None))
            self.update()

    def _commit_move(self) -> None:
        solver = self._solver
        if not solver:
            return
        self._advance_frame()
        self._solver = None
        self._frame_timer.stop()
        self._session.edit(Message("Arrange a card"), lambda deck: edits.arrange(deck, self.index, solver.finish()))
        # Show the result at once, without waiting for the deck to settle.
        if self.shown:
            arranged = self._session.deck.dealt[self.index]
            if arranged.is_arranged:
                self.shown = self.shown._replace(card=arranged)

    def _abandon_move(self) -> None:
        was_moving = self._solver is not None
        self._solver = None
        self._grab = None
        self._frame_timer.stop()
        if was_moving:
            self.refresh()


def _paint_pin(painter: QPainter, tip: QPointF, colour: QColor) -> None:
    painter.setPen(QPen(QColor(INK), 2.5))
    painter.drawLine(tip, tip + QPointF(8, -15))
    painter.setPen(QPen(QColor("white"), 2))
    painter.setBrush(colour)
    painter.drawEllipse(tip + QPointF(9, -17), 7, 7)


def _paint_handle(painter: QPainter, centre: QPointF, colour: QColor) -> None:
    painter.setPen(QPen(colour, 3))
    painter.setBrush(QColor("white"))
    painter.drawEllipse(centre, HANDLE_RADIUS_PIXELS, HANDLE_RADIUS_PIXELS)
