"""An example of a match, for the rules: the deck's own cards, with a glow behind what they have in common."""

from rondelle.base import colours
from rondelle.base.colours import WHITE
from rondelle.deck import roles
from rondelle.deck.model import Card, Deck
from rondelle.export.drawing import GREY, Group, Item, Shape, place_at
from rondelle.export.pages import cards
from rondelle.export.pages.back_style import style_for
from rondelle.export.pages.glow import draw_glow

EDGE_WIDTH = 0.25  # mm
GAP_SHARE = 0.08  # of a card's width
GLOW_WHITE_SHARE = 0.51  # mixed into the accent colour


def draw(deck: Deck, most_width: float, most_height: float) -> list[Item]:
    """Return cards that are played against each other, in a row about the origin, as large as fits."""
    count = 3 if deck.settings.game == "triple" else 2
    shown = deck.kept[:count]
    if deck.settings.faces != "mixed":
        words, pictures = roles.opposing_cards(deck)
        shown = (words[1], pictures[max(pictures)])
    symbols_on_each = [{spot.symbol for spot in card.spots} for card in shown]
    match = set.intersection(*symbols_on_each)

    shape = deck.settings.card
    pitch = (1 + GAP_SHARE) * shape.width
    zoom = min((most_height - EDGE_WIDTH) / shape.height, most_width / (len(shown) * pitch))
    items: list[Item] = []
    for index, card in enumerate(shown):
        middle = (index - (len(shown) - 1) / 2) * pitch * zoom
        items.append(place_at(middle, 0, _draw_card(deck, card, match, EDGE_WIDTH / zoom), zoom))
    return items


def _draw_card(deck: Deck, card: Card, match: set[int], edge_width: float) -> list[Item]:
    """Return a card with its edge drawn, and a glow behind the symbols whose ids are in `match`."""
    outline = deck.settings.card.outline()
    glow_colour = colours.mix_colours(style_for(deck).accent, WHITE, GLOW_WHITE_SHARE)
    glows = []
    for spot in card.spots:
        if spot.symbol in match and spot.placement:
            glows.append(draw_glow(deck.form(spot), spot.placement, glow_colour))
    return [
        cards.draw_blank(deck),
        Group(tuple(glows), clip=outline),
        Shape(outline, stroke=GREY, width=edge_width),
        *cards.draw_symbols(deck, card),
    ]
