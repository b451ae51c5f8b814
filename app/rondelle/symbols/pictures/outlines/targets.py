"""Decide what to cut out of a photo (a head, busts or its subject), given the people in it and the user's choices.

Points are complex numbers, x + iy, with y downwards. `size` is always the photo's width and height in pixels.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Mask, Person, PhotoAnalysis, Target
from rondelle.symbols.model import Picture
from rondelle.symbols.pictures.outlines import face_geometry
from rondelle.symbols.treatment import FRAMES, WHOLE, Treatment

# Unless the user asks for it, a face that is smaller than this is not taken for what the photo is about: in pixels, or
# as a share of the photo's longer side.
SMALLEST_LONE_FACE_PIXELS = 40
SMALLEST_LONE_FACE_SHARE = 0.055
SMALLEST_GROUP_FACE_PIXELS = 24
SMALLEST_GROUP_FACE_SHARE = 0.025
BYSTANDER_BELOW = 0.45  # of the largest face's height


class Reach(NamedTuple):
    """How much of the photo the segmenter is shown, in face heights from the middle of a face."""

    side: float
    above: float
    below: float


HEAD_REACH = Reach(1.25, 1.45, 1.2)
BUST_REACH = Reach(1.5, 1.45, 1.9)
GROUP_REACH = Reach(2.0, 1.45, 3.6)
BODY_REACH = Reach(2.2, 1.45, 8.0)

FACE_BOX_BELOW = 2.0  # face heights; a box that is smaller picks a person, and does not limit what is cut out
BOX_MARGIN = 0.06  # added to a box that the user drew, as a share of it, so that the segmenter sees some background
PERSON_BOX_REACH = 0.6  # in face heights from the middle of the face
LEAST_TILT_DEGREES = 3.0  # a head that leans less is not worth turning
DECIMALS = 4  # of the boxes, which are stored


class Plan(NamedTuple):
    """What is to be cut out of a photo."""

    target: Target | None  # None for a frame that the faces place, which needs no mask
    people: tuple[Person, ...]  # those who are meant; exactly one for a head
    mask: Mask | None = None  # None until the models have made it


def make_plan(treatment: Treatment, analysis: PhotoAnalysis, size: tuple[int, int]) -> Plan:
    """Return what this treatment cuts out of a photo."""
    box = treatment.box
    prominent = prominent_people(analysis.people, box, size)
    if treatment.cutout in FRAMES and prominent:
        return Plan(None, prominent)

    people = people_within(analysis.people, box)
    target: Target = "subject"
    if treatment.cutout == "auto":
        mask = analysis.best_mask(box)
        if mask and people:
            target = mask.target
    else:
        if people and treatment.cutout in ("head", "bust"):
            target = treatment.cutout
        mask = analysis.mask_for(target, box)

    if target == "subject":
        return Plan(target, prominent, mask)
    if target == "head":
        return Plan(target, (main_person(people, box),), mask)
    return Plan(target, people, mask)


def people_within(everyone: Sequence[Person], box: Box | None) -> tuple[Person, ...]:
    """Return those who are in front, in the user's box or else in the whole photo."""
    return in_front([person for person in everyone if not box or box.holds(person.x, person.y)])


def prominent_people(everyone: Sequence[Person], box: Box | None, size: tuple[int, int]) -> tuple[Person, ...]:
    """Return the people in front if the photo is about them: if they are human, and large enough or in the box."""
    people = people_within(everyone, box)
    if box:  # among humans, a face that is in doubt is most likely someone's in sunglasses
        is_about_them = any(person.is_human for person in everyone)
    else:
        is_about_them = any(person.is_human for person in people) and are_large_enough(people, size)
    return people if is_about_them else ()


def in_front(people: Sequence[Person]) -> tuple[Person, ...]:
    """Return the people without the bystanders, whose faces are much smaller than the largest."""
    tallest = max((person.height for person in people), default=0)
    return tuple(person for person in people if person.height >= BYSTANDER_BELOW * tallest)


def split_group(group: Picture, people: Sequence[Person], size: tuple[int, int]) -> list[Picture]:
    """Return a recipe for each of these people in a photo. They are framed if the group was, and have its style."""
    whole = group.treatment
    cutout = whole.cutout if whole.cutout in (*FRAMES, "head") else "auto"
    style = replace(whole.style_only(), cutout=cutout, brightness=whole.brightness)
    analysis = None
    if group.analysis:
        analysis = PhotoAnalysis(group.analysis.people)  # the group's masks are of no use for one person
    recipes = []
    for person in people:
        treatment = replace(style, box=box_around(person, size))
        recipes.append(Picture(group.original, treatment, analysis=analysis, credit=group.credit))
    return recipes


def upright_turn(plan: Plan) -> float:
    """Return the turn, in degrees clockwise, that sets upright a tilted head, or busts that lie on their side."""
    if plan.target == "bust":
        return -face_geometry.body_of(largest(plan.people)).tilt
    if plan.target != "head":
        return 0
    tilt = plan.people[0].tilt
    return -tilt if abs(tilt) > LEAST_TILT_DEGREES else 0


def largest(people: Sequence[Person]) -> Person:
    """Return the person with the largest face."""
    return max(people, key=lambda person: person.height)


def standing(people: Sequence[Person]) -> list[Person]:
    """Return the people with the tilt of their bodies, which is taken to be the same for all."""
    tilt = face_geometry.body_of(largest(people)).tilt
    return [person._replace(tilt=tilt) for person in people]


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


def are_large_enough(people: Sequence[Person], size: tuple[int, int]) -> bool:
    """Return whether the largest of these faces would make a good sticker, alone or in a group."""
    share = max((person.height for person in people), default=0)
    pixels = share * max(size)
    if len(people) > 1:
        return share >= SMALLEST_GROUP_FACE_SHARE and pixels >= SMALLEST_GROUP_FACE_PIXELS
    return share >= SMALLEST_LONE_FACE_SHARE and pixels >= SMALLEST_LONE_FACE_PIXELS


def main_person(people: Sequence[Person], box: Box | None) -> Person:
    """Return the person nearest to the middle of the box, or with no box the one with the largest face."""
    if not box:
        return largest(people)
    return min(people, key=lambda person: math.dist((person.x, person.y), box.middle))


def subject_region(box: Box | None, everyone: Sequence[Person], size: tuple[int, int]) -> Box:
    """Return where to look for the subject: in all the photo, in the user's box, or below the face that this picks."""
    if not box:
        return WHOLE
    people = people_within(everyone, box)
    box_pixels = max(box.width * size[0], box.height * size[1])
    if len(people) == 1 and box_pixels < FACE_BOX_BELOW * people[0].height * max(size):
        return region_around(standing(people), BODY_REACH, size)
    return grow_box(box, BOX_MARGIN * box.width, BOX_MARGIN * box.height)


def region_around(people: Sequence[Person], reach: Reach, size: tuple[int, int]) -> Box:
    """Return the box that reaches so far from every face."""
    xs = []
    ys = []
    for person in people:
        for offset in (-reach.side, reach.side, -reach.above * 1j, reach.below * 1j):
            point = face_geometry.to_photo(offset, person, size)
            xs.append(point.real / size[0])
            ys.append(point.imag / size[1])
    return clip_box(min(xs), min(ys), max(xs), max(ys))
