"""The third step: the back, the box and the leaflet, and beside them their look, title, colours and photo."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from rondelle.base.messages import Message
from rondelle.deck import roles
from rondelle.deck.settings.declaration import Section
from rondelle.deck.settings.options import BACKS, LOOKS, PLAIN_PATTERNS, SETTINGS, Settings
from rondelle.gui.back import choices
from rondelle.gui.back.colours import ColourControls
from rondelle.gui.back.designs import DesignChoice
from rondelle.gui.back.drafter import Drafter
from rondelle.gui.back.drawings import BACK
from rondelle.gui.back.photo_picker import PhotoPicker
from rondelle.gui.back.view import BackView
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.settings.fields import SettingFields
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, column, configure, container, label, row
from rondelle.gui.widgets.fields import CheckBox
from rondelle.gui.widgets.flow import Flow
from rondelle.gui.widgets.fold import Fold
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.step import Step

# The text of each part's check box, and its tooltip. The calibration page belongs to the Print step.
MAIN_PARTS = {
    BACK: (Message("Backs"), Message("Untick it to print the cards on one side only.")),
    "box": (Message("Box"), Message("Fold-up box")),
    "leaflet": (Message("Leaflet"), Message("Leaflet that fits the box")),
}
FULL_PAGES = {
    "rules": (Message("Rules"), Message("The rules, on a page of their own.")),
    "key": (Message("Key"), Message("Key of all symbols")),
    "answers": (Message("Answers (numbers the cards)"), Message("Pages that tell the match of any two cards.")),
}
LOOK = Message("Look")
LOOKS_PER_ROW = 4
LOOK_PIXELS = 44
PATTERN_PIXELS = 28


class BackStep(Step):
    """Every change goes straight to the session. Merely looking changes nothing."""

    picture_asked = Signal(object)  # the look that the picture is for, or None for the deck's

    def __init__(
        self, session: Session, renders: RenderCache, settings: SettingFields, tracker: ProblemTracker
    ) -> None:
        super().__init__()
        self._session = session
        self._settings = settings
        self._drafter = Drafter(session)
        self._back_picture = session.deck.back_picture
        self._design = "none"
        self._had_picture = True  # when the backs were last printed, if the deck has one
        self.view = BackView(session, renders, tracker)
        self.looks = DesignChoice(renders, LOOK, LOOKS.labels, LOOKS_PER_ROW, LOOK_PIXELS)
        pattern_names = {name: BACKS.labels[name] for name in PLAIN_PATTERNS}
        self.patterns = DesignChoice(renders, Message("Plain patterns"), pattern_names, 0, PATTERN_PIXELS)
        self.design_name = label(role="quiet")
        self.colours = ColourControls(session)
        self.photo = PhotoPicker(session, renders)
        self.ticks = {name: self._make_tick(name, *texts) for name, texts in (MAIN_PARTS | FULL_PAGES).items()}
        self.sides = label(role="quiet", wrap=True)
        self._lay_out_panel()
        self._connect_controls()
        self._connect_drawings()
        session.changed.connect(self._refresh)
        self._refresh()

    def focus_middle(self) -> None:
        self.view.take_focus()

    def zoom_by(self, steps: int) -> None:
        if self.view.current == BACK:
            self.view.canvas.zoom_by(steps)

    def showEvent(self, event: QShowEvent) -> None:
        # The step is painted first, or that would have to share the interpreter with the threads that draw.
        QTimer.singleShot(0, self, lambda: self._drafter.set_active(self.isVisible()))

    def hideEvent(self, event: QHideEvent) -> None:
        self._drafter.set_active(False)

    def _make_tick(self, name: str, text: Message, tip: Message) -> CheckBox:
        tick = configure(CheckBox(tr(text)), accessibleName=tr(text), toolTip=tr(tip))
        tick.picked.connect(partial(self._include, name))
        return tick

    def _lay_out_panel(self) -> None:
        settings = self._settings
        heading = row(label(tr(LOOK), "heading"), STRETCH, self.design_name)
        looks = column(heading, self.looks, spacing=6)
        title = settings.field("title")
        self.title_font = settings.field("title_font")
        lettering = _titled(tr("Title"), title, self.title_font, self.view.picture.title_place)
        dedication = _titled(tr("Dedication"), settings.field("dedication", self._dedicate))
        main_ticks = container(Flow(*(self.ticks[name] for name in MAIN_PARTS)))
        parts = _titled(tr("Also print"), main_ticks, self.sides)

        settings.register("look", self.looks)
        settings.register("back", self.looks)
        settings.register("back_colours", self.colours.main)
        settings.register("extras", self.ticks["box"])
        self.more = Fold(tr("More"), self._lay_out_more())
        colour = _titled(tr("Colour"), self.colours.main)
        panel = (looks, lettering, colour, self.photo, dedication, parts, self.more)
        self.lay_out(self.view, *panel, next_step=tr("Print"))

    def _lay_out_more(self) -> QLayout:
        """Return the rarer controls. A setting of this step's sections that has no control yet gets one here."""
        rows = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        rows.setContentsMargins(0, 4, 0, 0)
        rows.setSpacing(8)
        for control in (self.patterns, self.colours.second):
            rows.addRow(_titled(control.accessibleName(), control, role=""))
        full_pages = container(Flow(*(self.ticks[name] for name in FULL_PAGES)))
        rows.addRow(_titled(tr("Full pages"), full_pages, role=""))
        for name, declared in SETTINGS.items():
            if declared.section in (Section.BACK, Section.EXTRAS) and not self._settings.control_of(name):
                self._settings.add_row(rows, name)
        return rows

    def _connect_controls(self) -> None:
        self.looks.picked.connect(self._use_design)
        self.patterns.picked.connect(self._use_design)
        self.looks.clicked.connect(lambda look: self._ask_for_photo_if_needed(look, self.looks.buttons[look]))
        self.view.look_picked.connect(self._pick_from_gallery)
        self.view.part_asked.connect(lambda name: self._include(name, True))
        self.photo.file_asked.connect(self.picture_asked)

    def _connect_drawings(self) -> None:
        drafter = self._drafter
        drafter.back_drawn.connect(self.view.show_back)
        drafter.extras_drawn.connect(self.view.show_extras)
        drafter.designs_drawn.connect(self.view.show_designs)
        for choice in (self.looks, self.patterns):
            drafter.designs_drawn.connect(choice.show_designs)
            self._session.closed.connect(partial(choice.show_designs, {}))

    def _lacks_photo_for(self, design: str) -> bool:
        deck = self._session.deck
        return design == "photo" and not deck.back_picture and deck.settings.ink == "colour"

    def _use_design(self, design: str) -> None:
        if self._lacks_photo_for(design):
            self._refresh()  # releases the button, in case no picture is chosen
        else:
            self._session.edit(LOOK, partial(choices.with_design, design=design), gesture="look")

    def _ask_for_photo_if_needed(self, look: str, near: QWidget) -> None:
        if self._lacks_photo_for(look):
            self.photo.ask(look, near)
        elif look == "photo":  # which may be chosen already, with its photo taken off
            self._use_design(look)

    def _pick_from_gallery(self, look: str) -> None:
        self._use_design(look)
        self._ask_for_photo_if_needed(look, self.view.gallery.tiles[look])

    def _include(self, name: str, is_wanted: bool) -> None:
        deck = self._session.deck
        if name != BACK:
            self._session.edit(Message("Extra pages"), partial(choices.with_extra, extra=name, is_wanted=is_wanted))
        elif is_wanted:
            back = "picture" if deck.back_picture and self._had_picture else "look"
            self._session.change_settings(Message("Backs"), back=back)
        else:
            self._session.change_settings(Message("Backs"), back="none")

    def _dedicate(self, dedication: str) -> None:
        """Store the dedication, and show it where it is printed."""
        self._session.edit(Message("Dedication"), partial(choices.with_dedication, dedication=dedication))
        part = choices.part_with_dedication(self._session.deck.settings)
        if part:
            self.view.show_part(part)

    def _refresh(self) -> None:
        deck = self._session.deck
        settings = deck.settings
        self._show_design(settings)
        self.sides.setText(tr(_describe_sides(settings)))
        self.sides.setVisible(roles.has_backs(settings))
        for name, tick in self.ticks.items():
            tick.show_value(settings.back != "none" if name == BACK else name in settings.extras)
        self.ticks[BACK].setVisible(settings.faces == "mixed")  # piles always have backs, and two-sided cards never
        if settings.back != "none":
            self._had_picture = settings.back == "picture"
        if deck.back_picture is not self._back_picture:  # a new picture wants placing
            self._back_picture = deck.back_picture
            self.view.show_part(BACK)

    def _show_design(self, settings: Settings) -> None:
        design = choices.chosen_design(settings)
        self.looks.show_value(design)
        self.patterns.show_value(design)
        if design in PLAIN_PATTERNS and self._design not in PLAIN_PATTERNS:  # as when such a deck is opened
            self.more.unfold()
        self._design = design
        if settings.look != "none":
            self.design_name.setText(tr(LOOKS.labels[settings.look]))
            from rondelle.export.pages.looks import table  # late, so that the window opens sooner

            self.title_font.default_family = table.BY_NAME[settings.look].font
        elif settings.faces == "piles" and design == "none":
            self.design_name.setText(tr("Plain, one for each pile"))
        else:
            self.design_name.setText(tr(BACKS.labels[settings.back]))


def _titled(title: str, *controls: QWidget, role: str = "strong") -> QLayout:
    return column(label(title, role), *controls, spacing=4)


def _describe_sides(settings: Settings) -> Message:
    """Return what having backs means for the printing."""
    if settings.faces == "sides":
        return Message("Two-sided cards have no back. A design is for the box and the extra pages.")
    if settings.paper.labels:
        return Message("The backs print on labels of their own.")
    if settings.duplex == "fold":
        return Message("The backs print beside the fronts, to fold over.")
    return Message("The deck now prints on both sides.")
