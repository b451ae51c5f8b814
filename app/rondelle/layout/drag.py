"""Move a card's other symbols out of the way of the one that the user is dragging."""

import numpy as np

from rondelle.base.geometry import Placement
from rondelle.layout.candidates import Candidates
from rondelle.layout.holes import largest_holes, probe_points
from rondelle.layout.job import Constraints, Job, Layout
from rondelle.layout.packer import make_pins_fit, refit
from rondelle.layout.problem import PackingProblem
from rondelle.layout.solver import relax
from rondelle.layout.tuning import DEFAULT_TUNING, Tuning

# A symbol that is dragged over the margin is pushed back. If a few pushes do not do it, it is too large, and shrinks.
MAX_PUSHES = 60
PUSHES_AT_FULL_SIZE = 9
SHRINK_FACTOR = 0.97  # at each later push


class DragSolver:
    """The layout of one card during one drag of the symbol `held`.

    The other free symbols shrink if they must, but never outgrow the size that they began with.
    """

    def __init__(
        self, job: Job, layout: Layout, constraints: Constraints, held: int, tuning: Tuning = DEFAULT_TUNING
    ) -> None:
        self._job = job
        self._constraints = constraints
        self._held = held
        self._tuning = tuning
        self._problem = PackingProblem([job], constraints, tuning)
        self._probes = probe_points(self._problem)
        # A batch of one candidate, so the first index of each of its arrays is 0. Its sizes are logarithms.
        self._candidate = Candidates.from_layout(job, layout, self._problem)
        self._candidate.free[0, held] = 0
        self._frames = 0

    def move(self, placement: Placement) -> Layout:
        """Put the held symbol here, and return the layout for one frame. It is quick, and may overlap a little."""
        centre, scale = self._keep_on_card(placement)
        self._candidate.centre[0, self._held] = centre
        self._candidate.planned_size[0, self._held] = np.log(scale)
        self._candidate.angle[0, self._held] = np.radians(placement.angle)
        relax(self._candidate, self._problem, self._tuning.phases.drag, max_growth=0)

        self._frames += 1
        if self._frames % self._tuning.drag.escape_interval == 0:
            self._free_a_trapped_symbol()
        return self._candidate.to_layout(self._problem)

    def finish(self) -> Layout:
        """Return the layout at the end of the drag, which keeps the gap and the margin again."""
        for _ in range(self._tuning.drag.final_escapes):
            self._free_a_trapped_symbol()
        layout = self._candidate.to_layout(self._problem)
        pins = [None if free else placement for placement, free in zip(layout, self._candidate.free[0])]
        job = make_pins_fit(self._job.with_pins(pins), self._constraints, self._tuning, newest=self._held)
        size_lost = -float(self._candidate.growth[0, 0])
        return refit(job, layout, self._constraints, self._tuning, max_growth=size_lost)

    def _keep_on_card(self, placement: Placement) -> tuple[complex, float]:
        """Return the nearest centre and scale, in card radii, at which the held symbol keeps the margin."""
        problem = self._problem
        # Points along the symbol's edge, scaled and turned by the placement's complex `factor`.
        samples = problem.atlas.samples[self._candidate.shape[0, self._held]]
        outline = samples * placement.factor / problem.radius_mm
        centre = placement.centre / problem.radius_mm
        scale = placement.scale / problem.radius_mm
        for push in range(MAX_PUSHES):
            depth = problem.card.depth(outline + centre)
            shortfall = problem.margin - depth.min()
            if shortfall < self._tuning.repair.negligible:
                break
            outermost = outline[[depth.argmin()]] + centre  # an array of one point
            centre -= problem.card.outward(outermost)[0] * shortfall
            if push >= PUSHES_AT_FULL_SIZE:
                outline = outline * SHRINK_FACTOR
                scale = scale * SHRINK_FACTOR
        return centre, scale

    def _free_a_trapped_symbol(self) -> None:
        """Move a neighbour of the held symbol to the largest hole, if that lets the symbols grow back.

        All free symbols shrink together, so one that is trapped behind the held symbol makes them all small.
        """
        candidate = self._candidate
        tuning = self._tuning
        growth = candidate.growth[0, 0]
        if growth > -tuning.drag.escape_gain or not candidate.free.any():
            return

        to_held = abs(candidate.centre[0] - candidate.centre[0, self._held]) - candidate.scale[0]
        nearest_first = [symbol for symbol in np.argsort(to_held) if candidate.free[0, symbol]]
        suspects = nearest_first[: tuning.drag.escape_tries]

        # Each trial moves one of them.
        trials = candidate.repeat(len(suspects))
        rows = np.arange(len(suspects))
        trials.centre[rows, suspects] = largest_holes(candidate, self._problem, self._probes)[0]
        shrink = np.zeros_like(trials.free)
        shrink[rows, suspects] = tuning.moves.shrink
        energies = relax(trials, self._problem, tuning.phases.escape, shrink=shrink, max_growth=0)
        best = int(energies.argmin())
        if trials.growth[best, 0] > growth + tuning.drag.escape_gain:
            self._candidate = trials[[best]]  # again a batch of one
