"""Find what a mask of people holds that is unlikely to be theirs. Every view may have made the same mistake.

Lengths are in face heights, from the middle of a face (see face_geometry.py).
"""

from collections.abc import Sequence

import numpy as np

from rondelle.base import filters, masks
from rondelle.symbols.analysis import Person
from rondelle.symbols.pictures.outlines import face_geometry, sticker_shapes
from rondelle.symbols.pictures.outlines.face_geometry import Grid, in_oval

USUAL_HAIR_SIDE = 1.0
USUAL_HAIR_ABOVE = 1.15
ARMS_SIDE = 1.5
BULK = 0.8
THINNEST_ON_HEAD = 0.18
BESIDE_HEAD_FROM = 0.12  # square face heights outside the usual hair

# Hair and hats come to an end. What is still this wide where the mask ends, so far above the face, is background.
RISES_ABOVE = 1.25
RISES_WIDER = 0.35
# It is cut off along the crown, which is looked for among ovals of these heights.
CROWN_HEIGHTS = (0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9)
SKULL_SIDE = 0.52
BROWS_ABOVE = 0.2
CROWN_HALF_WIDTH = 0.25
CROWN_BAND = 0.06  # on each side of an oval, in which the colours are compared


def rises_from_head(subject: np.ndarray, grid: Grid, person: Person) -> bool:
    """Return whether background rises from the head to the end of the mask, like a hat with no top."""
    on_head = sticker_shapes.pieces_touching(subject, grid.face_oval(person))
    turns = round(person.tilt / 90)
    top_row = np.rot90(_head_coordinates(grid, person), turns)[0]
    reached = top_row[np.rot90(on_head, turns)[0]]
    far_above = reached[(reached.imag < -RISES_ABOVE) & (abs(reached.real) < USUAL_HAIR_SIDE)]
    return bool(far_above.size and np.ptp(far_above.real) > RISES_WIDER)


def above_crown(colours: np.ndarray, grid: Grid, person: Person) -> np.ndarray:
    """Return which cells lie above the head. Its crown is taken to be where the photo's colours change most."""
    points = _head_coordinates(grid, person)
    over_face = (points.imag < 0) & (abs(points.real) < CROWN_HALF_WIDTH)

    def in_skull(height: float) -> np.ndarray:
        return in_oval(points, SKULL_SIDE, SKULL_SIDE, height, height)

    def contrast_at(height: float) -> float:
        inside = over_face & in_skull(height) & ~in_skull(height - CROWN_BAND)
        outside = over_face & in_skull(height + CROWN_BAND) & ~in_skull(height)
        return float(np.linalg.norm(colours[inside].mean(axis=0) - colours[outside].mean(axis=0)))

    crown = max(CROWN_HEIGHTS, key=contrast_at)
    return np.asarray((points.imag < -BROWS_ABOVE) & ~in_skull(crown))


def antlers(subject: np.ndarray, grid: Grid, person: Person) -> np.ndarray:
    """Return the cells on and around thin things that stand out above the brows, such as a lamp behind the head."""
    span = grid.filter_side(THINNEST_ON_HEAD, person)
    bulk = masks.open_by_disc(subject, span / 2)
    head = sticker_shapes.pieces_touching(bulk, grid.face_oval(person))
    points = _head_coordinates(grid, person)
    over_head = (points.imag < -BROWS_ABOVE) & (abs(points.real) < USUAL_HAIR_SIDE)
    thin = over_head & subject & ~masks.dilate(head, 2)
    return masks.dilate(thin, 2) & ~head


def lie_beside_head(bust: np.ndarray, grid: Grid, person: Person) -> bool:
    """Return whether a bust holds more beside and above the head than hair usually does."""
    points = _head_coordinates(grid, person)
    stray = bust & (points.imag < 0) & ~_in_usual_hair(points)
    return bool(stray.sum() * grid.cell_area(person) >= BESIDE_HEAD_FROM)


def bodies_touch(busts: np.ndarray, grid: Grid, people: Sequence[Person], is_sure: bool) -> bool:
    """Return whether a group holds together without what lies between its people, such as a ribbon or a table.

    In a mask that `is_sure`, what is as bulky as a body counts, since it may be someone whose face was not found.
    """
    span = grid.filter_side(BULK, people[0])
    bodies = filters.grey_opening(busts, span) & is_sure
    for person in people:
        bodies |= abs(_head_coordinates(grid, person).real) < ARMS_SIDE
    return sticker_shapes.holds_together(sticker_shapes.remove_specks_and_pinholes(busts & bodies))


def _head_coordinates(grid: Grid, person: Person) -> np.ndarray:
    return grid.face_coordinates(person) - face_geometry.middle_of_head(person)


def _in_usual_hair(points: np.ndarray) -> np.ndarray:
    return in_oval(points, USUAL_HAIR_SIDE, USUAL_HAIR_SIDE, USUAL_HAIR_ABOVE, USUAL_HAIR_ABOVE)
