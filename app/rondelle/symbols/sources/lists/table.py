"""A list, and what its columns were taken for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Counted, Listed, Message, together
from rondelle.base.text import shortened, tidy
from rondelle.symbols.sources.lists.tables.rows import filled
from rondelle.symbols.sources.office_files import PACKED_ENDINGS

TEXT_ENDINGS = (".txt", ".csv", ".tsv")
ENDINGS = (*TEXT_ENDINGS, *PACKED_ENDINGS)
MOST_ENTRIES = 2000
MOST_FORMS = 4
MOST_LETTERS = 100

# In a column of words too, a cell with a picture's ending names a picture.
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


class Column(NamedTuple):
    cells: tuple[str, ...]
    role: Role = "word"
    heading: str = ""


@dataclass(frozen=True)
class Table:
    name: str  # empty if it was typed
    columns: tuple[Column, ...]  # all of one length
    path: Path | None = None  # beside which its pictures lie
    guesses: tuple[Message, ...] = ()
    encoding_notes: tuple[Message, ...] = ()

    @property
    def title(self) -> Message | str:
        return title_of(self.name)

    @property
    def is_guessed(self) -> bool:
        return bool(self.guesses) or any(column.role not in FORM_ROLES for column in self.columns)

    def entries(self) -> list[list[tuple[str, Role]]]:
        """The cells of each symbol."""
        used = [column for column in self.columns if column.role != "skip"]
        rows = (
            [(cell, column.role) for cell, column in zip(row, used) if cell] for row in zip(*(c.cells for c in used))
        )
        found = [row for row in rows if _forms(row)]
        if not found:
            raise RondelleError("{file} has no words in it.", "Put one word or phrase on each line.", file=self.title)
        if (forms := max(map(_forms, found))) > MOST_FORMS or len(found) > MOST_ENTRIES:
            raise RondelleError(
                "{file} has {rows} rows of up to {cells} cells, so a row cannot be told to be one symbol.",
                "Give each symbol a row of its own, with at most {most_faces} faces, in at most {most_rows} rows.",
                file=self.title,
                rows=len(found),
                cells=forms,
                most_faces=MOST_FORMS,
                most_rows=MOST_ENTRIES,
            )
        return found

    def summary(self) -> Message:
        """How it was understood, in one line."""
        entries = self.entries()
        words = [cell for cell, role in entries[0] if role == "word"] or [entries[0][0][0]]
        example = Listed((shortened(tidy(cell), 30) for cell in words), between=" / ")
        read = Counted(
            "{file} gives {count} symbol, “{example}”.",
            "{file} gives {count} symbols, such as “{example}”.",
            len(entries),
            file=self.title,
            example=example,
        )
        pictures, readings, colours, skipped = map(self._titles, get_args(Role)[1:])
        return together(
            read,
            Message("Pictures come from: {columns}.", columns=pictures) if pictures.entries else None,
            Message("Readings come from: {columns}.", columns=readings) if readings.entries else None,
            Message("Colours come from: {columns}.", columns=colours) if colours.entries else None,
            Message("Columns skipped: {columns}.", columns=skipped) if skipped.entries else None,
            *self.guesses,
            *self.encoding_notes,
        )

    def _titles(self, role: Role) -> Listed:
        chosen = (column for column in self.columns if column.role == role and any(column.cells))
        titles = (column.heading or f"{shortened(filled(column.cells)[0], 20)}…" for column in chosen)
        return Listed((Message("“{title}”", title=tidy(title)) for title in titles), 6)


def title_of(name: str) -> Message | str:
    return name or Message("The list")


def _forms(row: list[tuple[str, Role]]) -> int:
    return sum(role in FORM_ROLES for _, role in row)
