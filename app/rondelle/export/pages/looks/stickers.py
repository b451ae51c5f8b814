"""Draw the deck's own symbols as stickers, for the looks that are made of them."""

from functools import lru_cache

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Curve, Placement, Silhouette
from rondelle.deck.back import portrait
from rondelle.deck.model import ORIGINS, Deck
from rondelle.export.drawing import INK, Group, Item, Shape
from rondelle.export.pages import cards, glow
from rondelle.symbols.model import Form, Symbol

EDGE = 0.09  # the white around a sticker, in its unit frame


def draw_sticker(deck: Deck, form: Form, edge: float = EDGE) -> Group:
    """Return a form with a white edge, on which any art or word shows, within a circle of radius 1."""
    art = cards.draw_form(deck.as_printed(form), Placement(), INK, WHITE, hairline=0.01)
    return Group((Shape(_outline(form.silhouette, edge), WHITE), art), Placement(scale=1 / (1 + edge)))


def draw_best(deck: Deck, count: int) -> list[Item]:
    """Return up to so many stickers, of different symbols. Whoever is in the portrait is not among them."""
    in_portrait = portrait.forms_in_deck(deck)
    symbols = [symbol for symbol in deck.playing if not any(form in in_portrait for form in symbol.picture_forms)]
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
