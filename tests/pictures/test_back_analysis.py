"""What a picture for the backs is taken for, what of it must show, and the colour that goes with it."""

import pytest

from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Person
from rondelle.symbols.pictures import back_analysis
from rondelle.symbols.treatment import WHOLE
from support import pictures
from support.sketch import CLEAR, Sketch, chequerboard, gradient

RED_AND_BLUE = ((200, 0, 0), (0, 0, 200))


def lozenge(background, margin):
    corners = [(margin, 100), (120, margin), (239 - margin, 100), (120, 199 - margin)]
    return Sketch(background).keep("polygon", corners, "red")


# Each case has a picture, its kind, the background colour, and how far left what must show reaches.
KINDS = {
    "photo": (lambda: Sketch(pictures.photo(1, (240, 200))), "photo", "", None),
    "pattern": (lambda: Sketch(chequerboard(20, *RED_AND_BLUE)), "pattern", "", None),
    "one colour": (lambda: Sketch("red"), "pattern", "", None),
    "design that reaches every edge": (lambda: lozenge("white", 0), "pattern", "", None),
    "banner": (lambda: Sketch(chequerboard(20, *RED_AND_BLUE, (240, 80))), "logo", "", 0),
    "logo on a colour": (lambda: lozenge("#000080", 24), "logo", "#000080", 0.1),
    "transparent logo": (lambda: lozenge(CLEAR, 24), "logo", "", 0.1),
    "trimmed transparent logo": (lambda: lozenge(CLEAR, 0), "logo", "", 0),
    "design just short of its edges": (lambda: lozenge("white", 2), "pattern", "", None),
    "tiny logo": (lambda: Sketch(size=(20, 20)).keep("rectangle", (2, 0, 17, 19), "red"), "logo", "#ffffff", 0.125),
    "art on a gradient": (lambda: Sketch(gradient("#50c070", "#409c5a")).fruit(), "pattern", "", None),
}


@pytest.mark.parametrize("name", KINDS)
def test_kind(name):
    draw, kind, background_colour, left = KINDS[name]
    framing = back_analysis.analyse(draw().image, WHOLE)
    assert (framing.kind, framing.background_colour) == (kind, background_colour)
    assert min((x for x, _, _ in framing.keep), default=None) == pytest.approx(left, abs=0.01)


def with_patch(background, colour):
    return Sketch(background).keep("rectangle", (0, 0, 59, 199), colour)


COLOURS = {
    "bright is deepened": (lambda: Sketch("#0000ff"), "#1a1aad"),
    "dull is strengthened": (lambda: Sketch("#303050"), "#2e2e66"),
    "grey has no hue": (lambda: Sketch("#808080"), back_analysis.COLOUR_FOR_GREYS),
    "hues are not mixed": (lambda: with_patch("#0000ff", "#00ff00"), "#1a1aad"),
    "skin counts for little": (lambda: with_patch("#e0a070", "#3030a0"), "#3030a0"),
    "orange is no skin": (lambda: with_patch("#a06020", "#3030a0"), "#a06020"),
    "pink is no skin": (lambda: with_patch("#a04040", "#3030a0"), "#a04040"),
    "green is no skin": (lambda: with_patch("#40a040", "#3030a0"), "#40a040"),
    "what is hardly there does not count": (lambda: with_patch((0, 255, 0, 60), "#3030a0"), "#3030a0"),
}


@pytest.mark.parametrize("name", COLOURS)
def test_matching_colour(name):
    draw, colour = COLOURS[name]
    found = back_analysis.analyse(draw().image, WHOLE).colour
    assert list(bytes.fromhex(found[1:])) == pytest.approx(list(bytes.fromhex(colour[1:])), abs=3)


@pytest.mark.parametrize(
    ("x", "y", "head"),
    [
        (0.5, 0.5, (0.5, 0.5, 0.144)),
        (0.1, 0.5, (0.14, 0.5, 0.104)),
        (0.9, 0.5, (0.86, 0.5, 0.104)),
        (0.5, 0.1, (0.5, 0.14, 0.104)),
        (0.5, 0.9, (0.5, 0.86, 0.104)),
    ],
)
def test_a_head_at_the_edge_counts_as_far_as_the_photo_shows_it(x, y, head):
    bystander = Person(0.3, 0.3, 0.02, 0, 0.5, 0)
    circles = back_analysis.head_circles([Person(x, y, 0.2, 0, 0.5, 0), bystander], WHOLE)
    assert circles == (pytest.approx((x, y, 0.108)), pytest.approx(head, abs=0.001))


@pytest.mark.parametrize("box", [Box(0, 0, 2, 1), Box(0, 0, 1, 2)])
def test_circles_are_measured_by_the_longer_side(box):
    face, _ = back_analysis.head_circles([Person(0.5, 0.5, 0.2, 0, 0.5, 0)], box)
    assert face[2] == pytest.approx(0.216)
    image = lozenge(CLEAR, 24).image.resize((100 * box.width, 100 * box.height))
    assert {radius for _, _, radius in back_analysis.analyse(image, box).keep} == {0.015}
