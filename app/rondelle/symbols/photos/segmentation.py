"""Make the masks that a photo's treatment needs, and choose the best of them for `auto`.

Each view costs time, so only the masks that could be chosen are made.
"""

from dataclasses import replace

import numpy as np
from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Mask, Person, PhotoAnalysis, Target
from rondelle.symbols.photos import bare_heads, people_masks, subject_masks
from rondelle.symbols.photos.models import SEGMENTER
from rondelle.symbols.photos.models.roles import Runtime
from rondelle.symbols.photos.views import Segmentation, Viewer
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.outlines import bust_shape, face_geometry, sticker, targets
from rondelle.symbols.pictures.outlines.face_geometry import Grid
from rondelle.symbols.pictures.outlines.sticker_shapes import SUBJECT_ABOVE
from rondelle.symbols.treatment import Treatment

MOST_MASKS = 9  # that are stored with one photo; the oldest go first
# In square face heights: a subject may be a body if it has so much below the face, and is no larger than this.
BODY_SHOWN_FROM = 1.5
LARGEST_BODY = 60


def add_masks(analysis: PhotoAnalysis, photo: Image.Image, treatment: Treatment, runtime: Runtime) -> PhotoAnalysis:
    """Return the analysis with the mask that this treatment needs, and any that were made on the way."""
    plan = targets.make_plan(treatment, analysis, photo.size)
    if not plan.target or plan.mask:
        return analysis
    candidates = _Candidates(analysis, photo, treatment.box, runtime)
    if treatment.cutout == "auto":
        candidates.choose_best()
    else:
        candidates.mask_of(plan.target)
    return replace(analysis, masks=tuple(candidates.masks.values())[-MOST_MASKS:])


class _Candidates:
    """The masks of one photo. One for the user's box, or for the whole photo, is made when it is first asked for."""

    def __init__(self, analysis: PhotoAnalysis, photo: Image.Image, box: Box | None, runtime: Runtime) -> None:
        self.masks = {(mask.target, mask.box): mask for mask in analysis.masks}
        self._photo = photo
        self._box = box
        self._everyone = analysis.people
        self._people = targets.people_within(analysis.people, box)
        self._prominent = targets.prominent_people(analysis.people, box, photo.size)
        self._viewer = Viewer(photo, runtime)

    def mask_of(self, target: Target) -> Mask:
        """Return the mask of this target."""
        if (target, self._box) not in self.masks:
            self._make(target)
        return self.masks[target, self._box]

    def choose_best(self) -> None:
        """Mark as the best the first candidate that makes a good sticker; or else the first, which gives a frame."""
        in_order = self._in_order_of_preference()
        best = in_order[0]
        if len(in_order) > 1:
            best = next(filter(self._is_worth_cutting, in_order), best)
        del self.masks[best.target, best.box]  # so that it counts as the newest
        self.masks[best.target, best.box] = best._replace(is_best=True)

    def _in_order_of_preference(self) -> list[Mask]:
        if len(self._prominent) == 1:
            return self._head_and_bust(self._prominent[0])
        if self._prominent:
            return [self.mask_of("bust")]
        subject = self.mask_of("subject")
        if self._is_a_distant_person(subject):
            return [self.mask_of("bust"), subject]
        return [subject]

    def _head_and_bust(self, person: Person) -> list[Mask]:
        """Return those of one person's two masks that suit them, with the better first."""
        head = self.mask_of("head")
        if bust_shape.is_hemmed_in(person, self._everyone, self._photo.size):
            return [head]
        if bare_heads.would_be_good(person, self._photo, head):
            return [head, self.mask_of("bust")]
        return [self.mask_of("bust")]

    def _is_a_distant_person(self, subject: Mask) -> bool:
        """Return whether the subject is someone whose face is a small part of the photo, but has pixels enough."""
        if len(self._people) != 1 or not self._people[0].is_human:
            return False
        person = self._people[0]
        has_pixels_enough = person.height * max(self._photo.size) >= targets.SMALLEST_LONE_FACE_PIXELS
        return has_pixels_enough and self._shows_face(subject.region, sticker.decode_mask(subject), person)

    def _is_worth_cutting(self, mask: Mask) -> bool:
        analysis = PhotoAnalysis(self._everyone, (mask._replace(is_best=True),))
        plan = targets.make_plan(Treatment(box=self._box), analysis, self._photo.size)
        return sticker.is_worth_cutting(mask, sticker.decode_mask(mask), plan, self._photo.size)

    def _make(self, target: Target) -> None:
        if target == "subject":
            self._store(target, self._segment_subject())
        elif target == "bust" and len(self._people) > 1:
            self._store(target, people_masks.segment_group(self._viewer, self._people))
        else:
            found = people_masks.segment_person(self._viewer, targets.main_person(self._people, self._box))
            self._store("head", found.head)
            if len(self._people) == 1:
                self._store("bust", found.bust)

    def _segment_subject(self) -> Segmentation:
        """Return the subject's mask, with the doubt that the faces in the photo cast on it."""
        region = targets.subject_region(self._box, self._everyone, self._photo.size)
        found = subject_masks.segment(self._viewer, region)
        is_shown = [self._shows_face(found.region, found.probability, person) for person in self._people]
        missed = [person for person, shown in zip(self._people, is_shown) if not shown]
        if any(self._shows_body(found, person) for person in missed):  # without its head
            return found._replace(doubt=max(found.doubt, sticker.FRAMED_FROM))
        if any(person in self._prominent for person in missed):
            return found._replace(doubt=max(found.doubt, sticker.MARKED_FROM))
        return found

    def _shows_face(self, region: Box, probability: np.ndarray, person: Person) -> bool:
        grid = Grid(region, probability.shape, self._photo.size)
        return grid.share_of_face_in(probability, person) > SUBJECT_ABOVE

    def _shows_body(self, found: Segmentation, person: Person) -> bool:
        grid = Grid(found.region, found.probability.shape, self._photo.size)
        subject = (found.probability > SUBJECT_ABOVE) * grid.cell_area(person)
        below_face = subject[grid.body_column(face_geometry.body_of(person))]
        return bool(below_face.sum() >= BODY_SHOWN_FROM and subject.sum() <= LARGEST_BODY)

    def _store(self, target: Target, found: Segmentation) -> None:
        """Keep a new mask. One that is there already stays, since a form or hand work may rest on it."""
        grey = Image.fromarray((found.probability * 255).round().astype(np.uint8))
        mask = Mask(
            target=target,
            box=self._box,
            region=found.region,
            image=Blob(raster.encode(grey, "PNG")),
            doubt=round(min(found.doubt, 1.0), 3),
            model=SEGMENTER.name,
            pieces=found.pieces,
        )
        self.masks.setdefault((target, self._box), mask)
