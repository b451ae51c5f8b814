"""Turn whatever the user points at into requests for symbols. No picture is opened yet: the importer does that."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from rondelle.base.errors import RondelleError, unreadable
from rondelle.base.files import path_of
from rondelle.base.messages import Hint, Message, News, Option, Titled, join_messages
from rondelle.base.scripts import has_han
from rondelle.base.text import shorten
from rondelle.symbols import camera_names
from rondelle.symbols.library import entries, figures, sets
from rondelle.symbols.library.entries import Entry, LibraryPicture
from rondelle.symbols.model import Origin, Symbol, Word
from rondelle.symbols.sources import picture_search
from rondelle.symbols.sources.lists import cells
from rondelle.symbols.sources.lists.nearby_pictures import NearbyPictures
from rondelle.symbols.sources.lists.table import (
    ENDINGS,
    MOST_EXAMPLE_LETTERS,
    MOST_LETTERS,
    Cell,
    ListOptions,
    Table,
    TypedList,
)
from rondelle.symbols.sources.picture_search import PictureFile
from rondelle.symbols.words import maths

# Files that may well hold a list, but cannot be read.
UNREADABLE_ENDINGS = (".xls", ".numbers", ".doc", ".pages", ".rtf", ".pptx", ".apkg", ".colpkg")


class Pasted(NamedTuple):
    """A picture from the clipboard."""

    name: str
    content: bytes


# A string is a path, or "set:NAME". An Entry was picked from the library.
Source = str | Path | TypedList | Table | Pasted | Entry
_ListedForm = PictureFile | LibraryPicture | Word


class Skipped(NamedTuple):
    """A file or a cell that could not be used, and why."""

    file: str
    reason: Message

    @property
    def message(self) -> Message:
        """The warning for the user."""
        warning = Message("{file} was left out. {reason}", file=self.file, reason=self.reason)
        return Titled(Message("Could not be used"), warning)


class SymbolRequest(NamedTuple):
    """A symbol that has no recipes yet, and what each of its forms is to be made from."""

    symbol: Symbol
    forms: tuple[PictureFile | bytes | LibraryPicture | Word, ...]


@dataclass
class Collected:
    """What the sources ask for, and what there is to tell the user about them."""

    requests: list[SymbolRequest] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)  # warnings: the summaries of lists that needed a guess
    summaries: list[Message] = field(default_factory=list)  # of the lists that needed none


def collect_sources(sources: Iterable[Source], subfolders: bool, options: ListOptions) -> Collected:
    """Return a request for each symbol in the sources. The library's symbols are named in the options' language."""
    collected = Collected()
    for source in sources:
        listing = as_list(source)
        if listing is not None:
            source = read_list(listing, options)
            _add_summary(source, options, collected)

        if isinstance(source, Table):
            collected.requests += _request_table(source, options.language, collected.skipped)
        elif isinstance(source, Pasted):
            collected.requests.append(_request_picture(source.name, "", source.content))
        elif isinstance(source, Entry):
            collected.requests.append(_request_library_entry(source, "picked"))
        elif isinstance(source, str) and source.lower().startswith(sets.PREFIX):
            set_entries = sets.named(source[len(sets.PREFIX) :], options.language)
            collected.requests += [_request_library_entry(entry, "set") for entry in set_entries]
        else:
            assert not isinstance(source, TypedList)
            pictures = _find_pictures(path_of(source), subfolders)
            collected.requests += [_request_picture(picture.name, picture.file, picture) for picture in pictures]
    picture_search.check_symbol_count(len(collected.requests))
    return collected


def as_list(source: Source) -> Path | TypedList | None:
    """Return a source as something for `read_list`, or None if it is not a list that has yet to be read."""
    if isinstance(source, TypedList):
        return source
    if not isinstance(source, str | Path):
        return None
    path = path_of(source)
    if path.suffix.lower() not in ENDINGS or os.path.isdir(path) or picture_search.is_picture(path):
        return None
    return path


def read_list(listing: Path | TypedList, options: ListOptions = ListOptions()) -> Table:
    """Return the table for a list."""
    from rondelle.symbols.sources.lists import list_parser  # its patterns take a while to compile

    return list_parser.parse_list(listing, options)


def _add_summary(table: Table, options: ListOptions, collected: Collected) -> None:
    """Say how a list was understood: as a warning if anything was guessed."""
    summary = table.summary()
    if options.sheet and not table.sheet:
        collected.notes.append(
            Message("{option} applies only to workbooks, and {file} is none.", option=Option("sheet"), file=table.title)
        )
    has_guessed_sheet = len(table.sheets) > 1 and not options.sheet
    if has_guessed_sheet:
        summary = join_messages(summary, Message("Another sheet can be chosen{how}.", how=Hint("sheet")))
    if table.is_guessed and not options.literal:
        summary = join_messages(summary, Message("Guessing can be switched off{how}.", how=Hint("literal")))
    if table.encoding_notes:  # a wrong guess at that garbles the words, so the user must look
        collected.notes.append(Titled(Message("Check the spelling"), summary))
    elif table.unreadable_rows():
        collected.notes.append(Titled(Message("Could not be used"), summary))
    elif table.is_guessed or table.notes or has_guessed_sheet:
        collected.notes.append(News(Message("How the list was read"), summary))
    else:
        collected.summaries.append(summary)


def _request_picture(name: str, file: str, content: PictureFile | bytes) -> SymbolRequest:
    symbol = Symbol(name, (), file=file, is_named=not camera_names.is_made_up(name))
    return SymbolRequest(symbol, (content,))


def _request_library_entry(entry: Entry, origin: Origin) -> SymbolRequest:
    """Request a picture from the library. A figure, such as a clock, has its name as a second form."""
    if entry.words:  # a letter, or an answer with its sums
        words = tuple(Word(each.text, own_font=each.own_font) for each in entry.words)
        return SymbolRequest(Symbol(entry.name, (), origin=origin), words)
    if figures.PATTERN.fullmatch(entry.key):
        word = Word(entry.name, is_maths=maths.has_maths(entry.name))
        return SymbolRequest(Symbol(entry.name, (), origin=origin), (figures.drawn(entry.key), word))
    symbol = Symbol(entry.name, (), file=f"{entry.name}.svg", origin=origin)
    return SymbolRequest(symbol, (entries.load_picture(entry.key),))


def _find_pictures(path: Path, subfolders: bool) -> list[PictureFile]:
    """Return the pictures in a folder or a zip, or the file itself. Raise if there are none."""
    try:
        path.stat()
    except OSError as error:
        raise unreadable(path, error) from error
    if os.path.isdir(path):
        return _find_pictures_in_folder(path, subfolders)
    if path.suffix.lower() in UNREADABLE_ENDINGS:
        raise RondelleError(
            "{file} is of a kind that cannot be read.",
            "Save or export it as .xlsx, .docx, .csv or .txt.",
            file=path.name,
        )
    if not picture_search.is_zip(path):
        return [PictureFile(path)]
    pictures = picture_search.find_in_zip(path)
    if not pictures:
        raise RondelleError("There are no pictures in {file}.", "Choose another zip.", file=path.name)
    return pictures


def _find_pictures_in_folder(folder: Path, subfolders: bool) -> list[PictureFile]:
    pictures = picture_search.find_in_folder(folder, subfolders)
    if pictures:
        return pictures
    remedy = Message("Choose another.")
    if not subfolders and picture_search.has_pictures_below(folder):
        remedy = Message("Its subfolders have some: include them{how}.", how=Hint("subfolders"))
    raise RondelleError("There are no pictures in the folder {folder}.", remedy, folder=folder)


def _request_table(table: Table, language: str | None, skipped: list[Skipped]) -> list[SymbolRequest]:
    """Request a symbol for each row of a list that gives any form. Cells that cannot be used are added to `skipped`."""
    nearby = NearbyPictures(table.path)
    requests = []
    for row in table.entries():
        forms, colour = _read_row(row, table, nearby, skipped)
        if not forms:
            continue
        words = [form for form in forms if isinstance(form, Word)]
        naming_form = words[0] if words else forms[0]
        name = _name_of(naming_form, language)
        has_cameras_name = isinstance(naming_form, PictureFile) and camera_names.is_made_up(name)
        symbol = Symbol(
            name, (), file=table.name, is_named=not has_cameras_name, colour=colour, is_literal=table.is_literal
        )
        requests.append(SymbolRequest(symbol, tuple(forms)))
    return requests


def _read_row(
    row: list[Cell], table: Table, nearby: NearbyPictures, skipped: list[Skipped]
) -> tuple[list[_ListedForm], str]:
    """Return the forms in a row, each once, and the colour of its words ("" for the deck's)."""
    forms: list[_ListedForm] = []
    readings = []
    colour = ""
    for text, role in dict.fromkeys(row):
        is_picture = role == "picture" or text.lower().endswith(picture_search.PICTURE_ENDINGS)
        try:
            if table.path and is_picture:
                forms.append(_find_listed_picture(text, table, nearby))
            elif len(text) > MOST_LETTERS:
                raise RondelleError("It is over the limit of {limit} letters. Shorten it.", limit=MOST_LETTERS)
            elif role == "colour":
                colour = _parse_colour(text)
            elif role == "reading":
                readings.append(text)
            else:
                forms += cells.forms_in(text)
        except RondelleError as error:
            label = shorten(text, MOST_EXAMPLE_LETTERS) if len(text) > MOST_LETTERS else text
            skipped.append(Skipped(label, error.message))
    distinct_forms = list(dict.fromkeys(forms))
    return _attach_readings(distinct_forms, readings), colour


def _find_listed_picture(text: str, table: Table, nearby: NearbyPictures) -> PictureFile | LibraryPicture:
    """Return the picture that a cell names: a file near the list, or else an emoji or a figure."""
    picture = nearby.find(text)
    if picture:
        return picture
    form = cells.forms_in(text)[0]
    if isinstance(form, LibraryPicture):
        return form
    raise RondelleError("There is no such picture in or below the folder of {file}. Copy it there.", file=table.name)


def _parse_colour(text: str) -> str:
    colour = cells.colour_in(text)
    if not colour:
        raise RondelleError("It is not a colour.", "Write one such as blue or #1565c0.")
    return colour


def _attach_readings(forms: list[_ListedForm], readings: list[str]) -> list[_ListedForm]:
    """Give the readings, in order, to the words that have Chinese characters; or to any words, if none has."""
    words = [form for form in forms if isinstance(form, Word)]
    words_to_read = [word for word in words if has_han(word.text)] or words
    with_readings: dict[_ListedForm, Word] = {}
    for word, reading in zip(words_to_read, readings):
        if reading != word.text:
            with_readings[word] = replace(word, reading=reading)
    return [with_readings.get(form, form) for form in forms]


def _name_of(form: _ListedForm, language: str | None) -> str:
    if isinstance(form, Word):
        return form.text
    if isinstance(form, PictureFile):
        return form.name
    return sets.entry(form.key, language).name
