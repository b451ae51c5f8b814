"""Make a sample card from the first photos of a folder, to look at while the others are being read."""

from collections.abc import Sequence
from dataclasses import replace

from rondelle.base.progress import Progress
from rondelle.deck.model import Card, Deck, Spot
from rondelle.deck.settle import pack
from rondelle.designs import plans
from rondelle.symbols.model import Symbol

FEWEST_UNREAD = 16  # symbols; with fewer to wait for, the sample would only flash by


def choose_photos(arriving: Sequence[Symbol]) -> list[Symbol]:
    """Return a card's worth of the photos that have been read, or none if it is too early or too late for a sample."""
    unread_count = sum(not symbol.recipes for symbol in arriving)
    if unread_count < FEWEST_UNREAD:
        return []
    plan = plans.choose_if_possible("classic", len(arriving))
    photos = [symbol for symbol in arriving if symbol.recipes and symbol.is_photo]
    if not plan or len(photos) < plan.per_card:
        return []
    return photos[: plan.per_card]


def make_deck(photos: Sequence[Symbol], progress: Progress) -> Deck:
    """Return a deck of one packed card, which shows these photos. It is only for the screen."""
    symbols = tuple(replace(photo, id=id) for id, photo in enumerate(photos, 1))
    spots = tuple(Spot(symbol.id, form=0, rank=rank) for rank, symbol in enumerate(symbols))
    deck = Deck(symbols=symbols, dealt=(Card(spots),))
    return pack.pack(deck, progress, on_cards=None, with_dropped=False)
