"""The languages that Rondelle knows, and their catalogues of messages."""

import gettext
import io
import re
from functools import cache
from typing import NamedTuple

from rondelle.base.resources import ASSETS

TRANSLATIONS = ASSETS / "translations"


class Language(NamedTuple):
    name: str  # in English
    own_name: str
    script: str = "LATIN"  # the first word of its letters' Unicode names
    decimal_mark: str = ","

    @property
    def is_spaced(self) -> bool:
        return self.script != "CJK"


# The library has words in all of these. Those with a file in TRANSLATIONS have the window and the pages too.
LANGUAGES = {
    "en": Language("English", "English", decimal_mark="."),
    "fr": Language("French", "Français"),
    "de": Language("German", "Deutsch"),
    "es": Language("Spanish", "Español"),
    "it": Language("Italian", "Italiano"),
    "pt": Language("Portuguese", "Português"),
    "ja": Language("Japanese", "日本語", "CJK", "."),
    "zh": Language("Simplified Chinese", "简体中文", "CJK", "."),
    "zh-hant": Language("Traditional Chinese", "繁體中文", "CJK", "."),
    "ko": Language("Korean", "한국어", "HANGUL", "."),
    "ru": Language("Russian", "Русский", "CYRILLIC"),
    "tr": Language("Turkish", "Türkçe"),
    "id": Language("Indonesian", "Bahasa Indonesia"),
    "ar": Language("Arabic", "العربية", "ARABIC", "."),
    "fa": Language("Persian", "فارسی", "ARABIC", "."),
}


def code_of(tag: str) -> str | None:
    """For a tag such as `pt-BR` or `zh_TW.UTF-8`, or a language's name."""
    tag = tag.strip().casefold()
    for code, language in LANGUAGES.items():
        if tag in (language.name.casefold(), language.own_name.casefold()):
            return code
    first, *rest = re.split("[-_.@]", tag)
    if first == "zh" and "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest):
        return "zh-hant"
    return first if first in LANGUAGES else None


@cache
def translated() -> tuple[str, ...]:
    return tuple(code for code in LANGUAGES if code == "en" or (TRANSLATIONS / f"{code}.po").is_file())


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """Compiled as it is read, so that a mended file needs no build."""
    if code == "en":
        return gettext.NullTranslations()
    import polib

    return gettext.GNUTranslations(io.BytesIO(polib.pofile(str(TRANSLATIONS / f"{code}.po")).to_binary()))
