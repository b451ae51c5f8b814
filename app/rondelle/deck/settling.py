"""Bring a deck up to date after an edit, redoing only what the edit touched."""

from collections.abc import Callable, Collection
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Hint
from rondelle.base.progress import Progress, silent
from rondelle.deck import dealing, packing
from rondelle.deck.model import Deck
from rondelle.designs.verify import RULES
from rondelle.symbols import reading
from rondelle.symbols.model import Picture, Recipe, Symbol


def settle(
    deck: Deck,
    progress: Progress = silent,
    on_cards: Callable[[Deck], None] = lambda deck: None,
    with_dropped: bool = False,
) -> Deck:
    """A deck that cannot have cards comes back with an `obstacle` that says why.

    `on_cards` gets the deck each time more of its cards are ready.
    """
    deck = replace(deck, obstacle=None)
    try:
        deck = with_faces(deck, dealing.players(deck), progress)
        if deck.dealt_for != deck.wanted_deal:
            deck = dealing.deal(deck)
        if len(deck.kept) < RULES[deck.settings.game][0]:
            raise RondelleError(
                "Too many of the cards are dropped to play.", "Set the number of cards{how}.", how=Hint("cards")
            )
        return packing.pack(deck, progress, on_cards, with_dropped)
    except RondelleError as error:
        return replace(deck, obstacle=error.message)


def with_faces(deck: Deck, players: Collection[int], progress: Progress = silent) -> Deck:
    """Every picture gets its face. Of the words, whose outlines are large and slow to make, only the players do."""
    wanted = [deck.wanted_recipes(symbol) for symbol in deck.symbols]
    ready = {face.recipe: face for symbol in deck.symbols for face in symbol.faces}
    owners = {
        recipe: symbol
        for symbol, recipes in zip(deck.symbols, wanted)
        for recipe in recipes
        if recipe not in ready and (symbol.id in players or isinstance(recipe, Picture))
    }
    for (recipe, owner), face in zip(owners.items(), reading.prepared(list(owners), progress) if owners else ()):
        if isinstance(face, RondelleError):
            raise RondelleError("“{name}” cannot be used like that.", face.message, name=owner.name)
        ready[recipe] = face

    def refreshed(symbol: Symbol, recipes: list[Recipe]) -> Symbol:
        if [face.recipe for face in symbol.faces] == recipes:
            return symbol
        return replace(symbol, faces=tuple(ready[recipe] for recipe in recipes if recipe in ready))

    return replace(deck, symbols=tuple(map(refreshed, deck.symbols, wanted)))
