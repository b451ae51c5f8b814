"""Shape text in any script into Qt's outlines: plain, with a reading above it, or as maths.

Qt is imported late, so its objects are typed as `Any`. A `font` is a QFont, and y points down.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rondelle.symbols.words import maths
from rondelle.symbols.words.fonts import EM, qt

UNWRAPPED = 1e6  # a width that no line reaches
FIRST_EMOJI = 0x1F300
LINE_SEPARATOR = "\u2028"  # QTextLayout breaks at this, and not at a newline
INKLESS_CATEGORIES = (
    "Cc",
    "Cf",
    "Zs",
    "Mn",
)  # Unicode's controls, formats, spaces and combining marks

# In ems:
READING_SIZE = 0.48
READING_RISE = 1.06
READING_ROOM = 0.1  # between two readings
SCRIPT_SIZE = 0.64
POWER_RISE = 0.4
INDEX_DROP = 0.16
FRACTION_SIZE = 0.88
FRACTION_AXIS = 0.33  # the height of its bar above the baseline
FRACTION_BAR = 0.085  # thickness
FRACTION_GAP = 0.12  # above and below the bar
FRACTION_ROOM = 0.125  # the bar is this much wider than the numbers, and the whole fraction as much again


class Run(NamedTuple):
    """Shaped text on one line. Its baseline starts at the origin."""

    path: Any  # a QPainterPath
    advance: float  # how far to the right the next run starts


def shape_lines(text: str, font: Any, width: float = UNWRAPPED) -> list[Run]:
    """Return a run for each line of a text, which Qt wraps between words at this width."""
    option = qt().QTextOption()
    option.setWrapMode(qt().QTextOption.WrapMode.WordWrap)
    alignments = type(option.alignment())  # the enum is in QtCore, which is not at hand
    option.setAlignment(alignments.AlignLeft | alignments.AlignAbsolute)
    layout = qt().QTextLayout(_decompose_missing_letters(text, font).replace("\n", LINE_SEPARATOR), font)
    layout.setTextOption(option)

    layout.beginLayout()
    line = layout.createLine()
    while line.isValid():
        line.setLineWidth(width)
        line = layout.createLine()
    layout.endLayout()
    return [_outline_line(layout.lineAt(number)) for number in range(layout.lineCount())]


def _outline_line(line: Any) -> Run:
    """Return the outlines of a QTextLine's glyphs, which may come from several fonts."""
    path = qt().QPainterPath()
    for glyphs in line.glyphRuns():
        font_face = glyphs.rawFont()
        for glyph, position in zip(glyphs.glyphIndexes(), glyphs.positions()):
            path.addPath(font_face.pathForGlyph(glyph).translated(position))
    return Run(path.translated(0, -line.ascent()), line.horizontalAdvance())


def shape_plain(text: str, font: Any) -> Run:
    """Return one line of text as a run. Its advance includes any spaces at its end."""
    line = shape_lines(text, font)[0]
    return Run(line.path, advance(text, font))


def advance(text: str, font: Any) -> float:
    """Return how much of a line a text takes up."""
    metrics = qt().QFontMetricsF(font)
    return float(metrics.horizontalAdvance(_decompose_missing_letters(text, font)))


def missing_characters(text: str, font: Any) -> str:
    """Return each character of a text that no font has an outline for, once."""
    metrics = qt().QFontMetrics(font)
    missing = ""
    for character in dict.fromkeys(_decompose_missing_letters(text, font)):
        if unicodedata.category(character) in INKLESS_CATEGORIES:
            continue
        is_emoji = ord(character) >= FIRST_EMOJI and not character.isalpha()  # fonts hold those as coloured pictures
        is_blank_sign = unicodedata.category(character) == "So" and shape_plain(character, font).path.isEmpty()
        if is_emoji or is_blank_sign or not metrics.inFontUcs4(ord(character)):
            missing += character
    return missing


def is_in_one_font(text: str, font: Any) -> bool:
    """Return whether the font itself has every letter and digit of a text, with no help from others."""
    font_face = qt().QRawFont.fromFont(font)
    for character in _decompose_missing_letters(text, font):
        if character.isalnum() and not font_face.supportsCharacter(ord(character)):
            return False
    return True


def join_runs(runs: Iterable[Run]) -> Run:
    """Return the runs side by side, from left to right."""
    path = qt().QPainterPath()
    x = 0.0
    for run in runs:
        path.addPath(run.path.translated(x, 0))
        x += run.advance
    return Run(path, x)


def shape_with_reading(text: str, reading: str, font: Any) -> Run:
    """Return a text with its reading, if it has one, small and centred above it."""
    below = shape_plain(text, font)
    if not reading:
        return below
    above = _scale(shape_plain(reading, font), READING_SIZE, down=-READING_RISE * EM)
    width = max(below.advance, above.advance + READING_ROOM * EM)
    return _centre_together([below, above], width)


def shape_formula(terms: Sequence[maths.Term], font: Any) -> Run:
    """Return terms side by side, with fractions stacked, powers raised and indices lowered."""
    return join_runs(_shape_term(term, font) for term in terms)


def _shape_term(term: maths.Term, font: Any) -> Run:
    if isinstance(term, maths.Fraction):
        return _shape_fraction(term, font)
    if isinstance(term, maths.Script):
        drop = -POWER_RISE if term.is_raised else INDEX_DROP
        return _scale(shape_formula(term.terms, font), SCRIPT_SIZE, down=drop * EM)
    return shape_plain(term, font)


def _shape_fraction(fraction: maths.Fraction, font: Any) -> Run:
    above = _scale(shape_formula(fraction.top, font), FRACTION_SIZE)
    below = _scale(shape_formula(fraction.bottom, font), FRACTION_SIZE)
    axis = -FRACTION_AXIS * EM
    clearance = (FRACTION_BAR / 2 + FRACTION_GAP) * EM
    above.path.translate(0, axis - clearance - above.path.boundingRect().bottom())
    below.path.translate(0, axis + clearance - below.path.boundingRect().top())

    length = max(above.advance, below.advance) + FRACTION_ROOM * EM
    thickness = FRACTION_BAR * EM
    bar = qt().QPainterPath()
    bar.addRoundedRect(0, axis - thickness / 2, length, thickness, thickness / 2, thickness / 2)
    return _centre_together([above, Run(bar, length), below], length + FRACTION_ROOM * EM)


def _scale(run: Run, zoom: float, down: float = 0.0) -> Run:
    """Return a run scaled about its origin, and then moved down."""
    transform = qt().QTransform(zoom, 0, 0, zoom, 0, down)
    return Run(transform.map(run.path), run.advance * zoom)


def _centre_together(runs: Iterable[Run], width: float) -> Run:
    """Return one run of this width, with each of the runs centred in it at its own height."""
    path = qt().QPainterPath()
    for run in runs:
        path.addPath(run.path.translated((width - run.advance) / 2, 0))
    return Run(path, width)


def _decompose_missing_letters(text: str, font: Any) -> str:
    """Return the text with each letter that the font lacks, such as pinyin's ǚ, spelt as a base and its accents.

    Qt then builds it from the font's own parts. Otherwise it would borrow the letter from a font that looks different.
    """
    if text.isascii():
        return text
    font_face = qt().QRawFont.fromFont(font)

    def decompose_if_missing(letter: str) -> str:
        parts = unicodedata.normalize("NFD", letter)
        has_the_parts = all(font_face.supportsCharacter(ord(part)) for part in parts)
        if has_the_parts and not font_face.supportsCharacter(ord(letter)):
            return parts
        return letter

    return "".join(map(decompose_if_missing, text))
