"""Draw the front of a card, with the origin at its middle."""

import hashlib

import numpy as np
from PIL import ImageColor

from rondelle.base.colours import BLACK, WHITE
from rondelle.base.geometry import Placement
from rondelle.deck.model import Card, Deck
from rondelle.deck.words import word_colours
from rondelle.export.drawing import HAIRLINE, INK, Artwork, Group, Item, Shape, place_at
from rondelle.export.pages import free_space
from rondelle.export.pages.free_space import FreeCircle
from rondelle.export.text import PageText
from rondelle.symbols import edges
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
EDGE_ON_LIGHT = "#6e6e6e"
EDGE_ON_DARK = "#c8c8c8"
DARK_BELOW = 125  # a grey level, of 255

NUMBER_SIZE = 3.0  # mm
NUMBER_RADIUS = 2.2  # mm: the free circle that a number of that size needs
NUMBER_DISTANCE = 3.0  # mm more between it and a symbol, so that it does not read as part of a sum
SMALLEST_TYPE = 1.0  # mm


def is_dark(colour: str) -> bool:
    """Return whether what is drawn on this colour should be light."""
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return 0.3 * red + 0.59 * green + 0.11 * blue < DARK_BELOW


def is_numbered(deck: Deck) -> bool:
    """Return whether the cards show their numbers, which they do when there are answers to look them up in."""
    return "answers" in deck.settings.extras


def draw_form(
    form: Form, placement: Placement, colour: str = INK, behind: str = WHITE, hairline: float = HAIRLINE
) -> Group:
    """Return one form of a symbol, with its words in `colour`.

    A picture whose edge would vanish against the colour `behind` it is outlined with a hairline.
    """
    items: list[Item] = [Artwork(art, box, colour) for art, box in form.parts]
    if isinstance(form, PictureForm) and form.edge and edges.blends(form.edge, ImageColor.getrgb(behind)):
        outline = edges.hairline_curve(form.edge, form.parts[0].box)
        stroke = EDGE_ON_DARK if is_dark(behind) else EDGE_ON_LIGHT
        items.append(Shape(outline, stroke=stroke, width=hairline / placement.scale))
    return Group(tuple(items), placement)


def draw_blank(deck: Deck, bleed: float = 0.0) -> Shape:
    """Return the card's background, which reaches past the cut by `bleed`."""
    return Shape(deck.settings.card.outline(bleed), deck.settings.card_colour)


def draw_symbols(deck: Deck, card: Card, number: int = 0) -> list[Item]:
    """Return the card's symbols, and its number if it has one and the deck is numbered."""
    items: list[Item] = []
    for spot, colour in zip(card.spots, _choose_word_colours(deck, card)):
        if spot.placement:
            form = deck.as_printed(deck.form(spot))
            items.append(draw_form(form, spot.placement, colour, deck.settings.card_colour))
    if number and is_numbered(deck):
        items.append(_draw_number(deck, card, number))
    return items


def find_room_for_number(deck: Deck, card: Card) -> FreeCircle:
    """Return a place just inside the margin, as far from the symbols as `NUMBER_DISTANCE` if there is room."""
    if all(deck.by_id[spot.symbol].keeps_its_colours for spot in card.spots):  # as an earlier release printed it
        return free_space.find_near_edge(deck, card, NUMBER_RADIUS)
    room = free_space.find_near_edge(deck, card, NUMBER_RADIUS + NUMBER_DISTANCE)
    spare = max(room.radius - NUMBER_RADIUS, 0)
    outward = deck.settings.card.outward(np.array([room.centre]))[0]
    return FreeCircle(complex(room.centre + spare * outward), room.radius - spare)


def _draw_number(deck: Deck, card: Card, number: int) -> Group:
    """Return the card's number near its edge, with its foot towards the cut, which tells 6 from 9."""
    room = find_room_for_number(deck, card)
    size = max(NUMBER_SIZE * room.radius / NUMBER_RADIUS, SMALLEST_TYPE)
    outward = deck.settings.card.outward(np.array([room.centre]))[0]
    angle = float(np.angle(outward, deg=True)) - 90
    colour = WHITE if is_dark(deck.settings.card_colour) else INK
    digits = PageText(deck).draw_line(str(number), 0, 0.33 * size, size, "Bold", colour, "centre", room=1.25 * size)
    return place_at(room.centre.real, room.centre.imag, [digits], angle=angle)


def _choose_word_colours(deck: Deck, card: Card) -> list[str]:
    """Return the colour for the words of each spot on the card."""
    settings = deck.settings
    if is_dark(settings.card_colour):
        palette, neutral = WORDS_ON_DARK, WHITE
    else:
        palette, neutral = WORDS_ON_LIGHT, INK
    # Mixed colours depend on the card alone, so that a word's colour says nothing about the match.
    salt = str((settings.seed, [spot.symbol for spot in card.spots]))
    shuffled = sorted(palette, key=lambda colour: hashlib.sha256((salt + colour).encode()).digest())

    colours = []
    for slot, spot in enumerate(card.spots):
        symbol = deck.by_id[spot.symbol]
        chosen = word_colours.chosen_colour(deck, symbol)
        if settings.ink != "colour":
            colours.append(BLACK)
        elif chosen:
            colours.append(chosen)
        elif isinstance(deck.form(spot), PictureForm) or word_colours.is_plain(deck, symbol):
            colours.append(neutral)  # for a caption; or for "red", which must not be green
        elif settings.word_colours == "mixed":
            colours.append(shuffled[slot % len(shuffled)])
        else:
            colours.append(palette[spot.symbol % len(palette)])
    return colours
