"""Filters over arrays of rows and columns, and perhaps channels. They take the place of SciPy, which is 143 MB."""

import itertools
from collections.abc import Sequence
from typing import Literal

import numpy as np

# What lies beyond the array: its mirror image, its last value, zero, or its other end.
Beyond = Literal["symmetric", "edge", "constant", "wrap"]


def gaussian_filter(
    values: np.ndarray, width: float, beyond: Beyond = "symmetric", reach: float = 4, slope_along: int | None = None
) -> np.ndarray:
    """By a Gaussian of that deviation, out to `reach` deviations; or that blur's slope along an axis."""
    radius = int(reach * width + 0.5)
    steps = np.arange(radius + 1)
    bell = np.exp(-0.5 * (steps / width) ** 2)
    bell /= 2 * bell.sum() - 1
    values = np.asarray(values, np.float32)
    for axis in range(min(values.ndim, 2)):
        padded, count = _padded(values, axis, radius, beyond), values.shape[axis]
        weights, pair = (bell * steps / width**2, np.subtract) if axis == slope_along else (bell, np.add)
        values, term = values * np.float32(weights[0]), np.empty_like(values)
        for step in range(1, radius + 1):
            pair(_part(padded, axis, radius + step, count), _part(padded, axis, radius - step, count), out=term)
            term *= np.float32(weights[step])
            values += term
    return values


def uniform_filter(values: np.ndarray, side: int) -> np.ndarray:
    """Over a square of an odd side, as are the next two."""
    return _over_squares(np.asarray(values, np.float32), side, np.add) / np.float32(side ** min(values.ndim, 2))


def maximum_filter(values: np.ndarray, side: int) -> np.ndarray:
    return _over_squares(values, side, np.maximum)


def minimum_filter(values: np.ndarray, side: int) -> np.ndarray:
    return _over_squares(values, side, np.minimum)


def laplacian(values: np.ndarray) -> np.ndarray:
    padded = np.pad(values, 1, "edge")
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:] - 4 * values


def map_coordinates(values: np.ndarray, places: Sequence[np.ndarray]) -> np.ndarray:
    """Linearly, at these coordinates, one array for each axis. Beyond the array lies its last value."""
    inside = [np.clip(place, 0, side - 1) for place, side in zip(places, values.shape)]
    total = np.zeros(np.broadcast_shapes(*(place.shape for place in inside)), np.float32)
    for corner in itertools.product((0, 1), repeat=values.ndim):
        index = tuple(np.minimum(p.astype(int) + far, n - 1) for p, far, n in zip(inside, corner, values.shape))
        share = values[index]
        for place, far in zip(inside, corner):
            share = share * (place % 1 if far else 1 - place % 1)
        total += share
    return total


def _over_squares(values: np.ndarray, side: int, combine: np.ufunc) -> np.ndarray:
    """Runs of 1, 2, 4… cells are each made from two of the last, and the binary digits of the side choose some."""
    for axis in range(min(values.ndim, 2)):
        count, runs = values.shape[axis], _padded(values, axis, side // 2, "edge")
        values, length, covered = _part(runs, axis, 0, count), 1, 1
        while covered < side:
            shorter = runs.shape[axis] - length
            runs, length = combine(_part(runs, axis, 0, shorter), _part(runs, axis, length, shorter)), 2 * length
            if side & length:
                values, covered = combine(values, _part(runs, axis, covered, count)), covered + length
    return values


def _padded(values: np.ndarray, axis: int, by: int, beyond: Beyond) -> np.ndarray:
    return np.pad(values, [(by, by) if each == axis else (0, 0) for each in range(values.ndim)], beyond)


def _part(values: np.ndarray, axis: int, start: int, count: int) -> np.ndarray:
    return values[:, start : start + count] if axis else values[start : start + count]
