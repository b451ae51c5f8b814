"""The leaflet's back page, in the deck's colour: the title, a fan of cards, and the credits."""

from typing import NamedTuple

from rondelle.base.geometry import Placement, rectangle
from rondelle.deck.model import Deck
from rondelle.export.drawing import Group, Item, Shape, place_at
from rondelle.export.pages import cards, titles
from rondelle.export.pages.leaflet import typography
from rondelle.export.pages.leaflet.size import Size
from rondelle.export.pages.leaflet.typography import Paragraph
from rondelle.export.pages.rules_text import describe_contents
from rondelle.export.text import PageText

# In mm, on a page of the nominal size:
MARGIN = 6.5  # above and below
LARGEST_CREDIT = 2.3
TITLE_SIZE = 5.6
COUNT_SIZE = 2.9
GAP = 3.5
LEAST_FAN_HEIGHT = 12.0
CARD_EDGE = 0.15
CARD_GAP = 0.6  # of the page's colour around each card, which parts it from the next

MOST_TITLE_LINES = 2
# In widths of a card:
FAN = (Placement(-0.6, 0.08, angle=-13), Placement(0.6, 0.08, angle=13), Placement(0, -0.04))
FAN_WIDTH = 2.6
FAN_OVERHANG = 0.35  # by which the fan is taller than a card


class Credits(NamedTuple):
    """The credits for the deck's pictures, in the largest type at which they fit the page."""

    paragraph: Paragraph
    type_size: float


def fit_credits(deck: Deck, size: Size) -> Credits:
    """Return the credits, whole. They may take all of the page."""
    text = PageText(deck)
    paragraph = Paragraph(text, text.credit, size.body.width)
    room = size.height - 2 * MARGIN * size.zoom
    sizes = typography.type_sizes(LARGEST_CREDIT * size.zoom)
    return Credits(paragraph, next(each for each in sizes if paragraph.height(each) <= room))


def draw(deck: Deck, size: Size, credits: Credits) -> list[Item]:
    """Return the page with its bleed. Above the credits come the title and then the cards, as far as there is room."""
    ground, ink, _ = typography.colours_of(deck)
    bleed, gap = size.bleed, GAP * size.zoom
    items: list[Item] = [Shape(rectangle(-bleed, -bleed, size.width + 2 * bleed, size.height + 2 * bleed), ground)]
    top = MARGIN * size.zoom
    bottom = size.height - top - credits.paragraph.height(credits.type_size)
    items += credits.paragraph.draw(size.body.left, bottom, credits.type_size, ink, "centre")
    if credits.paragraph.words:
        bottom -= gap

    title, title_height = _draw_title(deck, size, ink)
    if title_height > bottom - top:
        return items
    fan_room = bottom - top - title_height - gap
    if fan_room < LEAST_FAN_HEIGHT * size.zoom:
        return [*items, place_at(0, (top + bottom - title_height) / 2, title)]
    fan, fan_height = _draw_fan(deck, size, fan_room)
    top += (fan_room - fan_height) / 2
    return [*items, place_at(size.width / 2, top + fan_height / 2, fan), place_at(0, top + fan_height + gap, title)]


def _draw_title(deck: Deck, size: Size, ink: str) -> tuple[list[Item], float]:
    """Return the title and what the box holds, from y = 0 down, and their height."""
    text = PageText(deck)
    body = size.body
    title = Paragraph(text, titles.title_of(deck), body.width, "Black")
    sizes = typography.type_sizes(TITLE_SIZE * size.zoom)
    type_size = next(
        each for each in sizes if len(title.lines(each)) <= MOST_TITLE_LINES or each <= typography.SMALLEST_TYPE
    )
    items = typography.draw_display_lines(deck, size, title.even_lines(type_size), 0, type_size, ink)

    contents = Paragraph(text, describe_contents(deck), body.width)
    count_size = max(COUNT_SIZE * size.zoom, typography.SMALLEST_TYPE)
    top = title.height(type_size) + count_size / 3
    return [*items, *contents.draw(body.left, top, count_size, ink, "centre")], top + contents.height(count_size)


def _draw_fan(deck: Deck, size: Size, most_height: float) -> tuple[list[Item], float]:
    """Return the deck's last cards in a fan about the origin, and its height."""
    shape = deck.settings.card
    height = shape.height + FAN_OVERHANG * shape.width
    zoom = min(size.body.width / (FAN_WIDTH * shape.width), most_height / height)
    edge = Shape(shape.outline(), stroke=cards.EDGE_ON_LIGHT, width=CARD_EDGE / zoom)
    around = Shape(shape.outline(CARD_GAP * size.zoom / zoom), typography.colours_of(deck).ground)
    items: list[Item] = []
    for place, card in zip(FAN, deck.kept[-len(FAN) :]):
        face = (around, cards.draw_blank(deck), *cards.draw_symbols(deck, card), edge)
        items.append(Group(face, place._replace(x=place.x * shape.width, y=place.y * shape.width)))
    return [place_at(0, 0, items, zoom)], height * zoom
