"""One card, large: drag, turn and resize a symbol while the others flow out of its way."""

import cmath
import math

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from rondelle.base.geometry import Placement
from rondelle.base.messages import Message
from rondelle.deck import edits, layout_policy
from rondelle.deck.model import Card, Deck
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, Tabletop, button, column, label, row
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.layout.drag import DragSolver

FRAME_MS = 16
KNOB_PIXELS = 11
KNOB_WAY = cmath.rect(1, -math.pi / 4)
SMALLEST_SHARE, LARGEST_SHARE = 0.03, 0.42  # of the card's diameter, for a symbol's radius
LEAST_DRAG_MM = 0.5
# Each key moves by so many mm, and scales and turns by a complex factor.
_KEYS = {
    Qt.Key.Key_Left: (-1.5, 1),
    Qt.Key.Key_Right: (1.5, 1),
    Qt.Key.Key_Up: (-1.5j, 1),
    Qt.Key.Key_Down: (1.5j, 1),
    Qt.Key.Key_Plus: (0, 1.06),
    Qt.Key.Key_Equal: (0, 1.06),
    Qt.Key.Key_Minus: (0, 1 / 1.06),
    Qt.Key.Key_Period: (0, cmath.rect(1, math.pi / 18)),
    Qt.Key.Key_Comma: (0, cmath.rect(1, -math.pi / 18)),
}


class CardCanvas(QWidget):
    selection_changed = Signal()

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("Card"), focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True)
        self.setAccessibleDescription(
            tr("Space picks a symbol. Arrows move it, + and - size it, comma and full stop turn it.")
        )
        self._session, self._renders = session, renders
        self.number = 0
        self.slot: int | None = None
        self.shown: tuple[Deck, Card] | None = None
        self._grab: tuple[complex, Placement, bool] | None = None  # where, what, and whether by the knob
        self._flow: DragSolver | None = None
        self._wanted = Placement()
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._advance)
        renders.ready.connect(self.update)
        session.changed.connect(self._let_go)

    @property
    def is_editable(self) -> bool:
        return self._session.preview.deck is self._session.deck and self.number in self._session.preview.ready

    def refresh(self) -> None:
        deck, ready = self._session.preview[:2]
        if self.number in ready and not self._flow:
            self.shown = deck, deck.dealt[self.number]
        elif deck.obstacle or not deck.dealt:
            self.shown = None
        if not self.shown or (self.slot or 0) >= len(self.shown[1].spots):
            self.slot = None
        self.update()

    def mapping(self) -> QTransform:
        shape = (self.shown[0] if self.shown else self._session.deck).settings.card
        return card_drawing.transform(shape, QRectF(self.rect()).adjusted(16, 12, -16, -12))

    def held(self) -> Placement | None:
        return self.shown[1].spots[self.slot].placement if self.shown and self.slot is not None else None

    def knob(self) -> QPointF | None:
        if not (held := self.held()):
            return None
        point = held.centre + held.factor * KNOB_WAY * (1 + 0.6 / held.scale)
        return self.mapping().map(QPointF(point.real, point.imag))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.shown:
            return
        deck, card = self.shown
        accent, mapping = self.palette().accent().color(), self.mapping()
        with painting.smooth(QPainter(self)) as painter:
            painter.setTransform(mapping)
            painting.paint(painter, card_drawing.items(deck, card), self._renders.art)
            card_drawing.ring(painter, [self.held()], accent, 1.5)
            painter.resetTransform()
            painter.setBrush(accent)
            for pin in (placement for slot, placement in enumerate(card.layout) if slot in card.pins):
                point = mapping.map(QPointF(pin.x, pin.y))
                painter.setPen(QPen(QColor("#23252b"), 2.5))
                painter.drawLine(point, point + QPointF(8, -15))
                painter.setPen(QPen(QColor("white"), 2))
                painter.drawEllipse(point + QPointF(9, -17), 7, 7)
            if knob := self.knob():
                painter.setPen(QPen(accent, 3))
                painter.setBrush(QColor("white"))
                painter.drawEllipse(knob, KNOB_PIXELS - 3, KNOB_PIXELS - 3)

    def _is_on_knob(self, position: QPointF) -> bool:
        knob = self.knob()
        return knob is not None and (position - knob).manhattanLength() < 1.6 * KNOB_PIXELS

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (self.shown and self.is_editable and event.button() == Qt.MouseButton.LeftButton):
            return
        point, by_knob = (
            card_drawing.to_card(self.mapping(), event.position()),
            self._is_on_knob(event.position()),
        )
        if not by_knob:
            self._select(card_drawing.slot_at(*self.shown, point))
        if held := self.held():
            self._grab = point, held, by_knob

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = card_drawing.to_card(self.mapping(), event.position())
        if not self._grab:
            over = self.shown and card_drawing.slot_at(*self.shown, point) is not None
            shape = Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.ArrowCursor
            self.setCursor(Qt.CursorShape.SizeAllCursor if self._is_on_knob(event.position()) else shape)
            return
        start, held, by_knob = self._grab
        if self._flow or abs(point - start) > LEAST_DRAG_MM:  # a click is no edit
            factor = (point - held.centre) / (start - held.centre) if by_knob else 1
            self._steer(held, 0 if by_knob else point - start, factor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grab = None
        self._commit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Space and self.shown and not self._flow:
            self._select(0 if self.slot is None else (self.slot + 1) % len(self.shown[1].spots))
        elif key == Qt.Key.Key_Escape:
            self._let_go()
        elif key in _KEYS and (held := self.held()) and self.is_editable:
            self._steer(held, *_KEYS[key])
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and not self._grab:
            self._commit()

    def _select(self, slot: int | None) -> None:
        self.slot = slot
        self.selection_changed.emit()
        self.update()

    def _steer(self, held: Placement, shift: complex, factor: complex) -> None:
        assert self.shown and self.slot is not None
        deck, card = self.shown
        centre, diameter = held.centre + shift, deck.settings.diameter
        scale = min(max(held.scale * abs(factor), SMALLEST_SHARE * diameter), LARGEST_SHARE * diameter)
        self._wanted = Placement(centre.real, centre.imag, scale, held.angle + math.degrees(cmath.phase(factor)))
        if not self._flow:
            self._flow = DragSolver(
                layout_policy.packer_job(deck, self.number, card.layout), card.layout, deck.settings.rules, self.slot
            )
            self._frames.start()

    def _advance(self) -> None:
        if self._flow and self.shown:
            deck, card = self.shown
            self.shown = deck, card.with_layout(self._flow.move(self._wanted), None)
            self.update()

    def _commit(self) -> None:
        if flow := self._flow:
            self._advance()
            self._flow = None
            self._frames.stop()
            self._session.edit(Message("Arrange a card"), lambda deck: edits.arrange(deck, self.number, flow.finish()))
            if self.shown and self._session.deck.dealt[self.number].is_arranged:
                self.shown = self.shown[0], self._session.deck.dealt[self.number]

    def _let_go(self) -> None:
        was_flowing, self._flow, self._grab = self._flow, None, None
        self._frames.stop()
        if was_flowing:
            self.refresh()


class CardEditor(Tabletop):
    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self.canvas = CardCanvas(session, renders)
        self.title = label(role="heading")
        self.previous = button(tr("Previous"), lambda: self.open(self.canvas.number - 1))
        self.next = button(tr("Next"), lambda: self.open(self.canvas.number + 1))
        self.pin = button(tr("Pin"), self._toggle_pin)
        self.pin.setCheckable(True)
        self.pin.setToolTip(tr("A pinned symbol stays put when others move, and when the card is shuffled."))
        self.shuffle = button(tr("Shuffle this card"), self._shuffle)
        hint = label(tr("Drag a symbol to move it, and its handle to turn and resize it."), "quiet", wrap=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        hint.setToolTip(self.canvas.accessibleDescription())
        bar = row(self.previous, self.next, self.title, STRETCH, self.pin, self.shuffle)
        layout = column(bar, self.canvas, hint, margin=8, spacing=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.canvas)
        session.previewed.connect(self._refresh)
        session.changed.connect(self._enable)
        self.canvas.selection_changed.connect(self._enable)
        self._refresh()

    def open(self, number: int) -> None:
        self.canvas.number, self.canvas.slot = number % max(len(self._session.preview.deck.dealt), 1), None
        self._refresh()

    def _refresh(self) -> None:
        dealt = self._session.preview.deck.dealt
        if self.canvas.number >= len(dealt):
            self.canvas.number = 0
        self.canvas.refresh()
        so_far = [not card.dropped for card in dealt[: self.canvas.number + 1]]
        name = tr("Card {number}", number=sum(so_far)) if so_far and so_far[-1] else tr("Trimmed card")
        self.title.setText(name if self.canvas.shown else "")
        self._enable()

    def _enable(self) -> None:
        canvas = self.canvas
        self.shuffle.setEnabled(canvas.is_editable)
        self.pin.setEnabled(canvas.is_editable and canvas.slot is not None)
        self.pin.setChecked(bool(canvas.shown and canvas.slot in canvas.shown[1].pins))

    def _toggle_pin(self) -> None:
        number, slot, pinned = self.canvas.number, self.canvas.slot or 0, self.pin.isChecked()
        self._session.edit(Message("Pin"), lambda deck: edits.set_pinned(deck, number, slot, pinned))
        self.canvas.setFocus()

    def _shuffle(self) -> None:
        self._session.edit(Message("Shuffle a card"), lambda deck: edits.shuffle_cards(deck, [self.canvas.number]))
        self.canvas.setFocus()
