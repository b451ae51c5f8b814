"""Turn messages into text in the window's language, and choose that language."""

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from rondelle.base import languages
from rondelle.base.messages import Hint, Message, Option, Value, Wording
from rondelle.deck.settings.options import OPTIONS
from rondelle.symbols.words.fonts import BY_GLYPH_LANGUAGE

MOST_NAMED_BRIEFLY = 2
SYSTEM = "system"  # the choice of language that follows the system


class _WindowWording(Wording):
    """Names a setting by its label, and leaves out the hints that are meant for the command line."""

    def option(self, option: Option) -> str:
        return tr("“{label}”", label=tr(OPTIONS[option.name].label))

    def hint(self, hint: Hint) -> str:
        return ""


class _Current:
    """The language in use, which all widgets share."""

    users_language = "en"
    wording = _WindowWording()
    brief_wording = _WindowWording(most_named=MOST_NAMED_BRIEFLY)
    locale = QLocale.c()
    qt_translator: QTranslator | None = None


def tr(message: str | Message, /, **values: Value) -> str:
    """Return a message, or a template filled with values, as text in the window's language."""
    if not isinstance(message, Message):
        message = Message(message, **values)
    return _Current.wording.say(message)


def tr_briefly(message: Message) -> str:
    """Return a message that names only its first few symbols, for where their pictures are shown."""
    return _Current.brief_wording.say(message)


def number_locale() -> QLocale:
    """Return the locale that writes numbers as the window's language does."""
    return _Current.locale


def tr_number(number: float) -> str:
    """Return a number as text, with the language's decimal sign."""
    return f"{number:g}".replace(".", _Current.locale.decimalPoint())


def users_language() -> str:
    """Return the code of the user's language, whether or not the window is translated into it."""
    return _Current.users_language


def shown_language() -> str:
    """Return the code of the language that the window is shown in."""
    return _Current.wording.language


def use_language(choice: str) -> None:
    """Use this language code, or `SYSTEM`, for the widgets that are made from now on."""
    tags = QLocale.system().uiLanguages() if choice == SYSTEM else [choice]
    known_codes = list(filter(None, map(languages.code_of, tags)))
    translated_codes = [code for code in known_codes if code in languages.translated()]
    _Current.users_language = known_codes[0] if known_codes else "en"
    _Current.wording = _WindowWording(translated_codes[0] if translated_codes else None)
    _Current.brief_wording = _WindowWording(shown_language(), MOST_NAMED_BRIEFLY)
    _Current.locale = QLocale(shown_language())
    _Current.locale.setNumberOptions(QLocale.NumberOption.OmitGroupSeparator)
    _translate_qt(shown_language())
    _use_fallback_fonts(shown_language())


def _translate_qt(language: str) -> None:
    """Translate Qt's own texts, such as those of its file dialogs and standard buttons."""
    if _Current.qt_translator:
        QApplication.removeTranslator(_Current.qt_translator)
    _Current.qt_translator = QTranslator()
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if _Current.qt_translator.load(QLocale(language), "qtbase", "_", folder):
        QApplication.installTranslator(_Current.qt_translator)


def _use_fallback_fonts(language: str) -> None:
    """Prefer the fonts that draw this language's characters. Chinese and Japanese draw the same ones differently."""
    font = QApplication.font()
    families = [font.family(), *BY_GLYPH_LANGUAGE.get(language, ())]
    if font.families() != families:
        font.setFamilies(families)
        QApplication.setFont(font)
