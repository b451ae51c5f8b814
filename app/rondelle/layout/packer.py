"""The way into the packer: lay out cards, keeping the user's pins and arrangements as far as the constraints allow."""

import numpy as np

from rondelle.layout.candidates import Candidates
from rondelle.layout.clearance import polish, shortfalls, shrink_to_fit
from rondelle.layout.job import Constraints, Job, Layout
from rondelle.layout.problem import PackingProblem
from rondelle.layout.search import pack
from rondelle.layout.solver import relax
from rondelle.layout.tuning import DEFAULT_TUNING, Tuning


def lay_out(
    cards: list[tuple[Job, Layout | None]], constraints: Constraints, tuning: Tuning = DEFAULT_TUNING
) -> list[Layout]:
    """Return a layout for each card. One that comes with an arrangement is refitted, and the others are packed."""
    layouts: dict[int, Layout] = {}
    to_pack: dict[int, Job] = {}
    for number, (job, arrangement) in enumerate(cards):
        job = make_pins_fit(job, constraints, tuning)
        if arrangement:
            layouts[number] = refit(job, arrangement, constraints, tuning)
        else:
            to_pack[number] = job
    if to_pack:
        packed = pack(list(to_pack.values()), constraints, tuning)  # together, which is much quicker than one by one
        layouts.update(zip(to_pack, packed))
    return [layouts[number] for number in range(len(cards))]


def refit(job: Job, layout: Layout, constraints: Constraints, tuning: Tuning, max_growth: float = np.inf) -> Layout:
    """Return an arrangement adjusted to keep the gap and the margin. If it is too tangled for that, pack afresh."""
    problem = PackingProblem([job], constraints, tuning)
    candidate = Candidates.from_layout(job, layout, problem)
    for _ in range(tuning.repair.refit_rounds):
        relax(candidate, problem, tuning.phases.tighten, max_growth=max_growth)
    polish(candidate, problem, tuning.phases.polish, max_growth)

    scale_before = candidate.scale
    does_fit = shrink_to_fit(candidate, problem)
    least_share_kept = (candidate.scale / scale_before).min()
    if does_fit and least_share_kept > tuning.repair.refit_tangled_below:
        return candidate.to_layout(problem)
    return pack([job], constraints, tuning)[0]


def make_pins_fit(job: Job, constraints: Constraints, tuning: Tuning, newest: int | None = None) -> Job:
    """Return the job with pins that keep the gap from each other, and the margin.

    First only the pin of the piece `newest` may move and shrink, and then all of them. If neither helps, the pins
    are dropped.
    """
    pinned = [number for number, piece in enumerate(job.pieces) if piece.pin]
    if not pinned:
        return job
    problem = PackingProblem([job], constraints, tuning)
    pins_alone = Job(tuple(job.pieces[number] for number in pinned), job.seed)
    shortfall = _worst_shortfall(pins_alone, problem)
    if shortfall <= tuning.repair.negligible:
        return job

    only_the_newest = [number == newest for number in pinned]
    all_of_them = [True] * len(pinned)
    for may_move in (only_the_newest, all_of_them):
        candidate = Candidates.from_pins(pins_alone, problem)
        candidate.free[:] = may_move
        if shortfall > tuning.repair.move_pins_from:
            relax(candidate, problem, tuning.phases.part_pins, max_growth=0)
            polish(candidate, problem, tuning.phases.polish, max_growth=0)
        shrink_to_fit(candidate, problem)
        pins = candidate.to_layout(problem)
        if _worst_shortfall(pins_alone.with_pins(pins), problem) <= tuning.repair.negligible:
            pin_of = dict(zip(pinned, pins))
            return job.with_pins(pin_of.get(number) for number in range(len(job.pieces)))
    return job.with_pins(None for _ in job.pieces)


def _worst_shortfall(pins_alone: Job, problem: PackingProblem) -> float:
    """Return the largest shortfall in a job whose pieces are all pinned."""
    candidate = Candidates.from_pins(pins_alone, problem)
    candidate.free[:] = 1  # the check passes over pinned symbols
    return shortfalls(candidate, problem).max()
