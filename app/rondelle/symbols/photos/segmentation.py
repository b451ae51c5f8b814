"""Have the segmenter make the mask that a photo's treatment needs."""

from dataclasses import replace

import numpy as np
from PIL import Image

from rondelle.base import filters
from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.symbols.model import Mask, PhotoAnalysis, Treatment
from rondelle.symbols.photos.models import SEGMENTER
from rondelle.symbols.photos.models.roles import Runtime
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.clutter import bars
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.outlines import sticker_shapes, targets

EDGE_PIXELS = 3  # of a mask, within which it may well be unsure
LOOK_AGAIN_FROM = 0.1  # doubt
SMALL_SUBJECT = 0.4  # of the region's side: a subject that spans less is looked at again, for its edges
CLOSER_MARGIN = 0.2  # of the subject's size
LIKELY_FROM = 0.3
DISAGREEMENT_WEIGHT = 0.4
MOST_MASKS = 6


def add_mask(known: PhotoAnalysis, photo: Image.Image, treatment: Treatment, runtime: Runtime) -> PhotoAnalysis:
    """Return the analysis with the mask that this treatment needs."""
    aim = targets.make_plan(treatment, known.people, photo.size)
    if not aim.target or known.mask_for(aim.target, treatment.box):
        return known
    region = _clear_of_bars(aim.region, photo)
    if aim.target == "subject":
        region, soft, doubt = _subject(photo, region, runtime)
    else:
        soft, doubt = _people(photo, aim._replace(region=region), runtime)
    image = Blob(raster.encode(Image.fromarray((soft * 255).round().astype(np.uint8)), "PNG"))
    mask = Mask(aim.target, treatment.box, region, image, round(min(doubt, 1.0), 3), SEGMENTER.name)
    return replace(known, masks=(*known.masks, mask)[-MOST_MASKS:])


def _clear_of_bars(region: Box, photo: Image.Image) -> Box:
    """In a screenshot, the network would take the whole photo for the subject."""
    if not (inside := bars.find_inside(photo)):
        return region
    low = np.maximum(np.divide(inside.pixels[:2], photo.size), region[:2])
    high = np.minimum(np.divide(inside.pixels[2:], photo.size), np.add(region[:2], region[2:]))
    return targets.clip_box(*low.tolist(), *high.tolist()) if (high - low > np.divide(region[2:], 5)).all() else region


def _subject(photo: Image.Image, region: Box, runtime: Runtime) -> tuple[Box, np.ndarray, float]:
    """A second look, closer and mirrored, often settles a doubt."""
    first = SEGMENTER.segment(images.crop_to_shares(photo, region), runtime)
    doubt, likely = _doubt(first), first > min(LIKELY_FROM, first.max() / 2)
    if not likely.any():
        return region, first, 1.0
    span = sticker_shapes.bounds(likely)
    if doubt < LOOK_AGAIN_FROM and max(span.width, span.height) > SMALL_SUBJECT:
        return region, first, doubt
    pad = CLOSER_MARGIN * max(span.width, span.height)
    closer = targets.clip_box(
        span.left - pad, span.top - pad, span.left + span.width + pad, span.top + span.height + pad
    )
    mirrored = images.crop_to_shares(photo, closer.within(region)).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    second = SEGMENTER.segment(mirrored, runtime)[:, ::-1]
    earlier = np.asarray(images.crop_to_shares(Image.fromarray(first), closer).resize(second.shape))
    agreement = np.minimum(earlier, second).sum() / max(np.maximum(earlier, second).sum(), 1)
    unsettled = DISAGREEMENT_WEIGHT * float(1 - agreement)
    if (second_doubt := _doubt(second)) <= max(doubt, LOOK_AGAIN_FROM):
        return closer.within(region), second, max(second_doubt, unsettled)
    return region, first, doubt


def _people(photo: Image.Image, aim: targets.Plan, runtime: Runtime) -> tuple[np.ndarray, float]:
    """The network sees them upright. Of a head, only what it says of the head counts."""
    turns = round(aim.people[0].tilt / 90)
    upright = images.crop_to_shares(photo, aim.region).rotate(90 * turns, expand=True)
    soft = np.rot90(SEGMENTER.segment(upright, runtime, is_one_head=aim.target == "head"), -turns)
    grid = sticker_shapes.Grid(aim.region, soft.shape, photo.size)
    missed = max(1 - soft[sticker_shapes.face_oval(grid, person)].mean() for person in aim.people)
    near = sticker_shapes.head_room(grid, aim.people[0]) if aim.target == "head" else True
    return soft, max(_doubt(soft * near), float(missed) / 2)


def _doubt(soft: np.ndarray) -> float:
    """What is neither subject nor background, and not just its edge, as a share of the subject."""
    solid = soft > sticker_shapes.HALF
    edge = filters.maximum_filter(solid, 2 * EDGE_PIXELS + 1) & ~filters.minimum_filter(solid, 2 * EDGE_PIXELS + 1)
    return float(((soft > SEGMENTER.unsure[0]) & (soft < SEGMENTER.unsure[1]) & ~edge).sum() / max(solid.sum(), 1))
