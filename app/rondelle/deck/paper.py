"""What a deck is printed on: a paper, a label sheet, a cutting machine's area, or a shop's card."""

import locale
import os
import re
import subprocess
import sys
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from rondelle.base import units
from rondelle.base.decoding import decode
from rondelle.base.errors import RondelleError
from rondelle.base.files import MB, path_of, read_limited
from rondelle.base.geometry import ShapeName
from rondelle.base.messages import Listed, Message, Option
from rondelle.base.resources import TEMPLATES
from rondelle.base.text import shortened, tidy
from rondelle.deck.checked import Unfit, first_fault

LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI", "BZ", "DO")
SIDES = (20, 2000)
DIAMETERS = (20, 600)
ROUNDING_MM = 0.01


def _length(value: object) -> float:
    try:
        return units.length(value)
    except ValueError:
        raise Unfit(Message("it must be a length such as 85, 8.5cm or 3.5in")) from None


Length = Annotated[float, BeforeValidator(_length)]
Line = Annotated[str, AfterValidator(tidy)]
Side = Annotated[Length, Field(ge=SIDES[0], le=SIDES[1])]
Diameter = Annotated[Length, Field(ge=DIAMETERS[0], le=DIAMETERS[1])]
Offset = Annotated[Length, Field(ge=0, le=SIDES[1])]
Count = Annotated[int, Field(ge=1, le=50, strict=True)]


class Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Labels(Checked):
    diameter: Diameter
    columns: Count
    rows: Count
    left: Offset
    top: Offset
    pitch_x: Offset
    pitch_y: Offset


class Area(Checked):
    width: Side
    height: Side


class ShopCard(Checked):
    shape: ShapeName = "circle"
    diameter: Diameter
    bleed: Annotated[Length, Field(ge=0, le=20)]
    safe: Annotated[Length, Field(ge=0, le=50)]


class Paper(Checked):
    """With no width and height, each card is a page of its own."""

    name: Line
    title: Line = ""
    note: Line = ""
    width: Side | None = None
    height: Side | None = None
    labels: Labels | None = None
    area: Area | None = None
    card: ShopCard | None = None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if sum(table is not None for table in (self.labels, self.area, self.card)) > 1:
            raise Unfit(Message("it may have only one of [labels], [area] and [card]"))
        if self.card and (self.width or self.height):
            raise Unfit(Message("width and height come from [card], so leave them out"))
        if self.width is None or self.height is None:
            if self.width or self.height or self.labels or self.area or not (self.card or self.name == "card"):
                raise Unfit(Message("the key {key} is missing", key="height" if self.width else "width"))
            return self
        if self.area and (self.area.width > self.width or self.area.height > self.height):
            raise Unfit(Message("area.width and area.height must lie within the paper"))
        if grid := self.labels:
            for keys, count, start, pitch, side in (
                (("columns", "left", "pitch_x"), grid.columns, grid.left, grid.pitch_x, self.width),
                (("rows", "top", "pitch_y"), grid.rows, grid.top, grid.pitch_y, self.height),
            ):
                if count > 1 and pitch < grid.diameter:
                    raise Unfit(Message("labels.{key} is less than the diameter, so labels overlap", key=keys[-1]))
                if start + (count - 1) * pitch + grid.diameter > side + ROUNDING_MM:
                    raise Unfit(Message("labels.{keys} put a label off the paper", keys=Listed(keys)))
        return self

    @property
    def kind(self) -> Literal["paper", "labels", "cutter", "service"]:
        return "labels" if self.labels else "cutter" if self.area else "service" if self.card else "paper"

    @property
    def size(self) -> tuple[float, float] | None:
        return (self.width, self.height) if self.width and self.height else None


def from_file(path: Path) -> Paper:
    remedy = Message("Correct it; the format is in docs/formats.md.")
    try:
        table = tomllib.loads(decode(read_limited(path, MB), path.name, []))
        return Paper.model_validate({"title": tidy(path.stem)} | table | {"name": tidy(path.stem)})
    except ValidationError as error:
        key, fault = first_fault(error)
        if key:
            cause = Message("In the template {file}, key {key}: {fault}.", file=path.name, key=key, fault=fault)
        else:
            cause = Message("In the template {file}: {fault}.", file=path.name, fault=fault)
        raise RondelleError(cause, remedy) from error
    except (ValueError, RecursionError) as error:
        raise RondelleError(
            "The template {file} is not valid TOML: {detail}.", remedy, file=path.name, detail=shortened(error)
        ) from error


@cache
def built_in() -> dict[str, Paper]:
    papers = [from_file(path) for path in sorted(TEMPLATES.glob("*.toml"))]
    kinds = ["paper", "labels", "cutter", "service"]
    return {paper.name: paper for paper in sorted(papers, key=lambda paper: (kinds.index(paper.kind), not paper.size))}


def find(name: str) -> Paper:
    """By name, by size (`WxH`), or from a template file."""
    if name.lower().endswith(".toml"):
        return from_file(path_of(name))
    if (key := re.sub(r"[ /_]", "-", name.strip().lower())) in built_in():
        return built_in()[key]
    try:
        width, height = units.size(name)
        return Paper(name=f"{width:g}x{height:g}", title=f"{width:g} × {height:g} mm", width=width, height=height)
    except ValidationError as error:
        raise RondelleError(
            "{option} cannot be “{value}”.",
            "Each side must be {least} to {most} mm.",
            option=Option("paper"),
            value=shortened(name),
            least=SIDES[0],
            most=SIDES[1],
        ) from error
    except ValueError as error:
        raise RondelleError(
            "There is no paper called “{name}”.",
            "Give a size such as 210x297, a .toml template, or one of: {papers}.",
            name=shortened(name),
            papers=Listed(built_in()),
        ) from error


@cache
def usual() -> Paper:
    return from_file(TEMPLATES / ("letter.toml" if _country() in LETTER_COUNTRIES else "a4.toml"))


def _country() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    with suppress(OSError, subprocess.SubprocessError):
        if not name and sys.platform == "win32":
            import ctypes

            name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
        elif not name and sys.platform == "darwin":
            name = subprocess.check_output(["defaults", "read", "-g", "AppleLocale"], text=True, timeout=2)
    found = re.search(r"_([A-Z]{2})", name)
    return found[1] if found else ""
