import io
import sys

import numpy as np
import pikepdf
import pytest

from rondelle.base import pdfium
from rondelle.base.geometry import Box
from rondelle.symbols.pictures.decode import plain_svg, svg_render, svg_sanitise
from support.pictures import svg

CORNER = '<polyline points="20,80 50,20 80,80" fill="none" stroke="navy" stroke-width="14" {}/>'
STAR = '<polygon points="50,5 76,90 5,35 95,35 24,90" {}/>'
PLAIN = {
    "curves": '<path d="M10 50Q30 0 50 50T90 50c0 20-10 40-30 40s-9-9-20 0a20 12 30 01-30-20z" fill="#e33"/>',
    "rectangles": '<rect x="5" y="5" width="40px" height="80" ry="30"/><rect x="55" y="5" width="40" height="60"/>',
    "round": '<circle cx="30" cy="30" r="25" fill="rgb(0,128,0)"/><ellipse cx="65" cy="75" rx="30" ry="15"/>',
    "mitre": CORNER.format(""),
    "mitre limit": CORNER.format('stroke-miterlimit="2" stroke-linecap="square"'),
    "round joins": CORNER.format('stroke-linejoin="round" stroke-linecap="round"'),
    "dashes": '<line x1="5" y1="9" x2="95" y2="90" stroke="red" stroke-width="9" stroke-dasharray="15, 8" '
    'stroke-dashoffset="6"/>',
    "nonzero": STAR.format('fill="gold" stroke="red" stroke-width="0"'),
    "even-odd": STAR.format('fill="gold" stroke="red" stroke-width="3" fill-rule="evenodd"'),
    "inherited": '<g fill="red" stroke="blue" stroke-width="5">'
    + STAR.format('fill="black" style="fill: lime; stroke-width:2;"')
    + "</g>",
    "transforms": '<g transform="translate(20) scale(.5 .8)"><g transform="rotate(20 50 50)">'
    + STAR.format('transform="matrix(1,0,.3,1,0,9) rotate(5)" stroke="red" stroke-width="4"')
    + "</g></g>",
    "unseen": '<defs><circle r="90"/></defs><circle r="0" stroke="red"/><rect width="50" stroke="red" '
    'stroke-width="9"/><rect width="50" height="50" fill="none"/>' + STAR.format(""),
    "viewport": '<svg x="10" y="20" width="80" height="40" viewBox=".002 .003 .01 .01">'
    '<circle cx=".007" cy=".008" r=".007"/></svg>',
}


def cleaned(body):
    return svg_sanitise.clean_stored(svg(body))


def assert_converts(drawing):
    truth = svg_render.render(drawing, 200)
    copy = pdfium.render(plain_svg.to_pdf(svg_sanitise.parse(drawing)), size=truth.size, clear=True)
    difference = abs(np.asarray(copy.convert("RGBa"), int) - np.asarray(truth.convert("RGBa")))
    assert difference.mean() < 0.6 and (difference > 160).sum() < 8


@pytest.mark.parametrize("name", PLAIN)
def test_a_plain_drawing_looks_as_resvg_draws_it(name):
    assert_converts(cleaned(PLAIN[name]))


def test_a_line_without_a_stroke_leaves_no_hairline():
    pdf = plain_svg.to_pdf(svg_sanitise.parse(cleaned('<line x2="90" y2="50"/><path d="M5 9H90M5 30H90"/>')))
    assert pdfium.render(pdf, size=(100, 100), clear=True).getbbox() is None


def test_a_cropped_or_turned_drawing_is_still_plain():
    assert_converts(svg_render.crop(cleaned(PLAIN["round"]), Box(0.2, 0.1, 0.5, 0.7)))
    assert_converts(svg_render.rotate(cleaned('<circle cx="50" cy="50" r="60"/>'), 30))


@pytest.mark.parametrize(
    "body",
    [
        STAR.format('opacity=".9"'),
        STAR.format('style="fill-opacity:.9"'),
        STAR.format('fill="#ff0000f0"'),
        STAR.format('fill="currentColor"'),
        STAR.format('transform="skewX(1)"'),
        CORNER.format('stroke-dasharray="9 -1"'),
        CORNER.format('stroke-miterlimit="0"'),
        '<circle r="50%"/>',
        "<defs><style>polygon {fill: #010101}</style></defs>" + STAR.format(""),
        "<text>Hi</text>",
    ],
)
def test_anything_else_is_left_to_the_general_converters(body):
    with pytest.raises(ValueError):
        plain_svg.to_pdf(svg_sanitise.parse(cleaned(body)))


def test_a_plain_drawing_needs_no_general_converter_and_gives_a_sound_pdf(monkeypatch):
    monkeypatch.setitem(sys.modules, "cairosvg", None)
    monkeypatch.setitem(sys.modules, "svglib.svglib", None)
    drawing = cleaned(PLAIN["curves"])
    pdf = svg_render.faithful_pdf(drawing, svg_render.render(drawing))
    with pikepdf.open(io.BytesIO(pdf), attempt_recovery=False) as document:
        assert len(pikepdf.parse_content_stream(document.pages[0])) > 10
        assert not document.get_warnings()
