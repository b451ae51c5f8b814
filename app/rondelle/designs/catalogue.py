"""Every design on offer, whole or cut down to the symbols at hand."""

from collections import Counter
from functools import cache

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message
from rondelle.designs import Design, Game, Method, games, nets, planes

LARGEST_ORDER = 32
NO_PLANE_EXISTS = (6, 10, 14, 21, 22, 30)  # by the Bruck-Ryser theorem, and for 10 by exhaustive search


def orders(game: Game) -> list[int]:
    if game == "classic":
        return list(range(1, LARGEST_ORDER + 1))
    return list(games.TWIN if game == "twin" else games.TRIPLE)


def is_complete(game: Game, order: int) -> bool:
    return game != "classic" or planes.exists(order)


@cache
def design(game: Game, order: int, method: Method = "grid") -> Design:
    if order not in orders(game):
        sizes = [order + 1 for order in orders(game)]
        if game == "classic":
            remedy = Message("Choose {least} to {most} symbols a card.", least=sizes[0], most=sizes[-1])
        else:
            remedy = Message("Choose {sizes} or {last} symbols a card.", sizes=Listed(sizes[:-1]), last=sizes[-1])
        raise RondelleError(
            "The {game} game has no deck of order {order} ({per_card} symbols a card).",
            remedy,
            game=game,
            order=order,
            per_card=order + 1,
        )
    if game != "classic":
        return (games.TWIN if game == "twin" else games.TRIPLE)[order]()
    if not planes.exists(order):
        return renumbered(nets.partial_plane(order))
    return planes.singer(order) if method == "singer" else planes.grid(order)


def caveat(game: Game, order: int) -> Message | None:
    """What to tell someone who asks for an order that has no full deck."""
    if is_complete(game, order):
        return None
    cards, full = len(design(game, order)), planes.size(order)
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
    return len({symbol for card in cards for symbol in card})


@cache
def within(game: Game, order: int, symbols: int) -> Design:
    """The cards that remain with only so many symbols. Leaving out the rarest each time costs least."""
    cards = design(game, order)
    while len(uses := Counter(symbol for card in cards for symbol in card)) > symbols:
        rarest = min(uses, key=lambda symbol: (uses[symbol], -symbol))
        cards = tuple(card for card in cards if rarest not in card)
    return renumbered(cards)


def renumbered(cards: Design) -> Design:
    number = {symbol: n for n, symbol in enumerate(sorted({symbol for card in cards for symbol in card}))}
    return tuple(tuple(number[symbol] for symbol in card) for card in cards)
