"""Break a title into lines, as large as its room allows and where a reader would."""

import itertools
import math
from collections.abc import Callable, Sequence

from rondelle.export.drawing import Item
from rondelle.export.text import PageText, font

WEIGHT = "Black"
PITCH = 1.08
MOST_BREAKS_TRIED = 14
# What each costs, as a factor on the type size that it wins:
FURTHER_LINE, LONE_LITTLE_WORD, BREAK_AT_NO_STOP = 0.92, 0.7, 0.97
LITTLE_WORD = 1.75  # ems

SizeFor = Callable[[Sequence[float]], float]  # the largest type for lines so many ems wide


def in_a_circle(text: PageText, title: str, radius: float, colour: str) -> list[Item]:
    def size_for(widths: Sequence[float]) -> float:
        heights = [PITCH * abs(n - (len(widths) - 1) / 2) + 0.4 for n in range(len(widths))]
        return min(0.8 * radius / max(math.hypot(width / 2, y) for width, y in zip(widths, heights)), 0.55 * radius)

    return _set(text, title, size_for, 5, 0.0, colour)


def in_a_band(
    text: PageText, title: str, middle: float, height: float, room_at: Callable[[float], float], colour: str
) -> list[Item]:
    """`room_at` gives the width that there is at any height."""

    def size_for(widths: Sequence[float]) -> float:
        size = min(height / (PITCH * len(widths)), 0.68 * height)
        baselines = (
            middle + (PITCH * (n - (len(widths) - 1) / 2) + edge) * size
            for edge in (-0.4, 0.4)
            for n in range(len(widths))
        )
        return min(size, *(room_at(y) / width for y, width in zip(baselines, [*widths, *widths])))

    return _set(text, title, size_for, 3, middle, colour)


def _set(text: PageText, title: str, size_for: SizeFor, most_lines: int, middle: float, colour: str) -> list[Item]:
    if not (pieces := text.pieces(title, WEIGHT)):
        return []
    space = font(WEIGHT).stringWidth(" ", 1)
    ends = [0.0, *itertools.accumulate(width for _, width in pieces)]
    places = range(1, len(pieces), math.ceil(len(pieces) / MOST_BREAKS_TRIED))

    def lines_of(breaks: tuple[int, ...]) -> list[tuple[str, float]]:
        spans = itertools.pairwise((0, *breaks, len(pieces)))
        lines = [("".join(piece for piece, _ in pieces[a:b]), ends[b] - ends[a]) for a, b in spans]
        return [(words.rstrip(), max(width - space * words.endswith(" "), 0.1)) for words, width in lines]

    def merit(lines: list[tuple[str, float]]) -> float:
        lone = sum(width < LITTLE_WORD and words.islower() for words, width in lines)
        unstopped = sum(words[-1].isalnum() for words, _ in lines[:-1])
        costs = FURTHER_LINE ** len(lines) * LONE_LITTLE_WORD**lone * BREAK_AT_NO_STOP**unstopped
        return size_for([width for _, width in lines]) * costs

    ways = (lines_of(breaks) for count in range(most_lines) for breaks in itertools.combinations(places, count))
    lines = max(ways, key=merit)
    size = size_for([width for _, width in lines])
    first = middle + 0.3 * size - PITCH * size * (len(lines) - 1) / 2
    return [
        text.line(words, 0, first + PITCH * size * n, size, WEIGHT, colour, "centre")
        for n, (words, _) in enumerate(lines)
    ]
