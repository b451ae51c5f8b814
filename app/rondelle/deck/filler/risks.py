"""Decide which of the library's pictures can fill a deck without seeming to match a symbol that it has."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import IntEnum

from rondelle.base.languages import LANGUAGES
from rondelle.deck.model import Deck
from rondelle.deck.words import meanings
from rondelle.deck.words.meanings import Lookup
from rondelle.symbols.library import confusable, figures, grammar, matching, vocabulary
from rondelle.symbols.library.entries import Entry
from rondelle.symbols.library.vocabulary import Fit
from rondelle.symbols.model import Symbol

LONGEST_SOUND = 3  # letters; a word no longer than this may be there as a letter or a syllable: P, sh, sch
# The pictures in which a child would count something, or read a number, by that number.
COUNTED = {
    2: "🍒 🧦 🧤 🥜 🎿 🪇 👀 👣 🥢 🥂",
    3: "🚦 🚥 🫐 ☘ 🍡 🎳",
    4: "🍀",
    8: "🎱",
}
DICE_PIPS = range(1, 7)
# What family photos commonly show: these themes of the vocabularies, and these further pictures.
THEMES_IN_PHOTOS = ("family", "feelings", "pets", "clothes")
ALSO_IN_PHOTOS = "🐶 🐱 🐰 🐻 🧸 doll ball ⚽ 🎈 🎂 🎁 🚗 🚲 🛴 🌳 🌷 👓 🕶 🎒 🛋 🤡 🧜‍♀ 🧑‍🚀"

_WORD = re.compile(r"[^\W\d_]{3,}")  # of three letters or more, so not the "de" of "pomme de terre"
_TIME = re.compile(r"\d\d?[:h][0-5]\d")


class Risk(IntEnum):
    """How likely players are to match a picture with a symbol of the deck. Lower is better."""

    NONE = 0
    IN_PHOTOS = 1  # the user's photos may well show such a thing
    OTHER_NAME = 2  # something else that it is called starts with a letter of the deck: "bunny" beside B
    CLUE = 3  # its name starts with a letter of the deck, or it shows a number of the deck
    NAMED = 4  # a symbol shows or names it, or one like it. It is never used.


class Risks:
    """Tells the risk of putting a library picture beside some symbols."""

    def __init__(self, deck: Deck, symbols: Sequence[Symbol]) -> None:
        self._language = deck.settings.language or "en"
        self._in_colour = deck.settings.ink == "colour"
        lookup = Lookup(replace(deck, symbols=tuple(symbols)))
        self._meant: set[str] = set()  # keys
        self._shown: set[str] = set()  # likewise
        self._words: set[str] = set()
        self._sounds: set[str] = set()
        self._counted: set[str] = set()  # keys
        for symbol in symbols:
            self._add(deck, symbol, lookup)
        sure_languages = [guess.language for guess in lookup.language_guesses.values() if guess.is_sure]
        self._languages = _languages_of(self._sounds, [self._language, *sure_languages])
        self._in_photos = _keys_in_photos() if any(symbol.is_photo for symbol in symbols) else set()

    def of(self, entry: Entry, is_asked_for: bool = False) -> Risk:
        """Return a picture's risk. For one that a theme asks for, it does not count that photos may show it."""
        if self._is_named(entry):
            return Risk.NAMED
        vocabularies = [vocabulary.of(language) for language in self._languages]
        names = [words.name_of(entry.key) for words in vocabularies]
        if entry.key in self._counted or self._starts_with_a_sound([entry.name, *names]):
            return Risk.CLUE
        if self._starts_with_a_sound(name for words in vocabularies for name in words.sure.get(entry.key, ())):
            return Risk.OTHER_NAME
        if entry.key in self._in_photos and not is_asked_for:
            return Risk.IN_PHOTOS
        return Risk.NONE

    def _add(self, deck: Deck, symbol: Symbol, lookup: Lookup) -> None:
        """Take note of all that one symbol shows and names."""
        meant = lookup.meant_by(symbol)
        self._meant |= meant
        self._shown |= lookup.shown_by(symbol)
        # A library picture is known by its key alone, so that the Christmas tree leaves room for the palm tree.
        is_from_library = symbol.origin != "own" and any(picture.key for picture in symbol.pictures)
        if not is_from_library:
            self._words |= _words_in(f"{symbol.name} {symbol.label}")

        texts = [word.spelling for word in symbol.words]
        if any(map(_TIME.fullmatch, texts)):
            self._meant.update(meanings.KEYS_LIKE_FIGURES["{clock"])
        if not texts and symbol.origin == "own" and symbol.is_named and not symbol.is_photo:
            texts = [symbol.printed_name]  # a drawing of the letter P
        for text in texts:
            self._sounds |= _sounds_in(text)

        numbers = [amount for amount, _ in meanings.amounts_shown(deck, symbol)]
        numbers += filter(None, map(figures.amount, meant))  # "three" means the picture of a 3
        for number in numbers:
            if number.denominator == 1:
                self._counted.update(_keys_that_show(number.numerator))

    def _is_named(self, entry: Entry) -> bool:
        """Return whether a symbol names or shows the picture, or shows one that the picture's own name would name."""
        if entry.key in self._meant or _words_in(entry.name) & self._words:
            return True
        named = {match.key for match in matching.matches(entry.name, self._language) if match.fit is Fit.SURE}
        return not self._shown.isdisjoint(named | confusable.with_key(entry.key, self._in_colour))

    def _starts_with_a_sound(self, names: Iterable[str]) -> bool:
        return any(_letters_of(name).startswith(tuple(self._sounds)) for name in names)


def _sounds_in(text: str) -> set[str]:
    """Return the letter or syllable that a text may stand for, as "P", "Pp", "P p", "sh" and "/sh/" do."""
    parts = set(re.findall(r"[^\W\d_]+", grammar.spelling(text)))
    if len(parts) != 1 or re.search(r"\d", text):  # the x of 6 x 7 is no letter
        return set()
    (sound,) = parts
    if len(sound) == 2 and sound[0] == sound[1] and text != text.lower():
        sound = sound[0]
    return {_letters_of(sound)} if len(sound) <= LONGEST_SOUND else set()


def _letters_of(text: str) -> str:
    """Return a text without its accents, and with Korean syllables spelt out as their letters."""
    return unicodedata.normalize("NFD", grammar.unaccented(grammar.spelling(text)))


def _languages_of(sounds: Iterable[str], likely: Sequence[str]) -> set[str]:
    """Return the languages in which these letters are read: the likely ones, or else all that have their script."""
    languages = set()
    for script in {matching.script_of(sound) for sound in sounds}:
        in_script = [code for code, language in LANGUAGES.items() if language.script == script]
        languages.update([code for code in likely if code in in_script] or in_script)
    return languages


def _keys_that_show(number: int) -> list[str]:
    keys = COUNTED.get(number, "").split()
    if number in DICE_PIPS:
        keys.append("🎲")
    return keys


def _keys_in_photos() -> set[str]:
    themes = vocabulary.themes()
    return {key for theme in THEMES_IN_PHOTOS for key in themes[theme]} | set(ALSO_IN_PHOTOS.split())


def _words_in(name: str) -> set[str]:
    """Return the words of a name in lower case, without a plural's s."""
    return {word.removesuffix("s") for word in _WORD.findall(name.casefold())}
