"""A page is split into its drawings, in reading order."""

import pytest
from PIL import Image, ImageDraw

from rondelle.symbols.pictures.page_split import split_page
from rondelle.symbols.treatment import Crop, Treatment
from support import pictures
from support.sketch import CLEAR, Sketch, chequerboard

PAIR = [(60, 100), (180, 100)]


def balls(background, places, radius=30):
    sketch = Sketch(background)
    for place in places:
        sketch.keep("circle", place, radius, "#204090")
    return sketch


def crumbs(sketch, places):
    for place in places:
        sketch.keep("circle", place, 3, "black")
    return sketch


def holds(treatment, point):
    mask = Image.new("1", (240, 200))
    ImageDraw.Draw(mask).polygon([(240 * x, 200 * y) for x, y in treatment.lassos[0]], 1)
    return bool(mask.getpixel(point))


# Each case has a page, then the points that each lasso should hold in turn, and then points that none should.
# fmt: off
CASES = {
    "on white": (lambda: balls("white", PAIR), [[(60, 100)], [(180, 100)]], [(120, 100)]),
    "on transparency": (lambda: balls(CLEAR, PAIR), [[(60, 100)], [(180, 100)]], []),
    "on a chequerboard": (lambda: balls(chequerboard(), PAIR), [[(60, 100)], [(180, 100)]], []),
    "on grainy paper": (lambda: balls("#e0dcd4", PAIR).scaled(2).noisy(6), [[(60, 100)], [(180, 100)]], [(120, 100)]),
    "uneven rows": (lambda: balls("white", [(60, 55), (180, 40), (60, 160), (180, 145)]),
                    [[(60, 55)], [(180, 40)], [(60, 160)], [(180, 145)]], []),
    "parts that nearly touch": (lambda: balls("white", [(60, 100), (124, 100)]), [[(60, 100), (124, 100)]], []),
    "a crumb joins its drawing": (lambda: crumbs(balls("white", PAIR), [(60, 52)]),
                                  [[(60, 100), (60, 52)], [(180, 100)]], [(35, 60)]),
    "far crumbs go": (lambda: crumbs(balls("white", PAIR), [(20, 15), (70, 15), (120, 15), (170, 15), (105, 145)]),
                      [[(60, 100)], [(180, 100)]], [(70, 15), (105, 145)]),
    "a photo": (lambda: Sketch(pictures.photo(1, (240, 200))), [], []),
    "an empty page": (lambda: Sketch(), [], []),
    "white stickers": (lambda: Sketch(CLEAR).keep("circle", (60, 100), 30, "white"), [[(60, 100)]], []),
    "faint clip art": (lambda: Sketch().keep("circle", (60, 100), 30, "#f2f2f2"), [[(60, 100)]], []),
    "an open outline on paper": (lambda: Sketch().keep("arc", (40, 20, 200, 180), 6.5, 353.5, "navy", 4)
                                 .keep("circle", (120, 100), 20, "red").photographed(), [[(120, 100)]], []),
}
# fmt: on


@pytest.mark.parametrize("name", CASES)
def test_each_drawing_gets_a_lasso(name):
    draw, held, left_out = CASES[name]
    treatments = split_page(draw().decoded(), Treatment())
    assert len(treatments) == len(held)
    every_point = [*left_out, *(point for points in held for point in points)]
    for treatment, points in zip(treatments, held):
        assert [point for point in every_point if holds(treatment, point)] == points


@pytest.mark.parametrize(("background", "cutout"), [("white", "background"), (CLEAR, "none")])
def test_a_drawing_keeps_the_pages_border_but_not_its_frame(background, cutout):
    page = Treatment("circle", crop=Crop(0.5, 0.5, 1), border="#0000ff")
    first, _ = split_page(balls(background, PAIR).decoded(), page)
    assert (first.cutout, first.crop, first.border) == (cutout, None, "#0000ff")
