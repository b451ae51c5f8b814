"""All of a deck's pages, in order: the sheets of cards, and then the extras."""

from collections.abc import Callable
from typing import Literal

from rondelle.deck import roles
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Extra
from rondelle.export.drawing import Page
from rondelle.export.pages import answers, backs, calibration, key, rules
from rondelle.export.pages.leaflet import sheet as leaflet_sheet
from rondelle.export.sheets import box, imposition
from rondelle.export.text import PageText

# In the order in which they are printed.
EXTRAS: dict[Extra, Callable[[Deck], list[Page]]] = {
    "calibration": calibration.draw_pages,
    "key": key.draw_pages,
    "rules": rules.draw_pages,
    "answers": answers.draw_pages,
    "leaflet": leaflet_sheet.draw_pages,
    "box": box.draw_pages,
}
# Each of their pages needs a sheet with nothing behind it. They come last, so no other page lands there.
CUT_OUT: tuple[Extra, ...] = ("leaflet", "box")


def is_two_sided(deck: Deck) -> bool:
    """Return whether the printer itself is to print on both sides of the paper."""
    settings = deck.settings
    return roles.has_backs(settings) and settings.duplex in ("long", "short") and not settings.paper.labels


def draw_pages(deck: Deck) -> list[Page]:
    """Return every page of the deck's PDF."""
    PageText(deck).require_a_font()
    return append_extras(deck, imposition.draw_pages(deck))


def append_extras(deck: Deck, earlier_pages: list[Page]) -> list[Page]:
    """Return the earlier pages followed by the deck's extras."""
    return [*earlier_pages, *(page for _, page in draw_extras(deck, len(earlier_pages)))]


def draw_extras(deck: Deck, earlier_count: int) -> list[tuple[Extra | Literal["blank"], Page]]:
    """Return the extra pages that follow so many others, by name. A blank one goes wherever one must start a sheet."""
    pages: list[tuple[Extra | Literal["blank"], Page]] = []
    for name, draw_extra in EXTRAS.items():
        if name not in deck.settings.extras:
            continue
        if name == "rules" and imposition.has_rules_card(deck.settings):
            continue
        for index, page in enumerate(draw_extra(deck)):
            is_cut_out = name in CUT_OUT and is_two_sided(deck)
            is_calibration_front = name == "calibration" and index == 0
            would_be_on_a_back = (earlier_count + len(pages)) % 2 == 1
            if would_be_on_a_back and (is_cut_out or is_calibration_front):
                pages.append(("blank", Page(page.width, page.height)))
            pages.append((name, page))
    return pages


def check(deck: Deck) -> None:
    """Raise what `draw_pages` would, without laying out every page."""
    PageText(deck).require_a_font()
    imposition.count_sheets(deck)
    if deck.settings.back == "picture":
        backs.draw_back(deck)
    if "box" in deck.settings.extras:
        box.check_fits(deck)
