import gzip
import sys

import numpy as np
import pytest
from PIL import Image

from rondelle import RondelleError
from rondelle.base.blobs import Blob
from rondelle.export.formats import images
from rondelle.symbols import importer, prepare
from rondelle.symbols.library import sets
from rondelle.symbols.model import Original, Picture
from rondelle.symbols.pictures.decode import svg_render, svg_sanitise
from rondelle.symbols.treatment import Treatment
from support import needs
from support.measuring import form_of, on_grey, prepared
from support.pictures import encoded, svg

DISC = '<circle cx="50" cy="50" r="40" fill="{}"/>'
DRAWINGS = {
    "gradient": '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
    + DISC.format("url(#g)"),
    "opacity": f'<g opacity=".5">{DISC.format("red")}<rect width="60" height="60" fill="blue"/></g>',
    "blur": '<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>'
    '<circle cx="50" cy="50" r="30" filter="url(#f)"/>',
    "mask": f'<mask id="m">{DISC.format("grey")}</mask><rect width="100" height="100" fill="red" mask="url(#m)"/>',
    "clip": f'<clipPath id="c">{DISC.format("red")}</clipPath><rect width="70" height="70" clip-path="url(#c)"/>',
    "blend": f'{DISC.format("cyan")}<rect width="60" height="60" fill="yellow" style="mix-blend-mode:multiply"/>',
    "use": '<defs><path id="p" d="M0 0H30V30Z"/></defs>'
    '<use href="#p" x="10"/><use href="#p" x="50" y="50" fill="red"/>',
    "text": '<text x="5" y="60" font-size="40">Hi&amp;</text>',
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_the_pdf_looks_as_resvg_draws_it(name):
    truth = svg_render.render(svg(DRAWINGS[name]), 1000)
    made = images.render_form(form_of(svg(DRAWINGS[name])))
    assert abs(on_grey(made, 24) - on_grey(truth.crop(truth.getbbox()), 24)).mean() < (5 if name == "blur" else 2.5)


@needs.cairo
def test_vector_where_it_can_be_proved_and_raster_otherwise():
    assert [form_of(svg(DRAWINGS[name])).is_vector for name in ("gradient", "use", "blur", "blend")] == [
        True,
        True,
        False,
        False,
    ]


def test_vectors_without_libcairo(monkeypatch):
    monkeypatch.setitem(sys.modules, "cairosvg", None)
    not_plain = [entry.path.read_bytes().replace(b"<g ", b'<g opacity="1" ') for entry in sets.named("starter")[:8]]
    originals = [Original(Blob(content), "SVG") for content in not_plain]
    forms = [prepare.picture_form(Picture(original)) for original in originals]
    assert all(form.is_vector and b"ReportLab" in form.parts[0].art.pdf.read() for form in forms)
    assert images.render_form(forms[0]).getpixel((300, 400))[:3] == (234, 90, 71)
    assert b"CreationDate (D:20000101" in forms[0].parts[0].art.pdf.read()  # so that its bytes never change


def test_a_page_rectangle_goes_but_its_white_inside_the_drawing_stays():
    content = svg(
        '<rect width="100%" height="100%" fill="#fff"/>'
        '<circle cx="50" cy="50" r="30" fill="none" stroke="red" stroke-width="8"/>'
    )
    pixels = prepared(content)
    assert form_of(content).is_vector
    assert pixels[3, 3, 3] == 0 and tuple(pixels[len(pixels) // 2, len(pixels) // 2]) == (255,) * 4


@pytest.mark.parametrize(
    ("root", "body"),
    [
        ('viewBox="0 0 10 6"', '<circle cx="4.5" cy="3" r="1.1" fill="red"/>'),
        ('viewBox="0 0 2.4 2.4"', '<circle cx="1.2" cy="1.2" r="1.2" fill="red"/>'),
        ('width="1.3mm" height="1.3mm" viewBox="0 0 100 100"', DISC.format("red")),
    ],
)
def test_a_tiny_drawing_is_not_cropped(root, body):
    alpha = prepared(svg(body, root))[..., 3]
    assert form_of(svg(body, root)).is_vector and alpha.mean() / 255 == pytest.approx(np.pi / 4, abs=0.006)


@pytest.mark.parametrize(("width", "height"), [(300, 200), (9000, 349), (3e6, 1.2e6), (2e9, 3e9)])
def test_a_drawing_with_no_size_is_measured_whole_however_vast(width, height):
    found = svg_render.size_of(svg_render.ensure_size(svg(f'<rect width="{width}" height="{height}"/>', "")))
    assert all(side <= measured <= side + width / 20 for side, measured in zip((width, height), found))


def test_a_drawing_with_no_size_and_a_part_far_away_is_refused():
    with pytest.raises(RondelleError, match="far apart"):
        svg_render.ensure_size(svg(DISC.format("red") + '<rect y="1e30" width="9" height="9"/>', ""))


def test_a_flag_keeps_all_its_stripes():
    stripes = (
        '<rect width="3" height="2" fill="red"/><rect width="2" height="2" fill="#fff"/><rect width="1" height="2"/>'
    )
    content = svg(stripes, 'viewBox="0 0 3 2"')
    for picture in (content, encoded(svg_render.render(content, 300), "PNG")):
        pixels = prepared(picture)[5:-5, 5:-5]
        assert pixels[..., 3].min() == 255 and pixels.shape[1] / pixels.shape[0] == pytest.approx(1.5, abs=0.05)


def test_a_turned_drawing_stays_a_vector():
    content = svg('<rect x="10" y="40" width="80" height="20"/>')
    height, width = prepared(content, turn=90).shape[:2]
    assert form_of(content, turn=90).is_vector and height / width == pytest.approx(4, rel=0.03)


@pytest.mark.parametrize(
    "element",
    [
        '<image href="{}" width="99" height="99"/>',
        '<filter id="f"><feImage href="{}"/></filter><rect width="99" height="99" filter="url(#f)"/>',
    ],
)
def test_only_pictures_in_its_own_folder_are_read(tmp_path, element):
    (tmp_path / "art/below").mkdir(parents=True)
    for place in ("outside.png", "art/below/inside.png"):
        Image.new("RGB", (9, 9), "lime").save(tmp_path / place)
    for target, allowed in {
        "below/inside.png": True,
        "../outside.png": False,
        "below/../../outside.png": False,
        str(tmp_path / "outside.png"): False,
        (tmp_path / "outside.png").as_uri(): False,
    }.items():
        (path := tmp_path / "art/a.svg").write_bytes(svg(element.format(target) + DISC.format("red")))
        form = importer.read([path], Treatment("none")).symbols[0].forms[0]
        is_green = (np.asarray(images.render_form(form)) @ (-1, 1, -1, 1) > 450).any()
        assert (is_green, not form.notes) == (allowed, allowed)


def test_cleaning_leaves_no_reference_to_the_outside():
    body = (
        '<style>@import "https://example.invalid/a.css"; a{fill:URL( https://example.invalid/b)}</style>'
        '<script>example.invalid</script><image href="https://example.invalid/c.png"/>'
        '<use href="https://example.invalid/d.svg#x" onload="example.invalid" fill="url(//example.invalid/e)"/>'
    )
    notes = []
    assert b"example.invalid" not in svg_sanitise.clean(svg(body), lambda name: None, notes)
    assert len(notes) == 4


def test_entities_cannot_read_files_or_explode(tmp_path):
    (secret := tmp_path / "secret").write_text("SECRET")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    for declared in (f'<!ENTITY e10 SYSTEM "{secret.as_uri()}">', f'<!ENTITY e0 "ha">{laughs}'):
        with pytest.raises(RondelleError, match="damaged"):
            svg_sanitise.clean(f"<!DOCTYPE svg [{declared}]>".encode() + svg("<text>&e10;</text>"), None, [])
    with pytest.raises(RondelleError, match="limit"):
        svg_sanitise.clean(gzip.compress(svg(" " * 70_000_000), 1), None, [])
