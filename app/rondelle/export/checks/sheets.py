"""Find what stops a deck from being laid out on its sheets."""

from rondelle.base.errors import RondelleError
from rondelle.deck import roles
from rondelle.deck.checks.problems import Kind, Problem, Severity
from rondelle.deck.model import Deck
from rondelle.export.sheets import document, imposition


def check_sheets(deck: Deck) -> tuple[int, list[Problem]]:
    """Return how many sheets a settled deck takes, or 0 if that is not known, and any error that stops its printing."""
    sheets = 0
    if not deck.kept:
        return sheets, []
    try:
        sheets = imposition.count_sheets(deck)
        if deck.settings.paper.labels and roles.has_backs(deck.settings):  # a label has only one side
            sheets *= 2
        document.check(deck)
    except RondelleError as error:
        return sheets, [Problem(Kind.SHEETS_IMPOSSIBLE, error.message, Severity.ERROR)]
    return sheets, []
