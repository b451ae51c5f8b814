"""A silhouette as the solver sees it: points on its outline, and a grid of signed distances from it.

Two symbols are too close when a point of one has too small a distance in the grid of the other.
All coordinates here are in the symbol's unit frame, and a point is a complex number.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rondelle.base import masks
from rondelle.base.geometry import MASK_SIDE, Silhouette

GRID_SIDE = 80  # cells
GRID_REACH = 1.3  # the grid runs from minus this to this
SAMPLES = 256  # points of each outline, at most, that the solver sees
SAMPLES_AT_ONCE = 32  # the distances from so few stay in the processor's cache
TIP_BIAS = 0.9  # tips touch first, so they are sampled first: distances count for up to this share more there
# Whether an outline pixel is at a tip shows on a ring around it.
TIP_RING_RADIUS = 7  # pixels
TIP_RING_POINTS = 24
# Half a pixel's diagonal: the art may reach this far beyond the middle of an outline pixel.
PIXEL_RADIUS = 2**0.5 / MASK_SIDE


def _distance_rows(points: np.ndarray) -> np.ndarray:
    """Return a row for each point, such that `_distance_rows(a) @ _distance_columns(b)` holds all squared distances."""
    return np.stack([points.real, points.imag, abs(points) ** 2, np.ones_like(points.real)], 1)


def _distance_columns(points: np.ndarray) -> np.ndarray:
    """Return a column for each point, to be multiplied by `_distance_rows`."""
    return np.stack([-2 * points.real, -2 * points.imag, np.ones_like(points.real), abs(points) ** 2])


_GRID_AXIS = ((np.arange(GRID_SIDE) + 0.5) * 2 / GRID_SIDE - 1) * GRID_REACH
_CELL_CENTRES = (_GRID_AXIS + 1j * _GRID_AXIS[:, None]).astype(np.complex64).ravel()
_CELL_COLUMNS = _distance_columns(_CELL_CENTRES)


class Contour(NamedTuple):
    """What the packer works out once for each silhouette."""

    outline: np.ndarray  # the middle of every edge pixel
    samples: np.ndarray  # some of those, ordered so that any first few are spread evenly
    distance: np.ndarray  # from the outline to the middle of each cell; negative inside
    # Within a cell the distance is taken to be a plane: height + gradient . point.
    # Each cell has a row of the gradient's conjugate and the height, so that one lookup gives both.
    planes: np.ndarray
    claimed_area: float  # of the silhouette, which includes the gaps between the art's parts


@lru_cache(1200)
def contour_of(silhouette: Silhouette) -> Contour:
    """Return a silhouette's outline points and distance grid."""
    mask = silhouette.mask()
    edge = mask & ~masks.erode(mask)
    rows, columns = np.divmod(np.flatnonzero(edge), MASK_SIDE)
    outline = ((columns + 0.5 + 1j * (rows + 0.5)) * 2 / MASK_SIDE - (1 + 1j)).astype(np.complex64)
    weights = 1 + TIP_BIAS * _sharpness(mask, rows, columns)
    samples = _sample_farthest_points(outline, weights)
    distance = _signed_distances(mask, samples)
    claimed_area = np.count_nonzero(mask) * (2 / MASK_SIDE) ** 2
    return Contour(outline, samples, distance.ravel(), _tangent_planes(distance), claimed_area)


def _sharpness(mask: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return for each of these pixels 0 on a straight edge, towards 1 at a tip, and towards -1 in a notch."""
    border = TIP_RING_RADIUS + 1
    padded = np.pad(mask, border)
    width = padded.shape[1]
    ring = np.exp(2j * np.pi * np.arange(TIP_RING_POINTS) / TIP_RING_POINTS) * TIP_RING_RADIUS
    ring_rows = np.round(ring.imag).astype(int) + border
    ring_columns = np.round(ring.real).astype(int) + border
    ring_offsets = ring_rows * width + ring_columns
    is_inside = padded.take(ring_offsets[:, None] + (rows * width + columns))
    return 1 - 2 * is_inside.mean(0, np.float32)


def _sample_farthest_points(points: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return `SAMPLES` of the points. Each is the one whose weighted distance from those before it is greatest."""
    rows = _distance_rows(points)
    weighted_columns = _distance_columns(points) * weights**2
    chosen = [abs(points).argmax()]
    to_nearest_chosen = np.full_like(weights, np.inf)
    for _ in range(SAMPLES - 1):
        to_latest = rows[chosen[-1]].dot(weighted_columns)
        np.minimum(to_nearest_chosen, to_latest, out=to_nearest_chosen)
        chosen.append(to_nearest_chosen.argmax())
    return points[chosen]


def _signed_distances(mask: np.ndarray, samples: np.ndarray) -> np.ndarray:
    """Return the grid of distances from the nearest sample, which are negative inside the mask."""
    batches = np.split(_distance_rows(samples), SAMPLES // SAMPLES_AT_ONCE)
    squares = np.min([(batch @ _CELL_COLUMNS).min(0) for batch in batches], 0)
    distance = np.sqrt(squares.clip(0)).reshape(GRID_SIDE, GRID_SIDE)

    # The grid reaches beyond the mask. Cells out there read the empty border.
    pixels = np.floor((_GRID_AXIS + 1) * MASK_SIDE / 2).astype(int).clip(-1, MASK_SIDE) + 1
    is_inside = np.pad(mask, 1)[np.ix_(pixels, pixels)]
    return np.where(is_inside, -distance, distance) - PIXEL_RADIUS


def _tangent_planes(distance: np.ndarray) -> np.ndarray:
    """Return `Contour.planes` for a grid of distances."""
    along_y, along_x = np.gradient(distance, 2 * GRID_REACH / GRID_SIDE)
    conjugate = (along_x + 1j * along_y).astype(np.complex64).ravel().conj()
    height = distance.ravel() - (conjugate * _CELL_CENTRES).real
    return np.stack([conjugate, height], 1)


class Atlas:
    """The contours of many silhouettes in flat arrays, so that one lookup serves them all.

    A *shape* is a silhouette's index here, and indexes each of the arrays.
    """

    def __init__(self, silhouettes: Sequence[Silhouette]) -> None:
        self.contours = [contour_of(silhouette) for silhouette in silhouettes]
        self.samples = np.stack([contour.samples for contour in self.contours])
        self._distance = np.concatenate([contour.distance for contour in self.contours])
        self._planes = np.concatenate([contour.planes for contour in self.contours])

        # To the eye a ring or a spider is larger than its ink, and smaller than the room that it claims.
        self.areas = np.array([silhouette.area for silhouette in silhouettes], np.float32)
        claimed_areas = np.maximum([contour.claimed_area for contour in self.contours], self.areas)
        self.visual_areas = np.sqrt(self.areas * claimed_areas)

        x, y, radii = np.array([silhouette.hollow for silhouette in silhouettes], np.float32).T
        self.hollow_centres = x + np.complex64(1j) * y
        self.hollow_radii = radii

    def distance(self, shape: np.ndarray | int, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the signed distance from each shape to a point, and the conjugate of that distance's gradient."""
        conjugate, height = self._planes.take(_cell_index(shape, points), 0, mode="clip").T
        return height.real + (conjugate * points).real, conjugate

    def rough_distance(self, shape: np.ndarray, points: np.ndarray) -> np.ndarray:
        """Return the signed distance from each shape to a point, to within a cell. The point may be far off."""
        in_grid = self._distance.take(_cell_index(shape, points), mode="clip")
        to_unit_circle = abs(points) - 1
        return np.maximum(in_grid, to_unit_circle)


def _cell_index(shape: np.ndarray | int, points: np.ndarray) -> np.ndarray:
    """Return where the cell nearest to each point lies in an atlas's flat arrays.

    This is the packer's innermost step, so it treats x and y in one array, and works in place.
    """
    coordinates = points.view(np.float32) * np.float32(GRID_SIDE / 2 / GRID_REACH)
    coordinates += GRID_SIDE / 2
    coordinates.clip(0, GRID_SIDE - 1, out=coordinates)
    # A column's byte and a row's byte, read as one number, are 256 * row + column.
    index = coordinates.astype(np.uint8).view("<u2")
    index -= (index >> 8) * (256 - GRID_SIDE)  # now GRID_SIDE * row + column
    return index + shape * GRID_SIDE**2
