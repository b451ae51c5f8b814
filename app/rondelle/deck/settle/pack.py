"""Give each stale card its layout: the user's own where that still serves, else the packer's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rondelle.base import cache
from rondelle.base.errors import RondelleError
from rondelle.base.pool import pool
from rondelle.base.progress import Progress, Stage
from rondelle.base.resources import cache_folder
from rondelle.deck import layout_policy
from rondelle.deck.model import Card, Deck
from rondelle.deck.settings.declaration import Stale
from rondelle.layout.clearance import fits
from rondelle.layout.job import Job, Layout, Rules
from rondelle.layout.packer import lay_out

MOST_CARDS_A_BATCH = 15
MOST_SYMBOLS_A_BATCH = 128
BEST_EFFORT_BATCH_SHARE = 7  # its batches are so many times smaller, since each card takes longer


def pack(deck: Deck, progress: Progress, on_cards: Callable[[Deck], None], with_dropped: bool) -> Deck:
    stale = [
        n
        for n, card in enumerate(deck.dealt)
        if (with_dropped or not card.dropped) and not layout_policy.is_packed(deck, n)
    ]
    restored = {n: card for n in stale if (card := _restored(deck, n))}
    deck, stale = deck.with_cards(restored), [n for n in stale if n not in restored]
    if not stale:
        return deck
    on_cards(deck)
    for layouts in _laid_out({n: _job_and_start(deck, n) for n in stale}, deck.settings.rules, progress):
        deck = deck.with_cards(
            {
                n: deck.dealt[n].with_layout(layout, layout_policy.layout_inputs(deck, n))
                for n, layout in layouts.items()
            }
        )
        on_cards(deck)
    return deck


def _laid_out(
    asked: dict[int, tuple[Job, Layout | None]], rules: Rules, progress: Progress
) -> Iterator[dict[int, Layout]]:
    """Some cards at a time; or all at once, if just these were asked for before."""
    if known := cache.load(cache_folder(), key := (asked, rules)):
        yield known
        return
    batches = _batches(list(asked), len(next(iter(asked.values()))[0].pieces), rules)
    works = [partial(lay_out, [asked[n] for n in batch], rules) for batch in batches]
    done: dict[int, Layout] = {}

    def counting_cards(stage: Stage, _done: int, _total: int) -> None:
        progress(stage, len(done), len(asked))

    for index, layouts in pool.each(works, "packing", counting_cards):
        if isinstance(layouts, RondelleError):
            raise layouts
        done |= (new := dict(zip(batches[index], layouts)))
        yield new
    cache.store(cache_folder(), key, done)


def misfits(deck: Deck) -> list[int]:
    """The cards that count as packed, but break the gap or the margin. Only a changed file has any."""
    packed = [n for n in range(len(deck.dealt)) if layout_policy.is_packed(deck, n)]
    whole = [n for n in packed if all(spot.silhouette for spot in layout_policy.layout_inputs(deck, n).spots)]
    return [n for n in whole if not fits(layout_policy.packer_job(deck, n), deck.dealt[n].layout, deck.settings.rules)]


def unpacked(deck: Deck, numbers: Sequence[int]) -> Deck:
    return deck.with_cards({n: replace(deck.dealt[n], packed_for=None) for n in numbers})


def _restored(deck: Deck, number: int) -> Card | None:
    """The card exactly as the user left it, if the deck is again as it was then."""
    card, brief = deck.dealt[number], layout_policy.layout_inputs(deck, number)
    if not (hand := card.by_hand) or not card.is_served_by(hand.made_for, brief):
        return None
    if not fits(layout_policy.packer_job(deck, number), hand.layout, deck.settings.rules):
        return None
    return card.with_layout(hand.layout, hand.made_for)


def _job_and_start(deck: Deck, number: int) -> tuple[Job, Layout | None]:
    """It starts from the user's arrangement, unless the deck now asks for other sizes or turns."""
    if not (hand := deck.dealt[number].by_hand):
        return layout_policy.packer_job(deck, number), None
    layout = hand.scaled_to(deck.settings.diameter)
    is_kept = hand.is_whole and Stale.SIZES not in layout_policy.layout_inputs(deck, number).changes_since(
        hand.made_for
    )
    return layout_policy.packer_job(deck, number, layout), layout if is_kept else None


def _batches(numbers: Sequence[int], symbols: int, rules: Rules) -> list[Sequence[int]]:
    """Of even size and an even count. A card's layout does not depend on its batch."""
    usual = min(MOST_CARDS_A_BATCH, MOST_SYMBOLS_A_BATCH // symbols)
    most = max(1, usual // BEST_EFFORT_BATCH_SHARE if rules.effort == "best" else usual)
    count = min(len(numbers), 2 * -(-len(numbers) // (2 * most)))
    return [numbers[k * len(numbers) // count : (k + 1) * len(numbers) // count] for k in range(count)]
