"""The middle of the step: one printed part large, and beside it a tile for each."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QStackedWidget, QWidget

from rondelle.base.messages import Message
from rondelle.deck.settings.options import LOOKS
from rondelle.gui.back import choices, notes
from rondelle.gui.back.canvas import BackCanvas
from rondelle.gui.back.drawings import BACK, Back, Drawing, Part
from rondelle.gui.back.pages import Pages
from rondelle.gui.back.picture_controls import PictureControls
from rondelle.gui.back.tiles import Tile, Tiles
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import TableBackdrop, centred_label, change_role, column, configure
from rondelle.gui.widgets.render_cache import RenderCache

# The name of each part's tile, and the icon that stands in until it is drawn.
PARTS = {
    BACK: (Message("Back"), "circle"),
    "box": (Message("Box"), "back"),
    "leaflet": (Message("Leaflet"), "list"),
    "rules": (Message("Rules"), "list"),
    "key": (Message("Key"), "grid"),
    "answers": (Message("Answers"), "done"),
}
MAIN_PARTS = (BACK, "box", "leaflet")  # the others have a tile only while they are printed

# The shares of the width.
LARGE_SHARE = 7
TILES_SHARE = 2

MARGIN_PIXELS = 10
SPACING_PIXELS = 6
WIDE_FROM_PIXELS = 800
NOTE_LINES = 2  # are kept free, so that a warning does not move the picture


class BackView(TableBackdrop):
    """Until the deck has a design, it shows the looks in place of the back."""

    look_picked = Signal(str)
    part_asked = Signal(str)  # one that is not printed so far

    def __init__(self, session: Session, renders: RenderCache, tracker: ProblemTracker) -> None:
        super().__init__()
        self._session = session
        self._tracker = tracker
        self.current = BACK  # the part that is shown large
        self._drawn: dict[str, Part] = {}
        self.canvas = BackCanvas(session, renders)
        self.picture = PictureControls(session, self.canvas)
        self.gallery = _make_gallery(renders)
        self.pages = Pages(renders)
        part_tiles = {name: Tile(renders, tr(text), icon) for name, (text, icon) in PARTS.items()}
        self.parts = Tiles(tr("Preview"), part_tiles)
        self.note = centred_label(wrap=True)
        self._lay_out()

        self.gallery.picked.connect(self.look_picked)
        self.parts.picked.connect(self._pick_part)
        session.changed.connect(self._refresh)
        session.reading_changed.connect(self._refresh)
        session.closed.connect(self._forget)
        tracker.changed.connect(self._show_note)
        self._refresh()

    def show_part(self, name: str) -> None:
        """Show this part large. An extra must be switched on."""
        if name != self.current:
            self.pages.show_part(Part())  # or the last part would stand in until this one is rendered
        self.current = name
        self._refresh()

    def show_back(self, back: Back) -> None:
        """Take a new drawing of the back."""
        self.canvas.show_back(back)
        self.picture.show_back(back)
        self.show_extras({BACK: back.pair if back.pair.pages else back.part})

    def show_designs(self, samples: dict[str, Drawing]) -> None:
        """Take new samples of the designs."""
        for design, tile in self.gallery.tiles.items():
            tile.show_drawing(samples.get(design))

    def show_extras(self, parts: dict[str, Part]) -> None:
        """Take new drawings of some parts."""
        self._drawn |= parts
        for name, part in parts.items():
            self.parts.tiles[name].show_drawing(part.front)
        self._refresh()

    def take_focus(self) -> None:
        """Give the focus to what is shown large, or to the tiles if keys do nothing there."""
        large = self._large.currentWidget()
        if large is self.gallery or (large is self.canvas and self.canvas.place):
            large.setFocus()
        else:
            self.parts.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Centre the note and the picture's bar on the large part, unless they need the whole width."""
        is_wide = self.width() >= WIDE_FROM_PIXELS
        for widget in (self.note, self.picture):
            widget.setContentsMargins(0, 0, self.parts.width() + 2 * SPACING_PIXELS if is_wide else 0, 0)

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
        everything = column(self.note, side_by_side, self.picture, margin=MARGIN_PIXELS, spacing=2, grow=side_by_side)
        self.setLayout(everything)

    def _pick_part(self, name: str) -> None:
        if not self._is_printed(name):
            self.part_asked.emit(name)
        self.show_part(name)

    def _is_printed(self, name: str) -> bool:
        settings = self._session.deck.settings
        return not choices.has_blank_backs(settings) if name == BACK else name in settings.extras

    def _forget(self) -> None:
        """Let go of a closed deck's drawings, and with them of its art."""
        self.current = BACK
        self.canvas.show_back(None)
        self.pages.show_part(Part())
        self.show_designs({})
        self.show_extras(dict.fromkeys(PARTS, Part()))

    def _refresh(self) -> None:
        if not self._is_printed(self.current):
            self.current = next(filter(self._is_printed, PARTS), BACK)
        for name, tile in self.parts.tiles.items():
            if self._is_printed(name):
                tile.show_state(tr("Show it large."), is_current=name == self.current)
            else:
                tile.show_state(tr("Not printed. Click to add it."), is_offer=True)
            self.parts.set_shown(name, name in MAIN_PARTS or self._is_printed(name))
        self._show_large()
        self._show_note()

    def _show_large(self) -> None:
        large: QWidget = self.canvas
        deck = self._session.deck
        shows_pair = deck.settings.faces != "mixed" and not choices.shows_picture(deck)
        if self.current != BACK or shows_pair:
            large = self.pages
            self.pages.show_part(self._drawn.get(self.current, Part()))
        elif choices.chosen_design(deck.settings) == "none":
            large = self.gallery
        self.picture.setVisible(large is self.canvas and choices.shows_picture(deck))
        had_focus = self._large.isAncestorOf(self.window().focusWidget() or self)
        is_another = large is not self._large.currentWidget()
        self._large.setCurrentWidget(large)
        if is_another and had_focus:
            self.take_focus()

    def _show_note(self) -> None:
        """Say above the picture what is wrong with it, or else what there is to know."""
        deck = self._session.deck
        part = self._drawn.get(self.current, Part())
        told = [problem for problem in self._tracker.to_check if self.current in notes.TOLD_ABOVE.get(problem.kind, ())]
        hints = notes.hints_for(deck, self.current, part)
        if self._session.is_reading:
            self._say("quiet", Message("Reading…"))
        elif part.obstacle:
            self._say("warning" if deck.kept else "quiet", part.obstacle)
        elif told:
            self._say("warning", *(problem.message for problem in told))
        elif self._large.currentWidget() is self.gallery:
            self._say("strong", Message("Pick a look for the backs, the box and the leaflet."))
        else:
            self._say("quiet", *hints)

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
    for look, text in LOOKS.labels.items():
        if look != "none":
            tiles[look] = Tile(renders, tr(text), "waiting")
            tiles[look].show_state(tr(text))
    return Tiles(tr("Look"), tiles, is_gallery=True)
