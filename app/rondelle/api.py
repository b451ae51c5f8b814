"""The public functions. Keyword options are named as on the command line, with _ for -."""

import os
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Unpack

from rondelle.base.errors import RondelleError
from rondelle.base.files import path_of
from rondelle.base.messages import in_full, join_messages
from rondelle.deck import bare_design, build, edits, model
from rondelle.deck import file as deck_file
from rondelle.deck.settle import settle
from rondelle.designs import Design, Game, Method
from rondelle.export.checks import report
from rondelle.export.formats import table, writer
from rondelle.keywords import ExportOptions, MakeOptions

MOST_NOTES_IN_ERROR = 20

FileName = str | os.PathLike[str]


class Deck(model.Deck):
    """A deck of cards. `cards` and `warnings` are public; its other attributes may change."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was left out, and what may not print well."""
        return tuple(map(in_full, report.warnings(self)))


def blocks(
    order: int | None = None,
    *,
    per_card: int | None = None,
    cards: int | None = None,
    game: Game | str = "classic",
    method: Method | str = "grid",
) -> Design:
    """Return a design: for each card, its symbols, numbered from 0."""
    return bare_design.blocks(order, per_card, cards, game, method)


def make_deck(
    sources: FileName | Iterable[FileName] = build.STARTER, *more: FileName, **options: Unpack[MakeOptions]
) -> Deck:
    """Return a deck made from folders, pictures, zips, word lists, `set:NAME`, or one saved deck."""
    names = _list_sources(sources, more)
    intake, settings = build.split_options(options)
    deck, skipped = build.gather(names, intake, **settings)
    deck = edits.with_notes(deck, [each.message for each in skipped])
    try:
        return _to_public(build.finish(deck, intake=intake))
    except RondelleError as error:
        # There will be no deck whose warnings tell why it had too few symbols, so the error must.
        raise RondelleError(join_messages(error.message, *deck.notes[:MOST_NOTES_IN_ERROR], between="\n")) from None


def export_pdf(deck: Deck, path: FileName, **options: Unpack[ExportOptions]) -> None:
    """Write the deck as a PDF. The options apply to this export only."""
    finished = build.finish(build.with_options(deck, **options))
    writer.write(finished, path_of(path), table.PDF)


def save(deck: Deck, path: FileName) -> None:
    """Write the deck, with its pictures, as one .rondelle file."""
    writer.write(deck, path_of(path), table.DECK)


def load(path: FileName) -> Deck:
    """Read a .rondelle file."""
    deck = deck_file.load(path_of(path))
    return _to_public(settle(deck))


def _list_sources(first: FileName | Iterable[FileName], more: Iterable[FileName]) -> list[str | Path]:
    """Return `make_deck`'s sources as one list. Strings stay strings, since they may name a built-in set."""
    sources = [first] if isinstance(first, str | os.PathLike) else list(first)
    sources += more
    if not sources:
        raise RondelleError("The list of sources is empty.", "Give some; or give no list at all, for the starter set.")
    return [source if isinstance(source, str) else path_of(source) for source in sources]


def _to_public(deck: model.Deck) -> Deck:
    """Return the same deck as an instance of the public class."""
    return Deck(**{field.name: getattr(deck, field.name) for field in fields(deck)})
