"""Shapes that every layer shares.

Lengths are in mm, y points down, and angles are in degrees, clockwise. A point is a complex
number, x + iy. A symbol lives in its *unit frame*: it fits the circle of radius 1 about the origin.
"""

import cmath
import math
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rondelle.base import ShapeName
from rondelle.base.blobs import Blob

# Steps of ("M", x, y), ("L", x, y), ("C", x1, y1, x2, y2, x, y) or ("Z",), filled by the nonzero rule.
Curve = tuple[tuple, ...]

RECTANGLE_ASPECT = 1.4
CORNER_SHARE = 0.07
MASK_SIDE = 384


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def within(self, outer: "Box") -> "Box":
        """This box, given as shares of `outer`, in the units of `outer`."""
        left, top, width, height = outer
        return Box(left + self.left * width, top + self.top * height, self.width * width, self.height * height)


class Placement(NamedTuple):
    """Where a unit frame lands: its origin, its radius and its turn."""

    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    angle: float = 0.0

    @property
    def centre(self) -> complex:
        return complex(self.x, self.y)

    @property
    def factor(self) -> complex:
        """Multiplying by this scales and turns."""
        return cmath.rect(self.scale, math.radians(self.angle))


class Hollow(NamedTuple):
    """The largest circle without art that has its middle in the room that a symbol claims, as in a crescent."""

    x: float
    y: float
    radius: float


NO_HOLLOW = Hollow(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Silhouette:
    """The room a symbol claims: a square mask over its unit frame, with holes filled and parts joined."""

    bits: bytes
    area: float  # of the art itself with its holes filled, in the unit frame
    hollow: Hollow = NO_HOLLOW

    @classmethod
    def of(cls, mask: np.ndarray, area: float, hollow: Hollow = NO_HOLLOW) -> "Silhouette":
        return cls(zlib.compress(np.packbits(mask).tobytes()), area, hollow)

    @cached_property
    def digest(self) -> str:
        return Blob.digest_of(self.bits)

    def __repr__(self) -> str:
        return f"Silhouette({self.digest}, {self.area!r}, {self.hollow!r})"

    def mask(self) -> np.ndarray:
        packed = zlib.decompressobj().decompress(self.bits, MASK_SIDE**2 // 8)
        return np.unpackbits(np.frombuffer(packed, np.uint8)).reshape(MASK_SIDE, MASK_SIDE).view(bool)


@dataclass(frozen=True)
class CardShape:
    """A card about the origin. `diameter` is across the flats: the width, for every shape."""

    name: ShapeName
    diameter: float

    @property
    def width(self) -> float:
        return self.diameter

    @property
    def height(self) -> float:
        if self.name == "hexagon":
            return 2 * (self._corners()[0].imag + self._radius)
        return self.diameter * (RECTANGLE_ASPECT if self.name == "rectangle" else 1)

    @property
    def area(self) -> float:
        corners = self._corners()
        edges = list(zip(corners, corners[1:] + corners[:1]))
        core = sum((a.conjugate() * b).imag for a, b in edges) / 2
        return core + sum(abs(b - a) for a, b in edges) * self._radius + math.pi * self._radius**2

    @property
    def _radius(self) -> float:
        return self.diameter * (0.5 if self.name == "circle" else CORNER_SHARE)

    def _corners(self) -> list[complex]:
        """The centres of the rounded corners, clockwise."""
        x = self.diameter / 2 - self._radius
        if self.name == "hexagon":
            return [cmath.rect(x / math.cos(math.pi / 6), math.pi / 2 + k * math.pi / 3) for k in range(6)]
        y = self.height / 2 - self._radius
        return [complex(x, y), complex(-x, y), complex(-x, -y), complex(x, -y)]

    def outline(self, grown: float = 0.0) -> Curve:
        """The cut, moved outwards by `grown`."""
        corners, radius = self._corners(), max(self._radius + grown, 0.0)
        if self._radius + grown < 0:
            inset = CardShape(self.name, self.diameter + 2 * grown)
            return inset.outline()
        sweep = 360 / len(corners)
        start = 60.0 if self.name == "hexagon" else 0.0
        steps: list[tuple] = []
        for k, corner in enumerate(corners):
            steps += arc(corner, radius, start + k * sweep, sweep, "L" if k else "M")
        return (*steps, ("Z",))

    def depth(self, points: np.ndarray) -> np.ndarray:
        """How far inside the cut each point lies; negative outside."""
        return self._radius - self._beyond_core(points)[0]

    def outward(self, points: np.ndarray) -> np.ndarray:
        """The unit direction from each point towards the nearest part of the cut."""
        direction = self._beyond_core(points, with_direction=True)[1]
        return direction * (1 / np.maximum(abs(direction), 1e-9))

    def _beyond_core(self, points: np.ndarray, with_direction: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """Signed distance from the polygon of corner centres, and the way it grows."""
        if self.name == "circle":
            return abs(points), points
        corner = self._corners()[0]
        if self.name == "hexagon":
            side = np.round(np.angle(points) / (math.pi / 3)) * (math.pi / 3)
            turn = np.cos(side) + 1j * np.sin(side)
            corner *= cmath.rect(1, -math.pi / 3)
            points = points / turn
        x, y = abs(points.real) - corner.real, abs(points.imag) - corner.imag
        if self.name == "hexagon":
            y = np.where(x > 0, y, -np.inf)
        past_x, past_y = np.maximum(x, 0), np.maximum(y, 0)
        inside = np.minimum(np.maximum(x, y), 0)
        distance = np.hypot(past_x, past_y) + inside
        if not with_direction:
            return distance, points
        along_x, along_y = np.where(inside < 0, x >= y, past_x), np.where(inside < 0, x < y, past_y)
        direction = np.copysign(along_x, points.real) + 1j * np.copysign(along_y, points.imag)
        return distance, direction * turn if self.name == "hexagon" else direction


def arc(centre: complex, radius: float, start: float, sweep: float, join: str = "M") -> list[tuple]:
    """Curve steps along an arc, in pieces short enough for a Bézier curve to follow it closely."""
    pieces = max(1, math.ceil(abs(sweep) / 45))
    step = math.radians(sweep) / pieces
    handle = 4 / 3 * math.tan(step / 4) * 1j
    spokes = [cmath.rect(radius, math.radians(start) + k * step) for k in range(pieces + 1)]
    steps: list[tuple] = [(join, *_xy(centre + spokes[0]))]
    for a, b in zip(spokes, spokes[1:]):  # noqa: RUF007
        steps.append(("C", *_xy(centre + a * (1 + handle), centre + b * (1 - handle), centre + b)))
    return steps


def circle(centre: complex, radius: float) -> Curve:
    return (*arc(centre, radius, 0, 360), ("Z",))


def polyline(*points: complex) -> Curve:
    return tuple(("L" if k else "M", *_xy(point)) for k, point in enumerate(points))


def polygon(*points: complex) -> Curve:
    return (*polyline(*points), ("Z",))


def rectangle(left: float, top: float, width: float, height: float) -> Curve:
    corner = complex(left, top)
    return polygon(corner, corner + width, corner + complex(width, height), corner + height * 1j)


def rounded(left: float, top: float, width: float, height: float, radius: float) -> Curve:
    near, far = complex(left + radius, top + radius), complex(left + width - radius, top + height - radius)
    corners = (far, complex(near.real, far.imag), near, complex(far.real, near.imag))
    return (
        *(step for k, corner in enumerate(corners) for step in arc(corner, radius, 90 * k, 90, "L" if k else "M")),
        ("Z",),
    )


def moved(path: Curve, placement: Placement) -> Curve:
    centre, factor = placement.centre, placement.factor
    return tuple((step[0], *_xy(*(centre + factor * point for point in points_of(step)))) for step in path)


def points_of(step: tuple) -> list[complex]:
    return [complex(x, y) for x, y in zip(step[1::2], step[2::2])]


def flattened(path: Curve, pieces: int = 12) -> list[list[complex]]:
    """Each subpath as a run of points."""
    runs: list[list[complex]] = []
    t = np.linspace(0, 1, pieces + 1)[1:]
    for step in path:
        points = points_of(step)
        if step[0] == "M":
            runs.append(points)
        elif step[0] == "C":
            a, (b, c, d) = runs[-1][-1], points
            runs[-1] += ((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d).tolist()
        else:
            runs[-1] += points
    return runs


def _xy(*points: complex) -> list[float]:
    return [part for point in points for part in (point.real, point.imag)]
