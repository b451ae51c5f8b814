"""Open and save a deck's file, and notice when something else has changed that file in between.

Files are compared by their content, so one that was only touched, or synced back as it was, counts as unchanged.
"""

import hashlib
import os
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rondelle.base.errors import unreadable
from rondelle.base.files import atomic_write
from rondelle.deck.file import load
from rondelle.deck.model import Deck
from rondelle.export.formats.table import DECK
from rondelle.export.formats.writer import check_target
from rondelle.gui.tasks import Task


class SavedFile(NamedTuple):
    """A deck's file, with the digest of what it held when this window last opened or saved it."""

    path: Path
    digest: str

    def is_at(self, path: Path) -> bool:
        """Return whether `path` names this file, however it is spelt."""
        try:
            return os.path.samefile(self.path, path)
        except OSError:
            return self.path == path.absolute()


class ChangedOnDisk(Exception):
    """Raised in place of a save that would wipe out changes which this window has not seen."""

    def __init__(self, found: SavedFile) -> None:
        super().__init__(found.path)
        self.found = found


def open_deck(path: Path) -> tuple[Deck, SavedFile]:
    """Return the deck in a file, and a record of that file."""
    # The digest comes first. If the file changes while it is read, the next save then asks rather than overwrites.
    try:
        with path.open("rb") as file:
            digest = _digest(file)
    except OSError as error:
        raise unreadable(path, error) from error
    return load(path), SavedFile(path.absolute(), digest)


def save_deck(deck: Deck, path: Path, known: SavedFile | None, task: Task) -> SavedFile:
    """Save the deck, and return a record of its file.

    If `path` is the `known` file and now holds something else, raise `ChangedOnDisk` and leave it as it is.
    """
    from rondelle.deck.file.writer import write_archive  # late, since it loads pydantic

    check_target(path, DECK)
    with atomic_write(path) as draft:
        write_archive(deck, draft, path, task.progress)
        new_digest = _digest(draft)
        # Writing can take seconds, so the file is looked at only now, just before the draft replaces it.
        if known and known.is_at(path):
            _require_one_of(path, {known.digest, new_digest})
        task.commit("writing")
    return SavedFile(path.absolute(), new_digest)


def _require_one_of(path: Path, digests: set[str]) -> None:
    """Raise `ChangedOnDisk` unless the file has one of these digests, or is gone."""
    try:
        with path.open("rb") as file:
            found = _digest(file)
    except FileNotFoundError:
        return
    if found not in digests:
        raise ChangedOnDisk(SavedFile(path.absolute(), found))


def _digest(file: BinaryIO) -> str:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]  # BinaryIO omits `readinto`
