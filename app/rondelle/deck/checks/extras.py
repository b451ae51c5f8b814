"""Find a dedication or a card of the rules that will not print as the user expects.

The leaflet's checks must measure text, and so are in export/pages/leaflet/.
"""

from collections.abc import Iterator

from rondelle.base.messages import Hint, Message
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.deck.model import Deck
from rondelle.symbols.concerns import Concern

SMALLEST_RULES_CARD_MM = 65


def check_dedication(deck: Deck) -> Iterator[Problem]:
    """Find a dedication that has no page to go on. Where there is a box, the leaflet is offered first."""
    extras = deck.settings.extras
    if not deck.settings.dedication or "rules" in extras or "leaflet" in extras:
        return
    offers = remedies.change_settings(deck, Message("Add the rules"), extras=(*extras, "rules"))
    if "box" in extras:
        offers = remedies.change_settings(deck, Message("Add the leaflet"), extras=(*extras, "leaflet")) + offers
    message = Message(
        "The dedication goes in the leaflet or on the rules, so add one of them{how}.",
        how=Hint("extras", "leaflet" if "box" in extras else "rules"),
    )
    yield Problem(Kind.DEDICATION_WITHOUT_RULES, message, remedies=offers)


def check_rules_card(deck: Deck) -> Iterator[Problem]:
    """Find a card of the rules that would be too small to read."""
    settings = deck.settings
    # On sheets that card is one of the spares. At a print shop it stands in for the page of rules.
    has_rules_card = settings.spares if settings.paper.size else "rules" in settings.extras
    if has_rules_card and settings.diameter < SMALLEST_RULES_CARD_MM:
        message = Message("The rules will be hard to read on so small a card. Print them on paper instead.")
        label = Message("Leave out the card of rules")
        if settings.paper.size:
            leave_out = remedies.change_settings(deck, label, spares=False)
        else:
            others = [extra for extra in settings.extras if extra != "rules"]
            leave_out = remedies.change_settings(deck, label, extras=others)
        concern = Concern(Kind.SMALL_RULES_CARD.value, size=settings.diameter)
        yield Problem(Kind.SMALL_RULES_CARD, message, remedies=leave_out, concern=concern)
