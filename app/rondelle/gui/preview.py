"""What the views show of a deck while it is being settled, and once it has been."""

from collections.abc import Sequence
from typing import NamedTuple

from rondelle.deck import advice, layout_policy, readiness
from rondelle.deck.alike.groups import Group, find_groups
from rondelle.deck.checks.problems import Problem
from rondelle.deck.model import Deck


class Preview(NamedTuple):
    """A deck as far as it has been settled. Its problems and sheets are known only once it is `complete`."""

    deck: Deck
    ready: frozenset[int] = frozenset()  # the indices of the dealt cards that can be drawn
    problems: Sequence[Problem] = ()
    sheet_count: int = 0
    complete: bool = False
    groups: Sequence[Group] = ()  # of look-alikes

    @property
    def card_count(self) -> int:
        """Return how many cards the design has, the trimmed ones too; or 0 if the deck can have none."""
        return 0 if self.deck.obstacle else len(self.deck.fronts)

    @property
    def has_pages(self) -> bool:
        """Return whether a PDF can be made of the deck."""
        return bool(self.sheet_count) and readiness.can_export(self.deck, self.problems)


def partial_preview(deck: Deck) -> Preview:
    """Return the preview of a deck whose cards are still being packed."""
    advice.advise(deck)  # here, in the background, so that the window finds it ready
    return Preview(deck, _ready_cards(deck))


def complete_preview(deck: Deck) -> Preview:
    """Return the preview of a settled deck, with its problems and its number of sheets."""
    from rondelle.export.checks import report, sheets  # late, so that the window opens sooner

    sheet_count, sheet_problems = sheets.check_sheets(deck)
    problems = [*sheet_problems, *report.problems(deck)]
    return Preview(deck, _ready_cards(deck), problems, sheet_count, complete=True, groups=find_groups(deck))


def _ready_cards(deck: Deck) -> frozenset[int]:
    if deck.obstacle:
        return frozenset()
    return frozenset(index for index in range(len(deck.dealt)) if layout_policy.is_packed(deck, index))
