"""Draw a look as a strip, for a wall of the box or the head of a page. The origin is its middle."""

import itertools
import math

from rondelle.base.geometry import rectangle
from rondelle.deck.back.portrait import STICKER_LOOKS
from rondelle.deck.model import Deck
from rondelle.export.drawing import Group, Item, Shape, find_art
from rondelle.export.pages import titles
from rondelle.export.pages.class_sets import ClassSet
from rondelle.export.pages.looks import stickers
from rondelle.export.pages.looks.arrange import put
from rondelle.export.pages.looks.lettering import DisplayText
from rondelle.export.pages.looks.model import TitleRoom
from rondelle.export.pages.looks.outlines import printed_ground, save_ink
from rondelle.export.pages.looks.palette import ink_on, palette_for
from rondelle.export.pages.looks.table import look_of

# In mm:
LARGEST_MOTIF_RADIUS = 6.5
LARGEST_TYPE = 12.0
TALLEST_TITLE = 15.0
END_CLEARANCE = 3.0

MOTIF_SHARE = 0.68  # of the strip's height
TITLE_SHARE = 0.68
PITCH = 2.1  # between motifs, in their radii


def draw_strip(
    deck: Deck, length: float, height: float, class_set: ClassSet | None = None, has_title: bool = False, gap: float = 0
) -> Group:
    """Return a row of the look's motifs on its background. The title, or else a gap of this width, is in the middle."""
    settings = deck.settings
    palette = palette_for(deck, class_set)
    background = printed_ground(settings, palette.background)
    items: list[Item] = [Shape(rectangle(-length / 2, -height / 2, length, height), background)]
    half_length = length / 2 - END_CLEARANCE
    if has_title:
        room = TitleRoom(0, half_length, min(TITLE_SHARE * height, TALLEST_TITLE) / 2, LARGEST_TYPE, is_round=False)
        title = DisplayText(deck, titles.title_of(deck)).draw_in(room, ink_on(background, palette))
        items += title
        gap = max(width for _, width in find_art(title)) + 2 * END_CLEARANCE

    radius = min(MOTIF_SHARE * height / 2, LARGEST_MOTIF_RADIUS)
    places = _places(half_length, gap, PITCH * radius)
    look = look_of(deck)
    motifs = look.motifs(palette)
    if settings.look in STICKER_LOOKS and not has_title:
        best = stickers.draw_best(deck, len(places))
        row = [put(each, x, radius) for x, each in zip(places, itertools.cycle(best))]
    else:
        from_middle = sorted(set(map(abs, places)))
        by_distance = dict(zip(from_middle, itertools.cycle(motifs)))
        row = [put(by_distance[abs(x)], x, radius) for x in places]
    return Group((*items, *save_ink(settings, row, 1)))


def _places(half_length: float, gap: float, pitch: float) -> list[float]:
    """Return where whole motifs fit, the same on both sides of the middle."""
    if not gap:
        count = math.floor(half_length / pitch - 0.5)
        return [index * pitch for index in range(-count, count + 1)]
    span = half_length - gap / 2
    count = max(math.floor(span / pitch), 0)
    right = [gap / 2 + (index + 0.5) * span / count for index in range(count)]
    return [*(-x for x in reversed(right)), *right]
