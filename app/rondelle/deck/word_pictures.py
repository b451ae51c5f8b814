"""Give words their pictures from the library."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rondelle.base.languages import LANGUAGES
from rondelle.base.messages import Counted, Listed, Message, Named, together
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits
from rondelle.deck.model import Deck
from rondelle.symbols import importer
from rondelle.symbols.library import entries, matching, vocabulary
from rondelle.symbols.library.matching import Tongue
from rondelle.symbols.library.vocabulary import Fit, Match
from rondelle.symbols.model import Picture, Symbol, word_in
from rondelle.symbols.sources.lists.table import MOST_FORMS

FEWEST_OF_A_KIND = 4  # for a list to be one of countries, or of colours
LIKE_FIGURES = {"{clock": "⏰⌚🕰⏱", "{dice": "🎲"}
TOPICS = ("colours", "shapes", "computers")  # in which "orange" is no fruit, and "souris" no animal


class Choice(NamedTuple):
    key: str = ""  # of a library picture; empty for none
    is_guessed: bool = False


class Lookup:
    """Each column of words, and each script within one, may be in a language of its own."""

    def __init__(self, deck: Deck) -> None:
        columns: dict[tuple[int, str], list[str]] = {}
        for symbol in deck.symbols:
            for place, text in _texts(symbol):
                columns.setdefault(place, []).append(text)
        self.tongues = {place: matching.tongue_of(texts, deck.settings.language) for place, texts in columns.items()}

    def matches(self, symbol: Symbol) -> list[Match]:
        """Where a symbol's words disagree, the picture that most of them allow comes first, and is unsure."""
        spoken = list(self._spoken(symbol))
        # A word with no picture disagrees too: "der Hahn" beside "tap". But pinyin, or Dutch, has no say.
        each = [_usable(text, tongue) for text, tongue in [pair for pair in spoken if pair[1].is_sure] or spoken]
        keys = list(dict.fromkeys(key for found in each for _, key in found))
        fits = {key: [fit for found in each for fit, other in found if other == key] for key in keys}
        keys.sort(key=lambda key: (-len(fits[key]), min(fits[key])))
        return [Match(min(fits[key]) if len(fits[key]) == len(each) else Fit.NEAR, key) for key in keys]

    def suggestions(self, symbol: Symbol) -> list[str]:
        further = (key for text, tongue in self._spoken(symbol) for key in matching.suggestions(text, tongue.language))
        return list(dict.fromkeys([*(key for _, key in self.matches(symbol)), *further]))

    def meant_by(self, symbol: Symbol) -> set[str]:
        """Every picture that players could take for it, or for a word in its name."""
        keys = {picture.key for picture in symbol.pictures}
        keys |= {key for picture in symbol.pictures for key in LIKE_FIGURES.get(picture.key.partition(" ")[0], "")}
        for text, (language, _) in self._spoken(symbol):
            found = {key for _, key in matching.matches(text, language)} | set(matching.partial_matches(text, language))
            keys |= found or matching.in_any_language(text)
        return keys

    def _spoken(self, symbol: Symbol) -> Iterable[tuple[str, Tongue]]:
        return ((text, self.tongues[place]) for place, text in _texts(symbol))


def can_take_a_picture(symbol: Symbol) -> bool:
    """Or has one from the library, that could be changed."""
    is_free = all(picture.key and not picture.is_figure for picture in symbol.pictures)
    return is_free and any(matching.script_of(word.text) for word in symbol.words) and len(symbol.words) < MOST_FORMS


def bare(deck: Deck) -> list[Symbol]:
    return [symbol for symbol in deck.included if not symbol.pictures and can_take_a_picture(symbol)]


def choices(deck: Deck, lookup: Lookup) -> dict[int, Choice]:
    """For each bare word. No two get one picture, nor two of the same thing: the surest word has it."""
    wanting = {symbol.id: lookup.matches(symbol) for symbol in bare(deck)}
    taken = {picture.key for symbol in deck.included for picture in symbol.pictures}
    firsts = [found[0].key for found in wanting.values() if found]
    are_countries = sum(map(vocabulary.is_flag, firsts)) >= max(FEWEST_OF_A_KIND, len(firsts) / 2)
    topic = _topic_of(firsts)
    chosen = dict.fromkeys(wanting, Choice())
    for id in sorted(wanting, key=lambda id: (min(wanting[id], default=Match(Fit.LOOSE, "")).fit, len(wanting[id]))):
        on_topic_first = sorted(
            wanting[id], key=lambda match: not (match.key in topic or (are_countries and vocabulary.is_flag(match.key)))
        )
        if free := next((match for match in on_topic_first if match.key not in taken), None):
            is_sure = (free == wanting[id][0] and free.fit is Fit.SURE) or (
                are_countries and vocabulary.is_flag(free.key)
            )
            chosen[id] = Choice(free.key, not is_sure)
            taken.add(free.key)
    return chosen


def with_choices(deck: Deck, chosen: Mapping[int, Choice], progress: Progress = silent) -> Deck:
    """Each takes the place of any library picture that its symbol has."""
    keys = list(dict.fromkeys(choice.key for choice in chosen.values() if choice.key))
    found = importer.read([entries.Entry(key, key) for key in keys], progress=progress).symbols
    pictures = {symbol.pictures[0].key: symbol for symbol in found}

    def pictured(symbol: Symbol) -> Symbol:
        if symbol.id not in chosen or not can_take_a_picture(symbol):
            return symbol
        key, is_guessed = chosen[symbol.id]
        if [key] == [picture.key for picture in symbol.pictures]:
            return replace(symbol, is_guessed=is_guessed)
        new = pictures.get(key, Symbol("", ()))
        forms = (*(form for form in symbol.forms if not isinstance(form.recipe, Picture)), *new.forms)
        return replace(symbol, recipes=(*symbol.words, *new.recipes), forms=forms, is_guessed=is_guessed)

    return replace(deck, symbols=tuple(map(pictured, deck.symbols)))


def illustrate(deck: Deck, progress: Progress = silent) -> tuple[Deck, Message]:
    """And what came of it. The words that stay bare get a note."""
    lookup = Lookup(deck)
    chosen = choices(deck, lookup)
    if names := [deck.by_id[id].name for id, choice in chosen.items() if not choice.key]:
        deck = edits.with_notes(deck, [Message("No picture was found for: {names}.", names=Named(names))])
    return with_choices(deck, chosen, progress), account(chosen.values(), lookup)


def account(chosen: Iterable[Choice], lookup: Lookup) -> Message:
    keys = [choice.key for choice in chosen]
    names = dict.fromkeys(Message(LANGUAGES[tongue.language].name) for tongue in lookup.tongues.values())
    found = Counted(
        "{count} word of {words} has a picture.",
        "{count} words of {words} have a picture.",
        sum(map(bool, keys)),
        words=len(keys),
    )
    return together(found, Message("Language of the words: {languages}.", languages=Listed(names)) if names else None)


def _topic_of(keys: Sequence[str]) -> list[str]:
    """The pictures of the topic that most of these belong to, if one does."""
    counts = {theme: len(set(keys) & set(vocabulary.themes()[theme])) for theme in TOPICS}
    theme = max(counts, key=counts.__getitem__)
    return vocabulary.themes()[theme] if counts[theme] >= max(FEWEST_OF_A_KIND, len(keys) / 2) else []


def _texts(symbol: Symbol) -> list[tuple[tuple[int, str], str]]:
    """Its words, or else the name of the user's own picture; each with its column and its script."""
    texts: Sequence[str] = [word.spelling for word in map(word_in, symbol.recipes) if word]
    if not texts and symbol.is_named and symbol.origin == "own":
        texts = [symbol.name]
    return [((n, script), text) for n, text in enumerate(texts) if (script := matching.script_of(text))]


def _usable(text: str, tongue: Tongue) -> list[Match]:
    at_best = Fit.SURE if tongue.is_sure else Fit.NEAR
    return [Match(max(fit, at_best), key) for fit, key in matching.matches(text, tongue.language) if fit < Fit.LOOSE]
