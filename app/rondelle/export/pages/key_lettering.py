"""Set the key's words as they are taught: in the deck's own font, and with letters and sums on a common baseline."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from rondelle.base.geometry import Box, rounded_rectangle
from rondelle.base.messages import Message
from rondelle.base.pool import pool
from rondelle.deck.model import Deck
from rondelle.deck.words import sums, typography
from rondelle.export.drawing import GREY, INK, Artwork, Item, Page, Shape
from rondelle.export.pages import form_rows, key_tables
from rondelle.export.pages.page_frame import PageFrame
from rondelle.export.text import PageText
from rondelle.symbols.art import Lettering
from rondelle.symbols.model import Form, Part, Symbol, Word, WordForm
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


class Piece(NamedTuple):
    """A form's lettering, with its measurements in ems."""

    lettering: Lettering
    width: float
    height: float
    ascent: float  # from the baseline up to its top


class Line(NamedTuple):
    """The forms of one symbol, side by side."""

    pieces: list[Piece]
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
    (piece,) = measure_name(deck, name).pieces
    size = min(size, room / piece.width)
    width = piece.width * size
    return Artwork(piece.lettering, Box(x - width / 2, y - piece.ascent * size, width, piece.height * size), INK)


def without_mark(form: Form) -> Form:
    """Return a word without the mark that shows which way is up, in the same size of type. A page is never turned."""
    lettering, box = form.parts[-1]
    if not (form.is_marked and isinstance(form, WordForm) and isinstance(lettering, Lettering)):
        return form
    typeset = pool.result(partial(typesetter.typeset, form.recipe), "writing")
    height = box.height * lettering.em / typeset.lettering.em
    width = height * typeset.aspect
    plain = Part(typeset.lettering, Box(box.left + (box.width - width) / 2, box.top, width, height))
    return replace(form, parts=(plain,), is_marked=False)


def draw_chart(deck: Deck, frame: PageFrame, forms: Sequence[Sequence[Form]]) -> Page | None:
    """Return a page of boxes in one size of type: one for each times table, or else for each playing symbol's `forms`.

    Return nothing unless the deck is all letters or sums, and fits the page.
    """
    if not all(map(_is_letter_or_sum, deck.playing, forms)):
        return None
    words = [[form.recipe for form in each if isinstance(form, WordForm)] for each in forms]
    tables = key_tables.facts_by_table(deck.playing, words)
    if tables:
        boxes = [[measure_line(deck, fact.symbol, fact.words) for fact in table] for table in tables]
    else:
        boxes = [[measure_line(deck, symbol, symbol_words)] for symbol, symbol_words in zip(deck.playing, words)]
    items = _draw_boxes(frame, boxes)
    if not items:
        return None
    return frame.draw_page(Message("Times tables") if tables else Message("The symbols"), items)


def _draw_boxes(frame: PageFrame, boxes: list[list[Line]]) -> list[Item]:
    """Return boxes of equal size that fill the page, or nothing if their type would be too small."""
    pieces = [piece for lines in boxes for line in lines for piece in line.pieces]
    ascent = max(piece.ascent for piece in pieces)
    descent = max(piece.height - piece.ascent for piece in pieces)
    most_lines = max(map(len, boxes))
    ems_across = max(map(_block_width, boxes)) + ROOM_BESIDE
    ems_down = most_lines * (ascent + descent + ROOM_ABOVE_AND_BELOW)

    def cell_size(columns: int) -> tuple[float, float]:
        return frame.body_width / columns, frame.body_height / math.ceil(len(boxes) / columns)

    def type_size(columns: int) -> float:
        width, height = cell_size(columns)
        return min((width - 2 * BOX_GAP) / ems_across, (height - 2 * BOX_GAP) / ems_down)

    columns = max(range(1, len(boxes) + 1), key=type_size)
    size = type_size(columns)
    if size < SMALLEST_TYPE:
        return []
    width, height = cell_size(columns)
    pitch = (height - 2 * BOX_GAP) / most_lines
    items: list[Item] = []
    for index, lines in enumerate(boxes):
        row, column = divmod(index, columns)
        in_this_row = min(columns, len(boxes) - row * columns)  # a short last row is centred
        left = frame.left + (column + (columns - in_this_row) / 2) * width
        top = frame.top + row * height + BOX_GAP
        box = rounded_rectangle(left + BOX_GAP, top, width - 2 * BOX_GAP, height - 2 * BOX_GAP, BOX_CORNER)
        items.append(Shape(box, stroke=GREY, width=BOX_LINE))
        first_pieces_end = left + (width - _block_width(lines) * size) / 2 + _widest_first(lines) * size
        for number, line in enumerate(lines):
            baseline = top + number * pitch + (pitch + (ascent - descent) * size) / 2
            items += draw_line(frame.text, line, first_pieces_end - line.pieces[0].width * size, baseline, size)
    return items


def _widest_first(lines: list[Line]) -> float:
    return max(line.pieces[0].width for line in lines)


def _block_width(lines: list[Line]) -> float:
    """Return the width in ems of lines whose first equals signs stand under one another."""
    return _widest_first(lines) + max(line.width - line.pieces[0].width for line in lines)


def _is_letter_or_sum(symbol: Symbol, forms: Sequence[Form]) -> bool:
    words = [form.recipe for form in forms if isinstance(form, WordForm)]
    if len(words) < len(forms) or symbol.pictures:
        return False
    is_short = all(len(word.text) <= MOST_LETTERS for word in words)
    return is_short or sums.answer_of(symbol) is not None


def measure_line(deck: Deck, symbol: Symbol, words: Sequence[Word]) -> Line:
    """Return the words set anew: a form keeps no baseline, and may have a mark, which an upright page does not need."""
    pieces = [_measure_piece(word, bold=True) for word in words]
    colour = form_rows.colour_on_paper(deck, symbol)
    return Line(pieces, sums.answer_of(symbol) is not None, colour)


def measure_name(deck: Deck, name: str) -> Line:
    """Return a line of a name in the deck's font."""
    word = Word(name, font=deck.settings.font, glyph_language=typography.glyph_language(deck))
    return Line([_measure_piece(word, bold=False)], is_equation=False, colour=INK)


def _measure_piece(word: Word, bold: bool) -> Piece:
    typeset = _typeset(word, bold)
    height = 1 / typeset.lettering.em
    return Piece(typeset.lettering, height * typeset.aspect, height, height * typeset.baseline)


def draw_line(text: PageText, line: Line, x: float, baseline: float, size: float) -> list[Item]:
    """Return the line from `x` on, with equals signs between its pieces if it is a sum."""
    items: list[Item] = []
    for index, piece in enumerate(line.pieces):
        if index and line.is_equation:
            y = baseline - EQUALS_RISE * size
            items.append(text.draw_line("=", x - line.gap * size / 2, y, size, "Bold", GREY, "centre"))
        box = Box(x, baseline - piece.ascent * size, piece.width * size, piece.height * size)
        items.append(Artwork(piece.lettering, box, line.colour))
        x += (piece.width + line.gap) * size
    return items


@lru_cache(1024)
def _typeset(word: Word, bold: bool) -> Typeset:
    return pool.result(partial(typesetter.typeset, word, as_symbol=False, bold=bold), "writing")
