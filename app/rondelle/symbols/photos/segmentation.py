"""Have the segmenter make the mask that a photo's treatment needs, and estimate how far to doubt it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters
from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Mask, PhotoAnalysis
from rondelle.symbols.photos.models import SEGMENTER
from rondelle.symbols.photos.models.roles import Runtime
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.clutter import bars
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.outlines import sticker_shapes, targets
from rondelle.symbols.pictures.outlines.face_geometry import Grid
from rondelle.symbols.treatment import Treatment

MOST_MASKS = 6  # that are stored with one photo; the oldest go first
LEAST_LEFT_BY_BARS = 0.2  # of a region's width and height; with less, the bars themselves must be meant
EDGE_CELLS = 3  # a mask may well be unsure this near to the subject's edge

# The segmenter gets a second pass at a subject that is doubtful, or so small that its edges are coarse.
SECOND_PASS_FROM_DOUBT = 0.1
SMALL_SUBJECT = 0.4  # as a share of the region's side
LIKELY_ABOVE = 0.3  # the probability of the pixels that the second pass closes in on
SECOND_PASS_MARGIN = 0.2  # around those, as a share of their extent

# The doubt that comes from:
DISAGREEMENT_DOUBT = 0.4  # two passes that have nothing in common
MISSED_FACE_DOUBT = 0.5  # a face that the mask misses altogether


class _Segmentation(NamedTuple):
    """A mask that has not been stored yet."""

    region: Box
    probability: np.ndarray
    doubt: float


def add_mask(analysis: PhotoAnalysis, photo: Image.Image, treatment: Treatment, runtime: Runtime) -> PhotoAnalysis:
    """Return the analysis with the mask that this treatment needs."""
    plan = targets.make_plan(treatment, analysis.people, photo.size)
    if not plan.target or analysis.mask_for(plan.target, treatment.box):
        return analysis
    region = _exclude_bars(plan.region, photo)
    if plan.target == "subject":
        found = _segment_subject(photo, region, runtime)
    else:
        found = _segment_people(photo, region, plan, runtime)

    grey = Image.fromarray((found.probability * 255).round().astype(np.uint8))
    mask = Mask(
        target=plan.target,
        box=treatment.box,
        region=found.region,
        image=Blob(raster.encode(grey, "PNG")),
        doubt=round(min(found.doubt, 1.0), 3),
        model=SEGMENTER.name,
    )
    masks = (*analysis.masks, mask)
    return replace(analysis, masks=masks[-MOST_MASKS:])


def _exclude_bars(region: Box, photo: Image.Image) -> Box:
    """Return the region less a screenshot's bars. Between those, the whole photo would be taken for the subject."""
    inside = bars.find_inside(photo)
    if not inside:
        return region
    inside_left, inside_top, inside_right, inside_bottom = inside.pixels
    left = max(inside_left / photo.width, region.left)
    top = max(inside_top / photo.height, region.top)
    right = min(inside_right / photo.width, region.left + region.width)
    bottom = min(inside_bottom / photo.height, region.top + region.height)
    is_wide_enough = right - left > LEAST_LEFT_BY_BARS * region.width
    is_tall_enough = bottom - top > LEAST_LEFT_BY_BARS * region.height
    if is_wide_enough and is_tall_enough:
        return targets.clip_box(left, top, right, bottom)
    return region


def _segment_subject(photo: Image.Image, region: Box, runtime: Runtime) -> _Segmentation:
    """Return the mask of whatever stands out in the region: from the first pass, or from a better second one."""
    probability = SEGMENTER.segment(images.crop_to_shares(photo, region), runtime)
    first = _Segmentation(region, probability, _doubt(probability))
    likely = probability > min(LIKELY_ABOVE, probability.max() / 2)
    if not likely.any():
        return first._replace(doubt=1.0)

    box = sticker_shapes.bounding_box(likely)
    extent = max(box.width, box.height)
    if first.doubt < SECOND_PASS_FROM_DOUBT and extent > SMALL_SUBJECT:
        return first

    margin = SECOND_PASS_MARGIN * extent
    closer = targets.grow_box(box, margin, margin)  # in shares of the region
    second = _segment_mirrored(photo, closer.within(region), runtime)
    if second.doubt > max(first.doubt, SECOND_PASS_FROM_DOUBT):
        return first
    disagreement = _disagreement(first.probability, closer, second.probability)
    return second._replace(doubt=max(second.doubt, DISAGREEMENT_DOUBT * disagreement))


def _segment_mirrored(photo: Image.Image, region: Box, runtime: Runtime) -> _Segmentation:
    """Return the region's mask, made from its mirror image so that the segmenter is less apt to repeat a mistake."""
    mirrored = images.crop_to_shares(photo, region).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    probability = np.fliplr(SEGMENTER.segment(mirrored, runtime))
    return _Segmentation(region, probability, _doubt(probability))


def _disagreement(first: np.ndarray, part: Box, second: np.ndarray) -> float:
    """Return how much the second mask differs from this part of the first: 1 less their intersection over union."""
    same_part = images.crop_to_shares(Image.fromarray(first), part)
    first = np.asarray(same_part.resize(second.shape))
    intersection = np.minimum(first, second).sum()
    union = np.maximum(first, second).sum()
    return float(1 - intersection / max(union, 1))


def _segment_people(photo: Image.Image, region: Box, plan: targets.Plan, runtime: Runtime) -> _Segmentation:
    """Return the mask of a head or a group. The segmenter is shown them upright."""
    is_one_head = plan.target == "head"
    turns = round(plan.people[0].tilt / 90)
    upright = images.crop_to_shares(photo, region).rotate(90 * turns, expand=True)
    probability = np.rot90(SEGMENTER.segment(upright, runtime, is_one_head=is_one_head), -turns)

    grid = Grid(region, probability.shape, photo.size)
    if is_one_head:  # the shoulders will be cut off, so doubt about them does not count
        doubt = _doubt(probability * grid.hair_oval(plan.people[0]))
    else:
        doubt = _doubt(probability)
    most_missed = max(1 - probability[grid.face_oval(person)].mean() for person in plan.people)
    return _Segmentation(region, probability, max(doubt, MISSED_FACE_DOUBT * float(most_missed)))


def _doubt(probability: np.ndarray) -> float:
    """Return the area that is neither subject nor background, away from the edge, as a share of the subject's."""
    subject = probability > sticker_shapes.SUBJECT_ABOVE
    span = 2 * EDGE_CELLS + 1
    edge = filters.maximum_filter(subject, span) & ~filters.minimum_filter(subject, span)
    low, high = SEGMENTER.unsure
    unsure = (probability > low) & (probability < high) & ~edge
    return float(unsure.sum() / max(subject.sum(), 1))
