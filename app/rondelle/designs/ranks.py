"""Fair sizes: give a card's symbols one size rank each, so that no symbol has the same rank twice."""

import random
from collections import Counter, defaultdict
from functools import lru_cache

from rondelle.designs import Design


@lru_cache(8)
def size_ranks(cards: Design, seed: int, dropped: frozenset[int] = frozenset()) -> Design:
    """An edge colouring of the card-symbol graph, by swapping colours along alternating paths."""
    rng = random.Random(seed)
    ranks = len(cards[0])
    edges = [(n, symbol) for n, card in enumerate(cards) for symbol in card]
    rng.shuffle(edges)
    at_card: list[dict[int, tuple]] = [{} for _ in cards]
    at_symbol: dict[tuple, dict[int, int]] = defaultdict(dict)
    seen: Counter[int] = Counter()
    for card, symbol in edges:
        # A symbol with more uses than there are ranks counts as several.
        node = symbol, seen[symbol] // ranks
        seen[symbol] += 1
        wanted = rng.choice([rank for rank in range(ranks) if rank not in at_card[card]])
        spare = rng.choice([rank for rank in range(ranks) if rank not in at_symbol[node]])
        path, here = [], node
        while wanted in at_symbol[here]:
            other = at_symbol[here][wanted]
            path.append((other, here, wanted))
            if spare not in at_card[other]:
                break
            here = at_card[other][spare]
            path.append((other, here, spare))
        for other, here, rank in path:
            del at_card[other][rank], at_symbol[here][rank]
        for other, here, rank in [*((c, s, wanted + spare - r) for c, s, r in path), (card, node, wanted)]:
            at_card[other][rank], at_symbol[here][rank] = here, other
    rank_of = [{node[0]: rank for rank, node in taken.items()} for taken in at_card]
    rows = [[rank_of[n][symbol] for symbol in card] for n, card in enumerate(cards)]
    kept = [n for n in range(len(cards)) if n not in dropped or len(dropped) <= len(cards) // 10]
    _centre(tuple(cards[n] for n in kept), [rows[n] for n in kept])
    return tuple(map(tuple, rows))


def _centre(cards: Design, ranks: list[list[int]]) -> None:
    """Where symbols are too rare to take every rank, swap until none is mostly large or mostly small."""
    middle = (len(cards[0]) - 1) / 2
    taken: dict[int, list[int]] = defaultdict(list)
    for card, row in zip(cards, ranks):
        for symbol, rank in zip(card, row):
            taken[symbol].append(rank)

    def unfairness(*symbols: int) -> float:
        mine = [taken[symbol] for symbol in symbols]
        return sum((sum(r) - middle * len(r)) ** 2 + 1000 * (len(r) - len(set(r))) for r in mine)

    def swap(card: tuple[int, ...], row: list[int], i: int, j: int) -> None:
        for symbol, old, new in ((card[i], row[i], row[j]), (card[j], row[j], row[i])):
            taken[symbol][taken[symbol].index(old)] = new
        row[i], row[j] = row[j], row[i]

    for _ in range(3 if unfairness(*taken) and len(cards) < 200 else 0):
        for card, row in zip(cards, ranks):
            for i in range(len(card)):
                for j in range(i):
                    before = unfairness(card[i], card[j])
                    swap(card, row, i, j)
                    if unfairness(card[i], card[j]) >= before:
                        swap(card, row, i, j)
