"""Each pattern as a field about a card's middle, and as a band. None has a border, so a slipped sheet does not show."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator

from rondelle.base.geometry import Curve, circle, polygon, rectangle
from rondelle.export.drawing import HAIRLINE, Group, Shape, at
from rondelle.export.pages.back_style import BackStyle

GOLDEN_TURN = math.pi * (3 - math.sqrt(5))
RING_LINE = 0.009  # in card radii
_CONFETTI = ((1 + 0.4j, -1 + 0.4j, -1 - 0.4j, 1 - 0.4j), (1, -0.5 + 0.87j, -0.5 - 0.87j), ())


def field(look: BackStyle, radius: float, reach: float) -> Group:
    """For a card of this radius, and out to `reach`."""
    reach = reach / radius + 0.06
    figures = _FIELDS[look.pattern](reach) if look.pattern_colours else ()
    return at(0, 0, _painted(look, rectangle(-reach, -reach, 2 * reach, 2 * reach), figures, RING_LINE, radius), radius)


def band(look: BackStyle, length: float, height: float) -> Group:
    """About its middle."""
    ground, count = rectangle(-length / height / 2, -0.5, length / height, 1), math.ceil(length / height / 2) + 1
    shapes = _painted(look, ground, _BANDS[look.pattern](count), 0.4 / height, height)
    return at(0, 0, [Group(tuple(shapes), clip=ground)], height)


def _painted(look: BackStyle, ground: Curve, figures: Iterable[Curve], line: float, zoom: float) -> list[Shape]:
    paths: list[list[tuple]] = [[] for _ in look.pattern_colours]
    for n, figure in enumerate(figures, 36):
        paths[n * 7 // 3 % len(paths)] += figure
    if look.is_hollow or look.pattern == "rings":
        width = HAIRLINE / zoom if look.is_hollow else line
        drawn = [
            Shape(tuple(path), stroke=colour, width=width) for path, colour in zip(paths, look.pattern_colours) if path
        ]
    else:
        drawn = [Shape(tuple(path), colour) for path, colour in zip(paths, look.pattern_colours) if path]
    return [Shape(ground, look.background), *drawn]


def _rays(reach: float) -> Iterator[Curve]:
    tips = [cmath.rect(1.1 * reach, (k + 0.5) * math.pi / 16) for k in range(32)]
    return (polygon(0, tips[k], tips[k + 1]) for k in range(0, 32, 2))


def _dots(reach: float) -> Iterator[Curve]:
    spots = (cmath.rect(0.088 * math.sqrt(n), n * GOLDEN_TURN) for n in range(40, int((reach / 0.088) ** 2)))
    return (circle(spot, min(0.05 * abs(spot) ** 1.5, 0.058)) for spot in spots)


def _rings(reach: float) -> Iterator[Curve]:
    return (circle(cmath.rect(0.78, k * math.pi / 12), 0.78) for k in range(24))


def _confetti(reach: float) -> Iterator[Curve]:
    return (
        _scrap(n, cmath.rect(0.105 * math.sqrt(n), n * GOLDEN_TURN), 0.05) for n in range(36, int((reach / 0.105) ** 2))
    )


def _scrap(n: int, spot: complex, size: float) -> Curve:
    turn, corners = cmath.rect(size, n * n), _CONFETTI[n % 3]
    return polygon(*(spot + turn * corner for corner in corners)) if corners else circle(spot, 0.64 * size)


def _zigzag(count: int, pitch: float) -> Iterator[tuple[int, complex]]:
    return (
        (n, complex(n * pitch, 0.22 if n % 2 else -0.22)) for n in range(-int(count / pitch), int(count / pitch) + 1)
    )


# A field reaches so many card radii; a band, so many of its heights each way.
_FIELDS: dict[str, Callable[[float], Iterable[Curve]]] = {
    "rays": _rays,
    "dots": _dots,
    "rings": _rings,
    "confetti": _confetti,
}
_BANDS: dict[str, Callable[[int], Iterable[Curve]]] = {
    "rays": lambda count: (
        polygon(x - 0.2 - 0.5j, x + 0.2 - 0.5j, x + 0.08 + 0.5j, x - 0.08 + 0.5j)
        for x in (z.real for _, z in _zigzag(count, 0.56))
    ),
    "dots": lambda count: (circle(spot, 0.11) for _, spot in _zigzag(count, 0.3)),
    "rings": lambda count: (circle(spot.real, 0.5) for _, spot in _zigzag(count, 0.33)),
    "confetti": lambda count: (_scrap(n, spot, 0.14) for n, spot in _zigzag(count, 0.3)),
}
