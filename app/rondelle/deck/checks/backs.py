"""Check the picture on the backs of the cards."""

from collections.abc import Iterator

from rondelle.base.messages import Message
from rondelle.deck.back import placement
from rondelle.deck.checks import legibility
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.deck.model import Deck

LEAST_LOGO_STANDING_OUT = 0.25  # the share of a logo that must contrast with the back


def check_picture(deck: Deck) -> Iterator[Problem]:
    """Find what would spoil the picture on the backs, if one is printed. The deck need not have cards."""
    if deck.settings.back != "picture" or not deck.back_picture or deck.settings.ink != "colour":
        return
    if not placement.is_safe(deck):
        message = Message("On the backs, a face or the logo is too near the cut, or under the title.")
        yield Problem(Kind.BACK_CUT_OFF, message)
    if _logo_vanishes(deck):
        message = Message("The picture on the backs would vanish against their colour. Choose another colour.")
        yield Problem(Kind.BACK_LOW_CONTRAST, message)
    if legibility.is_blurred(placement.sharpest_part(deck.back_picture), placement.place_picture(deck).place.scale):
        dpi = legibility.LEAST_DPI
        message = Message("The picture on the backs would print under {dpi} dpi, and look blurred.", dpi=dpi)
        yield Problem(Kind.BACK_BLURRED, message)


def _logo_vanishes(deck: Deck) -> bool:
    """Return whether the picture is a see-through logo that hardly differs from the colour behind it."""
    framing = deck.back_framing
    if framing.kind != "logo" or framing.background_colour:
        return False
    background = placement.background_colour(deck)
    if not background:
        return False
    return placement.share_standing_out(deck, background) < LEAST_LOGO_STANDING_OUT
