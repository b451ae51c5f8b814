"""The guarantee. The solver sees only some points of each outline; this check sees them all."""

import numpy as np

from rondelle.layout import tuning
from rondelle.layout.dishes import Bench, Dishes, placed
from rondelle.layout.job import Job, Layout, Rules
from rondelle.layout.shapes import FRINGE
from rondelle.layout.solver import relax

GRID_ERROR = 0.025  # more than a distance grid can be wrong by, in the unit frame
SPARE = 2e-5  # in card radii: covers the rounding of placements
ATTEMPTS = 40
FORGIVEN = 0.004  # in card radii: a stored layout that falls short by less counts as fitting


def fits(job: Job, layout: Layout, rules: Rules) -> bool:
    """Whether a layout that came from elsewhere keeps the gap and the margin."""
    bench = Bench([job], rules)
    with np.errstate(all="ignore"):
        return bool(shortfalls(placed(job, layout, bench), bench).max() <= FORGIVEN)


def shortfalls(dish: Dishes, bench: Bench) -> np.ndarray:
    """For each symbol of one dish, by how much it breaks the gap or the margin; pins yield to nobody."""
    shape, centre, scale, free = dish.shape[0], dish.centre[0], dish.scale[0], dish.free[0]
    pose = (scale * np.exp(1j * dish.angle[0])).astype(np.complex64)
    outlines = [bench.atlas.contours[n].outline * pose[k] + centre[k] for k, n in enumerate(shape)]
    worst = bench.margin + FRINGE * scale - np.array([bench.card.depth(points).min() for points in outlines])

    def facing(a: int, b: int) -> tuple[np.ndarray, float]:
        """The points of a that may be too near b, and how deep the deepest lies inside it."""
        points = outlines[a][abs(outlines[a] - centre[b]) < scale[b] + wanted[a, b]]
        distance = bench.atlas.distance(shape[b], (points - centre[b]) * (1 / pose[b]))[0]
        near = distance < (bench.gap + FRINGE * scale[a]) / scale[b] + GRID_ERROR
        return points[near], (-distance.min(initial=np.inf) - GRID_ERROR) * scale[b]

    wanted = bench.gap + FRINGE * (scale + scale[:, None])
    may_touch = ~(abs(centre - centre[:, None]) > scale + scale[:, None] + wanted)
    for a, b in np.argwhere(np.tril(may_touch, -1)).tolist():
        (mine, sunk), (theirs, swallowed) = facing(a, b), facing(b, a)
        if max(sunk, swallowed) > 0:
            short = wanted[a, b] + max(sunk, swallowed)
        else:
            short = wanted[a, b] - abs(mine[:, None] - theirs).min(initial=np.inf)
        for each in (a, b):
            worst[each] = max(worst[each], short / max(free[a] + free[b], 1))
    return (worst + SPARE) * free


def polish(dishes: Dishes, bench: Bench, most_growth: float = np.inf, phase: tuning.Phase = tuning.POLISH) -> set[int]:
    """Relax on fine outlines, then again with more room where needed. Returns the dishes still in doubt."""
    padding = FRINGE * dishes.scale + np.float32(tuning.PADDING)
    relax(dishes, bench, phase, None, most_growth, padding)
    rows = np.arange(len(padding))
    for _ in range(tuning.MENDINGS):
        short = np.array([shortfalls(dishes[[row]], bench) for row in rows.tolist()])
        padding[rows] += np.where(short > 0, np.minimum(short, 0.01) + tuning.PADDING, 0)
        rows = rows[short.max(1) > 0]
        if not len(rows):
            break
        mended = dishes[rows]
        relax(mended, bench, tuning.MEND, None, most_growth, padding[rows])
        dishes[rows] = mended
    return set(rows.tolist())


def shrink_to_fit(dish: Dishes, bench: Bench) -> bool:
    """Shrink the symbols of one dish that are too close. False if that cannot part them."""
    for attempt in range(ATTEMPTS):
        short = shortfalls(dish, bench)
        if short.max() <= 0:
            return True
        step = np.minimum(short / dish.scale[0] * (2 + attempt) + 0.001 * 1.3**attempt, 0.1)
        dish.size[0] -= np.where(short > 0, step, 0)
    return False
