"""Write a set of files into a folder, all or none, and over nothing that is there."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError, unwritable
from rondelle.base.files import atomic_write, sweep_drafts


def write_all(folder: Path, files: Iterable[tuple[str, bytes]]) -> list[Path]:
    """Write each (name, content) into the folder, which is made if need be, and return the files' paths."""
    is_new_folder = not os.path.exists(folder)
    if not is_new_folder and not os.path.isdir(folder):
        raise RondelleError("{path} is a file, but this export needs a folder.", "Give another name.", path=folder)

    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        sweep_drafts(folder)
        # They wait as blobs, which leave nothing behind if the program is killed.
        contents = {Path(name): Blob(content) for name, content in files}
        targets = _choose_targets(folder, contents)
        for target, content in targets.items():
            if not target.exists():  # one that exists has this very content
                written.append(target)
                with atomic_write(target, sweep=False) as file:
                    file.write(content.read())
    except BaseException as error:
        with suppress(OSError):
            for path in written:
                path.unlink(missing_ok=True)
            if is_new_folder:
                folder.rmdir()
        if isinstance(error, OSError):
            raise unwritable(folder, error) from error
        raise
    return list(targets)


def _choose_targets(folder: Path, contents: dict[Path, Blob]) -> dict[Path, Blob]:
    """Return the contents by their paths in the folder.

    If any name is taken by a different file, every name gets the same number, so that the set stays together.
    """
    targets = {folder / name: content for name, content in contents.items()}
    number = 1
    while not all(_is_free(target, content) for target, content in targets.items()):
        number += 1
        targets = {folder / f"{name.stem} ({number}){name.suffix}": content for name, content in contents.items()}
    return targets


def _is_free(target: Path, content: Blob) -> bool:
    """Return whether nothing is at this path, or a file with the same content."""
    if not os.path.lexists(target):
        return True
    return target.is_file() and target.stat().st_size == content.size and target.read_bytes() == content.read()
