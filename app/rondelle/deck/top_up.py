"""Top a deck up with *filler*: library symbols unlike those that it has, which later make way for the user's own."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, Named, News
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

LEAST_DISTANCE = 2.2 * thumbnails.ALIKE_RMS  # between the thumbnails of new filler and of any symbol already there
CANDIDATES_A_PLACE = 1.5  # more are read than are wanted, so that their colours can be evened out

_WORD = re.compile(r"[^\W\d_]{3,}")  # of three letters or more, so not the "de" of "pomme de terre"


def fill(deck: Deck, progress: Progress = silent, theme: str | None = None) -> Deck:
    """Return the deck with enough filler for a full design, and set to that. Raise if the library has too few."""
    plan = plan_to_fill(deck)
    filled = add_filler(deck, plan.missing, progress, theme)
    if len(filled.symbols) < len(deck.symbols) + plan.missing:
        raise RondelleError(
            "The library has too few distinct symbols to reach {symbols}.",
            "Add more pictures of your own, or choose fewer symbols a card.",
            symbols=plan.symbols,
        )
    return edits.with_settings(filled, order=plan.order)


def add_filler(deck: Deck, count: int, progress: Progress = silent, theme: str | None = None) -> Deck:
    """Return the deck with so many more symbols from the library, or as many as that has, and a note of them."""
    filler = _choose_filler(deck, count, theme, progress) if count else []
    deck = new_symbols.add_symbols(deck, [replace(symbol, origin="filler") for symbol in filler])
    if filler:
        names = Named(symbol.name for symbol in filler)
        message = Message("Topped up from the library with: {names}.", names=names)
        deck = edits.with_notes(deck, [News(Message("Topped up"), message)])
    return deck


def add_before_filler(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    """Add symbols, and remove filler to make room: first any that shows the same things, and then the newest."""
    unasked_for = [symbol for symbol in deck.included if not symbol.favourite and symbol.priority <= 0]
    filler = [symbol for symbol in unasked_for if symbol.origin == "filler"]
    if not filler:
        return new_symbols.add_symbols(deck, symbols)
    places = plan_to_fill(deck).symbols
    superseded = _superseded_filler(deck, filler, symbols)[: len(symbols)]
    deck = edits.remove_symbols(deck, superseded)
    deck = new_symbols.add_symbols(deck, symbols)
    surplus = max(len(deck.included) - places, 0)
    newest_first = [symbol.id for symbol in reversed(filler) if symbol.id not in superseded]
    return edits.remove_symbols(deck, newest_first[:surplus])


def plan_to_fill(deck: Deck) -> plans.Plan:
    """Return the plan of the full deck that adding symbols would give."""
    settings = deck.settings
    return plans.to_fill(settings.game, len(deck.included), settings.order, settings.cards)


def _choose_filler(deck: Deck, count: int, theme: str | None, progress: Progress) -> list[Symbol]:
    """Return up to so many library symbols: the theme's in its own order, the most typical first, and then a mix."""
    themed = list(sets.named(theme, deck.settings.language)) if theme else []
    entries = _not_shown_by(deck, deck.symbols, [*themed, *_mixed_entries(deck)])
    from_theme = [entry for entry in entries if entry in themed]
    chosen = _read_distinct(from_theme, count, deck.symbols, progress)
    still_wanted = count - len(chosen)
    if not still_wanted:
        return chosen
    others = [entry for entry in entries if entry not in themed]
    candidates = _read_distinct(others, round(CANDIDATES_A_PLACE * still_wanted), [*deck.symbols, *chosen], progress)
    return chosen + _even_out_hues(candidates, still_wanted)


def _superseded_filler(deck: Deck, filler: Sequence[Symbol], added: Sequence[Symbol]) -> list[int]:
    """Return the ids of the filler whose pictures one of the added symbols shows or names."""
    entry_by_id = {symbol.id: Entry(symbol.name, symbol.pictures[0].key) for symbol in filler if symbol.pictures}
    unaffected_keys = {entry.key for entry in _not_shown_by(deck, added, list(entry_by_id.values()))}
    return [id for id, entry in entry_by_id.items() if entry.key not in unaffected_keys]


def _mixed_entries(deck: Deck) -> list[Entry]:
    """Return an animal, a food, a vehicle and so on in turn, and after those the whole library."""
    language = deck.settings.language
    rng = random.Random(deck.settings.seed)
    plainest = set(sets.named("starter", language))
    groups = []
    for name in sets.EVERYDAY:
        # The starter set's come first, since they are the plainest. Apart from that the order is random.
        groups.append(sorted(sets.named(name, language), key=lambda entry: (entry not in plainest, rng.random())))
    return [*sets.in_turns(groups), *sets.named(sets.EVERYTHING, language)]


def _not_shown_by(deck: Deck, symbols: Sequence[Symbol], entries: Sequence[Entry]) -> list[Entry]:
    """Return each of the entries, once, that none of these symbols shows or names."""
    lookup = Lookup(replace(deck, symbols=tuple(symbols)))
    keys: set[str] = set()
    words: set[str] = set()
    for symbol in symbols:
        keys |= lookup.meant_by(symbol)
        # A library picture is known by its key alone, so that the Christmas tree leaves room for the palm tree.
        is_from_library = symbol.origin != "own" and any(picture.key for picture in symbol.pictures)
        if not is_from_library:
            words |= _words_in(f"{symbol.name} {symbol.label}")
    return [entry for entry in dict.fromkeys(entries) if entry.key not in keys and not _words_in(entry.name) & words]


def _read_distinct(entries: Sequence[Entry], count: int, beside: Sequence[Symbol], progress: Progress) -> list[Symbol]:
    """Return symbols for the first so many entries that look like none of those `beside`."""
    present = [form.thumbnail for symbol in beside for form in symbol.picture_forms]
    distinct: list[Symbol] = []
    while entries and len(distinct) < count:
        still_wanted = count - len(distinct)
        batch = entries[:still_wanted]
        entries = entries[still_wanted:]
        for symbol in importer.read(batch, progress=progress).symbols:
            thumbnail = symbol.picture_forms[0].thumbnail
            if not present or thumbnails.distances([thumbnail], present).min() > LEAST_DISTANCE:
                distinct.append(symbol)
    return distinct


def _even_out_hues(symbols: Sequence[Symbol], count: int) -> list[Symbol]:
    """Return so many of the symbols, by dropping the last one of the commonest hue again and again."""
    kept = list(symbols)
    while len(kept) > count:
        commonest, _ = Counter(map(deal.hue_of, kept)).most_common(1)[0]
        last = next(symbol for symbol in reversed(kept) if deal.hue_of(symbol) == commonest)
        kept.remove(last)
    return kept


def _words_in(name: str) -> set[str]:
    """Return the words of a name in lower case, without a plural's s."""
    return {word.removesuffix("s") for word in _WORD.findall(name.casefold())}
