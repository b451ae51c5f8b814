"""Pack cards: many cheap starts, then hops from the best, then a careful finish."""

import math
from collections.abc import Sequence

import numpy as np

from rondelle.base.errors import RondelleError
from rondelle.layout import tuning
from rondelle.layout.clearance import polish, shrink_to_fit
from rondelle.layout.dishes import Bench, Dishes, ranked
from rondelle.layout.job import Job, Layout, Rules
from rondelle.layout.solver import clearances, hollows, relax

Chance = np.random.Generator


def pack(jobs: Sequence[Job], rules: Rules) -> list[Layout]:
    """Layouts for cards that all have the same number of symbols. Gap and margin hold in each."""
    bench, budget = Bench(jobs, rules), _budget(rules, len(jobs[0].pieces))
    sparse = budget.sparse_below if len(jobs[0].pieces) in tuning.USUAL_SYMBOLS else 0
    tries: list[list[Dishes]] = [[] for _ in jobs]
    pending = list(range(len(jobs)))

    def coverage(dish: Dishes) -> float:
        return float((dish.scale**2 * bench.atlas.areas[dish.shape]).sum() / bench.card.area)

    def is_sparse(card: int) -> bool:
        shortfall = sparse - max(map(coverage, tries[card]))
        return shortfall > 0 and (len(tries[card]) == 1 or shortfall < tuning.NEAR_MISS)

    for attempt in range(tuning.ATTEMPTS):
        chances = [np.random.default_rng((*jobs[n].seed, attempt)) for n in pending]
        blanks = [ranked(jobs[n], bench, rng) for n, rng in zip(pending, chances)]
        found = _search(blanks, chances, bench, budget)
        doubtful = polish(found, bench, phase=tuning.LONG_POLISH if budget.is_thorough else tuning.POLISH)
        for row, n in enumerate(pending):
            tries[n].append(_guaranteed(found[[row]], blanks[row], bench) if row in doubtful else found[[row]])
        # Thin parts that crossed between two sampled points show only now, as a symbol shrunk hard.
        kept = [(tries[n][-1].scale / found.scale[row]).min() for row, n in enumerate(pending)]
        pending = [n for n, share in zip(pending, kept) if share < tuning.TANGLED_BELOW or is_sparse(n)]
        if not pending:
            break
        if sparse and rules.effort == "normal":
            budget = budget._replace(heats=tuple(heat._replace(rivals=2 * heat.rivals) for heat in budget.heats))
    return [max(dishes, key=lambda dish: np.log(dish.scale).sum()).layout(0, bench) for dishes in tries]


def _search(blanks: list[Dishes], chances: list[Chance], bench: Bench, budget: tuning.Budget) -> Dishes:
    """One well-filled dish for each blank one. Rivals improve apart from each other, and fewer go on to each heat."""
    cards, symbols = len(blanks), blanks[0].shape.size
    settle = tuning.SETTLE._replace(points=budget.points)
    probes = bench.points(tuning.PROBES, tuning.PROBE_INSET)

    def scores(dishes: Dishes, phase: tuning.Phase, regrow: np.ndarray | None = None) -> np.ndarray:
        energy = relax(dishes, bench, phase, regrow)
        holes = np.sort(clearances(dishes, bench, probes))[:, -3:].mean(1)
        gaping = (hollows(dishes, bench).max(1) - tuning.GAPING_FROM).clip(0)
        return energy + budget.hole_penalty * holes + tuning.GAPING_PENALTY * gaping

    def improve(rivals: Dishes, score: np.ndarray, hops: int) -> None:
        parents = np.arange(len(score)).repeat(hops)
        holes, tries = probes[clearances(rivals, bench, probes).argmax(1)][parents], rivals[parents]
        dice = np.concatenate([rng.random((len(parents) // cards, 4, symbols)) for rng in chances])
        first_look = relax(tries, bench, tuning.LAND, _hop(tries, holes, dice, bench))
        tries = tries[_fittest(first_look, len(score), math.ceil(hops * tuning.SETTLED_SHARE))]
        settled = scores(tries, settle)
        best = _fittest(settled, len(score), 1)
        better = np.flatnonzero(settled[best] < score)
        rivals[better], score[better] = tries[best[better]], settled[best[better]]

    rivals = Dishes.joined([_scattered(blank, budget.starts, bench, c) for blank, c in zip(blanks, chances)])
    rivals = rivals[_fittest(scores(rivals, tuning.INFLATE), cards, budget.heats[0].rivals)]
    score = scores(rivals, settle)
    for number, heat in enumerate(budget.heats):
        if number:
            merit = scores(rivals[np.arange(len(score))], tuning.TIGHTEN) if budget.is_thorough else score
            going_on = _fittest(merit, cards, heat.rivals)
            rivals, score = rivals[going_on], score[going_on]
        for _ in range(heat.rounds):
            improve(rivals, score, heat.hops)
    return rivals[_fittest(scores(rivals, tuning.THOROUGH if budget.is_thorough else tuning.TIGHTEN), cards, 1)]


def _fittest(score: np.ndarray, groups: int, count: int) -> np.ndarray:
    """Which rows have the lowest scores in each of so many runs of rows."""
    order = score.reshape(groups, -1).argsort(1, kind="stable")
    return (order[:, :count] + np.arange(groups)[:, None] * order.shape[1]).ravel()


def _budget(rules: Rules, symbols: int) -> tuning.Budget:
    budget = tuning.BUDGETS[rules.effort]
    share = min(1.0, tuning.BUDGETED_SYMBOLS / symbols) ** 0.7
    heats = (tuning.Heat(math.ceil(h.rivals * share), math.ceil(h.rounds * share), h.hops) for h in budget.heats)
    return budget._replace(starts=math.ceil(budget.starts * share), heats=tuple(heats))


def _scattered(blank: Dishes, count: int, bench: Bench, rng: Chance) -> Dishes:
    """Copies of one dish, with each symbol, largest first, at the roomiest of a few random places."""
    dishes = blank[[0] * count]
    places, scale, free = bench.points(300, bench.margin + 0.15), blank.scale[0], blank.free[0] > 0
    down = ~free
    for k in (k for k in np.argsort(-scale) if free[k]):
        offers = places[rng.integers(len(places), size=(count, 5))]
        offers += rng.normal(0, 0.01, offers.shape).astype(np.float32) * (1 + 1j)
        room = (abs(offers[..., None] - dishes.centre[:, None, down]) - scale[down]).min(2, initial=scale[k] + 0.2)
        dishes.centre[:, k] = offers[np.arange(count), room.argmax(1)]
        dishes.angle[:, k] = rng.uniform(-1, 1, count) * min(bench.turn_limit, math.pi)
        down[k] = True
    return dishes


def _hop(dishes: Dishes, holes: np.ndarray, dice: np.ndarray, bench: Bench) -> np.ndarray:
    """In each dish swap two symbols, turn them, or move one to the largest hole. Returns who must regrow."""
    rows = np.arange(len(holes))
    kind, pinned = dice[:, 1, 0], 9 * (1 - dishes.free)  # those are drawn last
    rank = (dishes.scale**2 * bench.atlas.bulks[dishes.shape]).argsort(1).argsort(1) / dishes.shape.shape[1]
    bias = np.where(kind > 1 - tuning.JUMP_SHARE, tuning.JUMP_BIAS, tuning.SMALL_BIAS)[:, None]
    a = (dice[:, 0] + bias * rank + pinned).argmin(1)
    lots = dice[:, 3] + tuning.PEER_BIAS * abs(rank - rank[rows, a, None]) + pinned
    lots[rows, a] = np.inf
    b = lots.argmin(1)
    both_free = dishes.free[rows, a] * dishes.free[rows, b] > 0
    swap, jump = (kind < tuning.SWAP_SHARE) & both_free, (kind > 1 - tuning.JUMP_SHARE) & (dishes.free[rows, a] > 0)
    here, there = dishes.centre[rows, a], dishes.centre[rows, b]
    dishes.centre[rows, a] = np.select([swap, jump], [there, holes], here)
    dishes.centre[rows, b] = np.where(swap, here, there)
    moved = np.zeros_like(dishes.free)
    moved[rows, a] = 1
    moved[rows, b] = ~jump
    moved *= dishes.free
    turned = (dice[:, 2] * 2 - 1) * min(bench.turn_limit, math.pi)
    np.copyto(dishes.angle, turned, where=moved > 0, casting="same_kind")
    dishes.give *= 1 - moved
    return moved * tuning.HOP_SHRINK


def _guaranteed(dish: Dishes, blank: Dishes, bench: Bench) -> Dishes:
    """The dish once it truly fits; failing that, the symbols in a plain honeycomb."""
    if shrink_to_fit(dish, bench):
        return dish
    free = blank.free[0] > 0
    for radius in np.geomspace(1, 0.01, 80):
        pitch, steps = 2.02 * radius + bench.gap, np.arange(-12, 13)
        for shift in (0, 0.5, 0.5 + 0.289j):
            places = (pitch * (steps + steps[:, None] % 2 / 2 + 0.867j * steps[:, None] - shift)).ravel()
            to_pins = (abs(places[:, None] - blank.centre[0, ~free]) - blank.scale[0, ~free]).min(1, initial=9)
            places = places[np.minimum(bench.card.depth(places) - bench.margin, to_pins - bench.gap) > 1.01 * radius]
            if len(places) >= free.sum():
                blank.centre[0, free] = places[np.argsort(abs(places))[: free.sum()]]
                blank.size[0, free] += math.log(radius) - blank.size[0, free].max()
                return blank
    raise RondelleError(
        "The gap and the margin leave no room for {symbols} symbols on a card of {diameter:g} mm.",
        "Lower the gap or the margin, or choose a larger card.",
        symbols=len(free),
        diameter=2 * bench.radius,
    )
