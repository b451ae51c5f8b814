"""The designs of the twin and triple games."""

import itertools
from collections.abc import Callable, Iterable

from rondelle.designs import Design, Game
from rondelle.designs.planes import cyclic_shifts


def dual(blocks: Iterable[Iterable[int]]) -> Design:
    """Return the design with the roles swapped: each point becomes a card, which holds the blocks that it lies in."""
    block_sets = [set(block) for block in blocks]
    cards = []
    for point in sorted(set().union(*block_sets)):
        cards.append(tuple(number for number, block in enumerate(block_sets) if point in block))
    return tuple(cards)


def _power_residues(prime: int, power: int) -> Design:
    """Return every shift of the set of squares, or of higher powers, modulo a prime."""
    residues = {pow(n, power, prime) for n in range(1, prime)}
    return cyclic_shifts(sorted(residues), prime)


def _rook_moves() -> Design:
    """Return for each cell of a 4 x 4 board the other cells in its row and its column."""

    def is_one_move(start: int, end: int) -> bool:
        same_row = start // 4 == end // 4
        same_column = start % 4 == end % 4
        return same_row != same_column

    cells = range(16)
    return tuple(tuple(end for end in cells if is_one_move(start, end)) for start in cells)


def _quadruples_of_eight() -> Design:
    """Return the dual of the planes through a cube's corners. Four corners make one if their bits cancel out."""
    quadruples = itertools.combinations(range(8), 4)
    return dual((a, b, c, d) for a, b, c, d in quadruples if a ^ b ^ c ^ d == 0)


def _quadruples_of_ten() -> Design:
    """Return the dual of every shift of three quadruples, modulo 10."""
    quadruples: list[tuple[int, ...]] = []
    for base in ((0, 1, 3, 4), (0, 1, 2, 6), (0, 2, 4, 7)):
        quadruples += cyclic_shifts(base, 10)
    return dual(quadruples)


# For each game and order, the function that makes its design.
CONSTRUCTIONS: dict[Game, dict[int, Callable[[], Design]]] = {
    # Biplanes: any two cards share exactly two symbols.
    "twin": {
        3: lambda: cyclic_shifts((0, 3, 5, 6), 7),
        4: lambda: _power_residues(prime=11, power=2),
        5: _rook_moves,
        8: lambda: _power_residues(prime=37, power=4),
    },
    # Duals of Steiner quadruple systems: any three cards share exactly one symbol.
    "triple": {6: _quadruples_of_eight, 11: _quadruples_of_ten},
}
