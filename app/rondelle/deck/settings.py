"""The one settings model, for the window, the command line, the API and the deck file. Lengths in mm."""

import os
import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from rondelle.base import units
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import CardShape, ShapeName
from rondelle.deck import paper as papers
from rondelle.deck.checked import ANY_CASE, Checked, Colour, Length, Line, Number, colour, first_fault
from rondelle.designs import Game
from rondelle.layout.job import Effort, Rules

Names = Literal["none", "caption", "faces"]
Back = Literal["none", "rays", "dots", "rings", "confetti", "picture"]
Duplex = Literal["long", "short", "manual", "fold"]
CutStyle = Literal["line", "marks", "guide", "spot", "none"]
Extra = Literal["key", "rules", "answers", "box", "calibration"]


def _word_colours(text: str) -> str:
    return text if text in ("mixed", "matching") else colour(text)


def _listed(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [item for item in re.split(r"[,\s]+", value.lower()) if item not in ("", "none")]


def _card_numbers(value: Any) -> Any:
    if not isinstance(value, str):
        return [value] if isinstance(value, int) else value
    if value.strip().lower() == "all":
        return ()
    spans = [re.fullmatch(r"([0-9]{1,4})(?:[-–]([0-9]{1,4}))?", item) for item in _listed(value)]
    if not all(span and int(span[1]) <= int(span[2] or span[1]) for span in spans):
        raise ValueError("it must be card numbers such as 3,7,12-15")
    return sorted({n for span in spans if span for n in range(int(span[1]), int(span[2] or span[1]) + 1)})


Offset = Annotated[Length, Field(ge=-30, le=30)]
Percent = Annotated[Number, Field(ge=90, le=110)]


class Settings(Checked):
    title: Annotated[Line, Field(max_length=80)] = ""

    game: Annotated[Game, ANY_CASE] = "classic"
    order: Annotated[int, Field(ge=1, le=32)] | None = None
    cards: Annotated[int, Field(ge=2)] | None = None
    seed: int = 0

    shape: Annotated[ShapeName, ANY_CASE] = "circle"
    diameter: papers.Diameter = 85.0
    gap: Annotated[Length, Field(ge=0, le=50)] = 2.0
    margin: Annotated[Length, Field(ge=0, le=50)] = 3.0
    size_ratio: Annotated[Number, Field(ge=1, le=6)] = 2.1
    rotation: Annotated[Number, Field(ge=0, le=360)] = 180.0
    effort: Annotated[Effort, ANY_CASE] = "normal"
    background: Colour = "#ffffff"

    names: Annotated[Names, ANY_CASE] = "none"
    font: Line = ""
    word_colours: Annotated[str, ANY_CASE, AfterValidator(_word_colours)] = "mixed"

    paper: papers.Paper = Field(default_factory=papers.usual)
    printer_margin: Annotated[Length, Field(ge=0, le=50)] = 5.0
    bleed: Annotated[Length, Field(ge=0, le=20)] = 0.0
    share_cuts: bool = False
    cut: Annotated[CutStyle, ANY_CASE] = "line"
    spot_name: Annotated[Line, Field(min_length=1, max_length=30)] = "CutContour"
    back: Annotated[Back, ANY_CASE] = "none"
    duplex: Annotated[Duplex, ANY_CASE] = "long"
    back_offset: Annotated[tuple[Offset, Offset], BeforeValidator(units.pair)] = (0.0, 0.0)
    back_scale: Annotated[tuple[Percent, Percent], BeforeValidator(units.pair)] = (100.0, 100.0)
    copies: Annotated[int, Field(ge=1, le=50)] = 1
    only: Annotated[tuple[Annotated[int, Field(ge=1)], ...], BeforeValidator(_card_numbers)] = ()
    extras: Annotated[tuple[Extra, ...], BeforeValidator(_listed)] = ()
    dpi: Annotated[int, Field(ge=30, le=1200)] = 300

    @property
    def card(self) -> CardShape:
        return CardShape(self.shape, self.diameter)

    @property
    def rules(self) -> Rules:
        return Rules(self.card, self.gap, self.margin, self.size_ratio, self.rotation, self.effort)

    def changed(self, **changes: Any) -> "Settings":
        """With these options. A label sheet or a shop's template brings its own card."""
        if (per_card := changes.pop("per_card", None)) is not None:
            if not isinstance(per_card, int) or not 2 <= per_card <= 33:
                raise RondelleError(f"--per-card cannot be {per_card}.", "It must be from 2 to 33.")
            if changes.get("order") not in (None, per_card - 1):
                raise RondelleError("--order and --per-card disagree.", "Give only one of them.")
            changes["order"] = per_card - 1
        if isinstance(size := changes.get("paper"), tuple | list):
            changes["paper"] = "x".join(map(str, size))
        if isinstance(changes.get("paper"), str | os.PathLike):
            changes["paper"] = papers.find(os.fspath(changes["paper"]))
        if isinstance(paper := changes.get("paper"), papers.Paper):
            changes = self._implied_by(paper) | changes
        try:
            return Settings.model_validate(dict(self) | changes)
        except ValidationError as error:
            key, fault = first_fault(error)
            option = f"--{key.replace('_', '-')}"
            if key not in Settings.model_fields:
                raise RondelleError(f"There is no option called {key}.", "Check its spelling.") from error
            raise RondelleError(f"{option} cannot be “{changes.get(key)}”.", f"I{fault[1:]}.") from error

    def _implied_by(self, paper: papers.Paper) -> dict[str, Any]:
        if paper.labels:
            return {"shape": "circle", "diameter": paper.labels.diameter}
        if card := paper.card:
            margin = max(self.margin, card.safe)
            return {
                "shape": card.shape,
                "diameter": card.diameter,
                "bleed": card.bleed,
                "margin": margin,
                "cut": "none",
            }
        return {"cut": "line"} if self.paper.card and self.cut == "none" and paper.size else {}
