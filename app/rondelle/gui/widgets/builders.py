"""Small builders. Every text that they show is plain text, whatever the user named things."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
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

STRETCH = None

Widget = TypeVar("Widget", bound=QWidget)


class Tabletop(QWidget):
    """What cards lie on; the theme gives it its colour."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("table")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)


def configure(widget: Widget, **properties: object) -> Widget:
    """Set Qt properties. The constructors take them too, but their type stubs leave out inherited ones."""
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    made.clicked.connect(lambda: action())
    return made


def menu_button(text: str, menu: QMenu) -> QPushButton:
    made = QPushButton(f"{text}   ")  # room for its arrow
    made.setMenu(menu)
    return made


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(box: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        elif part:
            box.addWidget(part)
    return box


def container(layout: QLayout, name: str = "") -> QWidget:
    widget = configure(QWidget(), objectName=name)
    widget.setLayout(layout)
    return widget


def plain_tooltip(text: str) -> str:
    return f"<span>{html.escape(text)}</span>"


def escape_ampersands(text: str) -> str:
    """For buttons and menus, where & marks a shortcut."""
    return text.replace("&", "&&")


def open_externally(target: Path | QUrl) -> None:
    """In whichever program the system has for it."""
    with system.bundled_libraries_hidden():
        QDesktopServices.openUrl(target if isinstance(target, QUrl) else QUrl.fromLocalFile(str(target)))


def message_box(parent: QWidget, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning) -> QMessageBox:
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


def align_labels(*forms: QFormLayout) -> None:
    """So that forms above each other read as one."""
    items = (form.itemAt(line, QFormLayout.ItemRole.LabelRole) for form in forms for line in range(form.rowCount()))
    labels = [widget for item in items if item and (widget := item.widget())]
    for each in labels:
        each.setMinimumWidth(max(other.sizeHint().width() for other in labels))
