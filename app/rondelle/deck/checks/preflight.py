"""Run all the checks on a deck. Errors stop an export; warnings do not."""

import itertools
from collections.abc import Callable, Iterable, Iterator

from rondelle.base.errors import RondelleError
from rondelle.base.messages import News, Titled, group_repeats
from rondelle.deck.checks import (
    acceptance,
    backs,
    extras,
    faces,
    game,
    legibility,
    look_alikes,
    pieces,
    piles_and_sides,
    printing,
    review,
    shops,
    unmarked,
    words,
    wrong_answers,
)
from rondelle.deck.checks.problems import Kind, Problem, Severity
from rondelle.deck.model import Deck

MOST_PROBLEMS_A_CHECK = 200

# Each is given a settled deck that has cards. Their problems are shown in this order.
CHECKS: tuple[Callable[[Deck], Iterator[Problem]], ...] = (
    game.check_rule,
    piles_and_sides.check_possible,
    wrong_answers.check_sums,
    look_alikes.check_players,
    unmarked.check_words,
    pieces.check_pieces,
    game.check_sitting_out,
    game.check_forms_shown,
    piles_and_sides.check_single_forms,
    piles_and_sides.check_same_pictures,
    piles_and_sides.check_forms_shown,
    review.check_cutouts,
    faces.check_groups,
    review.check_names,
    review.check_guesses,
    words.check_names_apply,
    words.check_colours,
    legibility.check_symbol_size,
    legibility.check_type_size,
    legibility.check_resolution,
    legibility.check_contrast,
    review.check_form_notes,
    printing.check_card_selection,
    printing.check_title_and_dedication,
    extras.check_dedication,
    piles_and_sides.check_back,
    backs.check_look,
    backs.check_picture,
    shops.check_for_print_shop,
    extras.check_rules_card,
    printing.check_page_language,
    printing.check_class_sets,
    printing.check_line_on_labels,
    printing.check_edge_of_labels,
    printing.check_alignment,
    printing.check_ink,
)


def problems(deck: Deck) -> list[Problem]:
    """Return the problems of a settled deck that the user has not accepted, with the errors first."""
    if deck.obstacle or not deck.kept:
        return [game.no_cards_problem(deck)]
    found: list[Problem] = []
    for check in CHECKS:
        still_open = (acceptance.still_open(deck, problem) for problem in check(deck))
        found += itertools.islice(filter(None, still_open), MOST_PROBLEMS_A_CHECK)
    return sorted(found, key=lambda problem: not problem.is_error)


def problems_of(deck: Deck, problems: Iterable[Problem], id: int) -> list[Problem]:
    """Return the problems of one symbol. One that lists independent symbols is narrowed to it; any other is whole."""
    if id not in deck.by_id:
        return []
    found = []
    for problem in problems:
        if id not in problem.symbols:
            continue
        if problem.findings:
            problem = problem.narrowed_to([finding for finding in problem.findings if finding.symbol.id == id])
        found.append(problem)
    return found


def notes(deck: Deck) -> list[Problem]:
    """Return the notes from reading the deck's sources as problems, with long runs of one sort cut short."""
    found = []
    for message, group in group_repeats(deck.notes):
        first = group[0]
        severity = Severity.NEWS if isinstance(first, News) else Severity.NOTE
        title = first.title if isinstance(first, Titled) else None
        found.append(Problem(Kind.NOTE, message, severity, own_title=title, notes=tuple(group)))
    return found


def require_printable(deck: Deck) -> None:
    """Raise the deck's first error, if it has any."""
    for problem in problems(deck):
        if problem.is_error:
            raise RondelleError(problem.message)
