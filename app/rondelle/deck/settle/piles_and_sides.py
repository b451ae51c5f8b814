"""Make dealt cards into word cards and picture cards: as two piles, or as the two sides of each card."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rondelle.deck import roles
from rondelle.deck.model import ROLES, Card, Deck, Role
from rondelle.designs import Design, piles

SMALLEST_PILE_SHARE = 1 / 3  # of the kept cards; if dropping cards by hand leaves a pile less, they are split anew


def with_roles(deck: Deck, cards: Sequence[Card], old_cards: Sequence[Card], seed: int) -> list[Card]:
    """Return the cards as the deck's piles or sides, each showing only the forms of its role. Reverses come last.

    `old_cards` are the fronts of the last deal, if that was on the same design.
    """
    if deck.settings.faces == "sides":
        cards = [*(replace(card, role="word") for card in cards), *map(_reverse_of, cards)]
    else:
        chosen = _choose_piles(deck, cards, old_cards, seed)
        cards = [replace(card, role=role) for card, role in zip(cards, chosen)]

    ids = {spot.symbol for card in cards for spot in card.spots}
    turns = {id: form_turns(deck, id) for id in ids}
    for index in sorted(range(len(cards)), key=lambda index: cards[index].dropped):  # kept cards have first choice
        card = cards[index]
        spots = tuple(spot._replace(form=next(turns[spot.symbol][card.role])) for spot in card.spots)
        cards[index] = replace(card, spots=spots)
    return cards


def form_turns(deck: Deck, id: int) -> dict[Role | None, Iterator[int]]:
    """Return for each role the indices of the symbol's forms, in turn and without end."""
    return {role: itertools.cycle(forms) for role, forms in roles.forms_by_role(deck, deck.by_id[id]).items()}


def _reverse_of(front: Card) -> Card:
    """Return the other side of a card. Each symbol has another size there, so that it is laid out differently."""
    count = len(front.spots)
    spots = tuple(spot._replace(rank=(spot.rank + count // 2) % count) for spot in front.spots)
    return Card(spots, front.dropped, role="picture", is_reverse=True)


def _choose_piles(deck: Deck, cards: Sequence[Card], old_cards: Sequence[Card], seed: int) -> list[Role]:
    """Return the pile of each card. The old piles stay, unless new ones would show more of the symbols' forms."""
    kept = [index for index, card in enumerate(cards) if not card.dropped]
    ids = sorted({spot.symbol for index in kept for spot in cards[index].spots})
    point_of = {id: point for point, id in enumerate(ids)}
    design = tuple(tuple(point_of[spot.symbol] for spot in cards[index].spots) for index in kept)
    forms = [roles.forms_by_role(deck, deck.by_id[id]) for id in ids]
    needs = [(len(each["word"]), len(each["picture"])) for each in forms]

    chosen = list(itertools.islice(itertools.cycle(ROLES), len(cards)))  # which the trimmed cards keep
    is_word = piles.split(design, needs, seed)
    if old_cards:
        chosen = [old.role or role for old, role in zip(old_cards, chosen)]
        was_word = [old_cards[index].role == "word" for index in kept]
        is_even_enough = min(was_word.count(True), was_word.count(False)) >= SMALLEST_PILE_SHARE * len(kept)
        if is_even_enough and piles.shortfall(design, needs, was_word) <= piles.shortfall(design, needs, is_word):
            is_word = was_word
    is_word = _with_every_word(deck, ids, design, is_word)
    for index, is_in_word_pile in zip(kept, is_word):
        chosen[index] = "word" if is_in_word_pile else "picture"
    return chosen


def _with_every_word(deck: Deck, ids: Sequence[int], design: Design, is_word: list[bool]) -> list[bool]:
    """Return the split; or its opposite, if only that gets each picture with several words onto a word card.

    With seven cards one symbol lies in one pile only, and the others' further words would win the room.
    """
    symbols = [deck.by_id[id] for id in ids]
    pictured = {point for point, symbol in enumerate(symbols) if symbol.picture_forms and len(symbol.words) > 1}
    on_word_cards = {point for card, is_in in zip(design, is_word) if is_in for point in card}
    on_picture_cards = {point for card, is_in in zip(design, is_word) if not is_in for point in card}
    if pictured <= on_picture_cards and not pictured <= on_word_cards:
        return [not is_in for is_in in is_word]
    return is_word
