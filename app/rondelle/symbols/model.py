"""A symbol, the forms that it can show, and the recipe that each form is made from."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box, Silhouette
from rondelle.base.text import tidy, tidy_lines
from rondelle.symbols import Cutout
from rondelle.symbols.analysis import PhotoAnalysis
from rondelle.symbols.art import Art, Edge, Lettering, Part, Raster, RasterFormat
from rondelle.symbols.concerns import DOUBTFUL_CUTOUT, GUESSED_PICTURE, Concern, subject_of
from rondelle.symbols.notes import Note
from rondelle.symbols.treatment import Crop, Treatment

# Where a symbol came from: the user's own, picked from the library, part of a whole set, or added to fill the deck.
# When there are more symbols than a deck needs, they get to play in this order.
Origin = Literal["own", "picked", "set", "filler"]

FLAG_SHAPES = (1.15, 2.7)  # the least and the most width over height
_ADDED_NUMBER = re.compile(r" \(\d+\)$")

# A scene has many colours and no background, like a photo, but is not for the models: it gets a frame.
PictureKind = Literal[
    "transparent art", "art on a background", "whole picture", "pixel art", "drawing", "photo", "scene"
]
# A photo waits in a frame until the models have analysed it. A doubtful one is then worth a look by the user.
PhotoStatus = Literal["waiting", "doubtful", "sure"]
# A drawing that was recognised with one of these reasons is worth a look too; see pictures/drawings/.
DOUBTFUL_REASONS = ("faint drawing", "runs off the paper", "several drawings", "shaded drawing")


class Guess(NamedTuple):
    """What Rondelle takes a picture for. It counts only while the user leaves the outline at `auto`."""

    kind: PictureKind
    reason: str  # the rule that decided, in a few English words
    is_sure: bool


class Original(NamedTuple):
    """A picture as it was given, but upright and free of metadata."""

    content: Blob
    format: RasterFormat | Literal["SVG"]

    @property
    def is_vector(self) -> bool:
        return self.format == "SVG"


class Identity(NamedTuple):
    """What a symbol is known by. These are fields of `Symbol`."""

    name: str
    file: str
    is_named: bool
    origin: Origin
    is_numbered: bool = False

    @property
    def printed_name(self) -> str:
        """The name as it was given, without any number that Rondelle added to keep it unique."""
        if self.is_numbered:
            return _ADDED_NUMBER.sub("", self.name)
        return self.name


@dataclass(frozen=True)
class Word:
    """The recipe for a word, a phrase or a sum."""

    text: str
    reading: str = ""  # printed above it; see words/readings.py
    is_maths: bool = False  # its fractions are stacked, and so on; the deck may say so too
    own_font: str = field(default="", kw_only=True)  # it is set in this, whatever the deck's font
    # The deck fills these in when it asks for a form. A symbol's own recipe leaves them empty.
    font: str = ""
    glyph_language: str = ""  # the language whose way of drawing Chinese characters it follows
    is_framed: bool = False  # it gets a frame if it comes to several lines

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", tidy_lines(self.text))
        object.__setattr__(self, "reading", tidy(self.reading))

    @property
    def spelling(self) -> str:
        """The text on one line."""
        return self.text.replace("\n", " ")


@dataclass(frozen=True)
class Picture:
    """The recipe for a picture: its original, and all that decides how that is cut out."""

    original: Original
    treatment: Treatment = field(default_factory=Treatment)
    caption: Word | None = None
    analysis: PhotoAnalysis | None = None
    key: str = ""  # of a built-in picture: its key in the library, or a figure such as {clock 3:30}
    # What the deck's other pictures say of it, such as that it is a flag among many. See deck/additions/reclassify.py.
    guess: Guess | None = None
    # Who made it. A form looks the same whatever this says, so it is left out of comparisons and of the cache's keys,
    # which are made from `repr`. For the same reason, read it from `Symbol.recipes` and never from a form's recipe.
    credit: str = field(default="", compare=False, repr=False)
    # The symbol that it was before it was joined to others. All that is said of the credit holds for this too.
    joined_as: Identity | None = field(default=None, compare=False, repr=False)

    @property
    def is_figure(self) -> bool:
        """Whether it is a figure, which players tell from others by counting or reading, however alike they look."""
        return self.key.startswith("{")

    @property
    def guess_in_force(self) -> Guess | None:
        """The stored guess, unless the user has chosen an outline."""
        if self.treatment.cutout == "auto":
            return self.guess
        return None

    @property
    def wanted_cutout(self) -> Cutout:
        """The user's choice of outline, with `auto` settled as far as the stored guess settles it."""
        guess = self.guess_in_force
        if guess and guess.kind == "whole picture":
            return "none"
        return self.treatment.cutout


Recipe = Picture | Word


def join_credits(pictures: Iterable[Picture]) -> str:
    """Return the credits of these pictures as one text, with each credit given once."""
    return ". ".join(dict.fromkeys(picture.credit for picture in pictures if picture.credit))


def content_of(recipe: Recipe) -> str:
    """Return a digest of what the recipe shows: a word, or a part of a picture. Its style makes no difference."""
    if isinstance(recipe, Word):
        return subject_of(recipe.spelling)
    treatment = recipe.treatment
    lasso_numbers = [number for lasso in treatment.picking_loops for point in lasso for number in point]
    return subject_of(recipe.original.content.digest, *(treatment.box or ()), *lasso_numbers)


def word_in(recipe: Recipe) -> Word | None:
    """Return the word itself, or a picture's caption."""
    if isinstance(recipe, Word):
        return recipe
    return recipe.caption


@dataclass(frozen=True, kw_only=True)
class _Form:
    """What a card shows of a symbol, ready to pack and to draw."""

    parts: tuple[Part, ...]
    silhouette: Silhouette
    raggedness: float  # how much room it wastes: about 3.5 for a disc, more if thin or spiky
    notes: tuple[Note, ...] = ()
    thumbnail: bytes = b""  # without its mark; see similarity/thumbnails.py. A word from a version 1 file has none.
    is_marked: bool = False  # to show which way is up

    @property
    def main_art(self) -> Art:
        """The picture's top layer, or the word."""
        pictures = [part.art for part in self.parts if not isinstance(part.art, Lettering)]
        if pictures:
            return pictures[-1]
        return self.parts[-1].art

    @property
    def is_vector(self) -> bool:
        return not isinstance(self.main_art, Raster)


@dataclass(frozen=True, kw_only=True)
class WordForm(_Form):
    """A word that has been set in type."""

    recipe: Word


@dataclass(frozen=True, kw_only=True)
class PictureForm(_Form):
    """A picture that has been given its outline."""

    recipe: Picture
    colour: tuple[int, int, int]
    cutout: Cutout  # the outline that it got, which is never `auto`
    crop: Crop | None
    box: Box  # where the art lies in the original, before any turn
    photo: PhotoStatus | None  # None for art and drawings
    edge: Edge | None = None  # of its first part
    background_colour: tuple[int, ...] = ()  # the flat colour that was taken from behind it
    fingerprint: Blob | None = None  # of its original; see similarity/fingerprints.py
    guess: Guess | None = None  # that its outline followed. None if the user chose, or in a file before version 3.
    gap_between_pieces: float = 0.0  # in the unit frame, if it could pass for two symbols; see pictures/pieces.py

    @property
    def is_doubtful(self) -> bool:
        """Whether Rondelle is unsure of its outline, be it a photo's or a drawing's."""
        return self.photo == "doubtful" or (self.guess is not None and self.guess.reason in DOUBTFUL_REASONS)

    @property
    def cutout_concern(self) -> Concern:
        """What the user accepts, if this cut-out is doubtful."""
        return Concern(DOUBTFUL_CUTOUT, frozenset({subject_of(content_of(self.recipe), self.cutout)}))


Form = PictureForm | WordForm


class Inked(NamedTuple):
    """What a picture's form becomes in greys or as line art."""

    parts: tuple[Part, ...]
    edge: Edge | None
    thumbnail: bytes  # of its lines alone, in either ink. A photo has none.


Circle = tuple[float, float, float]  # x, y and radius
BackFit = Literal["auto", "fill", "whole"] | tuple[float, float, float]  # by hand: x, y and scale, in card radii


class BackFraming(NamedTuple):
    """What is known of the picture on the backs, and how the user wants it there. See deck/back/placement.py."""

    kind: Literal["photo", "logo", "pattern"] = "pattern"
    keep: tuple[Circle, ...] = ()  # what must show, in its unit frame: heads, or a logo's tips
    background_colour: str = ""  # the flat colour that a logo lies on
    colour: str = ""  # a colour that goes with it
    fit: BackFit = "auto"
    title: Literal["auto", "above", "below", "none"] = "auto"
    symbol: int = 0  # the id of the symbol that it was chosen from, if any
    credit: str = ""  # who made it


class Imported(NamedTuple):
    """A picture that has been read from its file, with the credit that the file had on it."""

    form: PictureForm
    credit: str


@dataclass(frozen=True)
class Symbol:
    """One thing that players match. Each time that it appears on a card, it shows one of its forms."""

    name: str
    recipes: tuple[Recipe, ...]
    # They lag behind an edit until the deck settles, and a word gets its form only once it plays.
    forms: tuple[Form, ...] = ()
    id: int = 0  # given as it joins a deck
    file: str = ""
    origin: Origin = "own"
    included: bool = True
    favourite: bool = False
    priority: int = 0  # above 0 if the user swapped it in, and below if out; the later, the further from 0
    weight: float = 1.0
    is_named: bool = True  # or else it has only a camera's name, which is never printed
    is_numbered: bool = False  # its name was taken, so Rondelle added a number, which is never printed
    guessed_keys: frozenset[str] = frozenset()  # of its library pictures that may not show its word
    accepted: frozenset[Concern] = frozenset()  # by the user, through `accept` or `accept_cutout` of acceptance.py
    colour: str = ""  # of its words, in place of the deck's
    keeps_its_type: bool = False  # it was set by a release that chose no letterforms and framed no phrase
    keeps_its_colours: bool = False  # it was saved by a release that could print a colour's name in another colour
    keeps_words_apart: bool = False  # it was saved by a release that never made a symbol's word into its caption
    # Its list was read without guessing, so it is not joined to others as it is added. This is not saved.
    is_literal: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        """Tidy the names, so that they are compared as they will be shown and saved."""
        object.__setattr__(self, "name", tidy(self.name) or "unnamed")
        object.__setattr__(self, "file", tidy(self.file))

    @property
    def printed_name(self) -> str:
        """Its name as it was given, without any number that Rondelle added to keep it unique."""
        return self.identity.printed_name

    @property
    def label(self) -> str:
        """All its forms in words, such as "dog / chien". A picture stands for the symbol's name."""
        return self._label(self.name)

    @property
    def printed_label(self) -> str:
        """The label for a key or an answer sheet, which leaves out a camera's name and an added number."""
        return self._label(self.printed_name if self.is_named else "")

    def without_pictures(self, keys: Collection[str]) -> Self:
        """Return the symbol without the library pictures that have these keys."""

        def stays(recipe: Recipe) -> bool:
            return isinstance(recipe, Word) or recipe.key not in keys

        recipes = tuple(filter(stays, self.recipes))
        forms = tuple(form for form in self.forms if stays(form.recipe))
        return replace(self, recipes=recipes, forms=forms, guessed_keys=self.guessed_keys.difference(keys))

    def _label(self, for_pictures: str) -> str:
        texts = []
        for recipe in self.recipes:
            if isinstance(recipe, Word):
                texts.append(recipe.spelling)
            elif for_pictures:
                texts.append(for_pictures)
        return " / ".join(dict.fromkeys(texts))

    @property
    def credit(self) -> str:
        """The credits of all its pictures."""
        return join_credits(self.pictures)

    @property
    def is_photo(self) -> bool:
        return any(form.photo for form in self.picture_forms)

    @property
    def identity(self) -> Identity:
        return Identity(self.name, self.file, self.is_named, self.origin, self.is_numbered)

    @property
    def contents(self) -> frozenset[str]:
        """A digest of each thing that it shows."""
        return frozenset(map(content_of, self.recipes))

    @property
    def doubtful_forms(self) -> list[PictureForm]:
        """The cut-outs that Rondelle doubts, and the user has not accepted."""
        doubtful = [form for form in self.picture_forms if form.is_doubtful]
        return [form for form in doubtful if not form.cutout_concern.is_within(self.accepted)]

    @property
    def is_doubtful(self) -> bool:
        return bool(self.doubtful_forms)

    @property
    def guessed_pictures(self) -> list[Picture]:
        return [picture for picture in self.pictures if picture.key in self.guessed_keys]

    @property
    def guess_concern(self) -> Concern:
        """What the user accepts, if a picture of it is a guess."""
        return Concern(GUESSED_PICTURE, frozenset(subject_of(picture.key) for picture in self.guessed_pictures))

    @property
    def is_guessed(self) -> bool:
        """Whether a picture of it is a guess that the user has not accepted."""
        return bool(self.guessed_pictures) and not self.guess_concern.is_within(self.accepted)

    @property
    def pictures(self) -> list[Picture]:
        return [recipe for recipe in self.recipes if isinstance(recipe, Picture)]

    @property
    def words(self) -> list[Word]:
        return [recipe for recipe in self.recipes if isinstance(recipe, Word)]

    @property
    def picture_forms(self) -> list[PictureForm]:
        return [form for form in self.forms if isinstance(form, PictureForm)]
