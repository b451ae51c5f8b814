"""What a text's script asks for: where its lines may break, and which forms its Chinese characters take."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
KANA = "\u3041-\u30fa\u30fc-\u30ff"
GLYPH_LANGUAGES = ("ja", "zh", "zh-hant", "ko")  # the languages that each draw the same characters their own way
LONGEST_PHRASE = 10  # characters; a longer one may break anywhere

# Compiled when first used, since such wide ranges take long.
_HAN, _KANA = f"[{HAN}]", f"[{KANA}]"
_HANGUL, _THAI = "[\uac00-\ud7a3]", "[\u0e01-\u0e5b]"
_PINYIN = re.compile("[ǎěǐǒǔǖǘǚǜ]")  # the tones that romanised Japanese has not
_CHARACTER_SETS = {"ja": "shift_jis", "zh": "gb2312", "zh-hant": "big5"}
_NEVER_FIRST = re.compile(r"[:;!?»%]( |$)|[、。，．：；！？）」』】・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ]")
_NEVER_LAST = re.compile(r"[«（「『【] ?$")


def has_han(text: str) -> bool:
    return bool(re.search(_HAN, text))


def needs_glyph_language(text: str) -> bool:
    return bool(re.search(_HAN, text) or re.search(_KANA, text))


def is_unspaced(text: str) -> bool:
    return needs_glyph_language(text) or bool(re.search(_THAI, text))


def glyph_language_of(texts: Iterable[str]) -> str:
    """Empty if nothing in them tells."""
    whole = "".join(texts)
    if not (characters := set(re.findall(_HAN, whole))) or re.search(_KANA, whole):
        return "ja" if re.search(_KANA, whole) else ""
    if re.search(_HANGUL, whole):
        return "ko"
    lacking = {
        glyph_language: sum(not character.encode(encoding, "ignore") for character in characters)
        for glyph_language, encoding in _CHARACTER_SETS.items()
        if glyph_language != "ja" or not _PINYIN.search(whole)
    }
    fitting = [glyph_language for glyph_language, count in lacking.items() if count == min(lacking.values())]
    return fitting[0] if len(fitting) == 1 or "ja" not in fitting else ""


def pieces(text: str, glyph_language: str = "") -> list[str]:
    """Between which a line may break. Each keeps the space after it."""
    found: list[str] = []
    for word in re.findall("[^ ]+ *", text):
        for piece in _phrases(word, glyph_language) if is_unspaced(word) else [word]:
            if found and (piece.isspace() or _NEVER_FIRST.match(piece) or _NEVER_LAST.search(found[-1])):
                found[-1] += piece
            else:
                found.append(piece)
    return found


def _phrases(run: str, glyph_language: str) -> Iterator[str]:
    if re.search(_THAI, run):
        yield from _parser("th")(run)
        return
    for phrase in _parser(glyph_language_of([run]) if re.search(_KANA, run) else glyph_language)(run):
        yield from re.findall("[!-~]+|.", phrase) if len(phrase) > LONGEST_PHRASE else [phrase]


@cache
def _parser(language: str) -> Callable[[str], list[str]]:
    import budoux

    load = {
        "ja": budoux.load_default_japanese_parser,
        "zh-hant": budoux.load_default_traditional_chinese_parser,
        "th": budoux.load_default_thai_parser,
    }.get(language, budoux.load_default_simplified_chinese_parser)
    return load().parse
