"""The keys and values that a template may have. docs/formats.md explains them."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rondelle.base import ShapeName, units
from rondelle.base.messages import Listed, Message
from rondelle.base.text import tidy
from rondelle.deck.papers.model import DIAMETERS, SIDES
from rondelle.deck.validation import InvalidContent

ROUNDING_MM = 0.01


def _length(value: object) -> float:
    try:
        return units.length(value)
    except ValueError:
        raise InvalidContent(Message("it must be a length such as 85, 8.5cm or 3.5in")) from None


Length = Annotated[float, BeforeValidator(_length)]
Line = Annotated[str, AfterValidator(tidy)]
Side = Annotated[Length, Field(ge=SIDES[0], le=SIDES[1])]
Diameter = Annotated[Length, Field(ge=DIAMETERS[0], le=DIAMETERS[1])]
Offset = Annotated[Length, Field(ge=0, le=SIDES[1])]
Count = Annotated[int, Field(ge=1, le=50, strict=True)]


class Checked(BaseModel):
    """A table that refuses keys which it does not know."""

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


class Template(Checked):
    name: Line
    title: Line = ""
    note: Line = ""
    width: Side | None = None
    height: Side | None = None
    labels: Labels | None = None
    area: Area | None = None
    card: ShopCard | None = None

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        """Raise if keys that are each right do not go together."""
        if sum(table is not None for table in (self.labels, self.area, self.card)) > 1:
            raise InvalidContent(Message("it may have only one of [labels], [area] and [card]"))
        if self.card and (self.width or self.height):
            raise InvalidContent(Message("width and height come from [card], so leave them out"))
        if self.width is None or self.height is None:
            needs_no_size = self.card or (self.name == "card" and not self.labels and not self.area)
            if self.width or self.height or not needs_no_size:
                raise InvalidContent(Message("the key {key} is missing", key="height" if self.width else "width"))
            return self
        if self.area and (self.area.width > self.width or self.area.height > self.height):
            raise InvalidContent(Message("area.width and area.height must lie within the paper"))
        if self.labels:
            _check_labels(self.labels, ("columns", "left", "pitch_x"), self.width)
            _check_labels(self.labels, ("rows", "top", "pitch_y"), self.height)
        return self


def _check_labels(labels: Labels, keys: tuple[str, str, str], paper_side: float) -> None:
    """Raise if the labels overlap or leave the paper, along the side whose count, margin and pitch have these keys."""
    count, margin, pitch = (getattr(labels, key) for key in keys)
    if count > 1 and pitch < labels.diameter:
        raise InvalidContent(Message("labels.{key} is less than the diameter, so labels overlap", key=keys[-1]))
    far_edge = margin + (count - 1) * pitch + labels.diameter
    if far_edge > paper_side + ROUNDING_MM:
        raise InvalidContent(Message("labels.{keys} put a label off the paper", keys=Listed(keys)))
