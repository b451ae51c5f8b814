"""Add symbols to a deck, each with an id and a name of its own."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rondelle.deck import edits
from rondelle.deck.additions import duplicates, reclassify
from rondelle.deck.model import Deck
from rondelle.deck.words import sums
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.picture_search import check_symbol_count


def add_symbols(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    """Return the deck with these symbols added.

    Any that is a copy of another is added but left out, and sums with one answer become one symbol, each with a note.
    """
    check_symbol_count(len(deck.symbols) + len(symbols))
    first_new_id = free_id(deck)
    added = [replace(symbol, id=id) for id, symbol in enumerate(symbols, first_new_id)]
    deck, added = sums.join_by_answer(deck, added)
    old_and_new = [*deck.included, *added]

    guesses = reclassify.better_guesses(old_and_new, first_new_id)
    # A picture with a new guess is about to be cut out differently, so its present form is not worth comparing.
    comparable = [symbol for symbol in old_and_new if symbol.id not in guesses]
    left_out, notes = duplicates.choose_to_leave_out(comparable, first_new_id)

    added = _with_unused_names(deck, added, left_out)
    deck = replace(deck, symbols=reclassify.with_guesses((*deck.symbols, *added), guesses))
    deck = edits.change_symbols(deck, left_out, included=False)
    return edits.with_notes(deck, notes)


def add_beside(deck: Deck, symbol: Symbol) -> Deck:
    """Add a further symbol from a picture that the deck already has, without taking it for a copy."""
    check_symbol_count(len(deck.symbols) + 1)
    added = edits.with_name(symbol, symbol.printed_name, {other.name for other in deck.symbols})
    added = replace(added, id=free_id(deck))
    return replace(deck, symbols=(*deck.symbols, added))


def free_id(deck: Deck) -> int:
    """Return an id above all those in use, counting removed symbols that some card still names."""
    cards = list(deck.dealt)
    if deck.shelved:
        cards += deck.shelved.dealt
    ids_on_cards = [spot.symbol for card in cards for spot in card.spots]
    return max([*deck.by_id, *ids_on_cards], default=0) + 1


def _with_unused_names(deck: Deck, added: Sequence[Symbol], left_out: Collection[int]) -> list[Symbol]:
    """Return the new symbols with names that no other has. Those that are not left out get first choice."""
    taken = {symbol.name for symbol in deck.symbols}
    named = {}
    for symbol in sorted(added, key=lambda symbol: symbol.id in left_out):
        named[symbol.id] = edits.with_name(symbol, symbol.printed_name, taken)
        taken.add(named[symbol.id].name)
    return [named[symbol.id] for symbol in added]
