"""Find the words and figures that a player would take for another symbol."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rondelle.base.languages.table import ALL_ARTICLES, LANGUAGES
from rondelle.base.messages import Message
from rondelle.base.text import plain_spelling
from rondelle.deck.additions import duplicates
from rondelle.deck.alike.likeness import Likeness, Reason
from rondelle.deck.model import Deck
from rondelle.deck.words import meanings
from rondelle.symbols.library import figures
from rondelle.symbols.model import Symbol

# What a list may put before a word without making it another: an article, or the "to" of an English verb.
_BEFORE_WORDS = ALL_ARTICLES.union(["to"], *(language.determiners for language in LANGUAGES.values()))
_TURKISH_SMALL_I = str.maketrans("Iİ", "ıi")  # two letters, with and without a dot


class _Shown(NamedTuple):
    """A word, or a figure by its key, and a symbol that shows it."""

    symbol: Symbol
    text: str


def find(deck: Deck, symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find the symbols that show one word or one amount, and the words that name another symbol's picture."""
    lookup = meanings.Lookup(replace(deck, symbols=tuple(symbols)))
    yield from _same_words(deck, symbols)
    yield from _same_amounts(deck, symbols, lookup)
    yield from _words_that_name_pictures(deck, symbols, lookup)


def _same_words(deck: Deck, symbols: Sequence[Symbol]) -> Iterator[Likeness]:
    """Find the symbols that show one word, but for an article and what `plain_spelling` overlooks."""
    by_spelling = defaultdict(list)
    for symbol in symbols:
        for word in meanings.printed_words(deck, symbol):
            text = word.spelling.translate(_TURKISH_SMALL_I) if deck.settings.language == "tr" else word.spelling
            by_spelling[plain_spelling(text)].append(_Shown(symbol, word.spelling))
    for first, second in [*_pairs_within(by_spelling.values()), *_pairs_but_for_an_article(by_spelling)]:
        if first.text == second.text:
            yield _repeated(first.symbol, second.symbol, first.text, Reason.SPELLING)
        else:
            detail = Message(
                "“{first}” and “{second}” read the same, so some cards would match twice.",
                first=first.text,
                second=second.text,
            )
            yield Likeness((first.symbol.id, second.symbol.id), Reason.SPELLING, detail=detail)


def _pairs_but_for_an_article(by_spelling: dict[str, list[_Shown]]) -> Iterator[tuple[_Shown, _Shown]]:
    """Pair "the dog" with another symbol's "dog". Two articles may make two words, as in "le tour" and "la tour"."""
    for spelling, with_article in by_spelling.items():
        article, _, noun = spelling.replace("'", "' ", 1).partition(" ")
        if article in _BEFORE_WORDS and noun in by_spelling:
            yield from _pairs_within([[by_spelling[noun][0], with_article[0]]])


def _same_amounts(deck: Deck, symbols: Sequence[Symbol], lookup: meanings.Lookup) -> Iterator[Likeness]:
    """Find the symbols that show one figure or one amount, as 2 + 3, 5, "five" and {dice 5} do."""
    by_meaning: dict[Hashable, list[_Shown]] = defaultdict(list)
    for symbol in symbols:
        for picture in symbol.pictures:
            if picture.is_figure:
                by_meaning[picture.key].append(_Shown(symbol, picture.key))
    for symbol in symbols:
        for amount, text in meanings.amounts_shown(deck, symbol):
            by_meaning[amount].append(_Shown(symbol, text))
    if by_meaning:  # which spares most decks the loading of vocabularies
        for symbol in symbols:
            for amount, text in lookup.amounts_named(symbol):
                if all(shown.symbol is not symbol for shown in by_meaning[amount]):
                    by_meaning[amount].append(_Shown(symbol, text))
    pairs = [*_pairs_within(by_meaning.values()), *_groups_and_their_numbers(symbols, by_meaning)]

    for first, second in pairs:
        if first.text == second.text:
            yield _repeated(first.symbol, second.symbol, first.text, Reason.AMOUNT)
        else:
            detail = Message(
                "“{first}” and “{second}” come to the same, so players may take them for a match.",
                first=_describe(first),
                second=_describe(second),
            )
            yield Likeness((first.symbol.id, second.symbol.id), Reason.AMOUNT, detail=detail)


def _groups_and_their_numbers(
    symbols: Sequence[Symbol], by_amount: dict[Hashable, list[_Shown]]
) -> Iterator[tuple[_Shown, _Shown]]:
    """Pair three apples with another symbol's 3. They are not paired with three fish, which are other things."""
    for symbol in symbols:
        for picture in symbol.pictures:
            for number in by_amount.get(figures.count_in_group(picture.key), ()):
                if number.symbol is not symbol:
                    yield _Shown(symbol, picture.key), number


def _words_that_name_pictures(deck: Deck, symbols: Sequence[Symbol], lookup: meanings.Lookup) -> Iterator[Likeness]:
    """Find each picture that another symbol's word names, as "trousers" does the picture of jeans."""
    has_pictures = any(symbol.pictures for symbol in symbols)
    if not has_pictures or not any(meanings.printed_words(deck, symbol) for symbol in symbols):
        return  # which spares most decks the loading of vocabularies
    for symbol in symbols:
        word_by_id: dict[int, str] = {}
        for meaning in sorted(lookup.shown_by(symbol)):
            for naming in lookup.namings_of(meaning, besides=symbol.id):
                word_by_id.setdefault(naming.id, naming.word)
        for id, word in word_by_id.items():
            yield Likeness((symbol.id, id), Reason.MEANING, detail=_say_word_fits(word, symbol.printed_name))


def _say_word_fits(word: str, picture: str) -> Message:
    """Return why a word would seem to match the picture that has this name."""
    if plain_spelling(word) == plain_spelling(picture):
        return Message(
            "“{word}” is a word on the cards, and also the name of another symbol’s picture, "
            "so players may take them for a match.",
            word=word,
        )
    return Message(
        "The word “{word}” also fits the picture for “{picture}”, so players may take them for a match.",
        word=word,
        picture=picture,
    )


def _pairs_within(groups: Iterable[list[_Shown]]) -> Iterator[tuple[_Shown, _Shown]]:
    """Pair each entry of a group with the first few before it that belong to other symbols."""
    for group in groups:
        for index, later in enumerate(group):
            for earlier in group[: min(index, duplicates.MOST_PAIRS_A_WORD)]:
                if earlier.symbol is not later.symbol:
                    yield earlier, later


def _repeated(first: Symbol, second: Symbol, word: str, reason: Reason) -> Likeness:
    """Return the likeness of two symbols that both print this word or figure.

    They are identical only if they have nothing else to tell them apart, as big/grand and tall/grand have.
    """
    is_only_a_name = reason is Reason.SPELLING and not first.words  # two crops of a photo have the same forms
    is_identical = duplicates.shown_forms(first) == duplicates.shown_forms(second) and not is_only_a_name
    pair = duplicates.Pair(first, second, is_copy=True, is_identical=is_identical, word=word)
    return Likeness((first.id, second.id), reason, is_identical, detail=pair.message)


def _describe(shown: _Shown) -> str:
    """Return a word itself, and for a picture the name of its symbol."""
    is_picture = any(picture.key == shown.text for picture in shown.symbol.pictures)
    return shown.symbol.printed_name if is_picture else shown.text
