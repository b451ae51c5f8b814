"""Given who is in a photo, decide what its treatment is after."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.geometry import Box
from rondelle.symbols.model import FRAMES, WHOLE, Person, PhotoAnalysis, Picture, Target, Treatment

# A face is clear if it is at least this share of the longer side, and has this many pixels.
CLEAR_ALONE, CLEAR_IN_GROUP = (0.055, 50), (0.025, 24)
BYSTANDER_BELOW = 0.45  # of the largest face's height
# In face heights from a face's middle:
HEAD_SIDE, HEAD_ABOVE, HEAD_BELOW = 1.25, 1.45, 1.2
GROUP_SIDE, GROUP_BELOW = 2.2, 2.3
BOX_MARGIN = 0.06  # of a box that the user drew, so that the network sees some background
PERSON_BOX = 0.6  # in face heights from its middle
LEAST_TILT = 3.0  # degrees that are worth a turn


class Plan(NamedTuple):
    target: Target | None  # whose mask it needs; None for a frame that the faces place
    region: Box  # for the network to look at
    people: tuple[Person, ...]


def make_plan(treatment: Treatment, everyone: Sequence[Person], size: tuple[int, int]) -> Plan:
    box = treatment.box
    inside = [person for person in everyone if not box or _holds(box, person)]
    people = in_front(inside)
    if not box and treatment.cutout != "head" and not _are_clear(people, size):
        people = ()
    if treatment.cutout in FRAMES and people:
        return Plan(None, WHOLE, people)
    if treatment.cutout == "head" and people:
        people = (_the_one(people, box),)
    if treatment.cutout == "subject" or not people:
        return Plan("subject", _widened(box) if box else WHOLE, people)
    if len(people) == 1:
        return Plan("head", _around(people, size, HEAD_SIDE, HEAD_BELOW), people)
    return Plan("group", _around(people, size, GROUP_SIDE, GROUP_BELOW), people)


def in_front(people: Sequence[Person]) -> tuple[Person, ...]:
    """Without those who only stand in the background."""
    tallest = max((person.height for person in people), default=0)
    return tuple(person for person in people if person.height >= BYSTANDER_BELOW * tallest)


def split_group(group: Picture, people: Sequence[Person], size: tuple[int, int]) -> list[Picture]:
    """A recipe for the head of each of these people in a surveyed photo; framed, if the group was."""
    asked, analysis = group.treatment, group.analysis and PhotoAnalysis(group.analysis.people)
    cutout = asked.cutout if asked.cutout in FRAMES else "head"
    treatments = (Treatment(cutout, border=asked.border, box=box_around(person, size)) for person in people)
    return [Picture(group.original, treatment, analysis=analysis, credit=group.credit) for treatment in treatments]


def upright_turn(aimed: Plan) -> float:
    """The turn that a sticker gets by itself."""
    is_tilted_head = aimed.target == "head" and abs(aimed.people[0].tilt) > LEAST_TILT
    return -aimed.people[0].tilt if is_tilted_head else 0


def box_around(person: Person, size: tuple[int, int]) -> Box:
    """The box that says "this one"."""
    across, down = (PERSON_BOX * person.height * max(size) / side for side in size)
    return clip_box(person.x - across, person.y - down, person.x + across, person.y + down)


def clip_box(left: float, top: float, right: float, bottom: float) -> Box:
    left, top, right, bottom = (round(min(max(edge, 0.0), 1.0), 4) for edge in (left, top, right, bottom))
    return Box(left, top, round(right - left, 4), round(bottom - top, 4))


def _are_clear(people: Sequence[Person], size: tuple[int, int]) -> bool:
    tallest = max((person.height for person in people), default=0)
    share, pixels = CLEAR_IN_GROUP if len(people) > 1 else CLEAR_ALONE
    return tallest >= share and tallest * max(size) >= pixels


def _holds(box: Box, person: Person) -> bool:
    return box.left <= person.x <= box.left + box.width and box.top <= person.y <= box.top + box.height


def _the_one(people: Sequence[Person], box: Box | None) -> Person:
    if not box:
        return max(people, key=lambda person: person.height)
    return min(people, key=lambda p: math.hypot(p.x - box.left - box.width / 2, p.y - box.top - box.height / 2))


def _widened(box: Box) -> Box:
    across, down = BOX_MARGIN * box.width, BOX_MARGIN * box.height
    return clip_box(box.left - across, box.top - down, box.left + box.width + across, box.top + box.height + down)


def _around(people: Sequence[Person], size: tuple[int, int], side: float, below: float) -> Box:
    reaches = (-side, side, -HEAD_ABOVE * 1j, below * 1j)
    # Bodies stand upright in the photo, whichever way up that is, though heads lean.
    upright = 90 * round(people[0].tilt / 90) if len(people) > 1 else None
    corners = [
        person.centre(size)
        + reach * cmath.rect(person.height * max(size), math.radians(person.tilt if upright is None else upright))
        for person in people
        for reach in reaches
    ]
    xs, ys = [corner.real / size[0] for corner in corners], [corner.imag / size[1] for corner in corners]
    return clip_box(min(xs), min(ys), max(xs), max(ys))
