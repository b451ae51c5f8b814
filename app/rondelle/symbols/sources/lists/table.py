"""A list as a table: its columns, and the role that each was given."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Counted, Listed, Message, join_messages
from rondelle.base.text import shorten, tidy
from rondelle.symbols.sources.lists.tables import sheet_note
from rondelle.symbols.sources.lists.tables.rows import filled, is_unreadable, line_of, quoted
from rondelle.symbols.sources.office_files import OFFICE_ENDINGS
from rondelle.symbols.words import arithmetic

TEXT_ENDINGS = (".txt", ".csv", ".tsv")
ENDINGS = (*TEXT_ENDINGS, *OFFICE_ENDINGS)
MOST_ENTRIES = 2000  # symbols from one list
MOST_FORMS = 33  # in one row; the largest design has each symbol on so many cards
USUAL_WORDS = 4  # so many words in a row are taken for one symbol, however short the list
MOST_LETTERS = 100  # in one word or phrase

# How much a summary quotes.
MOST_EXAMPLE_LETTERS = 30
MOST_COLUMN_TITLE_LETTERS = 20
MOST_COLUMNS_NAMED = 6

# What a column is for. Even in a column of words, a cell with a picture's ending names a picture.
Role = Literal["word", "picture", "reading", "colour", "skip"]
FORM_ROLES = ("word", "picture")


class TypedList(NamedTuple):
    """Words that were typed or pasted."""

    text: str


class ListOptions(NamedTuple):
    """How lists are to be read."""

    literal: bool = False  # guess nothing: each row is a symbol, and each cell a form
    encoding: str | None = None  # of text files; None to detect it
    language: str | None = None  # the deck's
    sheet: str | None = None  # of a workbook; None for the one that was open
    header: bool | None = None  # whether the first row is one; None to guess
    split_at_spaces: bool = False  # take each word of a line as a symbol


class Column(NamedTuple):
    """One column of a table. Its heading is not among its cells."""

    cells: tuple[str, ...]
    role: Role = "word"
    heading: str = ""


class Cell(NamedTuple):
    """A cell that is not empty, with its column's role."""

    text: str
    role: Role


@dataclass(frozen=True)
class Table:
    """A list as it was understood. The window shows it, and lets the user change the columns' roles."""

    name: str  # of its file; empty if it was typed
    columns: tuple[Column, ...]  # all of one length
    path: Path | None = None  # of its file, beside which its pictures lie
    guesses: tuple[Message, ...] = ()  # about its layout, which reading it literally would not have made
    encoding_notes: tuple[Message, ...] = ()  # that name its encoding, if that had to be guessed
    is_literal: bool = field(default=False, compare=False)  # it was read without guessing
    notes: tuple[Message, ...] = ()  # on what the file holds but does not show, or shows outside the list
    sheet: str = ""  # the one that was read, if it is a workbook
    sheets: tuple[str, ...] = ()  # all that could be
    has_header: bool = False
    given_header: tuple[str, ...] = ()  # its header, if the user said that it has one
    spaced_line: str = ""  # a line that may be several words with only spaces between them

    @property
    def title(self) -> Message | str:
        """What messages call it."""
        return title_of(self.name)

    @property
    def is_guessed(self) -> bool:
        """Whether anything was done but to take each row as a symbol and each cell as a form."""
        has_other_roles = any(column.role not in FORM_ROLES for column in self.columns)
        return bool(self.guesses) or has_other_roles or bool(self.unreadable_rows())

    def unreadable_rows(self) -> list[str]:
        """Return the text of each row that has a cell that would play if it could be read."""
        rows = zip(*(column.cells for column in self.columns if column.role != "skip"))
        return [line_of(row) for row in rows if any(map(self.cannot_read, row))]

    def cannot_read(self, cell: str) -> bool:
        """Return whether a cell is left out as unreadable. Without guessing, "#N/A" in plain text is a word."""
        is_plain_text = self.path is None or self.path.suffix.lower() in TEXT_ENDINGS
        return is_unreadable(cell) and not (self.is_literal and is_plain_text)

    def count_joined(self) -> int:
        """Return how many rows have a sum whose answer an earlier row has, and so will join that row's symbol."""
        if self.is_literal:
            return 0
        word_columns = [map(tidy, column.cells) for column in self.columns if column.role == "word"]
        rows = set(zip(*word_columns))
        answers = list(filter(None, map(arithmetic.answer_among, rows)))
        return len(answers) - len(set(answers))

    def entries(self) -> list[list[Cell]]:
        """Return the cells of each symbol. Raise if there are no symbols, too many, or one with too many forms."""
        used = [column for column in self.columns if column.role != "skip"]
        entries = []
        for row in zip(*(column.cells for column in used)):
            cells = [Cell(text, column.role) for text, column in zip(row, used) if text and not self.cannot_read(text)]
            if _count_forms(cells):
                entries.append(cells)
        if not entries and self.unreadable_rows():
            raise RondelleError(self._unreadable_note(), "Type it as plain text.")
        if not entries:
            raise RondelleError("{file} has no words in it.", "Put one word or phrase on each line.", file=self.title)
        if len(entries) > MOST_ENTRIES:
            raise too_many_words(self.name)
        most_forms = max(_count_forms(cells) for cells in entries)
        most_words = max(sum(cell.role == "word" for cell in cells) for cells in entries)
        if most_forms > MOST_FORMS or most_words > words_a_symbol(len(entries)):
            raise RondelleError(
                "{file} has {rows} rows of up to {cells} cells, so a row cannot be told to be one symbol.",
                "Give each symbol a row of its own, with at most {most_forms} forms, in at most {most_rows} rows.",
                file=self.title,
                rows=len(entries),
                cells=most_forms,
                most_forms=words_a_symbol(len(entries)),
                most_rows=MOST_ENTRIES,
            )
        return entries

    def summary(self) -> Message:
        """Return one line that tells the user how the list was understood."""
        entries = self.entries()
        count = Counted(
            "{file} gives {count} symbol, “{example}”.",
            "{file} gives {count} symbols, such as “{example}”.",
            len(entries) - self.count_joined(),
            file=self.title,
            example=_example(entries[0]),
        )
        pictures = self._column_titles("picture")
        readings = self._column_titles("reading")
        colours = self._column_titles("colour")
        skipped = self._column_titles("skip")
        return join_messages(
            count,
            self._unreadable_note() if self.unreadable_rows() else None,
            sheet_note(self.sheet, self.sheets) if self.sheet else None,
            Message("Pictures come from: {columns}.", columns=pictures) if pictures.entries else None,
            Message("Readings come from: {columns}.", columns=readings) if readings.entries else None,
            Message("Colours come from: {columns}.", columns=colours) if colours.entries else None,
            Message("Columns skipped: {columns}.", columns=skipped) if skipped.entries else None,
            header_note(self.given_header) if self.given_header else None,
            *self.guesses,
            *self.notes,
            *self.encoding_notes,
        )

    def _unreadable_note(self) -> Message:
        rows = self.unreadable_rows()
        return Counted(
            "In {count} row, a cell holds an error or something that cannot be read, and was left out: {texts}.",
            "In {count} rows, a cell holds an error or something that cannot be read, and was left out: {texts}.",
            len(rows),
            texts=quoted(rows),
        )

    def _column_titles(self, role: Role) -> Listed:
        """Name the columns that have a role, each by its heading or else by its first cell."""
        titles = []
        for column in self.columns:
            cells = filled(column.cells)
            if column.role == role and cells:
                title = column.heading or f"{shorten(cells[0], MOST_COLUMN_TITLE_LETTERS)}…"
                titles.append(Message("“{title}”", title=tidy(title)))
        return Listed(titles, MOST_COLUMNS_NAMED)


def title_of(name: str) -> Message | str:
    """Return what messages call a list, whose file's name is empty if it was typed."""
    return name or Message("The list")


def header_note(header: Sequence[str]) -> Message:
    """Return the message that says which row is not printed, since it names the columns."""
    return Message("“{header}” was taken as its header.", header=Listed(filled(header)))


def too_many_words(name: str) -> RondelleError:
    """Return the error for a list that gives more than `MOST_ENTRIES` symbols."""
    return RondelleError(
        "{file} is over the limit of {limit} words.", "Shorten the list.", file=title_of(name), limit=MOST_ENTRIES
    )


def words_a_symbol(rows: int) -> int:
    """Return how many words a row of so long a list may have: about as many as each symbol will have cards.

    A few rows that are wider than that are more likely a grid of separate words.
    """
    appearances = math.isqrt(rows) + 1
    return min(max(appearances, USUAL_WORDS), MOST_FORMS)


def _count_forms(cells: list[Cell]) -> int:
    return sum(cell.role in FORM_ROLES for cell in cells)


def _example(cells: list[Cell]) -> Listed:
    """Quote one symbol by its words, or else by its first cell."""
    texts = [cell.text for cell in cells if cell.role == "word"] or [cells[0].text]
    return Listed((shorten(tidy(text), MOST_EXAMPLE_LETTERS) for text in texts), between=" / ")
