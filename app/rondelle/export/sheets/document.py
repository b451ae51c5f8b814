"""All of a deck's pages, in order."""

from rondelle.deck.model import Deck
from rondelle.export.drawing import Page
from rondelle.export.pages import answers, backs, box, calibration, key, rules
from rondelle.export.sheets import imposition
from rondelle.export.text import PageText

_EXTRAS = {"calibration": calibration, "key": key, "rules": rules, "answers": answers, "box": box}


def is_two_sided(deck: Deck) -> bool:
    settings = deck.settings
    return settings.back != "none" and settings.duplex in ("long", "short") and not settings.paper.labels


def pages(deck: Deck) -> list[Page]:
    PageText(deck).require_a_font()
    return with_extras(deck, imposition.pages(deck))


def with_extras(deck: Deck, before: list[Page]) -> list[Page]:
    result = list(before)
    for name, extra in _EXTRAS.items():
        if name not in deck.settings.extras or (name == "rules" and imposition.has_rules_card(deck.settings)):
            continue
        for n, page in enumerate(extra.pages(deck)):
            starts_a_sheet = (name == "box" and is_two_sided(deck)) or (name == "calibration" and n == 0)
            if starts_a_sheet and len(result) % 2:
                result.append(Page(page.width, page.height))
            result.append(page)
    return result


def check(deck: Deck) -> None:
    """Raise what `pages` would, without laying out every page."""
    PageText(deck).require_a_font()
    imposition.count_sheets(deck)
    if deck.settings.back == "picture":
        backs.draw_back(deck)
    if "box" in deck.settings.extras:
        box.check(deck)
