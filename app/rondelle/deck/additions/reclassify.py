"""Correct the guesses that only a deck's other pictures can correct.

Alone, Korea's flag is an emblem on white, and loses that white. Among other flags it is a flag, and stays whole.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rondelle.symbols.model import FLAG_SHAPES, Guess, Picture, PictureForm, Symbol
from rondelle.symbols.similarity import thumbnails

TINTED_FROM = 14  # levels of 255
FEWEST_FLAGS = 3
FLAGS_PER_EMBLEM = 2  # at least; with fewer, the folder is more likely clip art that has some flags in it
FILLED_FROM = 0.95  # the share of its rectangle that a flag covers


class _Candidate(NamedTuple):
    """A picture whose flat background Rondelle removed of its own accord."""

    symbol_id: int
    form: PictureForm


def better_guesses(symbols: Sequence[Symbol], first_new_id: int) -> dict[int, Guess]:
    """Return a new guess, by id, for each symbol that lost a background which is part of its picture."""
    automatic = []
    candidates = []
    for symbol in symbols:
        for form in symbol.picture_forms:
            if form.recipe.wanted_cutout != "auto":
                continue
            automatic.append(form)
            if form.background_colour and not form.recipe.treatment.lassos:
                candidates.append(_Candidate(symbol.id, form))
    if not candidates:
        return {}

    guesses = {}
    for symbol_id in _emblems_among_flags(candidates, automatic):
        if symbol_id >= first_new_id:
            guesses[symbol_id] = Guess("whole picture", "among flags", is_sure=False)
    for symbol_id in _same_art_on_other_colours(candidates):
        guesses[symbol_id] = Guess("whole picture", "same art on another colour", is_sure=False)
    return guesses


def with_guesses(symbols: Sequence[Symbol], guesses: Mapping[int, Guess]) -> tuple[Symbol, ...]:
    """Return the symbols with these guesses stored in their pictures. The user's own choices stay as they are."""
    result = []
    for symbol in symbols:
        guess = guesses.get(symbol.id)
        if guess:
            recipes = [replace(each, guess=guess) if isinstance(each, Picture) else each for each in symbol.recipes]
            symbol = replace(symbol, recipes=tuple(recipes))
        result.append(symbol)
    return tuple(result)


def _same_art_on_other_colours(candidates: Sequence[_Candidate]) -> list[int]:
    """Return the ids of tiles that differ only in the colour behind their art."""
    tinted = [each for each in candidates if np.ptp(each.form.background_colour) > TINTED_FROM]
    ids = []
    for i, j, _ in thumbnails.alike_pairs([each.form.thumbnail for each in tinted]):
        one, other = tinted[i], tinted[j]
        difference = np.subtract(one.form.background_colour, other.form.background_colour)
        if abs(difference).max() > TINTED_FROM:
            ids += [one.symbol_id, other.symbol_id]
    return ids


def _emblems_among_flags(candidates: Sequence[_Candidate], forms: Sequence[PictureForm]) -> list[int]:
    """Return the ids of the candidates that have a flag's shape, if they are few among many flags."""
    flags = sum(_is_flag(form) for form in forms)
    if flags < FEWEST_FLAGS:
        return []
    emblems = [each.symbol_id for each in candidates if _original_has_flag_shape(each.form)]
    if flags < FLAGS_PER_EMBLEM * len(emblems):
        return []
    return emblems


def _is_flag(form: PictureForm) -> bool:
    """Return whether the form is a whole, full rectangle of a flag's shape."""
    box = form.parts[0].box
    is_full = form.silhouette.area > FILLED_FROM * box.width * box.height
    return form.cutout == "none" and is_full and _is_flag_shape(box.width, box.height)


def _original_has_flag_shape(form: PictureForm) -> bool:
    """Work out the original's shape without decoding it, from the art's size and its share of the original."""
    rows, columns = np.nonzero(form.silhouette.mask())
    width = int(np.ptp(columns)) / form.box.width
    height = max(int(np.ptp(rows)), 1) / form.box.height
    return _is_flag_shape(width, height)


def _is_flag_shape(width: float, height: float) -> bool:
    least, most = FLAG_SHAPES
    return bool(least < width / height < most)
