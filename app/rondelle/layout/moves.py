"""The random part of the search: starting layouts, and moves that take a layout out of its local optimum."""

import math
from collections.abc import Sequence

import numpy as np

from rondelle.layout.candidates import Candidates
from rondelle.layout.problem import PackingProblem

PINNED_HANDICAP = 9  # more than any free symbol can draw, so that pinned ones are picked last


def random_starts(unplaced: Candidates, count: int, problem: PackingProblem, rng: np.random.Generator) -> Candidates:
    """Return `count` random layouts of one card. Each symbol, largest first, takes the roomiest of a few places."""
    tuning = problem.tuning.moves
    starts = unplaced.repeat(count)
    places = problem.grid_points(tuning.start_places, problem.margin + tuning.start_inset)
    scale = unplaced.scale[0]
    is_placed = unplaced.free[0] == 0

    for symbol in np.argsort(-scale):
        if is_placed[symbol]:
            continue
        choices = places[rng.integers(len(places), size=(count, tuning.start_choices))]
        choices += rng.normal(0, tuning.start_noise, choices.shape).astype(np.float32) * (1 + 1j)
        to_placed = abs(choices[..., None] - starts.centre[:, None, is_placed]) - scale[is_placed]
        room = to_placed.min(2, initial=scale[symbol] + tuning.ample_room)
        starts.centre[:, symbol] = choices[np.arange(count), room.argmax(1)]
        starts.angle[:, symbol] = rng.uniform(-1, 1, count) * min(problem.max_angle, math.pi)
        is_placed[symbol] = True
    return starts


def make_random_moves(
    candidates: Candidates, holes: np.ndarray, problem: PackingProblem, rngs: Sequence[np.random.Generator]
) -> np.ndarray:
    """Make one random move in each candidate, in place. Return 1 for each symbol that moved, and 0 for the others.

    A move swaps two symbols, or only rotates them, or relocates one to the candidate's point in `holes`.
    Every symbol that moves gets a new angle. `rngs` has a generator for each card, whose candidates lie together.
    """
    tuning = problem.tuning.moves
    rows = np.arange(len(candidates))
    per_card = len(candidates) // len(rngs)
    draws = np.concatenate([rng.random((per_card, 4, candidates.symbol_count)) for rng in rngs])
    first_draws, kind_draws, angle_draws, second_draws = draws.transpose(1, 0, 2)

    kind = kind_draws[:, 0]
    wants_swap = kind < tuning.swap_share
    wants_relocation = kind > 1 - tuning.relocate_share
    small_bias = np.where(wants_relocation, tuning.relocate_small_bias, tuning.small_bias)
    first, second = _pick_two_symbols(candidates, first_draws, second_draws, small_bias, problem)
    first_is_free = candidates.free[rows, first] > 0
    second_is_free = candidates.free[rows, second] > 0
    swaps = wants_swap & first_is_free & second_is_free
    relocates = wants_relocation & first_is_free

    first_centre = candidates.centre[rows, first]
    second_centre = candidates.centre[rows, second]
    candidates.centre[rows, first] = np.select([swaps, relocates], [second_centre, holes], first_centre)
    candidates.centre[rows, second] = np.where(swaps, first_centre, second_centre)

    moved = np.zeros_like(candidates.free)
    moved[rows, first] = 1
    moved[rows, second] = ~relocates
    moved *= candidates.free
    angles = (angle_draws * 2 - 1) * min(problem.max_angle, math.pi)
    np.copyto(candidates.angle, angles, where=moved > 0, casting="same_kind")
    candidates.size_offset *= 1 - moved  # an offset suited the old place only
    return moved


def _pick_two_symbols(
    candidates: Candidates,
    first_draws: np.ndarray,
    second_draws: np.ndarray,
    small_bias: np.ndarray,
    problem: PackingProblem,
) -> tuple[np.ndarray, np.ndarray]:
    """Return for each candidate a symbol that is probably small, and another that is probably of like size.

    Each symbol has drawn a random number. A handicap is added to that, and the lowest sum wins.
    """
    rows = np.arange(len(candidates))
    areas = candidates.scale**2 * problem.atlas.visual_areas[candidates.shape]
    ranks = areas.argsort(1).argsort(1) / candidates.symbol_count  # from 0, the smallest, towards 1
    for_pins = PINNED_HANDICAP * (1 - candidates.free)
    first = (first_draws + small_bias[:, None] * ranks + for_pins).argmin(1)

    rank_differences = abs(ranks - ranks[rows, first, None])
    sums = second_draws + problem.tuning.moves.like_size_bias * rank_differences + for_pins
    sums[rows, first] = np.inf
    return first, sums.argmin(1)
