"""Each card as a page of its own, whatever the deck's paper."""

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


class Singles(NamedTuple):
    """Of one class set."""

    prefix: str  # for the names of its files
    fronts: dict[str, Page]
    back: Page | None


def pages(deck: Deck, cut: CutStyle = "none") -> Iterator[Singles]:
    """With their bleed. Of the ways to show the cut, only a spot colour is not printed, and so kept."""
    if deck.settings.paper.card:
        sheet_for(deck.settings)  # refuses a card that is not the shop's
    settings = deck.settings.changed(paper="card", cut="spot" if cut == "spot" else "none", duplex="long", copies=1)
    deck = replace(deck, settings=settings)
    PageText(deck).require_a_font()
    sheet, digits, designs = sheet_for(settings), max(2, len(str(len(deck.kept)))), imposition.back_designs(deck)
    batches = imposition.batches(deck, sheet)
    for class_set in class_sets.every(settings):
        fronts = {}
        for batch in (batch for batch in batches if batch.class_set == class_set):
            items = [*imposition.front_items(deck, sheet, batch), *marks.cuts(settings, sheet.slots)]
            number = batch.cards[0].number
            fronts[f"card-{number:0{digits}}" if number else "rules"] = imposition.page(settings, sheet, items)
        back = designs and imposition.page(
            settings, sheet, imposition.back_items(settings, sheet, sheet.slots, designs[class_set])
        )
        yield Singles(f"set-{class_set.letter}-" if class_set else "", fronts, back or None)
