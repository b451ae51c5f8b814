"""Let a card's symbols flow around the ones that the user holds or has pinned."""

from dataclasses import replace

import numpy as np

from rondelle.base.geometry import Placement
from rondelle.layout import tuning
from rondelle.layout.clearance import polish, shortfalls, shrink_to_fit
from rondelle.layout.dishes import Bench, placed
from rondelle.layout.job import Job, Layout, Rules
from rondelle.layout.search import pack
from rondelle.layout.solver import relax


def lay_out(cards: list[tuple[Job, Layout | None]], rules: Rules) -> list[Layout]:
    """Pack each card afresh, or refit it if it comes with an arrangement to keep."""
    cards = [(with_lawful_pins(job, rules), kept) for job, kept in cards]
    fresh = [job for job, kept in cards if not kept]
    packed = iter(pack(fresh, rules) if fresh else ())
    return [refit(job, kept, rules) if kept else next(packed) for job, kept in cards]


def refit(job: Job, layout: Layout, rules: Rules, most_growth: float = np.inf) -> Layout:
    """Keep an arrangement as far as the rules allow; pack afresh only if it is tangled."""
    bench = Bench([job], rules)
    dish = placed(job, layout, bench)
    for _ in range(3):
        relax(dish, bench, tuning.TIGHTEN, most_growth=most_growth)
    polish(dish, bench, most_growth)
    before = dish.scale
    fits = shrink_to_fit(dish, bench) and (dish.scale / before).min() > tuning.REFIT_TANGLED_BELOW
    return dish.layout(0, bench) if fits else pack([job], rules)[0]


def with_lawful_pins(job: Job, rules: Rules, newest: int | None = None) -> Job:
    """Nudge and shrink pins that crowd the rim or each other (`newest` first); free those past helping."""
    pinned = [k for k, piece in enumerate(job.pieces) if piece.pin]
    if not pinned:
        return job
    bench = Bench([job], rules)
    alone = Job(tuple(job.pieces[k] for k in pinned), job.seed)
    pins: tuple[Placement | None, ...] = (None,) * len(pinned)
    for movers in ([k == newest for k in pinned], [True] * len(pinned)):
        dish = placed(alone, [Placement()] * len(pinned), bench)
        dish.free[:] = 1
        if (worst := shortfalls(dish, bench).max()) <= tuning.NEGLIGIBLE:
            return job
        dish.free[:] = movers
        if worst > tuning.NUDGE_FROM:
            relax(dish, bench, tuning.NUDGE, most_growth=0)
            polish(dish, bench, 0)
        shrink_to_fit(dish, bench)
        dish = placed(Job(tuple(replace(i, pin=None) for i in alone.pieces), ()), dish.layout(0, bench), bench)
        if shortfalls(dish, bench).max() <= tuning.NEGLIGIBLE:
            pins = dish.layout(0, bench)
            break
    moved = dict(zip(pinned, pins))
    return replace(job, pieces=tuple(replace(piece, pin=moved.get(k)) for k, piece in enumerate(job.pieces)))
