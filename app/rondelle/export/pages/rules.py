"""Five ways to play, as a page."""

import math

import contourpy
import numpy as np

from rondelle.base import colours, filters, masks
from rondelle.base.colours import WHITE
from rondelle.base.geometry import MASK_SIDE, Placement, circle, moved, polygon, rounded
from rondelle.base.messages import together
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, Group, Item, Page, Shape, at
from rondelle.export.pages import back_style, cards
from rondelle.export.pages.leaflet import Leaflet
from rondelle.export.pages.rules_text import HEADING, SMALL_PRINT, idea, ways
from rondelle.export.text import LEADING, PageText
from rondelle.symbols.model import Form

PALE = 0.86  # of white, in the accent's glow and panel
GLOW_STEP, GLOW_REACH = 4, 2.0  # in the silhouette's pixels, and in mm
SHRINKING = 0.97  # at each try, until a longer language fits


def pages(deck: Deck) -> list[Page]:
    leaflet = Leaflet(deck, is_decorated=True)
    zoom = min(leaflet.room / 182, leaflet.depth / 245)
    items, depth = _in_full(deck, leaflet.room / zoom)
    while depth * zoom > leaflet.depth:
        zoom *= SHRINKING
        items, depth = _in_full(deck, leaflet.room / zoom)
    return [leaflet.page(HEADING, [at(leaflet.left, leaflet.top, items, zoom)])]


def _in_full(deck: Deck, room: float) -> tuple[list[Item], float]:
    """And how far down they reach."""
    text, accent = PageText(deck), back_style.style_for(deck).accent
    items, y = _dedication(text, deck.settings.dedication, room, accent)
    lines, y = text.paragraph(together(idea(deck), SMALL_PRINT), 0, y + 3, 4.6, room)
    items += [*lines, *_example(deck, room / 2, y + 28, colours.mixed(accent, WHITE, PALE - 0.35))]
    y += 69
    for number, way in enumerate(ways(deck), 1):
        items += [
            Shape(circle(complex(4.5, y - 1.6), 4.5), accent),
            text.line(str(number), 4.5, y + 0.2, 5.4, "Black", WHITE, "centre"),
            text.line(way.name, 13, y, 5.6, "Black"),
        ]
        lines, y = text.paragraph(way.in_full, 13, y + 6.2, 4.1, room - 13)
        items += lines
        y += 8
    return items, y - 8 - LEADING * 4.1


def _dedication(text: PageText, words: str, room: float, accent: str) -> tuple[list[Item], float]:
    """And where what follows may begin."""
    if not (lines := text.wrapped(words, 5.2, room - 20, "Bold")):
        return [], 0.0
    height = 7 * len(lines) + 7
    panel = Shape(rounded(0, -2, room, height, 4), colours.mixed(accent, WHITE, PALE + 0.06))
    drawn = (
        text.line(line, room / 2, 6.6 + 7 * n, 5.2, "Bold", accent, "centre", room - 20) for n, line in enumerate(lines)
    )
    return [panel, *drawn], height + 5


def _glow(form: Form, placement: Placement, colour: str) -> Shape:
    """It hugs the symbol, and so lights up no neighbour."""

    pad = math.ceil(GLOW_REACH / placement.scale * MASK_SIDE / 2 / GLOW_STEP) + 2
    inside = np.pad(form.silhouette.mask()[::GLOW_STEP, ::GLOW_STEP], pad)
    pixel = 2 * GLOW_STEP / MASK_SIDE
    distances = filters.gaussian_filter(masks.distance_to(inside), 1) * pixel * placement.scale
    loops = contourpy.contour_generator(z=distances, line_type="Separate").lines(GLOW_REACH)
    points = (max(map(np.asarray, loops), key=np.size) @ (1, 1j) - pad * (1 + 1j)) * pixel - (1 + 1j)
    return Shape(moved(polygon(*points.tolist()), placement), colour)


def _example(deck: Deck, x: float, y: float, glow: str) -> list[Item]:
    """The first cards, with a glow behind their match."""
    shown, shape = deck.kept[: 3 if deck.settings.game == "triple" else 2], deck.settings.card
    match = set.intersection(*({spot.symbol for spot in card.spots} for card in shown))
    zoom, items = 54 / shape.height, list[Item]()
    for n, card in enumerate(shown):
        glows = [
            _glow(deck.form(spot), spot.placement, glow)
            for spot in card.spots
            if spot.symbol in match and spot.placement
        ]
        drawn = [
            Shape(shape.outline(), stroke=GREY, width=0.25 / zoom),
            *cards.draw_symbols(deck, card),
        ]
        items.append(
            at(
                x + (n - (len(shown) - 1) / 2) * 60,
                y,
                [cards.draw_blank(deck), Group(tuple(glows), clip=shape.outline()), *drawn],
                zoom,
            )
        )
    return items
