"""Find what the leaflet has no room for. That shows only once its text is measured, so it is not in deck/checks/."""

from collections.abc import Iterator

from rondelle.base.messages import Hint, Message
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Kind, Problem
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Extra
from rondelle.export.pages.leaflet.plan import make_plan
from rondelle.export.pages.leaflet.typography import SMALLEST_TYPE
from rondelle.symbols.concerns import Concern

POINTS_PER_MM = 72 / 25.4
TOLERANCE = 0.99


def check(deck: Deck) -> Iterator[Problem]:
    """Find type in the leaflet that is too small to read, and what it leaves off that no other page has."""
    extras = deck.settings.extras
    if "leaflet" not in extras or not deck.kept:
        return
    plan = make_plan(deck)
    smallest = min(plan.smallest_type, plan.credits.type_size)
    if smallest < TOLERANCE * SMALLEST_TYPE:
        yield _too_small(deck, smallest * POINTS_PER_MM)
        return
    if not plan.ways.is_in_full and "rules" not in extras:
        message = Message(
            "The leaflet has room only for the rules in brief. Add the rules as well{how}.", how=Hint("extras", "rules")
        )
        add_rules = remedies.change_settings(deck, Message("Add the rules"), extras=(*extras, "rules"))
        yield Problem(Kind.LEAFLET_IN_BRIEF, message, remedies=add_rules)
    if not plan.key.has_names and "key" not in extras:
        message = Message(
            "The leaflet has room for all the symbols, but not for their names. Add the key as well{how}.",
            how=Hint("extras", "key"),
        )
        add_key = remedies.change_settings(deck, Message("Add the key"), extras=(*extras, "key"))
        yield Problem(Kind.LEAFLET_WITHOUT_NAMES, message, remedies=add_key)


def _too_small(deck: Deck, points: float) -> Problem:
    message = Message(
        "The leaflet is too small for all that it holds: its type would be {points:.1f} pt. "
        "Choose larger cards or paper, or print the rules and the key in its place{how}.",
        points=points,
        how=Hint("extras", "rules,key"),
    )
    wanted: list[Extra] = [*deck.settings.extras, "rules", "key"]
    instead = [extra for extra in dict.fromkeys(wanted) if extra != "leaflet"]
    swap = remedies.change_settings(deck, Message("Print the rules and the key instead"), extras=instead)
    return Problem(Kind.SMALL_LEAFLET, message, remedies=swap, concern=Concern(Kind.SMALL_LEAFLET.value, size=points))
