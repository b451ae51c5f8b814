"""Shape text in any script into outlines. Runs in worker processes only, since it starts Qt."""

import os
import sys
import unicodedata
from functools import cache, reduce
from typing import Any, NamedTuple

from PIL import Image

from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.base.resources import word_font
from rondelle.symbols.art import Lettering

EM = 256
LONGEST_LINE = 5.5  # in ems; longer phrases wrap
LONGEST_WORD = 10  # in ems; scripts written without spaces wrap only past this
# Left to itself, Linux may pick a monospaced font for these scripts.
FALLBACKS = (*(f"Noto Sans {script}" for script in ("Arabic", "Hebrew", "Devanagari", "Thai")), "Noto Sans")
LINE_PITCH = 1.12
UNWRAPPED = 1e6  # a width that no line reaches
FIRST_EMOJI = 0x1F300
PAST_CYRILLIC = 0x530
INK_SIDE = 160
UPSIDE_DOWN = dict(zip("69nubqdpMWmw<>()", "96unqbpdWMwm><)(")) | {same: same for same in "018oszxlHINOSXZ+-=×÷:/ "}


class Typeset(NamedTuple):
    lettering: Lettering
    aspect: float  # width over height
    baseline: float  # of the first line, as a share of the height
    lines: tuple[Box, ...]  # of ink, within the lettering's square
    missing: str  # characters that no font has
    ink: Image.Image | None  # a symbol's opacity, without the mark that was asked for


def needs_underline(text: str) -> bool:
    """By custom, whatever else is in the deck: it would be misread, as 6 or M is. deck/marks.py goes by shapes."""
    if text in ("N", "Z", "+", "×"):  # these turn into each other well before they are upside down
        return True
    flipped = [UPSIDE_DOWN.get(letter, "") for letter in reversed(text)]
    # A longer word turned over is no word, unless it is like MOM.
    could_mislead = len(text) <= 2 or text == text[::-1] or not any(map(str.isalpha, text))
    return could_mislead and all(flipped) and "".join(flipped) != text and flipped[0] != "0"


@cache
def _start() -> tuple[Any, Any, str]:
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    else:  # there, only the native platform knows the system's fonts
        os.environ.pop("QT_QPA_PLATFORM", None)
        os.environ["QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM"] = "1"
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)
    try:
        from PySide6 import QtGui
    except ImportError as error:
        raise RondelleError(
            "Words cannot be drawn, because Qt lacks a system library ({detail}).",
            "Open Rondelle's window once: it offers to install what is missing.",
            detail=str(error),
        ) from error
    application = QtGui.QGuiApplication.instance() or QtGui.QGuiApplication([])
    own = QtGui.QFontDatabase.addApplicationFont(str(word_font()))
    return application, QtGui, QtGui.QFontDatabase.applicationFontFamilies(own)[0]


def has_font(family: str) -> bool:
    return family.casefold() in map(str.casefold, _start()[1].QFontDatabase.families())


def can_draw(text: str, family: str = "") -> bool:
    return bool(_lines(text, _font(family, bold=True), UNWRAPPED)[0])


def undrawable(text: str) -> RondelleError:
    return RondelleError("“{text}” has nothing that can be drawn in outline.", "Use a picture for it.", text=text)


def typeset(text: str, family: str = "", as_symbol: bool = True, bold: bool = True, marked: bool = False) -> Typeset:
    """As a symbol it wraps, and is underlined if it reads as something else upside down."""
    font = _font(family, bold)
    lines, missing = _lines(text, font, UNWRAPPED)
    if not lines:
        raise undrawable(text)
    natural = max(line.boundingRect().width() for line in lines)
    if as_symbol and natural > (LONGEST_LINE if " " in text else LONGEST_WORD) * EM:
        wrappings = [_lines(text, font, natural * share)[0] for share in (0.7, 0.6, 0.5, 0.4, 0.3, 0.22)]
        lines = min([lines, *wrappings], key=_bulk)
    if is_underlined := as_symbol and needs_underline(text):
        _mark(lines[-1], text)
    ink = _ink(lines) if as_symbol else None
    if marked and not is_underlined:
        _mark(lines[-1], text)
    return _measured(text, lines, missing, ink)


def _mark(line: Any, text: str) -> None:
    ink = line.boundingRect()
    if any(letter.isalnum() and ord(letter) < PAST_CYRILLIC for letter in text):
        line.addRoundedRect(ink.left(), ink.bottom() + 0.08 * EM, ink.width(), 0.1 * EM, 12, 12)
    else:  # a line would turn < into ≤, and 二 into 三
        line.addEllipse(ink.center().x() - 0.065 * EM, ink.bottom() + 0.14 * EM, 0.13 * EM, 0.13 * EM)


def _ink(lines: list[Any]) -> Image.Image:
    qt, whole = _start()[1], _bounds(lines)
    zoom = INK_SIDE / max(whole.width(), whole.height(), 1)
    size = round(whole.width() * zoom) + 4, round(whole.height() * zoom) + 4
    image = qt.QImage(*size, qt.QImage.Format.Format_Alpha8)
    image.fill(0)
    with qt.QPainter(image) as painter:
        painter.setRenderHint(qt.QPainter.RenderHint.Antialiasing)
        painter.setTransform(qt.QTransform(zoom, 0, 0, zoom, 2 - whole.left() * zoom, 2 - whole.top() * zoom))
        for line in map(qt.QPainterPath, lines):
            line.setFillRule(type(line.fillRule()).WindingFill)
            painter.fillPath(line, qt.QColor("black"))
    return Image.frombytes("L", size, bytes(image.constBits()), "raw", "L", image.bytesPerLine())


def _bounds(lines: list[Any]) -> Any:
    return reduce(lambda whole, line: whole.united(line.boundingRect()), lines, lines[0].boundingRect())


def _font(family: str, bold: bool) -> Any:
    _, qt, default = _start()
    font = qt.QFont([family or default, default, *FALLBACKS])
    font.setPixelSize(EM)
    font.setHintingPreference(qt.QFont.HintingPreference.PreferNoHinting)
    font.setWeight(qt.QFont.Weight.Bold if bold else qt.QFont.Weight.Normal)
    if not family or not has_font(family):
        font.setVariableAxis(qt.QFont.Tag("wght"), 800 if bold else 500)
    return font


def _bulk(lines: list[Any]) -> float:
    widest = max(line.boundingRect().width() for line in lines)
    return float(abs(complex(widest, 1.6 * len(lines) * EM)))


def _lines(text: str, font: Any, width: float) -> tuple[list[Any], str]:
    """The outlines of each line, centred; and the characters that are missing."""
    qt = _start()[1]
    option = qt.QTextOption()
    option.setWrapMode(qt.QTextOption.WrapMode.WordWrap)
    layout = qt.QTextLayout(text.replace("\n", "\u2028"), font)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()

    paths: list[Any] = []
    lacking = False
    for number in range(layout.lineCount()):
        line, path = layout.lineAt(number), qt.QPainterPath()
        for run in line.glyphRuns():
            face = run.rawFont()
            for glyph, position in zip(run.glyphIndexes(), run.positions()):
                outline = face.pathForGlyph(glyph)
                lacking |= glyph == 0 or not face.familyName()
                path.addPath(outline.translated(position))
        if not path.isEmpty():
            path.translate(-path.boundingRect().center().x(), len(paths) * LINE_PITCH * EM - line.ascent())
            if paths and (overlap := paths[-1].boundingRect().bottom() + EM / 16 - path.boundingRect().top()) > 0:
                path.translate(0, overlap)
            paths.append(path)
    metrics = qt.QFontMetrics(font)
    drawn = (letter for letter in dict.fromkeys(text) if unicodedata.category(letter) not in ("Cc", "Cf", "Zs", "Mn"))
    missing = "".join(letter for letter in drawn if not metrics.inFontUcs4(ord(letter)) or ord(letter) >= FIRST_EMOJI)
    return paths, missing or (text if lacking else "")


def _measured(text: str, lines: list[Any], missing: str, ink: Image.Image | None) -> Typeset:
    inks, whole = [line.boundingRect() for line in lines], _bounds(lines)
    left, top, width, height = whole.left(), whole.top(), max(whole.width(), 1), max(whole.height(), 1)
    steps: list[tuple] = []
    for line in lines:
        for element in map(line.elementAt, range(line.elementCount())):
            point = round((element.x - left) / width, 4), round((element.y - top) / height, 4)
            if element.isMoveTo() or element.isLineTo() or element.isCurveTo():
                steps.append(("M" if element.isMoveTo() else "L" if element.isLineTo() else "C", *point))
            else:
                steps[-1] += point
    boxes = [
        Box((i.left() - left) / width, (i.top() - top) / height, i.width() / width, i.height() / height) for i in inks
    ]
    return Typeset(
        Lettering.of(tuple(steps), text.replace("\n", " "), round(EM / height, 4)),
        width / height,
        -top / height,
        tuple(boxes),
        missing,
        ink,
    )
