"""Split a group photo into its people, or a page into its drawings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck import borders, edits, photos
from rondelle.deck.additions import new_symbols
from rondelle.deck.model import Deck
from rondelle.gui.session import Session
from rondelle.gui.tasks import Task
from rondelle.symbols import importer
from rondelle.symbols.model import Picture, Symbol


class _Found(NamedTuple):
    id: int  # of the symbol that was split
    form: int  # the index of its recipe that was split
    parts: list[Symbol]


def split_symbol(
    session: Session,
    id: int,
    recipes: Sequence[Picture] | None = None,
    then: Callable[[list[int]], object] | None = None,
    failed: Callable[[Exception], object] | None = None,
    form: int | None = None,
) -> None:
    """Replace a symbol's picture with a symbol for each of these recipes, or for each part that is found in it.

    The picture is the recipe at the index `form`, or else the first that has parts. The work is done in the background.
    Afterwards `then` gets the ids of the new symbols, or `failed` gets the error, which is otherwise shown to the user.
    """
    symbol = session.deck.by_id[id]
    _replace_with_parts(session, lambda task: [_find_parts(symbol, task.progress, recipes, form)], then, failed)


def split_symbols(session: Session, symbols: Sequence[Symbol]) -> None:
    """Replace each symbol with the parts that are found in it, in one undo step. Say which could not be split."""
    errors: list[RondelleError] = []

    def find_all(task: Task) -> list[_Found]:
        found = []
        for symbol in symbols:
            try:
                found.append(_find_parts(symbol, task.progress))
            except RondelleError as error:
                errors.append(error)
        if not found:
            raise errors[0]
        return found

    def report(_ids: list[int]) -> None:
        for error in errors:
            session.tasks.failed.emit(error)

    if symbols:
        _replace_with_parts(session, find_all, report)


def _find_parts(
    symbol: Symbol, progress: Progress, recipes: Sequence[Picture] | None = None, form: int | None = None
) -> _Found:
    """Return the parts of a symbol, as `split_symbol` describes them. Raise if it has none."""
    indices = [index for index, recipe in enumerate(symbol.recipes) if isinstance(recipe, Picture)]
    for index in indices if form is None else [form]:
        whole = replace(symbol, recipes=(symbol.recipes[index],))
        if recipes:
            parts = importer.split_into(whole, recipes, progress)
        else:
            parts = importer.split_up(whole, progress)
        if parts:
            return _Found(symbol.id, index, parts)
    raise RondelleError(
        "No group of people, and no separate drawings, were found in “{name}”.",
        "Faces must show clearly. Drawings need a plain background, and a finger's width between them.",
        name=symbol.name,
    )


def _replace_with_parts(
    session: Session,
    find: Callable[[Task], list[_Found]],
    then: Callable[[list[int]], object] | None,
    failed: Callable[[Exception], object] | None = None,
) -> None:
    new_ids: list[int] = []

    def swap(deck: Deck, all_found: list[_Found], progress: Progress) -> Deck:
        changed = deck
        for found in all_found:
            if found.id in deck.by_id:  # or else it was removed while its parts were being found
                changed = _with_parts(changed, found.id, found.form, found.parts)
        new_ids[:] = [other.id for other in changed.symbols if other.id not in deck.by_id]
        return changed

    def report() -> None:
        if then:
            then(new_ids)

    session.edit_in_background(Message("Split"), find, swap, report, failed)


def _with_parts(deck: Deck, id: int, form: int, parts: Sequence[Symbol]) -> Deck:
    """Return the deck with the parts in the symbol's place, so that they play if it did. Its other forms stay."""
    place = [symbol.id for symbol in deck.symbols].index(id)
    other_recipes = tuple(recipe for index, recipe in enumerate(deck.by_id[id].recipes) if index != form)
    # The symbol stays for now, left out: its parts must neither get its id, nor be taken for copies of it.
    was_included = deck.by_id[id].included
    deck = edits.change_symbols(deck, [id], included=False)
    old_count = len(deck.symbols)
    has_varied_borders = photos.style_of(deck).border == borders.VARIED
    deck = new_symbols.add_symbols(deck, [replace(part, included=True) for part in parts])
    old, added = deck.symbols[:old_count], deck.symbols[old_count:]
    deck = replace(deck, symbols=(*old[:place], *added, *old[place:]))
    if has_varied_borders:
        deck = borders.vary(deck, [part.id for part in added])
    if other_recipes:
        return edits.change_symbols(deck, [id], recipes=other_recipes, included=was_included)
    return edits.remove_symbols(deck, [id])
