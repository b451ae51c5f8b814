"""Candidate layouts, held in arrays so that NumPy works on many of them at once."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from rondelle.base.geometry import Placement
from rondelle.layout.job import Job, Layout
from rondelle.layout.problem import PackingProblem

DECIMALS = 4  # of a placement's mm and degrees


@dataclass
class Candidates:
    """Some layouts, of one card or of several. Each array has a row for each layout and a column for each symbol.

    Lengths are in card radii, and a point is a complex number. A *size* is the natural logarithm of a scale, so
    sizes add. A symbol's size is the sum of three: its planned size, its own offset from that, and the shared growth.
    """

    shape: np.ndarray  # its number in the problem's atlas
    centre: np.ndarray
    angle: np.ndarray  # radians
    planned_size: np.ndarray
    size_offset: np.ndarray  # lets one symbol shrink or grow a little to fit a hole
    min_offset: np.ndarray
    max_offset: np.ndarray
    free: np.ndarray  # 1, or 0 for a pinned symbol: a number, so that it can multiply a step
    growth: np.ndarray  # a single column, since all free symbols of a layout grow together

    @classmethod
    def from_layout(cls, job: Job, layout: Sequence[Placement], problem: PackingProblem) -> "Candidates":
        """Return one candidate that holds this layout, except that pinned symbols are at their pins."""
        placements = [piece.pin or placement for piece, placement in zip(job.pieces, layout)]
        x, y, scale, angle = np.array(placements, np.float32).T[:, None]  # each a single row
        return cls(
            shape=np.array([[problem.shape_of(piece) for piece in job.pieces]]),
            centre=(x + 1j * y) / problem.radius_mm,
            angle=np.radians(angle),
            planned_size=np.log(scale / problem.radius_mm),
            size_offset=np.zeros_like(x),
            min_offset=np.zeros_like(x),
            max_offset=np.zeros_like(x),
            free=np.array([[piece.pin is None for piece in job.pieces]], np.float32),
            growth=np.zeros((1, 1), np.float32),
        )

    @classmethod
    def from_pins(cls, job: Job, problem: PackingProblem) -> "Candidates":
        """Return one candidate in which only the pinned symbols have their places and sizes."""
        return cls.from_layout(job, [Placement()] * len(job.pieces), problem)

    @classmethod
    def concatenate(cls, parts: Sequence["Candidates"]) -> "Candidates":
        """Return the rows of all the parts, in order."""
        arrays = []
        for field in fields(cls):
            arrays.append(np.concatenate([getattr(part, field.name) for part in parts]))
        return cls(*arrays)

    @property
    def symbol_count(self) -> int:
        """How many symbols each layout has."""
        return self.shape.shape[1]

    @property
    def scale(self) -> np.ndarray:
        """Each symbol's scale, which is the radius of the circle around it."""
        return np.exp(self.planned_size + self.size_offset + self.growth * self.free)

    def __len__(self) -> int:
        return len(self.shape)

    def __getitem__(self, rows: np.ndarray | list[int]) -> "Candidates":
        """Return a copy of these rows."""
        return Candidates(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __setitem__(self, rows: np.ndarray, other: "Candidates") -> None:
        for field in fields(self):
            getattr(self, field.name)[rows] = getattr(other, field.name)

    def repeat(self, count: int) -> "Candidates":
        """Return `count` copies of the first row, then as many of the second, and so on."""
        return self[np.arange(len(self)).repeat(count)]

    def to_layout(self, problem: PackingProblem) -> Layout:
        """Return the first row as placements, in mm and degrees."""
        centres = self.centre[0] * problem.radius_mm
        scales = self.scale[0] * problem.radius_mm
        angles = (np.degrees(self.angle[0].astype(float)) + 180) % 360 - 180
        placements = []
        for values in np.stack([centres.real, centres.imag, scales, angles], 1).tolist():
            placements.append(Placement(*(round(value, DECIMALS) for value in values)))
        return tuple(placements)


def rotation_factors(angles: np.ndarray) -> np.ndarray:
    """Return the complex numbers that rotate a point by these angles. This is quicker than `np.exp`."""
    factors = np.empty(angles.shape, np.complex64)
    factors.real = np.cos(angles)
    factors.imag = np.sin(angles)
    return factors
