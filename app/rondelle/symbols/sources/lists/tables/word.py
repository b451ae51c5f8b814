"""Read what a Word document shows, with its tracked changes accepted. A picture is its name within the archive."""

import re
import string
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass

from rondelle.symbols.sources.lists.tables import equations, package
from rondelle.symbols.sources.lists.tables.grids import Document, Grid
from rondelle.symbols.sources.lists.tables.package import (
    Element,
    attribute,
    find,
    is_on,
    local_name,
    outermost,
    value_at,
)
from rondelle.symbols.sources.lists.tables.rows import MOST_COLUMNS, UNREADABLE, Content, RichCell
from rondelle.symbols.sources.lists.tables.runs import SHIFT_BY_ALIGNMENT, Format, Run, cell_of
from rondelle.symbols.sources.office_files import MEDIA_FOLDERS

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deletions, a second copy for older programs, and readings above words.
_UNSEEN = {"del", "moveFrom", "Fallback", "rt"}
# Embedded objects such as the old equation editor's, charts, SmartArt, handwriting, and other files.
_NOT_TEXT = {"object", "chart", "relIds", "contentPart", "altChunk"}
_SWITCHES = {
    "b": "is_bold",
    "caps": "is_capitals",
    "vanish": "is_hidden",
    "strike": "is_struck_out",
}
_POINTS_IN_A_UNIT = {"": 0.5, "pt": 1, "pc": 12, "pi": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_HEADING_STYLE = re.compile(r"heading|title|subtitle|caption|toc", re.IGNORECASE)  # files name them in English
_NO_SHADING = ("", "auto", "ffffff")
# Word draws these fields from their code, and stores no result.
_DRAWN_FIELD = re.compile(r"\s*(EQ|SYMBOL|FORMDROPDOWN)\b", re.IGNORECASE)
_FRACTION_FIELD = re.compile(r"\s*EQ\s+\\f\s*\(([^(),;\\]*)[,;]([^(),;\\]*)\)\s*", re.IGNORECASE)


@dataclass
class _Field:
    """A field that has begun, and not yet ended."""

    code: str = ""
    is_at_result: bool = False


def read(archive: zipfile.ZipFile, part: str, root: Element, name: str) -> Content:
    """Return the list in a .docx file. `part` is the document's name in the archive, and `root` is its parsed XML."""
    return _Reader(archive, part, name).read(root)


class _Reader:
    """Walks through a document in the order in which it is read."""

    def __init__(self, archive: zipfile.ZipFile, part: str, name: str) -> None:
        self._links = package.links_of(archive, part)
        self._document = Document(name)
        self._fields: list[_Field] = []
        self._styles: dict[str, Element] = {}
        for link in self._links.values():
            if link.kind == "styles":
                styles = package.parse(archive, link.target).iterfind("{*}style")
                self._styles = {attribute(style, "styleId"): style for style in styles}

    def read(self, root: Element) -> Content:
        for runs in self._paragraphs(root):
            self._document.add_paragraph(runs)
        return self._document.content()

    def _paragraphs(self, container: Element) -> Iterator[list[Run]]:
        """Yield the runs of each paragraph in the body, a cell or a text box. Tables go straight to the document."""
        runs: list[Run] = []
        for block in _seen_within(container, "p", "tbl", "altChunk"):
            if local_name(block) == "tbl":
                self._document.add_table(self._table(block))
                continue
            runs += self._runs(block, self._styled(Format(), value_at(block, "pPr/pStyle")))
            if find(block, "pPr/rPr/del") is None:  # or else it runs on into the next
                yield runs
                runs = []
        if runs:
            yield runs

    def _table(self, table: Element) -> Grid:
        rows = []
        for row in _seen_within(table, "tr"):
            if find(row, "trPr/del") is not None:
                continue
            cells = [RichCell()] * _column_count(row, "trPr/gridBefore", 0)
            for cell in _seen_within(row, "tc"):
                cells.append(self._cell(cell, is_header=is_on(find(row, "trPr/tblHeader"))))
                cells += [RichCell(merged_with="left")] * (_column_count(cell, "tcPr/gridSpan", 1) - 1)
            rows.append(cells)
        return rows

    def _cell(self, element: Element, is_header: bool) -> RichCell:
        if _continues_a_merge(find(element, "tcPr/vMerge")):
            return RichCell(merged_with="above")
        if _continues_a_merge(find(element, "tcPr/hMerge")):
            return RichCell(merged_with="left")
        cell = cell_of(self._lines(element))
        is_shaded = attribute(find(element, "tcPr/shd"), "fill").lower() not in _NO_SHADING
        return cell._replace(is_emphasised=cell.is_emphasised or is_header or is_shaded)

    def _lines(self, container: Element) -> list[Run]:
        """Return the runs in a cell or a text box, with a line break after each paragraph."""
        return [run for runs in self._paragraphs(container) for run in (*runs, Run("\n"))]

    def _runs(self, element: Element, format: Format) -> list[Run]:
        """Return the runs in an element of a paragraph."""
        kind = local_name(element)
        if kind.endswith("Pr") or not _is_seen(element):
            return []
        if kind in ("fldChar", "instrText"):
            return self._follow_field(element, format)
        if kind == "r":
            format = self._styled(format, value_at(element, "rPr/rStyle"))
            format = _with_properties(format, find(element, "rPr"))
        elif kind == "fldSimple" and _DRAWN_FIELD.match(attribute(element, "instr")):
            return [_drawn_field(attribute(element, "instr"), format)]
        elif kind == "txbxContent":
            return [Run("\n"), *self._lines(element)]
        elif run := self._leaf(element, format):
            is_within_code = not all(field.is_at_result for field in self._fields)
            return [] if is_within_code else [run]
        return [run for child in element for run in self._runs(child, format)]

    def _leaf(self, element: Element, format: Format) -> Run | None:
        """Return the run for an element that shows something itself; or None for one that only holds others."""
        kind = local_name(element)
        if kind == "t":
            return Run((element.text or "").replace("\n", " "), format)
        if kind in _CHARACTERS:
            return Run(_CHARACTERS[kind], format._replace(shift=None))
        if kind in ("sym", "symEx"):  # the second is an emoji
            character = chr(int(attribute(element, "char"), 16))
            return Run(character, format._replace(font=attribute(element, "font")))
        if kind == "oMath":
            return Run(equations.from_omml(element), format._replace(font="", is_capitals=False))
        if kind == "textpath":  # WordArt
            return Run(attribute(element, "string"), format)
        if kind in ("blip", "imagedata"):
            link = self._links.get(attribute(element, "embed") or attribute(element, "id"))
            if link and link.target.startswith(MEDIA_FOLDERS):
                return Run("", format, link.target)
            return Run(UNREADABLE, format)
        return Run(UNREADABLE, format) if kind in _NOT_TEXT else None

    def _follow_field(self, element: Element, format: Format) -> list[Run]:
        """Keep track of a field's code, which is not shown. Return a run where a field ends that has no result."""
        step = attribute(element, "fldCharType")
        if step == "begin":
            self._fields.append(_Field())
        elif not self._fields:
            return []
        elif step == "separate":
            self._fields[-1].is_at_result = True
        elif step == "end":
            code = self._fields.pop().code
            return [_drawn_field(code, format)] if _DRAWN_FIELD.match(code) else []
        else:
            self._fields[-1].code += element.text or ""
        return []

    def _styled(self, format: Format, style_id: str) -> Format:
        """Return a format changed by a style, and by the styles on which that is based."""
        lineage: list[str] = []
        while style_id and style_id not in lineage:
            lineage.append(style_id)
            style_id = value_at(self._styles[style_id], "basedOn") if style_id in self._styles else ""
        for name in reversed(lineage):
            style = self._styles.get(name)
            if style is not None:
                format = _with_properties(format, find(style, "rPr"))
                name = value_at(style, "name")
            if _HEADING_STYLE.match(name):
                format = format._replace(is_heading=True)
        return format


def _with_properties(format: Format, properties: Element | None) -> Format:
    """Return a format changed by the properties of a run or a style."""
    for setting in () if properties is None else properties:
        kind = local_name(setting)
        if kind in _SWITCHES:
            format = format._replace(**{_SWITCHES[kind]: is_on(setting)})  # type: ignore[arg-type]
        elif kind == "dstrike" and is_on(setting):
            format = format._replace(is_struck_out=True)
        elif kind == "rFonts":
            format = format._replace(font=attribute(setting, "ascii", format.font))
        elif kind == "vertAlign":
            format = format._replace(shift=SHIFT_BY_ALIGNMENT.get(attribute(setting, "val")))
        elif kind == "position":
            format = format._replace(rise=_points(attribute(setting, "val")))
    return format


def _points(length: str) -> float:
    """Return a length such as "-4" or "1.5pt" in points."""
    number = length.rstrip(string.ascii_letters)
    unit = length.removeprefix(number)
    return float(number or 0) * _POINTS_IN_A_UNIT[unit]


def _drawn_field(code: str, format: Format) -> Run:
    fraction = _FRACTION_FIELD.fullmatch(code)
    return Run(equations.fraction(*fraction.groups()) if fraction else UNREADABLE, format)


def _seen_within(container: Element, *kinds: str) -> Iterator[Element]:
    return outermost(container, kinds, _is_seen)


def _is_seen(element: Element) -> bool:
    """Return whether an element is part of the text. A footnote's mark is not, nor is "Click here to enter text"."""
    kind = local_name(element)
    if kind != "r":
        return kind not in _UNSEEN
    is_note_mark = any(local_name(child) in ("footnoteReference", "endnoteReference") for child in element)
    control = next(element.iterancestors("{*}sdt"), None)
    is_prompt = control is not None and is_on(find(control, "sdtPr/showingPlcHdr"))
    return not (is_note_mark or is_prompt)


def _continues_a_merge(merge: Element | None) -> bool:
    return merge is not None and attribute(merge, "val") != "restart"


def _column_count(element: Element, path: str, default: int) -> int:
    return min(int(value_at(element, path) or default), MOST_COLUMNS)
