"""Choose which symbol takes which point of a design, so that every card gets a mix."""

from collections.abc import Collection

import numpy as np

from rondelle.designs import Design
from rondelle.designs.trimming import incidence

SWEEPS = 8
MOST_WASTE = 25  # so that the sums stay finite
LARGEST_TO_SMALLEST = 4.0  # by area, about


def assign_symbols(cards: Design, ranks: Design, traits: np.ndarray, waste: np.ndarray, seed: int) -> list[int]:
    """The symbol (a row of `traits` and of `waste`) for each point.

    In a plane the variance of the cards' totals is the same for every seating, so what is lowered is
    the excess of the worst cards: the sum of exp(total) over cards and traits. Waste counts as much as all traits,
    and by how large a symbol is on each card: so a spider is large where the other large ones are compact.
    """
    matrix, shares = incidence(cards), _shares(cards, ranks)
    waste = (waste - waste.mean()).clip(-MOST_WASTE, MOST_WASTE).astype(np.float32)
    seats = np.random.default_rng(seed).permutation(len(traits))
    traits = (traits - traits.mean(0)) / np.sqrt(len(cards[0]))
    for _ in range(SWEEPS if len(traits) < 200 else 1):
        before = seats.copy()
        for point in range(len(seats)):
            excess = np.exp(matrix @ traits[seats])
            mine = matrix[:, point] > 0
            shared = matrix[mine].T @ excess[mine]
            factor = np.exp(traits[seats] - traits[seats[point]])
            change = (excess[mine].sum(0) - shared) * (factor - 1)
            change += (matrix.T @ excess - shared) * (1 / factor - 1)
            growth = np.expm1((shares[:, point, None] - shares) * (waste[seats] - waste[seats[point]]))
            if (
                totals := (change.sum(1) + traits.shape[1] * np.exp(shares @ waste[seats]) @ growth).round(4)
            ).min() < 0:
                other = totals.argmin()
                seats[[point, other]] = seats[[other, point]]
        if (seats == before).all():
            break
    return seats.tolist()


def _shares(cards: Design, ranks: Design) -> np.ndarray:
    """How much of each card's art is at each point."""
    shares = np.zeros_like(incidence(cards))
    np.put_along_axis(shares, np.array(cards), LARGEST_TO_SMALLEST ** (np.array(ranks) / (len(cards[0]) - 1)), 1)
    return shares / shares.sum(1, keepdims=True)


def promote(kept: Design, seats: list[int], favourites: Collection[int]) -> list[int]:
    """Swap favourites into the points with the most uses, moving as few symbols as will do."""
    seats = list(seats)
    uses = [sum(point in card for card in kept) for point in range(len(seats))]
    while True:
        favoured = [point for point, symbol in enumerate(seats) if symbol in favourites]
        others = [point for point, symbol in enumerate(seats) if symbol not in favourites]
        if not favoured or not others:
            return seats
        low, high = min(favoured, key=uses.__getitem__), max(others, key=uses.__getitem__)
        if uses[low] >= uses[high]:
            return seats
        seats[low], seats[high] = seats[high], seats[low]
