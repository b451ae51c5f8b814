"""Bring a deck up to date after an edit, redoing only what the edit touched.

The steps are to prepare the symbols' forms (forms.py), to deal the symbols onto cards (deal.py), and to pack each
card (pack.py).
"""

from collections.abc import Callable
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Hint
from rondelle.base.progress import Progress, silent
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal, forms, pack
from rondelle.designs import verify


def settle(
    deck: Deck,
    progress: Progress = silent,
    on_cards: Callable[[Deck], None] | None = None,
    with_dropped: bool = False,
) -> Deck:
    """Return the deck with its cards up to date. One that cannot have cards gets an `obstacle` that says why.

    `on_cards` is given the deck each time more of its cards are ready. Trimmed cards are packed only `with_dropped`.
    """
    deck = replace(deck, obstacle=None)
    try:
        players = deal.players(deck)
        symbols_before = deck.symbols
        deck = forms.with_forms(deck, players, progress)
        has_new_forms = deck.symbols != symbols_before  # a 6 may take the place of a 0, and fit its layouts
        deck = forms.with_ink(deck, players, progress)
        is_dealt = deal.is_dealt(deck)
        # A deck whose cards are ready keeps its marks, so that one saved by an earlier release prints as it did.
        if has_new_forms or not is_dealt or pack.stale_cards(deck, with_dropped=False):
            deck = forms.with_marks(deck, players, progress)
            deck = forms.with_ink(deck, players, progress)  # for the forms that have just been made again
        if not is_dealt:
            deck = deal.deal(deck)
        _require_enough_cards(deck)
        return pack.pack(deck, progress, on_cards, with_dropped)
    except RondelleError as error:
        return replace(deck, obstacle=error.message)


def _require_enough_cards(deck: Deck) -> None:
    least, _ = verify.RULES[deck.settings.game]
    if len(deck.kept) < least:
        raise RondelleError(
            "Too many of the cards are dropped to play.", "Set the number of cards{how}.", how=Hint("cards")
        )
