"""Draw the headings and the bands of the extra pages, in the deck's look or in its plain pattern."""

from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import Group, Item
from rondelle.export.pages import patterns, titles
from rondelle.export.pages.back_style import style_for
from rondelle.export.pages.looks import strip
from rondelle.export.pages.looks.lettering import DisplayText
from rondelle.export.text import Align, PageText


def draw_heading(
    deck: Deck,
    words: str | Message,
    x: float,
    y: float,
    size: float,
    colour: str,
    align: Align = "left",
    room: float = 1e6,
) -> Item:
    """Return one line in the font of the deck's title, as `PageText.draw_line` does."""
    if deck.settings.look == "none":
        return PageText(deck).draw_line(words, x, y, size, titles.WEIGHT, colour, align, room)
    return DisplayText(deck, words).draw_line(x, y, size, colour, align, room)


def draw_band(deck: Deck, length: float, height: float) -> Group:
    """Return a strip of the deck's ornament, with the origin at its middle."""
    if deck.settings.look == "none":
        return patterns.draw_band(style_for(deck), length, height)
    return strip.draw_strip(deck, length, height)
