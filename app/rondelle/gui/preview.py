"""What the views show of a deck while it is being settled, and once it has been."""

from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.deck import layout_policy
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Problem
from rondelle.deck.model import Deck


class Preview(NamedTuple):
    """A deck as far as it has been settled. Its problems and sheets are known only once it is `complete`."""

    deck: Deck
    ready: frozenset[int] = frozenset()  # the indices of the dealt cards that can be drawn
    problems: Sequence[Problem] = ()
    sheets: int = 0
    complete: bool = False
    is_one_alone: bool = False  # whether the last sheet holds a single card

    @property
    def has_pages(self) -> bool:
        """Return whether a PDF can be made of the deck."""
        return bool(self.sheets) and not any(problem.is_error for problem in self.problems)


def partial_preview(deck: Deck) -> Preview:
    """Return the preview of a deck whose cards are still being packed."""
    return Preview(deck, _ready_cards(deck))


def complete_preview(deck: Deck) -> Preview:
    """Return the preview of a settled deck, with its problems and its number of sheets."""
    from rondelle.export.sheets import document, imposition

    problems, count = preflight.problems(deck), 0
    if deck.kept:
        try:
            count = imposition.count_sheets(deck)
            document.check(deck)
        except RondelleError as error:
            problems.insert(0, Problem(error.message, is_error=True))
    return Preview(deck, _ready_cards(deck), problems, count, True, bool(count) and imposition.has_lone_last_card(deck))


def _ready_cards(deck: Deck) -> frozenset[int]:
    if deck.obstacle:
        return frozenset()
    return frozenset(index for index in range(len(deck.dealt)) if layout_policy.is_packed(deck, index))
