"""deck.json, format version 3. It imports nothing of the program's, so that the program's classes can change.

It has been released, and never changes. docs/formats.md explains the keys.
"""

from typing import Annotated, Final, Literal

from pydantic import Field, JsonValue

from rondelle.deck.file import v1
from rondelle.deck.file.v1 import Frozen, Index, Member, Positive

# In place of what a deal or a layout was made for: the settings and symbols of this very file.
THIS_DECK: Final = "this deck"
ThisDeck = Literal["this deck"]

# By name. A setting that is not there has its default.
SettingValues = dict[str, JsonValue]
Cutout = Literal["auto", "none", "background", "subject", "head", "bust", "circle", "rounded", "hexagon"]
Origin = Literal["own", "picked", "set", "filler"]
NoteKind = Literal[
    "missing-letters", "missing-font", "outside-style", "outside-link", "broken-embedding", "unknown-paint",
    "small-print", "remark",
]  # fmt: skip


Extent = Annotated[float, Field(gt=0, le=10)]
Crop = tuple[v1.Share, v1.Share, Extent]
Unit = Annotated[float, Field(ge=0, le=1)]
Region = tuple[Unit, Unit, v1.Extent, v1.Extent]


class Stroke(Frozen):
    radius: v1.Extent
    points: Annotated[v1.Points, Field(min_length=1)]
    keeps: bool
    follows_edges: bool
    is_lasso: bool = False
    made_on: Cutout | None = None


class Person(Frozen):
    x: v1.Share
    y: v1.Share
    height: Extent
    tilt: v1.Real
    chin: v1.Extent
    profile: v1.Share
    is_human: bool = True


class Mask(Frozen):
    target: Literal["subject", "head", "bust", "group"]
    box: Region | None
    region: Region
    image: Member
    doubt: Unit
    model: str
    is_best: bool = False
    pieces: tuple[Region, ...] = ()


class PhotoAnalysis(Frozen):
    people: tuple[Person, ...]
    masks: tuple[Mask, ...]


class Treatment(Frozen):
    cutout: Cutout
    tolerance: v1.Tolerance
    crop: Crop | None
    turn: v1.Real
    border: v1.Colour | None
    box: Region | None
    lassos: tuple[Annotated[v1.Points, Field(min_length=1)], ...]
    strokes: tuple[Stroke, ...]
    border_width: Annotated[float, Field(gt=0, le=0.25)] = 0.04
    enhance: bool = False
    brightness: Annotated[float, Field(ge=-4, le=4)] = 0
    cutout_before_frame: Cutout = "auto"


class Word(Frozen):
    kind: Literal["word"] = "word"
    text: Annotated[str, Field(min_length=1)]
    font: str
    reading: str = ""
    is_maths: bool = False
    glyph_language: str = ""
    is_framed: bool = False
    own_font: str = ""


class Guess(Frozen):
    kind: Literal["transparent art", "art on a background", "whole picture", "pixel art", "drawing", "photo", "scene"]
    reason: str
    is_sure: bool


class Identity(Frozen):
    name: str
    file: str
    is_named: bool
    origin: Origin
    is_numbered: bool = False


class Picture(Frozen):
    kind: Literal["picture"] = "picture"
    original: v1.PictureMember
    treatment: Treatment
    caption: Word | None
    analysis: PhotoAnalysis | None = None
    key: str = ""
    guess: Guess | None = None
    credit: str = ""
    joined_as: Identity | None = None


Recipe = Annotated[Picture | Word, Field(discriminator="kind")]


class Raster(v1.Raster):
    kind: Literal["raster"] = "raster"


class Vector(v1.Vector):
    kind: Literal["vector"] = "vector"


class Lettering(Frozen):
    kind: Literal["lettering"] = "lettering"
    outline: Member
    text: str
    em: Positive


class Part(Frozen):
    art: Annotated[Raster | Vector | Lettering, Field(discriminator="kind")]
    box: v1.Box


class Note(Frozen):
    kind: NoteKind
    subject: str


class _Form(Frozen):
    parts: Annotated[tuple[Part, ...], Field(min_length=1, max_length=8)]
    silhouette: Member
    area: v1.SilhouetteArea
    hollow: tuple[v1.Share, v1.Share, v1.Share] = (0, 0, 0)
    raggedness: Positive
    notes: tuple[Note, ...]
    is_marked: bool = False


class WordForm(_Form):
    kind: Literal["word"] = "word"
    recipe: Word
    thumbnail: Member | None = None


class Edge(Frozen):
    outline: Member
    colours: Annotated[str, Field(pattern=r"^([0-9a-f]{12})+$")]


class PictureForm(_Form):
    kind: Literal["picture"] = "picture"
    recipe: Picture
    thumbnail: Member
    colour: tuple[v1.Level, v1.Level, v1.Level]
    cutout: Cutout
    crop: Crop | None
    box: v1.Box = (0, 0, 1, 1)
    photo: Literal["waiting", "doubtful", "sure"] | None = None
    edge: Edge | None = None
    background_colour: tuple[v1.Level, v1.Level, v1.Level] | None = None
    fingerprint: Member | None = None
    guess: Guess | None = None
    gap_between_pieces: Annotated[float, Field(ge=0, le=2)] = 0


Form = Annotated[PictureForm | WordForm, Field(discriminator="kind")]


class Concern(Frozen):
    kind: str
    subjects: tuple[str, ...]
    size: Annotated[float, Field(ge=0, le=10_000)]


class Symbol(Frozen):
    id: Index
    name: str
    file: str
    origin: Origin
    included: bool
    favourite: bool
    priority: int = 0
    weight: v1.Weight
    is_named: bool = True
    is_numbered: bool = False  # the "(2)" that ends its name is not the user's, and is not printed
    is_checked: bool = False  # as in version 2: its cut-outs are accepted. Today `accepted` says so.
    guessed_keys: tuple[str, ...] = ()
    accepted: tuple[Concern, ...] = ()
    colour: v1.Colour | None = None
    keeps_its_type: bool = False
    keeps_its_colours: bool = False
    keeps_words_apart: bool = False
    recipes: Annotated[tuple[Recipe, ...], Field(min_length=1)]
    forms: tuple[Form, ...]


class Spot(Frozen):
    symbol: Index
    form: Index
    rank: Index
    placement: v1.Placement | None


class LayoutInputs(Frozen):
    settings: SettingValues
    spots: tuple[tuple[str | None, Index, Extent], ...]  # a silhouette's digest, a rank and a weight
    shuffles: Index


class Arrangement(Frozen):
    layout: tuple[v1.Placement, ...]
    made_for: ThisDeck | LayoutInputs
    pins: tuple[Index, ...]
    is_whole: bool


class Card(Frozen):
    spots: Annotated[tuple[Spot, ...], Field(min_length=2, max_length=33)]
    dropped: bool
    shuffles: Index
    packed_for: ThisDeck | LayoutInputs | None
    by_hand: Arrangement | None
    role: Literal["word", "picture"] | None = None
    is_reverse: bool = False


class DealInputs(Frozen):
    settings: SettingValues
    # An id, its number of forms, whether it is a favourite, and perhaps which of its forms go on word cards.
    symbols: tuple[tuple[Index, Index, bool] | tuple[Index, Index, bool, tuple[Index, ...]], ...]


Cards = Annotated[tuple[Card, ...], Field(max_length=2 * 1057)]  # the largest design, on both sides


class Shelved(Frozen):
    cards: Cards
    dealt_for: ThisDeck | DealInputs | None


class BackFraming(Frozen):
    kind: Literal["photo", "logo", "pattern"] = "pattern"
    keep: Annotated[
        tuple[tuple[v1.Real, v1.Real, Annotated[float, Field(ge=0, le=10)]], ...], Field(max_length=500)
    ] = ()
    background_colour: v1.Colour | Literal[""] = ""
    colour: v1.Colour | Literal[""] = ""
    fit: Literal["auto", "fill", "whole"] | tuple[v1.Real, v1.Real, Annotated[float, Field(gt=0, le=1000)]] = "auto"
    title: Literal["auto", "above", "below", "none"] = "auto"
    symbol: Index = 0
    credit: str = ""


class Document(Frozen):
    format: Literal["rondelle"]
    version: Literal[3]
    settings: SettingValues
    symbols: Annotated[tuple[Symbol, ...], Field(max_length=2000)]
    cards: Cards
    dealt_for: ThisDeck | DealInputs | None
    shelved: Shelved | None = None
    back_picture: PictureForm | None
    back_framing: BackFraming = BackFraming()
    accepted: tuple[Concern, ...] = ()
    preset_values: SettingValues = Field(default_factory=dict)
