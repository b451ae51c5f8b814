"""Find the group photos whose faces would print too small to tell who they are."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from rondelle.base.geometry import Box
from rondelle.base.messages import Hint, Message
from rondelle.deck.checks.problems import Finding, Kind, Problem, list_problem, names_of
from rondelle.deck.model import Deck
from rondelle.symbols.analysis import Person
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import PictureForm, content_of
from rondelle.symbols.pictures.outlines import targets
from rondelle.symbols.treatment import FRAMES

SMALLEST_FACE_MM = 6.0
CROWD_BELOW = 0.025  # of the photo's longer side; faces this small are part of the scenery, and no use as symbols


def check_groups(deck: Deck) -> Iterator[Problem]:
    """Find the photos of several people whose faces are too small at the symbol's usual size on the cards."""
    scales = defaultdict(list)  # by the symbol's id and the index of its form
    for _, card in deck.printed:
        for spot in card.spots:
            if spot.placement:
                scales[spot.symbol, spot.form].append(spot.placement.scale)

    findings = []
    for id, index in sorted(scales):
        symbol = deck.by_id[id]
        form = symbol.forms[index]
        heights = face_heights(form) if isinstance(form, PictureForm) else []
        if len(heights) < 2:
            continue
        millimetres = statistics.median(heights) * statistics.median(scales[id, index])
        if millimetres < SMALLEST_FACE_MM:
            concern = Concern(Kind.SMALL_FACES.value, frozenset({content_of(form.recipe)}), millimetres)
            findings.append(Finding(symbol, concern))
    return list_problem(findings, _describe)


def face_heights(form: PictureForm) -> list[float]:
    """Return the height, in the unit frame, of each face that a photo's form shows. A head is one person's alone."""
    analysis = form.recipe.analysis
    if not analysis or form.photo in (None, "waiting") or form.cutout == "head":
        return []
    people = [person for person in targets.in_front(analysis.people) if _is_shown(person, form)]
    if not people:
        return []
    longer_side = _longer_side(form)
    return [person.height * longer_side for person in people if person.height >= CROWD_BELOW]


def _is_shown(person: Person, form: PictureForm) -> bool:
    """Return whether a face lies in the form, and is not merely beside the person whom the user has picked."""
    picked = form.recipe.treatment.box
    if picked and max(_offset(person, picked)) > 1:
        return False
    offset = _offset(person, form.box)
    is_round = form.cutout in ("circle", "hexagon")
    return (math.hypot(*offset) if is_round else max(offset)) <= 1


def _offset(person: Person, box: Box) -> tuple[float, float]:
    """Return how far a face is from the middle of a box, across and down. The box's edge is at 1."""
    across = 2 * (person.x - box.left) / box.width - 1
    down = 2 * (person.y - box.top) / box.height - 1
    return abs(across), abs(down)


def _longer_side(form: PictureForm) -> float:
    """Return how long the whole photo's longer side would be in the form's unit frame."""
    width, height = _visible_size(form)
    is_on_its_side = round(form.recipe.treatment.turn / 90) % 2 == 1
    if is_on_its_side and form.cutout not in FRAMES:  # a frame stays as it is while its photo turns
        width, height = height, width
    return max(width / form.box.width, height / form.box.height)


def _visible_size(form: PictureForm) -> tuple[float, float]:
    """Return the picture's width and height in the unit frame, without its clear margin and any caption."""
    art = form.parts[0].box
    mask = form.silhouette.mask()
    cell = 2 / len(mask)
    places = (np.arange(len(mask)) + 0.5) * cell - 1
    mask = mask[(places >= art.top) & (places <= art.top + art.height)]
    return cell * int(mask.any(axis=0).sum()), cell * int(mask.any(axis=1).sum())


def _describe(findings: Sequence[Finding]) -> Problem:
    message = Message(
        "The faces in these groups would print as small as {size:.1f} mm: {names}. Make a symbol of each person{how}.",
        size=math.floor(10 * min(finding.concern.size for finding in findings)) / 10,
        names=names_of(finding.symbol for finding in findings),
        how=Hint("split"),
    )
    return Problem(Kind.SMALL_FACES, message)
