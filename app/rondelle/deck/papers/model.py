"""A paper, a label sheet, a cutting machine's area, or a shop's card. Lengths are in mm."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from rondelle.base import ShapeName, units

SIDES = (20, 2000)  # the least and the most, of a paper
DIAMETERS = (20, 600)  # likewise, of a card


@dataclass(frozen=True)
class Labels:
    """The grid of round labels on a sheet. `left` and `top` are the margins before the first label."""

    diameter: float
    columns: int
    rows: int
    left: float
    top: float
    pitch_x: float
    pitch_y: float


@dataclass(frozen=True)
class Area:
    """The part of a sheet that a cutting machine can reach."""

    width: float
    height: float


@dataclass(frozen=True, kw_only=True)
class ShopCard:
    """The card that a print shop makes, with the bleed and the safe margin that it asks for."""

    shape: ShapeName = "circle"
    diameter: float
    bleed: float
    safe: float


@dataclass(frozen=True)
class Paper:
    """What the cards are printed on. If it has no width and height, each card is a page of its own."""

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
        if self.labels:
            return "labels"
        if self.area:
            return "cutter"
        if self.card:
            return "service"
        return "paper"

    @property
    def sets_the_card(self) -> bool:
        """Whether the card's shape and size come with this paper."""
        return bool(self.labels or self.card)

    @property
    def size(self) -> tuple[float, float] | None:
        return (self.width, self.height) if self.width and self.height else None


_SUBTABLES = {"labels": Labels, "area": Area, "card": ShopCard}


def of(template: Mapping[str, Any]) -> Paper:
    """Return the paper for a template that is known to be right."""
    return _build(Paper, template)


def _build(dataclass_type: type, table: Mapping[str, Any]) -> Any:
    """Make a dataclass from a table, with its lengths turned into mm."""
    lengths = {field.name for field in fields(dataclass_type) if field.type in (float, float | None)}
    values: dict[str, Any] = {}
    for key, value in table.items():
        if value is None:
            continue
        if key in _SUBTABLES:
            values[key] = _build(_SUBTABLES[key], value)
        elif key in lengths:
            values[key] = units.length(value)
        else:
            values[key] = value
    return dataclass_type(**values)
