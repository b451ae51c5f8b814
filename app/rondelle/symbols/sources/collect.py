"""From whatever the user points at to the symbols that it asks for. No picture is opened yet."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from rondelle.base.errors import RondelleError, unreadable
from rondelle.base.files import path_of
from rondelle.base.messages import Hint, Message, together
from rondelle.base.scripts import has_han
from rondelle.base.text import shortened
from rondelle.symbols import camera_names
from rondelle.symbols.library import entries, figures, sets
from rondelle.symbols.library.entries import Entry, Stock
from rondelle.symbols.model import Origin, Symbol, Word
from rondelle.symbols.sources import picture_search
from rondelle.symbols.sources.lists import cells
from rondelle.symbols.sources.lists.table import ENDINGS, MOST_FORMS, MOST_LETTERS, ListOptions, Role, Table, TypedList
from rondelle.symbols.sources.picture_search import NearbyPictures, PictureFile
from rondelle.symbols.words import maths

UNREADABLE_ENDINGS = (".xls", ".numbers", ".doc", ".pages", ".rtf", ".pptx", ".apkg", ".colpkg")


class Pasted(NamedTuple):
    name: str
    content: bytes


Source = str | Path | TypedList | Table | Pasted | Entry


class Skipped(NamedTuple):
    file: str
    reason: Message

    @property
    def message(self) -> Message:
        return Message("{file} was left out. {reason}", file=self.file, reason=self.reason)


class SymbolRequest(NamedTuple):
    """A symbol that has no recipes yet, and what each is to be made of."""

    symbol: Symbol
    forms: tuple[PictureFile | bytes | Stock | Word, ...]


@dataclass
class Collected:
    requests: list[SymbolRequest] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    summaries: list[Message] = field(default_factory=list)  # of the lists that needed no guess


def collect_sources(sources: Iterable[Source], subfolders: bool, options: ListOptions) -> Collected:
    """The library's symbols are named in `language`."""
    collected = Collected()
    for source in sources:
        if listing := as_list(source):
            source = read_list(listing, options)
            if source.is_guessed:
                way_out = (
                    None if options.literal else Message("Guessing can be switched off{how}.", how=Hint("literal"))
                )
                collected.notes.append(together(source.summary(), way_out))
            elif source.encoding_notes:
                collected.notes.append(source.summary())
            else:
                collected.summaries.append(source.summary())
        collected.requests += _wishes(source, subfolders, options.language, collected)
    picture_search.check_symbol_count(len(collected.requests))
    return collected


def as_list(source: Source) -> Path | TypedList | None:
    if isinstance(source, TypedList):
        return source
    if not isinstance(source, str | Path) or (path := path_of(source)).suffix.lower() not in ENDINGS:
        return None
    return None if os.path.isdir(path) or picture_search.is_picture(path) else path


def read_list(listing: Path | TypedList, options: ListOptions = ListOptions()) -> Table:
    from rondelle.symbols.sources.lists import list_parser  # its patterns take a while to compile

    return list_parser.parse_list(listing, options)


def _wishes(source: Source, subfolders: bool, language: str | None, collected: Collected) -> list[SymbolRequest]:
    assert not isinstance(source, TypedList)
    if isinstance(source, Table):
        beside = NearbyPictures(source.path)
        return [
            request
            for row in source.entries()
            if (request := _listed(row, source, beside, language, collected.skipped))
        ]
    if isinstance(source, Pasted):
        return [
            SymbolRequest(Symbol(source.name, (), is_named=not camera_names.is_made_up(source.name)), (source.content,))
        ]
    if isinstance(source, Entry):
        return [_from_library(source)]
    if isinstance(source, str) and source.lower().startswith(sets.PREFIX):
        return [_from_library(entry, "set") for entry in sets.named(source[len(sets.PREFIX) :], language)]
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
    elif picture_search.is_zip(path):
        if not (files := picture_search.find_in_zip(path)):
            raise RondelleError("There are no pictures in {file}.", "Choose another zip.", file=path.name)
    else:
        files = [PictureFile(path)]
    return [
        SymbolRequest(Symbol(file.name, (), file=file.file, is_named=not camera_names.is_made_up(file.name)), (file,))
        for file in files
    ]


def _from_library(entry: Entry, origin: Origin = "picked") -> SymbolRequest:
    """A set's figure comes with its words."""
    symbol = Symbol(entry.name, (), file=f"{entry.name}.svg", origin=origin)
    if figures.PATTERN.fullmatch(entry.key):
        return SymbolRequest(
            replace(symbol, file=""), (figures.drawn(entry.key), Word(entry.name, is_maths=maths.has_maths(entry.name)))
        )
    return SymbolRequest(symbol, (entries.stock(entry.key),))


def _in_folder(folder: Path, subfolders: bool) -> list[PictureFile]:
    if files := picture_search.find_in_folder(folder, subfolders):
        return files
    remedy = Message("Choose another.")
    if not subfolders and picture_search.has_pictures_below(folder):
        remedy = Message("Its subfolders have some: include them{how}.", how=Hint("subfolders"))
    raise RondelleError("There are no pictures in the folder {folder}.", remedy, folder=folder)


def _listed(
    row: list[tuple[str, Role]], table: Table, beside: NearbyPictures, language: str | None, skipped: list[Skipped]
) -> SymbolRequest | None:
    forms: list[PictureFile | Stock | Word] = []
    colour, waiting = "", list[str]()
    for cell, role in dict.fromkeys(row):
        try:
            if table.path and (role == "picture" or cell.lower().endswith(picture_search.PICTURE_ENDINGS)):
                forms.append(_picture(cell, table, beside))
            elif len(cell) > MOST_LETTERS:
                raise RondelleError("It is over the limit of {limit} letters. Shorten it.", limit=MOST_LETTERS)
            elif role == "colour":
                colour = _colour(cell)
            elif role == "reading":
                waiting.append(cell)
            else:
                forms += cells.forms_in(cell)
        except RondelleError as error:
            skipped.append(Skipped(shortened(cell, 30 if len(cell) > MOST_LETTERS else MOST_LETTERS), error.message))
    forms = _with_readings(list(dict.fromkeys(forms)), waiting)[:MOST_FORMS]
    if not forms:
        return None
    first = next((form for form in forms if isinstance(form, Word)), forms[0])
    name = (
        first.text
        if isinstance(first, Word)
        else first.name
        if isinstance(first, PictureFile)
        else sets.entry(first.key, language).name
    )
    is_named = not (isinstance(first, PictureFile) and camera_names.is_made_up(name))
    return SymbolRequest(Symbol(name, (), file=table.name, is_named=is_named, colour=colour), tuple(forms))


def _picture(cell: str, table: Table, beside: NearbyPictures) -> PictureFile | Stock:
    if file := beside.picture(cell):
        return file
    if isinstance(built_in := cells.forms_in(cell)[0], Stock):
        return built_in
    raise RondelleError("There is no such picture in or below the folder of {file}. Copy it there.", file=table.name)


def _colour(cell: str) -> str:
    if colour := cells.colour_in(cell):
        return colour
    raise RondelleError("It is not a colour.", "Write one such as blue or #1565c0.")


def _with_readings(forms: list[PictureFile | Stock | Word], readings: list[str]) -> list[PictureFile | Stock | Word]:
    """Each goes to the next word that has Chinese characters; or, if none has, to the first word."""
    words = [form for form in forms if isinstance(form, Word)]
    given = dict(zip([word for word in words if has_han(word.text)] or words, readings))
    return [
        replace(form, reading=given[form])
        if isinstance(form, Word) and given.get(form, form.text) != form.text
        else form
        for form in forms
    ]
