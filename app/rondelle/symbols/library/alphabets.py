"""The alphabet of each language, as assets/alphabets.toml lists them, and the forms in which a letter is shown."""

import tomllib
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from rondelle.base.errors import RondelleError
from rondelle.base.font_files import JOINED_FONT
from rondelle.base.languages import LANGUAGES
from rondelle.base.messages import Listed
from rondelle.base.resources import ASSETS
from rondelle.symbols.library.entries import Entry, EntryWord

FORMS = ("capital", "small", "joined")
USUAL_FORMS = ("capital", "small")


class Letter(NamedTuple):
    """A letter, or a few that make one sound. In a script without capitals, both its forms are the same."""

    small: str
    capital: str
    is_further: bool  # it is no part of the alphabet, but is taught next


@cache
def letters(language: str) -> tuple[Letter, ...]:
    """Return a language's letters in their order, and then the further ones that make them fit a design."""
    table = tomllib.loads((ASSETS / "alphabets.toml").read_text("utf-8"))
    lists = table[language.partition("-")[0]]
    found = []
    for part in ("letters", "further"):
        for text in lists[part].split():
            small, _, capital = text.partition("/")
            found.append(Letter(small, capital or small.capitalize(), is_further=part == "further"))
    return tuple(found)


def forms_in(language: str) -> tuple[str, ...]:
    """Return the forms that a language's letters can take. The joined-up font has only Latin letters."""
    first = letters(language)[0]
    if first.small == first.capital:
        return ("small",)
    return FORMS if first.small.isascii() else USUAL_FORMS


def parse_forms(text: str, language: str) -> Collection[str]:
    """Return the forms that a text such as "small,joined" names, or the usual ones if it is empty."""
    forms = [form.strip() for form in text.split(",") if form.strip()]
    for form in forms:
        if form not in forms_in(language):
            raise RondelleError(
                "The alphabet has no form called “{name}” in this language: {language}.",
                "Choose from: {sets}.",
                name=form,
                language=LANGUAGES[language].own_name,
                sets=Listed(forms_in(language)),
            )
    return forms or USUAL_FORMS


def entries(language: str, forms: Collection[str], joined_font: str = JOINED_FONT) -> tuple[Entry, ...]:
    """Return an entry for each letter, which shows it in these forms."""
    found = []
    for letter in letters(language):
        word_by_form = {
            "capital": EntryWord(letter.capital),
            "small": EntryWord(letter.small),
            "joined": EntryWord(letter.small, own_font=joined_font),
        }
        words = tuple(dict.fromkeys(word for form, word in word_by_form.items() if form in forms))
        found.append(Entry(words[-1].text, "", words, is_further=letter.is_further))
    return tuple(found)
