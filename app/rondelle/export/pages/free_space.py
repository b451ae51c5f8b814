"""Find room for small print on a card: within its margin, and clear of its symbols."""

from typing import NamedTuple

import numpy as np

from rondelle.base import masks
from rondelle.base.geometry import MASK_SIDE
from rondelle.deck.model import Card, Deck

SAMPLES_ACROSS = 170
CLEARANCE = 0.5  # mm, from a symbol
SAMPLING_ERROR = 0.7  # in steps between samples: about half the diagonal of one
PULL_DOWNWARDS = 0.03  # mm further from the cut that a place may be, for each mm that it is lower


class FreeCircle(NamedTuple):
    """A circle on a card that touches no symbol."""

    centre: complex
    radius: float


class _Samples(NamedTuple):
    """Points all over a card, as flat arrays."""

    points: np.ndarray
    free_radius: np.ndarray  # around each; negative on a symbol or in the margin
    depth: np.ndarray  # how far inside the cut each lies


def find_near_edge(deck: Deck, card: Card, radius: float) -> FreeCircle:
    """Return a free circle of this radius near the cut and low on the card; or a smaller one, if none is so large."""
    samples = _sample(deck, card)
    radius = float(min(radius, samples.free_radius.max()))
    cost = samples.depth - PULL_DOWNWARDS * samples.points.imag
    cost[samples.free_radius < radius] = np.inf
    return FreeCircle(complex(samples.points[cost.argmin()]), radius)


def _sample(deck: Deck, card: Card) -> _Samples:
    """Measure the free room at each point of a grid over the card."""
    shape = deck.settings.card
    step = shape.width / SAMPLES_ACROSS
    xs = np.arange(-shape.width / 2, shape.width / 2, step)
    ys = np.arange(-shape.height / 2, shape.height / 2, step)
    points = xs + 1j * ys[:, None]

    to_symbol = (masks.distance_to(is_on_a_symbol(deck, card, points)) - SAMPLING_ERROR) * step - CLEARANCE
    depth = shape.depth(points)
    free_radius = np.minimum(to_symbol, depth - deck.settings.margin)
    return _Samples(points.ravel(), free_radius.ravel(), depth.ravel())


def is_on_a_symbol(deck: Deck, card: Card, points: np.ndarray) -> np.ndarray:
    """Return which of the points lie in the silhouette of one of the card's symbols."""
    is_covered = np.zeros(points.shape, bool)
    for spot in card.spots:
        if not spot.placement:
            continue
        # In its own frame a silhouette lies within the unit circle, and its mask spans -1 to 1.
        in_frame = (points - spot.placement.centre) / spot.placement.factor
        is_near = abs(in_frame) < 0.999
        near = in_frame[is_near]
        rows = ((near.imag + 1) / 2 * MASK_SIDE).astype(int)
        columns = ((near.real + 1) / 2 * MASK_SIDE).astype(int)
        is_covered[is_near] |= deck.form(spot).silhouette.mask()[rows, columns]
    return is_covered
