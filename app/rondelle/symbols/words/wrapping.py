"""Break a word or a phrase into centred lines. A *line* here is a QPainterPath that is already in its place."""

import itertools
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rondelle.base import scripts
from rondelle.symbols.model import Word
from rondelle.symbols.words import maths, readings, shaping
from rondelle.symbols.words.fonts import EM
from rondelle.symbols.words.shaping import UNWRAPPED, Run

# In ems. Text that is wider than these is wrapped.
LONGEST_PHRASE = 5.5
LONGEST_UNSPACED_PHRASE = 7.5  # in a script without spaces, where one word may well be that wide
LONGEST_WORD = 10
LINE_PITCH = 1.12  # from one baseline to the next
LEAST_LINE_GAP = 0.0625  # between the ink of two lines
COUNTED_LINE_HEIGHT = 1.6  # in comparing wrappings. It is more than the pitch, which favours fewer lines.
TRIED_WIDTHS = (0.7, 0.6, 0.5, 0.4, 0.3, 0.22)  # as shares of the unwrapped width
RIGHT_TO_LEFT = ("R", "AL")  # Unicode's bidirectional classes


def break_into_lines(word: Word, font: Any, may_wrap: bool) -> list[Any]:
    """Return a word's lines, which are none if it has no ink. If it `may_wrap`, long text is made compact."""
    runs_at_width = _make_wrapper(word, font)
    unwrapped = stack_lines(runs_at_width(UNWRAPPED))
    if not unwrapped or not may_wrap:
        return unwrapped
    width = _width(unwrapped)
    if width <= _longest_line(word.text) * EM:
        return unwrapped
    wrappings = [stack_lines(runs_at_width(width * share)) for share in TRIED_WIDTHS]
    return min([unwrapped, *wrappings], key=_diagonal)


def stack_lines(runs: Sequence[Run]) -> list[Any]:
    """Return the runs that have ink as lines, centred one under the other."""
    lines: list[Any] = []
    for run in runs:
        if run.path.isEmpty():
            continue
        line = run.path.translated(-run.path.boundingRect().center().x(), len(lines) * LINE_PITCH * EM)
        if lines:  # a reading or a fraction may need more than the pitch
            overlap = lines[-1].boundingRect().bottom() + LEAST_LINE_GAP * EM - line.boundingRect().top()
            if overlap > 0:
                line.translate(0, overlap)
        lines.append(line)
    return lines


def _longest_line(text: str) -> float:
    """Return the width, in ems, from which this text is wrapped."""
    if scripts.is_unspaced(text):
        return LONGEST_UNSPACED_PHRASE
    if " " in text:
        return LONGEST_PHRASE
    return LONGEST_WORD


def _width(lines: list[Any]) -> float:
    return float(max(line.boundingRect().width() for line in lines))


def _diagonal(lines: list[Any]) -> float:
    """Return the diagonal of a block of lines. The shorter it is, the larger the text can be on a card."""
    height = COUNTED_LINE_HEIGHT * len(lines) * EM
    return abs(complex(_width(lines), height))


def _make_wrapper(word: Word, font: Any) -> Callable[[float], list[Run]]:
    """Return a function that gives the word as a run for each line, at any width. Qt itself wraps ordinary text."""
    if not (word.reading or word.is_maths or scripts.is_unspaced(word.text)):
        return partial(shaping.shape_lines, word.text, font)
    if word.reading:
        paragraphs = [_shape_with_readings(word, font)]
    else:
        paragraphs = [_shape_pieces(text, word, font) for text in word.text.split("\n")]
    is_right_to_left = any(unicodedata.bidirectional(letter) in RIGHT_TO_LEFT for letter in word.text)

    def runs_at_width(width: float) -> list[Run]:
        runs = []
        for pieces in paragraphs:
            for line in _fill_lines(pieces, width):
                runs.append(shaping.join_runs(reversed(line) if is_right_to_left else line))
        return runs

    return runs_at_width


def _shape_pieces(paragraph: str, word: Word, font: Any) -> list[Run]:
    """Return a paragraph of maths, or of a script without spaces, in pieces between which a line may break."""
    if word.is_maths:
        return [shaping.shape_formula(terms, font) for terms in maths.unbreakable_runs(paragraph)]
    return [shaping.shape_plain(piece, font) for piece in scripts.pieces(paragraph, word.glyph_language)]


def _shape_with_readings(word: Word, font: Any) -> list[Run]:
    """Return a word with its reading above it, in pieces between which a line may break."""
    piece_lengths = map(len, scripts.pieces(word.spelling, word.glyph_language))
    allowed_breaks = set(itertools.accumulate(piece_lengths))
    pieces: list[list[Run]] = [[]]
    position = 0
    for characters, reading in readings.align(word.spelling, word.reading):
        pieces[-1].append(shaping.shape_with_reading(characters, reading, font))
        position += len(characters)
        if position in allowed_breaks:
            pieces.append([])
    return [shaping.join_runs(runs) for runs in pieces if runs]


def _fill_lines(pieces: Sequence[Run], width: float) -> list[list[Run]]:
    """Return the pieces in lines, each of which takes as many as fit."""
    lines: list[list[Run]] = []
    for piece in pieces:
        if lines and sum(each.advance for each in lines[-1]) + piece.advance <= width:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return lines
