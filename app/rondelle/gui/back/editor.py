"""The dialog that designs the back, and with it the style of the box, the rules and the key."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLineEdit, QSlider, QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.back import picture
from rondelle.deck.checks import backs as back_checks
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import BACKS, SETTINGS
from rondelle.export.pages import back_style
from rondelle.gui.back import designs as back_designs
from rondelle.gui.back.canvas import LARGEST_SCALE, SMALLEST_SCALE, BackCanvas
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import (
    STRETCH,
    Dialog,
    button,
    change_role,
    column,
    configure,
    container,
    label,
    row,
    toggle_button,
)
from rondelle.gui.widgets.fields import CheckBox, ChoiceField, ColourButton
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.small_screens import resize_within_screen, scroll_area

DESIGNS_PER_ROW = 4
ZOOM_STEPS_PER_DOUBLING = 50
FITS = {"auto": Message("Automatic"), "fill": Message("Fill the back"), "whole": Message("Show it whole")}
TITLE_PLACES = {
    "auto": Message("Where there is room"),
    "above": Message("Above"),
    "below": Message("Below"),
    "none": Message("Not on the picture"),
}
PAGES = {"box": Message("Box"), "rules": Message("Rules"), "key": Message("Key")}
EDITED_SETTINGS = ("back", "back_colours", "title", "dedication", "extras")


class BackEditor(Dialog):
    """Works on a draft of the deck. Nothing reaches the real one before OK."""

    def __init__(
        self, parent: QWidget, session: Session, renders: RenderCache, ask_for_picture: Callable[[], Path | None]
    ) -> None:
        super().__init__(parent, tr("Back and box"))
        self._session = session
        self._renders = renders
        self._ask_for_picture = ask_for_picture
        self._reading: Task | None = None

        self.canvas = BackCanvas(renders, session.deck)
        self.canvas.placed.connect(lambda fit: self._change_framing(fit=fit))
        self.advice = label(role="quiet", wrap=True)
        self.ok = configure(button(tr("OK"), self.accept, "primary"), default=True)
        self._create_design_controls()
        self._create_picture_controls()
        self._create_text_controls()
        self._lay_out()
        renders.ready.connect(self._show_thumbnails)
        self._show(session.deck)

    @property
    def draft(self) -> Deck:
        """Return the deck with the back as it is designed so far."""
        return self.canvas.deck

    def done(self, result: int) -> None:
        if self._reading:
            self._reading.cancel()
        if result == Dialog.DialogCode.Accepted:
            self._session.edit(Message("Back and box"), self._apply_draft)
        super().done(result)

    def _apply_draft(self, deck: Deck) -> Deck:
        """Copy only what is edited here, since photos may have been cut out in the real deck meanwhile."""
        deck = replace(deck, back_picture=self.draft.back_picture, back_framing=self.draft.back_framing)
        deck = edits.with_notes(deck, self.draft.notes)
        settings = {name: getattr(self.draft.settings, name) for name in EDITED_SETTINGS}
        return edits.with_settings(deck, **settings)

    def _create_design_controls(self) -> None:
        self.designs = {name: back_designs.design_button(tr(text)) for name, text in BACKS.labels.items()}
        for name, design in self.designs.items():
            design.clicked.connect(partial(self._choose_design, name))

        self.palettes = []
        for number, colours in enumerate(back_designs.PALETTES, 1):
            palette = back_designs.palette_button(f"{tr('Colours')} {number}", *colours)
            palette.clicked.connect(partial(self._use_colours, colours))
            self.palettes.append(palette)

        self.background = ColourButton()
        self.pattern_colour = ColourButton()
        for field in (self.background, self.pattern_colour):
            field.picked.connect(lambda: self._use_colours((self.background.colour, self.pattern_colour.colour)))
        self.reset_colours = button(tr("Reset"), partial(self._use_colours, ()))

    def _create_picture_controls(self) -> None:
        self.fits = {fit: toggle_button(tr(text), partial(self._change_framing, fit=fit)) for fit, text in FITS.items()}
        self.zoom = configure(
            QSlider(Qt.Orientation.Horizontal),
            minimum=_to_zoom_steps(SMALLEST_SCALE),
            maximum=_to_zoom_steps(LARGEST_SCALE),
            accessibleName=tr("Zoom"),
        )
        self.zoom.valueChanged.connect(lambda steps: self.canvas.zoom_to(2 ** (steps / ZOOM_STEPS_PER_DOUBLING)))
        self.another = button(tr("Another picture…"), self._read_picture)
        self.title_place = ChoiceField({place: tr(text) for place, text in TITLE_PLACES.items()})
        self.title_place.picked.connect(lambda place: self._change_framing(title=place))

    def _create_text_controls(self) -> None:
        self.title = self._create_line("title")
        self.dedication = self._create_line("dedication")
        self.dedication.textEdited.connect(self._include_rules_for_dedication)
        self.pages = {name: CheckBox(tr(text)) for name, text in PAGES.items()}
        for name, box in self.pages.items():
            box.picked.connect(partial(self._include_page, name))

    def _create_line(self, setting: str) -> QLineEdit:
        kind: Any = SETTINGS[setting].kind
        line = QLineEdit(getattr(self.draft.settings, setting))
        configure(line, maxLength=kind.longest, placeholderText=tr(kind.example))
        line.textEdited.connect(lambda text: self._change_settings(**{setting: text}))
        return line

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(4)
        for index, design in enumerate(self.designs.values()):
            grid.addWidget(design, index // DESIGNS_PER_ROW, index % DESIGNS_PER_ROW)

        fit_row = container(row(*self.fits.values(), spacing=4))
        zoom_row = container(row(self.zoom, self.another))
        self._picture_rows = [fit_row, zoom_row, self.title_place]
        palettes = row(*self.palettes, STRETCH, spacing=3)
        own_colours = row(self.background, self.pattern_colour, self.reset_colours, spacing=4)
        self._rows = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows.addRow(fit_row)
        self._rows.addRow(tr("Zoom"), zoom_row)
        self._rows.addRow(tr("Colours"), column(palettes, own_colours, spacing=6))
        self._rows.addRow(tr("Title"), self.title)
        self._rows.addRow("", self.title_place)
        self._rows.addRow(tr("Dedication"), self.dedication)
        self._rows.addRow(tr("Also print"), row(*self.pages.values(), STRETCH))

        side = scroll_area(column(grid, self._rows, STRETCH, spacing=12))
        body = row(self.canvas, side, spacing=14, grow=self.canvas)
        bottom = row(self.advice, button(tr("Cancel"), self.reject), self.ok, grow=self.advice)
        self.setLayout(column(body, bottom, margin=12))
        resize_within_screen(self, 920, 600)

    def _choose_design(self, name: str) -> None:
        if name == "picture" and not self.draft.back_picture:
            self._show(self.draft)  # releases the button again, in case no picture is chosen
            self._read_picture()
        else:
            self._change_settings(back=name)

    def _read_picture(self) -> None:
        """Ask for a picture, and read it in the background."""
        path = self._ask_for_picture()
        if not path:
            return
        if self._reading:
            self._reading.cancel()
        draft = self.draft
        self._reading = self._session.tasks.start(
            lambda task: picture.with_picture(draft, path, task.progress), self._use_picture, self._report_failure
        )
        self._show(draft)

    def _use_picture(self, read: Deck) -> None:
        """Take only the picture from the deck that was `read`, since the draft may have changed meanwhile."""
        self._reading = None
        draft = replace(self.draft, back_picture=read.back_picture, back_framing=read.back_framing, notes=read.notes)
        self._show(edits.with_settings(draft, back="picture"))

    def _report_failure(self, error: Exception) -> None:
        self._reading = None
        self._show(self.draft)
        self._session.tasks.failed.emit(error)

    def _use_colours(self, colours: tuple[str, ...]) -> None:
        self._change_settings(back_colours=colours)

    def _include_rules_for_dedication(self, dedication: str) -> None:
        """A dedication is printed on the rules, so typing one asks for those too."""
        if dedication:
            self._include_page("rules", True)

    def _include_page(self, page: str, is_wanted: bool) -> None:
        extras: list[str] = [name for name in self.draft.settings.extras if name != page]
        if is_wanted:
            extras.append(page)
        self._change_settings(extras=extras)

    def _change_settings(self, **settings: Any) -> None:
        self._show(edits.with_settings(self.draft, **settings))

    def _change_framing(self, **changes: Any) -> None:
        framing = self.draft.back_framing._replace(**changes)
        self._show(replace(self.draft, back_framing=framing))

    def _show(self, draft: Deck) -> None:
        """Make this the draft, and bring the canvas and every control up to date."""
        self.canvas.deck = draft
        warning = next((problem.message for problem in back_checks.check_picture(draft)), None)
        try:
            self.canvas.items = back_designs.draw_back(draft)
        except RondelleError as error:  # a title that no font can draw
            warning = error.message
        self.canvas.update()
        self.ok.setEnabled(not self._reading)
        self._show_advice(warning)
        self._show_settings()
        self._show_picture_controls()
        self._show_thumbnails()

    def _show_advice(self, warning: Message | None) -> None:
        role = "quiet"
        if self._reading:
            text = tr("Reading…")
        elif warning:
            text = tr(warning)
            role = "warning"
        elif self.canvas.place:
            text = tr("Drag the picture to move it. Keep faces within the dashed line.")
        else:
            text = ""
        self.advice.setText(text)
        change_role(self.advice, role)

    def _show_settings(self) -> None:
        settings = self.draft.settings
        for name, design in self.designs.items():
            design.setChecked(name == settings.back)
        style = back_style.style_for(self.draft)
        self.background.show_value(style.background)
        self.pattern_colour.show_value(style.pattern_colours[0])
        self.reset_colours.setEnabled(bool(settings.back_colours))
        for page, box in self.pages.items():
            box.show_value(page in settings.extras)

    def _show_picture_controls(self) -> None:
        place = self.canvas.place
        framing = self.draft.back_framing
        self.canvas.setCursor(Qt.CursorShape.OpenHandCursor if place else Qt.CursorShape.ArrowCursor)
        for part in self._picture_rows:
            self._rows.setRowVisible(part, place is not None)
        for fit, fit_button in self.fits.items():
            fit_button.setChecked(fit == framing.fit)
        self.title_place.show_value(framing.title)
        scale = place.scale / self.canvas.card_radius if place else 1
        with QSignalBlocker(self.zoom):
            self.zoom.setValue(_to_zoom_steps(scale))

    def _show_thumbnails(self) -> None:
        for name, design in self.designs.items():
            back_designs.show_thumbnail(design, self._renders, self.draft, name)


def _to_zoom_steps(scale: float) -> int:
    return round(ZOOM_STEPS_PER_DOUBLING * math.log2(scale))
