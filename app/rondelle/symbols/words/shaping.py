"""Text in any script to Qt's outlines: plain, with its reading above it, or as maths."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rondelle.symbols.words import maths
from rondelle.symbols.words.fonts import EM, qt

UNWRAPPED = 1e6  # a width that no line reaches
FIRST_EMOJI = 0x1F300
# In ems:
READING_SIZE, READING_RISE, READING_ROOM = 0.48, 1.06, 0.1
SCRIPT_SIZE, POWER_RISE, INDEX_DROP = 0.64, 0.4, 0.16
FRACTION_SIZE, FRACTION_AXIS, FRACTION_BAR, FRACTION_GAP = 0.88, 0.33, 0.085, 0.12


class Run(NamedTuple):
    """It starts at the origin, on its baseline."""

    path: Any
    advance: float


def lines(text: str, font: Any, width: float = UNWRAPPED) -> list[Run]:
    option = qt().QTextOption()
    option.setWrapMode(qt().QTextOption.WrapMode.WordWrap)
    option.setAlignment(type(option.alignment()).AlignLeft | type(option.alignment()).AlignAbsolute)
    layout = qt().QTextLayout(_from_own_accents(text, font).replace("\n", "\u2028"), font)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()

    runs = []
    for line in map(layout.lineAt, range(layout.lineCount())):
        path = qt().QPainterPath()
        for glyphs in line.glyphRuns():
            font_face = glyphs.rawFont()
            for glyph, position in zip(glyphs.glyphIndexes(), glyphs.positions()):
                path.addPath(font_face.pathForGlyph(glyph).translated(position))
        runs.append(Run(path.translated(0, -line.ascent()), line.horizontalAdvance()))
    return runs


def plain(text: str, font: Any) -> Run:
    return Run(lines(text, font)[0].path, advance(text, font))


def advance(text: str, font: Any) -> float:
    return float(qt().QFontMetricsF(font).horizontalAdvance(_from_own_accents(text, font)))


def missing(text: str, font: Any) -> str:
    """The characters that no font has."""
    metrics, letters = qt().QFontMetrics(font), dict.fromkeys(_from_own_accents(text, font))
    drawn = (letter for letter in letters if unicodedata.category(letter) not in ("Cc", "Cf", "Zs", "Mn"))
    return "".join(letter for letter in drawn if not metrics.inFontUcs4(ord(letter)) or _is_emoji(letter))


def in_a_row(runs: Iterable[Run]) -> Run:
    path, x = qt().QPainterPath(), 0.0
    for run in runs:
        path.addPath(run.path.translated(x, 0))
        x += run.advance
    return Run(path, x)


def with_reading(text: str, reading: str, font: Any) -> Run:
    below = plain(text, font)
    if not reading:
        return below
    above = _scaled(plain(reading, font), READING_SIZE, -READING_RISE * EM)
    return _stacked([below, above], max(below.advance, above.advance + READING_ROOM * EM))


def formula(terms: Sequence[maths.Term], font: Any) -> Run:
    return in_a_row(_term(term, font) for term in terms)


def _term(term: maths.Term, font: Any) -> Run:
    match term:
        case maths.Script(inner, is_raised):
            return _scaled(formula(inner, font), SCRIPT_SIZE, (-POWER_RISE if is_raised else INDEX_DROP) * EM)
        case maths.Fraction(top, bottom):
            above, below = (_scaled(formula(part, font), FRACTION_SIZE) for part in (top, bottom))
            axis, clear = -FRACTION_AXIS * EM, (FRACTION_BAR / 2 + FRACTION_GAP) * EM
            above.path.translate(0, axis - clear - above.path.boundingRect().bottom())
            below.path.translate(0, axis + clear - below.path.boundingRect().top())
            bar, length, thickness = qt().QPainterPath(), max(above.advance, below.advance) + EM / 8, FRACTION_BAR * EM
            bar.addRoundedRect(0, axis - thickness / 2, length, thickness, thickness / 2, thickness / 2)
            return _stacked([above, Run(bar, length), below], length + EM / 8)
    return plain(term, font)


def _scaled(run: Run, zoom: float, down: float = 0.0) -> Run:
    return Run(qt().QTransform(zoom, 0, 0, zoom, 0, down).map(run.path), run.advance * zoom)


def _stacked(runs: Iterable[Run], width: float) -> Run:
    path = qt().QPainterPath()
    for run in runs:
        path.addPath(run.path.translated((width - run.advance) / 2, 0))
    return Run(path, width)


def _from_own_accents(text: str, font: Any) -> str:
    """A letter that the font lacks, such as pinyin's ǚ, is built of the font's parts, and not borrowed from another."""
    if text.isascii():
        return text
    font_face = qt().QRawFont.fromFont(font)

    def built(letter: str) -> str:
        parts = unicodedata.normalize("NFD", letter)
        can_build = all(font_face.supportsCharacter(ord(part)) for part in parts)
        return parts if can_build and not font_face.supportsCharacter(ord(letter)) else letter

    return "".join(map(built, text))


def _is_emoji(letter: str) -> bool:
    return ord(letter) >= FIRST_EMOJI and not letter.isalpha()
