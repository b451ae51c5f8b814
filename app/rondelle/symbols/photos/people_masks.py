"""Make the masks of people's heads and shoulders. Each person gets views of their own, and is shown upright."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rondelle.symbols.analysis import Person
from rondelle.symbols.photos import stray_parts, views
from rondelle.symbols.photos.views import Segmentation, View, Viewer
from rondelle.symbols.pictures.outlines import bust_shape, face_geometry, sticker, targets
from rondelle.symbols.pictures.outlines.face_geometry import Grid
from rondelle.symbols.pictures.outlines.sticker_shapes import SUBJECT_ABOVE
from rondelle.symbols.pictures.outlines.targets import BUST_REACH, GROUP_REACH, HEAD_REACH

# The side of each view, in pixels:
BUST_SIDE = 192
HEAD_SIDE = 160
GROUP_SIDE = 224
MEMBER_SIDE = 160
GROUP_CELLS = 384  # along each side of a group's mask
MOST_MEMBERS = 8  # who get a view of their own: first those whom the view of the group missed, and then the largest
SECOND_VIEW_FROM_UNSURE = 0.02  # of one person; a second view seldom differs from a first that is surer

MISSED_FACE_DOUBT = 0.5  # that comes from a face that the mask misses altogether


class PersonMasks(NamedTuple):
    """Two masks of one person, which come from the same views."""

    head: Segmentation
    bust: Segmentation


def segment_person(viewer: Viewer, person: Person) -> PersonMasks:
    """Return the masks of one person's head, and of their head and shoulders."""
    body = face_geometry.body_of(person)
    turns = round(body.tilt / 90)
    bust_view = viewer.view(targets.region_around([body], BUST_REACH, viewer.size), BUST_SIDE, turns)
    region = bust_view.region
    grid = Grid(region, (views.CELLS, views.CELLS), viewer.size)
    head_room = grid.hair_oval(person)
    bust_room = bust_shape.room_for([person], grid)

    first = second = bust_view.over(region)
    if views.unsure_share(first * bust_room) >= SECOND_VIEW_FROM_UNSURE:
        head_region = targets.region_around([person], HEAD_REACH, viewer.size)
        second = viewer.view(head_region, HEAD_SIDE, turns, is_varied=True).over(region)
    opinions = [first, second]
    probability = _agreed_on(person, opinions, grid)

    least_doubt = 0.0
    if stray_parts.rises_from_head(probability > SUBJECT_ABOVE, grid, person):
        probability = probability * ~stray_parts.above_crown(viewer.colours(region, views.CELLS), grid, person)
        least_doubt = sticker.MARKED_FROM
    least_doubt = max(least_doubt, _missed_face_doubt(probability, grid, [person]))

    head_doubt = views.doubt_of(probability, opinions, head_room)
    bust_doubt = views.doubt_of(probability, opinions, bust_room)
    bust = bust_shape.cut_busts(probability > SUBJECT_ABOVE, grid, [person], ())
    if stray_parts.lie_beside_head(bust, grid, person):
        bust_doubt = max(bust_doubt, sticker.MARKED_FROM)
    head = Segmentation(region, probability, max(head_doubt, least_doubt))
    return PersonMasks(head, head._replace(doubt=max(bust_doubt, least_doubt)))


def segment_group(viewer: Viewer, people: Sequence[Person]) -> Segmentation:
    """Return the mask of several people's heads and shoulders.

    One view of them all tends to miss someone, or to take in what lies between them. So it is only a second opinion.
    """
    bodies = targets.standing(people)
    turns = round(bodies[0].tilt / 90)
    around_all = targets.region_around(bodies, GROUP_REACH, viewer.size)
    group_view = viewer.view(around_all, GROUP_SIDE, turns, is_varied=True)
    region = group_view.region
    grid = Grid(region, (GROUP_CELLS, GROUP_CELLS), viewer.size)
    together = np.nan_to_num(group_view.over(region, GROUP_CELLS))

    def is_seen(body: Person) -> bool:
        return grid.share_of_face_in(together, body) > SUBJECT_ABOVE

    nearest = np.argmin([abs(grid.face_coordinates(body)) for body in bodies], axis=0)
    probability = together.copy()
    doubts = []
    for body in sorted(bodies, key=lambda body: (is_seen(body), -body.height))[:MOST_MEMBERS]:
        member = _segment_member(viewer, body, group_view if is_seen(body) else None)
        opinion = View(member.region, member.probability).over(region, GROUP_CELLS)
        own_cells = nearest == bodies.index(body)
        np.copyto(probability, opinion, where=own_cells & np.isfinite(opinion))
        if body.is_human:
            doubts.append(member.doubt)

    humans = [person for person in people if person.is_human] or people
    doubt = max([*doubts, _missed_face_doubt(probability, grid, humans)])
    busts = bust_shape.cut_busts(probability > SUBJECT_ABOVE, grid, people, ())
    if not stray_parts.bodies_touch(busts, grid, bodies, is_sure=doubt < sticker.MARKED_FROM):
        doubt = max(doubt, sticker.FRAMED_FROM)
    return Segmentation(region, probability, doubt)


def _segment_member(viewer: Viewer, body: Person, group_view: View | None) -> Segmentation:
    """Return the mask around one person of a group. Pass the view of the group if that has seen them."""
    turns = round(body.tilt / 90)
    own_view = viewer.view(targets.region_around([body], BUST_REACH, viewer.size), MEMBER_SIDE, turns)
    region = own_view.region
    second_view = group_view or viewer.view(region, MEMBER_SIDE, turns, is_varied=True)
    opinions = [own_view.over(region), second_view.over(region)]
    grid = Grid(region, opinions[0].shape, viewer.size)
    probability = _agreed_on(body, opinions, grid)
    return Segmentation(region, probability, views.doubt_of(probability, opinions, bust_shape.room_for([body], grid)))


def _agreed_on(person: Person, opinions: Sequence[np.ndarray], grid: Grid) -> np.ndarray:
    """Return what the views agree on. Where the person's skull and shoulders must be, one of them is enough."""
    probability = np.where(grid.skull_and_shoulders(person), np.nan_to_num(np.fmax(*opinions)), views.agreed(opinions))
    return np.where(stray_parts.antlers(probability > SUBJECT_ABOVE, grid, person), 0, probability)


def _missed_face_doubt(probability: np.ndarray, grid: Grid, people: Sequence[Person]) -> float:
    least_seen = min(grid.share_of_face_in(probability, person) for person in people)
    return MISSED_FACE_DOUBT * (1 - least_seen)
