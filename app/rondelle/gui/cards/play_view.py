"""The "Play" view: try the deck before cutting it, or play it with a class on a projector."""

import random
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QPushButton

from rondelle.deck import roles
from rondelle.deck.model import Card, Deck
from rondelle.designs.verify import RULES
from rondelle.gui.cards import card_drawing
from rondelle.gui.cards.play_table import RIGHT_COLOUR, PlayTable, TurnedCard
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, TableBackdrop, button, centred_label, change_role, column, row
from rondelle.gui.widgets.choices import Segment, Segments
from rondelle.gui.widgets.render_cache import RenderCache

ROUND_SECONDS = 60
PENALTY_SECONDS = 3
WINNING_POINTS = 10  # of a team
PAUSE_MS = 450  # against the clock, a found match is shown for so long before the next cards

WRONG_COLOUR = "#d1262e"
TEAM_COLOURS = ("#1565c0", "#a84a00")  # white can be read on both, and the colour-blind tell them apart

# The type on the buttons below the cards, in pixels: in the window, and on the whole screen.
TEAM_TYPE = (18, 44)
ADVANCE_TYPE = (15, 26)

# The smallest turn, in degrees, that leaves the outline of each shape of card as it was.
_SYMMETRY_DEGREES = {"circle": 1, "hexagon": 60, "square": 90, "rectangle": 180}
_TEAM_KEYS = (Qt.Key.Key_1, Qt.Key.Key_2)
# A presenter's remote control sends Page Down.
_ADVANCE_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_PageDown, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Mode(Enum):
    TIMED = auto()
    UNTIMED = auto()
    TEAMS = auto()


class _Stage(TableBackdrop):
    """Holds the whole game, and becomes a window of its own to fill the screen."""

    leave_asked = Signal()
    advance_asked = Signal()
    point_given = Signal(int)  # to the team with this index

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.isWindow() and key in (Qt.Key.Key_Escape, Qt.Key.Key_F11):
            self.leave_asked.emit()
        elif event.isAutoRepeat():  # a key that is held down must not race through the cards
            event.accept()
        elif key in _ADVANCE_KEYS:
            self.advance_asked.emit()
        elif key in _TEAM_KEYS:
            self.point_given.emit(_TEAM_KEYS.index(Qt.Key(key)))
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        QTimer.singleShot(0, self, self.leave_asked.emit)


class PlayView(TableBackdrop):
    """Deals the cards, and keeps the scores and the time."""

    def __init__(self, session: Session, renders: RenderCache) -> None:
        super().__init__()
        self._session = session
        self.mode = Mode.TIMED
        self.score = 0
        self.team_scores = [0, 0]
        self._scorer: int | None = None  # the team that has the point for the cards on the table
        self._played: list[Card] = []  # the first card of each deal in the teams' round
        self._is_deck_used_up = False
        self._seconds_left = ROUND_SECONDS
        self.table = PlayTable(renders)
        self.status = centred_label(role="heading", wrap=True)
        self.modes = _make_modes()
        self.again = button(tr("New game"), self._start_again, tip=tr("Start again, with no points."))
        self.full_screen = button(tr("Full screen"), self.toggle_full_screen, icon="full-screen")
        self.full_screen.setToolTip(tr("For a projector or a whiteboard. Esc comes back."))
        self.advance = button("", self._advance, tip=tr("The space bar does this too."))
        self.teams = [self._make_team_button(team) for team in range(len(TEAM_COLOURS))]

        top = row(self.modes, STRETCH, self.again, self.full_screen)
        bottom = row(self.teams[0], STRETCH, self.advance, STRETCH, self.teams[1])
        self.stage = _Stage()
        self.stage.setLayout(column(top, self.status, self.table, bottom, margin=8, spacing=4, grow=self.table))
        self.setLayout(column(self.stage))

        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(lambda: self._spend_time(1))
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._deal)
        self.modes.picked.connect(self._set_mode)
        self.stage.leave_asked.connect(self.toggle_full_screen)
        self.stage.advance_asked.connect(self._advance)
        self.stage.point_given.connect(self._give_point)
        self.table.picked.connect(self._judge)
        session.previewed.connect(self._follow_deck)
        self.setFocusProxy(self.table)
        self.modes.show_value(self.mode)
        self._size_type()
        self._refresh()

    def match(self) -> set[int]:
        """Return the ids of the symbols that the cards on the table share."""
        return card_drawing.shared_symbols([turned.card for turned in self.table.cards])

    def toggle_full_screen(self) -> None:
        """Play on the whole screen, or return to the window."""
        if self.stage.isWindow():
            self.stage.setWindowFlag(Qt.WindowType.Window, False)
            self.full_screen.setText(tr("Full screen"))
            self.stage.showNormal()
        else:
            self.stage.setWindowFlag(Qt.WindowType.Window, True)
            self.full_screen.setText(tr("Leave full screen"))
            self.stage.setGeometry(self.screen().geometry())  # the window's own screen, which may be a projector
            self.stage.showFullScreen()
        self._size_type()
        self.stage.window().activateWindow()
        self.table.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.stage.isWindow():
            self._clock.stop()

    def _make_team_button(self, team: int) -> QPushButton:
        tip = tr("Give this team the point. The key {number} does this too.", number=team + 1)
        return button("", partial(self._give_point, team), tip=tip)

    def _size_type(self) -> None:
        """On the whole screen, make the scores large enough to be read from the back of a room."""
        is_large = self.stage.isWindow()
        change_role(self.status, "score" if is_large else "heading")
        self.advance.setStyleSheet(f"QPushButton {{ font-size: {ADVANCE_TYPE[is_large]}px; font-weight: 700; }}")
        for team_button, colour in zip(self.teams, TEAM_COLOURS):
            style = f"font-size: {TEAM_TYPE[is_large]}px; font-weight: 800; color: white; background: {colour};"
            team_button.setStyleSheet(f"QPushButton {{ {style} }}")

    def _follow_deck(self) -> None:
        preview = self._session.preview
        if not preview.complete:
            return
        is_same_game = preview.deck == self.table.deck and preview.deck.kept == self.table.deck.kept
        self.table.deck = preview.deck
        if not is_same_game:  # a check that ends in the background must not wipe the scores
            self._restart()

    def _set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self._restart()
        if self.modes.underMouse():  # else the arrow keys are choosing, and may go on
            self.table.setFocus()

    def _start_again(self) -> None:
        self._restart()
        self.table.setFocus()

    def _restart(self) -> None:
        self._clock.stop()
        self.score = 0
        self.team_scores = [0, 0]
        self._played = []
        self._is_deck_used_up = False
        self._seconds_left = ROUND_SECONDS
        self._deal()

    def _deal(self) -> None:
        deck = self.table.deck
        self._pause.stop()
        self._scorer = None
        last = [turned.card for turned in self.table.cards]
        cards = _draw_cards(deck, self._played or last)
        if self.mode is Mode.TEAMS:
            self._played += cards[:1]
        self.table.cards = [TurnedCard(card, _random_turn(deck)) for card in cards]
        self.table.ring_colours = {}
        self.table.spotlit = ()
        self._refresh()

    @property
    def _is_open(self) -> bool:
        """Whether there is a match still to be found."""
        return bool(self.table.cards) and not self.table.spotlit and not self._pause.isActive()

    @property
    def _is_round_over(self) -> bool:
        """Whether a team has won, or the teams have been through the deck."""
        return self._is_deck_used_up or max(self.team_scores) >= WINNING_POINTS

    @property
    def _is_last_deal(self) -> bool:
        firsts, _ = roles.opposing_cards(self.table.deck)
        return bool(self._played) and len(self._played) >= len(firsts)

    def _advance(self) -> None:
        """Show the match, which wins no point; or if it is shown already, go on to the next cards or round."""
        if self._seconds_left <= 0:
            return
        if self._is_round_over:
            self._restart()
        elif self._is_open:
            self._show_match()
        elif self._is_last_deal:
            self._is_deck_used_up = True
            self._refresh()
        else:
            self._deal()
        self.table.setFocus()

    def _show_match(self) -> None:
        self.table.spotlit = self.match()
        self.table.ring_colours = {}
        self._refresh()

    def _give_point(self, team: int) -> None:
        """Give a team the point for these cards. A slip is mended by giving it to the other, or to the same again."""
        if self.mode is not Mode.TEAMS or not self.table.cards:
            return
        if self._scorer is not None:
            self.team_scores[self._scorer] -= 1
        self._scorer = None if team == self._scorer else team
        if self._scorer is not None:
            self.team_scores[team] += 1
        self._show_match()
        self.table.setFocus()

    def _judge(self, symbol: int) -> None:
        """Ring the picked symbol as right or wrong. Once every shared symbol is found, score."""
        if not self._is_open:
            return
        is_timed = self.mode is Mode.TIMED
        if is_timed and not self._clock.isActive():
            self._clock.start()
        match = self.match()
        rings = {found: colour for found, colour in self.table.ring_colours.items() if colour == RIGHT_COLOUR}
        rings[symbol] = RIGHT_COLOUR if symbol in match else WRONG_COLOUR
        self.table.ring_colours = rings
        if rings.keys() == match:
            self.score += 1
            if is_timed:
                self._pause.start()
            else:
                self._show_match()
        elif is_timed and symbol not in match:
            self._spend_time(PENALTY_SECONDS)
        self._refresh()

    def _spend_time(self, seconds: int) -> None:
        """Take seconds off the clock. When none are left, show the match."""
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self._clock.stop()
            self._pause.stop()
            self._show_match()
        self._refresh()

    def _refresh(self) -> None:
        self.status.setText(self._status_text())
        self.advance.setText(self._advance_text())
        self.advance.setEnabled(bool(self.table.cards) and self._seconds_left > 0)
        for team, team_button in enumerate(self.teams):
            team_button.setText(tr("Team {number}: {score}", number=team + 1, score=self.team_scores[team]))
            team_button.setVisible(self.mode is Mode.TEAMS)
        self.table.update()

    def _advance_text(self) -> str:
        if self._is_round_over:
            return tr("Play again")
        if not self.table.spotlit:
            return tr("Show the match")
        return tr("Who has won?") if self._is_last_deal else tr("Next cards")

    def _result_text(self) -> str:
        most, fewest = max(self.team_scores), min(self.team_scores)
        if most == fewest:
            return tr("It is a draw, {score} all.", score=most)
        winner = self.team_scores.index(most) + 1
        return tr("Team {number} wins, {most} to {fewest}!", number=winner, most=most, fewest=fewest)

    def _status_text(self) -> str:
        deck = self.table.deck
        if not self.table.cards:
            return ""
        if self._seconds_left <= 0:
            return tr("Time is up. Matches found: {score}", score=self.score)
        if self._is_round_over:
            return self._result_text()
        if self._clock.isActive():
            return tr("Found: {score}     Seconds left: {seconds}", score=self.score, seconds=self._seconds_left)
        if self.table.spotlit:
            cards = [turned.card for turned in self.table.cards]
            names = [roles.describe_match(deck, deck.by_id[id], cards) for id in sorted(self.table.spotlit)]
            if self.mode is Mode.TEAMS and self._scorer is None:
                names.append(tr("Which team found it? Press 1 or 2."))
            return "   ·   ".join(filter(None, names)) or tr("Here is the match.")
        is_twin = deck.settings.game == "twin"
        if self.mode is Mode.TIMED:
            return (
                tr("Click both matches to start the clock.") if is_twin else tr("Click the match to start the clock.")
            )
        if self.mode is Mode.TEAMS:
            return tr("Which team finds it first? Press 1 or 2.")
        task = tr("Find both matches.") if is_twin else tr("Find the match.")
        return tr("{task}     Found: {score}", task=task, score=self.score) if self.score else task


def _make_modes() -> Segments:
    segments = {
        Mode.TIMED: Segment(tr("One minute"), tip=tr("How many matches can you click in a minute?")),
        Mode.UNTIMED: Segment(tr("No clock"), tip=tr("Each match stays until you go on.")),
        Mode.TEAMS: Segment(tr("Two teams"), tip=tr("No clock. You give each point to the team that was first.")),
    }
    return Segments(tr("Way to play"), segments)


def _draw_cards(deck: Deck, last: list[Card]) -> list[Card]:
    """Return cards to compare: a word card and another's pictures, if the deck has those. The first is a new one."""
    count, _ = RULES[deck.settings.game]
    firsts, others = roles.opposing_cards(deck)
    if len(deck.kept) < count or len(others) < count - 1:
        return []
    fresh = [number for number, card in firsts.items() if card not in last]
    first = random.choice(fresh or list(firsts))
    rest = [card for number, card in others.items() if number != first]
    return [firsts[first], *random.sample(rest, count - 1)]


def _random_turn(deck: Deck) -> int:
    """Return a turn for a card, in degrees. Cards stay upright if the deck limits how far its symbols turn."""
    if deck.settings.rotation < 180:
        return 0
    return random.randrange(0, 360, _SYMMETRY_DEGREES[deck.settings.shape])
