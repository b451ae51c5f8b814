"""Work out the spellings under which a word may be listed: without its article, its plural ending or its accents."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from rondelle.base.languages.table import ALL_ARTICLES, LANGUAGES
from rondelle.base.text import in_hiragana

_SAME_LETTERS = str.maketrans({"’": "'", "ʼ": "'", "`": "'", "´": "'", "œ": "oe", "æ": "ae", "ي": "ی", "ك": "ک"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ACCENTS = re.compile("(?<!и)[\u0300-\u036f]")  # й is a letter of its own
_ARABIC_EXTRAS = re.compile("[\u064b-\u065f\u0640]|[ \u200c](?=ها$)")  # vowel marks; the gap before Persian's plural
_WORD_JOINERS = re.compile("[-_‐–\u200c・:]")
# What a word list adds to a word: "chat (m.)", "der Hund, -e", "el gato / la gata", "pomme n.f."
_ANNOTATIONS = re.compile(r"\(.*?\)|\[.*?\]|[,/;].*|\s(n\.?)?[mfn](pl)?\.?$|[.!?¡¿\"“”„«»。]")
_TWO_ARTICLES = re.compile(r"^(\w{1,3}) ?/ ?\w{1,3}\b")  # "le/la"
_GENDER_NOTE = re.compile(r"(n ?\.? ?)?(m|f|n|nt|masc|fem|fém|pl|sg)([./ ]+(m|f|pl))*\.?")
_PLURAL_NOTE = re.compile(r"[-¨]*e?[nrsx]?")


def spelling(text: str) -> str:
    """Return the text as all words are compared: in small letters, with its accents, and with spaces for hyphens."""
    text = unicodedata.normalize("NFKC", text.translate(_SAME_LETTERS))
    text = text.replace("İ", "i").casefold()
    text = _ARABIC_EXTRAS.sub("", text)
    text = _WORD_JOINERS.sub(" ", in_hiragana(text))
    text = text.replace("' ", "'")
    return " ".join(text.split())


def unaccented(word: str) -> str:
    """Return the word without its accents."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", letters).replace("ı", "i")


def as_typed_without_accents(word: str, language: str) -> set[str]:
    """Return the ways in which someone who has no accents on the keyboard would type the word."""
    ways = {unaccented(word)}
    if language == "de":
        ways.add(unaccented(word.translate(_UMLAUTS)))
    return ways


def has_a_gloss(text: str) -> bool:
    """Return whether the text has a note on its meaning, as "bat (sport)" has, and not only on its grammar."""
    notes = re.findall(r"\((.*?)\)", text.casefold())
    return any(not _is_about_grammar(note.strip()) for note in notes)


def bare(text: str) -> str:
    """Return the `spelling` of a list's entry, without the notes and the second choices that lists add."""
    text = _TWO_ARTICLES.sub(r"\1", text)
    return spelling(_ANNOTATIONS.sub("", spelling(text)))


def without_article(word: str, language: str) -> str:
    """Return a word, which is given as its `spelling`, without an article or other determiner before it."""
    for start in _determiners(language):
        if word.startswith(start) and word != start:
            return word.removeprefix(start)
    return word


def singulars(word: str, language: str) -> Iterator[tuple[str, bool]]:
    """Yield each word that this may be the plural of, and whether the ending is a regular one."""
    parts = word.split(" ")
    if language == "id" and len(parts) == 2 and parts[0] == parts[1]:  # Indonesian says the word twice
        yield parts[0], True
    for plural in LANGUAGES[language].plurals:
        changed = [re.sub(f"(?<=.)({plural.ending})$", plural.singular, part) for part in parts]
        last_changed = " ".join([*parts[:-1], changed[-1]])  # teddy bears
        first_changed = " ".join([changed[0], *parts[1:]])  # pommes de terre
        all_changed = " ".join(changed)
        for singular in dict.fromkeys([last_changed, first_changed, all_changed]):
            if singular != word:
                yield singular, plural.is_regular


def _is_about_grammar(note: str) -> bool:
    return bool(note in ALL_ARTICLES or _GENDER_NOTE.fullmatch(note) or _PLURAL_NOTE.fullmatch(note))


@cache
def _determiners(code: str) -> list[str]:
    """Return all that may stand before a noun, each with the space that follows it, if one does."""
    language = LANGUAGES[code]
    words = [*language.articles.words, *language.determiners]
    spaced = [word if word.endswith("'") else f"{word} " for word in words]
    return [*spaced, *language.prefixes]
