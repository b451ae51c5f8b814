"""Cut a photo out by its stored mask. No model is needed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.base.geometry import Box
from rondelle.symbols import Cutout
from rondelle.symbols.model import Mask, Person, Treatment
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.outlines import brushes, matting, sticker_shapes, targets
from rondelle.symbols.pictures.outlines.finish import Outline, finish
from rondelle.symbols.pictures.outlines.targets import Plan
from rondelle.symbols.silhouette import hull_of

STICKER_SIDE = 900
WORKING_SIDE = 360
HEAD_SMOOTHING, SMOOTHING = 0.008, 0.004  # of the longer side
LEAST_SMOOTHING = 1.0  # pixels
# Where it leaves the photo, a sticker ends in an arc that rises by this share of its width.
HEAD_ARC, GROUP_ARC, SUBJECT_ARC = 0.4, 0.3, 0.2
WINDOW_MARGIN = 0.04
FAINT_FROM = 0.25  # of a mask: the window holds all this, since the guided filter may take it in
DOUBTFUL_FROM = 0.1
FRAMED_FROM = 0.22  # doubt at which `auto` does not cut out
# Of the region that was looked at:
NOTHING_FOUND_BELOW = 0.01
NO_BACKGROUND_FROM = 0.85
CLOSE_UP_RIM = 0.35  # of its rim
SCATTERED_BELOW = 0.55  # of the hull of several pieces
GROUP_GAP_PIXELS = 7  # of a mask
SMALLEST_FACE_IN_GROUP = 0.09  # of the sticker's longer side


def soft_of(mask: Mask) -> np.ndarray:
    return np.asarray(raster.decode(mask.image.read()).image.convert("L"), np.float32) / 255


def is_worth_cutting(mask: Mask, soft: np.ndarray, aim: Plan, size: tuple[int, int]) -> bool:
    """Or would a frame be the safer choice?"""
    solid = sticker_shapes.tidied(soft > sticker_shapes.HALF)
    if mask.doubt >= FRAMED_FROM or solid.mean() < NOTHING_FOUND_BELOW:
        return False
    if mask.target == "head":  # a close-up, whose crown and chin the photo has already cut off
        return aim.people[0].height * max(size) < NO_BACKGROUND_FROM * min(size)
    if mask.target == "group":  # on a card, people who stand apart would pass for two symbols
        return (
            masks.label(filters.maximum_filter(solid, GROUP_GAP_PIXELS))[1] == 1 and solid.mean() < NO_BACKGROUND_FROM
        )
    is_scattered = masks.label(solid)[1] > 1 and solid.sum() < SCATTERED_BELOW * hull_of(solid).sum()
    rim = np.concatenate([solid[1], solid[-2], solid[:, 1], solid[:, -2]])
    is_close_up = solid.mean() >= NO_BACKGROUND_FROM or rim.mean() >= CLOSE_UP_RIM
    return not (is_close_up or is_scattered)


def outline(
    photo: Image.Image, mask: Mask, soft: np.ndarray, aim: Plan, everyone: Sequence[Person], treatment: Treatment
) -> Outline | None:
    """Return the subject of an RGB photo, cut out by its mask; or None if nothing is left."""
    if not (window := _window(soft, mask, aim, treatment, photo.size)):
        return None
    part = images.crop_to_shares(photo, window, STICKER_SIDE)
    working = images.fit_within(part, WORKING_SIDE, quickly=True)
    solid = matting.guided(_over(window, working.size, soft, mask.region), working) > sticker_shapes.HALF
    grid = sticker_shapes.Grid(window, solid.shape, photo.size)
    if mask.target == "head":
        (person,) = aim.people
        solid = np.where(grid.about(person).imag < 0, matting.without_gaps(solid, working), solid)
        solid = sticker_shapes.head(sticker_shapes.rounded_off(solid, HEAD_ARC), grid, person, everyone)
    else:
        for person in aim.people if mask.target == "group" else ():
            solid |= sticker_shapes.face_oval(grid, person)
        solid = sticker_shapes.rounded_off(
            sticker_shapes.tidied(solid), GROUP_ARC if mask.target == "group" else SUBJECT_ARC
        )
    if marks := brushes.draw_masks(treatment, working, window, photo.size):
        solid = np.asarray(marks.apply_to(Image.fromarray(solid).convert("L"))) > images.HALF_OPAQUE
    smoothing = max((HEAD_SMOOTHING if mask.target == "head" else SMOOTHING) * max(working.size), LEAST_SMOOTHING)
    image = matting.lifted(part, working, solid, smoothing, treatment.turn + targets.upright_turn(aim))
    if not images.visible_box(image):
        return None
    longer_side = max(window.width * photo.width, window.height * photo.height)
    faces_are_lost = mask.target == "group" and (
        min(person.height for person in aim.people) * max(photo.size) < SMALLEST_FACE_IN_GROUP * longer_side
    )
    is_doubtful = faces_are_lost or mask.doubt >= DOUBTFUL_FROM
    cutout: Cutout = "head" if mask.target == "head" else "subject"
    finished = finish(image, window, replace(treatment, turn=0), cutout)  # it has been turned already
    return finished._replace(photo="doubtful" if is_doubtful else "sure")


def _window(soft: np.ndarray, mask: Mask, aim: Plan, treatment: Treatment, size: tuple[int, int]) -> Box | None:
    """Around the subject and what was painted in. The subject touches a side only where the mask itself ends."""
    likely = soft > FAINT_FROM
    if mask.target == "head":
        grid = sticker_shapes.Grid(mask.region, soft.shape, size)
        likely = (likely & sticker_shapes.head_room(grid, aim.people[0])) | sticker_shapes.face_oval(
            grid, aim.people[0]
        )
    boxes = brushes.keep_stroke_boxes(treatment, size)
    if likely.any():
        left, top, width, height = sticker_shapes.bounds(likely)
        margin = WINDOW_MARGIN * max(width, height) + 2 / len(soft)
        found = targets.clip_box(left - margin, top - margin, left + width + margin, top + height + margin)
        boxes.append(found.within(mask.region))
    if not boxes:
        return None
    edges = np.array([(box.left, box.top, box.left + box.width, box.top + box.height) for box in boxes])
    return images.snap_to_pixels(targets.clip_box(*edges[:, :2].min(0), *edges[:, 2:].max(0)), size)


def _over(window: Box, size: tuple[int, int], soft: np.ndarray, region: Box) -> np.ndarray:
    """The mask of a region, as it lies over a window of so many pixels."""
    padded = np.pad(np.pad(soft, 1, "edge"), 1)  # a window is rounded to pixels, and may reach a little further
    across, down = soft.shape[1] / region.width, soft.shape[0] / region.height
    left, top = (window.left - region.left) * across + 2, (window.top - region.top) * down + 2
    extent = left, top, left + window.width * across, top + window.height * down
    return np.asarray(
        Image.fromarray(padded).transform(size, Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR)
    )
