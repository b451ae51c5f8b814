"""From whatever the user points at to the symbols that it asks for. No picture is opened yet."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rondelle.base.errors import RondelleError, unreadable
from rondelle.base.files import path_of
from rondelle.base.messages import Hint, Message, together
from rondelle.base.text import shortened
from rondelle.symbols import naming
from rondelle.symbols.model import Symbol, Word
from rondelle.symbols.sources import finding, library
from rondelle.symbols.sources.finding import Beside, Found
from rondelle.symbols.sources.lists.table import ENDINGS, MOST_LETTERS, Table, TypedList

SET_PREFIX = "set:"
UNREADABLE_ENDINGS = (".xls", ".numbers", ".doc", ".pages", ".rtf", ".pptx", ".apkg", ".colpkg")


class Pasted(NamedTuple):
    name: str
    content: bytes


Source = str | Path | TypedList | Table | Pasted | library.Entry


class Skipped(NamedTuple):
    file: str
    reason: Message

    @property
    def message(self) -> Message:
        return Message("{file} was left out. {reason}", file=self.file, reason=self.reason)


class Wish(NamedTuple):
    """A symbol that has no recipes yet, and what each is to be made of."""

    symbol: Symbol
    faces: tuple[Found | bytes | Word, ...]


@dataclass
class Gathered:
    wishes: list[Wish] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    accounts: list[Message] = field(default_factory=list)  # of the lists that needed no guess


def gather(sources: Iterable[Source], subfolders: bool, literal: bool = False) -> Gathered:
    gathered = Gathered()
    for source in sources:
        if listing := as_list(source):
            source = table_of(listing, literal)
            if source.is_guessed:
                way_out = None if literal else Message("Guessing can be switched off{how}.", how=Hint("literal"))
                gathered.notes.append(together(source.account(), way_out))
            else:
                gathered.accounts.append(source.account())
        gathered.wishes += _wishes(source, subfolders, gathered)
    finding.check_symbol_count(len(gathered.wishes))
    return gathered


def as_list(source: Source) -> Path | TypedList | None:
    if isinstance(source, TypedList):
        return source
    if not isinstance(source, str | Path) or (path := path_of(source)).suffix.lower() not in ENDINGS:
        return None
    return None if os.path.isdir(path) or finding.is_picture(path) else path


def table_of(listing: Path | TypedList, literal: bool = False) -> Table:
    from rondelle.symbols.sources.lists import understanding  # its patterns take a while to compile

    return understanding.understood(listing, literal)


def _wishes(source: Source, subfolders: bool, gathered: Gathered) -> list[Wish]:
    assert not isinstance(source, TypedList)
    if isinstance(source, Table):
        return _listed(source, gathered)
    if isinstance(source, Pasted):
        return [Wish(Symbol(source.name, (), is_named=not naming.is_made_up(source.name)), (source.content,))]
    if isinstance(source, library.Entry):
        return [_from_library(source)]
    if isinstance(source, str) and source.lower().startswith(SET_PREFIX):
        return [_from_library(entry) for entry in library.named_set(source[len(SET_PREFIX) :])]
    path = path_of(source)
    try:
        path.stat()
    except OSError as error:
        raise unreadable(path, error) from error
    if os.path.isdir(path):
        files = _in_folder(path, subfolders)
    elif path.suffix.lower() in UNREADABLE_ENDINGS:
        raise RondelleError(
            "{file} is of a kind that cannot be read.",
            "Save or export it as .xlsx, .docx, .csv or .txt.",
            file=path.name,
        )
    elif finding.is_zip(path):
        if not (files := finding.in_zip(path)):
            raise RondelleError("There are no pictures in {file}.", "Choose another zip.", file=path.name)
    else:
        files = [Found(path)]
    return [
        Wish(Symbol(file.name, (), file=file.file, is_named=not naming.is_made_up(file.name)), (file,))
        for file in files
    ]


def _from_library(entry: library.Entry) -> Wish:
    symbol = Symbol(entry.name, (), file=f"{entry.name}.svg", origin="picked", credit=library.CREDIT)
    return Wish(symbol, (Found(entry.path),))


def _in_folder(folder: Path, subfolders: bool) -> list[Found]:
    if files := finding.in_folder(folder, subfolders):
        return files
    remedy = Message("Choose another.")
    if not subfolders and finding.has_pictures_below(folder):
        remedy = Message("Its subfolders have some: include them{how}.", how=Hint("subfolders"))
    raise RondelleError("There are no pictures in the folder {folder}.", remedy, folder=folder)


def _listed(table: Table, gathered: Gathered) -> list[Wish]:
    wishes, beside, name = [], Beside(table.path), table.name
    for cells in table.entries():
        faces: list[Found | Word] = []
        for cell, role in dict.fromkeys(cells):
            if table.path and (role == "picture" or cell.lower().endswith(finding.PICTURE_ENDINGS)):
                if file := beside.picture(cell):
                    faces.append(file)
                else:
                    reason = Message(
                        "There is no such picture in or below the folder of {file}. Copy it there.", file=name
                    )
                    gathered.skipped.append(Skipped(shortened(cell), reason))
            elif len(cell) > MOST_LETTERS:
                reason = Message("It is over the limit of {limit} letters. Shorten it.", limit=MOST_LETTERS)
                gathered.skipped.append(Skipped(shortened(cell, 30), reason))
            else:
                faces.append(Word(cell))
        words = [face.text for face in faces if isinstance(face, Word)]
        if titles := words or [face.name for face in faces if isinstance(face, Found)]:
            is_named = bool(words) or not naming.is_made_up(titles[0])
            wishes.append(Wish(Symbol(titles[0], (), file=name, is_named=is_named), tuple(faces)))
    return wishes
