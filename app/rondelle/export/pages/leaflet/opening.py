"""The leaflet's first inner pages: the dedication, and the idea of the game with an example of a match."""

from typing import NamedTuple

from rondelle.base.geometry import clamp, polygon, polyline
from rondelle.base.messages import join_messages
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item, Shape, place_at
from rondelle.export.pages import cards, rules_example
from rondelle.export.pages.leaflet import typography
from rondelle.export.pages.leaflet.size import Size
from rondelle.export.pages.leaflet.typography import LEADING, SMALLEST_TYPE, Paragraph
from rondelle.export.pages.rules_text import HEADING, SMALL_PRINT, describe_game
from rondelle.export.text import PageText

# In mm, on a page of the nominal size:
LARGEST_TYPE = 3.1
LARGEST_DEDICATION = 6.0
EXAMPLE_HEIGHT = 24.0  # for which the type gives way, as long as it stays legible
LEAST_EXAMPLE_HEIGHT = 13.0
GAP = 2.0
RULE_HEIGHT = 4.5  # with the space around it
RULE_LENGTH = 22.0
RULE_LINE = 0.2
DIAMOND = 0.9

LEAST_DEDICATION_EMS = 1.15  # of the idea's type, where the two share a page
MOST_DEDICATION_EMS = 1.5
DEDICATION_WIDTH_SHARE = 0.84  # of the body; a look's font may be wider than the one that breaks the lines
DEDICATION_HEIGHT_SHARE = 0.62  # of the body, on a page of its own
SMALLEST_BY_CLAUSE = 3.8  # mm of type, at which each clause of a dedication is worth a line of its own

HIGHLIGHTER = "#ffe45c"  # behind the match, which a tint of the deck's colour would not show at this size
HIGHLIGHTER_IN_GREY = "#b0b0b0"
GLOW_SHARE = 0.04  # of a card's width


class Opening(NamedTuple):
    """The dedication and the idea, set for one page or for two."""

    pages: int
    dedication: list[str]  # its lines
    dedication_size: float
    idea: Paragraph
    type_size: float

    @property
    def dedication_height(self) -> float:
        return len(self.dedication) * LEADING * self.dedication_size

    @property
    def smallest_type(self) -> float:
        return min(self.type_size, self.dedication_size)


def list_layouts(deck: Deck, size: Size) -> list[Opening]:
    """Return the opening on one page and, if there is a dedication, on two."""
    text = PageText(deck)
    dedication = Paragraph(text, deck.settings.dedication, DEDICATION_WIDTH_SHARE * size.body.width, "Bold")
    idea = Paragraph(text, join_messages(describe_game(deck), SMALL_PRINT), size.body.width)

    sizes = typography.type_sizes(LARGEST_TYPE * size.type_zoom)
    candidates = (_set_together(dedication, idea, each) for each in sizes)
    together = next(each for each in candidates if _fits(size, each))
    together = together._replace(dedication=dedication.even_lines(together.dedication_size))
    if not dedication.words:
        return [together]

    lines, dedication_size = _set_on_own_page(size, dedication)
    sizes = typography.type_sizes(LARGEST_TYPE * size.type_zoom)
    candidates = (Opening(2, lines, dedication_size, idea, each) for each in sizes)
    return [together, next(each for each in candidates if _fits(size, each))]


def _set_together(dedication: Paragraph, idea: Paragraph, type_size: float) -> Opening:
    """Return the opening on one page. The dedication is larger, as far as that breaks none of its clauses."""
    dedication_size = clamp(
        dedication.size_for_clauses, LEAST_DEDICATION_EMS * type_size, MOST_DEDICATION_EMS * type_size
    )
    return Opening(1, dedication.lines(dedication_size), dedication_size, idea, type_size)


def _fits(size: Size, opening: Opening) -> bool:
    """Return whether the idea fits its page. Type that could be smaller must leave room for the example too."""
    wanted = EXAMPLE_HEIGHT * size.zoom if opening.type_size > SMALLEST_TYPE else 0
    return _room_for_example(size, opening) >= wanted


def _set_on_own_page(size: Size, dedication: Paragraph) -> tuple[list[str], float]:
    """Return the dedication's lines and their size. If it can be, it is broken only where it has punctuation."""
    room = DEDICATION_HEIGHT_SHARE * size.body.height
    largest = LARGEST_DEDICATION * size.zoom
    clauses = dedication.clauses
    type_size = min(largest, dedication.size_for_clauses, room / (LEADING * len(clauses)))
    if type_size >= SMALLEST_BY_CLAUSE:
        return clauses, type_size
    type_size = next(each for each in typography.type_sizes(largest) if dedication.height(each) <= room)
    return dedication.even_lines(type_size), type_size


def draw(deck: Deck, size: Size, opening: Opening) -> list[list[Item]]:
    """Return what is on each of the opening's pages."""
    body = size.body
    if opening.pages == 2:
        return [_draw_dedication_page(deck, size, opening), _draw_idea(deck, size, opening, body.top)]
    if not opening.dedication:
        return [_draw_idea(deck, size, opening, body.top)]
    bottom = body.top + _height_above_idea(size, opening)
    dedication = _draw_dedication(deck, size, opening, body.top)
    rule = _draw_rule(deck, size, bottom - RULE_HEIGHT * size.zoom / 2)
    return [[*dedication, *rule, *_draw_idea(deck, size, opening, bottom)]]


def _height_above_idea(size: Size, opening: Opening) -> float:
    if opening.pages == 2 or not opening.dedication:
        return 0.0
    return opening.dedication_height + RULE_HEIGHT * size.zoom


def _room_for_example(size: Size, opening: Opening) -> float:
    text_height = typography.heading_height(size) + opening.idea.height(opening.type_size)
    return size.body.height - _height_above_idea(size, opening) - text_height


def _draw_dedication_page(deck: Deck, size: Size, opening: Opening) -> list[Item]:
    """Return the dedication in the middle of the page, between two rules."""
    height = opening.dedication_height
    top = size.body.top + (size.body.height - height) / 2
    distance = RULE_HEIGHT * size.zoom + opening.dedication_size / 3
    rules = [*_draw_rule(deck, size, top - distance), *_draw_rule(deck, size, top + height + distance)]
    return [*rules, *_draw_dedication(deck, size, opening, top)]


def _draw_dedication(deck: Deck, size: Size, opening: Opening, top: float) -> list[Item]:
    accent = typography.colours_of(deck).accent
    return typography.draw_display_lines(deck, size, opening.dedication, top, opening.dedication_size, accent)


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
        glow = rules_example.Glow(HIGHLIGHTER, typography.colours_of(deck).accent, GLOW_SHARE * deck.settings.diameter)
        if deck.settings.ink != "colour":
            glow = glow._replace(colour=HIGHLIGHTER_IN_GREY)
        elif cards.is_dark(deck.settings.card_colour):  # whose words are pale
            glow = glow._replace(colour="", edge=HIGHLIGHTER)
        example = rules_example.draw(deck, body.width, room, glow)
        items.append(place_at(size.width / 2, body.top + body.height - room / 2, example))
    return items
