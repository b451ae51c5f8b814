"""Show the segmenter a part of a photo, and compare what it makes of several such views.

It errs in other ways with another crop, size or mirror image. So what the views agree on is better than any one of
them, and where they differ the mask is not to be trusted.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters
from rondelle.base.geometry import Box
from rondelle.symbols.photos.models import SEGMENTER
from rondelle.symbols.photos.models.roles import Runtime
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.clutter import bars
from rondelle.symbols.pictures.outlines import sticker, sticker_shapes, targets
from rondelle.symbols.pictures.outlines.sticker_shapes import SUBJECT_ABOVE

CELLS = 256  # along each side of a mask that is made from several views
EDGE_CELLS = 3  # a mask may well be unsure this near to the subject's edge
LEAST_LEFT_BY_BARS = 0.2  # of a region's width and height; with less, the bars themselves must be meant
LIFTED_MEAN = 0.3  # of white: a darker part of a photo is brightened to this for a second opinion
DARK_BELOW = 0.15
DARKEST_MEAN = 0.02
TORN = (0.25, 0.75)  # probabilities that could fall either way
TORN_SHARE_FROM = 0.14
UNSURE_RESULT_FROM = 0.17  # its `unsure_share`, which is higher than one view's wherever they differ a little

# The `disagreement` of two views from which:
CLEAR_DIFFERENCE = 0.15  # the user is asked to check the result
GREAT_DIFFERENCE = 0.4  # a frame is the safer choice


class View(NamedTuple):
    """How likely each cell in a region of a photo is to belong to what stands out there."""

    region: Box
    probability: np.ndarray

    def over(self, region: Box, cells: int = CELLS) -> np.ndarray:
        """Return the probabilities on a grid over another region, with NaN where this view does not reach."""
        return sticker_shapes.resample(self.probability, self.region, region, (cells, cells), outside=math.nan)


class Segmentation(NamedTuple):
    """A mask that has not been stored yet. Its fields are those of `Mask`."""

    region: Box
    probability: np.ndarray
    doubt: float
    pieces: tuple[Box, ...] = ()


class Viewer:
    """Takes views of one RGB photo."""

    def __init__(self, photo: Image.Image, runtime: Runtime) -> None:
        self.size = photo.size
        self._photo = photo
        self._runtime = runtime
        inside = bars.find_inside(photo)
        self._inside_bars = images.to_shares(inside.pixels, photo.size) if inside else None

    def view(self, region: Box, side: int, turns: int = 0, is_varied: bool = False) -> View:
        """Segment a region at this side in pixels, after turning it anticlockwise by so many right angles.

        A varied view is of the mirror image, with its shadows lifted, so that it is less apt to repeat a mistake.
        """
        region = self._without_bars(region)
        part = images.crop_to_shares(self._photo, region).rotate(90 * turns, expand=True)
        if is_varied:
            part = _lift_shadows(images.fit_within(part, 2 * side, quickly=True))
            part = part.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        probability = SEGMENTER.segment(part, side, self._runtime)
        if is_varied:
            probability = np.fliplr(probability)
        return View(region, np.rot90(probability, -turns))

    def size_of(self, region: Box) -> tuple[float, float]:
        """Return a region's width and height in pixels."""
        return region.width * self.size[0], region.height * self.size[1]

    def colours(self, region: Box, cells: int) -> np.ndarray:
        """Return the photo's colours, from 0 to 255, on a grid over a region."""
        part = images.crop_to_shares(self._photo, region)
        return np.asarray(part.resize((cells, cells), Image.Resampling.BOX), np.float32)

    def is_dark(self, region: Box) -> bool:
        """Return whether a region is so dark that the segmenter may overlook parts of its subject."""
        return bool(self.colours(region, 1).mean() / 255 < DARK_BELOW)

    def _without_bars(self, region: Box) -> Box:
        """Return the region less a screenshot's bars. Between those, the whole photo would be taken for the subject."""
        inside = self._inside_bars
        if not inside:
            return region
        left = max(inside.left, region.left)
        top = max(inside.top, region.top)
        right = min(inside.left + inside.width, region.left + region.width)
        bottom = min(inside.top + inside.height, region.top + region.height)
        is_wide_enough = right - left > LEAST_LEFT_BY_BARS * region.width
        is_tall_enough = bottom - top > LEAST_LEFT_BY_BARS * region.height
        if is_wide_enough and is_tall_enough:
            return targets.clip_box(left, top, right, bottom)
        return region


def agreed(opinions: Sequence[np.ndarray]) -> np.ndarray:
    """Return what two views agree on: their geometric mean, which is low if either is, or else the one that reaches."""
    return np.nan_to_num(np.sqrt(np.fmin(*opinions) * np.fmax(*opinions)))


def disagreement(one: np.ndarray, other: np.ndarray) -> float:
    """Return the share of all that two views take for the subject, on which they really differ.

    An edge that lies a cell or two further out is no difference.
    """
    area = np.isfinite(one) & np.isfinite(other)
    in_one = (one > SUBJECT_ABOVE) & area
    in_other = (other > SUBJECT_ABOVE) & area
    span = 2 * EDGE_CELLS + 1
    only_in_one = in_one & ~filters.maximum_filter(in_other, span)
    only_in_other = in_other & ~filters.maximum_filter(in_one, span)
    return float((only_in_one | only_in_other).sum() / max((in_one | in_other).sum(), 1))


def doubt_of(result: np.ndarray, opinions: Sequence[np.ndarray], area: np.ndarray | bool = True) -> float:
    """Return the doubt about a mask that was made from two views, within an area.

    A frame is safer if the views have little in common, or if even the surer of them is often torn. A mark is due
    if they clearly differ, or leave haze.
    """
    one, other = (np.where(np.isfinite(opinion), opinion, result) * area for opinion in opinions)
    difference = disagreement(one, other)
    if difference >= GREAT_DIFFERENCE or min(unsure_share(one, TORN), unsure_share(other, TORN)) >= TORN_SHARE_FROM:
        return sticker.FRAMED_FROM
    if difference >= CLEAR_DIFFERENCE or unsure_share(result * area) >= UNSURE_RESULT_FROM:
        return sticker.MARKED_FROM
    return 0.0


def unsure_share(probability: np.ndarray, between: tuple[float, float] | None = None) -> float:
    """Return the area that is neither subject nor background, away from the edge, as a share of the subject's."""
    subject = probability > SUBJECT_ABOVE
    span = 2 * EDGE_CELLS + 1
    edge = filters.maximum_filter(subject, span) & ~filters.minimum_filter(subject, span)
    low, high = between or SEGMENTER.unsure
    unsure = (probability > low) & (probability < high) & ~edge
    return float(unsure.sum() / max(subject.sum(), 1))


def _lift_shadows(image: Image.Image) -> Image.Image:
    """Return a dark RGB image brightened by a gamma curve, and any other as it is."""
    mean = max(float(np.asarray(image).mean()) / 255, DARKEST_MEAN)
    if mean >= LIFTED_MEAN:
        return image
    gamma = math.log(LIFTED_MEAN) / math.log(mean)
    return image.point(lambda level: round(255 * (level / 255) ** gamma))
