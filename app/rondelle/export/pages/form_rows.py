"""Draw all the forms of one symbol side by side, for the key and the answers."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

from rondelle.base.colours import WHITE
from rondelle.base.geometry import Placement, circle
from rondelle.deck.model import Deck
from rondelle.deck.words import sums, word_colours
from rondelle.export.drawing import GREY, INK, Item, Shape
from rondelle.export.pages import cards
from rondelle.export.text import PageText
from rondelle.symbols.art import Lettering
from rondelle.symbols.model import Form, PictureForm, Symbol, WordForm

MOST_SIDE_BY_SIDE = 4  # forms in an entry of the usual size
SMALLEST_TYPE = 2.5  # mm
LARGEST_TYPE = 8.0  # mm; short words would otherwise tower over long ones
LINE_PITCH = 1.15  # ems
BASELINE = 0.8  # of the line pitch, from a line's top
MATHS_AXIS = 0.3  # ems from the baseline up to the middle of a sign
RADIUS_PER_LINE = 1.6  # mm that each line of the smallest type needs
SIZE_TOLERANCE = 1.01  # type that is only this much too small will do

# In radii of a form:
HALF_PITCH = 1.06  # half the way to the middle of the next form
LARGEST_TYPE_SHARE = 0.75
BESIDE_EQUALS = 0.78  # a form's radius, where it leaves room for equals signs
EQUALS_SIZE = 0.5
DISC_RADIUS = 1.05
UNCAPTIONED_SIDE = 1.7  # the longer side of a picture whose caption is left off


def forms_to_list(deck: Deck, symbol: Symbol) -> list[Form]:
    """Return the symbol's forms. Of a great many, only those that are on the cards are worth the room."""
    if len(symbol.forms) <= MOST_SIDE_BY_SIDE:
        return list(symbol.forms)
    shown = {spot.form for _, card in deck.printed for spot in card.spots if spot.symbol == symbol.id}
    return [symbol.forms[index] for index in sorted(shown)]


def usual_form_count(deck: Deck) -> int:
    """Return for how many forms each entry should have room. A symbol that has more takes several places.

    A list's rows get equal room, as in a table. But a few joined photos should not widen every other entry.
    """
    counts = [len(symbol.forms) for symbol in deck.playing]
    has_joined = any(picture.joined_as for symbol in deck.playing for picture in symbol.pictures)
    usual = statistics.median_high(counts) if has_joined else max(counts)
    return min(usual, MOST_SIDE_BY_SIDE)


def draw_forms(
    deck: Deck, symbol: Symbol, forms: Sequence[Form], x: float, y: float, radius: float, for_key: bool = False
) -> list[Item]:
    """Return these forms of a symbol, each of this radius, in a row about (x, y).

    The key writes captions itself, so for it they are left off. A phrase that would be too small is set
    in plain type there, and cut short if it must be.
    """
    word_colour = colour_on_paper(deck, symbol)
    is_equation = sums.answer_of(symbol) is not None  # without signs, "3 + 2" and "4 + 1" would read as one sum
    items: list[Item] = []
    for index, form in enumerate(map(deck.as_printed, forms)):
        middle = x + (2 * index + 1 - len(forms)) * radius * HALF_PITCH
        placement = Placement(middle, y, radius * BESIDE_EQUALS if is_equation else radius)
        if is_equation and index:
            items.append(_draw_equals_sign(deck, middle - radius * HALF_PITCH, y, radius * EQUALS_SIZE))
        if isinstance(form, PictureForm):
            items += _draw_picture(deck, form, placement, keep_caption=not for_key)
        elif for_key and radius_for_type_size(form, SMALLEST_TYPE) > SIZE_TOLERANCE * radius:
            items += _draw_as_plain_text(deck, form, placement, word_colour)
        else:
            items.append(_draw_word(form, placement, word_colour))
    return items


def radius_for_type_size(form: Form, type_size: float) -> float:
    """Return the radius at which the form's words have this type size, or 0 if it has no words."""
    art, box = form.parts[-1]  # any lettering is the last part
    if isinstance(art, Lettering) and art.text:
        return type_size / (art.em * box.height)
    return 0.0


def _draw_equals_sign(deck: Deck, x: float, y: float, size: float) -> Item:
    return PageText(deck).draw_line("=", x, y + MATHS_AXIS * size, size, "Bold", GREY, "centre")


def colour_on_paper(deck: Deck, symbol: Symbol) -> str:
    """Return the colour of a symbol's words on a white page: its own, unless that was for dark cards or misleads."""
    if symbol.colour and deck.settings.ink == "colour" and not cards.is_dark(deck.settings.card_colour):
        return word_colours.chosen_colour(deck, symbol) or INK
    return INK


def _draw_word(form: WordForm, placement: Placement, colour: str) -> Item:
    """Return the word as it is on the cards, but in type that is not too large."""
    largest_type = min(LARGEST_TYPE_SHARE * placement.scale, LARGEST_TYPE)
    radius = min(placement.scale, radius_for_type_size(form, largest_type))
    return cards.draw_form(form, placement._replace(scale=radius), colour)


def _draw_as_plain_text(deck: Deck, form: WordForm, placement: Placement, colour: str) -> list[Item]:
    """Return as much of a long phrase as fits in the smallest type that can be read."""
    text = PageText(deck)
    radius = placement.scale
    most_lines = int(radius / RADIUS_PER_LINE)
    lines = text.wrap_within(form.recipe.spelling, most_lines, SMALLEST_TYPE, 2 * radius, "Bold")
    items = []
    for index, line in enumerate(lines):
        baseline = placement.y + LINE_PITCH * SMALLEST_TYPE * (index + BASELINE - len(lines) / 2)
        items.append(text.draw_line(line, placement.x, baseline, SMALLEST_TYPE, "Bold", colour, "centre"))
    return items


def _draw_picture(deck: Deck, form: PictureForm, placement: Placement, keep_caption: bool) -> list[Item]:
    """Return the picture; on a disc of the cards' colour if that is dark, since it may not show on white."""
    card_colour = deck.settings.card_colour
    disc = circle(placement.centre, placement.scale * DISC_RADIUS)
    if form.recipe.caption and not keep_caption:
        form, placement = _remove_caption(form, placement)
    if cards.is_dark(card_colour):
        return [Shape(disc, card_colour), cards.draw_form(form, placement, WHITE, behind=card_colour)]
    return [cards.draw_form(form, placement, INK, behind=WHITE)]


def _remove_caption(form: PictureForm, placement: Placement) -> tuple[PictureForm, Placement]:
    """Return the picture alone, and the placement at which it fills the room of both."""
    parts = tuple(part for part in form.parts if not isinstance(part.art, Lettering))
    box = parts[-1].box
    scale = UNCAPTIONED_SIDE * placement.scale / max(box.width, box.height)
    origin = placement.centre - scale * complex(*box.middle)
    return replace(form, parts=parts), Placement(origin.real, origin.imag, scale)
