"""Put the deck's symbols on a design, keeping what can be kept of the cards it has."""

import colorsys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from rondelle.base.errors import RondelleError
from rondelle.deck import typography
from rondelle.deck.model import Card, DealInputs, DealtSymbol, Deck, Shelved, Spot, once_per_deck
from rondelle.deck.settings.declaration import Stale
from rondelle.designs import Design, assignment, form_choice, plans, ranks, trimming, verify
from rondelle.symbols.model import PictureForm, Symbol

LIBRARY_WEIGHT = 6.0
HUES = 6
WASTE_WEIGHT = 25.0
HUE_WEIGHT = 4.0
COLOURFUL_FROM = 0.12  # saturation times value; anything duller counts as a hue of its own


def plan_of(deck: Deck) -> plans.Plan:
    settings = deck.settings
    if (settings.cards or 3) < verify.RULES[settings.game][0]:
        raise RondelleError("The triple game needs three cards or more.", "Ask for more cards.")
    return plans.choose(settings.game, len(deck.included), settings.order, settings.cards)


@once_per_deck
def deal_inputs(deck: Deck) -> DealInputs:
    """Return all that the cards should now be dealt for."""
    symbols = []
    for symbol in deck.included:
        form_count = len(typography.wanted_recipes(deck, symbol))
        symbols.append(DealtSymbol(symbol.id, form_count, symbol.favourite))
    return DealInputs(deck.settings.behind(Stale.DEAL), tuple(symbols))


def players(deck: Deck) -> set[int]:
    """The ids that are on the cards, or will be once they are dealt. None are, if the deck cannot be dealt."""
    if deck.dealt_for == deal_inputs(deck):
        return {spot.symbol for card in deck.dealt for spot in card.spots}
    with suppress(RondelleError):  # `deal` says why
        return {symbol.id for symbol in deck.by_precedence[: plan_of(deck).symbols]}
    return set()


def deal(deck: Deck) -> Deck:
    """The players must have their faces."""
    plan, seed = plan_of(deck), deck.settings.seed % 2**63
    design = plan.design()
    chosen = deck.by_precedence[: plan.symbols]
    deck = _with_cards_for(design, deck)
    before = _seats_before(deck, design)
    old = deck.dealt if before else ()

    keep = deck.settings.cards or len(design)
    dropped = frozenset(n for n, card in enumerate(old) if card.dropped)
    if len(design) - len(dropped) != keep:
        dropped = trimming.cards_to_drop(design, keep)

    ids, sizes = [symbol.id for symbol in chosen], ranks.size_ranks(design, seed, dropped)
    if 2 * len(set(before) & set(ids)) >= len(ids):
        newcomers = (symbol for symbol in ids if symbol not in before)
        seats = [symbol if symbol in ids else next(newcomers) for symbol in before]
    else:
        seats = [ids[n] for n in assignment.assign_symbols(design, sizes, _traits(chosen), _waste(chosen), seed)]
    kept = tuple(card for n, card in enumerate(design) if n not in dropped)
    if len({point for card in kept for point in card}) < len(seats):  # trimmed so far that some must sit out
        seats = assignment.promote(kept, seats, {symbol.id for symbol in chosen if symbol.origin == "own"})
    seats = assignment.promote(kept, seats, {symbol.id for symbol in chosen if symbol.favourite})

    counts = [len(deck.by_id[symbol].forms) for symbol in seats]
    rows = zip(design, form_choice.choose_forms(design, counts, seed, dropped), sizes)
    cards = []
    for n, row in enumerate(rows):
        spots = tuple(Spot(seats[point], form, rank) for point, form, rank in zip(*row))
        card = _carried_over(old[n], spots, deck) if old else Card(spots)
        cards.append(replace(card, dropped=n in dropped))
    return replace(deck, dealt=tuple(cards), dealt_for=deal_inputs(deck))


def _with_cards_for(design: Design, deck: Deck) -> Deck:
    """If its own cards are of no use on this design, shelve any that were worked on, and try those shelved before."""
    if _seats_before(deck, design):
        return deck
    worked_on = Shelved(deck.dealt, deck.dealt_for) if any(card.by_hand for card in deck.dealt) else None
    if deck.shelved and _seats_before(deck.unshelved(), design):
        deck = deck.unshelved()
    return replace(deck, shelved=worked_on or deck.shelved)


def _seats_before(deck: Deck, design: Design) -> list[int]:
    """Who sat at each point, if the deck was dealt on this same design from the same seed."""
    is_reshuffled = deck.dealt_for and dict(deck.dealt_for.settings)["seed"] != deck.settings.seed
    if is_reshuffled or len(deck.dealt) != len(design):
        return []
    pairs = {
        (point, spot.symbol) for points, card in zip(design, deck.dealt) for point, spot in zip(points, card.spots)
    }
    seats = dict(sorted(pairs))
    same = len(pairs) == len(seats) == len(set(seats.values())) and len(deck.dealt[0].spots) == len(design[0])
    return list(seats.values()) if same else []


def _carried_over(old: Card, spots: tuple[Spot, ...], deck: Deck) -> Card:
    """A card that the user has worked on keeps its sizes, and the faces and pins of the symbols that stay on it."""
    pairs = list(zip(old.spots, spots))
    if not (hand := old.by_hand):
        return replace(old, spots=tuple(now._replace(placement=was.placement) for was, now in pairs))
    forms_before = {entrant.id: entrant.forms for entrant in deck.dealt_for.symbols} if deck.dealt_for else {}

    def keeps_its_form(was: Spot, now: Spot) -> bool:
        count = len(deck.by_id[now.symbol].forms)
        return was.symbol == now.symbol and was.form < count == forms_before.get(now.symbol, count)

    merged = (was if keeps_its_form(was, now) else was._replace(symbol=now.symbol, form=now.form) for was, now in pairs)
    pins = hand.pins & {slot for slot, (was, now) in enumerate(pairs) if was.symbol == now.symbol}
    return replace(old, spots=tuple(merged), by_hand=replace(hand, pins=pins) if pins or hand.is_whole else None)


def _waste(symbols: Sequence[Symbol]) -> np.ndarray:
    """How full a card can be goes by the mean of this over its art."""
    return WASTE_WEIGHT * np.array([np.log([form.raggedness for form in symbol.forms]).mean() for symbol in symbols])


def _traits(symbols: Sequence[Symbol]) -> np.ndarray:
    """What no card should have too much of: any one hue, or the library's art among the user's own."""
    traits = np.zeros((len(symbols), 2 + HUES))
    for row, symbol in zip(traits, symbols):
        row[hue_of(symbol)] = HUE_WEIGHT
    if any(symbol.origin == "own" for symbol in symbols):
        traits[:, -1] = [LIBRARY_WEIGHT * (symbol.origin != "own") for symbol in symbols]
    return traits


def hue_of(symbol: Symbol) -> int:
    """From 1 to `HUES`; 0 if it is dull."""
    colour = first.colour if isinstance(first := symbol.forms[0], PictureForm) else (0, 0, 0)
    hue, saturation, value = colorsys.rgb_to_hsv(*(level / 255 for level in colour))
    return 1 + round(hue * HUES) % HUES if saturation * value > COLOURFUL_FROM else 0
