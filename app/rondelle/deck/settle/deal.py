"""Put the deck's symbols on a design, keeping what can be kept of the cards that it has.

A design's cards are made of numbered *points*. To deal is to give each point a symbol, and `seats` is the result: the
id of the symbol at each point.
"""

import colorsys
import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from rondelle.base.errors import RondelleError
from rondelle.deck import quality, roles
from rondelle.deck.model import Arrangement, Card, DealInputs, DealtSymbol, Deck, Role, Shelved, Spot, once_per_deck
from rondelle.deck.settings.declaration import Stale
from rondelle.deck.settle import piles_and_sides
from rondelle.deck.words import sums, typography
from rondelle.designs import Design, assignment, form_choice, plans, ranks, trimming, verify
from rondelle.symbols.model import PictureForm, Symbol

HUES = 6  # the colour wheel is cut into so many parts
COLOURFUL_FROM = 0.12  # saturation times value; all that is duller counts as one further hue
FORMS_TAKEN_AS_THEY_COME = 2  # of a word and its picture neither is the better, even if only one is shown

# How hard the deal tries to spread each of these evenly over the cards, relative to each other.
HUE_WEIGHT = 4.0
LIBRARY_WEIGHT = 6.0
WASTE_WEIGHT = 25.0


@once_per_deck
def deal_inputs(deck: Deck) -> DealInputs:
    """Return all that the cards should now be dealt for."""
    symbols = []
    for symbol in deck.included:
        form_count = len(typography.wanted_recipes(deck, symbol))
        word_forms = () if deck.settings.faces == "mixed" else roles.forms_by_role(deck, symbol)["word"]
        symbols.append(DealtSymbol(symbol.id, form_count, symbol.favourite, word_forms))
    return DealInputs(deck.settings.affecting(Stale.DEAL), tuple(symbols))


def is_dealt(deck: Deck) -> bool:
    """Return whether the deck's cards were dealt for the deck as it is now."""
    return deck.dealt_for == deal_inputs(deck)


def players(deck: Deck) -> set[int]:
    """Return the ids that are on the cards, or will be once they are dealt. None are if the deck cannot be dealt."""
    if is_dealt(deck):
        return {spot.symbol for card in deck.dealt for spot in card.spots}
    try:
        plan = _choose_plan(deck)
    except RondelleError:  # `deal` will raise it again
        return set()
    return {symbol.id for symbol in deck.by_precedence[: plan.symbols]}


def deal(deck: Deck) -> Deck:
    """Return the deck with its cards dealt. The players must have their forms. Raise if there are too few symbols."""
    plan = _choose_plan(deck)
    design = plan.design()
    chosen = deck.by_precedence[: plan.symbols]
    seed = deck.settings.seed % 2**63

    deck = _swap_with_shelf(deck, design)
    old_seats = _read_seats(deck, design)
    old_cards = deck.fronts if old_seats else ()

    dropped = _choose_dropped(design, old_cards, keep=deck.settings.cards or len(design))
    size_ranks = ranks.size_ranks(design, seed, dropped)
    seats = _keep_seats(old_seats, chosen) or _assign_seats(design, chosen, size_ranks, seed)
    seats = _promote_preferred(design, dropped, seats, chosen)
    shown_forms = _choose_forms(design, [deck.by_id[id] for id in seats], seed, dropped)

    cards = []
    for number, points in enumerate(design):
        ids = [seats[point] for point in points]
        spots = tuple(map(Spot, ids, shown_forms[number], size_ranks[number]))
        cards.append(Card(spots, dropped=number in dropped))
    if deck.settings.faces != "mixed":
        cards = piles_and_sides.with_roles(deck, cards, old_cards, seed)
    if old_cards:
        for number, (old, new) in enumerate(zip(deck.dealt, cards)):
            cards[number] = _carry_over(deck, old, new)
    return replace(deck, dealt=tuple(cards), dealt_for=deal_inputs(deck))


def exchange(deck: Deck, one: int, other: int) -> Deck:
    """Return the deck with two symbols in each other's places on the cards, and counting as dealt.

    It must have been dealt but for these two. Unlike a new deal, this leaves all other spots as they are.
    """
    successors = {one: other, other: one}
    form_turns: dict[int, dict[Role | None, Iterator[int]]] = {}
    for id in successors:
        form_count = len(typography.wanted_recipes(deck, deck.by_id[id]))
        appearances = sum(spot.symbol == successors[id] for card in deck.kept for spot in card.spots)
        form_turns[id] = piles_and_sides.form_turns(deck, id)
        form_turns[id][None] = itertools.cycle(_forms_to_show(deck.by_id[id], form_count, appearances))

    changed = {}
    kept_first = sorted(enumerate(deck.dealt), key=lambda numbered: numbered[1].dropped)
    for number, card in kept_first:
        spots = list(card.spots)
        slots = {slot for slot, spot in enumerate(spots) if spot.symbol in successors}
        for slot in slots:
            successor = successors[spots[slot].symbol]
            spots[slot] = spots[slot]._replace(symbol=successor, form=next(form_turns[successor][card.role]))
        if slots:
            changed[number] = replace(card, spots=tuple(spots), by_hand=_unpinned(card.by_hand, slots))
    return replace(deck.with_cards(changed), dealt_for=deal_inputs(deck))


def hue_of(symbol: Symbol) -> int:
    """Return the symbol's part of the colour wheel, from 1 to `HUES`; or 0 if it is dull or a word."""
    form = symbol.forms[0]
    if not isinstance(form, PictureForm):
        return 0
    red, green, blue = (level / 255 for level in form.colour)
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if saturation * value <= COLOURFUL_FROM:
        return 0
    return 1 + round(hue * HUES) % HUES


def _choose_plan(deck: Deck) -> plans.Plan:
    settings = deck.settings
    least, _ = verify.RULES[settings.game]
    if settings.cards and settings.cards < least:  # the setting's own range lets this happen only in the triple game
        raise RondelleError("The triple game needs three cards or more.", "Ask for more cards.")
    return plans.choose(settings.game, len(deck.included), settings.order, settings.cards)


def _choose_forms(design: Design, seated: Sequence[Symbol], seed: int, dropped: frozenset[int]) -> Design:
    """Return the form that each slot of each card shows. `seated` has the symbol at each point."""
    appearances = Counter(point for number, card in enumerate(design) if number not in dropped for point in card)
    to_show = [_forms_to_show(symbol, len(symbol.forms), appearances[point]) for point, symbol in enumerate(seated)]
    turns = form_choice.choose_forms(design, [len(indices) for indices in to_show], seed, dropped)
    cards = []
    for points, card_turns in zip(design, turns):
        cards.append(tuple(to_show[point][turn] for point, turn in zip(points, card_turns)))
    return tuple(cards)


def _forms_to_show(symbol: Symbol, form_count: int, appearances: int) -> Sequence[int]:
    """Return the indices of the forms that take turns: all of them, or the best if the symbol is on too few cards."""
    if form_count == len(symbol.forms) and form_count < appearances:
        return sums.turns_of_forms(symbol, appearances)
    if len(symbol.forms) <= max(appearances, FORMS_TAKEN_AS_THEY_COME) or not appearances:
        return range(form_count)
    return quality.best_forms(symbol, appearances)


def _swap_with_shelf(deck: Deck, design: Design) -> Deck:
    """Shelve the deck's cards if they are of another design and were worked on, and take back any of this design."""
    if _read_seats(deck, design):
        return deck
    to_shelve = None
    if any(card.by_hand for card in deck.dealt):
        to_shelve = Shelved(deck.dealt, deck.dealt_for)
    if deck.shelved and _read_seats(deck.unshelved(), design):
        deck = deck.unshelved()
    return replace(deck, shelved=to_shelve or deck.shelved)


def _read_seats(deck: Deck, design: Design) -> list[int]:
    """Return the seats that the deck's cards show, or none unless they were dealt on this design from this seed."""
    if deck.dealt_for and dict(deck.dealt_for.settings)["seed"] != deck.settings.seed:
        return []
    if len(deck.fronts) != len(design) or len(deck.dealt[0].spots) != len(design[0]):
        return []
    id_by_point: dict[int, int] = {}
    for points, card in zip(design, deck.fronts):
        for point, spot in zip(points, card.spots):
            if id_by_point.setdefault(point, spot.symbol) != spot.symbol:
                return []  # one point has two symbols
    seats = [id_by_point[point] for point in sorted(id_by_point)]
    if len(set(seats)) != len(seats):
        return []  # one symbol has two points
    return seats


def _choose_dropped(design: Design, old_cards: Sequence[Card], keep: int) -> frozenset[int]:
    """Return the numbers of the cards to trim: the same as before, if that still leaves the right count."""
    dropped = frozenset(number for number, card in enumerate(old_cards) if card.dropped)
    if len(design) - len(dropped) == keep:
        return dropped
    return trimming.cards_to_drop(design, keep)


def _keep_seats(old_seats: Sequence[int], chosen: Sequence[Symbol]) -> list[int]:
    """Return the old seats with newcomers in the free ones; or none, if fewer than half of the chosen had a seat."""
    ids = [symbol.id for symbol in chosen]
    staying = set(old_seats) & set(ids)
    if 2 * len(staying) < len(ids):
        return []
    newcomers = (id for id in ids if id not in staying)
    return [id if id in staying else next(newcomers) for id in old_seats]


def _assign_seats(design: Design, chosen: Sequence[Symbol], size_ranks: Design, seed: int) -> list[int]:
    """Return new seats that spread colours, library art and awkward shapes evenly over the cards."""
    indices = assignment.assign_symbols(design, size_ranks, _traits(chosen), _waste(chosen), seed)
    return [chosen[index].id for index in indices]


def _promote_preferred(
    design: Design, dropped: frozenset[int], seats: list[int], chosen: Sequence[Symbol]
) -> list[int]:
    """Move the favourites to the points that the kept cards use most."""
    kept = tuple(card for number, card in enumerate(design) if number not in dropped)
    points_in_play = {point for card in kept for point in card}
    swapped: set[int] = set()
    if len(points_in_play) < len(seats):  # it is trimmed so far that some must sit out, but not the user's own
        seats = _follow_swaps(points_in_play, seats, chosen)
        swapped = {symbol.id for symbol in chosen if symbol.priority}
        seats = assignment.promote(kept, seats, {symbol.id for symbol in chosen if symbol.origin == "own"}, swapped)
    return assignment.promote(kept, seats, {symbol.id for symbol in chosen if symbol.favourite}, swapped)


def _follow_swaps(points_in_play: set[int], seats: list[int], chosen: Sequence[Symbol]) -> list[int]:
    """Return the seats changed so that no symbol sits out while one of a lower priority plays."""
    priorities = {symbol.id: symbol.priority for symbol in chosen}
    by_priority = sorted(range(len(seats)), key=lambda point: priorities[seats[point]])
    lowest_in_play = [point for point in by_priority if point in points_in_play]
    highest_out = [point for point in reversed(by_priority) if point not in points_in_play]
    seats = list(seats)
    for inside, outside in zip(lowest_in_play, highest_out):
        if priorities[seats[outside]] > priorities[seats[inside]]:
            seats[inside], seats[outside] = seats[outside], seats[inside]
    return seats


def _carry_over(deck: Deck, old: Card, card: Card) -> Card:
    """Return the old card with the newly dealt spots, in their old places until it is packed again.

    A card that the user has worked on also keeps its sizes, and the forms and pins of the symbols that stay on it.
    """
    spots = card.spots
    has_same_role = old.role == card.role
    old = replace(old, dropped=card.dropped, role=card.role)
    if not old.by_hand:
        return replace(old, spots=tuple(new._replace(placement=was.placement) for was, new in zip(old.spots, spots)))

    merged = []
    changed_slots = set()
    for slot, (was, new) in enumerate(zip(old.spots, spots)):
        stays = was.symbol == new.symbol
        if not stays:
            changed_slots.add(slot)
        if stays and has_same_role and _can_keep_form(deck, was, card.role):
            merged.append(was)
        else:
            merged.append(was._replace(symbol=new.symbol, form=new.form))
    return replace(old, spots=tuple(merged), by_hand=_unpinned(old.by_hand, changed_slots))


def _unpinned(by_hand: Arrangement | None, slots: Collection[int]) -> Arrangement | None:
    """Return the arrangement without pins in these slots, or None if nothing is then left of it."""
    if not by_hand:
        return None
    pins = by_hand.pins.difference(slots)
    if pins or by_hand.is_whole:
        return replace(by_hand, pins=pins)
    return None


def _can_keep_form(deck: Deck, spot: Spot, role: Role | None) -> bool:
    """Return whether the spot's form still suits its card, and its symbol has as many as when it was last dealt."""
    if role and spot.form not in roles.forms_by_role(deck, deck.by_id[spot.symbol])[role]:
        return False
    count = len(deck.by_id[spot.symbol].forms)
    dealt_symbols = deck.dealt_for.symbols if deck.dealt_for else ()
    count_before = next((dealt.forms for dealt in dealt_symbols if dealt.id == spot.symbol), count)
    return spot.form < count and count == count_before


def _waste(symbols: Sequence[Symbol]) -> np.ndarray:
    """Return how much room each symbol wastes. How full a card can be goes by the mean of this over its symbols."""
    waste = []
    for symbol in symbols:
        waste.append(np.log([form.raggedness for form in symbol.forms]).mean())
    return WASTE_WEIGHT * np.array(waste)


def _traits(symbols: Sequence[Symbol]) -> np.ndarray:
    """Return a row for each symbol, of what no card should have too much of.

    The columns are dullness, each hue, and being library art among the user's own.
    """
    traits = np.zeros((len(symbols), 1 + HUES + 1))
    has_own = any(symbol.origin == "own" for symbol in symbols)
    for row, symbol in zip(traits, symbols):
        row[hue_of(symbol)] = HUE_WEIGHT
        if has_own and symbol.origin != "own":
            row[-1] = LIBRARY_WEIGHT
    return traits
