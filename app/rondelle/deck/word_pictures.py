"""Give words their pictures from the library. A library picture is known by its `key`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rondelle.base.languages import LANGUAGES
from rondelle.base.messages import Counted, Listed, Message, Named, Titled, join_messages
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.symbols import importer
from rondelle.symbols.library import entries, matching, vocabulary
from rondelle.symbols.library.matching import LanguageGuess
from rondelle.symbols.library.vocabulary import Fit, Match
from rondelle.symbols.model import Symbol, WordForm, word_in
from rondelle.symbols.sources.lists.table import MOST_FORMS

FEWEST_OF_A_TOPIC = 4  # words, for a list to be one of countries or of colours
TOPICS = ("colours", "shapes", "computers")  # in which "orange" is no fruit, and "souris" no animal
# The keys of the pictures that a figure could be taken for, by how the figure's own key starts.
KEYS_LIKE_FIGURES = {"{clock": ("⏰", "⌚", "🕰", "⏱"), "{dice": ("🎲",)}


class Choice(NamedTuple):
    """The picture that a word is to get."""

    key: str = ""  # empty for none
    is_guessed: bool = False  # it may not show the word


class _Column(NamedTuple):
    """The words that stand in one place among their symbols' forms, and are in one script. They share a language."""

    place: int
    script: str


class Lookup:
    """Finds library pictures for a deck's symbols, having worked out the language of each column of its words."""

    def __init__(self, deck: Deck) -> None:
        texts_by_column: dict[_Column, list[str]] = {}
        for symbol in deck.symbols:
            for column, text in _texts_of(symbol):
                texts_by_column.setdefault(column, []).append(text)
        self.language_guesses: dict[_Column, LanguageGuess] = {}
        for column, texts in texts_by_column.items():
            self.language_guesses[column] = matching.guess_language(texts, deck.settings.language)

    def matches(self, symbol: Symbol) -> list[Match]:
        """Return the pictures for the symbol's words, the best first. One that not all its words allow is unsure."""
        words = self._words_with_languages(symbol)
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

    def _words_with_languages(self, symbol: Symbol) -> list[tuple[str, LanguageGuess]]:
        return [(text, self.language_guesses[column]) for column, text in _texts_of(symbol)]


def can_take_a_picture(symbol: Symbol) -> bool:
    """Return whether the symbol has a word to look up, and either no picture or one from the library to exchange."""
    has_only_library_pictures = all(picture.key and not picture.is_figure for picture in symbol.pictures)
    has_letters = any(matching.script_of(word.text) for word in symbol.words)
    return has_only_library_pictures and has_letters and len(symbol.words) < MOST_FORMS


def words_without_pictures(deck: Deck) -> list[Symbol]:
    """Return the included symbols that could take a picture, and have none."""
    return [symbol for symbol in deck.included if not symbol.pictures and can_take_a_picture(symbol)]


def choose_pictures(deck: Deck, lookup: Lookup) -> dict[int, Choice]:
    """Return a choice for each word that has no picture, by id. Where two want one picture, the surer word gets it."""
    matches_by_id = {symbol.id: lookup.matches(symbol) for symbol in words_without_pictures(deck)}
    best_keys = [matches[0].key for matches in matches_by_id.values() if matches]
    is_of_countries = _is_a_topic(sum(map(vocabulary.is_flag, best_keys)), len(best_keys))
    topic_keys = _keys_of_topic(best_keys)

    def is_country(match: Match) -> bool:
        return is_of_countries and vocabulary.is_flag(match.key)

    def surest_then_fewest_options(id: int) -> tuple[Fit, int]:
        matches = matches_by_id[id]
        return min((match.fit for match in matches), default=Fit.LOOSE), len(matches)

    taken = {picture.key for symbol in deck.included for picture in symbol.pictures}
    chosen = dict.fromkeys(matches_by_id, Choice())
    for id in sorted(matches_by_id, key=surest_then_fewest_options):
        matches = matches_by_id[id]
        free = [match for match in matches if match.key not in taken]
        if not free:
            continue
        on_topic = [match for match in free if match.key in topic_keys or is_country(match)]
        best = (on_topic or free)[0]
        is_sure = is_country(best) or (best == matches[0] and best.fit is Fit.SURE)
        chosen[id] = Choice(best.key, is_guessed=not is_sure)
        taken.add(best.key)
    return chosen


def with_choices(deck: Deck, chosen: Mapping[int, Choice], progress: Progress = silent) -> Deck:
    """Return the deck with each chosen picture in place of any library picture that its symbol has."""
    keys = dict.fromkeys(choice.key for choice in chosen.values() if choice.key)
    read = importer.read([entries.Entry(key, key) for key in keys], progress=progress).symbols
    library_symbols = {symbol.pictures[0].key: symbol for symbol in read}
    changed = []
    for symbol in deck.symbols:
        if symbol.id in chosen and can_take_a_picture(symbol):
            changed.append(_with_choice(symbol, chosen[symbol.id], library_symbols))
    return deck.with_symbols(changed)


def illustrate(deck: Deck, progress: Progress = silent) -> tuple[Deck, Message]:
    """Return the deck with a picture for each word that can have one, and a summary. The other words get a note."""
    lookup = Lookup(deck)
    chosen = choose_pictures(deck, lookup)
    not_found = [deck.by_id[id].name for id, choice in chosen.items() if not choice.key]
    if not_found:
        message = Message("No picture was found for: {names}.", names=Named(not_found))
        deck = edits.with_notes(deck, [Titled(Message("No picture found"), message)])
    return with_choices(deck, chosen, progress), summarise(chosen.values(), lookup)


def summarise(chosen: Iterable[Choice], lookup: Lookup) -> Message:
    """Return how many of the words have a picture, and which languages they were taken to be in."""
    keys = [choice.key for choice in chosen]
    found = Counted(
        "{count} word of {words} has a picture.",
        "{count} words of {words} have a picture.",
        sum(map(bool, keys)),
        words=len(keys),
    )
    names = dict.fromkeys(
        Message(LANGUAGES[language_guess.language].name) for language_guess in lookup.language_guesses.values()
    )
    if not names:
        return found
    return join_messages(found, Message("Language of the words: {languages}.", languages=Listed(names)))


def _with_choice(symbol: Symbol, choice: Choice, library_symbols: Mapping[str, Symbol]) -> Symbol:
    """Return the symbol with its words and the chosen picture, if one was chosen and could be read."""
    symbol = replace(symbol, has_guessed_picture=choice.is_guessed)
    if [picture.key for picture in symbol.pictures] == [choice.key]:
        return symbol
    word_forms = tuple(form for form in symbol.forms if isinstance(form, WordForm))
    picture = library_symbols.get(choice.key)
    if not picture:
        return replace(symbol, recipes=tuple(symbol.words), forms=word_forms)
    return replace(symbol, recipes=(*symbol.words, *picture.recipes), forms=(*word_forms, *picture.forms))


def _keys_of_topic(best_keys: Sequence[str]) -> Collection[str]:
    """Return the keys of all the pictures of the topic that most of these belong to, if there is such a topic."""
    themes = vocabulary.themes()
    counts = {topic: len(set(best_keys) & set(themes[topic])) for topic in TOPICS}
    likeliest = max(TOPICS, key=lambda topic: counts[topic])
    if _is_a_topic(counts[likeliest], len(best_keys)):
        return themes[likeliest]
    return ()


def _is_a_topic(count: int, total: int) -> bool:
    """Return whether so many words of one topic, out of this total, make it the topic of their list."""
    return count >= FEWEST_OF_A_TOPIC and count >= total / 2


def _texts_of(symbol: Symbol) -> list[tuple[_Column, str]]:
    """Return the symbol's words, or else the name of the user's own picture, each with its column."""
    texts = [word.spelling for word in map(word_in, symbol.recipes) if word]
    if not texts and symbol.is_named and symbol.origin == "own":
        texts = [symbol.name]
    found = []
    for place, text in enumerate(texts):
        script = matching.script_of(text)
        if script:  # a number or a sum has none
            found.append((_Column(place, script), text))
    return found


def _close_matches(text: str, language_guess: LanguageGuess) -> list[Match]:
    """Return the word's matches without the loose ones. None is sure if the word's language is not."""
    closest_allowed = Fit.SURE if language_guess.is_sure else Fit.NEAR
    close = [match for match in matching.matches(text, language_guess.language) if match.fit < Fit.LOOSE]
    return [Match(max(match.fit, closest_allowed), match.key) for match in close]
