"""Run all the checks on a deck. Errors stop an export; warnings do not."""

import itertools
from collections.abc import Callable, Iterator

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, collapse_repeats
from rondelle.deck.checks import backs, game, legibility, look_alikes, printing, review
from rondelle.deck.checks.problems import Kind, Problem, Severity
from rondelle.deck.model import Deck

MOST_PROBLEMS_A_CHECK = 200

# Each is given a settled deck that has cards. Their problems are shown in this order.
CHECKS: tuple[Callable[[Deck], Iterator[Problem]], ...] = (
    game.check_rule,
    look_alikes.check_players,
    game.check_sitting_out,
    review.check_cutouts,
    review.check_names,
    review.check_guesses,
    legibility.check_symbol_size,
    legibility.check_type_size,
    legibility.check_resolution,
    legibility.check_contrast,
    review.check_form_notes,
    printing.check_card_selection,
    printing.check_title_and_dedication,
    backs.check_picture,
    printing.check_for_print_shop,
    printing.check_rules_card,
    printing.check_page_language,
    printing.check_class_sets,
    printing.check_ink,
)


def problems(deck: Deck) -> list[Problem]:
    """Return the problems of a settled deck, with the errors first."""
    if deck.obstacle or not deck.kept:
        why = deck.obstacle or Message("The deck has no cards yet. Add some pictures or words.")
        return [Problem(Kind.NO_CARDS, why, Severity.ERROR)]
    found: list[Problem] = []
    for check in CHECKS:
        found += itertools.islice(check(deck), MOST_PROBLEMS_A_CHECK)
    return sorted(found, key=lambda problem: not problem.is_error)


def notes(deck: Deck) -> list[Problem]:
    """Return the notes from reading the deck's sources as problems, with long runs of one sort cut short."""
    return [Problem(Kind.NOTE, note, Severity.NOTE) for note in collapse_repeats(deck.notes)]


def warnings(deck: Deck) -> list[Message]:
    """Return the messages of all the deck's notes and problems."""
    return [*deck.notes, *(problem.message for problem in problems(deck))]


def require_printable(deck: Deck) -> None:
    """Raise the deck's first error, if it has any."""
    for problem in problems(deck):
        if problem.is_error:
            raise RondelleError(problem.message)
