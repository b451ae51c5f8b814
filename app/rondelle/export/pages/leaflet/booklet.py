"""Draw the leaflet's eight pages, upright and in the order in which they are read."""

from dataclasses import replace

from rondelle.base.geometry import rectangle
from rondelle.deck.model import Deck
from rondelle.export.drawing import Group, Item, Page, Shape, place_at
from rondelle.export.greyscale import apply_ink
from rondelle.export.pages import backs, class_sets, headings
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.leaflet import back_page, key_pages, opening, typography, ways
from rondelle.export.pages.leaflet.plan import Plan, make_plan
from rondelle.export.pages.leaflet.size import Size
from rondelle.export.text import PageText

NUMBER_ABOVE_EDGE = 3.2  # mm, on a page of the nominal size
LEAST_ZOOM_FOR_NUMBERS = 0.75  # a smaller page's foot has no room for legible ones


def draw_pages(deck: Deck) -> list[Page]:
    """Return the pages as they are once the leaflet is cut out and folded. Of class sets, they are the first one's."""
    plan = make_plan(deck)
    width, height = plan.size.width, plan.size.height
    pages = []
    for items in draw_with_bleed(deck, plan, class_sets.list_sets(deck.settings)[0]):
        trimmed = Group(tuple(items), clip=rectangle(0, 0, width, height))
        pages.append(Page(width, height, apply_ink(deck.settings, [trimmed])))
    return pages


def draw_with_bleed(deck: Deck, plan: Plan, class_set: ClassSet | None) -> list[list[Item]]:
    """Return what is on each page, from its top left corner. Colour reaches past all its edges by the bleed."""
    size = plan.size
    cover = backs.draw_cover(deck, size.width, size.height, size.bleed, class_set)
    if class_set:
        deck = replace(deck, settings=replace(deck.settings, back_colours=(class_set.colour,)))

    bodies = [
        *opening.draw(deck, size, plan.opening),
        *ways.draw(deck, size, plan.ways),
        *key_pages.draw(deck, size, plan.key),
    ]
    band = _draw_band(deck, size)
    inner = [[band, *body, *_draw_number(deck, size, number)] for number, body in enumerate(bodies, 2)]
    return [[place_at(size.width / 2, size.height / 2, [cover])], *inner, back_page.draw(deck, size, plan.credits)]


def _draw_band(deck: Deck, size: Size) -> Group:
    """Return the ornament at the head of a page.

    The heads of all the pages meet along the middle of the sheet. So a fold or a slit that strays shows no white.
    """
    bleed, height = size.bleed, size.band_height
    ground = Shape(
        rectangle(-bleed, -bleed, size.width + 2 * bleed, height + bleed), typography.colours_of(deck).ground
    )
    return Group((ground, place_at(size.width / 2, height / 2, [headings.draw_band(deck, size.width, height)])))


def _draw_number(deck: Deck, size: Size, number: int) -> list[Item]:
    if size.zoom < LEAST_ZOOM_FOR_NUMBERS:
        return []
    type_size = typography.SMALLEST_TYPE * max(size.zoom, 1)
    baseline = size.height - NUMBER_ABOVE_EDGE * size.zoom
    accent = typography.colours_of(deck).accent
    return [PageText(deck).draw_line(str(number), size.width / 2, baseline, type_size, "Bold", accent, "centre")]
