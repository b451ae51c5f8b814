"""Set the key's words as they are taught: in the deck's own font, and with letters and sums on a common baseline."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rondelle.base.geometry import Box, rounded_rectangle
from rondelle.base.pool import pool
from rondelle.deck.model import Deck
from rondelle.deck.words import sums, typography
from rondelle.export.drawing import GREY, INK, Artwork, Item, Shape
from rondelle.export.pages import cards
from rondelle.export.pages.leaflet import Leaflet
from rondelle.symbols.art import Lettering
from rondelle.symbols.model import Form, Symbol, Word, WordForm
from rondelle.symbols.words import typesetter
from rondelle.symbols.words.typesetter import Typeset

MOST_LETTERS = 3  # of a word that is taught as a letter, such as "sch"
SMALLEST_TYPE = 3.5  # mm; a chart that needs smaller type is left to the usual key
BOX_GAP = 1.0  # mm on each side of a box
BOX_CORNER = 2.5  # mm
BOX_LINE = 0.2  # mm
# In ems:
FORM_GAP = 0.4
EQUALS_GAP = 1.1
EQUALS_RISE = 0.02  # of the page font's sign, to the height of the words' own signs
ROOM_BESIDE = 0.4  # of a line, both sides together
ROOM_ABOVE_AND_BELOW = 0.55  # together


class _Piece(NamedTuple):
    """A form's lettering, with its measurements in ems."""

    lettering: Lettering
    width: float
    height: float
    ascent: float  # from the baseline up to its top


class _Line(NamedTuple):
    """The forms of one symbol, side by side."""

    pieces: list[_Piece]
    is_equation: bool
    colour: str

    @property
    def gap(self) -> float:
        return EQUALS_GAP if self.is_equation else FORM_GAP

    @property
    def width(self) -> float:
        return sum(piece.width for piece in self.pieces) + self.gap * (len(self.pieces) - 1)


def draw_name(deck: Deck, name: str, x: float, y: float, size: float, room: float) -> Item:
    """Return a line of a name in the deck's font, centred on `x` and on the baseline `y`. It shrinks to fit `room`."""
    typeset = _typeset(Word(name, font=deck.settings.font, glyph_language=typography.glyph_language(deck)), bold=False)
    height = min(size / typeset.lettering.em, room / typeset.aspect)
    width = height * typeset.aspect
    return Artwork(typeset.lettering, Box(x - width / 2, y - typeset.baseline * height, width, height), INK)


def draw_chart(deck: Deck, leaflet: Leaflet, forms: Sequence[Sequence[Form]]) -> list[Item]:
    """Return a page's worth of boxes, one for each playing symbol's `forms`, all in one size of type.

    Return nothing unless the deck is all letters or sums, and fits the page.
    """
    if not all(map(_is_letter_or_sum, deck.playing, forms)):
        return []
    lines = [_measure_line(deck, symbol, symbol_forms) for symbol, symbol_forms in zip(deck.playing, forms)]
    pieces = [piece for line in lines for piece in line.pieces]
    ascent = max(piece.ascent for piece in pieces)
    descent = max(piece.height - piece.ascent for piece in pieces)
    ems_across = max(line.width for line in lines) + ROOM_BESIDE
    ems_down = ascent + descent + ROOM_ABOVE_AND_BELOW

    def cell_size(columns: int) -> tuple[float, float]:
        return leaflet.body_width / columns, leaflet.body_height / math.ceil(len(lines) / columns)

    def type_size(columns: int) -> float:
        width, height = cell_size(columns)
        return min((width - 2 * BOX_GAP) / ems_across, (height - 2 * BOX_GAP) / ems_down)

    columns = max(range(1, len(lines) + 1), key=type_size)
    size = type_size(columns)
    if size < SMALLEST_TYPE:
        return []
    width, height = cell_size(columns)
    items: list[Item] = []
    for index, line in enumerate(lines):
        row, column = divmod(index, columns)
        in_this_row = min(columns, len(lines) - row * columns)  # a short last row is centred
        left = leaflet.left + (column + (columns - in_this_row) / 2) * width
        top = leaflet.top + row * height
        box = rounded_rectangle(left + BOX_GAP, top + BOX_GAP, width - 2 * BOX_GAP, height - 2 * BOX_GAP, BOX_CORNER)
        items.append(Shape(box, stroke=GREY, width=BOX_LINE))
        baseline = top + (height + (ascent - descent) * size) / 2
        items += _draw_line(leaflet, line, left + width / 2, baseline, size)
    return items


def _is_letter_or_sum(symbol: Symbol, forms: Sequence[Form]) -> bool:
    words = [form.recipe for form in forms if isinstance(form, WordForm)]
    if len(words) < len(forms) or symbol.pictures:
        return False
    is_short = all(len(word.text) <= MOST_LETTERS for word in words)
    return is_short or sums.answer_of(symbol) is not None


def _measure_line(deck: Deck, symbol: Symbol, forms: Sequence[Form]) -> _Line:
    pieces = []
    for form in forms:
        lettering, box = form.parts[-1]
        assert isinstance(form, WordForm) and isinstance(lettering, Lettering)
        typeset = _typeset(form.recipe, bold=True)  # a form does not keep its baseline
        height = 1 / lettering.em
        ascent = typeset.baseline / typeset.lettering.em
        pieces.append(_Piece(lettering, height * box.width / box.height, height, ascent))
    shows_colour = deck.settings.ink == "colour" and not cards.is_dark(deck.settings.card_colour)
    colour = symbol.colour if symbol.colour and shows_colour else INK
    return _Line(pieces, sums.answer_of(symbol) is not None, colour)


def _draw_line(leaflet: Leaflet, line: _Line, middle: float, baseline: float, size: float) -> list[Item]:
    items: list[Item] = []
    x = middle - line.width * size / 2
    for index, piece in enumerate(line.pieces):
        if index and line.is_equation:
            y = baseline - EQUALS_RISE * size
            items.append(leaflet.text.draw_line("=", x - line.gap * size / 2, y, size, "Bold", GREY, "centre"))
        box = Box(x, baseline - piece.ascent * size, piece.width * size, piece.height * size)
        items.append(Artwork(piece.lettering, box, line.colour))
        x += (piece.width + line.gap) * size
    return items


@lru_cache(1024)
def _typeset(word: Word, bold: bool) -> Typeset:
    return pool.result(partial(typesetter.typeset, word, as_symbol=False, bold=bold), "writing")
