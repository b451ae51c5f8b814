"""Write a set of files into a folder, all or none, and over nothing that is there."""

import filecmp
import itertools
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rondelle.base.errors import RondelleError, unwritable


def write_all(folder: Path, files: Iterable[tuple[str, bytes]]) -> list[Path]:
    """If any name is taken by a different file, every name gets a number, so that the set stays together."""
    if folder.exists() and not folder.is_dir():
        raise RondelleError(f"{folder} is a file, but this export needs a folder.", "Give another name.")
    is_new = not folder.exists()
    moved: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".part", ".rondelle-", folder) as scratch:
            drafts = []
            for name, content in files:
                drafts.append(Path(scratch, name))
                drafts[-1].write_bytes(content)
            for suffix in itertools.chain([""], (f" ({n})" for n in itertools.count(2))):
                targets = [folder / f"{draft.stem}{suffix}{draft.suffix}" for draft in drafts]
                if all(_is_free(target, draft) for target, draft in zip(targets, drafts)):
                    break
            for draft, target in zip(drafts, targets):
                if not target.exists():
                    moved.append(draft.rename(target))
        return targets
    except BaseException as error:
        with suppress(OSError):
            for path in moved:
                path.unlink()
            if is_new:
                folder.rmdir()
        if isinstance(error, OSError):
            raise unwritable(folder, error) from error
        raise


def _is_free(target: Path, draft: Path) -> bool:
    if not (target.exists() or target.is_symlink()):
        return True
    return target.is_file() and filecmp.cmp(target, draft, shallow=False)
