"""The leaflet's key: every playing symbol, in rows. They form a grid, in which a wide entry pushes its neighbours aside."""

import math
import statistics
from collections.abc import Iterator
from typing import NamedTuple

from rondelle.deck.model import Deck
from rondelle.export.drawing import Item
from rondelle.export.pages import form_rows, key
from rondelle.export.pages.leaflet import key_entries, typography
from rondelle.export.pages.leaflet.key_entries import Entry
from rondelle.export.pages.leaflet.size import Size
from rondelle.export.pages.leaflet.typography import SMALLEST_TYPE

MOST_PAGES = 4

# In mm:
SMALLEST_RADIUS = 2.5  # at which a picture can be made out. The type is then at its smallest too.
LARGEST_RADIUS = 13.0  # on a page of the nominal size, as are the next two
LARGEST_NAME = 3.4
LARGEST_WORD = 7.0

NAME_SHARE = 0.42  # of a picture's radius
# In ems:
GAP_ACROSS = 0.55
GAP_DOWN = 0.35
GAP_BETWEEN_WORDS = 0.9  # both ways, where there are no pictures to tell the entries apart
MOST_SPREAD = 0.5  # of a row's height, that is added to fill the page


class Row(NamedTuple):
    """Some entries side by side."""

    entries: list[Entry]
    widths: list[float]  # that each needs, with its gap
    height: float  # with its gap


class Key(NamedTuple):
    """The key, set for so many pages."""

    pages: int
    has_names: bool  # or else some were left off, for want of room
    radius: float  # of a picture
    type_size: float
    columns: int
    rows: list[Row]


def list_layouts(deck: Deck, size: Size) -> Iterator[Key]:
    """Yield the key with its names and without, as large as it fits each number of pages."""
    named = key_entries.list_entries(deck)
    yield from _fit(size, named, has_names=True)
    if any(entry.name for entry in named):
        yield from _fit(size, [entry._replace(name=[]) for entry in named], has_names=False)


def draw(deck: Deck, size: Size, layout: Key) -> list[list[Item]]:
    """Return what is on each page, with the rows spread over its height."""
    body = size.body
    heights = _heights(size, layout.rows)
    pages = []
    for share in typography.share_out(heights, layout.pages):
        rows = layout.rows[share.start : share.stop]
        spare = body.height - sum(heights[index] for index in share)
        spread = min(spare / len(rows), MOST_SPREAD * max(row.height for row in rows))
        top = body.top + (spare - spread * (len(rows) - 1)) / 2
        items: list[Item] = []
        if share.start == 0:
            items.append(typography.draw_page_heading(deck, size, key.HEADING, body.top))
            top += typography.heading_height(size)
        for row in rows:
            items += _draw_row(deck, size, layout, row, top)
            top += row.height + spread
        pages.append(items)
    return pages


def _fit(size: Size, entries: list[Entry], has_names: bool) -> Iterator[Key]:
    """Yield the largest key for each number of pages, from the most pages to the fewest."""
    pages = MOST_PAGES
    for step in typography.type_sizes(LARGEST_RADIUS * size.zoom * SMALLEST_TYPE / SMALLEST_RADIUS):
        layout = _lay_out(size, entries, has_names, radius=step / SMALLEST_TYPE * SMALLEST_RADIUS)
        if max(max(row.widths) for row in layout.rows) > size.body.width:
            continue
        needed = typography.count_pages(_heights(size, layout.rows), size.body.height)
        while needed <= pages:
            if pages <= len(layout.rows):
                yield layout._replace(pages=pages)
            pages -= 1
        if not pages:
            return


def _lay_out(size: Size, entries: list[Entry], has_names: bool, radius: float) -> Key:
    """Return the rows for pictures of this radius. How many pages they take is left open."""
    zoom = max(size.zoom, 1)
    in_step_with_radius = radius / SMALLEST_RADIUS * SMALLEST_TYPE
    if 2 * sum(bool(entry.pictures) for entry in entries) >= len(entries):
        type_size = min(max(NAME_SHARE * radius, SMALLEST_TYPE), in_step_with_radius, LARGEST_NAME * zoom)
        across, down = GAP_ACROSS * type_size, GAP_DOWN * type_size
        usual_width = statistics.median_low(entry.width(radius, 0) for entry in entries if entry.pictures)
    else:
        type_size = min(in_step_with_radius, LARGEST_WORD * zoom)
        across = down = GAP_BETWEEN_WORDS * type_size
        usual_width = statistics.quantiles([entry.width(radius, type_size) for entry in entries], n=5)[-1]
    columns = max(math.floor(size.body.width / (usual_width + across)), 1)

    rows = [Row([], [], 0.0)]
    for entry in entries:
        own_radius = _radius_of(entry, radius, size)
        width = entry.width(own_radius, type_size) + across
        if rows[-1].entries and (len(rows[-1].entries) == columns or sum(rows[-1].widths) + width > size.body.width):
            rows.append(Row([], [], 0.0))
        row = rows[-1]
        height = max(row.height, entry.height(radius, type_size) + down)
        rows[-1] = Row([*row.entries, entry], [*row.widths, width], height)
    return Key(0, has_names, radius, type_size, columns, rows)


def _radius_of(entry: Entry, radius: float, size: Size) -> float:
    """Return the radius of an entry's pictures. A great many shrink to fit a row, and leave the others as they are."""
    return min(radius, size.body.width / (2 * form_rows.HALF_PITCH * (len(entry.pictures) + 0.5)))


def _heights(size: Size, rows: list[Row]) -> list[float]:
    """Return the rows' heights. The heading goes with the first."""
    first, *others = (row.height for row in rows)
    return [typography.heading_height(size) + first, *others]


def _draw_row(deck: Deck, size: Size, layout: Key, row: Row, top: float) -> list[Item]:
    """Return a row about the middle of the page. Its cells are equal, unless an entry needs more."""
    cell = size.body.width / max(len(each.entries) for each in layout.rows)
    if row is not layout.rows[-1]:
        cell = size.body.width / len(row.entries)
    cell = next(each for each in typography.shrinking(cell) if _fits(row, each, size.body.width))
    widths = [max(width, cell) for width in row.widths]

    has_pictures = any(entry.pictures for entry in row.entries)
    left = (size.width - sum(widths)) / 2
    items: list[Item] = []
    for entry, width in zip(row.entries, widths):
        radius = _radius_of(entry, layout.radius, size)
        drop = 0.0
        if has_pictures and not entry.pictures:  # a word stands level with the pictures beside it
            drop = max(layout.radius - entry.height(0, layout.type_size) / 2, 0)
        items += key_entries.draw(deck, entry, left + width / 2, top + drop, radius, layout.type_size)
        left += width
    return items


def _fits(row: Row, cell: float, room: float) -> bool:
    return sum(max(width, cell) for width in row.widths) <= room + 1e-6
