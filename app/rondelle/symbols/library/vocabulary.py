"""One language's words for the library's pictures: our own everyday ones, and the official names of the emoji."""

import re
import tomllib
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from rondelle.base.resources import ASSETS
from rondelle.symbols.library import entries, grammar

FOLDER = ASSETS / "vocabulary"
_ZODIAC = re.compile("[♈-♓⛎]")  # named like the fish, the bull and the scales


class Fit(IntEnum):
    SURE = 0
    NEAR = 1  # it is given, and marked
    LOOSE = 2  # it is only offered


class Match(NamedTuple):
    fit: Fit
    key: str


class Listing(NamedTuple):
    word: str  # as `grammar.spelling` has it
    match: Match


def is_flag(key: str) -> bool:
    return "\U0001f1e6" <= key[0] <= "\U0001f1ff" or "\U000e007f" in key


class Vocabulary:
    def __init__(self, language: str) -> None:
        self.language = language
        listed = tomllib.loads((FOLDER / f"{language}.toml").read_text("utf-8"))
        parted = {key: text.partition(";") for key, text in listed["pictures"].items()}
        self.sure = {key: _words(sure) for key, (sure, _, _) in parted.items()}
        self.near = {key: _words(near) for key, (_, _, near) in parted.items()}
        self.unpictured = set(map(grammar.spelling, _words(listed["unpictured"])))
        self.themes = {theme: list(map(grammar.spelling, _words(text))) for theme, text in listed["themes"].items()}

    def name_of(self, key: str) -> str:
        name = next(iter(self.sure.get(key, ())), None) or self.official.get(key) or key.replace("-", " ")
        return re.sub("^(der|die|das|le|la|el) ", "", name)  # listed with it, since it decides the meaning

    @cached_property
    def official(self) -> dict[str, str]:
        import emoji

        emoji.config.load_language(self.language)
        whole = {key: emoji.EMOJI_DATA[each] for key, each in entries.qualified().items()}
        return {key: data.get(self.language, data["en"]).strip(":").replace("_", " ") for key, data in whole.items()}

    @cached_property
    def listings(self) -> list[Listing]:
        """Each word under its best pictures first."""
        own = [
            Listing(grammar.spelling(word), Match(fit, key))
            for fit, words_by_key in ((Fit.SURE, self.sure), (Fit.NEAR, self.near))
            for key, words in words_by_key.items()
            for word in words
        ]
        known = {listing.word for listing in own}
        # Where we have the word, its official picture is only a further choice.
        return own + [
            Listing(word, Match(Fit.LOOSE if word in known and not is_flag(key) else fit, key))
            for word, fit, key in self._official_words()
        ]

    @cached_property
    def by_spelling(self) -> dict[str, list[Listing]]:
        found: dict[str, list[Listing]] = {}
        for listing in self.listings:
            found.setdefault(listing.word, []).append(listing)
        return found

    @cached_property
    def by_letters(self) -> dict[str, list[Listing]]:
        found: dict[str, list[Listing]] = {}
        for listing in self.listings:
            for letters in grammar.as_typed_without_accents(listing.word, self.language):
                found.setdefault(letters, []).append(listing)
        return found

    @cached_property
    def by_singular(self) -> dict[str, list[Listing]]:
        """For what is listed in the plural alone."""
        found: dict[str, list[Listing]] = {}
        for listing in self.listings:
            for singular, is_regular in grammar.singulars(listing.word, self.language):
                if is_regular:
                    found.setdefault(singular, []).append(listing)
        return found

    def _official_words(self) -> Iterator[tuple[str, Fit, str]]:
        names = {key: grammar.spelling(self.official[key]) for key in entries.searchable() if key in self.official}
        word_for_flag = "".join(a for a, _ in takewhile(lambda pair: pair[0] == pair[1], zip(names["🇫🇷"], names["🇯🇵"])))
        for key, name in names.items():
            if is_flag(key):  # Réunion and Jersey are words too
                yield name.removeprefix(word_for_flag), Fit.NEAR, key
            yield name, Fit.LOOSE if _ZODIAC.match(key) else Fit.SURE if key in self.sure else Fit.NEAR, key


def of(language: str) -> Vocabulary:
    """Both ways of writing Chinese are in one file."""
    return _read(language.partition("-")[0])


@cache
def themes() -> dict[str, list[str]]:
    return {theme: keys.split() for theme, keys in tomllib.loads((FOLDER / "themes.toml").read_text("utf-8")).items()}


_read = cache(Vocabulary)


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]
