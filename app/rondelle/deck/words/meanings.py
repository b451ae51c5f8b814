"""Work out what a deck's words mean: their language, and the library pictures that they name, by their `key`s."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rondelle.base.languages import LANGUAGES
from rondelle.deck.model import Deck
from rondelle.deck.words import typography
from rondelle.symbols.library import figures, grammar, matching, vocabulary
from rondelle.symbols.library.matching import LanguageGuess
from rondelle.symbols.library.vocabulary import Fit, Match
from rondelle.symbols.model import Symbol, Word, word_in
from rondelle.symbols.words import arithmetic

# The keys of the pictures that a figure could be taken for, by how the figure's own key starts.
KEYS_LIKE_FIGURES = {"{clock": ("⏰", "⌚", "🕰", "⏱"), "{dice": ("🎲",)}
# The themes whose names are a word for each thing in them: a pear is a fruit, but a sledge is no winter.
KINDS = ("fruit", "vegetables", "animals", "insects", "clothes", "drinks", "toys", "tools")
SHORTEST_DEFINITION = 3  # words
PLACE_OF_NAMES = -1  # the names of the user's files are a column of their own, since they may be in another language

_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")


class Naming(NamedTuple):
    """A word that is printed on the cards, and names some picture."""

    id: int  # of its symbol
    word: str


class _Column(NamedTuple):
    """The words that stand in one place among their symbols' forms, and are in one script. They share a language."""

    place: int
    script: str


class Lookup:
    """Finds library pictures for a deck's symbols, having worked out the language of each column of its words."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    @cached_property
    def language_guesses(self) -> dict[_Column, LanguageGuess]:
        """The language of each column. It is worked out at first use, since that loads vocabularies."""
        language = self.deck.settings.language
        return {column: matching.guess_language(texts, language) for column, texts in self._texts_by_column.items()}

    def matches(self, symbol: Symbol) -> list[Match]:
        """Return the pictures for the symbol's words, the best first. One that not all its words allow is unsure."""
        words = self._words_with_languages(symbol)
        words = [(text, language_guess) for text, language_guess in words if text not in self._definitions] or words
        # A word with no picture disagrees too, as "der Hahn" does beside "tap". But a word whose language is in doubt,
        # such as pinyin, has a say only if all are like that.
        voters = [(text, language_guess) for text, language_guess in words if language_guess.is_sure] or words
        fits_by_key: dict[str, list[Fit]] = {}
        for text, language_guess in voters:
            for match in _close_matches(text, language_guess):
                fits_by_key.setdefault(match.key, []).append(match.fit)

        def most_votes_then_closest(key: str) -> tuple[int, Fit]:
            return -len(fits_by_key[key]), min(fits_by_key[key])

        found = []
        for key in sorted(fits_by_key, key=most_votes_then_closest):
            fits = fits_by_key[key]
            is_unanimous = len(fits) == len(voters)
            found.append(Match(min(fits) if is_unanimous else Fit.NEAR, key))
        return found

    def suggestions(self, symbol: Symbol) -> list[str]:
        """Return the keys of the pictures to offer for the symbol: its matches, and then looser ones."""
        keys = [match.key for match in self.matches(symbol)]
        for text, language_guess in self._words_with_languages(symbol):
            keys += matching.suggestions(text, language_guess.language)
        return list(dict.fromkeys(keys))

    def meant_by(self, symbol: Symbol) -> set[str]:
        """Return the key of every picture that players could take for the symbol, or for a word in its name."""
        keys = set()
        for picture in symbol.pictures:
            keys.add(picture.key)
            start, _, _ = picture.key.partition(" ")
            keys.update(KEYS_LIKE_FIGURES.get(start, ()))
        for text, language_guess in self._words_with_languages(symbol):
            found = {match.key for match in matching.matches(text, language_guess.language)}
            found.update(matching.partial_matches(text, language_guess.language))
            keys |= found or matching.in_any_language(text)
        return keys

    def namings_of(self, meaning: str, besides: int) -> list[Naming]:
        """Return the printed words that name this picture, or another of `shown_by`, but for one symbol's own."""
        namings = self._namings.get(meaning, []) + self._namings.get(vocabulary.main_drawing(meaning), [])
        return [naming for naming in dict.fromkeys(namings) if naming.id != besides]

    def shown_by(self, symbol: Symbol) -> set[str]:
        """Return what the symbol's pictures show: keys of the library, and the name of a picture that has no word.

        The user's own picture is taken to show whatever its words or its name surely mean.
        """
        pictures = [picture for picture in symbol.pictures if not picture.is_figure]
        shown = {_SKIN_TONE.sub("", picture.key) for picture in pictures if picture.key}
        if not all(picture.key for picture in pictures):
            for text, language_guess in self._words_with_languages(symbol):
                shown.update(_keys_named(text, language_guess.language, Fit.SURE))
        if pictures and symbol.is_named and not symbol.words:
            text, language_guess = self._name_with_language(symbol)
            shown.add(_as_meaning(text, language_guess.language))
        return shown

    def amounts_named(self, symbol: Symbol) -> Iterator[tuple[Fraction, str]]:
        """Yield the value of each number that the symbol spells out, as far as the library has it, with its word."""
        if not symbol.words:
            return
        for text, language_guess in self._words_with_languages(symbol):
            for amount in map(figures.amount, _keys_named(text, language_guess.language, Fit.SURE)):
                if amount is not None:
                    yield amount, text

    @cached_property
    def _texts_by_column(self) -> dict[_Column, list[str]]:
        texts_by_column: dict[_Column, list[str]] = {}
        for symbol in self.deck.symbols:
            for column, text in _texts_of(symbol):
                texts_by_column.setdefault(column, []).append(text)
        return texts_by_column

    @cached_property
    def _definitions(self) -> set[str]:
        """The texts of each column that mostly explains its words, as "it gives us wool" does. They name no picture."""
        definitions = set()
        for column, texts in self._texts_by_column.items():
            long_texts = [text for text in texts if len(text.split()) >= SHORTEST_DEFINITION]
            if column.place > 0 and 2 * len(long_texts) > len(texts):
                definitions.update(long_texts)
        return definitions

    @cached_property
    def _namings(self) -> dict[str, list[Naming]]:
        """The printed words of the included symbols, by each thing that they mean."""
        namings = defaultdict(list)
        for symbol in self.deck.included:
            is_caption = typography.has_words_as_captions(self.deck, symbol)
            own_words = {word.spelling for word in symbol.words if symbol.origin == "own" and not is_caption}
            for text, language_guess in self._printed_words(symbol):
                # A word that may stand alone sends players looking for anything like it. A name or a caption comes
                # with its very picture, and a word of an unknown language may only happen to be spelt like one of ours.
                loosest = Fit.NEAR if text in own_words and language_guess.is_sure else Fit.SURE
                keys = _keys_named(text, language_guess.language, loosest)
                if loosest is Fit.NEAR:
                    keys += _keys_of_kind(text, language_guess.language)
                for meaning in [*keys, _as_meaning(text, language_guess.language)]:
                    namings[meaning].append(Naming(symbol.id, text))
        return namings

    def _printed_words(self, symbol: Symbol) -> list[tuple[str, LanguageGuess]]:
        """Return the symbol's words and captions, or else its name if the deck shows that."""
        recipes = typography.without_hidden(self.deck, symbol).recipes
        words = [word.spelling for word in map(word_in, recipes) if word]
        if words:
            language_guesses = dict(self._words_with_languages(symbol))
            return [(text, language_guesses.get(text, self._decks_language)) for text in words]
        if printed_words(self.deck, symbol):
            return [self._name_with_language(symbol)]
        return []

    def _name_with_language(self, symbol: Symbol) -> tuple[str, LanguageGuess]:
        language_guesses = dict(self._words_with_languages(symbol))
        return symbol.printed_name, language_guesses.get(symbol.printed_name, self._decks_language)

    @property
    def _decks_language(self) -> LanguageGuess:
        """The language in which the library names its pictures."""
        return LanguageGuess(self.deck.settings.language or "en", is_sure=True)

    def _words_with_languages(self, symbol: Symbol) -> list[tuple[str, LanguageGuess]]:
        return [(text, self.language_guesses[column]) for column, text in _texts_of(symbol)]


def printed_words(deck: Deck, symbol: Symbol) -> list[Word]:
    """Return the words and captions that the cards show of a symbol. Its name is one, if the deck shows names."""
    return [word for word in map(word_in, typography.wanted_recipes(deck, symbol)) if word]


def amounts_shown(deck: Deck, symbol: Symbol) -> Iterator[tuple[Fraction, str]]:
    """Yield the value of each number, sum and figure that the symbol shows, with its text or its key."""
    decimal_mark = LANGUAGES[deck.settings.language or "en"].decimal_mark
    for word in symbol.words:
        value = arithmetic.value_of(word.spelling, decimal_mark)
        if value is not None:
            yield value, word.spelling
    for picture in symbol.pictures:
        value = figures.amount(picture.key)
        if value is not None:
            yield value, picture.key


def _texts_of(symbol: Symbol) -> list[tuple[_Column, str]]:
    """Return the symbol's words, or else the name of the user's own picture, each with its column."""
    texts = [word.spelling for word in map(word_in, symbol.recipes) if word]
    text_by_place = dict(enumerate(texts))
    if not texts and symbol.is_named and symbol.origin == "own":
        text_by_place = {PLACE_OF_NAMES: symbol.printed_name}
    found = []
    for place, text in text_by_place.items():
        script = matching.script_of(text)
        if script:  # a number or a sum has none
            found.append((_Column(place, script), text))
    return found


def _close_matches(text: str, language_guess: LanguageGuess) -> list[Match]:
    """Return the word's matches without the loose ones. None is sure if the word's language is not."""
    closest_allowed = Fit.SURE if language_guess.is_sure else Fit.NEAR
    close = [match for match in matching.matches(text, language_guess.language) if match.fit < Fit.LOOSE]
    return [Match(max(match.fit, closest_allowed), match.key) for match in close]


def _keys_named(text: str, language: str, loosest: Fit) -> list[str]:
    """Return the keys of the pictures that fit the word at least this well."""
    if not matching.script_of(text):  # a number is compared by its amount
        return []
    return [match.key for match in matching.matches(text, language) if match.fit <= loosest]


def _keys_of_kind(text: str, language: str) -> list[str]:
    """Return the keys of all the pictures of the kind that a word such as "fruit" names, if it names one."""
    if not matching.script_of(text) or _keys_named(text, language, Fit.SURE):  # then it is a word for one thing
        return []
    noun = matching.noun_in(text, language)
    spellings = {noun, *(singular for singular, _ in grammar.singulars(noun, language))}
    names_by_theme = vocabulary.of(language).themes
    kinds = [kind for kind in KINDS if spellings.intersection(names_by_theme.get(kind, ()))]
    return [key for kind in kinds for key in vocabulary.themes()[kind]]


def _as_meaning(text: str, language: str) -> str:
    """Return a word or a name without its article, in quotation marks so that it is no picture's key."""
    if matching.script_of(text):
        text = matching.noun_in(text, language)
    return f"“{text}”"
