"""Does a list of cards obey its game's rule?"""

import itertools
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from rondelle.base.messages import Counted, Listed, Message
from rondelle.designs import Game

# For each game: any so many cards share exactly so many symbols.
RULES: dict[Game, tuple[int, int]] = {"classic": (2, 1), "twin": (2, 2), "triple": (3, 1)}
RULE_IN_WORDS: dict[Game, Message] = {
    "classic": Message("any two cards share exactly one symbol"),
    "twin": Message("any two cards share exactly two symbols"),
    "triple": Message("any three cards share exactly one symbol"),
}
# Cards are taken for another game's only if fewer than this share of their groups break its rule.
LIKELY_BELOW = 0.25


@dataclass(frozen=True)
class Fault:
    cards: tuple[int, ...]  # numbered from 1
    symbols: tuple[str, ...]

    @property
    def message(self) -> Message:
        *others, last = self.cards
        if not others:
            return Message("Card {card} repeats {names}.", card=last, names=Listed(self.symbols))
        if not self.symbols:
            return Message("Cards {others} and {last} share no symbol.", others=Listed(others), last=last)
        return Counted(
            "Cards {others} and {last} share {count} symbol: {names}.",
            "Cards {others} and {last} share {count} symbols: {names}.",
            count=len(self.symbols),
            others=Listed(others),
            last=last,
            names=Listed(self.symbols),
        )


def faults(cards: Sequence[Sequence[Hashable]], game: Game = "classic") -> Iterator[Fault]:
    for number, card in enumerate(cards, 1):
        if repeated := [str(symbol) for symbol, count in Counter(card).items() if count > 1]:
            yield Fault((number,), tuple(repeated))
    group, wanted = RULES[game]
    sets = [frozenset(card) for card in cards]
    for chosen in itertools.combinations(range(len(sets)), group):
        shared = frozenset.intersection(*(sets[n] for n in chosen))
        if len(shared) != wanted:
            yield Fault(tuple(n + 1 for n in chosen), tuple(sorted(map(str, shared))))


def likeliest_game(cards: Sequence[Sequence[Hashable]]) -> Game:
    """The game whose rule the first cards break least."""
    sample = cards[:12]
    games = [game for game, (group, _) in RULES.items() if len(sample) > group] or ["classic"]

    def share_broken(game: Game) -> float:
        groups = len(list(itertools.combinations(sample, RULES[game][0])))
        return sum(1 for _ in faults(sample, game)) / max(groups, 1)

    best: Game = min(games, key=share_broken)
    return best if share_broken(best) < LIKELY_BELOW else "classic"
