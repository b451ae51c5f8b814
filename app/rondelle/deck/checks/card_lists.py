"""Read anyone's list of cards, for `rondelle check`: JSON, CSV, a workbook, or plain lines."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.files import read_limited
from rondelle.base.messages import Message
from rondelle.base.text import shorten, tidy
from rondelle.base.text_files import decode
from rondelle.designs import Game, verify
from rondelle.symbols.sources.lists import header_row, tables
from rondelle.symbols.sources.lists.tables import delimited
from rondelle.symbols.sources.lists.tables.rows import (
    ASIDES,
    Rows,
    filled,
    is_unreadable,
    line_of,
    transpose,
    without_columns,
    without_empty_rows,
)

FEWEST_CARDS = 2
MOST_CARDS = 1500
SMALLEST_MATRIX = 3  # rows, and columns

# What an incidence matrix has where a card shows a symbol, and where it does not.
_YES = {"1", "1.0", "x", "×", "✓", "✔", "true"}
_NO = {"0", "0.0", "", "-", ".", "false"}

_ZIP_SIGNATURE = b"PK\x03\x04"  # with which a workbook starts
# A card's number at the start of its line: "Card #3", "3:", "3)", "3. " or "3 - ".
_CARD_LABEL = re.compile(r"(?:card\s*#?\d+ *[:.)=-]?|\d+ *[:)]|\d+\.(?=\s)|\d+ +[-–=](?=\s)) *[,;\t]?", re.IGNORECASE)
_SYMBOL_HEADING = re.compile(
    r"(symbol|sym|s|image|picture|item|slot|column|col)s?[ _#]*(\d*|no\.?|number|id)", re.IGNORECASE
)
_OTHER_HEADING = re.compile(rf"cards?[ _#]*(no\.?|number|id)?|{ASIDES}", re.IGNORECASE)
_START_OF_NESTED_LISTS = re.compile(r"\s*[\[(]\s*[\[(]")  # as Python prints a list of lists or of tuples
_INNERMOST_LIST = re.compile(r"[\[(]([^][()]+)[])]")
_LINE_IN_BRACKETS = re.compile(r"^\s*[\[({](.*)[\])}],?\s*$")
_DELIMITER = re.compile("[,;\t]")

Cards = tuple[tuple[str, ...], ...]


class CardList(NamedTuple):
    """What a file lists."""

    cards: Cards
    game: Game | None  # if the file states one


def read(path: Path, notes: list[Message], encoding: str | None = None) -> CardList:
    """Return the cards in a file. Each guess about its layout is added to `notes`."""
    rows, game = _read_rows(path, notes, encoding)
    rows = [list(map(tidy, row)) for row in rows if any(row)]
    _refuse_unreadable_cells(rows, path)
    rows = _skip_title(rows, notes)
    rows = _cards_in_matrix(rows, notes) or _skip_header(rows, notes)
    rows = [filled(row) for row in rows if any(row)]

    remedy = Message("Give 2 to {most}, one card a line.", most=MOST_CARDS)
    if len(rows) < FEWEST_CARDS:
        raise RondelleError("{file} lists too few cards.", remedy, file=path.name)
    if len(rows) > MOST_CARDS:
        raise RondelleError("{file} lists {cards} cards.", remedy, file=path.name, cards=len(rows))
    return CardList(tuple(map(tuple, rows)), game)


def _refuse_unreadable_cells(rows: Rows, path: Path) -> None:
    """Raise if a cell holds an error or the like, since no verdict on its card could be trusted."""
    for row in rows:
        if any(map(is_unreadable, row)):
            raise RondelleError(
                "In {file}, the row “{row}” has an error or something that cannot be read.",
                "Correct it there.",
                file=path.name,
                row=shorten(line_of(row)),
            )


def _read_rows(path: Path, notes: list[Message], encoding: str | None) -> tuple[Rows, Game | None]:
    """Return the file's rows of cells, whatever its format, and the game if it states one."""
    content = read_limited(path, tables.MOST_BYTES)
    if content.startswith(_ZIP_SIGNATURE):
        return tables.read_rows(path, notes), None
    text = decode(content, path.name, notes, encoding)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        if path.suffix.lower() == ".json":
            raise RondelleError(
                "{file} is not valid JSON: {detail}.", "Correct it there.", file=path.name, detail=shorten(error)
            ) from error
        return _rows_from_text(text, path, notes), None
    return _rows_from_json(document, path), _game_in_json(document)


def _rows_from_json(document: Any, path: Path) -> Rows:
    """Return the cards of a list, of an object's "cards", or of an object with a key for each card."""
    cards = document
    if isinstance(document, dict):
        cards = document.get("cards", list(document.values()))
    if isinstance(cards, list):
        cards = [card.get("symbols") if isinstance(card, dict) else card for card in cards]
        if all(map(_is_list_of_symbols, cards)):
            return [_symbols_as_text(card) for card in cards]
    raise RondelleError(
        "{file} holds no list of cards.",
        "Give {bare}, or {named}.",
        file=path.name,
        bare='[["a", "b"], ["a", "c"]]',
        named='{"cards": ...}',
    )


def _is_list_of_symbols(card: Any) -> bool:
    if not isinstance(card, list) or not card:
        return False
    return all(isinstance(symbol, str | int | float) for symbol in card)


def _symbols_as_text(card: list[Any]) -> list[str]:
    return [tidy(str(symbol)) for symbol in card]


def _game_in_json(document: Any) -> Game | None:
    if isinstance(document, dict):
        for game in verify.RULES:
            if game == document.get("game"):
                return game
    return None


def _rows_from_text(text: str, path: Path, notes: list[Message]) -> Rows:
    """Return the rows of nested lists, or of lines whose symbols are parted by delimiters or by spaces."""
    if _START_OF_NESTED_LISTS.match(text):
        rows = []
        for card in _INNERMOST_LIST.findall(text):
            rows.append([cell.strip(" \n'\"") for cell in card.split(",")])
        return rows

    lines = [line.strip(" ") for line in text.splitlines() if line.strip() and not line.startswith("# ")]
    lines = _remove_card_labels(lines, notes)
    lines = [_LINE_IN_BRACKETS.sub(r"\1", line) for line in lines]
    delimited_lines = [line for line in lines if _DELIMITER.search(line.strip())]
    if len(delimited_lines) > len(lines) / 2:
        return delimited.split_csv("\n".join(lines), path.name, notes)
    return [tidy(line).split() for line in lines]


def _remove_card_labels(lines: list[str], notes: list[Message]) -> list[str]:
    """Return the lines without their cards' numbers, if all but one have one. A first line without is a title."""
    labels = [_CARD_LABEL.match(line.lstrip()) for line in lines]
    if len(lines) < 2 or labels.count(None) > 1:
        return lines
    unlabelled = [line.lstrip()[label.end() :] if label else line for line, label in zip(lines, labels)]
    if labels[0] is None:
        notes.append(Message("“{title}” was taken as a title, and skipped.", title=tidy(unlabelled.pop(0))))
    return unlabelled


def _skip_title(rows: Rows, notes: list[Message]) -> Rows:
    """Return the rows without the first, if that alone has a single cell."""
    if len(rows) <= FEWEST_CARDS:
        return rows
    first_cells = filled(rows[0])
    if len(first_cells) != 1 or any(len(filled(row)) <= 1 for row in rows[1:]):
        return rows
    notes.append(Message("“{title}” was taken as a title, and skipped.", title=first_cells[0]))
    return rows[1:]


def _skip_header(rows: Rows, notes: list[Message]) -> Rows:
    """Return the rows without any header, and without the columns that it heads as something other than symbols."""
    if len(rows) <= FEWEST_CARDS:
        return rows
    header, *body = rows
    cells_below = {cell for row in body for cell in row}
    for cell in filled(header):
        is_heading = _SYMBOL_HEADING.fullmatch(cell) or _OTHER_HEADING.fullmatch(cell)
        if not is_heading or cell in cells_below:  # unlike a symbol, a heading appears nowhere else
            return rows
    notes.append(Message("The first row was taken as a header, and skipped."))
    other_columns = [column for column, cell in enumerate(header) if _OTHER_HEADING.fullmatch(cell)]
    return without_columns(body, other_columns)


def _cards_in_matrix(rows: Rows, notes: list[Message]) -> Rows:
    """Return the cards of an incidence matrix, which may have a header, labels and totals; or nothing if it is none."""
    total_notes: list[Message] = []
    rows = header_row.without_totals(rows, total_notes)
    columns = without_empty_rows(transpose(rows))
    for header_rows in (0, 1):
        marked = [column for column in columns if _holds_marks(column[header_rows:])]
        others = [column[header_rows:] for column in columns if column not in marked]
        if min(len(marked), len(rows) - header_rows) < SMALLEST_MATRIX or len(others) >= len(marked):
            continue
        if any(column.count("1") > 1 for column in others):  # no labels, but marks with a slip among them
            continue
        names = [column[0] for column in marked]
        if not header_rows or not all(names) or len(set(names)) < len(names):
            names = [str(number) for number in range(len(marked))]
        notes += [Message("It was read as an incidence matrix, with a row for each card."), *total_notes]
        cards = transpose(marked)[header_rows:]
        return [[name for name, mark in zip(names, card) if mark.lower() in _YES] for card in cards]
    return []


def _holds_marks(cells: list[str]) -> bool:
    return all(cell.lower() in _YES | _NO for cell in cells)
