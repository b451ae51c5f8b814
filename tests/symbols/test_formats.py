"""Colours that a renderer may not know, less usual formats, and what is said of those that cannot be read."""

import io
import shutil
import struct

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageColor
from reportlab.pdfgen.canvas import Canvas

import rondelle
from rondelle.base.messages import in_english
from rondelle.symbols import importer
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode import raster
from support import commands, needs, pictures
from support.measuring import form_of, prepared
from support.pictures import encoded

DISC = '<circle id="d" class="c" cx="50" cy="50" r="45" {}/>'


@pytest.mark.parametrize(
    ("body", "colour"),
    [
        (DISC.format('fill="var(--a, gold)"'), "gold"),
        (DISC.format('style="fill:var(--a, var(--b, rgb(0, 128, 128)))"'), "teal"),
        ("<style>:root{--a:navy} .c{--b:var(--a);fill:var(--b, red)}</style>" + DISC.format(""), "navy"),
        ('<g style="--a:red"><g style="--a:green">' + DISC.format('fill="var(--a)"') + "</g></g>", "green"),
        ("<defs>" + DISC.format('fill="var(--a, red)"') + '</defs><use href="#d" style="--a:blue"/>', "blue"),
        ("<style>.c{fill:green} @media (prefers-color-scheme:dark){.c{fill:red}}</style>" + DISC.format(""), "green"),
        (DISC.format('style="fill:light-dark(rgb(128, 0, 128), white)"'), "purple"),
        (DISC.format('style="fill:blue;fill:color(display-p3 .9175 .2003 .1386)"'), "red"),
        (DISC.format('fill="oklch(51.98% 0.1769 142.5)"'), "green"),
        (DISC.format('fill="color-mix(in srgb, red, blue)"'), "purple"),
        (DISC.format('fill="url(#gone) orange"'), "orange"),
    ],
)
def test_modern_css_colours(body, colour):
    pixels = prepared(content := pictures.svg(body))
    assert tuple(pixels[len(pixels) // 2, len(pixels) // 2, :3]) == pytest.approx(ImageColor.getrgb(colour), abs=4)
    assert not form_of(content).notes


@pytest.mark.parametrize("paint", ["bluish", "var(--nowhere)", "url(#gone)", "var(--loop)"])
def test_a_paint_that_is_not_understood_is_warned_of(paint):
    (note,) = form_of(pictures.svg(DISC.format(f'style="--loop:var(--loop)" fill="{paint}"'))).notes
    assert f"“{paint}” is not understood" in in_english(note.message)


@pytest.mark.parametrize(("primaries", "stored"), [(1, (200, 60, 40)), (12, (185, 71, 51)), (9, (166, 81, 52))])
def test_heic_with_only_code_points_is_converted(primaries, stored):
    heif = pillow_heif.from_pillow(Image.new("RGB", (64, 64), stored))
    heif.save(file := io.BytesIO(), quality=-1, chroma=444, color_primaries=primaries, transfer_characteristics=13)
    assert raster.decode(file.getvalue()).image.getpixel((9, 9)) == pytest.approx((200, 60, 40), abs=4)


def test_icons_and_flattened_photoshop_files():
    art = pictures.shape("star", np.random.default_rng(0), "teal", 256)
    planes = np.asarray(images.on_white(art)).transpose(2, 0, 1).tobytes()
    psd = b"8BPS" + struct.pack(">H6xHIIHH", 1, 3, 256, 256, 8, 3) + bytes(14) + planes
    for content in (encoded(art, "ICO"), psd):
        assert prepared(content).shape == pytest.approx(prepared(encoded(art, "PNG")).shape, abs=2)


def test_each_page_of_a_pdf_is_a_vector_and_a_page_of_drawings_splits(tmp_path):
    pdf = Canvas(str(tmp_path / "art.pdf"))
    pdf.setFillColor("teal")
    pdf.circle(300, 400, 100, stroke=0, fill=1)
    pdf.setFillColor("white")
    pdf.setFont("Helvetica-Bold", 120)
    pdf.drawCentredString(300, 360, "I")
    pdf.showPage()
    for n, colour in enumerate(["red", "blue", "orange"]):
        pdf.setFillColor(colour)
        pdf.ellipse(50 + 180 * n, 600, 150 + 180 * n, 650 + 30 * n, stroke=0, fill=1)
    pdf.setFont("Helvetica", 9)
    pdf.drawString(50, 20, "© A maker")
    pdf.save()
    whole, parts = (importer.read([tmp_path], split=split).symbols for split in (False, True))
    assert [symbol.name for symbol in whole] == ["art 1", "art 2"]
    assert [symbol.name for symbol in parts] == ["art 1", "art 2 1", "art 2 2", "art 2 3"]
    assert [symbol.credit for symbol in whole] == ["", "© A maker"]
    assert all(symbol.forms[0].is_vector for symbol in whole + parts)
    assert parts[2].forms[0].colour == pytest.approx((0, 0, 255), abs=12)
    pixels = prepared((tmp_path / "art.pdf").read_bytes())
    middle = pixels[len(pixels) // 2]
    assert (tuple(middle[len(middle) // 2]), tuple(middle[len(middle) // 8])) == ((255,) * 4, (0, 128, 128, 255))


def test_nothing_that_is_called_a_picture_is_passed_over(tmp_path, shapes, small):
    shutil.copy(shapes / "shape 1.png", tmp_path)
    Image.new("RGB", (160, 120), "teal").save(tmp_path / "raw.NEF", "TIFF")
    (tmp_path / "old.eps").write_text("%!PS-Adobe-3.0 EPSF-3.0")
    (tmp_path / "torn.pdf").write_text("%PDF-1.7 and no more")
    rondelle.export_pdf(small, tmp_path / "deck.pdf")
    terms = Canvas(str(tmp_path / "terms.pdf"))
    for line in range(30):
        terms.drawString(50, 800 - 20 * line, "What may be done with these pictures.")
    terms.save()
    shutil.copytree(shapes, tmp_path / "more")
    result = commands.as_json("symbols", tmp_path)
    reasons = {each["file"]: each["reason"] for each in result["skipped"]}
    words = {
        "raw.NEF": "as JPEG",
        "old.eps": "SVG or PDF",
        "torn.pdf": "damaged",
        "deck.pdf": "a deck",
        "terms.pdf": "text",
    }
    assert {file: word in reasons.get(file, "") for file, word in words.items()} == dict.fromkeys(reasons, True)
    assert "--subfolders" in result["warnings"][0]


@needs.qt
@pytest.mark.parametrize("names", ["caption", "faces"])
def test_a_name_that_cannot_be_drawn_stops_no_deck(tmp_path, shapes, names):
    for n, name in enumerate(["\u2060\u2060", "two", "three"], 1):
        shutil.copy(shapes / f"shape {n}.png", tmp_path / f"{name}.png")
    deck = rondelle.make_deck(tmp_path, names=names, effort="quick")
    assert len(deck.cards) == 3
    assert any("no name that can be printed" in warning for warning in deck.warnings)


def test_long_lists_are_counted_but_whole_in_json(tmp_path):
    pictures.write_shapes(tmp_path / "in", 27)
    for n in range(20):
        (tmp_path / "in" / f"{n}.eps").write_text("%!PS")
    arguments = "make", tmp_path / "in", "--per-card", "3", "--effort", "quick", "-o", tmp_path / "a.json"
    said = commands.run(*arguments).stderr
    assert "shape 15 and 12 more" in said
    assert (said.count("Left out"), "The same goes for 12 more" in said) == (8, True)
    result = commands.as_json(*arguments)
    assert len(result["skipped"]) == 20
    assert any("shape 26, shape 27." in warning for warning in result["warnings"])


@pytest.mark.parametrize("format_name", ["EPS", "PPM", "PCX", "TGA", "JPEG2000"])
def test_pillows_other_decoders_are_never_used(format_name):
    with pytest.raises(rondelle.RondelleError, match="not a picture of a kind that can be read"):
        raster.decode(encoded(Image.new("RGB", (8, 8)), format_name))


def test_a_list_that_begins_like_a_picture_is_a_list(tmp_path):
    (tmp_path / "cars.txt").write_text("BMW\nAudi\nFiat")
    assert [symbol.name for symbol in importer.read([tmp_path / "cars.txt"]).symbols] == ["BMW", "Audi", "Fiat"]
