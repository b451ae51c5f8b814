"""Read anyone's list of cards: JSON, CSV, a workbook, or plain lines."""

import json
import re
from pathlib import Path
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.files import read_limited
from rondelle.base.messages import Message
from rondelle.base.text import shortened, tidy
from rondelle.base.text_files import decode
from rondelle.designs import verify
from rondelle.symbols.sources.lists import tables
from rondelle.symbols.sources.lists.tables import delimited
from rondelle.symbols.sources.lists.tables.rows import ASIDES, Rows, filled, without_columns

MOST_CARDS = 1500
_CARD_LABEL = re.compile(r"(?:card\s*#?\d+\s*[:.)=-]?|\d+\s*[:)]|\d+\.(?=\s)|\d+\s+[-–=](?=\s))\s*", re.IGNORECASE)
# What heads a column of symbols, and what heads another.
_SYMBOL = re.compile(r"(symbol|sym|s|image|picture|item|slot|column|col)s?[ _#]*(\d*|no\.?|number|id)", re.IGNORECASE)
_NO_SYMBOL = re.compile(rf"cards?[ _#]*(no\.?|number|id)?|{ASIDES}", re.IGNORECASE)

Cards = tuple[tuple[str, ...], ...]


def read(path: Path, notes: list[Message], encoding: str | None = None) -> tuple[Cards, Any]:
    """The cards, and their game if the file states one."""
    content, game = read_limited(path, tables.MOST_BYTES), None
    if content.startswith(b"PK\x03\x04"):
        rows = tables.read_rows(path, notes)
    else:
        text = decode(content, path.name, notes, encoding)
        stated = _from_json(text, path)
        rows, game = stated or (_from_text(text, path, notes), None)
    rows = [list(map(tidy, row)) for row in rows if any(row)]
    if len(rows) > 2 and len(filled(rows[0])) == 1 and all(len(filled(row)) > 1 for row in rows[1:]):
        notes.append(Message("“{title}” was taken as a title, and skipped.", title=filled(rows.pop(0))[0]))
    if len(rows) > 2 and _is_header(rows):
        notes.append(Message("The first row was taken as a header, and skipped."))
        rows = without_columns(rows[1:], [n for n, cell in enumerate(rows[0]) if _NO_SYMBOL.fullmatch(cell)])
    rows = [filled(row) for row in rows if any(row)]
    if len(rows) > 2 and all(len(row) > 2 and set(row) <= {"0", "1"} for row in rows):
        notes.append(Message("It was read as an incidence matrix, with a row for each card."))
        rows = [[str(symbol) for symbol, cell in enumerate(row) if cell == "1"] for row in rows]
    remedy = Message("Give 2 to {most}, one card a line.", most=MOST_CARDS)
    if len(rows) < 2:
        raise RondelleError("{file} lists too few cards.", remedy, file=path.name)
    if len(rows) > MOST_CARDS:
        raise RondelleError("{file} lists {cards} cards.", remedy, file=path.name, cards=len(rows))
    return tuple(map(tuple, rows)), game


def _is_header(rows: Rows) -> bool:
    """Headings, which unlike symbols appear nowhere else."""
    others = {cell for row in rows[1:] for cell in row}
    return all((_SYMBOL.fullmatch(c) or _NO_SYMBOL.fullmatch(c)) and c not in others for c in filled(rows[0]))


def _from_json(text: str, path: Path) -> tuple[Rows, Any] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        if path.suffix.lower() != ".json":
            return None
        raise RondelleError(
            "{file} is not valid JSON: {detail}.", "Correct it there.", file=path.name, detail=shortened(error)
        ) from error
    game = None
    if isinstance(value, dict):
        game = next((game for game in verify.RULES if game == value.get("game")), None)
        value = value.get("cards", list(value.values()))
    if isinstance(value, list):
        value = [card.get("symbols") if isinstance(card, dict) else card for card in value]
        if all(
            isinstance(card, list) and card and all(isinstance(s, str | int | float) for s in card) for card in value
        ):
            return [[tidy(str(symbol)) for symbol in card] for card in value], game
    raise RondelleError(
        "{file} holds no list of cards.",
        "Give {bare}, or {named}.",
        file=path.name,
        bare='[["a", "b"], ["a", "c"]]',
        named='{"cards": ...}',
    )


def _from_text(text: str, path: Path, notes: list[Message]) -> Rows:
    if re.match(r"\s*[\[(]\s*[\[(]", text):  # a list of lists, as Python prints it
        return [[cell.strip(" \n'\"") for cell in card.split(",")] for card in re.findall(r"[\[(]([^][()]+)[])]", text)]
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("# ")]
    if sum(bool(_CARD_LABEL.match(line)) for line in lines) >= len(lines) - 1 > 0:
        lines = [line[found.end() :].lstrip(",;\t") for line in lines if (found := _CARD_LABEL.match(line))]
    lines = [re.sub(r"^[\[({](.*)[\])}],?$", r"\1", line) for line in lines]
    if sum(bool(re.search("[,;\t]", line)) for line in lines) > len(lines) / 2:
        return delimited.split_csv("\n".join(lines), path.name, notes)
    return [tidy(line).split() for line in lines]
