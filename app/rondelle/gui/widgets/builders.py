"""Small functions that build widgets and layouts. All that they show is plain text, whatever the user named things."""

import html
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QColor, QDesktopServices
from PySide6.QtWidgets import (
    QBoxLayout,
    QColorDialog,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from rondelle.gui import system
from rondelle.gui.widgets import icons

STRETCH = None  # in a row or a column, an empty space that takes up the spare room

Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | None


class TableBackdrop(QWidget):
    """The surface that cards lie on. The theme gives it its colour."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("table")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)


class Dialog(QDialog):
    """A dialog with a title, which deletes itself when it is closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def configure(widget: Widget, **properties: object) -> Widget:
    """Set Qt properties, and return the widget. Constructors take them too, but their type stubs lack some."""
    for name, value in properties.items():
        setter = getattr(widget, f"set{name[0].upper()}{name[1:]}")
        setter(value)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Return a label. Its `role`, such as "heading" or "quiet", picks a style from the theme."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


def centred_label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Return a label whose text is centred."""
    return configure(label(text, role, wrap), alignment=Qt.AlignmentFlag.AlignCenter)


def change_role(widget: QWidget, role: str) -> None:
    """Give a widget that is already shown another of the theme's styles."""
    widget.setProperty("role", role)
    widget.style().polish(widget)


def button(text: str, action: Callable[[], object], role: str = "", icon: str = "", tip: str = "") -> QPushButton:
    """Return a button that calls `action`. The role "primary" makes it stand out, and "link" makes it recede."""
    widget = _plain_button(text, role, icon, tip)
    widget.clicked.connect(lambda: action())
    return widget


def toggle_button(text: str, action: Callable[[], object], icon: str = "", tip: str = "") -> QPushButton:
    """Return a button that can stay pressed."""
    return configure(button(text, action, icon=icon, tip=tip), checkable=True)


def icon_button(icon: str, name: str, action: Callable[[], object]) -> QPushButton:
    """Return a small button that shows only an icon. Its tooltip and a screen reader give its name."""
    return configure(button("", action, "icon", icon, name), accessibleName=name)


def menu_button(text: str, menu: QMenu, icon: str = "", tip: str = "") -> QPushButton:
    """Return a button that opens a menu."""
    widget = _plain_button(text, "menu", icon, tip)
    widget.setMenu(menu)
    return widget


def set_icon(widget: QPushButton, icon: str, colour: str) -> None:
    """Give a button one of the window's icons."""
    gap = 0 if widget.property("role") == "icon" else icons.GAP_PIXELS
    widget.setIcon(icons.icon(icon, colour, gap))
    widget.setIconSize(QSize(icons.ICON_PIXELS + gap, icons.ICON_PIXELS))


def _plain_button(text: str, role: str, icon: str, tip: str) -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    widget.setProperty("role", role)
    if tip:
        widget.setToolTip(plain_tooltip(tip))
    if icon:
        set_icon(widget, icon, "white" if role == "primary" else icons.GREY)
    return widget


def row(*parts: Part, margin: int = 0, spacing: int = 8, grow: Part = None) -> QBoxLayout:
    """Return a layout of the parts from left to right. The part named as `grow` takes up the spare room."""
    return _fill(QHBoxLayout(), parts, margin, spacing, grow)


def column(*parts: Part, margin: int = 0, spacing: int = 8, grow: Part = None) -> QBoxLayout:
    """Return a layout of the parts from top to bottom. The part named as `grow` takes up the spare room."""
    return _fill(QVBoxLayout(), parts, margin, spacing, grow)


def _fill(box: QBoxLayout, parts: Iterable[Part], margin: int, spacing: int, grow: Part) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        stretch_factor = 1 if part is grow else 0
        if isinstance(part, QLayout):
            box.addLayout(part, stretch_factor)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch_factor)
        else:
            box.addStretch(1)
    return box


def container(layout: QLayout, name: str = "") -> QWidget:
    """Return a widget that holds the layout, so that it can be hidden or placed as one."""
    return configure(QWidget(), objectName=name, layout=layout)


def empty_layout(layout: QLayout) -> None:
    """Delete the widgets of a layout, so that it can be filled anew."""
    while layout.count():
        item = layout.takeAt(0)
        widget = item.widget() if item else None
        if widget:
            widget.hide()
            widget.deleteLater()


def plain_tooltip(text: str) -> str:
    """Return text that a tooltip shows as it is. Qt would otherwise guess whether it is HTML."""
    return f"<span>{html.escape(text)}</span>"


def escape_ampersands(text: str) -> str:
    """Return text that a button or a menu shows as it is. There, a single & marks a shortcut."""
    return text.replace("&", "&&")


def open_externally(target: Path | QUrl) -> None:
    """Open a file, folder or link in whichever program the system has for it."""
    url = target if isinstance(target, QUrl) else QUrl.fromLocalFile(str(target))
    with system.bundled_libraries_hidden():
        QDesktopServices.openUrl(url)


def message_box(parent: QWidget, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning) -> QMessageBox:
    """Return a box that says something, and deletes itself when it is closed."""
    box = QMessageBox(icon, "Rondelle", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def question_box(
    parent: QWidget,
    text: str,
    buttons: dict[QMessageBox.StandardButton, str],
    default: QMessageBox.StandardButton | None = None,
) -> QMessageBox:
    """Return a box that asks a question. `buttons` gives each button's text, or "" for Qt's usual one."""
    box = message_box(parent, text, QMessageBox.Icon.Question)
    for standard_button, button_text in buttons.items():
        added = box.addButton(standard_button)
        if button_text:
            added.setText(button_text)
    if default:
        box.setDefaultButton(default)
    return box


def ask_for_colour(parent: QWidget, suggested: str) -> str | None:
    """Let the user choose a colour, and return it as "#rrggbb", or None if they cancel."""
    colour = QColorDialog.getColor(QColor(suggested), parent)
    return colour.name() if colour.isValid() else None
