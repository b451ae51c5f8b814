"""Give a deck a picture for its backs."""

import os
from dataclasses import replace
from pathlib import Path

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message, Option
from rondelle.base.progress import Progress, silent
from rondelle.base.worker_errors import naming_failures
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import BACKS
from rondelle.symbols import importer
from rondelle.symbols.photos import service
from rondelle.symbols.treatment import Treatment


def with_picture(deck: Deck, path: Path, progress: Progress = silent) -> Deck:
    """Return the deck with this file as the picture on its backs, placed so that no face is cut off."""
    if not os.path.isfile(path):
        raise RondelleError(
            "{option} “{path}” is neither a picture file nor a built-in design.",
            "Give a picture, or one of: {designs}.",
            option=Option("back"),
            path=path,
            designs=Listed(BACKS.designs),
        )
    found = importer.read([path], Treatment("none"), progress=progress)
    if found.skipped or len(found.symbols) != 1 or not found.symbols[0].picture_forms:
        reason = found.skipped[0].reason if found.skipped else Message("Give one picture.")
        raise RondelleError("{file} cannot be the back.", reason, file=path.name)
    form = found.symbols[0].picture_forms[0]
    with naming_failures(path.name):
        framing = importer.analyse_back(form, progress)
    try:
        if framing.kind == "photo":
            framing = framing._replace(keep=service.heads_on(form, progress))
    except RondelleError as error:
        note = Message(
            "The photo on the backs is centred, since faces could not be looked for. {why}", why=error.message
        )
        deck = edits.with_notes(deck, [note])
    deck = replace(deck, back_picture=form, back_framing=framing)
    return edits.with_settings(deck, back="picture")
