"""What a form is drawn with: pixels, a vector drawing, or the outlines of letters."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box, Curve

RasterFormat = Literal["PNG", "JPEG"]

LETTERING_UNITS = 10_000  # along each side of a lettering's square


class ColourRuns(NamedTuple):
    """The visible part of flat art, as pictures/colour_runs.py keeps it."""

    size: tuple[int, int]  # of the whole image
    bounds: tuple[int, int, int, int]  # the left, top, right and bottom of the visible part
    content: Blob  # each run's RGBA colour, and then each run's length, in 32 bits


@dataclass(frozen=True)
class Raster:
    """Pixels, as the bytes of a picture file."""

    image: Blob
    format: RasterFormat
    mask: Blob | None  # a JPEG's opacity, as PNG
    width: int  # in pixels
    # The same pixels, quicker to read. A deck file does not hold them.
    runs: ColourRuns | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Vector:
    """One drawing in two formats, so that each kind of export can embed it."""

    pdf: Blob
    svg: Blob


@dataclass(frozen=True)
class Lettering:
    """The outlines of a word's letters, within the square from (0, 0) to (1, 1)."""

    outline: Blob  # SVG path data in whole units, which takes a twentieth of the memory of a Curve
    text: str
    em: float  # the type size, as a share of the height

    @classmethod
    def of(cls, curve: Curve, text: str, em: float) -> Self:
        """Return the lettering that has this curve as its outline."""
        path_data = []
        for command, *coordinates in curve:
            numbers = [str(round(coordinate * LETTERING_UNITS)) for coordinate in coordinates]
            path_data.append(command + " ".join(numbers))
        return cls(Blob("".join(path_data).encode()), text, em)

    def curve(self) -> Curve:
        """Return the outline as a curve."""
        path_data = self.outline.read().decode()
        steps = []
        for command, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", path_data):
            coordinates = [int(number) / LETTERING_UNITS for number in numbers.split()]
            steps.append((command, *coordinates))
        return tuple(steps)


Art = Raster | Vector | Lettering


class Edge(NamedTuple):
    """A picture's traced edge and the colours just inside it, as edges.py finds them."""

    outline: Blob  # loops of x and y as 16-bit shares of the picture, each ended by -1, -1
    colours: bytes  # at points along it, the least and then the most red, green and blue just inside


class Part(NamedTuple):
    """One piece of a form, such as its picture or its caption."""

    art: Art
    box: Box  # what it is stretched over, in the unit frame
