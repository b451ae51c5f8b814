"""What a row of the tables in tests/pictures/ holds, and how it is checked."""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from rondelle.base.blobs import Blob
from rondelle.symbols.model import Guess, Original, Picture
from rondelle.symbols.pictures.raster_pipeline import outline_raster
from rondelle.symbols.treatment import Treatment
from support.sketch import Sketch, in_place


class Result(NamedTuple):
    """What Rondelle should take a picture for, and the kind of outline that it should give it."""

    guess: Guess | None
    cutout: str


TRANSPARENT = Result(Guess("transparent art", "has transparency", True), "none")
ON_FLAT = Result(Guess("art on a background", "flat background", False), "background")
ON_SMOOTH = Result(Guess("art on a background", "smooth background", True), "background")
DRAWING = Result(Guess("drawing", "paper", True), "background")
FEW_COLOURS = Result(Guess("whole picture", "few colours", True), "none")
# A photo waits in a frame for the models. Frames have tests of their own, so the sketch's mask is not compared.
PHOTO = Result(Guess("photo", "many colours", True), "circle")
PHOTO_ON_PLAIN = Result(Guess("photo", "shaded subject", False), "circle")
PORTRAIT = Result(Guess("photo", "may be a portrait", False), "circle")
PRODUCT = Result(Guess("art on a background", "product", False), "background")
PIXEL_ART = Result(Guess("pixel art", "square cells", True), "none")


def doubted(reason):
    """Return the result for a drawing that the user should look at."""
    return Result(Guess("drawing", reason, False), "background")


def whole(reason):
    """Return the result for a picture whose flat background is part of it."""
    return Result(Guess("whole picture", reason, False), "none")


class Case(NamedTuple):
    name: str
    result: Result
    draw: Callable[[], Sketch]
    treatment: Treatment = Treatment()
    small_print: bool = False  # it should be reported
    colours: tuple = ()  # pairs of a point in the picture, and the RGBA that it should end up with
    slack: int = 2  # pixels that the outline may be out by


def each_of(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.name)


def recipe(treatment=Treatment(), **fields):
    """Return the recipe for a raster whose pixels are passed beside it."""
    return Picture(Original(Blob(b""), "PNG"), treatment, **fields)


def check(case):
    sketch = case.draw()
    outline = outline_raster(sketch.decoded(), recipe(case.treatment))
    found = Result(outline.guess, outline.cutout)
    assert found == case.result, found
    assert outline.had_small_print == case.small_print, f"had_small_print is {outline.had_small_print}"
    if not outline.crop:
        extra, lost = sketch.count_wrong_pixels(outline, case.slack)
        if case.result.guess and case.result.guess.kind == "drawing":  # it has a narrow margin of paper
            extra, _ = sketch.count_wrong_pixels(outline, case.slack + 3)
        assert extra == lost == 0, f"{extra} pixels are wrongly kept, and {lost} wrongly lost"
    for point, colour in case.colours:
        pixel = in_place(outline, sketch.image.size).getpixel(point)
        assert pixel == pytest.approx(colour, abs=8), f"{point} is {pixel}"
