"""Draw each card as a page of its own, whatever the deck's paper: for images, and for a print shop."""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from rondelle.deck.model import Deck
from rondelle.deck.settings.options import CutStyle, Extra
from rondelle.export.drawing import Page
from rondelle.export.pages import class_sets
from rondelle.export.sheets import credits, imposition, marks
from rondelle.export.sheets.sheet_grid import sheet_for
from rondelle.export.text import PageText

_PILE_PREFIXES = {None: "", "word": "pile-1-", "picture": "pile-2-"}


class CardPages(NamedTuple):
    """The pages of one class set, or of one pile in it."""

    prefix: str  # for the names of its files
    fronts: dict[str, Page]  # by name, such as "card-07" or "rules"
    back: Page | None  # that they all share
    reverses: dict[str, Page]  # of two-sided cards, by the names of their fronts


def as_single_cards(deck: Deck, cut: CutStyle = "none") -> Deck:
    """Return the deck, set to give each card a page. A shop's template stays, for its safe zone.

    Of the ways to show the cut, only a spot colour is kept, since any other would be printed on the card.
    """
    settings = deck.settings.changed(cut="spot" if cut == "spot" else "none", duplex="long", copies=1, spares=False)
    if settings.paper.size:
        settings = settings.changed(paper="card")
    return replace(deck, settings=settings)


def draw_pages(deck: Deck, cut: CutStyle = "none", extras: Collection[Extra] = ()) -> Iterator[CardPages]:
    """Yield each class set's cards, with their bleed, a pile at a time. `extras` are those that come with them."""
    deck = as_single_cards(deck, cut)
    settings = deck.settings
    PageText(deck).require_a_font()
    sheet = sheet_for(settings)
    batches = imposition.add_credits(deck, imposition.make_batches(deck, sheet), credits.list_missing(deck, extras))
    with_backs = list(zip(batches, imposition.draw_behind(deck, batches)))

    for class_set, pile in itertools.product(class_sets.list_sets(settings), imposition.list_piles(settings)):
        fronts = {}
        backs: dict[str, Page] = {}
        for batch, behind in with_backs:
            if (batch.class_set, batch.fronts[0].pile) != (class_set, pile):
                continue
            name = _name_of(deck, batch.fronts[0])
            items = [*imposition.draw_fronts(deck, sheet, batch), *marks.draw_cuts(settings, sheet.slots)]
            fronts[name] = imposition.make_page(settings, sheet, items)
            if behind and (settings.faces == "sides" or not backs):
                items = imposition.place_backs(settings, sheet, sheet.slots, behind)
                backs[name] = imposition.make_page(settings, sheet, items)
        prefix = (f"set-{class_set.letter}-" if class_set else "") + _PILE_PREFIXES[pile]
        if settings.faces == "sides":
            yield CardPages(prefix, fronts, None, backs)
        elif fronts:  # the cards that were chosen may all be of the other pile
            yield CardPages(prefix, fronts, next(iter(backs.values()), None), {})


def _name_of(deck: Deck, front: imposition.Front) -> str:
    """Return a name for the front's file, with its number padded so that the files sort in order."""
    if not front.number:
        return "rules"
    digits = max(2, len(str(len(deck.kept))))
    return f"card-{front.number:0{digits}}"
