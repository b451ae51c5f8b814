"""Parse numbers and lengths as people write them. Inside the program every length is in mm.

Each parser raises `ValueError` for what it cannot read.
"""

import math
import re

INCH = 25.4
POINT = INCH / 72
_MM_PER_UNIT = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": INCH, '"': INCH, "pt": POINT}
_LENGTH = re.compile(r'(?P<number>[-+]?(?:\d+[.,]?\d*|[.,]\d+))\s*(?P<unit>mm|cm|in|"|pt|)', re.IGNORECASE)
_AMERICAN_PAPER_INCHES = (8.5, 11)


def number(value: object) -> float:
    """Return a finite number, which may be written with a decimal point or a decimal comma."""
    try:
        result = float(str(value).replace(",", "."))
    except ValueError:
        raise ValueError(value) from None
    if not math.isfinite(result):
        raise ValueError(value)
    return result


def length(value: object, unit: str = "") -> float:
    """Return a length such as "3.5in" in mm. Text that names no unit is in `unit`, and a plain number in mm."""
    if isinstance(value, int | float):
        return number(value)
    match = _LENGTH.fullmatch(str(value).strip())
    if not match:
        raise ValueError(value)
    unit = match["unit"] or unit
    return round(number(match["number"]) * _MM_PER_UNIT[unit.lower()], 6)


def size(text: str) -> tuple[float, float]:
    """Return the width and height in mm of a size such as "4x6in". A unit after the height serves the width too."""
    sides = re.split(r"[x×]", text.lower())
    if len(sides) != 2:
        raise ValueError(text)
    width, height = sides
    height_match = _LENGTH.fullmatch(height.strip())
    if not height_match:
        raise ValueError(text)
    return length(width, height_match["unit"]), length(height)


def pair(value: str) -> list[str]:
    """Split `X,Y` in two. With decimal commas that may be written `1,5;0,5`, `1,5 0,5` or `1,5,0,5`."""
    parts = re.split(r"\s*;\s*|,?\s+(?=[-+.\d])", value.strip())
    if len(parts) == 1:
        parts = value.split(",")
    if len(parts) == 4:
        parts = [",".join(parts[:2]), ",".join(parts[2:])]
    if len(parts) != 2:
        raise ValueError(value)
    return parts


def is_american(paper_width: float) -> bool:
    """Return whether paper of this width is an American size, whose users measure in inches."""
    return any(abs(paper_width - inches * INCH) < 0.01 for inches in _AMERICAN_PAPER_INCHES)
