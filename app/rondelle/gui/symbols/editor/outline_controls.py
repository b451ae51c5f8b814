"""The controls for a picture's treatment. Only those that suit its kind are shown."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSlider

from rondelle.base.messages import Message
from rondelle.deck.settings.options import CUTOUTS
from rondelle.gui.symbols.editor.picture_canvas import PictureCanvas
from rondelle.gui.symbols.editor.toolbar import Toolbar, slider
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import configure
from rondelle.gui.widgets.choices import Segment, Segments, Style
from rondelle.gui.widgets.icons import icon
from rondelle.gui.widgets.swatches import BORDER_COLOURS, NO_COLOUR, Swatches
from rondelle.symbols import Cutout
from rondelle.symbols.model import Picture, PictureForm
from rondelle.symbols.treatment import FRAMES, STICKERS, Treatment

# White sets dark hair off from a dark card.
DEGREES_PER_STEP = 5.0  # of the slider that turns the picture
FRAME_ICONS: dict[Cutout, str] = {"circle": "circle", "rounded": "rounded", "hexagon": "hexagon"}

# Each outline's name and what it does. The circle stands for any frame.
MODES: dict[Cutout, tuple[Message, Message]] = {
    "head": (Message("Head"), Message("Cut out only the head.")),
    "subject": (Message("Subject"), Message("Cut out the whole person, animal or thing.")),
    "background": (Message("No background"), Message("Remove a plain background")),
    "circle": (Message("Frame"), Message("Show a part of the picture in a frame.")),
    "none": (Message("Whole"), Message("Keep the whole picture as it is.")),
}


class OutlineControls(QObject):
    """Changes the canvas's treatment, and keeps a history of its own for the picture being edited."""

    changed = Signal()

    def __init__(self, canvas: PictureCanvas, toolbar: Toolbar, rows: QFormLayout, folded_rows: QFormLayout) -> None:
        """Add the usual controls to `rows`, and the rare one to `folded_rows`."""
        super().__init__(canvas)
        self._canvas = canvas
        self._toolbar = toolbar
        self._rows = rows
        self._folded_rows = folded_rows
        self._history: list[Treatment] = []
        self._picture: Picture | None = None
        self._is_own = False
        self.is_photo = False
        self._create_controls()
        canvas.treatment_asked.connect(self._edit)
        toolbar.undo_asked.connect(self._undo)
        toolbar.reset_asked.connect(lambda: self._edit(Treatment()))

    def start(self, picture: Picture | None, form: PictureForm | None, is_own: bool) -> None:
        """Begin on another picture, or with None on a word. Only the user's own pictures get another outline."""
        self._history = []
        self._picture = picture
        self._is_own = is_own
        self.is_photo = bool(picture and picture.analysis)
        self._canvas.reset(picture.treatment if picture else Treatment(), form)
        self.refresh()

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
        is_framed = self._is_own and cutout in FRAMES
        for mode in STICKERS:
            self.modes.buttons[mode].setVisible(self.is_photo)
        self.modes.buttons["background"].setVisible(not self.is_photo)
        self._toolbar.offer_box(self.is_photo or is_framed)
        self._rows.setRowVisible(self.modes, self._is_own)
        self._rows.setRowVisible(self.shapes, is_framed)
        self._rows.setRowVisible(self.zoom, is_framed)
        self.zoom.setEnabled(self._canvas.crop is not None)
        self._rows.setRowVisible(self.tolerance, self._is_own and cutout == "background")
        self._rows.setRowVisible(self.turn, self._picture is not None)
        self._rows.setRowVisible(self.border, self._picture is not None)
        self._folded_rows.setRowVisible(self.as_photo, self._is_own)

    def _create_controls(self) -> None:
        modes = {mode: Segment(tr(name), tip=tr(tip)) for mode, (name, tip) in MODES.items()}
        self.modes = Segments(tr("Outline"), modes)
        self.modes.picked.connect(lambda cutout: self._change(cutout=cutout))
        shapes = {frame: Segment(tr(CUTOUTS.labels[frame]), icon(name)) for frame, name in FRAME_ICONS.items()}
        self.shapes = Segments(tr("Shape"), shapes, Style.ToolButtonIconOnly)
        self.shapes.picked.connect(lambda cutout: self._change(cutout=cutout))
        self.zoom = slider(tr("Zoom"), tr("How close the frame comes."), 40, 600, self._zoom_frame)
        tolerance_tip = tr("Further right, more is taken for background.")
        self.tolerance = slider(tr("Tolerance"), tolerance_tip, 25, 600, self._set_tolerance)
        self.turn = slider(tr("Turn"), tr("Turn the picture."), -36, 36, self._set_turn)
        self.border = Swatches(tr("Border"), BORDER_COLOURS)
        self.border.picked.connect(lambda colour: self._change(border=colour or None))
        self.as_photo = configure(
            QCheckBox(tr("Treat it as a photo")),
            toolTip=tr("A photo's subject is looked for. Other pictures lose their plain background."),
        )
        self.as_photo.clicked.connect(lambda is_on: self._change(cutout="subject" if is_on else "background"))

        self._rows.addRow(tr("&Outline"), self.modes)
        self._rows.addRow(tr("Shape"), self.shapes)
        self._rows.addRow(tr("&Zoom"), self.zoom)
        self._rows.addRow(tr("To&lerance"), self.tolerance)
        self._rows.addRow(tr("&Turn"), self.turn)
        self._rows.addRow(tr("Border"), self.border)
        self._folded_rows.addRow(self.as_photo)

    def _zoom_frame(self, per_cent: int) -> None:
        crop = self._canvas.crop
        if crop:
            self._canvas.set_crop(crop._replace(size=100 / per_cent))

    def _set_tolerance(self, per_cent: int) -> None:
        self._change(tolerance=per_cent / 100)

    def _set_turn(self, steps: int) -> None:
        self._change(turn=DEGREES_PER_STEP * steps)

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


def _set_silently(control: QSlider, value: float) -> None:
    with QSignalBlocker(control):
        control.setValue(round(value))
