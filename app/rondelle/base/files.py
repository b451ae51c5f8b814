"""Read files with a limit on their size, and write them so that a failure leaves the old file whole."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from rondelle.base import source_files
from rondelle.base.errors import RondelleError, unreadable, unwritable

MB = 1_000_000
LONGEST_NAME_BYTES = 230  # of the usual 255, which leaves room for a number and an ending

# A draft is named after the process that writes it. Those of earlier releases lack that number.
_DRAFT_NAME = re.compile(r"\.rondelle-((?P<pid>\d{1,9})-)?\w{8}\.part")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def path_of(name: str | os.PathLike[str]) -> Path:
    """Return a name that the user gave as a path, or raise if no file could have it."""
    text = os.fspath(name)
    if not text:  # `Path` would take it for the current folder
        raise RondelleError("The name of a file or folder is empty.", "Give its name.")
    with suppress(UnicodeError):
        if b"\0" not in os.fsencode(text):
            return Path(text)
    raise RondelleError("{name} cannot be the name of a file.", "Choose another.", name=ascii(text))


def read_limited(path: Path, limit: int) -> bytes:
    """Return a file's content. Raise if it is over `limit` bytes, or is a device or a pipe, which may never end."""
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
def atomic_write(target: Path, sweep: bool = True) -> Iterator[BinaryIO]:
    """Yield a new file, open for writing and reading, that replaces `target` if the block ends without an error.

    Until then it is a hidden draft in the same folder. With `sweep`, drafts that killed runs left there are removed.
    """
    real_target = Path(os.path.realpath(target))  # a link stays a link
    draft = real_target.parent / f".rondelle-{os.getpid()}-{secrets.token_hex(4)}.part"
    try:
        if real_target.exists() and not os.access(real_target, os.W_OK):
            raise RondelleError("{path} is read-only.", "Choose another name.", path=target)
        if sweep:
            sweep_drafts(real_target.parent)
        with draft.open("x+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file
            shutil.copymode(real_target, draft)
        os.replace(draft, real_target)
    except OSError as error:
        raise unwritable(target, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(target: Path, content: bytes) -> None:
    """Write a file so that a failure leaves the old one whole."""
    with atomic_write(target) as file:
        file.write(content)


def sweep_drafts(folder: Path) -> None:
    """Remove the drafts in a folder whose process has ended. One that cannot be removed is left."""
    with suppress(OSError):
        for name in filter(_is_abandoned_draft, os.listdir(folder)):
            shutil.rmtree(folder / name, ignore_errors=True)  # release 1.0 drafted a folder export as a folder
            with suppress(OSError):
                (folder / name).unlink()


def _is_abandoned_draft(name: str) -> bool:
    draft = _DRAFT_NAME.fullmatch(name)
    if not draft:
        return False
    if not draft["pid"]:
        return True

    import psutil

    return not psutil.pid_exists(int(draft["pid"]))


def portable_name(text: str) -> str:
    """Return `text` as a file name that Windows, macOS and Linux all accept."""
    allowed = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", text)
    short = allowed.encode(errors="replace")[:LONGEST_NAME_BYTES].decode(errors="ignore")
    name = short.rstrip(". ") or "_"
    if _WINDOWS_DEVICE.match(name):
        return f"_{name}"
    return name
