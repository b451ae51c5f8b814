"""Light and dark."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


class Colours(NamedTuple):
    panel: str
    table: str
    field: str
    line: str
    text: str
    quiet: str
    accent: str
    chosen: str


LIGHT = Colours("#faf8f4", "#ebe7df", "#ffffff", "#d5d0c5", "#23252b", "#66676d", "#c2412a", "#fbe6e0")
DARK = Colours("#26282e", "#1a1b1f", "#32353c", "#484b54", "#ecebe8", "#a6a8af", "#d2503a", "#54332f")

CAUTION = "#f7d774"

_STYLE = """
QWidget#table, QListView#tiles {{ background: {table}; border: none; }}
QListView#symbols, QScrollArea {{ background: {panel}; border: none; }}
QScrollArea#scrolling, QWidget#scrolled {{ background: transparent; }}
QListWidget#problems {{ background: {panel}; border: none; border-top: 1px solid {line}; padding: 4px; }}
QLabel[role=heading] {{ font-size: 15px; font-weight: 700; }}
QLabel[role=title] {{ font-size: 28px; font-weight: 800; }}
QLabel[role=score] {{ font-size: 36px; font-weight: 800; }}
QLabel[role=warning] {{ color: {accent}; font-weight: 700; }}
QLabel[role=quiet] {{ color: {quiet}; }}
QPushButton, QToolButton[role=set] {{
    background: {field}; border: 1px solid {line}; border-radius: 6px; padding: 5px 10px;
}}
QPushButton:hover, QToolButton[role=set]:hover {{ border-color: {quiet}; }}
QPushButton:focus, QToolButton[role=set]:focus {{ border: 1px dashed {text}; }}
QPushButton:checked, QToolButton[role=set]:checked {{
    background: {chosen}; border: 2px solid {accent}; padding: 4px 9px;
}}
QPushButton:checked:focus, QToolButton[role=set]:checked:focus {{ border-style: dashed; }}
QPushButton:disabled {{ background: {panel}; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 5px; }}
QPushButton[role=primary] {{
    background: {accent}; border-color: {accent}; color: white; font-weight: 700; padding: 9px 18px;
}}
QPushButton[role=primary]:focus, QPushButton[role=primary]:hover {{ border-color: {text}; }}
QPushButton[role=primary]:disabled {{ background: {line}; border-color: {line}; color: {quiet}; }}
QToolButton[role=fold], QToolButton[role=fold]:checked {{
    background: none; border: none; border-top: 1px solid {line}; border-radius: 0; font-weight: 700; padding: 8px 0;
}}
QToolButton[role=fold]:focus {{ color: {accent}; }}
QCheckBox::indicator:unchecked:enabled {{ background: {field}; border: 1px solid {quiet}; border-radius: 2px; }}
QTabWidget::pane {{ border: none; }}
QTabBar::tab {{ padding: 9px 16px; color: {quiet}; border-bottom: 3px solid transparent; font-weight: 600; }}
QTabBar::tab:selected {{ color: {text}; border-color: {accent}; }}
QTabBar::tab:selected:focus {{ color: {accent}; }}
QProgressBar {{ border: none; background: {line}; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
QSplitter::handle {{ background: {line}; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QStatusBar::item {{ border: none; }}
QStatusBar QPushButton {{ padding: 1px 10px; }}
"""


def apply(choice: str) -> None:
    """`choice` is light, dark or system."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    colours = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.field), QColor(colours.panel))
    for roles, colour in (
        ((role.Base, role.Button, role.ToolTipBase), colours.field),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Highlight, role.Accent, role.Link), colours.accent),
        ((role.HighlightedText,), "#ffffff"),
        ((role.PlaceholderText,), colours.quiet),
        ((role.Mid,), colours.line),
        ((role.AlternateBase,), colours.table),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.quiet))
    for each in (role.Highlight, role.Accent):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.line))
    if (style := _STYLE.format(**colours._asdict())) != application.styleSheet():
        if not application.styleSheet():
            application.setStyle("Fusion")
        application.setPalette(palette)
        application.setStyleSheet(style)
