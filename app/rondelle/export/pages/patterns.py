"""The patterns of the backs, each as a field that fills a card and as a band for a wall or a page.

A pattern is a list of motifs, such as rays or dots. None has a border, so a sheet that slips in the printer does not
show it.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rondelle.base.geometry import Curve, circle, polygon, rectangle
from rondelle.export.drawing import HAIRLINE, Group, Shape, place_at
from rondelle.export.pages.back_style import BackStyle

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))  # radians; a spiral of this step spreads points evenly, as a sunflower does
RAY_COUNT = 16
RING_COUNT = 24
# A spiral's first points would lie behind the title.
FIRST_DOT = 40
FIRST_CONFETTI = 36

# In card radii:
FIELD_OVERSHOOT = 0.06
RING_RADIUS = 0.78
RING_LINE_WIDTH = 0.009
DOT_SPACING = 0.088
LARGEST_DOT = 0.058
CONFETTI_SPACING = 0.105
CONFETTI_SIZE = 0.05

BAND_LINE_WIDTH = 0.4  # mm
ZIGZAG_HEIGHT = 0.22  # each way, in heights of the band

_OBLONG = (1 + 0.4j, -1 + 0.4j, -1 - 0.4j, 1 - 0.4j)
_TRIANGLE = (1, -0.5 + 0.87j, -0.5 - 0.87j)


def draw_field(style: BackStyle, radius: float, reach: float) -> Group:
    """Return the pattern for a card of this radius, on a square of background that covers a circle of `reach`."""
    reach_in_radii = reach / radius + FIELD_OVERSHOOT
    background = rectangle(-reach_in_radii, -reach_in_radii, 2 * reach_in_radii, 2 * reach_in_radii)
    motifs = _PATTERNS[style.pattern].field(reach_in_radii) if style.pattern_colours else ()
    return place_at(0, 0, _colour_in(style, background, motifs, RING_LINE_WIDTH, radius), radius)


def draw_band(style: BackStyle, length: float, height: float) -> Group:
    """Return a strip of the pattern, with the origin at its middle."""
    aspect = length / height
    background = rectangle(-aspect / 2, -0.5, aspect, 1)
    motifs = _PATTERNS[style.pattern].band(math.ceil(aspect / 2) + 1)
    shapes = _colour_in(style, background, motifs, BAND_LINE_WIDTH / height, height)
    return place_at(0, 0, [Group(tuple(shapes), clip=background)], height)


def _colour_in(
    style: BackStyle, background: Curve, motifs: Iterable[Curve], line_width: float, mm_per_unit: float
) -> list[Shape]:
    """Return the background, and then one shape for all the motifs of each colour."""
    paths: list[list[tuple]] = [[] for _ in style.pattern_colours]
    for number, motif in enumerate(motifs, FIRST_CONFETTI):
        # An uneven step through the colours keeps them from falling in with the spiral's arms.
        colour_index = (number * 7 // 3) % len(paths)
        paths[colour_index] += motif

    shapes = [Shape(background, style.background)]
    for path, colour in zip(paths, style.pattern_colours):
        if not path:
            continue
        if style.is_outline_only:
            shapes.append(Shape(tuple(path), stroke=colour, width=HAIRLINE / mm_per_unit))
        elif style.pattern == "rings":
            shapes.append(Shape(tuple(path), stroke=colour, width=line_width))
        else:
            shapes.append(Shape(tuple(path), fill=colour))
    return shapes


def _spiral(first: int, spacing: float, reach: float) -> Iterator[tuple[int, complex]]:
    """Yield numbered points that cover a circle evenly."""
    for number in range(first, int((reach / spacing) ** 2)):
        yield number, cmath.rect(spacing * math.sqrt(number), number * GOLDEN_ANGLE)


def _zigzag(pitch: float, reach: float) -> Iterator[tuple[int, complex]]:
    """Yield numbered points along a band, by turns above and below its middle."""
    last = int(reach / pitch)
    for number in range(-last, last + 1):
        y = ZIGZAG_HEIGHT if number % 2 else -ZIGZAG_HEIGHT
        yield number, complex(number * pitch, y)


def _field_of_rays(reach: float) -> Iterator[Curve]:
    tips = [cmath.rect(1.1 * reach, (index + 0.5) * math.pi / RAY_COUNT) for index in range(2 * RAY_COUNT)]
    for start, end in zip(tips[::2], tips[1::2]):
        yield polygon(0, start, end)


def _band_of_rays(reach: float) -> Iterator[Curve]:
    for _, point in _zigzag(0.56, reach):
        x = point.real
        yield polygon(x - 0.2 - 0.5j, x + 0.2 - 0.5j, x + 0.08 + 0.5j, x - 0.08 + 0.5j)


def _field_of_dots(reach: float) -> Iterator[Curve]:
    for _, point in _spiral(FIRST_DOT, DOT_SPACING, reach):
        radius = min(0.05 * abs(point) ** 1.5, LARGEST_DOT)  # they grow towards the edge
        yield circle(point, radius)


def _band_of_dots(reach: float) -> Iterator[Curve]:
    for _, point in _zigzag(0.3, reach):
        yield circle(point, 0.11)


def _field_of_rings(reach: float) -> Iterator[Curve]:
    """Yield rings that all pass through the middle. They are large enough for any reach."""
    for index in range(RING_COUNT):
        yield circle(cmath.rect(RING_RADIUS, index * math.pi / (RING_COUNT / 2)), RING_RADIUS)


def _band_of_rings(reach: float) -> Iterator[Curve]:
    for _, point in _zigzag(0.33, reach):
        yield circle(point.real, 0.5)


def _field_of_confetti(reach: float) -> Iterator[Curve]:
    for number, point in _spiral(FIRST_CONFETTI, CONFETTI_SPACING, reach):
        yield _piece_of_confetti(number, point, CONFETTI_SIZE)


def _band_of_confetti(reach: float) -> Iterator[Curve]:
    for number, point in _zigzag(0.3, reach):
        yield _piece_of_confetti(number, point, 0.14)


def _piece_of_confetti(number: int, centre: complex, size: float) -> Curve:
    """Return by turns an oblong, a triangle and a disc, at an angle that looks random."""
    kind = number % 3
    if kind == 2:
        return circle(centre, 0.64 * size)
    corners = _OBLONG if kind == 0 else _TRIANGLE
    scale_and_turn = cmath.rect(size, number * number)
    return polygon(*(centre + scale_and_turn * corner for corner in corners))


class _Pattern(NamedTuple):
    """The functions that yield a pattern's motifs, given how far from the middle they must reach."""

    field: Callable[[float], Iterator[Curve]]  # in card radii
    band: Callable[[float], Iterator[Curve]]  # in heights of the band


_PATTERNS = {
    "rays": _Pattern(_field_of_rays, _band_of_rays),
    "dots": _Pattern(_field_of_dots, _band_of_dots),
    "rings": _Pattern(_field_of_rings, _band_of_rings),
    "confetti": _Pattern(_field_of_confetti, _band_of_confetti),
}
