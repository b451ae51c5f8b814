"""The user's files that this process has read, so that no export writes over one of them.

A deck holds copies of its pictures and no paths, so the record is kept here. `files.read_limited` adds to it, and so
does the importer for the pictures that its workers read. A saved deck is not recorded, since it may be saved again.
"""

import os
from pathlib import Path
from typing import NamedTuple


class _Identity(NamedTuple):
    """What identifies a file under any spelling of its path, links included.

    The size and the time tell it from a later file that was given the same inode.
    """

    device: int
    inode: int
    size: int
    modified_ns: int


_recorded: set[_Identity] = set()


def record(path: Path) -> None:
    """Record that this file was read. A path that leads to no file is ignored."""
    identity = _identify(path)
    if identity is not None:
        _recorded.add(identity)


def is_recorded(path: Path) -> bool:
    """Return whether the path leads to a file that was read, and has not changed since."""
    return _identify(path) in _recorded


def forget_all() -> None:
    """Start a new record, for another command or another deck."""
    _recorded.clear()


def _identify(path: Path) -> _Identity | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return _Identity(status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns)
