"""The "Play" view: try the deck before cutting it, by clicking each match against the clock."""

import math
import random
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QColor, QHideEvent, QKeyEvent, QMouseEvent, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from rondelle.deck.model import Card, Deck, Spot
from rondelle.designs.verify import RULES
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, TableBackdrop, button, change_role, column, label, row
from rondelle.gui.widgets.render_cache import RenderCache

ROUND_SECONDS = 60
PENALTY_SECONDS = 3
PAUSE_MS = 450  # for so long a found match is shown, before the next cards
CARD_MARGIN_PIXELS = 6

RIGHT_COLOUR = "#23a04a"
WRONG_COLOUR = "#d1262e"
CURSOR_COLOUR = "#1565c0"

# The smallest turn, in degrees, that leaves the outline of each shape of card as it was.
_SYMMETRY_DEGREES = {"circle": 1, "hexagon": 60, "square": 90, "rectangle": 180}
_CURSOR_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}
_PICK_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class TurnedCard(NamedTuple):
    """A card as it lies on the table."""

    card: Card
    degrees: float


class PlayTable(QWidget):
    """Shows two or three cards, and tells which symbol the player picks by mouse or keyboard."""

    picked = Signal(int)  # a symbol's id

    def __init__(self, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("Cards to match"), focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(tr("The arrow keys choose a symbol, and Enter picks it."))
        self._renders = renders
        self.deck = Deck()
        self.cards: list[TurnedCard] = []
        self.ring_colours: dict[int, str] = {}  # by symbol id
        self._cursor: int | None = None  # counts through the first card's symbols, once an arrow key is used
        renders.ready.connect(self.update)

    def mapping(self, index: int) -> QTransform:
        """Return the transform from a card's mm to the widget's pixels. Without room for a row, a third lies below."""
        count = len(self.cards)
        is_wide = self.width() > 2 * self.height()
        columns = count if is_wide else 2
        cell_width = self.width() / columns
        cell_height = self.height() / math.ceil(count / columns)
        line, place = divmod(index, columns)
        cell = QRectF(place * cell_width, line * cell_height, cell_width, cell_height)
        if line > 0:
            cell.translate(cell_width / 2, 0)
        upright = card_drawing.fit_transform(self.deck.settings.card, painting.inset(cell, CARD_MARGIN_PIXELS))
        return upright.rotate(self.cards[index].degrees)

    def paintEvent(self, event: QPaintEvent) -> None:
        at_cursor = self._spot_at_cursor()
        with painting.smooth_painter(self) as painter:
            for index, (card, _) in enumerate(self.cards):
                painter.setTransform(self.mapping(index))
                painting.paint(painter, card_drawing.draw_card(self.deck, card), self._renders.art)
                for spot in card.spots:
                    if spot.symbol in self.ring_colours:
                        colour = QColor(self.ring_colours[spot.symbol])
                        card_drawing.paint_rings(painter, [spot.placement], colour, width_pixels=4)
                if index == 0 and at_cursor:
                    card_drawing.paint_rings(painter, [at_cursor.placement], QColor(CURSOR_COLOUR))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._cursor = None
        for index, (card, _) in enumerate(self.cards):
            point = card_drawing.to_card(self.mapping(index), event.position())
            slot = card_drawing.slot_at(self.deck, card, point)
            if slot is not None:
                self.picked.emit(card.spots[slot].symbol)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        at_cursor = self._spot_at_cursor()
        if key in _CURSOR_STEPS:
            self._cursor = (self._cursor or 0) + _CURSOR_STEPS[key]
            self.update()
        elif key in _PICK_KEYS and at_cursor:
            self.picked.emit(at_cursor.symbol)
        else:
            super().keyPressEvent(event)

    def _spot_at_cursor(self) -> Spot | None:
        if self._cursor is None or not self.cards:
            return None
        spots = self.cards[0].card.spots
        return spots[self._cursor % len(spots)]


class _Stage(TableBackdrop):
    """Holds the whole game, and becomes a window of its own to fill the screen."""

    leave_asked = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isWindow() and event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F11):
            self.leave_asked.emit()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        QTimer.singleShot(0, self, self.leave_asked.emit)


class PlayView(TableBackdrop):
    """Deals the cards, and keeps the score and the time."""

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self.score = 0
        self._seconds_left = ROUND_SECONDS
        self.table = PlayTable(renders)
        self.status = label(role="heading", wrap=True)
        self.again = button(tr("New game"), self._restart, tip=tr("Start again, with a full minute."))
        self.full_screen = button(tr("Full screen"), self.toggle_full_screen, icon="full-screen")
        self.full_screen.setToolTip(tr("For a projector or a whiteboard. Esc comes back."))

        bar = row(self.status, STRETCH, self.again, self.full_screen)
        bar.setStretchFactor(self.status, 8)
        self.stage = _Stage()
        self.stage.setLayout(column(bar, self.table, margin=8, grow=self.table))
        self.setLayout(column(self.stage))

        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(lambda: self._spend_time(1))
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._deal)
        self.stage.leave_asked.connect(self.toggle_full_screen)
        self.table.picked.connect(self._judge)
        session.previewed.connect(self._follow_deck)

    def match(self) -> set[int]:
        """Return the ids of the symbols that the cards on the table share."""
        return card_drawing.shared_symbols([turned.card for turned in self.table.cards])

    def toggle_full_screen(self) -> None:
        """Play on the whole screen, or return to the window."""
        if self.stage.isWindow():
            self.stage.setWindowFlag(Qt.WindowType.Window, False)
            self.full_screen.setText(tr("Full screen"))
            change_role(self.status, "heading")
            self.stage.showNormal()
        else:
            self.stage.setWindowFlag(Qt.WindowType.Window, True)
            self.full_screen.setText(tr("Leave full screen"))
            change_role(self.status, "score")  # large, to be read from the back of a room
            self.stage.setGeometry(self.screen().geometry())  # the window's own screen, which may be a projector
            self.stage.showFullScreen()
        self.stage.window().activateWindow()
        self.table.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.stage.isWindow():
            self._clock.stop()

    def _follow_deck(self) -> None:
        if self._session.preview.complete:
            self.table.deck = self._session.preview.deck
            self._restart()

    def _restart(self) -> None:
        self._clock.stop()
        self._pause.stop()
        self.score = 0
        self._seconds_left = ROUND_SECONDS
        self._deal()
        if not self.table.cards:
            self.status.clear()
        elif self.table.deck.settings.game == "twin":
            self.status.setText(tr("Click both matches to start the clock."))
        else:
            self.status.setText(tr("Click the match to start the clock."))

    def _deal(self) -> None:
        deck = self.table.deck
        cards_per_match, _ = RULES[deck.settings.game]
        self.table.cards = []
        if len(deck.kept) >= cards_per_match:
            chosen = random.sample(deck.kept, cards_per_match)
            self.table.cards = [TurnedCard(card, _random_turn(deck)) for card in chosen]
        self.table.ring_colours = {}
        self.table.update()

    def _judge(self, symbol: int) -> None:
        """Ring the picked symbol as right or wrong. Once every shared symbol is found, score and deal again."""
        if self._pause.isActive() or self._seconds_left <= 0:
            return
        if not self._clock.isActive():
            self._clock.start()
        match = self.match()
        rings = {found: colour for found, colour in self.table.ring_colours.items() if colour == RIGHT_COLOUR}
        self.table.ring_colours = rings
        if symbol in match:
            rings[symbol] = RIGHT_COLOUR
            if rings.keys() == match:
                self.score += 1
                self._pause.start()
            self._spend_time(0)
        else:
            rings[symbol] = WRONG_COLOUR
            self._spend_time(PENALTY_SECONDS)
        self.table.update()

    def _spend_time(self, seconds: int) -> None:
        """Take seconds off the clock and show the score. When none are left, reveal the match."""
        self._seconds_left -= seconds
        if self._seconds_left > 0:
            text = tr("Found: {score}     Seconds left: {seconds}", score=self.score, seconds=self._seconds_left)
            self.status.setText(text)
            return
        self._clock.stop()
        self.status.setText(tr("Time is up. Matches found: {score}", score=self.score))
        self.table.ring_colours = dict.fromkeys(self.match(), RIGHT_COLOUR)
        self.table.update()


def _random_turn(deck: Deck) -> int:
    """Return a turn for a card, in degrees. Cards stay upright if the deck limits how far its symbols turn."""
    if deck.settings.rotation < 180:
        return 0
    return random.randrange(0, 360, _SYMMETRY_DEGREES[deck.settings.shape])
