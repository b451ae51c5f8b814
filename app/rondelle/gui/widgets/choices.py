"""A row or a grid of buttons of which one is pressed. Like the controls of `fields.py`, it holds one value."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QSizePolicy, QToolButton, QWidget

from rondelle.gui.widgets.builders import configure, escape_ampersands, plain_tooltip
from rondelle.gui.widgets.icons import ICON_PIXELS

Style = Qt.ToolButtonStyle


class Segment(NamedTuple):
    """One of the buttons. Its text is also what a screen reader says, where only the icon is shown."""

    text: str
    icon: QIcon | None = None
    tip: str = ""


class Segments(QWidget):
    """The Tab key stops at it once, and the arrow keys choose."""

    picked = Signal(object)

    def __init__(
        self,
        name: str,
        segments: Mapping[Any, Segment],
        style: Style = Style.ToolButtonTextBesideIcon,
        columns: int = 0,
        icon_pixels: int = ICON_PIXELS,
        role: str = "segment",
    ) -> None:
        """Make a button for each value. They stand in one row, unless `columns` is given."""
        super().__init__(accessibleName=name)
        self.buttons: dict[Any, QToolButton] = {}
        self._group = QButtonGroup(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0 if role == "swatch" else 4)
        for index, (value, segment) in enumerate(segments.items()):
            button = _make_button(segment, style, icon_pixels, role)
            self.buttons[value] = button
            self._group.addButton(button, index)
            grid.addWidget(button, *divmod(index, columns or len(segments)))
        self._group.idToggled.connect(self._announce)
        self._move_tab_stop()

    def value(self) -> Any:
        """Return the value of the pressed button, or None if none is pressed."""
        index = self._group.checkedId()
        return list(self.buttons)[index] if index >= 0 else None

    def show_value(self, value: Any) -> None:
        """Press the button of this value, or none if it has no button."""
        with QSignalBlocker(self._group):
            self._group.setExclusive(False)  # or the pressed button could not be released
            for own_value, button in self.buttons.items():
                button.setChecked(own_value == value)
            self._group.setExclusive(True)
        self._move_tab_stop()

    def _announce(self, index: int, is_pressed: bool) -> None:
        if is_pressed:
            self._move_tab_stop()
            self.picked.emit(list(self.buttons)[index])

    def _move_tab_stop(self) -> None:
        stop = self._group.checkedButton() or self._group.button(0)
        for button in self.buttons.values():
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus if button is stop else Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(stop)


def _make_button(segment: Segment, style: Style, icon_pixels: int, role: str) -> QToolButton:
    button = configure(
        QToolButton(),
        text=escape_ampersands(segment.text),
        accessibleName=segment.text,
        toolTip=plain_tooltip(segment.tip or segment.text),
        checkable=True,
        toolButtonStyle=style if segment.icon else Style.ToolButtonTextOnly,
        iconSize=QSize(icon_pixels, icon_pixels),
    )
    if segment.icon:
        button.setIcon(segment.icon)
    button.setProperty("role", role)
    button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    return button
