"""Write a set of files into a folder, all or none, and over nothing that is there."""

import itertools
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError, unwritable
from rondelle.base.files import replacing, sweep_drafts


def write_all(folder: Path, files: Iterable[tuple[str, bytes]]) -> list[Path]:
    """If any name is taken by a different file, every name gets a number, so that the set stays together."""
    is_new = not os.path.exists(folder)
    if not is_new and not os.path.isdir(folder):
        raise RondelleError("{path} is a file, but this export needs a folder.", "Give another name.", path=folder)
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        sweep_drafts(folder)
        # They wait as blobs, which leave nothing behind if the program is killed.
        contents = {Path(name): Blob(content) for name, content in files}
        for suffix in itertools.chain([""], (f" ({n})" for n in itertools.count(2))):
            targets = {folder / f"{name.stem}{suffix}{name.suffix}": blob for name, blob in contents.items()}
            if all(itertools.starmap(_is_free, targets.items())):
                break
        for target, blob in targets.items():
            if not target.exists():
                written.append(target)
                with replacing(target, sweep=False) as file:
                    file.write(blob.read())
        return list(targets)
    except BaseException as error:
        with suppress(OSError):
            for path in written:
                path.unlink(missing_ok=True)
            if is_new:
                folder.rmdir()
        if isinstance(error, OSError):
            raise unwritable(folder, error) from error
        raise


def _is_free(target: Path, blob: Blob) -> bool:
    if not os.path.lexists(target):
        return True
    return target.is_file() and target.stat().st_size == blob.size and target.read_bytes() == blob.read()
