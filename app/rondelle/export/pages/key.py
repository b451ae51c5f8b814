"""The key: pages that show every symbol, with all its forms and its name."""

import math
from typing import NamedTuple

from rondelle.base.geometry import rectangle
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, Item, Page, Shape
from rondelle.export.pages.form_rows import (
    HALF_PITCH,
    LINE_PITCH,
    SMALLEST_TYPE,
    draw_forms,
    forms_to_list,
    radius_for_type_size,
    usual_form_count,
)
from rondelle.export.pages.leaflet import Leaflet
from rondelle.symbols.model import Form, Symbol, WordForm

SMALLEST_CELL = 20.0  # mm of width, for one form
LARGEST_CELL = 40.0
FURTHER_FORMS_POWER = 0.7  # a cell of several forms may give each less than the smallest width
FORM_RADIUS_SHARE = 0.4  # of the width that a form has
NAME_WIDTH_SHARE = 0.94  # of a cell's width
NAME_SIZE = 3.0  # mm
MOST_NAME_LINES = 3
MOST_COLUMNS = 39

# The bracket under a symbol of several cells, in mm:
BRACKET_GAP = 0.5
BRACKET_LINE = 0.2
BRACKET_ENDS = 1.5


class _Entry(NamedTuple):
    """One symbol's place in the key. Rows are counted on from page to page."""

    symbol: Symbol
    forms: list[Form]
    row: int
    column: int
    span: int  # in cells; more than 1 only if it has unusually many forms
    name_lines: list[str]


class _Grid(NamedTuple):
    """How the symbols lie on the pages."""

    rows_per_page: int
    cell_width: float
    cell_height: float
    form_radius: float
    entries: list[_Entry]

    @property
    def rows(self) -> int:
        return max(entry.row for entry in self.entries) + 1


def draw_pages(deck: Deck) -> list[Page]:
    """Return the pages of the key."""
    leaflet = Leaflet(deck, is_decorated=True)
    grid = _choose_grid(deck, leaflet)
    pages = []
    for first_row in range(0, grid.rows, grid.rows_per_page):
        items: list[Item] = []
        for entry in grid.entries:
            if first_row <= entry.row < first_row + grid.rows_per_page:
                top = leaflet.top + (entry.row - first_row) * grid.cell_height
                items += _draw_entry(deck, leaflet, grid, entry, top)
        pages.append(leaflet.draw_page(Message("The symbols"), items, leaflet.text.credit))
    return pages


def _draw_entry(deck: Deck, leaflet: Leaflet, grid: _Grid, entry: _Entry, top: float) -> list[Item]:
    """Return a symbol's forms with its name below. A bracket holds together those that take several cells."""
    x = leaflet.left + (entry.column + entry.span / 2) * grid.cell_width
    y = top + grid.form_radius
    radius = grid.form_radius
    items: list[Item] = []
    if entry.span > 1:
        room = (entry.span - 1 + NAME_WIDTH_SHARE) * grid.cell_width
        radius = min(radius, room / len(entry.forms) / (2 * HALF_PITCH))
        width = 2 * HALF_PITCH * radius * len(entry.forms)
        items += _draw_bracket(x - width / 2, y + grid.form_radius + BRACKET_GAP, width)
    items += draw_forms(deck, entry.symbol, entry.forms, x, y, radius, for_key=True)
    for line_number, line in enumerate(entry.name_lines):
        baseline = y + grid.form_radius + 3.6 + LINE_PITCH * NAME_SIZE * line_number
        items.append(leaflet.text.draw_line(line, x, baseline, NAME_SIZE, align="centre"))
    return items


def _draw_bracket(left: float, y: float, width: float) -> list[Item]:
    """Return a thin line with its two ends turned up."""
    items: list[Item] = [Shape(rectangle(left, y, width, BRACKET_LINE), GREY)]
    for x in (left, left + width - BRACKET_LINE):
        items.append(Shape(rectangle(x, y - BRACKET_ENDS, BRACKET_LINE, BRACKET_ENDS), GREY))
    return items


def _choose_grid(deck: Deck, leaflet: Leaflet) -> _Grid:
    """Return the grid of fewest columns that brings all onto one page, with no symbol alone in the last row.

    Columns are not added where that would make the cells, or the words in them, too small.
    """
    forms = [forms_to_list(deck, symbol) for symbol in deck.playing]
    forms_a_cell = usual_form_count(deck)
    narrowest = _narrowest_cell(deck, forms_a_cell)
    with_largest_cells = math.ceil(leaflet.body_width / LARGEST_CELL / forms_a_cell)
    with_narrowest_cells = int(leaflet.body_width / narrowest)
    fewest_columns = max(1, min(with_largest_cells, with_narrowest_cells))

    for columns in range(fewest_columns, MOST_COLUMNS + 1):
        grid = _measure_grid(deck, leaflet, forms, columns, forms_a_cell)
        fits_one_page = grid.rows <= grid.rows_per_page
        cells_in_last_row = sum(entry.span for entry in grid.entries if entry.row == grid.rows - 1)
        leaves_one_alone = cells_in_last_row == 1 and columns > 1
        next_is_too_narrow = leaflet.body_width / (columns + 1) < narrowest
        if (fits_one_page and not leaves_one_alone) or next_is_too_narrow:
            break
    return grid


def _narrowest_cell(deck: Deck, forms_a_cell: int) -> float:
    """Return the least width of a cell in which the deck's words can still be read."""
    words = [form for symbol in deck.playing for form in symbol.forms if isinstance(form, WordForm)]
    legible_radius = max((radius_for_type_size(word, SMALLEST_TYPE) for word in words), default=0)
    for_words = legible_radius * forms_a_cell / FORM_RADIUS_SHARE
    for_pictures = SMALLEST_CELL * forms_a_cell**FURTHER_FORMS_POWER
    return min(max(for_pictures, for_words), LARGEST_CELL * forms_a_cell)


def _measure_grid(deck: Deck, leaflet: Leaflet, forms: list[list[Form]], columns: int, forms_a_cell: int) -> _Grid:
    """Return the grid that has so many columns. Each symbol goes into the first row that has room for its `forms`."""
    text = leaflet.text
    width = leaflet.body_width / columns
    radius = FORM_RADIUS_SHARE * width / forms_a_cell
    cells_used = [0] * len(forms)  # in each row
    entries = []
    for symbol, symbol_forms in zip(deck.playing, forms):
        cells_needed = 2 * HALF_PITCH * radius * len(symbol_forms) / width
        span = min(math.ceil(cells_needed), columns)
        row = next(row for row, used in enumerate(cells_used) if used + span <= columns)
        name_lines = text.wrap_within(_name_below(symbol), MOST_NAME_LINES, NAME_SIZE, NAME_WIDTH_SHARE * width * span)
        entries.append(_Entry(symbol, symbol_forms, row, cells_used[row], span, name_lines))
        cells_used[row] += span

    height = 2 * radius + 4.5 + LINE_PITCH * NAME_SIZE * max(len(entry.name_lines) for entry in entries)
    body_height = leaflet.body_height - leaflet.extra_height_of_footnote(text.credit)
    return _Grid(max(1, int(body_height / height)), width, height, radius, entries)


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
