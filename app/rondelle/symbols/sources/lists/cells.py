"""Say what one cell asks for: a word, perhaps with its reading; a figure; the picture of an emoji; or a colour."""

import re
from typing import NamedTuple

from rondelle.base import colours
from rondelle.base.errors import RondelleError
from rondelle.symbols.library import entries, figures, grammar
from rondelle.symbols.library.entries import LibraryPicture
from rondelle.symbols.model import Word
from rondelle.symbols.words import readings

MOST_EMOJI = 12  # in one cell, for them to be drawn as a group
FIRST_PICTOGRAPH = "\u2600"  # the signs before it, such as ↔ and ©, are text unless they are marked as emoji
# The colours of the cards' own palette, with their names in several languages, spelt without accents.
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
SHADING = 0.33  # the share of white in a light colour, and of black in a dark one

_COLOURS_BY_NAME = {name: colour for colour, names in COLOURS.items() for name in names.split()}
# The words for "light" and "dark", before or after a colour's name, and what they mix into it.
_SHADES = {
    re.compile("^(light|pale|hell) ?| (claire?|clar[oa]|chiar[oa])$"): colours.WHITE,
    re.compile("^(dark|dunkel) ?| (foncee?|oscur[oa]|e?scur[oa])$"): colours.BLACK,
}
_MAY_HOLD_EMOJI = re.compile("[\u203c-\u2bff\ufe0f\U0001f000-\U0001faff]")  # spares most lists a slow import
_EMOJI_SELECTOR = "\N{VARIATION SELECTOR-16}"
_KEYCAP = "\N{COMBINING ENCLOSING KEYCAP}"
# The spaces and any dash or colon at the ends of a word, as in "🍎 - apple".
_LINK_TO_PICTURE = re.compile(r"^\s*([-–—=:→]\s+)?|(\s+[-–—=→]|:)?\s*$")


class EmojiRun(NamedTuple):
    """Emoji that stand together in a text."""

    start: int
    end: int
    keys: list[str]  # of their pictures in the library


def forms_in(cell: str) -> list[Word | LibraryPicture]:
    """Return the forms in a cell: a word, a picture, or both if a figure or emoji stands at one end of the word."""
    figure = figures.PATTERN.search(cell)
    if figure:
        words = _words_around(cell, figure.start(), figure.end())
        has_second_figure = figures.PATTERN.search(cell[figure.end() :])
        if len(words) > 1 or has_second_figure:
            raise RondelleError("A figure cannot stand within a text.", "Give it a cell of its own.")
        return [*map(word_of, words), figures.drawn(figure[0])]

    run = find_emoji(cell)
    if run is None:
        return [word_of(cell)]
    words = _words_around(cell, run.start, run.end)
    if len(words) > 1:
        return [word_of(cell)]
    picture = entries.load_picture(run.keys[0]) if len(run.keys) == 1 else figures.group(run.keys)
    return [*map(word_of, words), picture]


def _words_around(cell: str, start: int, end: int) -> list[str]:
    """Return the text before a picture and the text after it, leaving out whichever is empty."""
    sides = [_LINK_TO_PICTURE.sub("", side) for side in (cell[:start], cell[end:])]
    return [side for side in sides if side]


def word_of(text: str) -> Word:
    """Return the word for a text, with any reading in brackets taken as its reading."""
    return Word(*readings.split_bracketed(text))


def find_emoji(text: str, most: int = MOST_EMOJI) -> EmojiRun | None:
    """Return the emoji in a text, if they stand together, are not too many, and are all in the library."""
    if not _MAY_HOLD_EMOJI.search(text):
        return None
    import emoji

    matches = [match for match in emoji.emoji_list(text) if _is_a_picture(match["emoji"])]
    keys = [entries.key_of(match["emoji"]) for match in matches]
    if not 0 < len(keys) <= most or not all(entries.path_of(key).exists() for key in keys):
        return None
    start = matches[0]["match_start"]
    end = matches[-1]["match_end"]
    stand_together = entries.key_of(text[start:end]).replace(" ", "") == "".join(keys)
    if not stand_together:
        return None
    if text[end:].startswith(_EMOJI_SELECTOR):
        end += 1
    return EmojiRun(start, end, keys)


def _is_a_picture(emoji: str) -> bool:
    """Return whether something that can be an emoji is meant as one here, and not as a sign such as ©."""
    if emoji[0] >= FIRST_PICTOGRAPH or _KEYCAP in emoji:
        return True
    return entries.qualified().get(entries.key_of(emoji)) == emoji


def colour_in(cell: str) -> str | None:
    """Return the colour that a cell names, as #rrggbb; or None if it names none."""
    name = _colour_name(cell)
    for shade_word, added in _SHADES.items():
        base_name = shade_word.sub("", name)
        if base_name != name and base_name in _COLOURS_BY_NAME:
            return colours.mix_colours(_COLOURS_BY_NAME[base_name], added, SHADING)
    if name in _COLOURS_BY_NAME:
        return _COLOURS_BY_NAME[name]
    if "(" in name:  # CSS functions such as rgb() are not for lists
        return None
    try:
        return colours.rgb_to_hex(*colours.hex_to_rgb(name.replace(" ", "")))
    except ValueError:
        return None


def names_a_plain_colour(text: str) -> bool:
    """Return whether a text names a colour of the palette, such as red; and not another, such as salmon."""
    return _colour_name(text) in _COLOURS_BY_NAME


def _colour_name(text: str) -> str:
    return grammar.unaccented(grammar.spelling(text))
