"""Tell which cards and backs differ from those that were printed, and print only those."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rondelle.deck import papers
from rondelle.deck.model import Card, Deck, Role
from rondelle.export.pages import cards
from rondelle.export.sheets import imposition
from rondelle.export.sheets.sheet_grid import sheet_for

DIGEST_LETTERS = 12
NO_BACK = "none"  # in place of a back's digest


class Changes(NamedTuple):
    """The numbers of the cards that differ from those that were printed."""

    new_fronts: Sequence[int] = ()
    new_backs: Sequence[int] = ()  # on cards whose fronts are as they were printed


def card_digests(deck: Deck) -> list[str]:
    """Return "FRONT:BACK" for each card: a digest of each side. A two-sided card's reverse counts as its front."""
    back_by_pile = {pile: _digest_back(deck, pile) for pile in imposition.list_piles(deck.settings)}
    fronts = _digest_fronts(deck, "none", {})
    return [f"{front}:{back_by_pile[_pile_of(deck, card)]}" for front, card in zip(fronts, deck.kept)]


def find_changes(digests: Sequence[str], printed: Collection[str]) -> Changes:
    """Return how the cards with these digests differ from the printed ones. If none were printed, nothing does."""
    printed_fronts = {digest.partition(":")[0] for digest in printed}
    new_fronts, new_backs = [], []
    for number, digest in enumerate(digests, 1):
        front, _, back = digest.partition(":")
        if printed and front not in printed_fronts:
            new_fronts.append(number)
        elif printed and digest not in printed and back != NO_BACK:
            new_backs.append(number)
    return Changes(new_fronts, new_backs)


def find_in_earlier_record(deck: Deck, digests: Sequence[str], stored: Collection[str]) -> list[str]:
    """Return the digests of those of the deck's cards that an earlier release stored as printed.

    That had one digest for both sides. So a card is found if it was printed with its present back, or with none.
    """
    settings = deck.settings
    with_present_back: Sequence[str] = [""] * len(digests)
    if settings.look == "none" and settings.faces == "mixed":  # it had no other decks
        as_stored = replace(settings, back="dots") if settings.back == "symbols" else settings
        with_present_back = _digest_fronts(
            deck, settings.back, imposition.draw_backs(replace(deck, settings=as_stored))
        )
    found = []
    for digest, whole in zip(digests, with_present_back):
        front, _, _ = digest.partition(":")
        if whole in stored:
            found.append(digest)
        elif front in stored:
            found.append(f"{front}:{NO_BACK}")
    return found


def with_only_cards(deck: Deck, numbers: Iterable[int]) -> Deck:
    """Return the deck, set to print only these cards in the format `CARDS`.

    The answers stay among the extras, since they are what puts numbers on the cards.
    """
    extras = [name for name in deck.settings.extras if name == "answers"]
    return replace(deck, settings=deck.settings.changed(only=list(numbers), extras=extras, spares=False))


def as_test_sheet(deck: Deck) -> Deck:
    """Return the deck, set to print one sheet's worth of cards with their cut lines, and no other pages."""
    card_count = min(len(sheet_for(deck.settings).slots), len(deck.kept))
    first_cards = with_only_cards(deck, range(1, card_count + 1))
    return replace(deck, settings=first_cards.settings.changed(cut="line", extras=(), copies=1, sets=1))


def _pile_of(deck: Deck, card: Card) -> Role | None:
    return card.role if deck.settings.faces == "piles" else None


def _digest_fronts(deck: Deck, design: str, backs: object) -> list[str]:
    """Return a digest of each card with these backs. Stored digests were made so, and this must never change."""
    settings = deck.settings
    in_common = repr((cards.draw_blank(deck), settings.ink, settings.sets, design, backs))
    digests = []
    for number, card in enumerate(deck.kept, 1):
        printed_number = number if cards.is_numbered(deck) else False
        shown = in_common + repr((cards.draw_symbols(deck, card), printed_number))
        if number in deck.reverses:
            shown += repr(cards.draw_symbols(deck, deck.reverses[number]))
        digests.append(_digest(shown))
    return digests


def _digest_back(deck: Deck, pile: Role | None) -> str:
    """Return a digest of a pile's backs, which is the same on any paper.

    They are drawn as if no symbol played, since a change to one small symbol among many makes no new back.
    """
    settings = replace(deck.settings, paper=papers.find("card"), bleed=0.0)
    backs = imposition.draw_backs(replace(deck, settings=settings, dealt=()), pile)
    return _digest(repr((settings.back, backs))) if backs else NO_BACK


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:DIGEST_LETTERS]
