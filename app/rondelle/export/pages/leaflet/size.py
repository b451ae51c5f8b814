"""Measure the leaflet: as large as a card, or as the paper allows. Lengths are in mm."""

from typing import NamedTuple

from rondelle.base.geometry import Box
from rondelle.deck.model import Deck
from rondelle.export.pages.page_frame import paper_size

COLUMNS = 4  # of pages, along the sheet's long side
ROWS = 2

SMALLER_THAN_CARD = 1.0  # the pages of a booklet that is folded by hand never lie exactly on each other
LARGEST_PAGE = (105.0, 148.0)
LEAST_PAPER_EDGE = 5.0
LEAST_BLEED = 1.0
RESERVED_BLEED = 3.0  # the most for which the pages are made smaller
MARK_GAP = 0.4  # beyond the bleed
MARK_LENGTH = 2.0
INSTRUCTIONS_HEIGHT = 23.0

# On a page of the nominal size. They are scaled to the real one.
NOMINAL_PAGE = (70.0, 84.0)
MARGIN = 4.6
BAND_HEIGHT = 6.5
BELOW_BAND = 3.2
FOOT_HEIGHT = 6.5


class Size(NamedTuple):
    """The size of one page, and the room around all eight on the sheet."""

    width: float
    height: float
    bleed: float
    printable: Box  # on the sheet, as it lies with its long side across

    @property
    def zoom(self) -> float:
        """How large the page is, against the nominal one."""
        return min(self.width / NOMINAL_PAGE[0], self.height / NOMINAL_PAGE[1])

    @property
    def band_height(self) -> float:
        """Of the ornament at the head of each inner page."""
        return BAND_HEIGHT * self.zoom

    @property
    def body(self) -> Box:
        """The part of an inner page that its text may take."""
        margin = MARGIN * self.zoom
        top = self.band_height + BELOW_BAND * self.zoom
        return Box(margin, top, self.width - 2 * margin, self.height - top - FOOT_HEIGHT * self.zoom)


def measure(deck: Deck) -> Size:
    """Return the size of the deck's leaflet. The box is larger than the cards, so what is smaller than those fits it."""
    settings = deck.settings
    short_side, long_side = sorted(paper_size(deck))
    edge = min(max(settings.printer_margin, LEAST_PAPER_EDGE), short_side / 6)
    printable = Box(edge, edge, long_side - 2 * edge, short_side - 2 * edge)
    marks = 2 * (MARK_GAP + MARK_LENGTH)
    room_across = printable.width - marks
    room_down = printable.height - marks - INSTRUCTIONS_HEIGHT

    # The front scale corrects a printer on thick card. This sheet may be thinner, so it must fit with or without that.
    shrink = min(100, *settings.front_scale) / 100
    card_width = shrink * settings.card.width - SMALLER_THAN_CARD
    card_height = shrink * settings.card.height - SMALLER_THAN_CARD
    wanted_bleed = max(settings.bleed, LEAST_BLEED)
    reserved = 2 * min(wanted_bleed, RESERVED_BLEED)
    width = min(card_width, (room_across - reserved) / COLUMNS, LARGEST_PAGE[0])
    height = min(card_height, (room_down - reserved) / ROWS, LARGEST_PAGE[1])
    bleed = min(wanted_bleed, (room_across - COLUMNS * width) / 2, (room_down - ROWS * height) / 2)
    return Size(width, height, bleed, printable)
