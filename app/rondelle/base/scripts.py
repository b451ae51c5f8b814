"""What a text's script asks for: where its lines may break, and how its Chinese characters are drawn."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
KANA = "\u3041-\u30fa\u30fc-\u30ff"
GLYPH_LANGUAGES = ("ja", "zh", "zh-hant", "ko")  # the languages that each draw the same characters their own way
LONGEST_PHRASE = 10  # characters; a longer one may break anywhere

# Compiled when first used, since such wide ranges take long.
_HAN = f"[{HAN}]"
_KANA = f"[{KANA}]"
_HANGUL = "[\uac00-\ud7a3]"
_THAI = "[\u0e01-\u0e5b]"
_PINYIN = re.compile("[ǎěǐǒǔǖǘǚǜ]")  # the tones that romanised Japanese has not
_CHARACTER_SETS = {"ja": "shift_jis", "zh": "gb2312", "zh-hant": "big5"}
_NEVER_FIRST = re.compile(r"[:;!?»%]( |$)|[、。，．：；！？）」』】・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ]")
_NEVER_LAST = re.compile(r"[«（「『【] ?$")


def has_han(text: str) -> bool:
    """Return whether the text has a Chinese character."""
    return bool(re.search(_HAN, text))


def needs_glyph_language(text: str) -> bool:
    """Return whether the text has characters that Japanese, Chinese and Korean fonts draw differently."""
    return bool(re.search(_HAN, text) or re.search(_KANA, text))


def is_unspaced(text: str) -> bool:
    """Return whether the text has a script that puts no spaces between its words."""
    return needs_glyph_language(text) or bool(re.search(_THAI, text))


def glyph_language_of(texts: Iterable[str]) -> str:
    """Return the one of `GLYPH_LANGUAGES` that the texts are in, or "" if nothing in them tells."""
    whole = "".join(texts)
    if re.search(_KANA, whole):
        return "ja"
    characters = set(re.findall(_HAN, whole))
    if not characters:
        return ""
    if re.search(_HANGUL, whole):
        return "ko"

    # A language's old character set holds just the characters that it uses.
    lacking = {}
    for language, encoding in _CHARACTER_SETS.items():
        lacking[language] = sum(not character.encode(encoding, "ignore") for character in characters)
    if _PINYIN.search(whole):
        del lacking["ja"]
    fitting = [language for language, count in lacking.items() if count == min(lacking.values())]
    may_be_japanese_or_chinese = "ja" in fitting and len(fitting) > 1
    return "" if may_be_japanese_or_chinese else fitting[0]


def pieces(text: str, glyph_language: str = "") -> list[str]:
    """Split a text where its lines may break. Each piece keeps the space after it."""
    found: list[str] = []
    for word in re.findall("[^ ]+ *", text):
        phrases = _phrases(word, glyph_language) if is_unspaced(word) else [word]
        for piece in phrases:
            if found and not _may_break_between(found[-1], piece):
                found[-1] += piece
            else:
                found.append(piece)
    return found


def _may_break_between(before: str, after: str) -> bool:
    return not (after.isspace() or _NEVER_FIRST.match(after) or _NEVER_LAST.search(before))


def _phrases(run: str, glyph_language: str) -> Iterator[str]:
    """Split a run of Thai, Japanese or Chinese into its phrases."""
    if re.search(_THAI, run):
        yield from _parser("th")(run)
        return
    language = "ja" if re.search(_KANA, run) else glyph_language
    for phrase in _parser(language)(run):
        if len(phrase) > LONGEST_PHRASE:
            yield from re.findall("[!-~]+|.", phrase)  # each character, but Latin words stay whole
        else:
            yield phrase


@cache
def _parser(language: str) -> Callable[[str], list[str]]:
    """Return BudouX's function that splits a language into phrases."""
    import budoux

    load = {
        "ja": budoux.load_default_japanese_parser,
        "zh-hant": budoux.load_default_traditional_chinese_parser,
        "th": budoux.load_default_thai_parser,
    }.get(language, budoux.load_default_simplified_chinese_parser)
    return load().parse
