"""Put the problems of a deck's pages together with the deck's own."""

from collections.abc import Callable, Iterator

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck.checks import acceptance, preflight
from rondelle.deck.checks.problems import Problem
from rondelle.deck.model import Deck
from rondelle.export.checks import box, leaflet, titles

# Each is given a settled deck that has cards. They only ever warn.
CHECKS: tuple[Callable[[Deck], Iterator[Problem]], ...] = (
    titles.check_size,
    titles.check_font,
    box.check_depth,
    leaflet.check,
)


def problems(deck: Deck) -> list[Problem]:
    """Return all the problems of a settled deck that the user has not accepted, with the errors first."""
    found = preflight.problems(deck)
    if not deck.kept:
        return found
    for check in CHECKS:
        try:
            still_open = [acceptance.still_open(deck, problem) for problem in check(deck)]
        except RondelleError:  # the page cannot be drawn at all, which `check_sheets` and any export report
            continue
        found += filter(None, still_open)
    return found


def warnings(deck: Deck) -> list[Message]:
    """Return the messages of all the deck's notes and problems."""
    return [*deck.notes, *(problem.message for problem in problems(deck))]
