"""The first sheet of an .xlsx workbook that has anything in it."""

import io
import warnings
from contextlib import redirect_stdout
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.datetime import to_excel

from rondelle.base.errors import RondelleError
from rondelle.base.text import raised, tidy_lines
from rondelle.symbols.sources.lists.tables import number_formats
from rondelle.symbols.sources.lists.tables.rows import MOST_COLUMNS, MOST_ROWS, Rows, too_many


def rows(content: bytes, name: str) -> Rows:
    # openpyxl warns of harmless things, and prints about damage.
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        typed = _sheets(content, name, computed=False)
        shown = _sheets(content, name, computed=True)[len(typed) - 1]
    # A formula that no spreadsheet has computed counts as the text that was typed.
    return [[a or b for a, b in zip(*rows)] for rows in zip(shown, typed[-1])]


def _sheets(content: bytes, name: str, computed: bool) -> list[Rows]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed, rich_text=True)
    sheets = []
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()
        rows: Rows = []
        for row in sheet.iter_rows():
            if len(rows) >= MOST_ROWS:
                if any(cell.value is not None for cell in row):
                    raise too_many(name)
                break
            rows.append([_as_shown(cell, name) for cell in row[:MOST_COLUMNS]])
        sheets.append(rows)
        if any(map(any, rows)):
            break
    return sheets


def _as_shown(cell: Any, name: str) -> str:
    value = cell.value
    if hasattr(value, "year"):
        raise RondelleError(
            "Cell {cell} of {file} holds a date, which may not be what was typed.",
            "Format the column as text and type it again, or save the list as CSV.",
            cell=cell.coordinate,
            file=name,
        )
    if isinstance(value, CellRichText):
        heights = ((str(run), getattr(getattr(run, "font", None), "vertAlign", None)) for run in value)
        value = "".join(
            raised(run, up == "subscript") if up in ("superscript", "subscript") else run for run, up in heights
        )
    if value is None or isinstance(value, str):
        return tidy_lines(value or "")
    if isinstance(value, bool):
        return str(value).upper()
    if hasattr(value, "minute") or hasattr(value, "days"):
        value = to_excel(value)
    return tidy_lines(
        number_formats.format_number(value, cell.number_format) if isinstance(value, int | float) else str(value)
    )
