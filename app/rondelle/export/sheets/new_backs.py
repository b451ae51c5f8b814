"""Draw the backs alone, for cards whose fronts have been printed already."""

from dataclasses import replace

from rondelle.deck.model import Deck
from rondelle.export.drawing import Page
from rondelle.export.sheets import footers, imposition, single_cards
from rondelle.export.sheets.sheet_grid import sheet_for


def turned_by_hand(deck: Deck) -> Deck:
    """Return the deck, set for sheets that go through the printer a second time."""
    return replace(deck, settings=deck.settings.changed(duplex="manual"))


def draw_sheets(deck: Deck) -> list[Page]:
    """Return the backs of each sheet, with a footer that says which sheet they go behind."""
    deck = turned_by_hand(deck)
    settings = deck.settings
    sheet = sheet_for(settings)
    batches = imposition.make_batches(deck, sheet)
    taken = [imposition.slot_behind(settings, sheet, slot) for slot in sheet.slots]
    small_print, _ = footers.draw_footers(deck, sheet, taken, [batch.name_in(deck) for batch in batches])
    pages = []
    for batch, behind, footer in zip(batches, imposition.draw_behind(deck, batches), small_print):
        backs = imposition.place_backs_behind(settings, sheet, batch.slots_on(sheet), behind)
        pages.append(imposition.make_page(settings, sheet, [backs, *footer]))
    return pages


def draw_named_pages(deck: Deck) -> dict[str, Page]:
    """Return each different back as a page of its own, by the name of its file."""
    return {f"{pages.prefix}back": pages.back for pages in single_cards.draw_pages(deck) if pages.back}
