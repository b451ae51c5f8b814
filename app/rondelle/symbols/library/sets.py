"""The built-in sets: themed pictures, figures that are paired with their words or numbers, letters and sums."""

import itertools
import math
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache

from rondelle.base import languages
from rondelle.base.errors import RondelleError
from rondelle.base.messages import Listed, Message, Wording
from rondelle.base.resources import ASSETS
from rondelle.symbols.library import alphabets, confusable, times_tables, vocabulary
from rondelle.symbols.library.entries import Entry

PREFIX = "set:"  # of a source
EVERYTHING = "everything"
ALPHABET = "alphabet"
TIMES_TABLES = "times-tables"
TITLES = {
    "starter": Message("Starter"),
    "animals": Message("Animals"),
    "food": Message("Food"),
    "things-that-go": Message("Things that go"),
    "nature": Message("Nature"),
    "home": Message("At home"),
    "play": Message("Toys and games"),
    "christmas": Message("Christmas"),
    "birthday": Message("Birthday"),
    "halloween": Message("Halloween"),
    "easter": Message("Easter"),
    "sea": Message("The sea"),
    "farm": Message("The farm"),
    "space": Message("Space"),
    "sport": Message("Sport"),
    EVERYTHING: Message("Everyday things"),
    "clocks": Message("Clocks"),
    "fractions": Message("Fractions"),
    "counting": Message("Counting"),
    ALPHABET: Message("The alphabet"),
    TIMES_TABLES: Message("Times tables"),
    "body": Message("The body"),
    "clothes": Message("Clothes"),
    "school": Message("At school"),
    "colours": Message("Colours"),
}
ICONS = {
    "starter": "🌈",
    "animals": "🦊",
    "food": "🍉",
    "things-that-go": "🚒",
    "nature": "🌷",
    "home": "🎒",
    "play": "🧸",
    "sea": "🐙",
    "farm": "🐄",
    "space": "🚀",
    "sport": "⚽",
    "christmas": "🎅",
    "birthday": "birthday-cake",
    "halloween": "🎃",
    "easter": "easter-bunny",
    "clocks": "{clock 10:10}",
    "fractions": "{pie 3/4}",
    "counting": "{dice 5}",
    ALPHABET: "🔤",
    TIMES_TABLES: "✖",
    "body": "head",
    "clothes": "jacket",
    "school": "pencil-case",
    "colours": "rainbow-paint",
}
WITH_CHOICES = (ALPHABET, TIMES_TABLES)  # a choice may follow their names, as in "times-tables:6-9"
FOR_SCHOOL = (*WITH_CHOICES, "body", "clothes", "school", "colours")
EVERYDAY = ("animals", "food", "things-that-go", "nature", "home", "play")
OCCASIONS = ("christmas", "birthday", "halloween", "easter", "sea", "farm", "space", "sport")
THEMES = (*OCCASIONS, *EVERYDAY)
# The easiest first, since a smaller deck takes its symbols from the top.
TIMES = {
    "1:00": Message("one o'clock"),
    "2:00": Message("two o'clock"),
    "3:00": Message("three o'clock"),
    "4:00": Message("four o'clock"),
    "5:00": Message("five o'clock"),
    "6:00": Message("six o'clock"),
    "7:00": Message("seven o'clock"),
    "8:00": Message("eight o'clock"),
    "9:00": Message("nine o'clock"),
    "10:00": Message("ten o'clock"),
    "11:00": Message("eleven o'clock"),
    "12:00": Message("twelve o'clock"),
    "1:30": Message("half past one"),
    "2:30": Message("half past two"),
    "3:30": Message("half past three"),
    "4:30": Message("half past four"),
    "5:30": Message("half past five"),
    "6:30": Message("half past six"),
    "7:30": Message("half past seven"),
    "8:30": Message("half past eight"),
    "9:30": Message("half past nine"),
    "10:30": Message("half past ten"),
    "11:30": Message("half past eleven"),
    "12:30": Message("half past twelve"),
    "1:15": Message("quarter past one"),
    "4:15": Message("quarter past four"),
    "7:15": Message("quarter past seven"),
    "10:15": Message("quarter past ten"),
    "1:45": Message("quarter to two"),
    "4:45": Message("quarter to five"),
    "10:45": Message("quarter to eleven"),
}
# In lowest terms only: 2/4 would match 1/2 as well as its own pie.
_FRACTIONS = [f"{n}/{parts}" for parts in (2, 4, 3, 5, 6, 8, 7) for n in range(1, parts) if math.gcd(n, parts) == 1]
_PAIRED = {
    "clocks": tuple(Entry(words.template, f"{{clock {time}}}") for time, words in TIMES.items()),
    "fractions": tuple(Entry(fraction, f"{{pie {fraction}}}") for fraction in _FRACTIONS),
    "counting": tuple(Entry(str(n), f"{{frame {n}}}") for n in (*range(1, 21), 0)),
}
OF_FIGURES = tuple(_PAIRED)


@cache
def pictured() -> dict[str, tuple[Entry, ...]]:
    """Return the sets of pictures by their names. The entries have their English names."""
    table = tomllib.loads((ASSETS / "sets.toml").read_text(encoding="utf-8"))
    sets = {name: _parse_entries(text) for name, text in table.items()}
    # After the starter set, take from each theme in turn, so that any first few are a mix.
    mix = in_turns(sets[name] for name in EVERYDAY)
    sets[EVERYTHING] = tuple(distinct([*sets["starter"], *mix, *sets[EVERYTHING]]))
    return sets


@cache
def picture_keys() -> frozenset[str]:
    """Return the keys of the pictures that are in any set."""
    return frozenset(each.key for members in pictured().values() for each in members)


def distinct(entries: Iterable[Entry], in_colour: bool = True) -> list[Entry]:
    """Return the entries without any that repeats, or is confusable with, an earlier one."""
    taken: set[str] = set()
    kept = []
    for each in entries:
        if each.key not in taken and taken.isdisjoint(confusable.with_key(each.key, in_colour)):
            taken.add(each.key)
            kept.append(each)
    return kept


def in_turns(groups: Iterable[Iterable[Entry]]) -> list[Entry]:
    """Return the first entry of each group, then the second of each, and so on."""
    return [each for turn in itertools.zip_longest(*groups) for each in turn if each]


def every() -> dict[str, tuple[Entry, ...]]:
    """Return every set by its name: those of pictures, of figures, and of letters and sums as they usually are."""
    return pictured() | _PAIRED | {name: _with_choice(name, "", "en") for name in WITH_CHOICES}


def name_in(source: str) -> str:
    """Return the name of the set in a source such as "set:times-tables:6-9", or "" if it is no set."""
    if not source.lower().startswith(PREFIX):
        return ""
    name, _ = _name_and_choice(source[len(PREFIX) :])
    return name


def named(name: str, language: str | None = None) -> tuple[Entry, ...]:
    """Return the set of this name, with its entries named in a language. Raise if there is none."""
    key, choice = _name_and_choice(name)
    if key in WITH_CHOICES:
        return _with_choice(key, choice, language or "en")
    if choice or key not in every():
        raise RondelleError(
            "There is no built-in set called “{name}”.", "Choose from: {sets}.", name=name, sets=Listed(every())
        )
    return tuple(entry(each.key, language) for each in every()[key])


def entry(key: str, language: str | None) -> Entry:
    """Return a picture or a figure, with its name in a language."""
    language = language or "en"
    if key.startswith("{"):
        return Entry(_name_of_figure(key, language), key)
    if language == "en" and key in _english_names():
        return Entry(_english_names()[key], key)
    return Entry(vocabulary.of(language).name_of(key), key)


@cache
def keys_by_english_name() -> dict[str, str]:
    """Return the key for each English name. Where pictures share a name, the one in the earliest set has it."""
    keys: dict[str, str] = {}
    for key in (*_english_names(), *vocabulary.of("en").sure):
        keys.setdefault(entry(key, "en").name, key)
    return keys


def _name_and_choice(text: str) -> tuple[str, str]:
    """Split "Times tables:6-9" into "times-tables" and "6-9"."""
    name, _, choice = text.lower().partition(":")
    return name.strip().replace(" ", "-"), choice.strip()


def _with_choice(name: str, choice: str, language: str) -> tuple[Entry, ...]:
    """Return the alphabet in the forms that the choice names, or the times tables that it names."""
    if name == ALPHABET:
        return alphabets.entries(language, alphabets.parse_forms(choice, language))
    return times_tables.entries(language, times_tables.parse_tables(choice))


def _name_of_figure(key: str, language: str) -> str:
    """Return a name such as "3 × apple", "half past one" or "3/4"."""
    kind, _, value = key.strip("{}").partition(" ")
    if kind == "emoji":
        counts = Counter(entry(each, language).name for each in value.split())
        return " + ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items())
    if value in TIMES and language in languages.translated():
        return Wording(language).say(TIMES[value])
    return value


def _parse_entries(text: str) -> tuple[Entry, ...]:
    """Read a set's line, such as "🐕 dog, 🐈 cat"."""
    entries = []
    for item in text.split(","):
        key, name = item.strip().split(" ", 1)
        entries.append(Entry(name, key))
    return tuple(entries)


@cache
def _english_names() -> dict[str, str]:
    """Return each picture's name in the first set that has it."""
    names: dict[str, str] = {}
    for entries in pictured().values():
        for each in entries:
            names.setdefault(each.key, each.name)
    return names
