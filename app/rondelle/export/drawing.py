"""What to draw where, in mm, with y pointing down. The PDF, the images and the window all paint this."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rondelle.base.geometry import Box, Curve, Placement
from rondelle.symbols.art import Art

SPOT_ON_SCREEN = "#ec008c"
INK = "#23252b"
GREY = "#808080"
HAIRLINE = 0.15
DASH = (1.6, 1.2)


class Shape(NamedTuple):
    path: Curve
    fill: str = ""
    stroke: str = ""
    width: float = HAIRLINE
    dashed: bool = False
    spot: str = ""  # the name of an overprinting spot colour for the stroke


class Artwork(NamedTuple):
    art: Art
    box: Box
    colour: str = INK  # of lettering


class Text(NamedTuple):
    """In the page font, from the left end of its baseline."""

    text: str
    x: float
    y: float
    size: float
    weight: str
    colour: str


class Group(NamedTuple):
    """Its items are clipped, then stretched, then placed."""

    items: tuple["Item", ...]
    placement: Placement = Placement()
    clip: Curve = ()
    stretch: tuple[float, float] = (1.0, 1.0)


Item = Shape | Artwork | Text | Group


class Page(NamedTuple):
    width: float
    height: float
    items: tuple[Item, ...] = ()
    trim: Box | None = None
    bleed: Box | None = None


def at(x: float, y: float, items: Iterable[Item], scale: float = 1.0, angle: float = 0.0) -> Group:
    return Group(tuple(items), Placement(x, y, scale, angle))


def stretched(items: Iterable[Item], middle: complex, per_cent: tuple[float, float], by: complex = 0) -> Group:
    """About this point, and then moved."""
    inner, (across, down) = at(-middle.real, -middle.imag, items), per_cent
    return Group((inner,), Placement((middle + by).real, (middle + by).imag), stretch=(across / 100, down / 100))


def pictures(items: Iterable[Item], scale: float = 1.0) -> Iterator[tuple[Art, float]]:
    """Every appearance of any art, and how wide it is there."""
    for item in items:
        if isinstance(item, Artwork):
            yield item.art, item.box.width * scale
        elif isinstance(item, Group):
            yield from pictures(item.items, scale * item.placement.scale * max(item.stretch))
