"""Lines of text for pages and backs: in the page font where it can, else shaped into outlines."""

import re
import threading
from functools import cache, lru_cache, partial
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from rondelle.base import scripts
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.base.languages import LANGUAGES
from rondelle.base.messages import Hint, Message, Wording
from rondelle.base.pool import pool
from rondelle.base.resources import text_font
from rondelle.base.text import without_emoji
from rondelle.deck import typography
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, Artwork, Item, Text
from rondelle.symbols.library.entries import CREDIT
from rondelle.symbols.model import Word
from rondelle.symbols.words import typesetter
from rondelle.symbols.words.typesetter import Typeset

Align = Literal["left", "centre", "right"]
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_NEEDS_SHAPING = re.compile("[\u0300-\u036f\u200c-\u200f]")
LEADING = 1.35

# reportlab's fonts are shared by all documents, and are not safe to load or subset on two threads.
lock = threading.RLock()


@cache
def font(weight: str) -> TTFont:
    with lock:
        name = f"SourceSansPro-{weight}"
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(name, text_font(weight)))
        return pdfmetrics.getFont(name)


class PageText:
    """It words messages in a deck's language, and sets all text in its letterforms."""

    def __init__(self, deck: Deck) -> None:
        self._deck, self._wording = deck, Wording(deck.settings.language)

    @property
    def credit(self) -> str:
        return self._deck.credit.replace(CREDIT.template, self.say(CREDIT))

    def say(self, text: str | Message) -> str:
        return without_emoji(self._wording.say(text) if isinstance(text, Message) else text)

    def require_a_font(self) -> None:
        language = LANGUAGES[self._wording.language]
        if not _fits_font(language.own_name, "Regular") and not _can_draw(language.own_name):
            raise RondelleError(
                "No installed font can draw the pages in this language: {language}.",
                "Install one, such as Noto Sans CJK, or choose another language{how}.",
                language=Message(language.name),
                how=Hint("language"),
            )

    def width(self, text: str | Message, size: float, weight: str = "Regular") -> float:
        text = self.say(text)
        if _fits_font(text, weight):
            return font(weight).stringWidth(text, size)
        shaped = _shaped(text, weight != "Regular", typography.glyph_language(self._deck))
        return shaped.aspect * size / shaped.lettering.em

    def line(
        self,
        text: str | Message,
        x: float,
        y: float,
        size: float,
        weight: str = "Regular",
        colour: str = INK,
        align: Align = "left",
        room: float = 1e6,
    ) -> Item:
        """On the baseline `y`. Type that is wider than `room` is set smaller."""
        text = self.say(text)
        natural = self.width(text, size, weight)
        shrink = min(1.0, room / max(natural, 1e-6))
        plain = Text(text, x - natural * shrink * _SHIFT[align], y, size * shrink, weight, colour)
        return plain if _fits_font(text, weight) else outlined(plain, typography.glyph_language(self._deck))

    def pieces(self, text: str | Message, weight: str = "Regular") -> list[tuple[str, float]]:
        """Between which a line may break; each with its width in ems."""
        pieces = tuple(scripts.pieces(text := self.say(text), typography.glyph_language(self._deck)))
        if _fits_font(text, weight):
            return [(piece, font(weight).stringWidth(piece, 1)) for piece in pieces]
        return list(zip(pieces, _advances(pieces, weight != "Regular", typography.glyph_language(self._deck))))

    def wrapped(self, text: str | Message, size: float, room: float, weight: str = "Regular") -> list[str]:
        lines, used, space = list[str](), 0.0, font(weight).stringWidth(" ", 1)
        for piece, width in self.pieces(text, weight):
            if lines and (used + width - space * piece.endswith(" ")) * size <= room + 1e-9:
                lines[-1], used = lines[-1] + piece, used + width
            else:
                lines, used = [*lines, piece], width
        return [line.rstrip() for line in lines]

    def at_most(self, text: str, count: int, size: float, room: float, weight: str = "Regular") -> list[str]:
        """So many lines at this very size. A word too long for one is broken; the rest becomes an ellipsis."""
        lines: list[str] = []
        text = self.say(text)
        while text and len(lines) < count:
            line, is_last = self.wrapped(text, size, room, weight)[0], len(lines) == count - 1
            ending = "…" * (is_last and (line != text or self.width(line, size, weight) > room))
            while len(line) > 1 and self.width(line + ending, size, weight) > room:
                line = line[:-1]
            lines, text = [*lines, line + ending], text[len(line) :].lstrip()
        return lines

    def paragraph(
        self, text: str | Message, x: float, y: float, size: float, room: float, colour: str = INK
    ) -> tuple[list[Item], float]:
        """From the baseline `y` down; and the baseline that would come next."""
        lines = self.wrapped(text, size, room)
        items = [
            self.line(words, x, y + n * LEADING * size, size, colour=colour, room=room) for n, words in enumerate(lines)
        ]
        return items, y + len(lines) * LEADING * size


def outlined(text: Text, glyph_language: str = "") -> Artwork:
    shaped = _shaped(text.text, text.weight != "Regular", glyph_language)
    height = text.size / shaped.lettering.em
    room = shaped.aspect * text.size / shaped.lettering.em
    if _fits_font(text.text, text.weight):
        room = font(text.weight).stringWidth(text.text, text.size)
    shrink = min(1.0, room / (height * shaped.aspect))
    across, down = height * shaped.aspect * shrink, height * shrink
    box = Box(text.x + (room - across) / 2, text.y - shaped.baseline * down, across, down)
    return Artwork(shaped.lettering, box, text.colour)


def _fits_font(text: str, weight: str) -> bool:
    return all(ord(letter) in font(weight).face.charToGlyph for letter in text) and not _NEEDS_SHAPING.search(text)


@lru_cache(4096)
def _shaped(text: str, bold: bool, glyph_language: str) -> Typeset:
    return pool.result(
        partial(typesetter.typeset, Word(text, glyph_language=glyph_language), as_symbol=False, bold=bold), "writing"
    )


@lru_cache(1024)
def _advances(pieces: tuple[str, ...], bold: bool, glyph_language: str) -> list[float]:
    return pool.result(partial(typesetter.advances, pieces, bold, glyph_language), "writing")


@cache
def _can_draw(text: str) -> bool:
    return pool.result(partial(typesetter.has_letters, text), "writing")
