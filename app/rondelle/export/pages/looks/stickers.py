"""Draw the deck's own symbols as stickers, for the looks that are made of them."""

from functools import lru_cache

import numpy as np

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Curve, Placement, Silhouette, flatten_curve
from rondelle.deck.back import portrait
from rondelle.deck.model import ORIGINS, Deck
from rondelle.export.drawing import INK, Group, Item, Shape
from rondelle.export.pages import cards, glow
from rondelle.export.pages.looks.arrange import put
from rondelle.symbols.model import Form, Symbol

# The white around a sticker, in its unit frame:
EDGE = 0.09
LARGE_EDGE = 0.045

SHRINK_STEP = 0.98
ENOUGH_WITHOUT_FILLER = 8  # with so many of the family, the top-up's cheese stays off the backs


def draw_sticker(deck: Deck, form: Form, edge: float = EDGE) -> Group:
    """Return a form with a white edge, on which any art or word shows, within a circle of radius 1."""
    art = cards.draw_form(deck.as_printed(form), Placement(), INK, WHITE, hairline=0.01)
    return Group((Shape(_outline(form.silhouette, edge), WHITE), art), Placement(scale=1 / (1 + edge)))


def draw_standing(deck: Deck, form: Form, reach: float, floor: float) -> Group:
    """Return a large sticker whose lowest point is at y = `floor`, and which stays within `reach` of the origin."""
    [outline] = flatten_curve(_outline(form.silhouette, LARGE_EDGE))
    points = np.array(outline) / (1 + LARGE_EDGE)
    foot = complex((points.real.min() + points.real.max()) / 2, points.imag.max())
    size = 2 * reach
    while abs(1j * floor + size * (points - foot)).max() > reach:
        size *= SHRINK_STEP
    return put(draw_sticker(deck, form, LARGE_EDGE), 1j * floor - size * foot, size)


def draw_best(deck: Deck, count: int) -> list[Item]:
    """Return up to so many stickers, of different symbols. Whoever is in the portrait is not among them."""
    in_portrait = portrait.forms_in_deck(deck)
    symbols = [symbol for symbol in deck.playing if not any(form in in_portrait for form in symbol.picture_forms)]
    own = [symbol for symbol in symbols if symbol.picture_forms and (symbol.origin != "filler" or symbol.favourite)]
    if len(own) >= ENOUGH_WITHOUT_FILLER:
        symbols = own
    best = sorted(symbols, key=_precedence)[:count]
    return [draw_sticker(deck, (symbol.picture_forms or symbol.forms)[0]) for symbol in best]


def _precedence(symbol: Symbol) -> tuple[bool, bool, int, bool, bool]:
    """Return a key that puts pictures before words, and then favourites, the user's own, sure cut-outs, and heads."""
    is_a_head = any(form.cutout in ("head", "bust") for form in symbol.picture_forms)
    is_a_word = not symbol.picture_forms
    return is_a_word, not symbol.favourite, ORIGINS.index(symbol.origin), symbol.is_doubtful, not is_a_head


@lru_cache(128)
def _outline(silhouette: Silhouette, edge: float) -> Curve:
    return glow.grow(silhouette, edge)
