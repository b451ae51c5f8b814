"""Colour words by their articles, as teachers do."""

from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.deck.model import Deck
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.lists.cells import colour_in

GENDERS = ("blue", "red", "green")  # masculine, feminine, neuter
# "le" is masculine in French and feminine in Italian, so the list's language decides.
ARTICLES = {
    "de": ("der r", "die e", "das s"),
    "fr": ("le un", "la une"),
    "es": ("el los un unos", "la las una unas"),
    "it": ("il lo i gli un uno", "la le una"),
    "pt": ("o os um uns", "a as uma umas"),
}


def by_article(deck: Deck) -> Deck:
    def colour_of(symbol: Symbol, language: str) -> str:
        firsts = [words[0] for word in symbol.words if len(words := word.spelling.casefold().split()) > 1]
        genders = zip(GENDERS, ARTICLES[language])
        return next((colour_in(name) or "" for name, articles in genders if set(firsts) & set(articles.split())), "")

    def claim(language: str) -> tuple[int, bool]:
        return sum(bool(colour_of(symbol, language)) for symbol in deck.symbols), language == deck.settings.language

    if not claim(language := max(ARTICLES, key=claim))[0]:
        raise RondelleError("No word begins with an article.", "Write them as “der Hund” or “la pomme”.")
    return replace(deck, symbols=tuple(replace(s, colour=colour_of(s, language) or s.colour) for s in deck.symbols))
