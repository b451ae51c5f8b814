"""Write a deck in one of the formats, and never over a file of another kind."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from rondelle.base import source_files
from rondelle.base.errors import RondelleError, unwritable
from rondelle.base.messages import Listed, Option
from rondelle.base.progress import Progress, silent
from rondelle.deck.checks import preflight
from rondelle.deck.model import Deck
from rondelle.export.formats import folders
from rondelle.export.formats.table import BY_ENDING, DECK, FOR_FOLDERS, FileFormat, FolderFormat, Format

LONGEST_NAME = 255


def format_for(target: Path, folder_format: FolderFormat | None = None) -> Format:
    if chosen := BY_ENDING.get(target.suffix.lower(), folder_format):
        return chosen
    raise RondelleError(
        "The format of {path} cannot be told from its ending.",
        "End it in {endings}; or give a folder, and as {option} one of: {names}.",
        path=target,
        endings=Listed(BY_ENDING),
        option=Option("format"),
        names=Listed(FOR_FOLDERS),
    )


def check_target(target: Path, format: Format) -> None:
    """Refuse early what is sure to fail, or to destroy something else."""
    if len(target.name) > LONGEST_NAME:  # Windows would call it missing, or misspelt
        raise unwritable(target, OSError(errno.ENAMETOOLONG, ""))
    try:
        with suppress(FileNotFoundError):
            target.stat()
    except OSError as error:
        raise unwritable(target, error) from error
    if isinstance(format, FolderFormat):
        return
    if not os.path.isdir(target.parent):
        raise RondelleError(
            "{path} cannot be written: its folder does not exist.", "Create it, or choose another.", path=target
        )
    if os.path.exists(target) and not os.path.isfile(target):
        raise RondelleError(
            "{path} cannot be written: it is not an ordinary file.", "Choose another name.", path=target
        )
    if source_files.is_recorded(target):
        raise RondelleError(
            "{path} is one of the sources.", "Choose another name, so that it is not lost.", path=target
        )
    if _is_of_another_kind(Path(os.path.realpath(target)), format):
        raise RondelleError(
            "{path} is another kind of file, or is named like one.",
            "Choose a name that ends in {ending}.",
            path=target,
            ending=format.ending,
        )


def write(deck: Deck, target: Path, format: Format, progress: Progress = silent) -> list[Path]:
    """Returns the files written."""
    check_target(target, format)
    if format is not DECK:  # which is worth saving in any state
        preflight.require_printable(deck)
    if isinstance(format, FolderFormat):
        return folders.write_all(target, format.contents(deck, progress))
    format.write(deck, target, progress)
    return [target]


def _is_of_another_kind(target: Path, format: FileFormat) -> bool:
    """The API takes any name. Under an odd one, it replaces only what is of the same format, or empty."""
    named = BY_ENDING.get(target.suffix.lower())
    if named and named.name == format.name:
        return False
    if named and named.recognises:
        return True
    with suppress(OSError):
        return bool(format.recognises and target.stat().st_size and not format.recognises(target))
    return False
