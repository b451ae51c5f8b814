"""Say whether a deck can be exported, and what an export would make."""

from collections.abc import Iterable

from rondelle.base.messages import Counted, Message
from rondelle.deck import roles
from rondelle.deck.checks.problems import Problem
from rondelle.deck.model import Deck


def can_export(deck: Deck, problems: Iterable[Problem]) -> bool:
    """Return whether a settled deck with these problems can be exported."""
    return bool(deck.kept) and not any(problem.is_error for problem in problems)


def describe_export(deck: Deck, sheets: int) -> Message:
    """Return a line such as "55 cards on 10 sheets"."""
    settings = deck.settings
    count = len(settings.only or deck.kept) * settings.copies * settings.sets
    cards = Counted("{count} card", "{count} cards", count)
    if settings.faces == "sides" and not settings.paper.labels:
        return Counted(
            "{cards} on one sheet, on both sides", "{cards} on {count} sheets, on both sides", sheets, cards=cards
        )
    if roles.has_backs(settings):
        return Counted("{cards} on one sheet, with backs", "{cards} on {count} sheets, with backs", sheets, cards=cards)
    return Counted("{cards} on one sheet", "{cards} on {count} sheets", sheets, cards=cards)
