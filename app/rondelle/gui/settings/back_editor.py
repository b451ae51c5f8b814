"""Design the back, and with it the look of the box, the rules and the key. Nothing reaches the deck before OK."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QFormLayout, QGridLayout, QLineEdit, QSlider, QToolButton, QWidget

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.back import picture
from rondelle.deck.checks import backs as back_checks
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import BACKS, SETTINGS
from rondelle.export.drawing import Group, Item
from rondelle.export.pages import back_style, backs
from rondelle.gui.cards import card_drawing
from rondelle.gui.session import Session
from rondelle.gui.settings.back_canvas import SCALES, BackCanvas
from rondelle.gui.tasks import Task
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, container, label, row
from rondelle.gui.widgets.fields import CheckBox, ChoiceField, ColourButton
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.small_screens import resize_within_screen, scroll_area

THUMBNAIL = 44
ZOOM_STEPS = 50  # of the slider, for each doubling
PALETTES = (
    *(("#a4161a", "#f2c14e"), ("#1b5e3b", "#e8505b"), ("#14213d", "#fca311"), ("#2a6f97", "#a9d6e5")),
    *(("#f7a8c4", "#ffffff"), ("#5a189a", "#ff9e00"), ("#b7e4c7", "#52b788"), ("#22223b", "#c9ada7")),
)
FITS = {"auto": Message("Automatic"), "fill": Message("Fill the back"), "whole": Message("Show it whole")}
TITLE_PLACES = {
    "auto": Message("Where there is room"),
    "above": Message("Above"),
    "below": Message("Below"),
    "none": Message("Not on the picture"),
}
PAGES = {"box": Message("Box"), "rules": Message("Rules"), "key": Message("Key")}
EDITED = ("back", "back_colours", "title", "dedication", "extras")


class BackEditor(QDialog):
    def __init__(
        self, parent: QWidget, session: Session, renders: RenderCache, ask_for_picture: Callable[[], Path | None]
    ) -> None:
        super().__init__(parent)
        configure(self, windowTitle=tr("Back and box"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._renders, self._ask_for_picture = session, renders, ask_for_picture
        self._reading: Task | None = None
        self.canvas = BackCanvas(renders, session.deck)
        self.canvas.placed.connect(lambda fit: self._frame(fit=fit))
        self.advice = label(role="quiet", wrap=True)
        self.ok = configure(button(tr("OK"), self.accept, "primary"), default=True)
        side = scroll_area(column(self._designs(), self._form(), STRETCH, spacing=12))
        body, bottom = row(self.canvas, side, spacing=14), row(self.advice, button(tr("Cancel"), self.reject), self.ok)
        for stretched in (body, bottom):
            stretched.setStretch(0, 1)
        self.setLayout(column(body, bottom, margin=12))
        resize_within_screen(self, 920, 600)
        renders.ready.connect(self._show_thumbnails)
        self._show(session.deck)

    @property
    def deck(self) -> Deck:
        return self.canvas.deck

    def done(self, result: int) -> None:
        def adopted(deck: Deck) -> Deck:
            deck = replace(deck, back_picture=designed.back_picture, back_framing=designed.back_framing)
            deck = edits.with_notes(deck, designed.notes)
            return edits.with_settings(deck, **{name: getattr(designed.settings, name) for name in EDITED})

        designed = self.deck
        if self._reading:
            self._reading.cancel()
        if result == QDialog.DialogCode.Accepted:
            self._session.edit(Message("Back and box"), adopted)
        super().done(result)

    def _designs(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        self.designs = {}
        for n, (name, text) in enumerate(BACKS.labels.items()):
            made = configure(
                QToolButton(), text=tr(text), checkable=True, iconSize=QSize(THUMBNAIL, THUMBNAIL), minimumWidth=72
            )
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            made.setProperty("role", "set")
            made.setSizePolicy(made.sizePolicy().Policy.Expanding, made.sizePolicy().Policy.Fixed)
            made.clicked.connect(partial(self._choose, name))
            grid.addWidget(made, *divmod(n, 4))
            self.designs[name] = made
        return grid

    def _form(self) -> QFormLayout:
        self.palettes = [self._swatch(pair) for pair in PALETTES]
        self.colours = ColourButton(), ColourButton()
        for each in self.colours:
            each.picked.connect(lambda: self._set(back_colours=[each.colour for each in self.colours]))
        self.own_colours = button(tr("Reset"), lambda: self._set(back_colours=()))
        self.fits = {
            fit: configure(button(tr(text), partial(self._frame, fit=fit)), checkable=True)
            for fit, text in FITS.items()
        }
        least, most = (round(ZOOM_STEPS * math.log2(scale)) for scale in SCALES)
        self.zoom = configure(
            QSlider(Qt.Orientation.Horizontal), minimum=least, maximum=most, accessibleName=tr("Zoom")
        )
        self.zoom.valueChanged.connect(lambda step: self.canvas.zoom_to(2 ** (step / ZOOM_STEPS)))
        self.another = button(tr("Another picture…"), self._read_picture)
        self.title_place = ChoiceField({place: tr(text) for place, text in TITLE_PLACES.items()})
        self.title_place.picked.connect(lambda place: self._frame(title=place))
        self.title, self.dedication = self._line("title"), self._line("dedication")
        self.pages = {name: CheckBox(tr(text)) for name, text in PAGES.items()}
        for name, tick in self.pages.items():
            tick.picked.connect(partial(self._include, name))

        self._rows = fields = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._picture_rows = [
            container(row(*self.fits.values(), spacing=4)),
            container(row(self.zoom, self.another)),
            self.title_place,
        ]
        fields.addRow(self._picture_rows[0])
        fields.addRow(tr("Zoom"), self._picture_rows[1])
        fields.addRow(
            tr("Colours"),
            column(row(*self.palettes, STRETCH, spacing=3), row(*self.colours, self.own_colours, spacing=4), spacing=6),
        )
        fields.addRow(tr("Title"), self.title)
        fields.addRow("", self.title_place)
        fields.addRow(tr("Dedication"), self.dedication)
        fields.addRow(tr("Also print"), row(*self.pages.values(), STRETCH))
        return fields

    def _swatch(self, pair: tuple[str, str]) -> QToolButton:
        image = QPixmap(48, 48)
        image.fill(QColor(pair[0]))
        with painting.smooth_painter(image) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(pair[1]))
            painter.drawEllipse(14, 14, 20, 20)
        name = f"{tr('Colours')} {PALETTES.index(pair) + 1}"
        made = configure(QToolButton(), icon=QIcon(image), iconSize=QSize(22, 22), accessibleName=name, autoRaise=True)
        made.clicked.connect(lambda: self._set(back_colours=pair))
        return made

    def _line(self, name: str) -> QLineEdit:
        kind: Any = SETTINGS[name].kind
        line = configure(
            QLineEdit(getattr(self.deck.settings, name)), maxLength=kind.longest, placeholderText=tr(kind.example)
        )
        line.textEdited.connect(lambda text: self._set(**{name: text}))
        if name == "dedication":
            line.textEdited.connect(lambda text: self._include("rules", True) if text else None)
        return line

    def _choose(self, name: str) -> None:
        if name == "picture" and not self.deck.back_picture:
            self._show(self.deck)
            self._read_picture()
        else:
            self._set(back=name)

    def _read_picture(self) -> None:
        def show(read: Deck) -> None:
            self._reading = None
            deck = replace(self.deck, back_picture=read.back_picture, back_framing=read.back_framing, notes=read.notes)
            self._show(edits.with_settings(deck, back="picture"))

        def refuse(error: Exception) -> None:
            self._reading = None
            self._show(self.deck)
            self._session.tasks.failed.emit(error)

        if path := self._ask_for_picture():
            deck = self.deck
            if self._reading:
                self._reading.cancel()
            self._reading = self._session.tasks.start(
                lambda task: picture.with_picture(deck, path, task.progress), show, refuse
            )
            self._show(deck)

    def _include(self, page: str, is_wanted: bool) -> None:
        self._set(extras=[name for name in self.deck.settings.extras if name != page] + [page] * is_wanted)

    def _set(self, **settings: Any) -> None:
        self._show(edits.with_settings(self.deck, **settings))

    def _frame(self, **changes: Any) -> None:
        self._show(replace(self.deck, back_framing=self.deck.back_framing._replace(**changes)))

    def _show(self, deck: Deck) -> None:
        self.canvas.deck, settings, style = deck, deck.settings, back_style.style_for(deck)
        place, warning = self.canvas.place, next((problem.message for problem in back_checks.check_picture(deck)), None)
        try:
            self.canvas.items = _drawn(deck)
        except RondelleError as error:  # a title that no font can draw
            warning = error.message
        hint = tr("Drag the picture to move it. Keep faces within the dashed line.") if place else ""
        self.advice.setText(tr("Reading…") if self._reading else tr(warning) if warning else hint)
        self.advice.setProperty("role", "warning" if warning and not self._reading else "quiet")
        self.advice.style().polish(self.advice)
        self.ok.setEnabled(not self._reading)
        self.canvas.setCursor(Qt.CursorShape.OpenHandCursor if place else Qt.CursorShape.ArrowCursor)
        self.canvas.update()
        for value, buttons in ((settings.back, self.designs), (deck.back_framing.fit, self.fits)):
            for name, each in buttons.items():
                each.setChecked(name == value)
        for each, colour in zip(self.colours, (style.background, style.pattern_colours[0])):
            each.show_value(colour)
        self.own_colours.setEnabled(bool(settings.back_colours))
        for name, tick in self.pages.items():
            tick.show_value(name in settings.extras)
        for part in self._picture_rows:
            self._rows.setRowVisible(part, bool(place))
        self.title_place.show_value(deck.back_framing.title)
        with QSignalBlocker(self.zoom):
            self.zoom.setValue(round(ZOOM_STEPS * math.log2(place.scale / (settings.diameter / 2))) if place else 0)
        self._show_thumbnails()

    def _show_thumbnails(self) -> None:
        deck, pixels = self.deck, round(THUMBNAIL * self.devicePixelRatioF())
        for name, each in self.designs.items():
            shown = edits.with_settings(deck, back=name if name != "picture" or deck.back_picture else "none", title="")
            shown = replace(shown, back_framing=deck.back_framing._replace(fit="auto"))
            key = (
                "back",
                shown.settings,
                shown.back_picture,
                shown.back_framing,
                tuple(symbol.forms for symbol in deck.playing[:9]),
            )
            if image := self._renders.drawing(
                key, partial(_thumbnail, shown), card_drawing.view_box(deck.settings.card), pixels
            ):
                each.setIcon(QIcon(QPixmap.fromImage(image)))


def _drawn(deck: Deck) -> list[Item]:
    return [backs.draw_back(deck, is_square=True)] if deck.settings.back != "none" else []


def _thumbnail(deck: Deck) -> list[Item]:
    return [*card_drawing.draw_blank(deck), Group(tuple(_drawn(deck)), clip=deck.settings.card.outline())]
