"""Users' text, made fit to store and to print."""

import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")


def tidy(text: str) -> str:
    """On one line, composed, without stray spaces or invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def tidy_lines(text: str) -> str:
    """Likewise, but its line breaks stay."""
    return "\n".join(filter(None, map(tidy, re.split("[\n\r\u2028]", text))))


def raised(text: str, is_lowered: bool = False) -> str:
    """2³ must not become 23. What Unicode cannot raise or lower is written as ^ or _."""
    forms = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎" if is_lowered else "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾"))
    if not text.strip() or (not is_lowered and text.isalpha() and len(text) > 1):  # as in 1st and 2ème
        return text
    if all(letter in forms for letter in text.strip()):
        return "".join(forms.get(letter, letter) for letter in text)
    return ("_" if is_lowered else "^") + text


def without_emoji(text: str) -> str:
    """Fonts have them only as coloured bitmaps, which cannot be set as type."""
    return " ".join(re.sub("[\U0001f000-\U0001faff\ufe0f]\u200d?", "", text).split())


def in_hiragana(text: str) -> str:
    return re.sub("[ァ-ヶ]", lambda katakana: chr(ord(katakana[0]) - ord("ァ") + ord("ぁ")), text)


def shortened(text: object, most: int = 100) -> str:
    """For quoting in a message."""
    whole = str(text)
    return whole if len(whole) <= most else f"{whole[:most]}…"
