"""Share out the leaflet's six inner pages among the opening, the ways to play and the key."""

import itertools
from typing import NamedTuple

from rondelle.deck.model import Deck
from rondelle.export.pages.leaflet import back_page, key_pages, opening, size, ways
from rondelle.export.pages.leaflet.typography import COMFORTABLE_TYPE, SMALLEST_TYPE

INNER_PAGES = 6
COMFORTABLE_RADIUS = 3.8  # mm, of a picture in the key
MOST_PAGES_WORTH_FILLING = 3  # with the ways to play; a fourth has one way alone, so it is only for when they need it


class Plan(NamedTuple):
    """How each part of the leaflet is set."""

    size: size.Size
    opening: opening.Opening
    ways: ways.Ways
    key: key_pages.Key
    credits: back_page.Credits

    @property
    def smallest_type(self) -> float:
        """The size of the smallest text on the inner pages. The key's pictures shrink in step with its type."""
        return min(self.opening.smallest_type, self.ways.type_size, self.key.type_size)


def make_plan(deck: Deck) -> Plan:
    """Return the best of all the ways to fill the pages."""
    page = size.measure(deck)
    credits = back_page.fit_credits(deck, page)
    layouts = itertools.product(
        opening.list_layouts(deck, page), ways.list_layouts(deck, page), key_pages.list_layouts(deck, page)
    )
    plans = [Plan(page, *parts, credits) for parts in layouts if sum(part.pages for part in parts) == INNER_PAGES]
    return max(plans, key=_merit)


def _merit(plan: Plan) -> tuple[float, ...]:
    """Return what makes a plan good, with what matters most first."""
    legibility = min(plan.smallest_type / SMALLEST_TYPE, 1)
    comfort = min(
        plan.opening.smallest_type / COMFORTABLE_TYPE,
        plan.ways.type_size / COMFORTABLE_TYPE,
        plan.key.radius / COMFORTABLE_RADIUS,
    )
    return (
        round(legibility, 3),
        plan.ways.is_in_full,
        plan.key.has_names,
        min(comfort, 1),
        plan.ways.pages <= MOST_PAGES_WORTH_FILLING,
        plan.opening.pages,  # a dedication deserves a page of its own
        plan.ways.type_size,
        plan.key.radius,
    )
