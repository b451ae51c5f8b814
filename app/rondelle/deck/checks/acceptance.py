"""Accept a problem, so that it is not raised again while its matter stays the same.

What is accepted is a `Concern`. One about a single symbol is kept on that symbol, and any other on the deck.
"""

from collections.abc import Iterable
from dataclasses import replace

from rondelle.deck.checks.problems import Problem
from rondelle.deck.model import Deck
from rondelle.symbols.concerns import Concern, subject_of
from rondelle.symbols.model import PictureForm


def can_accept(problem: Problem) -> bool:
    """Return whether the deck could be printed with this problem."""
    return not problem.is_error


def accept(deck: Deck, problem: Problem) -> Deck:
    """Return the deck without this problem. A note is removed, and an error stays."""
    if not can_accept(problem):
        return deck
    if problem.notes:
        return replace(deck, notes=tuple(note for note in deck.notes if note not in problem.notes))
    for finding in problem.findings:
        deck = _accept_on_symbol(deck, finding.symbol.id, finding.concern)
    concern = _concern_of_whole(deck, problem)
    if concern:
        deck = replace(deck, accepted=_with(deck.accepted, concern))
    return deck


def accept_cutout(deck: Deck, id: int, form: PictureForm) -> Deck:
    """Return the deck with this cut-out of a symbol accepted, if it is doubtful. The form may be a preview."""
    if not form.is_doubtful:
        return deck
    return _accept_on_symbol(deck, id, form.cutout_concern)


def count_accepted(deck: Deck) -> int:
    """Return how many problems have been accepted. As in their list, one about several symbols counts once."""
    kinds_on_symbols = {concern.kind for symbol in deck.symbols for concern in symbol.accepted}
    others = [concern for concern in deck.accepted if concern.kind not in kinds_on_symbols]
    return len(kinds_on_symbols) + len(others)


def reopen_all(deck: Deck) -> Deck:
    """Return the deck with nothing accepted."""
    deck = deck.with_symbols(replace(symbol, accepted=frozenset()) for symbol in deck.symbols if symbol.accepted)
    return replace(deck, accepted=frozenset())


def still_open(deck: Deck, problem: Problem) -> Problem | None:
    """Return as much of the problem as has not been accepted, if any."""
    if not can_accept(problem):
        return problem
    if not problem.findings:
        concern = _concern_of_whole(deck, problem)
        return None if concern and concern.is_within(deck.accepted) else problem

    findings = []
    for finding in problem.findings:
        if not finding.concern.is_within(finding.symbol.accepted | deck.accepted):
            findings.append(finding)
    if not findings:
        return None
    if len(findings) == len(problem.findings):
        return problem
    return replace(problem.narrowed_to(findings), concern=problem.concern)


def _concern_of_whole(deck: Deck, problem: Problem) -> Concern | None:
    """Return what the deck keeps of an accepted problem. Unless its check says more, that is its kind and symbols."""
    if problem.concern or problem.findings:
        return problem.concern
    subjects = set()
    for id in deck.by_id.keys() & problem.symbols:
        # With the id, a further copy of a picture is a new matter.
        subjects |= {subject_of(id, content) for content in deck.by_id[id].contents}
    return Concern(problem.kind.value, frozenset(subjects))


def _accept_on_symbol(deck: Deck, id: int, concern: Concern) -> Deck:
    symbol = deck.by_id.get(id)
    if not symbol:  # it was removed while the problem still showed
        return deck
    return deck.with_symbols([replace(symbol, accepted=_with(symbol.accepted, concern))])


def _with(accepted: Iterable[Concern], new: Concern) -> frozenset[Concern]:
    """Return the concerns with a new one, in place of those that it takes in."""
    kept = set()
    for old in accepted:
        is_taken_in = old.kind == new.kind and old.subjects <= new.subjects and old.size >= new.size
        if not is_taken_in:
            kept.add(old)
    return frozenset({*kept, new})
