"""What dlib's three models share. Only the photo workers import dlib itself."""

from collections.abc import Callable
from contextlib import chdir
from functools import cache
from pathlib import Path
from typing import Any


def addresses_of(name: str) -> tuple[str, ...]:
    """Return the addresses at which dlib's maker offers the model of this name."""
    return f"https://github.com/davisking/dlib-models/raw/master/{name}.bz2", f"http://dlib.net/files/{name}.bz2"


@cache
def load(model_class: Callable[[str], Any], path: Path) -> Any:
    """Return the model in this file."""
    with chdir(path.parent):  # on Windows, dlib cannot open a path that has an accent, as many a user's folder does
        return model_class(path.name)
