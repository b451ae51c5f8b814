"""The key: every symbol, with all its faces and its name."""

import math

from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item, Page
from rondelle.export.pages.leaflet import Leaflet, faces_in_a_row
from rondelle.symbols.model import WordFace

SMALLEST_CELL = 21.0
LARGEST_CELL = 40.0
NAME_HEIGHT = 6.0


def pages(deck: Deck) -> list[Page]:
    leaflet, symbols = Leaflet(deck), deck.playing
    text = leaflet.text
    faces = max(len(symbol.faces) for symbol in symbols)
    # The fewest columns that bring all onto one page, unless that makes them too small.
    for columns in range(max(1, math.ceil(leaflet.room / LARGEST_CELL / faces)), 40):
        width = leaflet.room / columns
        radius = 0.4 * width / faces
        height = 2 * radius + NAME_HEIGHT + 2
        per_page = columns * max(1, int(leaflet.depth / height))
        if per_page >= len(symbols) or leaflet.room / (columns + 1) < SMALLEST_CELL * faces**0.7:
            break
    result = []
    for start in range(0, len(symbols), per_page):
        items: list[Item] = []
        for n, symbol in enumerate(symbols[start : start + per_page]):
            x, y = leaflet.left + (n % columns + 0.5) * width, leaflet.top + n // columns * height + radius
            items += faces_in_a_row(deck, symbol, x, y, radius)
            shown = {face.recipe.spelling for face in symbol.faces if isinstance(face, WordFace)}
            if symbol.pictures and symbol.printed_label and not (symbol.pictures[0].key and symbol.name in shown):
                items.append(
                    text.line(symbol.printed_label, x, y + radius + 3.6, 3.2, align="centre", room=0.94 * width)
                )
        result.append(leaflet.page(Message("The symbols"), items, text.credit))
    return result
