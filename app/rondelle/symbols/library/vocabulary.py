"""One language's words for the library's pictures: our own everyday ones, and the official names of the emoji."""

import itertools
import re
import tomllib
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

from rondelle.base.languages.table import LANGUAGES
from rondelle.base.resources import ASSETS
from rondelle.symbols.library import entries, grammar

FOLDER = ASSETS / "vocabulary"
_ZODIAC = re.compile("[♈-♓⛎]")  # these signs are named like the fish, the bull and the scales


class Fit(IntEnum):
    """How well a picture shows a word. Lower is better."""

    SURE = 0
    NEAR = 1  # the word gets the picture, which is marked for the user to check
    LOOSE = 2  # the picture is only offered


class Match(NamedTuple):
    """A picture for a word."""

    fit: Fit
    key: str

    def at_best(self, fit: Fit) -> "Match":
        """Return the match with a fit that is no better than this."""
        return Match(max(self.fit, fit), self.key)


class Listing(NamedTuple):
    """One word of a vocabulary, with one of its pictures."""

    word: str  # as `grammar.spelling` has it
    match: Match


def is_flag(key: str) -> bool:
    """Return whether the emoji is the flag of a country, or of a region such as Wales."""
    starts_with_a_regional_letter = "\U0001f1e6" <= key[0] <= "\U0001f1ff"
    return starts_with_a_regional_letter or "\U000e007f" in key


class Vocabulary:
    """A language's file in assets/vocabulary, with indexes that are built when they are first used."""

    def __init__(self, language: str) -> None:
        self.language = language
        table = tomllib.loads((FOLDER / f"{language}.toml").read_text("utf-8"))
        self.sure: dict[str, list[str]] = {}  # words by their picture's key
        self.near: dict[str, list[str]] = {}
        for key, text in table["pictures"].items():
            sure, _, near = text.partition(";")
            self.sure[key] = _split(sure)
            self.near[key] = _split(near)
        self.unpictured = set(_spellings(table["unpictured"]))
        self.themes = {theme: _spellings(text) for theme, text in table["themes"].items()}

    def name_of(self, key: str) -> str:
        """Return a picture's name: its first sure word, or else its official name."""
        if not self.sure.get(key):
            return self.official.get(key) or key.replace("-", " ")
        name = self.sure[key][0]
        # A word is listed with its article where that decides its meaning.
        article, _, noun = name.partition(" ")
        if noun and article in LANGUAGES[self.language].articles.words:
            return noun
        return name

    @cached_property
    def official(self) -> dict[str, str]:
        """The emoji's official names, by their keys."""
        import emoji

        emoji.config.load_language(self.language)
        names = {}
        for key, qualified in entries.qualified().items():
            data = emoji.EMOJI_DATA[qualified]
            shortcode = data.get(self.language, data["en"])
            names[key] = shortcode.strip(":").replace("_", " ")
        return names

    @cached_property
    def listings(self) -> list[Listing]:
        """Every word with each of its pictures. A word's best pictures come first."""
        listings = []
        for fit, words_by_key in ((Fit.SURE, self.sure), (Fit.NEAR, self.near)):
            for key, words in words_by_key.items():
                listings += [Listing(grammar.spelling(word), Match(fit, key)) for word in words]
        our_words = {listing.word for listing in listings}
        for word, match in self._official_listings():
            # Where we have the word, its official picture is only a further choice.
            if word in our_words and not is_flag(match.key):
                match = match.at_best(Fit.LOOSE)
            listings.append(Listing(word, match))
        return listings

    @cached_property
    def by_spelling(self) -> dict[str, list[Listing]]:
        """The listings by their exact words."""
        index: dict[str, list[Listing]] = {}
        for listing in self.listings:
            index.setdefault(listing.word, []).append(listing)
        return index

    @cached_property
    def by_letters(self) -> dict[str, list[Listing]]:
        """The listings by their words without accents."""
        index: dict[str, list[Listing]] = {}
        for listing in self.listings:
            for letters in grammar.as_typed_without_accents(listing.word, self.language):
                index.setdefault(letters, []).append(listing)
        return index

    @cached_property
    def by_singular(self) -> dict[str, list[Listing]]:
        """The listings by their words' singulars, which finds what is listed only in the plural."""
        index: dict[str, list[Listing]] = {}
        for listing in self.listings:
            for singular, is_regular in grammar.singulars(listing.word, self.language):
                if is_regular:
                    index.setdefault(singular, []).append(listing)
        return index

    def _official_listings(self) -> Iterator[Listing]:
        names = {key: grammar.spelling(self.official[key]) for key in entries.searchable() if key in self.official}
        word_for_flag = _common_start(names["🇫🇷"], names["🇯🇵"])
        for key, name in names.items():
            if is_flag(key):  # never sure, since Réunion and Jersey are words too
                yield Listing(name.removeprefix(word_for_flag), Match(Fit.NEAR, key))
            if _ZODIAC.match(key):
                fit = Fit.LOOSE
            elif key in self.sure:
                fit = Fit.SURE
            else:
                fit = Fit.NEAR
            yield Listing(name, Match(fit, key))


def of(language: str) -> Vocabulary:
    """Return a language's vocabulary. Both ways of writing Chinese share one."""
    return _load(language.partition("-")[0])


def main_drawing(key: str) -> str:
    """Return the key of the main picture of the same thing: the sun's for the sun with a face, but mostly this one.

    A second drawing has no sure word, and its first near word is a sure one of the main picture.
    """
    english = of("en")
    if english.sure.get(key) or not english.near.get(key):
        return key
    best = english.by_spelling[grammar.spelling(english.near[key][0])][0].match
    return best.key if best.fit is Fit.SURE else key


@cache
def themes() -> dict[str, list[str]]:
    """Return the keys of the pictures that a search for each theme finds."""
    table = tomllib.loads((FOLDER / "themes.toml").read_text("utf-8"))
    return {theme: keys.split() for theme, keys in table.items()}


@cache
def _load(language: str) -> Vocabulary:
    return Vocabulary(language)


def _common_start(one: str, other: str) -> str:
    same = itertools.takewhile(lambda pair: pair[0] == pair[1], zip(one, other))
    return "".join(letter for letter, _ in same)


def _split(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def _spellings(text: str) -> list[str]:
    return [grammar.spelling(word) for word in _split(text)]
