"""The problems of a deck that show only once its cards are laid out on sheets. The others are in deck/checks/."""

from functools import partial

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.checks.problems import Kind, Problem, Remedy, Severity
from rondelle.deck.model import Deck
from rondelle.export.sheets import document, imposition


def check_sheets(deck: Deck) -> tuple[int, list[Problem]]:
    """Return how many sheets a settled deck takes, or 0 if that is not known, and any error that stops its printing."""
    sheets = 0
    if not deck.kept:
        return sheets, []
    try:
        sheets = imposition.count_sheets(deck)
        document.check(deck)
    except RondelleError as error:
        return sheets, [Problem(Kind.SHEETS_IMPOSSIBLE, error.message, Severity.ERROR)]
    return sheets, []


def find_lone_card(deck: Deck) -> Problem | None:
    """Return the problem of a last sheet that holds a single card. The deck's cards must fit its paper."""
    if not imposition.has_lone_last_card(deck):
        return None
    fewer = len(deck.kept) - 1
    trim = Remedy(
        Message("Make it {cards} cards", cards=fewer),
        partial(edits.with_settings, cards=fewer),
        undo_label=Message("Trim"),
    )
    fill = Remedy(
        Message("Fill that sheet"),
        partial(edits.with_settings, **imposition.settings_to_fill_last_sheet(deck)),
        explanation=Message("With the cards that were trimmed, a card of the rules, and blank spares."),
        undo_label=Message("Fill the last sheet"),
    )
    message = Message("One card is alone on the last sheet.")
    return Problem(Kind.LONE_CARD, message, cards=(len(deck.kept),), remedies=(trim, fill))
