"""The items that say what to draw where, in mm, with y pointing down. The PDF, the SVG and the window all paint them.

The window remembers printed cards by the `repr` of their items (see `reprints.py`). After a class or a field here is
renamed, it takes every deck for one that was never printed.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rondelle.base.geometry import Box, Curve, Placement
from rondelle.symbols.art import Art, Lettering

SPOT_ON_SCREEN = "#ec008c"  # stands in for a spot colour
INK = "#23252b"  # the near-black of text and lines
GREY = "#808080"
HAIRLINE = 0.15  # mm
DASH = (1.6, 1.2)  # mm of line, then mm of gap


class Shape(NamedTuple):
    """A path that is filled, stroked or both. An empty colour means none."""

    path: Curve
    fill: str = ""
    stroke: str = ""
    width: float = HAIRLINE
    dashed: bool = False
    spot: str = ""  # the name of an overprinting spot colour for the stroke


class Artwork(NamedTuple):
    """A raster, a vector drawing or lettering, stretched over a box."""

    art: Art
    box: Box
    colour: str = INK  # used by lettering only


class Text(NamedTuple):
    """A line in the page font. (x, y) is the left end of its baseline."""

    text: str
    x: float
    y: float
    size: float
    weight: str
    colour: str


class Group(NamedTuple):
    """Items that are clipped, then stretched, then placed."""

    items: tuple["Item", ...]
    placement: Placement = Placement()
    clip: Curve = ()
    stretch: tuple[float, float] = (1.0, 1.0)


Item = Shape | Artwork | Text | Group


class Page(NamedTuple):
    """One side of a sheet. Only a page that holds a single card has a trim box and a bleed box."""

    width: float
    height: float
    items: tuple[Item, ...] = ()
    trim: Box | None = None
    bleed: Box | None = None


def place_at(x: float, y: float, items: Iterable[Item], scale: float = 1.0, angle: float = 0.0) -> Group:
    """Return a group that scales and turns the items, and puts their origin at (x, y)."""
    return Group(tuple(items), Placement(x, y, scale, angle))


def stretch_about(middle: complex, items: Iterable[Item], per_cent: tuple[float, float], offset: complex = 0) -> Group:
    """Return a group that stretches the items about a point, and then moves them by `offset`."""
    centred = place_at(-middle.real, -middle.imag, items)
    destination = middle + offset
    across, down = per_cent
    return Group((centred,), Placement(destination.real, destination.imag), stretch=(across / 100, down / 100))


def find_words(items: Iterable[Item], scale: float = 1.0) -> Iterator[tuple[str, float]]:
    """Yield every line of text or lettering among the items, with its type size on the page."""
    for item in items:
        if isinstance(item, Text):
            yield item.text, item.size * scale
        elif isinstance(item, Artwork) and isinstance(item.art, Lettering):
            yield item.art.text, item.art.em * item.box.height * scale
        elif isinstance(item, Group):
            yield from find_words(item.items, scale * item.placement.scale)


def find_art(items: Iterable[Item], scale: float = 1.0) -> Iterator[tuple[Art, float]]:
    """Yield every appearance of any art among the items, with its width on the page."""
    for item in items:
        if isinstance(item, Artwork):
            yield item.art, item.box.width * scale
        elif isinstance(item, Group):
            yield from find_art(item.items, scale * item.placement.scale * max(item.stretch))
