"""Break a column of blocks, such as paragraphs or rows of pictures, into pages. No block is split."""

import itertools
import math
from collections.abc import Sequence
from functools import cache


def count_pages(heights: Sequence[float], room: float) -> float:
    """Return the fewest pages that blocks of these heights take. It is infinite if one is taller than a page."""
    if max(heights) > room:
        return math.inf
    pages = 1
    used = 0.0
    for height in heights:
        if used + height > room:
            pages += 1
            used = 0.0
        used += height
    return pages


def share_out(heights: Sequence[float], room: float, pages: int) -> list[range]:
    """Return which blocks go on each of so many pages, as evenly as can be. They must be known to fit."""
    tops = [0.0, *itertools.accumulate(heights)]

    @cache
    def best_from(start: int, pages_left: int) -> tuple[float, list[range]]:
        """Return the least sum of the pages' squared heights, and the shares that have it."""
        if not pages_left:
            return (0.0 if start == len(heights) else math.inf), []
        choices: list[tuple[float, list[range]]] = [(math.inf, [])]
        for end in range(len(heights), start, -1):
            used = tops[end] - tops[start]
            if used <= room + 1e-6:
                cost, shares = best_from(end, pages_left - 1)
                choices.append((cost + used**2, [range(start, end), *shares]))
        return min(choices, key=lambda choice: choice[0])

    return best_from(0, pages)[1]
