"""A symbol, the faces it can show, and the recipe that each face is made from."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box, Silhouette
from rondelle.base.text import tidy, tidy_lines
from rondelle.symbols import Cutout
from rondelle.symbols.art import Art, Edge, Lettering, Part, Raster, RasterFormat
from rondelle.symbols.notes import Note

STICKERS = ("subject", "head")
FRAMES = ("circle", "rounded", "hexagon")
# The user's own; picked from the library; part of a whole set; added to fill the deck. They play in this order.
Origin = Literal["own", "picked", "set", "filler"]

Point = tuple[float, float]  # as shares of the picture's width and height
WHOLE = Box(0.0, 0.0, 1.0, 1.0)  # a part of a picture is a Box of such shares
FLAG_SHAPES = (1.15, 2.7)  # the least and the most width over height

Target = Literal["subject", "head", "group"]
# Of a photo's face: in a frame until the networks have looked; done, but worth a look by the user; or just done.
Standing = Literal["waiting", "doubtful", "sure"]


class Crop(NamedTuple):
    x: float  # of its middle, as in a Point
    y: float
    size: float  # as a share of the picture's shorter side; it may reach past the picture


class Stroke(NamedTuple):
    radius: float  # as a share of the picture's longer side
    points: tuple[Point, ...]
    keeps: bool = False  # or erases
    follows_edges: bool = False


class Person(NamedTuple):
    x: float  # of the face's middle, as in a Point
    y: float
    height: float  # of the face, as a share of the photo's longer side
    tilt: float  # in degrees, clockwise
    chin: float  # below the middle, in face heights
    profile: float  # how far the chin lies to the right of the middle, likewise

    def centre(self, size: tuple[int, int]) -> complex:
        return complex(self.x * size[0], self.y * size[1])


class Mask(NamedTuple):
    """What the subject network made of a part of a photo."""

    target: Target
    box: Box | None  # the treatment's, that it was made for
    region: Box  # what it is stretched over
    image: Blob  # grey PNG
    doubt: float  # from 0 to 1


@dataclass(frozen=True)
class Survey:
    """All that the networks have seen in a photo. With it, the photo can be cut and edited without them."""

    people: tuple[Person, ...]
    masks: tuple[Mask, ...] = ()

    def mask_for(self, target: Target, box: Box | None) -> Mask | None:
        return next((mask for mask in self.masks if (mask.target, mask.box) == (target, box)), None)


@dataclass(frozen=True)
class Treatment:
    """How a picture gets its outline."""

    cutout: Cutout = "auto"
    tolerance: float = 1.0  # how unlike the background a colour may be and still go
    crop: Crop | None = None  # None: on the likely subject
    turn: float = 0.0
    border: str | None = None
    box: Box | None = None  # around the one that is meant
    lassos: tuple[tuple[Point, ...], ...] = ()
    strokes: tuple[Stroke, ...] = ()


class Original(NamedTuple):
    """A picture as it was given, but upright and free of metadata."""

    content: Blob
    format: RasterFormat | Literal["SVG"]


@dataclass(frozen=True)
class Word:
    text: str
    reading: str = ""  # printed above it; see words/readings.py
    is_maths: bool = False  # its fractions are stacked, and so on; the deck may say so too
    # A face's recipe has these from its deck; a symbol's has none.
    font: str = ""
    forms: str = ""  # the language whose forms its Chinese characters take
    is_framed: bool = False  # if it comes to several lines

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", tidy_lines(self.text))
        object.__setattr__(self, "reading", tidy(self.reading))

    @property
    def spelling(self) -> str:
        """On one line."""
        return self.text.replace("\n", " ")


@dataclass(frozen=True)
class Picture:
    original: Original
    treatment: Treatment = field(default_factory=Treatment)
    caption: Word | None = None
    survey: Survey | None = None
    key: str = ""  # of a built-in one: its key in the library, or a figure such as {clock 3:30}

    @property
    def is_figure(self) -> bool:
        """It is told from its like by counting or reading, however alike they look."""
        return self.key.startswith("{")


Recipe = Picture | Word


def word_in(recipe: Recipe) -> Word | None:
    return recipe if isinstance(recipe, Word) else recipe.caption


@dataclass(frozen=True, kw_only=True)
class _Prepared:
    """What a card shows of a symbol, ready to pack and to draw."""

    parts: tuple[Part, ...]
    silhouette: Silhouette
    raggedness: float  # how much room it wastes: about 3.5 for a disc, more if thin or spiky
    notes: tuple[Note, ...] = ()
    look: bytes = b""  # without its mark; see telling_apart/likeness.py. A word from a version 1 file has none.
    is_marked: bool = False  # to show which way is up

    @property
    def main_art(self) -> Art:
        """The picture's top layer, or the word."""
        pictures = [art for art, _ in self.parts if not isinstance(art, Lettering)]
        return pictures[-1] if pictures else self.parts[-1].art

    @property
    def is_vector(self) -> bool:
        return not isinstance(self.main_art, Raster)


@dataclass(frozen=True, kw_only=True)
class WordFace(_Prepared):
    recipe: Word


@dataclass(frozen=True, kw_only=True)
class PictureFace(_Prepared):
    recipe: Picture
    colour: tuple[int, int, int]
    cutout: Cutout  # what the treatment's came to
    crop: Crop | None
    box: Box  # where the art lies in the original, before any turn
    photo: Standing | None  # None for art and drawings
    edge: Edge | None = None  # of its first part
    ground: tuple[int, ...] = ()  # the flat colour that was taken from behind it
    fingerprint: Blob | None = None  # of its original; see telling_apart/fingerprints.py


Face = PictureFace | WordFace


class Inked(NamedTuple):
    """What a picture's face becomes in greys or as line art."""

    parts: tuple[Part, ...]
    edge: Edge | None
    look: bytes  # of its lines alone, in either ink. A photo has none.


class Framing(NamedTuple):
    """What is known of the picture on the backs, and how the user wants it there. See deck/framing.py."""

    kind: Literal["photo", "logo", "pattern"] = "pattern"
    keep: tuple[
        tuple[float, float, float], ...
    ] = ()  # circles in its unit frame that must show: heads, or a logo's tips
    ground: str = ""  # the flat colour that a logo lies on
    colour: str = ""  # that goes with it
    fit: Literal["auto", "fill", "whole"] | tuple[float, float, float] = (
        "auto"  # by hand: x, y and scale, in card radii
    )
    title: Literal["auto", "above", "below", "none"] = "auto"


class Imported(NamedTuple):
    face: PictureFace
    credit: str  # that its file had on it


@dataclass(frozen=True)
class Symbol:
    name: str
    recipes: tuple[Recipe, ...]
    # They lag behind an edit until the deck settles, and a word gets its face only once it plays.
    faces: tuple[Face, ...] = ()
    id: int = 0  # given as it joins a deck
    file: str = ""
    origin: Origin = "own"
    credit: str = ""
    included: bool = True
    favourite: bool = False
    weight: float = 1.0
    is_named: bool = True  # or has only a camera's name, which is never printed
    is_checked: bool = False  # the user has looked at its outline
    is_guessed: bool = False  # its library picture may not show its word
    colour: str = ""  # of its words, in place of the deck's
    keeps_its_type: bool = False  # it was set by a release that chose no letterforms and framed no phrase

    def __post_init__(self) -> None:
        """Tidied here, so that names are told apart as they will be shown and saved."""
        object.__setattr__(self, "name", tidy(self.name) or "unnamed")
        object.__setattr__(self, "file", tidy(self.file))

    @property
    def label(self) -> str:
        """Every face, in words."""
        return " / ".join(dict.fromkeys(r.spelling if isinstance(r, Word) else self.name for r in self.recipes))

    @property
    def printed_label(self) -> str:
        words = (
            r.spelling if isinstance(r, Word) else self.name
            for r in self.recipes
            if self.is_named or isinstance(r, Word)
        )
        return " / ".join(dict.fromkeys(words))

    @property
    def is_photo(self) -> bool:
        return any(face.photo for face in self.picture_faces)

    @property
    def is_doubtful(self) -> bool:
        return not self.is_checked and any(face.photo == "doubtful" for face in self.picture_faces)

    @property
    def pictures(self) -> list[Picture]:
        return [recipe for recipe in self.recipes if isinstance(recipe, Picture)]

    @property
    def words(self) -> list[Word]:
        return [recipe for recipe in self.recipes if isinstance(recipe, Word)]

    @property
    def picture_faces(self) -> list[PictureFace]:
        return [face for face in self.faces if isinstance(face, PictureFace)]
