"""The answer pages: a list of the cards that each symbol is on, and a table of every pair's match."""

import math
from typing import NamedTuple

from rondelle.base.geometry import rectangle
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.deck.words import sums
from rondelle.export.drawing import GREY, Item, Page, Shape
from rondelle.export.pages.form_rows import draw_forms, forms_to_list, usual_form_count
from rondelle.export.pages.leaflet import Leaflet
from rondelle.symbols.model import Form, Symbol

# The list by symbol, in mm:
ROW_HEIGHT = 12.0
ENTRY_WIDTH = 48  # without its forms
FORMS_INDENT = 6.5
FORM_WIDTH = 11
FORM_RADIUS = 4.9
NUMBER_SIZE = 3.4
NAME_SIZE = 3.3
CARD_LIST_SIZE = 2.9
CARD_NUMBERS_THAT_FIT = 8  # in an entry of the usual width
WIDTH_PER_FURTHER_NUMBER = 2

# The table by pair:
MOST_CARDS_IN_TABLE = 91
CELL_SIDE = 5.8  # mm
TWIN_CELL_ASPECT = 1.5  # its cells hold two numbers
ENLARGED_BELOW = 28  # cards
MOST_ENLARGEMENT = 1.8
COLUMNS_PER_RULE = 5
STRIPE_COLOUR = "#f1efe9"


class _Cell(NamedTuple):
    """The size of each cell of the table."""

    width: float
    height: float


def draw_pages(deck: Deck) -> list[Page]:
    """Return the list by symbol, and the table by pair if the game matches pairs and the deck is not too large."""
    leaflet = Leaflet(deck, is_decorated=True)
    pages = _draw_list_pages(deck, leaflet)
    if deck.settings.game != "triple" and len(deck.kept) <= MOST_CARDS_IN_TABLE:
        pages += _draw_table_pages(deck, leaflet)
    return pages


def _draw_list_pages(deck: Deck, leaflet: Leaflet) -> list[Page]:
    """Return pages of entries, one for each symbol, in columns of equal length."""
    symbols = deck.playing
    forms = [forms_to_list(deck, symbol) for symbol in symbols]
    most_forms = usual_form_count(deck)
    # A symbol is on about as many cards as a card has symbols.
    further_numbers = max(0, len(deck.kept[0].spots) - CARD_NUMBERS_THAT_FIT)
    least_width = ENTRY_WIDTH + FORM_WIDTH * most_forms + WIDTH_PER_FURTHER_NUMBER * further_numbers
    columns = max(1, int(leaflet.body_width / least_width))
    width = leaflet.body_width / columns
    heights = [1 + len(_further_rows(each[most_forms:], width)) for each in forms]
    most_rows = int(leaflet.body_height / ROW_HEIGHT)
    note = Message(
        "A card's number is printed small at its edge. Cards match on the symbol that lists all their numbers."
    )
    footnote = f"{leaflet.text.translate(note)} {leaflet.text.credit}"

    pages = []
    start = 0
    while start < len(symbols):
        places = _fill_page(heights[start:], columns, most_rows)
        items: list[Item] = []
        for index, (column, row) in enumerate(places, start):
            corner = complex(leaflet.left + column * width, leaflet.top + row * ROW_HEIGHT)
            items += _draw_entry(deck, leaflet, symbols[index], index + 1, corner, width, most_forms)
        pages.append(leaflet.draw_page(Message("Answers, by symbol"), items, footnote))
        start += len(places)
    return pages


def _fill_page(heights: list[int], columns: int, most_rows: int) -> list[tuple[int, int]]:
    """Return the column and row of as many entries of these heights as fit, in columns that are as short as can be."""
    for rows in range(min(math.ceil(sum(heights) / columns), most_rows), most_rows + 1):
        places = []
        column = 0
        row = 0
        for height in heights:
            if row and row + height > rows:
                column += 1
                row = 0
            if column == columns:
                break
            places.append((column, row))
            row += height
        if len(places) == len(heights):
            break
    return places


def _further_rows(forms: list[Form], width: float) -> list[list[Form]]:
    """Return the forms that have no room beside a symbol's name, in rows for an entry of this width."""
    per_row = int((width - FORMS_INDENT) / FORM_WIDTH)
    return [forms[start : start + per_row] for start in range(0, len(forms), per_row)]


def _draw_entry(
    deck: Deck, leaflet: Leaflet, symbol: Symbol, number: int, corner: complex, width: float, most_forms: int
) -> list[Item]:
    """Return, from left to right: the symbol's number, its forms, and its name above the numbers of its cards."""
    text = leaflet.text
    x, y = corner.real, corner.imag
    items = [text.draw_line(str(number), x + 5.5, y + 6.2, NUMBER_SIZE, "Bold", leaflet.style.accent, "right")]
    forms = forms_to_list(deck, symbol)
    left = x + FORMS_INDENT
    items += draw_forms(deck, symbol, forms[:most_forms], left + FORM_WIDTH / 2 * most_forms, y + 5, FORM_RADIUS)
    for row, in_row in enumerate(_further_rows(forms[most_forms:], width), 1):
        middle = left + FORM_WIDTH / 2 * len(in_row)
        items += draw_forms(deck, symbol, in_row, middle, y + 5 + row * FORM_WIDTH, FORM_RADIUS)

    text_left = x + 8 + FORM_WIDTH * most_forms
    room = width - 11 - FORM_WIDTH * most_forms
    label = sums.equation_of(symbol) or symbol.printed_label
    for name in text.wrap_within(label, 1, NAME_SIZE, room, "Bold"):
        items.append(text.draw_line(name, text_left, y + 4.2, NAME_SIZE, "Bold"))

    card_numbers = []
    for card_number, card in enumerate(deck.kept, 1):
        if any(spot.symbol == symbol.id for spot in card.spots):
            card_numbers.append(str(card_number))
    items.append(text.draw_line(", ".join(card_numbers), text_left, y + 8, CARD_LIST_SIZE, room=room))
    return items


def _draw_table_pages(deck: Deck, leaflet: Leaflet) -> list[Page]:
    """Return the triangular table, with a row for the higher card and a column for the lower, cut into pages."""
    count = len(deck.kept)
    symbol_numbers = {symbol.id: number for number, symbol in enumerate(deck.playing, 1)}
    numbers_on_card = [{symbol_numbers[spot.symbol] for spot in card.spots} for card in deck.kept]
    cell = _choose_cell(deck, leaflet)
    # One column and one row go to the cards' numbers.
    columns_per_page = int(leaflet.body_width / cell.width + 1e-6) - 1
    rows_per_page = int(leaflet.body_height / cell.height + 1e-6) - 1
    note = Message(
        "Take the higher card's row and the lower card's column. The number there is the symbol's, as listed."
    )

    pages = []
    for first_column in range(0, count - 1, columns_per_page):
        for first_row in range(first_column + 1, count, rows_per_page):
            rows = range(first_row, min(first_row + rows_per_page, count))
            columns = range(first_column, min(first_column + columns_per_page, rows[-1]))
            items = _draw_table(leaflet, cell, numbers_on_card, rows, columns)
            pages.append(leaflet.draw_page(Message("Answers, by pair"), items, note))
    return pages


def _choose_cell(deck: Deck, leaflet: Leaflet) -> _Cell:
    """Return the usual cell; or a larger one for a small deck, so that its table fills more of the page."""
    count = len(deck.kept)
    width = CELL_SIDE
    if deck.settings.game == "twin":
        width *= TWIN_CELL_ASPECT
    zoom = 1.0
    if count < ENLARGED_BELOW:
        to_fill_width = leaflet.body_width / width / count
        to_fill_height = leaflet.body_height / CELL_SIDE / count
        zoom = max(1.0, min(to_fill_width, to_fill_height, MOST_ENLARGEMENT))
    return _Cell(width * zoom, CELL_SIDE * zoom)


def _draw_table(
    leaflet: Leaflet, cell: _Cell, numbers_on_card: list[set[int]], rows: range, columns: range
) -> list[Item]:
    """Return one page's part of the table, with the cards' numbers down its left side and along its foot."""

    def draw_cell(words: str, across: int, down: int, is_heading: bool) -> Item:
        x = leaflet.left + (across + 0.5) * cell.width
        baseline = leaflet.top + down * cell.height + 0.66 * cell.height
        size = 0.47 * cell.height
        if is_heading:
            return leaflet.text.draw_line(words, x, baseline, size, "Bold", align="centre")
        return leaflet.text.draw_line(words, x, baseline, size, colour=leaflet.style.accent, align="centre")

    items: list[Item] = []
    for down, higher in enumerate(rows):
        lower_cards = [card for card in columns if card < higher]
        if down % 2 == 0:
            top = leaflet.top + down * cell.height
            stripe = rectangle(leaflet.left, top, (len(lower_cards) + 1) * cell.width, cell.height)
            items.append(Shape(stripe, STRIPE_COLOUR))
        items.append(draw_cell(str(higher + 1), 0, down, is_heading=True))
        for across, lower in enumerate(lower_cards, 1):
            shared = sorted(numbers_on_card[higher] & numbers_on_card[lower])
            items.append(draw_cell("+".join(map(str, shared)), across, down, is_heading=False))

    for across, lower in enumerate(columns, 1):
        items.append(draw_cell(str(lower + 1), across, len(rows), is_heading=True))
    for across in range(1, len(columns) + 1, COLUMNS_PER_RULE):
        rule = rectangle(leaflet.left + across * cell.width, leaflet.top, 0.1, (len(rows) + 1) * cell.height)
        items.append(Shape(rule, GREY))
    return items
