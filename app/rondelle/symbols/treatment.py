"""The user's choices for a picture: its outline, its light, its border, and the work done on it by hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from rondelle.base.geometry import Box
from rondelle.symbols import Cutout

STICKERS = ("subject", "head", "bust")
FRAMES = ("circle", "rounded", "hexagon")
USUAL_BORDER_WIDTH = 0.04  # as a share of the picture's longer side, once it has its outline
LASSO_RADIUS = 0.001  # it does not count, but every stroke has one

Point = tuple[float, float]  # as shares of the picture's width and height
WHOLE = Box(0.0, 0.0, 1.0, 1.0)  # a part of a picture is a Box of such shares
_AROUND_EVERYTHING = ((-0.1, -0.1), (1.1, -0.1), (1.1, 1.1), (-0.1, 1.1), (-0.1, -0.1))


class Crop(NamedTuple):
    """The square of a picture that a frame shows."""

    x: float  # of its middle, as in a Point
    y: float
    size: float  # as a share of the picture's shorter side; it may reach past the picture


class Stroke(NamedTuple):
    """One piece of the user's hand work: a stroke of the brush, or an area."""

    radius: float  # as a share of the picture's longer side
    points: tuple[Point, ...]
    keeps: bool = False  # or else it erases
    follows_edges: bool = False
    # Its points enclose an area. A point that returns to the start ends a loop, and a loop within another is a hole.
    is_lasso: bool = False
    made_on: Cutout | None = None  # the outline that it mends. With None it applies to any.

    @classmethod
    def lasso(cls, points: Iterable[Point], keeps: bool) -> "Stroke":
        """Return the stroke that adds or erases what these points enclose."""
        return cls(LASSO_RADIUS, tuple(points), keeps, is_lasso=True)

    @classmethod
    def keep_only(cls, loop: Iterable[Point]) -> "Stroke":
        """Return the stroke that erases all that lies outside a loop."""
        return cls.lasso((*_AROUND_EVERYTHING, *loop), keeps=False)

    @property
    def is_keep_only(self) -> bool:
        """Whether it was made by `keep_only`."""
        return self.points[: len(_AROUND_EVERYTHING)] == _AROUND_EVERYTHING

    def loops(self) -> list[tuple[Point, ...]]:
        """Return the loops of a lasso."""
        loops: list[list[Point]] = [[]]
        for point in self.points:
            if loops[-1] and point == loops[-1][0]:
                loops.append([])
            else:
                loops[-1].append(point)
        return [tuple(loop) for loop in loops if len(loop) > 2]

    def applies_to(self, cutout: Cutout) -> bool:
        """Return whether it was made on this outline. The frames all count as one."""
        both_are_frames = self.made_on in FRAMES and cutout in FRAMES
        return self.made_on in (None, cutout) or both_are_frames


@dataclass(frozen=True)
class Treatment:
    """The user's choices about a picture."""

    cutout: Cutout = "auto"
    tolerance: float = 1.0  # how unlike the background a colour may be and still be removed
    crop: Crop | None = None  # None puts the frame on the likely subject
    turn: float = 0.0  # in degrees, clockwise
    border: str | None = None  # its colour
    box: Box | None = None  # around the person or thing that is meant
    lassos: tuple[tuple[Point, ...], ...] = ()
    strokes: tuple[Stroke, ...] = ()
    border_width: float = USUAL_BORDER_WIDTH
    enhance: bool = True  # a photo is mended if it is dark or strongly tinted
    brightness: float = 0.0  # of a photo, beyond that: each step of 1 doubles its light, and of -1 halves it
    cutout_before_frame: Cutout = "auto"  # which a photo goes back to when all photos are cut out again

    @property
    def picking_loops(self) -> tuple[tuple[Point, ...], ...]:
        """The loops by which the user has picked a part of the picture: its lassos, and those of `keep_only`."""
        strokes = self.for_outline(self.cutout).strokes
        return (*self.lassos, *(stroke.points for stroke in strokes if stroke.is_keep_only))

    @property
    def picks_a_part(self) -> bool:
        """Whether the user has chosen a part of the picture, by a crop, a lasso or a box."""
        return bool(self.crop or self.picking_loops or self.box)

    def style_only(self) -> "Treatment":
        """Return a fresh treatment with only the choices that a deck's pictures share: the border and the light."""
        return Treatment(border=self.border, border_width=self.border_width, enhance=self.enhance)

    def for_outline(self, cutout: Cutout) -> Self:
        """Return the treatment with only those of its strokes that were made on this outline."""
        return replace(self, strokes=tuple(stroke for stroke in self.strokes if stroke.applies_to(cutout)))
