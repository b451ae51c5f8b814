"""The fourth step: the real sheets, and beside them where they are going and what that needs."""

from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from rondelle.base.messages import Counted, Message
from rondelle.deck.destinations import Destination
from rondelle.deck.settings.options import Settings
from rondelle.gui.printing.instructions import Instructions
from rondelle.gui.printing.options import AskForFile, PrintOptions
from rondelle.gui.printing.sheets_view import SheetsView
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.settings.fields import SettingFields
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import button, column, label, menu_button
from rondelle.gui.widgets.choices import Segment, Segments, Style
from rondelle.gui.widgets.icons import icon
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.step import Step

DESTINATION_ICON_PIXELS = 26

# The name, the icon and the tooltip of each.
DESTINATIONS = {
    Destination.HOME: (Message("Home printer"), "print", Message("Print at home or at school, and cut by hand.")),
    Destination.LABELS: (Message("Labels"), "labels", Message("Print on round labels, and stick them on card.")),
    Destination.CUTTER: (Message("Cutting machine"), "scissors", Message("Make files for a machine that cuts.")),
    Destination.SHOP: (Message("Print shop"), "shop", Message("Make files for a shop that prints and cuts.")),
}


class Output(NamedTuple):
    """What the main button does."""

    command: str  # the id of a menu entry
    text: Message
    tip: Message


class PrintStep(Step):
    """Its buttons only ask for the menus' commands, so both do the same."""

    command_asked = Signal(str)  # the id of a menu entry
    problems_asked = Signal()
    backs_asked = Signal()
    whole_cards_asked = Signal()
    test_sheet_asked = Signal()

    def __init__(
        self,
        session: Session,
        renders: RenderCache,
        settings: SettingFields,
        tracker: ProblemTracker,
        ask_for_file: AskForFile,
    ) -> None:
        super().__init__()
        self._session = session
        self._tracker = tracker
        self.sheets = SheetsView(session, renders)
        self.instructions = Instructions(session, tracker)
        self.destinations = _make_destinations()
        self.options = PrintOptions(session, settings, ask_for_file)
        self.main = button("", lambda: self.command_asked.emit(self._output().command), "primary")
        self.test_sheet = button(tr("Print a test sheet…"), self.test_sheet_asked.emit)
        self.test_sheet.setToolTip(tr("The first sheet, with the labels' edges drawn. Print it on plain paper."))
        self.reprint = button("", lambda: self.command_asked.emit("reprint"))
        self.reprint_other = button("", self._ask_for_other_reprint, "link")
        self.offer_reprint(0)
        self.formats_menu = QMenu(self)
        self.formats = menu_button(tr("Other formats"), self.formats_menu, tip=tr("Other formats, and printing"))

        question = column(label(tr("Where is it going?"), "heading", wrap=True), self.destinations)
        self.how = button(tr("How to print it"), lambda: self.command_asked.emit("how"), "link", "news")
        self.how.setToolTip(tr("The steps for this very deck."))
        buttons = (self.main, self.test_sheet, self.reprint, self.reprint_other, self.formats, self.how)
        outputs = column(*buttons, spacing=6)
        self.lay_out(self.sheets, self.instructions, question, self.options, outputs)

        self.destinations.picked.connect(self._switch_to)
        self.sheets.problems_asked.connect(self.problems_asked)
        self.instructions.problems_asked.connect(self.problems_asked)
        session.changed.connect(self._refresh)
        session.closed.connect(self._start_afresh)
        session.reading_changed.connect(self._enable_outputs)
        tracker.changed.connect(self._enable_outputs)
        self._refresh()

    @property
    def destination(self) -> Destination:
        """Return where the deck is going."""
        return self.options.history.current

    def offer_reprint(self, new_fronts: int, new_backs: int = 0) -> None:
        """Offer to print what changed since the last print: so many fronts, and the backs of so many other cards."""
        count = new_fronts + new_backs
        self._offers_backs = not new_fronts
        if self._offers_backs:
            self.reprint.setText(tr("Print what changed (the backs)…"))
            self.reprint.setToolTip(tr("Only the backs, for the cards that you have. No front has changed."))
            self.reprint_other.setText(tr("Print whole cards instead…"))
            self.reprint_other.setToolTip(tr("A PDF of only these cards, without the extra pages."))
        else:
            text = Counted("Print what changed ({count} card)…", "Print what changed ({count} cards)…", count)
            self.reprint.setText(tr(text))
            self.reprint.setToolTip(tr("A PDF of only these cards, without the extra pages."))
            self.reprint_other.setText(tr("Print only the new backs…"))
            self.reprint_other.setToolTip(tr("The cards with new fronts are offered afterwards."))
        self.reprint.setVisible(count > 0)
        self.reprint_other.setVisible(new_backs > 0)

    def zoom_by(self, steps: int) -> None:
        self.sheets.tiles.zoom_by(steps)

    def _ask_for_other_reprint(self) -> None:
        (self.whole_cards_asked if self._offers_backs else self.backs_asked).emit()

    def _switch_to(self, destination: Destination) -> None:
        changes = self.options.history.switch_to(destination, self._session.deck.settings)
        name, _, _ = DESTINATIONS[destination]
        self._session.change_settings(name, **changes)
        self._refresh()  # in case no setting had to change

    def _start_afresh(self) -> None:
        self.options.start_afresh()
        self._refresh()

    def _refresh(self) -> None:
        self.options.refresh()
        self.destinations.show_value(self.destination)
        output = self._output()
        self.main.setText(tr(output.text))
        self.main.setToolTip(tr(output.tip))
        self.test_sheet.setVisible(self.destination is Destination.LABELS)
        self._enable_outputs()

    def _enable_outputs(self) -> None:
        session = self._session
        is_ready = bool(session.deck.symbols) and not session.is_reading and not self._tracker.has_errors
        for output in (self.main, self.test_sheet, self.formats, self.how):
            output.setEnabled(is_ready)

    def _output(self) -> Output:
        return _main_output(self.destination, self._session.deck.settings)


def _make_destinations() -> Segments:
    segments = {each: Segment(tr(name), icon(image), tr(tip)) for each, (name, image, tip) in DESTINATIONS.items()}
    style = Style.ToolButtonTextUnderIcon
    return Segments(tr("Where is it going?"), segments, style, columns=2, icon_pixels=DESTINATION_ICON_PIXELS)


def _main_output(destination: Destination, settings: Settings) -> Output:
    """Return the output that a destination needs."""
    if destination is Destination.CUTTER:
        tip = Message("A picture of each sheet, and its cuts as SVG and DXF.")
        return Output("cut", Message("Export for the machine…"), tip)
    if destination is not Destination.SHOP:
        return Output("print", Message("Print…"), Message("Send the sheets to your printer, at actual size."))
    text = Message("Export for the shop…")
    if settings.paper.size:
        return Output("pdf", text, Message("Save the sheets as a PDF, ready to print."))
    if settings.paper.card and not settings.press:  # a shop with a template of its own takes images
        return Output("png", text, Message("An image of each card, to upload."))
    if settings.faces != "mixed":
        return Output("shop", text, Message("PDFs of the fronts, and of what goes behind them."))
    return Output("shop", text, Message("One PDF of the fronts, and one of the back."))
