"""Write a deck in one of the formats. The command line, the API and the window all export through `write`."""

import errno
import os
from pathlib import Path

from rondelle.base import source_files
from rondelle.base.errors import RondelleError, unwritable
from rondelle.base.messages import Listed, Option
from rondelle.base.progress import Progress, silent
from rondelle.deck.checks import acceptance, preflight, shops
from rondelle.deck.checks.problems import Problem
from rondelle.deck.model import Deck
from rondelle.export.formats import folders
from rondelle.export.formats.table import BY_ENDING, CARDS, DECK, FOR_FOLDERS, PDF, FileFormat, FolderFormat, Format

LONGEST_NAME = 255  # letters


def format_for(target: Path, folder_format: FolderFormat | None = None) -> Format:
    """Return the format that the target's ending stands for, or else `folder_format`. Raise if there is neither."""
    format = BY_ENDING.get(target.suffix.lower(), folder_format)
    if format is None:
        raise RondelleError(
            "The format of {path} cannot be told from its ending.",
            "End it in {endings}; or give a folder, and as {option} one of: {names}.",
            path=target,
            endings=Listed(BY_ENDING),
            option=Option("format"),
            names=Listed(FOR_FOLDERS),
        )
    return format


def write(deck: Deck, target: Path, format: Format, progress: Progress = silent) -> list[Path]:
    """Write the deck, and return the paths of the files that hold it."""
    check_target(target, format)
    if format is not DECK:  # a deck is worth saving in any state
        preflight.require_printable(deck)
    if isinstance(format, FolderFormat):
        return folders.write_all(target, format.contents(deck, progress))
    format.write(deck, target, progress)
    return [target]


def further_problems(deck: Deck, format: Format, is_for_a_shop: bool = False) -> list[Problem]:
    """Return the problems that the deck has only in this format, or only at a shop, and its settings do not show."""
    if isinstance(format, FolderFormat) and format.has_single_cards:
        from rondelle.export.sheets import single_cards

        found = preflight.problems(single_cards.as_single_cards(deck))
    elif is_for_a_shop and format in (PDF, CARDS):
        found = [problem for problem in shops.check_bleed(deck) if acceptance.still_open(deck, problem)]
    else:
        return []
    known = [problem.message for problem in preflight.problems(deck)]
    return [problem for problem in found if problem.message not in known]


def check_target(target: Path, format: Format) -> None:
    """Raise if writing there is sure to fail, or would destroy a source or a file of another kind."""
    _check_name(target)
    if isinstance(format, FolderFormat):  # which replaces no file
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


def _check_name(target: Path) -> None:
    """Raise if the system cannot even look for a file of this name."""
    if len(target.name) > LONGEST_NAME:  # Windows would call it missing, or misspelt
        raise unwritable(target, OSError(errno.ENAMETOOLONG, ""))
    try:
        target.stat()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise unwritable(target, error) from error


def _is_of_another_kind(target: Path, format: FileFormat) -> bool:
    """Return whether the target is named like a deck or a PDF but is to be something else, or holds something else.

    The API takes any name. Under an unusual one, it replaces only a file that is empty or of the same format.
    """
    format_by_name = BY_ENDING.get(target.suffix.lower())
    if format_by_name and format_by_name.name == format.name:
        return False
    if format_by_name and format_by_name.recognises:
        return True
    if not format.recognises:
        return False
    try:
        return target.stat().st_size > 0 and not format.recognises(target)
    except OSError:
        return False
