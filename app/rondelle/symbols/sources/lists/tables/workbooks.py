"""Read what one sheet of an .xlsx workbook shows.

openpyxl reads the cells. It does so in its read-only mode, since otherwise it makes an object for each cell of a
merged range, however large. That mode tells nothing of the layout, which therefore comes from the sheet's XML.
"""

import datetime
import io
import itertools
import re
import warnings
import zipfile
from contextlib import redirect_stdout
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.datetime import to_excel

from rondelle.base.messages import Message
from rondelle.symbols.sources.lists.tables import grids, number_formats, package
from rondelle.symbols.sources.lists.tables.grids import Grid
from rondelle.symbols.sources.lists.tables.package import Element, attribute, find
from rondelle.symbols.sources.lists.tables.rows import (
    MOST_COLUMNS,
    MOST_ROWS,
    Content,
    RichCell,
    as_unreadable,
    quoted,
    too_many_columns,
    too_many_rows,
)
from rondelle.symbols.sources.lists.tables.runs import SHIFT_BY_ALIGNMENT, Format, Run, cell_of

EXCELS_ROW_COUNT = 1_048_576  # a damaged file may claim any number

_TRUE = ("1", "true")


def read(content: bytes, archive: zipfile.ZipFile, name: str, wanted: str | None) -> Content:
    """Return the `wanted` sheet, or else the one that was open."""
    # openpyxl warns of harmless things, and prints about damage.
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, rich_text=True)
        parts = _parts_of_sheets(archive)
        visible = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        layouts = {title: package.parse(archive, parts[title]) for title in visible}
        row_counts = {title: _count_filled_rows(layout) for title, layout in layouts.items()}
        title, titles = grids.choose_sheet(row_counts, getattr(book.active, "title", ""), wanted)
        if not titles:
            return Content([])
        layout = layouts[title]
        unformatted: list[str] = []
        rows = _read_cells(book[title], _uncomputed_formulas(layout), name, unformatted)

    _mark_merged_cells(rows, layout)
    _mark_header(rows, layout)
    has_drawings = _has_drawings(archive, parts[title])
    shown = grids.sheet_content(rows, _hidden_rows(layout), _hidden_columns(layout), has_drawings)
    if unformatted:
        note = Message("These numbers were read without their format: {texts}.", texts=quoted(unformatted))
        shown = shown._replace(notes=(*shown.notes, note))
    return shown._replace(sheet=title, sheets=titles)


def _read_cells(sheet: Any, formulas: dict[str, str], name: str, unformatted: list[str]) -> Grid:
    """Return a sheet's rows. Raise if it has anything beyond the limits, however far away."""
    sheet.reset_dimensions()  # some programs state a wrong size
    rows: Grid = []
    for row in itertools.islice(sheet.iter_rows(), EXCELS_ROW_COUNT):
        if len(rows) == MOST_ROWS:
            if _has_values(row):
                raise too_many_rows(name)
        elif _has_values(row[MOST_COLUMNS:]):
            raise too_many_columns(name)
        else:
            rows.append([_read_cell(cell, formulas, unformatted) for cell in row[:MOST_COLUMNS]])
    return rows


def _has_values(cells: Any) -> bool:
    return any(cell.value is not None for cell in cells)


def _read_cell(cell: Any, formulas: dict[str, str], unformatted: list[str]) -> RichCell:
    """Return a cell as Excel shows it. A number whose format we do not know is also added to `unformatted`."""
    value = cell.value
    if value is None:
        return RichCell(formulas.get(getattr(cell, "coordinate", ""), ""))
    if cell.data_type == "e":
        return RichCell(as_unreadable(str(value)))
    format = _format_of(cell.font, cell.font.name)
    if isinstance(value, CellRichText):
        runs = [_read_run(run, format) for run in value]
    elif isinstance(value, str):
        runs = [Run(value, format)]
    else:
        runs = [Run(_show_value(value, cell.number_format, unformatted), format)]
    shown = cell_of(runs)
    is_shaded = getattr(cell.fill, "fill_type", None) == "solid"
    return shown._replace(is_emphasised=shown.is_emphasised or is_shaded, is_date=isinstance(value, datetime.date))


def _show_value(value: Any, code: str | None, unformatted: list[str]) -> str:
    """Return a number, a time, a date or a truth value as text. How Excel shows a date depends on the computer."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.date):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, datetime.time | datetime.timedelta):
        value = to_excel(value)
    text = number_formats.format_number(value, code)
    if text is None:
        text = number_formats.plain(value)
        unformatted.append(text)
    return text


def _read_run(run: TextBlock | str, cell_format: Format) -> Run:
    if isinstance(run, TextBlock) and run.font:
        return Run(run.text, _format_of(run.font, run.font.rFont))
    return Run(str(run), cell_format)


def _format_of(font: Any, family: str | None) -> Format:
    shift = SHIFT_BY_ALIGNMENT.get(font.vertAlign)
    return Format(shift, font=family or "", is_bold=bool(font.b), is_struck_out=bool(font.strike))


def _parts_of_sheets(archive: zipfile.ZipFile) -> dict[str, str]:
    """Return the name, in the archive, of each sheet's XML."""
    workbook = package.main_part(archive)
    links = package.links_of(archive, workbook)
    ids = {sheet.get("name"): attribute(sheet, "id") for sheet in package.parse(archive, workbook).iter("{*}sheet")}
    return {title: links[id].target for title, id in ids.items() if id in links}


def _count_filled_rows(layout: Element) -> int:
    return sum(any(len(cell) for cell in row) for row in layout.iter("{*}row"))


def _uncomputed_formulas(layout: Element) -> dict[str, str]:
    """Return, by their cells, the formulas that a program wrote and no spreadsheet has worked out.

    One without any name in it, such as =1+1, counts as the text that was typed. An empty result is stored as a string.
    """
    formulas = {}
    for formula in layout.iterfind("{*}sheetData/{*}row/{*}c/{*}f"):
        cell = formula.getparent()
        if cell.get("t") != "str" and not cell.findtext("{*}v"):
            text = f"={formula.text or ''}"
            formulas[cell.get("r")] = text if re.fullmatch(r"=[\d\W]+", text) else as_unreadable(text)
    return formulas


def _mark_merged_cells(rows: Grid, layout: Element) -> None:
    """Empty the cells that a merged one covers, and say on which side it lies."""
    width = max(map(len, rows), default=0)
    for merged in layout.iter("{*}mergeCell"):
        left, top, right, bottom = range_boundaries(merged.get("ref"))
        right = min(right, width)
        for number, row in enumerate(rows[top - 1 : bottom], top):
            row += [RichCell()] * (right - len(row))
            row[left:right] = [RichCell(merged_with="left")] * (right - left)
            if number > top and left <= right:
                row[left - 1] = RichCell(merged_with="above")


def _mark_header(rows: Grid, layout: Element) -> None:
    """Emphasise the row that has a filter's buttons, and a top row that stays in view."""
    numbers = []
    if cells := attribute(find(layout, "autoFilter"), "ref"):
        numbers.append(range_boundaries(cells)[1] or 1)
    pane = find(layout, "sheetViews/sheetView/pane")
    if attribute(pane, "state") == "frozen" and attribute(pane, "ySplit") == "1":
        numbers.append(1)
    for number in numbers:
        if number <= len(rows):
            rows[number - 1] = [cell._replace(is_emphasised=True) for cell in rows[number - 1]]


def _hidden_rows(layout: Element) -> set[int]:
    rows = enumerate(layout.iter("{*}row"), 1)
    return {int(row.get("r", number)) - 1 for number, row in rows if row.get("hidden") in _TRUE}


def _hidden_columns(layout: Element) -> set[int]:
    hidden: set[int] = set()
    for columns in layout.iterfind("{*}cols/{*}col"):
        if columns.get("hidden") in _TRUE:
            hidden.update(range(int(columns.get("min")) - 1, min(int(columns.get("max")), MOST_COLUMNS)))
    return hidden


def _has_drawings(archive: zipfile.ZipFile, part: str) -> bool:
    """Return whether anything floats over a sheet. Some programs give every sheet an empty drawing."""
    drawings = [link.target for link in package.links_of(archive, part).values() if link.kind == "drawing"]
    return any(len(package.parse(archive, drawing)) for drawing in drawings if drawing in archive.NameToInfo)
