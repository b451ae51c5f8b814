"""What all the leaflet's pages share in setting their text: sizes of type, colours, paragraphs and headings."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rondelle.base import colours
from rondelle.base.colours import WHITE
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, Item, find_art
from rondelle.export.pages import headings, titles
from rondelle.export.pages.back_style import style_for
from rondelle.export.pages.leaflet.size import Size
from rondelle.export.text import Align, PageText

# In mm:
SMALLEST_TYPE = 2.12  # 6 points. Anything smaller is warned of.
COMFORTABLE_TYPE = 2.4
SMALLEST_HEADING = 3.0
HEADING_SIZE = 4.8  # on a page of the nominal size

# In ems:
LEADING = 1.27
BASELINE = 0.92  # below the top of a line
HEADING_BASELINE = 0.85
HEADING_HEIGHT = 1.5  # with the space below it

SHRINK_STEP = 0.97
AFTER_CLAUSE = re.compile(
    r"(?<=[,!?:;]) |(?<=\w{4}\.) |(?<=[。、\uff01\uff1f])(?![」』\uff01\uff1f])"
)  # but not after "Mrs."


class Colours(NamedTuple):
    """The leaflet's colours."""

    ground: str  # of the back page and the bands: the user's own, if they chose one
    on_ground: str
    accent: str  # of headings, on white


class Paragraph:
    """Some words, and the lines that they take in a column."""

    def __init__(self, text: PageText, words: str | Message, room: float, weight: str = "Regular") -> None:
        self.words = text.translate(words)
        self._text = text
        self._room = room
        self._weight = weight
        self._ems_of_word = {segment.text.strip(): segment.ems for segment in text.split(self.words, weight)}
        self._lines_by_size: dict[float, list[str]] = {}

    @property
    def clauses(self) -> list[str]:
        """The words, split after each mark of punctuation."""
        return [clause for clause in AFTER_CLAUSE.split(self.words) if clause]

    @cached_property
    def size_for_clauses(self) -> float:
        """The largest size of type at which each clause fits on one line."""
        widest = max((self._text.measure(clause, 1, self._weight) for clause in self.clauses), default=1)
        return self._room / widest

    def lines(self, size: float) -> list[str]:
        """Return all the words as lines. One that is wider than the column, such as a web address, is broken."""
        if size not in self._lines_by_size:
            lines = []
            for line in self._text.wrap(self.words, size, self._room, self._weight):
                if self._ems_of_word.get(line, 0) * size > self._room:
                    lines += self._text.wrap_within(line, len(line), size, self._room, self._weight)
                else:
                    lines.append(line)
            self._lines_by_size[size] = lines
        return self._lines_by_size[size]

    def even_lines(self, size: float) -> list[str]:
        """Return as many lines as `lines` does, for centred text: a clause to each, or else of like length."""
        best = self.lines(size)
        if len(self.clauses) == len(best) and size <= self.size_for_clauses:
            return self.clauses
        longest_word = max(self._ems_of_word.values(), default=0) * size
        for room in shrinking(self._room):
            lines = self._text.wrap(self.words, size, room, self._weight)
            if len(best) < 2 or len(lines) > len(best) or room < longest_word:
                break
            best = lines
        return best

    def height(self, size: float) -> float:
        """Return the height of all the lines."""
        return len(self.lines(size)) * LEADING * size

    def draw(self, left: float, top: float, size: float, colour: str = INK, align: Align = "left") -> list[Item]:
        """Return the lines in the column that begins at (left, top)."""
        is_centred = align == "centre"
        x = left + self._room / 2 if is_centred else left
        items = []
        for index, line in enumerate(self.even_lines(size) if is_centred else self.lines(size)):
            baseline = top + (BASELINE + index * LEADING) * size
            items.append(self._text.draw_line(line, x, baseline, size, self._weight, colour, align, self._room))
        return items


def colours_of(deck: Deck) -> Colours:
    """Return the leaflet's colours. A chosen colour that is too pale for text gives way to black, not to a shade."""
    settings = deck.settings
    style = style_for(deck)
    accent = style.accent
    if settings.look == "none" and settings.back_colours and settings.ink == "colour":
        accent = colours.first_legible(WHITE, *settings.back_colours, INK)
    return Colours(style.background, colours.first_legible(style.background, accent, WHITE, INK), accent)


def shrinking(largest: float) -> Iterator[float]:
    """Yield this length, and ever smaller ones."""
    return (largest * SHRINK_STEP**step for step in itertools.count())


def type_sizes(largest: float) -> Iterator[float]:
    """Yield ever smaller sizes of type. The smallest that is legible is one of them."""
    yield from itertools.takewhile(lambda size: size > SMALLEST_TYPE, shrinking(largest))
    yield from shrinking(SMALLEST_TYPE)


def heading_height(size: Size) -> float:
    """Return how much of the body a page's heading takes."""
    return HEADING_HEIGHT * _heading_size(size)


def _heading_size(size: Size) -> float:
    return max(HEADING_SIZE * size.zoom, SMALLEST_HEADING)


def draw_page_heading(deck: Deck, size: Size, words: Message, top: float) -> Item:
    """Return a heading across the middle of the page."""
    type_size = _heading_size(size)
    baseline = top + HEADING_BASELINE * type_size
    accent = colours_of(deck).accent
    return headings.draw_heading(deck, words, size.width / 2, baseline, type_size, accent, "centre", size.body.width)


def common_heading_size(deck: Deck, lines: Sequence[str], largest: float, room: float) -> float:
    """Return the largest size at which all these lines fit in the font of the headings."""
    if deck.settings.look == "none":
        widths = [PageText(deck).measure(line, 1, titles.WEIGHT) for line in lines]
    else:
        drawn = [headings.draw_heading(deck, line, 0, 0, 1, INK) for line in lines]
        widths = [width for _, width in find_art(drawn)]
    return min(largest, room / max(widths))


def draw_display_lines(
    deck: Deck, size: Size, lines: Sequence[str], top: float, type_size: float, colour: str
) -> list[Item]:
    """Return lines across the middle of the page in the font of the headings, or in bold if that would be too small."""
    drawn_size = common_heading_size(deck, lines, type_size, size.body.width)
    items = []
    for index, line in enumerate(lines):
        baseline = top + (BASELINE + index * LEADING) * type_size
        if drawn_size >= SMALLEST_HEADING:
            items.append(headings.draw_heading(deck, line, size.width / 2, baseline, drawn_size, colour, "centre"))
        else:
            items.append(PageText(deck).draw_line(line, size.width / 2, baseline, type_size, "Bold", colour, "centre"))
    return items
