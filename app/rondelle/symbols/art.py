"""What a form is drawn with: pixels, a vector drawing, or the outlines of letters."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box, Curve

RasterFormat = Literal["PNG", "JPEG"]

LETTERING_UNITS = 10_000  # along each side of a lettering's square


@dataclass(frozen=True)
class Raster:
    """Pixels, as the bytes of a picture file."""

    image: Blob
    format: RasterFormat
    mask: Blob | None  # a JPEG's opacity, as PNG
    width: int  # in pixels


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
