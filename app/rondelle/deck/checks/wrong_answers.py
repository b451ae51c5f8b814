"""Find the sums that stand beside a wrong answer, which children would learn by playing."""

from collections.abc import Iterator, Sequence
from functools import partial

from rondelle.base.messages import Message, Named
from rondelle.deck.checks import remedies
from rondelle.deck.checks.problems import Finding, Kind, Problem, list_problem
from rondelle.deck.model import Deck
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import Symbol
from rondelle.symbols.words import arithmetic


def check_sums(deck: Deck) -> Iterator[Problem]:
    """Find the symbols in play that show a sum, and an amount that it does not come to."""
    findings = []
    for symbol in deck.playing:
        if _wrong_pair(symbol):
            findings.append(Finding(symbol, Concern(Kind.WRONG_ANSWER.value, symbol.contents)))
    return list_problem(findings, partial(_describe, deck))


def _wrong_pair(symbol: Symbol) -> tuple[str, ...]:
    return arithmetic.wrong_pair_among([word.spelling for word in symbol.words])


def _describe(deck: Deck, findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    sums = Named(" ≠ ".join(_wrong_pair(symbol)) for symbol in symbols)
    message = Message("These sums do not come to the answer that they are to match: {sums}.", sums=sums)
    return Problem(Kind.WRONG_ANSWER, message, remedies=remedies.leave_out(deck, symbols))
