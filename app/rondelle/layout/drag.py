"""Move a card's other symbols out of the way of the one that the user is dragging."""

from dataclasses import replace

import numpy as np

from rondelle.base.geometry import Placement
from rondelle.layout import tuning
from rondelle.layout.dishes import Bench, placed
from rondelle.layout.job import Job, Layout, Rules
from rondelle.layout.packer import refit, with_lawful_pins
from rondelle.layout.solver import clearances, relax


class DragSolver:
    """One gesture. The free symbols shrink if they must, but never outgrow the size they began with."""

    def __init__(self, job: Job, layout: Layout, rules: Rules, held: int) -> None:
        self._job, self._rules, self._held = job, rules, held
        self._bench = Bench([job], rules)
        self._dish = placed(job, layout, self._bench)
        self._dish.free[0, held] = 0
        self._probes = self._bench.points(tuning.PROBES, tuning.PROBE_INSET)
        self._frames = 0

    def move(self, placement: Placement) -> Layout:
        """One frame: quick, and not yet exact."""
        dish, bench, held = self._dish, self._bench, self._held
        outline = bench.atlas.samples[dish.shape[0, held]] * placement.factor / bench.radius
        centre, scale = placement.centre / bench.radius, placement.scale / bench.radius
        for attempt in range(60):  # keep it on the card
            depth = bench.card.depth(outline + centre)
            if (short := bench.margin - depth.min()) < tuning.NEGLIGIBLE:
                break
            centre -= bench.card.outward(outline[[depth.argmin()]] + centre)[0] * short
            if attempt > 8:
                outline, scale = outline * 0.97, scale * 0.97
        dish.centre[0, held], dish.size[0, held] = centre, np.log(scale)
        dish.angle[0, held] = np.radians(placement.angle)
        relax(dish, bench, tuning.FLOW, most_growth=0)
        self._frames += 1
        if self._frames % tuning.ESCAPE_EVERY == 0:
            self._let_one_escape()
        return self._dish.layout(0, bench)

    def _let_one_escape(self) -> None:
        """A symbol trapped behind the held one makes all shrink. Move it to the largest hole, if that helps."""
        dish, bench = self._dish, self._bench
        if dish.growth[0, 0] > -tuning.ESCAPE_GAIN or not dish.free.any():
            return
        to_held = abs(dish.centre[0] - dish.centre[0, self._held]) - dish.scale[0]
        movers = [k for k in np.argsort(to_held) if dish.free[0, k]][: tuning.ESCAPE_TRIES]
        tries, rows = dish[[0] * len(movers)], np.arange(len(movers))
        tries.centre[rows, movers] = self._probes[clearances(dish, bench, self._probes).argmax()]
        regrow = np.zeros_like(tries.free)
        regrow[rows, movers] = tuning.HOP_SHRINK
        best = int(relax(tries, bench, tuning.ESCAPE, regrow, most_growth=0).argmin())
        if tries.growth[best, 0] > dish.growth[0, 0] + tuning.ESCAPE_GAIN:
            self._dish = tries[[best]]

    def finish(self) -> Layout:
        """The layout with gap and margin guaranteed again."""
        for _ in range(2):
            self._let_one_escape()
        dish, bench = self._dish, self._bench
        pieces = [
            replace(piece, pin=None if free else placement)
            for piece, placement, free in zip(self._job.pieces, dish.layout(0, bench), dish.free[0])
        ]
        job = with_lawful_pins(replace(self._job, pieces=tuple(pieces)), self._rules, self._held)
        return refit(job, dish.layout(0, bench), self._rules, -float(dish.growth[0, 0]))
