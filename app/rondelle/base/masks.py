"""Arrays of truths, in rows and columns: their parts, their edges, and distances from them."""

import math

import numpy as np


def label(mask: np.ndarray, diagonally: bool = False) -> tuple[np.ndarray, int]:
    """Each connected part numbered from 1, in reading order; and how many there are."""
    bounds, parts = _runs_and_their_parts(mask, diagonally)
    numbers = np.zeros(len(bounds) + 1, np.int32)
    numbers[1::2] = parts
    return _painted(numbers, bounds, mask.shape), int(parts.max(initial=0))


def fill_holes(mask: np.ndarray) -> np.ndarray:
    """With its holes filled."""
    around = np.ones((mask.shape[0] + 2, mask.shape[1] + 2), bool)
    np.logical_not(mask, out=around[1:-1, 1:-1])
    bounds, parts = _runs_and_their_parts(around, False)
    is_solid = np.ones(len(bounds) + 1, bool)
    is_solid[1::2] = parts != 1
    return _painted(is_solid, bounds, around.shape)[1:-1, 1:-1].copy()


def find_objects(labels: np.ndarray) -> list[tuple[slice, slice]]:
    """The rows and columns that each numbered part spans."""
    places = np.nonzero(labels)
    parts, ends = labels[places] - 1, []
    for place in places:
        first, last = np.full(labels.max(), max(labels.shape)), np.zeros(labels.max(), int)
        np.minimum.at(first, parts, place)
        np.maximum.at(last, parts, place + 1)
        ends.append(map(slice, first.tolist(), last.tolist()))
    return list(zip(*ends))


def dilate(mask: np.ndarray, steps: int = 1) -> np.ndarray:
    """By so many steps up, down, left or right."""
    for _ in range(steps):
        before, mask = mask, mask.copy()
        mask[1:] |= before[:-1]
        mask[:-1] |= before[1:]
        mask[:, 1:] |= before[:, :-1]
        mask[:, :-1] |= before[:, 1:]
    return mask


def erode(mask: np.ndarray, steps: int = 1) -> np.ndarray:
    """Also from the array's sides."""
    return ~dilate(np.pad(~mask, 1, constant_values=True), steps)[1:-1, 1:-1]


def dilate_by_disc(mask: np.ndarray, radius: float) -> np.ndarray:
    """All within that distance of it."""
    result, widened, width = mask.copy(), mask.copy(), 0
    for rise in range(int(radius), -1, -1):
        while (width + 1) ** 2 + rise**2 <= radius**2:
            before, width = widened.copy(), width + 1
            widened[:, 1:] |= before[:, :-1]
            widened[:, :-1] |= before[:, 1:]
        result[rise:] |= widened[: -rise or None]
        result[: -rise or None] |= widened[rise:]
    return result


def distance_to(mask: np.ndarray, most: float = math.inf) -> np.ndarray:
    """From each cell to the nearest that is true, or else `most`. The time that it takes grows with that."""
    far = math.ceil(min(most, sum(mask.shape)))
    columns = np.arange(mask.shape[1], dtype=np.int32)
    left = columns - np.maximum.accumulate(np.where(mask, columns, -far), 1)
    right = columns - np.maximum.accumulate(np.where(mask[:, ::-1], columns, -far), 1)
    in_row = np.minimum(np.minimum(left, right[:, ::-1]), far).astype(np.float32) ** 2
    squared = in_row.copy()
    for rise in range(1, min(far, len(mask))):
        raised = in_row + rise**2
        np.minimum(squared[rise:], raised[:-rise], out=squared[rise:])
        np.minimum(squared[:-rise], raised[rise:], out=squared[:-rise])
    return np.minimum(np.sqrt(squared), most)


def _runs_and_their_parts(mask: np.ndarray, diagonally: bool) -> tuple[np.ndarray, np.ndarray]:
    """Where each run along a row starts and stops, counting one empty cell after each row; and its part's number."""
    pitch = mask.shape[1] + 1
    cells = np.zeros(len(mask) * pitch + 1, bool)
    cells[1:].reshape(-1, pitch)[:, :-1] = mask
    bounds = np.flatnonzero(cells[1:] != cells[:-1])
    starts, stops = bounds[::2], bounds[1::2]
    first_above = np.searchsorted(stops, starts - pitch - diagonally, "right")
    counts = np.searchsorted(starts, stops - pitch + diagonally, "left") - first_above
    roots = np.arange(len(starts))
    below = roots.repeat(counts)
    above = np.arange(len(below)) + (first_above + counts - counts.cumsum()).repeat(counts)
    while len(below):
        np.minimum.at(roots, np.maximum(below, above), np.minimum(below, above))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        below, above = roots[below], roots[above]
        below, above = below[is_apart := below != above], above[is_apart]
    return bounds, (roots == np.arange(len(roots))).cumsum()[roots]


def _painted(values: np.ndarray, bounds: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    lengths = np.diff(bounds, prepend=0, append=shape[0] * (shape[1] + 1))
    return values.repeat(lengths).reshape(shape[0], shape[1] + 1)[:, :-1]
