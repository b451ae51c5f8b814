"""How the window puts things into words, and in which language."""

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from rondelle.base import languages
from rondelle.base.messages import Hint, Message, Option, Value, Wording
from rondelle.deck.settings.options import OPTIONS
from rondelle.symbols.words.fonts import BY_GLYPH_LANGUAGE

SYSTEM = "system"


class _WindowWording(Wording):
    def option(self, option: Option) -> str:
        return tr("“{label}”", label=tr(OPTIONS[option.name].label))

    def hint(self, hint: Hint) -> str:
        return ""


class _Current:
    language = "en"  # the user's, whether or not the window is translated into it
    wording = _WindowWording()
    qts_own: QTranslator | None = None


def tr(message: str | Message, /, **values: Value) -> str:
    """A message from any layer, or the template and values of one of the window's own."""
    return _Current.wording.say(message if isinstance(message, Message) else Message(message, **values))


def users_language() -> str:
    return _Current.language


def shown_language() -> str:
    return _Current.wording.language


def use_language(choice: str) -> None:
    """For the widgets that are made from now on."""
    tags = QLocale.system().uiLanguages() if choice == SYSTEM else [choice]
    codes = [code for tag in tags if (code := languages.code_of(tag))]
    _Current.language = next(iter(codes), "en")
    _Current.wording = _WindowWording(next((code for code in codes if code in languages.translated()), None))

    shown = _Current.wording.language
    if _Current.qts_own:
        QApplication.removeTranslator(_Current.qts_own)
    _Current.qts_own = QTranslator()
    if _Current.qts_own.load(
        QLocale(shown), "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        QApplication.installTranslator(_Current.qts_own)
    font = QApplication.font()
    if font.families() != (families := [font.family(), *BY_GLYPH_LANGUAGE.get(shown, ())]):
        font.setFamilies(families)
        QApplication.setFont(font)
