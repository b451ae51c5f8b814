"""Shapes that every layer shares.

Lengths are in mm, y points down, and angles are in degrees, clockwise. A point is a complex
number, x + iy. A symbol lives in its *unit frame*: it fits the circle of radius 1 about the origin.
"""

import cmath
import itertools
import math
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rondelle.base import ShapeName
from rondelle.base.blobs import Blob

# Steps of ("M", x, y), ("L", x, y), ("C", x1, y1, x2, y2, x, y) or ("Z",), as in SVG, filled by the nonzero rule.
Curve = tuple[tuple, ...]

RECTANGLE_ASPECT = 1.4  # a rectangular card's height, over its width
CORNER_SHARE = 0.07  # the radius of a card's corners, over its width
MASK_SIDE = 384  # pixels across a silhouette's mask
LONGEST_ARC_DEGREES = 45  # that one Bézier curve follows closely enough

_SIXTH_TURN = math.pi / 3


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        """Return whether a point lies in this box, or on its edge."""
        return self.overlaps(Box(x, y, 0, 0))

    def overlaps(self, other: "Box") -> bool:
        """Return whether two boxes overlap or touch."""
        across = self.left <= other.left + other.width and other.left <= self.left + self.width
        down = self.top <= other.top + other.height and other.top <= self.top + self.height
        return across and down

    def within(self, outer: "Box") -> "Box":
        """Return this box, which is given in shares of `outer`, in the units of `outer`."""
        return Box(
            outer.left + self.left * outer.width,
            outer.top + self.top * outer.height,
            self.width * outer.width,
            self.height * outer.height,
        )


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
        """The number that scales and turns a point when it is multiplied by it."""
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

    bits: bytes  # the mask, compressed
    area: float  # of the art itself with its holes filled, in the unit frame
    hollow: Hollow = NO_HOLLOW

    @classmethod
    def of(cls, mask: np.ndarray, area: float, hollow: Hollow = NO_HOLLOW) -> "Silhouette":
        """Return the silhouette that has this mask, of `MASK_SIDE` by `MASK_SIDE` booleans."""
        return cls(zlib.compress(np.packbits(mask).tobytes()), area, hollow)

    @cached_property
    def digest(self) -> str:
        return Blob.digest_of(self.bits)

    def __repr__(self) -> str:
        """Return a short text that still identifies the silhouette, as the cache's keys need."""
        return f"Silhouette({self.digest}, {self.area!r}, {self.hollow!r})"

    def mask(self) -> np.ndarray:
        """Return the mask as booleans."""
        byte_count = MASK_SIDE**2 // 8
        packed = zlib.decompressobj().decompress(self.bits, byte_count)  # bounded, since it may come from a file
        bits = np.unpackbits(np.frombuffer(packed, np.uint8))
        return bits.reshape(MASK_SIDE, MASK_SIDE).view(bool)


@dataclass(frozen=True)
class CardShape:
    """A card's shape, centred on the origin.

    Every shape is a polygon, its *core*, grown outwards by the radius of the corners. A circle's core is one point.
    """

    name: ShapeName
    diameter: float  # across the flats: the width, for every shape

    @property
    def width(self) -> float:
        return self.diameter

    @property
    def height(self) -> float:
        if self.name == "hexagon":
            bottom_corner = self._core_corners()[0]
            return 2 * (bottom_corner.imag + self._corner_radius)
        if self.name == "rectangle":
            return self.diameter * RECTANGLE_ASPECT
        return self.diameter

    @property
    def area(self) -> float:
        """The area of the core, of a strip along each of its edges, and of one circle's worth of corners."""
        corners = self._core_corners()
        edges = list(itertools.pairwise([*corners, corners[0]]))
        core_area = sum((start.conjugate() * end).imag for start, end in edges) / 2  # the shoelace formula
        perimeter = sum(abs(end - start) for start, end in edges)
        return core_area + perimeter * self._corner_radius + math.pi * self._corner_radius**2

    def outline(self, grown: float = 0.0) -> Curve:
        """Return the line along which the card is cut, moved outwards by `grown`, or inwards if that is negative."""
        radius = self._corner_radius + grown
        if radius < 0:  # so far inwards that nothing is left of the corners
            return CardShape(self.name, self.diameter + 2 * grown).outline()
        first_angle = 60.0 if self.name == "hexagon" else 0.0
        return _round_corners(self._core_corners(), radius, first_angle)

    def depth(self, points: np.ndarray) -> np.ndarray:
        """Return how far inside the cut each point lies. It is negative outside."""
        if self.name == "circle":
            return self._corner_radius - abs(points)
        if self.name == "hexagon":
            points = points / _nearest_hexagon_side(points)
        x, y = self._offsets_from_corner(points)
        distance_outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
        distance_inside = np.minimum(np.maximum(x, y), 0)
        return self._corner_radius - (distance_outside + distance_inside)

    def outward(self, points: np.ndarray) -> np.ndarray:
        """Return the direction from each point towards the nearest part of the cut, as a number of length 1."""
        if self.name == "circle":
            direction = points
        elif self.name == "hexagon":
            side = _nearest_hexagon_side(points)
            direction = self._away_from_core(points / side) * side
        else:
            direction = self._away_from_core(points)
        return direction * (1 / np.maximum(abs(direction), 1e-9))

    @property
    def _corner_radius(self) -> float:
        return self.diameter * (0.5 if self.name == "circle" else CORNER_SHARE)

    def _core_corners(self) -> list[complex]:
        """Return the centres of the rounded corners, clockwise from the bottom or the bottom right."""
        half_width = self.diameter / 2 - self._corner_radius
        if self.name == "hexagon":
            reach = half_width / math.cos(math.pi / 6)
            return [cmath.rect(reach, math.pi / 2 + k * math.pi / 3) for k in range(6)]
        half_height = self.height / 2 - self._corner_radius
        return _rectangle_corners(-half_width, -half_height, half_width, half_height)

    def _offsets_from_corner(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return how far each point lies beyond the core's nearest corner, outwards in x and in y.

        A hexagon's points must have been turned so that their nearest side is the right one.
        """
        corner = self._core_corners()[0]
        if self.name == "hexagon":
            corner *= cmath.rect(1, -_SIXTH_TURN)  # the lower end of the right side
        x = abs(points.real) - corner.real
        y = abs(points.imag) - corner.imag
        if self.name == "hexagon":
            y = np.where(x > 0, y, -np.inf)  # inside the core, only that side counts
        return x, y

    def _away_from_core(self, points: np.ndarray) -> np.ndarray:
        """Return the direction, of any length, in which each point's signed distance from the core grows."""
        x, y = self._offsets_from_corner(points)
        is_inside = np.maximum(x, y) < 0
        along_x = np.where(is_inside, x >= y, np.maximum(x, 0))
        along_y = np.where(is_inside, x < y, np.maximum(y, 0))
        return np.copysign(along_x, points.real) + 1j * np.copysign(along_y, points.imag)


@dataclass(frozen=True)
class Panel(CardShape):
    """A rectangle of any height that is designed like a card, such as the lid of the box."""

    length: float  # its height

    @classmethod
    def of(cls, width: float, height: float) -> "Panel":
        """Return the panel of this size."""
        return cls("rectangle", width, height)

    @property
    def height(self) -> float:
        return self.length


def _nearest_hexagon_side(points: np.ndarray) -> np.ndarray:
    """Return the direction of each point's nearest side. Dividing the point by it turns that side to the right."""
    angle = np.round(np.angle(points) / _SIXTH_TURN) * _SIXTH_TURN
    return np.cos(angle) + 1j * np.sin(angle)


def arc(centre: complex, radius: float, start: float, sweep: float, join: str = "M") -> list[tuple]:
    """Return the steps of an arc from the angle `start`. `join` leads to it, by a move ("M") or a line ("L")."""
    piece_count = max(1, math.ceil(abs(sweep) / LONGEST_ARC_DEGREES))
    piece_angle = math.radians(sweep) / piece_count
    handle = 4 / 3 * math.tan(piece_angle / 4) * 1j  # from an end to its control point, as a multiple of its spoke
    spokes = [cmath.rect(radius, math.radians(start) + k * piece_angle) for k in range(piece_count + 1)]
    steps = [_step(join, centre + spokes[0])]
    for first, last in itertools.pairwise(spokes):
        steps.append(_step("C", centre + first * (1 + handle), centre + last * (1 - handle), centre + last))
    return steps


def circle(centre: complex, radius: float) -> Curve:
    """Return a closed circle."""
    return (*arc(centre, radius, 0, 360), ("Z",))


def polyline(*points: complex) -> Curve:
    """Return an open line through the points."""
    return tuple(_step("M" if index == 0 else "L", point) for index, point in enumerate(points))


def polygon(*points: complex) -> Curve:
    """Return a closed line through the points."""
    return (*polyline(*points), ("Z",))


def rectangle(left: float, top: float, width: float, height: float) -> Curve:
    """Return a closed rectangle."""
    corner = complex(left, top)
    return polygon(corner, corner + width, corner + complex(width, height), corner + height * 1j)


def rounded_rectangle(left: float, top: float, width: float, height: float, radius: float) -> Curve:
    """Return a closed rectangle with rounded corners."""
    centres = _rectangle_corners(left + radius, top + radius, left + width - radius, top + height - radius)
    return _round_corners(centres, radius)


def transform_curve(path: Curve, placement: Placement) -> Curve:
    """Return the curve scaled, turned and shifted, from its unit frame to where that is placed."""
    centre = placement.centre
    factor = placement.factor
    steps = []
    for step in path:
        points = [centre + factor * point for point in _points_of(step)]
        steps.append(_step(step[0], *points))
    return tuple(steps)


def flatten_curve(path: Curve, pieces: int = 12) -> list[list[complex]]:
    """Return each subpath as a list of points, with so many straight pieces in place of each Bézier curve."""
    subpaths: list[list[complex]] = []
    t = np.linspace(0, 1, pieces + 1)[1:]
    for step in path:
        command = step[0]
        points = _points_of(step)
        if command == "M":
            subpaths.append(points)
        elif command == "C":
            start = subpaths[-1][-1]
            control_1, control_2, end = points
            along = (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * control_1 + t * control_2) + t**3 * end
            subpaths[-1] += along.tolist()
        else:
            subpaths[-1] += points
    return subpaths


def _rectangle_corners(left: float, top: float, right: float, bottom: float) -> list[complex]:
    """Return the four corners, clockwise from the bottom right."""
    return [complex(right, bottom), complex(left, bottom), complex(left, top), complex(right, top)]


def _round_corners(centres: list[complex], radius: float, first_angle: float = 0.0) -> Curve:
    """Return the closed curve that goes clockwise through an equal arc around each of these centres."""
    sweep = 360 / len(centres)
    steps: list[tuple] = []
    for index, centre in enumerate(centres):
        join = "M" if index == 0 else "L"
        steps += arc(centre, radius, first_angle + index * sweep, sweep, join)
    return (*steps, ("Z",))


def _step(command: str, *points: complex) -> tuple:
    """Return one step of a `Curve`."""
    coordinates = [coordinate for point in points for coordinate in (point.real, point.imag)]
    return (command, *coordinates)


def _points_of(step: tuple) -> list[complex]:
    return [complex(x, y) for x, y in zip(step[1::2], step[2::2])]


def clamp(value: float, lowest: float, highest: float) -> float:
    """Return the value, or the nearer limit if it lies outside them."""
    return min(max(value, lowest), highest)
