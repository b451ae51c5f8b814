"""Start Qt and choose fonts. For worker processes only."""

import os
import sys
from functools import cache
from typing import Any

from rondelle.base.resources import WORD_FONTS, word_font
from rondelle.base.worker_errors import BrokenInstallation

EM = 256
DEFAULT = next(iter(WORD_FONTS))
# Left to itself, Linux may pick a monospaced font for these scripts.
FALLBACKS = (*(f"Noto Sans {script}" for script in ("Arabic", "Hebrew", "Devanagari", "Thai")), "Noto Sans")
# Those of Linux, macOS and Windows.
BY_GLYPH_LANGUAGE = {
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Source Han Sans JP", "Hiragino Sans", "Yu Gothic", "Meiryo"),
    "zh": (
        "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "WenQuanYi Micro Hei",
        "PingFang SC", "Hiragino Sans GB", "Microsoft YaHei",
    ),
    "zh-hant": (
        "Noto Sans CJK TC", "Noto Sans TC", "Source Han Sans TC", "PingFang TC", "Heiti TC", "Microsoft JhengHei",
    ),
    "ko": ("Noto Sans CJK KR", "Noto Sans KR", "Source Han Sans KR", "Apple SD Gothic Neo", "Malgun Gothic"),
}  # fmt: skip
# On the built-in fonts' axis: regular, and bold.
WEIGHTS = {"Nunito": (500, 800), "Lexend": (400, 600)}
# Off Linux, only the native platform knows the system's fonts. FreeType gives the same weights on every Windows.
PLATFORMS = {"win32": "windows:fontengine=freetype", "darwin": "cocoa"}


@cache
def _start() -> tuple[Any, Any]:
    os.environ["QT_QPA_PLATFORM"] = PLATFORMS.get(sys.platform, "offscreen")
    os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)
    try:
        from PySide6 import QtGui
    except ImportError as error:
        raise BrokenInstallation(
            "Words cannot be drawn, because Qt lacks a system library ({detail}).",
            "Open Rondelle's window once: it offers to install what is missing.",
            detail=str(error),
        ) from error
    application = QtGui.QGuiApplication.instance() or QtGui.QGuiApplication([])
    for family in WORD_FONTS:
        QtGui.QFontDatabase.addApplicationFont(str(word_font(family)))
    return application, QtGui


def qt() -> Any:
    """The module QtGui."""
    return _start()[1]


def has_font(family: str) -> bool:
    return family.casefold() in map(str.casefold, qt().QFontDatabase.families())


def font(family: str = "", bold: bool = True, glyph_language: str = "") -> Any:
    first = family if family and has_font(family) else DEFAULT
    made = qt().QFont([first, DEFAULT, *BY_GLYPH_LANGUAGE.get(glyph_language, ()), *FALLBACKS])
    made.setPixelSize(EM)
    made.setHintingPreference(qt().QFont.HintingPreference.PreferNoHinting)
    made.setWeight(qt().QFont.Weight.Bold if bold else qt().QFont.Weight.Normal)
    if weights := WEIGHTS.get(first.title()):
        made.setVariableAxis(qt().QFont.Tag("wght"), weights[bold])
    return made
