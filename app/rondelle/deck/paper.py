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

from pydantic import Field, ValidationError, model_validator

from rondelle.base import units
from rondelle.base.decoding import decode
from rondelle.base.errors import RondelleError
from rondelle.base.files import MB, read_limited
from rondelle.base.geometry import ShapeName
from rondelle.base.resources import TEMPLATES
from rondelle.deck.checked import Checked, Length, Line, first_fault

LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI", "BZ", "DO")

Side = Annotated[Length, Field(ge=20, le=2000)]
Diameter = Annotated[Length, Field(ge=20, le=600)]
Distance = Annotated[Length, Field(ge=0, le=2000)]
Count = Annotated[int, Field(ge=1, le=50, strict=True)]


class Labels(Checked):
    diameter: Diameter
    columns: Count
    rows: Count
    left: Distance
    top: Distance
    pitch_x: Distance
    pitch_y: Distance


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
            raise ValueError("it may have only one of [labels], [area] and [card]")
        if self.card and (self.width or self.height):
            raise ValueError("width and height come from [card], so leave them out")
        if self.width is None or self.height is None:
            if self.width or self.height or self.labels or self.area or not (self.card or self.name == "card"):
                raise ValueError(f"the key {'height' if self.width else 'width'} is missing")
            return self
        if self.area and (self.area.width > self.width or self.area.height > self.height):
            raise ValueError("area.width and area.height must lie within the paper")
        if grid := self.labels:
            for keys, count, start, pitch, side in (
                ("columns, left and pitch_x", grid.columns, grid.left, grid.pitch_x, self.width),
                ("rows, top and pitch_y", grid.rows, grid.top, grid.pitch_y, self.height),
            ):
                if count > 1 and pitch < grid.diameter:
                    raise ValueError(f"labels.{keys.split()[-1]} is less than the diameter, so labels overlap")
                if start + (count - 1) * pitch + grid.diameter > side + 0.01:
                    raise ValueError(f"labels.{keys} put a label off the paper")
        return self

    @property
    def kind(self) -> Literal["paper", "labels", "cutter", "service"]:
        return "labels" if self.labels else "cutter" if self.area else "service" if self.card else "paper"

    @property
    def size(self) -> tuple[float, float] | None:
        return (self.width, self.height) if self.width and self.height else None


def from_file(path: Path) -> Paper:
    remedy = "Correct it; the format is in docs/formats.md."
    try:
        table = tomllib.loads(decode(read_limited(path, MB), path.name, []))
        return Paper.model_validate({"title": path.stem} | table | {"name": path.stem})
    except ValidationError as error:
        key, fault = first_fault(error)
        raise RondelleError(f"In the template {path.name}{key and f', key {key}'}: {fault}.", remedy) from error
    except (ValueError, RecursionError) as error:
        raise RondelleError(f"The template {path.name} is not valid TOML: {error}.", remedy) from error


@cache
def built_in() -> dict[str, Paper]:
    papers = [from_file(path) for path in sorted(TEMPLATES.glob("*.toml"))]
    kinds = ["paper", "labels", "cutter", "service"]
    return {paper.name: paper for paper in sorted(papers, key=lambda paper: (kinds.index(paper.kind), not paper.size))}


def find(name: str) -> Paper:
    """By name, by size (`WxH`), or from a template file."""
    if name.lower().endswith(".toml"):
        return from_file(Path(name))
    if (key := re.sub(r"[ /_]", "-", name.strip().lower())) in built_in():
        return built_in()[key]
    try:
        width, height = units.size(name)
        return Paper(name=f"{width:g}x{height:g}", title=f"{width:g} × {height:g} mm", width=width, height=height)
    except ValidationError as error:
        raise RondelleError(f"The paper {name} is out of range.", "Each side must be 20 to 2000 mm.") from error
    except ValueError as error:
        raise RondelleError(
            f"There is no paper called “{name}”.",
            f"Give a size such as 210x297, a .toml template, or one of: {', '.join(built_in())}.",
        ) from error


@cache
def usual() -> Paper:
    return built_in()["letter" if _country() in LETTER_COUNTRIES else "a4"]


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
