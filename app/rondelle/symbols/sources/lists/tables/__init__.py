"""Text files, workbooks and documents as people really save them, read into rows of text."""

import io
import zipfile
from pathlib import Path

from rondelle.base.errors import RondelleError
from rondelle.base.files import MB, read_limited
from rondelle.base.messages import Message
from rondelle.base.text_files import decode
from rondelle.symbols.sources.lists.tables import delimited
from rondelle.symbols.sources.lists.tables.rows import Rows
from rondelle.symbols.sources.office_files import MEDIA, PACKED_ENDINGS

MOST_BYTES = 5 * MB
MOST_PACKED_BYTES = 400 * MB  # a document may hold pictures
MOST_XML_BYTES = 40 * MB


def read_rows(path: Path, notes: list[Message]) -> Rows:
    """Every row, empty ones too. Guesses that the user should know of are added to `notes`."""
    content = read(path, notes)
    return rows_of(content, path.name, notes) if isinstance(content, str) else content


def read(path: Path, notes: list[Message], encoding: str | None = None, language: str | None = None) -> str | Rows:
    """The text of a text file; the rows of anything else."""
    content = read_limited(path, MOST_PACKED_BYTES if path.suffix.lower() in PACKED_ENDINGS else MOST_BYTES)
    return (
        _packed_rows(content, path.name)
        if content.startswith(b"PK\x03\x04")
        else decode(content, path.name, notes, encoding, language)
    )


def rows_of(text: str, name: str, notes: list[Message]) -> Rows:
    return delimited.split_csv(text, name, notes) if name.lower().endswith((".csv", ".tsv")) else delimited.lines(text)


def _packed_rows(content: bytes, name: str) -> Rows:
    from rondelle.symbols.sources.lists.tables import documents, workbooks

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            texts = (member for member in archive.infolist() if not member.filename.startswith(MEDIA))
            if sum(member.file_size for member in texts) > MOST_XML_BYTES:
                raise RondelleError(
                    "{file} unpacks to more than the limit of {limit} MB.",
                    "Save it as CSV.",
                    file=name,
                    limit=MOST_XML_BYTES // MB,
                )
            if documents.WORD_TEXT in archive.namelist():
                return documents.word_rows(archive, name)
            if documents.OPEN_TEXT in archive.namelist():
                return documents.open_rows(archive, name)
        return workbooks.rows(content, name)
    except RondelleError:
        raise
    except Exception as error:  # zipfile, lxml and openpyxl each have errors of their own
        raise RondelleError(
            "{file} is not a readable workbook or document.", "Save it again, or as CSV.", file=name
        ) from error
