"""The front of a card, about its own middle."""

import hashlib

import numpy as np
from PIL import ImageColor

from rondelle.base.colours import BLACK, WHITE
from rondelle.base.geometry import Placement
from rondelle.deck import typography
from rondelle.deck.model import Card, Deck
from rondelle.export.drawing import HAIRLINE, INK, Artwork, Group, Item, Shape, at
from rondelle.export.pages import pockets
from rondelle.export.pages.pockets import Pocket
from rondelle.export.text import PageText
from rondelle.symbols import edges
from rondelle.symbols.library.entries import BRIEF_CREDIT
from rondelle.symbols.model import Form, PictureForm

WORDS_ON_LIGHT = (
    "#d1262e",
    "#1565c0",
    "#23803a",
    "#7b2fa3",
    "#d45a00",
    "#00808a",
    "#c2187a",
    "#6d4426",
    "#28306e",
)
WORDS_ON_DARK = (
    "#ff9a94",
    "#8fc7ff",
    "#9be58f",
    "#d9b0ff",
    "#ffc06b",
    "#79e6e0",
    "#ffa8d9",
    "#fff176",
    "#ffffff",
)
EDGE_ON_LIGHT, EDGE_ON_DARK = "#6e6e6e", "#c8c8c8"
NUMBER_SIZE, NUMBER_ROOM = 2.2, 1.75  # its type size, and the radius that this needs
CREDIT_SIZE, CREDIT_ROOM = 1.7, 2.7  # the latter in ems
SMALLEST_PRINT = 1.0
DARK_BELOW = 125  # of 255


def is_dark(colour: str) -> bool:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return 0.3 * red + 0.59 * green + 0.11 * blue < DARK_BELOW


def draw_form(
    shown: Form, placement: Placement, colour: str = INK, behind: str = WHITE, hairline: float = HAIRLINE
) -> Group:
    """`colour` is that of its words. A picture whose edge has the colour `behind` it gets a hairline."""
    items: list[Item] = [Artwork(art, box, colour) for art, box in shown.parts]
    if isinstance(shown, PictureForm) and shown.edge and edges.blends(shown.edge, ImageColor.getrgb(behind)):
        stroke = EDGE_ON_DARK if is_dark(behind) else EDGE_ON_LIGHT
        items.append(
            Shape(edges.curve(shown.edge, shown.parts[0].box), stroke=stroke, width=hairline / placement.scale)
        )
    return Group(tuple(items), placement)


def draw_blank(deck: Deck, bleed: float = 0.0) -> Shape:
    return Shape(deck.settings.card.outline(bleed), deck.settings.card_colour)


def draw_symbols(deck: Deck, card: Card, number: int = 0) -> list[Item]:
    """With the card's number, if there is an answer table to look it up in."""
    settings = deck.settings
    items: list[Item] = [
        draw_form(deck.as_printed(deck.form(spot)), spot.placement, colour, settings.card_colour)
        for spot, colour in zip(card.spots, _word_colours(deck, card))
        if spot.placement
    ]
    if number and is_numbered(deck):
        centre, radius = _room_for_number(deck, card)
        size = max(NUMBER_SIZE * radius / NUMBER_ROOM, SMALLEST_PRINT)
        # Its foot is towards the cut, which tells 6 from 9.
        angle = float(np.angle(settings.card.outward(np.array([centre]))[0], deg=True)) - 90
        figures = PageText(deck).line(str(number), 0, 0.33 * size, size, "Regular", _quiet(deck), "centre", 1.4 * size)
        items.append(at(centre.real, centre.imag, [figures], angle=angle))
    return items


def is_numbered(deck: Deck) -> bool:
    return "answers" in deck.settings.extras


def room_for_credit(deck: Deck, card: Card) -> Pocket:
    return pockets.largest(deck, card, _room_for_number(deck, card) if is_numbered(deck) else None)


def credit(deck: Deck, card: Card) -> list[Item]:
    """The library's, in brief."""
    (centre, radius), text = room_for_credit(deck, card), PageText(deck)
    size = max(min(radius / CREDIT_ROOM, CREDIT_SIZE), SMALLEST_PRINT)
    lines = [
        text.line(words, 0, (1.1 * n + 0.3) * size, size, "Regular", _quiet(deck), "centre")
        for n, words in enumerate(BRIEF_CREDIT, -1)
    ]
    return [at(centre.real, centre.imag, lines)]


def _room_for_number(deck: Deck, card: Card) -> Pocket:
    return pockets.near_the_rim(deck, card, NUMBER_ROOM)


def _quiet(deck: Deck) -> str:
    return "#d0d0d0" if is_dark(deck.settings.card_colour) else "#666666"


def _word_colours(deck: Deck, card: Card) -> list[str]:
    """Mixed colours depend on the card alone, so that a word's colour says nothing about the match."""
    choice, dark = deck.settings.word_colours, is_dark(deck.settings.card_colour)
    palette = WORDS_ON_DARK if dark else WORDS_ON_LIGHT
    salt = str((deck.settings.seed, [spot.symbol for spot in card.spots]))
    mixed = sorted(palette, key=lambda colour: hashlib.sha256((salt + colour).encode()).digest())
    colours = []
    for slot, spot in enumerate(card.spots):
        if deck.settings.ink != "colour":
            colours.append(BLACK)
        elif own := deck.by_id[spot.symbol].colour:
            colours.append(own)
        elif choice.startswith("#"):
            colours.append(choice)
        elif isinstance(deck.form(spot), PictureForm) or typography.teaches_colours(deck):
            # A caption; or "red", which must not be green.
            colours.append(WHITE if dark else INK)
        else:
            colours.append(mixed[slot % len(mixed)] if choice == "mixed" else palette[spot.symbol % len(palette)])
    return colours
