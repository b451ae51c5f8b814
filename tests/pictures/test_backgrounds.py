"""Which kind a picture is taken for, and what is left once its background has gone.

To protect a new rule, add a row with a picture that needs it, and see that the row fails without the rule.
"""

import numpy as np
import pytest
from PIL import Image, ImageOps

from rondelle.symbols.analysis import Person, PhotoAnalysis
from rondelle.symbols.model import Guess
from rondelle.symbols.pictures import keying
from rondelle.symbols.pictures.classify import classify, likeliest_background
from rondelle.symbols.pictures.raster_pipeline import outline_raster
from rondelle.symbols.treatment import Treatment
from support import pictures
from support.art_cases import (
    DRAWING,
    FEW_COLOURS,
    ON_FLAT,
    ON_SMOOTH,
    PHOTO,
    PHOTO_ON_PLAIN,
    PORTRAIT,
    PRODUCT,
    TRANSPARENT,
    Case,
    Result,
    check,
    doubted,
    each_of,
    recipe,
)
from support.sketch import CLEAR, Sketch, gradient

WHITE = (255, 255, 255, 255)
PEN = "#202080"
ASKED = Result(None, "background")
BACKGROUND = Treatment("background")


def photo(width=240, height=200):
    return pictures.photo(1, (width, height))


def table():
    return Sketch(photo().point(lambda level: level // 2))


def sheet(on, box=(25, 20, 215, 180), colour="white", at=(120, 100), radius=40):
    """Return a sheet with a ring drawn on it."""
    return on.drop("rectangle", box, colour).keep("circle", at, radius, outline=PEN, width=4).filled()


def ring(colour="white", gap_degrees=0):
    return Sketch(colour).keep("arc", (40, 20, 200, 180), gap_degrees / 2, 360 - gap_degrees / 2, PEN, 4)


def crayon():
    """Return a patch of one crayon, pressed hard in places and softly in others."""
    pressure = photo(120, 120).convert("L").point(lambda level: min(max(3 * level - 250, 70), 255))
    return Image.composite(Image.new("RGB", (120, 120), "#1030a0"), Image.new("RGB", (120, 120), "white"), pressure)


def in_blues():
    """Return a photo in all the tints of one blue."""
    return ImageOps.colorize(ImageOps.equalize(photo(120, 120).convert("L")), "#002080", "#e0e4f0")


def rainbow(size):
    """Return a smooth gradient of many hues."""
    return photo().resize((3, 3)).point(lambda level: 3 * level - 270).resize(size, Image.Resampling.BICUBIC)


def stripes(colours, size=(240, 200)):
    """Return slanting stripes, which reach every edge."""
    sketch = Sketch(colours[0], size)
    for number, x in enumerate(range(-200, size[0], 37)):
        sketch.keep("line", (x, -20, x + 240, size[1] + 20), colours[number % len(colours)], 32)
    return sketch.whole()


def with_clear_pixel(sketch):
    sketch.image.putpixel((30, 30), (255, 255, 255, 0))
    return sketch


# fmt: off
KINDS = [
    Case("transparent art", TRANSPARENT, lambda: Sketch(CLEAR).fruit()),
    Case("transparent art in a corner", TRANSPARENT, lambda: Sketch(CLEAR).fruit().keep("circle", (0, 0), 70, "red")),
    Case("tile with tiny clear corners", TRANSPARENT,
         lambda: Sketch(CLEAR).keep("rounded_rectangle", (0, 0, 239, 199), 6, "gold").fruit()),
    Case("one clear pixel is no transparency", ON_FLAT, lambda: with_clear_pixel(Sketch().fruit())),
    Case("one colour", Result(Guess("whole picture", "one colour", True), "none"), lambda: Sketch("red").whole()),
    Case("a fine line is not one colour", ON_FLAT, lambda: Sketch().keep("line", (30, 100, 200, 100), "black")),
    Case("pattern", FEW_COLOURS, lambda: stripes(["red", "gold", "navy"])),
    Case("pattern as JPEG", FEW_COLOURS, lambda: stripes(["red", "gold", "navy"]).scaled(2).jpeg(70)),
    Case("pattern in close shades", FEW_COLOURS, lambda: stripes(["#305080", "#406090", "#5070a0"])),
    Case("photo", PHOTO, lambda: Sketch(photo())),
    Case("tiny photo", Result(Guess("scene", "too small to cut out", True), "circle"), lambda: Sketch(photo(80, 60))),
]

FLAT_BACKGROUNDS = [
    Case("on white", ON_FLAT, lambda: Sketch().fruit()),
    Case("on white as JPEG", ON_FLAT, lambda: Sketch().fruit().jpeg(40)),
    Case("on green", ON_FLAT, lambda: Sketch("#80e0a0", (200, 200)).fruit()),
    Case("on cream", ON_FLAT, lambda: Sketch("#f0e8d8").fruit()),
    Case("on noisy white", ON_FLAT, lambda: Sketch("#fdfdfd").fruit().noisy(1.5)),
    Case("on noisy green", ON_FLAT, lambda: Sketch("#80e0a0", (200, 200)).fruit().noisy(1.5)),
    Case("rounded tile on white", ON_FLAT,
         lambda: Sketch(size=(600, 600)).keep("rounded_rectangle", (0, 0, 599, 599), 9, "gold").fruit(), slack=1),
    Case("trimmed tight", ON_FLAT,
         lambda: Sketch(size=(200, 200)).keep("ellipse", (-4, -4, 203, 203), "gold").fruit()),
    Case("trimmed, with a corner filled", ON_FLAT,
         lambda: Sketch(size=(200, 200)).keep("polygon", [(0, 199), (0, 40), (60, 0), (140, 0), (199, 70), (199, 130),
                                                          (150, 199)], "gold").fruit()),
    Case("pale tile with white corners", ON_FLAT,
         lambda: Sketch(size=(200, 200)).keep("rounded_rectangle", (0, 0, 199, 199), 30, "#ffe0e0").fruit()),
    Case("photo with white corners", PHOTO,
         lambda: Sketch(photo().point(lambda level: 190 + level // 3)).paste(photo(220, 180), (10, 10))
         .drop("circle", (0, 0), 9, "white").drop("circle", (240, 0), 9, "white")
         .drop("circle", (0, 200), 9, "white").drop("circle", (240, 200), 9, "white")),
    Case("photo with one white corner", PHOTO,
         lambda: Sketch(photo()).drop("polygon", [(0, 0), (200, 0), (0, 160)], "white")),
    Case("photo under a flat blue sky", PHOTO,
         lambda: Sketch(photo()).drop("polygon", [(0, 0), (240, 0), (240, 40), (0, 90)], "#70b0f0")),
    Case("thin white margin", ON_FLAT,
         lambda: Sketch().keep("rounded_rectangle", (4, 4, 235, 195), 30, "gold").fruit()),
    Case("tile with a bold outline", FEW_COLOURS,
         lambda: Sketch("gold").fruit().keep("rectangle", (0, 0, 239, 199), outline="black", width=7).whole()),
    Case("pattern with one white corner", FEW_COLOURS,
         lambda: Sketch("red").keep("circle", (0, 0), 50, "white").keep("circle", (240, 0), 50, "navy")
         .keep("circle", (0, 200), 50, "gold").whole()),
]

SMOOTH_BACKGROUNDS = [
    Case("on a gradient", ON_SMOOTH, lambda: Sketch(gradient("#50c070", "#409c5a")).fruit()),
    Case("before a blurred garden", PHOTO, lambda: Sketch(rainbow((240, 200))).fruit()),
    Case("an empty sky", PHOTO, lambda: Sketch(gradient("#4080f0", "#102040")).noisy(2)),
    Case("a photo on a narrow mount", PHOTO,
         lambda: Sketch(gradient("#50c070", "#409c5a")).paste(pictures.real("coffee").resize((226, 186)), (7, 7))),
    Case("a wall above a table", PHOTO,
         lambda: Sketch(gradient("#50c070", "#409c5a")).paste(photo(240, 90), (0, 110))),
    Case("on dark grey", ON_SMOOTH, lambda: Sketch(gradient("#606060", "#484848")).fruit()),
]

DRAWINGS = [
    Case("photographed drawing", DRAWING, lambda: ring().filled().photographed().jpeg(), colours=[((120, 100), WHITE)]),
    Case("scanned drawing", DRAWING, lambda: ring("#e8e4dc").filled().noisy(1.6), colours=[((120, 100), WHITE)]),
    Case("grainy paper", DRAWING, lambda: ring("#e8e4dc").filled().scaled(3).noisy(9), slack=3),
    Case("an outline left open", DRAWING,
         lambda: ring(gap_degrees=8).expect("circle", (120, 100), 79).photographed(), slack=8),
    Case("sheet on a table", DRAWING, lambda: sheet(table()).photographed()),
    Case("sheet on a smooth table", DRAWING, lambda: sheet(Sketch("#604020")).photographed()),
    Case("painting on a sheet", doubted("shaded drawing"),
         lambda: sheet(table()).paste(photo(90, 90), (75, 55)).photographed()),
    Case("sheet on a pale grey table", DRAWING, lambda: sheet(Sketch("#d8d8d8")).photographed()),
    Case("pale disc in a pattern", FEW_COLOURS,
         lambda: stripes(["red", "navy"]).keep("circle", (120, 100), 90, "white").fruit()),
    Case("small label in a photo", PHOTO, lambda: sheet(table(), (70, 60, 170, 140), radius=20).photographed()),
    Case("sheet at the side of a photo", PHOTO,
         lambda: sheet(table(), (8, 8, 112, 192), at=(60, 100), radius=25).photographed()),
    Case("blank plate", PHOTO, lambda: table().drop("circle", (120, 100), 85, "white").photographed()),
    Case("picture in a white mount", PHOTO,
         lambda: sheet(table(), (15, 15, 225, 185)).paste(pictures.real("coffee").resize((170, 130)), (35, 35))
         .photographed()),
    Case("white shirt with a print", PHOTO,
         lambda: sheet(table().drop("rectangle", (10, 15, 230, 70), "white"), (65, 15, 175, 190), radius=30)
         .photographed()),
    Case("yellow sign", PHOTO, lambda: sheet(table(), colour="#fff080").photographed()),
    Case("pastel cushion", PHOTO,
         lambda: table().paste(gradient("#ffc0c0", "#c0f0ff", (190, 160)), (25, 20)).fruit().photographed()),
    Case("tilted sheet", DRAWING,
         lambda: table().drop("regular_polygon", (120, 100, 96), 4, 40, "white")
         .keep("line", (55, 100, 185, 100), PEN, 4).keep("line", (120, 35, 120, 165), PEN, 4).photographed()),
]

PHOTO_OR_ART = [
    Case("photo with skin on white", PORTRAIT, lambda: Sketch().paste(photo(120, 120), (60, 40), "ellipse")),
    Case("photo under a white sky", PHOTO_ON_PLAIN, lambda: Sketch().paste(in_blues().resize((240, 70)), (0, 130))),
    Case("photo on black", PHOTO_ON_PLAIN, lambda: Sketch("black").paste(in_blues(), (60, 40), "ellipse")),
    Case("portrait in a blue light", PORTRAIT, lambda: Sketch().paste(in_blues(), (60, 80))),
    Case("pale cupboard before a pale wall", PHOTO_ON_PLAIN,
         lambda: Sketch().keep("rectangle", (50, 15, 190, 185), "#e0e0e0").keep("line", (50, 80, 190, 80), "#505050")
         .photographed(0.05)),
    Case("bird in the sky", PHOTO_ON_PLAIN,
         lambda: Sketch().keep("ellipse", (100, 90, 135, 110), "#402010").photographed()),
    Case("small shaded icon", ON_FLAT, lambda: Sketch(size=(160, 160)).paste(photo(110, 90), (20, 30), "ellipse")),
    Case("large photo with skin on white", PORTRAIT,
         lambda: Sketch().paste(pictures.real("coffee").resize((230, 190)), (5, 5), "ellipse")),
    Case("app icon", ON_FLAT, lambda: Sketch().paste(rainbow((230, 190)), (5, 5), "ellipse")),
    Case("smooth ball on white", ON_FLAT, lambda: Sketch().paste(rainbow((130, 130)), (55, 35), "ellipse")),
    Case("tiny shaded art", ON_FLAT, lambda: Sketch().paste(pictures.real("coffee").resize((10, 8)), (55, 35))),
    Case("product on paper", PHOTO_ON_PLAIN,
         lambda: Sketch().paste(photo(120, 120), (60, 40), "ellipse").photographed()),
    Case("crayon on paper", DRAWING, lambda: Sketch().paste(crayon(), (60, 40), "ellipse").photographed(), slack=4),
    Case("pale cup before a pale wall", PHOTO_ON_PLAIN,
         lambda: Sketch().keep("ellipse", (60, 40, 180, 160), "#dcdcdc").photographed()),
    Case("dark cup before a dark wall", PHOTO_ON_PLAIN,
         lambda: Sketch(gradient("#686868", "#505050")).keep("ellipse", (60, 40, 180, 160), "#404040")),
    Case("pale grey clip art", ON_FLAT, lambda: Sketch().keep("ellipse", (60, 40, 180, 160), "#dcdcdc")),
    Case("pale crayon", DRAWING, lambda: Sketch().keep("ellipse", (60, 40, 180, 160), "#ffffd4").photographed()),
    Case("grey felt pen", DRAWING, lambda: Sketch().keep("ellipse", (60, 40, 180, 160), "#808080").photographed()),
    Case("a little pencil shading", DRAWING,
         lambda: Sketch().fruit().keep("circle", (115, 110), 16, "#dcdcdc").photographed()),
    Case("product in one hue", PRODUCT, lambda: Sketch().paste(in_blues(), (60, 40), "ellipse"), slack=4),
    Case("grey felt pen and pencil", DRAWING,
         lambda: Sketch().keep("circle", (120, 100), 60, "#808080").keep("circle", (120, 100), 35, "#dcdcdc")
         .photographed()),
]

KEYING = [
    Case("a nearly white plate stays", ON_FLAT,
         lambda: Sketch().keep("ellipse", (20, 120, 220, 180), "#f9f9f9").fruit()),
    Case("a pale plate stays joined in a JPEG", ON_FLAT,
         lambda: Sketch().keep("ellipse", (20, 110, 220, 180), "#eef2fa")
         .keep("rectangle", (10, 40, 230, 140), "#802010").jpeg(90)),
    Case("a faint scrap far away goes", ON_FLAT, lambda: Sketch().fruit().drop("rectangle", (5, 5, 24, 14), "#e8e8e8")),
    Case("a faint part nearby stays", ON_FLAT,
         lambda: Sketch().fruit().keep("rectangle", (110, 153, 129, 162), "#e8e8e8")),
    Case("a small star far away stays", ON_FLAT, lambda: Sketch().fruit().keep("rectangle", (9, 9, 11, 11), "navy")),
    Case("a faint scrap on transparency goes", TRANSPARENT,
         lambda: Sketch(CLEAR).fruit().drop("rectangle", (5, 5, 24, 14), (0, 0, 0, 30)), colours=[((9, 9), CLEAR)]),
    Case("white inside stays", ON_FLAT, lambda: ring().filled()),
    Case("a green screen shows through", ON_FLAT, lambda: ring("#80e0a0")),
    Case("a small gap is closed", ON_FLAT, lambda: ring(gap_degrees=4).expect("circle", (120, 100), 79), slack=7),
    Case("a wide gap is open", ON_FLAT, lambda: ring(gap_degrees=60)),
    Case("a claw's pocket is open", ON_FLAT,
         lambda: Sketch().keep("ellipse", (20, 20, 170, 180), PEN).keep("arc", (165, 80, 205, 120), 8, 352, PEN, 5)),
    Case("a speck goes", ON_FLAT, lambda: Sketch().fruit().drop("point", (20, 20), "black")),
    Case("a soft edge loses its background", ON_FLAT,
         lambda: Sketch("#00ff00", (200, 200)).keep("rectangle", (30, 30, 150, 160), "#ff0000")
         .keep("line", (151, 30, 151, 160), "#808000"), colours=[((151, 100), (233, 23, 0, 141))]),
    Case("white behind a thin line is opaque", ON_FLAT,
         lambda: Sketch().keep("rectangle", (30, 30, 150, 160), "white", "black"), colours=[((31, 100), WHITE)]),
    Case("the outermost pale pixel is faint", ON_FLAT,
         lambda: Sketch().keep("rectangle", (30, 30, 150, 160), "black", "#f0f0f0"),
         colours=[((30, 99), (23,) * 3 + (16,))]),
    Case("a shadow goes with more tolerance", ON_FLAT,
         lambda: Sketch().drop("ellipse", (60, 130, 200, 170), "#ececec").fruit(), Treatment(tolerance=3)),
    Case("art outlasts the highest tolerance", ON_FLAT,
         lambda: Sketch().keep("ellipse", (60, 40, 180, 160), "black").jpeg(90), Treatment(tolerance=5)),
    Case("too faint to key", ON_FLAT._replace(cutout="none"),
         lambda: Sketch().keep("circle", (120, 100), 40, "#f8f8f8").whole()),
    Case("a soft edge is two pixels deep", ON_FLAT,
         lambda: Sketch().keep("rectangle", (30, 30, 150, 160), "#c0c0c0")
         .keep("rectangle", (31, 31, 149, 159), "black", "#808080"), colours=[((31, 100), (23, 23, 23, 140))]),
]

ASKED_FOR = [
    Case("a flag's field", ASKED, lambda: Sketch("#c02020").keep("regular_polygon", (120, 100, 50), 5, fill="white"),
         BACKGROUND),
    Case("paper is still whitened", ASKED, lambda: ring().filled().photographed(), BACKGROUND,
         colours=[((120, 100), WHITE)]),
    Case("the wall above a table", ASKED, lambda: Sketch("#80e0a0").paste(photo(240, 60), (0, 140)).fruit(120, 110),
         BACKGROUND),
    Case("one colour has none", Result(None, "none"), lambda: Sketch("red").whole(), BACKGROUND),
    Case("the sky above flat grass", ASKED,
         lambda: Sketch("#80c0f0").keep("rectangle", (0, 160, 240, 200), "green").fruit(), BACKGROUND),
    Case("a sheet is still found", ASKED, lambda: sheet(table()).photographed(), BACKGROUND),
]
# fmt: on


@each_of(KINDS + FLAT_BACKGROUNDS + SMOOTH_BACKGROUNDS + DRAWINGS + PHOTO_OR_ART + KEYING + ASKED_FOR)
def test_kind_and_outline(case):
    check(case)


def test_the_rendering_of_an_svg_is_never_a_photo():
    assert classify(photo(), may_be_photo=False).guess == Guess("scene", "vector drawing", True)
    on_white = Sketch().paste(photo(120, 120), (60, 40), "ellipse").image
    assert classify(on_white, may_be_photo=False).guess == ON_FLAT.guess


@pytest.mark.parametrize(
    ("people", "expected"), [((), PRODUCT.guess.kind), ((Person(0.5, 0.4, 0.3, 0, 0.5, 0),), "photo")]
)
def test_a_photo_on_white_is_keyed_unless_a_face_was_found_in_it(people, expected):
    sketch = Sketch().keep("line", (120, 100, 230, 190), "#d0e0c0", 3).paste(photo(120, 120), (60, 40), "ellipse")
    outline = outline_raster(sketch.decoded(), recipe(analysis=PhotoAnalysis(people)))
    assert outline.guess.kind == expected
    if not people:
        assert sketch.count_wrong_pixels(outline) == (0, 0)


def test_the_table_around_a_sheet_costs_the_drawing_no_pixels():
    outline = outline_raster(sheet(table()).photographed().decoded(), recipe())
    assert outline.image.width < 200


def test_where_nothing_is_smooth_the_rim_is_taken_for_the_background():
    gravel = Sketch("#808080", (60, 60)).noisy(90).image
    assert np.asarray(likeliest_background(gravel).colours).mean() == pytest.approx(128, abs=15)


def test_closing_a_gap_fills_the_inside_and_nothing_else():
    sketch = Sketch().keep("arc", (20, 20, 180, 180), 3, 357, PEN, 1)
    sketch.keep("line", [(200, 20), (200, 80), (212, 80), (212, 20)], PEN)  # an open notch
    sketch.keep("circle", (210, 150), 5, outline=PEN)  # a hole that is smaller than the gaps
    filled = keying.fill_outline(np.asarray(sketch.mask) > 0, reach=10)
    inside, outside, in_notch, in_hole = filled[100, 100], filled[100, 184], filled[50, 206], filled[150, 210]
    assert (inside, outside, in_notch, in_hole) == (True, False, False, True)


def test_faint_pencil_with_a_smudge_is_a_drawing():
    sketch = Sketch().keep("circle", (120, 100), 70, "white", "#d4d4d4", 2).keep("circle", (120, 100), 3, "#dcdcdc")
    assert classify(sketch.photographed().image).guess == DRAWING.guess


def test_the_noise_of_a_lossy_picture_is_smoothed_before_keying():
    contrast = abs(np.random.default_rng(0).normal(0, 4, (60, 60))).astype(np.uint8)
    assert not keying.find_art(contrast, tolerance=1, lossy=True).any()
