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


class Heat(NamedTuple):
    rivals: int  # for each card
    rounds: int
    hops: int  # of each rival, in each round


class Budget(NamedTuple):
    """Counted in steps, never in seconds, so that results repeat."""

    starts: int
    heats: tuple[Heat, ...]
    sparse_below: float = 0.0  # a card of the usual size that is no fuller than this gets another attempt
    points: int = 28  # a longer search finds the leaks between few points, so it gets more
    hole_penalty: float = 0.35  # a longer search leaves small holes by itself
    is_thorough: bool = False  # rivals are compared on fine outlines, which show those leaks


BUDGETS = {
    "quick": Budget(8, (Heat(1, 1, 8),)),
    "normal": Budget(10, (Heat(5, 1, 4), Heat(3, 2, 4), Heat(1, 3, 8)), 0.455),
    "best": Budget(
        256, (Heat(48, 10, 4), Heat(16, 24, 4), Heat(6, 24, 8)), 0.495, points=64, hole_penalty=0.15, is_thorough=True
    ),
}
SETTLED_SHARE = 0.25  # of the hops, after a first look at all
BUDGETED_SYMBOLS = 8  # cards with more get fewer tries, so that large decks stay quick

INFLATE = Phase(14, 32, (0.06, 0.008), (0.5, 0.2), 4, 0.05)
# A hop lands, and settles if it looks promising.
LAND = Phase(18, 14, (0.04, 0.015), (1.0, 0.3), 5, 0.045)
SETTLE = Phase(28, 24, (0.022, 0.008), (0.5, 0.12), 6, 0.04)
TIGHTEN = Phase(64, 40, (0.012, 0.002), (0.4, 0.05), 10, 0.02, cushion=0.07)
THOROUGH = Phase(160, 120, (0.02, 0.001), (1.5, 0.03), 10, 0.03, cushion=0.09)
POLISH = Phase(256, 60, (0.005, 0.0003), (0.1, 0.004), 20, 0.013)
LONG_POLISH = Phase(256, 150, (0.008, 0.0003), (0.3, 0.004), 15, 0.02)
MEND = Phase(256, 24, (0.0008, 0.0001), (0.008, 0.004), 24, 0.008)
NUDGE = Phase(18, 36, (0.035, 0.008), (1.0, 0.12), 6, 0.045)
FLOW = Phase(32, 18, (0.014, 0.002), (0.06, 0.04), 6, 0.06)
ESCAPE = Phase(24, 24, (0.04, 0.005), (0.3, 0.04), 6, 0.06)
ESCAPE_EVERY = 6  # frames of a drag
ESCAPE_TRIES = 4
ESCAPE_GAIN = 0.04

MOMENTUM = 0.75
STRIDE_MEMORY = 0.8
TURN_STRIDE = 6.0  # radians for each card radius of stride
GROWTH_STRIDE = 0.8
CUSHION_STIFFNESS = 0.001
PADDING = 0.0004
MENDINGS = 3
ATTEMPTS = 3
TANGLED_BELOW = 0.95
NEAR_MISS = 0.03  # a card that is still sparser by more than this is so for its shapes, and gets no third attempt
USUAL_SYMBOLS = range(6, BUDGETED_SYMBOLS + 1)
REFIT_TANGLED_BELOW = 0.7  # an arrangement in which a symbol must shrink further is given up
NEGLIGIBLE = 1e-4  # of a shortfall
NUDGE_FROM = 0.005  # pins that fall short by less are only shrunk

# Size goes by eye, not by box or by area: scale = rank's factor x area ** -AREA_POWER.
AREA_POWER = 0.38
LEAST_THINNESS = -0.07  # how far below its rank a card's smallest symbol may fall for being thin
JITTER = 0.03
# How far a symbol may leave its rank to fill a hole, (down, up), as a share of the log of the size ratio.
GIVE = {"smallest": (0.0, 0.05), "between": (0.2, 0.24), "largest": (0.0, 0.12)}
GIVE_STIFFNESS = 0.15

LIKELY_COVERAGE = 0.48
LONGEST = 0.92  # the radius that a card's largest symbol may be planned with
FIRST_SHRINK = 0.55
HOP_SHRINK = 0.5  # a symbol that hops starts this much smaller, and grows back
GAPING_FROM = 0.16  # the radius of an empty hollow
GAPING_PENALTY = 1.0
SWAP_SHARE = 0.5  # of the hops
JUMP_SHARE = 0.25
# Hops of small symbols succeed most often. These tilt the draw: of the first symbol, and of one of like size.
SMALL_BIAS = 0.8
JUMP_BIAS = 3.0
PEER_BIAS = 1.5
PROBES = 200
PROBE_INSET = 0.12
