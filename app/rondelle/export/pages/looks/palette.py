"""Give a look the colours that the user chose. Those print as they are, and the look's own give way around them."""

import math

from rondelle.base import colours
from rondelle.base.colours import BLACK, CREAM, WHITE
from rondelle.deck.back import placement
from rondelle.deck.model import Deck, Role
from rondelle.export.drawing import INK
from rondelle.export.pages.cards import is_dark
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.looks.model import Look, Palette
from rondelle.export.pages.looks.table import look_of

# In levels of red, green and blue, by which a colour must differ from the background:
LEAST_FOR_MOTIF = 42
LEAST_FOR_TRIM = 80
LEAST_CONTRAST_OF_LINES = 1.9  # fine lines show by their lightness alone
# The shares of white, or else of black, that are mixed into a motif that would vanish.
PALER = 0.65
DEEPER = 0.14


def palette_for(deck: Deck, class_set: ClassSet | None = None, pile: Role | None = None) -> Palette:
    """Return the colours of the deck's look, for one class set and one pile."""
    look = look_of(deck)
    own = look.palette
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
    trim = chosen[1] if len(chosen) > 1 else _trim_on(background, look)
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


def _trim_on(background: str, look: Look) -> str:
    """Return the look's second colour, or another of its colours if that would not show on this background."""
    own = look.palette
    for colour in (own.trim, own.background, CREAM):
        if look.has_fine_lines:
            shows = colours.contrast(colour, background) >= LEAST_CONTRAST_OF_LINES
        else:
            shows = _difference(colour, background) >= LEAST_FOR_TRIM
        if shows:
            return colour
    return colours.first_legible(background, own.ink, INK)


def _visible_on(background: str, colour: str) -> str:
    """Return the colour, made paler if it would vanish against the background. A deeper one would look muddy."""
    for shade in (colour, colours.mix_colours(colour, WHITE, PALER)):
        if _difference(shade, background) >= LEAST_FOR_MOTIF:
            return shade
    return colours.mix_colours(colour, BLACK, DEEPER)


def _difference(colour: str, other: str) -> float:
    return math.dist(colours.hex_to_rgb(colour), colours.hex_to_rgb(other))
