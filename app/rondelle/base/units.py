"""Lengths as people write them. Inside the program every length is in mm."""

import math
import re

INCH = 25.4
POINT = INCH / 72
_MM_PER = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": INCH, '"': INCH, "pt": POINT}
_QUANTITY = re.compile(r'([-+]?(?:\d+[.,]?\d*|[.,]\d+))\s*(mm|cm|in|"|pt|)', re.IGNORECASE)


def number(value: object) -> float:
    """A finite number, with a decimal point or comma."""
    try:
        result = float(str(value).replace(",", "."))
    except ValueError:
        result = math.nan
    if not math.isfinite(result):
        raise ValueError(value)
    return result


def length(value: object, unit: str = "") -> float:
    """In mm. `unit` applies where the value names none."""
    if isinstance(value, int | float):
        return number(value)
    found = _QUANTITY.fullmatch(str(value).strip())
    if not found:
        raise ValueError(value)
    return round(number(found[1]) * _MM_PER[(found[2] or unit).lower()], 6)


def size(text: str) -> tuple[float, float]:
    """`WxH`; a unit after the height serves the width too."""
    sides = re.split(r"[x×]", text.lower())
    last = _QUANTITY.fullmatch(sides[-1].strip())
    if len(sides) != 2 or not last:
        raise ValueError(text)
    return length(sides[0], last[2]), length(sides[1])


def pair(value: str) -> list[str]:
    """Split `X,Y`. With decimal commas that is `1,5;0,5`, `1,5 0,5` or `1,5,0,5`."""
    parts = re.split(r"\s*;\s*|,?\s+(?=[-+.\d])", value.strip())
    if len(parts) == 1:
        parts = value.split(",")
    if len(parts) == 4:
        parts = [",".join(parts[:2]), ",".join(parts[2:])]
    if len(parts) != 2:
        raise ValueError(value)
    return parts


def is_american(paper_width: float) -> bool:
    """Those who have such paper measure in inches."""
    return any(abs(paper_width - inches * INCH) < 0.01 for inches in (8.5, 11))
