"""A paper, a label sheet, a cutting machine's area, or a shop's card. Lengths are in mm."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from rondelle.base import ShapeName, units

SIDES = (20, 2000)
DIAMETERS = (20, 600)


@dataclass(frozen=True)
class Labels:
    diameter: float
    columns: int
    rows: int
    left: float
    top: float
    pitch_x: float
    pitch_y: float


@dataclass(frozen=True)
class Area:
    width: float
    height: float


@dataclass(frozen=True, kw_only=True)
class ShopCard:
    shape: ShapeName = "circle"
    diameter: float
    bleed: float
    safe: float


@dataclass(frozen=True)
class Paper:
    """With no width and height, each card is a page of its own."""

    name: str
    title: str = ""
    note: str = ""
    width: float | None = None
    height: float | None = None
    labels: Labels | None = None
    area: Area | None = None
    card: ShopCard | None = None

    @property
    def kind(self) -> Literal["paper", "labels", "cutter", "service"]:
        return "labels" if self.labels else "cutter" if self.area else "service" if self.card else "paper"

    @property
    def size(self) -> tuple[float, float] | None:
        return (self.width, self.height) if self.width and self.height else None


def of(template: Mapping[str, Any]) -> Paper:
    """From one that is known to be right."""
    tables = {"labels": Labels, "area": Area, "card": ShopCard}

    def built(kind: type, table: Mapping[str, Any]) -> Any:
        values = {key: value for key, value in table.items() if value is not None}
        for key in (each.name for each in fields(kind) if each.name in values and each.type in (float, float | None)):
            values[key] = units.length(values[key])
        return kind(**values | {key: built(tables[key], values[key]) for key in values.keys() & tables.keys()})

    return built(Paper, template)
