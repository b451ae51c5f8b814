"""Cut one head from a mask that may also hold shoulders, a raised arm and other people.

Points are complex numbers in face coordinates (see face_geometry.py), and lengths are in face heights.
"""

from collections.abc import Sequence

import numpy as np

from rondelle.base import filters, masks
from rondelle.symbols.analysis import Person
from rondelle.symbols.pictures.outlines import face_geometry, sticker_shapes
from rondelle.symbols.pictures.outlines.face_geometry import BELOW_CHIN, HAIR_ABOVE, HAIR_SIDE, Grid, in_oval

# However near a neighbour is, a head keeps this much:
LEAST_ROOM_BESIDE = 0.52
LEAST_ROOM_ABOVE = 0.85
HALF_A_FACE = 0.5

# The top and the bottom of the two bands in which the head's width is measured:
JAW_BAND = (0.12, 0.25)
EAR_BAND = (-0.2, 0.1)
JAW_FLARE = 0.04  # what is wider than the ears by more than this, at the jaw, is a shoulder
# The curve under the chin reaches at least and at most this far to each side:
NARROWEST_JAW = 0.42
WIDEST_JAW = 1.0

SKULL_MIDDLE = -0.25j
BULGE_FROM = 1.2  # times the head's usual radius nearby
# The usual radius in each direction is this percentile of the radii in a sector around it, smoothed.
USUAL_PERCENTILE = 35
SECTOR_DEGREES = 90
SMOOTHING_DEGREES = 5


def cut_head(subject: np.ndarray, grid: Grid, person: Person, everyone: Sequence[Person]) -> np.ndarray:
    """Return the head alone: the mask's own outline above the jaw, and below that a curve just under the chin."""
    points = grid.face_coordinates(person)
    face = grid.face_oval(person)
    left, right, above = _room_between_neighbours(person, everyone, grid.photo_size)
    below = person.chin + BELOW_CHIN

    in_own_room = in_oval(points, left, right, above, HAIR_ABOVE)
    head = (subject & in_own_room) | face
    head = sticker_shapes.largest_piece(head & (points.imag < below))
    head = _remove_bulges(head, points) | face
    head = head & _above_chin_curve(head, points, person, above, below)
    return masks.fill_holes(sticker_shapes.largest_piece(head))


def _room_between_neighbours(
    person: Person, everyone: Sequence[Person], size: tuple[int, int]
) -> tuple[float, float, float]:
    """Return how far the head may reach to the left, to the right and upwards, without taking in someone else's."""
    left = right = HAIR_SIDE
    above = HAIR_ABOVE
    for other in everyone:
        if other == person:
            continue
        neighbour = face_geometry.to_face(other.centre(size), person, size)
        is_above = neighbour.imag < -abs(neighbour.real)
        is_far_below = neighbour.imag >= HAIR_ABOVE
        if is_above:
            up_to_their_chin = max(abs(neighbour) - HALF_A_FACE, LEAST_ROOM_ABOVE)
            above = min(above, up_to_their_chin)
        elif not is_far_below:
            halfway = max(abs(neighbour) / 2, LEAST_ROOM_BESIDE)
            if neighbour.real < 0:
                left = min(left, halfway)
            else:
                right = min(right, halfway)
    return left, right, above


def _remove_bulges(head: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Return the head without any part, such as a raised arm, that reaches much further than the outline around it."""
    from_middle = points - SKULL_MIDDLE
    distance = abs(from_middle)
    direction = np.degrees(np.angle(from_middle)).astype(int) % 360

    radius = np.zeros(360, np.float32)  # of the outline, for each whole degree
    np.maximum.at(radius, direction[head], distance[head])
    # On a coarse grid, some degrees have no cell near the outline.
    radius = np.max([np.roll(radius, step) for step in (-1, 0, 1)], axis=0)

    sector = np.arange(SECTOR_DEGREES) - SECTOR_DEGREES // 2
    radii_nearby = radius[(np.arange(360)[:, None] + sector) % 360]
    usual_radius = np.percentile(radii_nearby, USUAL_PERCENTILE, axis=1, method="lower")
    usual_radius = filters.gaussian_filter(usual_radius, SMOOTHING_DEGREES, "wrap")
    return head & (distance < BULGE_FROM * usual_radius[direction])


def _above_chin_curve(head: np.ndarray, points: np.ndarray, person: Person, above: float, below: float) -> np.ndarray:
    """Return which points lie above a curve from one side of the jaw, under the chin, to the other side."""
    left = _jaw_width(head, points, side=-1)
    right = _jaw_width(head, points, side=1)
    jaw_top = JAW_BAND[0]
    chin_x = person.profile  # in a profile, the curve's lowest point moves with the chin
    from_middle = points - complex(chin_x, jaw_top)
    inside = in_oval(from_middle, left + chin_x, right - chin_x, above + jaw_top, below - jaw_top)
    if max(left, right) >= WIDEST_JAW:  # the curve starts within the hair, so it goes all round to leave no step
        return inside
    return inside | (points.imag < jaw_top)


def _jaw_width(head: np.ndarray, points: np.ndarray, side: int) -> float:
    """Return how far the head reaches at the jaw, to the left (-1) or the right (1), not counting a shoulder."""

    def reach_in(band: tuple[float, float]) -> float:
        top, bottom = band
        in_band = head & (points.imag > top) & (points.imag < bottom)
        return (side * points.real[in_band]).max(initial=0)

    width = min(reach_in(JAW_BAND), reach_in(EAR_BAND) + JAW_FLARE)
    return float(np.clip(width, NARROWEST_JAW, WIDEST_JAW))
