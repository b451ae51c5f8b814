"""All of a PDF or a Photoshop file is read, and nothing in it is taken for what it is not."""

import io
import struct
import zipfile

import numpy as np
import pikepdf
import pytest
from reportlab.pdfgen.canvas import Canvas

from rondelle.base.errors import RondelleError
from rondelle.symbols import importer
from rondelle.symbols.pictures.decode import raster
from support.measuring import prepared

PRINT, HIDDEN = 4, 2  # flags of an annotation
GREY, RGB, CMYK = 1, 3, 4  # Photoshop's colour modes


def discs(*colours):
    """Return a PDF with a disc on each page."""
    pdf = Canvas(file := io.BytesIO(), (300, 300))
    for colour in colours:
        pdf.setFillColor(colour)
        pdf.circle(150, 150, 100, stroke=0, fill=1)
        pdf.showPage()
    pdf.save()
    return file.getvalue()


@pytest.mark.parametrize(("name", "lead"), [("art", b""), ("art.png", b""), ("art.dat", b""), ("art.pdf", b"\r\n")])
@pytest.mark.parametrize("place", ["file", "folder", "zip"])
def test_a_pdf_gives_all_its_pages_whatever_it_is_called(tmp_path, name, lead, place):
    content = lead + discs("red", "green", "blue")
    (tmp_path / name).write_bytes(content)
    source = tmp_path / name if place == "file" else tmp_path
    if place == "zip":
        with zipfile.ZipFile(source := tmp_path / "all.zip", "w") as archive:
            archive.writestr(name, content)
    assert [symbol.name for symbol in importer.read([source]).symbols] == ["art 1", "art 2", "art 3"]


@pytest.mark.parametrize(("flags", "shows"), [(PRINT, True), (0, False), (PRINT | HIDDEN, False)])
@pytest.mark.parametrize("has_appearance", [True, False])
@pytest.mark.parametrize("rotation", [0, 90])
def test_an_annotation_shows_if_it_would_print(flags, shows, has_appearance, rotation):
    with pikepdf.open(io.BytesIO(discs("blue"))) as pdf:
        square = pikepdf.Dictionary(Subtype=pikepdf.Name.Square, Rect=[120, 120, 180, 180], F=flags, IC=[1, 0, 0])
        if has_appearance:
            drawn = pdf.make_stream(b"1 0 0 rg 0 0 1 1 re f", Subtype=pikepdf.Name.Form, BBox=[0, 0, 1, 1])
            square.AP = pikepdf.Dictionary(N=drawn)
        pdf.pages[0].Annots = [pdf.make_indirect(square)]
        pdf.pages[0].Rotate = rotation
        pdf.save(file := io.BytesIO())
    pixels = prepared(file.getvalue())
    middle = pixels[len(pixels) // 2, pixels.shape[1] // 2, :3]
    assert tuple(middle) == ((255, 0, 0) if shows else (0, 0, 255))


def psd(mode, planes, layer_count=0, identifiers=(), compressed=False):
    """Return a Photoshop file of 8 by 8 pixels. Each plane is given as the levels of its left and its right half."""
    rows = [bytes([left] * 4 + [right] * 4) for left, right in planes for _ in range(8)]
    pixels = b"\0\0" + b"".join(rows)
    if compressed:
        pixels = b"\0\1" + struct.pack(">H", 9) * len(rows) + b"".join(b"\7" + row for row in rows)
    resources = layers = b""
    if identifiers:
        resources = b"8BIM" + struct.pack(f">HHI{len(identifiers)}I", 1053, 0, 4 * len(identifiers), *identifiers)
    if layer_count:
        layers = struct.pack(">Ih", 2, layer_count)
    sections = b"".join(struct.pack(">I", len(section)) + section for section in (b"", resources, layers))
    return b"8BPS" + struct.pack(">H6xHIIHH", 1, len(planes), 8, 8, 8, mode) + sections + pixels


RED_AND_WHITE = [(255, 255), (0, 255), (0, 255)]
LEFT, RIGHT, NONE = (255, 0), (0, 255), (0, 0)


@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize(
    ("mode", "planes", "details", "is_transparent"),
    [
        (RGB, [*RED_AND_WHITE, RIGHT], {"layer_count": 1}, False),
        (RGB, [*RED_AND_WHITE, RIGHT], {"identifiers": [3]}, False),
        (RGB, [*RED_AND_WHITE, NONE], {}, False),
        (RGB, [*RED_AND_WHITE, RIGHT, LEFT], {"layer_count": 1}, False),
        (RGB, [*RED_AND_WHITE, LEFT], {"layer_count": -1}, True),
        (RGB, [*RED_AND_WHITE, LEFT], {}, True),
        (RGB, [*RED_AND_WHITE, LEFT, RIGHT], {"layer_count": -1}, True),
        (RGB, [*RED_AND_WHITE, RIGHT, LEFT], {"identifiers": [5, 0]}, True),
        (GREY, [(76, 255), LEFT], {"layer_count": -1}, True),
        (CMYK, [*RED_AND_WHITE, (255, 255), LEFT], {"layer_count": -1}, True),
        (CMYK, [*RED_AND_WHITE, (255, 255), RIGHT], {"layer_count": 1}, False),
    ],
)
def test_only_a_photoshop_files_transparency_is_taken_for_it(mode, planes, details, is_transparent, compressed):
    image = raster.decode(psd(mode, planes, compressed=compressed, **details)).image
    left, right = np.asarray(image.convert("RGBA"))[4, [1, 6]].tolist()
    assert left == ([76, 76, 76, 255] if mode == GREY else [255, 0, 0, 255])
    assert right[3] == (0 if is_transparent else 255)


@pytest.mark.parametrize("length", [20, 30, 60, 200])
def test_a_photoshop_file_that_is_cut_short_is_refused(length):
    with pytest.raises(RondelleError, match="Photoshop"):
        raster.decode(psd(RGB, [*RED_AND_WHITE, LEFT], -1, compressed=True)[:length])
