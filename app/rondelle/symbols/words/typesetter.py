"""Set a word in lines, as outlines. Runs in worker processes only, since it starts Qt."""

import itertools
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any, NamedTuple

from PIL import Image

from rondelle.base import scripts
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.symbols.art import Lettering
from rondelle.symbols.model import Word
from rondelle.symbols.words import fonts, maths, readings, shaping
from rondelle.symbols.words.fonts import EM
from rondelle.symbols.words.shaping import UNWRAPPED, Run

# In ems. A longer phrase wraps; so does one in a script without spaces, whose single words are wider.
LONGEST_LINE, LONGEST_UNSPACED_LINE, LONGEST_WORD = 5.5, 7.5, 10
LINE_PITCH = 1.12
FRAME_ROOM, FRAME_LINE, FRAME_CORNER = 0.26, 0.045, 0.45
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
    """Return whether custom marks this text, as it does 6 or M. deck/checks/marks.py also compares shapes."""
    if text in ("N", "Z", "+", "×"):  # these turn into each other well before they are upside down
        return True
    flipped = [UPSIDE_DOWN.get(letter, "") for letter in reversed(text)]
    # A longer word turned over is no word, unless it is like MOM.
    could_mislead = len(text) <= 2 or text == text[::-1] or not any(map(str.isalpha, text))
    return could_mislead and all(flipped) and "".join(flipped) != text and flipped[0] != "0"


def can_draw(text: str, family: str = "") -> bool:
    return bool(_stacked(shaping.lines(text, fonts.font(family))))


def has_letters(text: str) -> bool:
    return not shaping.missing(text, fonts.font())


def advances(texts: Sequence[str], bold: bool, glyph_language: str) -> list[float]:
    """In ems."""
    font = fonts.font("", bold, glyph_language)
    return [shaping.advance(text, font) / EM for text in texts]


def undrawable(text: str) -> RondelleError:
    return RondelleError("“{text}” has nothing that can be drawn in outline.", "Use a picture for it.", text=text)


def typeset(word: Word, as_symbol: bool = True, bold: bool = True, marked: bool = False) -> Typeset:
    """As a symbol it wraps, and is underlined if it reads as something else upside down."""
    text, font = word.text, fonts.font(word.font, bold, word.glyph_language)
    wrapped = _wrapper(word, font)
    if not (lines := _stacked(wrapped(UNWRAPPED))):
        raise undrawable(text)
    natural = max(line.boundingRect().width() for line in lines)
    longest = LONGEST_UNSPACED_LINE if scripts.is_unspaced(text) else LONGEST_LINE if " " in text else LONGEST_WORD
    if as_symbol and natural > longest * EM:
        wrappings = [_stacked(wrapped(natural * share)) for share in (0.7, 0.6, 0.5, 0.4, 0.3, 0.22)]
        lines = min([lines, *wrappings], key=_bulk)
    if is_underlined := as_symbol and not word.is_maths and needs_underline(text):
        _mark(lines[-1], word)
    ink = _ink(lines) if as_symbol else None
    if marked and not is_underlined:
        _mark(lines[-1], word)
    if word.is_framed and len(lines) > 1:
        lines = [_framed(lines)]
    return _measured(word.spelling, lines, shaping.missing(text + word.reading, font), ink)


def _wrapper(word: Word, font: Any) -> Callable[[float], list[Run]]:
    """It gives the word's lines at any width."""
    paragraphs = word.text.split("\n")
    if word.reading:
        pieces = [[shaping.in_a_row(shaping.with_reading(*pair, font) for pair in pairs) for pairs in _phrases(word)]]
    elif word.is_maths:
        pieces = [[shaping.formula(terms, font) for terms in maths.words(text)] for text in paragraphs]
    elif scripts.is_unspaced(word.text):
        pieces = [
            [shaping.plain(piece, font) for piece in scripts.pieces(text, word.glyph_language)] for text in paragraphs
        ]
    else:
        return partial(shaping.lines, word.text, font)
    way = -1 if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in word.text) else 1
    return lambda width: [shaping.in_a_row(line[::way]) for runs in pieces for line in _filled(runs, width)]


def _phrases(word: Word) -> list[readings.Pairs]:
    """Its characters and their readings, in runs between which a line may break."""
    breaks = set(itertools.accumulate(map(len, scripts.pieces(word.spelling, word.glyph_language))))
    phrases: list[readings.Pairs] = [[]]
    pairs = readings.align(word.spelling, word.reading)
    for pair, end in zip(pairs, itertools.accumulate(len(characters) for characters, _ in pairs)):
        phrases[-1].append(pair)
        phrases += [[]] * (end in breaks)
    return [phrase for phrase in phrases if phrase]


def _filled(runs: Sequence[Run], width: float) -> list[list[Run]]:
    lines: list[list[Run]] = []
    for run in runs:
        if lines and sum(each.advance for each in lines[-1]) + run.advance <= width:
            lines[-1].append(run)
        else:
            lines.append([run])
    return lines


def _stacked(runs: Sequence[Run]) -> list[Any]:
    """Centred, one under the other."""
    lines: list[Any] = []
    for path in (run.path for run in runs if not run.path.isEmpty()):
        path = path.translated(-path.boundingRect().center().x(), len(lines) * LINE_PITCH * EM)
        if lines and (overlap := lines[-1].boundingRect().bottom() + EM / 16 - path.boundingRect().top()) > 0:
            path.translate(0, overlap)
        lines.append(path)
    return lines


def _framed(lines: list[Any]) -> Any:
    """Where colour cannot tell a phrase's lines from its neighbours, a line around them does."""
    whole = fonts.qt().QPainterPath()
    for room in (FRAME_ROOM, FRAME_ROOM + FRAME_LINE):
        whole = whole.toReversed()  # so that the inner one is a hole
        corner = (FRAME_CORNER + room - FRAME_ROOM) * EM
        whole.addRoundedRect(_bounds(lines).adjusted(-room * EM, -room * EM, room * EM, room * EM), corner, corner)
    for line in lines:
        whole.addPath(line)
    return whole


def _mark(line: Any, word: Word) -> None:
    ink = line.boundingRect()
    if any(letter.isalnum() and ord(letter) < PAST_CYRILLIC for letter in word.text) and not word.is_maths:
        line.addRoundedRect(ink.left(), ink.bottom() + 0.08 * EM, ink.width(), 0.1 * EM, 12, 12)
    else:  # a line would turn < into ≤, 二 into 三, and a fraction into another
        line.addEllipse(ink.center().x() - 0.065 * EM, ink.bottom() + 0.14 * EM, 0.13 * EM, 0.13 * EM)


def _ink(lines: list[Any]) -> Image.Image:
    qt, whole = fonts.qt(), _bounds(lines)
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


def _bulk(lines: list[Any]) -> float:
    widest = max(line.boundingRect().width() for line in lines)
    return float(abs(complex(widest, 1.6 * len(lines) * EM)))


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
        Lettering.of(tuple(steps), text, round(EM / height, 4)),
        width / height,
        -top / height,
        tuple(boxes),
        missing,
        ink,
    )
