"""Cut a photo out along its stored mask, and judge whether that is worth doing. No model is needed.

`probability` is a mask as an array from 0 to 1, and `subject` is a boolean array of what is to be kept.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from rondelle.base import filters
from rondelle.base.geometry import Box
from rondelle.symbols import Cutout
from rondelle.symbols.analysis import Mask, Person
from rondelle.symbols.pictures import images, light
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.outlines import brushes, bust_shape, head_shape, matting, sticker_shapes, targets
from rondelle.symbols.pictures.outlines.face_geometry import Grid
from rondelle.symbols.pictures.outlines.finish import Outline, finish
from rondelle.symbols.pictures.outlines.sticker_shapes import SUBJECT_ABOVE
from rondelle.symbols.pictures.outlines.targets import Plan
from rondelle.symbols.treatment import Treatment

# Pixels along the longer side, at most:
STICKER_SIDE = 900
SMALL_SIDE = 360  # of the copy on which the shape is worked out

# The blur that smooths the outline, as a share of that copy's longer side:
SMOOTHING = {"head": 0.008, "bust": 0.004, "group": 0.004, "subject": 0.004}
LEAST_SMOOTHING_PIXELS = 1.0
# Where it runs off the photo, a sticker ends in an arc that rises by this share of its width.
ARC_RISE = {"head": 0.4, "bust": 0.3, "group": 0.3, "subject": 0.2}

SCRAP_BELOW = 0.02  # of the largest piece: what smoothing breaks off is dropped if it is smaller, and else joined on
POSSIBLE_ABOVE = 0.25  # a pixel with a higher probability may yet be taken in by the guided filter
BOUNDS_MARGIN = 0.04  # around those pixels, as a share of their extent
BOUNDS_MARGIN_CELLS = 2  # and so many cells of the mask besides

# A mask's doubt from which:
MARKED_FROM = 0.1  # the sticker is marked as doubtful
FRAMED_FROM = 0.22  # `auto` gives a frame
# The share of its mask that the subject covers:
NOTHING_FOUND_BELOW = 0.01
NO_BACKGROUND_FROM = 0.85
CLOSE_UP_RIM_FROM = 0.35  # the share of its mask's rim that it covers
DOUBTFUL_CLOSE_UP_RIM_FROM = 0.2  # likewise, if the rest of its outline is in doubt
CLOSE_UP_FACE_FROM = 0.85  # a face's height, as a share of the photo's shorter side


def decode_mask(mask: Mask) -> np.ndarray:
    """Return the probability, from 0 to 1, that each cell of a stored mask belongs to its target."""
    grey = raster.decode(mask.image.read()).image.convert("L")
    return np.asarray(grey, np.float32) / 255


def cutout_of(mask: Mask) -> Cutout:
    """Return the kind of outline that a mask gives."""
    return "subject" if mask.target == "group" else mask.target


def is_worth_cutting(mask: Mask, probability: np.ndarray, plan: Plan, size: tuple[int, int]) -> bool:
    """Return whether this mask promises a good sticker. If not, a frame is the safer choice."""
    if mask.doubt >= FRAMED_FROM:
        return False
    subject = sticker_shapes.remove_specks_and_pinholes(probability > SUBJECT_ABOVE)
    if subject.mean() < NOTHING_FOUND_BELOW:
        return False
    if mask.target != "subject" and len(plan.people) == 1:  # in a close-up, the crown and the chin are cut off
        face_pixels = plan.people[0].height * max(size)
        return face_pixels < CLOSE_UP_FACE_FROM * min(size)
    if subject.mean() >= NO_BACKGROUND_FROM:
        return False
    if mask.target == "bust":
        subject = bust_shape.cut_busts(subject, Grid(mask.region, subject.shape, size), plan.people, ())
    if mask.target == "subject" and _is_close_up(subject, mask.doubt):
        return False
    return sticker_shapes.holds_together(subject)


def _is_close_up(subject: np.ndarray, doubt: float) -> bool:
    """Return whether so much of the subject runs off the photo that it has no outline of its own."""
    rim = np.concatenate([subject[1], subject[-2], subject[:, 1], subject[:, -2]])
    least_share = DOUBTFUL_CLOSE_UP_RIM_FROM if doubt >= MARKED_FROM else CLOSE_UP_RIM_FROM
    return bool(rim.mean() >= least_share)


def outline(
    photo: Image.Image,
    mask: Mask,
    probability: np.ndarray,
    plan: Plan,
    everyone: Sequence[Person],
    treatment: Treatment,
) -> Outline | None:
    """Return the sticker that this mask cuts out of an RGB photo, or None if nothing is left."""
    cutout = cutout_of(mask)
    treatment = treatment.for_outline(cutout)
    bounds = _sticker_bounds(mask, probability, plan, treatment, photo.size)
    if not bounds:
        return None
    part = images.crop_to_shares(photo, bounds, STICKER_SIDE)
    small = images.fit_within(part, SMALL_SIDE, quickly=True)

    probability = sticker_shapes.resample(probability, mask.region, bounds, small.size)
    subject = matting.guided_filter(probability, small) > SUBJECT_ABOVE
    grid = Grid(bounds, subject.shape, photo.size)
    if mask.target == "head":
        subject = _shape_head(subject, small, grid, plan.people[0], everyone)
    elif mask.target == "bust":
        subject = _shape_subject(bust_shape.cut_busts(subject, grid, plan.people, everyone), ARC_RISE["bust"])
    elif mask.target == "group":
        subject = _shape_group(subject, grid, plan.people)
    else:
        subject = _shape_subject(subject, ARC_RISE["subject"])

    smoothing = max(SMOOTHING[mask.target] * max(small.size), LEAST_SMOOTHING_PIXELS)
    subject = _in_one_piece(subject, smoothing)

    brush_masks = brushes.draw_masks(treatment, small, bounds, photo.size)
    if brush_masks:
        alpha = brush_masks.apply_to(Image.fromarray(subject).convert("L"))
        subject = np.asarray(alpha) > images.HALF_OPAQUE

    turn = treatment.turn + targets.upright_turn(plan)
    image = matting.cut_out(part, small, subject, smoothing, turn)
    if not images.visible_box(image):
        return None

    image = light.adjust(image, photo, treatment, may_show_a_face=bool(everyone))
    finished = finish(image, bounds, replace(treatment, turn=0), cutout)  # it has been turned already
    if turn:
        finished = finished._replace(box=sticker_shapes.bounding_box(subject).within(bounds))
    return finished._replace(photo="doubtful" if mask.doubt >= MARKED_FROM else "sure")


def _shape_head(
    subject: np.ndarray, small: Image.Image, grid: Grid, person: Person, everyone: Sequence[Person]
) -> np.ndarray:
    """Return the shape of one person's head."""
    # Gaps are looked for only in the hair: lower down, skin may well have the background's colour.
    is_upper_half = grid.face_coordinates(person).imag < 0
    subject = np.where(is_upper_half, matting.remove_hair_gaps(subject, small), subject)
    subject = sticker_shapes.round_cut_edges(subject, ARC_RISE["head"])
    return head_shape.cut_head(subject, grid, person, everyone)


def _shape_group(subject: np.ndarray, grid: Grid, people: Sequence[Person]) -> np.ndarray:
    """Return the shape of a group, with everyone's face in it even where the mask missed one."""
    for person in people:
        subject = subject | grid.face_oval(person)
    return _shape_subject(subject, ARC_RISE["group"])


def _shape_subject(subject: np.ndarray, arc_rise: float) -> np.ndarray:
    subject = sticker_shapes.remove_specks_and_pinholes(subject)
    return sticker_shapes.round_cut_edges(subject, arc_rise)


def _in_one_piece(subject: np.ndarray, smoothing: float) -> np.ndarray:
    """Return the shape with bridges where it is in pieces, or where smoothing would break it into some."""
    smoothed = filters.gaussian_filter(subject, smoothing, "constant") > matting.EDGE_LEVEL
    pieces = sticker_shapes.remove_specks_and_pinholes(smoothed, SCRAP_BELOW)
    scraps = filters.maximum_filter(smoothed & ~pieces, 3) & ~pieces
    bridges = sticker_shapes.join_pieces(pieces) & ~pieces
    return (subject & ~scraps) | bridges


def _sticker_bounds(
    mask: Mask, probability: np.ndarray, plan: Plan, treatment: Treatment, size: tuple[int, int]
) -> Box | None:
    """Return the part of the photo that holds the subject and all that the user painted in; None if there is neither.

    It has a margin, so the subject touches one of its sides only where the mask itself ends.
    """
    possible = probability > POSSIBLE_ABOVE
    grid = Grid(mask.region, probability.shape, size)
    if mask.target == "head":
        person = plan.people[0]
        possible = (possible & grid.hair_oval(person)) | grid.face_oval(person)
    elif mask.target == "bust":
        possible = bust_shape.cut_busts(possible, grid, plan.people, ())

    boxes = brushes.keep_stroke_boxes(treatment, size)
    if possible.any():
        box = sticker_shapes.bounding_box(possible)
        margin = BOUNDS_MARGIN * max(box.width, box.height) + BOUNDS_MARGIN_CELLS / len(probability)
        boxes.append(targets.grow_box(box, margin, margin).within(mask.region))
    if not boxes:
        return None
    around_all = targets.clip_box(
        left=min(box.left for box in boxes),
        top=min(box.top for box in boxes),
        right=max(box.left + box.width for box in boxes),
        bottom=max(box.top + box.height for box in boxes),
    )
    return images.snap_to_pixels(around_all, size)
