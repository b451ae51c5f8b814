"""Find the words and figures that a player would take for another symbol."""

from collections.abc import Hashable, Iterator, Sequence

from rondelle.base.messages import Message
from rondelle.deck import duplicates
from rondelle.deck.alike.likeness import Likeness, Reason
from rondelle.deck.model import Deck
from rondelle.symbols.library import figures
from rondelle.symbols.model import Picture, Symbol

MOST_PAIRS_A_WORD = 4  # so that a list with one word on every row does not give a pair for each two rows


def find(deck: Deck, symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find the symbols that show one word or one amount, and the words that name another symbol's picture."""
    yield from _same_words(symbols)
    yield from _same_figures(symbols)
    yield from _words_that_name_pictures(symbols)


def _same_words(symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find the symbols that show one word. Words that differ only in case look alike, but are no copies."""
    seen: dict[str, list[tuple[Symbol, str]]] = {}
    for symbol in symbols:
        for word in duplicates.words_of(symbol):
            earlier = seen.setdefault(word.casefold(), [])
            for other, other_word in earlier[:MOST_PAIRS_A_WORD]:
                if other is symbol:
                    continue
                if other_word == word:
                    yield _identical(other, symbol, word, Reason.SPELLING)
                else:
                    yield Likeness((other.id, symbol.id), Reason.SPELLING)
            earlier.append((symbol, word))


def _same_figures(symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find the symbols that show one figure, or one amount, as {pie 2/4} and {pie 1/2} or {dice 5} and {frame 5} do."""
    first_to_show: dict[Hashable, tuple[Symbol, str]] = {}  # by a figure's key, and also by its amount
    for symbol in symbols:
        for key in (picture.key for picture in symbol.pictures if picture.is_figure):
            meanings: list[Hashable] = [key]
            amount = figures.amount(key)
            if amount is not None:
                meanings.append(amount)
            others: dict[int, tuple[Symbol, str]] = {}  # by id, so that each comes once
            for meaning in meanings:
                other, other_key = first_to_show.setdefault(meaning, (symbol, key))
                others[other.id] = (other, other_key)
            for other, other_key in others.values():
                if other is symbol:
                    continue
                if other_key == key:
                    yield _identical(other, symbol, key, Reason.AMOUNT)
                else:
                    yield Likeness((other.id, symbol.id), Reason.AMOUNT)


def _identical(first: Symbol, second: Symbol, word: str, reason: Reason) -> Likeness:
    """Return the likeness of two symbols that would both print this word or figure."""
    pair = duplicates.Pair(first, second, is_copy=True, is_identical=True, word=word)
    return Likeness((first.id, second.id), reason, is_identical=True, detail=pair.message)


def _words_that_name_pictures(symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find each picture whose name another symbol shows as its word."""
    symbol_by_word = {word.casefold(): symbol for symbol in symbols for word in duplicates.words_of(symbol)}
    for picture in symbols:
        word = symbol_by_word.get(picture.printed_name.casefold())
        if word is None or word is picture or not isinstance(picture.recipes[0], Picture):
            continue
        detail = Message(
            "The picture “{picture}” and the word “{word}” are two symbols, but will seem to match.",
            picture=picture.printed_name,
            word=word.printed_name,
        )
        yield Likeness((picture.id, word.id), Reason.MEANING, detail=detail)
