"""Mark which way up a word is, as dice and lottery balls do with 6 and 9. deck/settle/marks.py decides which."""

from typing import Any

from rondelle.symbols.model import Word
from rondelle.symbols.words.fonts import EM

PAST_CYRILLIC = 0x530  # Latin, Greek and Cyrillic letters come before this code point
SIGNS_WITH_DOTS = "シツソン"  # a dot under one of these would pass for another of its strokes

# In ems:
LINE_GAP = 0.08
LINE_THICKNESS = 0.1
LINE_CORNER = 12 / EM
DOT_GAP = 0.14
DOT_DIAMETER = 0.13


def add_mark(line: Any, word: Word) -> None:
    """Add an underline to the QPainterPath of a word's last line, or a dot where a line would change its meaning.

    A line would turn < into ≤, 二 into 三, and a fraction into another.
    """
    ink = line.boundingRect()
    has_european_letters_or_digits = any(each.isalnum() and ord(each) < PAST_CYRILLIC for each in word.text)
    if word.text in SIGNS_WITH_DOTS or (has_european_letters_or_digits and not word.is_maths):
        corner = LINE_CORNER * EM
        line.addRoundedRect(ink.left(), ink.bottom() + LINE_GAP * EM, ink.width(), LINE_THICKNESS * EM, corner, corner)
    else:
        diameter = DOT_DIAMETER * EM
        line.addEllipse(ink.center().x() - diameter / 2, ink.bottom() + DOT_GAP * EM, diameter, diameter)
