"""Reading with a limit, and writing so that a failure leaves the old file whole and no litter."""

import os
import re
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from rondelle.base import source_files
from rondelle.base.errors import RondelleError, unreadable, unwritable

if sys.platform != "win32":
    import fcntl

MB = 1_000_000
LONGEST_NAME_BYTES = 230
# Windows will not remove an open draft, but one is closed for a moment before it is renamed.
WINDOWS_DRAFT_SECONDS = 60

_DRAFT = re.compile(r"\.rondelle-\w{8}\.part")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def path_of(name: str | os.PathLike[str]) -> Path:
    """For every name that a user gives. An empty one would otherwise mean the current folder."""
    text = os.fspath(name)
    if not text:
        raise RondelleError("The name of a file or folder is empty.", "Give its name.")
    with suppress(UnicodeError):
        if b"\0" not in os.fsencode(text):
            return Path(text)
    raise RondelleError("{name} cannot be the name of a file.", "Choose another.", name=ascii(text))


def read_limited(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise RondelleError("{path} is not an ordinary file.", "Give a file instead.", path=path)
        if status.st_size > limit:
            raise RondelleError(
                "{file} is over the limit of {limit:g} MB.", "Use a smaller file.", file=path.name, limit=limit / MB
            )
        source_files.record(path)
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error


@contextmanager
def replacing(target: Path, sweep: bool = True) -> Iterator[BinaryIO]:
    """Write a draft beside `target`, and rename it into place only once all is on disk. It can be read back too."""
    real = Path(os.path.realpath(target))
    try:
        if real.exists() and not os.access(real, os.W_OK):
            raise RondelleError("{path} is read-only.", "Choose another name.", path=target)
        if sweep:
            sweep_drafts(real.parent)
        draft, file = _new_draft(real.parent)
        try:
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
                with suppress(OSError):
                    shutil.copymode(real, draft)
                if sys.platform == "win32":  # which cannot rename an open file
                    file.close()
                os.replace(draft, real)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise unwritable(target, error) from error


def write_file(target: Path, content: bytes) -> None:
    with replacing(target) as file:
        file.write(content)


def sweep_drafts(folder: Path) -> None:
    """Remove what a killed run left there. A draft that is still being written is locked, and stays."""
    with suppress(OSError):
        for name in filter(_DRAFT.fullmatch, os.listdir(folder)):
            with suppress(OSError):
                _remove_if_abandoned(folder / name)


def _new_draft(folder: Path) -> tuple[Path, BinaryIO]:
    while True:
        draft = folder / f".rondelle-{secrets.token_hex(4)}.part"
        file = draft.open("x+b")
        if sys.platform != "win32":
            with suppress(OSError):  # where there are no locks, a sweep gets none either
                fcntl.flock(file, fcntl.LOCK_EX)
        if draft.exists():  # another run may have swept it before it was locked
            return draft, file
        file.close()


def _remove_if_abandoned(draft: Path) -> None:
    status = draft.lstat()
    if stat.S_ISDIR(status.st_mode):  # release 1.0 drafted a folder export in one
        shutil.rmtree(draft)
    elif sys.platform == "win32":
        if time.time() - status.st_mtime > WINDOWS_DRAFT_SECONDS:
            draft.unlink()
    elif stat.S_ISREG(status.st_mode):
        with draft.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            draft.unlink()


def portable_name(text: str) -> str:
    """`text` as a file name that Windows, macOS and Linux all accept."""
    allowed = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", text).encode(errors="replace")
    name = allowed[:LONGEST_NAME_BYTES].decode(errors="ignore").rstrip(". ") or "_"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name
