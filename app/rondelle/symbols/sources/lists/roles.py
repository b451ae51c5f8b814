"""Guess what each column of a list is for."""

import re
from collections.abc import Callable

from rondelle.base.messages import Message
from rondelle.base.scripts import has_han
from rondelle.symbols.sources.lists import headings
from rondelle.symbols.sources.lists.cells import colour_in
from rondelle.symbols.sources.lists.table import MOST_FORMS, Column, Role
from rondelle.symbols.sources.lists.tables.rows import filled
from rondelle.symbols.sources.picture_search import names_a_picture

PICTURED_SHARE = 0.6  # of a column's cells, that must name a picture
COLOURED_SHARE = 0.75

_LABEL = re.compile(
    r"(?i)(level|lvl|hsk|jlpt|unit|lesson|chapter|ch|week|set|grade|year|stage)[ _-]?n?\d+(\s.*)?"
    r"|\S+::\S.*|[abc][12]\+?|n[1-5]"
)
_ID = re.compile(r"(?=.*\d)(?=.*[a-zA-Z])[!-~]{8,}|\d{9,}")
_SERIAL_NUMBER = re.compile(r"[1-9][0-9]{2,8}")
_ONE = re.compile(r"(?i)\b(one|first|une?|eins|un[oa]|um|een|jeden|один|i|a|ichi|y[iī])\b|[一하\d]|いち|واحد|एक")


def assigned(columns: list[Column], has_picture: Callable[[str], bool], guesses: list[Message]) -> list[Column]:
    columns = [
        column._replace(role=_role_beside(columns[:n], column, columns[n + 1 :])) for n, column in enumerate(columns)
    ]
    forms = [n for n, column in enumerate(columns) if column.role == "word"]
    by_heading = headings.is_aside if len(forms) > 2 else headings.is_surely_aside
    unwanted = [n for n in forms if by_heading(columns[n].heading) or _is_aside(columns[n], len(forms) > 2)]
    if unwanted == forms:
        unwanted = [n for n in forms[1:] if columns[n].heading and headings.is_aside(columns[n].heading)]
    columns = [column._replace(role="skip") if n in unwanted else column for n, column in enumerate(columns)]
    used = [n for n in forms if n not in unwanted]
    if len(used) > 1 and _only_counts(first := columns[used[0]]):
        if len(used) > 2 and not any(_ONE.search(columns[n].cells[0]) for n in used[1:]):
            columns[used.pop(0)] = first._replace(role="skip")
        else:
            guesses.append(Message("The numbers 1 to {last} are used as faces.", last=len(first.cells)))
    pictured: set[tuple[str, ...]] = set()
    for n in used:
        if columns[n].cells not in pictured and _role(columns[n], has_picture, len(used) > 1) == "picture":
            pictured.add(columns[n].cells)
            columns[n] = columns[n]._replace(role="picture")
    if any(column.heading for column in columns):
        for n in used[MOST_FORMS:]:
            columns[n] = columns[n]._replace(role="skip")
    return columns


def is_repetitive(cells: list[str]) -> bool:
    return len(cells) > 2 and len(set(cells)) <= len(cells) / 3


def _role_beside(before: list[Column], column: Column, after: list[Column]) -> Role:
    """Whether it is no face, but says how the words in other columns are printed."""
    given, others = filled(column.cells), [filled(other.cells) for other in (*before, *after)]
    if headings.is_of_readings(column.heading) and any(has_han("".join(cells)) for cells in others):
        return "word" if has_han("".join(given)) else "reading"
    # A list of the colours' own names has them once each, or in two languages.
    has_words = any(_share_of_colours(cells) < COLOURED_SHARE for cells in others)
    if not has_words or _share_of_colours(given) < COLOURED_SHARE:
        return "word"
    is_headed = headings.is_of_colours(column.heading)
    repeats = len(set(given)) <= len(given) / 2 or (is_headed and len(set(given)) < len(given))
    return "colour" if repeats or (is_headed and before) or all(cell.startswith("#") for cell in given) else "word"


def _share_of_colours(cells: list[str]) -> float:
    return sum(bool(colour_in(cell)) for cell in cells) / max(len(cells), 1)


def _is_aside(column: Column, has_two_others: bool) -> bool:
    """It only numbers the rows, sorts them into kinds, or remarks on them."""
    cells = filled(column.cells)
    if is_repetitive(cells):
        return True
    if len(cells) < 3 or any(map(names_a_picture, cells)):
        return False
    if has_two_others and _SERIAL_NUMBER.fullmatch(cells[0]) and _only_counts(column, int(cells[0])):
        return True
    return all(map(_LABEL.fullmatch, cells)) or (all(map(_ID.fullmatch, cells)) and len(set(map(len, cells))) <= 2)


def _only_counts(column: Column, first: int = 1) -> bool:
    return len(column.cells) > 2 and column.cells == tuple(str(first + n) for n in range(len(column.cells)))


def _role(column: Column, has_picture: Callable[[str], bool], has_company: bool) -> Role:
    """A lone column of words stays one, though it lies among pictures of the same names."""
    cells = filled(column.cells)
    if all(map(names_a_picture, cells)):
        return "picture"
    found = sum(map(has_picture, cells))
    if headings.is_of_pictures(column.heading):
        return "picture" if found else "word"
    return "picture" if has_company and not column.heading and found >= PICTURED_SHARE * len(cells) else "word"
