"""Symbols drawn to order from a cell: {clock 3:30}, {pie 3/4}, {dice 5}, {frame 7}, or several emoji.

Points and sizes are complex numbers, x + iy, with y pointing down.
"""

import cmath
import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.symbols.library import entries
from rondelle.symbols.library.entries import LibraryPicture

BLACK = "#000"
RED = "#d22f27"
BLUE = "#1e50a0"
ORANGE = "#f4aa41"
TRAY = "#f6f3ea"
MOST_SLICES = 24
MOST_PIES = 3
MOST_PIPS = 12
MOST_COUNTERS = 20
# The library's pictures of numbers, by their keys.
NUMERALS = {f"{digit}\N{COMBINING ENCLOSING KEYCAP}": digit for digit in range(10)} | {"🔟": 10, "💯": 100}
TRAY_MARGIN = 0.16  # of a tile's height
# Single strokes, 6 wide and 10 high, so that a dial needs no font.
_DIGITS = (
    "M3 0C.8 0 0 2.2 0 5s.8 5 3 5 3-2.2 3-5-.8-5-3-5z",
    "M1.2 2 3.8 0v10",
    "M.3 2.4C.6-.7 5.6-.9 5.6 2.6 5.6 5 2 7.2.2 10H6",
    "M.4 1.4C2-.8 5.5-.2 5.5 2.3 5.5 3.9 4.2 4.7 2.6 4.7 7.2 4.7 6.6 10 3 10Q1.1 10 .1 8.5",
    "M4.6 10V0L0 7h6.2",
    "M5.4 0H1L.6 4.5C3 3 5.9 4 5.9 6.8 5.9 10.4 1.6 10.8.2 8.7",
    "M4.8.2C1.5-.3.1 3 .1 6.6.1 11.2 5.9 11.1 5.9 6.9 5.9 3 1 2.9.1 6.4",
    "M0 0h6L2 10",
    "M3 4.6C-.6 4.6-.6 0 3 0s3.6 4.6 0 4.6C-1 4.6-1 10 3 10s4-5.4 0-5.4z",
    "M1.2 9.8C4.5 10.3 5.9 7 5.9 3.4 5.9-1.2.1-1.1.1 3.1.1 7 5 7.1 5.9 3.6",
)
# Where the pips lie on each side of a die.
_PIPS = {1: (0,), 2: (-1 + 1j, 1 - 1j), 4: (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)}
_PIPS |= {3: (*_PIPS[2], 0), 5: (*_PIPS[4], 0), 6: (*_PIPS[4], -1, 1)}


class _Drawing(NamedTuple):
    """A figure as one or more tiles of SVG, such as two dice."""

    value: str  # written one way, however it was typed
    tiles: Sequence[str]  # each about the origin
    size: complex = 100 + 100j  # of a tile
    columns: int = 2


class _Kind(NamedTuple):
    """A kind of figure."""

    pattern: str  # of its value. Each group is a number for `draw`.
    draw: Callable[..., _Drawing | None]  # None if the numbers are out of range
    remedy: Message


def drawn(cell: str) -> LibraryPicture:
    """Return the picture for a cell that `PATTERN` matches. Raise if its value cannot be drawn."""
    name, value = _name_and_value(cell)
    kind = _KINDS[name]
    drawing = None
    found = re.fullmatch(kind.pattern, value)
    if found:
        numbers = [int(number or 0) for number in found.groups()]
        drawing = kind.draw(*numbers)
    if not drawing:
        raise RondelleError("It cannot be drawn.", kind.remedy)
    return LibraryPicture(f"{{{name} {drawing.value}}}", _svg(drawing))


def group(keys: Sequence[str]) -> LibraryPicture:
    """Return several library pictures as one, such as three apples to count."""
    pictures = [entries.load_picture(key) for key in keys]
    tiles = [f'<g transform="translate(-36 -36)">{_inside(each.svg.decode())}</g>' for each in pictures]
    drawing = _Drawing("", tiles, 62 + 62j, math.ceil(math.sqrt(len(keys))))
    credit = next((picture.credit for picture in pictures if picture.credit), "")
    return LibraryPicture(f"{{emoji {' '.join(keys)}}}", _svg(drawing), credit)


def amount(key: str) -> Fraction | None:
    """Return the number that a pie, dice, a ten-frame or a numeral's picture shows; or None for any other picture."""
    if key in NUMERALS:
        return Fraction(NUMERALS[key])
    name, _, value = key.strip("{}").partition(" ")
    if name in ("pie", "dice", "frame") and re.fullmatch(r"\d+(/[1-9]\d*)?", value):
        return Fraction(value)
    return None


def count_in_group(key: str) -> int | None:
    """Return how many things a `group` has to count; or None for any other picture."""
    name, *keys = key.strip("{}").split(" ")
    return len(keys) if name == "emoji" else None


def _name_and_value(cell: str) -> tuple[str, str]:
    """Split "{Clock 3:30}" into "clock" and "3:30"."""
    inner = unicodedata.normalize("NFKC", cell).strip("{} ").lower().replace("⁄", "/")
    name = next(name for name in _KINDS if inner.startswith(name))
    return name, inner.removeprefix(name).replace(" ", "").lstrip(":")


def _inside(svg: str) -> str:
    """Return an SVG's elements, without its root and its ids, so that it can be placed in another."""
    return re.sub(r'</?svg[^>]*>|<\?xml.*?\?>| id="[^"]*"', "", svg)


def _svg(drawing: _Drawing) -> bytes:
    """Return the drawing as an SVG. Several tiles lie on a tray, so that they read as one symbol."""
    count = len(drawing.tiles)
    tile_width, tile_height = drawing.size.real, drawing.size.imag
    columns = min(drawing.columns, count)
    margin = TRAY_MARGIN * tile_height if count > 1 else 0
    width = columns * tile_width + 2 * margin
    height = math.ceil(count / columns) * tile_height + 2 * margin

    groups = []
    if count > 1:
        line = tile_height / 60
        tray = _plate(width - 2 * line, height - 2 * line, 2 * margin, line, TRAY)
        groups.append(f'<g transform="translate({width / 2:g} {height / 2:g})">{tray}</g>')
    for number, tile in enumerate(drawing.tiles):
        row, column = divmod(number, columns)
        in_this_row = min(columns, count - row * columns)  # a short last row is centred
        x = width / 2 + (column - (in_this_row - 1) / 2) * tile_width
        y = margin + (row + 0.5) * tile_height
        groups.append(f'<g transform="translate({x:g} {y:g})">{tile}</g>')
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">{"".join(groups)}</svg>'
    return svg.encode()


def _xy(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"


def _round_from_top(radius: float, turns: float) -> complex:
    """Return the point on a circle that lies this share of a turn clockwise from its top."""
    return cmath.rect(radius, 2 * math.pi * (turns - 0.25))


def _line(path: str, width: float, colour: str = BLACK, fill: str = "none") -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="{fill}" stroke="{colour}" stroke-width="{width:g}" {ends}/>'


def _disc(middle: complex, radius: float, fill: str, line: float = 0) -> str:
    stroke = f' stroke="{BLACK}" stroke-width="{line:g}"' if line else ""
    return f'<circle cx="{middle.real:.2f}" cy="{middle.imag:.2f}" r="{radius:g}" fill="{fill}"{stroke}/>'


def _plate(width: float, height: float, corner: float, line: float, fill: str = "#fff") -> str:
    place = f'x="{-width / 2:g}" y="{-height / 2:g}" width="{width:g}" height="{height:g}" rx="{corner:g}"'
    return f'<rect {place} fill="{fill}" stroke="{BLACK}" stroke-width="{line:g}"/>'


def _clock(hour: int, minute: int) -> _Drawing | None:
    """Draw a pocket watch. Its ring shows where twelve is, however the card lies."""
    if hour > 24 or minute > 59:
        return None
    parts = [_disc(-49j, 6, "none", 3), _disc(0, 46, "#fff", 3.4)]
    for number in range(1, 13):
        tick_from = _round_from_top(42, number / 12)
        tick_to = _round_from_top(45, number / 12)
        parts.append(_line(f"M{_xy(tick_from)}L{_xy(tick_to)}", 1.6))
        parts.append(_numeral(number, _round_from_top(33.5, number / 12)))
    hour_hand = 17.5 * _round_from_top(1, (hour + minute / 60) / 12)
    minute_hand = 26.5 * _round_from_top(1, minute / 60)
    parts.append(_line(f"M0 0L{_xy(hour_hand)}", 6.4, RED))
    parts.append(_line(f"M0 0L{_xy(minute_hand)}", 3, BLUE))
    parts.append(_disc(0, 3.8, BLACK))
    dial = f'<g transform="translate(0 4.5)">{"".join(parts)}</g>'
    return _Drawing(f"{hour % 12 or 12}:{minute:02}", [dial], 100 + 108j)


def _numeral(number: int, middle: complex) -> str:
    """Draw one of a dial's numbers about a point."""
    digits = str(number)
    nudge = 0.7 if len(digits) > 1 else 0  # to the left, since the 1 is narrow
    strokes = []
    for place, digit in enumerate(digits):
        offset = (place - (len(digits) - 1) / 2) * 6.4
        corner = middle + offset - 3 - 5j - nudge
        strokes.append(f'<g transform="translate({_xy(corner)})">{_line(_DIGITS[int(digit)], 1.8)}</g>')
    return "".join(strokes)


def _pie(shaded: int, slices: int) -> _Drawing | None:
    """Draw a fraction as the shaded slices of one pie, or of several."""
    if not 1 <= slices <= MOST_SLICES or shaded > MOST_PIES * slices:
        return None

    def one_pie(count: int) -> str:
        rim = [_round_from_top(46, n / slices) for n in range(slices)]
        parts = [_disc(0, 46, ORANGE if count >= slices else "#fff")]
        if 0 < count < slices:
            arc = f"M0 0L{_xy(rim[0])}A46 46 0 {int(2 * count > slices)} 1 {_xy(rim[count])}z"
            parts.append(f'<path d="{arc}" fill="{ORANGE}"/>')
        if slices > 1:
            parts.append(_line("".join(f"M0 0L{_xy(point)}" for point in rim), 2.6 if slices <= 12 else 1.6))
        return "".join(parts) + _disc(0, 46, "none", 3.4)

    return _Drawing(f"{shaded}/{slices}", [one_pie(count) for count in _shares(shaded, slices)])


def _dice(count: int) -> _Drawing | None:
    """Draw a number as one die, or as two. Up to ten, the first of two shows five, as a hand does."""
    if not 1 <= count <= MOST_PIPS:
        return None
    if count <= 6:
        throws = [count]
    elif count <= 10:
        throws = [5, count - 5]
    else:
        throws = [6, count - 6]
    sides = []
    for throw in throws:
        pips = "".join(_disc(24 * pip, 8.6, BLACK) for pip in _PIPS[throw])
        sides.append(_plate(92, 92, 17, 3.6) + pips)
    return _Drawing(str(count), sides)


def _frame(count: int) -> _Drawing | None:
    """Draw a number as counters in one ten-frame, or in two."""
    if count > MOST_COUNTERS:
        return None
    uprights = "".join(f"M{x} -30v60" for x in range(-45, 46, 30))
    grid = _plate(150, 60, 4, 3.4) + _line("M-75 0h150" + uprights, 1.8)
    cells = [complex(x, y) for y in (-15, 15) for x in range(-60, 61, 30)]
    frames = []
    for counters in _shares(count, len(cells)):
        frames.append(grid + "".join(_disc(cell, 10.5, RED) for cell in cells[:counters]))
    return _Drawing(str(count), frames, 156 + 66j, columns=1)


def _shares(total: int, most: int) -> list[int]:
    """Split a total into full shares and what is left over. Nothing is one empty share."""
    return [min(left, most) for left in range(total, 0, -most)] or [0]


_KINDS = {
    "clock": _Kind(
        r"(\d\d?)(?:[:.h]|[:.h](\d\d))?", _clock, Message("Write a time, as in {example}.", example="{clock 3:30}")
    ),
    "pie": _Kind(
        r"(\d\d?)/(\d\d?)",
        _pie,
        Message(
            "Write a fraction, as in {example}, of up to {pies} pies with up to {slices} slices.",
            example="{pie 3/4}",
            pies=MOST_PIES,
            slices=MOST_SLICES,
        ),
    ),
    "dice": _Kind(
        r"(\d\d?)", _dice, Message("Write a number up to {most}, as in {example}.", example="{dice 5}", most=MOST_PIPS)
    ),
    "frame": _Kind(
        r"(\d\d?)",
        _frame,
        Message("Write a number up to {most}, as in {example}.", example="{frame 7}", most=MOST_COUNTERS),
    ),
}
PATTERN = re.compile(rf"\{{ ?(?:{'|'.join(_KINDS)})(?![a-z])[^{{}}]*\}}", re.IGNORECASE | re.ASCII)
