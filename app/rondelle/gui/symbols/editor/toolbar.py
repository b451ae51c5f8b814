"""The tools that mark a picture, under its canvas."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from rondelle.base.messages import Message
from rondelle.gui.symbols.editor.picture_canvas import BRUSH_COLOURS, PictureCanvas, Tool
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, column, configure, icon_button, label, row
from rondelle.gui.widgets.choices import Segment, Segments, Style
from rondelle.gui.widgets.icons import icon

KEY_STEPS_PER_SLIDER = 60


class _ToolLook(NamedTuple):
    name: Message
    icon: str
    hint: Message


TOOLS: dict[Tool, _ToolLook] = {
    "move": _ToolLook(Message("Move"), "move", Message("Drag to move the frame, or the view. Scroll to zoom.")),
    "box": _ToolLook(Message("This one"), "box", Message("Drag a box around the person or thing that you mean.")),
    "keep": _ToolLook(Message("Restore"), "brush", Message("Paint over what is missing.")),
    "erase": _ToolLook(Message("Erase"), "eraser", Message("Paint over what should go.")),
    "lasso": _ToolLook(Message("Lasso"), "lasso", Message("Draw around what you want. Each further lasso adds to it.")),
}


def slider(name: str, tip: str, least: int, most: int, moved: Callable[[int], object]) -> QSlider:
    """Return a slider that calls `moved` with each new value."""
    widget = configure(
        QSlider(Qt.Orientation.Horizontal), accessibleName=name, toolTip=tip, minimum=least, maximum=most
    )
    widget.setSingleStep(max(1, (most - least) // KEY_STEPS_PER_SLIDER))
    widget.valueChanged.connect(moved)
    return widget


class Toolbar(QWidget):
    """Chooses the canvas's tool, and says how to use it."""

    undo_asked = Signal()
    reset_asked = Signal()

    def __init__(self, canvas: PictureCanvas, is_compact: bool) -> None:
        """A toolbar that `is_compact` leaves the tools' names and hints to their tooltips."""
        super().__init__()
        self._canvas = canvas
        segments = {}
        for tool, look in TOOLS.items():
            tip = tr("{tool}: {hint}", tool=look.name, hint=look.hint)
            segments[tool] = Segment(tr(look.name), icon(look.icon), tip)
        style = Style.ToolButtonIconOnly if is_compact else Style.ToolButtonTextBesideIcon
        self.tools = Segments(tr("Tool"), segments, style)
        self.tools.picked.connect(self.use)
        self.undo = icon_button("undo", tr("Undo"), self.undo_asked.emit)
        self.undo.setShortcut("Ctrl+Z")
        self.reset = icon_button("reset", tr("Start this picture afresh"), self.reset_asked.emit)

        self._hint = label(role="quiet", wrap=True)
        self.brush = slider(tr("Brush size"), tr("Brush size"), 4, 60, self._set_brush_radius)
        configure(self.brush, fixedWidth=100, value=canvas.brush_radius_pixels)
        self.follow = configure(
            QCheckBox(tr("Follow edges")),
            checked=canvas.follows_edges,
            toolTip=tr("The brush stops where the colour changes."),
        )
        self.follow.toggled.connect(self._set_follows_edges)

        options = row(self._hint, self.brush, self.follow, grow=self._hint)
        if is_compact:
            self._hint.hide()
        else:
            options.addStrut(self.follow.sizeHint().height())  # so that the canvas keeps its size when these are hidden
        self.setLayout(column(row(self.tools, STRETCH, self.undo, self.reset, spacing=2), options, spacing=6))
        self.use("move")

    def use(self, tool: Tool) -> None:
        """Take up this tool."""
        self._canvas.tool = tool
        self.tools.show_value(tool)
        self._hint.setText(tr(TOOLS[tool].hint))
        is_brush = tool in BRUSH_COLOURS
        self.brush.setVisible(is_brush)
        self.follow.setVisible(is_brush)

    def offer_box(self, is_offered: bool) -> None:
        """Show or hide the box, which does nothing to art that has no frame."""
        self.tools.buttons["box"].setVisible(is_offered)
        if not is_offered and self._canvas.tool == "box":
            self.use("move")

    def _set_brush_radius(self, pixels: int) -> None:
        self._canvas.brush_radius_pixels = pixels

    def _set_follows_edges(self, is_on: bool) -> None:
        self._canvas.follows_edges = is_on
