"""Rows of text, whatever they were read from. A cell keeps its line breaks."""

import itertools
from collections.abc import Sequence

from rondelle.base.errors import RondelleError

MOST_ROWS = 20_000
MOST_COLUMNS = 1100

Rows = list[list[str]]

# Headings of columns that only number the rows, or remark on them.
ASIDES = r"#|no\.?|nr\.?|n°|id|notes?|remarks?|comments?"


def filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell]


def without_columns(rows: Rows, unwanted: Sequence[int]) -> Rows:
    return [[cell for n, cell in enumerate(row) if n not in unwanted] for row in rows]


def columns_of(rows: Sequence[Sequence[str]]) -> Rows:
    """All of one length."""
    return [list(column) for column in itertools.zip_longest(*rows, fillvalue="")]


def with_pictures_apart(rows: Sequence[Sequence[tuple[str, str]]]) -> Rows:
    """Of cells that each have words and a picture's name. A column that has both becomes two."""
    columns = []
    for cells in itertools.zip_longest(*rows, fillvalue=("", "")):
        if any(words and picture for words, picture in cells):
            columns += [[picture for _, picture in cells], [words for words, _ in cells]]
        else:
            columns.append([words or picture for words, picture in cells])
    return columns_of(columns)


def too_many(name: str) -> RondelleError:
    return RondelleError("{file} is over the limit of {limit} rows.", "Shorten it.", file=name, limit=MOST_ROWS)
