"""Colour words by the gender of their articles, as teachers do."""

from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.languages.table import LANGUAGES
from rondelle.deck.model import Deck
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.lists.cells import colour_in

# Portuguese articles that also begin English phrases, and so do not show which language a list is in.
_ALSO_ENGLISH = {"a", "as"}


def by_article(deck: Deck) -> Deck:
    """Return the deck with masculine words in blue, feminine ones in red and neuter ones in green."""
    language = _language_of_articles(deck)
    if not _count_with_articles(deck, language):
        raise RondelleError("No word begins with an article.", "Write them as “der Hund” or “la pomme”.")
    symbols = [replace(symbol, colour=_colour_of(symbol, language) or symbol.colour) for symbol in deck.symbols]
    return replace(deck, symbols=tuple(symbols))


def _language_of_articles(deck: Deck) -> str:
    """Return the language whose articles most words have. "le" is masculine in French, but feminine in Italian."""
    telling_words = {word for symbol in deck.symbols for word in _first_words(symbol)} - _ALSO_ENGLISH

    def fit(language: str) -> tuple[int, bool]:
        articles = LANGUAGES[language].articles.words
        is_decks = language == deck.settings.language
        if not telling_words.intersection(articles):
            return 0, is_decks
        return sum(1 for symbol in deck.symbols if _first_words(symbol).intersection(articles)), is_decks

    return max(LANGUAGES, key=fit)


def _first_words(symbol: Symbol) -> set[str]:
    """Return what stands first in each of a symbol's phrases."""
    phrases = [word.spelling.casefold().split() for word in symbol.words]
    return {phrase[0] for phrase in phrases if len(phrase) > 1}


def _count_with_articles(deck: Deck, language: str) -> int:
    return sum(1 for symbol in deck.symbols if _colour_of(symbol, language))


def _colour_of(symbol: Symbol, language: str) -> str | None:
    """Return the colour for the article that one of the symbol's words begins with, if one does."""
    first_words = _first_words(symbol)
    articles = LANGUAGES[language].articles
    for colour, words in (("blue", articles.masculine), ("red", articles.feminine), ("green", articles.neuter)):
        if first_words.intersection(words.split()):
            return colour_in(colour)
    return None
