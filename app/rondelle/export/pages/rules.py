"""The page of rules: a dedication, the idea of the game, an example from the deck, and seven ways to play."""

from rondelle.base import colours
from rondelle.base.colours import WHITE
from rondelle.base.geometry import circle, rounded_rectangle
from rondelle.base.messages import join_messages
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item, Page, Shape, place_at
from rondelle.export.pages import rules_example
from rondelle.export.pages.back_style import style_for
from rondelle.export.pages.page_frame import PageFrame
from rondelle.export.pages.rules_text import HEADING, SMALL_PRINT, describe_game
from rondelle.export.pages.rules_ways import ways_to_play
from rondelle.export.text import LEADING, PageText

# In mm, on a body of the nominal size. The whole is then scaled to the real one.
NOMINAL_WIDTH = 182
NOMINAL_HEIGHT = 245
DEDICATION_SIZE = 5.2
DEDICATION_PITCH = 7
DEDICATION_PADDING = 10  # on each side
INTRODUCTION_SIZE = 4.6
EXAMPLE_CARD_HEIGHT = 54
EXAMPLE_HEIGHT = 69
BULLET_RADIUS = 4.5
WAY_INDENT = 13
WAY_NAME_SIZE = 5.6
WAY_TEXT_SIZE = 4.1
WAY_GAP = 6.5

SHRINK_STEP = 0.97  # at each try, until a longer language fits
PANEL_WHITE_SHARE = 0.92  # mixed into the accent colour


def draw_pages(deck: Deck) -> list[Page]:
    """Return the one page of rules, scaled down until it fits."""
    frame = PageFrame(deck, is_decorated=True)
    zoom = min(frame.body_width / NOMINAL_WIDTH, frame.body_height / NOMINAL_HEIGHT)
    items, height = _draw_body(deck, frame.body_width / zoom)
    while height * zoom > frame.body_height:
        zoom *= SHRINK_STEP
        items, height = _draw_body(deck, frame.body_width / zoom)
    return [frame.draw_page(HEADING, [place_at(frame.left, frame.top, items, zoom)])]


def _draw_body(deck: Deck, width: float) -> tuple[list[Item], float]:
    """Return all that is below the heading, from the origin down, and its height."""
    text = PageText(deck)
    accent = style_for(deck).accent
    items, y = _draw_dedication(text, deck.settings.dedication, width, accent)

    introduction = join_messages(describe_game(deck), SMALL_PRINT)
    lines, y = text.draw_paragraph(introduction, 0, y + 3, INTRODUCTION_SIZE, width)
    items += lines
    example = rules_example.draw(deck, width, EXAMPLE_CARD_HEIGHT)
    items.append(place_at(width / 2, y + (EXAMPLE_CARD_HEIGHT / 2 + 1), example))
    y += EXAMPLE_HEIGHT

    for number, way in enumerate(ways_to_play(deck), 1):
        items.append(Shape(circle(complex(BULLET_RADIUS, y - 1.6), BULLET_RADIUS), accent))
        items.append(text.draw_line(str(number), BULLET_RADIUS, y + 0.2, 5.4, "Black", WHITE, "centre"))
        items.append(text.draw_line(way.name, WAY_INDENT, y, WAY_NAME_SIZE, "Black"))
        lines, y = text.draw_paragraph(way.in_full, WAY_INDENT, y + 6.2, WAY_TEXT_SIZE, width - WAY_INDENT)
        items += lines
        y += WAY_GAP
    last_baseline = y - WAY_GAP - LEADING * WAY_TEXT_SIZE
    return items, last_baseline


def _draw_dedication(text: PageText, dedication: str, width: float, accent: str) -> tuple[list[Item], float]:
    """Return the dedication on a pale panel, if there is one, and the y at which what follows may begin."""
    room = width - 2 * DEDICATION_PADDING
    lines = text.wrap(dedication, DEDICATION_SIZE, room, "Bold")
    if not lines:
        return [], 0.0
    height = DEDICATION_PITCH * (len(lines) + 1)
    items: list[Item] = [
        Shape(rounded_rectangle(0, -2, width, height, 4), colours.mix_colours(accent, WHITE, PANEL_WHITE_SHARE))
    ]
    for index, line in enumerate(lines):
        baseline = 6.6 + DEDICATION_PITCH * index
        items.append(text.draw_line(line, width / 2, baseline, DEDICATION_SIZE, "Bold", accent, "centre", room))
    return items, height + 5
