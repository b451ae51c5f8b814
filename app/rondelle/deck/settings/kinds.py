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
    metavar: ClassVar[str]  # stands for the value in the command line's help, if it takes free text

    @abstractmethod
    def parse(self, value: Any) -> T:
        """Raises ValueError or TypeError, or a RondelleError if it has more to say than its requirement."""

    @property
    @abstractmethod
    def requirement(self) -> Message: ...

    @property
    def accepts(self) -> str:
        """The type of the API's keyword."""
        return "str"

    def stored(self, value: T) -> Any:
        """As JSON, which `parse` reads back."""
        return value

    def written(self, value: T) -> str:
        """As it would be typed."""
        return str(value)


class Switch(Kind[bool]):
    accepts = "bool"
    requirement = Message("It must be true or false.")

    def parse(self, value: Any) -> bool:
        return bool(_coerced(value, bool))

    def written(self, value: bool) -> str:
        return ""


@dataclass(frozen=True)
class WholeNumber(Kind[int]):
    least: int | None = None
    most: int | None = None
    step: int = 1
    unit: str = ""

    accepts = "int"

    def parse(self, value: Any) -> int:
        number = int(_coerced(value, int))
        if (self.least is not None and number < self.least) or (self.most is not None and number > self.most):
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
    least: float
    most: float
    step: float
    unit: str = ""
    most_useful: float | None = None  # where the window's control stops

    metavar = "NUMBER"
    accepts = "float | str"

    def parse(self, value: Any) -> float:
        if not self.least <= (number := self._read(value)) <= self.most:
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
    """In mm."""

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
    each: Quantity

    metavar = "X,Y"
    accepts = "Sequence[float | str] | str"

    def parse(self, value: Any) -> tuple[float, float]:
        across, down = units.pair(value) if isinstance(value, str) else value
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
    longest: int
    shortest: int = 0
    example: str = ""  # for an empty control

    metavar = "TEXT"

    def parse(self, value: Any) -> str:
        if not self.shortest <= len(text := tidy(value)) <= self.longest:
            raise ValueError(value)
        return text

    @property
    def requirement(self) -> Message:
        if self.shortest:
            return Message("It must be text of {least} to {most} letters.", least=self.shortest, most=self.longest)
        return Message("It must be text of at most {most} letters.", most=self.longest)


class FontName(Kind[str]):
    metavar = "FAMILY"
    requirement = Message("It must be the name of a font.")

    def parse(self, value: Any) -> str:
        return tidy(value)


class LanguageCode(Kind[str]):
    metavar = "CODE"
    requirement = Message("It must be one of: {names}.", names=Listed(languages.LANGUAGES))

    def parse(self, value: Any) -> str:
        if not (code := languages.code_of(_lowered(value))):
            raise ValueError(value)
        return code


@dataclass(frozen=True)
class OneOf(Kind[Name]):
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
    """Besides these, the command line and the API take a picture's file, which becomes part of the deck."""

    @property
    def designs(self) -> list[Name]:
        return [name for name in self.labels if name != "picture"]

    @property
    def accepts(self) -> str:
        return f"Literal{self.designs} | str | PathLike[str]"


@dataclass(frozen=True)
class SeveralOf(Kind[tuple[Name, ...]]):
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
    """Empty means all."""

    metavar = "3,7,12-15"
    accepts = "Iterable[int] | int | str"
    requirement = Message("It must be card numbers such as 3,7,12-15.")

    def parse(self, value: Any) -> tuple[int, ...]:
        if isinstance(value, str):
            spans = [] if _lowered(value) == "all" else _listed(value)
            value = sorted({number for span in spans for number in self._span(span)})
        return tuple(map(WholeNumber(1).parse, [value] if isinstance(value, int) else value))

    def written(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value)) or "all"

    def _span(self, text: str) -> range:
        ends = re.fullmatch(r"([0-9]{1,4})(?:[-–]([0-9]{1,4}))?", text)
        if not ends or not (span := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise ValueError(text)
        return span


class ColourName(Kind[str]):
    """Read as #rrggbb."""

    metavar = "COLOUR"
    requirement = Message("It must be a colour such as ivory or #ffe8a0.")

    def parse(self, value: Any) -> str:
        is_bare_hex = re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", _lowered(value))
        levels = colours.levels(f"#{_lowered(value)}" if is_bare_hex else _lowered(value))
        if min(levels) < 0:  # from a saturation over 100%
            raise ValueError(value)
        return colours.written(*(min(level, 255) for level in levels))


@dataclass(frozen=True)
class ColourOr(Kind[str]):
    """A colour, or one of a few words."""

    labels: Mapping[str, str]

    metavar = "COLOUR"

    def parse(self, value: Any) -> str:
        return word if (word := _lowered(value)) in self.labels else ColourName().parse(value)

    @property
    def requirement(self) -> Message:
        return Message("It must be a colour such as ivory or #ffe8a0, or one of: {names}.", names=Listed(self.labels))

    @property
    def accepts(self) -> str:
        return f"Literal{list(self.labels)} | str"


class Colours(Kind[tuple[str, ...]]):
    """Empty means a design's own."""

    metavar = "COLOUR[,COLOUR]"
    accepts = "Sequence[str] | str"
    requirement = Message("It must be one or two colours, such as darkred,gold.")

    def parse(self, value: Any) -> tuple[str, ...]:
        if len(names := list(_listed(value))) > 2:
            raise ValueError(value)
        return tuple(map(ColourName().parse, names))

    def written(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


class ProfileFile(Kind[Profile | None]):
    """The profile itself becomes part of the deck."""

    metavar = "PROFILE.icc|none"
    accepts = "str | PathLike[str]"
    requirement = Message("It must be the file of a CMYK profile.")

    def parse(self, value: Any) -> Profile | None:
        if isinstance(value, Profile):
            return value
        if isinstance(value, dict):
            return profiles.checked(base64.b64decode(value.get("content", "")), str(value.get("name")))
        return None if isinstance(value, str) and _lowered(value) in ("", "none") else profiles.read(path_of(value))

    def stored(self, value: Profile | None) -> Any:
        return value and {"name": value.name, "content": base64.b64encode(value.content.read()).decode()}


class PaperName(Kind[Paper]):
    metavar = "NAME|WxH|FILE.toml"
    accepts = "str | PathLike[str] | tuple[float, float]"
    requirement = Message("It must be a paper's name, a size such as 210x297, or a .toml template.")

    def parse(self, value: Any) -> Paper:
        if isinstance(value, tuple | list):
            value = "x".join(map(str, value))
        if isinstance(value, str | os.PathLike):
            return papers.find(os.fspath(value))
        return value if isinstance(value, Paper) else papers.checked(value)

    def stored(self, value: Paper) -> Any:
        return asdict(value)


def _coerced(value: Any, kind: type[int]) -> Any:
    """From what a script may pass for a number or a truth: "2", 2.0, NumPy's own, "yes"."""
    if type(value) is kind:
        return value
    from pydantic_core import SchemaValidator

    return SchemaValidator({"type": kind.__name__}).validate_python(value)


def _lowered(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value.strip().lower()


def _listed(value: Any) -> Iterable[Any]:
    if not isinstance(value, str):
        return value
    return [entry for entry in re.split(r"[,\s]+", value.lower()) if entry not in ("", "none")]
