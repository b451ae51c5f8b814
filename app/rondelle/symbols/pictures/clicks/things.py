"""Find the thing that the user has clicked, to add it to a cut-out or to take it away.

What is found is stored as a lasso, so a saved deck does not depend on how it was found.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.base.geometry import Box
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.clicks import tracing
from rondelle.symbols.pictures.clicks.regions import Region, regions_around
from rondelle.symbols.treatment import Point, Stroke

# Cells along the longer side of the copy that is searched. Art has finer lines to keep to.
PHOTO_CELLS = 360
ART_CELLS = 560
# The search reaches past the cut-out and the click by these shares of their extent:
ADDING_MARGIN = 0.4
REMOVING_MARGIN = 0.02

# A region is likely to be the thing if its border is steep, and it is compact, and neither tiny nor huge.
OUTLINE_STEEPNESS = 10.0  # what the cut-out's present outline counts as, where the region ends at it
LEAST_STEEPNESS = 0.3
COMPACTNESS_POWER = 0.25
AREA_POWER = 0.15
LARGE_PENALTY = 3.0  # for each whole cut-out's worth of area
LARGE_ART_AREA = 0.3  # of the cut-out's. Art has clear borders, so there a larger region is no less likely.
MOST_REMOVED = 0.95  # of the cut-out
BACKGROUND_RIM = 0.5  # what covers this share of the rim of the search is the background, and no thing to add
SIZE_STEP = 1.35  # the sizes on offer differ in area by at least this factor,
LARGE_STEP = 0.03  # or by this share of the cut-out
LEAST_CELLS = 12

# In art, a figure that stands by itself is one thing, whatever colours it has. White in it is likelier to be a gap.
CLEAR_STEEPNESS = 6.0  # of its border
LARGEST_FIGURE = 0.5  # of the cut-out, to be removed
WHITE_FROM = 225  # levels of 255

# The segmenter is shown a square that reaches these shares of the cut-out's extent from the click:
USUAL_REACH = 0.55
CLOSE_REACH = 0.25  # if nothing stood out under the pointer
FAR_REACH = 1.1  # if the thing runs out of the square
CUT_OFF_FROM = 0.1  # the share of a side of the square that the thing then covers

SMOOTHING_CELLS = 1.5  # of a region's border in a photo
SLIVER_CELLS = 2  # what is left between a region and the outline goes with it, if it is no wider than twice this
SLIVER_REACH_CELLS = 8
SMALL_HOLE = 0.25  # of a thing's area
SKY_RIM = 0.15  # a removed area that covers this share of the rim of the search keeps its holes
OVERLAP_CELLS = 4  # across the outline, so that no seam or rim is left there
TRACED_LEVEL = 0.35  # a little outside the region, to take in the pixels that it shares with its neighbours

# Returns a mask from 0 to 1, to be stretched over an RGB image, of what stands out in it; or None without the model.
Segment = Callable[[Image.Image], np.ndarray | None]


class Thing(NamedTuple):
    """The areas that a click may mean."""

    sizes: tuple[Stroke, ...]  # from the smallest to the largest
    best: int  # the index of the likeliest


class _View(NamedTuple):
    """The part of the picture that is searched, as arrays of cells."""

    part: Box
    image: Image.Image
    kept: np.ndarray  # by the cut-out as it is
    free: np.ndarray  # the cells that the click can change
    row: int  # of the click
    column: int


def find_thing(
    picture: Image.Image, kept: Image.Image, point: Point, adds: bool, is_photo: bool, segment: Segment | None = None
) -> Thing | None:
    """Return the thing at a point of a picture, or None if there is nothing there to add or to remove.

    `kept` is a grey image, as large as the picture, of its present cut-out.
    """
    view = _view_around(picture, kept, point, adds, PHOTO_CELLS if is_photo else ART_CELLS)
    if not view:
        return None
    regions = list(regions_around(view.image, view.free, view.row, view.column))
    regions = [region for region in regions if region.mask.sum() >= LEAST_CELLS or not region.border_length]
    regions = [region for region in regions if not _is_too_much(region.mask, view, adds)]

    best = _segment_around(images.on_white(picture), kept, point, view, segment) if adds and segment else None
    if best is None and not regions:
        return None
    if best is None:
        best = _likeliest(regions, view, adds, is_photo).mask
    # The sizes are nested, so that going to the next never does the opposite anywhere.
    smaller = _spaced_out([best, *(region.mask & best for region in reversed(regions))], view)
    larger = _spaced_out([best, *(region.mask | best for region in regions)], view)
    areas = [*reversed(smaller[1:]), *larger]
    lassos = tuple(_lasso_around(area, view, adds, is_photo) for area in areas)
    return Thing(lassos, len(smaller) - 1)


def _view_around(picture: Image.Image, kept: Image.Image, point: Point, adds: bool, cells: int) -> _View | None:
    """Return the cut-out and the click with their surroundings, or None if the click can change nothing."""
    x, y = point[0] * picture.width, point[1] * picture.height
    around_kept = kept.getbbox() or (0, 0, *kept.size)
    left, top = np.minimum(around_kept[:2], (x, y))
    right, bottom = np.maximum(around_kept[2:], (x, y))
    margin = (ADDING_MARGIN if adds else REMOVING_MARGIN) * max(right - left, bottom - top)
    bounds = _clip((left - margin, top - margin, right + margin, bottom + margin), picture.size)
    part = images.to_shares(bounds, picture.size)

    cropped = picture.crop(bounds)
    zoom = cells / max(cropped.size)
    size = (max(2, round(cropped.width * zoom)), max(2, round(cropped.height * zoom)))
    small = cropped.resize(size, Image.Resampling.BILINEAR).convert("RGBA")
    is_kept = np.asarray(kept.crop(bounds).resize(size, Image.Resampling.BILINEAR)) > images.HALF_OPAQUE
    is_opaque = np.asarray(small.getchannel("A")) > images.HALF_OPAQUE
    free = is_opaque & ~is_kept if adds else is_kept

    # A click on the very outline may fall into a cell on its other side.
    rows, columns = np.nonzero(free)
    distances = np.hypot(columns + 0.5 - (x - bounds[0]) * zoom, rows + 0.5 - (y - bounds[1]) * zoom)
    if distances.min(initial=math.inf) > OVERLAP_CELLS:
        return None
    nearest = distances.argmin()
    return _View(part, images.on_white(small), is_kept, free, int(rows[nearest]), int(columns[nearest]))


def _clip(bounds: Sequence[float], size: tuple[int, int]) -> images.Bounds:
    """Return the whole pixels that these bounds touch, in an image of this size."""
    left, top, right, bottom = bounds
    return max(int(left), 0), max(int(top), 0), min(math.ceil(right), size[0]), min(math.ceil(bottom), size[1])


def _is_too_much(area: np.ndarray, view: _View, adds: bool) -> bool:
    """Return whether the click would add the whole background, or remove the whole cut-out."""
    if adds:
        return bool(_rim(area).mean() > BACKGROUND_RIM)
    return bool(area.sum() > MOST_REMOVED * view.kept.sum())


def _rim(mask: np.ndarray) -> np.ndarray:
    return np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])


def _likeliest(regions: Sequence[Region], view: _View, adds: bool, is_photo: bool) -> Region:
    """Return the one of these nested regions that the user is most likely to mean."""
    largest = regions[-1]
    stands_alone = not largest.border_length or (adds and largest.steepness >= CLEAR_STEEPNESS)
    is_one_of_several = adds or largest.mask.sum() <= LARGEST_FIGURE * view.kept.sum()
    is_on_white = np.asarray(view.image)[view.row, view.column].min() >= WHITE_FROM
    if not is_photo and stands_alone and is_one_of_several and not is_on_white:
        return largest
    return max(regions, key=lambda region: _likelihood(region, view, is_photo))


def _likelihood(region: Region, view: _View, is_photo: bool) -> float:
    """Return a number that is the higher, the more the region looks like one whole thing."""
    area = np.count_nonzero(region.mask)
    perimeter = _border_length(np.pad(region.mask, 1))
    along_outline = _border_length(region.mask) - region.border_length
    steepness = (region.steepness * region.border_length + OUTLINE_STEEPNESS * along_outline) / perimeter
    compactness = area / perimeter**2
    share = area / max(int(view.kept.sum()), 1)
    penalty = LARGE_PENALTY * (share if is_photo else min(share, LARGE_ART_AREA))
    size = share**AREA_POWER * math.exp(-penalty)
    return float((LEAST_STEEPNESS + steepness) * compactness**COMPACTNESS_POWER * size)


def _border_length(mask: np.ndarray) -> int:
    return int(np.count_nonzero(np.diff(mask, axis=0)) + np.count_nonzero(np.diff(mask, axis=1)))


def _segment_around(
    photo: Image.Image, kept: Image.Image, point: Point, view: _View, segment: Segment
) -> np.ndarray | None:
    """Return the thing at the click as the segmenter sees it, or None. Colour would take a zebra for stripes."""
    left, top, right, bottom = kept.getbbox() or (0, 0, *kept.size)
    extent = max(right - left, bottom - top)
    x, y = point[0] * photo.width, point[1] * photo.height

    def look(reach: float) -> tuple[np.ndarray | None, bool]:
        """Return what stands out at the click, and whether it runs out of the square that was looked at."""
        half = reach * extent
        bounds = _clip((x - half, y - half, x + half, y + half), photo.size)
        square = photo.crop(bounds)
        probability = segment(square)
        if probability is None:
            return None, False
        placed = Image.new("F", photo.size, math.nan)
        placed.paste(Image.fromarray(probability).resize(square.size, Image.Resampling.BILINEAR), bounds)
        in_view = np.asarray(images.crop_to_shares(placed, view.part).resize(view.image.size, Image.Resampling.NEAREST))
        pieces, _ = masks.label(masks.open_by_disc((in_view > 0.5) & view.free, SLIVER_CELLS))
        if not pieces[view.row, view.column]:
            return None, False
        thing = pieces == pieces[view.row, view.column]
        cut_cells = np.count_nonzero(masks.dilate(thing) & np.isnan(in_view))
        return thing, bool(cut_cells > CUT_OFF_FROM * math.sqrt(np.count_nonzero(~np.isnan(in_view))))

    thing, is_cut_off = look(USUAL_REACH)
    if thing is None or is_cut_off:
        thing, is_cut_off = look(FAR_REACH if is_cut_off else CLOSE_REACH)
    return None if is_cut_off else thing


def _spaced_out(areas: Sequence[np.ndarray], view: _View) -> list[np.ndarray]:
    """Return the first of these masks, and each that is clearly larger or smaller than the last one taken."""
    taken = [areas[0]]
    for area in areas:
        smaller, larger = sorted((np.count_nonzero(area), np.count_nonzero(taken[-1])))
        differs = larger >= SIZE_STEP * smaller or larger - smaller > LARGE_STEP * view.kept.sum()
        if differs and smaller >= LEAST_CELLS:
            taken.append(area)
    return taken


def _lasso_around(area: np.ndarray, view: _View, adds: bool, is_photo: bool) -> Stroke:
    """Return the stroke that adds or removes an area, and leaves a clean outline."""
    overlap = masks.dilate_by_disc(area, OVERLAP_CELLS) & ~view.free
    if is_photo:  # in art, what is thin or jagged was drawn so
        rest = masks.open_by_disc(view.free & ~area, SLIVER_CELLS)
        slivers = view.free & ~rest & masks.dilate(area, SLIVER_REACH_CELLS)
        overlap = masks.dilate_by_disc(area | slivers, OVERLAP_CELLS) & ~view.free
        smooth = filters.gaussian_filter(area | slivers | overlap, SMOOTHING_CELLS) > 0.5
        if smooth.sum() >= LEAST_CELLS:
            area = smooth
    area = area | overlap
    # A print on a ball belongs to it, but a bird does not belong to the sky, nor a drawing to the white around it.
    if adds or (is_photo and _rim(area).mean() < SKY_RIM):
        holes, _ = masks.label(masks.fill_holes(area) & ~area)
        is_small = np.bincount(holes.ravel()) < SMALL_HOLE * np.count_nonzero(area)
        area = area | (is_small[holes] & (holes > 0))
    loops = tracing.trace(masks.dilate(area) if area.sum() < LEAST_CELLS else area, view.part, TRACED_LEVEL)
    return Stroke.lasso([point for loop in loops for point in loop], adds)
