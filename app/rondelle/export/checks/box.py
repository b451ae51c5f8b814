"""Check that the box holds all that is meant to go into it."""

from collections.abc import Iterator

from rondelle.base.messages import Hint, Message
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.deck.model import Deck
from rondelle.export.sheets import box


def check_depth(deck: Deck) -> Iterator[Problem]:
    """Find a box that the paper lets be deep enough for the cards, but not for the rest."""
    if "box" not in deck.settings.extras:
        return
    _, tray = box.measure_halves(deck)
    if tray.wall < box.wanted_depth(deck):
        message = Message(
            "The box holds the cards, but may be too shallow for the spares or the leaflet. A deeper one needs a "
            "larger paper{how}.",
            how=Hint("paper", "a3"),
        )
        yield Problem(Kind.SHALLOW_BOX, message)
