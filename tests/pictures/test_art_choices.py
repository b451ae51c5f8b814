"""The user's choices, and the steps that every outline ends with."""

import numpy as np
import pytest

from rondelle import RondelleError
from rondelle.base.geometry import Box
from rondelle.symbols.analysis import PhotoAnalysis
from rondelle.symbols.model import Guess
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.raster_pipeline import outline_raster
from rondelle.symbols.treatment import Crop, Stroke, Treatment
from support import pictures
from support.art_cases import (
    ON_FLAT,
    TRANSPARENT,
    Case,
    Result,
    check,
    each_of,
    recipe,
)
from support.sketch import CLEAR, Sketch

AS_IT_IS = Result(None, "none")
ASKED = Result(None, "background")
LEFT_HALF = (((0.05, 0.1), (0.5, 0.1), (0.5, 0.9), (0.05, 0.9)),)


def outline_of(sketch, analysis=None, **treatment):
    return outline_raster(sketch.decoded(), recipe(Treatment(**treatment), analysis=analysis))


def framed(sketch):
    return sketch.drop("rectangle", (0, 0, 239, 199), outline="#777777")


def photo():
    return Sketch(pictures.photo(1, (240, 200)))


def two_balls(background="white"):
    return Sketch(background).keep("circle", (60, 100), 40, "green").drop("circle", (180, 60), 40, "blue")


# fmt: off
CHOICES = [
    Case("none keeps background and frame", AS_IT_IS, lambda: framed(Sketch().fruit()).whole(), Treatment("none")),
    Case("none keeps a blank", AS_IT_IS, lambda: Sketch().whole(), Treatment("none")),
    Case("background clears a frame too", ASKED, lambda: framed(Sketch().fruit()), Treatment("background")),
    Case("a lasso alone is the outline", AS_IT_IS, lambda: two_balls().expect("rectangle", (12, 20, 120, 180)),
         Treatment(lassos=LEFT_HALF)),
    Case("a lasso picks art on a background", ASKED, two_balls, Treatment("background", lassos=LEFT_HALF)),
    Case("the eraser, on a background", ON_FLAT, two_balls, Treatment(strokes=(Stroke(0.19, ((0.75, 0.3),)),))),
    Case("the eraser, on transparency", TRANSPARENT, lambda: two_balls(CLEAR),
         Treatment(strokes=(Stroke(0.19, ((0.75, 0.3),)),))),
    Case("the brush brings background back", ON_FLAT, lambda: Sketch().fruit().expect("circle", (24, 20), 12),
         Treatment(strokes=(Stroke(0.05, ((0.1, 0.1),), keeps=True),))),
]
# fmt: on


@each_of(CHOICES)
def test_a_choice(case):
    check(case)


@pytest.mark.parametrize(
    ("draw", "treatment"),
    [
        (lambda: Sketch("white"), {}),
        (lambda: Sketch("black"), {}),
        (lambda: Sketch((255, 0, 0, 0)), {"cutout": "circle"}),
        (lambda: Sketch(CLEAR).keep("circle", (50, 50), 30, (255, 0, 0, 5)), {"cutout": "circle"}),
        (lambda: Sketch(CLEAR), {"cutout": "none"}),
        (lambda: Sketch().fruit(), {"cutout": "background", "tolerance": 30}),
        (lambda: Sketch().fruit().photographed(), {"cutout": "background", "tolerance": 30}),
    ],
)
def test_a_picture_of_which_nothing_would_show_is_refused(draw, treatment):
    with pytest.raises(RondelleError, match="blank"):
        outline_of(draw(), **treatment)


def test_only_a_photo_waits_for_the_models():
    assert outline_of(photo(), cutout="circle").photo == "waiting"
    assert outline_of(Sketch().fruit(), cutout="subject").photo == "waiting"
    art = outline_of(framed(Sketch().fruit()), cutout="hexagon")
    assert (art.cutout, art.photo, art.guess) == ("hexagon", None, None)


def test_an_analysed_picture_stays_a_photo_unless_it_is_transparent():
    analysis = PhotoAnalysis(people=())
    assert outline_of(framed(Sketch().fruit()), analysis).guess == Guess("photo", "analysed", True)
    assert outline_of(Sketch().fruit(), analysis, cutout="circle").photo
    assert outline_of(framed(Sketch(CLEAR).fruit()), analysis).guess == TRANSPARENT.guess


@pytest.mark.parametrize("part", [{"crop": Crop(0.5, 0.5, 1)}, {"box": Box(0.2, 0.2, 0.6, 0.6)}])
def test_clutter_stays_once_the_user_has_pointed_at_a_part(part):
    assert outline_of(framed(Sketch(CLEAR).fruit()), **part).guess == TRANSPARENT.guess


def test_the_colour_that_was_removed_is_recorded():
    assert outline_of(Sketch("#80e0a0", (200, 200)).fruit()).background_colour == (0x80, 0xE0, 0xA0)


def test_small_art_on_a_large_page_keeps_its_pixels():
    image = outline_of(Sketch(size=(1500, 300)).keep("rectangle", (100, 50, 199, 249), "blue")).image
    assert image.crop(image.getbbox()).size == (100, 200)


def test_art_that_needs_no_change_is_not_copied():
    decoded = Sketch(CLEAR).fruit().decoded()
    assert outline_raster(decoded, recipe()).image is decoded.image


def test_a_faint_speck_is_trimmed_away():
    sketch = Sketch(CLEAR).keep("rectangle", (50, 50, 149, 99), "red").drop("point", (230, 190), (0, 0, 0, 6))
    assert outline_of(sketch).image.size == (100, 50)


def test_large_art_is_shrunk():
    assert outline_of(Sketch("red", (2200, 100))).image.size == (1100, 50)


def test_a_turn_is_clockwise():
    sketch = Sketch("red", (100, 40)).keep("rectangle", (0, 0, 49, 39), "blue")
    image = outline_of(sketch, cutout="none", turn=90).image
    assert (image.size, image.getpixel((20, 10))) == ((40, 100), (0, 0, 255, 255))


@pytest.mark.parametrize(("side", "width"), [(100, 4), (20, 2)])
def test_a_border_goes_around_the_art_and_widens_its_box(side, width):
    outline = outline_of(Sketch("red", (side, side)), border="#0000ff")
    middle_row = np.asarray(outline.image)[side // 2]
    assert (middle_row == (0, 0, 255, 255)).all(1).sum() == 2 * (width - 1)
    assert outline.box == pytest.approx((-width / side, -width / side, 1 + 2 * width / side, 1 + 2 * width / side))


@pytest.mark.parametrize(
    ("box", "size"),
    [
        (Box(0.07, 0.07, 0.07, 0.07), (7, 7)),  # 0.07 * 100 is a little over 7
        (Box(0.5, 0.5, 0.9, 0.9), (50, 50)),
        (Box(0.5, 0.5, 0, 0), (1, 1)),
        (Box(1, 1, 0, 0), (1, 1)),
    ],
)
def test_a_crop_has_whole_pixels_from_inside_the_picture(box, size):
    part = images.crop_to_shares(Sketch("red", (100, 100)).image, box)
    assert (part.size, part.getcolors()) == (size, [(size[0] * size[1], (255, 0, 0, 255))])


def test_shrinking_leaves_at_least_a_pixel():
    assert images.fit_within(Sketch(size=(500, 1)).image, 50).size == (50, 1)
    assert images.fit_within(Sketch(size=(1, 500)).image, 50).size == (1, 50)


def test_a_lasso_on_a_large_page_keeps_its_pixels():
    sketch = Sketch(size=(1500, 200)).keep("rectangle", (100, 50, 199, 149), "blue")
    sketch.keep("circle", (1400, 99), 50, "red")
    image = outline_of(sketch, cutout="background", lassos=LEFT_HALF).image
    assert image.crop(image.getbbox()).size == (100, 100)
