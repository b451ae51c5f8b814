"""Start Qt and choose fonts. This is for worker processes only, and Qt is not imported until it is needed."""

import ctypes
import os
import sys
from functools import cache
from typing import Any

from rondelle.base import font_files
from rondelle.base.font_files import JOINED_FONT, READERS_FONT, USUAL_FONT
from rondelle.base.worker_errors import BrokenInstallation

EM = 256  # the type size at which everything is shaped, in Qt's pixels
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
# Beside a font with serifs, these come first.
SERIF_BY_GLYPH_LANGUAGE = {
    "ja": ("Noto Serif CJK JP", "Noto Serif JP", "Hiragino Mincho ProN", "Yu Mincho"),
    "zh": ("Noto Serif CJK SC", "Noto Serif SC", "Songti SC"),
    "zh-hant": ("Noto Serif CJK TC", "Noto Serif TC", "Songti TC"),
    "ko": ("Noto Serif CJK KR", "Noto Serif KR", "AppleMyungjo"),
}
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
    for built_in in font_files.BUILT_IN:
        QtGui.QFontDatabase.addApplicationFont(str(built_in.path))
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
    return family.title() in (READERS_FONT, JOINED_FONT)


def tag(name: str) -> Any:
    """Return the QFont.Tag for an axis or a feature of a font, such as "wght". This does not start Qt."""
    from PySide6 import QtGui

    try:
        return QtGui.QFont.Tag(name)
    except TypeError:
        return fill_tag(QtGui.QFont.Tag(), name)


def fill_tag(empty: Any, name: str) -> Any:
    """Write the name into an empty QFont.Tag, which in C++ is one 32-bit number, and return that.

    PySide6 6.8.0 can make no other, and is the last that runs on Arm Linux before glibc 2.39.
    """
    import shiboken6

    address, *_ = shiboken6.getCppPointer(empty)
    ctypes.c_uint32.from_address(address).value = int.from_bytes(name.encode("ascii"), "big")
    return empty


def make_font(family: str = "", bold: bool = True, glyph_language: str = "") -> Any:
    """Return a QFont of this family, or else of the default one. Other fonts stand in for letters that it lacks."""
    if not family or not has_font(family):
        family = USUAL_FONT
    built_in = font_files.find(family)
    for_characters = BY_GLYPH_LANGUAGE.get(glyph_language, ())
    if built_in and built_in.has_serifs:
        for_characters = (*SERIF_BY_GLYPH_LANGUAGE.get(glyph_language, ()), *for_characters)
    if built_in and not built_in.weights:  # Qt would smear its one weight to make it bold
        bold = False

    QFont = qt().QFont
    font = QFont([family, USUAL_FONT, *for_characters, *FALLBACKS])
    font.setPixelSize(EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    if built_in and built_in.weights:
        regular_weight, bold_weight = built_in.weights
        font.setVariableAxis(tag("wght"), bold_weight if bold else regular_weight)
    return font
