"""The edits that answer a question about look-alikes: they are the same, or they are different.

All but `refill` are instant. `join` and `keep_best` take the ids of a group's `joinable`, and the others all its `ids`.
"""

from collections.abc import Collection

from rondelle.base.progress import Progress, silent
from rondelle.deck import edits, quality
from rondelle.deck.alike.set_apart import ways_to_set_apart
from rondelle.deck.differences import mark_different
from rondelle.deck.filler import top_up
from rondelle.deck.model import Deck
from rondelle.designs import plans

__all__ = ["join", "keep_best", "mark_different", "refill", "take_out", "ways_to_set_apart"]


def join(deck: Deck, group_ids: Collection[int]) -> Deck:
    """Make these symbols one, which each of their pictures shows in turn. It takes the best of their names."""
    return edits.join_symbols(deck, group_ids)


def keep_best(deck: Deck, ids: Collection[int]) -> Deck:
    """Leave out all of these symbols but the best. If that has only a camera's name, it takes another's."""
    symbols = [symbol for symbol in deck.symbols if symbol.id in ids]
    if len(symbols) < 2:
        return deck
    best, *others = quality.best_first(symbols)
    deck = edits.change_symbols(deck, [other.id for other in others], included=False)
    deck = edits.change_symbols(deck, [best.id], priority=max(symbol.priority for symbol in symbols))
    namesake = best if best.is_named else edits.best_named(symbols)
    if not namesake.is_named:
        return deck
    return edits.claim_name(deck, best.id, namesake.printed_name)


def take_out(deck: Deck, ids: Collection[int], odd: int) -> Deck:
    """Remember that one of a group is different from the rest, who are still asked about."""
    for id in ids:
        deck = mark_different(deck, {id, odd})
    return deck


def refill(before: Deck, after: Deck, progress: Progress = silent) -> Deck:
    """Return the deck after an answer, at the size that it had before. This is slow if it needs the library.

    Symbols that sat out take the freed places first, and the library fills the rest.
    """
    game = before.settings.game
    plan = plans.choose_if_possible(game, len(before.included), before.settings.order, before.settings.cards)
    if not plan or len(after.included) >= len(before.included):
        return after
    missing = plan.symbols - len(after.included)
    if missing > 0:
        after = top_up.add_filler(after, missing, progress, top_up.theme_in_use(before))
    # Fewer symbols may happen to fit another design exactly.
    best_fit = plans.choose_if_possible(game, len(after.included), after.settings.order, after.settings.cards)
    if best_fit != plan and len(after.included) >= plan.symbols:
        after = edits.with_settings(after, order=plan.order)
    return after
