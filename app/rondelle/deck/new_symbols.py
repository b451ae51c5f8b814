"""Add symbols to a deck, each with an id and a name of its own."""

from collections.abc import Sequence
from dataclasses import replace

from rondelle.deck import reclassify
from rondelle.deck.checks import duplicates
from rondelle.deck.edits import change_symbols, free_id, unused_name, with_notes
from rondelle.deck.model import Deck
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.picture_search import check_symbol_count


def add_symbols(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    """Copies of symbols already there are added too, but left out, with a note."""
    check_symbol_count(len(deck.symbols) + len(symbols))
    first = free_id(deck)
    taken = {symbol.name for symbol in deck.symbols}
    added = [replace(symbol, id=n) for n, symbol in enumerate(symbols, first)]
    whole = reclassify.better_guesses([*deck.included, *added], first)
    left_out, notes = duplicates.to_leave_out([s for s in (*deck.included, *added) if s.id not in whole], first)
    named = {}
    for symbol in sorted(added, key=lambda symbol: symbol.id in left_out):
        named[symbol.id] = replace(symbol, name=unused_name(symbol.name, taken))
        taken.add(named[symbol.id].name)
    deck = replace(deck, symbols=(*deck.symbols, *(named[symbol.id] for symbol in added)))
    deck = replace(deck, symbols=reclassify.with_guesses(deck.symbols, whole))
    return with_notes(change_symbols(deck, left_out, included=False), notes)


def add_beside(deck: Deck, symbol: Symbol) -> Deck:
    """One more from a picture that the deck has, and so not to be taken for a copy."""
    check_symbol_count(len(deck.symbols) + 1)
    name = unused_name(symbol.name, {other.name for other in deck.symbols})
    return replace(deck, symbols=(*deck.symbols, replace(symbol, id=free_id(deck), name=name)))
