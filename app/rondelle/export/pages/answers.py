"""The answers: the cards that each symbol is on, and a table of every pair's match."""

import math

from rondelle.base.geometry import rectangle
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, Item, Page, Shape
from rondelle.export.pages.leaflet import PALE, Leaflet, forms_in_a_row

MOST_TABLED_CARDS = 91
ROW_HEIGHT = 12.0
CELL = 5.8


def pages(deck: Deck) -> list[Page]:
    tabled = deck.settings.game != "triple" and len(deck.kept) <= MOST_TABLED_CARDS
    return _by_symbol(deck) + (_by_pair(deck) if tabled else [])


def _by_symbol(deck: Deck) -> list[Page]:
    leaflet, symbols = Leaflet(deck, is_decorated=True), deck.playing
    text = leaflet.text
    forms = max(len(symbol.forms) for symbol in symbols)
    columns = max(1, int(leaflet.room / (48 + 11 * forms + 2 * max(0, len(deck.kept[0].spots) - 8))))
    width, rows = leaflet.room / columns, int(leaflet.depth / ROW_HEIGHT)
    note = Message(
        "A card's number is printed small at its edge. Cards match on the symbol that lists all their numbers."
    )
    result = []
    for start in range(0, len(symbols), columns * rows):
        items: list[Item] = []
        batch = symbols[start : start + columns * rows]
        depth = math.ceil(len(batch) / columns)
        for n, symbol in enumerate(batch):
            x, y = leaflet.left + n // depth * width, leaflet.top + n % depth * ROW_HEIGHT
            numbers = [str(k) for k, card in enumerate(deck.kept, 1) if any(s.symbol == symbol.id for s in card.spots)]
            words, room = x + 8 + 11 * forms, width - 11 - 11 * forms
            items += [
                text.line(str(start + n + 1), x + 5.5, y + 6.2, 3.4, "Bold", leaflet.look.accent, "right"),
                *forms_in_a_row(deck, symbol, x + 6.5 + 5.5 * forms, y + 5, 4.9),
                *(
                    text.line(name, words, y + 4.2, 3.3, "Bold")
                    for name in text.at_most(symbol.printed_label, 1, 3.3, room, "Bold")
                ),
                text.line(", ".join(numbers), words, y + 8, 2.9, room=room),
            ]
        result.append(leaflet.page(Message("Answers, by symbol"), items, f"{text.say(note)} {text.credit}"))
    return result


def _by_pair(deck: Deck) -> list[Page]:
    leaflet, count = Leaflet(deck, is_decorated=True), len(deck.kept)
    text = leaflet.text
    number = {symbol.id: n for n, symbol in enumerate(deck.playing, 1)}
    held = [{number[spot.symbol] for spot in card.spots} for card in deck.kept]
    width = CELL * (1.5 if deck.settings.game == "twin" else 1)
    zoom = min(max(leaflet.room / width / count, 1), leaflet.depth / CELL / count, 1.8) if count < 28 else 1
    width, height = width * max(zoom, 1), CELL * max(zoom, 1)
    across, down = int(leaflet.room / width + 1e-6) - 1, int(leaflet.depth / height + 1e-6) - 1
    size, result = 0.47 * height, []
    for first_column in range(0, count - 1, across):
        for first_row in range(first_column + 1, count, down):
            rows = range(first_row, min(first_row + down, count))
            columns = range(first_column, min(first_column + across, rows[-1]))
            items: list[Item] = []
            for r, row in enumerate([*rows, None]):
                y = leaflet.top + r * height
                shown = [column for column in columns if row is None or column < row]
                if r % 2 == 0 and row is not None:
                    items.append(Shape(rectangle(leaflet.left, y, (len(shown) + 1) * width, height), PALE))
                for c, column in enumerate([None, *shown]):
                    x, baseline = leaflet.left + (c + 0.5) * width, y + 0.66 * height
                    if row is not None and column is not None:
                        match = "+".join(map(str, sorted(held[row] & held[column])))
                        items.append(text.line(match, x, baseline, size, colour=leaflet.look.accent, align="centre"))
                    elif (card := column if row is None else row) is not None:
                        items.append(text.line(str(card + 1), x, baseline, size, "Bold", align="centre"))
            for c in range(1, len(columns) + 1, 5):
                items.append(
                    Shape(rectangle(leaflet.left + c * width, leaflet.top, 0.1, (len(rows) + 1) * height), GREY)
                )
            note = Message(
                "Take the higher card's row and the lower card's column. The number there is the symbol's, as listed."
            )
            result.append(leaflet.page(Message("Answers, by pair"), items, note))
    return result
