"""What a template may say."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from rondelle.base import ShapeName, units
from rondelle.base.messages import Listed, Message
from rondelle.base.text import tidy
from rondelle.deck.papers.model import DIAMETERS, SIDES
from rondelle.deck.validation import Unfit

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
