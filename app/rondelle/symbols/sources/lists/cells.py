"""What one cell asks for: a word, perhaps with its reading; a figure; the picture of an emoji; or a colour."""

import re
from contextlib import suppress

from rondelle.base import colours
from rondelle.base.errors import RondelleError
from rondelle.symbols.library import entries, figures, grammar
from rondelle.symbols.library.entries import Stock
from rondelle.symbols.model import Word
from rondelle.symbols.words import readings

MOST_EMOJI = 12
FIRST_PICTOGRAPH = "\u2600"  # the signs before it, such as ↔ and ©, are type unless they ask to be emoji
# Those of the cards' own palette, which can all be read on white.
COLOURS = {
    "#1565c0": "blue bleu bleue blau azul blu azzurro 青 あお 蓝 蓝色",
    "#d1262e": "red rouge rot rojo roja rosso vermelho 赤 あか 红 红色",
    "#23803a": "green vert verte grun gruen verde 緑 みどり 绿 绿色",
    "#d45a00": "orange naranja arancione laranja おれんじ 橙色",
    "#b88a00": "yellow jaune gelb amarillo giallo amarelo 黄 黄色 きいろ",
    "#7b2fa3": "purple violet violett lila morado violeta viola roxo 紫 むらさき 紫色",
    "#c2187a": "pink rose rosa ぴんく 粉色",
    "#6d4426": "brown marron brun braun marrone marrom castanho 茶 茶色 ちゃいろ 棕色",
    "#66676d": "grey gray gris grau grigio cinza cinzento 灰色 はいいろ",
    "#000000": "black noir schwarz negro nero preto 黒 くろ 黑 黑色",
    "#ffffff": "white blanc weiss blanco bianco branco 白 しろ 白色",
}
SHADING = 0.33

_SHADES = {
    re.compile("^(light|pale|hell) ?| (claire?|clar[oa]|chiar[oa])$"): colours.WHITE,
    re.compile("^(dark|dunkel) ?| (foncee?|oscur[oa]|e?scur[oa])$"): colours.BLACK,
}
_BY_NAME = {name: colour for colour, names in COLOURS.items() for name in names.split()}
_MAY_HOLD_EMOJI = re.compile("[\u203c-\u2bff\ufe0f\U0001f000-\U0001faff]")
_BETWEEN = re.compile(r"^\s*([-–—=:→]\s+)?|(\s+[-–—=→]|:)?\s*$")


def forms_in(cell: str) -> list[Word | Stock]:
    """A picture at either end of a word is a second face."""
    figure = figures.PATTERN.search(cell)
    start, end, keys = (*figure.span(), []) if figure else emoji_in(cell)
    before, after = (_BETWEEN.sub("", text) for text in (cell[:start], cell[end:]))
    if start == end or (before and after) or figures.PATTERN.search(after):
        if figure:
            raise RondelleError("A figure cannot stand within a text.", "Give it a cell of its own.")
        return [word_of(cell)]
    picture = figures.drawn(figure[0]) if figure else entries.stock(keys[0]) if len(keys) == 1 else figures.group(keys)
    return [word_of(text), picture] if (text := before or after) else [picture]


def word_of(text: str) -> Word:
    return Word(*readings.split_bracketed(text))


def emoji_in(cell: str, most: int = MOST_EMOJI) -> tuple[int, int, list[str]]:
    """Where they start and end, and their keys; none unless they stand together and the library has them all."""
    if _MAY_HOLD_EMOJI.search(cell):
        import emoji

        found = [each for each in emoji.emoji_list(cell) if _is_a_picture(each["emoji"])]
        keys = [entries.key_of(each["emoji"]) for each in found]
        if 0 < len(keys) <= most and all(entries.path_of(key).exists() for key in keys):
            start, end = found[0]["match_start"], found[-1]["match_end"]
            if entries.key_of(cell[start:end]).replace(" ", "") == "".join(keys):
                return start, end + cell[end:].startswith("\ufe0f"), keys
    return 0, 0, []


def colour_in(cell: str) -> str | None:
    name = grammar.unaccented(grammar.spelling(cell))
    for shade, towards in _SHADES.items():
        if (plain := shade.sub("", name)) != name and plain in _BY_NAME:
            return colours.mixed(_BY_NAME[plain], towards, SHADING)
    with suppress(ValueError):
        return (
            _BY_NAME.get(name) or colours.written(*colours.levels(name.replace(" ", ""))) if "(" not in name else None
        )
    return None


def names_a_plain_colour(text: str) -> bool:
    """Such as red, and not such as salmon."""
    return grammar.unaccented(grammar.spelling(text)) in _BY_NAME


def _is_a_picture(emoji: str) -> bool:
    return emoji[0] >= FIRST_PICTOGRAPH or entries.qualified().get(entries.key_of(emoji)) == emoji or "\u20e3" in emoji
