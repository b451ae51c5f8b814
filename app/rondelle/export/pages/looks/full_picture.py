"""The look Photo where the picture fills the back: the title lies on a curved field at its foot, or at its head."""

from rondelle.base.colours import WHITE
from rondelle.base.geometry import CardShape, circle
from rondelle.deck.back import placement, portrait
from rondelle.deck.model import Deck
from rondelle.export.drawing import Group, Item, Shape
from rondelle.export.pages import titles
from rondelle.export.pages.looks import picture
from rondelle.export.pages.looks.lettering import DisplayText
from rondelle.export.pages.looks.model import TitleRoom
from rondelle.export.pages.looks.palette import palette_for

# In card radii:
CURVE_RADIUS = 2.6  # of the field's edge
CURVE_RADIUS_WITH_CORNERS = 5.0
STRIPE = 0.022  # of the second colour, along that edge
WORDS_FROM = 0.075  # below the edge
ROUND_HALF_WIDTH = 0.58
LARGEST_TYPE = 0.27


def draw(deck: Deck, card: CardShape, bleed: float) -> Group:
    """Return the picture over a card of this shape and its bleed, with the title if there is one."""
    place, side = placement.place_picture(deck, card)
    palette = palette_for(deck)
    items: list[Item] = picture.draw_picture(deck, place, card, bleed, palette)
    if not side:
        return Group(tuple(items))

    radius = card.width / 2
    edge, _ = placement.title_band(deck.settings, card)
    curve_radius = radius * (CURVE_RADIUS_WITH_CORNERS if portrait.has_corners(card) else CURVE_RADIUS)
    centre = 1j * side * (edge + curve_radius)
    for inset, colour in ((0, WHITE), (0.4 * STRIPE, palette.trim), (1.4 * STRIPE, palette.background)):
        items.append(Shape(circle(centre, curve_radius - inset * radius), colour))
    items += DisplayText(deck, titles.title_of(deck)).draw_in(_title_room(deck, card, edge, side), palette.ink)
    return Group(tuple(items))


def _title_room(deck: Deck, card: CardShape, edge: float, side: int) -> TitleRoom:
    """Return the room for the words, in mm, on a field that begins `edge` from the middle."""
    radius = card.width / 2
    unit = portrait.unit_of(card, deck.settings.margin)
    inset = radius - portrait.SAFE_RADIUS * unit
    has_corners = portrait.has_corners(card)
    near = edge + WORDS_FROM * radius
    if has_corners:
        near += WORDS_FROM * radius / 2  # the field's edge falls away towards the ends of the words
        far, half_width = card.height / 2 - inset, 0.92 * (radius - inset)
    else:
        far, half_width = 0.93 * (radius - inset), ROUND_HALF_WIDTH * unit
    half_height = max(far - near, WORDS_FROM * radius) / 2
    return TitleRoom(1j * side * (far - half_height), half_width, half_height, LARGEST_TYPE * radius, not has_corners)
