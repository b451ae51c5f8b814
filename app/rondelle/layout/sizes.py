"""Plan how large a card's symbols are beside each other. The solver then grows them all together.

All sizes here are natural logarithms. A symbol's *apparent size* is that of the square root of its visual area.
"""

import math
from dataclasses import replace

import numpy as np

from rondelle.layout.candidates import Candidates
from rondelle.layout.job import Job
from rondelle.layout.problem import PackingProblem

MIN_INNER_RADIUS = 0.05  # card radii that count as usable, however wide the margin is


def plan_sizes(job: Job, problem: PackingProblem, rng: np.random.Generator) -> Candidates:
    """Return one candidate whose free symbols have their starting sizes, but no places yet."""
    tuning = problem.tuning.sizes
    candidate = Candidates.from_pins(job, problem)
    ranks = np.array([piece.rank for piece in job.pieces])
    weights = np.array([piece.weight for piece in job.pieces])
    log_areas = np.log(problem.atlas.visual_areas[candidate.shape[0]])

    apparent_sizes = _apparent_sizes(ranks, log_areas, problem, rng)
    leeway_down, leeway_up = _leeway(ranks, problem)
    leeway_down = np.minimum(leeway_down, apparent_sizes - tuning.lowest_size)
    apparent_sizes += np.log(weights)

    # Scale them all so that they cover as much of the card as they are likely to in the end.
    sizes = apparent_sizes - log_areas / 2
    total_area = np.exp(2 * apparent_sizes).sum()
    sizes += np.log(tuning.likely_coverage * problem.card.area / total_area) / 2

    sizes = np.minimum(sizes, _max_sizes(ranks, weights, problem)) - tuning.start_shrink
    return replace(
        candidate,
        planned_size=np.where(candidate.free, sizes, candidate.planned_size).astype(np.float32),
        min_offset=(-leeway_down * candidate.free).astype(np.float32),
        max_offset=(leeway_up * candidate.free).astype(np.float32),
    )


def _apparent_sizes(
    ranks: np.ndarray, log_areas: np.ndarray, problem: PackingProblem, rng: np.random.Generator
) -> np.ndarray:
    """Return each symbol's apparent size, where 0 is that of an average shape of the smallest rank.

    A thin symbol gets somewhat less area than a round one of its rank, or it would be much longer.
    """
    tuning = problem.tuning.sizes
    is_smallest_or_largest = (ranks == 0) | (ranks == 1)
    jitter = np.where(is_smallest_or_largest, 0, rng.uniform(-1, 1, len(ranks)) * tuning.jitter)
    for_rank = (ranks + jitter) * problem.log_size_ratio
    for_shape = (0.5 - tuning.area_power) * (log_areas - log_areas.mean())
    return np.maximum(for_rank + for_shape, tuning.lowest_size)


def _leeway(ranks: np.ndarray, problem: PackingProblem) -> tuple[np.ndarray, np.ndarray]:
    """Return how far each symbol may shrink from its planned size, and how far it may grow."""
    tuning = problem.tuning.sizes
    at_the_ends = {0: tuning.smallest_leeway, 1: tuning.largest_leeway}
    leeways = [at_the_ends.get(rank, tuning.middle_leeway) for rank in ranks.tolist()]
    down = np.array([leeway.down for leeway in leeways]) * problem.log_size_ratio
    up = np.array([leeway.up for leeway in leeways]) * problem.log_size_ratio
    return down, up


def _max_sizes(ranks: np.ndarray, weights: np.ndarray, problem: PackingProblem) -> np.ndarray:
    """Return the largest size that each symbol may be planned with.

    All symbols grow together. Without this limit a long thin one would span the card early, and keep the others small.
    """
    tuning = problem.tuning.sizes
    inner_radius = max(1 - problem.margin, MIN_INNER_RADIUS)
    for_largest_rank = math.log(tuning.max_radius * inner_radius)
    for_rank = for_largest_rank - tuning.max_radius_falloff * (1 - ranks) * problem.log_size_ratio
    return for_rank + np.log(np.minimum(weights, tuning.max_radius_weight))
