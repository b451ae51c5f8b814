"""Find the pictures for a word, the language of a list, and what a search means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rondelle.base.languages import LANGUAGES
from rondelle.symbols.library import grammar, sets, vocabulary
from rondelle.symbols.library.vocabulary import Fit, Listing, Match, Vocabulary

MOST_WORDS_POLLED = 100
FEWEST_TO_OVERRULE = 3  # words of another language than the deck's
SHORTEST_PART = 4  # letters of a compound's part: Käse in Käsestück
SHORTEST_WORD = 3  # letters of a phrase's word, in a script with spaces


class Tongue(NamedTuple):
    """The language that some words are in."""

    language: str
    is_sure: bool


def matches(text: str, language: str) -> list[Match]:
    """Of the word as a whole; the best first. The first of its forms that is listed decides."""
    words, found = vocabulary.of(language), list[Match]()
    whole = grammar.bare(text)
    noun = grammar.without_article(whole, words.language)
    spellings = [(whole, True), (noun, True), *grammar.singulars(noun, words.language)]
    is_decided = False
    for spelling, is_regular in dict.fromkeys(spellings):
        listings, is_exact = _listed(spelling, words)
        # "le mais" is a noun that lacks its accent; "mais" is not.
        is_ruled_out = spelling in words.unpictured and not (spelling == noun != whole and listings and not is_exact)
        is_doubtful = not (
            is_regular and (is_exact or (spelling not in words.unpictured and _only_lacks_accents(spelling, listings)))
        )
        at_best = Fit.LOOSE if is_decided or is_ruled_out else Fit.NEAR if is_doubtful else Fit.SURE
        found += [Match(max(fit, at_best), key) for _, (fit, key) in listings]
        is_decided |= is_ruled_out or any(match.fit < Fit.LOOSE for match in found)
    at_best = Fit.LOOSE if is_decided else Fit.NEAR
    found += [Match(max(fit, at_best), key) for _, (fit, key) in words.by_singular.get(noun, ())]
    found += _as_a_verb(whole, words) if language == "en" else []
    return (
        _best_of_each(Match(max(fit, Fit.NEAR), key) for fit, key in found)
        if grammar.has_a_gloss(text)
        else _best_of_each(found)
    )


def in_any_language(text: str) -> set[str]:
    languages = (code for code, language in LANGUAGES.items() if language.script == script_of(text))
    return {key for language in languages for fit, key in matches(text, language) if fit < Fit.LOOSE}


def partial_matches(text: str, language: str) -> Iterator[str]:
    """Pictures of the words of a phrase, or of the parts of a compound."""
    words = vocabulary.of(language)
    noun = grammar.without_article(grammar.bare(text), words.language)
    is_spaced = LANGUAGES[language].is_spaced
    shortest = SHORTEST_PART if is_spaced else 1
    parts = [part for part in re.split("[ ']", noun) if part != noun and len(part) >= SHORTEST_WORD]
    if not is_spaced or language == "de":
        parts += [part for n in range(len(noun) - 1, shortest - 1, -1) for part in (noun[-n:], noun[:n])]
    for part in parts:
        yield from (key for fit, key in matches(part, language) if fit < Fit.LOOSE)


def suggestions(text: str, language: str) -> list[str]:
    """Every picture that the word may mean, the likeliest first."""
    noun = grammar.without_article(grammar.bare(text), vocabulary.of(language).language)
    longer = _found(noun, language, is_whole_word=True)
    keys = (key for _, key in matches(text, language))
    return list(dict.fromkeys([*keys, *partial_matches(text, language), *longer]))


def search(query: str, languages: Iterable[str]) -> list[str]:
    """In the first of these languages that finds it as a word or a theme; then in all, as a part of one."""
    found: list[str] = []
    for language in (languages := list(dict.fromkeys(languages))):
        found += [] if found else [*(key for _, key in matches(query, language)), *_themed(query, language)]
    for language in languages:
        noun = grammar.without_article(grammar.spelling(query), vocabulary.of(language).language)
        found += _found(noun, language, is_whole_word=False)
    return list(dict.fromkeys(found))


def tongue_of(texts: Sequence[str], given: str | None) -> Tongue:
    """The given language, unless far more of the words are in another. That is sure if half of them are."""
    texts = texts[:MOST_WORDS_POLLED]
    scripts = set(map(script_of, texts))
    known = Counter[str]()
    for language in dict.fromkeys([given or "en", *LANGUAGES]):
        if LANGUAGES[language].script in scripts:
            best = (next(iter(matches(text, language)), None) for text in texts)
            known[language] = sum(bool(match and match.fit < Fit.LOOSE) for match in best)
            if known[language] == len(texts):
                break
    language, count = next(iter(known.most_common(1)), (given or "en", 0))
    is_plain = 2 * count >= len(texts)
    if given and given in known and not (count > 2 * known[given] and (count >= FEWEST_TO_OVERRULE or is_plain)):
        return Tongue(given, True)
    return Tongue(language, is_plain)


def script_of(text: str) -> str:
    """As `Language.script` has it; empty if it has no letter."""
    script = unicodedata.name(next(filter(str.isalpha, text), " "), "").partition(" ")[0]
    return {"HIRAGANA": "CJK", "KATAKANA": "CJK", "HALFWIDTH": "CJK", "SPACE": ""}.get(script, script)


def _listed(spelling: str, words: Vocabulary) -> tuple[list[Listing], bool]:
    """And whether under these very accents."""
    if exact := words.by_spelling.get(spelling):
        return exact, True
    return words.by_letters.get(grammar.unaccented(spelling), []), False


def _as_a_verb(text: str, words: Vocabulary) -> list[Match]:
    """A swimmer will do for "to swim", but no insect for "to fly"."""
    listings = words.by_spelling.get(text.removeprefix("to "), []) if text.startswith("to ") else []
    is_doing = {
        key for _, (fit, key) in listings if fit is Fit.NEAR or re.search(r"\w{3}ing\b", words.official.get(key, ""))
    }
    return [Match(Fit.NEAR if key in is_doing else Fit.LOOSE, key) for _, (_, key) in listings]


def _only_lacks_accents(spelling: str, listings: Sequence[Listing]) -> bool:
    """Other accents make another word (pâté, pâte); and of two words, either may be meant."""
    sure = {word for word, (fit, _) in listings if fit is Fit.SURE}
    marks = set(filter(unicodedata.combining, unicodedata.normalize("NFD", spelling)))
    return len(sure) < 2 and all(marks <= set(unicodedata.normalize("NFD", word)) for word, _ in listings)


def _best_of_each(found: Iterable[Match]) -> list[Match]:
    best: dict[str, Match] = {}
    for match in sorted(found, key=lambda match: match.fit):
        best.setdefault(match.key, match)
    return list(best.values())


def _themed(query: str, language: str) -> Iterator[str]:
    words = vocabulary.of(language)
    noun = grammar.unaccented(grammar.without_article(grammar.spelling(query), words.language))
    spellings = {noun, *(spelling for spelling, _ in grammar.singulars(noun, words.language))}
    for theme, names in words.themes.items():
        if any(
            name in spellings or (len(noun) >= SHORTEST_PART and name.startswith(noun))
            for name in map(grammar.unaccented, names)
        ):
            yield from (each.key for each in sets.pictured().get(theme, ()))
            yield from vocabulary.themes()[theme]


def _found(text: str, language: str, is_whole_word: bool) -> list[str]:
    """Pictures with a name that holds each word of the text; first those where it starts a word."""
    if not (parts := grammar.unaccented(text).split()):
        return []
    may_be_inside = not is_whole_word or not LANGUAGES[language].is_spaced
    hits = []
    for letters, listings in vocabulary.of(language).by_letters.items():
        if all(part in letters for part in parts):
            starts = all(f" {part}{' ' * is_whole_word}" in f" {letters} " for part in parts)
            if starts or may_be_inside or (language == "de" and len(text) >= SHORTEST_PART):
                hits += [(not starts, fit, len(letters), key) for _, (fit, key) in listings]
    return [key for *_, key in sorted(hits)]
