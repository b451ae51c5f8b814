"""A symbol, the faces it can show, and the recipe that each face is made from."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box, Curve, Silhouette

Cutout = Literal["auto", "none", "background", "circle", "rounded", "hexagon"]
FRAMES = ("circle", "rounded", "hexagon")
LIBRARY_CREDIT = "Symbols by OpenMoji (openmoji.org), CC BY-SA 4.0"

Point = tuple[float, float]  # as shares of the picture's width and height


class Crop(NamedTuple):
    x: float  # of its middle, as a Point
    y: float
    size: float  # as a share of the picture's shorter side


class Stroke(NamedTuple):
    radius: float  # as a share of the picture's longer side
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Treatment:
    """How a picture gets its outline."""

    cutout: Cutout = "auto"
    tolerance: float = 1.0  # how unlike the background a colour may be and still go
    crop: Crop | None = None  # None: on the likely subject
    turn: float = 0.0
    border: str = ""
    lasso: tuple[Point, ...] = ()
    erased: tuple[Stroke, ...] = ()


@dataclass(frozen=True)
class Recipe:
    """A picture, a text, or a picture with the text as its caption."""

    picture: Blob | None = None  # PNG, JPEG or SVG, upright and free of metadata
    treatment: Treatment = field(default_factory=Treatment)
    text: str = ""
    font: str = ""


@dataclass(frozen=True)
class Raster:
    image: Blob  # PNG, or JPEG
    mask: Blob | None  # a JPEG's opacity, as PNG
    width: int  # in pixels


@dataclass(frozen=True)
class Vector:
    pdf: Blob
    svg: Blob


@dataclass(frozen=True)
class Lettering:
    path: Curve  # within the square from (0, 0) to (1, 1)
    text: str
    em: float  # the type size, as a share of the height


Art = Raster | Vector | Lettering


class Part(NamedTuple):
    art: Art
    box: Box  # what it is stretched over, in the unit frame


@dataclass(frozen=True)
class Face:
    """What a card shows of a symbol, ready to pack and to draw."""

    recipe: Recipe
    parts: tuple[Part, ...]
    silhouette: Silhouette
    raggedness: float  # how much room it wastes: about 3.5 for a disc, more if thin or spiky
    colour: tuple[int, int, int] = (0, 0, 0)
    look: bytes = b""  # see likeness.py
    cutout: Cutout = "none"  # what "auto" came to
    crop: Crop | None = None
    notes: tuple[str, ...] = ()

    @property
    def is_vector(self) -> bool:
        return not isinstance(self.parts[-1].art if len(self.parts) == 1 else self._picture, Raster)

    @property
    def _picture(self) -> Art:
        return [part.art for part in self.parts if not isinstance(part.art, Lettering)][-1]


@dataclass(frozen=True)
class Symbol:
    name: str
    recipes: tuple[Recipe, ...]
    faces: tuple[Face, ...] = ()  # as last prepared; they lag behind an edit until the deck settles
    id: int = 0  # within its deck
    file: str = ""
    credit: str = ""
    included: bool = True
    favourite: bool = False
    weight: float = 1.0

    @property
    def label(self) -> str:
        """Every face, in words."""
        return " / ".join(dict.fromkeys(self.name if r.picture else r.text for r in self.recipes))
