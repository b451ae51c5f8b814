"""The rules in brief, as a card: in the largest type that fits, each line as long as the circle lets it be."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.colours import WHITE
from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.export.drawing import INK, Group, place_at
from rondelle.export.pages import cards, headings
from rondelle.export.pages.back_style import style_for
from rondelle.export.pages.rules_text import HEADING, describe_game
from rondelle.export.pages.rules_ways import WayToPlay, ways_to_play
from rondelle.export.text import PageText, Segment

# In mm:
RADIUS = 38.0  # the text is laid out in this circle, which is then scaled to lie within the card's margin
CLEARANCE = 1.5  # from that margin
LEAST_MARGIN = 2
LARGEST_TYPE = 3.0
SMALLEST_BESIDE_CREDIT = 1.85  # below which a way to play is left off
LEGIBLE_TYPE = 2.21  # on the card itself: a little over 6 points
TOP_STEP = 0.25  # between the heights that are tried for the top of the text
TOPS_TRIED = 60
MOST_IMBALANCE = 0.5  # between the room above the text and the room below it

# In ems:
HEADING_SIZE = 1.9
NAME_SIZE = 1.2
ABOVE_NAME = 0.55
TIGHT_NAME_SIZE = 1.1  # where there are more ways than usual
TIGHT_ABOVE_NAME = 0.35
LEADING = 1.22
ASCENT = 0.75
DESCENT = 0.2

USUAL_WAYS = 5
SHRINK_STEP = 0.98
BALANCED_BELOW = 1.8  # lines' worth of text, below which a paragraph is broken into two of like length
BALANCED_WITHIN = 0.7  # radii from the middle; further out the circle narrows too quickly
LICENCE = "CC BY-SA 4.0"


class _Paragraph(NamedTuple):
    """A paragraph to be laid out. One in the weight "Black" is a heading, and must stay on one line."""

    segments: list[Segment]
    weight: str
    size: float  # in ems
    space_above: float  # in ems


class _Line(NamedTuple):
    words: str
    baseline: float
    size: float
    weight: str


def draw(deck: Deck, has_credit: bool = False) -> Group:
    """Return the text of the rules card, with the origin at its middle."""
    settings = deck.settings
    text = PageText(deck)
    if cards.is_dark(settings.card_colour):
        ink = accent = WHITE
    else:
        ink = INK
        accent = style_for(deck).accent

    heading, *lines = _choose_lines(deck, text, has_credit)
    room = text.measure(heading.words, heading.size, heading.weight)
    items = [headings.draw_heading(deck, heading.words, 0, heading.baseline, heading.size, accent, "centre", room)]
    for line in lines:
        colour = ink if line.weight == "Regular" else accent
        items.append(text.draw_line(line.words, 0, line.baseline, line.size, line.weight, colour, "centre"))
    return place_at(0, 0, items, _zoom_of(deck))


def _zoom_of(deck: Deck) -> float:
    """Return the scale from the circle in which the text is laid out to the card."""
    usable_radius = deck.settings.diameter / 2 - max(deck.settings.margin, LEAST_MARGIN)
    return usable_radius / (RADIUS + CLEARANCE)


def _choose_lines(deck: Deck, text: PageText, has_credit: bool) -> list[_Line]:
    """Return the lines for all the ways to play if those are legible, and otherwise for the usual ones.

    A long credit is never cut: further ways make room for it.
    """
    ways = ways_to_play(deck)
    lines = _lay_out_largest(_list_paragraphs(deck, text, ways, has_credit), LEGIBLE_TYPE / _zoom_of(deck))
    count = USUAL_WAYS
    while not lines:
        smallest = SMALLEST_BESIDE_CREDIT if has_credit and count else 0.0
        lines = _lay_out_largest(_list_paragraphs(deck, text, ways[:count], has_credit), smallest)
        count -= 1
    return lines


def _list_paragraphs(deck: Deck, text: PageText, ways: Sequence[WayToPlay], has_credit: bool) -> list[_Paragraph]:
    """Return what the card says, from top to bottom."""
    paragraphs = []

    def add(words: Message | str, weight: str = "Regular", size: float = 1.0, space_above: float = 0.0) -> None:
        if words:
            paragraphs.append(_Paragraph(text.split(words, weight), weight, size, space_above))

    add(HEADING, "Black", HEADING_SIZE)
    add(deck.settings.dedication, "Bold", space_above=0.3)
    add(describe_game(deck), space_above=0.5)
    name_size, above_name = (TIGHT_NAME_SIZE, TIGHT_ABOVE_NAME) if len(ways) > USUAL_WAYS else (NAME_SIZE, ABOVE_NAME)
    for way in ways:
        add(way.name, "Black", name_size, above_name)
        add(way.in_brief)
    if has_credit:
        authors = text.credit.removesuffix(LICENCE)
        add(authors.strip(" ,、"), space_above=1.1)
        add(text.credit.removeprefix(authors))  # on a line of its own, so that its name is not broken
    return paragraphs


def _lay_out_largest(paragraphs: list[_Paragraph], smallest_type: float) -> list[_Line]:
    """Return the lines in the largest type at which they fit, or none if that would be too small."""
    type_size = LARGEST_TYPE
    while type_size >= smallest_type:
        lines = _lay_out_centred(paragraphs, type_size)
        if lines:
            return lines
        type_size *= SHRINK_STEP
    return []


def _lay_out_centred(paragraphs: list[_Paragraph], type_size: float) -> list[_Line]:
    """Return the lines with as much room above as below them, or none if that cannot be had at this size."""
    best: list[_Line] = []
    least_imbalance = math.inf
    for step in range(TOPS_TRIED):
        top = step * TOP_STEP - RADIUS
        lines = _lay_out_from(top, paragraphs, type_size)
        if not lines:
            continue
        imbalance = abs(top + lines[-1].baseline + 0.1 * type_size)
        if imbalance <= least_imbalance:
            best = lines
            least_imbalance = imbalance
    is_last_resort = type_size < LARGEST_TYPE / 2
    if least_imbalance < MOST_IMBALANCE or is_last_resort:
        return best
    return []


def _lay_out_from(top: float, paragraphs: list[_Paragraph], type_size: float) -> list[_Line]:
    """Return the lines from `top` down, or none if they do not fit in the circle."""
    lines = []
    baseline = top - (LEADING - ASCENT) * HEADING_SIZE * type_size
    for paragraph in paragraphs:
        baseline += paragraph.space_above * type_size
        size = paragraph.size * type_size
        remaining = paragraph.segments
        while remaining:
            baseline += LEADING * size
            count = _count_segments_on_line(remaining, baseline, size, may_break=paragraph.weight != "Black")
            if not count:
                return []
            words = "".join(segment.text for segment in remaining[:count])
            lines.append(_Line(words, baseline, size, paragraph.weight))
            remaining = remaining[count:]
    return lines


def _count_segments_on_line(segments: list[Segment], baseline: float, size: float, may_break: bool) -> int:
    """Return how many of the segments go on the line at this baseline; 0 if it cannot be set there."""
    farthest_y = max(abs(baseline - ASCENT * size), baseline + DESCENT * size)
    room = 2 * math.sqrt(max(RADIUS**2 - farthest_y**2, 0))
    ends = list(itertools.accumulate(segment.ems * size for segment in segments))
    count = sum(end <= room for end in ends)
    if count == len(segments):
        return count
    if not may_break:
        return 0

    total_width = ends[-1]
    if total_width < BALANCED_BELOW * room and abs(baseline) < BALANCED_WITHIN * RADIUS:
        just_over_half = 1 + sum(end < total_width / 2 for end in ends)
        return min(count, just_over_half)
    return count
