"""Open a deck file of any released version."""

import json
import zipfile
from pathlib import Path
from typing import BinaryIO

from pydantic import ValidationError

from rondelle.base.errors import RondelleError, unreadable
from rondelle.base.messages import Counted, Message
from rondelle.base.text import shorten
from rondelle.deck import edits
from rondelle.deck.file import DOCUMENT, from_schema, migrations, v1
from rondelle.deck.file.members import Members
from rondelle.deck.model import Deck
from rondelle.deck.settle import pack
from rondelle.deck.validation import InvalidContent, first_fault


class _TooNew(Exception):
    """The file has a later format version, which is this error's argument."""


def load(path: Path) -> Deck:
    """Open a deck. Cards whose stored layouts do not fit them are left to be packed again, with a note."""
    deck = as_stored(path)
    misfits = pack.misfits(deck)
    if not misfits:
        return deck
    note = Message("{fault} They are arranged anew.", fault=misfit_message(len(misfits)))
    return edits.with_notes(pack.mark_stale(deck, misfits), [note])


def misfit_message(count: int) -> Message:
    """Return the message for so many cards whose stored layouts do not fit them."""
    return Counted(
        "On {count} card, the stored symbols do not fit its size, spacing or margin.",
        "On {count} cards, the stored symbols do not fit their size, spacing or margin.",
        count,
    )


def as_stored(path: Path) -> Deck:
    """Open a deck exactly as it was saved. Raise if the file is unreadable, damaged or too new."""
    try:
        with path.open("rb") as file:
            try:
                return read(file)
            except _TooNew as error:
                raise RondelleError(
                    "{file} was saved by a newer Rondelle (format version {version}; this one reads {newest}).",
                    "Update Rondelle to open it.",
                    file=path.name,
                    version=str(error),
                    newest=migrations.NEWEST,
                ) from None
            except Exception as error:  # zipfile, zlib and json each have their own
                raise RondelleError(
                    "{file} is damaged, or is not a Rondelle deck ({reason}).",
                    "Open another copy of it.",
                    file=path.name,
                    reason=reason_for(error),
                ) from error
    except OSError as error:
        raise unreadable(path, error) from error


def read(file: BinaryIO) -> Deck:
    """Return the deck in an open file: parse its document, migrate that, and build the model from it."""
    with zipfile.ZipFile(file) as archive:
        members = Members(archive)
        stored = json.loads(members.content(DOCUMENT).decode("utf-8-sig"), object_hook=v1.with_short_path)
        if stored["format"] == "rondelle" and stored["version"] > migrations.NEWEST:
            raise _TooNew(stored["version"])
        return from_schema.deck_of(migrations.newest(stored, members), members)


def reason_for(error: Exception) -> Message:
    """Return why a file cannot be read, as the end of a sentence."""
    if isinstance(error, ValidationError):
        key, fault = first_fault(error)
        return Message("{key}: {fault}", key=key, fault=fault)
    if isinstance(error, InvalidContent | RondelleError):
        return error.message
    return Message("{detail}", detail=shorten(error))
