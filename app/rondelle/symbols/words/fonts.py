"""Start Qt and choose fonts. This is for worker processes only, and Qt is not imported until it is needed."""

import os
import sys
from functools import cache
from typing import Any

from rondelle.base.resources import JOINED_FONT, WORD_FONTS, word_font
from rondelle.base.worker_errors import BrokenInstallation

EM = 256  # the type size at which everything is shaped, in Qt's pixels
DEFAULT = next(iter(WORD_FONTS))
# Left to itself, Linux may pick a monospaced font for these scripts.
FALLBACKS = (*(f"Noto Sans {script}" for script in ("Arabic", "Hebrew", "Devanagari", "Thai")), "Noto Sans")
# The fonts that draw Chinese characters in each language's own way, on Linux, macOS and Windows.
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
# The built-in fonts are variable. These are values on their weight axis.
REGULAR_WEIGHTS = {"Nunito": 500, "Lexend": 400, JOINED_FONT: 500}
BOLD_WEIGHTS = {"Nunito": 800, "Lexend": 600, JOINED_FONT: 700}
# Off Linux, only the native platform knows the system's fonts. FreeType gives the same weights on every Windows.
PLATFORMS = {"win32": "windows:fontengine=freetype", "darwin": "cocoa"}


@cache
def _start() -> tuple[Any, Any]:
    """Start Qt without a window. Return its application, which the cache keeps alive, and the module QtGui."""
    os.environ["QT_QPA_PLATFORM"] = PLATFORMS.get(sys.platform, "offscreen")
    os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)
    try:
        from PySide6 import QtGui
    except ImportError as error:
        raise BrokenInstallation(
            "Words cannot be drawn, because Qt lacks a system library ({detail}).",
            "Install what is missing with your system's package manager, and start Rondelle again.",
            detail=str(error),
        ) from error
    application = QtGui.QGuiApplication.instance() or QtGui.QGuiApplication([])
    for family in WORD_FONTS:
        QtGui.QFontDatabase.addApplicationFont(str(word_font(family)))
    return application, QtGui


def qt() -> Any:
    """Return the module QtGui, with Qt started. Raise if it cannot be loaded."""
    _, qt_gui = _start()
    return qt_gui


def has_font(family: str) -> bool:
    """Return whether a font family is installed or built in."""
    return family.casefold() in map(str.casefold, qt().QFontDatabase.families())


def shows_capital_i(family: str) -> bool:
    """Return whether a built-in font has bars on its capital I, which tell that from l and 1. This needs no Qt."""
    return family.title() in ("Lexend", JOINED_FONT)


def make_font(family: str = "", bold: bool = True, glyph_language: str = "") -> Any:
    """Return a QFont of this family, or else of the default one. Other fonts stand in for letters that it lacks."""
    if not family or not has_font(family):
        family = DEFAULT
    QFont = qt().QFont
    font = QFont([family, DEFAULT, *BY_GLYPH_LANGUAGE.get(glyph_language, ()), *FALLBACKS])
    font.setPixelSize(EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    weights = BOLD_WEIGHTS if bold else REGULAR_WEIGHTS
    if family.title() in weights:
        font.setVariableAxis(QFont.Tag("wght"), weights[family.title()])
    return font
