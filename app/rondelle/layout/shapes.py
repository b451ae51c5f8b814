"""A silhouette as the solver sees it: points on its outline, and a grid of distances from it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rondelle.base.geometry import MASK_SIDE, Silhouette

GRID = 80
REACH = 1.3  # of the grid, in the unit frame
SAMPLES = 256
CORNER_BIAS = 0.9  # tips touch first, so they are sampled first
# The art may reach this far beyond the middle of an outline's pixel.
FRINGE = 2**0.5 / MASK_SIDE


def _as_start(points: np.ndarray) -> np.ndarray:
    """Rows which, times the columns of `_as_end`, give squared distances."""
    return np.stack([points.real, points.imag, abs(points) ** 2, np.ones_like(points.real)], 1)


def _as_end(points: np.ndarray) -> np.ndarray:
    return np.stack([-2 * points.real, -2 * points.imag, np.ones_like(points.real), abs(points) ** 2])


_AXIS = ((np.arange(GRID) + 0.5) * 2 / GRID - 1) * REACH
_CELLS = (_AXIS + 1j * _AXIS[:, None]).astype(np.complex64).ravel()
_CELL_ENDS = _as_end(_CELLS)


class Contour(NamedTuple):
    outline: np.ndarray  # every edge pixel
    samples: np.ndarray  # farthest first, so that any prefix is a fair sample
    distance: np.ndarray  # signed, at the middle of each cell
    # Within each cell the signed distance is a plane: height + slope . point
    planes: np.ndarray  # rows of the slope's conjugate and the height, so that one lookup gives both
    claimed_area: float


@lru_cache(1200)
def contour_of(silhouette: Silhouette) -> Contour:
    mask = silhouette.mask()
    padded = np.pad(mask, 1)
    edge = mask & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
    rows, columns = np.divmod(np.flatnonzero(edge), MASK_SIDE)
    outline = ((columns + 0.5 + 1j * (rows + 0.5)) * 2 / MASK_SIDE - (1 + 1j)).astype(np.complex64)
    samples = _farthest_first(outline, 1 + CORNER_BIAS * _sharpness(mask, rows, columns))

    # A few at a time stay in the processor's cache.
    squares = [(few @ _CELL_ENDS).min(0) for few in np.split(_as_start(samples), SAMPLES // 32)]
    distance = np.sqrt(np.min(squares, 0).clip(0)).reshape(GRID, GRID)
    pixel = np.floor((_AXIS + 1) * MASK_SIDE / 2).astype(int).clip(-1, MASK_SIDE) + 1
    distance = np.where(padded[np.ix_(pixel, pixel)], -distance, distance) - FRINGE
    dy, dx = np.gradient(distance, 2 * REACH / GRID)
    claimed = np.count_nonzero(mask) * (2 / MASK_SIDE) ** 2
    slope = (dx + 1j * dy).astype(np.complex64).ravel()
    planes = np.stack([slope.conj(), distance.ravel() - (slope.conj() * _CELLS).real], 1)
    return Contour(outline, samples, distance.ravel(), planes, claimed)


def _sharpness(mask: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """0 on a straight edge, towards 1 at a tip and -1 in a notch."""
    ring = np.exp(2j * np.pi * np.arange(24) / 24) * 7
    down, across = (np.round(part).astype(int) + 8 for part in (ring.imag, ring.real))
    pitch = MASK_SIDE + 16
    around = np.pad(mask, 8).take((down * pitch + across)[:, None] + (rows * pitch + columns))
    return 1 - 2 * around.mean(0, np.float32)


def _farthest_first(points: np.ndarray, weight: np.ndarray) -> np.ndarray:
    start, end = _as_start(points), _as_end(points) * weight**2
    chosen, nearest = [abs(points).argmax()], np.full_like(weight, np.inf)
    for _ in range(SAMPLES - 1):
        chosen.append(np.minimum(nearest, start[chosen[-1]].dot(end), out=nearest).argmax())
    return points[chosen]


class Atlas:
    """Many shapes in flat arrays, so that one lookup serves them all."""

    def __init__(self, silhouettes: Sequence[Silhouette]) -> None:
        self.number = {silhouette: n for n, silhouette in enumerate(dict.fromkeys(silhouettes))}
        self.contours = [contour_of(silhouette) for silhouette in self.number]
        self.areas = np.array([silhouette.area for silhouette in self.number], np.float32)
        # To the eye a ring or a spider is larger than its ink, and smaller than the room that it claims.
        self.bulks = np.sqrt(self.areas * np.maximum([contour.claimed_area for contour in self.contours], self.areas))
        x, y, self.hollow_radii = np.array([silhouette.hollow for silhouette in self.number], np.float32).T
        self.hollow_centres = x + np.complex64(1j) * y
        self.samples = np.stack([contour.samples for contour in self.contours])
        self._distance = np.concatenate([contour.distance for contour in self.contours])
        self._planes = np.concatenate([contour.planes for contour in self.contours])

    def distance(self, shape: np.ndarray | int, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From each shape to a point in its unit frame, and the conjugate of the way that it grows."""
        facing, height = self._planes.take(_cell(shape, points), 0, mode="clip").T
        return height.real + (facing * points).real, facing

    def rough_distance(self, shape: np.ndarray, points: np.ndarray) -> np.ndarray:
        return np.maximum(self._distance.take(_cell(shape, points), mode="clip"), abs(points) - 1)


def _cell(shape: np.ndarray | int, points: np.ndarray) -> np.ndarray:
    cell = points.view(np.float32) * np.float32(GRID / 2 / REACH)
    cell += GRID / 2
    both = cell.clip(0, GRID - 1, out=cell).astype(np.uint8).view("<u2")  # 256 x row + column
    both -= (both >> 8) * (256 - GRID)
    return both + shape * GRID**2
