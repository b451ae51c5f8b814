"""Rows of text, whatever they were read from. A cell keeps its line breaks."""

import itertools
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rondelle.base.errors import RondelleError

# The size of a sheet or a document's table. Empty cells beyond it do not count.
MOST_ROWS = 20_000
MOST_COLUMNS = 1100

Rows = list[list[str]]

# A pattern for the headings of columns that only number the rows, or remark on them.
ASIDES = r"#|no\.?|nr\.?|n°|id|notes?|remarks?|comments?"


class RichCell(NamedTuple):
    """A cell of a document or an Anki note, which can hold both text and a picture."""

    text: str = ""
    picture: str = ""  # the name of its file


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
