"""Count runs of ink. Down a picture they are its bands, and across a line of print they are the strokes of letters."""

from typing import NamedTuple

import numpy as np


class Band(NamedTuple):
    """A run of rows that all have ink."""

    top: int
    bottom: int  # the first row after it

    @property
    def height(self) -> int:
        return self.bottom - self.top


def bands(has_ink: np.ndarray) -> list[Band]:
    """Return the bands from the top down, given whether each row has ink."""
    changes = np.flatnonzero(np.diff(has_ink, prepend=False, append=False))
    return [Band(top, bottom) for top, bottom in changes.reshape(-1, 2).tolist()]


def longest(has_ink: np.ndarray) -> int:
    """Return the height of the tallest band, or 0 if there is none."""
    return max((band.height for band in bands(has_ink)), default=0)


def stroke_starts(ink: np.ndarray) -> np.ndarray:
    """Return the mask of the pixels that have no ink, but have ink on their right."""
    return ink[:, 1:] > ink[:, :-1]


def most_strokes(ink: np.ndarray) -> int:
    """Return how many strokes the busiest row of a mask crosses."""
    return int(stroke_starts(ink).sum(1).max(initial=0))
