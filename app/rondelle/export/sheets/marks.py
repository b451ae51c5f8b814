"""What is printed around the cards to show where to cut."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from rondelle.base.geometry import Placement, polyline
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import GREY, SPOT_ON_SCREEN, Group, Item, Shape
from rondelle.export.sheets.sheet_grid import shares_cuts

MARK_COLOUR = "#404040"
POINTS_PER_MARK = 17  # at which it is tested against the cards

# In mm:
GUIDE_OUTSIDE = 0.5  # how far a guide lies outside the cut, so that it is cut away
MARK_GAP = 0.5
MARK_LENGTH = 4.0


def draw_cuts(settings: Settings, slots: Sequence[Placement]) -> list[Item]:
    """Return what shows where to cut the cards in these slots."""
    match settings.cut:
        case "none":
            return []
        case "marks":
            return _draw_corner_marks(settings, slots)
        case "guide":
            outside = 0.0 if shares_cuts(settings) else GUIDE_OUTSIDE  # or it would lie on the next card
            line = Shape(settings.card.outline(outside), stroke=GREY)
        case "spot":
            line = Shape(settings.card.outline(), stroke=SPOT_ON_SCREEN, spot=settings.spot_name)
        case "line":
            line = Shape(settings.card.outline(), stroke=GREY)
    return [Group((line,), slot) for slot in slots]


def is_clear_of_cards(
    settings: Settings, slots: Sequence[Placement], points: np.ndarray, distance: float
) -> np.ndarray:
    """Return which of the points lie at least this distance outside every card."""
    depths = [settings.card.depth((points - slot.centre) / slot.factor) for slot in slots]
    return np.max(depths, axis=0) <= -distance + 1e-6


def _draw_corner_marks(settings: Settings, slots: Sequence[Placement]) -> list[Item]:
    """Return short lines that carry each edge on past its ends, as far as they touch no card."""
    corners = _sharp_corners(settings)
    # A circle leaves the corners of its square empty, so its marks end at them instead of starting there.
    start = -MARK_LENGTH if settings.shape == "circle" else MARK_GAP + settings.bleed
    distances = np.linspace(0, MARK_LENGTH, POINTS_PER_MARK) + start

    marks = []
    for index, corner in enumerate(corners):
        for neighbour in (corners[index - 1], corners[(index + 1) % len(corners)]):
            direction = (corner - neighbour) / abs(corner - neighbour)
            marks.append(corner + direction * distances)

    path: list[tuple] = []
    for slot in slots:
        for mark in marks:
            points = slot.centre + slot.factor * mark
            is_clear = is_clear_of_cards(settings, slots, points, MARK_GAP / 2)
            clear_from_start = int(is_clear.cumprod().sum())
            if clear_from_start:
                path += polyline(points[0], points[clear_from_start - 1])
    if not path:
        return []
    return [Shape(tuple(path), stroke=MARK_COLOUR)]


def _sharp_corners(settings: Settings) -> list[complex]:
    """Return the corners that the card would have if they were not rounded. A circle has those of its square."""
    card = settings.card
    if settings.shape == "hexagon":
        radius = card.width / 2 / math.cos(math.pi / 6)
        return [cmath.rect(radius, math.pi / 2 + index * math.pi / 3) for index in range(6)]
    x = card.width / 2
    y = card.height / 2
    return [complex(x, y), complex(-x, y), complex(-x, -y), complex(x, -y)]
