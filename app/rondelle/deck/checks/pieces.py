"""Find the symbols whose pieces lie so far apart that players would see two symbols."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.checks.problems import Finding, Kind, Problem, Remedy, ids_of, list_problem, names_of
from rondelle.deck.model import Deck
from rondelle.symbols.concerns import Concern
from rondelle.symbols.model import PictureForm, Symbol, content_of

NARROWEST_GAP_MM = 1.5  # a narrower one does not part a symbol, however close its neighbours may come
JOINING_BORDER = "#d5dde8"  # it shows on white and on dark cards, and does not compete with the picture


def check_pieces(deck: Deck) -> Iterator[Problem]:
    """Find the pictures whose pieces lie further apart, on some card, than other symbols may lie from them.

    The packer never puts a symbol between them, since a silhouette joins all the pieces.
    """
    widest_allowed = max(deck.settings.gap, NARROWEST_GAP_MM)
    findings = []
    for number, symbol, form, scale in deck.appearances:
        if isinstance(form, PictureForm) and form.gap_between_pieces * scale > widest_allowed:
            concern = Concern(Kind.IN_PIECES.value, frozenset({content_of(form.recipe)}))
            findings.append(Finding(symbol, concern, (number,)))
    return list_problem(findings, _describe)


def _describe(findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    message = Message(
        "These are in pieces, which players may take for separate symbols: {names}.", names=names_of(symbols)
    )
    contents = {content for finding in findings for content in finding.concern.subjects}
    treat = partial(edits.treat, ids=ids_of(symbols), contents=contents)
    offered = [Remedy(Message("Join with a border"), partial(treat, border=JOINING_BORDER))]
    if all(_shows_as_photos(symbol, contents) for symbol in symbols):  # a frame would cut pieces off art
        offered.append(Remedy(Message("Use a frame"), partial(treat, cutout="circle")))
    return Problem(Kind.IN_PIECES, message, remedies=tuple(offered))


def _shows_as_photos(symbol: Symbol, contents: Collection[str]) -> bool:
    """Return whether all the symbol's pictures with these contents are photos."""
    return all(form.photo for form in symbol.picture_forms if content_of(form.recipe) in contents)
