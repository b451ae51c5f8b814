"""Marks for tests that need a system package."""

import ctypes
import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rondelle.symbols.photos import downloads, models


def _imports(module):
    try:
        importlib.import_module(module)
    except (ImportError, OSError):
        return False
    return True


def _has_font_for(language):
    if sys.platform != "linux":
        return True
    return bool(shutil.which("fc-list") and subprocess.check_output(["fc-list", f":lang={language}"]))


QT_LOADS = _imports("PySide6.QtWidgets")
# Where run.py or RONDELLE_MODELS has put them. conftest.py then hides them from all but the tests that ask for them.
MODELS = os.environ.setdefault("RONDELLE_TEST_MODELS", str(downloads.folder(models.all_files())))
PRESS_PROFILE = next(Path("/usr/share").glob("color/icc/ghostscript/default_cmyk.icc"), None)
_PRESENT = {
    "Qt's system libraries": QT_LOADS,
    "libcairo": _imports("cairosvg"),
    "poppler": bool(shutil.which("pdftoppm")),
    "qpdf": bool(shutil.which("qpdf")),
    "Ghostscript": bool(shutil.which("gs") and PRESS_PROFILE),
    "Arabic and Devanagari fonts": QT_LOADS and _has_font_for("ar") and _has_font_for("hi"),
    "Chinese and Japanese fonts": QT_LOADS and _has_font_for("ja") and _has_font_for("zh-cn"),
    "the photo models": not downloads.missing(models.files_to_cut_out(), Path(MODELS)),
    "the models that compare people": not downloads.missing(models.files_to_compare_people(), Path(MODELS)),
    "the model that compares things": not downloads.missing(models.files_to_compare_things(), Path(MODELS)),
}
MISSING = [name for name, present in _PRESENT.items() if not present]

qt, cairo, poppler, qpdf, ghostscript, fonts, cjk, networks, people_models, thing_model = (
    pytest.mark.skipif(not ok, reason=f"needs {name}") for name, ok in _PRESENT.items()
)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
font_collections = pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="under Wine, Qt takes every font of a .ttc file for its first",
)
