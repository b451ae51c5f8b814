"""The leaflet's first inner pages: the dedication, and the idea of the game with an example of a match."""

from typing import NamedTuple

from rondelle.base.geometry import polygon, polyline
from rondelle.base.messages import join_messages
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item, Shape, place_at
from rondelle.export.pages import headings, rules_example
from rondelle.export.pages.leaflet import typography
from rondelle.export.pages.leaflet.size import Size
from rondelle.export.pages.leaflet.typography import SMALLEST_TYPE, Paragraph
from rondelle.export.pages.rules_text import HEADING, SMALL_PRINT, describe_game
from rondelle.export.text import PageText

# In mm, on a page of the nominal size:
LARGEST_TYPE = 3.3
LARGEST_DEDICATION = 6.4
EXAMPLE_HEIGHT = 24.0  # for which the type gives way, as long as it stays legible
LEAST_EXAMPLE_HEIGHT = 13.0
GAP = 2.0
RULE_HEIGHT = 4.5  # with the space around it
RULE_LENGTH = 22.0
RULE_LINE = 0.2
DIAMOND = 0.9

DEDICATION_EMS = 1.25  # of the idea's type, where the two share a page
DEDICATION_WIDTH_SHARE = 0.84  # of the body; a look's font may be wider than the one that breaks the lines
DEDICATION_HEIGHT_SHARE = 0.62  # of the body, on a page of its own
LONGEST_IN_DISPLAY_FONT = 70  # letters of a dedication that shares its page; more would be hard to read


class Opening(NamedTuple):
    """The dedication and the idea, set for one page or for two."""

    pages: int
    dedication: Paragraph
    dedication_size: float
    idea: Paragraph
    type_size: float

    @property
    def smallest_type(self) -> float:
        return min(self.type_size, self.dedication_size)


def list_layouts(deck: Deck, size: Size) -> list[Opening]:
    """Return the opening on one page and, if there is a dedication, on two."""
    text = PageText(deck)
    body = size.body
    dedication = Paragraph(text, deck.settings.dedication, DEDICATION_WIDTH_SHARE * body.width, "Bold")
    idea = Paragraph(text, join_messages(describe_game(deck), SMALL_PRINT), body.width)

    def fit(pages: int, size_on_own_page: float = 0.0) -> Opening:
        for type_size in typography.type_sizes(LARGEST_TYPE * size.zoom):
            opening = Opening(pages, dedication, size_on_own_page or DEDICATION_EMS * type_size, idea, type_size)
            wanted = EXAMPLE_HEIGHT * size.zoom if type_size > SMALLEST_TYPE else 0
            if _room_for_example(size, opening) >= wanted:
                break
        return opening

    if not dedication.words:
        return [fit(1)]
    sizes = typography.type_sizes(LARGEST_DEDICATION * size.zoom)
    on_own_page = next(each for each in sizes if dedication.height(each) <= DEDICATION_HEIGHT_SHARE * body.height)
    return [fit(1), fit(2, on_own_page)]


def draw(deck: Deck, size: Size, opening: Opening) -> list[list[Item]]:
    """Return what is on each of the opening's pages."""
    body = size.body
    if opening.pages == 2:
        return [_draw_dedication_page(deck, size, opening), _draw_idea(deck, size, opening, body.top)]
    if not opening.dedication.words:
        return [_draw_idea(deck, size, opening, body.top)]
    bottom = body.top + _height_above_idea(size, opening)
    dedication = _draw_dedication(deck, size, opening, body.top)
    rule = _draw_rule(deck, size, bottom - RULE_HEIGHT * size.zoom / 2)
    return [[*dedication, *rule, *_draw_idea(deck, size, opening, bottom)]]


def _height_above_idea(size: Size, opening: Opening) -> float:
    if opening.pages == 2 or not opening.dedication.words:
        return 0.0
    return opening.dedication.height(opening.dedication_size) + RULE_HEIGHT * size.zoom


def _room_for_example(size: Size, opening: Opening) -> float:
    text_height = typography.heading_height(size) + opening.idea.height(opening.type_size)
    return size.body.height - _height_above_idea(size, opening) - text_height


def _draw_dedication_page(deck: Deck, size: Size, opening: Opening) -> list[Item]:
    """Return the dedication in the middle of the page, between two rules."""
    height = opening.dedication.height(opening.dedication_size)
    top = size.body.top + (size.body.height - height) / 2
    distance = RULE_HEIGHT * size.zoom + opening.dedication_size / 3
    rules = [*_draw_rule(deck, size, top - distance), *_draw_rule(deck, size, top + height + distance)]
    return [*rules, *_draw_dedication(deck, size, opening, top)]


def _draw_dedication(deck: Deck, size: Size, opening: Opening, top: float) -> list[Item]:
    """Return the dedication's lines, in the look's font unless they are small and many."""
    dedication, type_size = opening.dedication, opening.dedication_size
    accent = typography.colours_of(deck).accent
    if opening.pages == 1 and len(dedication.words) > LONGEST_IN_DISPLAY_FONT:
        left = (size.width - DEDICATION_WIDTH_SHARE * size.body.width) / 2
        return dedication.draw(left, top, type_size, accent, "centre")
    lines = dedication.even_lines(type_size)
    drawn_size = typography.common_heading_size(deck, lines, type_size, size.body.width)
    items = []
    for index, line in enumerate(lines):
        baseline = top + (typography.BASELINE + index * typography.LEADING) * type_size
        items.append(headings.draw_heading(deck, line, size.width / 2, baseline, drawn_size, accent, "centre"))
    return items


def _draw_rule(deck: Deck, size: Size, y: float) -> list[Item]:
    """Return a short line with a diamond in its middle."""
    accent = typography.colours_of(deck).accent
    line = polyline(-RULE_LENGTH / 2, -2 * DIAMOND) + polyline(2 * DIAMOND, RULE_LENGTH / 2)
    diamond = polygon(DIAMOND, DIAMOND * 1j, -DIAMOND, -DIAMOND * 1j)
    shapes = [Shape(line, stroke=accent, width=RULE_LINE), Shape(diamond, accent)]
    return [place_at(size.width / 2, y, shapes, size.zoom)]


def _draw_idea(deck: Deck, size: Size, opening: Opening, top: float) -> list[Item]:
    """Return the heading, the idea, and below them the example if there is room for it."""
    body = size.body
    text_top = top + typography.heading_height(size)
    items = [typography.draw_page_heading(deck, size, HEADING, top)]
    items += opening.idea.draw(body.left, text_top, opening.type_size, align="centre")

    room = _room_for_example(size, opening) - GAP * size.zoom
    if room >= LEAST_EXAMPLE_HEIGHT * min(size.zoom, 1):
        example = rules_example.draw(deck, body.width, room)
        items.append(place_at(size.width / 2, body.top + body.height - room / 2, example))
    return items
