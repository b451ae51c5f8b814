"""Top a deck up from the library, with symbols unlike those it has; and let them step back for the user's own."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, Named
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits, new_symbols
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal
from rondelle.deck.word_pictures import Lookup
from rondelle.designs import plans
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.library.entries import Entry
from rondelle.symbols.model import Symbol
from rondelle.symbols.similarity import thumbnails

LEAST_DISTANCE = 2.2 * thumbnails.ALIKE_RMS
CHOICE = 1.5  # so many are looked at for each that is wanted, to even out their colours


def fill(deck: Deck, progress: Progress = silent, theme: str | None = None) -> Deck:
    """A theme's symbols come in its own order, the most telling first. Any others are a mix."""
    settings = deck.settings
    plan = plans.to_fill(settings.game, len(deck.included), settings.order, settings.cards)
    chosen: list[Symbol] = []
    if plan.missing:
        themed = list(sets.named(theme, settings.language)) if theme else []
        offers = _not_there(deck, deck.symbols, [*themed, *_mix(deck)])
        chosen = _taken(deck, [entry for entry in offers if entry in themed], plan.missing, [], progress)
        if wanted := plan.missing - len(chosen):
            others = [entry for entry in offers if entry not in themed]
            chosen += _varied(_taken(deck, others, round(CHOICE * wanted), chosen, progress), wanted)
    if len(chosen) < plan.missing:
        raise RondelleError(
            "The library has too few distinct symbols to reach {symbols}.",
            "Add more pictures of your own, or choose fewer symbols a card.",
            symbols=plan.symbols,
        )
    deck = new_symbols.add_symbols(deck, [replace(symbol, origin="filler") for symbol in chosen])
    if chosen:
        names = Named(symbol.name for symbol in chosen)
        deck = edits.with_notes(deck, [Message("Topped up from the library with: {names}.", names=names)])
    return edits.with_settings(deck, order=plan.order)


def add_before_filler(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    """Filler that shows what is added goes, and then as much more as no longer has a place."""
    filler = [symbol for symbol in deck.included if symbol.origin == "filler" and not symbol.favourite]
    if not filler:
        return new_symbols.add_symbols(deck, symbols)
    offers = [Entry(symbol.name, symbol.pictures[0].key) for symbol in filler if symbol.pictures]
    keys = {entry.key for entry in offers} - {entry.key for entry in _not_there(deck, symbols, offers)}
    doubles = [symbol.id for symbol in filler if symbol.pictures and symbol.pictures[0].key in keys][: len(symbols)]
    added = new_symbols.add_symbols(edits.remove_symbols(deck, doubles), symbols)
    places = plans.to_fill(deck.settings.game, len(deck.included), deck.settings.order, deck.settings.cards).symbols
    rest = [symbol.id for symbol in reversed(filler) if symbol.id not in doubles]
    return edits.remove_symbols(added, rest[: max(len(added.included) - places, 0)])


def _mix(deck: Deck) -> list[Entry]:
    """An animal, a food, a vehicle and so on in turn; the starter set's first, since those are the plainest."""
    rng, language = random.Random(deck.settings.seed), deck.settings.language
    plainest = set(sets.named("starter", language))
    groups = [
        sorted(sets.named(name, language), key=lambda each: (each not in plainest, rng.random()))
        for name in sets.EVERYDAY
    ]
    return [*sets.in_turns(groups), *sets.named(sets.EVERYTHING, language)]


def _not_there(deck: Deck, symbols: Sequence[Symbol], offers: Sequence[Entry]) -> list[Entry]:
    """Those that none of these symbols shows or names."""
    lookup = Lookup(replace(deck, symbols=tuple(symbols)))
    keys = {key for symbol in symbols for key in lookup.meant_by(symbol)}
    # A library picture is known by its key: the Christmas tree leaves room for the palm tree.
    words = {
        word
        for s in symbols
        if s.origin == "own" or not any(p.key for p in s.pictures)
        for word in _words(f"{s.name} {s.label}")
    }
    return [entry for entry in dict.fromkeys(offers) if entry.key not in keys and not _words(entry.name) & words]


def _taken(deck: Deck, offers: list[Entry], count: int, beside: list[Symbol], progress: Progress) -> list[Symbol]:
    """The first so many that look like no other."""
    looks = [form.thumbnail for symbol in (*deck.symbols, *beside) for form in symbol.picture_forms]
    taken: list[Symbol] = []
    while offers and (wanted := count - len(taken)):
        batch, offers = offers[:wanted], offers[wanted:]
        for symbol in importer.read(batch, progress=progress).symbols:
            if not looks or thumbnails.distances([symbol.picture_forms[0].thumbnail], looks).min() > LEAST_DISTANCE:
                taken.append(symbol)
    return taken


def _varied(symbols: list[Symbol], count: int) -> list[Symbol]:
    """Without those whose hue is the commonest."""
    symbols = list(symbols)
    while len(symbols) > count:
        ((commonest, _),) = Counter(map(deal.hue_of, symbols)).most_common(1)
        symbols.remove(next(symbol for symbol in reversed(symbols) if deal.hue_of(symbol) == commonest))
    return symbols


def _words(name: str) -> set[str]:
    """Not the little ones, such as the "de" of "pomme de terre"."""
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d_]{3,}", name.casefold())}
