"""What a stroke, a loop or a box makes of a picture's treatment.

`form` is always the picture as the user saw it while they worked.
"""

from dataclasses import replace

import numpy as np
from PIL import Image

from rondelle.base.geometry import Box
from rondelle.deck import edits
from rondelle.symbols import Cutout
from rondelle.symbols.model import PictureForm
from rondelle.symbols.pictures.outlines import brushes
from rondelle.symbols.treatment import FRAMES, STICKERS, WHOLE, Point, Stroke, Treatment

PROBE_PIXELS = 128  # along each side of the image on which a stroke is tried


def shown_outline(treatment: Treatment, form: PictureForm | None) -> Cutout:
    """Return the outline that the treatment gives, as far as a form tells that may be out of date."""
    if not form:
        return treatment.cutout
    is_result_of_choice = treatment.cutout == form.recipe.treatment.cutout and form.photo != "waiting"
    if treatment.cutout == "auto" or is_result_of_choice:  # a head that is not found gives the subject
        return form.cutout
    return treatment.cutout


def with_stroke(treatment: Treatment, form: PictureForm, stroke: Stroke) -> Treatment:
    """Return the treatment with one more stroke, which belongs to the outline that is shown."""
    outline = shown_outline(treatment, form)
    if stroke.keeps and outline in FRAMES and form.photo:  # a frame keeps everything, so the user must want a cut-out
        is_undoing = any(not other.keeps for other in treatment.for_outline(outline).strokes)
        if not is_undoing:
            outline = "subject"
            treatment = edits.with_own_outline(treatment, outline)
    elif outline == "background":
        # Left to itself, art may get another outline once it is marked, and the stroke would then do nothing.
        treatment = replace(treatment, cutout=outline)
    return replace(treatment, strokes=(*treatment.strokes, stroke._replace(made_on=outline)))


def with_only(treatment: Treatment, form: PictureForm, loop: tuple[Point, ...]) -> Treatment:
    """Return the treatment that keeps only what lies within a loop. The loop takes the place of a frame."""
    outline = shown_outline(treatment, form)
    if outline in FRAMES:
        outline = "none"
        treatment = edits.with_own_outline(treatment, outline)
    if form.photo or form.recipe.analysis:  # its other outlines stay whole
        erasure = Stroke.keep_only(loop)._replace(made_on=outline)
        return replace(treatment, cutout=outline, strokes=(*treatment.strokes, erasure))
    # A part of a page is another picture than the page, in whatever outline.
    strokes = _strokes_for_part(treatment, form, _box_around(loop))
    return replace(treatment, cutout=outline, lassos=(loop,), strokes=strokes)


def with_box(treatment: Treatment, form: PictureForm, box: Box) -> Treatment:
    """Return the treatment that picks the person or thing in a box, in the same kind of outline as before."""
    cutout = treatment.cutout
    people = form.recipe.analysis.people if form.recipe.analysis else ()
    has_a_face = any(box.holds(person.x, person.y) for person in people)
    # Rondelle's own choice stays too, unless it was a frame for want of anything better, or a head where there is none.
    if cutout == "auto" and form.cutout in STICKERS and (has_a_face or form.cutout == "subject"):
        cutout = form.cutout
    return replace(treatment, cutout=cutout, box=box, crop=None, strokes=_strokes_for_part(treatment, form, box))


def _strokes_for_part(treatment: Treatment, form: PictureForm, box: Box) -> tuple[Stroke, ...]:
    """Return the strokes without those that would erase what the box picks, or add bits of someone else to it."""
    is_same_subject = box.holds(*form.box.middle)

    def still_fits(stroke: Stroke) -> bool:
        if stroke.keeps:
            return is_same_subject or _box_around(stroke.points).overlaps(box)
        return not _erases(stroke, box.middle)

    return tuple(filter(still_fits, treatment.strokes))


def _erases(stroke: Stroke, point: Point) -> bool:
    blank = Image.new("RGB", (PROBE_PIXELS, PROBE_PIXELS))
    brush_masks = brushes.draw_masks(Treatment(strokes=(stroke,)), blank, WHOLE, blank.size)
    assert brush_masks
    column, row = (min(int(share * PROBE_PIXELS), PROBE_PIXELS - 1) for share in point)
    return bool(np.asarray(brush_masks.allowed)[row, column] == 0)


def _box_around(points: tuple[Point, ...]) -> Box:
    xs, ys = zip(*points)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
