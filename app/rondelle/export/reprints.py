"""Tell which cards differ from those that were printed, and print only those."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace

from rondelle.deck.model import Deck
from rondelle.export.pages import cards
from rondelle.export.sheets import imposition

DIGEST_LETTERS = 12


def card_digests(deck: Deck) -> list[str]:
    """Return a digest for each card, of all that it shows on both its sides."""
    settings = deck.settings
    back_deck = deck
    if settings.back == "symbols":
        # A change to one small symbol among many on the backs is no reason to print every card again.
        back_deck = replace(deck, settings=replace(settings, back="dots"))
    digest_by_pile = {}
    for pile in imposition.list_piles(settings):
        backs = imposition.draw_backs(back_deck, pile)
        design = "none" if settings.faces == "sides" else settings.back
        in_common = (cards.draw_blank(deck), settings.ink, settings.sets, design, backs)
        digest_by_pile[pile] = hashlib.sha256(repr(in_common).encode())

    digests = []
    for number, card in enumerate(deck.kept, 1):
        # Stored digests were made with False for a card that has no number.
        printed_number = number if cards.is_numbered(deck) else False
        front = (cards.draw_symbols(deck, card), printed_number)
        digest = digest_by_pile[card.role if settings.faces == "piles" else None].copy()
        digest.update(repr(front).encode())
        if number in deck.reverses:
            digest.update(repr(cards.draw_symbols(deck, deck.reverses[number])).encode())
        digests.append(digest.hexdigest()[:DIGEST_LETTERS])
    return digests


def with_only_cards(deck: Deck, numbers: Iterable[int]) -> Deck:
    """Return the deck, set to print only these cards in the format `CARDS`.

    The answers stay among the extras, since they are what puts numbers on the cards.
    """
    extras = [name for name in deck.settings.extras if name == "answers"]
    return replace(deck, settings=deck.settings.changed(only=list(numbers), extras=extras, spares=False))
