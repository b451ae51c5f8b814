"""The third step: the back, the box and the extra pages, and beside them their design, title and colours."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFormLayout, QLayout

from rondelle.base.messages import Message
from rondelle.deck import roles
from rondelle.deck.settings.declaration import Section
from rondelle.deck.settings.options import BACKS, SETTINGS, Settings
from rondelle.export.pages import back_style
from rondelle.gui.back.designs import DesignChoice, PaletteChoice
from rondelle.gui.back.drafter import Drafter
from rondelle.gui.back.picture_controls import PictureControls
from rondelle.gui.back.view import BACK, BackView
from rondelle.gui.problems.tracker import ProblemTracker
from rondelle.gui.session import Session
from rondelle.gui.settings.controls import control_for
from rondelle.gui.settings.fields import SettingFields
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, column, configure, container, label, plain_tooltip, row
from rondelle.gui.widgets.fields import CheckBox
from rondelle.gui.widgets.flow import Flow
from rondelle.gui.widgets.fold import Fold
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.step import Step
from rondelle.gui.widgets.swatches import PALE_COLOURS, STRONG_COLOURS, Swatches

# The text of each extra's check box, and its tooltip. The calibration page belongs to the Print step.
EXTRAS = {
    "box": (Message("Box"), Message("Fold-up box")),
    "rules": (Message("Rules"), Message("Rules: five ways to play")),
    "key": (Message("Key"), Message("Key of all symbols")),
    "answers": (Message("Answers (numbers the cards)"), Message("Pages that tell the match of any two cards.")),
}


class BackStep(Step):
    """Every change goes straight to the session. Merely looking changes nothing."""

    picture_asked = Signal()

    def __init__(
        self, session: Session, renders: RenderCache, settings: SettingFields, tracker: ProblemTracker
    ) -> None:
        super().__init__()
        self._session = session
        self._settings = settings
        self._drafter = Drafter(session)
        self._back_picture = session.deck.back_picture
        self.view = BackView(session, renders, tracker)
        self.designs = DesignChoice(renders)
        self.design_name = label(role="quiet")
        self.sides = label(role="quiet", wrap=True)
        self.picture = PictureControls(session, self.view.canvas)
        self.palettes = PaletteChoice()
        self.ticks = {name: self._make_tick(name) for name in EXTRAS}
        self.dedication = control_for(SETTINGS["dedication"])
        self.background = Swatches(tr("Background"), STRONG_COLOURS)
        self.pattern_colour = Swatches(tr("Pattern"), PALE_COLOURS)

        heading = row(label(tr(Section.BACK.value), "heading"), STRETCH, self.design_name)
        design = column(heading, self.designs, self.sides, spacing=6)
        title = column(label(tr("Title"), "strong"), settings.field("title"), self.picture.title_place, spacing=4)
        colours = column(label(tr("Colours"), "strong"), self.palettes, spacing=4)
        extras = self._lay_out_extras()
        self.more = Fold(tr("Dedication and more"), self._lay_out_more())
        self.lay_out(self.view, design, self.picture, title, colours, extras, self.more, next_step=tr("Print"))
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

    def _make_tick(self, name: str) -> CheckBox:
        text, tip = EXTRAS[name]
        tick = configure(CheckBox(tr(text)), toolTip=tr(tip))
        tick.picked.connect(partial(self._include, name))
        return tick

    def _lay_out_extras(self) -> QLayout:
        ticks = container(Flow(*(self.ticks[name] for name in ("box", "rules", "key", "answers"))))
        configure(ticks, accessibleName=tr("Also print"), focusProxy=self.ticks["box"])
        self._settings.register("extras", ticks)
        return column(label(tr("Also print"), "strong"), ticks, spacing=4)

    def _lay_out_more(self) -> QLayout:
        """Return the rarer controls. A setting of this step's sections that has no control yet gets one here."""
        declared = SETTINGS["dedication"]
        configure(self.dedication, accessibleName=tr(declared.label), toolTip=plain_tooltip(tr(declared.about)))
        for name, control in (("back", self.designs), ("back_colours", self.palettes), ("dedication", self.dedication)):
            self._settings.register(name, control)

        rows = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        rows.setContentsMargins(0, 4, 0, 0)
        rows.setSpacing(8)
        rows.addRow(self.dedication)
        for name, declared in SETTINGS.items():
            if declared.section in (Section.BACK, Section.EXTRAS) and not self._settings.control_of(name):
                self._settings.add_row(rows, name)
        for swatches in (self.background, self.pattern_colour):
            rows.addRow(column(label(swatches.accessibleName()), swatches, spacing=2))
        return rows

    def _connect_controls(self) -> None:
        self.designs.picked.connect(self._use_design)
        self.designs.picture_clicked.connect(self._ask_for_first_picture)
        self.view.design_picked.connect(self._pick_from_gallery)
        self.view.extra_asked.connect(lambda name: self._include(name, True))
        self.picture.another_asked.connect(self.picture_asked)
        self.palettes.picked.connect(self._use_colours)
        self.background.picked.connect(self._use_own_colours)
        self.pattern_colour.picked.connect(self._use_own_colours)
        self.dedication.picked.connect(self._dedicate)

    def _connect_drawings(self) -> None:
        drafter = self._drafter
        drafter.back_drawn.connect(self.view.show_back)
        drafter.back_drawn.connect(self.picture.show_back)
        drafter.designs_drawn.connect(self.view.show_designs)
        drafter.designs_drawn.connect(self.designs.show_designs)
        drafter.extras_drawn.connect(self.view.show_extras)
        self.view.canvas.drafted.connect(drafter.draw_draft)
        self._session.closed.connect(lambda: self.designs.show_designs({}))

    def _use_design(self, design: str) -> None:
        if design == "picture" and not self._session.deck.back_picture:
            self._refresh()  # releases the button, in case no picture is chosen
        else:
            self._session.change_settings(Message("Backs"), "back", back=design)

    def _ask_for_first_picture(self) -> None:
        if not self._session.deck.back_picture:
            self.picture_asked.emit()

    def _pick_from_gallery(self, design: str) -> None:
        self._use_design(design)
        if design == "picture":
            self._ask_for_first_picture()

    def _use_colours(self, colours: tuple[str, ...]) -> None:
        self._session.change_settings(Message("Colours"), "back_colours", back_colours=colours)

    def _use_own_colours(self) -> None:
        self._use_colours((self.background.colour, self.pattern_colour.colour))

    def _include(self, extra: str, is_wanted: bool) -> None:
        extras: list[str] = [name for name in self._session.deck.settings.extras if name != extra]
        if is_wanted:
            extras.append(extra)
        self._session.change_settings(Message("Extra pages"), extras=extras)

    def _dedicate(self, dedication: str) -> None:
        """A dedication is printed on the rules, so typing one adds those, and shows them."""
        extras = self._session.deck.settings.extras
        if dedication and "rules" not in extras:
            extras = (*extras, "rules")
        self._session.change_settings(Message("Dedication"), dedication=dedication, extras=extras)
        self.view.show_part("rules")

    def _refresh(self) -> None:
        deck = self._session.deck
        settings = deck.settings
        self.designs.show_value(settings.back)
        has_plain_backs = settings.faces == "piles" and settings.back == "none"
        self.design_name.setText(tr("Plain, one for each pile") if has_plain_backs else tr(BACKS.labels[settings.back]))
        self.sides.setText(tr(_describe_sides(settings)))
        self.sides.setVisible(roles.has_backs(settings))
        self.palettes.show_value(settings.back_colours)
        self.dedication.show_value(settings.dedication)
        for name, tick in self.ticks.items():
            tick.show_value(name in settings.extras)

        style = back_style.style_for(deck)
        self.background.show_value(style.background)
        self.pattern_colour.show_value(style.pattern_colours[0])
        for control in (self.palettes, self.background, self.pattern_colour):
            control.setEnabled(settings.ink == "colour")
        if deck.back_picture is not self._back_picture:  # a new picture wants placing
            self._back_picture = deck.back_picture
            self.view.show_part(BACK)


def _describe_sides(settings: Settings) -> Message:
    """Return what having backs means for the printing."""
    if settings.faces == "sides":
        return Message("Two-sided cards have no back. A design is for the box and the extra pages.")
    if settings.paper.labels:
        return Message("The backs print on labels of their own.")
    if settings.duplex == "fold":
        return Message("The backs print beside the fronts, to fold over.")
    return Message("The deck now prints on both sides.")
