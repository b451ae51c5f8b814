"""Work out which part of a reading (pinyin, furigana) goes above which characters."""

import re

from rondelle.base.scripts import HAN, KANA
from rondelle.base.text import in_hiragana

# Some characters, each with the reading above them. That is empty if they need none.
Pairs = list[tuple[str, str]]
# A text in pieces. Each is either (characters that take a reading, "") or ("", characters that take none).
_Pieces = list[tuple[str, str]]

MAX_RUNS = 11  # a text of more is not matched by its kana, since that could take very long

# Most of these patterns are compiled only when first used, since such wide ranges take long.
_TAKES_A_READING = f"{HAN}0-9０-９A-Za-zＡ-Ｚ"  # kana spell themselves, but digits and Latin letters among them do not
_RUNS = f"([{_TAKES_A_READING}]+)|([^{_TAKES_A_READING}]+)"
_SINGLE_CHARACTERS = f"([{HAN}])|([^{HAN}]+)"

_VOWEL = "[aeiouüvāáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ]"
_INITIAL = "(?:[zcs]h|[b-df-hj-np-tw-z])"
_FINAL = f"(?:(?:ng|n|r)(?!{_VOWEL}))"  # before a vowel, it starts the next syllable
_PINYIN_SYLLABLE = re.compile(f"{_INITIAL}?{_VOWEL}+{_FINAL}?[1-5]?", re.IGNORECASE)

_BASE = rf"(?P<base>[{HAN}]+|[0-9A-Za-z]+(?=[\[［][{KANA}]))"
_IN_SQUARE_BRACKETS = rf"[\[［](?P<square>[^\[\]［］{HAN}]+)[\]］]"
_IN_ROUND_BRACKETS = rf"[(（](?P<round>[{KANA}]+)[)）]"  # only kana, since a remark may stand in these too
_BRACKETED = f" ?{_BASE}(?:{_IN_SQUARE_BRACKETS}|{_IN_ROUND_BRACKETS})"


def split_bracketed(cell: str) -> tuple[str, str]:
    """Return the text and the reading of a cell such as `食[た]べる` or `猫[māo]`, which is how Anki writes them.

    The reading is the whole cell, since its brackets say what goes where. It is empty if the cell has none.
    """
    text = re.sub(_BRACKETED, r"\g<base>", cell)
    if text == cell:
        return text, ""
    return text, cell


def align(text: str, reading: str) -> Pairs:
    """Split a text and its reading as finely as can be told for sure. At worst the whole goes above the whole."""
    if split_bracketed(reading) == (text, reading):
        return _align_by_brackets(reading)
    return _align_by_kana(text, reading) or _align_by_count(text, reading) or [(text, reading)]


def _align_by_brackets(cell: str) -> Pairs:
    pairs = []
    end = 0
    for match in re.finditer(_BRACKETED, cell):
        pairs.append((cell[end : match.start()], ""))
        pairs += align(match["base"], match["square"] or match["round"])
        end = match.end()
    pairs.append((cell[end:], ""))
    return [(characters, reading) for characters, reading in pairs if characters]


def _align_by_kana(text: str, reading: str) -> Pairs:
    """Find the text's own kana in its reading: たべる over 食べる leaves only た. Return nothing if that fails."""
    pieces = re.findall(_RUNS, text)
    if not 2 <= len(pieces) <= MAX_RUNS:
        return []

    def match_reading(wildcard: str) -> re.Match[str] | None:
        pattern = "".join(wildcard if to_read else re.escape(in_hiragana(other)) for to_read, other in pieces)
        return re.fullmatch(pattern, in_hiragana(reading))

    shortest = match_reading("(.+?)")
    longest = match_reading("(.+)")
    if not shortest or not longest:
        return []
    if shortest.groups() != longest.groups():
        return [(text, reading)]  # it splits in two ways, as もののけ does over 物の怪
    # The parts are cut from the reading as it was written, which may be in katakana.
    spans = [shortest.span(group + 1) for group in range(len(shortest.groups()))]
    return _pair_up(pieces, [reading[start:end] for start, end in spans])


def _align_by_count(text: str, reading: str) -> Pairs:
    """Give each character, or run of them, one word or syllable of the reading. Return nothing if the counts differ."""
    characters = re.findall(_SINGLE_CHARACTERS, text)
    runs = re.findall(_RUNS, text)
    is_in_kana = bool(re.search(f"[{KANA}]", reading))
    for pieces, parts in (
        (characters, reading.split()),
        (characters, _pinyin_syllables(reading)),
        (runs, reading.split()),
    ):
        # A reading in Latin letters also spells the text's other letters, so the counts could agree only by chance.
        has_other_letters = any(other.strip().isalpha() for _, other in pieces)
        if has_other_letters and not is_in_kana:
            continue
        needed = sum(1 for to_read, _ in pieces if to_read)
        if parts and len(parts) == needed:
            return _pair_up(pieces, parts)
    return []


def _pair_up(pieces: _Pieces, parts: list[str]) -> Pairs:
    """Return the pieces, with the next of the parts above each that takes a reading."""
    remaining = iter(parts)
    pairs = []
    for to_read, other in pieces:
        if to_read:
            pairs.append((to_read, next(remaining)))
        else:
            pairs.append((other, ""))
    return pairs


def _pinyin_syllables(reading: str) -> list[str]:
    """Return the syllables of a reading, or nothing if it is not all pinyin."""
    syllables = _PINYIN_SYLLABLE.findall(reading)
    letters_and_digits = re.sub(r"[\W_]", "", reading)
    return syllables if "".join(syllables) == letters_and_digits else []
