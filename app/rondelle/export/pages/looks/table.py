"""The looks, by the names that the setting `look` has for them."""

from rondelle.deck.model import Deck
from rondelle.deck.settings.options import LookName
from rondelle.export.pages.looks.designs import (
    baby,
    birthday,
    christmas,
    classroom,
    elegant,
    holiday,
    photo,
    scrapbook,
    space,
    wedding,
    wreath,
)
from rondelle.export.pages.looks.model import Look

BY_NAME: dict[LookName, Look] = {
    "birthday": birthday.LOOK,
    "christmas": christmas.LOOK,
    "wedding": wedding.LOOK,
    "baby": baby.LOOK,
    "classroom": classroom.LOOK,
    "elegant": elegant.LOOK,
    "space": space.LOOK,
    "holiday": holiday.LOOK,
    "wreath": wreath.LOOK,
    "scrapbook": scrapbook.LOOK,
    "photo": photo.LOOK,
}


def look_of(deck: Deck) -> Look:
    """Return the look of a deck that has one."""
    return BY_NAME[deck.settings.look]


def font_of(deck: Deck) -> str:
    """Return the font of the deck's title: the user's choice, or its look's own."""
    return deck.settings.title_font or look_of(deck).font
