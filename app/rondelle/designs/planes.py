"""Projective planes: any two cards share exactly one symbol. A card is a line, and a symbol is a point on it."""

import itertools
from collections.abc import Sequence

from rondelle.designs import Design
from rondelle.designs.field import Field, field, prime_powers

# Parallel lines that split a square grid between them. Each lists its cells, numbered x * order + y.
Direction = list[list[int]]

_ONE_ELEMENT = Field(add=[[0]], times=[[0]])  # not truly a field, but it gives the deck of three cards


def exists(order: int) -> bool:
    """Return whether a plane of this order is known, as it is for 1 and for each power of a prime."""
    return len(prime_powers(order)) <= 1


def size(order: int) -> int:
    """Return how many cards, and how many symbols, the full plane has."""
    return order * order + order + 1


def grid(order: int) -> Design:
    """Return the plane that is made from the lines of a square grid."""
    return from_parallels(order, parallels(order))


def parallels(order: int) -> list[Direction]:
    """Return the grid's lines y = slope * x + height, a direction for each slope, and then its columns."""
    add, times = field(order) if order > 1 else _ONE_ELEMENT
    elements = range(order)

    def line(slope: int, height: int) -> list[int]:
        return [x * order + add[times[slope][x]][height] for x in elements]

    def column(x: int) -> list[int]:
        return [x * order + y for y in elements]

    directions = []
    for slope in elements:
        directions.append([line(slope, height) for height in elements])
    directions.append([column(x) for x in elements])
    return directions


def from_parallels(order: int, directions: Sequence[Direction]) -> Design:
    """Return a card for each line, and one more.

    Parallel lines share no cell, so they get a further symbol, their point at infinity. Those make the last card.
    """
    points_at_infinity = tuple(range(order * order, size(order)))
    cards = []
    for lines, point in zip(directions, points_at_infinity):
        cards += [(*line, point) for line in lines]
    return (*cards, points_at_infinity)


def singer(order: int) -> Design:
    """Return the plane as every shift of one difference set. Each symbol then takes each slot of a card once."""
    first_card = _difference_set(order) if order > 1 else [0, 1]
    return cyclic_shifts(first_card, size(order))


def cyclic_shifts(card: Sequence[int], modulus: int) -> Design:
    """Return the cards that come from adding 0, 1, 2 and so on to each symbol of this one."""
    return tuple(tuple((symbol + shift) % modulus for symbol in card) for shift in range(modulus))


def _difference_set(order: int) -> list[int]:
    """Return the exponents of those powers of x, in GF(order³), that have no x² term.

    The x² terms of successive powers obey the recurrence of the cubic that defines the field. A cubic serves if x
    reaches every point of the plane before it repeats, which it does when two terms in a row are zero again.
    """
    add, times = field(order)
    for a, b, c in itertools.product(range(order), range(order), range(1, order)):
        terms = [0, 0, 1]
        while terms[-1] or terms[-2]:
            # The next term is a, b and c times the last three, added up.
            first_two = add[times[a][terms[-1]]][times[b][terms[-2]]]
            terms.append(add[first_two][times[c][terms[-3]]])
        period = terms[:-2]
        if len(period) == size(order):
            return [exponent for exponent, term in enumerate(period) if term == 0]
    raise AssertionError("every finite field has a primitive cubic")
