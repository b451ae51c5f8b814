"""The frame of the pages that follow the cards: their paper, margins, heading and footnote."""

from rondelle.base import units
from rondelle.base.geometry import rounded_rectangle
from rondelle.base.messages import Message
from rondelle.deck import papers
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, INK, Group, Item, Page, place_at
from rondelle.export.greyscale import apply_ink
from rondelle.export.pages import headings
from rondelle.export.pages.back_style import style_for
from rondelle.export.text import PageText

# In mm:
SHORTEST_PAPER_WIDTH = 140
SHORTEST_PAPER_LENGTH = 200
LEAST_MARGIN = 14.0
BAND_HEIGHT = 8.0
BAND_ROOM = 10.0  # by which the band pushes the heading down
HEADING_HEIGHT = 17.0
HEADING_SIZE = 8
TITLE_SIZE = 4.2
TITLE_PITCH = 4.6
INTRODUCTION_SIZE = 4.0
FOOTNOTE_HEIGHT = 5
FOOTNOTE_SIZE = 2.6
FOOTNOTE_PITCH = 3.2

# As shares of the body's width:
HEADING_SHARE = 0.6
TITLE_SHARE = 0.38


class PageFrame:
    """The frame for one deck's key, rules, answers, box or calibration pages.

    A page's own items go in the body, which starts at (`left`, `top`) and is `body_width` by `body_height`.
    """

    def __init__(self, deck: Deck, is_decorated: bool = False) -> None:
        """Measure the frame. A decorated one has a band in the pattern of the backs, if there are any."""
        settings = deck.settings
        self._deck = deck
        self._settings = settings
        has_design = settings.back != "none" or settings.look != "none" or bool(settings.back_colours)
        self._has_band = is_decorated and has_design
        self.text = PageText(deck)
        self.style = style_for(deck)
        self.width, self.height = paper_size(deck)
        self.is_american = units.is_american(self.width)

        margin = max(LEAST_MARGIN, min(settings.printer_margin + 2, self.width / 6))
        self.left = margin
        self.top = margin + HEADING_HEIGHT
        if self._has_band:
            self.top += BAND_ROOM
        self.body_width = self.width - 2 * margin
        self.body_height = self.height - self.top - margin - FOOTNOTE_HEIGHT

    def extra_height_of_footnote(self, footnote: str) -> float:
        """Return how much of the body's height the footnote takes, where it has more than one line."""
        lines = self.text.wrap(footnote, FOOTNOTE_SIZE, self.body_width)
        further_lines = max(len(lines) - 1, 0)
        return min(FOOTNOTE_PITCH * further_lines, self.body_height / 2)

    def draw_introduction(self, words: Message) -> tuple[list[Item], float]:
        """Return a paragraph at the top of the body, and the y at which what follows may begin."""
        return self.text.draw_paragraph(words, self.left, self.top, INTRODUCTION_SIZE, self.body_width)

    def draw_page(self, heading: Message, items: list[Item], footnote: Message | str = "") -> Page:
        """Return a page with these items in its frame, in the deck's ink."""
        everything = [*self._draw_header(heading), *self._draw_footnote(footnote), *items]
        return Page(self.width, self.height, apply_ink(self._settings, everything))

    def _draw_header(self, heading: Message) -> list[Item]:
        """Return the heading on the left, the band above it, and the deck's title on the right."""
        baseline = self.top - HEADING_HEIGHT + HEADING_SIZE
        heading_room = HEADING_SHARE * self.body_width
        if self._has_band:
            colour = self.style.accent
            words = headings.draw_heading(
                self._deck, heading, self.left, baseline, HEADING_SIZE, colour, room=heading_room
            )
            items = [words, self._draw_band()]
        else:
            items = [self.text.draw_line(heading, self.left, baseline, HEADING_SIZE, "Black", INK, room=heading_room)]

        right = self.left + self.body_width
        lines = self.text.wrap_within(self._settings.title, 2, TITLE_SIZE, TITLE_SHARE * self.body_width, "Bold")
        for index, line in enumerate(lines, 1):
            y = baseline - TITLE_PITCH * (len(lines) - index)
            items.append(self.text.draw_line(line, right, y, TITLE_SIZE, "Bold", self.style.accent, "right"))
        return items

    def _draw_band(self) -> Group:
        outline = rounded_rectangle(-self.body_width / 2, -BAND_HEIGHT / 2, self.body_width, BAND_HEIGHT, 2)
        band = Group((headings.draw_band(self._deck, self.body_width, BAND_HEIGHT),), clip=outline)
        return place_at(self.width / 2, self.left + BAND_HEIGHT / 2 - 2, [band])

    def _draw_footnote(self, footnote: Message | str) -> list[Item]:
        """Return the footnote's lines, of which the last stands on the bottom margin."""
        lines = self.text.wrap(footnote, FOOTNOTE_SIZE, self.body_width)
        items = []
        for index, line in enumerate(lines, 1):
            y = self.height - self.left - FOOTNOTE_PITCH * (len(lines) - index)
            items.append(self.text.draw_line(line, self.left, y, FOOTNOTE_SIZE, colour=GREY, room=self.body_width))
        return items


def paper_size(deck: Deck) -> tuple[float, float]:
    """Return the size of the deck's paper, or of the usual paper where that is too small for a page of text."""
    size = deck.settings.paper.size
    if not size or min(size) < SHORTEST_PAPER_WIDTH or max(size) < SHORTEST_PAPER_LENGTH:
        size = papers.usual().size
    assert size
    return size
