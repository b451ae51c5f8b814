"""Give a deck a picture for its backs."""

import os
from dataclasses import replace
from pathlib import Path

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message, Option
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.settings import BACKS
from rondelle.symbols import cutting_out, reading
from rondelle.symbols.model import Treatment


def with_picture(deck: Deck, path: Path, progress: Progress = silent) -> Deck:
    if not os.path.isfile(path):
        raise RondelleError(
            "{option} “{path}” is neither a picture file nor a built-in design.",
            "Give a picture, or one of: {designs}.",
            option=Option("back"),
            path=path,
            designs=Listed(BACKS.designs),
        )
    found = reading.read([path], Treatment("none"), progress=progress)
    if found.skipped or len(found.symbols) != 1 or not found.symbols[0].picture_faces:
        reason = found.skipped[0].reason if found.skipped else Message("Give one picture.")
        raise RondelleError("{file} cannot be the back.", reason, file=path.name)
    face = found.symbols[0].picture_faces[0]
    framing = reading.studied(face, progress)
    try:
        framing = framing._replace(keep=cutting_out.heads_on(face, progress)) if framing.kind == "photo" else framing
    except RondelleError as error:
        blind = Message(
            "The photo on the backs is centred, since faces could not be looked for. {why}", why=error.message
        )
        deck = edits.with_notes(deck, [blind])
    return edits.with_settings(replace(deck, back_picture=face, back_framing=framing), back="picture")
