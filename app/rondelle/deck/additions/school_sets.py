"""Set up a deck that begins with a set for school, so that it suits a six-year-old and all of the set plays."""

from collections.abc import Mapping, Sequence
from typing import Any

from rondelle.base.messages import Message, Named, News
from rondelle.deck import edits, presets
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import PRESET
from rondelle.designs import catalogue, plans
from rondelle.symbols.library import sets
from rondelle.symbols.library.entries import Entry
from rondelle.symbols.sources.collect import Source

FEWEST_PICKED = 7  # pictures of one school set, which is the smallest deck. Fewer may be from that set by chance.


def set_up(deck: Deck, sources: Sequence[Source], given: Mapping[str, Any]) -> Deck:
    """Return the deck, which holds just these sources, as an early reader's if they are all for school.

    The `given` options win, and so does any preset among them but the reader's.
    """
    entries = _school_entries(sources, deck.settings.language)
    if not entries:
        return deck
    deck = edits.with_notes(deck, _notes_on_further(entries))
    given = {name: value for name, value in given.items() if value is not None}
    preset = PRESET.parse(given.get("preset"))
    if preset not in (None, "reader"):
        return deck
    size = {name: getattr(deck.settings, name) for name in ("game", "order", "cards")}
    if preset and given.keys().isdisjoint({"order", "per_card"}):
        size["order"] = None  # the preset's 21 symbols would leave letters out
    if size["order"] is None and size["cards"] is None:
        size["order"] = _order_for_all(deck)
    chosen = {name: getattr(deck.settings, name) for name in presets.READER.suited if name in given}
    return presets.READER.apply_beside(deck, size | chosen)


def chosen_settings(deck: Deck) -> dict[str, Any]:
    """Return those of an early reader's settings that the user has changed, as options to give to `set_up`."""
    usual = Deck().settings
    values = {name: getattr(deck.settings, name) for name in presets.READER.suited}
    return {name: value for name, value in values.items() if value != getattr(usual, name)}


def _school_entries(sources: Sequence[Source], language: str | None) -> list[Entry]:
    """Return the entries that the sources give, or none unless all are school sets or were picked from one."""
    entries: list[Entry] = []
    picked_keys = set()
    for source in sources:
        if isinstance(source, Entry):
            entries.append(source)
            picked_keys.add(source.key)
        elif isinstance(source, str) and sets.name_in(source) in sets.FOR_SCHOOL:
            entries += sets.named(source[len(sets.PREFIX) :], language)
        else:
            return []
    picked_keys.discard("")  # letters and sums have no key
    if not picked_keys:
        return entries
    school_keys = {entry.key for name in sets.FOR_SCHOOL for entry in sets.pictured().get(name, ())}
    return entries if len(picked_keys) >= FEWEST_PICKED and picked_keys <= school_keys else []


def _order_for_all(deck: Deck) -> int | None:
    """Return the order at which every symbol plays, where the best fit would leave some out. Otherwise return None."""
    game = deck.settings.game
    count = len(deck.included)
    best_fit = plans.choose_if_possible(game, count)
    if not best_fit or best_fit.symbols == count:
        return None
    for order in catalogue.orders(game):
        if order <= plans.USUAL_LARGEST_ORDER:
            plan = plans.reachable(game, order, count)
            if plan and plan.symbols == count:
                return order
    return None


def _notes_on_further(entries: Sequence[Entry]) -> list[Message]:
    """Return the note that names what a set brings beyond its letters or its tables, if it brings anything."""
    names = [entry.words[0].text for entry in entries if entry.is_further]
    if not names:
        return []
    message = Message("These are added to fill the cards: {names}.", names=Named(names))
    return [News(Message("Topped up"), message)]
