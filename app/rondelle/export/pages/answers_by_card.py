"""The answers by card: a box for each card, with a line for each of its symbols and the cards that share that."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.colours import WHITE
from rondelle.base.geometry import rectangle
from rondelle.base.messages import Message, join_messages
from rondelle.deck import roles
from rondelle.deck.model import Card, Deck
from rondelle.export.drawing import GREY, Item, Page, Shape, place_at
from rondelle.export.pages.form_rows import draw_forms
from rondelle.export.pages.page_frame import PageFrame
from rondelle.symbols.model import Symbol

# In mm, before the boxes are zoomed:
LINE_HEIGHT = 5.0
TYPE_SIZE = 3.2
BASELINE = 3.6  # below the top of a line
PADDING = 1.5
PICTURE_RADIUS = 2.3
GAP = 3.0  # between boxes
NAME_WIDTHS = (16.0, 48.0)  # the least and the most room for a name

ZOOMS = (1.5, 1.4, 1.3, 1.2, 1.1, 1.0, 0.9, 0.85)  # the largest that takes no further page is used
STRIPE_COLOUR = "#f1efe9"


class _Match(NamedTuple):
    """One line of a box."""

    symbol: Symbol
    name: str
    numbers: str  # of the other cards that show it


class _Grid(NamedTuple):
    """How the boxes lie on a page."""

    zoom: float
    columns: int
    rows: int


def draw_pages(deck: Deck, frame: PageFrame) -> list[Page]:
    """Return the pages of boxes. With piles or sides there is one for each word card, which lists picture cards."""
    own_cards, other_cards = roles.opposing_cards(deck)
    boxes = {number: _list_matches(deck, number, card, other_cards) for number, card in own_cards.items()}
    matches = [match for box in boxes.values() for match in box]
    text = frame.text
    numbers_width = max(text.measure(match.numbers, TYPE_SIZE, "Bold") for match in matches)
    least, most = NAME_WIDTHS
    name_width = min(max(least, *(text.measure(match.name, TYPE_SIZE) for match in matches)), most)
    picture_width = 2 * PICTURE_RADIUS + PADDING if any(match.symbol.pictures for match in matches) else 0
    least_width = numbers_width + picture_width + name_width + 4 * PADDING
    height = LINE_HEIGHT * (1 + max(map(len, boxes.values())))

    introduction, top = frame.draw_introduction(_explain(deck))
    room = complex(frame.body_width, frame.top + frame.body_height - top)
    grid = _choose_grid(len(boxes), complex(least_width, height), room)
    width = (frame.body_width / grid.zoom + GAP) / grid.columns - GAP
    per_page = grid.columns * grid.rows

    pages = []
    numbers = list(boxes)
    for start in range(0, len(numbers), per_page):
        items: list[Item] = []
        for place, number in enumerate(numbers[start : start + per_page]):
            row, column = divmod(place, grid.columns)
            box = _draw_box(deck, frame, number, boxes[number], width, numbers_width, picture_width)
            items.append(place_at(column * (width + GAP), row * (height + GAP), box))
        body = place_at(frame.left, top, items, grid.zoom)
        pages.append(frame.draw_page(Message("Answers, by card"), [*introduction, body], text.credit))
    return pages


def _explain(deck: Deck) -> Message:
    where = Message("Each card has a small number at its edge.")
    then = Message("Look in that box for the other card's number. The match is beside it.")
    if deck.settings.faces == "mixed":
        return join_messages(where, Message("Find the box of one card."), then)
    name = roles.role_names(deck)["word"]
    return join_messages(where, Message("Find the box of the “{name}” card.", name=name), then)


def _list_matches(deck: Deck, number: int, card: Card, other_cards: dict[int, Card]) -> list[_Match]:
    """Return those of the card's symbols that it shares with any other, in the order of the others' numbers."""
    sharing: dict[int, dict[int, Card]] = {}  # by the symbol's id, and then by the other card's number
    own = {spot.symbol for spot in card.spots}
    for other_number, other in other_cards.items():
        for spot in other.spots:
            if spot.symbol in own and other_number != number:
                sharing.setdefault(spot.symbol, {})[other_number] = other
    matches = []
    for id, others in sharing.items():
        symbol = deck.by_id[id]
        name = roles.describe_match(deck, symbol, [card, *others.values()])
        matches.append(_Match(symbol, name, ", ".join(map(str, others))))
    return matches


def _choose_grid(count: int, box: complex, room: complex) -> _Grid:
    """Return the grid with the largest type among those that take the fewest pages. Sizes are width + height · i."""
    grids = []
    for zoom in ZOOMS:
        columns = int((room.real / zoom + GAP) / (box.real + GAP))
        rows = int((room.imag / zoom + GAP) / (box.imag + GAP))
        if columns and rows:
            grids.append(_Grid(zoom, columns, rows))
    shrunk_to_fit = _Grid(min(room.real / box.real, room.imag / box.imag), 1, 1)
    return min(grids, key=lambda grid: math.ceil(count / (grid.columns * grid.rows)), default=shrunk_to_fit)


def _draw_box(
    deck: Deck,
    frame: PageFrame,
    number: int,
    matches: Sequence[_Match],
    width: float,
    numbers_width: float,
    picture_width: float,
) -> list[Item]:
    """Return a card's box, with the origin at its top left corner."""
    text = frame.text
    heading = Message("Card {number} with card…", number=number)
    items: list[Item] = [
        Shape(rectangle(0, 0, width, LINE_HEIGHT), frame.style.accent),
        text.draw_line(heading, PADDING, BASELINE, TYPE_SIZE, "Black", WHITE, room=width - 2 * PADDING),
    ]
    picture_left = numbers_width + 3 * PADDING
    name_left = picture_left + picture_width
    room = width - name_left - PADDING
    for line, (symbol, name, numbers) in enumerate(matches, 1):
        top = line * LINE_HEIGHT
        if line % 2 == 0:
            items.append(Shape(rectangle(0, top, width, LINE_HEIGHT), STRIPE_COLOUR))
        items.append(text.draw_line(numbers, PADDING, top + BASELINE, TYPE_SIZE, "Bold"))
        x = picture_left + PICTURE_RADIUS
        items += draw_forms(deck, symbol, symbol.picture_forms[:1], x, top + LINE_HEIGHT / 2, PICTURE_RADIUS, True)
        for words in text.wrap_within(name, 1, TYPE_SIZE, room + PADDING / 2):
            items.append(text.draw_line(words, name_left, top + BASELINE, TYPE_SIZE))
    items.append(Shape(rectangle(0, 0, width, LINE_HEIGHT * (1 + len(matches))), stroke=GREY))
    return items
