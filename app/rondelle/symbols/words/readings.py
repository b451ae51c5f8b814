"""Which part of a reading (pinyin, furigana) goes above which characters."""

import re

from rondelle.base.scripts import HAN, KANA
from rondelle.base.text import in_hiragana

Pairs = list[tuple[str, str]]  # characters, and their reading if they have one

_READ = f"{HAN}0-9０-９A-Za-zＡ-Ｚ"  # kana spell themselves; figures and Latin letters among them do not
# Compiled when first used, since such wide ranges take long.
_RUNS = f"([{_READ}]+)|([^{_READ}]+)"
_CHARACTERS = f"([{HAN}])|([^{HAN}]+)"
_VOWEL = "[aeiouüvāáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ]"
_SYLLABLE = re.compile(rf"(?:[zcs]h|[b-df-hj-np-tw-z])?{_VOWEL}+(?:(?:ng|n|r)(?!{_VOWEL}))?[1-5]?", re.IGNORECASE)
_BRACKETED = rf" ?([{HAN}]+|[0-9A-Za-z]+(?=[\[［][{KANA}]))(?:[\[［]([^\[\]［］{HAN}]+)[\]］]|[(（]([{KANA}]+)[)）])"


def split_bracketed(cell: str) -> tuple[str, str]:
    """The text of `食[た]べる` or `猫[māo]`, as Anki has them. Its reading is the cell itself."""
    text = re.sub(_BRACKETED, r"\1", cell)
    return text, cell if text != cell else ""


def align(text: str, reading: str) -> Pairs:
    """As finely as can be told for sure; at worst, the whole above the whole."""
    if split_bracketed(reading) == (text, reading):
        return _as_bracketed(reading)
    if pairs := _between_its_kana(text, reading):
        return pairs
    for parts, pattern in (
        (reading.split(), _CHARACTERS),
        (_syllables(reading), _CHARACTERS),
        (reading.split(), _RUNS),
    ):
        pieces = re.findall(pattern, text)
        has_own_sounds = any(other.strip().isalpha() for _, other in pieces) and not re.search(f"[{KANA}]", reading)
        if parts and len(parts) == sum(bool(han) for han, _ in pieces) and not has_own_sounds:
            waiting = iter(parts)
            return [(han, next(waiting)) if han else (other, "") for han, other in pieces]
    return [(text, reading)]


def _as_bracketed(reading: str) -> Pairs:
    pairs, end = [], 0
    for found in re.finditer(_BRACKETED, reading):
        pairs += [(reading[end : found.start()], ""), *align(found[1], found[2] or found[3])]
        end = found.end()
    return [pair for pair in (*pairs, (reading[end:], "")) if pair[0]]


def _between_its_kana(text: str, reading: str) -> Pairs:
    """たべる over 食べる leaves only た to print."""
    pieces = re.findall(_RUNS, text)
    pattern = "".join("(.+?)" if han else re.escape(in_hiragana(other)) for han, other in pieces)
    if len(pieces) not in range(2, 12) or not (found := re.fullmatch(pattern, in_hiragana(reading))):
        return []
    if found.groups() != re.findall(f"^{pattern.replace('.+?', '.+')}()$", in_hiragana(reading))[0][:-1]:
        return [(text, reading)]  # もののけ parts both ways over 物の怪
    above = (reading[slice(*found.span(n))] for n in range(1, len(pieces) + 1))
    return [(han, next(above)) if han else (other, "") for han, other in pieces]


def _syllables(pinyin: str) -> list[str]:
    found = _SYLLABLE.findall(pinyin)
    return found if "".join(found) == re.sub(r"[\W_]", "", pinyin) else []
