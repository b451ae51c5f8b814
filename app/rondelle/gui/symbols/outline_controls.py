"""The controls for a picture's treatment: the tools under its canvas, and the form beside it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFormLayout, QPushButton, QSlider

from rondelle.base.messages import Message
from rondelle.deck.settings.options import CUTOUTS
from rondelle.gui.symbols.picture_canvas import PAINTS, PictureCanvas, Tool
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, container, label, row
from rondelle.gui.widgets.fields import ChoiceField, ColourButton
from rondelle.symbols import Cutout
from rondelle.symbols.model import FRAMES, PictureForm, Treatment

USUAL_BORDER = "#14707a"
TOOLS: dict[Tool, tuple[Message, Message]] = {
    "move": (Message("Move"), Message("Drag to move the frame, or the view. Scroll to zoom.")),
    "box": (Message("This one"), Message("Drag a box around the person or thing that you mean.")),
    "keep": (Message("Restore"), Message("Paint over what is missing.")),
    "erase": (Message("Erase"), Message("Paint over what should go.")),
    "lasso": (Message("Lasso"), Message("Draw around what you want. Each further lasso adds to it.")),
}
MODES: dict[Cutout, Message] = {"head": Message("Head"), "subject": Message("Subject"), "circle": Message("Frame")}


class OutlineControls(QObject):
    changed = Signal()

    def __init__(self, canvas: PictureCanvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._history: list[Treatment] = []
        canvas.treated.connect(self._treat)
        self.fields = container(self._fields())
        self.toolbar = self._toolbar()

    def start(self, treatment: Treatment, form: PictureForm | None) -> None:
        self._history = []
        self._canvas.reset(treatment, form)
        self.refresh()

    def refresh(self) -> None:
        treatment, crop = self._canvas.treatment, self._canvas.crop
        came_to = self._canvas.form.cutout if self._canvas.form else treatment.cutout
        values = treatment.tolerance * 100, 100 / crop.size if crop else 100, treatment.turn / 5
        for slider, value in zip((self.tolerance, self.zoom, self.turn), values):
            with QSignalBlocker(slider):
                slider.setValue(round(value))
        shown = came_to if treatment.cutout == "auto" else treatment.cutout
        for mode, each in self.modes.items():
            each.setChecked(mode == ("circle" if shown in FRAMES else shown))
        self.cutout.show_value(treatment.cutout)
        self.bordered.setChecked(bool(treatment.border))
        self.border.show_value(treatment.border or self.border.colour or USUAL_BORDER)
        self.rows.setRowVisible(self.tolerance, came_to == "background")
        self.rows.setRowVisible(self.zoom, crop is not None)
        self.step_back.setEnabled(bool(self._history))
        self._canvas.update()

    def _fields(self) -> QFormLayout:
        self.modes = {mode: _toggle(tr(text), partial(self._change, cutout=mode)) for mode, text in MODES.items()}
        self.cutout = ChoiceField({cutout: tr(text) for cutout, text in CUTOUTS.labels.items()})
        self.cutout.picked.connect(lambda cutout: self._change(cutout=cutout))
        self.tolerance = _slider(25, 600, lambda value: self._change(tolerance=value / 100))
        self.zoom = _slider(40, 600, self._zoom_frame)
        self.turn = _slider(-36, 36, lambda value: self._change(turn=5.0 * value))
        self.border, self.bordered = ColourButton(), configure(QCheckBox(), accessibleName=tr("Border"))
        self.border.picked.connect(lambda colour: self._change(border=colour))
        self.bordered.clicked.connect(lambda on: self._change(border=self.border.colour if on else None))
        self.rows = rows = QFormLayout()
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addRow(row(*self.modes.values(), spacing=6))
        rows.addRow(tr("&Outline"), self.cutout)
        rows.addRow(tr("To&lerance"), self.tolerance)
        rows.addRow(tr("&Zoom"), self.zoom)
        rows.addRow(tr("&Turn"), self.turn)
        rows.addRow(tr("Border"), row(self.bordered, self.border, STRETCH))
        return rows

    def _toolbar(self) -> Any:
        canvas, group = self._canvas, QButtonGroup(self)
        self.tools = {tool: _toggle(tr(text), partial(self._use, tool)) for tool, (text, _) in TOOLS.items()}
        for each in self.tools.values():
            group.addButton(each)
        self.brush = configure(_slider(4, 60, lambda value: setattr(canvas, "brush_pixels", value)), maximumWidth=110)
        configure(self.brush, accessibleName=tr("Brush size"), toolTip=tr("Brush size"), value=canvas.brush_pixels)
        self.follow = configure(QCheckBox(tr("Follow edges")), checked=canvas.follows_edges)
        self.follow.toggled.connect(lambda on: setattr(canvas, "follows_edges", on))
        self.step_back = button(tr("Undo"), lambda: self._treat(self._history.pop(), remember=False))
        self.step_back.setShortcut("Ctrl+Z")
        self.reset = button(tr("Reset"), lambda: self._treat(Treatment()))
        self._hint = label(role="quiet")
        hints = row(self._hint, STRETCH, self.brush, self.follow)
        hints.addStrut(self.follow.sizeHint().height())
        bar = container(
            column(row(*self.tools.values(), STRETCH, self.step_back, self.reset, spacing=6), hints, spacing=6)
        )
        self.tools["move"].click()
        return bar

    def _use(self, tool: Tool) -> None:
        self._canvas.tool = tool
        self._hint.setText(tr(TOOLS[tool][1]))
        for each in (self.brush, self.follow):
            each.setVisible(tool in PAINTS)

    def _zoom_frame(self, per_cent: int) -> None:
        if crop := self._canvas.crop:
            self._canvas.set_crop(crop._replace(size=100 / per_cent))

    def _change(self, **changes: Any) -> None:
        self._treat(replace(self._canvas.treatment, **changes))

    def _treat(self, treatment: Treatment, remember: bool = True) -> None:
        """What a slider or a drag changes bit by bit is no step of its own."""
        old = self._canvas.treatment
        is_gradual = replace(old, crop=treatment.crop, turn=treatment.turn, tolerance=treatment.tolerance) == treatment
        if remember and not (is_gradual and self._history):
            self._history.append(old)
        self._canvas.treatment = treatment
        self.refresh()
        self.changed.emit()


def _toggle(text: str, action: Callable[[], object]) -> QPushButton:
    return configure(button(text, action), checkable=True)


def _slider(least: int, most: int, moved: Callable[[int], object]) -> QSlider:
    slider = configure(QSlider(Qt.Orientation.Horizontal), minimum=least, maximum=most)
    slider.setSingleStep(max(1, (most - least) // 60))
    slider.valueChanged.connect(moved)
    return slider
