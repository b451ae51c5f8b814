"""Split a design's cards into two piles of equal size, so that each symbol is in both as often as it needs to be.

Any two cards keep the game's rule, so a card of one pile and a card of the other do, however the split is made.
"""

from collections.abc import Sequence

import numpy as np

from rondelle.designs import Design

MOST_STEPS = 400
MOST_WORK = 40_000_000  # steps times the pairs of cards that each one weighs
RESTING_STEPS = (2, 7)  # a card that has just moved stays put for a random number of steps in this range

# What a split costs:
ABSENCE_COST = 10_000  # for a symbol that one pile lacks, and that can so never be a match
SHORTAGE_COST = 1_000  # for each card that it needs in a pile, and does not get
UNEVEN_COST = 100  # times the fourth power of how far a symbol leans to one pile; in a plane, squares always sum alike

Needs = Sequence[tuple[int, int]]  # for each symbol, on how many cards of the first pile and of the second it should be


def split(cards: Design, needs: Needs, seed: int) -> list[bool]:
    """Return for each card whether it is in the first pile. An odd card goes there too.

    This is a tabu search: each step makes the best swap between the piles, even if that is for the worse.
    """
    rng = np.random.default_rng(seed)
    matrix = _incidence(cards, len(needs))
    uses = matrix.sum(axis=0)
    in_first = rng.permutation(len(cards)) % 2 == 0
    resting_until = np.zeros(len(cards))
    best = in_first.copy()
    least_cost = np.inf

    for step in range(min(MOST_STEPS, MOST_WORK // len(cards) ** 2 + 1)):
        counts = matrix[in_first].sum(axis=0)
        costs = _costs(counts, uses, needs)
        if costs.sum() < least_cost:
            best = in_first.copy()
            least_cost = costs.sum()

        leaving = np.flatnonzero(in_first & (resting_until <= step))
        entering = np.flatnonzero(~in_first & (resting_until <= step))
        if not (leaving.size and entering.size):
            continue
        for_one_less = _costs(counts - 1, uses, needs) - costs
        for_one_more = _costs(counts + 1, uses, needs) - costs
        changes = np.add.outer(matrix[leaving] @ for_one_less, matrix[entering] @ for_one_more)
        changes -= (matrix[leaving] * (for_one_less + for_one_more)) @ matrix[entering].T  # a shared symbol stays
        row, column = np.unravel_index(changes.argmin(), changes.shape)
        swapped = [leaving[row], entering[column]]
        in_first[swapped] = ~in_first[swapped]
        resting_until[swapped] = step + rng.integers(*RESTING_STEPS, size=2)
    return best.tolist()


def shortfall(cards: Design, needs: Needs, in_first: Sequence[bool]) -> float:
    """Return how far a split is from meeting the symbols' needs. It is 0 if it meets them all."""
    matrix = _incidence(cards, len(needs))
    return float(_unmet(matrix[np.array(in_first)].sum(axis=0), matrix.sum(axis=0), needs).sum())


def _incidence(cards: Design, symbol_count: int) -> np.ndarray:
    """Return a row for each card, with a 1 in the column of each of its symbols."""
    matrix = np.zeros((len(cards), symbol_count))
    for row, card in zip(matrix, cards):
        row[list(card)] = 1
    return matrix


def _costs(counts: np.ndarray, uses: np.ndarray, needs: Needs) -> np.ndarray:
    """Return each symbol's cost, if `counts` of the `uses` cards that show it are in the first pile."""
    lean = (2 * counts - uses) / uses
    return _unmet(counts, uses, needs) + UNEVEN_COST * lean**4


def _unmet(counts: np.ndarray, uses: np.ndarray, needs: Needs) -> np.ndarray:
    in_each_pile = np.column_stack([counts, uses - counts])
    absences = (in_each_pile <= 0).sum(axis=1)
    shortages = (np.array(needs) - in_each_pile).clip(min=0).sum(axis=1)
    return ABSENCE_COST * absences + SHORTAGE_COST * shortages
