"""The colours and the pattern that a deck's backs, box, rules and key share."""

from typing import NamedTuple

from rondelle.base import colours
from rondelle.base.colours import BLACK, WHITE
from rondelle.deck.model import Deck
from rondelle.export.drawing import GREY, INK
from rondelle.export.pages.class_sets import ClassSet

ACCENT = "#c8452c"  # of a deck with no backs
CREAM = "#fffaf0"
TINT = 0.3  # of white or black, in a figure that has no colour of its own
LIGHT_FROM = 0.45


class BackStyle(NamedTuple):
    pattern: str
    background: str
    pattern_colours: tuple[str, ...]
    accent: str  # can be read on white and on cream, and white on it
    is_hollow: bool = False  # its pattern is only outlined, which takes next to no ink


BUILT_IN = {
    "rays": BackStyle("rays", "#f7b32b", ("#f2872f",), "#b8381f"),
    "dots": BackStyle("dots", "#14707a", ("#8fdccd",), "#0f5a62"),
    "rings": BackStyle("rings", "#2b2d6e", ("#e9c46a",), "#2b2d6e"),
    "confetti": BackStyle("confetti", "#6a3d9a", ("#ffd166", "#ffffff", "#5fe0c0", "#ff9ebb", "#8ecaff"), "#5a2f88"),
    "symbols": BackStyle("dots", "#bfe3ee", ("#ffffff",), "#1b6580"),
}


def style_for(deck: Deck, its_set: ClassSet | None = None) -> BackStyle:
    settings = deck.settings
    look = BUILT_IN.get(settings.back) or BUILT_IN["dots" if settings.back == "picture" else "rays"]
    if settings.ink != "colour":
        return BackStyle("rings" if settings.back == "picture" else look.pattern, WHITE, (GREY,), INK, is_hollow=True)
    from_picture = (deck.back_framing.colour,) if settings.back == "picture" and deck.back_framing.colour else ()
    if not (chosen := (its_set.colour,) if its_set else settings.back_colours or from_picture):
        return look._replace(accent=ACCENT) if settings.back == "none" else look
    ground, *pattern_colours = chosen
    tint = colours.mixed(ground, WHITE if colours.lightness(ground) < LIGHT_FROM else BLACK, TINT)
    accent = colours.legible(min(chosen, key=colours.lightness), CREAM)
    if look.pattern == "confetti":
        pattern_colours = [*pattern_colours, WHITE, tint]
    return BackStyle(look.pattern, ground, tuple(pattern_colours) or (tint,), accent)
