"""From sources and options to a finished deck."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from rondelle.base.errors import RondelleError
from rondelle.base.progress import Progress, silent
from rondelle.deck import deckfile, edits
from rondelle.deck.checked import colour
from rondelle.deck.filling import fill as top_up
from rondelle.deck.model import Deck
from rondelle.deck.settings import Back
from rondelle.deck.settling import settle
from rondelle.symbols import reading
from rondelle.symbols.model import Cutout, Treatment

STARTER = "set:starter"
BACK_DESIGNS = [name for name in get_args(Back) if name != "picture"]


def is_deck_file(source: object) -> bool:
    return (
        isinstance(source, str | Path) and str(source).lower().endswith(deckfile.ENDING) and not Path(source).is_dir()
    )


def treatment_of(cutout: str | None, border: str | None) -> dict[str, Any]:
    """The changes that these options make to a picture's treatment."""
    changes = {}
    if cutout is not None:
        changes["cutout"] = str(cutout).lower()
        if changes["cutout"] not in get_args(Cutout):
            raise RondelleError(f"--cutout cannot be “{cutout}”.", f"Choose from: {', '.join(get_args(Cutout))}.")
    if border is not None:
        try:
            changes["border"] = "" if border in ("", "none") else colour(str(border))
        except ValueError as error:
            raise RondelleError(f"--border cannot be “{border}”.", f"I{str(error)[1:]}.") from error
    return changes


def gather(
    sources: Sequence[reading.Source],
    progress: Progress = silent,
    *,
    cutout: str | None = None,
    border: str | None = None,
    subfolders: bool = False,
    split: bool = False,
    **options: Any,
) -> tuple[Deck, list[reading.Skipped]]:
    """A deck with its symbols and settings, not yet settled; and the files that could not be used."""
    treatment = treatment_of(cutout, border)
    if any(map(is_deck_file, sources)):
        if len(sources) > 1:
            raise RondelleError("A saved deck cannot be mixed with other sources.", "Add to it in the window.")
        deck = deckfile.load(Path(str(sources[0])))
        own = [symbol.id for symbol in deck.symbols if not symbol.credit]
        return with_options(edits.treat(deck, own, **treatment), **options), []
    deck = with_options(Deck(), **options)
    found = reading.read(
        sources or [STARTER],
        Treatment(**treatment),
        deck.settings.font,
        subfolders=subfolders,
        split=split,
        progress=progress,
    )
    return edits.add_symbols(edits.with_notes(deck, found.notes), found.symbols), found.skipped


def finish(deck: Deck, progress: Progress = silent, fill: bool = False) -> Deck:
    deck = settle(top_up(deck, progress) if fill else deck, progress)
    if deck.obstacle:
        raise RondelleError(deck.obstacle)
    return deck


def with_options(deck: Deck, **options: Any) -> Deck:
    """Like `edits.with_settings`, but `back` may name a picture file. None leaves an option as it is."""
    options = {key: value for key, value in options.items() if value is not None}
    back = options.get("back", "none")
    if isinstance(back, os.PathLike) or (isinstance(back, str) and back.lower() not in BACK_DESIGNS):
        deck = with_back_picture(deck, Path(options.pop("back")))
    # A saved deck's order and count belong to the design that it had.
    before, after = deck.settings, deck.settings.changed(**options)
    if after.game != before.game:
        options = {"order": None, "cards": None} | options
    elif deck.dealt and after.order not in (before.order, len(deck.dealt[0].spots) - 1):
        options = {"cards": None} | options
    return edits.with_settings(deck, **options)


def with_back_picture(deck: Deck, path: Path) -> Deck:
    if not path.is_file():
        raise RondelleError(
            f"--back “{path}” is neither a picture file nor a built-in design.",
            f"Give a picture, or one of: {', '.join(BACK_DESIGNS)}.",
        )
    found = reading.read([path], Treatment("none"))
    if found.skipped or len(found.symbols) != 1 or not found.symbols[0].faces[0].look:
        reason = found.skipped[0].reason if found.skipped else "Give one picture."
        raise RondelleError(f"{path.name} cannot be the back.", reason)
    return edits.with_settings(replace(deck, back_picture=found.symbols[0].faces[0]), back="picture")
