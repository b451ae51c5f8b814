"""Which cards differ from those that were printed."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace

from rondelle.deck.model import Deck
from rondelle.export.pages import cards
from rondelle.export.sheets import imposition


def card_digests(deck: Deck) -> list[str]:
    """Of all that each card shows, on both its sides."""
    settings = deck.settings
    # One small symbol among many on the backs is no reason to print all again.
    plain = replace(deck, settings=replace(settings, back="dots")) if settings.back == "symbols" else deck
    shared = hashlib.sha256(
        repr(
            (cards.draw_blank(deck), settings.ink, settings.sets, settings.back, imposition.back_designs(plain))
        ).encode()
    )
    found = []
    for number, card in enumerate(deck.kept, 1):
        (digest := shared.copy()).update(
            repr((cards.draw_symbols(deck, card), cards.is_numbered(deck) and number)).encode()
        )
        found.append(digest.hexdigest()[:12])
    return found


def with_only_cards(deck: Deck, numbers: Iterable[int]) -> Deck:
    """For the format CARDS. The answers are left in, since they are what numbers the cards."""
    extras = [name for name in deck.settings.extras if name == "answers"]
    return replace(deck, settings=deck.settings.changed(only=list(numbers), extras=extras, spares=False))
