"""Expand wildcards and ~ in the names of sources. A Unix shell does that itself, but those of Windows do not."""

import glob
import os
from collections.abc import Iterable


def expand(sources: Iterable[str]) -> tuple[str, ...]:
    """Return the sources, with each pattern replaced by the names that match it."""
    names = []
    for source in sources:
        names += _expand_one(source)
    return tuple(names)


def _expand_one(source: str) -> list[str]:
    """Return the matches in order. A pattern that matches nothing stays, so that its error can name it."""
    if os.path.lexists(source) or "\0" in source:
        return [source]
    pattern = os.path.expanduser(source).replace("[", "[[]")  # brackets are plain letters, as on Windows
    return sorted(glob.glob(pattern, recursive=True)) or [source]
