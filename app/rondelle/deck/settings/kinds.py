"""The kinds of value that a setting can have. Each reads what people write, and can say what it must be."""

import base64
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Generic, TypeVar

from rondelle.base import colours, languages, profiles, units
from rondelle.base.files import path_of
from rondelle.base.messages import Listed, Message
from rondelle.base.profiles import Profile
from rondelle.base.text import tidy
from rondelle.deck import papers
from rondelle.deck.papers.model import Paper

T = TypeVar("T")
Name = TypeVar("Name", bound=str)


class Kind(ABC, Generic[T]):
    """A kind of value: how it is read, written, stored and described."""

    metavar: ClassVar[str]  # stands for the value in the command line's help, if it takes free text

    @abstractmethod
    def parse(self, value: Any) -> T:
        """Return the value. Raise ValueError or TypeError, or a RondelleError to say more than the requirement."""

    @property
    @abstractmethod
    def requirement(self) -> Message:
        """The sentence that tells the user what a value must be."""

    @property
    def accepts(self) -> str:
        """The type of the API's keyword."""
        return "str"

    def stored(self, value: T) -> Any:
        """Return the value as JSON, which `parse` reads back."""
        return value

    def written(self, value: T) -> str:
        """Return the value as it would be typed."""
        return str(value)


class Switch(Kind[bool]):
    """On or off."""

    accepts = "bool"
    requirement = Message("It must be true or false.")

    def parse(self, value: Any) -> bool:
        return bool(_coerced(value, bool))

    def written(self, value: bool) -> str:
        return ""


@dataclass(frozen=True)
class WholeNumber(Kind[int]):
    """A whole number, within any bounds that are given."""

    least: int | None = None
    most: int | None = None
    step: int = 1
    unit: str = ""

    accepts = "int"

    def parse(self, value: Any) -> int:
        number = int(_coerced(value, int))
        if self.least is not None and number < self.least:
            raise ValueError(value)
        if self.most is not None and number > self.most:
            raise ValueError(value)
        return number

    @property
    def requirement(self) -> Message:
        if self.least is None:
            return Message("It must be a whole number.")
        if self.most is None:
            return Message("It must be a whole number, at least {least}.", least=self.least)
        return Message("It must be a whole number from {least} to {most}.", least=self.least, most=self.most)


@dataclass(frozen=True)
class Quantity(Kind[float]):
    """A number within bounds."""

    least: float
    most: float
    step: float
    unit: str = ""
    most_useful: float | None = None  # where the window's control stops

    metavar = "NUMBER"
    accepts = "float | str"

    def parse(self, value: Any) -> float:
        number = self._read(value)
        if not self.least <= number <= self.most:
            raise ValueError(value)
        return number

    @property
    def requirement(self) -> Message:
        return Message("It must be a number from {least:g} to {most:g}.", least=self.least, most=self.most)

    def written(self, value: float) -> str:
        return f"{value:g}"

    def _read(self, value: Any) -> float:
        return units.number(value)


class Distance(Quantity):
    """A length in mm, which may be written with another unit."""

    metavar = "L"

    @property
    def requirement(self) -> Message:
        return Message(
            "It must be a length from {least:g} to {most:g} mm, in mm or with a unit (cm, in, pt).",
            least=self.least,
            most=self.most,
        )

    def _read(self, value: Any) -> float:
        return units.length(value)


@dataclass(frozen=True)
class AcrossAndDown(Kind[tuple[float, float]]):
    """A pair of quantities, X and Y."""

    each: Quantity

    metavar = "X,Y"
    accepts = "Sequence[float | str] | str"

    def parse(self, value: Any) -> tuple[float, float]:
        if isinstance(value, str):
            value = units.pair(value)
        across, down = value
        return self.each.parse(across), self.each.parse(down)

    @property
    def requirement(self) -> Message:
        return Message(
            "It must be two numbers from {least:g} to {most:g}, as X,Y; or as X;Y if they have decimal commas.",
            least=self.each.least,
            most=self.each.most,
        )

    def written(self, value: tuple[float, float]) -> str:
        return ",".join(map(self.each.written, value))


@dataclass(frozen=True)
class Phrase(Kind[str]):
    """One line of the user's text."""

    longest: int
    shortest: int = 0
    example: str = ""  # for an empty control

    metavar = "TEXT"

    def parse(self, value: Any) -> str:
        text = tidy(value)
        if not self.shortest <= len(text) <= self.longest:
            raise ValueError(value)
        return text

    @property
    def requirement(self) -> Message:
        if self.shortest:
            return Message("It must be text of {least} to {most} letters.", least=self.shortest, most=self.longest)
        return Message("It must be text of at most {most} letters.", most=self.longest)


class FontName(Kind[str]):
    """The name of a font family, which need not be installed."""

    metavar = "FAMILY"
    requirement = Message("It must be the name of a font.")

    def parse(self, value: Any) -> str:
        return tidy(value)


class EncodingName(Kind[str]):
    """The name of any text encoding that Python knows."""

    metavar = "NAME"
    requirement = Message("It must be the name of a text encoding, such as utf-8, cp1252 or shift_jis.")

    def parse(self, value: Any) -> str:
        name = _lowered(value)
        try:
            "".encode(name)  # unlike codecs.lookup, this refuses codecs that are not for text, such as zip
        except LookupError as error:
            raise ValueError(value) from error
        return name


class LanguageCode(Kind[str]):
    """A language, given by a tag or its name, and kept as its code."""

    metavar = "CODE"
    requirement = Message("It must be one of: {names}.", names=Listed(languages.LANGUAGES))

    def parse(self, value: Any) -> str:
        code = languages.code_of(_lowered(value))
        if not code:
            raise ValueError(value)
        return code


@dataclass(frozen=True)
class OneOf(Kind[Name]):
    """One of a few names. `labels` has the window's words for each."""

    labels: Mapping[Name, str]

    def parse(self, value: Any) -> Name:
        for name in self.labels:
            if name == _lowered(value):
                return name
        raise ValueError(value)

    @property
    def requirement(self) -> Message:
        return Message("It must be one of: {names}.", names=Listed(self.labels))

    @property
    def accepts(self) -> str:
        # Editors offer the literals, and any letter case will do.
        return f"Literal{list(self.labels)} | str"


@dataclass(frozen=True)
class BackName(OneOf[Name]):
    """A design for the backs. The command line and the API also take a picture's file in its place."""

    @property
    def designs(self) -> list[Name]:
        return [name for name in self.labels if name != "picture"]

    @property
    def accepts(self) -> str:
        return f"Literal{self.designs} | str | PathLike[str]"


@dataclass(frozen=True)
class SeveralOf(Kind[tuple[Name, ...]]):
    """Any number of a few names."""

    labels: Mapping[Name, str]

    def parse(self, value: Any) -> tuple[Name, ...]:
        return tuple(map(OneOf(self.labels).parse, _listed(value)))

    @property
    def requirement(self) -> Message:
        return Message("It must be some of: {names}.", names=Listed(self.labels))

    @property
    def accepts(self) -> str:
        return f"Iterable[Literal{list(self.labels)} | str] | str"

    def written(self, value: tuple[Name, ...]) -> str:
        return ",".join(value) or "none"


class CardNumbers(Kind[tuple[int, ...]]):
    """Some cards, by their numbers. None at all means every card."""

    metavar = "3,7,12-15"
    accepts = "Iterable[int] | int | str"
    requirement = Message("It must be card numbers such as 3,7,12-15.")

    def parse(self, value: Any) -> tuple[int, ...]:
        if isinstance(value, int):
            value = [value]
        elif isinstance(value, str):
            if _lowered(value) == "all":
                return ()
            value = sorted({number for span in _listed(value) for number in self._span(span)})
        return tuple(map(WholeNumber(1).parse, value))

    def written(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value)) or "all"

    def _span(self, text: str) -> range:
        """Return the numbers in "7" or in "12-15"."""
        ends = re.fullmatch(r"([0-9]{1,4})(?:[-–]([0-9]{1,4}))?", text)
        if not ends:
            raise ValueError(text)
        first = int(ends[1])
        last = int(ends[2] or first)
        if last < first:
            raise ValueError(text)
        return range(first, last + 1)


class ColourName(Kind[str]):
    """A colour, written as CSS allows, and kept as #rrggbb."""

    metavar = "COLOUR"
    requirement = Message("It must be a colour such as ivory or #ffe8a0.")

    def parse(self, value: Any) -> str:
        text = _lowered(value)
        if re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", text):
            text = f"#{text}"
        levels = colours.hex_to_rgb(text)
        if min(levels) < 0:  # from a saturation over 100%
            raise ValueError(value)
        return colours.rgb_to_hex(*(min(level, 255) for level in levels))


@dataclass(frozen=True)
class ColourOr(Kind[str]):
    """A colour, or one of a few words."""

    labels: Mapping[str, str]

    metavar = "COLOUR"

    def parse(self, value: Any) -> str:
        word = _lowered(value)
        if word in self.labels:
            return word
        return ColourName().parse(value)

    @property
    def requirement(self) -> Message:
        return Message("It must be a colour such as ivory or #ffe8a0, or one of: {names}.", names=Listed(self.labels))

    @property
    def accepts(self) -> str:
        return f"Literal{list(self.labels)} | str"


class Colours(Kind[tuple[str, ...]]):
    """One or two colours. None at all means a design's own."""

    metavar = "COLOUR[,COLOUR]"
    accepts = "Sequence[str] | str"
    requirement = Message("It must be one or two colours, such as darkred,gold.")

    def parse(self, value: Any) -> tuple[str, ...]:
        names = list(_listed(value))
        if len(names) > 2:
            raise ValueError(value)
        return tuple(map(ColourName().parse, names))

    def written(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


class ProfileFile(Kind[Profile | None]):
    """A CMYK profile, given by its file. The profile itself becomes part of the deck."""

    metavar = "PROFILE.icc|none"
    accepts = "str | PathLike[str]"
    requirement = Message("It must be the file of a CMYK profile.")

    def parse(self, value: Any) -> Profile | None:
        if isinstance(value, Profile):
            return value
        if isinstance(value, dict):
            return profiles.parse(base64.b64decode(value.get("content", "")), str(value.get("name")))
        if isinstance(value, str) and _lowered(value) in ("", "none"):
            return None
        return profiles.read(path_of(value))

    def stored(self, value: Profile | None) -> Any:
        if not value:
            return None
        return {"name": value.name, "content": base64.b64encode(value.content.read()).decode()}


class PaperName(Kind[Paper]):
    """A paper, given by its name, its size or its template file."""

    metavar = "NAME|WxH|FILE.toml"
    accepts = "str | PathLike[str] | tuple[float, float]"
    requirement = Message("It must be a paper's name, a size such as 210x297, or a .toml template.")

    def parse(self, value: Any) -> Paper:
        if isinstance(value, tuple | list):
            value = "x".join(map(str, value))
        if isinstance(value, str | os.PathLike):
            return papers.find(os.fspath(value))
        if isinstance(value, Paper):
            return value
        return papers.from_table(value)

    def stored(self, value: Paper) -> Any:
        return asdict(value)


def _coerced(value: Any, kind: type[int]) -> Any:
    """Return an int or a bool for what a script may pass: "2", 2.0, NumPy's own types, or "yes" for true."""
    if type(value) is kind:
        return value
    from pydantic_core import SchemaValidator

    return SchemaValidator({"type": kind.__name__}).validate_python(value)


def _lowered(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value.strip().lower()


def _listed(value: Any) -> Iterable[Any]:
    """Split text such as "key, rules" into its entries. A list is returned as it is."""
    if not isinstance(value, str):
        return value
    return [entry for entry in re.split(r"[,\s]+", value.lower()) if entry not in ("", "none")]
