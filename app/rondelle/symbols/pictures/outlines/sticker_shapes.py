"""From a raw mask to a sticker's shape: one head and no neighbour, no crumbs, and no ruler-straight edge."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from rondelle.base import filters, masks
from rondelle.base.geometry import Box
from rondelle.symbols.model import Person

HALF = 0.5
# In face heights from a face's middle:
FACE_HALF_WIDTH, FACE_HALF_HEIGHT = 0.3, 0.46
HAIR_SIDE, HAIR_ABOVE = 1.2, 1.42
NARROWEST_HEAD, NARROWEST_JAW, WIDEST_CUT = 0.52, 0.42, 1.0
LOWEST_CROWN = 0.85
BELOW_CHIN = 0.09
# The cut begins at the top of the jaw. It is as wide as the head is there, but no wider than a shoulder would make it.
JAW, EARS, FLARE = (0.12, 0.25), (-0.2, 0.1), 0.04
BULGE = 1.2  # no part, such as a raised arm, may reach further than this times the outline around it
BULGE_DEGREES = 90
# Of the largest piece:
CRUMB_BELOW = 0.12
PINHOLE_BELOW = 0.006
MOST_ARC_RISE = 0.3  # of the sticker's height
EDGE_CELLS = 3  # what comes this near a side runs into it
SHORTEST_ARC = 0.04  # of the sticker's size


class Grid:
    """The cells of an array that lies over a region of a photo."""

    def __init__(self, region: Box, shape: tuple[int, ...], size: tuple[int, int]) -> None:
        self._size = size
        xs = (region.left + (np.arange(shape[1]) + 0.5) / shape[1] * region.width) * size[0]
        ys = (region.top + (np.arange(shape[0]) + 0.5) / shape[0] * region.height) * size[1]
        self._pixels = (xs + 1j * ys[:, None]).astype(np.complex64)

    def about(self, person: Person) -> np.ndarray:
        """In face heights from the middle of the face, with the chin straight down."""
        return (self._pixels - person.centre(self._size)) * self._to_face(person)

    def offset(self, other: Person, person: Person) -> complex:
        return (other.centre(self._size) - person.centre(self._size)) * self._to_face(person)

    def _to_face(self, person: Person) -> complex:
        return cmath.rect(1 / (person.height * max(self._size)), -math.radians(person.tilt))


def bounds(mask: np.ndarray) -> Box:
    """As shares of a mask that is not empty."""
    rows, columns = np.flatnonzero(mask.any(1)).tolist(), np.flatnonzero(mask.any(0)).tolist()
    height, width = mask.shape
    return Box(
        columns[0] / width, rows[0] / height, (columns[-1] + 1 - columns[0]) / width, (rows[-1] + 1 - rows[0]) / height
    )


def face_oval(grid: Grid, person: Person) -> np.ndarray:
    return _egg(grid.about(person), FACE_HALF_WIDTH, FACE_HALF_WIDTH, FACE_HALF_HEIGHT, FACE_HALF_HEIGHT)


def head_room(grid: Grid, person: Person) -> np.ndarray:
    """All that a head and its hair can take up."""
    return _egg(grid.about(person), HAIR_SIDE, HAIR_SIDE, HAIR_ABOVE, person.chin + BELOW_CHIN)


def head(solid: np.ndarray, grid: Grid, person: Person, everyone: Sequence[Person]) -> np.ndarray:
    """Its own outline above the ears, and below them a curve that passes just under the chin."""
    local, face = grid.about(person), face_oval(grid, person)
    left, right, above, below = HAIR_SIDE, HAIR_SIDE, HAIR_ABOVE, person.chin + BELOW_CHIN
    for offset in (grid.offset(other, person) for other in everyone if other != person):
        if offset.imag < -abs(offset.real):
            above = min(above, max(abs(offset) - HALF, LOWEST_CROWN))
        elif offset.imag < HAIR_ABOVE:
            room = max(abs(offset) / 2, NARROWEST_HEAD)
            left, right = (min(left, room), right) if offset.real < 0 else (left, min(right, room))
    solid = _largest((solid | face) & (_egg(local, left, right, above, HAIR_ABOVE) | face) & (local.imag < below))
    solid = _without_bulges(solid, local) | face
    jaw, ears = (local.real[solid & (local.imag > top) & (local.imag < bottom)] for top, bottom in (JAW, EARS))
    widths = (min((way * jaw).max(initial=0), (way * ears).max(initial=0) + FLARE) for way in (-1, 1))
    left, right = (float(np.clip(width, NARROWEST_JAW, WIDEST_CUT)) for width in widths)
    chin = person.profile
    cut = _egg(local - complex(chin, JAW[0]), left + chin, right - chin, above + JAW[0], below - JAW[0])
    if max(left, right) < WIDEST_CUT:
        cut |= local.imag < JAW[0]
    return masks.fill_holes(_largest(solid & cut))


def _without_bulges(solid: np.ndarray, local: np.ndarray) -> np.ndarray:
    spokes = local + 0.25j  # from the middle of the skull
    degrees, reach = np.degrees(np.angle(spokes)).astype(int) % 360, np.zeros(360, np.float32)
    np.maximum.at(reach, degrees[solid], abs(spokes[solid]))
    reach = np.max([np.roll(reach, turn) for turn in (-1, 0, 1)], 0)
    around = reach[(np.arange(360)[:, None] + np.arange(BULGE_DEGREES) - BULGE_DEGREES // 2) % 360]
    usual = np.percentile(around, 35, axis=1, method="lower")
    return solid & (abs(spokes) < BULGE * filters.gaussian_filter(usual, 5, "wrap")[degrees])


def tidied(solid: np.ndarray) -> np.ndarray:
    pieces, _ = masks.label(solid)
    areas = np.bincount(pieces[solid], minlength=2)
    solid = (areas >= max(CRUMB_BELOW * areas.max(), 1))[pieces]
    holes, _ = masks.label(masks.fill_holes(solid) & ~solid)
    return solid | ((np.bincount(holes.ravel()) < PINHOLE_BELOW * areas.max())[holes] & (holes > 0))


def rounded_off(solid: np.ndarray, arc: float) -> np.ndarray:
    """Wherever it runs into a side of its array, by an arc that rises by that share of its width."""
    result = solid.copy()
    for turns in range(4):
        view, kept = np.rot90(solid, turns), np.rot90(result, turns)
        touching = filters.maximum_filter(view[-EDGE_CELLS:].max(0), span := 2 * EDGE_CELLS + 1)
        closed = filters.minimum_filter(np.pad(touching, 1), span)[1:-1] | view[-1]
        for _, run in masks.find_objects(masks.label(closed[None])[0]):
            if run.stop - run.start > SHORTEST_ARC * max(solid.shape):
                _carve_arc(view, kept, run, arc)
    return result


def _carve_arc(solid: np.ndarray, kept: np.ndarray, run: slice, arc: float) -> None:
    """Along the bottom. The arc spans all that joins the run that low down, so that it leaves no step."""
    height = len(solid) - int(solid[:, run].any(1).argmax())
    rise = max(EDGE_CELLS, round(min(arc * (run.stop - run.start), MOST_ARC_RISE * height)))
    pieces, _ = masks.label(solid[-rise:])
    mine = np.isin(pieces, pieces[-EDGE_CELLS:, run]) & solid[-rise:]
    columns = np.flatnonzero(mine.any(0))
    across = (np.arange(solid.shape[1]) - (columns[0] + columns[-1]) / 2) / (np.ptp(columns) / 2 + 1)
    down = (np.arange(len(mine))[:, None] + 0.5) / max(len(mine) - EDGE_CELLS + 1, 1)
    kept[-rise:] &= ~mine | (across**2 + down**2 < 1)


def _egg(local: np.ndarray, left: float, right: float, above: float, below: float) -> np.ndarray:
    across = local.real / np.where(local.real < 0, np.float32(left), np.float32(right))
    down = local.imag / np.where(local.imag < 0, np.float32(above), np.float32(below))
    return np.asarray(across**2 + down**2 < 1)


def _largest(solid: np.ndarray) -> np.ndarray:
    pieces, _ = masks.label(solid)
    return solid & (pieces == np.bincount(pieces[solid], minlength=1).argmax())
