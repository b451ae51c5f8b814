"""Results kept on disk, under a key that says what they were made from. Any fault here only costs time.

An entry is a checksum followed by a pickle. Its name is a hash of the key and of the code that made it, so changed
code never meets an old result. A key is a tuple whose `repr` tells it from every other.
"""

import hashlib
import importlib.util
import os
import pickle
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from rondelle.base.files import MB

Result = TypeVar("Result")

MOST_BYTES = 800 * MB
LEAST_BYTES = 100_000  # a smaller entry counts as this large, so that the number of entries is bounded too
_ENDING = ".rondelle-cache"
_CHECKSUM_BYTES = 32
# All the code that prepares pictures and packs cards.
_FOLDERS = [Path(__file__).parent.with_name(name) for name in ("symbols", "layout", "base")]
_LIBRARIES = (
    *("PIL", "pillow_heif", "numpy", "lxml", "onnxruntime", "dlib"),
    *("resvg_py", "cairosvg", "svglib", "reportlab", "pypdfium2", "contourpy"),
)


def load(folder: Path, key: tuple) -> Any:
    """Return the result that is stored under this key, or None if it is missing or damaged."""
    name = _entry_name(key)
    path = folder / f"{name}{_ENDING}"
    try:
        entry = path.read_bytes()
        content = entry[_CHECKSUM_BYTES:]
        if entry[:_CHECKSUM_BYTES] != _checksum(name, content):
            return None
        result = pickle.loads(content)
    except Exception:
        return None
    with suppress(OSError):
        os.utime(path)  # `prune` goes by when an entry was last used
    return result


def store(folder: Path, key: tuple, result: object) -> None:
    """Store a result under this key, if the disk allows."""
    name = _entry_name(key)
    draft = folder / f"{secrets.token_hex(8)}{_ENDING}"  # with this ending, `prune` removes it if it is left behind
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        content = pickle.dumps(result)
        draft.write_bytes(_checksum(name, content) + content)
        draft.replace(folder / f"{name}{_ENDING}")


def get_or_compute(folder: Path, key: tuple, compute: Callable[[], Result]) -> Result:
    """Return the result that is stored under this key, or else compute and store it."""
    result = load(folder, key)
    if result is None:
        result = compute()
        store(folder, key, result)
    return result


def prune(folder: Path, most_bytes: int = MOST_BYTES) -> None:
    """Remove the entries that have gone unused for longest, until the rest fit. Other files are left alone."""
    with suppress(OSError), os.scandir(folder) as files:
        entries = [file for file in files if file.name.endswith(_ENDING)]
        entries.sort(key=lambda entry: entry.stat().st_mtime, reverse=True)
        total_bytes = 0
        for entry in entries:
            total_bytes += max(entry.stat().st_size, LEAST_BYTES)
            if total_bytes > most_bytes:
                os.unlink(entry.path)


@cache
def code_digest() -> str:
    """Return a hash that changes whenever the code behind the results does, be it ours or a library's."""
    digest = hashlib.sha256()
    if getattr(sys, "frozen", False):  # the desktop app has no sources, and changes only as a whole
        installed_files = [sys.executable]
    else:
        specs = [importlib.util.find_spec(name) for name in _LIBRARIES]
        installed_files = [spec.origin for spec in specs if spec and spec.origin]
        for folder in _FOLDERS:
            for source in sorted(folder.rglob("*.py")):
                digest.update(source.read_bytes())
    # A file's size and date are much quicker to find than a library's version.
    for status in map(os.stat, installed_files):
        digest.update(f"{status.st_size} {status.st_mtime_ns}".encode())
    return digest.hexdigest()


def _entry_name(key: tuple) -> str:
    identity = repr((code_digest(), key))
    return hashlib.sha256(identity.encode()).hexdigest()[:40]


def _checksum(name: str, content: bytes) -> bytes:
    """Return an entry's checksum. It covers the name too, so one entry cannot pass for another."""
    return hashlib.sha256(name.encode() + content).digest()
