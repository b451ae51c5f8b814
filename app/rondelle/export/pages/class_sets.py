"""Class sets: a copy of the deck for each table of a class, told apart by a letter and a colour."""

import string
from typing import NamedTuple

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Placement, arc, circle
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import INK, Group, Item, Shape
from rondelle.export.text import PageText

# All are dark enough for white letters. The first few differ most.
COLOURS = (
    "#c62828", "#1565c0", "#2e7d32", "#c98500", "#6a3d9a", "#00838f", "#d6407f", "#5d4037",
    "#1a237e", "#7c8a14", "#e55b00", "#455a64", "#7b0f3c", "#2a93d5", "#0b4d3c", "#a05fd0",
)  # fmt: skip

# In mm:
TAB_WIDTH = 9.0
TAB_CORNER_RADIUS = 1.2
TAB_TYPE_SIZE = 2.4
TAB_CLEARANCE = 0.05  # from the room of the symbols


class ClassSet(NamedTuple):
    """One table's copy of the deck."""

    letter: str
    colour: str


def list_sets(settings: Settings) -> list[ClassSet | None]:
    """Return the sets to print. A lone deck needs no telling apart, and is given as one None."""
    if settings.sets == 1:
        return [None]
    letters = string.ascii_uppercase[: settings.sets]
    return [ClassSet(letter, colour) for letter, colour in zip(letters, COLOURS)]


def draw_tab(deck: Deck, class_set: ClassSet, bleed: float = 0.0) -> Item:
    """Return the lettered tab for a card's front.

    It lies in the margin and runs off the cut, so that nobody takes it for a symbol.
    """
    settings = deck.settings
    if settings.shape == "hexagon":  # whose top is a corner, so the tab is turned onto a side
        angle, to_cut = 90.0, settings.diameter / 2
    else:
        angle, to_cut = 0.0, settings.card.height / 2

    bottom = settings.margin - to_cut - TAB_CLEARANCE
    top = -to_cut - bleed - 1
    right_corner = complex(TAB_WIDTH / 2 - TAB_CORNER_RADIUS, bottom - TAB_CORNER_RADIUS)
    left_corner = -right_corner.conjugate()
    path = (
        ("M", TAB_WIDTH / 2, top),
        *arc(right_corner, TAB_CORNER_RADIUS, 0, 90, "L"),
        *arc(left_corner, TAB_CORNER_RADIUS, 90, 90, "L"),
        ("L", -TAB_WIDTH / 2, top),
        ("Z",),
    )
    size = min(TAB_TYPE_SIZE, 0.9 * settings.margin)
    letter = PageText(deck).draw_line(class_set.letter, 0, bottom - 0.17 * size, size, "Black", WHITE, "centre")
    tab = Group((Shape(path, _printed_colour(deck, class_set)), letter), Placement(angle=angle))
    return Group((tab,), clip=settings.card.outline(bleed))


def draw_badge(deck: Deck, class_set: ClassSet, y: float, radius: float) -> list[Item]:
    """Return the set's letter on a white disc, for a card's back, with its centre at (0, y)."""
    colour = _printed_colour(deck, class_set)
    disc = Shape(circle(1j * y, radius), fill=WHITE, stroke=colour, width=radius / 9)
    letter = PageText(deck).draw_line(class_set.letter, 0, y + 0.46 * radius, 1.4 * radius, "Black", colour, "centre")
    return [disc, letter]


def _printed_colour(deck: Deck, class_set: ClassSet) -> str:
    return class_set.colour if deck.settings.ink == "colour" else INK
