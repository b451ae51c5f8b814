"""Make two small cards from a deck's own words, to show what an answer to "What should the cards show?" gives."""

from collections.abc import Mapping
from dataclasses import replace

from rondelle.base.progress import Progress, silent
from rondelle.deck import edits, presets
from rondelle.deck.model import Card, Deck, Spot
from rondelle.deck.settings.options import Settings
from rondelle.deck.settle import forms, pack
from rondelle.deck.words.showing import Shown
from rondelle.deck.words.word_pictures import Choice, with_choices
from rondelle.symbols.model import Symbol

CARDS = ((0, 1, 2), (3, 0, 4))  # they share symbol 0
SYMBOLS_NEEDED = 5


def with_example_pictures(deck: Deck, chosen: Mapping[int, Choice], progress: Progress = silent) -> Deck:
    """Return the deck with just enough of the chosen pictures for the examples. A long list's would take a while."""
    ids = sorted(chosen, key=lambda id: (chosen[id].is_guessed, len(deck.by_id[id].label)))
    return with_choices(deck, {id: chosen[id] for id in ids[:SYMBOLS_NEEDED]}, progress)


def example_cards(deck: Deck, shown: Shown, progress: Progress = silent, is_mixed: bool = False) -> Deck:
    """Return a deck of two packed cards. One has each symbol's first form and the other its last, or both a mix."""
    symbols = tuple(sorted(deck.included, key=_best_example_first)[:SYMBOLS_NEEDED])
    settings = Settings(language=deck.settings.language, maths=deck.settings.maths)
    example = edits.with_settings(Deck(symbols, settings), names=shown)
    example = presets.set_for_readers(example, True)
    example = forms.with_forms(example, example.by_id, progress)

    cards = []
    for number, points in enumerate(CARDS):
        on_card = [example.symbols[point] for point in points if point < len(symbols)]
        spots = []
        for rank, symbol in enumerate(on_card):
            shows_last_form = rank % 2 if is_mixed else number
            spots.append(Spot(symbol.id, len(symbol.forms) - 1 if shows_last_form else 0, rank))
        cards.append(spots)
    size = min(map(len, cards))  # the packer takes cards of one size
    example = replace(example, dealt=tuple(Card(tuple(spots[:size])) for spots in cards))
    return pack.pack(example, progress, on_cards=None, with_dropped=False)


def _best_example_first(symbol: Symbol) -> tuple[bool, bool, bool, int]:
    """Prefer a short word with a picture that surely fits it."""
    longest = max((len(word.text) for word in symbol.words), default=0)
    return not symbol.words, not symbol.pictures, symbol.is_guessed, longest
