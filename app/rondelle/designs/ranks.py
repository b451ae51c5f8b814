"""Make the sizes fair: each symbol of a card gets another size rank, and no symbol gets the same rank twice.

This is an edge colouring of the bipartite graph of cards and symbols, with the ranks as its colours.
"""

import random
from collections import Counter, defaultdict
from functools import lru_cache

from rondelle.designs import Design

BALANCING_PASSES = 3
NO_BALANCING_FROM = 200  # cards, since it would take long
REPEAT_PENALTY = 1000  # a repeated rank is far worse than ranks that lean one way
FEW_DROPPED = 10  # up to one dropped card in so many is ignored, so that dropping it changes no other card's sizes

# A symbol, and which of its vertices this is. One that is on more cards than there are ranks needs several.
_Vertex = tuple[int, int]


@lru_cache(8)
def size_ranks(cards: Design, seed: int, dropped: frozenset[int] = frozenset()) -> Design:
    """Return for each slot of each card its rank, from 0 for the smallest. `dropped` cards will not be printed."""
    rng = random.Random(seed)
    rank_count = len(cards[0])
    edges = [(number, symbol) for number, card in enumerate(cards) for symbol in card]
    rng.shuffle(edges)

    colouring = _EdgeColouring(rank_count, rng)
    uses: Counter[int] = Counter()
    for number, symbol in edges:
        colouring.add_edge(number, (symbol, uses[symbol] // rank_count))
        uses[symbol] += 1

    ranks = []
    for number, card in enumerate(cards):
        rank_of = colouring.ranks_on(number)
        ranks.append([rank_of[symbol] for symbol in card])

    if len(dropped) <= len(cards) // FEW_DROPPED:
        dropped = frozenset()
    kept = [number for number in range(len(cards)) if number not in dropped]
    _balance([cards[number] for number in kept], [ranks[number] for number in kept])
    return tuple(map(tuple, ranks))


class _EdgeColouring:
    """Edges between cards and symbols, with ranks such that no card and no symbol's vertex has one twice."""

    def __init__(self, rank_count: int, rng: random.Random) -> None:
        self._ranks = range(rank_count)
        self._rng = rng
        # Each edge is held at both ends: its rank leads to the other end.
        self._at_card: dict[int, dict[int, _Vertex]] = defaultdict(dict)
        self._at_vertex: dict[_Vertex, dict[int, int]] = defaultdict(dict)

    def add_edge(self, card: int, vertex: _Vertex) -> None:
        """Give a new edge a rank that is free at its card. If the vertex has that already, free it there first."""
        wanted = self._rng.choice([rank for rank in self._ranks if rank not in self._at_card[card]])
        spare = self._rng.choice([rank for rank in self._ranks if rank not in self._at_vertex[vertex]])
        self._swap_along_path(vertex, wanted, spare)
        self._set(card, vertex, wanted)

    def ranks_on(self, card: int) -> dict[int, int]:
        """Return the rank of each symbol on a card."""
        return {symbol: rank for rank, (symbol, _) in self._at_card[card].items()}

    def _swap_along_path(self, vertex: _Vertex, wanted: int, spare: int) -> None:
        """Swap two ranks on the path from this vertex whose edges have them in turn (a Kempe chain)."""
        path = []
        while wanted in self._at_vertex[vertex]:
            card = self._at_vertex[vertex][wanted]
            path.append((card, vertex, wanted))
            if spare not in self._at_card[card]:
                break
            vertex = self._at_card[card][spare]
            path.append((card, vertex, spare))
        for card, vertex, rank in path:
            del self._at_card[card][rank]
            del self._at_vertex[vertex][rank]
        for card, vertex, rank in path:
            self._set(card, vertex, spare if rank == wanted else wanted)

    def _set(self, card: int, vertex: _Vertex, rank: int) -> None:
        self._at_card[card][rank] = vertex
        self._at_vertex[vertex][rank] = card


def _balance(cards: list[tuple[int, ...]], ranks: list[list[int]]) -> None:
    """Swap ranks within cards, in place, so that no symbol is mostly large or mostly small.

    This is needed where symbols are on too few cards to take every rank.
    """
    middle = (len(cards[0]) - 1) / 2
    ranks_of: dict[int, list[int]] = defaultdict(list)
    for card, row in zip(cards, ranks):
        for symbol, rank in zip(card, row):
            ranks_of[symbol].append(rank)

    def unfairness(symbol: int) -> float:
        taken = ranks_of[symbol]
        lean = sum(taken) - middle * len(taken)
        repeats = len(taken) - len(set(taken))
        return lean**2 + REPEAT_PENALTY * repeats

    def swap(card: tuple[int, ...], row: list[int], i: int, j: int) -> None:
        for slot, other_slot in ((i, j), (j, i)):
            ranks_of[card[slot]].remove(row[slot])
            ranks_of[card[slot]].append(row[other_slot])
        row[i], row[j] = row[j], row[i]

    if len(cards) >= NO_BALANCING_FROM or not any(map(unfairness, ranks_of)):
        return
    slot_pairs = [(i, j) for i in range(len(cards[0])) for j in range(i)]
    for _ in range(BALANCING_PASSES):
        for card, row in zip(cards, ranks):
            for i, j in slot_pairs:
                before = unfairness(card[i]) + unfairness(card[j])
                swap(card, row, i, j)
                if unfairness(card[i]) + unfairness(card[j]) >= before:
                    swap(card, row, i, j)  # back again
