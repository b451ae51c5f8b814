"""Read what an OpenDocument text or spreadsheet shows. Unlike Excel, a spreadsheet stores each cell's text as shown."""

import posixpath
import re
import zipfile
from collections.abc import Iterator

from rondelle.symbols.sources.lists.tables import equations, grids, package
from rondelle.symbols.sources.lists.tables.grids import Document, Grid
from rondelle.symbols.sources.lists.tables.package import Element, attribute, find, local_name, outermost
from rondelle.symbols.sources.lists.tables.rows import (
    MOST_COLUMNS,
    MOST_ROWS,
    UNREADABLE,
    Content,
    RichCell,
    as_unreadable,
    too_many_columns,
    too_many_rows,
)
from rondelle.symbols.sources.lists.tables.runs import Format, Run, cell_of
from rondelle.symbols.sources.office_files import MEDIA_FOLDERS

CONTENT = "content.xml"
USUAL_FONT_POINTS = 12  # positions are given as shares of the font's size

_CHARACTERS = {"tab": "\t", "line-break": "\n", "s": " "}
# Deletions, comments, footnotes, readings above words, pictures' descriptions, prompts and lists' own numbers.
_UNSEEN = {"tracked-changes", "annotation", "note", "note-ref", "ruby-text", "title", "desc", "placeholder", "number"}
_HEADING_STYLE = re.compile(r"(Heading|Title|Subtitle|Caption|Contents)(_20_\d+)?")
_NO_SHADING = ("transparent", "#ffffff")

_Properties = dict[str, str]  # a style's attributes, by their local names


def read(archive: zipfile.ZipFile, name: str, sheet: str | None) -> Content:
    """Return the list in an .odt file, or on one sheet of an .ods file."""
    reader = _Reader(archive, name)
    spreadsheet = find(reader.root, "body/spreadsheet")
    return reader.read_text() if spreadsheet is None else reader.read_sheet(spreadsheet, sheet)


class _Reader:
    """Walks through a document in the order in which it is read."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self.root = package.parse(archive, CONTENT)
        self._archive = archive
        self._name = name
        self._document = Document(name)
        self._styles: dict[tuple[str, str], Element] = {}
        self._properties: dict[tuple[str, str], _Properties] = {}
        self._fonts: dict[str, str] = {}
        for root in (*self._parse_if_there("styles.xml"), self.root):
            for style in root.iter("{*}style"):
                self._styles[attribute(style, "family"), attribute(style, "name")] = style
            for font in root.iter("{*}font-face"):
                self._fonts[attribute(font, "name")] = attribute(font, "font-family")

    def read_text(self) -> Content:
        for runs in self._paragraphs(find(self.root, "body"), Format()):
            self._document.add_paragraph(runs)
        return self._document.content()

    def read_sheet(self, spreadsheet: Element, wanted: str | None) -> Content:
        tables = {}
        for number, table in enumerate(spreadsheet.iterfind("{*}table"), 1):
            if self._style(table, "table").get("display") != "false":
                tables[attribute(table, "name", str(number))] = table
        row_counts = {name: _count_filled_rows(table) for name, table in tables.items()}
        sheet, sheets = grids.choose_sheet(row_counts, self._open_sheet(), wanted)
        if not sheets:
            return Content([])
        rows, hidden_rows = self._table(tables[sheet])
        has_drawings = find(tables[sheet], "shapes") is not None
        content = grids.sheet_content(rows, hidden_rows, _hidden_columns(tables[sheet]), has_drawings)
        return content._replace(sheet=sheet, sheets=sheets)

    def _open_sheet(self) -> str:
        for settings in self._parse_if_there("settings.xml"):
            for setting in settings.iter("{*}config-item"):
                if attribute(setting, "name") == "ActiveTable":
                    return str(setting.text)
        return ""

    def _parse_if_there(self, member: str) -> list[Element]:
        return [package.parse(self._archive, member)] if member in self._archive.NameToInfo else []

    def _table(self, table: Element) -> tuple[Grid, set[int]]:
        """Return a table's rows, and the indexes of the hidden ones. An empty row, repeated a million times, is one."""
        rows: Grid = []
        hidden: set[int] = set()
        merged_until: dict[int, int] = {}  # for a column, the row at which a merged cell ends
        for row in _seen_within(table, "table-row"):
            cells = self._row(row, len(rows), merged_until)
            repeats = 1
            if any(cell.is_filled for cell in cells):
                repeats = _count(row, "number-rows-repeated")
                if len(rows) + repeats > MOST_ROWS:
                    raise too_many_rows(self._name)
            if _is_collapsed(row):
                hidden.update(range(len(rows), len(rows) + repeats))
            rows += [cells] * repeats
        return rows[:MOST_ROWS], hidden

    def _row(self, row: Element, index: int, merged_until: dict[int, int]) -> list[RichCell]:
        """Return a row's cells, with repeated ones written out, up to the last that is in use."""
        is_header = local_name(row.getparent()) == "table-header-rows"
        cells: list[RichCell] = []
        for element in row:
            if local_name(element) != "covered-table-cell":
                cell = self._cell(element, is_header)
                merged_until[len(cells)] = index + _count(element, "number-rows-spanned")
            else:  # it may still hold text, which nobody sees
                cell = RichCell(merged_with="left")
            repeats = _count(element, "number-columns-repeated")
            room = MOST_COLUMNS - len(cells)
            if repeats > room and cell.is_filled:
                raise too_many_columns(self._name)
            cells += [cell] * min(repeats, room)
        while cells and not (cells[-1].is_filled or cells[-1].merged_with or cells[-1].hidden_text):
            cells.pop()
        for column, cell in enumerate(cells):
            if cell.merged_with and index < merged_until.get(column, 0):
                cells[column] = RichCell(merged_with="above")
        return cells

    def _cell(self, element: Element, is_header: bool) -> RichCell:
        style = self._style(element, "table-cell")
        cell = cell_of(self._lines(element, self._with_style(Format(), style)))
        value_types = [value for key, value in element.items() if key.endswith("value-type")]
        if "error" in value_types:
            return RichCell(as_unreadable(cell.text))
        if len(element) == 0 and attribute(element, "value"):  # written by a program that stores no text
            return RichCell(attribute(element, "value"))
        is_shaded = style.get("background-color", "transparent") not in _NO_SHADING
        is_emphasised = cell.is_emphasised or is_header or is_shaded
        return cell._replace(is_emphasised=is_emphasised, is_date="date" in value_types)

    def _paragraphs(self, container: Element, format: Format) -> Iterator[list[Run]]:
        """Yield the runs of each paragraph in the body, a cell or a text box. Tables go straight to the document."""
        for block in _seen_within(container, "p", "h", "table", "frame"):
            if local_name(block) == "table":
                self._document.add_table(self._table(block)[0])
            elif attribute(find(block, "hidden-paragraph"), "is-hidden") != "true":
                yield self._runs(block, format)

    def _lines(self, container: Element, format: Format) -> list[Run]:
        """Return the runs in a cell or a text box, with a line break after each paragraph."""
        return [run for runs in self._paragraphs(container, format) for run in (*runs, Run("\n"))]

    def _runs(self, element: Element, format: Format) -> list[Run]:
        """Return the runs in a paragraph, or in an element of one."""
        kind = local_name(element)
        if not _is_seen(element):
            return []
        if kind in _CHARACTERS:
            return [Run(_CHARACTERS[kind], format._replace(shift=None))]
        if kind == "frame":
            return self._frame(element, format)
        if kind in ("p", "h"):
            format = self._with_style(format, self._style(element, "paragraph"))
            format = format._replace(is_heading=format.is_heading or kind == "h")
        elif find(element, "p") is not None:  # a shape with text in it
            return [Run("\n"), *self._lines(element, Format())]
        else:
            format = self._with_style(format, self._style(element, "text"))
        runs = [_run(element.text, format)]
        for child in element:
            runs += self._runs(child, format)
            runs.append(_run(child.tail, format))
        return runs

    def _frame(self, frame: Element, format: Format) -> list[Run]:
        """Return the runs for a text box, a formula or a picture. Only the first thing in a frame is shown."""
        for content in frame:
            kind = local_name(content)
            member = posixpath.normpath(attribute(content, "href"))
            if kind == "text-box":
                return [Run("\n"), *self._lines(content, Format())]
            if kind == "image" and member.startswith(MEDIA_FOLDERS):
                return [Run("", format, member)]
            if kind == "object":
                for formula in (*content, *self._parse_if_there(f"{member}/{CONTENT}")):
                    if local_name(formula) == "math":
                        return [Run(equations.from_mathml(formula), format._replace(font="", is_capitals=False))]
            break
        return [Run(UNREADABLE, format)]

    def _style(self, element: Element, family: str) -> _Properties:
        """Return the properties of an element's style, with those that it inherits."""
        key = family, attribute(element, "style-name")
        if key not in self._properties:
            self._properties[key] = self._gather_properties(*key)
        return self._properties[key]

    def _gather_properties(self, family: str, name: str) -> _Properties:
        properties: _Properties = {}
        seen = set()
        while name and name not in seen:
            seen.add(name)
            if family == "paragraph" and _HEADING_STYLE.fullmatch(name):
                properties["heading"] = name
            style = self._styles.get((family, name))
            for group in () if style is None else style:
                for key, value in group.items():
                    properties.setdefault(key.rpartition("}")[2], value)
            name = attribute(style, "parent-style-name")
        return properties

    def _with_style(self, format: Format, style: _Properties) -> Format:
        """Return a format changed by a style's properties."""
        if "heading" in style:
            format = format._replace(is_heading=True)
        if "text-position" in style:
            format = _with_position(format, style["text-position"])
        if font := style.get("font-family") or self._fonts.get(style.get("font-name", "")):
            format = format._replace(font=font.strip("'\""))
        if "font-weight" in style:
            format = format._replace(is_bold=style["font-weight"] in ("bold", "600", "700", "800", "900"))
        if "text-transform" in style:
            format = format._replace(is_capitals=style["text-transform"] == "uppercase")
        if "display" in style:
            format = format._replace(is_hidden=style["display"] == "none")
        if "text-line-through-style" in style:
            format = format._replace(is_struck_out=style["text-line-through-style"] != "none")
        return format


def _run(text: str | None, format: Format) -> Run:
    """Return a run of the XML's own text, in which line breaks and tabs are only layout."""
    return Run(re.sub("[\n\r\t]", " ", text or ""), format)


def _with_position(format: Format, position: str) -> Format:
    """Return a format at a position such as "super 58%" or "-4% 100%", which gives a height and perhaps a size."""
    height, _, size = position.replace("%", "").partition(" ")
    if height in ("super", "sub"):
        return format._replace(shift="up" if height == "super" else "down", rise=0)
    share = float(height or 0) / 100
    is_smaller = float(size or 100) < 100
    if share and is_smaller:  # a subscript may be lowered by as little as 8%
        return format._replace(shift="up" if share > 0 else "down", rise=0)
    return format._replace(shift=None, rise=share * USUAL_FONT_POINTS)


def _seen_within(container: Element, *kinds: str) -> Iterator[Element]:
    return outermost(container, kinds, _is_seen)


def _is_seen(element: Element) -> bool:
    is_hidden = attribute(element, "display") == "none" or attribute(element, "is-hidden") == "true"
    return not is_hidden and local_name(element) not in _UNSEEN


def _hidden_columns(table: Element) -> set[int]:
    hidden: set[int] = set()
    start = 0
    for column in table.iter("{*}table-column"):
        end = min(start + _count(column, "number-columns-repeated"), MOST_COLUMNS)
        if _is_collapsed(column):
            hidden.update(range(start, end))
        start = end
    return hidden


def _count_filled_rows(table: Element) -> int:
    rows = [row for row in table.iter("{*}table-row") if any(len(cell) or attribute(cell, "value") for cell in row)]
    return sum(_count(row, "number-rows-repeated") for row in rows)


def _is_collapsed(row_or_column: Element) -> bool:
    return attribute(row_or_column, "visibility") in ("collapse", "filter")


def _count(element: Element, name: str) -> int:
    return int(attribute(element, name) or 1)
