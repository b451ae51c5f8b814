"""Image filters, named as in `scipy.ndimage`. They take its place, because SciPy weighs 143 MB.

Each takes an array of rows and columns, and filters any channels separately.
"""

import itertools
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import numpy as np

# What lies beyond an array, in the terms of `np.pad`: its mirror image, its last value, zero, or its other end.
PadMode = Literal["symmetric", "edge", "constant", "wrap"]


def gaussian_filter(
    values: np.ndarray, sigma: float, mode: PadMode = "symmetric", reach: float = 4, slope_along: int | None = None
) -> np.ndarray:
    """Return the values blurred by a Gaussian that is cut off at `reach` times its deviation, `sigma`.

    With `slope_along`, return the derivative of that blur along this axis.
    """
    # The kernel is symmetric, so only its middle and one half are kept.
    radius = int(reach * sigma + 0.5)
    offsets = np.arange(radius + 1)
    kernel = np.exp(-0.5 * (offsets / sigma) ** 2)
    kernel /= 2 * kernel.sum() - 1

    values = np.asarray(values, np.float32)
    for axis in _image_axes(values):
        if axis == slope_along:
            values = _correlate(values, axis, kernel * offsets / sigma**2, np.subtract, mode)
        else:
            values = _correlate(values, axis, kernel, np.add, mode)
    return values


def uniform_filter(values: np.ndarray, side: int) -> np.ndarray:
    """Return the mean over the square around each cell. Its `side` must be odd."""
    sums = _reduce_squares(np.asarray(values, np.float32), side, np.add)
    cell_count = side ** len(_image_axes(values))
    return sums / np.float32(cell_count)


def maximum_filter(values: np.ndarray, side: int) -> np.ndarray:
    """Return the maximum over the square around each cell. Its `side` must be odd."""
    return _reduce_squares(values, side, np.maximum)


def minimum_filter(values: np.ndarray, side: int) -> np.ndarray:
    """Return the minimum over the square around each cell. Its `side` must be odd."""
    return _reduce_squares(values, side, np.minimum)


def grey_closing(values: np.ndarray, side: int) -> np.ndarray:
    """Return the values with every dip filled that a square of this odd `side` does not fit into."""
    return minimum_filter(maximum_filter(values, side), side)


def grey_opening(values: np.ndarray, side: int) -> np.ndarray:
    """Return the values with every peak levelled that a square of this odd `side` does not fit into."""
    return maximum_filter(minimum_filter(values, side), side)


def laplacian(values: np.ndarray) -> np.ndarray:
    """Return the sum of each cell's four neighbours, less four times the cell."""
    padded = np.pad(values, 1, "edge")
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:] - 4 * values


def map_coordinates(values: np.ndarray, coordinates: Sequence[np.ndarray]) -> np.ndarray:
    """Return the values at fractional coordinates, one array for each axis, by linear interpolation.

    Beyond the array lies its last value.
    """
    # On each axis a point lies between two cells. List both, each as its index and its weight.
    neighbours = []
    for along_axis, length in zip(coordinates, values.shape):
        inside = np.clip(along_axis, 0, length - 1)
        before = inside.astype(int)
        after = np.minimum(before + 1, length - 1)
        fraction = inside % 1
        neighbours.append([(before, 1 - fraction), (after, fraction)])

    shape = np.broadcast_shapes(*(along_axis.shape for along_axis in coordinates))
    total = np.zeros(shape, np.float32)
    for corner in itertools.product(*neighbours):
        indices, weights = zip(*corner)
        term = values[indices]
        for weight in weights:
            term = term * weight
        total += term
    return total


def _correlate(values: np.ndarray, axis: int, weights: np.ndarray, pair: np.ufunc, mode: PadMode) -> np.ndarray:
    """Filter along one axis. `weights[k]` applies to `pair` of the cell k ahead and the cell k behind."""
    radius = len(weights) - 1
    count = values.shape[axis]
    padded = _pad(values, axis, radius, mode)
    result = values * np.float32(weights[0])
    term = np.empty_like(values)
    for offset in range(1, radius + 1):
        ahead = _slice(padded, axis, radius + offset, count)
        behind = _slice(padded, axis, radius - offset, count)
        pair(ahead, behind, out=term)
        term *= np.float32(weights[offset])
        result += term
    return result


def _reduce_squares(values: np.ndarray, side: int, combine: np.ufunc) -> np.ndarray:
    """Combine all cells in the square around each cell."""
    for axis in _image_axes(values):
        values = _reduce_windows(values, axis, side, combine)
    return values


def _reduce_windows(values: np.ndarray, axis: int, size: int, combine: np.ufunc) -> np.ndarray:
    """Combine the `size` cells around each cell along one axis, in about log2(size) passes.

    Runs of 2, 4, 8… cells are each made from two runs of half that length. A window is then put together from the
    runs that the binary digits of its size call for: 11 cells are runs of 1, 2 and 8.
    """
    count = values.shape[axis]
    runs = _pad(values, axis, size // 2, "edge")  # each cell stands for the run that starts there
    run_length = 1
    result = _slice(runs, axis, 0, count)
    covered = 1  # cells of the window that `result` holds so far
    while covered < size:
        run_count = runs.shape[axis] - run_length
        runs = combine(_slice(runs, axis, 0, run_count), _slice(runs, axis, run_length, run_count))
        run_length *= 2
        if size & run_length:
            result = combine(result, _slice(runs, axis, covered, count))
            covered += run_length
    return result


def _image_axes(values: np.ndarray) -> range:
    """Return the axes to filter along: rows and columns, but not channels."""
    return range(min(values.ndim, 2))


def _pad(values: np.ndarray, axis: int, width: int, mode: PadMode) -> np.ndarray:
    """Return the values with `width` more cells at both ends of one axis."""
    if mode == "constant":
        widths = [(0, 0)] * values.ndim
        widths[axis] = (width, width)
        return np.pad(values, widths)
    before, after = _indices_beyond(values.shape[axis], width, mode)
    return np.concatenate([values.take(before, axis), values, values.take(after, axis)], axis)


@lru_cache(256)
def _indices_beyond(count: int, width: int, mode: PadMode) -> tuple[np.ndarray, np.ndarray]:
    """Return which cells are repeated before and after an axis. On small arrays, `np.pad` is slow."""
    indices = np.pad(np.arange(count), width, mode)
    return indices[:width], indices[width + count :]


def _slice(values: np.ndarray, axis: int, start: int, count: int) -> np.ndarray:
    """Return `count` rows (axis 0) or columns (axis 1), from `start` on."""
    if axis == 0:
        return values[start : start + count]
    return values[:, start : start + count]
