"""What all the leaflet's pages share in setting their text: sizes of type, colours, paragraphs and page breaks."""

import itertools
from collections.abc import Iterator, Sequence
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
COMFORTABLE_TYPE = 2.5
HEADING_SIZE = 4.6  # on a page of the nominal size

# In ems:
LEADING = 1.27
BASELINE = 0.92  # below the top of a line
HEADING_BASELINE = 0.85
HEADING_HEIGHT = 1.45  # with the space below it

SHRINK_STEP = 0.97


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
        """Return as many lines as `lines` does, but of like length, as centred text needs."""
        best = self.lines(size)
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
    return HEADING_HEIGHT * HEADING_SIZE * size.zoom


def draw_page_heading(deck: Deck, size: Size, words: Message, top: float) -> Item:
    """Return a heading across the middle of the page."""
    type_size = HEADING_SIZE * size.zoom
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


def count_pages(heights: Sequence[float], room: float) -> float:
    """Return how many pages blocks of these heights take, unbroken. It is infinite if one is taller than a page."""
    return len(_fill_pages(heights, room)) if max(heights) <= room else float("inf")


def share_out(heights: Sequence[float], pages: int) -> list[range]:
    """Return which blocks go on each of so many pages, such that the fullest is as empty as can be, and none is bare."""
    room = max(*heights, sum(heights) / pages)
    while len(_fill_pages(heights, room)) > pages:
        room *= 1.005
    shares = _fill_pages(heights, room)
    while len(shares) < min(pages, len(heights)):
        index, longest = max(enumerate(shares), key=lambda pair: len(pair[1]))
        half = (len(longest) + 1) // 2
        shares[index : index + 1] = longest[:half], longest[half:]
    return shares


def _fill_pages(heights: Sequence[float], room: float) -> list[range]:
    """Return which blocks go on each page, if each page takes all that it can."""
    starts = [0]
    used = 0.0
    for index, height in enumerate(heights):
        if index and used + height > room:
            starts.append(index)
            used = 0.0
        used += height
    return [range(start, end) for start, end in itertools.pairwise([*starts, len(heights)])]
