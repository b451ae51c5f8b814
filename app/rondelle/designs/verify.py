"""Check whether a list of cards obeys its game's rule."""

import itertools
import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rondelle.base.messages import Counted, Listed, Message
from rondelle.designs import Game


class Rule(NamedTuple):
    """Any so many `cards` have exactly so many symbols `shared` between them."""

    cards: int
    shared: int


RULES: dict[Game, Rule] = {
    "classic": Rule(cards=2, shared=1),
    "twin": Rule(cards=2, shared=2),
    "triple": Rule(cards=3, shared=1),
}
RULE_IN_WORDS: dict[Game, Message] = {
    "classic": Message("any two cards share exactly one symbol"),
    "twin": Message("any two cards share exactly two symbols"),
    "triple": Message("any three cards share exactly one symbol"),
}
# Cards are taken for another game's only if fewer than this share of their groups break its rule.
LIKELY_BELOW = 0.25
SAMPLED_CARDS = 12  # the game is guessed from the first so many


@dataclass(frozen=True)
class Fault:
    """One card that repeats some symbols, or a group of cards that share too many or too few."""

    cards: tuple[int, ...]  # numbered from 1
    symbols: tuple[str, ...]

    @property
    def message(self) -> Message:
        """The fault in words."""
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
    """Yield each card that repeats a symbol, and then each group of cards that breaks the game's rule."""
    for number, card in enumerate(cards, 1):
        repeated = [str(symbol) for symbol, count in Counter(card).items() if count > 1]
        if repeated:
            yield Fault((number,), tuple(repeated))

    rule = RULES[game]
    symbol_sets = [frozenset(card) for card in cards]
    for group in itertools.combinations(range(len(cards)), rule.cards):
        shared = frozenset.intersection(*(symbol_sets[n] for n in group))
        if len(shared) != rule.shared:
            numbers = tuple(n + 1 for n in group)
            yield Fault(numbers, tuple(sorted(map(str, shared))))


def likeliest_game(cards: Sequence[Sequence[Hashable]]) -> Game:
    """Return the game whose rule the first cards break least, or the classic one if they fit none."""
    sample = cards[:SAMPLED_CARDS]
    likeliest: Game = "classic"
    lowest_share = LIKELY_BELOW
    for game, rule in RULES.items():
        if len(sample) <= rule.cards:
            continue
        share_broken = len(list(faults(sample, game))) / math.comb(len(sample), rule.cards)
        if share_broken < lowest_share:
            likeliest = game
            lowest_share = share_broken
    return likeliest
