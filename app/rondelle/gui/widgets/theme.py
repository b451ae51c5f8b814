"""The light and the dark theme: their colours, and the style sheet that gives each `role` of a widget its style."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


class Colours(NamedTuple):
    """The colours of one theme."""

    panel: str  # behind controls
    tabletop: str  # behind cards
    field: str  # within buttons and text fields
    line: str
    text: str
    quiet: str  # text that matters less
    accent: str
    chosen: str  # within a pressed button


LIGHT = Colours(
    panel="#faf8f4",
    tabletop="#ebe7df",
    field="#ffffff",
    line="#d5d0c5",
    text="#23252b",
    quiet="#66676d",
    accent="#c2412a",
    chosen="#fbe6e0",
)
DARK = Colours(
    panel="#26282e",
    tabletop="#1a1b1f",
    field="#32353c",
    line="#484b54",
    text="#ecebe8",
    quiet="#a6a8af",
    accent="#d2503a",
    chosen="#54332f",
)

CAUTION = "#f7d774"  # marks what the user should check, in both themes

_STYLE = """
QWidget#table, QListView#tiles {{ background: {tabletop}; border: none; }}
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
    """Give the whole application the theme "light", "dark" or "system"."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if choice == "system":
        is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    else:
        is_dark = choice == "dark"
    colours = DARK if is_dark else LIGHT
    style_sheet = _STYLE.format(**colours._asdict())
    if style_sheet == application.styleSheet():
        return
    if not application.styleSheet():
        application.setStyle("Fusion")
    application.setPalette(_palette(colours))
    application.setStyleSheet(style_sheet)


def _palette(colours: Colours) -> QPalette:
    Role = QPalette.ColorRole
    usual = {
        Role.Base: colours.field,
        Role.Button: colours.field,
        Role.ToolTipBase: colours.field,
        Role.Text: colours.text,
        Role.WindowText: colours.text,
        Role.ButtonText: colours.text,
        Role.ToolTipText: colours.text,
        Role.Highlight: colours.accent,
        Role.Accent: colours.accent,
        Role.Link: colours.accent,
        Role.HighlightedText: "#ffffff",
        Role.PlaceholderText: colours.quiet,
        Role.Mid: colours.line,
        Role.AlternateBase: colours.tabletop,
    }
    disabled = {
        Role.Text: colours.quiet,
        Role.WindowText: colours.quiet,
        Role.ButtonText: colours.quiet,
        Role.Highlight: colours.line,
        Role.Accent: colours.line,
    }
    palette = QPalette(QColor(colours.field), QColor(colours.panel))
    for role, colour in usual.items():
        palette.setColor(role, QColor(colour))
    for role, colour in disabled.items():
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colour))
    return palette
