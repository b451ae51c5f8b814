"""The pattern and the colours of a deck's backs, which its box, rules and key share."""

from typing import NamedTuple

from rondelle.base import colours
from rondelle.base.colours import BLACK, CREAM, WHITE
from rondelle.deck.model import Deck, Role
from rondelle.export.drawing import GREY, INK
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.looks.palette import palette_for

DEFAULT_ACCENT = "#c8452c"  # for a deck with no backs
TINT_SHARE = 0.3  # of white or black, mixed into the background for a pattern that has no colour of its own
LIGHT_FROM = 0.45  # the lightness from which a background is tinted with black instead of white
WORD_PILE_TINT_SHARE = 0.78  # likewise, where the word pile's background is made from a chosen colour


class BackStyle(NamedTuple):
    """A pattern and its colours."""

    pattern: str
    background: str
    pattern_colours: tuple[str, ...]
    accent: str  # for titles: it can be read on white and on cream, and white can be read on it
    is_outline_only: bool = False  # which takes next to no ink

    @property
    def label_colour(self) -> str:
        """The colour of the disc or label that holds the title."""
        return WHITE if self.is_outline_only else CREAM


BUILT_IN = {
    "rays": BackStyle("rays", "#f7b32b", ("#f2872f",), "#b8381f"),
    "dots": BackStyle("dots", "#14707a", ("#8fdccd",), "#0f5a62"),
    "rings": BackStyle("rings", "#2b2d6e", ("#e9c46a",), "#2b2d6e"),
    "confetti": BackStyle("confetti", "#6a3d9a", ("#ffd166", "#ffffff", "#5fe0c0", "#ff9ebb", "#8ecaff"), "#5a2f88"),
    "symbols": BackStyle("dots", "#bfe3ee", ("#ffffff",), "#1b6580"),
}
# The box and the other pages need a pattern even where the backs have none.
_STAND_INS = {"picture": "dots", "none": "rays", "look": "rays"}
# The picture pile has the deck's own back. The word pile has the one that differs most from that.
_FOR_WORD_PILE = {"rays": "dots", "dots": "rays", "rings": "dots", "confetti": "rays"}


def style_for(deck: Deck, class_set: ClassSet | None = None) -> BackStyle:
    """Return the style of the deck, or of one of its class sets."""
    back = deck.settings.back
    if deck.settings.look != "none" and deck.settings.ink == "colour":
        return _style_of_look(deck, class_set)
    built_in = BUILT_IN[_STAND_INS.get(back, back)]
    if deck.settings.ink != "colour":
        pattern = "rings" if back == "picture" else built_in.pattern
        return BackStyle(pattern, WHITE, (GREY,), INK, is_outline_only=True)

    chosen = _chosen_colours(deck, class_set)
    if chosen:
        return _style_in_colours(built_in.pattern, chosen)
    if back == "none":
        return built_in._replace(accent=DEFAULT_ACCENT)
    return built_in


def style_for_pile(deck: Deck, class_set: ClassSet | None, role: Role) -> BackStyle:
    """Return the style of one pile. The two differ in pattern, and in colour too unless the ink has none."""
    style = style_for(deck, class_set)
    chosen = _chosen_colours(deck, class_set)
    if role == "word":
        pattern = _FOR_WORD_PILE[style.pattern]
        if style.is_outline_only:
            style = style._replace(pattern=pattern)
        elif chosen:
            tint = colours.mix_colours(style.background, _contrasting(style.background), WORD_PILE_TINT_SHARE)
            style = BackStyle(pattern, tint, (style.background,), style.accent)
        else:
            style = BUILT_IN[pattern]
    if deck.settings.back == "none" and not chosen and not style.is_outline_only:  # whoever chose none spares the ink
        return BackStyle(style.pattern, WHITE, (style.accent,), style.accent, is_outline_only=True)
    return style


def _style_of_look(deck: Deck, class_set: ClassSet | None) -> BackStyle:
    """Return a look's colours. Headings take the first of them that is legible, and never a shade of one."""
    palette = palette_for(deck, class_set)
    accent = colours.first_legible(CREAM, palette.background, palette.ink, palette.trim, INK)
    return BackStyle("", palette.background, (palette.trim,), accent)


def _contrasting(background: str) -> str:
    return WHITE if colours.relative_luminance(background) < LIGHT_FROM else BLACK


def _chosen_colours(deck: Deck, class_set: ClassSet | None) -> tuple[str, ...]:
    """Return the colours that replace the built-in ones, the background first. There may be none."""
    if class_set:
        return (class_set.colour,)
    if deck.settings.back_colours:
        return deck.settings.back_colours
    if deck.settings.back == "picture" and deck.back_framing.colour:
        return (deck.back_framing.colour,)
    return ()


def _style_in_colours(pattern: str, chosen: tuple[str, ...]) -> BackStyle:
    """Return a style with the first colour as its background, and the others, or a tint of it, as its pattern."""
    background, *pattern_colours = chosen
    tint = colours.mix_colours(background, _contrasting(background), TINT_SHARE)
    if pattern == "confetti":
        pattern_colours += [WHITE, tint]
    elif not pattern_colours:
        pattern_colours = [tint]
    darkest = min(chosen, key=colours.relative_luminance)
    return BackStyle(pattern, background, tuple(pattern_colours), accent=colours.darken_until_legible(darkest, CREAM))
