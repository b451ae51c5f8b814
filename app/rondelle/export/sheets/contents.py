"""Say what is on each page of a deck's PDF, so that the pages can be named and their printing explained."""

from typing import Literal

from rondelle.deck import roles
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Extra
from rondelle.export.sheets import document, imposition

# A "folded" page holds fronts and their backs.
Content = Literal["fronts", "backs", "folded", "blank"] | Extra


def list_contents(deck: Deck, with_extras: bool = True) -> list[Content]:
    """Return what each page holds, in order. The sheets of cards are only counted, but the extras are laid out."""
    contents = _list_card_pages(deck)
    if with_extras:
        contents += [name for name, _ in document.draw_extras(deck, len(contents))]
    return contents


def _list_card_pages(deck: Deck) -> list[Content]:
    settings = deck.settings
    sheets = imposition.count_sheets(deck)
    sides: list[Content] = ["fronts", "backs"]
    if not roles.has_backs(settings):
        sides = ["fronts"]
    elif settings.duplex == "fold":
        sides = ["folded"]
    if settings.duplex == "manual":
        return [side for side in sides for _ in range(sheets)]
    return sides * sheets
