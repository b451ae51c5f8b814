"""Find the forms that could be confused on a turned card, such as 6 and 9, and so need a mark for which way is up."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rondelle.deck.comparer import Comparer
from rondelle.symbols.model import Form, PictureForm, Symbol, WordForm
from rondelle.symbols.similarity import rotations


class Confusable(NamedTuple):
    """Two forms of different symbols that could be taken for each other."""

    symbols: tuple[Symbol, Symbol]
    forms: tuple[Form, Form]
    likeness: rotations.Likeness


def find_confusable(symbols: Sequence[Symbol], rotation: float, comparer: Comparer) -> list[Confusable]:
    """Return the pairs of forms that could be confused when each may be turned by up to `rotation` degrees."""
    pictures: list[tuple[Symbol, Form]] = []
    words: list[tuple[Symbol, Form]] = []
    scripts = []
    for symbol in symbols:
        for form in symbol.forms:
            if isinstance(form, PictureForm) and is_plain_art(form):
                pictures.append((symbol, form))
            elif isinstance(form, WordForm) and form.thumbnail:
                words.append((symbol, form))
                scripts.append(_script_of_letter(form.recipe.text))

    picture_thumbnails = tuple(form.thumbnail for _, form in pictures)
    word_thumbnails = tuple(form.thumbnail for _, form in words)
    among_pictures = comparer.run(_compare_pictures, picture_thumbnails, rotation)
    among_words = comparer.run(_compare_words, word_thumbnails, tuple(scripts), rotation)
    return _between_symbols(pictures, among_pictures) + _between_symbols(words, among_words)


def forms_to_mark(symbols: Sequence[Symbol], rotation: float) -> set[Form]:
    """Return the forms that would match another symbol's when turned."""
    comparer = Comparer()
    wanted: set[Form] = set()
    for pair in find_confusable(symbols, rotation, comparer):
        if pair.likeness == "turned":
            wanted.update(pair.forms)
    if comparer.has_failed:  # the marks that are there may still be needed; checks/look_alikes.py tells the user
        for symbol in symbols:
            wanted.update(form for form in symbol.forms if form.is_marked)
    return wanted


def is_plain_art(form: PictureForm) -> bool:
    """Return whether players know the picture by its shape and colour alone.

    A caption or a figure is read instead, and photos are compared by their fingerprints.
    """
    return not (form.recipe.caption or form.recipe.is_figure or form.photo)


def _between_symbols(
    compared: Sequence[tuple[Symbol, Form]], confusions: Sequence[rotations.Confusion]
) -> list[Confusable]:
    """Look up the forms of each confusion. Two forms of one symbol do match, so those are left out."""
    found = []
    for i, j, likeness in confusions:
        first_symbol, first_form = compared[i]
        second_symbol, second_form = compared[j]
        if first_symbol is not second_symbol:
            found.append(Confusable((first_symbol, second_symbol), (first_form, second_form), likeness))
    return found


def _script_of_letter(text: str) -> str:
    """Return the first word of a single character's Unicode name, such as LATIN or DIGIT; or "" for a longer text."""
    if len(text) != 1:
        return ""
    return unicodedata.name(text, "?").split()[0]


# These two are cached since settling and the checks ask in turn, and again after every edit.
@lru_cache(2)
def _compare_pictures(thumbnails: tuple[bytes, ...], rotation: float) -> tuple[rotations.Confusion, ...]:
    return tuple(rotations.compare_pictures(thumbnails, rotation))


@lru_cache(2)
def _compare_words(
    thumbnails: tuple[bytes, ...], scripts: tuple[str, ...], rotation: float
) -> tuple[rotations.Confusion, ...]:
    return tuple(rotations.compare_words(thumbnails, scripts, rotation))
