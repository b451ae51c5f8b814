"""Find what would go wrong at a print shop."""

from collections.abc import Iterator

from rondelle.base.colours import WHITE
from rondelle.base.messages import Hint, Message
from rondelle.deck import roles
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.deck.destinations import ADVISED_BLEED_MM, Destination, destination_of
from rondelle.deck.model import Deck


def check_for_print_shop(deck: Deck) -> Iterator[Problem]:
    """Find what would go wrong at a print shop, if the settings say that the deck is going to one."""
    settings = deck.settings
    if destination_of(settings) is not Destination.SHOP:
        return
    if not settings.paper.size and settings.press and settings.cut in ("line", "guide"):
        message = Message("The press will print the cut line on the cards. Leave it out{how}.", how=Hint("cut", "none"))
        yield Problem(Kind.PRINTED_CUT_LINE, message, remedies=remedies.leave_out_cut_line(deck))
    yield from check_bleed(deck)


def check_bleed(deck: Deck) -> Iterator[Problem]:
    """Find colour that stops at the cut. On a sheet, the backs reach past it even with no bleed."""
    settings = deck.settings
    has_back_design = roles.has_backs(settings) and settings.faces != "sides"
    back_stops_at_cut = has_back_design and not settings.paper.size
    has_colour_at_edge = settings.ink == "colour" and (back_stops_at_cut or settings.background != WHITE)
    if has_colour_at_edge and not settings.bleed:
        message = Message(
            "With no bleed, a print shop's cut may leave white slivers. Set the bleed to {bleed} mm{how}.",
            bleed=ADVISED_BLEED_MM,
            how=Hint("bleed", ADVISED_BLEED_MM),
        )
        label = Message("Set the bleed to {bleed} mm", bleed=ADVISED_BLEED_MM)
        yield Problem(Kind.NO_BLEED, message, remedies=remedies.change_settings(deck, label, bleed=ADVISED_BLEED_MM))
