"""Draw the back of a card, with the origin at its middle."""

import cmath
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rondelle.base import colours
from rondelle.base.colours import CREAM, WHITE
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Panel, Placement, circle, rectangle
from rondelle.base.text import without_emoji
from rondelle.deck import roles
from rondelle.deck.back import placement
from rondelle.deck.back.placement import INSET_PICTURE
from rondelle.deck.model import Deck, Role
from rondelle.export.drawing import Artwork, Group, Item, Shape, place_at
from rondelle.export.pages import cards, class_sets, patterns, titles
from rondelle.export.pages.back_style import BackStyle, style_for, style_for_pile
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.looks import panel
from rondelle.export.text import PageText
from rondelle.symbols.model import Form


class _Ring(NamedTuple):
    """A ring of the deck's symbols around the title. Its lengths are in card radii."""

    radius: float
    symbol_radius: float
    symbol_count: int


# In card radii:
TITLE_DISC = 0.56
TITLE_DISC_AMONG_SYMBOLS = 0.44
DISC_LINE_INSET = 0.035
DISC_LINE_WIDTH = 0.008
BADGE = 0.13  # the disc that holds the letter of a class set
BADGE_PAST_TITLE = 0.03
BADGE_PAST_PICTURE = 0.06

# In radii of the disc, where it holds both the title and the name of a pile:
TITLE_ABOVE_NAME = 0.62  # the radius of the title's circle
TITLE_RAISED = 0.28
NAME_BASELINE = 0.52
NAME_SIZE = 0.32
NAME_WIDTH = 1.3

SYMBOL_RINGS = (_Ring(0.565, 0.105, 15), _Ring(0.8, 0.11, 20))
SYMBOL_TILT = 14  # degrees
SYMBOL_SHARE_OF_DISC = 0.88
BAND_PADDING = 1.5  # mm of a title band's height that its words leave free


def draw_back(
    deck: Deck, class_set: ClassSet | None = None, is_square: bool = False, pile: Role | None = None
) -> Group:
    """Return the back, not yet clipped: it reaches past the cut by the bleed or by `placement.REACH`.

    With `is_square`, the back of a round card fills the corners of its square too. Of two piles, only that of the
    pictures has the user's picture or the deck's symbols.
    """
    settings = deck.settings
    _require_picture(deck)
    is_told_by_its_disc = pile == "word" and settings.ink != "colour"  # a look's outlines are the same on both piles
    if settings.look != "none" and not is_told_by_its_disc:
        return panel.draw_panel(deck, settings.card, max(placement.REACH, settings.bleed), class_set, pile)

    style = style_for(deck, class_set)
    radius = settings.diameter / 2
    width, height = placement.canvas_size(settings)
    if settings.shape == "circle" and settings.paper.size and not is_square:
        reach = width / 2
    else:
        reach = math.hypot(width, height) / 2

    if settings.back != "picture" or style.is_outline_only or pile == "word":
        return draw_pattern_with_title(deck, radius, reach, class_set, pile)
    picture = _draw_picture(deck, style)
    if not class_set:
        return Group(tuple(picture))
    inset = Group((place_at(0, 0, picture, INSET_PICTURE),), clip=circle(0, INSET_PICTURE * radius))
    badge = class_sets.draw_badge(deck, class_set, (INSET_PICTURE + BADGE_PAST_PICTURE) * radius, BADGE * radius)
    return Group((patterns.draw_field(style, radius, reach), inset, *badge))


def draw_cover(deck: Deck, width: float, height: float, bleed: float = 0.0, class_set: ClassSet | None = None) -> Group:
    """Return the back's design on an upright panel, such as a leaflet's cover. The origin is its middle."""
    _require_picture(deck)
    settings = deck.settings
    if settings.look == "none" and settings.back == "picture":
        deck = replace(deck, settings=replace(settings, look="photo", back_colours=(style_for(deck).background,)))
    if deck.settings.look == "none":
        reach = math.hypot(width / 2 + bleed, height / 2 + bleed)
        art = draw_pattern_with_title(deck, min(width, height) / 2, reach, class_set)
    else:
        art = panel.draw_panel(deck, Panel.of(width, height), bleed, class_set)
    return Group((art,), clip=rectangle(-width / 2 - bleed, -height / 2 - bleed, width + 2 * bleed, height + 2 * bleed))


def _require_picture(deck: Deck) -> None:
    """Raise if the backs are to show a picture that the deck lacks."""
    if deck.settings.back == "picture" and deck.settings.ink == "colour" and not deck.back_picture:
        raise RondelleError("No picture has been chosen for the backs.", "Choose one, or a built-in design.")


def draw_pattern_with_title(
    deck: Deck, radius: float, reach: float, class_set: ClassSet | None = None, pile: Role | None = None
) -> Group:
    """Return the pattern for a card of this radius, out to `reach`, with the title on a disc in its middle."""
    style = style_for_pile(deck, class_set, pile) if pile else style_for(deck, class_set)
    symbols: list[Item] = []
    if deck.settings.back == "symbols" and not style.is_outline_only and pile != "word":
        symbols = _draw_symbol_rings(deck, radius, style)

    items: list[Item]
    if symbols:
        items = [patterns.draw_field(style._replace(pattern_colours=()), radius, reach), *symbols]
        disc_radius = radius * TITLE_DISC_AMONG_SYMBOLS
    else:
        items = [patterns.draw_field(style, radius, reach)]
        disc_radius = radius * TITLE_DISC

    disc_line = circle(0, disc_radius - DISC_LINE_INSET * radius)
    disc_colour, ink = style.label_colour, style.accent
    if pile == "word":  # light on dark, which a child who cannot read tells from the other pile, in any ink
        disc_colour, ink = ink, disc_colour
    items.append(Shape(circle(0, disc_radius), disc_colour))
    items.append(Shape(disc_line, stroke=ink, width=DISC_LINE_WIDTH * radius))
    items += _draw_label(deck, pile, disc_radius, ink)
    if class_set:
        items += class_sets.draw_badge(deck, class_set, disc_radius + BADGE_PAST_TITLE * radius, BADGE * radius)
    return Group(tuple(items))


def _draw_label(deck: Deck, pile: Role | None, radius: float, colour: str) -> list[Item]:
    """Return the words on the disc: the title, or the name of the pile below any title of the user's."""
    text = PageText(deck)
    if not pile:
        return titles.draw_in_circle(text, titles.title_of(deck), radius, colour)
    name = text.translate(roles.role_names(deck)[pile])
    if not without_emoji(deck.settings.title):
        return titles.draw_in_circle(text, name, radius, colour)
    title = titles.draw_in_circle(text, titles.title_of(deck), TITLE_ABOVE_NAME * radius, colour)
    baseline = NAME_BASELINE * radius
    below = text.draw_line(name, 0, baseline, NAME_SIZE * radius, "Black", colour, "centre", NAME_WIDTH * radius)
    return [place_at(0, -TITLE_RAISED * radius, title), below]


def _draw_symbol_rings(deck: Deck, radius: float, style: BackStyle) -> list[Item]:
    """Return the deck's own symbols in rings, repeated as needed. Words are used only if it has no pictures."""
    forms: Sequence[Form] = [symbol.picture_forms[0] for symbol in deck.playing if symbol.picture_forms]
    if not forms:
        forms = [symbol.forms[0] for symbol in deck.playing]
    tilts = itertools.cycle((-SYMBOL_TILT, 0, SYMBOL_TILT))

    items: list[Item] = []
    for (centre, size), form, tilt in zip(_ring_places(radius), itertools.cycle(forms), tilts):
        behind = style.background
        if cards.is_dark(behind):  # black lines would vanish on it
            behind = CREAM
            items.append(Shape(circle(centre, size), behind))
            size *= SYMBOL_SHARE_OF_DISC
        items.append(cards.draw_form(form, Placement(centre.real, centre.imag, size, tilt), style.accent, behind))
    return items


def _ring_places(card_radius: float) -> Iterator[tuple[complex, float]]:
    """Yield the centre and the radius of each symbol in the rings."""
    for ring in SYMBOL_RINGS:
        for index in range(ring.symbol_count):
            angle = 2 * math.pi * (index + 0.5) / ring.symbol_count
            yield cmath.rect(ring.radius * card_radius, angle), ring.symbol_radius * card_radius


def _draw_picture(deck: Deck, style: BackStyle) -> list[Item]:
    """Return the user's picture on its background, with the title on a band if it is to have one."""
    form = deck.back_picture
    assert form
    width, height = placement.canvas_size(deck.settings)
    picture_placement, title_side = placement.place_picture(deck)
    background = placement.background_colour(deck) or style.accent

    parts = [*form.parts[:-1], placement.sharpest_part(form)]
    items: list[Item] = [
        Shape(rectangle(-width / 2, -height / 2, width, height), background),
        Group(tuple(Artwork(part.art, part.box) for part in parts), picture_placement),
    ]
    if title_side:
        band_colour = max(background, style.accent, key=lambda colour: colours.contrast(colour, WHITE))
        items += _draw_title_band(deck, band_colour, title_side)
    return items


def _draw_title_band(deck: Deck, colour: str, side: int) -> list[Item]:
    """Return the title in white on a dark band, legible whatever the picture. `side` is 1 below and -1 above."""
    settings = deck.settings
    width, height = placement.canvas_size(settings)
    inner_edge, outer_edge = placement.title_band(settings)
    sample_xs = np.linspace(0, settings.card.width / 2, 200)

    def room_at(y: float) -> float:
        """Return the card's width at this height, less its margin and 1 mm more on each side."""
        is_inside = settings.card.depth(sample_xs + 1j * y) >= settings.margin + 1
        return float(2 * sample_xs[is_inside].max(initial=1))

    top = inner_edge if side > 0 else -height / 2
    band = rectangle(-width / 2, top, width, height / 2 - inner_edge)
    middle = side * (inner_edge + outer_edge) / 2
    title_height = outer_edge - inner_edge - BAND_PADDING
    words = titles.draw_in_band(PageText(deck), titles.title_of(deck), middle, title_height, room_at, WHITE)
    return [Shape(band, colour), *words]
