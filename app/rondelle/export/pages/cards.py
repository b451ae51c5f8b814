"""The front of a card, about its own middle."""

import hashlib

from PIL import ImageColor

from rondelle.base.geometry import Placement
from rondelle.deck.model import Card, Deck
from rondelle.export.drawing import GREY, HAIRLINE, INK, WHITE, Artwork, Group, Item, Shape
from rondelle.export.text import Setter
from rondelle.symbols import edges
from rondelle.symbols.model import Face, PictureFace

BLACK = "#000000"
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
NUMBER_SIZE = 2.0
DARK_BELOW = 125  # of 255


def is_dark(colour: str) -> bool:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return 0.3 * red + 0.59 * green + 0.11 * blue < DARK_BELOW


def face(
    shown: Face, placement: Placement, colour: str = INK, behind: str = WHITE, hairline: float = HAIRLINE
) -> Group:
    """`colour` is that of its words. A picture whose edge has the colour `behind` it gets a hairline."""
    items: list[Item] = [Artwork(art, box, colour) for art, box in shown.parts]
    if isinstance(shown, PictureFace) and shown.edge and edges.blends(shown.edge, ImageColor.getrgb(behind)):
        stroke = EDGE_ON_DARK if is_dark(behind) else EDGE_ON_LIGHT
        items.append(
            Shape(edges.curve(shown.edge, shown.parts[0].box), stroke=stroke, width=hairline / placement.scale)
        )
    return Group(tuple(items), placement)


def blank(deck: Deck, bleed: float = 0.0) -> Shape:
    return Shape(deck.settings.card.outline(bleed), deck.settings.card_colour)


def symbols(deck: Deck, card: Card, number: int = 0) -> list[Item]:
    """With the card's number in its margin, if there is an answer table to look it up in."""
    settings = deck.settings
    items: list[Item] = [
        face(deck.as_printed(deck.face(spot)), spot.placement, colour, settings.card_colour)
        for spot, colour in zip(card.spots, _word_colours(deck, card))
        if spot.placement
    ]
    if number and "answers" in settings.extras:
        size = min(NUMBER_SIZE, max(0.7 * settings.margin, 1.2))
        baseline = settings.card.height / 2 - settings.margin + 0.25 + 0.66 * size
        angle = 0.0
        if settings.shape == "hexagon":  # along a side, not in the corner
            baseline, angle = settings.diameter / 2 - settings.margin + 0.25 + 0.66 * size, 90.0
        colour = "#d0d0d0" if is_dark(settings.card_colour) else GREY
        items.append(
            Group(
                (Setter(deck).line(str(number), 0, baseline, size, "Regular", colour, "centre"),),
                Placement(angle=angle),
            )
        )
    return items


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
        elif isinstance(deck.face(spot), PictureFace):  # a caption
            colours.append(WHITE if dark else INK)
        else:
            colours.append(mixed[slot % len(mixed)] if choice == "mixed" else palette[spot.symbol % len(palette)])
    return colours
