"""What letters, numbers and sums are misread as when they are turned, going by their text.

Readers know a sign by its strokes and not by its pixels. A turned M covers little of a W in any font, and a turned く
little of a へ, so comparing shapes (rotations.py) misses just the pairs that are best known.
"""

import itertools
import re
from functools import cache

# These are another sign when turned, so whoever is to read one out needs its mark, whatever else is in the deck.
MISREAD_ALONE = frozenset("69bdpqnuMWmwNZ+×<>()")

# Signs of one shape, by the degrees that the shape is turned clockwise to make each.
FAMILIES = (
    {0: "6б", 180: "9gq"},
    {0: "bЬь", 180: "q9"},
    {0: "d", 180: "pPРрΡρ"},
    {0: "nПпΠΩ∩", 180: "uUυ∪"},
    {0: "MМмΜ", 180: "Ww", 270: "Σ"},
    {0: "m", 180: "Ww"},
    {0: "EЕΕεЄє", 90: "m", 180: "3Ззヨ", 270: "Шшω"},
    {0: "NΝ", 90: "ZzΖ"},
    {0: "HНнΗ", 90: "エ工"},
    {0: "+十", 45: "×xXХхΧχ"},
    {0: "Vvν∨", 90: "<く", 180: "Λ^∧へヘ", 270: ">"},
    {0: "Lしレ", 90: "ГгΓ", 180: "7フ"},
    {0: "く", 90: "へヘ", 150: "フ", 290: "しレ"},
    {0: "yYγУу", 180: "λ"},
    {0: "lI1|ІΙ", 90: "-−–—ー一"},
    {0: "i¡", 180: "!"},
    {0: "い", 90: "こ"},
    {0: "=ニ二", 90: "リ"},
    {0: "三", 90: "川"},
    {0: "上", 180: "下"},
    # Only the slant of their strokes tells these apart, and a small turn changes that.
    {0: "シ", 40: "ツ"},
    {0: "ン", 40: "ソ"},
)
# Signs that differ by little more than their size or width, which say nothing on a card.
TWINS = ("0OoОоΟο", "1lI|ІΙ", "3Зз", "×xXХхΧ")

_SAME_UPSIDE_DOWN = "018loszxHINOSXZ" + "оОнНиИхХжЖфФ" + "οΟθΘχΧΗΙΝΖΦΞ" + "+-−=×·÷:/ "
_UPSIDE_DOWN = {
    **dict(zip("69nubqdpMWmw<>()", "96unqbpdWMwm><)(", strict=True)),
    **{character: character for character in _SAME_UPSIDE_DOWN},
}
_NUMBER = re.compile("[0-9]+")
_SUM = re.compile(r"[0-9]+(?:(?: ?[-+−–×x*·÷/=] ?| : )[0-9?□_]+)+(?: ?=)?")


def turn_between(one: str, other: str) -> int | None:
    """Return the least turn in degrees that makes one sign into the other, or None if no turn is known to."""
    return _turns().get((one, other))


def are_twins(one: str, other: str) -> bool:
    """Return whether two different signs look the same way up, as O and 0 do."""
    return (one, other) in _twins()


def upside_down(text: str) -> str:
    """Return what a text reads as upside down, such as "uns" for "sun"; or the text itself, if it shows its way up."""
    readings = _UPSIDE_DOWN
    if _NUMBER.fullmatch(text) and ("6" in text or "9" in text):
        readings = {**readings, "2": "2"}  # a turned 2 nearly passes, and a 6 or a 9 beside it settles the matter
    if not all(character in readings for character in text):
        return text
    turned = "".join(readings[character] for character in reversed(text))
    if turned.startswith("0"):  # no number does
        return text
    return turned


def misreadings(text: str) -> set[str]:
    """Return the other texts that this one may be read as upside down.

    The numbers of a sum stand apart, and each is read by itself. So 6 × 7 may be read as 9 × 7, or as 7 × 9.
    """
    found = {upside_down(text)}
    if _SUM.fullmatch(text):
        in_place = _NUMBER.sub(lambda number: upside_down(number[0]), text)
        if in_place != text:
            terms = re.split("([0-9]+)", in_place)
            found |= {in_place, "".join(reversed(terms))}
    return found - {text}


@cache
def _turns() -> dict[tuple[str, str], int]:
    turns: dict[tuple[str, str], int] = {}
    for family in FAMILIES:
        for (degrees, signs), (other_degrees, others) in itertools.permutations(family.items(), 2):
            turn = min((degrees - other_degrees) % 360, (other_degrees - degrees) % 360)
            for pair in itertools.product(signs, others):
                turns[pair] = min(turn, turns.get(pair, turn))
    return turns


@cache
def _twins() -> set[tuple[str, str]]:
    return {pair for signs in TWINS for pair in itertools.permutations(signs, 2)}
