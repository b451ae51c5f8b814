"""Cut the heads and shoulders of some people from a mask that may hold more of them, and other people.

Lengths are in face heights, from the middle of a face (see face_geometry.py).
"""

from collections.abc import Sequence

import numpy as np

from rondelle.base import filters
from rondelle.symbols.analysis import Person
from rondelle.symbols.pictures.outlines import face_geometry, sticker_shapes, targets
from rondelle.symbols.pictures.outlines.face_geometry import Grid, in_oval
from rondelle.symbols.silhouette import convex_hull

# A bust lies within an oval, which is widest at the shoulders and ends in a curve across the chest.
SHOULDER_LEVEL = 0.7
SIDE = 1.3
ABOVE = 2.6  # beyond the mask, so that hair and hats are whole
BELOW = 1.55
GROUP_SIDE = 1.5
GROUP_BELOWS = (1.55, 2.2, 3.0)  # lower down, people who stand side by side are likelier to touch
MOST_ELONGATED = 2.5  # a group's width over its height
THINNEST_LINK = 0.12  # a wrist is thicker
SAG = 0.07  # of a group's lower edge, as a share of its width
SAG_STEPS = 6

# Beside someone else whose face is at about the same level, a bust takes this share of the way to their face.
NEIGHBOUR_LEVEL_WITHIN = 1.8
OWN_SHARE = 0.52
LEAST_SIDE = 0.75


def cut_busts(subject: np.ndarray, grid: Grid, people: Sequence[Person], everyone: Sequence[Person]) -> np.ndarray:
    """Return the part of the shape that shows these people's heads and shoulders."""
    # A face that neither the mask nor the second opinion believes in is most likely a blur in the background.
    people = [person for person in people if person.is_human or _is_shown(person, subject, grid)] or people
    faces = _faces(people, grid)
    subject = subject | faces
    if len(people) == 1:
        (body,) = targets.standing(people)
        sides = _room_beside(people[0], everyone, grid.photo_size)
        bust = subject & _oval(body, grid, sides, BELOW)
        return _without_danglers(bust, faces, grid.filter_side(THINNEST_LINK, body))
    least_below = _least_below(people, grid.photo_size)
    for below in sorted({max(below, least_below) for below in GROUP_BELOWS}):
        busts = sticker_shapes.pieces_touching(subject & room_for(people, grid, below), faces)
        if sticker_shapes.count_pieces(busts) == 1:
            break
    return busts


def room_for(people: Sequence[Person], grid: Grid, below: float = BELOW) -> np.ndarray:
    """Return which cells the busts of these people could take up. A group's share one smooth lower edge."""
    if len(people) == 1:
        return _oval(targets.standing(people)[0], grid, (SIDE, SIDE), below)
    row = _with_sagging_row(people, grid.photo_size)
    ovals = [_oval(body, grid, (GROUP_SIDE, GROUP_SIDE), below) for body in row]
    return convex_hull(np.any(ovals, axis=0))


def is_hemmed_in(person: Person, everyone: Sequence[Person], size: tuple[int, int]) -> bool:
    """Return whether someone else is so near that there is no room for this person's shoulders."""
    return min(_room_beside(person, everyone, size)) < LEAST_SIDE


def _without_danglers(bust: np.ndarray, face: np.ndarray, span: int) -> np.ndarray:
    """Return the piece that has the face, without any lump that hangs on by less than `span` cells."""
    bulk = filters.grey_opening(bust, span)
    lumps = bulk & ~sticker_shapes.pieces_touching(bulk, face)
    return sticker_shapes.pieces_touching(bust & ~filters.maximum_filter(lumps, span), face)


def _least_below(people: Sequence[Person], size: tuple[int, int]) -> float:
    """Return how far down a group must be cut, so that a long row of people is no thin strip."""
    first = targets.standing(people)[0]
    across = [face_geometry.to_face(person.centre(size), first, size).real for person in people]
    width = max(across) - min(across) + 2 * GROUP_SIDE
    return min(width / MOST_ELONGATED - 1, max(GROUP_BELOWS))  # the hair reaches about 1 above


def _room_beside(person: Person, everyone: Sequence[Person], size: tuple[int, int]) -> tuple[float, float]:
    """Return how far a bust may reach to the left and to the right, without taking in someone else's."""
    left = right = SIDE
    body = face_geometry.body_of(person)
    for other in targets.in_front(everyone):
        neighbour = face_geometry.to_face(other.centre(size), body, size)
        if other == person or abs(neighbour.imag) > NEIGHBOUR_LEVEL_WITHIN:
            continue
        room = OWN_SHARE * abs(neighbour.real)
        if neighbour.real < 0:
            left = min(left, room)
        else:
            right = min(right, room)
    return left, right


def _with_sagging_row(people: Sequence[Person], size: tuple[int, int]) -> list[Person]:
    """Return the people upright, with imagined ones on a curve between the outermost, so that no edge is straight."""
    bodies = targets.standing(people)
    from_left = sorted(bodies, key=lambda body: face_geometry.to_face(body.centre(size), bodies[0], size).real)
    first, last = from_left[0], from_left[-1]
    across = last.centre(size) - first.centre(size)
    for share in np.linspace(0, 1, SAG_STEPS + 1)[1:-1].tolist():
        middle = first.centre(size) + across * complex(share, 4 * SAG * share * (1 - share))
        height = first.height + share * (last.height - first.height)
        bodies.append(first._replace(x=middle.real / size[0], y=middle.imag / size[1], height=height))
    return bodies


def _oval(person: Person, grid: Grid, sides: tuple[float, float], below: float) -> np.ndarray:
    left, right = (max(side, LEAST_SIDE) for side in sides)
    middle = complex(face_geometry.middle_of_head(person), SHOULDER_LEVEL)
    from_shoulders = grid.face_coordinates(person) - middle
    return in_oval(from_shoulders, left, right, ABOVE + SHOULDER_LEVEL, below - SHOULDER_LEVEL)


def _is_shown(person: Person, subject: np.ndarray, grid: Grid) -> bool:
    return grid.share_of_face_in(subject, person) > sticker_shapes.SUBJECT_ABOVE


def _faces(people: Sequence[Person], grid: Grid) -> np.ndarray:
    return np.asarray(np.any([grid.face_oval(person) for person in people], axis=0))
