"""Decide what a deck asks of the packer for each card, and whether a card's layout is still up to date.

A card's `number` is its index in `Deck.dealt`, and a `slot` is an index in `Card.spots`.
"""

from collections.abc import Sequence

from rondelle.base.geometry import Placement
from rondelle.deck.model import Card, Deck, LayoutInputs, Spot, SpotInputs, once_per_deck
from rondelle.deck.settings.declaration import Stale
from rondelle.layout.job import Job, Piece, Text
from rondelle.symbols.art import Lettering
from rondelle.symbols.model import Form, Symbol

AFFECTING_LAYOUTS = (Stale.ROOM, Stale.SIZES, Stale.SEARCH)  # the kinds of setting that a layout depends on

# The library's bold art would draw the eye from family photos, so among those it is smaller and seldom the largest.
WEIGHT_BESIDE_PHOTOS = 0.78  # a factor on its size
RANK_BESIDE_PHOTOS = 0.45  # a factor on its size rank
OWN_SYMBOLS_ONE_IN = 5  # a deck is one of photos only if at least one symbol in so many is the user's own


def layout_inputs(deck: Deck, number: int) -> LayoutInputs:
    """Return all that this card's layout should now be made for."""
    card = deck.dealt[number]
    spots = tuple(_spot_inputs(deck, spot) for spot in card.spots)
    return LayoutInputs(deck.settings.affecting(*AFFECTING_LAYOUTS), spots, card.shuffles)


def is_packed(deck: Deck, number: int) -> bool:
    """Return whether this card has a layout that suits the deck as it is now."""
    card = deck.dealt[number]
    if card.packed_for is None:
        return False
    return card.can_keep_layout(card.packed_for, layout_inputs(deck, number))


def packer_job(deck: Deck, number: int, pinned_at: Sequence[Placement] = ()) -> Job:
    """Return the packer's job for this card. Its pinned symbols keep their places in the layout `pinned_at`."""
    card = deck.dealt[number]
    smallest_first = _slots_by_size(deck, card)
    highest_rank = max(len(card.spots) - 1, 1)
    pieces = []
    for slot, spot in enumerate(card.spots):
        rank = smallest_first.index(slot) / highest_rank
        weight = weight_of(deck, deck.by_id[spot.symbol])
        pin = None
        if pinned_at and slot in card.pins:
            pin = pinned_at[slot]
        form = deck.form(spot)
        pieces.append(Piece(form.silhouette, rank, weight, pin, _text_in(form)))
    return Job(tuple(pieces), (deck.settings.seed % 2**63, number, card.shuffles))


def weight_of(deck: Deck, symbol: Symbol) -> float:
    """Return the factor on the symbol's size in this deck."""
    if _gives_way_to_photos(deck, symbol):
        return round(symbol.weight * WEIGHT_BESIDE_PHOTOS, 3)
    return symbol.weight


def _spot_inputs(deck: Deck, spot: Spot) -> SpotInputs:
    """Return what the spot's placement depends on. Until the deck settles, its symbol or form may be missing."""
    symbol = deck.by_id.get(spot.symbol)
    if not symbol:
        return SpotInputs(None, spot.rank, 1.0)
    digest = None
    if spot.form < len(symbol.forms):
        digest = symbol.forms[spot.form].silhouette.digest
    return SpotInputs(digest, spot.rank, weight_of(deck, symbol))


def _text_in(form: Form) -> Text | None:
    """Return where the form has its word or its caption, for the packer."""
    for art, box in form.parts:
        if isinstance(art, Lettering) and art.text:
            return Text(box, art.em * box.height)
    return None


def _slots_by_size(deck: Deck, card: Card) -> list[int]:
    """Return the card's slots, from the one that should be smallest to the one that should be largest."""

    def size_order(slot: int) -> tuple[float, int]:
        spot = card.spots[slot]
        if _gives_way_to_photos(deck, deck.by_id[spot.symbol]):
            return spot.rank * RANK_BESIDE_PHOTOS, spot.rank
        return spot.rank, spot.rank

    return sorted(range(len(card.spots)), key=size_order)


def _gives_way_to_photos(deck: Deck, symbol: Symbol) -> bool:
    return symbol.origin != "own" and _is_deck_of_photos(deck)


@once_per_deck
def _is_deck_of_photos(deck: Deck) -> bool:
    """Return whether the user's own symbols are a fair part of the deck, and most of them are photos."""
    own = [symbol for symbol in deck.included if symbol.origin == "own"]
    photos = sum(symbol.is_photo for symbol in own)
    return 2 * photos > len(own) and len(own) >= len(deck.included) / OWN_SYMBOLS_ONE_IN
