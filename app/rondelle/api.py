"""The public functions. Keyword options are named as on the command line, with _ for -."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.files import write_file
from rondelle.deck import building, deckfile, edits, preflight
from rondelle.deck.model import Deck
from rondelle.deck.settings import Settings
from rondelle.deck.settling import settle
from rondelle.designs import Design, catalogue, plans, trimming

MOST_NOTES = 20

_Path = str | os.PathLike[str]


def blocks(
    order: int | None = None,
    *,
    per_card: int | None = None,
    cards: int | None = None,
    game: str = "classic",
    method: str = "grid",
) -> Design:
    """A design: for each card, its symbols, numbered from 0."""
    settings = Settings().changed(order=order, per_card=per_card, cards=cards, game=game)
    if (method := str(method).lower()) not in ("grid", "singer"):
        raise RondelleError(f"--method cannot be “{method}”.", "Choose grid or singer.")
    order = settings.order or plans.usual_order(settings.game, settings.cards)
    design = catalogue.design(settings.game, order, "singer" if method == "singer" else "grid")
    if (settings.cards or 0) > len(design):
        plans.choose(settings.game, catalogue.symbol_count(design), order, settings.cards)
    return trimming.trimmed(design, settings.cards or len(design))


def make_deck(sources: _Path | Iterable[_Path] = (), *more: _Path, fill: bool = False, **options: Any) -> Deck:
    """A deck from folders, pictures, zips, word lists, `set:NAME`, or one saved deck."""
    given = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    deck, skipped = building.gather([s if isinstance(s, str) else Path(s) for s in (*given, *more)], **options)
    deck = edits.with_notes(deck, (f"{file} was left out. {reason}" for file, reason in skipped))
    try:
        return building.finish(deck, fill=fill)
    except RondelleError as error:  # there will be no deck whose warnings tell why it had too few
        raise RondelleError("\n".join((str(error), *deck.notes[:MOST_NOTES]))) from None


def export_pdf(deck: Deck, path: _Path, **options: Any) -> None:
    """Write the deck as a PDF. The options apply to this export only."""
    from rondelle.export.formats import writing

    deck = building.finish(building.with_options(deck, **options))
    preflight.require_printable(deck)
    write_file(Path(path), writing.as_pdf(deck))


def save(deck: Deck, path: _Path) -> None:
    """Write the deck, with its pictures, as one .rondelle file."""
    deckfile.save(deck, Path(path))


def load(path: _Path) -> Deck:
    """Read a .rondelle file."""
    return settle(deckfile.load(Path(path)))
