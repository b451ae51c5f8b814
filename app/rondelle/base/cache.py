"""Results kept on disk by the content they came from, and the code that made them. Any fault here only costs time."""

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
LEAST_BYTES = 100_000  # that an entry counts for, so that their number is bounded too
_ENDING = ".rondelle-cache"
_SEAL_BYTES = 32
# All that prepares pictures and packs cards.
_FOLDERS = [Path(__file__).parent.with_name(name) for name in ("symbols", "layout", "base")]
_LIBRARIES = (
    *("PIL", "pillow_heif", "numpy", "lxml", "onnxruntime"),
    *("resvg_py", "cairosvg", "svglib", "reportlab", "pypdfium2", "contourpy"),
)


@cache
def code_digest() -> str:
    """Any change to that code gives another. A library counts by its installed file, which is quick to look at."""
    digest = hashlib.sha256()
    if getattr(sys, "frozen", False):  # a bundle has no sources, and changes only as a whole
        installed = [sys.executable]
    else:
        installed = [spec.origin for name in _LIBRARIES if (spec := importlib.util.find_spec(name)) and spec.origin]
        for folder in _FOLDERS:
            for source in sorted(folder.rglob("*.py")):
                digest.update(source.read_bytes())
    for status in map(os.stat, installed):
        digest.update(f"{status.st_size} {status.st_mtime_ns}".encode())
    return digest.hexdigest()


def load(folder: Path, key: tuple) -> Any:
    """None if it is not there."""
    name = _name(key)
    with suppress(Exception):
        stored = (path := folder / f"{name}{_ENDING}").read_bytes()
        if _seal(name, stored[_SEAL_BYTES:]) == stored[:_SEAL_BYTES]:
            result = pickle.loads(stored[_SEAL_BYTES:])
            with suppress(OSError):
                os.utime(path)
            return result
    return None


def get_or_compute(folder: Path, key: tuple, compute: Callable[[], Result]) -> Result:
    if (known := load(folder, key)) is not None:
        return known
    store(folder, key, result := compute())
    return result


def store(folder: Path, key: tuple, result: object) -> None:
    name, draft = _name(key), folder / f"{secrets.token_hex(8)}{_ENDING}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        content = pickle.dumps(result)
        draft.write_bytes(_seal(name, content) + content)
        draft.replace(folder / f"{name}{_ENDING}")


def _name(key: tuple) -> str:
    return hashlib.sha256(repr((code_digest(), key)).encode()).hexdigest()[:40]


def _seal(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def prune(folder: Path, most_bytes: int = MOST_BYTES) -> None:
    """Remove the entries longest unused, and nothing that is not an entry."""
    with suppress(OSError), os.scandir(folder) as found:
        entries = [(entry.stat(), entry.path) for entry in found if entry.name.endswith(_ENDING)]
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            most_bytes -= max(status.st_size, LEAST_BYTES)
            if most_bytes < 0:
                os.unlink(path)
