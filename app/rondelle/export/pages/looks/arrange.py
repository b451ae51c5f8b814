"""Draw shapes from path data, and lay motifs out on a look's stage."""

import cmath
import math
import random
import re
from collections.abc import Callable, Iterator

from rondelle.base.geometry import circle
from rondelle.export.drawing import Group, Item, Shape, place_at
from rondelle.export.pages.looks.model import Stage, TitleRoom

JITTER = 0.28  # of the spacing, by which a scattered point leaves its place in the grid
BANNER_OVERHANG = 0.2  # in a look's units: how far a banner's ends reach past its words


def path(data: str, fill: str = "", stroke: str = "", width: float = 0.0) -> Shape:
    """Return a shape from SVG path data, which may have only the absolute steps M, L, C and Z, one at a time."""
    steps = re.findall(r"([MLCZ])([^MLCZ]*)", data)
    curve = tuple((command, *map(float, numbers.split())) for command, numbers in steps)
    return Shape(curve, fill, stroke, width)


def disc(centre: complex, radius: float, colour: str) -> Shape:
    """Return a filled circle."""
    return Shape(circle(centre, radius), colour)


def ring(centre: complex, radius: float, colour: str, width: float) -> Shape:
    """Return the line of a circle."""
    return Shape(circle(centre, radius), stroke=colour, width=width)


def motif(*items: Item) -> Group:
    """Return the items as one, which a PDF stores once however often it is used."""
    return Group(items)


def put(item: Item, centre: complex, size: float = 1.0, angle: float = 0.0) -> Group:
    """Return a motif at this place, size and turn."""
    return place_at(centre.real, centre.imag, [item], size, angle)


def mirrored(*items: Item) -> Group:
    """Return the items with left and right exchanged."""
    return Group(items, stretch=(-1, 1))


def at_angle(radius: float, degrees: float) -> complex:
    """Return the point at this distance from the middle, and this angle clockwise from the top."""
    return cmath.rect(radius, math.radians(degrees - 90))


def corners(stage: Stage) -> list[tuple[complex, float]]:
    """Return each corner of the stage, and the turn that brings the top left one there. A round card has none."""
    if not stage.has_corners:
        return []
    x, y = stage.right, stage.bottom
    return [(complex(-x, -y), 0), (complex(x, -y), 90), (complex(x, y), 180), (complex(-x, y), 270)]


def scatter(
    stage: Stage, spacing: float, is_free: Callable[[complex], bool]
) -> Iterator[tuple[complex, random.Random]]:
    """Yield the free ones of some points that cover the stage evenly, each with random numbers of its own."""
    rows = math.ceil((stage.bottom + stage.bleed) / (0.87 * spacing))
    columns = math.ceil((stage.right + stage.bleed) / spacing)
    for row in range(-rows, rows + 1):
        for column in range(-columns - 1, columns + 1):
            rng = random.Random(f"{row} {column}")
            jitter = JITTER * complex(rng.uniform(-1, 1), rng.uniform(-1, 1))
            point = spacing * (complex(column + row % 2 / 2, 0.87 * row) + jitter)
            if is_free(point):
                yield point, rng


def is_clear(stage: Stage, title_room: TitleRoom, point: complex, gap: float) -> bool:
    """Return whether a point keeps this gap from the title, or from the portrait and its banner if there is one."""
    if not stage.portrait:
        offset = point - title_room.centre
        return math.hypot(offset.real / (title_room.half_width + gap), offset.imag / (title_room.half_height + gap)) > 1
    offset = point - stage.banner.centre
    is_beside_banner = abs(offset.real) > stage.banner.half_width + BANNER_OVERHANG + gap
    is_off_banner = is_beside_banner or abs(offset.imag) > stage.banner.half_height + gap
    return is_off_banner and abs(point) > stage.portrait + gap
