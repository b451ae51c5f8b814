"""The middle of the step: one printed part large, and beside it a tile for each."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QStackedWidget, QWidget

from rondelle.base.messages import Counted, Message
from rondelle.deck.checks.problems import Kind
from rondelle.deck.settings.options import BACKS
from rondelle.gui.back.canvas import BackCanvas
from rondelle.gui.back.drawings import Back, Drawing, Part
from rondelle.gui.back.pages import PAGE_ASPECT, Pages
from rondelle.gui.back.tiles import Tile, Tiles
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import TableBackdrop, centred_label, change_role, column, configure
from rondelle.gui.widgets.render_cache import RenderCache

BACK = "back"
# The name of each part's tile, and the icon that stands in until it is drawn.
PARTS = {
    BACK: (Message("Back"), "circle"),
    "box": (Message("Box"), "back"),
    "rules": (Message("Rules"), "list"),
    "key": (Message("Key"), "grid"),
    "answers": (Message("Answers"), "done"),
}
# The problems that are told above each part.
PROBLEMS = {
    BACK: (Kind.BACK_CUT_OFF, Kind.BACK_LOW_CONTRAST, Kind.BACK_BLURRED, Kind.BACK_PICTURE_UNUSED, Kind.EMOJI_IN_TITLE),
    "rules": (Kind.EMOJI_IN_TITLE, Kind.SMALL_RULES_CARD),
}

# The shares of the width.
LARGE_SHARE = 2
TILES_SHARE = 1

MARGIN_PIXELS = 10
SPACING_PIXELS = 6
WIDE_FROM_PIXELS = 800
NOTE_LINES = 2  # are kept free, so that a warning does not move the picture


class BackView(TableBackdrop):
    """While the backs are blank, it shows the designs in place of the back."""

    design_picked = Signal(str)
    extra_asked = Signal(str)

    def __init__(self, session: Session, renders: RenderCache, tracker: ProblemTracker) -> None:
        super().__init__()
        self._session = session
        self._tracker = tracker
        self.current = BACK  # the part that is shown large
        self._drawn: dict[str, Part] = {}
        self.canvas = BackCanvas(session, renders)
        self.gallery = _make_gallery(renders)
        self.pages = Pages(renders)
        part_tiles = {name: Tile(renders, tr(text), icon, caption_lines=1) for name, (text, icon) in PARTS.items()}
        self.parts = Tiles(tr("Preview"), part_tiles, PAGE_ASPECT)
        self.note = centred_label(wrap=True)
        self._lay_out()

        self.gallery.picked.connect(self.design_picked)
        self.parts.picked.connect(self._pick_part)
        session.changed.connect(self._refresh)
        session.arrived.connect(self._refresh)
        session.closed.connect(self._forget)
        tracker.changed.connect(self._show_note)
        self._refresh()

    def show_part(self, name: str) -> None:
        """Show this part large. An extra must be switched on."""
        if name != self.current:
            self.pages.show_pages([])  # or the last part would stand in until this one is rendered
        self.current = name
        self._refresh()

    def show_back(self, back: Back) -> None:
        """Take a new drawing of the back."""
        self.canvas.show_back(back)
        self.show_extras({BACK: back.pair if back.pair.pages else back.part})

    def show_designs(self, samples: dict[str, Drawing]) -> None:
        """Take new samples of the designs."""
        for design, tile in self.gallery.tiles.items():
            tile.show_drawing(samples.get(design))

    def show_extras(self, parts: dict[str, Part]) -> None:
        """Take new drawings of some parts."""
        self._drawn |= parts
        for name, part in parts.items():
            self.parts.tiles[name].show_drawing(part.pages[0] if part.pages else None)
        self._refresh()

    def take_focus(self) -> None:
        """Give the focus to what is shown large, or to the tiles if keys do nothing there."""
        large = self._large.currentWidget()
        if large is self.gallery or (large is self.canvas and self.canvas.place):
            large.setFocus()
        else:
            self.parts.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Centre the note on the large part, unless it needs the whole width."""
        is_wide = self.width() >= WIDE_FROM_PIXELS
        self.note.setContentsMargins(0, 0, self.parts.width() + 2 * SPACING_PIXELS if is_wide else 0, 0)

    def _lay_out(self) -> None:
        self._large = QStackedWidget()
        for widget in (self.gallery, self.canvas, self.pages):
            self._large.addWidget(widget)
        side_by_side = QHBoxLayout()
        side_by_side.setSpacing(SPACING_PIXELS)
        side_by_side.addWidget(self._large, LARGE_SHARE)
        side_by_side.addWidget(_make_divider())
        side_by_side.addWidget(self.parts, TILES_SHARE)
        self.note.setMinimumHeight(NOTE_LINES * self.note.fontMetrics().lineSpacing() + 2)
        self.setLayout(column(self.note, side_by_side, margin=MARGIN_PIXELS, spacing=2, grow=side_by_side))

    def _pick_part(self, name: str) -> None:
        if not self._is_printed(name):
            self.extra_asked.emit(name)
        self.show_part(name)

    def _is_printed(self, name: str) -> bool:
        return name == BACK or name in self._session.deck.settings.extras

    def _forget(self) -> None:
        """Let go of a closed deck's drawings, and with them of its art."""
        self.current = BACK
        self.canvas.show_back(None)
        self.pages.show_pages([])
        self.show_designs({})
        self.show_extras(dict.fromkeys(PARTS, Part()))

    def _refresh(self) -> None:
        if not self._is_printed(self.current):
            self.current = BACK
        for name, tile in self.parts.tiles.items():
            if self._is_printed(name):
                tile.show_state(tr("Show it large."), is_current=name == self.current)
            else:
                tile.show_state(tr("Not printed. Click to add it."), is_offer=True)
        self.parts.set_shown("answers", self._is_printed("answers"))
        self._show_large()
        self._show_note()

    def _show_large(self) -> None:
        large: QWidget = self.canvas
        settings = self._session.deck.settings
        is_picture_to_place = settings.back == "picture" and settings.ink == "colour"
        shows_pair = settings.faces != "mixed" and not is_picture_to_place
        if self.current != BACK or shows_pair:
            large = self.pages
            self.pages.show_pages(self._drawn.get(self.current, Part()).pages)
        elif settings.back == "none":
            large = self.gallery
        had_focus = self._large.isAncestorOf(self.window().focusWidget() or self)
        is_another = large is not self._large.currentWidget()
        self._large.setCurrentWidget(large)
        if is_another and had_focus:
            self.take_focus()

    def _show_note(self) -> None:
        """Say above the picture what is wrong with it, or else what there is to know."""
        kinds = PROBLEMS.get(self.current, ())
        warnings = [problem.message for problem in self._tracker.to_check if problem.kind in kinds]
        obstacle = self._drawn.get(self.current, Part()).obstacle
        if self._session.is_reading:
            self._say("quiet", Message("Reading…"))
        elif obstacle:
            self._say("warning" if self._session.deck.kept else "quiet", obstacle)
        elif warnings:
            self._say("warning", *warnings, *self._hints())
        elif self._large.currentWidget() is self.gallery:
            self._say("strong", Message("The backs are blank for now. Pick a design, or leave them as they are."))
        else:
            self._say("quiet", *self._hints())

    def _hints(self) -> list[Message]:
        settings = self._session.deck.settings
        if self.current != BACK:
            count = self._drawn.get(self.current, Part()).page_count
            return [Counted("{count} page", "{count} pages", count)] if count else []
        if settings.faces == "sides":
            return [Message("Each card has the same symbols on both sides, in different places.")]
        hints = []
        if settings.faces == "piles":
            hints.append(Message("Each pile has a back of its own."))
        if settings.ink != "colour":
            return [*hints, Message("To save ink, the backs are printed as outlines.")]
        if settings.back == "picture":
            hints.append(Message("Drag the picture to move it. Keep faces within the dashed line."))
        if settings.sets > 1:
            hints.append(Message("Each class set has a colour of its own. This is the first."))
        return hints

    def _say(self, role: str, *messages: Message) -> None:
        self.note.setText(" ".join(map(tr, messages)))
        if role != self.note.property("role"):
            change_role(self.note, role)


def _make_divider() -> QWidget:
    divider = configure(QFrame(), fixedWidth=1)
    divider.setProperty("role", "divider")
    return divider


def _make_gallery(renders: RenderCache) -> Tiles:
    tiles: dict[str, Tile] = {}
    for design, text in BACKS.labels.items():
        if design != "none":
            tiles[design] = Tile(renders, tr(text), "photo" if design == "picture" else "waiting", caption_lines=2)
            tiles[design].show_state(tr("Put this on the backs."))
    return Tiles(tr("Backs"), tiles, aspect=1)
