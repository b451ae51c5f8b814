"""What is printed around the cards: cutting guides, a ruler, the sheet's number."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from rondelle.base import units
from rondelle.base.geometry import Placement, polyline
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import GREY, SPOT_ON_SCREEN, Group, Item, Shape, at
from rondelle.export.sheets.sheet_grid import Sheet
from rondelle.export.text import PageText

GUIDE_OUTSIDE = 0.5
MARK_GAP = 0.5
MARK_LENGTH = 4.0
FOOTER_HEIGHT = 3.4
FOOTER_TYPE = 2.3
FOOTER_INK = "#666666"


def cuts(settings: Settings, slots: Sequence[Placement]) -> list[Item]:
    if settings.cut == "none":
        return []
    if settings.cut == "marks":
        return _corner_marks(settings, slots)
    outline = settings.card.outline(GUIDE_OUTSIDE if settings.cut == "guide" else 0)
    spot = settings.spot_name if settings.cut == "spot" else ""
    return [Group((Shape(outline, stroke=SPOT_ON_SCREEN if spot else GREY, spot=spot),), slot) for slot in slots]


def _clear(settings: Settings, slots: Sequence[Placement], points: np.ndarray, by: float) -> np.ndarray:
    """Which points lie at least so far outside every card."""
    depths = [settings.card.depth((points - slot.centre) / slot.factor) for slot in slots]
    return np.max(depths, 0) <= -by + 1e-6


def _corner_marks(settings: Settings, slots: Sequence[Placement]) -> list[Item]:
    """Short lines that carry each edge on past its ends, as far as they touch no card. A circle gets a square's."""
    half = complex(settings.card.width, settings.card.height) / 2
    corners = [half, -half.conjugate(), -half, half.conjugate()]
    if settings.shape == "hexagon":
        corners = [cmath.rect(half.real / math.cos(math.pi / 6), math.pi / 2 + k * math.pi / 3) for k in range(6)]
    steps = np.linspace(0, MARK_LENGTH, 17) + (
        -MARK_LENGTH if settings.shape == "circle" else MARK_GAP + settings.bleed
    )
    path: list[tuple] = []
    for slot in slots:
        for n, corner in enumerate(corners):
            for other in (corners[n - 1], corners[(n + 1) % len(corners)]):
                line = slot.centre + slot.factor * (corner + (corner - other) / abs(corner - other) * steps)
                if reach := int(_clear(settings, slots, line, MARK_GAP / 2).cumprod().sum()):
                    path += polyline(line[0], line[reach - 1])
    return [Shape(tuple(path), stroke="#404040")] if path else []


def footer(settings: Settings, text: PageText, sheet: Sheet, slots: Sequence[Placement], label: str) -> list[Item]:
    """A ruler, the label and the credit, each along the first edge of the sheet that has room for it."""
    pieces = [
        _ruler(text, units.is_american(sheet.width)),
        *(_words(text, words) for words in (label, text.credit) if words),
    ]
    left, top, width, height = sheet.printable
    # Where a strip's baseline starts, the way that it runs, and its length.
    edges = [
        (complex(left, top + height), 0, width),
        (complex(left, top + FOOTER_HEIGHT), 0, width),
        (complex(left + FOOTER_HEIGHT, top + height), -90, height),
        (complex(left + width, top + height), -90, height),
    ]
    items: list[Item] = []
    for number, (origin, angle, length) in enumerate(edges):
        along = np.arange(0.0, length)
        strip = origin + Placement(angle=angle).factor * (along + np.array([[0], [-1j * FOOTER_HEIGHT]]))
        free = _clear(settings, slots, strip, max(settings.bleed, 1) + 0.3).all(0)
        free &= (along > (FOOTER_HEIGHT + 2 if number > 1 else 0)) & (
            along < length - (FOOTER_HEIGHT + 2) * (number > 1)
        )
        for piece in list(pieces):
            need = int(piece[1]) + 2
            starts = np.flatnonzero(np.convolve(free, np.ones(need), "valid") == need)
            if len(starts):
                free[: starts[0] + need + 5] = False
                items.append(at(origin.real, origin.imag, [at(float(starts[0]), -0.6, piece[0])], angle=angle))
                pieces.remove(piece)
    return items


def _words(text: PageText, words: str) -> tuple[list[Item], float]:
    return [text.line(words, 0, 0, FOOTER_TYPE, colour=FOOTER_INK)], text.width(words, FOOTER_TYPE)


def _ruler(text: PageText, inches: bool) -> tuple[list[Item], float]:
    length, ticks, major, name = (2 * units.INCH, 16, 8, "2 in") if inches else (50.0, 10, 2, "5 cm")
    path = list(polyline(0, length))
    for n in range(ticks + 1):
        x = length * n / ticks
        path += polyline(x, x - (1j if n % major else 2j))
    words, room = _words(text, name)
    return [Shape(tuple(path), stroke=FOOTER_INK), at(length + 1.2, 0, words)], length + 1.2 + room
