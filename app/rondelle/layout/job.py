"""What the packer is asked to do."""

from dataclasses import dataclass

from rondelle.base.geometry import CardShape, Placement, Silhouette
from rondelle.layout import Effort

Layout = tuple[Placement, ...]


@dataclass(frozen=True)
class Rules:
    """What holds for every card of a deck. Lengths in mm."""

    card: CardShape
    gap: float = 2.0
    margin: float = 3.0
    size_ratio: float = 2.1
    rotation: float = 180.0
    effort: Effort = "normal"


@dataclass(frozen=True)
class Piece:
    silhouette: Silhouette
    rank: float  # from 0, the smallest on its card, to 1, the largest
    weight: float = 1.0
    pin: Placement | None = None


@dataclass(frozen=True)
class Job:
    """One card."""

    pieces: tuple[Piece, ...]
    seed: tuple[int, ...]
