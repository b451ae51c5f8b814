"""Where the program's own files are, installed or in a checkout."""

import importlib
import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent.parent
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent.parent

ASSETS = _ROOT / "assets"
TEMPLATES = _ROOT / "templates"
MANUAL = _ROOT / "docs"
WORD_FONTS = ("Nunito", "Lexend")  # the default, and one for early readers


def text_font(weight: str) -> Path:
    return _folder_of("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"


def word_font(family: str) -> Path:
    return _folder_of(f"fontpkg_{family.lower()}") / "files" / f"{family}[wght].ttf"


def data_folder() -> Path:
    return Path(platformdirs.user_data_dir("rondelle", False))


def cache_folder() -> Path:
    return Path(os.environ.get("RONDELLE_CACHE") or platformdirs.user_cache_dir("rondelle", False)).absolute()


def _folder_of(package: str) -> Path:
    return Path(importlib.import_module(package).__path__[0])
