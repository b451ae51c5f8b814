"""The tools that mark a picture, under its canvas."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from rondelle.base.messages import Message
from rondelle.gui.symbols.editor.clicker import Clicker
from rondelle.gui.symbols.editor.picture_canvas import BRUSHES, LassoMode, PictureCanvas, Tool
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import STRETCH, button, column, configure, container, icon_button, label, row
from rondelle.gui.widgets.choices import Segment, Segments, Style
from rondelle.gui.widgets.icons import icon

KEY_STEPS_PER_SLIDER = 60


class _ToolLook(NamedTuple):
    name: Message
    icon: str
    hint: Message


TOOLS: dict[Tool, _ToolLook] = {
    "click": _ToolLook(
        Message("Click"), "pointer", Message("Click a thing to add it, or to remove it from the cut-out.")
    ),
    "move": _ToolLook(Message("Move"), "move", Message("Drag to move the frame, or the view. Scroll to zoom.")),
    "lasso": _ToolLook(
        Message("Lasso"), "lasso", Message("Choose what the lasso is to do, and then draw around a part.")
    ),
    "keep": _ToolLook(Message("Restore"), "brush", Message("Paint over what is missing.")),
    "erase": _ToolLook(Message("Erase"), "eraser", Message("Paint over what should go.")),
    "box": _ToolLook(Message("This one"), "box", Message("Drag a box around the person or thing that you mean.")),
}
LASSO_MODES: dict[LassoMode, tuple[Message, str]] = {  # each with its name and its icon
    "add": (Message("Adding"), "add"),
    "remove": (Message("Removing"), "minus"),
    "only": (Message("Keeping only"), "box"),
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

    def __init__(self, canvas: PictureCanvas, clicker: Clicker, is_compact: bool) -> None:
        """A toolbar that `is_compact` leaves the tools' names and hints to their tooltips."""
        super().__init__()
        self._canvas = canvas
        self._clicker = clicker
        segments = {}
        for tool, look in TOOLS.items():
            tip = tr("{tool}: {hint}", tool=look.name, hint=look.hint)
            segments[tool] = Segment(tr(look.name), icon(look.icon), tip)
        style = Style.ToolButtonIconOnly if is_compact else Style.ToolButtonTextBesideIcon
        self.tools = Segments(tr("Tool"), segments, style)
        self.tools.picked.connect(self.use)
        self.whole = button("", self._toggle_view, "link", "search")
        self.undo = icon_button("undo", tr("Undo"), self.undo_asked.emit)
        self.undo.setShortcut("Ctrl+Z")
        self.reset = icon_button("reset", tr("Start this picture afresh"), self.reset_asked.emit)
        self._hint = label(role="quiet", wrap=True)
        self._is_compact = is_compact
        self._create_options(style)

        options = row(self._hint, self._sizes, self.lasso_modes, self._brush_options, grow=self._hint)
        options.addStrut(self._sizes.sizeHint().height())  # so that the canvas keeps its size whatever the tool
        options.addStrut(self.lasso_modes.sizeHint().height())
        self._hint.setVisible(not is_compact)
        tools = row(self.tools, STRETCH, self.whole, self.undo, self.reset, spacing=2)
        self.setLayout(column(tools, options, spacing=6))
        canvas.view_changed.connect(self.refresh)
        clicker.changed.connect(self.refresh)
        self.use("click")

    def use(self, tool: Tool) -> None:
        """Take up this tool."""
        self._canvas.tool = tool
        self.tools.show_value(tool)
        self._hint.setText(tr(TOOLS[tool].hint))
        # The last tool's options go first, or the window would grow to hold them beside the next one's.
        for options in (self._sizes, self.lasso_modes, self._brush_options):
            options.hide()
        self.lasso_modes.setVisible(tool == "lasso")
        self._brush_options.setVisible(tool in BRUSHES)
        if tool == "box":  # the one that is meant may be anywhere
            self._canvas.show_all()
        self._canvas.update()
        self.refresh()

    def suit_outline(self, is_framed: bool) -> None:
        """Offer to move a frame, or else to click things in and out."""
        offered: Tool = "move" if is_framed else "click"
        hidden: Tool = "click" if is_framed else "move"
        self.tools.buttons[hidden].hide()
        self.tools.buttons[offered].show()
        if self._canvas.tool == hidden:
            self.use(offered)
        self.refresh()

    def refresh(self) -> None:
        """Offer what the view and the last click allow."""
        self.less.setEnabled(self._clicker.can_resize(-1))
        self.more.setEnabled(self._clicker.can_resize(1))
        self._sizes.setVisible(self._canvas.tool == "click" and (self._clicker.can_resize(0) or self._clicker.is_busy))
        self.whole.setVisible(not (self._canvas.view.shows_all and self._canvas.is_following))
        text = tr("See the whole picture") if self._canvas.is_following else tr("Zoom to the subject")
        configure(self.whole, text="" if self._is_compact else text, toolTip=text, accessibleName=text)

    def _create_options(self, style: Style) -> None:
        resize = self._clicker.resize
        self.less = button(tr("Take less"), partial(resize, -1), tip=tr("The last click took too much."))
        self.more = button(tr("Take more"), partial(resize, 1), tip=tr("The last click took too little."))
        self._sizes = container(row(self.less, self.more, spacing=4))

        modes = {mode: Segment(tr(name), icon(icon_name)) for mode, (name, icon_name) in LASSO_MODES.items()}
        self.lasso_modes = Segments(tr("Lasso"), modes, style)
        self.lasso_modes.show_value(self._canvas.lasso_mode)
        self.lasso_modes.picked.connect(self._set_lasso_mode)

        self.brush = slider(tr("Brush size"), tr("Brush size"), 4, 60, self._set_brush_radius)
        configure(self.brush, fixedWidth=100, value=self._canvas.brush_radius_pixels)
        self.follow = configure(
            QCheckBox(tr("Follow edges")),
            checked=self._canvas.follows_edges,
            toolTip=tr("The brush stops where the colour changes."),
        )
        self.follow.toggled.connect(self._set_follows_edges)
        self._brush_options = container(row(self.brush, self.follow))

    def _toggle_view(self) -> None:
        if self._canvas.is_following:
            self._canvas.show_all()
        else:
            self._canvas.show_subject()

    def _set_lasso_mode(self, mode: LassoMode) -> None:
        self._canvas.lasso_mode = mode

    def _set_brush_radius(self, pixels: int) -> None:
        self._canvas.brush_radius_pixels = pixels

    def _set_follows_edges(self, is_on: bool) -> None:
        self._canvas.follows_edges = is_on
