"""Top a deck up from the library, with symbols unlike those it has."""

import re
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, Named
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits
from rondelle.deck.illustrating import Lookup
from rondelle.deck.model import Deck
from rondelle.designs import plans
from rondelle.symbols import reading
from rondelle.symbols.library import sets
from rondelle.symbols.model import Symbol
from rondelle.symbols.telling_apart import likeness

LEAST_DISTANCE = 2.2 * likeness.ALIKE_RMS


def fill(deck: Deck, progress: Progress = silent) -> Deck:
    settings = deck.settings
    plan = plans.to_fill(settings.game, len(deck.included), settings.order, settings.cards)
    words = {word for symbol in deck.symbols for word in _words(f"{symbol.name} {symbol.label}")}
    lookup = Lookup(deck) if plan.missing else None
    there = {key for symbol in deck.symbols if lookup for key in lookup.meant_by(symbol)}
    offers = [
        e for e in sets.named(sets.EVERYTHING, settings.language) if e.key not in there and not _words(e.name) & words
    ]
    looks = [face.look for symbol in deck.symbols for face in symbol.picture_faces]
    chosen: list[Symbol] = []
    while wanted := plan.missing - len(chosen):
        if len(offers) < wanted:
            raise RondelleError(
                "The library has too few distinct symbols to reach {symbols}.",
                "Add more pictures of your own, or choose fewer symbols a card.",
                symbols=plan.symbols,
            )
        batch, offers = offers[:wanted], offers[wanted:]
        for symbol in reading.read(batch, progress=progress).symbols:
            if not looks or likeness.distances([symbol.picture_faces[0].look], looks).min() > LEAST_DISTANCE:
                chosen.append(replace(symbol, origin="filler"))
    deck = edits.add_symbols(deck, chosen)
    if chosen:
        names = Named(symbol.name for symbol in chosen)
        deck = edits.with_notes(deck, [Message("Topped up from the library with: {names}.", names=names)])
    return edits.with_settings(deck, order=plan.order)


def _words(name: str) -> set[str]:
    """Not the little ones, such as the "de" of "pomme de terre"."""
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]{3,}", name.casefold())}
