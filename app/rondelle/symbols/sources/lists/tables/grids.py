"""Turn the tables, paragraphs and sheets of any office file into one `Content`."""

import itertools
import re
from collections.abc import Sequence

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Counted, Message
from rondelle.base.text import tidy
from rondelle.symbols.sources.lists.tables.rows import (
    MOST_ROWS,
    Content,
    RichCell,
    flatten_rich_cells,
    quoted,
    too_many_rows,
)
from rondelle.symbols.sources.lists.tables.runs import Run, cell_of

FEWEST_ROWS_IN_A_LIST = 3  # a sheet with fewer is taken for a cover

Grid = list[list[RichCell]]


class Document:
    """Gathers the tables and the paragraphs of a text document, to take the list from one or the other."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._table_rows: Grid = []
        self._paragraph_rows: Grid = []

    def add_paragraph(self, runs: Sequence[Run]) -> None:
        """Add a row for each line of a paragraph, split at its tabs."""
        lines: list[list[list[Run]]] = [[[]]]
        for run in runs:
            for piece in re.split("([\n\t])", run.text):
                if piece == "\n":
                    lines.append([[]])
                elif piece == "\t":
                    lines[-1].append([])
                else:
                    lines[-1][-1].append(run._replace(text=piece))
        if sum(bool(run.picture) for run in runs) == 1:  # it belongs with the word, even from a line of its own
            lines = _join_picture_to_text(lines)
        self._paragraph_rows += [[cell_of(cell_runs) for cell_runs in line] for line in lines]

    def add_table(self, rows: Grid) -> None:
        """Add a table's rows, after an empty one. A table of a single cell is only a frame around paragraphs."""
        if len(rows) == 1 and len(rows[0]) == 1 and "\n" in rows[0][0].text:
            self.add_paragraph([Run(rows[0][0].text), Run("", picture=rows[0][0].picture)])
            return
        if self._table_rows:
            self._table_rows.append([])
        self._table_rows += _without_uneven_grid(rows)

    def content(self) -> Content:
        """Return the tables or the paragraphs, whichever fill more cells, and name the others."""
        notes = []
        in_tables = _filled_cells(self._table_rows)
        in_paragraphs = [cell for cell in _filled_cells(self._paragraph_rows) if not cell.is_heading]
        if len(in_tables) >= len(in_paragraphs) and in_tables:
            rows = self._table_rows
            if left_out := _texts(self._paragraph_rows):
                notes.append(Message("What stands outside its tables was left out: {texts}.", texts=quoted(left_out)))
        else:
            rows = self._paragraph_rows
            if left_out := _texts(self._table_rows):
                notes.append(Message("What stands in its tables was left out: {texts}.", texts=quoted(left_out)))
        if in_tables and in_paragraphs:
            notes.append(Message("To use words from there, type them in, or move them into the document’s list."))
        if _filled_cells(rows[MOST_ROWS:]):
            raise too_many_rows(self._name)
        return content_of(rows[:MOST_ROWS], notes)


def choose_sheet(row_counts: dict[str, int], open_sheet: str, wanted: str | None) -> tuple[str, tuple[str, ...]]:
    """Return the sheet to read, and all that could be. `row_counts` has the visible sheets' numbers of filled rows.

    Unless one is `wanted`, it is the one that was open, or else the first; but a list goes before a cover.
    """
    sheets = tuple(name for name, count in row_counts.items() if count)

    if wanted and sheets:
        return _find_sheet(sheets, wanted), sheets

    def preference(name: str) -> tuple[bool, bool]:
        return row_counts[name] >= FEWEST_ROWS_IN_A_LIST, name == open_sheet

    return max(sheets, key=preference, default=""), sheets


def _find_sheet(sheets: tuple[str, ...], wanted: str) -> str:
    """Return the sheet of this name, whatever its letter case and spaces. Raise if there is none."""
    if wanted in sheets:
        return wanted
    for name in sheets:
        if tidy(name).casefold() == tidy(wanted).casefold():
            return name
    raise RondelleError(
        "The workbook shows no sheet “{sheet}” with anything on it.",
        "Choose one of these: {sheets}.",
        sheet=wanted,
        sheets=quoted(sheets),
    )


def sheet_content(rows: Grid, hidden_rows: set[int], hidden_columns: set[int], has_drawings: bool) -> Content:
    """Return what a sheet shows, and name what it hides. `has_drawings` is for those that belong to no cell."""
    rows = _fill_merged_cells(rows)  # first, since the cell that holds the text may be hidden
    filled_at = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell.is_filled]
    row_count = len(hidden_rows.intersection(y for y, _ in filled_at))
    column_count = len(hidden_columns.intersection(x for _, x in filled_at))
    notes: list[Message] = []
    if row_count:
        notes.append(Counted("{count} hidden row was left out.", "{count} hidden rows were left out.", row_count))
    if column_count:
        notes.append(
            Counted("{count} hidden column was left out.", "{count} hidden columns were left out.", column_count)
        )
    if has_drawings:
        notes.append(Message("The pictures, equations or text boxes that float over its cells were left out."))
    shown_rows = [row for y, row in enumerate(rows) if y not in hidden_rows]
    return content_of([[cell for x, cell in enumerate(row) if x not in hidden_columns] for row in shown_rows], notes)


def content_of(rows: Grid, notes: list[Message]) -> Content:
    """Return the rows as text, with what their formatting says."""
    hidden_texts = [cell.hidden_text for row in rows for cell in row if cell.hidden_text]
    if hidden_texts:
        notes = [*notes, Message("What is hidden or struck out was left out: {texts}.", texts=quoted(hidden_texts))]
    if any(cell.has_more_pictures for cell in _filled_cells(rows)):
        notes = [*notes, Message("Where a cell or a line has several pictures, only the first was taken.")]
    # A row that is struck out leaves no gap, since a gap would start a new section.
    rows = [row for row in rows if _filled_cells([row]) or not any(cell.hidden_text for cell in row)]
    rows = _fill_merged_cells(rows)
    has_wide_rows = any(len(_filled_cells([row])) > 1 for row in rows)

    headings = set()
    emphasised = set()
    for index, row in enumerate(rows):
        cells = _filled_cells([row])
        if not cells:
            continue
        spans_the_table = has_wide_rows and len(cells) == 1 and any(cell.merged_with == "left" for cell in row)
        if spans_the_table or all(cell.is_heading for cell in cells):
            headings.add(index)
        if all(cell.is_emphasised for cell in cells):
            emphasised.add(index)
    dates = frozenset(cell.text for cell in _filled_cells(rows) if cell.is_date)
    return Content(flatten_rich_cells(rows), frozenset(headings), frozenset(emphasised), dates, tuple(notes))


def _join_picture_to_text(lines: list[list[list[Run]]]) -> list[list[list[Run]]]:
    """Move a paragraph's picture to its first cell with text, unless the picture's own line has some."""
    worded = [line for line in lines if any(run.text.strip() for cell in line for run in cell)]
    for line in lines:
        if worded and line not in worded:
            worded[0][0] += [run for cell in line for run in cell if run.picture]
    return worded or lines


def _fill_merged_cells(rows: Grid) -> Grid:
    """Repeat a cell that spans several rows in each of them, unless that row has nothing else."""
    rows = [list(row) for row in rows]
    for above, row in itertools.pairwise(rows):
        if _filled_cells([row]):
            for index, cell in enumerate(row[: len(above)]):
                if cell.merged_with == "above":
                    row[index] = above[index]
    return rows


def _without_uneven_grid(rows: Grid) -> Grid:
    """Undo the merging by which a table's rows come to have cells of different widths, if all have as many."""
    unmerged = [[cell for cell in row if cell.merged_with != "left"] for row in rows]
    if len({len(row) for row in unmerged if len(row) > 1}) > 1:
        return rows
    return [bare if len(bare) > 1 else row for row, bare in zip(rows, unmerged)]


def _filled_cells(rows: Grid) -> list[RichCell]:
    return [cell for row in rows for cell in row if cell.is_filled]


def _texts(rows: Grid) -> list[str]:
    return [cell.text or cell.picture for cell in _filled_cells(rows)]
