"""Break a title into lines where a reader would, and draw it as large as its room allows."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rondelle.base.messages import Message
from rondelle.base.text import without_emoji
from rondelle.deck.model import Deck
from rondelle.export.drawing import Item
from rondelle.export.text import PageText, Segment, page_font

DEFAULT_TITLE = Message("Find the match")
WEIGHT = "Black"
MOST_LINES_IN_CIRCLE = 5
MOST_LINES_IN_BAND = 3
MOST_BREAKS_TRIED = 14

# In ems:
LINE_PITCH = 1.08
HALF_LINE_HEIGHT = 0.4
BASELINE_BELOW_MIDDLE = 0.3
LITTLE_WORD = 1.75

CIRCLE_FILL = 0.8  # the share of a circle's radius that the title reaches
LARGEST_TYPE_IN_CIRCLE = 0.55  # as a share of its radius
LARGEST_TYPE_IN_BAND = 0.68  # as a share of its height

# A way to break the title scores its type size, times these for each thing that makes it harder to read:
PENALTY_PER_LINE = 0.92
PENALTY_FOR_LONE_LITTLE_WORD = 0.7
PENALTY_FOR_BREAK_WITHOUT_PUNCTUATION = 0.97

# Returns the largest type size at which lines of these widths, in ems, fit.
FitType = Callable[[Sequence[float]], float]


class _Line(NamedTuple):
    words: str
    ems: float  # its width


def title_of(deck: Deck) -> str:
    """Return the title to print: the user's, or the default one in the deck's language."""
    return without_emoji(deck.settings.title) or PageText(deck).translate(DEFAULT_TITLE)


def break_into_lines(segments: list[Segment], most_lines: int, fit_type: FitType) -> list[str]:
    """Return the lines of the way to break a title that scores best."""
    return [line.words for line in _best_lines(segments, most_lines, fit_type)]


def draw_in_circle(text: PageText, title: str, radius: float, colour: str) -> list[Item]:
    """Return the title within a circle about the origin."""

    def fit_type(widths: Sequence[float]) -> float:
        corner_distances = []
        for index, width in enumerate(widths):
            outer_edge = abs(_line_offset(index, len(widths))) + HALF_LINE_HEIGHT
            corner_distances.append(math.hypot(width / 2, outer_edge))
        return min(CIRCLE_FILL * radius / max(corner_distances), LARGEST_TYPE_IN_CIRCLE * radius)

    return _draw(text, title, fit_type, MOST_LINES_IN_CIRCLE, 0.0, colour)


def draw_in_band(
    text: PageText, title: str, middle: float, height: float, room_at: Callable[[float], float], colour: str
) -> list[Item]:
    """Return the title within a level band about (0, `middle`). `room_at` gives the band's width at any y."""

    def fit_type(widths: Sequence[float]) -> float:
        size_for_height = min(height / (LINE_PITCH * len(widths)), LARGEST_TYPE_IN_BAND * height)
        size = size_for_height
        for index, width in enumerate(widths):
            for edge in (-HALF_LINE_HEIGHT, HALF_LINE_HEIGHT):
                y = middle + (_line_offset(index, len(widths)) + edge) * size_for_height
                size = min(size, room_at(y) / width)
        return size

    return _draw(text, title, fit_type, MOST_LINES_IN_BAND, middle, colour)


def _line_offset(index: int, line_count: int) -> float:
    """Return how many ems the middle of a line lies below the middle of the title."""
    return LINE_PITCH * (index - (line_count - 1) / 2)


def _draw(text: PageText, title: str, fit_type: FitType, most_lines: int, middle: float, colour: str) -> list[Item]:
    """Return the title about (0, `middle`), broken in the way that scores best."""
    segments = text.split(title, WEIGHT)
    if not segments:
        return []
    lines = _best_lines(segments, most_lines, fit_type)
    size = fit_type([line.ems for line in lines])
    first_baseline = middle + BASELINE_BELOW_MIDDLE * size - LINE_PITCH * size * (len(lines) - 1) / 2
    items = []
    for index, line in enumerate(lines):
        baseline = first_baseline + LINE_PITCH * size * index
        items.append(text.draw_line(line.words, 0, baseline, size, WEIGHT, colour, "centre"))
    return items


def _best_lines(segments: list[Segment], most_lines: int, fit_type: FitType) -> list[_Line]:
    return max(_ways_to_break(segments, most_lines), key=lambda lines: _score(lines, fit_type))


def _ways_to_break(segments: list[Segment], most_lines: int) -> Iterator[list[_Line]]:
    """Yield the title's lines for each choice of breaks. In a long title, only every few segments may end a line."""
    space_ems = page_font(WEIGHT).stringWidth(" ", 1)
    offsets = [0.0, *itertools.accumulate(segment.ems for segment in segments)]
    possible_breaks = range(1, len(segments), math.ceil(len(segments) / MOST_BREAKS_TRIED))

    def join(start: int, end: int) -> _Line:
        words = "".join(segment.text for segment in segments[start:end])
        ems = offsets[end] - offsets[start]
        if words.endswith(" "):
            ems -= space_ems
        return _Line(words.rstrip(), max(ems, 0.1))

    for break_count in range(most_lines):
        for breaks in itertools.combinations(possible_breaks, break_count):
            yield [join(start, end) for start, end in itertools.pairwise((0, *breaks, len(segments)))]


def _score(lines: list[_Line], fit_type: FitType) -> float:
    """Return the type size that these lines allow, less the penalties for how they read."""
    lone_little_words = sum(line.ems < LITTLE_WORD and line.words.islower() for line in lines)
    breaks_without_punctuation = sum(line.words[-1].isalnum() for line in lines[:-1])
    penalty = (
        PENALTY_PER_LINE ** len(lines)
        * PENALTY_FOR_LONE_LITTLE_WORD**lone_little_words
        * PENALTY_FOR_BREAK_WITHOUT_PUNCTUATION**breaks_without_punctuation
    )
    return fit_type([line.ems for line in lines]) * penalty
