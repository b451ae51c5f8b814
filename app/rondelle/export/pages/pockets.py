"""Room for small print on a card: within its safe zone, and clear of its symbols."""

from typing import NamedTuple

import numpy as np

from rondelle.base import masks
from rondelle.base.geometry import MASK_SIDE
from rondelle.deck.model import Card, Deck

STEPS = 170  # across the card
CLEARANCE = 0.5  # mm, from a symbol


class Pocket(NamedTuple):
    centre: complex
    radius: float


def near_the_rim(deck: Deck, card: Card, radius: float) -> Pocket:
    """The lowest of those nearest the cut; or a smaller one, if none is so large."""
    points, room, depth = _analysis(deck, card)
    cost = np.where(room >= min(radius, room.max()), depth - 0.03 * points.imag, np.inf)
    return Pocket(complex(points[cost.argmin()]), float(min(radius, room.max())))


def largest(deck: Deck, card: Card, beside: Pocket | None = None) -> Pocket:
    points, room, _ = _analysis(deck, card)
    if beside:
        room = np.minimum(room, abs(points - beside.centre) - beside.radius)
    return Pocket(complex(points[room.argmax()]), float(room.max()))


def _analysis(deck: Deck, card: Card) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Points all over it, the radius that is free around each, and its depth within the cut."""

    shape = deck.settings.card
    pitch = shape.width / STEPS
    across, down = (np.arange(-side / 2, side / 2, pitch) for side in (shape.width, shape.height))
    points = across + 1j * down[:, None]
    taken = np.zeros(points.shape, bool)
    for spot in card.spots:
        if spot.placement:
            local = (points - spot.placement.centre) / spot.placement.factor
            within = abs(local) < 0.999
            rows, columns = (
                ((part + 1) / 2 * MASK_SIDE).astype(int) for part in (local[within].imag, local[within].real)
            )
            taken[within] |= deck.form(spot).silhouette.mask()[rows, columns]
    depth = shape.depth(points)
    room = np.minimum((masks.distance_to(taken) - 0.7) * pitch - CLEARANCE, depth - deck.settings.margin)
    return points.ravel(), room.ravel(), depth.ravel()
