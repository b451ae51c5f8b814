"""Find the forms that could be confused on a turned card, such as 6 and 9, and so need a mark for which way is up.

A card lands any way up, and the deck's turn limit holds only between the symbols on it. A low limit lets players tell
from its neighbours which way up a shape is. But they have read a 9 before they look at those. So even on upright cards,
a single sign or number is marked if upside down it reads as another in the deck.
"""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rondelle.base.text import plain_spelling
from rondelle.deck.comparer import Comparer
from rondelle.symbols.library import figures
from rondelle.symbols.model import Form, PictureForm, Symbol, Word, WordForm, word_in
from rondelle.symbols.similarity import rotations, signs
from rondelle.symbols.words import arithmetic, fonts

HALF_TURN = 180  # degrees
MOST_UPRIGHT_TURN = 15  # degrees either way, within which a card's symbols all seem to stand upright


class Confusable(NamedTuple):
    """Two forms of different symbols that could be taken for each other."""

    symbols: tuple[Symbol, Symbol]
    forms: tuple[Form, Form]
    likeness: rotations.Likeness


def find_confusable(symbols: Sequence[Symbol], rotation: float, comparer: Comparer) -> list[Confusable]:
    """Return the pairs of forms that could be confused when each may be turned by up to `rotation` degrees."""
    pictures: list[tuple[Symbol, Form]] = []
    words: list[tuple[Symbol, Form]] = []
    recipes = []
    for symbol in symbols:
        for form in symbol.forms:
            if isinstance(form, PictureForm) and is_plain_art(form):
                pictures.append((symbol, form))
            elif isinstance(form, WordForm) and form.thumbnail:
                words.append((symbol, form))
                recipes.append(form.recipe)

    picture_thumbnails = tuple(form.thumbnail for _, form in pictures)
    word_thumbnails = tuple(form.thumbnail for _, form in words)
    among_pictures = comparer.run(_compare_pictures, picture_thumbnails, rotation)
    among_words = comparer.run(_compare_words, word_thumbnails, tuple(recipes), rotation)
    return _between_symbols(pictures, among_pictures) + _between_symbols(words, among_words)


def forms_to_mark(symbols: Sequence[Symbol], rotation: float) -> set[Form]:
    """Return the forms that need a mark, since they would be misread or match another symbol's when turned."""
    comparer = Comparer()
    is_upright = rotation <= MOST_UPRIGHT_TURN
    if is_upright:
        wanted: set[Form] = set(_misread_words([_without_long_words(symbol) for symbol in symbols]))
    else:
        wanted = {*_misread_words(symbols), *_misread_alone(symbols)}
    for pair in find_confusable(symbols, rotation, comparer):
        shows_its_way_up = is_upright and any(map(_is_long_word, pair.forms))
        if pair.likeness == "turned" and not shows_its_way_up:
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


def _misread_words(symbols: Sequence[Symbol]) -> Iterator[WordForm]:
    """Yield the words that upside down would be read as another symbol's word or amount."""
    owners: dict[Hashable, set[int]] = defaultdict(set)  # the places in `symbols` of those that show each meaning
    for place, symbol in enumerate(symbols):
        for form in symbol.forms:
            for meaning in _meanings_of_form(form):
                owners[meaning].add(place)

    for place, symbol in enumerate(symbols):
        for form in symbol.forms:
            if not isinstance(form, WordForm):
                continue
            text = form.recipe.spelling
            # To read 8 + 1 as 1 + 8 does no harm.
            harmful = [_meanings(read) for read in signs.misreadings(text) if not _meanings(read) & _meanings(text)]
            if any(owners[meaning] - {place} for meaning in set().union(*harmful)):
                yield form


def _misread_alone(symbols: Sequence[Symbol]) -> Iterator[WordForm]:
    """Yield the likes of a lone 6, which a player who has to call it out may take for a 9."""
    for symbol in symbols:
        for form in symbol.forms:
            if isinstance(form, WordForm) and form.recipe.spelling in signs.MISREAD_ALONE:
                yield form


def _is_long_word(form: Form) -> bool:
    """Return whether the form is a word or a sum, and so more than a single sign or number."""
    return isinstance(form, WordForm) and len(form.recipe.text) > 1 and not form.recipe.text.isdecimal()


def _without_long_words(symbol: Symbol) -> Symbol:
    return replace(symbol, forms=tuple(form for form in symbol.forms if not _is_long_word(form)))


def _meanings_of_form(form: Form) -> set[Hashable]:
    """Return what a form shows: the meanings of its word or caption, and the amount of a figure."""
    meanings: set[Hashable] = set()
    word = word_in(form.recipe)
    if word:
        meanings |= _meanings(word.spelling)
    if isinstance(form, PictureForm) and form.recipe.is_figure:
        meanings |= {figures.amount(form.recipe.key)} - {None}
    return meanings


def _meanings(text: str) -> set[Hashable]:
    """Return what a player matches a text by: its spelling, and what it comes to if it is a number or a sum."""
    meanings: set[Hashable] = {plain_spelling(text), arithmetic.value_of(text)}
    return meanings - {None}


def _compare_signs(words: Sequence[Word], rotation: float) -> Iterator[rotations.Confusion]:
    """Yield the single signs that are known to resemble each other. An I with bars is like no stroke."""
    single = []
    for index, word in enumerate(words):
        is_barred = word.text == "I" and fonts.shows_capital_i(word.font)
        if len(word.text) == 1 and not is_barred:
            single.append((index, word.text))
    for (i, one), (j, other) in itertools.combinations(single, 2):
        turn = signs.turn_between(one, other)
        if signs.are_twins(one, other):
            yield rotations.Confusion(i, j, "same")
        elif turn and (turn == HALF_TURN or turn <= 2 * rotation):  # each of the two may turn either way
            yield rotations.Confusion(i, j, "turned")


# These two are cached since settling and the checks ask in turn, and again after every edit.
@lru_cache(2)
def _compare_pictures(thumbnails: tuple[bytes, ...], rotation: float) -> tuple[rotations.Confusion, ...]:
    return tuple(rotations.compare_pictures(thumbnails, rotation))


@lru_cache(2)
def _compare_words(
    thumbnails: tuple[bytes, ...], words: tuple[Word, ...], rotation: float
) -> tuple[rotations.Confusion, ...]:
    texts = tuple(word.text for word in words)
    by_pair: dict[tuple[int, int], rotations.Confusion] = {}
    for confusion in [*rotations.compare_words(thumbnails, texts, rotation), *_compare_signs(words, rotation)]:
        pair = (confusion.earlier, confusion.later)
        if pair not in by_pair or confusion.how == "same":  # no mark helps with those
            by_pair[pair] = confusion
    return tuple(by_pair.values())
