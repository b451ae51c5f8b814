"""Rows of text, whatever they were read from. A cell keeps its line breaks."""

import itertools
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message
from rondelle.base.text import shorten, tidy

# The size of a sheet or a document's table. Empty cells beyond it do not count.
MOST_ROWS = 20_000
MOST_COLUMNS = 1100

Rows = list[list[str]]

# A pattern for the headings of columns that only number the rows, or remark on them.
ASIDES = r"#|no\.?|nr\.?|n°|id|notes?|remarks?|comments?"

# Stands in a cell for what has no text, such as a chart. Such a cell does not play, and the user is told of it.
UNREADABLE = "\N{REPLACEMENT CHARACTER}"
# What spreadsheets show, in various languages, where a formula has failed.
_ERROR_VALUE = re.compile(r"#(N/[ABD]|NV|Н/Д|[¡¿]?[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я/0]+[!?])|(Err|Fehler) ?:\d{3}")

MOST_QUOTED_LETTERS = 30
MOST_QUOTED = 6  # texts in one message


class RichCell(NamedTuple):
    """A cell of a document, a sheet or an Anki note, which can hold both text and a picture."""

    text: str = ""
    picture: str = ""  # the name of its file
    has_more_pictures: bool = False
    is_emphasised: bool = False  # bold, shaded, or in a row that is marked as a header
    is_heading: bool = False  # in a heading's style
    is_date: bool = False  # stored as one, whatever was typed
    hidden_text: str = ""  # hidden or struck out, and so not part of `text`
    merged_with: Literal["left", "above", None] = None

    @property
    def is_filled(self) -> bool:
        return bool(self.text or self.picture)


class Content(NamedTuple):
    """The rows of a file, and what its formatting says about them."""

    rows: Rows
    headings: frozenset[int] = frozenset()  # the indexes of rows in a heading's style, or merged across the table
    emphasised: frozenset[int] = frozenset()  # the indexes of rows whose cells are all emphasised
    dates: frozenset[str] = frozenset()  # the texts of the cells that are stored as dates
    notes: tuple[Message, ...] = ()  # on what was left out
    sheet: str = ""  # the name of the one that was read
    sheets: tuple[str, ...] = ()  # all that are visible and have anything in them


def is_unreadable(cell: str) -> bool:
    """Return whether a cell is an error value, or holds something that could not be read."""
    return UNREADABLE in cell or _ERROR_VALUE.fullmatch(cell) is not None


def as_unreadable(cell: str) -> str:
    """Return the cell marked so that it is named, and does not play."""
    return cell if is_unreadable(cell) else UNREADABLE + cell


def quoted(texts: Iterable[str]) -> Listed:
    """Return the first few different texts for a message, each in quotation marks."""
    short_texts = dict.fromkeys(shorten(tidy(text), MOST_QUOTED_LETTERS) for text in texts)
    return Listed([Message("“{title}”", title=text) for text in short_texts], MOST_QUOTED)


def line_of(row: Sequence[str]) -> str:
    """Return a row as one line, for a message."""
    return " / ".join(filled(row))


def filled(row: Sequence[str]) -> list[str]:
    """Return the cells that are not empty."""
    return [cell for cell in row if cell]


def without_empty_rows(rows: Rows) -> Rows:
    """Return the rows that have something in them."""
    return [row for row in rows if any(row)]


def without_columns(rows: Rows, unwanted: Collection[int]) -> Rows:
    """Return the rows without the cells at the `unwanted` indexes."""
    return [[cell for index, cell in enumerate(row) if index not in unwanted] for row in rows]


def transpose(rows: Sequence[Sequence[str]]) -> Rows:
    """Turn rows into columns, or columns into rows. Short ones are padded with empty cells."""
    return [list(column) for column in itertools.zip_longest(*rows, fillvalue="")]


def flatten_rich_cells(rows: Sequence[Sequence[RichCell]]) -> Rows:
    """Return rows of plain text, in which a picture is its file's name.

    A column in which some cell has both a picture and text becomes two columns.
    """
    columns = []
    for cells in itertools.zip_longest(*rows, fillvalue=RichCell()):
        if any(cell.text and cell.picture for cell in cells):
            columns.append([cell.picture for cell in cells])
            columns.append([cell.text for cell in cells])
        else:
            columns.append([cell.text or cell.picture for cell in cells])
    return transpose(columns)


def too_many_rows(name: str) -> RondelleError:
    """Return the error for a file that has something below row `MOST_ROWS`."""
    return RondelleError("{file} is over the limit of {limit} rows.", "Shorten it.", file=name, limit=MOST_ROWS)


def too_many_columns(name: str) -> RondelleError:
    """Return the error for a file that has something to the right of column `MOST_COLUMNS`."""
    return RondelleError(
        "{file} is over the limit of {limit} columns.",
        "Put one word or phrase on each line.",
        file=name,
        limit=MOST_COLUMNS,
    )
