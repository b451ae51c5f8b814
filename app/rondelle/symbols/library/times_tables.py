"""Times tables as symbols. Each symbol is an answer, with all the sums that come to it."""

import re
from collections.abc import Collection, Iterator

from rondelle.base.errors import RondelleError
from rondelle.symbols.library.entries import Entry, EntryWord

TABLES = range(1, 13)
USUAL_TABLES = range(1, 11)
TIMES = range(1, 11)  # a table goes up to ten times
FURTHER_TIMES = (11, 12, 0)
# The designs to fill, by their numbers of symbols, with the fewest cards that one is on. Each form needs a card.
CARDS_A_SYMBOL = {13: 4, 21: 5, 31: 6, 40: 4, 57: 8}
TIMES_SIGNS = {"de": "·"}  # where schools write no cross

Sum = tuple[int, int]  # how many times, and the table


def parse_tables(text: str) -> Collection[int]:
    """Return the tables that a text such as "6-9" or "2,5,10" names, or the usual ones if it is empty."""
    if not text:
        return USUAL_TABLES
    tables: set[int] = set()
    for part in text.split(","):
        ends = re.fullmatch(r"(\d\d?)(?:[-–](\d\d?))?", part.strip())
        named = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
        if not named or not set(named) <= set(TABLES):
            raise RondelleError(
                "“{name}” is no choice of times tables.",
                "Write numbers from 1 to 12, as in {example}.",
                name=text,
                example="set:times-tables:2,5-7",
            )
        tables.update(named)
    return tables


def entries(language: str, tables: Collection[int]) -> tuple[Entry, ...]:
    """Return an entry for each answer in these tables, and then further ones until they fill a design."""
    sums_by_answer: dict[int, list[Sum]] = {}
    for table in sorted(tables):
        for times in TIMES:
            sums_by_answer.setdefault(times * table, []).append((times, table))
    chosen = sorted(sums_by_answer)

    size = _smallest_design(len(chosen), most_forms=1 + max(map(len, sums_by_answer.values())))
    for times, table in _further_sums(tables):
        if len(sums_by_answer) < size:
            sums_by_answer.setdefault(times * table, [(times, table)])
    further = sorted(sums_by_answer.keys() - chosen)

    sign = TIMES_SIGNS.get(language, "×")
    found = []
    for answer in [*chosen, *further]:
        sums = [EntryWord(f"{times} {sign} {table}") for times, table in sums_by_answer[answer]]
        found.append(Entry(str(answer), "", (*sums, EntryWord(str(answer))), is_further=answer in further))
    return tuple(found)


def _smallest_design(answers: int, most_forms: int) -> int:
    """Return the number of symbols of the smallest design that has room for every answer, and for each of its forms."""
    return min(size for size, cards in CARDS_A_SYMBOL.items() if size >= answers and cards >= most_forms)


def _further_sums(tables: Collection[int]) -> Iterator[Sum]:
    """Yield the sums to fill up with: those that continue the chosen tables, and then the others, the easiest first."""
    for times in FURTHER_TIMES:
        for table in sorted(tables):
            yield times, table
    others = [(times, table) for table in TABLES for times in TABLES]
    yield from sorted(others, key=lambda each: (max(each), each))
