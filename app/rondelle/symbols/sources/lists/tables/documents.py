"""Read Word and OpenDocument files: the rows of their tables, or else their paragraphs.

A picture becomes a cell that holds its name within the archive. Elements and attributes are matched by their local
names ("{*}p" is a paragraph in any namespace), so that most functions here serve both formats.
"""

import posixpath
import zipfile
from collections.abc import Iterable

from lxml import etree

from rondelle.base.text import as_superscript_or_subscript, tidy, tidy_lines
from rondelle.symbols.sources.lists.tables.rows import (
    MOST_COLUMNS,
    MOST_ROWS,
    RichCell,
    Rows,
    flatten_rich_cells,
    too_many_columns,
    too_many_rows,
)
from rondelle.symbols.sources.office_files import MEDIA_FOLDERS

WORD_CONTENT = "word/document.xml"
WORD_RELATIONSHIPS = "word/_rels/document.xml.rels"
OPEN_DOCUMENT_CONTENT = "content.xml"

_RichRows = list[list[RichCell]]
# Elements that stand for one character.
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "line-break": "\n", "s": " ", "noBreakHyphen": "-"}
# Elements that are not part of the text: properties, deletions, comments, readings above words, pictures' descriptions.
_IGNORED = {"pPr", "del", "moveFrom", "Fallback", "annotation", "note", "rt", "ruby-text", "title", "desc"}


def read_word_rows(archive: zipfile.ZipFile, name: str) -> Rows:
    """Return the rows of a .docx file."""
    document = _parse(archive, WORD_CONTENT)
    _name_word_pictures(document, archive)
    _remove_text_outside_runs(document)
    _raise_word_scripts(document)
    table_rows = []
    for row in document.iter("{*}tr"):
        table_rows.append([_read_cell(cell) for cell in row.iterfind("{*}tc")])
    return _tables_or_paragraphs(table_rows, document.iter("{*}p"), name)


def _name_word_pictures(document: etree._Element, archive: zipfile.ZipFile) -> None:
    """Give each picture an `href` with its name in the archive, as OpenDocument does. Word gives only an id."""
    targets = {}
    if WORD_RELATIONSHIPS in archive.NameToInfo:
        targets = {link.get("Id"): link.get("Target") for link in _parse(archive, WORD_RELATIONSHIPS)}
    for picture in document.iter("{*}blip"):
        target = targets.get(_attribute(picture, "embed"), "")
        picture.set("href", posixpath.join("word", target).lstrip("/"))


def _remove_text_outside_runs(document: etree._Element) -> None:
    """Keep only the text of Word's <t> elements. The rest is white space, field codes and measures."""
    for element in document.iter():
        element.tail = None
        if _local_name(element) != "t":
            element.text = None


def _raise_word_scripts(document: etree._Element) -> None:
    """Rewrite superscripts and subscripts as characters, so that 2³ does not become 23."""
    shifts = document.xpath("//*[local-name()='r']/*/*[local-name()='vertAlign' or local-name()='position']")
    for shift in shifts:
        amount = _attribute(shift, "val")
        if amount in ("baseline", "0"):
            continue
        run = shift.getparent().getparent()
        for text in run.iter("{*}t"):
            text.text = as_superscript_or_subscript(text.text or "", _is_lowered(amount))


def read_open_document_rows(archive: zipfile.ZipFile, name: str) -> Rows:
    """Return the rows of an .odt file, or of the first sheet of an .ods file that has anything in it.

    Unlike Excel, such a spreadsheet stores each cell's text as it is shown.
    """
    document = _parse(archive, OPEN_DOCUMENT_CONTENT)
    _raise_open_document_scripts(document)
    body = document.find("{*}body")
    is_spreadsheet = body.find("{*}spreadsheet") is not None
    table_rows = []
    for table in body.iter("{*}table"):
        rows = _read_open_document_table(table, name)
        if is_spreadsheet and any(rows):
            return flatten_rich_cells(rows)
        table_rows += rows
    if is_spreadsheet:
        return []
    return _tables_or_paragraphs(table_rows, body.iter("{*}p", "{*}h"), name)


def _raise_open_document_scripts(document: etree._Element) -> None:
    """Rewrite superscripts and subscripts as characters. Here they are spans whose style shifts them."""
    shifts_by_style = {}
    for properties in document.iter("{*}text-properties"):
        style_name = _attribute(properties.getparent(), "name")
        shifts_by_style[style_name] = _attribute(properties, "text-position")
    for span in document.iter("{*}span"):
        amount = shifts_by_style.get(_attribute(span, "style-name"))
        if amount and not amount.startswith("0"):
            span.text = as_superscript_or_subscript(span.text or "", _is_lowered(amount))


def _is_lowered(amount: str) -> bool:
    """Return whether a shift such as "subscript", "super 58%" or "-4" goes down."""
    return amount.startswith(("sub", "-"))


def _read_open_document_table(table: etree._Element, name: str) -> _RichRows:
    """Return a table's rows, with repeated ones written out. A repeated empty row, often a million, counts once."""
    rows: _RichRows = []
    for row in table.iter("{*}table-row"):
        cells = _read_open_document_row(row, name)
        repeats = int(_attribute(row, "number-rows-repeated") or 1)
        if not cells:
            rows.append(cells)
        elif len(rows) + repeats > MOST_ROWS:
            raise too_many_rows(name)
        else:
            rows += [cells] * repeats
    return rows[:MOST_ROWS]


def _read_open_document_row(row: etree._Element, name: str) -> list[RichCell]:
    """Return a row's cells, with repeated ones written out, up to the last that has anything in it."""
    cells: list[RichCell] = []
    for element in row:
        cell = _read_cell(element)
        repeats = int(_attribute(element, "number-columns-repeated") or 1)
        room = MOST_COLUMNS - len(cells)
        if repeats > room and any(cell):
            raise too_many_columns(name)
        cells += [cell] * min(repeats, room)
    while cells and not any(cells[-1]):
        cells.pop()
    return cells


def _tables_or_paragraphs(table_rows: _RichRows, paragraphs: Iterable[etree._Element], name: str) -> Rows:
    """Return the tables' rows or the paragraphs, whichever fill more cells: a table may only hold a name and a date."""
    paragraph_rows = []
    for paragraph in paragraphs:
        if not _is_nested(paragraph):
            paragraph_rows += _read_paragraph(paragraph)
    rows = max(table_rows, paragraph_rows, key=_count_filled_cells)
    if _count_filled_cells(rows[MOST_ROWS:]):
        raise too_many_rows(name)
    return flatten_rich_cells(rows[:MOST_ROWS])


def _count_filled_cells(rows: _RichRows) -> int:
    return sum(any(cell) for row in rows for cell in row)


def _is_nested(paragraph: etree._Element) -> bool:
    """Return whether a paragraph lies within a table's cell or another paragraph."""
    containers = paragraph.iterancestors("{*}tc", "{*}table-cell", "{*}p")
    return next(containers, None) is not None


def _read_paragraph(paragraph: etree._Element) -> _RichRows:
    """Return a row for each line of a paragraph, split at its tabs. Its picture goes into the first cell."""
    lines = _text_of(paragraph).split("\n")
    if _is_heading(paragraph):
        lines.append("")  # an empty line sets it off, like a title in a text file
    rows = []
    for line in lines:
        rows.append([RichCell(tidy(text)) for text in line.split("\t")])
    rows[0][0] = rows[0][0]._replace(picture=_first_picture(paragraph))
    return rows


def _is_heading(paragraph: etree._Element) -> bool:
    if _local_name(paragraph) == "h":
        return True
    word_styles = [_attribute(style, "val") for style in paragraph.iterfind("{*}pPr/{*}pStyle")]
    return any(style.startswith(("Heading", "Title")) for style in word_styles)


def _read_cell(cell: etree._Element) -> RichCell:
    """Return a table cell's paragraphs, also those in a bulleted list, as lines; and its picture."""
    paragraphs = cell.xpath("(. | *[local-name()='list']/*)/*[local-name()='p' or local-name()='h']")
    text = "\n".join(_text_of(paragraph) for paragraph in paragraphs)
    return RichCell(tidy_lines(text), _first_picture(cell))


def _text_of(element: etree._Element) -> str:
    """Return the text of an element and all that is inside it."""
    kind = _local_name(element)
    if kind in _IGNORED:
        return ""
    if kind in _CHARACTERS:
        return _CHARACTERS[kind]
    pieces = [_on_one_line(element.text)]
    for child in element:
        pieces.append(_text_of(child))
        pieces.append(_on_one_line(child.tail))
    return "".join(pieces)


def _on_one_line(text: str | None) -> str:
    """Turn line breaks and tabs into spaces. In the XML's own text they are only layout."""
    return (text or "").replace("\n", " ").replace("\t", " ")


def _first_picture(element: etree._Element) -> str:
    """Return the name, within the archive, of the first picture inside an element; or "" if there is none."""
    for picture in element.iter("{*}blip", "{*}image"):
        name = _attribute(picture, "href")
        if name.startswith(MEDIA_FOLDERS):
            return name
    return ""


def _attribute(element: etree._Element, name: str) -> str:
    """Return the value of the attribute with this local name, or "" if there is none."""
    for key, value in element.items():
        if key.rpartition("}")[2] == name:
            return str(value)
    return ""


def _local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _parse(archive: zipfile.ZipFile, member: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(member), parser)
