"""An SVG gets the outline that its pixels would, and stays a vector wherever it can."""

from typing import NamedTuple

import pytest

from rondelle import RondelleError
from rondelle.base.blobs import Blob
from rondelle.symbols.art import Raster, Vector
from rondelle.symbols.model import Original, Picture
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.pictures.vector_pipeline import outline_vector
from rondelle.symbols.treatment import Stroke, Treatment
from support import pictures

ART = '<path d="M20 80L50 20L80 80z" fill="#d04020"/>'
ART_BOX = (0.2, 0.2, 0.6, 0.6)
ALL = (0, 0, 1, 1)
RING = '<circle cx="50" cy="50" r="28" fill="none" stroke="#d04020" stroke-width="4"/>'
FRAME = '<path d="M0 0h100v100H0z" fill="none" stroke="#777" stroke-width="1.2"/>'
BOARD = '<path d="M0 {0}h100" stroke="#ccc" stroke-width="10" stroke-dasharray="10" stroke-dashoffset="{1}"/>'
PRINT = "".join(f'<path d="M{10 + 1.6 * n + n % 3 * 0.3} 92h0.6v4h-0.6z"/>' for n in range(45))
SHADING = '<linearGradient id="a"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
FAINT_SHADING = SHADING.replace("red", "#102080").replace("blue", "#203090")
BAND = '<path d="M0 25h100v50H0z" fill="{}"/>'
LEFT_HALF = (((0, 0), (0.5, 0), (0.5, 1), (0, 1)),)


def page(colour="white"):
    return f'<path d="M0 0h100v100H0z" fill="{colour}"/>'


def chequerboard():
    return page() + "".join(BOARD.format(top + 5, top) for top in range(0, 100, 10))


def outline_of(body, treatment=Treatment(), width=100, height=100):
    svg = pictures.svg(body, f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"')
    return outline_vector(svg, Picture(Original(Blob(svg), "SVG"), treatment))


class Case(NamedTuple):
    name: str
    body: str
    reason: str | None  # of the guess
    cutout: str
    box: tuple  # where the art that is left lies on the page
    treatment: Treatment = Treatment()
    layers: tuple = (Vector,)
    small_print: bool = False


# fmt: off
CASES = [
    Case("bare art", ART, "has transparency", "none", ART_BOX),
    Case("white page", page() + ART, "flat background", "background", ART_BOX),
    Case("white page, kept", page() + FRAME + ART, None, "none", ALL, Treatment("none")),
    Case("tile", page("navy") + ART.replace("#d04020", "white"), "pale art", "none", ALL),
    Case("tile, removed", page("navy") + ART.replace("#d04020", "white"), None, "background", ART_BOX,
         Treatment("background")),
    Case("tile with tiny round corners", '<rect width="100" height="100" rx="1.5" fill="#eee"/>' + ART,
         "has transparency", "none", ALL),
    Case("patch of colour", page("red"), "one colour", "none", ALL),
    Case("white shows through a ring", page() + RING, "flat background", "background", ART_BOX,
         layers=(Raster, Vector)),
    Case("black does not", page("black") + RING, "flat background", "background", ART_BOX),
    Case("frame", FRAME + ART, "has transparency", "none", ART_BOX),
    Case("frame on a page", page() + FRAME + ART, "flat background", "background", ART_BOX),
    Case("frame, where there is text", FRAME + ART + "<text> </text>", "has transparency", "none", ALL),
    Case("outlined credit line", ART + PRINT, "has transparency", "none", ART_BOX, small_print=True),
    Case("lasso", FRAME + ART, "has transparency", "none", (0, 0, 0.5, 1), Treatment(lassos=LEFT_HALF)),
    Case("blur", '<filter id="b"><feGaussianBlur stdDeviation=".2"/></filter><g filter="url(#b)">' + ART + "</g>",
         "has transparency", "none", ART_BOX, layers=(Raster,)),
    Case("flat band", page("gold") + BAND.format("navy"), "few colours", "none", ALL),
    Case("faintly shaded band", FAINT_SHADING + page("gold") + BAND.format("url(#a)"), "vector drawing", "background",
         (0, 0.25, 1, 0.5)),
    Case("shaded art on a page", SHADING + page() + '<circle cx="50" cy="50" r="40" fill="url(#a)"/>',
         "flat background", "background", (0.1, 0.1, 0.8, 0.8)),
]
# fmt: on


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_kind_and_outline(case):
    layers, outline = outline_of(case.body, case.treatment)
    reason = outline.guess.reason if outline.guess else None
    assert (reason, outline.cutout, outline.had_small_print) == (case.reason, case.cutout, case.small_print)
    assert outline.box == pytest.approx(case.box, abs=0.02)
    assert tuple(map(type, layers)) == case.layers


@pytest.mark.parametrize(
    ("body", "treatment"),
    [
        (ART, Treatment("circle")),
        (ART, Treatment("subject")),
        (ART, Treatment(border="#0000ff")),
        (ART, Treatment(strokes=(Stroke(0.1, ((0.5, 0.5),)),))),
        (chequerboard() + ART, Treatment()),
        (SHADING + page("url(#a)") + ART, Treatment()),
    ],
    ids=["frame", "sticker", "border", "eraser", "chequerboard", "shaded page"],
)
def test_some_treatments_need_pixels(body, treatment):
    assert outline_of(body, treatment) is None


def test_a_page_that_is_a_mere_line_is_not_classified():
    line = '<path d="M0 0h400v2H0z"/>'
    assert outline_of(line, width=400, height=2).outline.cutout == "none"
    assert outline_of(line, Treatment("background"), 400, 2) is None
    assert outline_of(line, Treatment(lassos=LEFT_HALF), 400, 2) is None


def test_a_page_that_leaves_a_seam_at_its_edge_is_not_taken_for_transparency():
    tile = '<path d="M0 0h99.8v99.8H0z" fill="navy"/>' + ART.replace("#d04020", "white")
    assert outline_of(tile).outline.guess.reason == "pale art"


def test_a_bare_white_page_is_left_to_be_refused_but_a_fine_frame_is_art():
    assert outline_of(page()) is None
    assert outline_of(FRAME.replace("1.2", "0.5")).outline.cutout == "none"


@pytest.mark.parametrize(
    ("path", "is_cropped"), [("M40 40h20v20H40z", True), ("M5 45h90v10H5z", False), ("M45 5h10v90H45z", False)]
)
def test_only_a_small_drawing_is_cropped(path, is_cropped):
    image = outline_of(f'<path d="{path}"/>').outline.image
    left, top, _, _ = image.getbbox()
    assert (image.size == (264, 264) and max(left, top) > 100) != is_cropped


def test_a_tiny_drawing_is_rendered_large():
    image = outline_of('<circle cx="0.5" cy="0.5" r="0.5"/>').outline.image
    assert max(image.crop(image.getbbox()).size) > 200


def test_a_turn_keeps_the_vector():
    layers, outline = outline_of('<path d="M10 40h80v20H10z"/>', Treatment(turn=90))
    width, height = outline.image.crop(outline.image.getbbox()).size
    assert isinstance(layers[0], Vector) and height / width == pytest.approx(4, rel=0.1)


def test_the_white_behind_a_drawing_stays_inside_its_edge():
    (backing, _), outline = outline_of(page() + RING)
    left, top, right, bottom = raster.pixels_of(backing).getbbox()
    opaque = outline.image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    assert opaque.getbbox() == (left - 1, top - 1, right + 1, bottom + 1)


@pytest.mark.parametrize("body", ["", '<circle cx="50" cy="50" r="45" opacity="0.02"/>'])
def test_a_drawing_with_nothing_to_see_is_refused(body):
    with pytest.raises(RondelleError, match="blank"):
        outline_of(body)
