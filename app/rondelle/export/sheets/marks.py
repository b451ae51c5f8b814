"""What is printed around the cards: cutting guides, a ruler, the sheet's label and the credit."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rondelle.base import units
from rondelle.base.geometry import Placement, polyline
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import GREY, SPOT_ON_SCREEN, Group, Item, Shape, place_at
from rondelle.export.sheets.sheet_grid import Sheet
from rondelle.export.text import PageText

MARK_COLOUR = "#404040"
FOOTER_COLOUR = "#666666"
POINTS_PER_MARK = 17  # at which it is tested against the cards

# In mm:
GUIDE_OUTSIDE = 0.5  # how far a guide lies outside the cut, so that it is cut away
MARK_GAP = 0.5
MARK_LENGTH = 4.0
FOOTER_HEIGHT = 3.4
FOOTER_TYPE_SIZE = 2.3
FOOTER_BASELINE = -0.6  # from the foot of its strip
FOOTER_SPACING = 5


class _FooterEntry(NamedTuple):
    """The ruler, the label or the credit, drawn from the left end of its baseline."""

    items: list[Item]
    width: float


class _Strip(NamedTuple):
    """A strip along one edge of the printable area, `FOOTER_HEIGHT` high."""

    origin: complex  # the left end of its foot, as its text is read
    angle: float
    length: float
    kept_free: float  # at each end, for the strips that cross it


def draw_cuts(settings: Settings, slots: Sequence[Placement]) -> list[Item]:
    """Return what shows where to cut the cards in these slots."""
    match settings.cut:
        case "none":
            return []
        case "marks":
            return _draw_corner_marks(settings, slots)
        case "guide":
            line = Shape(settings.card.outline(GUIDE_OUTSIDE), stroke=GREY)
        case "spot":
            line = Shape(settings.card.outline(), stroke=SPOT_ON_SCREEN, spot=settings.spot_name)
        case "line":
            line = Shape(settings.card.outline(), stroke=GREY)
    return [Group((line,), slot) for slot in slots]


def draw_footer(settings: Settings, text: PageText, sheet: Sheet, slots: Sequence[Placement], label: str) -> list[Item]:
    """Return a ruler, the label and the credit, each along the first edge of the sheet that has room for it."""
    waiting = [_draw_ruler(text, in_inches=units.is_american(sheet.width))]
    waiting += [_draw_words(text, words) for words in (label, text.credit) if words]

    items: list[Item] = []
    for strip in _list_strips(sheet):
        is_free = _find_free_millimetres(settings, slots, strip)
        for entry in list(waiting):
            length = int(entry.width) + 2
            start = _find_first_run(is_free, length)
            if start is None:
                continue
            is_free[: start + length + FOOTER_SPACING] = False
            on_strip = place_at(float(start), FOOTER_BASELINE, entry.items)
            items.append(place_at(strip.origin.real, strip.origin.imag, [on_strip], angle=strip.angle))
            waiting.remove(entry)
    return items


def _is_clear_of_cards(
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
            is_clear = _is_clear_of_cards(settings, slots, points, MARK_GAP / 2)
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


def _list_strips(sheet: Sheet) -> list[_Strip]:
    """Return the strips in the order in which they are used: bottom, top, left and right."""
    left, top, width, height = sheet.printable
    corner = FOOTER_HEIGHT + 2
    return [
        _Strip(complex(left, top + height), 0, width, kept_free=0),
        _Strip(complex(left, top + FOOTER_HEIGHT), 0, width, kept_free=0),
        _Strip(complex(left + FOOTER_HEIGHT, top + height), -90, height, kept_free=corner),
        _Strip(complex(left + width, top + height), -90, height, kept_free=corner),
    ]


def _find_free_millimetres(settings: Settings, slots: Sequence[Placement], strip: _Strip) -> np.ndarray:
    """Return, for each millimetre along the strip, whether it is clear of the cards and their bleed."""
    along = np.arange(0.0, strip.length)
    foot_and_head = along + np.array([[0], [-1j * FOOTER_HEIGHT]])
    points = strip.origin + Placement(angle=strip.angle).factor * foot_and_head
    clearance = max(settings.bleed, 1) + 0.3
    is_clear = _is_clear_of_cards(settings, slots, points, clearance).all(axis=0)
    return is_clear & (along > strip.kept_free) & (along < strip.length - strip.kept_free)


def _find_first_run(is_free: np.ndarray, length: int) -> int | None:
    """Return where the first run of so many free millimetres starts, or None if there is none."""
    free_counts = np.convolve(is_free, np.ones(length), "valid")
    starts = np.flatnonzero(free_counts == length)
    return int(starts[0]) if len(starts) else None


def _draw_words(text: PageText, words: str) -> _FooterEntry:
    line = text.draw_line(words, 0, 0, FOOTER_TYPE_SIZE, colour=FOOTER_COLOUR)
    return _FooterEntry([line], text.measure(words, FOOTER_TYPE_SIZE))


def _draw_ruler(text: PageText, in_inches: bool) -> _FooterEntry:
    """Return a ruler with its length written after it, by which to tell whether the printer scaled the page."""
    if in_inches:
        length, name = 2 * units.INCH, "2 in"
        divisions, divisions_per_unit = 16, 8
    else:
        length, name = 50.0, "5 cm"
        divisions, divisions_per_unit = 10, 2

    path = list(polyline(0, length))
    for division in range(divisions + 1):
        x = length * division / divisions
        tick_height = 1 if division % divisions_per_unit else 2
        path += polyline(x, x - 1j * tick_height)
    words = _draw_words(text, name)
    words_left = length + 1.2
    items: list[Item] = [Shape(tuple(path), stroke=FOOTER_COLOUR), place_at(words_left, 0, words.items)]
    return _FooterEntry(items, words_left + words.width)
