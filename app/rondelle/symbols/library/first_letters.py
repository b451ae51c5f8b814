"""Find the library's pictures by the first letter of their names, for phonics."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from rondelle.symbols.library import alphabets, sets, vocabulary
from rondelle.symbols.library.alphabets import Letter
from rondelle.symbols.library.entries import Entry


@cache
def pictures_by_letter(language: str) -> dict[str, list[Entry]]:
    """Return the pictures for each letter that starts any name, in the alphabet's order, and the best-known first.

    A name that starts with two letters for one sound comes last under its first letter: "sheep" is no word to teach s.
    """
    letters = alphabets.letters(language)
    by_sound: dict[str, list[Entry]] = {letter.small: [] for letter in letters}
    by_spelling: dict[str, list[Entry]] = {letter.small: [] for letter in letters}
    for key in _best_known_first(language):
        entry = sets.entry(key, language)
        starts = sorted(_letters_starting(entry.name, letters), key=len, reverse=True)
        if starts:
            by_sound[starts[0]].append(entry)
        for letter in starts[1:]:
            by_spelling[letter].append(entry)
    found = {letter: by_sound[letter] + by_spelling[letter] for letter in by_sound}
    found = {letter: entries for letter, entries in found.items() if entries}
    is_written_in_letters = 2 * len(found) > len(letters)  # Chinese is not, but for the likes of "X光"
    return found if is_written_in_letters else {}


def _letters_starting(name: str, letters: Sequence[Letter]) -> list[str]:
    """Return the letters that the name starts with. An accent is overlooked, unless it makes a letter of its own."""
    as_written = [letter.small for letter in letters if name.startswith((letter.small, letter.capital))]
    if as_written:
        return as_written
    parts = _taken_apart(name)
    return [letter.small for letter in letters if parts.lower().startswith(_taken_apart(letter.small))]


def _taken_apart(text: str) -> str:
    """Return the text with its accents after their letters, and its Korean syllables as letters."""
    return unicodedata.normalize("NFKD", text)


def _best_known_first(language: str) -> list[str]:
    """Return the keys of the pictures that have an everyday name: the starter set's, the other sets', then the rest."""
    pictured = sets.pictured()
    everyday = sets.in_turns(pictured[name] for name in (*sets.EVERYDAY, "body", "clothes", "school"))
    keys = [entry.key for entry in (*pictured["starter"], *everyday, *sets.in_turns(pictured.values()))]
    keys += [key for themed in vocabulary.themes().values() for key in themed]
    sure_words = vocabulary.of(language).sure
    return [key for key in dict.fromkeys([*keys, *sure_words]) if sure_words.get(key)]
