"""Symbols drawn to order from a cell: {clock 3:30}, {pie 3/4}, {dice 5}, {frame 7}, or several emoji."""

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
from rondelle.symbols.library.entries import Stock

BLACK, RED, BLUE, ORANGE, TRAY = "#000", "#d22f27", "#1e50a0", "#f4aa41", "#f6f3ea"
MOST_SLICES, MOST_PIES, MOST_PIPS, MOST_COUNTERS = 24, 3, 12, 20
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
_PIPS = {1: (0,), 2: (-1 + 1j, 1 - 1j), 4: (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)}
_PIPS |= {3: (*_PIPS[2], 0), 5: (*_PIPS[4], 0), 6: (*_PIPS[4], -1, 1)}


class _Drawing(NamedTuple):
    value: str  # written one way, however it was typed
    tiles: Sequence[str]  # each about the origin
    size: complex = 100 + 100j  # of a tile
    columns: int = 2


class _Kind(NamedTuple):
    pattern: str
    draw: Callable[..., _Drawing | None]  # None if the numbers are out of range
    remedy: Message


def drawn(cell: str) -> Stock:
    """Of a cell that `PATTERN` matches."""
    name, value = _parted(cell)
    kind = _KINDS[name]
    found = re.fullmatch(kind.pattern, value)
    if not (drawing := found and kind.draw(*(int(number or 0) for number in found.groups()))):
        raise RondelleError("It cannot be drawn.", kind.remedy)
    return Stock(f"{{{name} {drawing.value}}}", _svg(drawing))


def group(keys: Sequence[str]) -> Stock:
    """Several library pictures as one, such as three apples to count."""
    stocks = [entries.stock(key) for key in keys]
    tiles = [f'<g transform="translate(-36 -36)">{_inside(each.svg.decode())}</g>' for each in stocks]
    drawing = _Drawing("", tiles, 62 + 62j, math.ceil(math.sqrt(len(keys))))
    return Stock(f"{{emoji {' '.join(keys)}}}", _svg(drawing), stocks[0].credit)


def amount(key: str) -> Fraction | None:
    """That a pie, dice or a ten-frame shows."""
    name, _, value = key.strip("{}").partition(" ")
    return Fraction(value) if name in ("pie", "dice", "frame") and re.fullmatch(r"\d+(/[1-9]\d*)?", value) else None


def _parted(cell: str) -> tuple[str, str]:
    inner = unicodedata.normalize("NFKC", cell).strip("{} ").lower().replace("⁄", "/")
    name = next(name for name in _KINDS if inner.startswith(name))
    return name, inner.removeprefix(name).replace(" ", "").lstrip(":")


def _inside(svg: str) -> str:
    return re.sub(r'</?svg[^>]*>|<\?xml.*?\?>| id="[^"]*"', "", svg)


def _svg(drawing: _Drawing) -> bytes:
    """Several tiles lie on a tray, so that they read as one symbol."""
    _, tiles, size, columns = drawing
    spare = 0.16 * size.imag * (len(tiles) > 1)
    columns = min(columns, len(tiles))
    width, height = columns * size.real + 2 * spare, math.ceil(len(tiles) / columns) * size.imag + 2 * spare
    line = size.imag / 60
    tray = _plate(width - 2 * line, height - 2 * line, 2 * spare, line, TRAY)
    placed = [f'<g transform="translate({width / 2:g} {height / 2:g})">{tray}</g>'] if spare else []
    for n, tile in enumerate(tiles):
        row, column = divmod(n, columns)
        x = width / 2 + (column - (min(columns, len(tiles) - row * columns) - 1) / 2) * size.real
        placed.append(f'<g transform="translate({x:g} {spare + (row + 0.5) * size.imag:g})">{tile}</g>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">{"".join(placed)}</svg>'.encode()
    )


def _xy(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"


def _round_from_top(radius: float, turns: float) -> complex:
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
    if hour > 24 or minute > 59:
        return None
    # Its ring shows where twelve is, however the card lies.
    parts = [_disc(-49j, 6, "none", 3), _disc(0, 46, "#fff", 3.4)]
    for n in range(1, 13):
        middle, digits = _round_from_top(33.5, n / 12), str(n)
        parts.append(_line(f"M{_xy(_round_from_top(42, n / 12))}L{_xy(_round_from_top(45, n / 12))}", 1.6))
        for k, digit in enumerate(digits):
            corner = middle + (k - (len(digits) - 1) / 2) * 6.4 - 3 - 5j - 0.7 * (len(digits) > 1)
            parts.append(f'<g transform="translate({_xy(corner)})">{_line(_DIGITS[int(digit)], 1.8)}</g>')
    minutes, hours = _round_from_top(1, minute / 60), _round_from_top(1, (hour + minute / 60) / 12)
    parts += [_line(f"M0 0L{_xy(17.5 * hours)}", 6.4, RED), _line(f"M0 0L{_xy(26.5 * minutes)}", 3, BLUE)]
    dial = f'<g transform="translate(0 4.5)">{"".join(parts)}{_disc(0, 3.8, BLACK)}</g>'
    return _Drawing(f"{hour % 12 or 12}:{minute:02}", [dial], 100 + 108j)


def _pie(shaded: int, slices: int) -> _Drawing | None:
    if not 1 <= slices <= MOST_SLICES or shaded > MOST_PIES * slices:
        return None

    def whole(count: int) -> str:
        rim = [_round_from_top(46, n / slices) for n in range(slices)]
        parts = [_disc(0, 46, ORANGE if count >= slices else "#fff")]
        if 0 < count < slices:
            arc = f"M0 0L{_xy(rim[0])}A46 46 0 {int(2 * count > slices)} 1 {_xy(rim[count])}z"
            parts.append(f'<path d="{arc}" fill="{ORANGE}"/>')
        if slices > 1:
            parts.append(_line("".join(f"M0 0L{_xy(point)}" for point in rim), 2.6 if slices <= 12 else 1.6))
        return "".join(parts) + _disc(0, 46, "none", 3.4)

    return _Drawing(f"{shaded}/{slices}", [whole(left) for left in range(shaded, 0, -slices) or [0]])


def _dice(count: int) -> _Drawing | None:
    if not 1 <= count <= MOST_PIPS:
        return None
    throws = [count] if count <= 6 else [5, count - 5] if count <= 10 else [6, count - 6]
    sides = [_plate(92, 92, 17, 3.6) + "".join(_disc(24 * pip, 8.6, BLACK) for pip in _PIPS[n]) for n in throws]
    return _Drawing(str(count), sides)


def _frame(count: int) -> _Drawing | None:
    if count > MOST_COUNTERS:
        return None
    grid = _plate(150, 60, 4, 3.4) + _line("M-75 0h150" + "".join(f"M{x} -30v60" for x in range(-45, 46, 30)), 1.8)
    places = [complex(x, y) for y in (-15, 15) for x in range(-60, 61, 30)]
    frames = [
        grid + "".join(_disc(place, 10.5, RED) for place in places[:left]) for left in range(count, 0, -10) or [0]
    ]
    return _Drawing(str(count), frames, 156 + 66j, columns=1)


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
