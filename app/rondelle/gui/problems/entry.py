"""One problem: what it is, the pictures that it concerns, and the buttons that mend or accept it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from rondelle.base.messages import Message
from rondelle.deck import candidates
from rondelle.deck.checks import acceptance
from rondelle.deck.checks.problems import Kind, Problem, Severity
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.translation import tr, tr_briefly
from rondelle.gui.widgets import icons, painting, theme
from rondelle.gui.widgets.builders import button, column, escape_ampersands, label, plain_tooltip, row
from rondelle.gui.widgets.flow import Flow
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.symbol_painter import SymbolPainter

LONGEST_MESSAGE = 600  # characters
LONGEST_WORD = 28  # characters; a longer one, such as a file's name, may be broken anywhere
CAUTION_ICON_COLOUR = "#c98a00"

# In pixels.
THUMBNAIL_SIDE = 46
THUMBNAIL_GAP = 4
WIDEST_BUTTON_TEXT = 190

_LOOK = (Message("Take a look…"), "review")
_RENAME = (Message("Rename"), "rename")
_GO_TO_BACK = (Message("Go to the back"), "tab_2")
# What no instant edit can mend: the text of each button, and the id of the menu entry that it stands for.
COMMANDS = {
    Kind.NO_CARDS: [(Message("Add from the library"), "top_up")],
    Kind.DOUBTFUL_CUTOUT: [(Message("Choose among outlines"), "candidates"), _LOOK],
    Kind.FORM_NOTE: [_LOOK],
    Kind.BLURRED: [_LOOK],
    Kind.WRONG_ANSWER: [_LOOK],
    Kind.IN_PIECES: [(Message("Split"), "split")],
    Kind.SMALL_FACES: [(Message("A symbol for each person"), "split")],
    Kind.CAMERA_NAME: [_RENAME],
    Kind.UNPRINTABLE_NAME: [_RENAME],
    Kind.GUESSED_PICTURE: [(Message("Check the pictures"), "illustrate")],
    Kind.ONE_FORM: [(Message("Give it a picture…"), "give_picture")],
    Kind.BACK_CUT_OFF: [_GO_TO_BACK],
    Kind.BACK_LOW_CONTRAST: [_GO_TO_BACK],
    Kind.BACK_BLURRED: [_GO_TO_BACK],
    Kind.PHOTOS_NOT_COMPARED: [(Message("Try again"), "compare")],
    Kind.MODEL_OFFERED: [(Message("Download (88 MB)"), "download_model")],
}
# Where "It is fine" would not do:
ACCEPTING = {
    Kind.NOTE: Message("OK"),
    Kind.LOOK_ALIKE: Message("Different"),
    Kind.PHOTOS_NOT_COMPARED: Message("Not now"),
    Kind.MODEL_OFFERED: Message("Not now"),
}


class Thumbnails(QWidget):
    """A line of small pictures of symbols. Those that do not fit are counted."""

    def __init__(self, session: Session, renders: RenderCache, ids: Sequence[int]) -> None:
        super().__init__()
        self._session = session
        self._painter = SymbolPainter(renders, self)
        self.ids = ids
        self.setFixedHeight(THUMBNAIL_SIDE + 1)
        renders.ready.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        deck = self._session.deck
        symbols = [deck.by_id[id] for id in self.ids if id in deck.by_id]
        pitch = THUMBNAIL_SIDE + THUMBNAIL_GAP
        places = (self.width() + THUMBNAIL_GAP) // pitch
        shown = symbols if len(symbols) <= places else symbols[: places - 1]
        square = QRectF(0.5, 0.5, THUMBNAIL_SIDE, THUMBNAIL_SIDE)
        with painting.smooth_painter(self) as painter:
            for symbol in shown:
                self._painter.paint(painter, square, deck, symbol)
                square.translate(pitch, 0)
            if len(shown) < len(symbols):
                painter.setPen(self.palette().placeholderText().color())
                painter.drawText(square, Qt.AlignmentFlag.AlignCenter, f"+{len(symbols) - len(shown)}")


class ProblemEntry(QFrame):
    """Its `buttons` are the ways to mend the problem, and last the one that accepts it."""

    def __init__(
        self, session: Session, renders: RenderCache, tracker: ProblemTracker, problem: Problem, fewest_pictures: int
    ) -> None:
        """Show the problem's symbols if it has at least `fewest_pictures` of them."""
        super().__init__()
        self.setProperty("role", "box")
        self.problem = problem
        self._session = session
        self._tracker = tracker
        self.setAccessibleName(tr(problem.title))

        title = label(tr(problem.title), "strong", wrap=True)
        layout = column(row(_severity_icon(problem), title, spacing=6, grow=title), margin=10, spacing=6)
        if len(problem.symbols) >= fewest_pictures:
            self.pictures = Thumbnails(session, renders, problem.symbols)
            layout.addWidget(self.pictures)
        text = tr_briefly(problem.message) if problem.symbols else tr(problem.message)
        self.message = label(_breakable(text[:LONGEST_MESSAGE]), "quiet", wrap=True)
        self.message.setToolTip(plain_tooltip(tr(problem.message)))
        layout.addWidget(self.message)
        self.buttons = self._make_buttons()
        if self.buttons:
            layout.addLayout(Flow(*self.buttons))
        self.setLayout(layout)

    def _make_buttons(self) -> list[QPushButton]:
        problem = self.problem
        tracker = self._tracker
        buttons = []
        for text, id in COMMANDS.get(problem.kind, ()):
            if self._applies(id):
                buttons.append(self._button(text, partial(self._ask_for_command, id)))
        for index, remedy in enumerate(problem.remedies):
            buttons.append(self._button(remedy.label, partial(self._mend, index), remedy.explanation))
        if problem.setting and not problem.remedies:
            go_there = partial(tracker.setting_asked.emit, problem.setting)
            buttons.append(self._button(Message("Go to the setting"), go_there))
        if problem.severity is not Severity.NEWS and acceptance.can_accept(problem):
            text = ACCEPTING.get(problem.kind, Message("It is fine"))
            tip = Message("Leave it as it is, and do not mention it again.")
            buttons.append(self._button(text, lambda: tracker.accept(self.problem), tip))
        return buttons

    def _applies(self, command: str) -> bool:
        """Return whether a command can do anything for the problem's symbols."""
        by_id = self._session.deck.by_id
        symbols = [by_id[id] for id in self.problem.symbols if id in by_id]
        if command == "candidates":  # a drawing has none
            return any(map(candidates.photo_indices, symbols))
        if command == "give_picture":
            return any(not symbol.pictures for symbol in symbols)
        return True

    def _ask_for_command(self, id: str) -> None:
        self._tracker.command_asked.emit(id, self.problem)

    def _mend(self, index: int) -> None:
        self._tracker.mend(self.problem, self.problem.remedies[index])

    def _button(self, text: Message, action: Callable[[], object], tip: Message | None = None) -> QPushButton:
        shortened = self.fontMetrics().elidedText(tr(text), Qt.TextElideMode.ElideMiddle, WIDEST_BUTTON_TEXT)
        made = button(escape_ampersands(shortened), action, tip=tr(tip or text))
        made.setAccessibleName(tr(text))
        return made


def _severity_icon(problem: Problem) -> QLabel:
    if problem.severity is Severity.NEWS:
        icon = icons.icon("news")
    else:
        icon = icons.icon("warning", theme.DANGER if problem.is_error else CAUTION_ICON_COLOUR)
    holder = label()
    holder.setPixmap(icon.pixmap(icons.ICON_PIXELS))
    return holder


def _breakable(text: str) -> str:
    """Return the text with invisible places to break its longest words, which would otherwise widen the panel."""
    words = []
    for word in text.split(" "):
        is_too_long = len(word) > LONGEST_WORD and word.isascii()
        words.append("\N{ZERO WIDTH SPACE}".join(word) if is_too_long else word)
    return " ".join(words)
