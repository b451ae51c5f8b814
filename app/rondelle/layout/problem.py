"""The rules and shapes of some cards, in the units that the solver works in."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rondelle.base.geometry import CardShape
from rondelle.layout.job import Constraints, Job, Piece
from rondelle.layout.shapes import Atlas
from rondelle.layout.tuning import Tuning

ROW_PITCH = 0.866  # between the rows of a hexagonal grid, as a share of the distance between neighbours


class Strips(NamedTuple):
    """The rectangle that each shape's word keeps free of other words, in its unit frame. See `phrases.py`."""

    centres: np.ndarray
    half_widths: np.ndarray  # 0 for a shape without a word
    half_heights: np.ndarray


class PackingProblem:
    """What all the candidate layouts of some cards share. Lengths are in card radii, and angles in radians."""

    def __init__(
        self, jobs: Sequence[Job], constraints: Constraints, tuning: Tuning, parts_words: bool = False
    ) -> None:
        """Only if it `parts_words` are they kept from lining up. What the user arranges by hand is left to them."""
        self.tuning = tuning
        self.radius_mm = constraints.card.diameter / 2
        self.card = CardShape(constraints.card.name, 2.0)
        self.gap = constraints.gap / self.radius_mm
        self.margin = constraints.margin / self.radius_mm
        self.max_angle = math.inf if constraints.rotation >= 180 else math.radians(constraints.rotation)
        self.log_size_ratio = math.log(constraints.size_ratio)
        # Two words may claim the very same room, and yet have their ink in different places.
        distinct = dict.fromkeys((piece.silhouette, piece.text) for job in jobs for piece in job.pieces)
        self._shapes = {key: shape for shape, key in enumerate(distinct)}
        self.atlas = Atlas([silhouette for silhouette, _ in distinct])
        is_upright = constraints.rotation <= tuning.phrases.upright_within
        self.strips = self._measure_strips() if parts_words and is_upright else None

    def shape_of(self, piece: Piece) -> int:
        """Return the piece's index in the atlas and the strips."""
        return self._shapes[piece.silhouette, piece.text]

    def _measure_strips(self) -> Strips | None:
        """Return the strips of all the shapes, or None if none has a word."""
        texts = {shape: text for (_, text), shape in self._shapes.items() if text}
        if not texts:
            return None
        tuning = self.tuning.phrases
        count = len(self._shapes)
        strips = Strips(np.zeros(count, np.complex64), np.zeros(count, np.float32), np.zeros(count, np.float32))
        for shape, (box, em) in texts.items():
            strips.centres[shape] = complex(*box.middle)
            strips.half_widths[shape] = (box.width + tuning.gap * em) / 2
            strips.half_heights[shape] = tuning.height_share * box.height / 2
        return strips

    def grid_points(self, count: int, inset: float) -> np.ndarray:
        """Return about `count` points of a hexagonal grid that lie at least `inset` inside the card's edge.

        The card's centre is always among them, so there is at least one.
        """
        area = self.card.area * max(1 - inset, 0.01) ** 2
        pitch = math.sqrt(area / count / ROW_PITCH)

        def indices_along(side: float) -> np.ndarray:
            last = int(max(side / 2 - inset, 0) / pitch / ROW_PITCH) + 1
            return np.arange(-last, last + 1)

        columns = indices_along(self.card.width)
        rows = indices_along(self.card.height)[:, None]
        row_shifts = rows % 2 / 2
        points = (pitch * (columns + row_shifts + ROW_PITCH * 1j * rows)).ravel()
        is_inside = self.card.depth(points) >= inset
        return points[is_inside | (points == 0)].astype(np.complex64)
