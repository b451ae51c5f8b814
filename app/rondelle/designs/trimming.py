"""Choose cards to drop, so that all symbols stay on about equally many cards.

A symbol's *uses* are the kept cards that it is on. In a projective plane the variance of the uses is the same
whichever cards go, so the cost that is lowered is the sum of the fourth powers of their distances from the mean.
"""

from functools import lru_cache

import numpy as np

from rondelle.designs import Design

MAX_STEPS = 600
MAX_WORK = 4_000_000  # steps times the square of the number of cards, so that large decks get fewer steps
TABU_STEPS = 5  # a card that was swapped stays as it is for a random number of steps below this


def incidence(cards: Design) -> np.ndarray:
    """Return a matrix with a row for each card and a column for each symbol, which is 1 where the card has it."""
    symbol_count = max(map(max, cards)) + 1
    matrix = np.zeros((len(cards), symbol_count), np.float32)
    for row, card in zip(matrix, cards):
        row[list(card)] = 1
    return matrix


def trim(cards: Design, keep: int) -> Design:
    """Return at most `keep` of the cards, in their order."""
    dropped = cards_to_drop(cards, keep)
    return tuple(card for number, card in enumerate(cards) if number not in dropped)


@lru_cache(64)
def cards_to_drop(cards: Design, keep: int) -> frozenset[int]:
    """Return the numbers of the cards to drop so that `keep` remain. The answer is always the same."""
    if keep >= len(cards):
        return frozenset()
    selection = _Selection(incidence(cards), keep)
    for _ in range(len(cards) - keep):
        selection.drop(selection.cheapest_to_drop())
    is_kept = _tabu_search(selection)
    return frozenset(np.flatnonzero(~is_kept).tolist())


class _Selection:
    """Which cards are kept, and the uses that this gives each symbol."""

    def __init__(self, matrix: np.ndarray, keep: int) -> None:
        card_count, symbol_count = matrix.shape
        self.is_kept = np.ones(card_count, bool)
        self._matrix = matrix
        self._uses = matrix.sum(0)
        self._final_mean = matrix.sum() / symbol_count * keep / card_count

    def drop(self, card: int) -> None:
        self.is_kept[card] = False
        self._uses -= self._matrix[card]

    def restore(self, card: int) -> None:
        self.is_kept[card] = True
        self._uses += self._matrix[card]

    def score(self) -> tuple[float, float]:
        """Return the range of the uses, which matters most, and the cost. Lower is better."""
        return np.ptp(self._uses), ((self._uses - self._final_mean) ** 4).sum()

    def cheapest_to_drop(self) -> int:
        """Return the kept card whose loss costs least. Among equals it is the last."""
        costs = np.where(self.is_kept, self._matrix @ self._cost_changes(-1), np.inf)
        return int(np.flatnonzero(costs == costs.min())[-1])

    def swap_costs(self, kept: np.ndarray, dropped: np.ndarray) -> np.ndarray:
        """Return how the cost changes if one of these kept cards (a row) gives way to a dropped one (a column)."""
        one_fewer = self._cost_changes(-1)
        one_more = self._cost_changes(1)
        leaving = self._matrix[kept]
        returning = self._matrix[dropped]
        # A symbol that is on both cards keeps its uses, so its two changes are taken back.
        for_shared_symbols = (leaving * (one_fewer + one_more)) @ returning.T
        return (leaving @ one_fewer)[:, None] + returning @ one_more - for_shared_symbols

    def _cost_changes(self, change: int) -> np.ndarray:
        """Return for each symbol how the cost changes if its uses change by this."""
        return (self._uses + change - self._final_mean) ** 4 - (self._uses - self._final_mean) ** 4


def _tabu_search(selection: _Selection) -> np.ndarray:
    """Swap a kept card for a dropped one again and again, and return `is_kept` of the best selection on the way.

    Each step takes the cheapest swap, even if it is a loss. Its two cards are then tabu for a while, so that the
    search cannot simply go back.
    """
    rng = np.random.default_rng(0)
    card_count = len(selection.is_kept)
    best = selection.is_kept.copy()
    best_score = (np.inf, np.inf)
    tabu_until = np.zeros(card_count)

    for step in range(min(MAX_STEPS, MAX_WORK // card_count**2 + 1)):
        score = selection.score()
        if score < best_score:
            best = selection.is_kept.copy()
            best_score = score

        may_move = tabu_until <= step
        kept = np.flatnonzero(selection.is_kept & may_move)
        dropped = np.flatnonzero(~selection.is_kept & may_move)
        if len(kept) == 0 or len(dropped) == 0:
            continue
        costs = selection.swap_costs(kept, dropped).round(1)
        tie_breaks = rng.random(costs.shape) / 20  # less than that rounding
        row, column = np.unravel_index((costs + tie_breaks).argmin(), costs.shape)
        leaving = int(kept[row])
        returning = int(dropped[column])
        selection.drop(leaving)
        selection.restore(returning)
        tabu_until[[leaving, returning]] = step + 1 + rng.integers(1, TABU_STEPS, 2)
    return best
