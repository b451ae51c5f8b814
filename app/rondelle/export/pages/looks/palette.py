"""Give a look the colours that the user chose. Those print as they are, and the look's own give way around them."""

import math

from rondelle.base import colours
from rondelle.base.colours import BLACK, CREAM, WHITE
from rondelle.deck.back import placement
from rondelle.deck.model import Deck, Role
from rondelle.export.drawing import INK
from rondelle.export.pages.cards import is_dark
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.looks.model import Palette
from rondelle.export.pages.looks.table import look_of

LEAST_DIFFERENCE = 42  # in levels of red, green and blue, at which a motif shows against the background
STAND_OUT_SHARE = 0.45  # of white or black, mixed into a motif that would not


def palette_for(deck: Deck, class_set: ClassSet | None = None, pile: Role | None = None) -> Palette:
    """Return the colours of the deck's look, for one class set and one pile."""
    own = look_of(deck).palette
    if deck.settings.ink != "colour":
        return own._replace(ink=INK)
    chosen = _chosen_colours(deck, class_set)
    if pile == "word":  # light for dark, which a child who cannot read tells from the other pile
        usual = chosen[0] if chosen else own.background
        dark = own.ink if is_dark(own.ink) else INK
        chosen = (CREAM if is_dark(usual) else dark, usual)
    if not chosen:
        return own

    background = chosen[0]
    trim = chosen[1] if len(chosen) > 1 else _visible_on(background, own.trim)
    behind_title = own.plaque or background
    ink = colours.first_legible(behind_title, *reversed(chosen), own.ink, own.background, WHITE, INK)
    motifs = tuple(_visible_on(background, colour) for colour in own.motifs)
    return Palette(background, trim, ink, motifs, own.plaque)


def ink_on(colour: str, palette: Palette) -> str:
    """Return the colour of the palette in which words are best written on this one."""
    return colours.first_legible(colour, palette.ink, palette.background, palette.trim, WHITE, INK)


def _chosen_colours(deck: Deck, class_set: ClassSet | None) -> tuple[str, ...]:
    """Return the colours that replace the look's own, the background first. There may be none."""
    settings = deck.settings
    if class_set:
        return (class_set.colour,)
    if settings.back_colours:
        return settings.back_colours
    framing = deck.back_framing
    if placement.fills_the_back(settings) and framing.kind != "photo" and framing.colour:  # such as a school's
        return (framing.colour,)
    return ()


def _visible_on(background: str, colour: str) -> str:
    """Return the colour, made lighter or darker if it would vanish against the background."""
    if math.dist(colours.hex_to_rgb(colour), colours.hex_to_rgb(background)) >= LEAST_DIFFERENCE:
        return colour
    return colours.mix_colours(colour, WHITE if is_dark(background) else BLACK, STAND_OUT_SHARE)
