"""Measure how far apart a picture's pieces lie, where each could pass for a symbol of its own.

Lengths are in radii of the circle around the whole picture, and areas in the squares of those.
"""

import itertools
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import masks
from rondelle.symbols.pictures import images
from rondelle.symbols.silhouette import OPAQUE_FROM, convex_hull, enclosing_circle

SURVEY_SIDE = 160  # pixels along the longer side of the mask that is measured
MOST_PIECES = 40  # more are a pattern, such as confetti, and are seen as one
LEAST_GAP = 0.08  # nearer pieces are seen as one at any size
# Separate things stand side by side. What is stacked, as a flame is on its candle, is one thing up to a wider gap.
LEAST_STACKED_GAP = 0.27

# A piece could pass for a symbol if it is this large, and no mere stroke such as a ray or a smile:
LEAST_AREA = 0.1
LEAST_HALF_THICKNESS = 0.085
# A smaller one could too, if it is an island: far from the rest, and not one of several such as raindrops or eyes.
LEAST_ISLAND_AREA = 0.025
LEAST_ISLAND_GAP = 0.3
LEAST_ISLAND_HALF_THICKNESS = 0.06


class _Piece(NamedTuple):
    """A connected part of a picture, with all that lies in its hollows."""

    edge: np.ndarray  # points, as x + iy
    area: float
    half_thickness: float  # the radius of the largest circle in it


def widest_gap(image: Image.Image) -> float:
    """Return the widest gap that parts an RGBA picture into what would pass for two symbols, in pixels; or 0."""
    alpha = image.getchannel("A")
    alpha = alpha.crop(alpha.getbbox())
    reduced = images.fit_within(alpha, SURVEY_SIDE, quickly=True)
    art = masks.fill_holes(np.asarray(reduced) > OPAQUE_FROM)
    labels, count = masks.label(art, diagonally=True)
    if not 2 <= count <= MOST_PIECES:
        return 0.0
    _, radius = enclosing_circle(_edge_points(art))
    pieces = _find_pieces(art, labels, count, radius)
    gaps = _gaps_to_cross(pieces)

    large = [index for index, piece in enumerate(pieces) if _is_large(piece)]
    widest = max((gaps[pair] for pair in itertools.combinations(large, 2)), default=0.0)
    small = [index for index, piece in enumerate(pieces) if index not in large and _could_be_an_island(piece)]
    if large and len(small) == 1:
        island_gap = gaps[small[0], large].min()
        if island_gap >= LEAST_ISLAND_GAP:
            widest = max(widest, island_gap)
    if widest < LEAST_GAP:
        return 0.0
    return float(widest * radius * max(alpha.size) / max(reduced.size))


def _is_large(piece: _Piece) -> bool:
    return piece.area >= LEAST_AREA and piece.half_thickness >= LEAST_HALF_THICKNESS


def _could_be_an_island(piece: _Piece) -> bool:
    return piece.area >= LEAST_ISLAND_AREA and piece.half_thickness >= LEAST_ISLAND_HALF_THICKNESS


def _find_pieces(art: np.ndarray, labels: np.ndarray, count: int, radius: float) -> list[_Piece]:
    """Return the pieces of a labelled mask. Parts whose convex hulls meet, as a rainbow's bands do, are one piece."""
    hulls = art.copy()
    for number in range(1, count + 1):
        hulls |= convex_hull(labels == number)
    hull_labels, hull_count = masks.label(hulls, diagonally=True)
    depth = masks.distance_to(~np.pad(art, 1), LEAST_HALF_THICKNESS * radius + 1)[1:-1, 1:-1]

    pieces = []
    for number in range(1, hull_count + 1):
        hull = hull_labels == number
        own_art = art & hull
        if own_art.any():
            area = np.count_nonzero(hull) / radius**2
            pieces.append(_Piece(_edge_points(own_art) / radius, area, depth[hull].max() / radius))
    return pieces


def _gaps_to_cross(pieces: list[_Piece]) -> np.ndarray:
    """Return for each two pieces the widest gap on the best way from one to the other, which may step on others."""
    gaps = np.zeros((len(pieces), len(pieces)))
    for i, j in itertools.combinations(range(len(pieces)), 2):
        gaps[i, j] = gaps[j, i] = _gap_between(pieces[i], pieces[j])
    for step in range(len(pieces)):  # Floyd and Warshall's method, for the minimax path
        gaps = np.minimum(gaps, np.maximum(gaps[:, step, None], gaps[step]))
    return gaps


def _gap_between(one: _Piece, other: _Piece) -> float:
    """Return the distance between two pieces, or 0 if one sits so closely above the other that they belong together."""
    gap = float(abs(one.edge[:, None] - other.edge).min())
    narrow, wide = sorted([one.edge.real, other.edge.real], key=np.ptp)
    is_stacked = wide.min() < narrow.mean() < wide.max()
    if is_stacked and gap < LEAST_STACKED_GAP:
        return 0.0
    return gap


def _edge_points(mask: np.ndarray) -> np.ndarray:
    rows, columns = np.nonzero(mask & ~masks.erode(mask))
    return (columns + 1j * rows).astype(np.complex64)
