"""Write a deck file, in the newest version."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from rondelle.base.errors import RondelleError
from rondelle.base.files import atomic_write
from rondelle.base.log import logger
from rondelle.base.messages import Message
from rondelle.base.progress import Progress, silent
from rondelle.deck.file import DOCUMENT, reader, to_schema
from rondelle.deck.file.members import Members
from rondelle.deck.model import Deck
from rondelle.deck.validation import InvalidContent

_ALREADY_PACKED = (".png", ".jpg")


def save(deck: Deck, path: Path, progress: Progress = silent) -> None:
    """Save a deck. The new file is read back, and replaces nothing unless it opens as this very deck."""
    with atomic_write(path) as file:
        write_archive(deck, file, path, progress)


def write_archive(deck: Deck, file: BinaryIO, path: Path, progress: Progress = silent) -> None:
    """Write the deck into an open draft of `path`, and raise unless it reads back as the same deck."""
    members = Members()
    with _explain_failure(path):
        text = json.dumps(to_schema.document_of(deck, members).model_dump(), separators=(",", ":"))
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(DOCUMENT), text, zipfile.ZIP_DEFLATED)
        for done, (name, blob) in enumerate(members.blobs.items()):
            progress("writing", done, len(members.blobs))
            packing = zipfile.ZIP_STORED if name.endswith(_ALREADY_PACKED) else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), blob.read(), packing)
    file.flush()
    with _explain_failure(path):
        if reader.read(file) != deck:
            raise InvalidContent(Message("it would open as another deck"))


@contextmanager
def _explain_failure(path: Path) -> Iterator[None]:
    """Turn any error in the block into one that tells the user that nothing was saved, and nothing lost."""
    try:
        yield
    except Exception as error:
        logger.exception("A deck could not be saved as %s.", path.name)
        raise RondelleError(
            "The deck was not saved, because {file} would not open again ({reason}).",
            "Any earlier file is as it was. Undo the last change, and save again.",
            file=path.name,
            reason=reader.reason_for(error),
        ) from error
