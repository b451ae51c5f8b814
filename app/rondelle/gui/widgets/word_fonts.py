"""The fonts that a word can have for its own, in the window."""

from functools import cache

from PySide6.QtGui import QFontDatabase

from rondelle.base.resources import JOINED_FONT, WORD_FONTS, word_font
from rondelle.gui.translation import tr


@cache
def load_built_in() -> None:
    """Let the window draw text in the built-in fonts."""
    for family in WORD_FONTS:
        QFontDatabase.addApplicationFont(str(word_font(family)))


def font_names() -> dict[str, str]:
    """Return what to call each font, by its family: the built-in ones, and then the system's."""
    names = {
        JOINED_FONT: tr("Dancing Script (joined up)"),
        "Lexend": tr("Lexend (for early readers)"),
        "Nunito": tr("Nunito (built in)"),
    }
    for family in QFontDatabase.families():
        names.setdefault(family, family)
    return names
