"""Mark which way up a word is, as dice and lottery balls do with 6 and 9."""

from typing import Any

from rondelle.symbols.model import Word
from rondelle.symbols.words.fonts import EM

# What each character reads as upside down.
UPSIDE_DOWN = {
    **dict(zip("69nubqdpMWmw<>()", "96unqbpdWMwm><)(")),
    **{same: same for same in "018oszxlHINOSXZ+-=×÷:/ "},
}
ALWAYS_MARKED = ("N", "Z", "+", "×")  # these turn into each other well before they are upside down
PAST_CYRILLIC = 0x530  # Latin, Greek and Cyrillic letters come before this code point

# In ems:
LINE_GAP = 0.08
LINE_THICKNESS = 0.1
LINE_CORNER = 12 / EM
DOT_GAP = 0.14
DOT_DIAMETER = 0.13


def needs_underline(text: str) -> bool:
    """Return whether a text reads as another upside down, as 6 and M do.

    This goes by the text alone. `deck/checks/marks.py` also compares the shapes of a deck's words with each other.
    """
    if text in ALWAYS_MARKED:
        return True
    if not all(character in UPSIDE_DOWN for character in text):
        return False
    upside_down = "".join(UPSIDE_DOWN[character] for character in reversed(text))
    if upside_down == text or upside_down.startswith("0"):  # no number starts with 0
        return False
    # A longer word upside down is no word, unless it is a palindrome such as MOM.
    has_letters = any(character.isalpha() for character in text)
    return len(text) <= 2 or text == text[::-1] or not has_letters


def add_mark(line: Any, word: Word) -> None:
    """Add an underline to the QPainterPath of a word's last line, or a dot where a line would change its meaning.

    A line would turn < into ≤, 二 into 三, and a fraction into another.
    """
    ink = line.boundingRect()
    has_european_letters_or_digits = any(each.isalnum() and ord(each) < PAST_CYRILLIC for each in word.text)
    if has_european_letters_or_digits and not word.is_maths:
        corner = LINE_CORNER * EM
        line.addRoundedRect(ink.left(), ink.bottom() + LINE_GAP * EM, ink.width(), LINE_THICKNESS * EM, corner, corner)
    else:
        diameter = DOT_DIAMETER * EM
        line.addEllipse(ink.center().x() - diameter / 2, ink.bottom() + DOT_GAP * EM, diameter, diameter)
