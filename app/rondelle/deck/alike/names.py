"""Find the pictures that were given one name, such as "Mum" three times, or "Mum" and "Mum (1)"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rondelle.deck.alike.likeness import Likeness, Reason
from rondelle.deck.model import Deck
from rondelle.symbols.model import Symbol, word_in

MOST_COUNTED = 4  # more files than this with one name and a counter are a numbered set, such as "holiday (12)"

# What a file manager or a browser adds to a name that is taken: "mum (1)", "mum - Copy", "mum copy 2".
_COPY_SUFFIX = re.compile(r"(?: ?\(\d\)|(?: -)? (?:copy|kopie|copie|copia|cópia)(?: \d)?| - コピー|のコピー)+$")
_COUNTER = re.compile(r" ?\d$")  # as people add: "mum 2"


def find(deck: Deck, symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find the symbols that have one name. Those that show words of their own are known by those instead."""
    by_name: dict[str, list[Symbol]] = defaultdict(list)
    for symbol in symbols:
        if _is_known_by_name(symbol):
            by_name[symbol.printed_name.replace("_", " ").casefold()].append(symbol)

    counted_by_stem: dict[str, list[Symbol]] = defaultdict(list)
    for name, namesakes in by_name.items():
        stem = _COPY_SUFFIX.sub("", name)
        if all(symbol.is_photo for symbol in namesakes):  # art is numbered because it differs: "ball", "ball 2"
            stem = _COUNTER.sub("", stem)
        if stem != name:
            counted_by_stem[stem] += namesakes

    for name, namesakes in by_name.items():
        counted = counted_by_stem.get(name, [])
        if len(counted) < MOST_COUNTED:
            namesakes = namesakes + counted
        if len(namesakes) > 1 and not _are_named_after_one_file(namesakes):
            yield Likeness(tuple(symbol.id for symbol in namesakes), Reason.NAME)


def _is_known_by_name(symbol: Symbol) -> bool:
    has_letters = any(map(str.isalpha, symbol.printed_name))  # each of several folders may have its "1"
    has_other_words = any(word.spelling != symbol.printed_name for word in filter(None, map(word_in, symbol.recipes)))
    return symbol.is_named and has_letters and not symbol.words and not has_other_words


def _are_named_after_one_file(symbols: Sequence[Symbol]) -> bool:
    """Return whether these are all parts of one picture that still bear its name, as the people of a photo may."""
    originals = {picture.original for symbol in symbols for picture in symbol.pictures}
    first = symbols[0]
    bears_its_name = not first.file or first.printed_name.casefold() in first.file.replace("_", " ").casefold()
    return len(originals) == 1 and bears_its_name
