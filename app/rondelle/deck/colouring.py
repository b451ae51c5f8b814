"""Colour words by their articles, as teachers do."""

from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.deck.model import Deck
from rondelle.symbols.model import Symbol
from rondelle.symbols.sources.lists.cells import colour_in

ARTICLES = {"blue": "der le un el los il lo gli uno o os um", "red": "die la une las una a as uma", "green": "das"}


def by_article(deck: Deck) -> Deck:
    colours = {article: colour_in(name) or "" for name, articles in ARTICLES.items() for article in articles.split()}

    def colour_of(symbol: Symbol) -> str:
        firsts = [words[0] for word in symbol.words if len(words := word.spelling.casefold().split()) > 1]
        # Beside "a dog", it is "der Hund" that has a gender.
        return next((colours[first] for first in sorted(firsts, key=len, reverse=True) if first in colours), "")

    if not any(map(colour_of, deck.symbols)):
        raise RondelleError("No word begins with an article.", "Write them as “der Hund” or “la pomme”.")
    return replace(deck, symbols=tuple(replace(s, colour=colour_of(s) or s.colour) for s in deck.symbols))
