"""deck.json, format version 1. It is released, so this file never changes, and imports nothing that does."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

Member = Annotated[str, Field(pattern=r"^art/[0-9a-f]{32}\.[a-z]{3,4}$")]
PictureMember = Annotated[str, Field(pattern=r"^art/[0-9a-f]{32}\.(png|jpg|svg)$")]
RasterMember = Annotated[str, Field(pattern=r"^art/[0-9a-f]{32}\.(png|jpg)$")]
Colour = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]
Real = Annotated[float, Field(ge=-1e5, le=1e5)]
Positive = Annotated[float, Field(gt=0, le=1e5)]
Share = Annotated[float, Field(ge=-2, le=3)]
Extent = Annotated[float, Field(gt=0, le=1)]
Level = Annotated[int, Field(ge=0, le=255)]
Index = Annotated[int, Field(ge=0, le=10**9)]
Weight = Annotated[float, Field(ge=0.2, le=5)]
Tolerance = Annotated[float, Field(gt=0, le=20)]
SilhouetteArea = Annotated[float, Field(ge=0.001, le=4)]
Width = Annotated[int, Field(ge=1, le=20_000)]
Crop = tuple[Share, Share, Extent]
Points = tuple[tuple[Share, Share], ...]
Strokes = tuple[tuple[Extent, Annotated[Points, Field(min_length=1)]], ...]
Box = tuple[Real, Real, Positive, Positive]
Placement = tuple[Real, Real, Positive, Real]
Cutout = Literal["auto", "none", "background", "circle", "rounded", "hexagon"]


def with_short_path(table: dict[str, Any]) -> dict[str, Any]:
    """For the JSON parser: a word's steps as SVG path data, in ten-thousandths. As lists they can take gigabytes."""
    if isinstance(steps := table.get("path"), list):
        table["path"] = "".join(
            name + " ".join(str(round(float(value) * 10_000)) for value in values) for name, *values in steps
        )
    return table


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Settings(Frozen):
    title: str
    game: str
    order: int | None
    cards: int | None
    seed: int
    shape: str
    diameter: float
    gap: float
    margin: float
    size_ratio: float
    rotation: float
    effort: str
    background: str
    names: str
    font: str
    word_colours: str
    paper: dict[str, JsonValue]  # a template, with its name
    printer_margin: float
    bleed: float
    share_cuts: bool
    cut: str
    spot_name: str
    back: str
    duplex: str
    back_offset: tuple[float, float]
    back_scale: tuple[float, float]
    copies: int
    only: tuple[int, ...]
    extras: tuple[str, ...]
    dpi: int


class Treatment(Frozen):
    cutout: Cutout
    tolerance: Tolerance
    crop: Crop | None
    turn: Real
    border: Literal[""] | Colour
    lasso: Points
    erased: Strokes


class Recipe(Frozen):
    picture: PictureMember | None
    treatment: Treatment
    text: str
    font: str


class Raster(Frozen):
    image: RasterMember
    mask: Member | None
    width: Width


class Vector(Frozen):
    pdf: Member
    svg: Member


class Lettering(Frozen):
    path: str  # see `with_short_path`
    text: str
    em: Positive


class Part(Frozen):
    art: Raster | Vector | Lettering
    box: Box


class Face(Frozen):
    recipe: Recipe
    parts: Annotated[tuple[Part, ...], Field(min_length=1, max_length=8)]
    silhouette: Member
    area: SilhouetteArea
    raggedness: Positive
    colour: tuple[Level, Level, Level]
    look: Member | None  # null for a word
    cutout: Cutout
    crop: Crop | None
    notes: tuple[str, ...]


class Symbol(Frozen):
    id: Index
    name: str
    file: str
    credit: str  # empty for the user's own
    included: bool
    favourite: bool
    weight: Weight
    recipes: Annotated[tuple[Recipe, ...], Field(min_length=1, max_length=8)]
    faces: Annotated[tuple[Face, ...], Field(min_length=1, max_length=8)]


class Spot(Frozen):
    symbol: Index
    face: Index
    rank: Index
    placement: Placement | None
    pinned: bool


class Card(Frozen):
    spots: Annotated[tuple[Spot, ...], Field(min_length=2, max_length=33)]
    dropped: bool
    edited: bool
    shuffles: Index
    packed: bool  # False: its placements are from before the last edit


class Document(Frozen):
    format: Literal["rondelle"]
    version: Literal[1]
    settings: Settings
    symbols: Annotated[tuple[Symbol, ...], Field(max_length=2000)]
    cards: Annotated[tuple[Card, ...], Field(max_length=1057)]
    dealt: bool  # False: the cards are from before the last edit
    back_picture: Face | None
