"""The packer's tuned numbers, as one value that is passed in.

Lengths are in card radii. A *size* is the natural logarithm of a scale, so a size of 0.05 is about 5%.
To try other numbers, make a copy of `DEFAULT_TUNING` with `dataclasses.replace`, and give it to `lay_out`.
"""

from dataclasses import dataclass

from rondelle.layout import Effort


@dataclass(frozen=True)
class Phase:
    """The schedule for one run of the solver."""

    points: int  # how many points of each outline the solver sees
    steps: int
    # Each of these two falls geometrically from its first value to its second.
    step_size: tuple[float, float]
    pressure: tuple[float, float]
    refresh: int  # steps between rebuilds of the neighbour list
    skin: float  # how far beyond the gap that list reaches, since symbols move between rebuilds
    soft_range: float = 0.0  # how far beyond the gap symbols still push gently, which evens out the spare room


@dataclass(frozen=True)
class Phases:
    """The solver's schedule for each occasion on which it runs."""

    # Grows the symbols of a random start.
    inflate: Phase = Phase(14, 32, step_size=(0.06, 0.008), pressure=(0.5, 0.2), refresh=4, skin=0.05)
    # Shows cheaply whether a move is promising.
    screen: Phase = Phase(18, 14, step_size=(0.04, 0.015), pressure=(1.0, 0.3), refresh=5, skin=0.045)
    # Gives a start or a promising move the score by which it is kept or dropped. The budget sets its points.
    evaluate: Phase = Phase(28, 24, step_size=(0.022, 0.008), pressure=(0.5, 0.12), refresh=6, skin=0.04)
    # These two end the search, on finer outlines.
    tighten: Phase = Phase(
        64, 40, step_size=(0.012, 0.002), pressure=(0.4, 0.05), refresh=10, skin=0.02, soft_range=0.07
    )
    long_tighten: Phase = Phase(
        160, 120, step_size=(0.02, 0.001), pressure=(1.5, 0.03), refresh=10, skin=0.03, soft_range=0.09
    )
    # These two lower the pressure until hardly any overlap is left.
    polish: Phase = Phase(256, 60, step_size=(0.005, 0.0003), pressure=(0.1, 0.004), refresh=20, skin=0.013)
    long_polish: Phase = Phase(256, 150, step_size=(0.008, 0.0003), pressure=(0.3, 0.004), refresh=15, skin=0.02)
    # Parts the symbols that the exact check still finds too close.
    repair: Phase = Phase(256, 24, step_size=(0.0008, 0.0001), pressure=(0.008, 0.004), refresh=24, skin=0.008)
    # Parts pinned symbols that are too close to each other or to the edge.
    part_pins: Phase = Phase(18, 36, step_size=(0.035, 0.008), pressure=(1.0, 0.12), refresh=6, skin=0.045)
    # One frame of a drag.
    drag: Phase = Phase(32, 18, step_size=(0.014, 0.002), pressure=(0.06, 0.04), refresh=6, skin=0.06)
    # Tries a symbol that a drag has trapped in another place.
    escape: Phase = Phase(24, 24, step_size=(0.04, 0.005), pressure=(0.3, 0.04), refresh=6, skin=0.06)


@dataclass(frozen=True)
class SearchStage:
    """One stage of the search. Each stage keeps fewer of the candidates than the one before."""

    candidates: int  # for each card
    rounds: int
    moves: int  # tried on each candidate in each round


@dataclass(frozen=True)
class Budget:
    """How much work goes into a card. It is counted in steps, never in seconds, so that results repeat."""

    starts: int  # random layouts to begin with
    stages: tuple[SearchStage, ...]
    # A card with the usual number of symbols gets another attempt if they cover less than this share of it.
    sparse_below: float = 0.0
    doubles_on_retry: bool = False  # whether each further attempt at such a card keeps twice the candidates
    # A longer search learns to overlap symbols between their sampled points, so it needs more of those.
    points: int = 28
    hole_penalty: float = 0.35  # score for each card radius of the largest hole. A longer search needs less.
    is_thorough: bool = False  # whether stages compare on fine outlines, and the long phases end the search


@dataclass(frozen=True)
class Budgets:
    """The budget for each effort."""

    quick: Budget = Budget(starts=8, stages=(SearchStage(candidates=1, rounds=1, moves=8),))
    normal: Budget = Budget(
        starts=10,
        stages=(
            SearchStage(candidates=5, rounds=1, moves=4),
            SearchStage(candidates=3, rounds=2, moves=4),
            SearchStage(candidates=1, rounds=3, moves=8),
        ),
        sparse_below=0.455,
        doubles_on_retry=True,
    )
    best: Budget = Budget(
        starts=256,
        stages=(
            SearchStage(candidates=48, rounds=10, moves=4),
            SearchStage(candidates=16, rounds=24, moves=4),
            SearchStage(candidates=6, rounds=24, moves=8),
        ),
        sparse_below=0.495,
        points=64,
        hole_penalty=0.15,
        is_thorough=True,
    )

    def for_effort(self, effort: Effort) -> Budget:
        """Return the budget that this effort stands for."""
        return {"quick": self.quick, "normal": self.normal, "best": self.best}[effort]


@dataclass(frozen=True)
class Leeway:
    """How far a symbol may leave its planned size to fill a hole, as shares of the log of the size ratio."""

    down: float
    up: float


@dataclass(frozen=True)
class SizeTuning:
    """How the symbols' sizes are planned. See `sizes.py`."""

    # A scale goes with the symbol's area to the power of minus this. 0 would give equal lengths, 0.5 equal areas.
    area_power: float = 0.38
    lowest_size: float = -0.07  # how far a thin symbol may fall below the size of the smallest rank
    jitter: float = 0.03  # the most that chance moves a rank, other than the smallest and the largest
    smallest_leeway: Leeway = Leeway(down=0.0, up=0.05)
    middle_leeway: Leeway = Leeway(down=0.2, up=0.24)
    largest_leeway: Leeway = Leeway(down=0.0, up=0.12)
    likely_coverage: float = 0.48  # the share of a card that its symbols are expected to cover
    max_radius: float = 0.92  # planned for the largest rank, as a share of the radius inside the margin
    max_radius_falloff: float = 0.8  # the share of the size ratio by which that is lower for the smallest rank
    max_radius_weight: float = 1.2  # the most that a symbol's weight multiplies that radius by
    start_shrink: float = 0.55  # symbols start smaller than planned by this size, so that they can pass each other


@dataclass(frozen=True)
class SolverTuning:
    """The gradient descent. See `solver.py`."""

    momentum: float = 0.75  # Adam's beta 1
    square_decay: float = 0.8  # Adam's beta 2
    pressure_to_epsilon: float = 300  # Adam's epsilon is the pressure divided by this
    angle_step: float = 6.0  # radians for each card radius of step size
    growth_step: float = 0.8  # size for each card radius of step size
    min_growth: float = -6  # a size, which stops symbols that have no room from vanishing
    offset_stiffness: float = 0.15  # of the spring that pulls a symbol back to its planned size, per unit of pressure
    soft_stiffness: float = 0.001  # of the gentle push within a phase's soft range, where a real contact has 1


@dataclass(frozen=True)
class MoveTuning:
    """The random starts and moves. See `moves.py`."""

    start_places: int = 300  # about how many places a symbol can start from
    start_inset: float = 0.15  # how far inside the margin those lie
    start_choices: int = 5  # a symbol takes the roomiest of so many
    start_noise: float = 0.01  # a standard deviation, which keeps two symbols off the very same point
    ample_room: float = 0.2  # more spare room than this does not make a place better
    swap_share: float = 0.5  # of the moves
    relocate_share: float = 0.25  # of the moves. The rest only rotate.
    # Moves of small symbols succeed most often, so the draw favours them, and a partner of like size.
    small_bias: float = 0.8
    relocate_small_bias: float = 3.0
    like_size_bias: float = 1.5
    shrink: float = 0.5  # a moved symbol starts smaller by this size, and grows back


@dataclass(frozen=True)
class SearchTuning:
    """The search. See `search.py`."""

    usual_symbols: range = range(6, 9)  # on a card. The budgets are made for these.
    budget_power: float = 0.7  # with more symbols, starts, candidates and rounds each fall by this power of the count
    evaluated_share: float = 0.25  # of the moves, after all have been screened
    probes: int = 200  # about how many points are tested for holes
    probe_inset: float = 0.12  # how far inside the card's edge those lie
    hole_probes: int = 3  # the largest hole is measured by the mean of so many of the emptiest probes
    hollow_allowance: float = 0.16  # the radius up to which an empty hollow costs nothing
    hollow_penalty: float = 1.0  # score for each card radius beyond that
    attempts: int = 3  # at most, for each card
    tangled_below: float = 0.95  # a card is tried again if the exact check leaves a symbol less of its scale
    near_miss: float = 0.03  # of coverage. A card that is sparser by more after two attempts gets no third.


@dataclass(frozen=True)
class RepairTuning:
    """Making a layout keep the gap and the margin exactly. See `clearance.py` and `packer.py`."""

    padding: float = 0.0004  # kept around each symbol while polishing, and added again at each repair
    max_added_padding: float = 0.01  # the most of a symbol's shortfall that one repair adds to its padding
    rounds: int = 3  # of checking and repairing, before symbols are shrunk
    negligible: float = 1e-4  # a pin or a dragged symbol that falls short by less is left as it is
    move_pins_from: float = 0.005  # pins that fall short by less are only shrunk
    refit_rounds: int = 3  # of tightening an arrangement that is to be kept
    refit_tangled_below: float = 0.7  # an arrangement is given up if a symbol is left less of its scale


@dataclass(frozen=True)
class PhraseTuning:
    """Keeping words from lining up. See `phrases.py`."""

    upright_within: float = 45  # degrees. Where symbols may turn further, nobody reads a card in lines.
    gap: float = 1.5  # ems between two words on one line, which is about five spaces
    height_share: float = 0.8  # of a word's ink, that its strip covers
    unrelated_from: float = 35  # degrees between two words' turns
    fade: float = 10  # degrees before that, over which their strips count for less and less
    stiffness: float = 4.0  # of a strip, where one point of an outline has 1
    oversize: float = 1.02  # the solver's strips are so much larger, since a spring leaves a little overlap


@dataclass(frozen=True)
class DragTuning:
    """Freeing symbols that are trapped behind a dragged one. See `drag.py`."""

    escape_interval: int = 6  # frames
    escape_tries: int = 4  # so many of the symbols nearest to the dragged one are tried elsewhere
    escape_gain: float = 0.04  # the size that all symbols must regain for one to stay there
    final_escapes: int = 2  # when the drag ends


@dataclass(frozen=True)
class Tuning:
    """All that can be tuned in the packer."""

    phases: Phases = Phases()
    budgets: Budgets = Budgets()
    sizes: SizeTuning = SizeTuning()
    solver: SolverTuning = SolverTuning()
    moves: MoveTuning = MoveTuning()
    search: SearchTuning = SearchTuning()
    repair: RepairTuning = RepairTuning()
    phrases: PhraseTuning = PhraseTuning()
    drag: DragTuning = DragTuning()


DEFAULT_TUNING = Tuning()
