"""Read the first visible sheet of an .xlsx workbook that has anything in it."""

import datetime
import io
import itertools
import warnings
from contextlib import redirect_stdout
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.datetime import to_excel

from rondelle.base.errors import RondelleError
from rondelle.base.text import as_superscript_or_subscript, tidy_lines
from rondelle.symbols.sources.lists.tables import number_formats
from rondelle.symbols.sources.lists.tables.rows import MOST_COLUMNS, MOST_ROWS, Rows, too_many_columns, too_many_rows

EXCELS_ROW_COUNT = 1_048_576  # a damaged file may claim any number


def read_rows(content: bytes, name: str) -> Rows:
    """Return the sheet's cells as Excel shows them.

    A formula that no spreadsheet has computed yet counts as the text that was typed. openpyxl gives either the
    formulas or their results, so the workbook is read twice.
    """
    # openpyxl warns of harmless things, and prints about damage.
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        typed_sheets = _read_sheets(content, name, computed=False)
        computed_sheets = _read_sheets(content, name, computed=True)
    sheet_index = len(typed_sheets) - 1
    rows = []
    for computed_row, typed_row in zip(computed_sheets[sheet_index], typed_sheets[sheet_index]):
        rows.append([computed or typed for computed, typed in zip(computed_row, typed_row)])
    return rows


def _read_sheets(content: bytes, name: str, computed: bool) -> list[Rows]:
    """Return the visible sheets, up to the first that is not empty."""
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed, rich_text=True)
    sheets = []
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        rows = _read_sheet(sheet, name)
        sheets.append(rows)
        if any(any(row) for row in rows):
            break
    return sheets


def _read_sheet(sheet: Any, name: str) -> Rows:
    """Return a sheet's rows. Raise if it has anything beyond the limits, however far away."""
    sheet.reset_dimensions()  # some programs state a wrong size
    rows: Rows = []
    for row in itertools.islice(sheet.iter_rows(), EXCELS_ROW_COUNT):
        if len(rows) == MOST_ROWS:
            if _has_values(row):
                raise too_many_rows(name)
        elif _has_values(row[MOST_COLUMNS:]):
            raise too_many_columns(name)
        else:
            rows.append([_cell_text(cell, name) for cell in row[:MOST_COLUMNS]])
    return rows


def _has_values(cells: Any) -> bool:
    return any(cell.value is not None for cell in cells)


def _cell_text(cell: Any, name: str) -> str:
    """Return a cell as Excel shows it. Raise for a date, since Excel makes dates of entries such as 1/2."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime.date):
        raise RondelleError(
            "Cell {cell} of {file} holds a date, which may not be what was typed.",
            "Format the column as text and type it again, or save the list as CSV.",
            cell=cell.coordinate,
            file=name,
        )
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, CellRichText):
        return tidy_lines("".join(_run_text(run) for run in value))
    if isinstance(value, datetime.time | datetime.timedelta):
        value = to_excel(value)
    if isinstance(value, int | float):
        return tidy_lines(number_formats.format_number(value, cell.number_format))
    return tidy_lines(str(value))


def _run_text(run: TextBlock | str) -> str:
    """Return the text of one run of a formatted cell, keeping superscripts and subscripts."""
    alignment = run.font.vertAlign if isinstance(run, TextBlock) and run.font else None
    if alignment in ("superscript", "subscript"):
        return as_superscript_or_subscript(str(run), alignment == "subscript")
    return str(run)
