"""The controls for a picture's treatment: the tools under its canvas, and the fields beside it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFormLayout, QSlider, QWidget

from rondelle.base.messages import Message
from rondelle.deck.settings.options import CUTOUTS
from rondelle.gui.symbols.editor.picture_canvas import BRUSH_COLOURS, PictureCanvas, Tool
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, container, label, row, toggle_button
from rondelle.gui.widgets.fields import ChoiceField, ColourButton
from rondelle.symbols import Cutout
from rondelle.symbols.model import FRAMES, PictureForm, Treatment

USUAL_BORDER = "#14707a"
DEGREES_PER_STEP = 5.0  # of the slider that turns the picture
KEY_STEPS_PER_SLIDER = 60


class _ToolTexts(NamedTuple):
    name: Message
    hint: Message


TOOLS: dict[Tool, _ToolTexts] = {
    "move": _ToolTexts(Message("Move"), Message("Drag to move the frame, or the view. Scroll to zoom.")),
    "box": _ToolTexts(Message("This one"), Message("Drag a box around the person or thing that you mean.")),
    "keep": _ToolTexts(Message("Restore"), Message("Paint over what is missing.")),
    "erase": _ToolTexts(Message("Erase"), Message("Paint over what should go.")),
    "lasso": _ToolTexts(Message("Lasso"), Message("Draw around what you want. Each further lasso adds to it.")),
}
# The cut-outs that have a button of their own. The circle's stands for any frame.
MODES: dict[Cutout, Message] = {"head": Message("Head"), "subject": Message("Subject"), "circle": Message("Frame")}


class OutlineControls(QObject):
    """Changes the canvas's treatment, and keeps a history of its own for the picture being edited."""

    changed = Signal()

    def __init__(self, canvas: PictureCanvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._history: list[Treatment] = []
        self.fields = self._create_fields()
        self.toolbar = self._create_toolbar()
        canvas.treatment_asked.connect(self._edit)
        self.tools["move"].click()

    def start(self, treatment: Treatment, form: PictureForm | None) -> None:
        """Begin on another picture."""
        self._history = []
        self._canvas.reset(treatment, form)
        self.refresh()

    def refresh(self) -> None:
        """Make the controls show the canvas's treatment, and hide those that do not apply to it."""
        canvas = self._canvas
        treatment = canvas.treatment
        crop = canvas.crop
        _set_silently(self.tolerance, treatment.tolerance * 100)
        _set_silently(self.zoom, 100 / crop.size if crop else 100)
        _set_silently(self.turn, treatment.turn / DEGREES_PER_STEP)

        resulting_cutout = canvas.form.cutout if canvas.form else treatment.cutout
        self._show_mode(resulting_cutout if treatment.cutout == "auto" else treatment.cutout)
        self.cutout.show_value(treatment.cutout)
        self.bordered.setChecked(bool(treatment.border))
        self.border.show_value(treatment.border or self.border.colour or USUAL_BORDER)
        self.rows.setRowVisible(self.tolerance, resulting_cutout == "background")
        self.rows.setRowVisible(self.zoom, crop is not None)
        self.step_back.setEnabled(bool(self._history))
        canvas.update()

    def _show_mode(self, cutout: str) -> None:
        pressed = "circle" if cutout in FRAMES else cutout
        for mode, mode_button in self.modes.items():
            mode_button.setChecked(mode == pressed)

    def _create_fields(self) -> QWidget:
        self.modes = {mode: toggle_button(tr(text), partial(self._change, cutout=mode)) for mode, text in MODES.items()}
        self.cutout = ChoiceField({cutout: tr(text) for cutout, text in CUTOUTS.labels.items()})
        self.cutout.picked.connect(lambda cutout: self._change(cutout=cutout))
        self.tolerance = _slider(25, 600, lambda per_cent: self._change(tolerance=per_cent / 100))
        self.zoom = _slider(40, 600, self._zoom_frame)
        self.turn = _slider(-36, 36, lambda steps: self._change(turn=DEGREES_PER_STEP * steps))
        self.border = ColourButton()
        self.border.picked.connect(lambda colour: self._change(border=colour))
        self.bordered = configure(QCheckBox(), accessibleName=tr("Border"))
        self.bordered.clicked.connect(lambda is_on: self._change(border=self.border.colour if is_on else None))

        self.rows = QFormLayout()
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.addRow(row(*self.modes.values(), spacing=6))
        self.rows.addRow(tr("&Outline"), self.cutout)
        self.rows.addRow(tr("To&lerance"), self.tolerance)
        self.rows.addRow(tr("&Zoom"), self.zoom)
        self.rows.addRow(tr("&Turn"), self.turn)
        self.rows.addRow(tr("Border"), row(self.bordered, self.border, STRETCH))
        return container(self.rows)

    def _create_toolbar(self) -> QWidget:
        self.tools = {tool: toggle_button(tr(texts.name), partial(self._use, tool)) for tool, texts in TOOLS.items()}
        one_at_a_time = QButtonGroup(self)
        for tool_button in self.tools.values():
            one_at_a_time.addButton(tool_button)
        self.step_back = button(tr("Undo"), self._undo)
        self.step_back.setShortcut("Ctrl+Z")
        self.reset = button(tr("Reset"), lambda: self._edit(Treatment()))

        self._hint = label(role="quiet")
        self.brush = configure(
            _slider(4, 60, self._set_brush_radius),
            maximumWidth=110,
            accessibleName=tr("Brush size"),
            toolTip=tr("Brush size"),
            value=self._canvas.brush_radius_pixels,
        )
        self.follow = configure(QCheckBox(tr("Follow edges")), checked=self._canvas.follows_edges)
        self.follow.toggled.connect(self._set_follows_edges)

        buttons = row(*self.tools.values(), STRETCH, self.step_back, self.reset, spacing=6)
        options = row(self._hint, STRETCH, self.brush, self.follow)
        options.addStrut(self.follow.sizeHint().height())  # so that the canvas keeps its size when these are hidden
        return container(column(buttons, options, spacing=6))

    def _use(self, tool: Tool) -> None:
        self._canvas.tool = tool
        self._hint.setText(tr(TOOLS[tool].hint))
        is_brush = tool in BRUSH_COLOURS
        self.brush.setVisible(is_brush)
        self.follow.setVisible(is_brush)

    def _set_brush_radius(self, pixels: int) -> None:
        self._canvas.brush_radius_pixels = pixels

    def _set_follows_edges(self, is_on: bool) -> None:
        self._canvas.follows_edges = is_on

    def _zoom_frame(self, per_cent: int) -> None:
        crop = self._canvas.crop
        if crop:
            self._canvas.set_crop(crop._replace(size=100 / per_cent))

    def _change(self, **changes: Any) -> None:
        self._edit(replace(self._canvas.treatment, **changes))

    def _edit(self, treatment: Treatment) -> None:
        """Use a new treatment. What a slider or a drag changes bit by bit joins the previous undo step."""
        old = self._canvas.treatment
        is_gradual = treatment == replace(old, crop=treatment.crop, turn=treatment.turn, tolerance=treatment.tolerance)
        if not is_gradual or not self._history:
            self._history.append(old)
        self._set_treatment(treatment)

    def _undo(self) -> None:
        self._set_treatment(self._history.pop())

    def _set_treatment(self, treatment: Treatment) -> None:
        self._canvas.treatment = treatment
        self.refresh()
        self.changed.emit()


def _slider(least: int, most: int, moved: Callable[[int], object]) -> QSlider:
    slider = configure(QSlider(Qt.Orientation.Horizontal), minimum=least, maximum=most)
    slider.setSingleStep(max(1, (most - least) // KEY_STEPS_PER_SLIDER))
    slider.valueChanged.connect(moved)
    return slider


def _set_silently(slider: QSlider, value: float) -> None:
    with QSignalBlocker(slider):
        slider.setValue(round(value))
