"""Sort the facts of a times-tables deck by table, as the key lists them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rondelle.deck.words import sums
from rondelle.symbols.model import Symbol, Word

PRODUCT = re.compile(r"(\d{1,3}) ?[×x*·] ?(\d{1,3})")
FEWEST_IN_A_TABLE = 3  # facts; those of smaller tables are listed together, last


class Fact(NamedTuple):
    """One product with its answer."""

    symbol: Symbol
    factors: tuple[int, int]
    words: tuple[Word, Word]  # the product, and then the answer


def facts_by_table(symbols: Sequence[Symbol], words: Sequence[Sequence[Word]]) -> list[list[Fact]]:
    """Return the facts among each symbol's `words`, table by table; or nothing, unless all are products and answers.

    Some write the table's number first and some last. It is taken to be the factor that varies less.
    """
    facts = []
    for symbol, symbol_words in zip(symbols, words):
        symbol_facts = _facts_of(symbol, symbol_words)
        if not symbol_facts:
            return []
        facts += symbol_facts
    place = min((1, 0), key=lambda place: len({fact.factors[place] for fact in facts}))
    by_table: dict[int, list[Fact]] = {}
    for fact in sorted(facts, key=lambda fact: (fact.factors[place], fact.factors)):
        by_table.setdefault(fact.factors[place], []).append(fact)
    tables = [table for table in by_table.values() if len(table) >= FEWEST_IN_A_TABLE]
    strays = [fact for table in by_table.values() if len(table) < FEWEST_IN_A_TABLE for fact in table]
    return [*tables, strays] if tables and strays else tables


def _facts_of(symbol: Symbol, words: Sequence[Word]) -> list[Fact]:
    """Return a fact for each product, or nothing if the words are not one answer and its products."""
    answer = next((word for word in words if word.spelling == sums.answer_of(symbol)), None)
    facts = []
    for word in words:
        product = PRODUCT.fullmatch(word.spelling)
        if product and answer:
            facts.append(Fact(symbol, (int(product[1]), int(product[2])), (word, answer)))
    return facts if len(facts) == len(words) - 1 else []
