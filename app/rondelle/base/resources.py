"""Where the program's own files are, installed or in a checkout."""

import importlib
import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent.parent
# An installed package holds its assets. In a checkout they lie beside app/.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent.parent

ASSETS = _ROOT / "assets"
TEMPLATES = _ROOT / "templates"
MANUAL = _ROOT / "docs"
JOINED_FONT = "Dancing Script"
WORD_FONTS = ("Nunito", "Lexend", JOINED_FONT)  # the default, one for early readers, and one that is joined up


def text_font(weight: str) -> Path:
    """Return the font file for the text of the printed pages, in a weight such as "Regular" or "Bold"."""
    return _folder_of("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"


def word_font(family: str) -> Path:
    """Return the file of one of the `WORD_FONTS`."""
    package = "fontpkg_" + family.lower().replace(" ", "_")
    file_name = family.replace(" ", "") + "[wght].ttf"
    return _folder_of(package) / "files" / file_name


def data_folder() -> Path:
    """Return the user's folder for what Rondelle must keep between runs."""
    return Path(platformdirs.user_data_dir("rondelle", appauthor=False))


def cache_folder() -> Path:
    """Return the user's folder for results that can be made again."""
    folder = os.environ.get("RONDELLE_CACHE") or platformdirs.user_cache_dir("rondelle", appauthor=False)
    return Path(folder).absolute()  # a worker may have another working folder


def _folder_of(package: str) -> Path:
    return Path(importlib.import_module(package).__path__[0])
