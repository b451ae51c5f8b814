"""Choose cards to drop so that the symbols' uses stay as even as possible."""

from functools import lru_cache

import numpy as np

from rondelle.designs import Design

SEARCH_STEPS = 600
TABU_STEPS = 5


def incidence(cards: Design) -> np.ndarray:
    """A row for each card, a column for each symbol."""
    matrix = np.zeros((len(cards), max(map(max, cards)) + 1), np.float32)
    for row, card in zip(matrix, cards):
        row[list(card)] = 1
    return matrix


@lru_cache(64)
def cards_to_drop(cards: Design, keep: int) -> frozenset[int]:
    """A tabu search over swaps of a kept card for a dropped one.

    The variance of the uses is the same whichever cards go, so the search lowers their fourth moment.
    """
    if keep >= len(cards):
        return frozenset()
    matrix = incidence(cards)
    mean = matrix.sum() / matrix.shape[1] * keep / len(cards)
    random = np.random.default_rng(0)
    kept = np.ones(len(cards), bool)
    uses = matrix.sum(0)

    def cost(change: int) -> np.ndarray:
        return (uses + change - mean) ** 4 - (uses - mean) ** 4

    for _ in range(len(cards) - keep):
        card = -1 - np.where(kept, matrix @ cost(-1), np.inf)[::-1].argmin()  # of equals, the last
        kept[card] = False
        uses -= matrix[card]

    best, best_score = kept.copy(), (np.inf, np.inf)
    free_from = np.zeros(len(cards))
    for step in range(min(SEARCH_STEPS, 4_000_000 // len(cards) ** 2 + 1)):
        score = (np.ptp(uses), ((uses - mean) ** 4).sum())
        if score < best_score:
            best, best_score = kept.copy(), score
        leaving, coming = (np.flatnonzero(side & (free_from <= step)) for side in (kept, ~kept))
        if not len(leaving) or not len(coming):
            continue
        down, up = cost(-1), cost(1)
        shared = (matrix[leaving] * (down + up)) @ matrix[coming].T
        change = (matrix[leaving] @ down)[:, None] + matrix[coming] @ up - shared
        out, back = np.unravel_index((change.round(1) + random.random(change.shape) / 20).argmin(), change.shape)
        swapped = [leaving[out], coming[back]]
        kept[swapped] = False, True
        uses += matrix[swapped[1]] - matrix[swapped[0]]
        free_from[swapped] = step + 1 + random.integers(1, TABU_STEPS, 2)
    return frozenset(np.flatnonzero(~best).tolist())


def trim(cards: Design, keep: int) -> Design:
    gone = cards_to_drop(cards, keep)
    return tuple(card for n, card in enumerate(cards) if n not in gone)
