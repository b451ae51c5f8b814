"""Draw each card as a page of its own, whatever the deck's paper: for images, and for a print shop."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rondelle.deck.model import Deck
from rondelle.deck.settings.options import CutStyle
from rondelle.export.drawing import Page
from rondelle.export.pages import class_sets
from rondelle.export.sheets import imposition, marks
from rondelle.export.sheets.sheet_grid import sheet_for
from rondelle.export.text import PageText


class CardPages(NamedTuple):
    """The pages of one class set."""

    prefix: str  # for the names of its files
    fronts: dict[str, Page]  # by name, such as "card-07" or "rules"
    back: Page | None


def draw_pages(deck: Deck, cut: CutStyle = "none") -> Iterator[CardPages]:
    """Yield each class set's cards, with their bleed.

    Of the ways to show the cut, only a spot colour is kept, since any other would be printed on the card.
    """
    if deck.settings.paper.card:
        sheet_for(deck.settings)  # refuses a card that is not the shop's
    settings = deck.settings.changed(paper="card", cut="spot" if cut == "spot" else "none", duplex="long", copies=1)
    deck = replace(deck, settings=settings)
    PageText(deck).require_a_font()
    sheet = sheet_for(settings)
    back_of_set = imposition.draw_backs(deck)
    batches = imposition.make_batches(deck, sheet)

    for class_set in class_sets.list_sets(settings):
        fronts = {}
        for batch in batches:
            if batch.class_set == class_set:
                items = [*imposition.draw_fronts(deck, sheet, batch), *marks.draw_cuts(settings, sheet.slots)]
                fronts[_name_of(deck, batch.fronts[0])] = imposition.make_page(settings, sheet, items)
        back = None
        if back_of_set:
            items = imposition.place_backs(settings, sheet, sheet.slots, back_of_set[class_set])
            back = imposition.make_page(settings, sheet, items)
        prefix = f"set-{class_set.letter}-" if class_set else ""
        yield CardPages(prefix, fronts, back)


def _name_of(deck: Deck, front: imposition.Front) -> str:
    """Return a name for the front's file, with its number padded so that the files sort in order."""
    if not front.number:
        return "rules"
    digits = max(2, len(str(len(deck.kept))))
    return f"card-{front.number:0{digits}}"
