"""Choose which symbol takes which point of a design, so that every card gets a mix."""

from collections.abc import Collection

import numpy as np

from rondelle.designs import Design
from rondelle.designs.trimming import incidence

SWEEPS = 8  # at most, over all the points
ONE_SWEEP_FROM = 200  # symbols, since a sweep then takes long
MAX_WASTE = 25  # either way from the mean, so that the exponentials stay finite
LARGEST_TO_SMALLEST = 4.0  # roughly the ratio of the areas of a card's largest and smallest symbols
DECIMALS = 4  # of a change in cost, so that rounding errors do not count as gains


def assign_symbols(cards: Design, ranks: Design, traits: np.ndarray, waste: np.ndarray, seed: int) -> list[int]:
    """Return the symbol for each point, as its row in `traits` and `waste`.

    `traits` has a column for each thing that no card should have too much of, such as a hue. `waste` says how badly
    each symbol packs. It counts by how large the symbol is on each card, which `ranks` tells, so a spider ends up
    large where the other large symbols are compact.

    The search starts at random, and swaps the symbols of two points for as long as that lowers the cost.
    """
    symbol_at = np.random.default_rng(seed).permutation(len(traits))
    cost = _Cost(cards, ranks, traits, waste)
    sweeps = SWEEPS if len(traits) < ONE_SWEEP_FROM else 1
    for _ in range(sweeps):
        has_swapped = False
        for point in range(len(symbol_at)):
            changes = cost.changes_by_swapping(point, symbol_at).round(DECIMALS)
            if changes.min() < 0:
                other = int(changes.argmin())
                symbol_at[[point, other]] = symbol_at[[other, point]]
                has_swapped = True
        if not has_swapped:
            break
    return symbol_at.tolist()


class _Cost:
    """The cost of an assignment: the sum of exp(a card's total), over all cards, for each trait and for waste.

    In a projective plane the variance of the cards' totals is the same for every assignment, so it cannot serve.
    The exponential weighs the worst cards most. Waste counts for as much as all the traits together.
    """

    def __init__(self, cards: Design, ranks: Design, traits: np.ndarray, waste: np.ndarray) -> None:
        self._incidence = incidence(cards)
        self._area_shares = _area_shares(cards, ranks)
        self._traits = (traits - traits.mean(0)) / np.sqrt(len(cards[0]))
        self._waste = (waste - waste.mean()).clip(-MAX_WASTE, MAX_WASTE).astype(np.float32)

    def changes_by_swapping(self, point: int, symbol_at: np.ndarray) -> np.ndarray:
        """Return for each point how the cost would change if it swapped symbols with this one."""
        return self._trait_changes(point, symbol_at) + self._waste_changes(point, symbol_at)

    def _trait_changes(self, point: int, symbol_at: np.ndarray) -> np.ndarray:
        """A swap multiplies the cost of this point's cards by a factor, and divides that of the other's by it.

        Cards that have both points stay as they are.
        """
        traits = self._traits[symbol_at]
        card_costs = np.exp(self._incidence @ traits)
        has_point = self._incidence[:, point] > 0
        # These have a row for each other point, and a column for each trait.
        cost_with_both = self._incidence[has_point].T @ card_costs[has_point]
        cost_with_this_only = card_costs[has_point].sum(0) - cost_with_both
        cost_with_other_only = self._incidence.T @ card_costs - cost_with_both
        factors = np.exp(traits - traits[point])
        changes = cost_with_this_only * (factors - 1) + cost_with_other_only * (1 / factors - 1)
        return changes.sum(1)

    def _waste_changes(self, point: int, symbol_at: np.ndarray) -> np.ndarray:
        """A swap changes a card's total by the difference of the two shares, times that of the two wastes."""
        waste = self._waste[symbol_at]
        shares = self._area_shares
        card_costs = self._traits.shape[1] * np.exp(shares @ waste)
        relative_changes = np.expm1((shares[:, point, None] - shares) * (waste - waste[point]))
        return card_costs @ relative_changes


def _area_shares(cards: Design, ranks: Design) -> np.ndarray:
    """Return for each card (a row) the share of its art that is at each point (a column)."""
    largest_rank = len(cards[0]) - 1
    areas = np.zeros_like(incidence(cards))
    np.put_along_axis(areas, np.array(cards), LARGEST_TO_SMALLEST ** (np.array(ranks) / largest_rank), 1)
    return areas / areas.sum(1, keepdims=True)


def promote(kept: Design, symbol_at: list[int], favourites: Collection[int], fixed: Collection[int] = ()) -> list[int]:
    """Return the assignment with the favourites at the points that are on most cards.

    As few symbols as possible are moved, and none of those that are `fixed`.
    """
    symbol_at = list(symbol_at)
    uses = [sum(point in card for card in kept) for point in range(len(symbol_at))]
    free = [point for point, symbol in enumerate(symbol_at) if symbol not in fixed]
    while True:
        favoured = [point for point in free if symbol_at[point] in favourites]
        others = [point for point in free if symbol_at[point] not in favourites]
        if not favoured or not others:
            return symbol_at
        rarest = min(favoured, key=lambda point: uses[point])
        commonest = max(others, key=lambda point: uses[point])
        if uses[rarest] >= uses[commonest]:
            return symbol_at
        symbol_at[rarest], symbol_at[commonest] = symbol_at[commonest], symbol_at[rarest]
