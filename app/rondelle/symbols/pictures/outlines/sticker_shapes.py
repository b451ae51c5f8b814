"""Clean up a sticker's shape, which is a boolean array: no specks, no pinholes and no ruler-straight edge."""

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.base.geometry import Box

SUBJECT_ABOVE = 0.5  # a pixel with a higher probability belongs to the subject
# As shares of the largest piece's area:
SPECK_BELOW = 0.12
PINHOLE_BELOW = 0.006

JOINED_WITHIN = 0.06  # of a shape's longer side
BRIDGE_SLACK = 0.3  # of that; the more, the wider a bridge

EDGE_CELLS = 3  # a shape that comes this near to a side of its array is taken to be cut off there
SHORTEST_ROUNDED_EDGE = 0.04  # as a share of the array's longer side
MOST_ARC_RISE = 0.3  # as a share of the shape's height


def bounding_box(subject: np.ndarray) -> Box:
    """Return the box around a shape that is not empty, in shares of its array."""
    rows = np.flatnonzero(subject.any(axis=1)).tolist()
    columns = np.flatnonzero(subject.any(axis=0)).tolist()
    height, width = subject.shape
    return Box(
        left=columns[0] / width,
        top=rows[0] / height,
        width=(columns[-1] + 1 - columns[0]) / width,
        height=(rows[-1] + 1 - rows[0]) / height,
    )


def count_pieces(subject: np.ndarray) -> int:
    """Return how many separate pieces the shape has."""
    _, count = masks.label(subject)
    return count


def largest_piece(subject: np.ndarray) -> np.ndarray:
    """Return the shape's largest connected piece."""
    pieces, _ = masks.label(subject)
    areas = np.bincount(pieces[subject], minlength=1)
    return subject & (pieces == areas.argmax())


def pieces_touching(subject: np.ndarray, area: np.ndarray) -> np.ndarray:
    """Return those of the shape's connected pieces that have a cell in this area."""
    return masks.parts_touching(subject, area, diagonally=False)


def remove_specks_and_pinholes(subject: np.ndarray, speck_below: float = SPECK_BELOW) -> np.ndarray:
    """Return the shape without its small separate pieces, and with its small holes filled."""
    pieces, _ = masks.label(subject)
    areas = np.bincount(pieces[subject], minlength=2)
    is_kept = areas >= max(speck_below * areas.max(), 1)
    subject = is_kept[pieces]

    holes, _ = masks.label(masks.fill_holes(subject) & ~subject)
    is_pinhole = np.bincount(holes.ravel()) < PINHOLE_BELOW * areas.max()
    is_pinhole[0] = False  # label 0 is all that is not a hole
    return subject | is_pinhole[holes]


def join_pieces(subject: np.ndarray) -> np.ndarray:
    """Return the shape with a bridge to each piece that lies close to its largest, or to one that has been joined."""
    if count_pieces(subject) < 2:
        return subject
    widest = _widest_joined_gap(subject)
    while True:
        joined = largest_piece(subject)
        others = subject & ~joined
        if not others.any():
            return subject
        # Between two pieces, the distances to them add up to little more than the gap.
        detour = masks.distance_to(joined, 2 * widest) + masks.distance_to(others, 2 * widest)
        gap = float(detour.min())
        if gap > widest:
            return subject
        subject = subject | (detour < gap + BRIDGE_SLACK * widest + 2)


def holds_together(subject: np.ndarray) -> bool:
    """Return whether a shape can be made one piece. On a card, pieces that lie apart would pass for two symbols."""
    return count_pieces(join_pieces(subject)) == 1


def _widest_joined_gap(subject: np.ndarray) -> float:
    """Return how far apart, in cells, two pieces of a shape that is not empty may lie and still make one sticker."""
    box = bounding_box(subject)
    return JOINED_WITHIN * max(box.width * subject.shape[1], box.height * subject.shape[0])


def round_cut_edges(subject: np.ndarray, rise_per_width: float) -> np.ndarray:
    """Return the shape with an arc in place of each straight edge where it runs off its array."""
    rounded = subject.copy()
    for turns in range(4):
        # Each side takes its turn at the bottom. np.rot90 gives a view, so carving in that changes `rounded`.
        turned = np.rot90(subject, turns)
        for columns in _cut_edges_at_bottom(turned):
            _carve_arc(turned, np.rot90(rounded, turns), columns, rise_per_width)
    return rounded


def _cut_edges_at_bottom(subject: np.ndarray) -> list[slice]:
    """Return the runs of columns in which the shape reaches the bottom of its array, except for short ones."""
    touching = subject[-EDGE_CELLS:].max(axis=0)
    # A dilation and then an erosion join runs that have only a narrow gap between them.
    span = 2 * EDGE_CELLS + 1
    dilated = np.pad(filters.maximum_filter(touching, span), 1)
    touching = filters.minimum_filter(dilated, span)[1:-1] | subject[-1]

    labels, _ = masks.label(touching[None])
    runs = [columns for _, columns in masks.find_objects(labels)]
    shortest = SHORTEST_ROUNDED_EDGE * max(subject.shape)
    return [run for run in runs if run.stop - run.start > shortest]


def _carve_arc(subject: np.ndarray, rounded: np.ndarray, run: slice, rise_per_width: float) -> None:
    """Clear from `rounded` what lies outside half an ellipse that stands on this run of the bottom row."""
    top_row = int(subject[:, run].any(axis=1).argmax())
    height = len(subject) - top_row
    width = run.stop - run.start
    rise = max(EDGE_CELLS, round(min(rise_per_width * width, MOST_ARC_RISE * height)))

    # The ellipse spans all that is joined to the run within those rows, so that it leaves no step.
    bottom_rows = subject[-rise:]
    pieces, _ = masks.label(bottom_rows)
    joined = bottom_rows & np.isin(pieces, pieces[-EDGE_CELLS:, run])
    columns = np.flatnonzero(joined.any(axis=0))
    middle = (columns[0] + columns[-1]) / 2
    half_width = np.ptp(columns) / 2 + 1
    depth = max(len(joined) - EDGE_CELLS + 1, 1)

    across = (np.arange(subject.shape[1]) - middle) / half_width
    down = (np.arange(len(joined))[:, None] + 0.5) / depth
    in_ellipse = across**2 + down**2 < 1
    rounded[-rise:] &= in_ellipse | ~joined


def resample(
    probability: np.ndarray, region: Box, bounds: Box, size: tuple[int, int], outside: float = 0.0
) -> np.ndarray:
    """Return a mask over `region` as an array of this size that covers `bounds`, with `outside` past its region."""
    # The bounds are rounded to pixels, and may reach a little past the region. So its edge is repeated once.
    padding = 1
    padded = Image.fromarray(np.pad(probability, padding, "edge").astype(np.float32))

    rows, columns = probability.shape
    cells_across = columns / region.width  # if it covered the whole photo
    cells_down = rows / region.height
    left = (bounds.left - region.left) * cells_across + padding
    top = (bounds.top - region.top) * cells_down + padding
    extent = (left, top, left + bounds.width * cells_across, top + bounds.height * cells_down)
    resampled = padded.transform(size, Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR, fillcolor=outside)
    return np.asarray(resampled)
