"""Give each stale card its layout: the user's own where that still serves, and else the packer's.

A card's `number` is its index in `Deck.dealt`.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rondelle.base import cache
from rondelle.base.errors import RondelleError
from rondelle.base.pool import pool
from rondelle.base.progress import Progress, Stage
from rondelle.base.resources import cache_folder
from rondelle.deck.layout_policy import is_packed, layout_inputs, packer_job
from rondelle.deck.model import Card, Deck
from rondelle.deck.settings.declaration import Stale
from rondelle.layout.clearance import fits
from rondelle.layout.job import Constraints, Job, Layout
from rondelle.layout.packer import lay_out

MOST_CARDS_A_BATCH = 15
MOST_SYMBOLS_A_BATCH = 128
BEST_EFFORT_BATCH_DIVISOR = 7  # at the best effort batches are so many times smaller, since each card takes longer
UNWATCHED_BATCH_FACTOR = 2  # larger batches are quicker in all, and serve when nobody waits for the first cards

Request = tuple[Job, Layout | None]  # a card for the packer, and any layout to start from


def pack(deck: Deck, progress: Progress, on_cards: Callable[[Deck], None] | None, with_dropped: bool) -> Deck:
    """Return the deck with its cards packed. `on_cards` is given the deck each time more of them are ready."""
    restored = {}
    requests = {}
    for number in stale_cards(deck, with_dropped):
        card = _restore_arrangement(deck, number)
        if card:
            restored[number] = card
        else:
            requests[number] = _request_for(deck, number)
    deck = deck.with_cards(restored)
    if not requests:
        return deck

    if on_cards:
        on_cards(deck)
    for layouts in _run_packer(requests, deck.settings.constraints, progress, is_watched=on_cards is not None):
        packed = {}
        for number, layout in layouts.items():
            packed[number] = deck.dealt[number].with_layout(layout, layout_inputs(deck, number))
        deck = deck.with_cards(packed)
        if on_cards:
            on_cards(deck)
    return deck


def stale_cards(deck: Deck, with_dropped: bool) -> list[int]:
    """Return the numbers of the cards that need a new layout."""
    numbers = [number for number, card in enumerate(deck.dealt) if with_dropped or not card.dropped]
    return [number for number in numbers if not is_packed(deck, number)]


def misfits(deck: Deck) -> list[int]:
    """Return the numbers of the cards that count as packed, but break the gap or the margin.

    Only a deck file that was changed by another program has any.
    """
    numbers = []
    for number, card in enumerate(deck.dealt):
        if not is_packed(deck, number):
            continue
        has_all_forms = all(spot.silhouette for spot in layout_inputs(deck, number).spots)
        if has_all_forms and not fits(packer_job(deck, number), card.layout, deck.settings.constraints):
            numbers.append(number)
    return numbers


def mark_stale(deck: Deck, numbers: Sequence[int]) -> Deck:
    """Return the deck with these cards due to be packed again."""
    return deck.with_cards({number: replace(deck.dealt[number], packed_for=None) for number in numbers})


def _restore_arrangement(deck: Deck, number: int) -> Card | None:
    """Return the card exactly as the user left it, if the deck is again as it was then."""
    card = deck.dealt[number]
    by_hand = card.by_hand
    if not by_hand or not card.can_keep_layout(by_hand.made_for, layout_inputs(deck, number)):
        return None
    if not fits(packer_job(deck, number), by_hand.layout, deck.settings.constraints):
        return None
    return card.with_layout(by_hand.layout, by_hand.made_for)


def _request_for(deck: Deck, number: int) -> Request:
    """Return the card's job. It starts from any arrangement, unless the deck now asks for other sizes or turns."""
    by_hand = deck.dealt[number].by_hand
    if not by_hand:
        return packer_job(deck, number), None
    layout = by_hand.scaled_to(deck.settings.diameter)
    job = packer_job(deck, number, pinned_at=layout)
    changes = layout_inputs(deck, number).changes_since(by_hand.made_for)
    if by_hand.is_whole and Stale.SIZES not in changes:
        return job, layout
    return job, None


def _run_packer(
    requests: dict[int, Request], constraints: Constraints, progress: Progress, is_watched: bool
) -> Iterator[dict[int, Layout]]:
    """Yield the layouts by card number, a batch at a time; or all at once, if the cache has just these requests."""
    cache_key = (requests, constraints)
    cached = cache.load(cache_folder(), cache_key)
    if cached:
        yield cached
        return

    first_job, _ = next(iter(requests.values()))
    batches = _split_into_batches(list(requests), len(first_job.pieces), constraints, is_watched)
    if is_watched and batches[0][0] == 0 and len(batches[0]) > 1:  # the first card is on show, and alone comes sooner
        batches = [batches[0][:1], *batches[1:], batches[0][1:]]
    works = []
    for batch in batches:
        works.append(partial(lay_out, [requests[number] for number in batch], constraints))
    done: dict[int, Layout] = {}

    def report_cards(stage: Stage, _batches_done: int, _batches: int) -> None:
        progress(stage, len(done), len(requests))

    for index, outcome in pool.each(works, "packing", report_cards):
        if isinstance(outcome, RondelleError):
            raise outcome
        layouts = dict(zip(batches[index], outcome))
        done.update(layouts)
        yield layouts
    cache.store(cache_folder(), cache_key, done)


def _split_into_batches(
    numbers: Sequence[int], symbols_a_card: int, constraints: Constraints, is_watched: bool
) -> list[Sequence[int]]:
    """Split the cards into batches of about one size. A card's layout does not depend on its batch."""
    largest = min(MOST_CARDS_A_BATCH, MOST_SYMBOLS_A_BATCH // symbols_a_card)
    if constraints.effort == "best":
        largest //= BEST_EFFORT_BATCH_DIVISOR
    elif not is_watched:
        largest *= UNWATCHED_BATCH_FACTOR
    largest = max(largest, 1)
    batches_a_worker = math.ceil(len(numbers) / (pool.size * largest))  # the same for all, so they finish together
    count = min(batches_a_worker * pool.size, len(numbers))
    bounds = [index * len(numbers) // count for index in range(count + 1)]
    return [numbers[start:end] for start, end in itertools.pairwise(bounds)]
