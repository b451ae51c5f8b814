"""Make the mask of whatever stands out in a photo, as one piece."""

import numpy as np

from rondelle.base import filters, masks
from rondelle.base.geometry import Box
from rondelle.symbols.photos import views
from rondelle.symbols.photos.views import Segmentation, View, Viewer
from rondelle.symbols.pictures.outlines import sticker, sticker_shapes, targets
from rondelle.symbols.pictures.outlines.sticker_shapes import SUBJECT_ABOVE

SIDE = 256  # of each view, in pixels. Smaller ones are much worse at finding a subject.

# A subject gets a second, closer view if it is unsure, or so small that its edges are coarse.
SECOND_VIEW_FROM_UNSURE = 0.04
SMALL_SUBJECT = 0.4  # as a share of the region's side
LIKELY_ABOVE = 0.3  # the probability of the cells that the second view closes in on
CLOSER_MARGIN = 0.18  # around those, as a share of their extent
SURE_SHARE = 0.9  # of the highest probability
# Several pieces are a row if they are so many times as long as wide, and so much longer than the largest alone.
ROW_FROM = 2.5
ROW_LONGER = 1.4
LARGE_PIECE_FROM = 0.3  # of the main piece's area: the user is told if so much was left out, or joined on


def segment(viewer: Viewer, region: Box) -> Segmentation:
    """Return the mask of the main thing that stands out in the region."""
    first = viewer.view(region, SIDE)
    likely = first.probability > min(LIKELY_ABOVE, first.probability.max() / 2)
    if not likely.any():
        return Segmentation(first.region, first.probability, doubt=1.0)

    main = _main_thing(likely, first.probability, viewer.size_of(first.region))
    found = _take_closer_view(viewer, first, sticker_shapes.bounding_box(main))
    subject = found.probability > SUBJECT_ABOVE
    if not subject.any():
        return found._replace(doubt=1.0)

    if found.doubt >= sticker.MARKED_FROM:  # then what lies beside it is more likely a mistake than a part of it
        kept = _main_piece(subject, found.probability)
    else:
        kept = _main_thing(subject, found.probability, viewer.size_of(found.region))
    near_kept = filters.maximum_filter(kept, 2 * views.EDGE_CELLS + 1)
    others = filters.maximum_filter(subject & ~near_kept, 2 * views.EDGE_CELLS + 1) & ~near_kept
    probability = np.where(others, 0, found.probability)

    seen = first.probability > SUBJECT_ABOVE
    left_out = max(_share_left_out(seen, main), _share_left_out(subject, kept))
    joined_on = _share_left_out(kept, sticker_shapes.largest_piece(kept))
    doubt = found.doubt
    if max(left_out, joined_on) >= LARGE_PIECE_FROM or viewer.is_dark(found.region):
        doubt = max(doubt, sticker.MARKED_FROM)
    return Segmentation(found.region, probability, doubt, _boxes_of_pieces(seen, first.region))


def _take_closer_view(viewer: Viewer, first: View, box: Box) -> Segmentation:
    """Return what the first view and a closer one of this box of it agree on; or the first alone, if that will do."""
    extent = max(box.width, box.height)
    unsure = views.unsure_share(first.probability)
    if unsure < SECOND_VIEW_FROM_UNSURE and extent > SMALL_SUBJECT:
        return Segmentation(first.region, first.probability, unsure)

    margin = CLOSER_MARGIN * extent
    closer = targets.grow_box(box, margin, margin).within(first.region)
    opinions = [first.over(closer), viewer.view(closer, SIDE, is_varied=True).over(closer)]
    probability = views.agreed(opinions)
    if views.disagreement(*opinions) >= views.GREAT_DIFFERENCE:  # what they share is a scrap, and no use as a sticker
        probability = np.nan_to_num(min(opinions, key=views.unsure_share))
    return Segmentation(closer, probability, views.doubt_of(probability, opinions))


def _main_piece(subject: np.ndarray, probability: np.ndarray) -> np.ndarray:
    """Return the piece of a shape that has the largest sure part."""
    core = sticker_shapes.largest_piece(subject & (probability >= SURE_SHARE * probability.max()))
    return sticker_shapes.pieces_touching(subject, core)


def _main_thing(subject: np.ndarray, probability: np.ndarray, size: tuple[float, float]) -> np.ndarray:
    """Return the main piece of a shape, with those that are close enough to be joined to it.

    `size` is that of its region, in pixels. A row of things is not joined, since each of them would print tiny.
    """
    main = _main_piece(subject, probability)
    joined = sticker_shapes.join_pieces(sticker_shapes.remove_specks_and_pinholes(subject) | main)
    cluster = subject & sticker_shapes.pieces_touching(joined, main)
    is_a_row = _elongation(cluster, size) > max(ROW_FROM, ROW_LONGER * _elongation(main, size))
    return main if is_a_row else cluster


def _elongation(subject: np.ndarray, size: tuple[float, float]) -> float:
    """Return a shape's longer side over its shorter."""
    box = sticker_shapes.bounding_box(subject)
    shorter, longer = sorted((box.width * size[0], box.height * size[1]))
    return longer / shorter


def _share_left_out(subject: np.ndarray, kept: np.ndarray) -> float:
    return float((subject & ~kept).sum() / max((subject & kept).sum(), 1))


def _boxes_of_pieces(subject: np.ndarray, region: Box) -> tuple[Box, ...]:
    """Return a box in the photo around each piece that is more than a speck, from left to right; or none for one."""
    labels, count = masks.label(sticker_shapes.remove_specks_and_pinholes(subject))
    if count < 2:
        return ()
    boxes = [sticker_shapes.bounding_box(labels == number).within(region) for number in range(1, count + 1)]
    return tuple(sorted(targets.grow_box(box, 0, 0) for box in boxes))
