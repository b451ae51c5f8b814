"""Which faces need a mark that shows which way is up, and which cannot be told apart even so."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rondelle.symbols.model import Form, PictureForm, Symbol, WordForm
from rondelle.symbols.similarity import rotations


class Confusable(NamedTuple):
    symbols: tuple[Symbol, Symbol]
    forms: tuple[Form, Form]
    how: rotations.Likeness


def confusable(symbols: Sequence[Symbol], rotation: float) -> list[Confusable]:
    """A caption tells its picture apart, photos have their own check for copies, and figures are read."""
    shown = [(symbol, form) for symbol in symbols for form in symbol.forms]
    pictures = [
        (s, f)
        for s, f in shown
        if isinstance(f, PictureForm) and not (f.recipe.caption or f.photo or f.recipe.is_figure)
    ]
    words = [(s, f) for s, f in shown if isinstance(f, WordForm) and f.thumbnail]
    found = (
        (pictures, _of_pictures(tuple(form.thumbnail for _, form in pictures), rotation)),
        (
            words,
            _of_words(tuple(f.thumbnail for _, f in words), tuple(_script(f.recipe.text) for _, f in words), rotation),
        ),
    )
    return [
        Confusable((among[i][0], among[j][0]), (among[i][1], among[j][1]), how)
        for among, confusions in found
        for i, j, how in confusions
        if among[i][0] is not among[j][0]
    ]


def needed(symbols: Sequence[Symbol], rotation: float) -> set[Form]:
    return {form for pair in confusable(symbols, rotation) if pair.how == "turned" for form in pair.forms}


def _script(text: str) -> str:
    return unicodedata.name(text, "?").split()[0] if len(text) == 1 else ""


# Settling and the checks ask in turn, and again after every edit.
@lru_cache(2)
def _of_pictures(looks: tuple[bytes, ...], rotation: float) -> tuple[rotations.Confusion, ...]:
    return tuple(rotations.compare_pictures(looks, rotation))


@lru_cache(2)
def _of_words(looks: tuple[bytes, ...], scripts: tuple[str, ...], rotation: float) -> tuple[rotations.Confusion, ...]:
    return tuple(rotations.compare_words(looks, scripts, rotation))
