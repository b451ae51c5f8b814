"""Lines of text for pages and backs: in the page font where it can, else shaped into outlines."""

import re
import threading
from functools import cache, lru_cache, partial
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from rondelle.base.geometry import Box
from rondelle.base.pool import pool
from rondelle.base.resources import text_font
from rondelle.base.text import without_emoji
from rondelle.export.drawing import INK, Artwork, Item, Text
from rondelle.symbols.words.typesetter import Typeset, typeset

Align = Literal["left", "centre", "right"]
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_NEEDS_SHAPING = re.compile("[\u0300-\u036f\u200c-\u200f]")


# reportlab's fonts are shared by all documents, and are not safe to load or subset on two threads.
lock = threading.RLock()


@cache
def font(weight: str) -> TTFont:
    with lock:
        name = f"SourceSansPro-{weight}"
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(name, text_font(weight)))
        return pdfmetrics.getFont(name)


def _fits_font(text: str, weight: str) -> bool:
    return all(ord(letter) in font(weight).face.charToGlyph for letter in text) and not _NEEDS_SHAPING.search(text)


@lru_cache(4096)
def _shaped(text: str, bold: bool) -> Typeset:
    return pool.result(partial(typeset, text, as_symbol=False, bold=bold), "writing")


def width(text: str, size: float, weight: str = "Regular") -> float:
    text = without_emoji(text)
    if _fits_font(text, weight):
        return font(weight).stringWidth(text, size)
    shaped = _shaped(text, weight != "Regular")
    return shaped.aspect * size / shaped.lettering.em


def line(
    text: str,
    x: float,
    y: float,
    size: float,
    weight: str = "Regular",
    colour: str = INK,
    align: Align = "left",
    room: float = 1e6,
) -> Item:
    """On the baseline `y`. Type that is wider than `room` is set smaller."""
    text = without_emoji(text)
    natural = width(text, size, weight)
    shrink = min(1.0, room / max(natural, 1e-6))
    size, left = size * shrink, x - natural * shrink * _SHIFT[align]
    if _fits_font(text, weight):
        return Text(text, left, y, size, weight, colour)
    return outlined(Text(text, left, y, size, weight, colour))


def outlined(text: Text) -> Artwork:
    shaped = _shaped(text.text, text.weight != "Regular")
    height = text.size / shaped.lettering.em
    room = width(text.text, text.size, text.weight)
    shrink = min(1.0, room / (height * shaped.aspect))
    across, down = height * shaped.aspect * shrink, height * shrink
    box = Box(text.x + (room - across) / 2, text.y - shaped.baseline * down, across, down)
    return Artwork(shaped.lettering, box, text.colour)


def wrapped(text: str, size: float, room: float, weight: str = "Regular") -> list[str]:
    lines: list[str] = []
    for word in without_emoji(text).split():
        if lines and width(f"{lines[-1]} {word}", size, weight) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def paragraph(text: str, x: float, y: float, size: float, room: float, colour: str = INK) -> tuple[list[Item], float]:
    """From the baseline `y` down; and the baseline that would come next."""
    lines = wrapped(text, size, room)
    items = [line(words, x, y + n * 1.35 * size, size, colour=colour, room=room) for n, words in enumerate(lines)]
    return items, y + len(lines) * 1.35 * size
