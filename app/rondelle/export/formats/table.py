"""Every format that a deck can be written in. The command line's options and the window's menu follow from this.

The functions here import late, so that listing the formats loads none of their libraries.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from rondelle.base.files import write_file
from rondelle.base.messages import Message
from rondelle.base.progress import Progress
from rondelle.deck import file as deck_file
from rondelle.deck.settings.options import Extra

if TYPE_CHECKING:
    from rondelle.deck.model import Deck

NamedContents = Iterator[tuple[str, bytes]]  # the name and the content of each file in a folder


@dataclass(frozen=True)
class FileFormat:
    """A format that is written as one file. On the command line, the target's ending chooses it."""

    name: str
    action: str  # its entry in the window's menu
    write: Callable[[Deck, Path, Progress], None]
    extras: Collection[Extra] = ()  # the extra pages that it can hold
    recognises: Callable[[Path], bool] | None = None  # tells by its content whether a file is in this format

    @property
    def ending(self) -> str:
        return f".{self.name}"


@dataclass(frozen=True)
class FolderFormat:
    """A format that is written as a folder of files. On the command line, `--format` chooses it."""

    name: str
    action: str  # its entry in the window's menu
    contents: Callable[[Deck, Progress], NamedContents]
    extras: Collection[Extra] = ()  # the extra pages that it can hold
    advice: Callable[[Deck], Message] | None = None  # what to tell the user once it is written
    has_single_cards: bool = False  # each on a page of its own, as a shop takes them, whatever the deck's paper


Format = FileFormat | FolderFormat


def _write_pdf(deck: Deck, target: Path, progress: Progress) -> None:
    from rondelle.export.formats import pdf

    write_file(target, pdf.paint_deck(deck, progress))


def _write_cards(deck: Deck, target: Path, progress: Progress) -> None:
    """Write a PDF of the sheets of cards, without the extra pages."""
    from rondelle.export.formats import pdf
    from rondelle.export.sheets import document, imposition

    pages = imposition.draw_pages(deck)
    write_file(target, pdf.paint_pages_of(deck, pages, progress, document.is_two_sided(deck)))


def _write_backs(deck: Deck, target: Path, progress: Progress) -> None:
    from rondelle.export.formats import pdf
    from rondelle.export.sheets import new_backs

    write_file(target, pdf.paint_pages_of(deck, new_backs.draw_sheets(deck), progress))


def _write_deck(deck: Deck, target: Path, progress: Progress) -> None:
    from rondelle.deck.file import writer

    writer.save(deck, target, progress)


def _write_csv(deck: Deck, target: Path, progress: Progress) -> None:
    from rondelle.symbols.sources.lists.tables import delimited

    write_file(target, delimited.as_csv(deck.cards))


def _write_json(deck: Deck, target: Path, progress: Progress) -> None:
    from rondelle.export.formats import card_list

    listed = {"game": deck.settings.game, "cards": deck.cards} | card_list.describe_roles(deck)
    write_file(target, json.dumps(listed, ensure_ascii=False, indent=1).encode() + b"\n")


def _make_pngs(deck: Deck, progress: Progress) -> NamedContents:
    from rondelle.export.formats import images

    return images.make_card_pngs(deck, progress)


def _make_svgs(deck: Deck, progress: Progress) -> NamedContents:
    from rondelle.export.formats import images

    return images.make_card_svgs(deck, progress)


def _make_cut_files(deck: Deck, progress: Progress) -> NamedContents:
    from rondelle.export.formats import cutting_machines

    return cutting_machines.make_files(deck, progress)


def _describe_cut_sizes(deck: Deck) -> Message:
    from rondelle.export.formats import cutting_machines

    return cutting_machines.describe_sizes(deck)


def _make_shop_files(deck: Deck, progress: Progress) -> NamedContents:
    from rondelle.export.formats import shops

    return shops.make_files(deck, progress)


def _make_back_files(deck: Deck, progress: Progress) -> NamedContents:
    from rondelle.export.formats import shops

    return shops.make_back_files(deck, progress)


def _is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"%PDF"


def _is_deck(path: Path) -> bool:
    import zipfile

    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return deck_file.DOCUMENT in archive.namelist()
    return False


PDF = FileFormat("pdf", "&Export PDF…", _write_pdf, extras=get_args(Extra), recognises=_is_pdf)
# These three are for reprints; no menu or flag lists them.
CARDS = replace(PDF, write=_write_cards, extras=())
BACK_SHEETS = replace(PDF, write=_write_backs, extras=())
BACK_FILES = FolderFormat("backs", "", _make_back_files, has_single_cards=True)
DECK = FileFormat(deck_file.ENDING.removeprefix("."), "&Save", _write_deck, recognises=_is_deck)
FORMATS: tuple[Format, ...] = (
    PDF,
    DECK,
    FolderFormat("png", "Export a PNG of each card…", _make_pngs, extras=["rules"], has_single_cards=True),
    FolderFormat("svg", "Export an SVG of each card…", _make_svgs, extras=["rules"], has_single_cards=True),
    FolderFormat("cut", "Export for a cutting machine…", _make_cut_files, extras=["box"], advice=_describe_cut_sizes),
    FolderFormat(
        "shop",
        "Export fronts and back for a print shop…",
        _make_shop_files,
        extras=get_args(Extra),
        has_single_cards=True,
    ),
    FileFormat("csv", "Export the card list as CSV…", _write_csv),
    FileFormat("json", "Export the card list as JSON…", _write_json),
)
BY_ENDING = {each.ending: each for each in FORMATS if isinstance(each, FileFormat)}
FOR_FOLDERS = {each.name: each for each in FORMATS if isinstance(each, FolderFormat)}
