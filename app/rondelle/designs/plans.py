"""What decks a number of symbols allows, and which of them to make."""

import zlib
from dataclasses import dataclass
from functools import lru_cache

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Counted, Hint, Message
from rondelle.designs import Design, Game, catalogue, planes

USUAL_LARGEST_ORDER = 7
LARGEST_LISTED_ORDER = 13


@dataclass(frozen=True)
class Plan:
    game: Game
    order: int
    cards: int
    symbols: int  # how many it uses
    missing: int  # how many of those are still to be found
    partial: bool

    @property
    def per_card(self) -> int:
        return self.order + 1

    def design(self) -> Design:
        """In a mixed order: as constructed, each run of cards would share one symbol."""
        cards = catalogue.within(self.game, self.order, self.symbols)
        return tuple(cards[n] for n in sorted(range(len(cards)), key=lambda n: zlib.crc32(str(n**3).encode())))


@lru_cache(256)  # the window asks at every edit, and counting a large design takes long
def full(game: Game, order: int, available: int) -> Plan:
    cards = catalogue.design(game, order)
    needed = catalogue.symbol_count(cards)
    partial = not catalogue.is_complete(game, order)
    return Plan(game, order, len(cards), needed, max(0, needed - available), partial)


@lru_cache(256)
def reachable(game: Game, order: int, available: int) -> Plan | None:
    """The deck of this order that needs nothing more, unless it would lose over half its cards."""
    whole = full(game, order, available)
    if not whole.missing:
        return whole
    if whole.missing > whole.symbols / 3:
        return None
    cards = catalogue.within(game, order, available)
    if len(cards) < max(3, whole.cards / 2):
        return None
    return Plan(game, order, len(cards), catalogue.symbol_count(cards), 0, True)


def options(game: Game, available: int) -> list[Plan]:
    """Every deck within reach, and the next few that more symbols would allow; smallest first."""
    found, beyond = [], 0
    for order in catalogue.orders(game):
        if order > LARGEST_LISTED_ORDER and not (planes.exists(order) and planes.size(order - 1) < available):
            continue
        whole = full(game, order, available)
        if whole.missing and (partial := reachable(game, order, available)):
            found.append(partial)
        if not whole.missing or (not whole.partial and (beyond < 2 or order <= USUAL_LARGEST_ORDER)):
            found.append(whole)
            beyond += bool(whole.missing)
    return found


def choose(game: Game, available: int, order: int | None = None, cards: int | None = None) -> Plan:
    """The deck to make from the symbols at hand."""
    if order is not None:
        plan = reachable(game, order, available)
        if plan is None or (cards or 0) > plan.cards:
            raise _shortfall(full(game, order, available), available, cards)
        return plan
    ready = [plan for plan in options(game, available) if not plan.missing]
    exact = [plan for plan in ready if plan.symbols == available and not plan.partial]
    usual = [plan for plan in ready if plan.order <= USUAL_LARGEST_ORDER or game != "classic"]
    if usual:
        best = max(exact or usual, key=lambda plan: (plan.cards, plan.symbols))
        for plan in (best, *(plan for plan in ready if catalogue.is_complete(game, plan.order))):
            if plan.cards >= (cards or 0):
                return plan
    raise _shortfall(to_fill(game, available, None, cards), available, cards)


def to_fill(game: Game, available: int, order: int | None = None, cards: int | None = None) -> Plan:
    """The full deck to top up to: the smallest that has room for every symbol and enough cards."""
    if order is not None:
        return full(game, order, available)
    for candidate in catalogue.orders(game):
        if catalogue.is_complete(game, candidate):
            plan = full(game, candidate, available)
            if plan.symbols >= available and plan.cards >= (cards or 0):
                break
    return plan


def usual_order(game: Game, cards: int | None = None) -> int:
    """For when there are no symbols to go by."""
    return to_fill(game, {"classic": planes.size(USUAL_LARGEST_ORDER)}.get(game, 0), None, cards).order


def _shortfall(wanted: Plan, available: int, cards: int | None) -> RondelleError:
    if (cards or 0) > wanted.cards:
        return RondelleError(
            "With {per_card} symbols a card there are at most {most} cards, not {cards}.",
            "Ask for fewer cards, or more symbols a card.",
            per_card=wanted.per_card,
            most=wanted.cards,
            cards=cards or 0,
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
