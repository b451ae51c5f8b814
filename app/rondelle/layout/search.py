"""Pack cards from nothing, by an iterated local search from many starts.

The solver only finds the local optimum nearest to where it begins. So the search inflates many random layouts, keeps
the best, and tries random moves on those. It runs in stages, each of which keeps fewer candidates. The winner is
polished and checked exactly, and a card that came out badly is searched again.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rondelle.layout import Effort
from rondelle.layout.candidates import Candidates
from rondelle.layout.clearance import polish, shrink_to_fit
from rondelle.layout.fallback import place_on_grid
from rondelle.layout.holes import hole_radii, hollow_radii, largest_holes, probe_points
from rondelle.layout.job import Constraints, Job, Layout
from rondelle.layout.moves import make_random_moves, random_starts
from rondelle.layout.problem import PackingProblem
from rondelle.layout.sizes import plan_sizes
from rondelle.layout.solver import relax
from rondelle.layout.tuning import DEFAULT_TUNING, Budget, Phase, Tuning


def pack(jobs: Sequence[Job], constraints: Constraints, tuning: Tuning = DEFAULT_TUNING) -> list[Layout]:
    """Return a layout for each job that keeps the gap and the margin. All jobs must have equally many pieces.

    Each card has its own random stream, so its layout does not depend on which cards are packed with it.
    """
    problem = PackingProblem(jobs, constraints, tuning, parts_words=True)
    budget = _budget_for(constraints.effort, len(jobs[0].pieces), tuning)
    results: list[list[Candidates]] = [[] for _ in jobs]  # for each card, that of each attempt
    pending = list(range(len(jobs)))

    for attempt in range(tuning.search.attempts):
        outcomes = _attempt([jobs[card] for card in pending], attempt, problem, budget)
        to_retry = []
        for card, (result, was_tangled) in zip(pending, outcomes):
            results[card].append(result)
            if was_tangled or _might_get_fuller(results[card], problem, budget):
                to_retry.append(card)
        pending = to_retry
        if not pending:
            break
        if budget.doubles_on_retry:
            stages = tuple(replace(stage, candidates=2 * stage.candidates) for stage in budget.stages)
            budget = replace(budget, stages=stages)
    return [max(attempts, key=_total_size).to_layout(problem) for attempts in results]


def _budget_for(effort: Effort, symbols: int, tuning: Tuning) -> Budget:
    """Return the budget for a card of so many symbols. More than usual get less, so that large decks stay quick."""
    budget = tuning.budgets.for_effort(effort)
    usual = tuning.search.usual_symbols
    if symbols in usual:
        return budget
    share = min(1.0, max(usual) / symbols) ** tuning.search.budget_power
    stages = tuple(
        replace(stage, candidates=math.ceil(stage.candidates * share), rounds=math.ceil(stage.rounds * share))
        for stage in budget.stages
    )
    starts = math.ceil(budget.starts * share)
    # What counts as sparse is known only for the usual numbers of symbols.
    return replace(budget, starts=starts, stages=stages, sparse_below=0.0, doubles_on_retry=False)


def _attempt(
    jobs: Sequence[Job], attempt: int, problem: PackingProblem, budget: Budget
) -> list[tuple[Candidates, bool]]:
    """Search once. Return for each job a layout that fits, and whether the search had left it tangled."""
    tuning = problem.tuning
    rngs = [np.random.default_rng((*job.seed, attempt)) for job in jobs]
    unplaced = [plan_sizes(job, problem, rng) for job, rng in zip(jobs, rngs)]
    winners = _Search(problem, budget, rngs).run(unplaced)
    phase = tuning.phases.long_polish if budget.is_thorough else tuning.phases.polish
    in_doubt = polish(winners, problem, phase)

    outcomes = []
    for row, scale_found in enumerate(winners.scale):
        result = winners[[row]]
        if row in in_doubt and not shrink_to_fit(result, problem):
            result = place_on_grid(unplaced[row], problem)
        # Thin parts can cross between two sampled points. That shows only now, as a symbol that had to shrink a lot.
        was_tangled = (result.scale / scale_found).min() < tuning.search.tangled_below
        outcomes.append((result, was_tangled))
    return outcomes


def _might_get_fuller(attempts: list[Candidates], problem: PackingProblem, budget: Budget) -> bool:
    """Return whether a card is sparse, and another attempt is likely to help."""
    lacking = budget.sparse_below - max(_coverage(attempt, problem) for attempt in attempts)
    if lacking <= 0:
        return False
    # A card that is far off twice is sparse because of its shapes.
    return len(attempts) == 1 or lacking < problem.tuning.search.near_miss


def _coverage(candidate: Candidates, problem: PackingProblem) -> float:
    """Return the share of the card that one candidate's symbols cover."""
    areas = candidate.scale**2 * problem.atlas.areas[candidate.shape]
    return float(areas.sum() / problem.card.area)


def _total_size(candidate: Candidates) -> float:
    """Return the sum of the logarithms of the scales. Unlike the coverage, it suffers from one tiny symbol."""
    return float(np.log(candidate.scale).sum())


class _Search:
    """One search for the layouts of several cards.

    Every card has equally many candidates, and its rows lie together. A lower score is better.
    """

    def __init__(self, problem: PackingProblem, budget: Budget, rngs: Sequence[np.random.Generator]) -> None:
        self._problem = problem
        self._budget = budget
        self._rngs = rngs  # one for each card
        self._probes = probe_points(problem)
        self._evaluate_phase = replace(problem.tuning.phases.evaluate, points=budget.points)

    def run(self, unplaced: Sequence[Candidates]) -> Candidates:
        """Return the best candidate found for each card."""
        budget = self._budget
        phases = self._problem.tuning.phases
        cards = len(unplaced)

        starts = [random_starts(card, budget.starts, self._problem, rng) for card, rng in zip(unplaced, self._rngs)]
        candidates = Candidates.concatenate(starts)
        scores = self._relax_and_score(candidates, phases.inflate)
        candidates = candidates[_best_rows(scores, cards, budget.stages[0].candidates)]
        scores = self._relax_and_score(candidates, self._evaluate_phase)

        for number, stage in enumerate(budget.stages):
            if number > 0:
                kept = _best_rows(self._scores_between_stages(candidates, scores), cards, stage.candidates)
                candidates = candidates[kept]
                scores = scores[kept]
            for _ in range(stage.rounds):
                self._try_moves(candidates, scores, stage.moves)

        last_phase = phases.long_tighten if budget.is_thorough else phases.tighten
        scores = self._relax_and_score(candidates, last_phase)
        return candidates[_best_rows(scores, cards, 1)]

    def _scores_between_stages(self, candidates: Candidates, scores: np.ndarray) -> np.ndarray:
        """Return the scores that decide which candidates go on to the next stage."""
        if not self._budget.is_thorough:
            return scores
        # Finer outlines show which candidates owe their scores to overlaps between the sampled points.
        copies = candidates.repeat(1)
        return self._relax_and_score(copies, self._problem.tuning.phases.tighten)

    def _try_moves(self, candidates: Candidates, scores: np.ndarray, moves: int) -> None:
        """Try so many moves on each candidate. Where the best of them is a gain, keep it and its score, in place."""
        problem = self._problem
        tuning = problem.tuning
        holes = largest_holes(candidates, problem, self._probes).repeat(moves)
        trials = candidates.repeat(moves)
        moved = make_random_moves(trials, holes, problem, self._rngs)

        # Most moves are bad, so a short run sorts them, and only the most promising get a full one.
        energies = relax(trials, problem, tuning.phases.screen, shrink=moved * tuning.moves.shrink)
        promising = math.ceil(moves * tuning.search.evaluated_share)
        trials = trials[_best_rows(energies, len(candidates), promising)]
        trial_scores = self._relax_and_score(trials, self._evaluate_phase)

        best_trials = _best_rows(trial_scores, len(candidates), 1)
        improved = np.flatnonzero(trial_scores[best_trials] < scores)
        candidates[improved] = trials[best_trials[improved]]
        scores[improved] = trial_scores[best_trials[improved]]

    def _relax_and_score(self, candidates: Candidates, phase: Phase) -> np.ndarray:
        """Run the solver in place. Return each candidate's energy, plus penalties for its largest hole and hollow."""
        problem = self._problem
        tuning = problem.tuning.search
        energy = relax(candidates, problem, phase)
        sorted_holes = np.sort(hole_radii(candidates, problem, self._probes))
        hole = sorted_holes[:, -tuning.hole_probes :].mean(1)
        hollow = (hollow_radii(candidates, problem).max(1) - tuning.hollow_allowance).clip(0)
        return energy + self._budget.hole_penalty * hole + tuning.hollow_penalty * hollow


def _best_rows(scores: np.ndarray, groups: int, count: int) -> np.ndarray:
    """Split the rows into so many equal groups, and return the `count` rows of each that have the lowest scores."""
    order = scores.reshape(groups, -1).argsort(1, kind="stable")
    first_rows = np.arange(groups)[:, None] * order.shape[1]
    return (order[:, :count] + first_rows).ravel()
