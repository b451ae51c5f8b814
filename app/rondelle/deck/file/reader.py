"""Open a deck file of any released version."""

import json
import zipfile
from pathlib import Path
from typing import BinaryIO

from pydantic import ValidationError

from rondelle.base.errors import RondelleError, unreadable
from rondelle.base.messages import Counted, Message
from rondelle.base.text import shortened
from rondelle.deck import edits
from rondelle.deck.file import DOCUMENT, from_schema, migrations, v1
from rondelle.deck.file.members import Members
from rondelle.deck.model import Deck
from rondelle.deck.settle import pack
from rondelle.deck.validation import Unfit, first_fault


class _TooNew(Exception):
    pass


def load(path: Path) -> Deck:
    """Cards whose stored layouts do not fit them are left to be packed again, with a note."""
    deck = as_stored(path)
    if not (misfits := pack.misfits(deck)):
        return deck
    note = Message("{fault} They are arranged anew.", fault=misfit_message(len(misfits)))
    return edits.with_notes(pack.unpacked(deck, misfits), [note])


def misfit_message(count: int) -> Message:
    return Counted(
        "On {count} card, the stored symbols do not fit its size, spacing or margin.",
        "On {count} cards, the stored symbols do not fit their size, spacing or margin.",
        count,
    )


def as_stored(path: Path) -> Deck:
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
    with zipfile.ZipFile(file) as archive:
        members = Members(archive)
        stored = json.loads(members.content(DOCUMENT).decode("utf-8-sig"), object_hook=v1.with_short_path)
        if stored["format"] == "rondelle" and stored["version"] > migrations.NEWEST:
            raise _TooNew(stored["version"])
        return from_schema.deck_of(migrations.newest(stored, members), members)


def reason_for(error: Exception) -> Message:
    """Why a file cannot be read."""
    if isinstance(error, ValidationError):
        key, fault = first_fault(error)
        return Message("{key}: {fault}", key=key, fault=fault)
    if isinstance(error, Unfit | RondelleError):
        return error.message
    return Message("{detail}", detail=shortened(error))
