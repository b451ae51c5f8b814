"""What decks a number of symbols allows, and which of them to make."""

import zlib
from dataclasses import dataclass
from functools import lru_cache

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Counted, Hint, Message
from rondelle.designs import Design, Game, catalogue, planes

USUAL_LARGEST_ORDER = 7  # a larger deck is made only if it is asked for, or if the symbols fit it exactly
LARGEST_LISTED_ORDER = 13  # larger ones are listed only when the symbols at hand come near them
NEXT_DECKS_LISTED = 2  # of those that need more symbols
FEWEST_CARDS = 3


@dataclass(frozen=True)
class Plan:
    """A deck that could be made."""

    game: Game
    order: int
    cards: int
    symbols: int  # how many it uses
    missing: int  # how many of those are still to be found
    partial: bool  # whether it has fewer cards than a full deck of its order

    @property
    def per_card(self) -> int:
        """How many symbols each card has."""
        return self.order + 1

    def design(self) -> Design:
        """Return its cards in a mixed order that never changes. As constructed, each run would share one symbol."""
        cards = catalogue.design_within(self.game, self.order, self.symbols)
        mixed = sorted(range(len(cards)), key=lambda n: zlib.crc32(str(n**3).encode()))
        return tuple(cards[n] for n in mixed)


@lru_cache(256)  # the window asks at every edit, and counting a large design takes long
def full(game: Game, order: int, available: int) -> Plan:
    """Return the plan for the largest deck of this order, even if it needs more symbols than are available."""
    cards = catalogue.design(game, order)
    needed = catalogue.symbol_count(cards)
    partial = not catalogue.is_complete(game, order)
    return Plan(game, order, len(cards), needed, missing=max(0, needed - available), partial=partial)


@lru_cache(256)
def reachable(game: Game, order: int, available: int) -> Plan | None:
    """Return the plan of this order that needs no more symbols, or None if it would lose over half its cards."""
    whole = full(game, order, available)
    if not whole.missing:
        return whole
    if whole.missing > whole.symbols / 3:  # hopeless, so there is no need to count
        return None
    cards = catalogue.design_within(game, order, available)
    if len(cards) < max(FEWEST_CARDS, whole.cards / 2):
        return None
    return Plan(game, order, len(cards), catalogue.symbol_count(cards), missing=0, partial=True)


def options(game: Game, available: int) -> list[Plan]:
    """Return every deck within reach, and the next few that more symbols would allow, smallest first."""
    found = []
    listed_beyond_reach = 0
    for order in catalogue.orders(game):
        if not _is_worth_listing(order, available):
            continue
        within_reach = reachable(game, order, available)
        if within_reach:
            found.append(within_reach)
        whole = full(game, order, available)
        is_near = listed_beyond_reach < NEXT_DECKS_LISTED or order <= USUAL_LARGEST_ORDER
        if whole.missing and not whole.partial and is_near:
            found.append(whole)
            listed_beyond_reach += 1
    return found


def _is_worth_listing(order: int, available: int) -> bool:
    if order <= LARGEST_LISTED_ORDER:
        return True
    return planes.exists(order) and available > planes.size(order - 1)


def choose(game: Game, available: int, order: int | None = None, cards: int | None = None) -> Plan:
    """Return the deck to make from the symbols at hand, with at least so many `cards`. Raise if there is none."""
    least_cards = cards or 0
    if order is not None:
        plan = reachable(game, order, available)
        if plan is None or plan.cards < least_cards:
            raise _shortfall(full(game, order, available), available, least_cards)
        return plan

    ready = [plan for plan in options(game, available) if not plan.missing]
    usual = [plan for plan in ready if plan.order <= USUAL_LARGEST_ORDER or game != "classic"]
    if usual:
        exact = [plan for plan in ready if plan.symbols == available and not plan.partial]
        best = max(exact or usual, key=lambda plan: (plan.cards, plan.symbols))
        # If that has too few cards, the smallest deck that has enough is taken.
        fallbacks = [plan for plan in ready if catalogue.is_complete(game, plan.order)]
        for plan in (best, *fallbacks):
            if plan.cards >= least_cards:
                return plan
    raise _shortfall(to_fill(game, available, None, cards), available, least_cards)


def choose_if_possible(game: Game, available: int, order: int | None = None, cards: int | None = None) -> Plan | None:
    """Return what `choose` does, or None if there is no such deck."""
    try:
        return choose(game, available, order, cards)
    except RondelleError:
        return None


def to_fill(game: Game, available: int, order: int | None = None, cards: int | None = None) -> Plan:
    """Return the full deck to top up to: the smallest with room for every symbol and enough cards, or the largest."""
    if order is not None:
        return full(game, order, available)
    complete_orders = [each for each in catalogue.orders(game) if catalogue.is_complete(game, each)]
    for candidate in complete_orders:
        plan = full(game, candidate, available)
        if plan.symbols >= available and plan.cards >= (cards or 0):
            return plan
    return full(game, complete_orders[-1], available)


def usual_order(game: Game, cards: int | None = None) -> int:
    """Return the order to use when there are no symbols to go by."""
    symbols = planes.size(USUAL_LARGEST_ORDER) if game == "classic" else 0
    return to_fill(game, symbols, None, cards).order


def _shortfall(wanted: Plan, available: int, cards: int) -> RondelleError:
    """Return the error that says why a deck cannot be made. `cards` is 0 if no number was asked for."""
    if cards > wanted.cards:
        return RondelleError(
            "With {per_card} symbols a card there are at most {most} cards, not {cards}.",
            "Ask for fewer cards, or more symbols a card.",
            per_card=wanted.per_card,
            most=wanted.cards,
            cards=cards,
        )
    return RondelleError(
        Counted(
            "Too few pictures or words: {cards} cards of {per_card} symbols need {needed}, and there is {count}.",
            "Too few pictures or words: {cards} cards of {per_card} symbols need {needed}, and there are {count}.",
            count=available,
            cards=cards or wanted.cards,
            per_card=wanted.per_card,
            needed=wanted.symbols,
        ),
        Message(
            "Add {missing} more, top up from the library{how}, or ask for a smaller deck.",
            missing=wanted.missing,
            how=Hint("fill"),
        ),
    )
