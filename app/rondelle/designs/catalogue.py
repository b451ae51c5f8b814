"""Every design on offer, whole or cut down to the symbols at hand."""

from collections import Counter
from functools import cache

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message
from rondelle.designs import Design, Game, Method, games, nets, planes

LARGEST_ORDER = 32
NO_PLANE_EXISTS = (6, 10, 14, 21, 22, 30)  # by the Bruck-Ryser theorem, and for 10 by exhaustive search


def orders(game: Game) -> list[int]:
    """Return the orders in which a game can be made, smallest first."""
    if game == "classic":
        return list(range(1, LARGEST_ORDER + 1))
    return list(games.CONSTRUCTIONS[game])


def is_complete(game: Game, order: int) -> bool:
    """Return whether this order has a full deck, and not only a partial one."""
    return game != "classic" or planes.exists(order)


@cache
def design(game: Game, order: int, method: Method = "grid") -> Design:
    """Return the largest design known for a game and an order. Raise if there is none."""
    if order not in orders(game):
        raise _no_such_order(game, order)
    if game != "classic":
        construct = games.CONSTRUCTIONS[game][order]
        return construct()
    if not planes.exists(order):
        return _renumber(nets.partial_plane(order))
    if method == "singer":
        return planes.singer(order)
    return planes.grid(order)


def _no_such_order(game: Game, order: int) -> RondelleError:
    sizes = [each + 1 for each in orders(game)]
    if game == "classic":
        remedy = Message("Choose {least} to {most} symbols a card.", least=sizes[0], most=sizes[-1])
    else:
        remedy = Message("Choose {sizes} or {last} symbols a card.", sizes=Listed(sizes[:-1]), last=sizes[-1])
    return RondelleError(
        "The {game} game has no deck of order {order} ({per_card} symbols a card).",
        remedy,
        game=game,
        order=order,
        per_card=order + 1,
    )


def caveat(game: Game, order: int) -> Message | None:
    """Return what to tell someone who asks for an order that has no full deck, or None if it has one."""
    if is_complete(game, order):
        return None
    cards = len(design(game, order))
    full = planes.size(order)
    if order in NO_PLANE_EXISTS:
        return Message(
            "No full deck (projective plane) of order {order} exists, so {per_card} symbols a card give "
            "a partial deck of {cards} cards, not {full}. It plays the same.",
            order=order,
            per_card=order + 1,
            cards=cards,
            full=full,
        )
    return Message(
        "No full deck (projective plane) of order {order} is known, so {per_card} symbols a card give "
        "a partial deck of {cards} cards, not {full}. It plays the same.",
        order=order,
        per_card=order + 1,
        cards=cards,
        full=full,
    )


def symbol_count(cards: Design) -> int:
    """Return how many different symbols these cards show."""
    return len({symbol for card in cards for symbol in card})


@cache
def design_within(game: Game, order: int, symbols: int) -> Design:
    """Return what remains of a design with at most so many symbols.

    A symbol that is left out takes its cards with it, so the rarest goes first.
    """
    cards = design(game, order)
    while True:
        uses = Counter(symbol for card in cards for symbol in card)
        if len(uses) <= symbols:
            return _renumber(cards)
        fewest_uses = min(uses.values())
        rarest = max(symbol for symbol, count in uses.items() if count == fewest_uses)
        cards = tuple(card for card in cards if rarest not in card)


def _renumber(cards: Design) -> Design:
    """Return the cards with their symbols numbered from 0 without gaps, in the same order."""
    in_use = sorted({symbol for card in cards for symbol in card})
    new_number = {symbol: n for n, symbol in enumerate(in_use)}
    return tuple(tuple(new_number[symbol] for symbol in card) for card in cards)
