"""Many tries at many cards, held in arrays of (try, symbol). Lengths are in card radii."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from rondelle.base.geometry import CardShape, Placement
from rondelle.layout import tuning
from rondelle.layout.job import Job, Layout, Rules
from rondelle.layout.shapes import Atlas


class Bench:
    """What all the tries share."""

    def __init__(self, jobs: Sequence[Job], rules: Rules) -> None:
        self.radius = rules.card.diameter / 2
        self.card = CardShape(rules.card.name, 2.0)
        self.gap = rules.gap / self.radius
        self.margin = rules.margin / self.radius
        self.turn_limit = math.inf if rules.rotation >= 180 else math.radians(rules.rotation)
        self.log_ratio = math.log(rules.size_ratio)
        self.atlas = Atlas([piece.silhouette for job in jobs for piece in job.pieces])

    def points(self, count: int, inset: float) -> np.ndarray:
        """About `count` points in a honeycomb, all at least `inset` inside the cut; or else the middle."""
        pitch = math.sqrt(self.card.area * max(1 - inset, 0.01) ** 2 / count / 0.866)
        across, down = (int(max(side / 2 - inset, 0) / pitch / 0.866) + 1 for side in (2, self.card.height))
        columns, rows = np.arange(-across, across + 1), np.arange(-down, down + 1)[:, None]
        points = (pitch * (columns + rows % 2 / 2 + 0.866j * rows)).ravel()
        return points[(self.card.depth(points) >= inset) | (points == 0)].astype(np.complex64)


@dataclass
class Dishes:
    shape: np.ndarray  # in the atlas
    centre: np.ndarray
    angle: np.ndarray
    size: np.ndarray  # the log of scale that its rank asks for
    give: np.ndarray  # its departure from that, between `least` and `most`
    least: np.ndarray
    most: np.ndarray
    free: np.ndarray  # 1, or 0 if pinned
    growth: np.ndarray  # one column: the log of scale that all free symbols share

    @property
    def scale(self) -> np.ndarray:
        return np.exp(self.size + self.give + self.growth * self.free)

    def __getitem__(self, rows: np.ndarray | list[int]) -> "Dishes":
        return Dishes(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __setitem__(self, rows: np.ndarray, other: "Dishes") -> None:
        for field in fields(self):
            getattr(self, field.name)[rows] = getattr(other, field.name)

    @staticmethod
    def joined(parts: Sequence["Dishes"]) -> "Dishes":
        return Dishes(*(np.concatenate([getattr(p, field.name) for p in parts]) for field in fields(Dishes)))

    def layout(self, row: int, bench: Bench) -> Layout:
        centres, scales = self.centre[row] * bench.radius, self.scale[row] * bench.radius
        angles = (np.degrees(self.angle[row].astype(float)) + 180) % 360 - 180
        values = np.stack([centres.real, centres.imag, scales, angles], 1).tolist()
        return tuple(Placement(*(round(value, 4) for value in symbol)) for symbol in values)


def placed(job: Job, layout: Sequence[Placement], bench: Bench) -> Dishes:
    """One dish that holds exactly this layout, but for the job's pins."""
    rows = [piece.pin or placement for piece, placement in zip(job.pieces, layout)]
    x, y, scale, angle = np.array(rows, np.float32).T[:, None]
    return Dishes(
        shape=np.array([[bench.atlas.number[piece.silhouette] for piece in job.pieces]]),
        centre=(x + 1j * y) / bench.radius,
        angle=np.radians(angle),
        size=np.log(scale / bench.radius),
        give=np.zeros_like(x),
        least=np.zeros_like(x),
        most=np.zeros_like(x),
        free=np.array([[piece.pin is None for piece in job.pieces]], np.float32),
        growth=np.zeros((1, 1), np.float32),
    )


def ranked(job: Job, bench: Bench, rng: np.random.Generator) -> Dishes:
    """One dish with each symbol small, at its share of the size, and not yet placed."""
    dish = placed(job, [Placement()] * len(job.pieces), bench)
    rank = np.array([piece.rank for piece in job.pieces])
    log_area = np.log(bench.atlas.bulks[dish.shape[0]])
    ends = [rank == 0, rank == 1]
    jitter = np.where(ends[0] | ends[1], 0, rng.uniform(-1, 1, len(rank)) * tuning.JITTER)
    root_area = (rank + jitter) * bench.log_ratio + (0.5 - tuning.AREA_POWER) * (log_area - log_area.mean())
    root_area = np.maximum(root_area, tuning.LEAST_THINNESS)
    least, most = (
        np.select(ends, [tuning.GIVE["smallest"][way], tuning.GIVE["largest"][way]], tuning.GIVE["between"][way])
        * bench.log_ratio
        for way in (0, 1)
    )
    least = np.minimum(least, root_area - tuning.LEAST_THINNESS)
    root_area += np.log([piece.weight for piece in job.pieces])
    size = root_area - log_area / 2
    size += np.log(tuning.LIKELY_COVERAGE * bench.card.area / np.exp(2 * root_area).sum()) / 2
    # A needle that would span the card must not hold back all the others.
    longest = math.log(tuning.LONGEST * max(1 - bench.margin, 0.05)) - 0.8 * (1 - rank) * bench.log_ratio
    size = np.minimum(size, longest + np.log([min(piece.weight, 1.2) for piece in job.pieces])) - tuning.FIRST_SHRINK
    return replace(
        dish,
        size=np.where(dish.free, size, dish.size).astype(np.float32),
        least=(-least * dish.free).astype(np.float32),
        most=(most * dish.free).astype(np.float32),
    )
