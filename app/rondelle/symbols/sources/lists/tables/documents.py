"""Word and OpenDocument files: the rows of their tables, or else their paragraphs. A picture is its member's name."""

import posixpath
import zipfile
from collections.abc import Iterable

from lxml import etree

from rondelle.base.text import raised, tidy, tidy_lines
from rondelle.symbols.sources.lists.tables.rows import (
    MOST_COLUMNS,
    MOST_ROWS,
    Rows,
    too_many,
    with_pictures_apart,
)
from rondelle.symbols.sources.office_files import MEDIA

WORD_TEXT, OPEN_TEXT = "word/document.xml", "content.xml"

_Cell = tuple[str, str]  # words, and a picture
_BREAKS = {"tab": "\t", "br": "\n", "cr": "\n", "line-break": "\n", "s": " ", "noBreakHyphen": "-"}
# What is not read aloud: properties, deleted text, comments, a reading above a word, a picture's description.
_ASIDE = {"pPr", "del", "moveFrom", "Fallback", "annotation", "note", "rt", "ruby-text", "title", "desc"}


def word_rows(archive: zipfile.ZipFile, name: str) -> Rows:
    body = _parsed(archive, WORD_TEXT)
    links = "word/_rels/document.xml.rels"
    targets = (
        {link.get("Id"): link.get("Target") for link in _parsed(archive, links)} if links in archive.NameToInfo else {}
    )
    for picture in body.iter("{*}blip"):
        picture.set("href", posixpath.join("word", targets.get(_attribute(picture, "embed"), "")).lstrip("/"))
    for element in body.iter():  # only runs hold text; the rest is white space, field codes and measures
        element.text, element.tail = element.text if _kind(element) == "t" else None, None
    for height in body.xpath("//*[local-name()='r']/*/*[local-name()='vertAlign' or local-name()='position']"):
        if (kind := _attribute(height, "val")) not in ("baseline", "0"):
            for text in height.getparent().getparent().iter("{*}t"):
                text.text = raised(text.text or "", kind.startswith(("sub", "-")))
    rows = [[_cell(cell) for cell in row.iterfind("{*}tc")] for row in body.iter("{*}tr")]
    return _table_or_lines(rows, body.iter("{*}p"), name)


def open_rows(archive: zipfile.ZipFile, name: str) -> Rows:
    """A spreadsheet stores each cell as it is shown. Only its first sheet with anything in it is read."""
    document = _parsed(archive, OPEN_TEXT)
    body, styles = document.find("{*}body"), document.iter("{*}text-properties")
    heights = {_attribute(each.getparent(), "name"): _attribute(each, "text-position") for each in styles}
    for span in body.iter("{*}span"):
        if (height := heights.get(_attribute(span, "style-name"))) and not height.startswith("0"):
            span.text = raised(span.text or "", height.startswith(("sub", "-")))
    tables = (_open_table(table, name) for table in body.iter("{*}table"))
    if body.find("{*}spreadsheet") is not None:
        return with_pictures_apart(next(filter(any, tables), []))
    return _table_or_lines([row for table in tables for row in table], body.iter("{*}p", "{*}h"), name)


def _open_table(table: etree._Element, name: str) -> list[list[_Cell]]:
    rows: list[list[_Cell]] = []
    for row in table.iter("{*}table-row"):
        cells: list[_Cell] = []
        for cell in row:
            cells += [_cell(cell)] * min(_repeats(cell, "columns"), MOST_COLUMNS - len(cells))
        while cells and not any(cells[-1]):
            cells.pop()
        rows += [cells] * min(_repeats(row, "rows"), MOST_ROWS + 1 if cells else 1)
        if len(rows) > MOST_ROWS:
            raise too_many(name)
    return rows


def _table_or_lines(rows: list[list[_Cell]], paragraphs: Iterable[etree._Element], name: str) -> Rows:
    """Whichever there is more of, since a table may only hold a name and a date."""
    outside = (each for each in paragraphs if next(each.iterancestors("{*}tc", "{*}table-cell", "{*}p"), None) is None)
    lines = [
        [(tidy(cell), _picture(paragraph) if k == n == 0 else "") for k, cell in enumerate(line.split("\t"))]
        for paragraph in outside
        for n, line in enumerate((_text(paragraph) + "\n" * _is_heading(paragraph)).split("\n"))
    ]
    rows = max(rows, lines, key=lambda rows: sum(any(cell) for row in rows for cell in row))
    if len(rows) > MOST_ROWS:
        raise too_many(name)
    return with_pictures_apart(rows)


def _is_heading(paragraph: etree._Element) -> bool:
    """It is set off by an empty line, as a title in a text file is."""
    styles = (_attribute(style, "val") for style in paragraph.iterfind("{*}pPr/{*}pStyle"))
    return _kind(paragraph) == "h" or any(style.startswith(("Heading", "Title")) for style in styles)


def _cell(cell: etree._Element) -> _Cell:
    paragraphs = cell.xpath("(. | *[local-name()='list']/*)/*[local-name()='p' or local-name()='h']")
    return tidy_lines("\n".join(map(_text, paragraphs))), _picture(cell)


def _text(element: etree._Element) -> str:
    if (kind := _kind(element)) in _ASIDE:
        return ""
    inner = "".join(_text(child) + _unwrapped(child.tail) for child in element)
    return _BREAKS.get(kind) or _unwrapped(element.text) + inner


def _unwrapped(text: str | None) -> str:
    return (text or "").replace("\n", " ").replace("\t", " ")


def _picture(element: etree._Element) -> str:
    names = (_attribute(picture, "href") for picture in element.iter("{*}blip", "{*}image"))
    return next((name for name in names if name.startswith(MEDIA)), "")


def _repeats(element: etree._Element, of: str) -> int:
    return int(_attribute(element, f"number-{of}-repeated") or 1)


def _attribute(element: etree._Element, name: str) -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _kind(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _parsed(archive: zipfile.ZipFile, member: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(member), parser)
