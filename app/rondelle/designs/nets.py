"""Partial planes, for the orders that have no full one.

A projective plane is a square grid that is split into parallel lines in `order + 1` directions. For other orders
only some such directions are known (a *net*, or mutually orthogonal Latin squares). Each gives `order` cards.
The tables for orders 6, 10 and 12 were found by search, and the tests verify them.
"""

import itertools
from collections.abc import Sequence

from rondelle.designs import Design, planes
from rondelle.designs.field import prime_powers
from rondelle.designs.games import dual

# A net as a list of the grid's cells. Each cell lists the line that it lies on in each direction.
OrthogonalArray = Sequence[Sequence[int]]

# Any two rows differ by each number modulo 7 once. The dots stand for the three further values 7, 8 and 9.
_QUASI_DIFFERENCES_OF_10 = ("0...004030034", "0000...265121", "0361361...546", "0652536601...")
# Any two rows differ by each element of the group Z2 x Z6 once. The elements are written as digits in base 12.
_DIFFERENCES_OF_12 = (
    "000000000000",
    "0123456789ab",
    "021687a9b435",
    "038a192657b4",
    "04a971b53286",
    "08643a9b2517",
)

# For order 6 there is a better design than any net. These are four of its symbols, each as the cards that it is on.
_SYMBOLS_OF_6 = ((0, 1, 13, 23), (5, 7, 9, 13), (5, 16, 20, 24), (0, 5, 6, 18, 19))
# These two permutations of its 25 cards turn those symbols into all the others.
_SYMMETRIES_OF_6 = (
    (3, 4, 0, 1, 2, 10, 5, 8, 11, 7, 12, 14, 13, 6, 9, 20, 15, 18, 21, 17, 22, 24, 23, 16, 19),
    (0, 4, 2, 1, 3, 8, 9, 6, 12, 7, 14, 11, 5, 10, 13, 18, 19, 16, 22, 17, 24, 21, 15, 20, 23),
)


def partial_plane(order: int) -> Design:
    """Return cards of `order + 1` symbols, any two of which share exactly one. Some symbol numbers may go unused."""
    if order == 6:
        return _twenty_five_cards_of_7()
    if order == 10:
        cells = _four_directions_of_10()
    elif order == 12:
        cells = _seven_directions_of_12()
    else:
        cells = _macneish_product(order)
    return planes.from_parallels(order, _as_directions(cells, order))


def _twenty_five_cards_of_7() -> Design:
    symbols = [frozenset(cards) for cards in _SYMBOLS_OF_6]
    for cards in symbols:  # the list grows meanwhile, until the symmetries give nothing new
        for symmetry in _SYMMETRIES_OF_6:
            image = frozenset(symmetry[card] for card in cards)
            if image not in symbols:
                symbols.append(image)
    return dual(symbols)


def _as_directions(cells: OrthogonalArray, order: int) -> list[planes.Direction]:
    """Return the same net as the cells on each line in each direction."""
    directions = []
    for line_of_each_cell in zip(*cells):
        lines: planes.Direction = [[] for _ in range(order)]
        for cell, line in enumerate(line_of_each_cell):
            lines[line].append(cell)
        directions.append(lines)
    return directions


def _full_net(order: int) -> OrthogonalArray:
    """Return the net with all `order + 1` directions. The order must be a prime power."""
    cells: list[list[int]] = [[] for _ in range(order * order)]
    for direction in planes.parallels(order):
        for number, line in enumerate(direction):
            for cell in line:
                cells[cell].append(number)
    return cells


def _macneish_product(order: int) -> OrthogonalArray:
    """Return the product of the nets of the order's prime-power factors. It has as many directions as the smallest."""
    first_factor, *other_factors = [prime**exponent for prime, exponent in prime_powers(order)]
    cells = _full_net(first_factor)
    for factor in other_factors:
        combined = []
        for cell, other_cell in itertools.product(cells, _full_net(factor)):
            combined.append([line * factor + other_line for line, other_line in zip(cell, other_cell)])
        cells = combined
    return cells


def _four_directions_of_10() -> OrthogonalArray:
    """Shift each column of the table by 0 to 6, and add a net of order 3 on the three further values."""
    cells = []
    for number, column in enumerate(zip(*_QUASI_DIFFERENCES_OF_10)):
        further_value = 7 + (number - 1) % 3
        for shift in range(7):
            cells.append([further_value if entry == "." else (int(entry) + shift) % 7 for entry in column])
    for cell in _full_net(3):
        cells.append([7 + line for line in cell])
    return cells


def _seven_directions_of_12() -> OrthogonalArray:
    """Shift each column of the table by each element of the group. The column's number is a seventh direction."""

    def add(a: int, b: int) -> int:
        in_z2 = (a // 6 + b // 6) % 2
        in_z6 = (a + b) % 6
        return in_z2 * 6 + in_z6

    cells = []
    for number, column in enumerate(zip(*_DIFFERENCES_OF_12)):
        for shift in range(12):
            lines = [add(int(entry, 12), shift) for entry in column]
            cells.append([number, *lines])
    return cells
