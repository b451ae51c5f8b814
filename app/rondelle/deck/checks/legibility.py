"""Find the symbols that would print too small, blurred, or invisible against the card."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rondelle.base import colours, units
from rondelle.base.messages import Message, join_messages
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Kind, Problem, ids_of, names_of
from rondelle.deck.model import Deck
from rondelle.symbols import edges
from rondelle.symbols.art import Lettering, Part, Raster
from rondelle.symbols.model import Form, PictureForm, Symbol
from rondelle.symbols.similarity import thumbnails

SMALLEST_SYMBOL_MM = 6.0  # the side of a square of the same area
SMALLEST_TYPE_POINTS = 8.0
LEAST_DPI = 150

# For suggesting a larger card. Gap and margin stay as they are, so a card need grow less than its symbols must.
CARD_GROWTH_EXPONENT = 0.85
MOST_SYMBOL_GROWTH = 6  # times
DIAMETER_STEP_MM = 5

LEAST_STANDING_OUT = 0.08  # the share of a picture that must contrast with the card
LEAST_WITHIN_A_HAIRLINE = 0.015  # the same where a hairline shows the picture's edge; the one pip of a die is enough
LEAST_WORD_CONTRAST = 2 * thumbnails.LEAST_CONTRAST  # in levels of luma
LUMA_WEIGHTS = (0.3, 0.59, 0.11)  # of red, green and blue


class _Appearance(NamedTuple):
    """One symbol as it is printed on one card."""

    card: int  # counted from 1
    symbol: Symbol
    form: Form
    scale: float  # millimetres to one unit of the form


def check_symbol_size(deck: Deck) -> Iterator[Problem]:
    """Find the pictures that would print too small to make out."""
    small = []
    sizes = []
    for appearance in _appearances(deck):
        if isinstance(appearance.form, PictureForm):
            millimetres = appearance.scale * math.sqrt(appearance.form.silhouette.area)
            if millimetres < SMALLEST_SYMBOL_MM:
                small.append(appearance)
                sizes.append(millimetres)
    if small:
        names = names_of(appearance.symbol for appearance in small)
        message = Message("Some symbols would print as small as {size:.1f} mm: {names}.", size=min(sizes), names=names)
        yield _ask_for_larger_cards(deck, Kind.SMALL_SYMBOL, message, small, SMALLEST_SYMBOL_MM / min(sizes))


def check_type_size(deck: Deck) -> Iterator[Problem]:
    """Find the words and captions that would print too small to read."""
    small = []
    sizes = []
    for appearance in _appearances(deck):
        for art, box in appearance.form.parts:
            if isinstance(art, Lettering) and art.text:
                points = art.em * box.height * appearance.scale / units.POINT
                if points < SMALLEST_TYPE_POINTS:
                    small.append(appearance)
                    sizes.append(points)
    if small:
        names = names_of(appearance.symbol for appearance in small)
        message = Message("Some type would print as small as {size:.1f} pt: {names}.", size=min(sizes), names=names)
        yield _ask_for_larger_cards(deck, Kind.SMALL_TYPE, message, small, SMALLEST_TYPE_POINTS / min(sizes))


def check_resolution(deck: Deck) -> Iterator[Problem]:
    """Find the pictures that have too few pixels for the size that they print at."""
    blurred = []
    for appearance in _appearances(deck):
        form = appearance.form
        if not form.is_vector and any(is_blurred(part, appearance.scale) for part in form.parts):
            blurred.append(appearance)
    if blurred:
        symbols = [appearance.symbol for appearance in blurred]
        message = Message(
            "These would print under {dpi} dpi, and look blurred: {names}. Use larger pictures.",
            dpi=LEAST_DPI,
            names=names_of(symbols),
        )
        yield Problem(Kind.BLURRED, message, symbols=ids_of(symbols), cards=_cards_of(blurred))


def check_contrast(deck: Deck) -> Iterator[Problem]:
    """Find the symbols whose colour is too near that of the card."""
    faint = []
    for symbol in deck.playing:
        if any(_vanishes(deck, symbol, form) for form in symbol.forms):
            faint.append(symbol)
    if faint:
        message = Message(
            "These would vanish against the card: {names}. Change the card's colour, or give them a border.",
            names=names_of(faint),
        )
        yield Problem(Kind.LOW_CONTRAST, message, symbols=ids_of(faint))


def is_blurred(part: Part, scale: float) -> bool:
    """Return whether this part of a form has too few pixels, when printed at so many millimetres to its unit."""
    if not isinstance(part.art, Raster):
        return False
    inches = part.box.width * scale / units.INCH
    return part.art.width / inches < LEAST_DPI


def _appearances(deck: Deck) -> Iterator[_Appearance]:
    for number, card in enumerate(deck.kept, 1):
        for spot in card.spots:
            if spot.placement:
                yield _Appearance(number, deck.by_id[spot.symbol], deck.form(spot), spot.placement.scale)


def _cards_of(appearances: Sequence[_Appearance]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(appearance.card for appearance in appearances))


def _ask_for_larger_cards(
    deck: Deck, kind: Kind, message: Message, small: Sequence[_Appearance], growth: float
) -> Problem:
    """Return the problem of these small symbols, with the diameter at which they would be `growth` times as large."""
    needed = deck.settings.diameter * min(growth, MOST_SYMBOL_GROWTH) ** CARD_GROWTH_EXPONENT
    diameter = DIAMETER_STEP_MM * math.ceil(needed / DIAMETER_STEP_MM)
    advice = Message("Try a larger card, of {diameter} mm, or fewer symbols a card.", diameter=diameter)
    label = Message("Make the cards {diameter} mm", diameter=diameter)
    return Problem(
        kind,
        join_messages(message, advice),
        symbols=ids_of(appearance.symbol for appearance in small),
        cards=_cards_of(small),
        remedies=remedies.change_settings(deck, label, diameter=diameter),
    )


def _vanishes(deck: Deck, symbol: Symbol, form: Form) -> bool:
    """Return whether too little of this form would stand out from the card."""
    settings = deck.settings
    card_levels = colours.hex_to_rgb(settings.card_colour)
    if isinstance(form, PictureForm):
        if settings.ink == "outline":
            return False
        has_hairline = form.edge is not None and edges.blends(form.edge, tuple(card_levels))
        least = LEAST_WITHIN_A_HAIRLINE if has_hairline else LEAST_STANDING_OUT
        return thumbnails.share_standing_out(form.thumbnail, list(card_levels)) < least

    word_colour = symbol.colour or settings.word_colours
    if not word_colour.startswith("#") or settings.ink != "colour":  # Rondelle then chooses one that shows
        return False
    luma_difference = np.subtract(card_levels, colours.hex_to_rgb(word_colour)) @ LUMA_WEIGHTS
    return bool(abs(luma_difference) < LEAST_WORD_CONTRAST)
