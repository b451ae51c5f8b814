"""Connected parts, morphology and distances for masks, which are two-dimensional arrays of booleans.

Like filters.py, this takes the place of `scipy.ndimage`.
"""

import math

import numpy as np


def label(mask: np.ndarray, diagonally: bool = False) -> tuple[np.ndarray, int]:
    """Number the mask's connected parts from 1, in reading order. Return each cell's number, and the count.

    With `diagonally`, cells that touch only at a corner are connected too.
    """
    bounds, run_labels = _label_runs(mask, diagonally)
    span_labels = np.zeros(len(bounds) + 1, np.int32)
    span_labels[1::2] = run_labels
    return _fill_spans(span_labels, bounds, mask.shape), int(run_labels.max(initial=0))


def fill_holes(mask: np.ndarray) -> np.ndarray:
    """Return the mask with every area that it encloses filled."""
    # With a border around it, the outside is one part of the background, and the first. All others are holes.
    background = np.ones((mask.shape[0] + 2, mask.shape[1] + 2), bool)
    np.logical_not(mask, out=background[1:-1, 1:-1])
    bounds, run_labels = _label_runs(background, diagonally=False)
    is_solid = np.ones(len(bounds) + 1, bool)
    is_solid[1::2] = run_labels != 1
    return _fill_spans(is_solid, bounds, background.shape)[1:-1, 1:-1].copy()


def find_objects(labels: np.ndarray) -> list[tuple[slice, slice]]:
    """Return the bounding box of each part that `label` has numbered, as slices of rows and of columns."""
    rows, columns = np.nonzero(labels)
    parts = labels[rows, columns] - 1
    part_count = labels.max()

    def extents(positions: np.ndarray) -> list[slice]:
        starts = np.full(part_count, max(labels.shape))
        stops = np.zeros(part_count, int)
        np.minimum.at(starts, parts, positions)
        np.maximum.at(stops, parts, positions + 1)
        return [slice(start, stop) for start, stop in zip(starts.tolist(), stops.tolist())]

    return list(zip(extents(rows), extents(columns)))


def dilate(mask: np.ndarray, steps: int = 1) -> np.ndarray:
    """Return the mask grown by so many steps up, down, left or right."""
    for _ in range(steps):
        grown = mask.copy()
        grown[1:] |= mask[:-1]
        grown[:-1] |= mask[1:]
        grown[:, 1:] |= mask[:, :-1]
        grown[:, :-1] |= mask[:, 1:]
        mask = grown
    return mask


def erode(mask: np.ndarray, steps: int = 1) -> np.ndarray:
    """Return the mask shrunk by so many steps. It shrinks from the array's sides too."""
    background = np.pad(~mask, 1, constant_values=True)
    return ~dilate(background, steps)[1:-1, 1:-1]


def dilate_by_disc(mask: np.ndarray, radius: float) -> np.ndarray:
    """Return the cells that lie within `radius` of the mask."""
    # Go through the disc's rows from its top to its middle. Widen the mask to each, and shift it up and down by it.
    height = len(mask)
    result = mask.copy()
    widened = mask.copy()
    half_width = 0
    for shift in range(min(int(radius), height - 1), -1, -1):
        while (half_width + 1) ** 2 + shift**2 <= radius**2:
            narrower = widened.copy()
            widened[:, 1:] |= narrower[:, :-1]
            widened[:, :-1] |= narrower[:, 1:]
            half_width += 1
        result[shift:] |= widened[: height - shift]
        result[: height - shift] |= widened[shift:]
    return result


def close_by_disc(mask: np.ndarray, radius: float) -> np.ndarray:
    """Return the mask with every gap and inlet filled that a disc of this radius does not fit into."""
    margin = math.ceil(radius) + 1
    grown = dilate_by_disc(np.pad(mask, margin), radius)
    return ~dilate_by_disc(~grown, radius)[margin:-margin, margin:-margin]


def open_by_disc(mask: np.ndarray, radius: float) -> np.ndarray:
    """Return the mask without whatever a disc of this radius does not fit into."""
    return dilate_by_disc(~dilate_by_disc(~mask, radius), radius)


def parts_touching(mask: np.ndarray, seeds: np.ndarray, diagonally: bool = True) -> np.ndarray:
    """Return those connected parts of the mask that share a cell with `seeds`. `diagonally` is as for `label`."""
    parts, count = label(mask, diagonally)
    is_touched = np.zeros(count + 1, bool)
    is_touched[parts[seeds & mask]] = True
    return is_touched[parts]


def distance_to(mask: np.ndarray, most: float = math.inf) -> np.ndarray:
    """Return each cell's Euclidean distance from the mask, capped at `most`. A lower cap is quicker."""
    cap = math.ceil(min(most, sum(mask.shape)))

    # First the distance to the nearest true cell in the same row.
    to_left = _distance_leftwards(mask, cap)
    to_right = _distance_leftwards(mask[:, ::-1], cap)[:, ::-1]
    in_row = np.minimum(np.minimum(to_left, to_right), cap)
    squared_in_row = in_row.astype(np.float32) ** 2

    # Then let each cell try the rows above and below it.
    squared = squared_in_row.copy()
    for shift in range(1, min(cap, len(mask))):
        via_other_row = squared_in_row + shift**2
        np.minimum(squared[shift:], via_other_row[:-shift], out=squared[shift:])
        np.minimum(squared[:-shift], via_other_row[shift:], out=squared[:-shift])
    return np.minimum(np.sqrt(squared), most)


def _distance_leftwards(mask: np.ndarray, cap: int) -> np.ndarray:
    """Return how far to the left of each cell the nearest true cell lies. It is `cap` or more if there is none."""
    columns = np.arange(mask.shape[1], dtype=np.int32)
    last_true_column = np.maximum.accumulate(np.where(mask, columns, -cap), axis=1)
    return columns - last_true_column


def _label_runs(mask: np.ndarray, diagonally: bool) -> tuple[np.ndarray, np.ndarray]:
    """Find the runs of true cells along the rows. Return their bounds, and the number of the part that each is in.

    The rows are laid end to end, with one false cell after each so that no run spans two. The bounds are positions
    in that line: the first run's start and stop, then the second's, and so on.
    """
    pitch = mask.shape[1] + 1
    line = np.zeros(len(mask) * pitch + 1, bool)
    line[1:].reshape(-1, pitch)[:, :-1] = mask
    bounds = np.flatnonzero(line[1:] != line[:-1])
    starts = bounds[::2]
    stops = bounds[1::2]

    lower, upper = _touching_runs(starts, stops, pitch, int(diagonally))
    roots = _find_roots(len(starts), lower, upper)
    is_root = roots == np.arange(len(roots))
    return bounds, is_root.cumsum()[roots]


def _touching_runs(starts: np.ndarray, stops: np.ndarray, pitch: int, slack: int) -> tuple[np.ndarray, np.ndarray]:
    """Return all pairs of a run and one that it touches in the row above, as two arrays of run indices."""
    # The runs that one run touches follow each other, so the first of them and their count say it all.
    first_touched = np.searchsorted(stops, starts - pitch - slack, "right")
    counts = np.searchsorted(starts, stops - pitch + slack, "left") - first_touched
    lower = np.arange(len(starts)).repeat(counts)
    first_pair = counts.cumsum() - counts
    upper = np.arange(len(lower)) + (first_touched - first_pair).repeat(counts)
    return lower, upper


def _find_roots(count: int, these: np.ndarray, those: np.ndarray) -> np.ndarray:
    """Return the lowest node that each of `count` nodes is connected to, where `these[k]` is linked to `those[k]`.

    This is union-find, on all links at once.
    """
    roots = np.arange(count)
    while len(these):
        np.minimum.at(roots, np.maximum(these, those), np.minimum(these, those))
        # Shorten the chains until each node points straight at its root.
        while True:
            next_roots = roots[roots]
            if np.array_equal(next_roots, roots):
                break
            roots = next_roots
        these = roots[these]
        those = roots[those]
        is_still_apart = these != those
        these = these[is_still_apart]
        those = those[is_still_apart]
    return roots


def _fill_spans(values: np.ndarray, bounds: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Return an image with one value for each span between the bounds of `_label_runs`: gap, run, gap, and so on."""
    height, width = shape
    pitch = width + 1
    lengths = np.diff(bounds, prepend=0, append=height * pitch)
    return values.repeat(lengths).reshape(height, pitch)[:, :-1]
