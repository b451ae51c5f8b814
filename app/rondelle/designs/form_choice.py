"""Choose which form of a symbol each card shows."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rondelle.designs import Design

MIXING_PASSES = 4


class _Place(NamedTuple):
    """One appearance of a symbol."""

    card: int
    slot: int


def choose_forms(cards: Design, form_counts: Sequence[int], seed: int, dropped: Collection[int] = ()) -> Design:
    """Return for each slot of each card the number of the form that it shows.

    Each symbol shows its forms equally often, which makes the most matches be between two different forms. Within
    that, each card gets a mix. The cards in `dropped` take what is left over.
    """
    rng = random.Random(seed)
    forms = [[0] * len(card) for card in cards]
    mixes: list[Counter[int]] = [Counter() for _ in cards]  # how often each card shows each form's number
    kept_places = []  # a list for each symbol that has several forms

    for symbol, places in _places_by_symbol(cards).items():
        count = form_counts[symbol]
        if count == 1:
            continue
        rng.shuffle(places)
        places.sort(key=lambda place: place.card in dropped)
        first_form = rng.randrange(count)
        for turn, place in enumerate(places, first_form):
            form = turn % count
            forms[place.card][place.slot] = form
            mixes[place.card][form] += 1
        kept_places.append([place for place in places if place.card not in dropped])

    for _ in range(MIXING_PASSES):
        for places in kept_places:
            _swap_to_mix(places, forms, mixes)
    return tuple(map(tuple, forms))


def _places_by_symbol(cards: Design) -> dict[int, list[_Place]]:
    places = defaultdict(list)
    for number, card in enumerate(cards):
        for slot, symbol in enumerate(card):
            places[symbol].append(_Place(number, slot))
    return places


def _swap_to_mix(places: list[_Place], forms: list[list[int]], mixes: list[Counter[int]]) -> None:
    """Swap the forms at any two of one symbol's places, unless that leaves the two cards less evenly mixed."""
    for index, (card, slot) in enumerate(places):
        for other_card, other_slot in places[:index]:
            form = forms[card][slot]
            other_form = forms[other_card][other_slot]
            surplus = mixes[card][form] - mixes[card][other_form]
            other_surplus = mixes[other_card][other_form] - mixes[other_card][form]
            if surplus + other_surplus >= 2:  # at exactly 2 the swap changes nothing, but may open the way for another
                forms[card][slot] = other_form
                forms[other_card][other_slot] = form
                mixes[card].update({form: -1, other_form: 1})
                mixes[other_card].update({other_form: -1, form: 1})
