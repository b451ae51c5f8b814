import io
import struct
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageDraw, ImageOps

import rondelle
from rondelle.export.formats.images import render_form
from rondelle.symbols import importer
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.treatment import Crop, Stroke
from support import commands, ordinary, pictures
from support.measuring import form_of, on_grey, prepared, written
from support.pictures import encoded, raw_png


def test_one_drawing_in_43_everyday_forms(tmp_path, capsys):
    ordinary.write(tmp_path / "in")
    result = commands.as_json("symbols", tmp_path / "in", "--to", tmp_path / "out")
    assert ordinary.compare(tmp_path / "in", tmp_path / "out") == 0, capsys.readouterr().out
    assert result["skipped"] == []
    assert all(symbol["vector"] == (".svg" in symbol["file"]) for symbol in result["symbols"])
    assert sum("duplicate" in warning for warning in result["warnings"]) >= 40


@pytest.mark.parametrize(
    ("depth", "colour_type", "row", "chunks", "expected"),
    [
        (16, 0, struct.pack(">2H", 0x4000, 0xC000), {}, [(64, 64, 64, 255), (191, 191, 191, 255)]),
        (16, 0, struct.pack(">2H", 0x4000, 0xC000), {"tRNS": b"\xc0\x00"}, [(64, 64, 64, 255), None]),
        (4, 0, b"\x5f", {"tRNS": b"\x00\x0f"}, [(85, 85, 85, 255), None]),
        (2, 0, b"\x60", {"tRNS": b"\x00\x01"}, [None, (170, 170, 170, 255)]),
        (1, 0, b"\x40", {"tRNS": b"\x00\x01"}, [(0, 0, 0, 255), None]),
        (16, 2, b"\x10\x00\x20\x00\x30\x00" + b"\xff" * 6, {"tRNS": b"\xff" * 6}, [(16, 32, 48, 255), None]),
        (16, 4, b"\x80\x00\x40\x00\x10\x00\xff\xff", {}, [(128, 128, 128, 64), (16, 16, 16, 255)]),
        (2, 3, b"\x10", {"PLTE": b"\xff\0\0\0\0\xff", "tRNS": b"\x80"}, [(255, 0, 0, 128), (0, 0, 255, 255)]),
    ],
)
def test_png_depths_and_kinds_of_transparency(depth, colour_type, row, chunks, expected):
    image = raster.decode(raw_png(2, 1, depth, colour_type, [row], **chunks)).image.convert("RGBA")
    assert [pixel if pixel[3] else None for pixel in (image.getpixel((0, 0)), image.getpixel((1, 0)))] == expected


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_turns(orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    content = encoded(pictures.photo(1, (120, 80)), kind, exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    result = render_form(form_of(content, cutout="none"))
    assert result.size == upright.size == ((120, 80) if orientation < 5 else (80, 120))
    assert abs(on_grey(result) - on_grey(upright)).mean() < 3


def test_colour_profiles_are_applied():
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    swapped = bytes(profile).replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    image = raster.decode(encoded(Image.new("RGB", (8, 8), "red"), "PNG", icc_profile=swapped)).image
    assert image.getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=3)


def test_an_animation_that_begins_blank():
    frames = [Image.new("RGB", (64, 64), "white") for _ in range(2)]
    ImageDraw.Draw(frames[1]).circle((32, 32), 20, "red")
    assert form_of(encoded(frames[0], "GIF", save_all=True, append_images=frames[1:])).colour == pytest.approx(
        (255, 0, 0), abs=20
    )


@pytest.mark.parametrize(
    ("ground", "kind"), [("white", "PNG"), ("white", "JPEG"), ("#30c060", "PNG"), ("black", "JPEG")]
)
def test_a_plain_background_leaves_no_halo(ground, kind):
    image = Image.new("RGB", (2000, 2000), ground)
    ImageDraw.Draw(image).circle((1000, 1000), 700, "#c03050")
    ImageDraw.Draw(image).circle((1000, 1000), 200, "white")
    pixels = prepared(encoded(image.reduce(4), kind, quality=70))
    assert pixels.shape[:2] == pytest.approx((350, 350), abs=5)
    assert tuple(pixels[175, 175]) == pytest.approx((255,) * 4, abs=4)
    outer = np.hypot(*np.mgrid[: pixels.shape[0], : pixels.shape[1]] - 175) > 120
    on_itself = pixels[..., 3:] / 255 * abs(pixels[..., :3] - (192, 48, 80))
    assert np.percentile(on_itself[outer].max(1), 99) < 45


def test_a_drawing_on_paper_is_cut_out_and_whitened_despite_a_shadow_and_a_table():
    page = Image.new("RGB", (1000, 800), "white")
    ImageDraw.Draw(page).arc((250, 150, 750, 650), 2, 358, "#202080", 10)  # not quite closed
    table = pictures.photo(3, (1250, 1000)).point(lambda level: level // 2)
    table.paste(page, (120, 100))
    for scene in (page, table):
        pixels = prepared(encoded(pictures.photographed(scene), "JPEG", quality=85))
        assert pixels.shape[:2] == pytest.approx((503, 503), abs=8)
        assert pixels[150:350, 150:350].min() > 238 and pixels[5, 5, 3] == 0


def test_a_page_of_drawings_splits_in_reading_order(tmp_path):
    page = Image.new("RGB", (1600, 1200), "white")
    colours = [(220, 30, 30), (30, 160, 30), (30, 30, 220), (220, 160, 0), (150, 0, 150), (0, 150, 170)]
    for n, colour in enumerate(colours):
        art = pictures.shape(("blob", "star")[n % 2], np.random.default_rng(n), colour)
        page.paste(art, (100 + n % 3 * 500, 100 + n // 3 * 550 + n % 2 * 40), art)
    pictures.photographed(page).save(tmp_path / "page.jpg")
    symbols = importer.read([tmp_path], split=True).symbols
    assert [symbol.name for symbol in symbols] == [f"page {n}" for n in range(1, 7)]
    assert np.array([symbol.forms[0].colour for symbol in symbols]) == pytest.approx(np.array(colours), abs=50)


def test_drawings_split_from_a_page_get_the_border_and_say_what_they_do_not_get(tmp_path):
    page = Image.new("RGB", (1200, 400), "white")
    for n, colour in enumerate(["red", "green", "orange"]):
        ImageDraw.Draw(page).regular_polygon((200 + 400 * n, 200, 150), 4 + n, fill=colour)
    page.save(tmp_path / "page.png")
    deck = rondelle.make_deck(tmp_path, split=True, border="blue", cutout="circle", effort="quick")
    assert len(deck.symbols) == 3 and "whatever --cutout says" in deck.warnings[0]
    for symbol in deck.symbols:
        pixels = np.asarray(render_form(symbol.forms[0]))
        assert (pixels == (0, 0, 255, 255)).all(2).mean() > 0.05


def test_a_photo_is_framed_on_its_subject_and_the_crop_can_move():
    scene = Image.blend(pictures.photo(2, (1200, 600)), Image.new("RGB", (1200, 600), "#407040"), 0.6)
    ImageDraw.Draw(scene).circle((880, 300), 110, "#f0b090")
    content = encoded(scene, "JPEG")
    form = form_of(content)
    assert form.cutout == "circle" and form.crop.x == pytest.approx(880 / 1200, abs=0.06)
    moved = prepared(content, cutout="hexagon", crop=Crop(0.25, 0.5, 0.5), border="#0000ff")
    height, width = moved.shape[:2]
    assert (height, width / height) == pytest.approx((298, 0.89), rel=0.02)
    assert tuple(moved[height // 2, 5]) == pytest.approx((0, 0, 255, 255), abs=25)
    assert moved[height // 2, width // 2, 0] < 150


def test_lasso_and_eraser():
    lasso, stroke = ((0.25, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75)), Stroke(0.05, ((0.5, 0.5),))
    alpha = prepared(encoded(pictures.photo(4), "JPEG"), lassos=(lasso,), strokes=(stroke,))[..., 3]
    assert alpha.shape == pytest.approx((302, 402), abs=2)
    assert (alpha[150, 200], alpha[150, 250]) == (0, 255)


def test_camera_tags_reach_no_output(tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "SECRETCAM"
    exif.get_ifd(0x8825)[0x001B] = b"SECRETPLACE"
    (folder := tmp_path / "in").mkdir()
    for name in ("a.jpg", "b.png", "c.webp"):
        pictures.photo(ord(name[0])).save(folder / name, exif=exif, xmp=b"SECRETXMP", comment="SECRETNOTE")
    (folder / "d.svg").write_bytes(
        pictures.svg('<metadata>SECRET</metadata><image href="a.jpg" width="50" height="30"/>')
    )
    deck = rondelle.make_deck(
        [folder / name for name in ("d.svg", "b.png", "c.webp")], back=folder / "a.jpg", cutout="none"
    )
    for name, kind in (("d.pdf", None), ("d.rondelle", None), ("png", "png"), ("svg", "svg")):
        for path in written(deck, tmp_path / name, kind):
            assert b"SECRET" not in path.read_bytes()
    with zipfile.ZipFile(tmp_path / "d.rondelle") as archive:
        stored = b"".join(map(archive.read, archive.namelist()))
    assert not any(form in stored for form in (b"SECRET", b"U0VDUkV", b"NFQ1JFV", b"TRUNSRV"))  # and in base64


@pytest.mark.parametrize("box", [(0, 0, 103, 77), (13, 21, 58, 49), (99, 70, 103, 77), (0, 0, 0, 0)])
def test_passing_over_clear_margins_changes_no_pixel(box):
    image = Image.new("RGBA", (103, 77))
    image.paste(Image.fromarray(np.random.default_rng(0).integers(0, 256, (77, 103, 4), np.uint8)).crop(box), box[:2])
    assert images.reduce(image, 5) == image.reduce(5)
