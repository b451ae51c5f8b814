"""The fonts that words and titles can have, and the list in which the user chooses one."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase

from rondelle.base import font_files
from rondelle.base.font_files import JOINED_FONT, READERS_FONT
from rondelle.gui.translation import tr
from rondelle.gui.widgets.fields import ChoiceField
from rondelle.symbols.words.fonts import tag

SAMPLE_PIXELS = 18


@cache
def load_built_in() -> None:
    """Let the window draw text in the built-in fonts."""
    for built_in in font_files.BUILT_IN:
        QFontDatabase.addApplicationFont(str(built_in.path))


class FontChoice(ChoiceField):
    """The built-in fonts, each in its own type, and then the system's. Its values are families."""

    def __init__(self, default_text: str = "", default_family: str = "") -> None:
        """With `default_text`, a first entry stands for no choice. Its value is "", and its type `default_family`."""
        super().__init__()
        self.default_family = default_family
        self._names = {"": default_text} if default_text else {}
        self._names |= _font_names()
        self.offer(self._names)

    def show_value(self, value: str) -> None:
        """Show a font. One that this computer lacks is listed last."""
        self.offer(self._names | {value: self._names.get(value, value)})
        super().show_value(value)

    def showPopup(self) -> None:
        load_built_in()  # only now, so that the window opens sooner
        for index, family in enumerate(self._names):
            built_in = font_files.find(family or self.default_family)
            if built_in:
                self.setItemData(index, _sample_font(built_in), Qt.ItemDataRole.FontRole)
        self.fit_list()
        super().showPopup()


def _font_names() -> dict[str, str]:
    """Return what to call each font, by its family."""
    families = [*(built_in.family for built_in in font_files.BUILT_IN), *QFontDatabase.families()]
    names = {family: family for family in families}
    names[READERS_FONT] = tr("Lexend (for early readers)")
    names[JOINED_FONT] = tr("Dancing Script (joined up)")
    return names


def _sample_font(built_in: font_files.BuiltInFont) -> QFont:
    """Return the font in the weight in which titles and words print."""
    font = QFont(built_in.family)
    font.setPixelSize(SAMPLE_PIXELS)
    if built_in.weights:
        _, bold_weight = built_in.weights
        font.setVariableAxis(tag("wght"), bold_weight)
    return font
