"""What tells one table's set from another's: a letter and a colour."""

import string
from typing import NamedTuple

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Placement, arc, circle
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import INK, Group, Item, Shape
from rondelle.export.text import PageText

# All dark enough for white letters. The first few differ most.
COLOURS = (
    *("#c62828", "#1565c0", "#2e7d32", "#c98500", "#6a3d9a", "#00838f", "#d6407f", "#5d4037"),
    *("#1a237e", "#7c8a14", "#e55b00", "#455a64", "#7b0f3c", "#2a93d5", "#0b4d3c", "#a05fd0"),
)
TAB_WIDTH, TAB_TYPE, TAB_CLEARANCE = 9.0, 2.4, 0.05


class ClassSet(NamedTuple):
    letter: str
    colour: str


def every(settings: Settings) -> list[ClassSet | None]:
    """A lone deck needs no telling apart."""
    if settings.sets == 1:
        return [None]
    return [ClassSet(*pair) for pair in zip(string.ascii_uppercase[: settings.sets], COLOURS)]


def tab(deck: Deck, its_set: ClassSet, bleed: float = 0.0) -> Item:
    """In the margin, where no symbol lies, and running off the cut, as no symbol does."""
    settings, card = deck.settings, deck.settings.card
    is_turned = settings.shape == "hexagon"  # along a side, not in the corner
    edge = (settings.diameter if is_turned else card.height) / 2
    inner, size = settings.margin - edge - TAB_CLEARANCE, min(TAB_TYPE, 0.9 * settings.margin)
    corner, outer = complex(TAB_WIDTH / 2 - 1.2, inner - 1.2), -edge - bleed - 1
    path = (
        ("M", TAB_WIDTH / 2, outer),
        *arc(corner, 1.2, 0, 90, "L"),
        *arc(-corner.conjugate(), 1.2, 90, 90, "L"),
        ("L", -TAB_WIDTH / 2, outer),
        ("Z",),
    )
    fill = its_set.colour if settings.ink == "colour" else INK
    letter = PageText(deck).line(its_set.letter, 0, inner - 0.17 * size, size, "Black", WHITE, "centre")
    return Group((Group((Shape(path, fill), letter), Placement(angle=90.0 * is_turned)),), clip=card.outline(bleed))


def badge(deck: Deck, its_set: ClassSet, y: float, radius: float) -> list[Item]:
    """For a back."""
    colour = its_set.colour if deck.settings.ink == "colour" else INK
    letter = PageText(deck).line(its_set.letter, 0, y + 0.46 * radius, 1.4 * radius, "Black", colour, "centre")
    return [Shape(circle(1j * y, radius), WHITE, colour, radius / 9), letter]
