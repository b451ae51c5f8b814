"""Which faces need a mark that shows which way is up, and which cannot be told apart even so."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rondelle.symbols.model import Face, PictureFace, Symbol, WordFace
from rondelle.symbols.telling_apart import turning


class Confusable(NamedTuple):
    symbols: tuple[Symbol, Symbol]
    faces: tuple[Face, Face]
    how: turning.Likeness


def confusable(symbols: Sequence[Symbol], rotation: float) -> list[Confusable]:
    """A caption tells its picture apart, photos have their own check for copies, and figures are read."""
    shown = [(symbol, face) for symbol in symbols for face in symbol.faces]
    pictures = [
        (s, f)
        for s, f in shown
        if isinstance(f, PictureFace) and not (f.recipe.caption or f.photo or f.recipe.is_figure)
    ]
    words = [(s, f) for s, f in shown if isinstance(f, WordFace) and f.look]
    found = (
        (pictures, _of_pictures(tuple(face.look for _, face in pictures), rotation)),
        (words, _of_words(tuple(f.look for _, f in words), tuple(_script(f.recipe.text) for _, f in words), rotation)),
    )
    return [
        Confusable((among[i][0], among[j][0]), (among[i][1], among[j][1]), how)
        for among, confusions in found
        for i, j, how in confusions
        if among[i][0] is not among[j][0]
    ]


def needed(symbols: Sequence[Symbol], rotation: float) -> set[Face]:
    return {face for pair in confusable(symbols, rotation) if pair.how == "turned" for face in pair.faces}


def _script(text: str) -> str:
    return unicodedata.name(text, "?").split()[0] if len(text) == 1 else ""


# Settling and the checks ask in turn, and again after every edit.
@lru_cache(2)
def _of_pictures(looks: tuple[bytes, ...], rotation: float) -> tuple[turning.Confusion, ...]:
    return tuple(turning.of_pictures(looks, rotation))


@lru_cache(2)
def _of_words(looks: tuple[bytes, ...], scripts: tuple[str, ...], rotation: float) -> tuple[turning.Confusion, ...]:
    return tuple(turning.of_words(looks, scripts, rotation))
