"""Top a deck up with *filler*: library symbols unlike those that it has, which later make way for the user's own."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Message, Named, News, Titled
from rondelle.base.progress import Progress, silent
from rondelle.deck import edits
from rondelle.deck.additions import new_symbols
from rondelle.deck.filler.risks import Risk, Risks
from rondelle.deck.model import Deck
from rondelle.deck.settle import deal
from rondelle.designs import plans
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.library.entries import Entry
from rondelle.symbols.model import Symbol
from rondelle.symbols.similarity import thumbnails

LEAST_DISTANCE = 2.2 * thumbnails.ALIKE_RMS  # between the thumbnails of new filler and of any symbol already there
FEWEST_OF_A_THEME = 3  # fewer may be from one theme by chance
CANDIDATES_A_PLACE = 1.5  # more are read than are wanted, so that their colours can be evened out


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
    """Return the deck with so many more symbols from the library, or as many as that has, and a note of them.

    Pictures that players may match with one of the deck's come in only when nothing else is left, with a warning.
    """
    harmless = _choose_filler(deck, count, theme, progress)
    risky = _choose_risky_filler(deck, count - len(harmless), harmless, theme, progress)
    notes: list[Message] = []
    if harmless or risky:
        names = Named(symbol.name for symbol in [*harmless, *risky])
        notes.append(News(Message("Topped up"), Message("Topped up from the library with: {names}.", names=names)))
    if risky:
        warning = Message(
            "The library had nothing safer left, so players may match these with one of your letters, numbers or "
            "photos: {names}. They make way if you add more of your own.",
            names=Named(symbol.name for symbol in risky),
        )
        notes.append(Titled(Message("Some added pictures may mislead"), warning))
    return edits.with_notes(_with_filler(deck, [*harmless, *risky]), notes)


def add_before_filler(deck: Deck, symbols: Sequence[Symbol]) -> Deck:
    """Add symbols, and remove filler to make room: first any that would seem to match them, and then the newest.

    If more filler would seem to match than there are new symbols, the rest is exchanged as far as the library allows.
    """
    unasked_for = [symbol for symbol in deck.included if not symbol.favourite and symbol.priority <= 0]
    filler = [symbol for symbol in unasked_for if symbol.origin == "filler"]
    if not filler:
        return new_symbols.add_symbols(deck, symbols)
    places = plan_to_fill(deck).symbols
    superseded = _superseded_filler(deck, filler, symbols)
    deck = edits.remove_symbols(deck, superseded[: len(symbols)])
    deck = new_symbols.add_symbols(deck, symbols)

    to_exchange = superseded[len(symbols) :]
    substitutes = _choose_filler(deck, len(to_exchange), None, silent)
    deck = _with_filler(deck, substitutes)
    surplus = max(len(deck.included) - places, len(substitutes))
    newest_first = [symbol.id for symbol in reversed(filler) if symbol.id not in superseded]
    deck = edits.remove_symbols(deck, [*to_exchange, *newest_first][:surplus])

    staying = {symbol.contents for symbol in deck.symbols if symbol.origin == "filler"}
    gone = Named(symbol.name for symbol in filler if symbol.contents not in staying)
    if not gone.entries:
        return deck
    message = Message("These library pictures have made way: {names}.", names=gone)
    return edits.with_notes(deck, [News(Message("Made way"), message)])


def theme_in_use(deck: Deck) -> str | None:
    """Return the theme that most of the deck's filler is from, if there is one."""
    keys = {picture.key for symbol in deck.included if symbol.origin == "filler" for picture in symbol.pictures}
    counts = {theme: sum(entry.key in keys for entry in _themed_entries(deck, theme)) for theme in sets.THEMES}
    likeliest = max(counts, key=counts.__getitem__)
    if counts[likeliest] >= FEWEST_OF_A_THEME and counts[likeliest] > len(keys) / 2:
        return likeliest
    return None


def plan_to_fill(deck: Deck) -> plans.Plan:
    """Return the plan of the full deck that adding symbols would give."""
    settings = deck.settings
    return plans.to_fill(settings.game, len(deck.included), settings.order, settings.cards)


def _with_filler(deck: Deck, filler: Sequence[Symbol]) -> Deck:
    if not filler:
        return deck
    return new_symbols.add_symbols(deck, [replace(symbol, origin="filler") for symbol in filler])


def _choose_filler(deck: Deck, count: int, theme: str | None, progress: Progress) -> list[Symbol]:
    """Return up to so many harmless symbols: the theme's in its own order, the most typical first, and then a mix."""
    if not count:
        return []
    risks = Risks(deck, deck.symbols)
    from_theme = [entry for entry in _themed_entries(deck, theme) if risks.of(entry, is_asked_for=True) is Risk.NONE]
    from_theme.sort(key=risks.of)  # so a dog comes last where there are photos, which may show the family's own
    chosen = _read_distinct(_unconfusable(deck, from_theme), count, deck.symbols, progress)
    still_wanted = count - len(chosen)
    if not still_wanted:
        return chosen
    beside = [*deck.symbols, *chosen]
    risks = Risks(deck, beside)
    others = _unconfusable(deck, [entry for entry in _mixed_entries(deck) if risks.of(entry) is Risk.NONE])
    candidates = _read_distinct(others, round(CANDIDATES_A_PLACE * still_wanted), beside, progress)
    return chosen + _even_out_hues(candidates, still_wanted)


def _choose_risky_filler(
    deck: Deck, count: int, chosen: Sequence[Symbol], theme: str | None, progress: Progress
) -> list[Symbol]:
    """Return up to so many symbols besides those chosen, the least risky first."""
    if not count:
        return []
    beside = [*deck.symbols, *chosen]
    risks = Risks(deck, beside)
    usable = [entry for entry in [*_themed_entries(deck, theme), *_mixed_entries(deck)] if risks.of(entry) < Risk.NAMED]
    return _read_distinct(_unconfusable(deck, sorted(usable, key=risks.of)), count, beside, progress)


def _superseded_filler(deck: Deck, filler: Sequence[Symbol], added: Sequence[Symbol]) -> list[int]:
    """Return the ids of the filler that players may match with one of the added symbols, the likeliest first."""
    risks = Risks(deck, added)
    # A dog that already stands beside photos was asked for by a theme, or warned of.
    is_asked_for = any(symbol.is_photo for symbol in deck.symbols)
    risk_by_id = {}
    for symbol in filler:
        if symbol.pictures:
            risk_by_id[symbol.id] = risks.of(Entry(symbol.name, symbol.pictures[0].key), is_asked_for)
    at_risk = [id for id, risk in risk_by_id.items() if risk is not Risk.NONE]
    return sorted(at_risk, key=risk_by_id.__getitem__, reverse=True)


def _themed_entries(deck: Deck, theme: str | None) -> Sequence[Entry]:
    return sets.named(theme, deck.settings.language) if theme else ()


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


def _unconfusable(deck: Deck, entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries without any that is confusable with an earlier one, in the deck's ink."""
    return sets.distinct(entries, in_colour=deck.settings.ink == "colour")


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
