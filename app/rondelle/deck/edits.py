"""Edits: instant functions from Deck to Deck. `settle` does the heavy work that follows from them."""

import itertools
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.tables import tidy
from rondelle.deck import twins
from rondelle.deck.model import Deck
from rondelle.deck.settling import placed
from rondelle.designs.verify import RULES
from rondelle.layout.job import Layout
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.finding import MOST_FILES
from rondelle.symbols.sources.wordlists import MOST_FACES


def with_settings(deck: Deck, **changes: Any) -> Deck:
    return replace(deck, settings=deck.settings.changed(**changes))


def with_notes(deck: Deck, notes: Iterable[str]) -> Deck:
    return replace(deck, notes=tuple(dict.fromkeys((*deck.notes, *notes))))


def add_symbols(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    """Copies of symbols already there are added too, but left out, with a note."""
    if len(deck.symbols) + len(symbols) > MOST_FILES:
        raise RondelleError(f"That is over the limit of {MOST_FILES} symbols.", "Remove some first.")
    known = [*deck.by_id, *(spot.symbol for card in deck.dealt for spot in card.spots)]
    first = max(known, default=0) + 1
    taken = {symbol.name for symbol in deck.symbols}
    added = [replace(symbol, id=n) for n, symbol in enumerate(symbols, first)]
    left_out, notes = twins.to_leave_out([*deck.included, *added], first)
    named = {}
    for symbol in sorted(added, key=lambda symbol: symbol.id in left_out):
        named[symbol.id] = replace(symbol, name=_unused(symbol.name, taken))
        taken.add(named[symbol.id].name)
    deck = replace(deck, symbols=(*deck.symbols, *(named[symbol.id] for symbol in added)))
    return with_notes(change_symbols(deck, left_out, included=False), notes)


def remove_symbols(deck: Deck, ids: Collection[int]) -> Deck:
    return replace(deck, symbols=tuple(symbol for symbol in deck.symbols if symbol.id not in ids))


def change_symbols(deck: Deck, ids: Collection[int], **changes: Any) -> Deck:
    return replace(deck, symbols=tuple(replace(s, **changes) if s.id in ids else s for s in deck.symbols))


def rename(deck: Deck, id: int, name: str) -> Deck:
    """A word, or a caption, that spelled the old name spells the new one."""
    symbol = deck.by_id[id]
    if not (name := tidy(name)[:100]):
        return deck
    recipes = tuple(replace(r, text=name) if r.text == symbol.name else r for r in symbol.recipes)
    name = _unused(name, {other.name for other in deck.symbols if other.id != id})
    return change_symbols(deck, [id], name=name, recipes=recipes)


def replace_symbol(deck: Deck, id: int, new: Symbol) -> Deck:
    """The new one takes the old one's place on its cards. Further faces stay."""
    old = deck.by_id[id]
    if len(old.recipes) == 1:
        deck = rename(deck, id, new.name)
    recipes, faces = (new.recipes[0], *old.recipes[1:]), (new.faces[0], *old.faces[1:])
    return change_symbols(deck, [id], recipes=recipes, faces=faces, file=new.file, credit=new.credit)


def join_symbols(deck: Deck, ids: Collection[int]) -> Deck:
    """The first takes the others as further faces."""
    first, *others = chosen = [symbol for symbol in deck.symbols if symbol.id in ids]
    recipes = tuple(dict.fromkeys(recipe for symbol in chosen for recipe in symbol.recipes))
    if len(recipes) > MOST_FACES:
        raise RondelleError(f"A symbol can have at most {MOST_FACES} faces.", "Choose fewer to join.")
    faces = tuple(face for symbol in chosen for face in symbol.faces)[: len(recipes)]
    credit = max(symbol.credit for symbol in chosen)
    deck = change_symbols(deck, [first.id], recipes=recipes, faces=faces, credit=credit)
    return remove_symbols(deck, [symbol.id for symbol in others])


def treat(deck: Deck, ids: Collection[int], **changes: Any) -> Deck:
    """Change how these symbols' pictures get their outlines."""

    def treated(symbol: Symbol) -> Symbol:
        recipes = (replace(r, treatment=replace(r.treatment, **changes)) if r.picture else r for r in symbol.recipes)
        return replace(symbol, recipes=tuple(recipes))

    return replace(deck, symbols=tuple(treated(s) if s.id in ids else s for s in deck.symbols))


def set_dropped(deck: Deck, numbers: Collection[int], dropped: bool) -> Deck:
    deck = deck.with_cards({n: replace(deck.dealt[n], dropped=dropped) for n in numbers})
    if len(deck.kept) < (least := RULES[deck.settings.game][0]):
        raise RondelleError(f"This game needs at least {least} cards.", "Keep some more.")
    return with_settings(deck, cards=len(deck.kept) if len(deck.kept) < len(deck.dealt) else None)


def shuffle_cards(deck: Deck, numbers: Collection[int]) -> Deck:
    """Pack these cards again, around their pins."""
    return deck.with_cards(
        {n: replace(deck.dealt[n], edited=False, shuffles=deck.dealt[n].shuffles + 1) for n in numbers}
    )


def arrange(deck: Deck, number: int, layout: Layout) -> Deck:
    return deck.with_cards({number: replace(placed(deck, number, layout), edited=True)})


def set_pinned(deck: Deck, number: int, slot: int, pinned: bool) -> Deck:
    card = deck.dealt[number]
    spots = tuple(spot._replace(pinned=pinned) if k == slot else spot for k, spot in enumerate(card.spots))
    return deck.with_cards({number: replace(card, spots=spots)})


def _unused(name: str, taken: Collection[str]) -> str:
    names = itertools.chain([name], (f"{name} ({n})" for n in itertools.count(2)))
    return next(name for name in names if name not in taken)
