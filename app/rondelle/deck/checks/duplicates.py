"""Symbols that show the same thing, which would give some pairs of cards two matches."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rondelle.base.blobs import Blob
from rondelle.base.messages import Message, together
from rondelle.symbols.art import Raster
from rondelle.symbols.library import figures
from rondelle.symbols.model import Picture, PictureForm, Symbol, Word
from rondelle.symbols.similarity import copies, fingerprints, icons, thumbnails

CLEARLY_SHARPER = 1.2
SAME_PART = 0.1  # of its size: two crops that differ by less show the same
MOST_TWINS_A_WORD = 4


class Twins(NamedTuple):
    first: Symbol
    second: Symbol
    same: bool  # or only alike
    exact: bool = False
    word: str | None = None  # that both show; None for two pictures

    @property
    def message(self) -> Message:
        first, second = _described(self.first), _described(self.second)
        if self.word and first == second:
            return Message("“{word}” is there twice, so some cards would match twice.", word=self.word)
        if self.word:
            return Message(
                "“{first}” and “{second}” both show “{word}”, so some cards would match twice.",
                first=first,
                second=second,
                word=self.word,
            )
        if first == second:
            first, second = self.first.name, self.second.name
        return Message(
            "“{first}” and “{second}” are the same picture (a duplicate), so some cards would match twice.",
            first=first,
            second=second,
        )


def among(symbols: Sequence[Symbol], first_new_id: int = 0) -> Iterator[Twins]:
    """The older ones come first. Edited copies are not looked for among those alone."""
    spelt: dict[str, list[tuple[Symbol, str]]] = {}
    for symbol in symbols:
        for text in words_of(symbol):
            earlier = spelt.setdefault(text.casefold(), [])
            for owner, spelling in earlier[:MOST_TWINS_A_WORD]:
                if owner is not symbol:
                    yield Twins(owner, symbol, spelling == text, spelling == text, text)
            earlier.append((symbol, text))
    yield from _among_figures(symbols)
    pictures = [(symbol, form) for symbol in symbols for form in symbol.picture_forms if not form.recipe.is_figure]
    looks = [form.thumbnail for _, form in pictures]
    alike = {(i, j): is_copy for i, j, is_copy in thumbnails.alike_pairs(looks)}
    for i, j, is_copy in icons.find_originals(
        looks, [math.inf if form.photo else _pixels_across(form) for _, form in pictures]
    ):
        alike[i, j] = is_copy or alike.get((i, j), False)
    printed = {n: form.fingerprint for n, (_, form) in enumerate(pictures) if form.fingerprint}
    numbers, known = list(printed), sum(pictures[n][0].id < first_new_id for n in printed)
    alike |= {(numbers[i], numbers[j]): True for i, j in _copies(tuple(printed.values()), known)}
    for (i, j), is_copy in sorted(alike.items(), key=lambda item: item[0][::-1]):
        (first, one), (second, other) = pictures[i], pictures[j]
        if first is not second and not _are_parts_of_one_photo(one, other):
            is_same = is_copy and not _are_captioned_apart(one, other)
            yield Twins(first, second, is_same, one.parts == other.parts)


def _among_figures(symbols: Sequence[Symbol]) -> Iterator[Twins]:
    """{pie 2/4} is like {pie 1/2}, and {dice 5} like {frame 5}; but no clock is like another."""
    seen: dict[object, tuple[Symbol, str]] = {}
    for symbol in symbols:
        for key in (picture.key for picture in symbol.pictures if picture.is_figure):
            meanings = [key] if (amount := figures.amount(key)) is None else [key, amount]
            for owner, its_key in {
                seen.setdefault(meaning, (symbol, key))[0].id: seen[meaning] for meaning in meanings
            }.values():
                if owner is not symbol:
                    yield Twins(owner, symbol, its_key == key, its_key == key, key)


@lru_cache(4)  # the checks ask after every edit
def _copies(prints: tuple[Blob, ...], known: int) -> list[tuple[int, int]]:
    return list(copies.find_copies([fingerprints.parse(each.read()) for each in prints], known))


def words_of(symbol: Symbol) -> list[str]:
    """Those that it shows alone, whether or not they have their faces yet."""
    recipes = (*symbol.recipes, *(form.recipe for form in symbol.forms))
    return list(dict.fromkeys(recipe.spelling for recipe in recipes if isinstance(recipe, Word)))


def to_leave_out(symbols: Sequence[Symbol], first_new_id: int) -> tuple[set[int], list[Message]]:
    """Of each two that are the same, and not both there before, the later or the less sharp."""
    left_out: set[int] = set()
    notes = []
    for pair in among(symbols, first_new_id):
        first, second = pair[:2]
        if not pair.same or second.id < first_new_id or {first.id, second.id} & left_out:
            continue
        if first.id >= first_new_id and not pair.word and _sharpness(second) > CLEARLY_SHARPER * _sharpness(first):
            left_out.add(first.id)
            notes.append(together(pair.message, Message("The first is left out.")))
        else:
            left_out.add(second.id)
            notes.append(together(pair.message, Message("The second is left out.")))
    return left_out, notes


def _described(symbol: Symbol) -> str:
    is_one_picture = len(symbol.recipes) == 1 and isinstance(symbol.recipes[0], Picture)
    is_one_picture &= symbol.origin != "own" or not any(picture.key for picture in symbol.pictures)  # not a list's
    return symbol.file if is_one_picture and symbol.file else symbol.label


def _are_parts_of_one_photo(one: PictureForm, other: PictureForm) -> bool:
    """Such as a head, and the whole of its owner."""
    if one.recipe.original != other.recipe.original:
        return False
    is_chosen = any(form.recipe.treatment.box or form.recipe.treatment.crop for form in (one, other))
    return is_chosen and any(abs(a - b) > SAME_PART * max(one.box[2:]) for a, b in zip(one.box, other.box))


def _are_captioned_apart(one: PictureForm, other: PictureForm) -> bool:
    return one.recipe.caption != other.recipe.caption and one.recipe.original != other.recipe.original


def _sharpness(symbol: Symbol) -> float:
    return _pixels_across(symbol.picture_forms[0])


def _pixels_across(form: PictureForm) -> float:
    """Its unit circle."""
    art = form.main_art
    return 2 * art.width / form.parts[0].box.width if isinstance(art, Raster) else math.inf
