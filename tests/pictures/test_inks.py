"""Pictures in greys, and as lines to colour in."""

import base64

import numpy as np
import pytest

from rondelle.base.blobs import Blob
from rondelle.symbols import prepare
from rondelle.symbols.art import Part, Raster, Vector
from rondelle.symbols.model import Word
from rondelle.symbols.pictures import inks, line_art
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.treatment import WHOLE
from support import pictures
from support.sketch import CLEAR, Sketch

DISC = '<circle cx="50" cy="50" r="40" {}/>'
LIGHTENED_RED = 109


def vector(body):
    return Vector(Blob(b""), Blob(pictures.svg(body)))


def inked(art, ink, is_photo=True):
    """Return the art in this ink. Only a photo is spared the tracing, when it is turned to greys."""
    return inks.apply_ink((Part(art, WHOLE),), ink, is_photo).parts[0].art


def embedded_red():
    png = base64.b64encode(pictures.encoded(Sketch("red", (4, 4)).image, "PNG")).decode()
    return f'<image x="45" y="45" width="15" height="15" href="data:image/png;base64,{png}"/>'


@pytest.mark.parametrize(
    ("body", "kind", "opacity"),
    [
        (DISC.format('fill="red" stroke="none"'), Vector, 255),
        (DISC.format('style="fill:red"'), Vector, 255),
        ("<style>circle { fill: red }</style>" + DISC.format(""), Vector, 255),
        (DISC.format('fill="#ff000080"'), Vector, 128),
        (DISC.format('fill="red"') + embedded_red(), Raster, 255),
        ('<filter id="b"><feOffset/></filter>' + DISC.format('fill="red" filter="url(#b)"'), Raster, 255),
    ],
    ids=["attribute", "style", "style sheet", "see-through", "embedded picture", "filter"],
)
def test_a_vector_is_repainted_in_light_greys_where_it_can_be(body, kind, opacity):
    art = inked(vector(body), "grey")
    assert isinstance(art, kind)
    assert inks.render(art, 20).getpixel((10, 10)) == pytest.approx((*[LIGHTENED_RED] * 3, opacity), abs=2)


def test_art_in_greys_is_compared_by_its_lines():
    parts = (Part(vector(DISC.format('fill="red" stroke="black" stroke-width="3"')), WHOLE),)
    greys = inks.apply_ink(parts, "grey", is_photo=False)
    lines = inks.apply_ink(parts, "outline", is_photo=False)
    assert greys.thumbnail == lines.thumbnail != b""
    assert inks.render(greys.parts[0].art, 20).getpixel((10, 10))[0] == pytest.approx(LIGHTENED_RED, abs=2)
    assert isinstance(lines.parts[0].art, Vector)
    assert inks.render(lines.parts[0].art, 20).getpixel((10, 10)) == (255, 255, 255, 255)


def test_only_the_top_layer_of_a_photo_is_traced():
    below, above = (raster.as_art(Sketch("red", (width, 4)).decoded()) for width in (80, 81))
    result = inks.apply_ink((Part(below, WHOLE), Part(above, WHOLE)), "outline", is_photo=True)
    assert [part.art.width for part in result.parts] == [80, line_art.TRACED_SIDE]
    assert result.thumbnail == b""


@pytest.mark.parametrize(
    ("paint", "is_well_lined"),
    [({"fill": "white", "outline": "black", "width": 3}, True), ({"fill": "white"}, False), ({"fill": "black"}, False)],
)
def test_own_lines_serve_if_they_follow_the_edges_and_leave_room(paint, is_well_lined):
    image = Sketch(CLEAR).keep("circle", (120, 100), 90, **paint).image
    assert line_art.is_well_lined(image, image) == is_well_lined


def test_a_vector_without_lines_is_traced():
    assert isinstance(inked(vector('<path d="M5 45h90v10H5z" fill="red"/>'), "outline", is_photo=False), Raster)


def lines_across(sketch, is_photo):
    """Return the middle and the width of each traced line that the middle row crosses, within the art."""
    row = np.asarray(line_art.trace(sketch.image, is_photo))[60] < 128
    row &= np.asarray(sketch.image)[60, :, 3] > 127
    bounds = np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2)
    return [((start + stop) / 2, stop - start) for start, stop in bounds.tolist()]


def strip(colour):
    return Sketch(CLEAR, (line_art.TRACED_SIDE, 120)).keep("rectangle", (10, 0, 789, 119), colour)


def test_art_gets_one_line_for_each_clear_edge():
    sketch = strip("gold")
    sketch.keep("rectangle", (100, 0, 200, 119), "blue")
    sketch.keep("rectangle", (250, 0, 300, 119), "#f0c800")  # shading
    sketch.keep("rectangle", (350, 0, 356, 119), "black")  # a line of its own
    sketch.keep("rectangle", (450, 0, 550, 119), "black")  # a patch
    sketch.keep("circle", (650, 60), 6, "blue")  # a speck
    expected = [(16, 13), (100, 14), (201, 14), (353, 7), (450, 14), (551, 14), (783, 13)]
    assert lines_across(sketch, is_photo=False) == [pytest.approx(line, abs=2) for line in expected]


def test_a_photo_gets_lines_where_it_is_darker_than_its_surroundings():
    sketch = strip("#c0a080")
    sketch.keep("rectangle", (200, 0, 207, 119), "#604020")
    sketch.keep("rectangle", (400, 0, 407, 119), "#bc9c7c")  # too faint
    sketch.keep("circle", (600, 60), 4, "#604020")  # a speck
    middles = [middle for middle, _ in lines_across(sketch, is_photo=True)]
    assert middles == pytest.approx([16, 204, 783], abs=2)


def test_a_caption_stays_and_pale_greys_get_an_edge():
    caption = Part(prepare.word_form(Word("moon")).parts[0].art, WHOLE)
    moon = Part(vector(DISC.format('fill="white" stroke="black" stroke-width="0.5"')), WHOLE)
    greys = inks.apply_ink((moon, caption), "grey", is_photo=True)
    assert greys.edge and greys.parts[1] == caption
    assert not inks.apply_ink((moon,), "outline", is_photo=True).edge


def test_a_vector_with_an_embedded_picture_is_traced():
    art = vector('<path d="M0 0h100v9H0z"/>' + embedded_red())
    assert isinstance(inked(art, "outline", is_photo=False), Raster)


@pytest.mark.parametrize(("size", "rendered"), [((900, 1), (20, 1)), ((1, 900), (1, 20))])
def test_a_mere_line_can_be_rendered(size, rendered):
    assert inks.render(raster.as_art(Sketch("red", size).decoded()), 20).size == rendered


def test_own_lines_must_follow_both_the_outline_and_the_edges_inside():
    def disc(colour):
        return Sketch(CLEAR).keep("circle", (120, 100), 90, colour, "black", 3)

    assert not line_art.is_well_lined(disc("white").keep("circle", (120, 100), 60, "red").image, disc("white").image)
    white_sheep = Sketch(CLEAR).keep("circle", (120, 100), 90, "white").keep("circle", (120, 100), 20, "black").image
    assert not line_art.is_well_lined(white_sheep, white_sheep)


def test_a_thin_outline_of_its_own_is_not_thickened():
    sketch = strip("white").keep("rectangle", (10, 0, 789, 119), outline="black", width=6)
    assert [width for _, width in lines_across(sketch, is_photo=False)] == pytest.approx([6, 6], abs=2)


def test_a_photo_gets_no_more_lines_than_leave_room_to_colour():
    photo = strip("white").paste(pictures.photo(1, (780, 120)).point(lambda level: 4 * level - 380), (10, 0)).image
    lines = np.asarray(line_art.trace(photo, is_photo=True))[25:-25, 35:-35] < 128
    assert 0.02 < lines.mean() < line_art.PHOTO_LINE_SHARE


def test_a_photo_gets_no_second_line_beside_its_outline():
    sketch = strip("#c0a080").keep("rectangle", (23, 0, 28, 119), "#604020")
    assert lines_across(sketch, is_photo=True)[0] == pytest.approx((16, 13), abs=2)
    assert len(lines_across(sketch, is_photo=True)) == 2


def test_a_level_edge_gets_a_line_too():
    sketch = Sketch("gold", (line_art.TRACED_SIDE, 120)).keep("rectangle", (0, 60, 799, 119), "blue")
    assert line_art.trace(sketch.image, is_photo=False).getpixel((200, 60)) == 0


@pytest.mark.parametrize("is_photo", [False, True])
def test_a_see_through_shadow_gets_no_line(is_photo):
    sketch = Sketch(CLEAR, (line_art.TRACED_SIDE, 120)).keep("rectangle", (10, 0, 300, 119), "gold")
    sketch.drop("rectangle", (500, 0, 510, 119), (0, 0, 0, 120))
    assert np.asarray(line_art.trace(sketch.image, is_photo))[:, 400:].min() == 255
