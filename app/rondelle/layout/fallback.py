"""The last resort, for when a huge gap or margin defeats the search: the symbols in equal circles on a grid."""

import math

import numpy as np

from rondelle.base.errors import RondelleError
from rondelle.layout.candidates import Candidates
from rondelle.layout.problem import PackingProblem

RADII = np.geomspace(1, 0.01, 80)  # of the circles, in card radii, in the order in which they are tried
SAFETY = 1.01  # each circle is given this many times its radius
ROW_PITCH = 0.867  # of a hexagonal grid, rounded up so that neighbours in two rows are never too close
GRID_INDICES = np.arange(-12, 13)
# In pitches. These put the card's centre on a grid point, between two, and between three.
GRID_SHIFTS = (0, 0.5, 0.5 + 0.289j)


def place_on_grid(unplaced: Candidates, problem: PackingProblem) -> Candidates:
    """Return one candidate with the free symbols on the widest hexagonal grid that has room. Raise if none has."""
    is_free = unplaced.free[0] > 0
    needed = is_free.sum()
    for radius in RADII:
        for shift in GRID_SHIFTS:
            places = _places_with_room(radius, shift, unplaced, problem)
            if len(places) < needed:
                continue
            result = unplaced[[0]]
            nearest_the_centre = np.argsort(abs(places))[:needed]
            result.centre[0, is_free] = places[nearest_the_centre]
            largest_size = result.planned_size[0, is_free].max()
            result.planned_size[0, is_free] += math.log(radius) - largest_size
            return result
    raise RondelleError(
        "The gap and the margin leave no room for {symbols} symbols on a card of {diameter:g} mm.",
        "Lower the gap or the margin, or choose a larger card.",
        symbols=unplaced.symbol_count,
        diameter=2 * problem.radius_mm,
    )


def _places_with_room(radius: float, shift: complex, unplaced: Candidates, problem: PackingProblem) -> np.ndarray:
    """Return the grid points where a circle of this radius keeps clear of the card's edge and the pinned symbols."""
    pitch = 2 * SAFETY * radius + problem.gap
    columns = GRID_INDICES
    rows = GRID_INDICES[:, None]
    places = (pitch * (columns + rows % 2 / 2 + ROW_PITCH * 1j * rows - shift)).ravel()

    is_pinned = unplaced.free[0] == 0
    to_pins = abs(places[:, None] - unplaced.centre[0, is_pinned]) - unplaced.scale[0, is_pinned]
    room_to_pins = to_pins.min(1, initial=np.inf) - problem.gap
    room_to_edge = problem.card.depth(places) - problem.margin
    return places[np.minimum(room_to_edge, room_to_pins) > SAFETY * radius]
