"""The key: every symbol, with all its faces and its name."""

import math

from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item, Page
from rondelle.export.pages.leaflet import SMALLEST_TYPE, Leaflet, forms_in_a_row, radius_for
from rondelle.symbols.model import Symbol, WordForm

SMALLEST_CELL = 20.0
LARGEST_CELL = 40.0
FORM_SHARE = 0.4  # of a face's cell, that its radius is
NAME_SIZE = 3.0
MOST_NAME_LINES = 3


def pages(deck: Deck) -> list[Page]:
    leaflet, symbols = Leaflet(deck, is_decorated=True), deck.playing
    text, forms = leaflet.text, max(len(symbol.forms) for symbol in symbols)
    depth = leaflet.depth - leaflet.further_room_for(text.credit)
    words = (form for symbol in symbols for form in symbol.forms if isinstance(form, WordForm))
    needed = max((radius_for(form, SMALLEST_TYPE) for form in words), default=0) * forms / FORM_SHARE
    narrowest = min(max(SMALLEST_CELL * forms**0.7, needed), LARGEST_CELL * forms)
    # The fewest columns that bring all onto one page, unless that makes them, or their type, too small.
    # A symbol is not left alone in the last row.
    fewest = max(1, min(math.ceil(leaflet.room / LARGEST_CELL / forms), int(leaflet.room / narrowest)))
    for columns in range(fewest, 40):
        width = leaflet.room / columns
        radius = FORM_SHARE * width / forms
        names = [text.at_most(_name(symbol), MOST_NAME_LINES, NAME_SIZE, 0.94 * width) for symbol in symbols]
        height = 2 * radius + 4.5 + 1.15 * NAME_SIZE * max(map(len, names))
        per_page = columns * max(1, int(depth / height))
        if (per_page >= len(symbols) and len(symbols) % columns != 1) or leaflet.room / (columns + 1) < narrowest:
            break
    result = []
    for start in range(0, len(symbols), per_page):
        items: list[Item] = []
        for n, (symbol, lines) in enumerate(list(zip(symbols, names))[start : start + per_page]):
            x, y = leaflet.left + (n % columns + 0.5) * width, leaflet.top + n // columns * height + radius
            items += forms_in_a_row(deck, symbol, x, y, radius, text)
            for k, line in enumerate(lines):
                items.append(text.line(line, x, y + radius + 3.6 + 1.15 * NAME_SIZE * k, NAME_SIZE, align="centre"))
        result.append(leaflet.page(Message("The symbols"), items, text.credit))
    return result


def _name(symbol: Symbol) -> str:
    """Its caption, if it has one; and none where a face already spells it."""
    if caption := next(
        (picture.caption for picture in (f.recipe for f in symbol.picture_forms) if picture.caption), None
    ):
        return caption.spelling
    name = symbol.name.replace("_", " ").strip()
    spelt = {form.recipe.spelling.casefold() for form in symbol.forms if isinstance(form, WordForm)}
    is_spelt = {symbol.name.casefold(), name.casefold(), name.casefold().rpartition(" (")[0]} & spelt
    return name if symbol.pictures and symbol.is_named and not is_spelt else ""
