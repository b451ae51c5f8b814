"""Colour words by the gender of their articles, as teachers do."""

from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.languages.table import LANGUAGES
from rondelle.deck.model import Deck
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.lists.cells import colour_in


def by_article(deck: Deck) -> Deck:
    """Return the deck with masculine words in blue, feminine ones in red and neuter ones in green."""
    language = _language_of_articles(deck)
    if not _count_with_articles(deck, language):
        raise RondelleError("No word begins with an article.", "Write them as “der Hund” or “la pomme”.")
    symbols = [replace(symbol, colour=_colour_of(symbol, language) or symbol.colour) for symbol in deck.symbols]
    return replace(deck, symbols=tuple(symbols))


def _language_of_articles(deck: Deck) -> str:
    """Return the language whose articles most words have. "le" is masculine in French, but feminine in Italian."""

    def fit(language: str) -> tuple[int, bool]:
        return _count_with_articles(deck, language), language == deck.settings.language

    return max(LANGUAGES, key=fit)


def _count_with_articles(deck: Deck, language: str) -> int:
    return sum(1 for symbol in deck.symbols if _colour_of(symbol, language))


def _colour_of(symbol: Symbol, language: str) -> str | None:
    """Return the colour for the article that one of the symbol's words begins with, if one does."""
    first_words = set()
    for word in symbol.words:
        parts = word.spelling.casefold().split()
        if len(parts) > 1:
            first_words.add(parts[0])
    articles = LANGUAGES[language].articles
    for colour, words in (("blue", articles.masculine), ("red", articles.feminine), ("green", articles.neuter)):
        if first_words.intersection(words.split()):
            return colour_in(colour)
    return None
