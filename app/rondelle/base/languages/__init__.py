"""Find a language by its tag or name, and load its catalogue of messages. The languages are in `table.py`."""

import gettext
import io
import re
from functools import cache

from rondelle.base.languages.table import LANGUAGES
from rondelle.base.resources import ASSETS

TRANSLATIONS = ASSETS / "translations"
_TRADITIONAL_CHINESE_SUBTAGS = {"hant", "tw", "hk", "mo"}


def code_of(tag: str) -> str | None:
    """Return the key in `LANGUAGES` for a tag such as `pt-BR` or `zh_TW.UTF-8`, or for a language's name."""
    tag = tag.strip().casefold()
    for code, language in LANGUAGES.items():
        if tag in (language.name.casefold(), language.own_name.casefold()):
            return code
    code, *subtags = re.split("[-_.@]", tag)
    if code == "zh" and "hans" not in subtags and _TRADITIONAL_CHINESE_SUBTAGS.intersection(subtags):
        return "zh-hant"
    return code if code in LANGUAGES else None


@cache
def translated() -> tuple[str, ...]:
    """Return the codes of the languages that the window and the printed pages can be in."""
    return tuple(code for code in LANGUAGES if code == "en" or (TRANSLATIONS / f"{code}.po").is_file())


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """Return a language's translations. They are compiled as they are read, so that a mended file needs no build."""
    if code == "en":
        return gettext.NullTranslations()
    import polib

    compiled = polib.pofile(str(TRANSLATIONS / f"{code}.po")).to_binary()
    return gettext.GNUTranslations(io.BytesIO(compiled))
