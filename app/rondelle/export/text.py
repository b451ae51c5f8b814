"""Translate, measure, wrap and draw the text of pages and backs.

Text is drawn in the page font where that has its letters. Any other text is shaped into outlines, by a worker, since
shaping needs Qt.
"""

import re
import threading
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from rondelle.base import scripts
from rondelle.base.errors import RondelleError
from rondelle.base.font_files import text_font
from rondelle.base.geometry import Box
from rondelle.base.languages import LANGUAGES
from rondelle.base.messages import Hint, Message, Wording
from rondelle.base.pool import pool
from rondelle.base.text import without_emoji
from rondelle.deck.model import Deck
from rondelle.deck.words import typography
from rondelle.export.drawing import INK, Artwork, Item, Text
from rondelle.symbols.library.entries import CREDIT
from rondelle.symbols.model import Word
from rondelle.symbols.words import typesetter
from rondelle.symbols.words.typesetter import Typeset

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

Align = Literal["left", "centre", "right"]

LEADING = 1.35  # ems from one baseline of a paragraph to the next
SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "centre": 0.5, "right": 1.0}
_NEEDS_SHAPING = re.compile("[\u0300-\u036f\u200c-\u200f]")  # combining accents, joiners and direction marks

# reportlab's fonts are shared by all documents, and are not safe to load or subset on two threads.
font_lock = threading.RLock()


class Segment(NamedTuple):
    """A run of text within which no line may break; usually a word with the space after it."""

    text: str
    ems: float  # its width


@cache
def page_font(weight: str) -> "TTFont":
    """Return the page font in the weight "Regular", "Bold" or "Black", registered with reportlab."""
    # Late, so that the window opens sooner.
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont

    with font_lock:
        name = f"SourceSansPro-{weight}"
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(name, text_font(weight)))
        return pdfmetrics.getFont(name)


class PageText:
    """The text of one deck's pages, in that deck's language and letterforms.

    A method's `size` is the height of an em, and its `room` is the width that a line may take, both in mm.
    """

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._wording = Wording(deck.settings.language)

    @property
    def credit(self) -> str:
        """The credit for the deck's pictures, with the library's part of it translated."""
        return self._deck.credit.replace(CREDIT.template, self.translate(CREDIT))

    @property
    def _glyph_language(self) -> str:
        return typography.glyph_language(self._deck)

    def translate(self, text: str | Message) -> str:
        """Return a message in the deck's language, or a user's text as it is; either without emoji."""
        if isinstance(text, Message):
            text = self._wording.say(text)
        return without_emoji(text)

    def require_a_font(self) -> None:
        """Raise if no font can draw the deck's language."""
        language = LANGUAGES[self._wording.language]
        if not _page_font_can_draw(language.own_name, "Regular") and not _can_draw(language.own_name):
            raise RondelleError(
                "No installed font can draw the pages in this language: {language}.",
                "Install one, such as Noto Sans CJK, or choose another language{how}.",
                language=Message(language.name),
                how=Hint("language"),
            )

    def measure(self, text: str | Message, size: float, weight: str = "Regular") -> float:
        """Return the width of the text on one line."""
        text = self.translate(text)
        if _page_font_can_draw(text, weight):
            return page_font(weight).stringWidth(text, size)
        shaped = shape(text, weight, self._glyph_language)
        return shaped.aspect * size / shaped.lettering.em

    def split(self, text: str | Message, weight: str = "Regular") -> list[Segment]:
        """Return the segments between which a line may break."""
        text = self.translate(text)
        pieces = tuple(scripts.pieces(text, self._glyph_language))
        if _page_font_can_draw(text, weight):
            widths = [page_font(weight).stringWidth(piece, 1) for piece in pieces]
        else:
            widths = measure_shaped(pieces, weight, self._glyph_language)
        return [Segment(piece, width) for piece, width in zip(pieces, widths)]

    def wrap(self, text: str | Message, size: float, room: float, weight: str = "Regular") -> list[str]:
        """Return the text as lines. A word that is wider than `room` gets a line of its own."""
        space_ems = page_font(weight).stringWidth(" ", 1)
        lines: list[str] = []
        used_ems = 0.0
        for segment in self.split(text, weight):
            needed_ems = used_ems + segment.ems
            if segment.text.endswith(" "):  # a space may hang past the end of the line
                needed_ems -= space_ems
            if lines and needed_ems * size <= room + 1e-9:
                lines[-1] += segment.text
                used_ems += segment.ems
            else:
                lines.append(segment.text)
                used_ems = segment.ems
        return [line.rstrip() for line in lines]

    def wrap_within(self, text: str, most_lines: int, size: float, room: float, weight: str = "Regular") -> list[str]:
        """Return at most so many lines, none wider than `room`.

        A word that is too long for a line is broken, and what does not fit at all becomes an ellipsis.
        """
        lines: list[str] = []
        remaining = self.translate(text)
        while remaining and len(lines) < most_lines:
            line = self.wrap(remaining, size, room, weight)[0]
            is_last = len(lines) == most_lines - 1
            ending = ""
            if is_last and (line != remaining or self.measure(line, size, weight) > room):
                ending = "…"
            while len(line) > 1 and self.measure(line + ending, size, weight) > room:
                line = line[:-1]
            lines.append(line + ending)
            remaining = remaining[len(line) :].lstrip()
        return lines

    def draw_line(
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
        """Return one line on the baseline `y`, aligned to `x`. Text that is wider than `room` is made smaller."""
        text = self.translate(text)
        natural_width = self.measure(text, size, weight)
        shrink = min(1.0, room / max(natural_width, 1e-6))
        left = x - natural_width * shrink * SHARE_LEFT_OF_ANCHOR[align]
        line = Text(text, left, y, size * shrink, weight, colour)
        if _page_font_can_draw(text, weight):
            return line
        return _shape_line(line, self._glyph_language)

    def draw_paragraph(
        self, text: str | Message, x: float, y: float, size: float, room: float, colour: str = INK
    ) -> tuple[list[Item], float]:
        """Return the wrapped lines from the baseline `y` down, and the baseline that would come next."""
        lines = self.wrap(text, size, room)
        items = []
        for index, line in enumerate(lines):
            items.append(self.draw_line(line, x, y + index * LEADING * size, size, colour=colour, room=room))
        return items, y + len(lines) * LEADING * size


def _shape_line(line: Text, glyph_language: str) -> Artwork:
    """Return a line that the page font cannot draw, as outlines."""
    shaped = shape(line.text, line.weight, glyph_language)
    height = line.size / shaped.lettering.em
    box = Box(line.x, line.y - shaped.baseline * height, height * shaped.aspect, height)
    return Artwork(shaped.lettering, box, line.colour)


def _page_font_can_draw(text: str, weight: str) -> bool:
    """Return whether the page font has every letter, and simply setting them side by side is right."""
    glyphs = page_font(weight).face.charToGlyph
    return all(ord(letter) in glyphs for letter in text) and not _NEEDS_SHAPING.search(text)


@cache
def _can_draw(text: str) -> bool:
    """Return whether the installed fonts have the text's letters."""
    return pool.result(partial(typesetter.has_letters, text), "writing")


@lru_cache(4096)
def shape(text: str, weight: str, glyph_language: str, family: str = "") -> Typeset:
    """Return the outlines of the text, in whatever installed fonts have its letters."""
    word = Word(text, font=family, glyph_language=glyph_language)
    return pool.result(partial(typesetter.typeset, word, as_symbol=False, bold=weight != "Regular"), "writing")


@lru_cache(1024)
def measure_shaped(pieces: tuple[str, ...], weight: str, glyph_language: str, family: str = "") -> list[float]:
    """Return the width in ems that each piece has when it is shaped."""
    is_bold = weight != "Regular"
    return pool.result(partial(typesetter.advances, pieces, is_bold, glyph_language, family), "writing")
