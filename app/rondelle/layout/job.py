"""What the packer is asked to do."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from rondelle.base.geometry import Box, CardShape, Placement, Silhouette
from rondelle.layout import Effort

# The packer's answer: a placement for each piece of a job, in the same order.
Layout = tuple[Placement, ...]


@dataclass(frozen=True)
class Constraints:
    """What holds for every card of a deck."""

    card: CardShape
    gap: float = 2.0  # mm between any two symbols
    margin: float = 3.0  # mm between a symbol and the card's edge
    size_ratio: float = 2.1  # of a card's largest symbol to its smallest
    rotation: float = 180.0  # degrees that a symbol may turn either way
    effort: Effort = "normal"


class Text(NamedTuple):
    """Where a symbol has its word or its caption, in its unit frame."""

    box: Box  # around the ink
    em: float  # the type size


@dataclass(frozen=True)
class Piece:
    """One symbol to be placed on a card."""

    silhouette: Silhouette
    rank: float  # from 0, the smallest on its card, to 1, the largest
    weight: float = 1.0  # multiplies the size that its rank gives it
    pin: Placement | None = None  # where the user has fixed it
    text: Text | None = None


@dataclass(frozen=True)
class Job:
    """One card to be packed. The same job and rules always give the same layout."""

    pieces: tuple[Piece, ...]
    seed: tuple[int, ...]

    def with_pins(self, pins: Iterable[Placement | None]) -> "Job":
        """Return this job with these pins, one for each piece, in place of its own."""
        pieces = tuple(replace(piece, pin=pin) for piece, pin in zip(self.pieces, pins))
        return replace(self, pieces=pieces)
