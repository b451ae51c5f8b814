"""Decide what to cut out of a photo (a head, a group or its subject), given the people in it and the user's choices.

Points are complex numbers, x + iy, with y downwards. `size` is always the photo's width and height in pixels.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Person, PhotoAnalysis, Target
from rondelle.symbols.model import Picture
from rondelle.symbols.pictures.outlines import face_geometry
from rondelle.symbols.treatment import FRAMES, WHOLE, Treatment

# Unless the user asks for it, a face is ignored if it is smaller than this: in pixels, or as a share of the photo's
# longer side.
SMALLEST_LONE_FACE_PIXELS = 50
SMALLEST_LONE_FACE_SHARE = 0.055
SMALLEST_GROUP_FACE_PIXELS = 24
SMALLEST_GROUP_FACE_SHARE = 0.025
BYSTANDER_BELOW = 0.45  # of the largest face's height

# How much of the photo the segmenter is shown, in face heights from the middle of a face:
REGION_ABOVE = 1.45
HEAD_REGION_SIDE = 1.25
HEAD_REGION_BELOW = 1.2
GROUP_REGION_SIDE = 2.2
GROUP_REGION_BELOW = 2.3

BOX_MARGIN = 0.06  # added to a box that the user drew, as a share of it, so that the segmenter sees some background
PERSON_BOX_REACH = 0.6  # in face heights from the middle of the face
LEAST_TILT_DEGREES = 3.0  # a head that leans less is not worth turning
DECIMALS = 4  # of the boxes, which are stored


class Plan(NamedTuple):
    """What is to be cut out of a photo, and where it is."""

    target: Target | None  # None for a frame that the faces place, which needs no mask
    region: Box  # the part of the photo to show to the segmenter
    people: tuple[Person, ...]  # those who are meant; exactly one for a head


def make_plan(treatment: Treatment, everyone: Sequence[Person], size: tuple[int, int]) -> Plan:
    """Return what this treatment is to cut out of a photo with these people in it."""
    people = _people_meant(treatment, everyone, size)
    if treatment.cutout in FRAMES and people:
        return Plan(None, WHOLE, people)
    if treatment.cutout == "subject" or not people:
        region = _add_margin(treatment.box) if treatment.box else WHOLE
        return Plan("subject", region, people)
    if treatment.cutout == "bust":
        return Plan("bust", _group_region(people, size), people)
    if treatment.cutout == "head":
        people = (_main_person(people, treatment.box),)
    if len(people) == 1:
        return Plan("head", _head_region(people[0], size), people)
    return Plan("group", _group_region(people, size), people)


def in_front(people: Sequence[Person]) -> tuple[Person, ...]:
    """Return the people without the bystanders, whose faces are much smaller than the largest."""
    tallest = max((person.height for person in people), default=0)
    return tuple(person for person in people if person.height >= BYSTANDER_BELOW * tallest)


def split_group(group: Picture, people: Sequence[Person], size: tuple[int, int]) -> list[Picture]:
    """Return a recipe for the head of each of these people in a photo. They are framed if the group was."""
    cutout = group.treatment.cutout if group.treatment.cutout in FRAMES else "head"
    analysis = None
    if group.analysis:
        analysis = PhotoAnalysis(group.analysis.people)  # the group's masks are of no use for one head
    recipes = []
    for person in people:
        treatment = Treatment(cutout, border=group.treatment.border, box=box_around(person, size))
        recipes.append(Picture(group.original, treatment, analysis=analysis, credit=group.credit))
    return recipes


def upright_turn(plan: Plan) -> float:
    """Return the turn, in degrees clockwise, that sets a tilted head upright. Nothing else is turned."""
    if plan.target != "head":
        return 0
    tilt = plan.people[0].tilt
    return -tilt if abs(tilt) > LEAST_TILT_DEGREES else 0


def box_around(person: Person, size: tuple[int, int]) -> Box:
    """Return the box that picks this person, as if the user had drawn it around the face."""
    reach = PERSON_BOX_REACH * person.height * max(size)
    across = reach / size[0]
    down = reach / size[1]
    return clip_box(person.x - across, person.y - down, person.x + across, person.y + down)


def clip_box(left: float, top: float, right: float, bottom: float) -> Box:
    """Return the box with these edges, as far as it lies on the photo. All are shares of the photo."""
    left, top, right, bottom = (round(min(max(edge, 0.0), 1.0), DECIMALS) for edge in (left, top, right, bottom))
    return Box(left, top, round(right - left, DECIMALS), round(bottom - top, DECIMALS))


def grow_box(box: Box, across: float, down: float) -> Box:
    """Return the box with so much added on each side, as far as it lies on the photo."""
    return clip_box(box.left - across, box.top - down, box.left + box.width + across, box.top + box.height + down)


def _people_meant(treatment: Treatment, everyone: Sequence[Person], size: tuple[int, int]) -> tuple[Person, ...]:
    """Return those in the user's box, or else those in front if their faces are large enough to be the subject."""
    if treatment.box:
        return in_front([person for person in everyone if _contains(treatment.box, person)])
    people = in_front(everyone)
    if treatment.cutout in ("head", "bust") or _are_large_enough(people, size):
        return people
    return ()


def _are_large_enough(people: Sequence[Person], size: tuple[int, int]) -> bool:
    """Return whether the largest of these faces would make a good sticker, alone or in a group."""
    share = max((person.height for person in people), default=0)
    pixels = share * max(size)
    if len(people) > 1:
        return share >= SMALLEST_GROUP_FACE_SHARE and pixels >= SMALLEST_GROUP_FACE_PIXELS
    return share >= SMALLEST_LONE_FACE_SHARE and pixels >= SMALLEST_LONE_FACE_PIXELS


def _contains(box: Box, person: Person) -> bool:
    return box.left <= person.x <= box.left + box.width and box.top <= person.y <= box.top + box.height


def _main_person(people: Sequence[Person], box: Box | None) -> Person:
    """Return the person nearest to the middle of the box, or with no box the one with the largest face."""
    if not box:
        return max(people, key=lambda person: person.height)
    middle = (box.left + box.width / 2, box.top + box.height / 2)
    return min(people, key=lambda person: math.dist((person.x, person.y), middle))


def _add_margin(box: Box) -> Box:
    return grow_box(box, BOX_MARGIN * box.width, BOX_MARGIN * box.height)


def _head_region(person: Person, size: tuple[int, int]) -> Box:
    return _region_around([person], size, HEAD_REGION_SIDE, HEAD_REGION_BELOW)


def _group_region(people: Sequence[Person], size: tuple[int, int]) -> Box:
    """Return the region for a group. Heads lean, but bodies stand upright in the photo, whichever way up that is."""
    tilt_of_bodies = 90 * round(people[0].tilt / 90)
    standing = [person._replace(tilt=tilt_of_bodies) for person in people]
    return _region_around(standing, size, GROUP_REGION_SIDE, GROUP_REGION_BELOW)


def _region_around(people: Sequence[Person], size: tuple[int, int], side: float, below: float) -> Box:
    """Return the box that reaches so many face heights to each side of every face, and below it."""
    xs = []
    ys = []
    for person in people:
        for reach in (-side, side, -REGION_ABOVE * 1j, below * 1j):
            point = face_geometry.to_photo(reach, person, size)
            xs.append(point.real / size[0])
            ys.append(point.imag / size[1])
    return clip_box(min(xs), min(ys), max(xs), max(ys))
