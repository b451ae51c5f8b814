import itertools
from collections import Counter

import numpy as np
import pytest

import rondelle
from rondelle.base.messages import in_english
from rondelle.designs import assignment, catalogue, form_choice, planes, plans, ranks, trimming, verify
from rondelle.designs.field import field

PLANES = [1, 2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29, 31, 32]


def overlaps(cards):
    matrix = trimming.incidence(cards)
    return set((matrix @ matrix.T)[np.triu_indices(len(cards), 1)].tolist())


def uses(cards):
    return Counter(symbol for card in cards for symbol in card)


@pytest.mark.parametrize("size", [4, 8, 9, 16, 25, 27, 32])
def test_fields_distribute_and_have_no_zero_divisors(size):
    add, times = map(np.array, field(size))
    a, b, c = np.meshgrid(*[range(size)] * 3)
    assert (times[a, add[b, c]] == add[times[a, b], times[a, c]]).all()
    assert times[1:, 1:].all()


@pytest.mark.parametrize("method", ["grid", "singer"])
@pytest.mark.parametrize("order", PLANES)
def test_planes(order, method):
    cards = rondelle.blocks(order=order, method=method)
    count = order**2 + order + 1
    assert len(cards) == count and overlaps(cards) == {1}
    assert uses(cards) == dict.fromkeys(range(count), order + 1)
    if method == "singer":
        assert all(sorted(column) == list(range(count)) for column in zip(*cards))


@pytest.mark.parametrize(
    ("order", "count", "fact"), [(6, 25, "exists"), (10, 41, "exists"), (12, 85, "is known"), (20, 101, "is known")]
)
def test_orders_without_a_plane_give_a_partial_deck_and_say_so(order, count, fact):
    cards = rondelle.blocks(order=order)
    assert len(cards) == count and overlaps(cards) == {1}
    assert {len(set(card)) for card in cards} == {order + 1}
    assert len(uses(cards)) <= planes.size(order)
    assert f"order {order} {fact}" in in_english(catalogue.caveat("classic", order))


@pytest.mark.parametrize(("per_card", "count"), [(4, 7), (5, 11), (6, 16), (9, 37)])
def test_twin(per_card, count):
    cards = rondelle.blocks(game="twin", per_card=per_card)
    assert (len(cards), len(uses(cards)), overlaps(cards)) == (count, count, {2})


@pytest.mark.parametrize(("per_card", "count", "symbols"), [(7, 8, 14), (12, 10, 30)])
def test_triple(per_card, count, symbols):
    cards = rondelle.blocks(game="triple", per_card=per_card)
    assert (len(cards), len(uses(cards))) == (count, symbols)
    assert {len(set(a) & set(b) & set(c)) for a, b, c in itertools.combinations(cards, 3)} == {1}


@pytest.mark.parametrize("method", ["grid", "singer"])
@pytest.mark.parametrize(("count", "spread"), [(55, 2), (54, 2), (50, 2), (45, 3), (40, 3), (30, 3)])
def test_trimming_keeps_uses_even(count, spread, method):
    for cards in (
        rondelle.blocks(7, cards=count, method=method),
        trimming.trim(plans.choose("classic", 57).design(), count),
    ):
        counts = uses(cards)
        assert len(cards) == count and len(counts) == 57
        assert max(counts.values()) - min(counts.values()) <= spread


@pytest.mark.parametrize(
    ("symbols", "count"),
    [
        (3, 3),
        (12, 9),
        (20, 16),
        (25, 21),
        (30, 25),
        (40, 31),
        (54, 36),
        (55, 42),
        (56, 49),
        (57, 57),
        (72, 57),
        (73, 73),
        (570, 57),
    ],
)
def test_what_a_number_of_symbols_allows(symbols, count):
    cards = plans.choose("classic", symbols).design()
    assert len(cards) == count and overlaps(cards) == {1} and len(uses(cards)) <= symbols


def test_too_few_symbols_says_how_many_are_missing():
    with pytest.raises(rondelle.RondelleError, match=r"need 57, and there are 40\. Add 17 more"):
        plans.choose("classic", 40, order=7)


def test_the_verifier_names_the_offenders():
    cards = [["a", "b", "c"], ["a", "b", "d"], ["e", "e", "c"]]
    assert [in_english(fault.message) for fault in verify.faults(cards)] == [
        "Card 3 repeats e.",
        "Cards 1 and 2 share 2 symbols: a, b.",
        "Cards 2 and 3 share no symbol.",
    ]


def ranks_by_symbol(cards, table):
    taken = {}
    for card, row in zip(cards, table):
        assert sorted(row) == list(range(len(card)))
        for symbol, rank in zip(card, row):
            taken.setdefault(symbol, []).append(rank)
    return taken.values()


@pytest.mark.parametrize("order", [1, 2, 4, 7, 9])
def test_in_a_plane_each_symbol_takes_each_size_once(order):
    cards = planes.grid(order)
    assert all(sorted(taken) == list(range(order + 1)) for taken in ranks_by_symbol(cards, ranks.size_ranks(cards, 5)))


def test_in_a_trimmed_deck_no_symbol_is_mostly_small_or_large():
    cards = planes.grid(7)
    dropped = trimming.cards_to_drop(cards, 30)
    table = [row for n, row in enumerate(ranks.size_ranks(cards, 0, dropped)) if n not in dropped]
    for taken in ranks_by_symbol(trimming.trim(cards, 30), table):
        assert len(set(taken)) == len(taken) and abs(np.mean(taken) - 3.5) <= 1.5


def test_forms_are_split_evenly_so_that_most_matches_cross():
    cards = planes.grid(7)
    table = form_choice.choose_forms(cards, [2] * 57, 0)
    shown = Counter(pair for card, row in zip(cards, table) for pair in zip(card, row))
    assert set(shown.values()) == {4}
    assert all(3 <= sum(row) <= 5 for row in table)


def test_the_assignment_spreads_a_trait():
    cards, red = planes.grid(7), np.arange(57) < 12
    seats = assignment.assign_symbols(cards, ranks.size_ranks(cards, 0), 4.0 * red[:, None], np.zeros(57), 0)
    assert sorted(seats) == list(range(57))
    assert max(sum(red[seats[point]] for point in card) for card in cards) <= 3


@pytest.mark.parametrize("seed", range(3))
def test_the_assignment_gives_no_card_mostly_wasteful_symbols_where_they_are_large(seed):
    cards, waste = planes.grid(7), np.random.default_rng(seed).normal(0, 7, 57)
    sizes = ranks.size_ranks(cards, seed)

    def worst(seats):
        return np.average(waste[seats][np.array(cards)], 1, 4 ** (np.array(sizes) / 7)).max() - waste.mean()

    assert worst(assignment.assign_symbols(cards, sizes, np.zeros((57, 1)), waste, seed)) < 0.5 * worst(np.arange(57))
