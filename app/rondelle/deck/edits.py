"""Edits: instant functions from Deck to Deck. `settle` does the heavy work that follows from them."""

import itertools
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, get_args

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.base.text import tidy
from rondelle.deck import layout_policy
from rondelle.deck.model import Arrangement, Card, Deck
from rondelle.designs.verify import RULES
from rondelle.layout.job import Layout
from rondelle.symbols.library import sets
from rondelle.symbols.model import Origin, Picture, Recipe, Symbol, Word, join_credits, word_in
from rondelle.symbols.sources.lists.table import MOST_FORMS, MOST_LETTERS


def with_settings(deck: Deck, **changes: Any) -> Deck:
    before, deck = deck.settings.language, replace(deck, settings=deck.settings.changed(**changes))
    return _with_library_names(deck, before) if deck.settings.language != before else deck


def with_notes(deck: Deck, notes: Iterable[Message]) -> Deck:
    return replace(deck, notes=tuple(dict.fromkeys((*deck.notes, *notes))))


def remove_symbols(deck: Deck, ids: Collection[int]) -> Deck:
    return replace(deck, symbols=tuple(symbol for symbol in deck.symbols if symbol.id not in ids))


def change_symbols(deck: Deck, ids: Collection[int], **changes: Any) -> Deck:
    return replace(deck, symbols=tuple(replace(s, **changes) if s.id in ids else s for s in deck.symbols))


def rename(deck: Deck, id: int, name: str) -> Deck:
    """A word, or a caption, that spelled the old name spells the new one."""
    symbol = deck.by_id[id]
    if not (name := tidy(tidy(name)[:MOST_LETTERS])):
        return deck

    def respelt(recipe: Recipe) -> Recipe:
        if not (word := word_in(recipe)) or word.spelling != symbol.name or word.spelling == name:
            return recipe
        new = Word(name, is_maths=word.is_maths)
        return replace(recipe, caption=new) if isinstance(recipe, Picture) else new

    recipes = tuple(map(respelt, symbol.recipes))
    name = unused_name(name, {other.name for other in deck.symbols if other.id != id})
    return change_symbols(deck, [id], name=name, recipes=recipes, is_named=True)


def replace_symbol(deck: Deck, id: int, new: Symbol) -> Deck:
    """The new one takes the old one's place on its cards. Its name, caption, border and further faces stay."""
    old, first = deck.by_id[id], new.recipes[0]
    was = old.pictures[0] if old.pictures and isinstance(first, Picture) else old.recipes[0]
    if isinstance(first, Picture) and isinstance(was, Picture):
        first = replace(first, treatment=replace(first.treatment, border=was.treatment.border), caption=was.caption)
    if not old.is_named:
        deck = change_symbols(rename(deck, id, new.name), [id], is_named=new.is_named)
    return change_symbols(
        deck,
        [id],
        recipes=tuple(first if recipe is was else recipe for recipe in old.recipes),
        forms=(*new.forms[:1], *old.forms),
        file=new.file,
        origin=new.origin,
        is_checked=False,
        is_guessed=False,
    )


def join_symbols(deck: Deck, ids: Collection[int]) -> Deck:
    """The first takes the others as further faces."""
    first, *others = chosen = [symbol for symbol in deck.symbols if symbol.id in ids]
    recipes = _without_repeats([recipe for symbol in chosen for recipe in symbol.recipes])
    if len(recipes) > MOST_FORMS:
        raise RondelleError("A symbol can have at most {most} faces.", "Choose fewer to join.", most=MOST_FORMS)
    forms = tuple(form for symbol in chosen for form in symbol.forms)
    origin = min((symbol.origin for symbol in chosen), key=get_args(Origin).index)
    deck = change_symbols(deck, [first.id], recipes=recipes, forms=forms, origin=origin)
    return remove_symbols(deck, [symbol.id for symbol in others])


def _without_repeats(recipes: list[Recipe]) -> tuple[Recipe, ...]:
    """Return each recipe once. A picture that came twice keeps the credits of both copies."""
    distinct: list[Recipe] = []
    for recipe in dict.fromkeys(recipes):
        if isinstance(recipe, Picture):
            copies = [other for other in recipes if isinstance(other, Picture) and other == recipe]
            recipe = replace(recipe, credit=join_credits(copies))
        distinct.append(recipe)
    return tuple(distinct)


def treat(deck: Deck, ids: Collection[int], **changes: Any) -> Deck:
    """Change how these symbols' pictures get their outlines."""

    def treated(recipe: Recipe) -> Recipe:
        if isinstance(recipe, Picture):
            return replace(recipe, treatment=replace(recipe.treatment, **changes))
        return recipe

    if not changes:
        return deck
    symbols = (
        replace(s, recipes=tuple(map(treated, s.recipes)), is_checked=False) if s.id in ids else s for s in deck.symbols
    )
    return replace(deck, symbols=tuple(symbols))


def set_dropped(deck: Deck, numbers: Collection[int], dropped: bool) -> Deck:
    deck = deck.with_cards({n: replace(deck.dealt[n], dropped=dropped) for n in numbers})
    if len(deck.kept) < (least := RULES[deck.settings.game][0]):
        raise RondelleError("This game needs at least {least} cards.", "Keep some more.", least=least)
    return with_settings(deck, cards=len(deck.kept) if len(deck.kept) < len(deck.dealt) else None)


def shuffle_cards(deck: Deck, numbers: Collection[int]) -> Deck:
    """Pack these cards again, around their pins."""

    def shuffled(card: Card) -> Card:
        pinned = replace(card.by_hand, is_whole=False) if card.by_hand and card.pins else None
        return replace(card, shuffles=card.shuffles + 1, by_hand=pinned)

    return deck.with_cards({n: shuffled(deck.dealt[n]) for n in numbers})


def arrange(deck: Deck, number: int, layout: Layout) -> Deck:
    card, brief = deck.dealt[number], layout_policy.layout_inputs(deck, number)
    by_hand = Arrangement(layout, brief, card.pins, is_whole=True)
    return deck.with_cards({number: replace(card.with_layout(layout, brief), by_hand=by_hand)})


def set_pinned(deck: Deck, number: int, slot: int, pinned: bool) -> Deck:
    """Where the card shows it now."""
    card = deck.dealt[number]
    if not card.packed_for:
        return deck
    pins = card.pins | {slot} if pinned else card.pins - {slot}
    by_hand = Arrangement(card.layout, card.packed_for, pins, card.is_arranged) if pins or card.is_arranged else None
    return deck.with_cards({number: replace(card, by_hand=by_hand)})


def _with_library_names(deck: Deck, language_before: str | None) -> Deck:
    """In the deck's language; but a name that the user gave stays."""
    by_file = {f"{entry.name}.svg": entry.key for entry in sets.pictured()[sets.EVERYTHING]}  # version 1 kept no keys
    names = {
        symbol.id: sets.entry(key, deck.settings.language).name
        for symbol in deck.symbols
        if symbol.pictures and (symbol.origin != "own" or not symbol.words)
        if (key := symbol.pictures[0].key or (symbol.origin != "own" and by_file.get(symbol.file)))
        and symbol.name == sets.entry(key, language_before).name
    }
    # In two steps, since one symbol's new name may be another's old one.
    for name_of in (lambda id: f"#{id}", names.__getitem__):
        for id in names:
            deck = rename(deck, id, name_of(id))
    return deck


def free_id(deck: Deck) -> int:
    cards = (*deck.dealt, *(deck.shelved.dealt if deck.shelved else ()))
    return max([*deck.by_id, *(spot.symbol for card in cards for spot in card.spots)], default=0) + 1


def unused_name(name: str, taken: Collection[str]) -> str:
    names = itertools.chain([name], (f"{name} ({n})" for n in itertools.count(2)))
    return next(name for name in names if name not in taken)
