"""Try the deck before cutting it: click the match, against the clock."""

import random

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QColor, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from rondelle.deck.model import Card, Deck
from rondelle.designs.verify import RULES
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, Tabletop, button, column, label, row
from rondelle.gui.widgets.render_cache import RenderCache

ROUND_SECONDS = 60
PENALTY_SECONDS = 3
PAUSE_MS = 450
RIGHT, WRONG = "#23a04a", "#d1262e"


class PlayTable(QWidget):
    picked = Signal(int)

    def __init__(self, renders: RenderCache) -> None:
        super().__init__(accessibleName=tr("Cards to match"), focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(tr("The arrow keys choose a symbol, and Enter picks it."))
        self._renders = renders
        self.deck = Deck()
        self.cards: list[tuple[Card, float]] = []  # each with its turn
        self.marks: dict[int, str] = {}
        self._cursor: int | None = None
        renders.ready.connect(self.update)

    def mapping(self, n: int) -> QTransform:
        count, area = len(self.cards), QRectF(self.rect())
        columns = count if count == 2 or area.width() > 2 * area.height() else 2
        width, height = area.width() / columns, area.height() / -(-count // columns)
        cell = QRectF(n % columns * width + (width / 2 if n >= columns else 0), n // columns * height, width, height)
        return card_drawing.transform(self.deck.settings.card, cell.adjusted(6, 6, -6, -6)).rotate(self.cards[n][1])

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth(QPainter(self)) as painter:
            for n, (card, _) in enumerate(self.cards):
                painter.setTransform(self.mapping(n))
                painting.paint(painter, card_drawing.items(self.deck, card), self._renders.art)
                for spot in (spot for spot in card.spots if spot.symbol in self.marks):
                    card_drawing.ring(painter, [spot.placement], QColor(self.marks[spot.symbol]), 4)
                if n == 0 and self._cursor is not None:
                    card_drawing.ring(
                        painter, [card.spots[self._cursor % len(card.spots)].placement], QColor("#1565c0")
                    )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._cursor = None
        for n, (card, _) in enumerate(self.cards):
            slot = card_drawing.slot_at(self.deck, card, card_drawing.to_card(self.mapping(n), event.position()))
            if slot is not None:
                self.picked.emit(card.spots[slot].symbol)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1}
        key = Qt.Key(event.key())
        if key in steps:
            self._cursor = (self._cursor or 0) + steps[key]
            self.update()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self._cursor is not None and self.cards:
            spots = self.cards[0][0].spots
            self.picked.emit(spots[self._cursor % len(spots)].symbol)
        else:
            super().keyPressEvent(event)


class _Stage(Tabletop):
    """It becomes a window of its own, to fill the screen."""

    left = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isWindow() and event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F11):
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        QTimer.singleShot(0, self, self.left.emit)


class PlayView(Tabletop):
    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self.score, self._seconds = 0, ROUND_SECONDS
        self.table = PlayTable(renders)
        self.status = label(role="heading", wrap=True)
        self.again = button(tr("New game"), self._restart)
        self.full_screen = button("", self.toggle_full_screen)
        bar = row(self.status, STRETCH, self.again, self.full_screen)
        bar.setStretch(0, 8)
        layout = column(bar, self.table, margin=8)
        layout.setStretch(1, 1)
        self.stage = _Stage()
        self.stage.setLayout(layout)
        self.stage.left.connect(self.toggle_full_screen)
        self.setLayout(column(self.stage))
        self.setFocusProxy(self.table)
        self._dress(is_full=False)
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(lambda: self._spend(1))
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._deal)
        self.table.picked.connect(self._pick)
        session.previewed.connect(self._follow_deck)

    def match(self) -> set[int]:
        return set.intersection(*({spot.symbol for spot in card.spots} for card, _ in self.table.cards))

    def toggle_full_screen(self) -> None:
        is_full = not self.stage.isWindow()
        self.stage.setWindowFlag(Qt.WindowType.Window, is_full)
        self._dress(is_full)
        if is_full:
            self.stage.setGeometry(self.screen().geometry())  # that of the window, which may be the projector
            self.stage.showFullScreen()
        else:
            self.stage.showNormal()
        self.stage.window().activateWindow()
        self.table.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.stage.isWindow():
            self._clock.stop()

    def _dress(self, is_full: bool) -> None:
        """The score must be read from the back of a room."""
        self.full_screen.setText(tr("Leave full screen") if is_full else tr("Full screen"))
        self.status.setProperty("role", "score" if is_full else "heading")
        self.status.style().polish(self.status)

    def _follow_deck(self) -> None:
        if self._session.preview.complete:
            self.table.deck = self._session.preview.deck
            self._restart()

    def _restart(self) -> None:
        self._clock.stop()
        self._pause.stop()
        self.score, self._seconds = 0, ROUND_SECONDS
        self._deal()
        if not self.table.cards:
            self.status.clear()
        elif self.table.deck.settings.game == "twin":
            self.status.setText(tr("Click both matches to start the clock."))
        else:
            self.status.setText(tr("Click the match to start the clock."))

    def _deal(self) -> None:
        deck, count = self.table.deck, RULES[self.table.deck.settings.game][0]
        step = {"circle": 1, "hexagon": 60, "square": 90, "rectangle": 180}[deck.settings.shape]
        limit = 360 if deck.settings.rotation >= 180 else 1
        chosen = random.sample(deck.kept, count) if len(deck.kept) >= count else []
        self.table.cards, self.table.marks = [(card, random.randrange(0, limit, step)) for card in chosen], {}
        self.table.update()

    def _pick(self, symbol: int) -> None:
        if self._pause.isActive() or self._seconds <= 0:
            return
        if not self._clock.isActive():
            self._clock.start()
        found = {each for each, mark in self.table.marks.items() if mark == RIGHT}
        is_right = symbol in self.match()
        self.table.marks = dict.fromkeys(found, RIGHT) | {symbol: RIGHT if is_right else WRONG}
        if is_right and found | {symbol} == self.match():
            self.score += 1
            self._pause.start()
        self._spend(0 if is_right else PENALTY_SECONDS)
        self.table.update()

    def _spend(self, seconds: int) -> None:
        self._seconds -= seconds
        if self._seconds > 0:
            self.status.setText(
                tr("Found: {score}     Seconds left: {seconds}", score=self.score, seconds=self._seconds)
            )
            return
        self._clock.stop()
        self.status.setText(tr("Time is up. Matches found: {score}", score=self.score))
        self.table.marks = dict.fromkeys(self.match(), RIGHT)
        self.table.update()
