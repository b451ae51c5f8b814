"""Find the pictures for a word, the language of a list, and what a search means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rondelle.base.languages import LANGUAGES
from rondelle.symbols.library import grammar, sets, vocabulary
from rondelle.symbols.library.vocabulary import Fit, Listing, Match, Vocabulary

MOST_WORDS_POLLED = 100
FEWEST_TO_OVERRULE = 3  # words of another language than the deck's
SHORTEST_PART = 4  # letters of a compound's part: Käse in Käsestück
SHORTEST_WORD = 3  # letters of a phrase's word, in a script with spaces


class LanguageGuess(NamedTuple):
    """The language that some words seem to be in."""

    language: str
    is_sure: bool


@lru_cache(8192)  # the checks ask again after every edit
def matches(text: str, language: str) -> tuple[Match, ...]:
    """Return the pictures for a word as a whole, best first.

    It is looked up as it is, then without its article, then as a plural. The first of these that has a good picture
    decides, and the pictures of the others are only offered.
    """
    words = vocabulary.of(language)
    whole = grammar.bare(text)
    noun = grammar.without_article(whole, words.language)
    spellings = [(whole, True), (noun, True), *grammar.singulars(noun, words.language)]

    found: list[Match] = []
    is_decided = False
    for spelling, is_regular in dict.fromkeys(spellings):
        listings, is_exact = _look_up(spelling, words)
        is_unpictured = spelling in words.unpictured
        # After an article it is a noun that lacks its accent: "le mais" is maïs, though "mais" alone is not.
        had_an_article = spelling == noun and noun != whole
        is_unaccented_noun = had_an_article and bool(listings) and not is_exact
        if is_unpictured and not is_unaccented_noun:
            is_decided = True
        is_well_spelt = is_exact or (not is_unpictured and _only_lacks_accents(spelling, listings))
        if is_decided:
            best_fit = Fit.LOOSE
        elif is_regular and is_well_spelt:
            best_fit = Fit.SURE
        else:
            best_fit = Fit.NEAR
        found += [listing.match.at_best(best_fit) for listing in listings]
        if any(match.fit < Fit.LOOSE for match in found):
            is_decided = True

    best_fit = Fit.LOOSE if is_decided else Fit.NEAR
    found += [listing.match.at_best(best_fit) for listing in words.by_singular.get(noun, ())]
    if language == "en":
        found += _matches_of_verb(whole, words)
    if grammar.has_a_gloss(text):  # the user has said which meaning it has, and we cannot read that
        found = [match.at_best(Fit.NEAR) for match in found]
    return tuple(_best_of_each(found))


def in_any_language(text: str) -> set[str]:
    """Return the keys of the pictures that the word would get in any language of its script."""
    script = script_of(text)
    keys = set()
    for code, language in LANGUAGES.items():
        if language.script == script:
            keys.update(_good_keys(text, code))
    return keys


def partial_matches(text: str, language: str) -> Iterator[str]:
    """Yield the keys of the pictures for the words of a phrase, or for the parts of a compound."""
    noun = _noun(grammar.bare(text), language)
    parts = [part for part in re.split("[ ']", noun) if part != noun and len(part) >= SHORTEST_WORD]
    is_spaced = LANGUAGES[language].is_spaced
    if not is_spaced or language == "de":
        shortest = SHORTEST_PART if is_spaced else 1
        for length in reversed(range(shortest, len(noun))):
            parts += [noun[-length:], noun[:length]]
    for part in parts:
        yield from _good_keys(part, language)


def suggestions(text: str, language: str) -> list[str]:
    """Return the key of every picture that the word may mean, the likeliest first."""
    keys = [match.key for match in matches(text, language)]
    keys += partial_matches(text, language)
    keys += _names_containing(_noun(grammar.bare(text), language), language, as_whole_words=True)
    return list(dict.fromkeys(keys))


def search(query: str, languages: Iterable[str]) -> list[str]:
    """Return the keys of the pictures for a search.

    First come those for the query as a word or a theme, in the first language that knows it. Then come those, in all
    the languages, whose names contain it.
    """
    languages = list(dict.fromkeys(languages))
    keys: list[str] = []
    for language in languages:
        keys += [match.key for match in matches(query, language)]
        keys += _keys_of_theme(query, language)
        if keys:
            break
    for language in languages:
        keys += _names_containing(noun_in(query, language), language, as_whole_words=False)
    return list(dict.fromkeys(keys))


def guess_language(texts: Sequence[str], given: str | None) -> LanguageGuess:
    """Return the given language, unless far more of the words are in another. That is sure if half of them are."""
    texts = texts[:MOST_WORDS_POLLED]
    scripts = {script_of(text) for text in texts}
    first_choice = given or "en"
    known = Counter[str]()  # how many of the words have a picture in each language
    for language in dict.fromkeys([first_choice, *LANGUAGES]):
        if LANGUAGES[language].script in scripts:
            known[language] = sum(1 for text in texts if _good_keys(text, language))
            if known[language] == len(texts):
                break

    best = max(known, key=known.__getitem__, default=first_choice)
    knows_half = 2 * known[best] >= len(texts)
    if given and given in known:
        knows_far_more = known[best] > 2 * known[given]
        knows_enough = known[best] >= FEWEST_TO_OVERRULE or knows_half
        if not (knows_far_more and knows_enough):
            return LanguageGuess(given, is_sure=True)
    return LanguageGuess(best, is_sure=knows_half)


def script_of(text: str) -> str:
    """Return the script of the text's first letter, as `Language.script` has it; or "" if it has no letter."""
    first_letter = next(filter(str.isalpha, text), None)
    if not first_letter:
        return ""
    script = unicodedata.name(first_letter, "").partition(" ")[0]
    if script in ("HIRAGANA", "KATAKANA", "HALFWIDTH"):
        return "CJK"
    return script


def noun_in(text: str, language: str) -> str:
    """Return the `grammar.spelling` of a word without its article."""
    return _noun(grammar.spelling(text), language)


def _noun(spelling: str, language: str) -> str:
    return grammar.without_article(spelling, vocabulary.of(language).language)


def _good_keys(text: str, language: str) -> list[str]:
    """Return the keys of the pictures that fit the word well enough to be given to it."""
    return [match.key for match in matches(text, language) if match.fit < Fit.LOOSE]


def _look_up(spelling: str, words: Vocabulary) -> tuple[list[Listing], bool]:
    """Return the word's listings, and whether they have its very accents."""
    if spelling in words.by_spelling:
        return words.by_spelling[spelling], True
    return words.by_letters.get(grammar.unaccented(spelling), []), False


def _matches_of_verb(text: str, words: Vocabulary) -> list[Match]:
    """Return the pictures for an English infinitive. A swimmer will do for "to swim", but no insect for "to fly"."""
    if not text.startswith("to "):
        return []
    found = [listing.match for listing in words.by_spelling.get(text.removeprefix("to "), [])]
    actions = set()
    for match in found:
        is_named_for_an_action = re.search(r"\w{3}ing\b", words.official.get(match.key, ""))
        if match.fit is Fit.NEAR or is_named_for_an_action:
            actions.add(match.key)
    return [Match(Fit.NEAR if match.key in actions else Fit.LOOSE, match.key) for match in found]


def _only_lacks_accents(spelling: str, listings: Sequence[Listing]) -> bool:
    """Return whether the spelling is just one listed word with some of its accents left off.

    Other accents make another word (pâté, pâte); and where two words fit, either may be meant.
    """
    sure_words = {listing.word for listing in listings if listing.match.fit is Fit.SURE}
    if len(sure_words) > 1:
        return False
    return all(_accents_of(spelling) <= _accents_of(listing.word) for listing in listings)


def _accents_of(word: str) -> set[str]:
    return set(filter(unicodedata.combining, unicodedata.normalize("NFD", word)))


def _best_of_each(found: Iterable[Match]) -> list[Match]:
    """Return each picture once, with its best fit, and the best first."""
    best: dict[str, Match] = {}
    for match in sorted(found, key=lambda match: match.fit):
        best.setdefault(match.key, match)
    return list(best.values())


def _keys_of_theme(query: str, language: str) -> Iterator[str]:
    """Yield the keys of the pictures in each theme that the query names, or begins to name."""
    words = vocabulary.of(language)
    noun = grammar.unaccented(noun_in(query, language))
    singulars = {singular for singular, _ in grammar.singulars(noun, words.language)}

    def is_meant(name: str) -> bool:
        name = grammar.unaccented(name)
        return name == noun or name in singulars or (len(noun) >= SHORTEST_PART and name.startswith(noun))

    for theme, names in words.themes.items():
        if any(map(is_meant, names)):
            yield from (entry.key for entry in sets.pictured().get(theme, ()))
            yield from vocabulary.themes()[theme]


def _names_containing(text: str, language: str, as_whole_words: bool) -> list[str]:
    """Return the keys of the pictures with a name that holds each word of the text.

    Those where each starts a word of the name come first, then the better fits, then the shorter names.
    """
    parts = grammar.unaccented(text).split()
    if not parts:
        return []
    may_be_in_a_compound = language == "de" and len(text) >= SHORTEST_PART
    may_be_inside_a_word = not as_whole_words or not LANGUAGES[language].is_spaced or may_be_in_a_compound
    ending = " " if as_whole_words else ""
    hits = []
    for name, listings in vocabulary.of(language).by_letters.items():
        if not all(part in name for part in parts):
            continue
        starts_words = all(f" {part}{ending}" in f" {name} " for part in parts)
        if starts_words or may_be_inside_a_word:
            for listing in listings:
                rank = (not starts_words, listing.match.fit, len(name))
                hits.append((rank, listing.match.key))
    return [key for _, key in sorted(hits)]
