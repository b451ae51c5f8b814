"""Give words their pictures from the library. A library picture is known by its `key`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rondelle.base.languages import LANGUAGES
from rondelle.base.messages import Counted, Listed, Message, Named, Titled, join_messages
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.deck.words.meanings import Lookup, Naming
from rondelle.symbols import importer
from rondelle.symbols.library import alphabets, confusable, entries, matching, vocabulary
from rondelle.symbols.library.vocabulary import Fit, Match
from rondelle.symbols.model import Symbol

FEWEST_OF_A_TOPIC = 4  # words, for a list to be one of countries or of colours
TOPICS = ("colours", "shapes", "computers")  # in which "orange" is no fruit, and "souris" no animal


class Choice(NamedTuple):
    """The picture that a word is to get."""

    key: str = ""  # empty for none
    is_guessed: bool = False  # it may not show the word
    own: Symbol | None = None  # a picture of the user's, in place of a key

    @property
    def has_picture(self) -> bool:
        return bool(self.key or self.own)


class Clash(NamedTuple):
    """A chosen picture that another symbol's word names too."""

    picture_id: int  # of the symbol that is to get the picture
    naming: Naming


def can_take_a_picture(symbol: Symbol) -> bool:
    """Return whether the symbol has a word to look up, and either no picture or one from the library to exchange."""
    has_only_library_pictures = all(picture.key and not picture.is_figure for picture in symbol.pictures)
    has_letters = any(matching.script_of(word.text) for word in symbol.words)
    return has_only_library_pictures and has_letters and not _is_of_the_alphabet(symbol)


def words_without_pictures(deck: Deck) -> list[Symbol]:
    """Return the included symbols that could take a picture, and have none."""
    return [symbol for symbol in deck.included if not symbol.pictures and can_take_a_picture(symbol)]


def choose_pictures(deck: Deck, lookup: Lookup, ids: Collection[int] | None = None) -> dict[int, Choice]:
    """Return a choice for each word that has no picture, by id; or only for those with these `ids`.

    Where two want one picture, the surer word gets it. A picture that another symbol's word names, or that is like
    another's picture, is passed over if there is one that fits as well.
    """
    words = [symbol for symbol in words_without_pictures(deck) if ids is None or symbol.id in ids]
    matches_by_id = {symbol.id: lookup.matches(symbol) for symbol in words}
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
        options = on_topic or free
        first = options[0]
        best = _without_clash(options, id, lookup, taken)
        is_sure = is_country(best) or (first == matches[0] and best.fit is Fit.SURE)
        chosen[id] = Choice(best.key, is_guessed=not is_sure)
        taken.add(best.key)
    return chosen


def find_clashes(chosen: Mapping[int, Choice], lookup: Lookup) -> list[Clash]:
    """Return each case of a chosen picture that another symbol's word names, so that players would match the two."""
    clashes = []
    for id, choice in chosen.items():
        clashes += [Clash(id, naming) for naming in lookup.namings_of(choice.key, besides=id)]
    if lookup.deck.settings.names == "pictures":  # a word that gets a picture is then not printed
        return [clash for clash in clashes if not chosen.get(clash.naming.id, Choice()).has_picture]
    return clashes


def find_losers(chosen: Mapping[int, Choice], lookup: Lookup) -> dict[int, Symbol]:
    """Return for each word that goes without because all its pictures are taken, by id, who has the best of them."""
    deck = lookup.deck
    others = [symbol for symbol in deck.included if symbol.id not in chosen]
    holders = {picture.key: symbol for symbol in others for picture in symbol.pictures}
    holders |= {choice.key: deck.by_id[id] for id, choice in chosen.items()}
    losers = {}
    for id, choice in chosen.items():
        keys = [] if choice.has_picture else [match.key for match in lookup.matches(deck.by_id[id])]
        if keys and all(key in holders for key in keys):
            losers[id] = holders[keys[0]]
    return losers


def say_who_lost(losers: Mapping[int, Symbol], deck: Deck) -> list[Message]:
    """Return a sentence for each of `find_losers`."""
    sentences = []
    for id, winner in losers.items():
        sentence = Message(
            "“{word}” stays a word, since its picture went to “{other}”.", word=deck.by_id[id].name, other=winner.name
        )
        sentences.append(sentence)
    return sentences


def say_they_stay_words(symbols: Sequence[Symbol]) -> Message:
    """Return the sentence that names the words that have no picture."""
    return Counted(
        "{count} has no picture, and stays a word: {names}.",
        "{count} have no picture, and stay words: {names}.",
        len(symbols),
        names=Named(symbol.name for symbol in symbols),
    )


def with_choices(deck: Deck, chosen: Mapping[int, Choice], progress: Progress = silent) -> Deck:
    """Return the deck with each chosen picture in place of its symbol's first library picture."""
    keys = dict.fromkeys(choice.key for choice in chosen.values() if choice.key)
    read = importer.read([entries.Entry(key, key) for key in keys], progress=progress).symbols
    library_symbols = {symbol.pictures[0].key: symbol for symbol in read}
    changed = []
    for symbol in deck.symbols:
        if symbol.id in chosen and can_take_a_picture(symbol):
            changed.append(_with_choice(symbol, chosen[symbol.id], library_symbols))
    deck = deck.with_symbols(changed)
    for symbol in changed:
        own = chosen[symbol.id].own
        if own:
            deck = edits.replace_symbol(deck, symbol.id, own)
    return deck


def illustrate(deck: Deck, progress: Progress = silent) -> tuple[Deck, Message]:
    """Return the deck with a picture for each word that can have one, and a summary. The other words get a note."""
    lookup = Lookup(deck)
    chosen = choose_pictures(deck, lookup)
    losers = find_losers(chosen, lookup)
    not_found = [deck.by_id[id] for id, choice in chosen.items() if not choice.key and id not in losers]
    if deck.settings.faces != "mixed":  # checks/piles_and_sides.py names a lone word, and says what comes of it
        not_found = [symbol for symbol in not_found if len(symbol.words) > 1]
    if not_found:
        message = Message("No picture was found for: {names}.", names=Named(symbol.name for symbol in not_found))
        deck = edits.with_notes(deck, [Titled(Message("No picture found"), message)])
    title = Message("One picture for two words")
    deck = edits.with_notes(deck, [Titled(title, sentence) for sentence in say_who_lost(losers, deck)])
    return with_choices(deck, chosen, progress), summarise(chosen, lookup)


def summarise(chosen: Mapping[int, Choice], lookup: Lookup) -> Message:
    """Return how many of the words have a picture, their languages, and which words name another's picture."""
    found = Counted(
        "{count} word of {words} has a picture.",
        "{count} words of {words} have a picture.",
        sum(choice.has_picture for choice in chosen.values()),
        words=len(chosen),
    )
    names = dict.fromkeys(
        Message(LANGUAGES[language_guess.language].name) for language_guess in lookup.language_guesses.values()
    )
    languages = Message("Language of the words: {languages}.", languages=Listed(names))
    clashing_words = dict.fromkeys(clash.naming.word for clash in find_clashes(chosen, lookup))
    clashing = Counted(
        "{count} word also fits another’s picture: {words}.",
        "{count} words also fit another’s picture: {words}.",
        len(clashing_words),
        words=Named(clashing_words),
    )
    return join_messages(found, languages if names else None, clashing if clashing_words else None)


def _is_of_the_alphabet(symbol: Symbol) -> bool:
    """Return whether the symbol is one of the library's letters, which like a sum is no word to look up."""
    is_from_library = symbol.origin != "own" and not symbol.pictures
    return is_from_library and all(word.text in _letters() for word in symbol.words)


@cache
def _letters() -> set[str]:
    """Return the small and capital letters of every language."""
    letters = [letter for language in LANGUAGES for letter in alphabets.letters(language)]
    return {text for letter in letters for text in (letter.small, letter.capital)}


def _without_clash(options: Sequence[Match], id: int, lookup: Lookup, taken: set[str]) -> Match:
    """Return the first of a symbol's best options that would not seem to match another symbol, or else the first."""
    first = options[0]
    for match in options:
        # An unsure picture that is much like the first is no way out, even if the vocabulary lacks the word for it.
        is_first_again = match.fit is not Fit.SURE and match.key in confusable.with_key(first.key)
        if match.fit > first.fit or is_first_again:
            continue
        if not lookup.namings_of(match.key, besides=id) and taken.isdisjoint(confusable.with_key(match.key)):
            return match
    return first


def _with_choice(symbol: Symbol, choice: Choice, library_symbols: Mapping[str, Symbol]) -> Symbol:
    """Return the symbol with the chosen picture, if that could be read, in place of its first. Any others stay."""
    first_keys = [picture.key for picture in symbol.pictures[:1]]
    if first_keys != [choice.key]:
        symbol = symbol.without_pictures([*first_keys, choice.key])
        chosen = library_symbols.get(choice.key)
        if not chosen:
            return symbol
        recipes = (*symbol.words, *chosen.recipes, *symbol.pictures)
        symbol = replace(symbol, recipes=recipes, forms=(*symbol.forms, *chosen.forms))
    if choice.is_guessed:
        return replace(symbol, guessed_keys=symbol.guessed_keys | {choice.key})
    return replace(symbol, guessed_keys=symbol.guessed_keys - {choice.key})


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
