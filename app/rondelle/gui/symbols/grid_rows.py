"""What the grid of symbols shows, in order: the look-alikes, the others that play, and those that do not."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rondelle.deck.alike.groups import Group
from rondelle.deck.model import Deck
from rondelle.gui.symbols.tile_painter import Standing, Tile
from rondelle.gui.translation import tr
from rondelle.symbols.importer import Arrival
from rondelle.symbols.model import Symbol

GAP_PIXELS = 10  # between two groups on one line


class Heading(NamedTuple):
    """A line of text across the grid."""

    text: str


class Question(NamedTuple):
    """The start of a group of look-alikes. The tiles of its symbols follow, and then a `Gap`."""

    group: Group


class Gap(NamedTuple):
    """The end of a group of look-alikes."""


Row = Tile | Heading | Question | Gap


def make_rows(
    deck: Deck,
    arriving: Sequence[Arrival],
    sitting_out: Collection[int],
    marked: Collection[int],
    groups: Sequence[Group],
) -> list[Row]:
    """Return the rows for a deck. The symbols whose ids are `marked` have a problem."""
    tiles = {symbol.id: Tile(symbol, _standing(symbol, sitting_out), symbol.id in marked) for symbol in deck.symbols}
    rows: list[Row] = []
    for group in groups:
        rows += [Question(group), *(tiles[id] for id in group.ids), Gap()]

    grouped = {id for group in groups for id in group.ids}
    others: dict[Standing, list[Row]] = {standing: [] for standing in Standing}
    for id, tile in tiles.items():
        if id not in grouped:
            others[tile.standing].append(tile)
    playing = others[Standing.PLAYS]
    playing += [Tile(symbol, Standing.ARRIVING, sketch=sketch) for _, symbol, sketch in arriving if symbol]
    if groups and playing:
        rows.append(Heading(tr("The others")))
    rows += playing

    spare = others[Standing.SITS_OUT]
    if spare:
        text = tr("Sitting out, for want of room: {number}. Click + to swap one in.", number=len(spare))
        rows += [Heading(text), *spare]
    left_out = others[Standing.LEFT_OUT]
    if left_out:
        rows += [Heading(tr("Left out: {number}", number=len(left_out))), *left_out]
    return rows


def describe(row: Row) -> str:
    """Return what a screen reader says of a row."""
    match row:
        case Tile():
            return row.describe()
        case Heading():
            return row.text
        case Question():
            return tr(row.group.message)
    return ""


def gap_widths(rows: Sequence[Row], line: int, tile: int, question: int) -> dict[int, int]:
    """Return the width of each gap, by its row. A gap fills its line if the next group would not fit there whole.

    The last three arguments are the widths, in pixels, of a line, a tile and a question.
    """
    widths = {}
    used = 0  # of the current line
    for index, row in enumerate(rows):
        if isinstance(row, Heading):
            break
        if not isinstance(row, Gap):
            width = tile if isinstance(row, Tile) else question
            used = used + width if used + width <= line else width
            continue
        following = rows[index + 1] if index + 1 < len(rows) else None
        needed = question + tile * len(following.group.ids) if isinstance(following, Question) else line
        if used + GAP_PIXELS + needed <= line:
            widths[index] = GAP_PIXELS
            used += GAP_PIXELS
        else:
            widths[index] = line - used
            used = 0
    return widths


def _standing(symbol: Symbol, sitting_out: Collection[int]) -> Standing:
    if not symbol.included:
        return Standing.LEFT_OUT
    return Standing.SITS_OUT if symbol.id in sitting_out else Standing.PLAYS
