"""The key: pages that show every symbol, with its name and the forms that it has on the cards."""

import math
from typing import NamedTuple

from rondelle.base.geometry import rectangle
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, Item, Page, Shape, place_at
from rondelle.export.pages import key_lettering
from rondelle.export.pages.form_rows import (
    HALF_PITCH,
    LINE_PITCH,
    SMALLEST_TYPE,
    draw_forms,
    radius_for_type_size,
    usual_form_count,
)
from rondelle.export.pages.page_frame import PageFrame
from rondelle.symbols.model import Form, Symbol, WordForm

HEADING = Message("The symbols")

SMALLEST_CELL = 20.0  # mm of width, for one form
LARGEST_CELL = 40.0  # that a long word can claim, where that costs a further page
ZOOM_FROM_RADIUS = 9.0  # mm; beside larger forms, the names and the largest type grow too
MOST_ROW_PITCH = 1.5  # in cell heights, where the rows are spread over the page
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
    column: float  # in cells from the left
    span: int  # in cells; more than 1 only if it has unusually many forms
    name_lines: list[str]


class _Grid(NamedTuple):
    """How the symbols lie on the pages."""

    rows_per_page: int
    cell_width: float
    cell_height: float
    form_radius: float
    zoom: float  # of each entry as a whole. The other fields include it.
    entries: list[_Entry]

    @property
    def rows(self) -> int:
        return max(entry.row for entry in self.entries) + 1


def draw_pages(deck: Deck) -> list[Page]:
    """Return the pages of the key. One that fits a single page fills it, so that it can be taught from."""
    frame = PageFrame(deck, is_decorated=True)
    forms = forms_on_cards(deck)
    chart = key_lettering.draw_chart(deck, frame, forms)
    if chart:
        return [chart]

    grid = _choose_grid(deck, frame, forms)
    row_pitch = grid.cell_height
    if grid.rows <= grid.rows_per_page:
        grid = _with_rows_centred(grid, frame)
        row_pitch = min(_body_height(frame) / grid.rows, MOST_ROW_PITCH * grid.cell_height)
    pages = []
    for first_row in range(0, grid.rows, grid.rows_per_page):
        items: list[Item] = []
        for entry in grid.entries:
            if first_row <= entry.row < first_row + grid.rows_per_page:
                top = frame.top + (entry.row - first_row) * row_pitch + (row_pitch - grid.cell_height) / 2
                middle = frame.left + (entry.column + entry.span / 2) * grid.cell_width
                items.append(place_at(middle, top, _draw_entry(deck, frame, grid, entry), grid.zoom))
        pages.append(frame.draw_page(HEADING, items, frame.text.credit))
    return pages


def forms_on_cards(deck: Deck) -> list[list[Form]]:
    """Return for each playing symbol those of its forms that some card shows."""
    shown = {(spot.symbol, spot.form) for _, card in deck.printed for spot in card.spots}
    return [[form for index, form in enumerate(each.forms) if (each.id, index) in shown] for each in deck.playing]


def _draw_entry(deck: Deck, frame: PageFrame, grid: _Grid, entry: _Entry) -> list[Item]:
    """Return a symbol's forms with its name below, before the zoom. The origin is the middle of its top edge.

    A bracket holds together forms that take several cells.
    """
    full_radius = grid.form_radius / grid.zoom
    room = (entry.span - 1 + NAME_WIDTH_SHARE) * grid.cell_width / grid.zoom
    radius = full_radius
    items: list[Item] = []
    if entry.span > 1:
        radius = min(radius, room / len(entry.forms) / (2 * HALF_PITCH))
        width = 2 * HALF_PITCH * radius * len(entry.forms)
        items += _draw_bracket(-width / 2, 2 * full_radius + BRACKET_GAP, width)
    forms = [key_lettering.without_mark(form) for form in entry.forms]
    items += draw_forms(deck, entry.symbol, forms, 0, full_radius, radius, for_key=True)
    for line_number, line in enumerate(entry.name_lines):
        baseline = 2 * full_radius + 3.6 + LINE_PITCH * NAME_SIZE * line_number
        if deck.settings.font:  # a beginner must meet the same a and g as on the cards
            items.append(key_lettering.draw_name(deck, line, 0, baseline, NAME_SIZE, room))
        else:
            items.append(frame.text.draw_line(line, 0, baseline, NAME_SIZE, align="centre"))
    return items


def _draw_bracket(left: float, y: float, width: float) -> list[Item]:
    """Return a thin line with its two ends turned up."""
    items: list[Item] = [Shape(rectangle(left, y, width, BRACKET_LINE), GREY)]
    for x in (left, left + width - BRACKET_LINE):
        items.append(Shape(rectangle(x, y - BRACKET_ENDS, BRACKET_LINE, BRACKET_ENDS), GREY))
    return items


def _choose_grid(deck: Deck, frame: PageFrame, forms: list[list[Form]]) -> _Grid:
    """Return the grid of fewest columns that brings all onto one page.

    Columns are not added where that would make the cells, or the words in them, too small.
    """
    forms_a_cell = min(usual_form_count(deck), max(map(len, forms)))
    narrowest = _narrowest_cell(deck, forms_a_cell)
    for columns in range(1, MOST_COLUMNS + 1):
        grid = _measure_grid(deck, frame, forms, columns, forms_a_cell)
        fits_one_page = grid.rows <= grid.rows_per_page
        next_is_too_narrow = frame.body_width / (columns + 1) < narrowest
        if fits_one_page or next_is_too_narrow:
            break
    return grid


def _with_rows_centred(grid: _Grid, frame: PageFrame) -> _Grid:
    """Return the grid with each row in the middle of the page, and with no symbol alone in the last row."""
    rows = [[entry for entry in grid.entries if entry.row == row] for row in range(grid.rows)]
    is_one_alone = len(rows) > 1 and len(rows[-1]) == 1
    if is_one_alone and len(rows[-2]) > 2 and rows[-1][0].span == rows[-2][-1].span == 1:
        rows[-1].insert(0, rows[-2].pop())
    entries = []
    for row, row_entries in enumerate(rows):
        column = (frame.body_width / grid.cell_width - sum(entry.span for entry in row_entries)) / 2
        for entry in row_entries:
            entries.append(entry._replace(row=row, column=column))
            column += entry.span
    return grid._replace(entries=entries)


def _body_height(frame: PageFrame) -> float:
    return frame.body_height - frame.extra_height_of_footnote(frame.text.credit)


def _narrowest_cell(deck: Deck, forms_a_cell: int) -> float:
    """Return the least width of a cell in which the deck's words can still be read."""
    words = [form for symbol in deck.playing for form in symbol.forms if isinstance(form, WordForm)]
    legible_radius = max((radius_for_type_size(word, SMALLEST_TYPE) for word in words), default=0)
    for_words = legible_radius * forms_a_cell / FORM_RADIUS_SHARE
    for_pictures = SMALLEST_CELL * forms_a_cell**FURTHER_FORMS_POWER
    return min(max(for_pictures, for_words), LARGEST_CELL * forms_a_cell)


def _measure_grid(deck: Deck, frame: PageFrame, forms: list[list[Form]], columns: int, forms_a_cell: int) -> _Grid:
    """Return the grid that has so many columns. Each symbol goes into the first row that has room for its `forms`."""
    text = frame.text
    width = frame.body_width / columns
    radius = FORM_RADIUS_SHARE * width / forms_a_cell
    zoom = max(1.0, radius / ZOOM_FROM_RADIUS)
    name_size = zoom * NAME_SIZE
    cells_used = [0] * len(forms)  # in each row
    entries = []
    for symbol, symbol_forms in zip(deck.playing, forms):
        cells_needed = 2 * HALF_PITCH * radius * len(symbol_forms) / width
        span = min(math.ceil(cells_needed), columns)
        row = next(row for row, used in enumerate(cells_used) if used + span <= columns)
        name = name_below(symbol, symbol_forms)
        name_lines = text.wrap_within(name, MOST_NAME_LINES, name_size, NAME_WIDTH_SHARE * width * span)
        entries.append(_Entry(symbol, symbol_forms, row, cells_used[row], span, name_lines))
        cells_used[row] += span

    height = 2 * radius + 4.5 * zoom + LINE_PITCH * name_size * max(len(entry.name_lines) for entry in entries)
    return _Grid(max(1, int(_body_height(frame) / height)), width, height, radius, zoom, entries)


def name_below(symbol: Symbol, forms: list[Form]) -> str:
    """Return the symbol's caption if it has one, or else its name, unless one of these forms already spells that."""
    for form in symbol.picture_forms:
        if form.recipe.caption:
            return form.recipe.caption.spelling
    if not (symbol.pictures and symbol.is_named):
        return ""

    name = symbol.printed_name.replace("_", " ").strip()
    without_number = name.rpartition(" (")[0]  # in a deck from an earlier release, as in "cat (2)"
    spellings = {form.recipe.spelling.casefold() for form in forms if isinstance(form, WordForm)}
    if any(variant.casefold() in spellings for variant in (symbol.name, name, without_number)):
        return ""
    return name
