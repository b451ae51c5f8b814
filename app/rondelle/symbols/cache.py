"""Results kept on disk by the content they came from. Any fault here only costs time."""

import hashlib
import os
import pickle
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from rondelle.base.files import MB
from rondelle.base.version import VERSION

Result = TypeVar("Result")

MOST_BYTES = 800 * MB
_ENDING = ".rondelle-cache"


def remembered(folder: Path, key: tuple, compute: Callable[[], Result]) -> Result:
    name = hashlib.sha256(repr((VERSION, key)).encode()).hexdigest()[:40]
    path = folder / f"{name}{_ENDING}"
    with suppress(Exception):
        stored = path.read_bytes()
        if _seal(name, stored[32:]) == stored[:32]:
            result = pickle.loads(stored[32:])
            with suppress(OSError):
                os.utime(path)
            return result
    result = compute()
    draft = folder / f"{secrets.token_hex(8)}{_ENDING}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        content = pickle.dumps(result)
        draft.write_bytes(_seal(name, content) + content)
        draft.replace(path)
    return result


def _seal(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def prune(folder: Path, most_bytes: int = MOST_BYTES) -> None:
    """Remove the entries longest unused, and nothing that is not an entry."""
    with suppress(OSError):
        entries = [(path.stat(), path) for path in folder.glob(f"*{_ENDING}")]
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            most_bytes -= status.st_size
            if most_bytes < 0:
                path.unlink()
