"""The remedies that several checks offer. Each function returns a tuple, for `Problem.remedies`."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.checks.problems import Remedy, ids_of
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import SETTINGS
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.lists.table import MOST_FORMS


def leave_out_each(symbols: Iterable[Symbol]) -> tuple[Remedy, ...]:
    """Return a remedy for each of these symbols, which leaves that one out."""
    remedies = []
    for symbol in symbols:
        label = Message("Leave out “{name}”", name=symbol.name)
        remedies.append(Remedy(label, partial(edits.change_symbols, ids=[symbol.id], included=False)))
    return tuple(remedies)


def join(symbols: Sequence[Symbol]) -> tuple[Remedy, ...]:
    """Return the remedy that makes these symbols forms of one, unless that would have too many."""
    if sum(len(symbol.recipes) for symbol in symbols) > MOST_FORMS:
        return ()
    return (Remedy(Message("Join as forms"), partial(edits.join_symbols, ids=ids_of(symbols))),)


def change_settings(deck: Deck, label: Message, **changes: Any) -> tuple[Remedy, ...]:
    """Return the remedy that makes these changes, unless they are out of range or do not apply to this deck."""
    if not all(SETTINGS[name].applies_to(deck.settings) for name in changes):
        return ()
    try:
        deck.settings.changed(**changes)
    except RondelleError:
        return ()
    return (Remedy(label, partial(edits.with_settings, **changes)),)
