"""Five ways to play, as a page or as a card."""

import itertools
import math

from rondelle.base.geometry import circle
from rondelle.base.messages import Message, together
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, INK, WHITE, Group, Item, Page, Shape, at
from rondelle.export.pages import cards
from rondelle.export.pages.leaflet import ACCENT, Leaflet
from rondelle.export.pages.ways import HEADING, SMALL_PRINT, idea, ways
from rondelle.export.text import LEADING, Setter

GLOW = "#ffd9cf"
SHRINKING = 0.97  # at each try, until a longer language fits
# The rules card is laid out in a circle of this radius, which is then scaled to lie within the card's margin.
CARD_RADIUS = 39.5
CARD_TYPE, CARD_HEADING, CARD_NAME, CARD_LEADING = 3.0, 1.9, 1.2, 1.22  # all but the first in ems


def pages(deck: Deck) -> list[Page]:
    leaflet = Leaflet(deck)
    zoom = min(leaflet.room / 182, leaflet.depth / 245)
    items, depth = _in_full(deck, leaflet.room / zoom)
    while depth * zoom > leaflet.depth:
        zoom *= SHRINKING
        items, depth = _in_full(deck, leaflet.room / zoom)
    return [leaflet.page(HEADING, [at(leaflet.left, leaflet.top, items, zoom)])]


def _in_full(deck: Deck, room: float) -> tuple[list[Item], float]:
    """And how far down they reach."""
    text = Setter(deck)
    items, y = text.paragraph(together(idea(deck), SMALL_PRINT), 0, 3, 4.6, room)
    items += _example(deck, room / 2, y + 28)
    y += 69
    for number, way in enumerate(ways(deck), 1):
        items += [
            Shape(circle(complex(4.5, y - 1.6), 4.5), ACCENT),
            text.line(str(number), 4.5, y + 0.2, 5.4, "Black", WHITE, "centre"),
            text.line(way.name, 13, y, 5.6, "Black"),
        ]
        lines, y = text.paragraph(way.in_full, 13, y + 6.2, 4.1, room - 13)
        items += lines
        y += 8
    return items, y - 8 - LEADING * 4.1


def _example(deck: Deck, x: float, y: float) -> list[Item]:
    """The first cards, with a glow behind their match."""
    shown, shape = deck.kept[: 3 if deck.settings.game == "triple" else 2], deck.settings.card
    match = set.intersection(*({spot.symbol for spot in card.spots} for card in shown))
    zoom, items = 54 / shape.height, []
    for n, card in enumerate(shown):
        glows = [
            Shape(circle(spot.placement.centre, spot.placement.scale + 1), GLOW)
            for spot in card.spots
            if spot.symbol in match and spot.placement
        ]
        drawn = [
            Shape(shape.outline(), stroke=GREY, width=0.25 / zoom),
            *cards.symbols(deck, card),
        ]
        items.append(
            at(
                x + (n - (len(shown) - 1) / 2) * 60,
                y,
                [cards.blank(deck), Group(tuple(glows), clip=shape.outline()), *drawn],
                zoom,
            )
        )
    return list(items)


def card(deck: Deck) -> list[Item]:
    """In the largest type at which it all fits."""
    size = CARD_TYPE
    while not (items := _in_brief(deck, size)):
        size *= SHRINKING
    return [at(0, 0, items, (deck.settings.diameter / 2 - max(deck.settings.margin, 2)) / CARD_RADIUS)]


def _in_brief(deck: Deck, size: float) -> list[Item]:
    """Each line as long as the circle lets it be there. Nothing, if they do not fit."""
    text, dark = Setter(deck), cards.is_dark(deck.settings.card_colour)
    ink, accent = (WHITE, WHITE) if dark else (INK, ACCENT)
    # Each with its size, its weight, and the room above it.
    blocks: list[tuple[Message, float, str, float]] = [(idea(deck), size, "Regular", 0.3 * size)]
    for way in ways(deck):
        blocks += [(way.name, CARD_NAME * size, "Black", 0.55 * size), (way.in_brief, size, "Regular", 0)]
    heading_width = min(text.width(HEADING, CARD_HEADING * size, "Black"), 1.2 * CARD_RADIUS)
    y = 0.8 * CARD_HEADING * size - math.sqrt(CARD_RADIUS**2 - (heading_width / 2 + 3) ** 2)
    lines = [(text.say(HEADING), y, CARD_HEADING * size, "Black", heading_width)]
    y += 0.3 * size
    for words, its_size, weight, above in blocks:
        pieces, y = text.pieces(words, weight), y + above
        while pieces:
            y += CARD_LEADING * its_size
            room = 2 * math.sqrt(
                max((CARD_RADIUS - 1.5) ** 2 - max(abs(y - 0.8 * its_size), y + 0.25 * its_size) ** 2, 0)
            )
            ends = itertools.accumulate(width * its_size for _, width in pieces)
            if not (count := sum(end <= room for end in ends)):
                return []
            if 2 * count > len(pieces) > count and y < 0.6 * CARD_RADIUS:  # no lone word on the next line
                count = (len(pieces) + 1) // 2
            lines.append(("".join(piece for piece, _ in pieces[:count]), y, its_size, weight, room))
            del pieces[:count]
    return [
        text.line(words, 0, y, its_size, weight, accent if weight == "Black" else ink, "centre", room)
        for words, y, its_size, weight, room in lines
    ]
