"""Choose which face of a symbol each card shows."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from rondelle.designs import Design


def choose_forms(cards: Design, form_counts: Sequence[int], seed: int, dropped: Collection[int] = ()) -> Design:
    """Show each symbol's faces equally often, which makes the most matches cross between faces.

    Within that, each card gets a mix. The cards in `dropped` take what is left over.
    """
    rng = random.Random(seed)
    places: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for n, card in enumerate(cards):
        for slot, symbol in enumerate(card):
            places[symbol].append((n, slot))
    forms = [[0] * len(card) for card in cards]
    mix: list[Counter[int]] = [Counter() for _ in cards]
    groups = []
    for symbol, found in places.items():
        if (count := form_counts[symbol]) == 1:
            continue
        rng.shuffle(found)
        found.sort(key=lambda place: place[0] in dropped)
        first = rng.randrange(count)
        for turn, (n, slot) in enumerate(found, first):
            forms[n][slot] = turn % count
            mix[n][turn % count] += 1
        groups.append([place for place in found if place[0] not in dropped])
    for group in groups * 4:
        for k, (a, i) in enumerate(group):
            for b, j in group[:k]:
                x, y = forms[a][i], forms[b][j]
                if mix[a][x] - mix[a][y] + mix[b][y] - mix[b][x] >= 2:
                    forms[a][i], forms[b][j] = y, x
                    mix[a].update({x: -1, y: 1})
                    mix[b].update({y: -1, x: 1})
    return tuple(map(tuple, forms))
