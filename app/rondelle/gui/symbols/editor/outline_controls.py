"""The controls for a picture's treatment. Only those that suit its kind are shown."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSlider, QWidget

from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.settings.options import CUTOUTS
from rondelle.gui.symbols.editor.picture_canvas import PictureCanvas
from rondelle.gui.symbols.editor.toolbar import Toolbar, slider
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, column, configure, container, label, row
from rondelle.gui.widgets.choices import Segment, Segments, Style
from rondelle.gui.widgets.icons import icon
from rondelle.gui.widgets.swatches import BORDER_COLOURS, NO_COLOUR, Swatches
from rondelle.symbols import Cutout
from rondelle.symbols.model import Picture, PictureForm
from rondelle.symbols.pictures.candidates import outlines_for
from rondelle.symbols.treatment import FRAMES, STICKERS, Treatment

DEGREES_PER_STEP = 5.0  # of the slider that turns the picture
BRIGHTNESS_STEPS = 10  # of its slider, for each doubling of the light
BORDER_STEPS = 200  # of its slider, for the picture's whole side
GRADUAL = ("crop", "turn", "tolerance", "brightness", "border_width")  # what a slider or a drag changes bit by bit
FRAME_ICONS: dict[Cutout, str] = {"circle": "circle", "rounded": "rounded", "hexagon": "hexagon"}

# Each outline's name and what it does. The circle stands for any frame.
MODES: dict[Cutout, tuple[Message, Message]] = {
    "head": (Message("Head"), Message("Cut out only the head.")),
    "bust": (Message("Head and shoulders"), Message("Cut out the head with the shoulders.")),
    "subject": (Message("Subject"), Message("Cut out the whole person, animal or thing.")),
    "background": (Message("No background"), Message("Remove a plain background")),
    "circle": (Message("Frame"), Message("Show a part of the picture in a frame.")),
    "none": (Message("Whole"), Message("Keep the whole picture as it is.")),
}


class OutlineControls(QObject):
    """Changes the canvas's treatment, and keeps a history of its own for the picture being edited."""

    changed = Signal()
    went_back = Signal()  # by an undo, or afresh; `changed` follows

    def __init__(
        self, canvas: PictureCanvas, toolbar: Toolbar, rows: QFormLayout, folded_rows: QFormLayout, is_compact: bool
    ) -> None:
        """Add the usual controls to `rows`, and the rare one to `folded_rows`. The outline's own are in `bar`."""
        super().__init__(canvas)
        self._canvas = canvas
        self._toolbar = toolbar
        self._rows = rows
        self._folded_rows = folded_rows
        self._history: list[Treatment] = []
        self._last_gradual = ""  # the field that the last edit changed, if that is one of `GRADUAL`
        self._picture: Picture | None = None
        self._is_own = False
        self.is_photo = False
        self.bar = self._create_bar(is_compact)
        self._create_rows()
        canvas.treatment_asked.connect(self._edit)
        toolbar.undo_asked.connect(self._undo)
        toolbar.reset_asked.connect(self._start_afresh)

    def start(self, picture: Picture | None, form: PictureForm | None, is_own: bool) -> None:
        """Begin on another picture, or with None on a word. Only the user's own pictures get another outline."""
        self._history = []
        self._last_gradual = ""
        self._picture = picture
        self._is_own = is_own
        self.is_photo = bool(picture and picture.analysis)
        self._canvas.reset(picture.treatment if picture else Treatment(), form)
        self.refresh()

    def amend(self, treatment: Treatment) -> None:
        """Use a new treatment, as a part of the last undo step."""
        self._canvas.treatment = treatment
        self.refresh()
        self.changed.emit()

    def refresh(self) -> None:
        """Make the controls show the canvas's treatment, and hide those that do not apply to it."""
        canvas = self._canvas
        treatment = canvas.treatment
        crop = canvas.crop
        cutout = treatment.cutout
        if cutout == "auto" and canvas.form:
            cutout = canvas.form.cutout
        self._follow_kind(cutout)

        self.modes.show_value("circle" if cutout in FRAMES else cutout)
        self.shapes.show_value(cutout)
        _set_silently(self.tolerance, treatment.tolerance * 100)
        _set_silently(self.zoom, 100 / crop.size if crop else 100)
        _set_silently(self.turn, treatment.turn / DEGREES_PER_STEP)
        _set_silently(self.brightness, treatment.brightness * BRIGHTNESS_STEPS)
        _set_silently(self.border_width, treatment.border_width * BORDER_STEPS)
        self.enhance.setChecked(treatment.enhance)
        self.border.show_value(treatment.border or NO_COLOUR)
        self.as_photo.setChecked(self.is_photo)
        self._toolbar.undo.setEnabled(bool(self._history))
        self._show_what_applies(cutout)
        canvas.update()

    def _follow_kind(self, cutout: Cutout) -> None:
        """Work out whether the picture is treated as a photo. A whole picture stays what it was taken for before."""
        form = self._canvas.form
        if cutout == "background":
            self.is_photo = False
        elif cutout in STICKERS or (form and form.photo):
            self.is_photo = True

    def _show_what_applies(self, cutout: Cutout) -> None:
        form = self._canvas.form
        is_framed = self._is_own and cutout in FRAMES
        offered = {cutout, *(outlines_for(form.recipe) if form else ())}
        for mode in STICKERS:
            self.modes.buttons[mode].setVisible(self.is_photo and mode in offered)
        self.modes.buttons["background"].setVisible(not self.is_photo)
        self._toolbar.suit_outline(is_framed)
        self._frame_controls.setVisible(is_framed)
        self.zoom.setEnabled(self._canvas.crop is not None)
        self._tolerance_controls.setVisible(cutout == "background")
        self.bar.setVisible(self._is_own)

        is_picture = self._picture is not None
        self._rows.setRowVisible(self.brightness, self._is_own and self.is_photo)
        self._rows.setRowVisible(self.enhance, self._is_own and self.is_photo)
        self._rows.setRowVisible(self.turn, is_picture)
        self._rows.setRowVisible(self.border, is_picture)
        self._rows.setRowVisible(self.border_width, is_picture and bool(self._canvas.treatment.border))
        self._folded_rows.setRowVisible(self.as_photo, self._is_own)

    def _create_bar(self, is_compact: bool) -> QWidget:
        modes = {mode: Segment(tr(name), tip=tr(tip)) for mode, (name, tip) in MODES.items()}
        self.modes = Segments(tr("Outline"), modes, columns=3 if is_compact else 0)
        self.modes.picked.connect(self._choose)
        shapes = {frame: Segment(tr(CUTOUTS.labels[frame]), icon(name)) for frame, name in FRAME_ICONS.items()}
        self.shapes = Segments(tr("Shape"), shapes, Style.ToolButtonIconOnly)
        self.shapes.picked.connect(self._choose)
        self.zoom = slider(tr("Zoom"), tr("How close the frame comes."), 40, 600, self._zoom_frame)
        tolerance_tip = tr("Further right, more is taken for background.")
        self.tolerance = slider(tr("Tolerance"), tolerance_tip, 25, 600, self._set_tolerance)

        self._frame_controls = container(row(self.shapes, _label_for(tr("&Zoom"), self.zoom), self.zoom))
        self._tolerance_controls = container(row(_label_for(tr("To&lerance"), self.tolerance), self.tolerance))
        if is_compact:
            return container(column(self.modes, self._frame_controls, self._tolerance_controls))
        heading = _label_for(tr("&Outline"), self.modes)
        return container(row(heading, self.modes, STRETCH, self._frame_controls, self._tolerance_controls))

    def _create_rows(self) -> None:
        brightness_tip = tr("Make the photo darker or lighter.")
        self.brightness = slider(tr("Brightness"), brightness_tip, -15, 15, self._set_brightness)
        self.enhance = configure(
            QCheckBox(tr("Mend the light")), toolTip=tr("A dark photo is brightened, and a strong tint is eased.")
        )
        self.enhance.clicked.connect(lambda is_on: self._change(enhance=is_on))
        self.turn = slider(tr("Turn"), tr("Turn the picture."), -36, 36, self._set_turn)
        self.border = Swatches(tr("Border"), BORDER_COLOURS)
        self.border.picked.connect(lambda colour: self._change(border=colour or None))
        self.border_width = slider(tr("Border width"), tr("Border width"), 2, 30, self._set_border_width)
        self.as_photo = configure(
            QCheckBox(tr("Treat it as a photo")),
            toolTip=tr("A photo's subject is looked for. Other pictures lose their plain background."),
        )
        self.as_photo.clicked.connect(lambda is_on: self._choose("subject" if is_on else "background"))

        self._rows.addRow(tr("Brightness"), self.brightness)
        self._rows.addRow("", self.enhance)
        self._rows.addRow(tr("&Turn"), self.turn)
        self._rows.addRow(tr("Border"), self.border)
        self._rows.addRow(tr("Border width"), self.border_width)
        self._folded_rows.addRow(self.as_photo)

    def _choose(self, cutout: Cutout) -> None:
        self._edit(edits.with_own_outline(self._canvas.treatment, cutout))

    def _zoom_frame(self, per_cent: int) -> None:
        crop = self._canvas.crop
        if crop:
            self._canvas.set_crop(crop._replace(size=100 / per_cent))

    def _set_tolerance(self, per_cent: int) -> None:
        self._change(tolerance=per_cent / 100)

    def _set_turn(self, steps: int) -> None:
        self._change(turn=DEGREES_PER_STEP * steps)

    def _set_brightness(self, steps: int) -> None:
        self._change(brightness=steps / BRIGHTNESS_STEPS)

    def _set_border_width(self, steps: int) -> None:
        self._change(border_width=steps / BORDER_STEPS)

    def _change(self, **changes: Any) -> None:
        self._edit(replace(self._canvas.treatment, **changes))

    def _edit(self, treatment: Treatment) -> None:
        """Use a new treatment. What one slider or drag changes bit by bit is one undo step."""
        old = self._canvas.treatment
        if treatment == old:
            return
        changed = [name for name in GRADUAL if getattr(treatment, name) != getattr(old, name)]
        is_gradual = len(changed) == 1 and treatment.box == old.box
        gradual = changed[0] if is_gradual else ""
        if not gradual or gradual != self._last_gradual:
            self._history.append(old)
        self._last_gradual = gradual
        self.amend(treatment)

    def _undo(self) -> None:
        self._last_gradual = ""
        self.went_back.emit()
        self.amend(self._history.pop())

    def _start_afresh(self) -> None:
        """Drop all that was done to this one picture. It keeps the style that it came with, as the others have it."""
        opened = self._picture.treatment if self._picture else Treatment()
        self._last_gradual = ""
        self.went_back.emit()
        self._edit(opened.style_only())


def _label_for(text: str, control: QWidget) -> QWidget:
    return configure(label(text), buddy=control)


def _set_silently(control: QSlider, value: float) -> None:
    with QSignalBlocker(control):
        control.setValue(round(value))
