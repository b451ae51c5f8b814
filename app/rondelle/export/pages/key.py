"""The key: pages that show every symbol, with all its forms and its name."""

import math
from typing import NamedTuple

from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item, Page
from rondelle.export.pages.form_rows import LINE_PITCH, SMALLEST_TYPE, draw_forms, radius_for_type_size
from rondelle.export.pages.leaflet import Leaflet
from rondelle.symbols.model import Symbol, WordForm

SMALLEST_CELL = 20.0  # mm of width, for one form
LARGEST_CELL = 40.0
FURTHER_FORMS_POWER = 0.7  # a cell of several forms may give each less than the smallest width
FORM_RADIUS_SHARE = 0.4  # of the width that a form has
NAME_WIDTH_SHARE = 0.94  # of a cell's width
NAME_SIZE = 3.0  # mm
MOST_NAME_LINES = 3
MOST_COLUMNS = 39


class _Grid(NamedTuple):
    """How the symbols lie on a page."""

    columns: int
    per_page: int
    cell_width: float
    cell_height: float
    form_radius: float
    names: list[list[str]]  # the lines under each symbol


def draw_pages(deck: Deck) -> list[Page]:
    """Return the pages of the key."""
    leaflet = Leaflet(deck, is_decorated=True)
    text = leaflet.text
    grid = _choose_grid(deck, leaflet)
    entries = list(zip(deck.playing, grid.names))

    pages = []
    for start in range(0, len(entries), grid.per_page):
        items: list[Item] = []
        for index, (symbol, name_lines) in enumerate(entries[start : start + grid.per_page]):
            row, column = divmod(index, grid.columns)
            x = leaflet.left + (column + 0.5) * grid.cell_width
            y = leaflet.top + row * grid.cell_height + grid.form_radius
            items += draw_forms(deck, symbol, x, y, grid.form_radius, for_key=True)
            for line_number, line in enumerate(name_lines):
                baseline = y + grid.form_radius + 3.6 + LINE_PITCH * NAME_SIZE * line_number
                items.append(text.draw_line(line, x, baseline, NAME_SIZE, align="centre"))
        pages.append(leaflet.draw_page(Message("The symbols"), items, text.credit))
    return pages


def _choose_grid(deck: Deck, leaflet: Leaflet) -> _Grid:
    """Return the grid of fewest columns that brings all onto one page, with no symbol alone in the last row.

    Columns are not added where that would make the cells, or the words in them, too small.
    """
    symbols = deck.playing
    most_forms = max(len(symbol.forms) for symbol in symbols)
    narrowest = _narrowest_cell(deck, most_forms)
    with_largest_cells = math.ceil(leaflet.body_width / LARGEST_CELL / most_forms)
    with_narrowest_cells = int(leaflet.body_width / narrowest)
    fewest_columns = max(1, min(with_largest_cells, with_narrowest_cells))

    for columns in range(fewest_columns, MOST_COLUMNS + 1):
        grid = _measure_grid(deck, leaflet, columns, most_forms)
        fits_one_page = grid.per_page >= len(symbols)
        leaves_one_alone = len(symbols) % columns == 1
        next_is_too_narrow = leaflet.body_width / (columns + 1) < narrowest
        if (fits_one_page and not leaves_one_alone) or next_is_too_narrow:
            break
    return grid


def _narrowest_cell(deck: Deck, most_forms: int) -> float:
    """Return the least width of a cell in which the deck's words can still be read."""
    words = [form for symbol in deck.playing for form in symbol.forms if isinstance(form, WordForm)]
    legible_radius = max((radius_for_type_size(word, SMALLEST_TYPE) for word in words), default=0)
    for_words = legible_radius * most_forms / FORM_RADIUS_SHARE
    for_pictures = SMALLEST_CELL * most_forms**FURTHER_FORMS_POWER
    return min(max(for_pictures, for_words), LARGEST_CELL * most_forms)


def _measure_grid(deck: Deck, leaflet: Leaflet, columns: int, most_forms: int) -> _Grid:
    """Return the grid that has so many columns."""
    text = leaflet.text
    width = leaflet.body_width / columns
    radius = FORM_RADIUS_SHARE * width / most_forms
    name_room = NAME_WIDTH_SHARE * width
    names = [text.wrap_within(_name_below(symbol), MOST_NAME_LINES, NAME_SIZE, name_room) for symbol in deck.playing]
    height = 2 * radius + 4.5 + LINE_PITCH * NAME_SIZE * max(map(len, names))
    body_height = leaflet.body_height - leaflet.extra_height_of_footnote(text.credit)
    rows = max(1, int(body_height / height))
    return _Grid(columns, columns * rows, width, height, radius, names)


def _name_below(symbol: Symbol) -> str:
    """Return the symbol's caption if it has one, or else its name, unless one of its forms already spells that."""
    for form in symbol.picture_forms:
        if form.recipe.caption:
            return form.recipe.caption.spelling
    if not (symbol.pictures and symbol.is_named):
        return ""

    name = symbol.printed_name.replace("_", " ").strip()
    without_number = name.rpartition(" (")[0]  # in a deck from an earlier release, as in "cat (2)"
    spellings = {form.recipe.spelling.casefold() for form in symbol.forms if isinstance(form, WordForm)}
    if any(variant.casefold() in spellings for variant in (symbol.name, name, without_number)):
        return ""
    return name
