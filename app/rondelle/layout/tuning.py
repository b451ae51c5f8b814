"""The packer's constants. Lengths are in card radii; sizes are natural logarithms of scale."""

from typing import NamedTuple


class Phase(NamedTuple):
    """One run of the solver. The stride and the pressure fall from their first value to their second."""

    points: int  # on each outline
    steps: int
    stride: tuple[float, float]
    pressure: tuple[float, float]
    refresh: int  # steps between searches for near neighbours
    skin: float  # how much further than the gap those searches look
    cushion: float = 0.0  # how far beyond the gap symbols still push gently, to spread the slack


class Budget(NamedTuple):
    """Counted in steps, never in seconds, so that results repeat."""

    starts: int
    rounds: int
    hops: int  # in each round
    survivors: int
    points: int = 18  # a longer search finds the leaks between few points, so it gets more


BUDGETS = {
    "quick": Budget(starts=8, rounds=1, hops=6, survivors=1),
    "normal": Budget(starts=14, rounds=4, hops=12, survivors=2),
    "best": Budget(starts=96, rounds=64, hops=24, survivors=4, points=28),
}
BUDGETED_SYMBOLS = 8  # cards with more get fewer tries, so that large decks stay quick
CARDS_A_TASK = 8

INFLATE = Phase(14, 36, (0.06, 0.008), (0.5, 0.2), 4, 0.05)
HOP = Phase(18, 36, (0.035, 0.008), (1.0, 0.12), 6, 0.045)
TIGHTEN = Phase(64, 40, (0.012, 0.002), (0.4, 0.05), 10, 0.03)
POLISH = Phase(192, 60, (0.005, 0.0003), (0.1, 0.012), 15, 0.02, cushion=0.09)
MEND = Phase(256, 24, (0.0008, 0.0001), (0.008, 0.004), 24, 0.025)
FLOW = Phase(32, 18, (0.014, 0.002), (0.06, 0.04), 6, 0.06)
ESCAPE = Phase(24, 24, (0.04, 0.005), (0.3, 0.04), 6, 0.06)
ESCAPE_EVERY = 6  # frames of a drag
ESCAPE_TRIES = 4
ESCAPE_GAIN = 0.04

MOMENTUM = 0.75
STRIDE_MEMORY = 0.8
TURN_STRIDE = 6.0  # radians for each card radius of stride
GROWTH_STRIDE = 0.8
CUSHION_STIFFNESS = 0.00015
PADDING = 0.0005
MENDINGS = 3
ATTEMPTS = 3
TANGLED_BELOW = 0.95
# A card of the usual size that is no fuller than this gets one more attempt, with twice the hops.
SPARSE_BELOW = 0.45
USUAL_SYMBOLS = range(6, BUDGETED_SYMBOLS + 1)
REFIT_TANGLED_BELOW = 0.7  # an arrangement in which a symbol must shrink further is given up
NEGLIGIBLE = 1e-4  # of a shortfall
NUDGE_FROM = 0.005  # pins that fall short by less are only shrunk

# Size goes by eye, not by box or by area: scale = rank's factor x area ** -AREA_POWER.
AREA_POWER = 0.38
LEAST_THINNESS = -0.07  # how far below its rank a card's smallest symbol may fall for being thin
JITTER = 0.03
# How far a symbol may leave its rank to fill a hole, (down, up), as a share of the log of the size ratio.
GIVE = {"smallest": (0.0, 0.05), "between": (0.16, 0.2), "largest": (0.0, 0.12)}
GIVE_STIFFNESS = 0.15

LIKELY_COVERAGE = 0.48
LONGEST = 0.92  # the radius that a card's largest symbol may be planned with
FIRST_SHRINK = 0.55
HOP_SHRINK = 0.5  # a symbol that hops starts this much smaller, and grows back
HOLE_PENALTY = 0.35
SWAP_SHARE = 0.5  # of the hops
JUMP_SHARE = 0.25
PROBES = 200
PROBE_INSET = 0.12
