"""The light and the dark theme: their colours, and the style sheet that gives each `role` of a widget its style."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget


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

# These mark what the user should check, and what stops an export, in both themes.
CAUTION = "#f7d774"
ON_CAUTION = "#4a3500"
DANGER = "#e03e3e"

_STYLE = """
QWidget#table, QListView#tiles {{ background: {tabletop}; border: none; }}
QScrollArea {{ background: {panel}; border: none; }}
QScrollArea#side {{ border-left: 1px solid {line}; }}
QScrollArea#scrolling, QWidget#scrolled {{ background: transparent; }}
QWidget#steps {{ background: {panel}; border-bottom: 1px solid {line}; }}
QFrame[role=box] {{ background: {field}; border: 1px solid {line}; border-radius: 10px; }}
QFrame[role=divider] {{ background: {line}; border: none; }}
QFrame[role=bar] {{ background: {panel}; border-top: 1px solid {line}; border-bottom: 1px solid {line}; }}
QFrame[role=banner] {{ background: {chosen}; border: none; }}
QLabel[role=heading] {{ font-size: 15px; font-weight: 700; }}
QLabel[role=strong] {{ font-weight: 700; }}
QLabel[role=title] {{ font-size: 26px; font-weight: 800; }}
QLabel[role=score] {{ font-size: 36px; font-weight: 800; }}
QLabel[role=warning] {{ color: {accent}; font-weight: 700; }}
QLabel[role=quiet] {{ color: {quiet}; }}
QPushButton, QToolButton[role=set], QToolButton[role=segment] {{
    background: {field}; border: 1px solid {line}; border-radius: 7px; padding: 6px 10px;
}}
QToolButton[role=segment] {{ padding: 4px 6px; }}
QLineEdit, QAbstractSpinBox {{ min-height: 22px; }}
QPushButton:hover, QToolButton[role=set]:hover, QToolButton[role=segment]:hover {{ border-color: {quiet}; }}
QPushButton:checked, QToolButton[role=set]:checked, QToolButton[role=segment]:checked {{
    background: {chosen}; border-color: {accent};
}}
QPushButton:disabled, QToolButton[role=segment]:disabled {{ background: {panel}; border-color: {line}; }}
QPushButton[role=menu] {{ padding-right: 22px; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 6px; }}
QPushButton[role=link], QPushButton[role=icon] {{ background: transparent; border-color: transparent; }}
QPushButton[role=link] {{ color: {quiet}; font-weight: 600; padding: 6px; }}
QPushButton[role=icon] {{ padding: 4px; }}
QPushButton[role=link]:hover, QPushButton[role=icon]:hover, QPushButton[role=link]:checked {{
    background: {tabletop}; color: {text};
}}
QPushButton[role=caution] {{ background: {caution}; border-color: {caution}; color: {on_caution}; font-weight: 600; }}
QPushButton[role=danger] {{ background: {field}; border-color: {danger}; font-weight: 600; }}
QPushButton[role=primary] {{
    background: {accent}; border-color: {accent}; color: white; font-weight: 700; padding: 7px 16px;
}}
QPushButton[role=primary]:hover, QPushButton[role=caution]:hover {{ border-color: {text}; }}
QPushButton[role=primary]:disabled {{ background: {line}; border-color: {line}; color: {quiet}; }}
QToolButton[role=sample] {{ background: none; border: 1px solid transparent; border-radius: 9px; padding: 1px; }}
QToolButton[role=sample]:hover {{ border-color: {quiet}; }}
QToolButton[role=sample]:checked {{ background: {chosen}; border-color: {accent}; }}
QFrame#popup {{ background: {panel}; border: 1px solid {line}; }}
QListView#photos {{ background: transparent; border: none; outline: none; }}
QListView#photos::item {{ background: white; border: 2px solid {panel}; border-radius: 9px; }}
QListView#photos::item:hover, QListView#photos::item:focus {{ border-color: {quiet}; }}
QListView#photos::item:selected {{ border-color: {accent}; }}
QToolButton[role=swatch] {{ background: none; border: 2px solid transparent; border-radius: 13px; padding: 0; }}
QToolButton[role=swatch]:checked {{ border-color: {accent}; }}
QPushButton[byKeyboard=true]:focus, QToolButton[byKeyboard=true]:focus {{ border: 1px dashed {text}; }}
QToolButton[role=swatch][byKeyboard=true]:focus {{ border-width: 2px; }}
QToolButton[role=fold], QToolButton[role=fold]:checked {{
    background: none; border: none; border-top: 1px solid {line}; border-radius: 0; font-weight: 700;
    padding: 10px 0 0 0;
}}
QToolButton[role=fold][byKeyboard=true]:focus {{ color: {accent}; border: none; border-top: 1px solid {accent}; }}
QCheckBox::indicator:unchecked:enabled {{ background: {field}; border: 1px solid {quiet}; border-radius: 2px; }}
QTabBar::tab {{ padding: 13px 14px 10px; color: {quiet}; border-bottom: 3px solid transparent; font-weight: 600; }}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ color: {text}; border-color: {accent}; }}
QTabBar[byKeyboard=true]::tab:selected:focus {{ color: {accent}; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {line}; border-radius: 4px; margin: 2px; min-height: 28px; min-width: 8px; }}
QScrollBar::handle:hover {{ background: {quiet}; }}
QScrollBar::handle:disabled {{ background: transparent; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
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
    style_sheet = _STYLE.format(**colours._asdict(), caution=CAUTION, on_caution=ON_CAUTION, danger=DANGER)
    if style_sheet == application.styleSheet():
        return
    if not application.styleSheet():
        application.setStyle("Fusion")
        application.focusChanged.connect(_mark_focus)
    application.setPalette(_palette(colours))
    application.setStyleSheet(style_sheet)


def _mark_focus(old: QWidget | None, new: QWidget | None) -> None:
    """Let the style sheet show where the focus is, but only once the user has moved it with the keyboard."""
    if new and not new.property("byKeyboard") and new.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
        new.setProperty("byKeyboard", True)
        new.style().polish(new)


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
