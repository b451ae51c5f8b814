"""The fonts that a word can have for its own, in the window."""

from functools import cache

from PySide6.QtGui import QFontDatabase

from rondelle.base import font_files
from rondelle.base.font_files import JOINED_FONT, READERS_FONT, USUAL_FONT
from rondelle.gui.translation import tr


@cache
def load_built_in() -> None:
    """Let the window draw text in the built-in fonts."""
    for built_in in font_files.BUILT_IN:
        QFontDatabase.addApplicationFont(str(built_in.path))


def font_names() -> dict[str, str]:
    """Return what to call each font, by its family: the built-in ones, and then the system's."""
    names = {
        JOINED_FONT: tr("Dancing Script (joined up)"),
        READERS_FONT: tr("Lexend (for early readers)"),
        USUAL_FONT: tr("Nunito (built in)"),
    }
    for family in QFontDatabase.families():
        names.setdefault(family, family)
    return names
