"""Make users' text fit to store and to print."""

import re
import unicodedata
from functools import lru_cache

# Control characters, soft hyphens, zero-width spaces, byte order marks, and code points that are no characters.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_SUPERSCRIPTS = dict(zip("0123456789+-−=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾"))
_SUBSCRIPTS = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"))
_APOSTROPHES = "’‘‛ʼʻʹ′`´"
_QUOTATION_MARKS = "“”„‟″"
_MINUS_SIGNS = "−˗➖⁃"  # Unicode does not count these among its dashes
_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"


def tidy(text: str) -> str:
    """Return the text on one line, in Unicode's composed form, without stray spaces or invisible characters."""
    visible = _INVISIBLE.sub("", text)
    composed = unicodedata.normalize("NFC", visible)
    return " ".join(composed.split())


def tidy_lines(text: str) -> str:
    """Return the text with each of its lines tidied, and without the empty ones."""
    lines = [tidy(line) for line in re.split("[\n\r\u2028]", text)]
    return "\n".join(line for line in lines if line)


@lru_cache(8192)  # the checks ask again after every edit
def plain_spelling(text: str) -> str:
    """Return the text without the differences that a reader overlooks.

    Those are its case, its width, a full stop after it, and the kind of each apostrophe, hyphen and space. Whether it
    has an apostrophe at all still counts (its, it's), and so do its accents (ou, où) and its raised figures (2³, 23).
    """
    plain = "".join(map(_plain_character, text))
    plain = tidy(plain).lower()  # `casefold` would make Maße into Masse
    plain = re.sub(r"(?<=[^\W\d])\.$", "", plain)
    return re.sub(r" ?([-'\"!?:;%+×÷=]) ?", r"\1", plain)


def _plain_character(character: str) -> str:
    """Return the plainest character that reads like this one, or nothing if it is invisible."""
    if character in _LIGATURES or unicodedata.decomposition(character).startswith(("<wide>", "<narrow>")):
        character = unicodedata.normalize("NFKC", character)
    category = unicodedata.category(character[0])
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category == "Pd" or character in _MINUS_SIGNS:
        return "-"
    if character in _APOSTROPHES:
        return "'"
    if character in _QUOTATION_MARKS:
        return '"'
    return character


def as_superscript_or_subscript(text: str, is_lowered: bool = False) -> str:
    """Return text that was formatted as a superscript, or a subscript, in plain characters: 2³ must not become 23.

    What Unicode has no such characters for is written after ^ or _.
    """
    is_ordinal_ending = not is_lowered and text.isalpha() and len(text) > 1  # as in 1st and 2ème
    if is_ordinal_ending or not text.strip():
        return text
    replacements = _SUBSCRIPTS if is_lowered else _SUPERSCRIPTS
    if all(letter in replacements for letter in text.strip()):
        return "".join(replacements.get(letter, letter) for letter in text)
    sign = "_" if is_lowered else "^"
    return sign + text


def without_emoji(text: str) -> str:
    """Return the text without its emoji. Fonts have them only as coloured bitmaps, which cannot be set as type."""
    rest = re.sub("[\U0001f000-\U0001faff\ufe0f\U000e0020-\U000e007f]\u200d?", "", text)
    return " ".join(rest.split())


def in_hiragana(text: str) -> str:
    """Return the text with its katakana written as hiragana."""
    offset = ord("ァ") - ord("ぁ")
    return re.sub("[ァ-ヶ]", lambda katakana: chr(ord(katakana[0]) - offset), text)


def shorten(text: object, most: int = 100) -> str:
    """Return the text cut to `most` characters and an ellipsis, for quoting in a message."""
    whole = str(text)
    return whole if len(whole) <= most else f"{whole[:most]}…"
