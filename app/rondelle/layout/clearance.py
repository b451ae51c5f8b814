"""Guarantee the gap and the margin. The solver sees only some points of each outline; the check here sees them all."""

import numpy as np

from rondelle.layout import phrases
from rondelle.layout.candidates import Candidates
from rondelle.layout.job import Constraints, Job, Layout
from rondelle.layout.problem import PackingProblem
from rondelle.layout.shapes import PIXEL_RADIUS
from rondelle.layout.solver import relax
from rondelle.layout.tuning import DEFAULT_TUNING, Phase

# The guarantee rests on the numbers here, so they are not part of the tuning.
GRID_ERROR = 0.025  # more than a distance grid can be wrong by, in the unit frame
ROUNDING_ALLOWANCE = 2e-5  # card radii, since placements are rounded
STORED_TOLERANCE = 0.004  # card radii: a stored layout that falls short by less counts as fitting
SHRINK_ROUNDS = 40
# Sizes. The least that a symbol shrinks by is multiplied in each round, so that stubborn overlaps end too.
FIRST_SHRINK_STEP = 0.001
SHRINK_STEP_FACTOR = 1.3
MAX_SHRINK_STEP = 0.1


def fits(job: Job, layout: Layout, constraints: Constraints) -> bool:
    """Return whether a layout that came from elsewhere, such as a file, keeps the gap and the margin."""
    problem = PackingProblem([job], constraints, DEFAULT_TUNING)
    with np.errstate(all="ignore"):  # its numbers may be anything, and a NaN fails the comparison
        candidate = Candidates.from_layout(job, layout, problem)
        return bool(shortfalls(candidate, problem).max() <= STORED_TOLERANCE)


def shortfalls(candidate: Candidates, problem: PackingProblem) -> np.ndarray:
    """Return for each symbol of one candidate how far it must retreat to keep the gap and the margin.

    Nothing above 0 means that the layout fits. Two free symbols share their shortfall; a pinned one never has any.
    """
    shape = candidate.shape[0]
    centre = candidate.centre[0]
    scale = candidate.scale[0]
    free = candidate.free[0]
    pose = (scale * np.exp(1j * candidate.angle[0])).astype(np.complex64)
    outlines = [problem.atlas.contours[n].outline * pose[symbol] + centre[symbol] for symbol, n in enumerate(shape)]
    # For each pair of symbols, how far apart the middles of their outline pixels must be.
    needed = problem.gap + PIXEL_RADIUS * (scale + scale[:, None])

    def points_near(symbol: int, other: int) -> tuple[np.ndarray, float]:
        """Return the points of `symbol` that may be too near `other`, and how deep they surely reach into it."""
        outline = outlines[symbol]
        points = outline[abs(outline - centre[other]) < scale[other] + needed[symbol, other]]
        distance, _ = problem.atlas.distance(shape[other], (points - centre[other]) * (1 / pose[other]))
        is_near = distance < (problem.gap + PIXEL_RADIUS * scale[symbol]) / scale[other] + GRID_ERROR
        depth = (-distance.min(initial=np.inf) - GRID_ERROR) * scale[other]
        return points[is_near], depth

    def shortfall_between(one: int, other: int) -> float:
        points, depth = points_near(one, other)
        other_points, other_depth = points_near(other, one)
        overlap = max(depth, other_depth)
        if overlap > 0:  # one may lie wholly inside the other, with their outlines far apart
            return needed[one, other] + overlap
        return needed[one, other] - abs(points[:, None] - other_points).min(initial=np.inf)

    to_edge = np.array([problem.card.depth(outline).min() for outline in outlines])
    worst = problem.margin + PIXEL_RADIUS * scale - to_edge
    are_far_apart = abs(centre - centre[:, None]) > scale + scale[:, None] + needed
    for one, other in np.argwhere(np.tril(~are_far_apart, -1)).tolist():
        share = shortfall_between(one, other) / max(free[one] + free[other], 1)
        worst[one] = max(worst[one], share)
        worst[other] = max(worst[other], share)
    if problem.strips:
        depth = phrases.find_overlaps(candidate, candidate.scale, problem).depth[0].max(1)
        worst = np.where(depth > 0, np.maximum(worst, depth / 2), worst)
    return (worst + ROUNDING_ALLOWANCE) * free


def polish(candidates: Candidates, problem: PackingProblem, phase: Phase, max_growth: float = np.inf) -> set[int]:
    """Run the solver on fine outlines, in place, and again with more padding around symbols that are too close.

    Return the rows that are not known to fit.
    """
    tuning = problem.tuning.repair
    padding = PIXEL_RADIUS * candidates.scale + np.float32(tuning.padding)
    relax(candidates, problem, phase, max_growth=max_growth, padding=padding)

    rows = np.arange(len(candidates))
    for _ in range(tuning.rounds):
        short = np.array([shortfalls(candidates[[row]], problem) for row in rows.tolist()])
        more_padding = np.minimum(short, tuning.max_added_padding) + tuning.padding
        padding[rows] += np.where(short > 0, more_padding, 0)
        rows = rows[short.max(1) > 0]
        if len(rows) == 0:
            break
        repaired = candidates[rows]
        relax(repaired, problem, problem.tuning.phases.repair, max_growth=max_growth, padding=padding[rows])
        candidates[rows] = repaired
    return set(rows.tolist())


def shrink_to_fit(candidate: Candidates, problem: PackingProblem) -> bool:
    """Shrink those symbols of one candidate that are too close, in place. Return whether it fits in the end."""
    for number in range(SHRINK_ROUNDS):
        short = shortfalls(candidate, problem)
        if short.max() <= 0:
            return True
        # An outline retreats by less than its radius does, so the step is a growing multiple of the shortfall.
        for_shortfall = short / candidate.scale[0] * (2 + number)
        at_least = FIRST_SHRINK_STEP * SHRINK_STEP_FACTOR**number
        step = np.minimum(for_shortfall + at_least, MAX_SHRINK_STEP)
        candidate.planned_size[0] -= np.where(short > 0, step, 0)
    return False
