"""What a Unix shell does to the names of sources, and those of Windows leave to the program."""

import glob
import os
from collections.abc import Iterable


def expanded(sources: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for source in sources for name in _meant_by(source))


def _meant_by(source: str) -> list[str]:
    """One that matches nothing stays, for its error to name. Brackets are plain letters, as on Windows."""
    if os.path.lexists(source) or "\0" in source:
        return [source]
    return sorted(glob.glob(os.path.expanduser(source).replace("[", "[[]"), recursive=True)) or [source]
