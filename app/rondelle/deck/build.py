"""From sources and options to a finished deck."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rondelle.base.errors import RondelleError
from rondelle.base.files import path_of
from rondelle.base.messages import Hint, Message, Option
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits, new_symbols, photos, top_up, word_pictures
from rondelle.deck.back import picture
from rondelle.deck.file import is_deck_file, load
from rondelle.deck.model import Deck
from rondelle.deck.settings.declaration import parsed
from rondelle.deck.settings.options import BACKS, INTAKE, Intake
from rondelle.deck.settle import settle
from rondelle.symbols import importer
from rondelle.symbols.model import FRAMES, Treatment
from rondelle.symbols.sources.collect import Skipped, Source
from rondelle.symbols.sources.picture_search import has_pictures_below

STARTER = "set:starter"


def intake_of(options: Mapping[str, Any]) -> tuple[Intake, dict[str, Any]]:
    """The options that say how to read the sources, and the rest."""
    given = {name: value for name, value in options.items() if name in INTAKE and value is not None}
    if given.get("border") == "":
        given["border"] = "none"
    return Intake(**parsed(INTAKE, given)), {name: value for name, value in options.items() if name not in INTAKE}


def gather(
    sources: Sequence[Source],
    intake: Intake,
    progress: Progress = silent,
    tell: Callable[[Message], None] = lambda account: None,
    /,
    **options: Any,
) -> tuple[Deck, list[Skipped]]:
    """A deck with its symbols and settings, not yet settled; and the files that could not be used."""
    if any(map(is_deck_file, sources)):
        if len(sources) > 1:
            raise RondelleError("A saved deck cannot be mixed with other sources.", "Add to it in the window.")
        deck = with_options(_saved(path_of(str(sources[0])), intake), progress, **options)
        return _illustrated(deck, progress, tell) if intake.illustrate else deck, []
    deck = with_options(Deck(), progress, **options)
    found = importer.read(
        sources,
        Treatment(**_treatment_changes(intake)),
        deck.settings.font,
        subfolders=intake.subfolders,
        split=intake.split,
        literal=intake.literal,
        encoding=intake.encoding,
        language=deck.settings.language,
        progress=progress,
    )
    for summary in found.summaries:
        tell(summary)
    if not intake.subfolders:
        found.notes.extend(
            Message(
                "The pictures in the subfolders of {folder} are not used. Include them{how}.",
                folder=source,
                how=Hint("subfolders"),
            )
            for source in sources
            if isinstance(source, str | Path) and os.path.isdir(source) and has_pictures_below(path_of(source))
        )
    if intake.cutout in FRAMES and any(picture.treatment.lassos for s in found.symbols for picture in s.pictures):
        found.notes.append(
            Message(
                "Drawings split from a page keep their own outlines, whatever {option} says.", option=Option("cutout")
            )
        )
    if all(picture.key for symbol in found.symbols for picture in symbol.pictures):
        found.notes.extend(
            Message("{option} applies only to pictures of your own, and there are none.", option=Option(name))
            for name in _treatment_changes(intake)
        )
    deck = new_symbols.add_symbols(edits.with_notes(deck, found.notes), found.symbols)
    return _illustrated(deck, progress, tell) if intake.illustrate else deck, found.skipped


def finish(deck: Deck, progress: Progress = silent, intake: Intake | None = None) -> Deck:
    """Topped up if asked, with its photos cut out, and settled."""
    if intake and intake.tops_up:
        deck = top_up.fill(deck, progress, intake.theme)
    return settled(photos.cut_out(deck, progress=progress), progress)


def settled(deck: Deck, progress: Progress = silent) -> Deck:
    deck = settle(deck, progress)
    if deck.obstacle:
        raise RondelleError(deck.obstacle)
    return deck


def with_options(deck: Deck, progress: Progress = silent, /, **options: Any) -> Deck:
    """Like `edits.with_settings`, but `back` may name a picture file. None leaves an option as it is."""
    options = {key: value for key, value in options.items() if value is not None}
    back = options.get("back", "none")
    if isinstance(back, os.PathLike) or (isinstance(back, str) and back.lower() not in BACKS.designs):
        deck = picture.with_picture(deck, path_of(options.pop("back")), progress)
    # A saved deck's count belongs to the order that it had.
    order = deck.settings.changed(**options).order
    if deck.dealt and order not in (deck.settings.order, len(deck.dealt[0].spots) - 1):
        options = {"cards": None} | options
    return edits.with_settings(deck, **options)


def _illustrated(deck: Deck, progress: Progress, tell: Callable[[Message], None]) -> Deck:
    if not word_pictures.bare(deck):
        none = Message(
            "{option} applies only to words that have no picture, and there are none.", option=Option("illustrate")
        )
        return edits.with_notes(deck, [none])
    deck, account = word_pictures.illustrate(deck, progress)
    tell(account)
    return deck


def _saved(path: Path, intake: Intake) -> Deck:
    deck = load(path)
    if intake.split:
        unsplit = Message(
            "{option} does not apply to a saved deck. Split its pages in the window.", option=Option("split")
        )
        deck = edits.with_notes(deck, [unsplit])
    own = [symbol.id for symbol in deck.symbols if symbol.origin == "own" and not all(p.key for p in symbol.pictures)]
    return edits.treat(deck, own, **_treatment_changes(intake))


def _treatment_changes(intake: Intake) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if intake.cutout:
        changes["cutout"] = intake.cutout
    if intake.border:
        changes["border"] = None if intake.border == "none" else intake.border
    return changes
