"""See to it that what is written carries the credits of its pictures.

They belong in a sheet's footer, on the card of rules, the leaflet or the box. Those that none of these holds go along
the rim of a card.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rondelle.base.errors import RondelleError
from rondelle.base.messages import Hint
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Extra
from rondelle.export.drawing import Item, find_art
from rondelle.export.pages import box_art, rim
from rondelle.export.pages.rim import LEAST_INSET, Band, Gap, Rim
from rondelle.export.text import PageText
from rondelle.symbols.library.entries import BRIEF_CREDIT, CREDIT

MOST_LETTERS_ON_RULES = 300  # more would crowd out the ways to play

# In mm:
TYPE_SIZES = (rim.LARGEST_TYPE, 1.35)
SMALLEST_TYPE = 1.0
INSET_STEP = 0.25


class _Line(NamedTuple):
    """Words that have been given a place on the rim of a card."""

    number: int  # of the card
    band: Band
    gap: Gap
    words: str


def list_missing(deck: Deck, extras: Collection[Extra]) -> list[str]:
    """Return the credits that are printed neither on the leaflet nor on the box, if only these extras are written."""
    written = [extra for extra in deck.settings.extras if extra in extras]
    is_printed = "leaflet" in written or ("box" in written and _fits_on_the_box(deck))
    return [] if is_printed else deck.credits_of(deck.playing)


def fits_on_rules_card(deck: Deck) -> bool:
    """Return whether the deck has credits, and a card of the rules has room for them."""
    return 0 < len(deck.credit) <= MOST_LETTERS_ON_RULES


def keep_those_shown(deck: Deck, credits: Sequence[str], numbers: Collection[int], backs: Sequence[Item]) -> list[str]:
    """Return those of the credits whose pictures are on these cards, or on their backs."""
    on_cards = {spot.symbol for number, card in deck.printed if number in numbers for spot in card.spots}
    on_backs = {art for art, _ in find_art(backs)}
    symbols = []
    for symbol in deck.playing:
        arts = {part.art for form in symbol.forms for part in deck.as_printed(form).parts}
        if symbol.id in on_cards or arts & on_backs:
            symbols.append(symbol)
    shown = deck.credits_of(symbols)
    return [credit for credit in credits if credit in shown]


def draw_on_rims(deck: Deck, credits: Sequence[str], numbers: Collection[int]) -> dict[int, list[Item]]:
    """Return the credits along the rims of as few of these cards as will do, by the cards' numbers."""
    if not credits:
        return {}
    text = PageText(deck)
    phrases = [text.translate(credit.replace(CREDIT.template, BRIEF_CREDIT)) for credit in credits]
    rims = {number: Rim(deck, deck.kept[number - 1]) for number in numbers}

    items: dict[int, list[Item]] = {}
    for line in _lay_out(deck, phrases, rims):
        items.setdefault(line.number, []).append(rims[line.number].draw_line(line.words, line.band, line.gap))
    return items


def _fits_on_the_box(deck: Deck) -> bool:
    """Return whether the underside of the box has all of the credits. It has none unless the deck has a look."""
    if deck.settings.look == "none":
        return False
    text = PageText(deck)
    room = box_art.UNDERSIDE_WIDTH - 2 * box_art.UNDERSIDE_MARGIN
    lines = text.wrap_within(text.credit, box_art.MOST_CREDIT_LINES + 1, box_art.CREDIT_SIZE, room)
    return len(lines) <= box_art.MOST_CREDIT_LINES


def _lay_out(deck: Deck, phrases: Sequence[str], rims: Mapping[int, Rim]) -> list[_Line]:
    """Return the best lines that hold all the phrases: on one card if they can be, and whole if they can be."""
    text = PageText(deck)
    whole = [f"{phrase}. " for phrase in phrases]
    in_words = [segment.text for phrase in whole for segment in text.split(phrase)]
    all_together = [list(rims)]
    # What is set, on which cards, and how large.
    attempts = (
        (whole, [[number] for number in rims], TYPE_SIZES),
        (whole, all_together, TYPE_SIZES),
        (whole, all_together, [SMALLEST_TYPE]),
        (in_words, all_together, TYPE_SIZES),
        (in_words, all_together, [SMALLEST_TYPE]),
    )
    for pieces, choices, sizes in attempts:
        ems = [text.measure(piece, 1) for piece in pieces]
        for band in _list_bands(deck, sizes):
            gaps = {number: each.list_gaps(band) for number, each in rims.items()}
            for numbers in choices:
                places = [(number, gap) for number in sorted(numbers) for gap in gaps[number]]
                if pieces is whole:  # which may be read in any order
                    places.sort(key=lambda place: (place[0], -place[1].lowness))
                lines = _fill(pieces, ems, band, places)
                if lines:
                    return lines
    raise RondelleError(
        "These cards have no room along their rims for the credits of their pictures.",
        "Give them a wider margin{how}.",
        how=Hint("margin"),
    )


def _list_bands(deck: Deck, sizes: Sequence[float]) -> list[Band]:
    """Return where small print may lie, the best first: in the safe zone, and then ever nearer to the cut."""
    insets = [*np.arange(rim.safe_inset(deck.settings), LEAST_INSET, -INSET_STEP).tolist(), LEAST_INSET]
    return [Band(inset, size) for inset in insets for size in sizes]


def _fill(pieces: Sequence[str], ems: Sequence[float], band: Band, places: Sequence[tuple[int, Gap]]) -> list[_Line]:
    """Return the pieces in order, as many to each gap as it holds; or no lines at all if some are left over."""
    lines = []
    done = 0
    for number, gap in places:
        ends = np.cumsum(ems[done:]) * band.type_size
        count = int((ends <= gap.length).sum())
        if count:
            words = "".join(pieces[done : done + count])
            lines.append(_Line(number, band, gap, words.rstrip().removesuffix(".")))
            done += count
        if done == len(pieces):
            return lines
    return []
