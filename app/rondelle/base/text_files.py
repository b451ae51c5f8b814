"""The text of a file that does not say how it is encoded."""

import codecs
import re
from contextlib import suppress

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "àèéìòù", "áâãàçéêíóôõú", "åæøäöé", "áðéíóúýþæö")
# A word list is too short for statistics, but its accented letters should all belong to one language.
_ALPHABETS = {
    "cp1252": _WESTERN[:-1],
    "cp1250": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
    "cp1254": ("çğıi̇öşüâî",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž"),
    "mac_roman": _WESTERN[:-1],
}
_SIGNS = "\xa0‘’“”«»„–—…•°±²³½¼¾×÷€£¥§·¿¡©®"
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp950"]


def decode(content: bytes, name: str, notes: list[Message]) -> str:
    """Any guess other than Western European is added to `notes`."""
    encoding = next((encoding for mark, encoding in _MARKS.items() if content.startswith(mark)), "utf-8")
    if encoding == "utf-8" and 2 * content.count(b"\0") > content.count(b"\n"):
        encoding = "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    text = _strictly(content, encoding)
    if not text and content and encoding == "utf-8":
        if not (encoding := _guess(content)):
            raise RondelleError("The encoding of {file} cannot be told.", "Save it again as UTF-8.", file=name)
        if encoding != "cp1252":
            notes.append(
                Message(
                    "{file} was read as {encoding}. If its letters look wrong, save it as UTF-8.",
                    file=name,
                    encoding=encoding,
                )
            )
        text = content.decode(encoding, "replace")
    if re.search("[\x00-\x08]", text) or (len(content) > 4 and not text):
        raise RondelleError("{file} is not readable text.", "Save it as UTF-8 text, CSV or .xlsx.", file=name)
    return unfenced(text)


def unfenced(text: str) -> str:
    """Without the ``` lines around text that was copied from a chat or a web page."""
    found = re.fullmatch(r"```\w*\r?\n(.*)```", text.strip(), re.DOTALL)
    return found[1] if found else text


def _strictly(content: bytes, encoding: str) -> str:
    with suppress(UnicodeDecodeError):
        return content.decode(encoding)
    return ""


def _is_spelt_with(text: str, alphabet: str) -> bool:
    if not text or re.search(r"[a-z][³¹¿¾¼£¥±©®§][a-z]|\b[³¹][a-z]", text):
        return False
    return all(letter.isascii() or letter in alphabet or letter in _SIGNS for letter in set(text.lower()))


def _guess(content: bytes) -> str:
    if len(re.findall(rb"[\x80-\xff]", content)) <= len(re.findall(rb"[a-zA-Z0-9]", content)):
        for encoding, alphabets in _ALPHABETS.items():
            text = _strictly(content, encoding)
            if any(_is_spelt_with(text, alphabet) for alphabet in alphabets):
                return encoding
        if _is_spelt_with(_strictly(content, "cp1252"), "".join(_WESTERN)):
            return "cp1252"
    japanese = _strictly(content, "cp932")
    if re.search("[ぁ-ヶ]", japanese) or re.fullmatch("[\0-~一-龥]+", japanese):
        return "cp932"
    if re.fullmatch("[\0-~가-힣]+", _strictly(content, "euc_kr")):
        return "cp949"
    if _strictly(content, "gb2312"):
        return "gbk"
    import charset_normalizer

    guess = charset_normalizer.from_bytes(content, cp_isolation=[*_OTHER_SCRIPTS, *_ALPHABETS]).best()
    return guess.encoding if guess else ""
