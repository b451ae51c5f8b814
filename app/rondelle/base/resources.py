"""Where the program's own files are, installed or in a checkout."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent.parent
# An installed package holds its assets. In a checkout they lie beside app/.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent.parent

ASSETS = _ROOT / "assets"
TEMPLATES = _ROOT / "templates"
MANUAL = _ROOT / "docs"


def data_folder() -> Path:
    """Return the user's folder for what Rondelle must keep between runs."""
    return Path(platformdirs.user_data_dir("rondelle", appauthor=False))


def cache_folder() -> Path:
    """Return the user's folder for results that can be made again."""
    folder = os.environ.get("RONDELLE_CACHE") or platformdirs.user_cache_dir("rondelle", appauthor=False)
    return Path(folder).absolute()  # a worker may have another working folder
