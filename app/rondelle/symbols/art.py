"""What a face is drawn with: pixels, a vector drawing, or the outlines of letters."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box, Curve

RasterFormat = Literal["PNG", "JPEG"]

LETTERING_UNITS = 10_000  # along each side of a lettering's square


@dataclass(frozen=True)
class Raster:
    image: Blob
    format: RasterFormat
    mask: Blob | None  # a JPEG's opacity, as PNG
    width: int  # in pixels


@dataclass(frozen=True)
class Vector:
    pdf: Blob
    svg: Blob


@dataclass(frozen=True)
class Lettering:
    outline: Blob  # SVG path data in whole units, which takes a twentieth of the memory of a Curve
    text: str
    em: float  # the type size, as a share of the height

    @classmethod
    def of(cls, curve: Curve, text: str, em: float) -> Self:
        steps = (name + " ".join(str(round(value * LETTERING_UNITS)) for value in values) for name, *values in curve)
        return cls(Blob("".join(steps).encode()), text, em)

    def curve(self) -> Curve:
        """Within the square from (0, 0) to (1, 1)."""
        steps = re.findall(r"([MLCZ])([^MLCZ]*)", self.outline.read().decode())
        return tuple((name, *(int(value) / LETTERING_UNITS for value in values.split())) for name, values in steps)


Art = Raster | Vector | Lettering


class Edge(NamedTuple):
    """See edges.py."""

    outline: Blob  # loops of x and y as 16-bit shares of the picture, each ended by -1, -1
    colours: bytes  # at points along it, the least and then the most red, green and blue just inside


class Part(NamedTuple):
    art: Art
    box: Box  # what it is stretched over, in the unit frame
