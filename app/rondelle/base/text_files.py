"""Turn the bytes of a text file into text. chardet tells the encoding, unless the user names it."""

import re
import sys

from rondelle.base import languages
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Hint, Message
from rondelle.base.system_locale import locale_name

UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")

# A word list is too short to tell all encodings apart: given a free choice, chardet takes a times table for Cyrillic.
# So it may choose only among Unicode and those that are likely for the language. If none fits, it takes the first.
ENCODINGS_BY_LANGUAGES = {
    "bs cs hr hu pl ro sk sl sq": ("cp1250",),
    "et lt lv": ("cp1257",),
    "az tr": ("cp1254",),
    "be bg kk ky mk mn ru uk": ("cp1251", "cp1252"),
    "sr": ("cp1251", "cp1250"),
    "el": ("cp1253", "cp1252"),
    "he": ("cp1255", "cp1252"),
    "ar fa ur": ("cp1256", "cp1252"),
    "th": ("cp874", "cp1252"),
    "vi": ("cp1258",),
    "ja": ("cp932",),
    "ko": ("cp949", "cp1252"),
    "zh": ("gb18030", "cp1252"),
    "zh-hant": ("big5hkscs", "cp1252"),
}
# For all other languages. Chinese and Korean are so unlike Western text that they can be included safely.
WESTERN_ENCODINGS = ("cp1252", "gb18030", "cp949")
# Excel for Mac saves Mac Roman. Elsewhere it is left out, since short Windows files are at times taken for it.
MAC_WESTERN_ENCODINGS = (*WESTERN_ENCODINGS, "mac-roman")

_CONTROL_CHARACTER = re.compile("[\x00-\x08]")
_HOW_TO_CHOOSE = Hint("encoding", "NAME")


class EncodingError(RondelleError):
    """A file is not valid in the encoding that was detected or named, so that another may read it."""


def decode(
    content: bytes, name: str, notes: list[Message], encoding: str | None = None, language: str | None = None
) -> str:
    """Return the text of the file called `name`.

    If no `encoding` is given, it is detected, with the help of the deck's `language`. When the result is not
    Unicode it may be wrong, so a message that names it is added to `notes`.
    """
    if encoding is None:
        encoding = _detect_encoding(content, language)
        if encoding is None:
            raise _not_text(name)
        if encoding not in UNICODE_ENCODINGS:
            notes.append(
                Message(
                    "{file} was read as {encoding}. If its letters look wrong, choose another encoding{how}, "
                    "or save it as UTF-8.",
                    file=name,
                    encoding=encoding,
                    how=_HOW_TO_CHOOSE,
                )
            )
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        raise EncodingError(
            "{file} cannot be read as {encoding}.",
            "Choose another encoding{how}, or save it as UTF-8.",
            file=name,
            encoding=encoding,
            how=_HOW_TO_CHOOSE,
        ) from error
    if _CONTROL_CHARACTER.search(text):
        raise _not_text(name)
    return strip_code_fence(text.removeprefix("\N{BYTE ORDER MARK}"))


def strip_code_fence(text: str) -> str:
    """Return the text without the ``` lines that surround it when it was copied from a chat or a web page."""
    fenced = re.fullmatch(r"```\w*\r?\n(.*)```", text.strip(), re.DOTALL)
    return fenced[1] if fenced else text


def _detect_encoding(content: bytes, language: str | None) -> str | None:
    """Return the name of the likeliest encoding, or None if the content is not text."""
    import chardet

    likely = _likely_encodings(language)
    result = chardet.detect(
        content,
        include_encodings=UNICODE_ENCODINGS + likely,
        no_match_encoding=likely[0],
        max_bytes=len(content) + 1,  # the only accent may be in the last line
        compat_names=False,
    )
    return result["encoding"]


def _likely_encodings(deck_language: str | None) -> tuple[str, ...]:
    """Return the encodings besides Unicode for the deck's language, or else for the system's.

    A Western deck leaves the choice to the system, since a Polish teacher's Excel saves her English list as Polish.
    """
    for language in (deck_language, _system_language()):
        for codes, encodings in ENCODINGS_BY_LANGUAGES.items():
            if language in codes.split():
                return encodings
    return MAC_WESTERN_ENCODINGS if sys.platform == "darwin" else WESTERN_ENCODINGS


def _system_language() -> str:
    """Return the code of the system's language, which need not be one that a deck can have."""
    name = locale_name("LC_MESSAGES")
    return languages.code_of(name) or re.split("[-_.@]", name.strip())[0]


def _not_text(name: str) -> RondelleError:
    return RondelleError("{file} is not readable text.", "Save it as UTF-8 text, CSV or .xlsx.", file=name)
