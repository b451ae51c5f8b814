"""The back of a card, about its own middle."""

import cmath
import itertools
import math
from collections.abc import Sequence

import numpy as np

from rondelle.base import colours
from rondelle.base.colours import WHITE
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Placement, circle, rectangle
from rondelle.base.messages import Message
from rondelle.base.text import without_emoji
from rondelle.deck.back import placement
from rondelle.deck.model import Deck
from rondelle.export.drawing import Artwork, Group, Item, Shape, at
from rondelle.export.pages import back_style, cards, class_sets, patterns, titles
from rondelle.export.pages.back_style import CREAM, BackStyle
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.text import PageText
from rondelle.symbols.model import Form

DEFAULT_TITLE = Message("Find the match")
# In card radii:
MEDALLION, MEDALLION_AMONG_SYMBOLS = 0.56, 0.44
WREATHS = ((0.565, 0.105, 15), (0.8, 0.11, 20))  # the radius of each, that of its symbols, and their number
ON_A_DISC = 0.88
BADGE = 0.13  # it holds the letter of a class set
INSET = 0.72  # a picture, within a class set's colour


def title_of(deck: Deck) -> str:
    return without_emoji(deck.settings.title) or PageText(deck).say(DEFAULT_TITLE)


def draw_back(deck: Deck, its_set: ClassSet | None = None, is_square: bool = False) -> Group:
    """Not yet clipped: it reaches past the cut by the bleed or by `REACH`. A round one can fill its square."""
    settings, its_look = deck.settings, back_style.style_for(deck, its_set)
    width, height = placement.canvas_size(settings)
    is_round = settings.shape == "circle" and settings.paper.size and not is_square
    radius, reach = settings.diameter / 2, (width if is_round else math.hypot(width, height)) / 2
    if settings.back != "picture" or its_look.is_hollow:
        return titled(deck, radius, reach, its_set)
    picture = _picture(deck, its_look)
    if not its_set:
        return Group(tuple(picture))
    inset = Group((at(0, 0, picture, INSET),), clip=circle(0, INSET * radius))
    badge = class_sets.badge(deck, its_set, (INSET + 0.06) * radius, BADGE * radius)
    return Group((patterns.field(its_look, radius, reach), inset, *badge))


def titled(deck: Deck, radius: float, reach: float, its_set: ClassSet | None = None) -> Group:
    """The pattern, with the title in its middle."""
    its_look = back_style.style_for(deck, its_set)
    wreaths = _wreaths(deck, radius, its_look) if deck.settings.back == "symbols" and not its_look.is_hollow else []
    inner = radius * (MEDALLION_AMONG_SYMBOLS if wreaths else MEDALLION)
    items = [
        patterns.field(its_look._replace(pattern_colours=()) if wreaths else its_look, radius, reach),
        *wreaths,
        Shape(circle(0, inner), WHITE if its_look.is_hollow else CREAM),
        Shape(circle(0, inner - 0.035 * radius), stroke=its_look.accent, width=0.008 * radius),
        *titles.in_a_circle(PageText(deck), title_of(deck), inner, its_look.accent),
    ]
    return Group((*items, *(class_sets.badge(deck, its_set, inner + 0.03 * radius, BADGE * radius) if its_set else ())))


def _wreaths(deck: Deck, radius: float, its_look: BackStyle) -> list[Item]:
    """The deck's own symbols, each whole; words only if it has no pictures."""
    forms: Sequence[Form] = [s.picture_forms[0] for s in deck.playing if s.picture_forms]
    forms = forms or [s.forms[0] for s in deck.playing]
    places = (
        (cmath.rect(distance * radius, 2 * math.pi * (n + 0.5) / count), size * radius)
        for distance, size, count in WREATHS
        for n in range(count)
    )
    items: list[Item] = []
    for n, ((point, size), form) in enumerate(zip(places, itertools.cycle(forms))):
        behind = its_look.background
        if cards.is_dark(behind):  # black lines would vanish on it
            items.append(Shape(circle(point, size), behind := CREAM))
            size *= ON_A_DISC
        items.append(
            cards.draw_form(form, Placement(point.real, point.imag, size, 14 * (n % 3 - 1)), its_look.accent, behind)
        )
    return items


def _picture(deck: Deck, its_look: BackStyle) -> list[Item]:
    settings, form = deck.settings, deck.back_picture
    if form is None:
        raise RondelleError("No picture has been chosen for the backs.", "Choose one, or a built-in design.")
    (width, height), (place, title_side) = placement.canvas_size(settings), placement.place_picture(deck)
    ground = placement.background_colour(deck) or its_look.accent
    items: list[Item] = [
        Shape(rectangle(-width / 2, -height / 2, width, height), ground),
        Group((*(Artwork(*part) for part in form.parts[:-1]), Artwork(*placement.sharpest_part(form))), place),
    ]
    band = ground if colours.contrast(ground, WHITE) >= colours.contrast(its_look.accent, WHITE) else its_look.accent
    return [*items, *_title_band(deck, band, title_side)] if title_side else items


def _title_band(deck: Deck, colour: str, side: int) -> list[Item]:
    """White on a dark colour, and so legible whatever the picture."""
    settings, (width, height) = deck.settings, placement.canvas_size(deck.settings)
    start, end = placement.title_band(settings)
    across = np.linspace(0, settings.card.width / 2, 200)

    def room_at(y: float) -> float:
        return float(2 * across[settings.card.depth(across + 1j * y) >= settings.margin + 1].max(initial=1))

    band = rectangle(-width / 2, start if side > 0 else -height / 2, width, height / 2 - start)
    words = titles.in_a_band(
        PageText(deck), title_of(deck), side * (start + end) / 2, end - start - 1.5, room_at, WHITE
    )
    return [Shape(band, colour), *words]
