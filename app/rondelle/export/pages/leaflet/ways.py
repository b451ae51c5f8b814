"""The leaflet's pages of the ways to play. No way is broken across two pages."""

from collections.abc import Iterator
from typing import NamedTuple

from rondelle.base import colours
from rondelle.base.colours import WHITE
from rondelle.base.geometry import circle
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item, Shape
from rondelle.export.pages import headings
from rondelle.export.pages.leaflet import typography
from rondelle.export.pages.leaflet.size import Size
from rondelle.export.pages.leaflet.typography import Paragraph
from rondelle.export.pages.rules_ways import ways_to_play
from rondelle.export.text import PageText

MOST_PAGES = 4
LARGEST_TYPE = 3.2  # mm, on a page of the nominal size
BULLET_LINE = 0.2  # mm
LEAST_BULLET_CONTRAST = 1.5  # with the paper, for the deck's colour to show as a bullet

# In ems of the text:
NAME_SIZE = 1.4
NAME_HEIGHT = 1.85
NAME_BASELINE = 1.28
NAME_INDENT = 2.15
BULLET_RADIUS = 0.8
NUMBER_BASELINE = 1.14
LEAST_GAP = 0.6  # between two ways
MOST_GAP = 3.2


class Ways(NamedTuple):
    """The ways to play, set for so many pages."""

    pages: int
    is_in_full: bool
    paragraphs: list[Paragraph]
    type_size: float


def list_layouts(deck: Deck, size: Size) -> Iterator[Ways]:
    """Yield the ways in full and in brief, in the largest type that fits each number of pages."""
    text = PageText(deck)
    for is_in_full in (True, False):
        wordings = [way.in_full if is_in_full else way.in_brief for way in ways_to_play(deck)]
        paragraphs = [Paragraph(text, words, size.body.width) for words in wordings]
        for pages in range(1, MOST_PAGES + 1):
            for type_size in typography.type_sizes(LARGEST_TYPE * size.zoom):
                room = size.body.height + LEAST_GAP * type_size  # the last on a page needs no gap
                if typography.count_pages(_heights(paragraphs, type_size), room) <= pages:
                    break
            yield Ways(pages, is_in_full, paragraphs, type_size)


def draw(deck: Deck, size: Size, ways: Ways) -> list[list[Item]]:
    """Return what is on each page, with the ways spread over its height."""
    body, em = size.body, ways.type_size
    text = PageText(deck)
    accent = typography.colours_of(deck).accent
    names = [text.translate(way.name) for way in ways_to_play(deck)]
    name_size = typography.common_heading_size(deck, names, NAME_SIZE * em, body.width - NAME_INDENT * em)
    name_left = body.left + NAME_INDENT * em
    heights = _heights(ways.paragraphs, em)

    pages = []
    for share in typography.share_out(heights, ways.pages):
        spare = body.height + LEAST_GAP * em - sum(heights[index] for index in share)
        further_gap = min(spare / (len(share) + 1), (MOST_GAP - LEAST_GAP) * em)
        top = body.top + (spare - further_gap * (len(share) - 1)) / 2
        items: list[Item] = []
        for index in share:
            items += _draw_bullet(deck, index + 1, body.left, top, em)
            items.append(
                headings.draw_heading(deck, names[index], name_left, top + NAME_BASELINE * em, name_size, accent)
            )
            items += ways.paragraphs[index].draw(body.left, top + NAME_HEIGHT * em, em)
            top += heights[index] + further_gap
        pages.append(items)
    return pages


def _heights(paragraphs: list[Paragraph], type_size: float) -> list[float]:
    """Return the height of each way, with its name above and the least gap below."""
    return [(NAME_HEIGHT + LEAST_GAP) * type_size + paragraph.height(type_size) for paragraph in paragraphs]


def _draw_bullet(deck: Deck, number: int, left: float, top: float, em: float) -> list[Item]:
    """Return a way's number on a disc of the deck's colour, which is outlined if it is nearly white."""
    ground, on_ground, accent = typography.colours_of(deck)
    edge = accent if colours.contrast(ground, WHITE) < LEAST_BULLET_CONTRAST else ""
    radius = BULLET_RADIUS * em
    disc = Shape(circle(complex(left + radius, top + radius), radius), ground, edge, BULLET_LINE)
    baseline = top + NUMBER_BASELINE * em
    return [disc, PageText(deck).draw_line(str(number), left + radius, baseline, em, "Black", on_ground, "centre")]
