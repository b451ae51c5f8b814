"""Read text files, workbooks and documents, as people really save them, into rows of text.

`word`, `open_document` and `workbooks` each know one format. They share `runs` and `equations` for the text in a
cell, and `grids` for the rows. python-docx, odfdo, mammoth and calamine would not spare us those: none of them reads
equations, and none gives only what is visible.
"""

import io
import zipfile
from pathlib import Path

from rondelle.base.errors import RondelleError
from rondelle.base.files import MB, read_limited
from rondelle.base.messages import Message
from rondelle.base.text_files import decode
from rondelle.symbols.sources.lists.tables import delimited
from rondelle.symbols.sources.lists.tables.rows import Content, Rows, quoted
from rondelle.symbols.sources.office_files import MEDIA_FOLDERS, OFFICE_ENDINGS, ZIP_SIGNATURE

MOST_BYTES = 5 * MB  # of a text file
MOST_OFFICE_BYTES = 400 * MB  # a document may hold pictures
MOST_XML_BYTES = 40 * MB  # of an office file, unpacked and without its pictures


def read_rows(path: Path, notes: list[Message]) -> Rows:
    """Return every row of a file, empty ones too. What the user should know of is added to `notes`."""
    content = read_text_or_rows(path, notes)
    if isinstance(content, str):
        return split_text(content, path.name, notes)
    if len(content.sheets) > 1:
        notes.append(sheet_note(content.sheet, content.sheets))
    notes += content.notes
    return content.rows


def sheet_note(sheet: str, sheets: tuple[str, ...]) -> Message:
    """Return the message that says which of a workbook's sheets was read."""
    others = [name for name in sheets if name != sheet]
    if not others:
        return Message("The sheet “{sheet}” was read.", sheet=sheet)
    return Message("The sheet “{sheet}” was read, and not {others}.", sheet=sheet, others=quoted(others))


def read_text_or_rows(
    path: Path, notes: list[Message], encoding: str | None = None, language: str | None = None, sheet: str | None = None
) -> str | Content:
    """Return the rows of an office file, or the text of any other. The content decides, not the name's ending."""
    has_office_ending = path.suffix.lower() in OFFICE_ENDINGS
    content = read_limited(path, MOST_OFFICE_BYTES if has_office_ending else MOST_BYTES)
    if content.startswith(ZIP_SIGNATURE):
        return _read_office_file(content, path.name, sheet)
    if has_office_ending:  # but it is text, for which the limit is lower
        content = read_limited(path, MOST_BYTES)
    return decode(content, path.name, notes, encoding, language)


def split_text(text: str, name: str, notes: list[Message]) -> Rows:
    """Split text into rows: as CSV if the file's `name` says so, and otherwise at line breaks and tabs."""
    if name.lower().endswith((".csv", ".tsv")):
        return delimited.split_csv(text, name, notes)
    return delimited.split_lines(text)


def _read_office_file(content: bytes, name: str, sheet: str | None) -> Content:
    """Return the rows of a Word, OpenDocument or Excel file."""
    from rondelle.symbols.sources.lists.tables import open_document, package, word, workbooks

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check_unpacked_size(archive, name)
            if open_document.CONTENT in archive.namelist():
                return open_document.read(archive, name, sheet)
            main_part = package.main_part(archive)
            root = package.parse(archive, main_part)
            if package.local_name(root) == "workbook":
                return workbooks.read(content, archive, name, sheet)
            return word.read(archive, main_part, root, name)
    except RondelleError:
        raise
    except Exception as error:  # zipfile, lxml and openpyxl each have errors of their own
        raise RondelleError(
            "{file} is not a readable workbook or document.", "Save it again, or as CSV.", file=name
        ) from error


def _check_unpacked_size(archive: zipfile.ZipFile, name: str) -> None:
    """Raise if the archive's text would be too large to parse."""
    sizes = [member.file_size for member in archive.infolist() if not member.filename.startswith(MEDIA_FOLDERS)]
    if sum(sizes) > MOST_XML_BYTES:
        raise RondelleError(
            "{file} unpacks to more than the limit of {limit} MB.",
            "Save it as CSV.",
            file=name,
            limit=MOST_XML_BYTES // MB,
        )
