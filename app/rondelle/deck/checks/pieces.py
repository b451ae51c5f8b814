"""Find the symbols whose pieces lie so far apart that players would see two symbols."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from rondelle.base.messages import Message
from rondelle.deck import edits, frames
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
    return list_problem(findings, partial(_describe, deck))


def _describe(deck: Deck, findings: Sequence[Finding]) -> Problem:
    symbols = [finding.symbol for finding in findings]
    message = Message(
        "These are in pieces, which players may take for separate symbols: {names}.", names=names_of(symbols)
    )
    contents = {content for finding in findings for content in finding.concern.subjects}
    ids = ids_of(symbols)
    add_border = partial(edits.treat, ids=ids, contents=contents, border=JOINING_BORDER)
    offered = [Remedy(Message("Join with a border"), add_border)]
    if all(_shows_as_photos(symbol, contents) for symbol in symbols):  # a frame would cut pieces off art
        frame = partial(frames.put_in_frames, ids=ids, contents=contents, frame=frames.usual_frame(deck))
        offered.append(Remedy(Message("Use a frame"), frame))
    return Problem(Kind.IN_PIECES, message, remedies=tuple(offered))


def _shows_as_photos(symbol: Symbol, contents: Collection[str]) -> bool:
    """Return whether all the symbol's pictures with these contents are photos."""
    return all(form.photo for form in symbol.picture_forms if content_of(form.recipe) in contents)
