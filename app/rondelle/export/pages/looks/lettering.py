"""Set titles and headings in a look's display font, which is shaped into outlines by a worker."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache, partial

from rondelle.base import scripts
from rondelle.base.geometry import Box
from rondelle.base.messages import Message
from rondelle.base.pool import pool
from rondelle.base.worker_errors import BrokenInstallation
from rondelle.deck.model import Deck
from rondelle.deck.words import typography
from rondelle.export import text
from rondelle.export.drawing import Artwork, Item, Text, place_at
from rondelle.export.pages import titles
from rondelle.export.pages.looks.model import TitleRoom
from rondelle.export.pages.looks.table import font_of
from rondelle.export.text import Align, PageText, Segment
from rondelle.symbols.words import typesetter

# In ems:
LINE_PITCH = 1.02
LEAST_GAP = 0.03  # between one line's tails and the next one's tall letters


class DisplayText:
    """One title or heading, in a font that has all its letters.

    A server may lack Qt's system libraries. There the `family` is empty, and the page font stands in.
    """

    def __init__(self, deck: Deck, words: str | Message) -> None:
        self._page_text = PageText(deck)
        self.words = self._page_text.translate(words)
        self.family = _font_for(self.words, font_of(deck))
        self._glyph_language = typography.glyph_language(deck)

    @property
    def missing_letters(self) -> str:
        """The letters that no font at hand has."""
        return text.shape(self.words, "Bold", self._glyph_language, self.family).missing

    def draw_in(self, room: TitleRoom, colour: str) -> list[Item]:
        """Return the words in the middle of the room, as large as their ink fits."""
        pieces = tuple(scripts.pieces(self.words, self._glyph_language))
        if not pieces:
            return []
        if self.family:
            widths = text.measure_shaped(pieces, "Bold", self._glyph_language, self.family)
        else:
            widths = [segment.ems for segment in self._page_text.split(self.words, titles.WEIGHT)]
        most_lines = titles.MOST_LINES_IN_CIRCLE if room.is_round else titles.MOST_LINES_IN_BAND
        lines = _stack([self._set(line, colour) for line in _break(pieces, tuple(widths), room, most_lines)])
        size = _largest_size([line.box for line in lines], room)
        return [place_at(room.centre.real, room.centre.imag, lines, size)]

    def draw_line(self, x: float, y: float, size: float, colour: str, align: Align, room: float) -> Item:
        """Return the words on the baseline `y`, aligned to `x`. They are made smaller if they are wider than `room`."""
        line = self._set(self.words, colour)
        size = min(size, room / line.box.width)
        middle = x + (0.5 - text.SHARE_LEFT_OF_ANCHOR[align]) * line.box.width * size
        return place_at(middle, y, [line], size)

    def _set(self, words: str, colour: str) -> Artwork:
        """Return one line in type of size 1, with the origin in the middle of its baseline."""
        if not self.family:
            from rondelle.export.outlines import to_outlines  # late, since few exports need its library

            return to_outlines(
                Text(words, -self._page_text.measure(words, 1, titles.WEIGHT) / 2, 0, 1, titles.WEIGHT, colour)
            )
        shaped = text.shape(words, "Bold", self._glyph_language, self.family)
        height = 1 / shaped.lettering.em
        width = height * shaped.aspect
        return Artwork(shaped.lettering, Box(-width / 2, -shaped.baseline * height, width, height), colour)


@lru_cache(256)
def _font_for(words: str, family: str) -> str:
    try:
        return pool.result(partial(typesetter.font_for_title, words, family), "writing")
    except BrokenInstallation:
        return ""


@lru_cache(256)
def _break(pieces: tuple[str, ...], widths: tuple[float, ...], room: TitleRoom, most_lines: int) -> list[str]:
    """Return the lines that suit the room best, judged before their ink is known."""

    def fit_type(line_widths: Sequence[float]) -> float:
        top = -LINE_PITCH * len(line_widths) / 2
        boxes = [Box(-ems / 2, top + LINE_PITCH * index, ems, LINE_PITCH) for index, ems in enumerate(line_widths)]
        return _largest_size(boxes, room)

    return titles.break_into_lines(list(map(Segment, pieces, widths)), most_lines, fit_type)


def _stack(lines: list[Artwork]) -> list[Artwork]:
    """Return the lines one below the other at an even pitch, with the origin in the middle of their ink."""
    pitch = LINE_PITCH
    for upper, lower in itertools.pairwise(lines):
        descent = upper.box.top + upper.box.height
        pitch = max(pitch, descent - lower.box.top + LEAST_GAP)
    top = lines[0].box.top
    bottom = pitch * (len(lines) - 1) + lines[-1].box.top + lines[-1].box.height
    stacked = []
    for index, line in enumerate(lines):
        drop = pitch * index - (top + bottom) / 2
        stacked.append(line._replace(box=line.box._replace(top=line.box.top + drop)))
    return stacked


def _largest_size(boxes: Sequence[Box], room: TitleRoom) -> float:
    """Return the largest type size at which these boxes, in ems about the origin, lie within the room."""
    size = room.largest_type
    for box in boxes:
        across = box.width / 2 / room.half_width
        down = max(-box.top, box.top + box.height) / room.half_height
        share_of_room = math.hypot(across, down) if room.is_round else max(across, down)
        size = min(size, 1 / share_of_room)
    return size
