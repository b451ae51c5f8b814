"""The answer pages: each card with its matches (answers_by_card.py), and a list of the cards that each symbol is on."""

import math

from rondelle.base.geometry import polyline
from rondelle.base.messages import Listed, Message
from rondelle.deck.model import Deck, Role
from rondelle.deck.words import sums
from rondelle.export.drawing import GREY, Item, Page, Shape
from rondelle.export.pages import answers_by_card
from rondelle.export.pages.form_rows import draw_forms, forms_to_list, usual_form_count
from rondelle.export.pages.page_frame import PageFrame
from rondelle.symbols.model import Form, Symbol

MOST_CARDS_BY_CARD = 91  # a larger deck would take too many pages

# In mm:
ROW_HEIGHT = 12.0
ENTRY_WIDTH = 48  # without its forms
TEXT_INDENT = 2
FORM_WIDTH = 11
FORM_RADIUS = 4.9
NAME_SIZE = 3.6
CARD_LIST_SIZE = 3.3
NAME_BASELINE = 5.2
CARD_LIST_BASELINE = 9.4
CARD_NUMBERS_THAT_FIT = 8  # in an entry of the usual width
WIDTH_PER_FURTHER_NUMBER = 2


def draw_pages(deck: Deck) -> list[Page]:
    """Return the answers by card, if the game matches pairs and the deck is not too large; and those by symbol."""
    frame = PageFrame(deck, is_decorated=True)
    pages = []
    if deck.settings.game != "triple" and len(deck.kept) <= MOST_CARDS_BY_CARD:
        pages += answers_by_card.draw_pages(deck, frame)
    return pages + _draw_list_pages(deck, frame)


def _draw_list_pages(deck: Deck, frame: PageFrame) -> list[Page]:
    """Return pages of entries, one for each symbol, in columns of equal length."""
    symbols = deck.playing
    forms = [_forms_to_draw(deck, symbol) for symbol in symbols]
    most_forms = usual_form_count(deck)
    # A symbol is on about as many cards as a card has symbols.
    further_numbers = max(0, len(deck.kept[0].spots) - CARD_NUMBERS_THAT_FIT)
    least_width = ENTRY_WIDTH + FORM_WIDTH * most_forms + WIDTH_PER_FURTHER_NUMBER * further_numbers
    columns = max(1, int(frame.body_width / least_width))
    width = frame.body_width / columns
    heights = [1 + len(_further_rows(each[most_forms:], width)) for each in forms]
    note = Message(
        "A card's number is printed small at its edge. Cards match on the symbol that lists all their numbers."
    )
    introduction, top = frame.draw_introduction(note)
    most_rows = int((frame.top + frame.body_height - top) / ROW_HEIGHT)

    pages = []
    start = 0
    while start < len(symbols):
        places = _fill_page(heights[start:], columns, most_rows)
        items = list(introduction)
        for index, (column, row) in enumerate(places, start):
            corner = complex(frame.left + column * width, top + row * ROW_HEIGHT)
            items += _draw_entry(deck, frame, symbols[index], corner, width, most_forms)
        pages.append(frame.draw_page(Message("Answers, by symbol"), items, frame.text.credit))
        start += len(places)
    return pages


def _forms_to_draw(deck: Deck, symbol: Symbol) -> list[Form]:
    """Return the forms to show beside a symbol's name. Sums need none, since their name spells them all."""
    return [] if sums.equation_of(symbol) and not symbol.pictures else forms_to_list(deck, symbol)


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
    per_row = int(width / FORM_WIDTH)
    return [forms[start : start + per_row] for start in range(0, len(forms), per_row)]


def _draw_entry(
    deck: Deck, frame: PageFrame, symbol: Symbol, corner: complex, width: float, most_forms: int
) -> list[Item]:
    """Return the symbol's forms under a thin line, and on their right its name above the numbers of its cards."""
    text = frame.text
    x, y = corner.real, corner.imag
    middle_y = y + ROW_HEIGHT / 2
    forms = _forms_to_draw(deck, symbol)
    items: list[Item] = [Shape(polyline(corner, corner + width - TEXT_INDENT), stroke=GREY)]
    items += draw_forms(deck, symbol, forms[:most_forms], x + FORM_WIDTH / 2 * most_forms, middle_y, FORM_RADIUS)
    for row, in_row in enumerate(_further_rows(forms[most_forms:], width), 1):
        items += draw_forms(
            deck, symbol, in_row, x + FORM_WIDTH / 2 * len(in_row), middle_y + row * FORM_WIDTH, FORM_RADIUS
        )

    text_left = x + TEXT_INDENT + FORM_WIDTH * most_forms if forms else x
    room = x + width - TEXT_INDENT - text_left
    equation = sums.equation_of(symbol)  # which shrinks to fit, since it must not be cut short
    for name in [equation] if equation else text.wrap_within(symbol.printed_label, 1, NAME_SIZE, room, "Bold"):
        items.append(text.draw_line(name, text_left, y + NAME_BASELINE, NAME_SIZE, "Bold", room=room))
    items.append(
        text.draw_line(_list_cards(deck, symbol), text_left, y + CARD_LIST_BASELINE, CARD_LIST_SIZE, room=room)
    )
    return items


def _list_cards(deck: Deck, symbol: Symbol) -> Message:
    """Return the numbers of the symbol's cards. With piles, those of one pile are set against those of the other."""
    numbers: dict[Role | None, list[str]] = {}
    for number, card in enumerate(deck.kept, 1):
        if any(spot.symbol == symbol.id for spot in card.spots):
            numbers.setdefault(card.role, []).append(str(number))
    first, *second = map(Listed, numbers.values())
    if second:
        return Message("Cards {first} with {second}", first=first, second=second[0])
    return Message("Cards {numbers}", numbers=first)
