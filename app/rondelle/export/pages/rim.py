"""Set small print along the rim of a card, with its foot towards the cut, in the gaps that the symbols leave."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rondelle.base import colours, units
from rondelle.base.geometry import CardShape, flatten_curve
from rondelle.deck.model import Card, Deck
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import Artwork, Text
from rondelle.export.pages import cards, class_sets, free_space
from rondelle.export.text import PageText
from rondelle.symbols.art import Lettering

# In mm:
STEP = 0.2  # between the points at which the rim is measured, along it and inwards
CLEARANCE = 0.5  # from the tops of the letters to a symbol
END_CLEARANCE = 1.2  # from each end of a line to a symbol, the number or the tab
LARGEST_TYPE = 1.7
LEAST_INSET = 0.4  # from the cut
USUAL_SAFE_MARGIN = units.INCH / 8  # where the paper is no shop's template

# In ems:
ASCENT = 0.75
DESCENT = 0.25

MOST_SAFE_SHARE = 0.08  # of the diameter: on a tiny card, the usual safe margin would reach too far in
LEAST_BEND = 0.75  # the length of a line's top, over that of its foot. A corner bends it more, and is left free.
PIECES_IN_AN_ARC = 24
ON_LIGHT = "#666666"
ON_DARK = "#d0d0d0"


class Band(NamedTuple):
    """The strip along the cut in which a line of type lies."""

    inset: float  # from the cut to the foot of the descenders
    type_size: float

    @property
    def baseline(self) -> float:
        return self.inset + DESCENT * self.type_size

    @property
    def top(self) -> float:
        return self.baseline + ASCENT * self.type_size


class Gap(NamedTuple):
    """A free stretch of a band. Its ends are measured along the baseline, from the top of the card."""

    start: float
    end: float
    lowness: float  # how far below the middle of the card its own middle is

    @property
    def length(self) -> float:
        return self.end - self.start


def safe_inset(settings: Settings) -> float:
    """Return how far from the cut a shop's safe zone begins."""
    if settings.paper.card:
        return max(settings.paper.card.safe, LEAST_INSET)
    return min(USUAL_SAFE_MARGIN, MOST_SAFE_SHARE * settings.diameter)


class Rim:
    """The rim of one card: points along its cut, in reading order, and how far inwards it is free at each."""

    def __init__(self, deck: Deck, card: Card) -> None:
        self._deck = deck
        shape = deck.settings.card
        self._points = _trace_cut(shape)
        self._inward = -shape.outward(self._points)
        self._free_depth = self._measure_free_depth(card)
        if deck.settings.sets > 1:
            self._keep_clear_of_tab()

    def list_gaps(self, band: Band) -> list[Gap]:
        """Return the stretches of the band that are free, in reading order."""
        foot, top = (abs(np.gradient(self._at_depth(depth))) for depth in (band.inset, band.top))
        is_in_card = self._deck.settings.card.depth(self._at_depth(band.top)) > band.top - STEP / 4
        is_free = (self._free_depth >= band.top + CLEARANCE) & (top >= LEAST_BEND * foot) & is_in_card
        edges = np.flatnonzero(np.diff(is_free, prepend=False, append=False))
        baseline = self._at_depth(band.baseline)
        distances = _distances_along(baseline)
        gaps = []
        for first, last in zip(edges[::2], edges[1::2] - 1):
            lowness = baseline[(first + last) // 2].imag
            gaps.append(Gap(distances[first] + END_CLEARANCE, distances[last] - END_CLEARANCE, lowness))
        return [gap for gap in gaps if gap.length > 0]

    def draw_line(self, words: str, band: Band, gap: Gap) -> Artwork:
        """Return the words in the middle of a gap, bent along it. They stay one line to search for and to read out."""
        from rondelle.export.outlines import as_lettering, to_outlines  # late, since few exports need its library

        colour = colours.first_legible(self._deck.settings.card_colour, ON_LIGHT, ON_DARK)
        middle = (gap.start + gap.end) / 2
        line = PageText(self._deck).draw_line(words, middle, 0, band.type_size, align="centre", room=gap.length)
        straight = to_outlines(line) if isinstance(line, Text) else line
        assert isinstance(straight, Artwork) and isinstance(straight.art, Lettering)

        curve = straight.art.curve()
        xs, ys = np.reshape([number for step in curve for number in step[1:]], (-1, 2)).T
        along = straight.box.left + xs * straight.box.width
        above = -(straight.box.top + ys * straight.box.height)
        baseline = self._at_depth(band.baseline)
        distances = _distances_along(baseline)
        bent = np.interp(along, distances, baseline) + above * np.interp(along, distances, self._inward)

        numbers = iter(np.column_stack([bent.real, bent.imag]).ravel().tolist())
        bent_curve = tuple((step[0], *(next(numbers) for _ in step[1:])) for step in curve)
        return as_lettering(bent_curve, words, band.type_size, colour)

    def _at_depth(self, depth: float) -> np.ndarray:
        return self._points + depth * self._inward

    def _measure_free_depth(self, card: Card) -> np.ndarray:
        """Return how far inwards from each point the first symbol or the number lies, if any band could meet it."""
        innermost = Band(safe_inset(self._deck.settings), LARGEST_TYPE).top + CLEARANCE
        depths = np.arange(0, innermost + STEP, STEP)[:, None]
        points = self._points + depths * self._inward
        is_taken = free_space.is_on_a_symbol(self._deck, card, points)
        if cards.is_numbered(self._deck):
            number = cards.find_room_for_number(self._deck, card)
            is_taken |= abs(points - number.centre) < number.radius
        return np.where(is_taken, depths, np.inf).min(axis=0)

    def _keep_clear_of_tab(self) -> None:
        """Take the stretch on which a class set has its tab: at the top, or on a hexagon's right side."""
        upright = self._points * (-1j if self._deck.settings.shape == "hexagon" else 1)
        self._free_depth[(upright.imag < 0) & (abs(upright.real) < class_sets.TAB_WIDTH / 2 + CLEARANCE)] = 0


def _trace_cut(shape: CardShape) -> np.ndarray:
    """Return points `STEP` apart along the cut, from its top and anticlockwise, as a line at the bottom is read."""
    (clockwise,) = flatten_curve(shape.outline(), PIECES_IN_AN_ARC)
    corners = np.array([clockwise[0], *reversed(clockwise)])
    distances = _distances_along(corners)
    points = np.interp(np.arange(0, distances[-1], STEP), distances, corners)
    top = abs(points + 1j * shape.height / 2).argmin()
    return np.roll(points, -top)


def _distances_along(points: Sequence[complex] | np.ndarray) -> np.ndarray:
    """Return how far each point of a line is from its first."""
    return np.concatenate([[0], abs(np.diff(points)).cumsum()])
