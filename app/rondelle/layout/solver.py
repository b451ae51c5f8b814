"""Improve many candidate layouts at once, by gradient descent.

The energy of a layout is half the sum of its outline points' squared shortfalls from the gap and the margin, less the
pressure times its growth. So the symbols grow until their overlaps balance the pressure, and as the pressure falls
the overlaps vanish. The gradient is worked out in `forces.py`, and the Adam optimiser follows it.
"""

import numpy as np

from rondelle.layout import phrases
from rondelle.layout.candidates import Candidates, rotation_factors
from rondelle.layout.forces import Contacts, find_contacts, find_neighbours, sum_forces
from rondelle.layout.problem import PackingProblem
from rondelle.layout.tuning import Phase, SolverTuning

# What is optimised. These index the first axis of the arrays of forces and steps; the others are candidate and symbol.
X, Y, ANGLE, SIZE_OFFSET, GROWTH = range(5)
REGROW_SPEED = 3  # a shrunk symbol is back at its size after a third of the steps


def relax(
    candidates: Candidates,
    problem: PackingProblem,
    phase: Phase,
    *,
    shrink: np.ndarray | None = None,
    max_growth: float = np.inf,
    padding: np.ndarray | None = None,
) -> np.ndarray:
    """Improve the candidates in place, and return the energy of each. A lower one means a fuller card.

    Each symbol starts smaller by its `shrink`, a size, so that it can slip into a new place.
    Each keeps its `padding` around it, on top of the gap and the margin.
    """
    step_sizes = np.geomspace(*phase.step_size, phase.steps).tolist()
    pressures = np.geomspace(*phase.pressure, phase.steps).tolist()
    tuning = problem.tuning.solver
    optimiser = _Adam(candidates, tuning)
    forces = np.zeros((5, len(candidates), candidates.symbol_count), np.float32)
    phrase_energy = np.zeros(len(candidates), np.float32)

    for step, (step_size, pressure) in enumerate(zip(step_sizes, pressures)):
        scale = candidates.scale
        if shrink is not None and step < phase.steps / REGROW_SPEED:
            regrown_share = REGROW_SPEED * step / phase.steps
            scale *= np.exp(shrink * np.float32(regrown_share - 1))
        pose = (scale * rotation_factors(candidates.angle)).ravel()
        centre = candidates.centre.ravel()

        if step % phase.refresh == 0:
            neighbours = find_neighbours(candidates, pose, problem, phase)
        contacts = find_contacts(centre, pose, neighbours, problem, phase.soft_range, padding)
        forces[:GROWTH] = sum_forces(contacts, centre).reshape(-1, *scale.shape)
        if problem.strips:
            on_place, on_size, phrase_energy = phrases.push_apart(candidates, scale, problem)
            forces[X] += on_place.real
            forces[Y] += on_place.imag
            forces[SIZE_OFFSET] += on_size

        # Each symbol feels the pressure in step with its scale, which favours neither large nor small.
        forces[SIZE_OFFSET] += scale * (pressure / scale.sum(1, keepdims=True))
        # The growth moves all free symbols, so it feels what they all feel.
        forces[GROWTH] = (forces[SIZE_OFFSET] * candidates.free).sum(1, keepdims=True)
        # A spring pulls each symbol back to its planned size.
        forces[SIZE_OFFSET] -= pressure * tuning.offset_stiffness * candidates.size_offset

        change = optimiser.step(forces, step_size, epsilon=pressure / tuning.pressure_to_epsilon)
        _apply(change, candidates, problem, max_growth)
    return _energy(candidates, scale, contacts, pressure, problem) + phrase_energy / pressure


class _Adam:
    """The Adam optimiser: it steps along the forces' running mean, divided by their running root mean square."""

    def __init__(self, candidates: Candidates, tuning: SolverTuning) -> None:
        self._tuning = tuning
        self._steps_taken = 0
        rates = np.array([1, 1, tuning.angle_step, tuning.growth_step, tuning.growth_step], np.float32)
        self._rates = rates[:, None, None] * candidates.free  # pinned symbols take no steps
        self._rates[GROWTH] = tuning.growth_step
        self._mean = np.zeros(self._rates.shape, np.float32)
        self._mean_square = np.zeros_like(self._mean)

    def step(self, forces: np.ndarray, step_size: float, epsilon: float) -> np.ndarray:
        """Return how far to change each variable."""
        self._steps_taken += 1
        self._mean += (1 - self._tuning.momentum) * (forces - self._mean)
        self._mean_square += (1 - self._tuning.square_decay) * (forces * forces - self._mean_square)
        bias_correction = 1 - self._tuning.square_decay**self._steps_taken
        root_mean_square = np.sqrt(self._mean_square / bias_correction) + np.float32(epsilon)
        return self._mean / root_mean_square * self._rates * step_size


def _apply(change: np.ndarray, candidates: Candidates, problem: PackingProblem, max_growth: float) -> None:
    """Add one step to the candidates, keeping each variable within its limits."""
    candidates.centre.real += change[X]
    candidates.centre.imag += change[Y]
    candidates.angle += change[ANGLE]
    if problem.max_angle < np.inf:
        is_free = candidates.free > 0
        np.clip(candidates.angle, -problem.max_angle, problem.max_angle, out=candidates.angle, where=is_free)

    size_offset = candidates.size_offset + change[SIZE_OFFSET]
    size_offset.clip(candidates.min_offset, candidates.max_offset, out=candidates.size_offset)
    growth = candidates.growth + change[GROWTH, :, :1]  # all its columns are the same
    growth.clip(problem.tuning.solver.min_growth, max_growth, out=candidates.growth)


def _energy(
    candidates: Candidates, scale: np.ndarray, contacts: Contacts, pressure: float, problem: PackingProblem
) -> np.ndarray:
    """Return each candidate's energy per unit of pressure. Growth is measured by the area that its symbols cover."""
    overlap_by_symbol = np.bincount(contacts.owner, contacts.shortfall**2 / 2, scale.size)
    overlap = overlap_by_symbol.reshape(scale.shape).sum(1)
    strain = problem.tuning.solver.offset_stiffness / 2 * (candidates.size_offset**2).sum(1)
    covered_area = (scale * scale * problem.atlas.areas[candidates.shape]).sum(1)
    return overlap / pressure + strain - np.log(covered_area) / 2
