"""Find the words that need a mark for which way is up, and have none.

Only a deck from an earlier release has any. Opening it changes no card, since its cards may have been printed.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from rondelle.base.messages import Message
from rondelle.deck.checks.problems import Finding, Kind, Problem, list_problem, names_of
from rondelle.deck.model import Deck
from rondelle.deck.remedy import Remedy
from rondelle.deck.settle import marks, pack
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import WordForm, content_of


def check_words(deck: Deck) -> Iterator[Problem]:
    """Find the words in play that lack their marks."""
    to_mark = marks.forms_to_mark(deck.playing, deck.settings.rotation)
    findings = []
    for symbol in deck.playing:
        for form in symbol.forms:
            if isinstance(form, WordForm) and not form.is_marked and form in to_mark:
                concern = Concern(Kind.MISSING_MARK.value, frozenset({content_of(form.recipe)}))
                findings.append(Finding(symbol, concern))
    return list_problem(findings, _describe)


def _describe(findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    message = Message(
        "These may be misread when turned, and have no mark that shows which way is up: {names}.",
        names=names_of(symbols),
    )
    edit = partial(_pack_again, ids={symbol.id for symbol in symbols})
    remedy = Remedy(Message("Add the marks"), edit, Message("The cards that show them are laid out again."))
    return Problem(Kind.MISSING_MARK, message, remedies=(remedy,))


def _pack_again(deck: Deck, ids: set[int]) -> Deck:
    """Make the cards with these symbols stale. Settling brings the marks up to date before it packs any card."""
    numbers = [number for number, card in enumerate(deck.dealt) if any(spot.symbol in ids for spot in card.spots)]
    return pack.mark_stale(deck, numbers)
