"""Reading with a limit, and writing so that a failure leaves the old file whole."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from rondelle.base.errors import RondelleError, unreadable, unwritable

MB = 1_000_000
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def read_limited(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise RondelleError(f"{path} is not an ordinary file.", "Give a file instead.")
        if status.st_size > limit:
            raise RondelleError(f"{path.name} is over the limit of {limit / MB:g} MB.", "Use a smaller file.")
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """Write beside `target`, and rename into place only once all is on disk."""
    real = Path(os.path.realpath(target))
    draft = real.with_name(f".rondelle-{secrets.token_hex(4)}.part")
    try:
        if real.exists() and not os.access(real, os.W_OK):
            raise RondelleError(f"{target} is read-only.", "Choose another name.")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(real, draft)
        os.replace(draft, real)
    except OSError as error:
        raise unwritable(target, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(target: Path, content: bytes) -> None:
    with replacing(target) as file:
        file.write(content)


def portable_name(text: str) -> str:
    """`text` as a file name that Windows, macOS and Linux all accept."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", text).encode(errors="replace")[:230].decode(errors="ignore")
    name = name.rstrip(". ") or "_"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name
