"""The remedies that several checks offer. Each function returns a tuple, for `Problem.remedies`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.checks.problems import Remedy, ids_of, names_of
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import SETTINGS
from rondelle.designs import plans
from rondelle.symbols.model import Symbol


def leave_out(deck: Deck, symbols: Sequence[Symbol]) -> tuple[Remedy, ...]:
    """Return the remedy that leaves out these symbols, if the rest make a deck. Its label tells of any other count."""
    settings = deck.settings
    remaining = len(deck.included) - len(ids_of(symbols))
    plan = plans.choose_if_possible(settings.game, remaining, settings.order, settings.cards)
    if not plan:
        return ()
    cards = settings.cards or plan.cards
    if cards == len(deck.kept):
        return (_leave_out(Message("Leave out"), symbols),)
    return (_leave_out(Message("Leave out, and make {cards} cards", cards=cards), symbols),)


def _leave_out(label: Message, symbols: Sequence[Symbol]) -> Remedy:
    edit = partial(edits.change_symbols, ids=ids_of(symbols), included=False)
    explanation = Message("Leave out: {names}.", names=names_of(symbols))
    return Remedy(label, edit, explanation, undo_label=Message("Leave out"))


def change_settings(deck: Deck, label: Message, **changes: Any) -> tuple[Remedy, ...]:
    """Return the remedy that makes these changes, unless they are out of range or do not apply to this deck."""
    if not all(SETTINGS[name].applies_to(deck.settings) for name in changes):
        return ()
    try:
        deck.settings.changed(**changes)
    except RondelleError:
        return ()
    return (Remedy(label, partial(edits.with_settings, **changes)),)
