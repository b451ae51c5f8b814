import io
import math
import subprocess

import ezdxf
import ezdxf.recover
import numpy as np
import pypdf
import pytest
from PIL import Image

import rondelle
from rondelle import RondelleError
from rondelle.base import pdfium
from rondelle.deck import build
from rondelle.export.formats import folders
from rondelle.symbols.library import sets
from rondelle.symbols.pictures.decode import svg_render
from support import judge, needs, pictures
from support.measuring import farthest, on_grey, page_pixels, patches, pdf_of, written

EVERYTHING = {
    "back": "confetti",
    "title": "Ünï (x) \\",
    "cut": "spot",
    "bleed": 2,
    "extras": "key,rules,answers,box,calibration",
}


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Vectors, flat rasters and photos."""
    folder = pictures.write_shapes(tmp_path_factory.mktemp("mixed"), 4)
    for n in range(4):
        pictures.photo(n).save(folder / f"photo {n}.jpg")
    return rondelle.make_deck([folder, *(entry.path for entry in sets.named("food")[:5])], effort="quick")


def reader(pdf):
    return pypdf.PdfReader(io.BytesIO(pdf))


def test_the_starter_deck_is_small_credited_and_repeats(starter):
    pdf = pdf_of(starter, cards=55)
    document = reader(pdf)
    assert len(pdf) < 400_000 and len(document.pages) == 10
    assert "OpenMoji" in document.metadata.subject and "OpenMoji" in document.pages[0].extract_text()
    assert pdf == pdf_of(rondelle.make_deck(cards=55)) != pdf_of(starter, cards=55, seed=1, effort="quick")
    xobjects = {xobject.idnum for page in document.pages for xobject in dict.values(page["/Resources"]["/XObject"])}
    assert len(xobjects) == 57 and b"/Subtype /Image" not in pdf


@needs.poppler
def test_the_judge_finds_a_right_and_well_filled_deck(tmp_path):
    (tmp_path / "in").mkdir()
    for entry in sets.named("things-that-go"):
        (tmp_path / "in" / entry.path.name).write_bytes(entry.path.read_bytes())
    judge.tint(tmp_path / "in", tmp_path / "tinted")
    rondelle.export_pdf(rondelle.make_deck(tmp_path / "tinted", cards=18), tmp_path / "deck.pdf")
    found = judge.measure(tmp_path / "deck.pdf", 85)
    assert (found["cards"], found["cards_per_page"], found["symbols_per_card"], found["matches_per_pair"]) == (
        18,
        6,
        [6],
        [1],
    )
    assert found["gap_min_mm"] >= 1.75 and found["rim_min_mm"] >= 2.75 and found["coverage_mean"] > 0.45


@needs.qpdf
@needs.poppler
@pytest.mark.parametrize(("paper", "dpi"), [("a4", 150), ("card", 300)])
def test_every_kind_of_page_is_sound_and_both_renderers_agree(mixed, tmp_path, paper, dpi):
    (path := tmp_path / "deck.pdf").write_bytes(pdf := pdf_of(mixed, paper=paper, **EVERYTHING))
    subprocess.run(["qpdf", "--check", path], check=True, capture_output=True)
    fonts = subprocess.check_output(["pdffonts", path], text=True).splitlines()[2:]
    assert fonts and all(line.split()[-5] == "yes" for line in fonts)
    # Each renderer snaps pictures to its own pixels, so a small page needs as many of them as a large one.
    assert subprocess.run(["pdftoppm", "-r", str(dpi), path, tmp_path / "page"], capture_output=True).stderr == b""
    for number, page in enumerate(sorted(tmp_path.glob("page*"))):
        difference = on_grey(Image.open(page), 24) - on_grey(pdfium.render(pdf, number, dpi=dpi).convert("RGB"), 24)
        assert abs(difference).mean() < 2.5, number


@pytest.mark.parametrize(
    ("duplex", "flip"), [("long", "/DuplexFlipLongEdge"), ("short", "/DuplexFlipShortEdge"), ("manual", "/Simplex")]
)
def test_viewers_are_told_not_to_scale_and_how_to_flip(small, duplex, flip):
    preferences = reader(pdf_of(small, back="rays", duplex=duplex)).root_object["/ViewerPreferences"]
    assert (preferences["/PrintScaling"], preferences["/Duplex"]) == ("/None", flip)


@pytest.mark.parametrize("name", ["CutContour", "Thru cut #1/é"])
def test_boxes_and_spot_colour_for_a_print_shop(small, name):
    document = reader(pdf_of(small, paper="card", bleed=3, cut="spot", spot_name=name, title="Gift"))
    page = document.pages[0]
    in_mm = [[float(edge) * 25.4 / 72 for edge in box] for box in (page.trimbox, page.bleedbox)]
    assert in_mm == [pytest.approx([3, 3, 88, 88], abs=0.01), pytest.approx([0, 0, 91, 91], abs=0.01)]
    (space,) = page["/Resources"]["/ColorSpace"].values()
    assert space.get_object()[:2] == ["/Separation", f"/{name}"]
    assert any(state.get("/OP") for state in page["/Resources"]["/ExtGState"].values())
    assert document.metadata.title == "Gift"


@pytest.mark.parametrize(
    ("options", "is_warned"),
    [
        ({"paper": "card", "back": "dots"}, True),
        ({"paper": "card", "background": "ivory"}, True),
        ({"paper": "card", "back": "dots", "bleed": 3}, False),
        ({"paper": "card", "background": "white"}, False),
        ({"paper": "a4", "back": "dots"}, False),
    ],
)
def test_colour_up_to_a_shops_cut_asks_for_bleed(small, options, is_warned):
    deck = build.finish(build.with_options(small, **options))
    assert any("--bleed 3" in warning for warning in deck.warnings) == is_warned


def test_photos_keep_300_dpi(mixed):
    widest = {}
    for spot in (spot for card in mixed.kept for spot in card.spots if "photo" in mixed.by_id[spot.symbol].name):
        widest[spot.symbol] = max(widest.get(spot.symbol, 0), 2 * spot.placement.scale)
    source = min(mixed.by_id[id].forms[0].parts[0].art.width for id in widest)
    embedded = {
        image.image.width
        for page in reader(pdf_of(mixed)).pages
        for image in page.images
        if image.name.endswith(("jpg", "jp2"))
    }
    assert min(embedded) >= min(source, min(widest.values()) / 25.4 * 300)


def test_png_and_svg_cards_match_the_pdf(mixed, tmp_path):
    deck = build.finish(
        build.with_options(mixed, paper="gamecrafter-circle", background="ivory", only="1-3", back="dots")
    )
    pngs, svgs = (written(deck, tmp_path / kind, kind) for kind in ("png", "svg"))
    assert [path.name for path in pngs] == ["card-01.png", "card-02.png", "card-03.png", "back.png"]
    for number, png, svg in zip((0, 2, 4, 1), pngs, svgs):
        image, truth = Image.open(png), on_grey(pdfium.render(pdf_of(deck), number, dpi=300))
        assert image.size == (1125, 1125) and image.info["dpi"] == pytest.approx((300, 300), abs=0.1)
        assert abs(on_grey(image) - truth).mean() < 0.5
        assert abs(on_grey(svg_render.render(svg.read_bytes(), 1125)) - truth).mean() < 1.6


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_cut_files_lie_on_the_printed_cards(small, tmp_path, shape):
    deck = build.finish(
        build.with_options(small, paper="cricut-letter", shape=shape, diameter=60, background="navy", cut="none")
    )
    files, pdf = written(deck, tmp_path, "cut"), pdf_of(deck)
    for number, (png, svg, dxf) in enumerate(zip(*[iter(files)] * 3)):
        pixels, size = page_pixels(pdf, number)
        printed = patches(pixels, size)
        clear = np.asarray(Image.open(png))
        assert clear[0, 0, 3] == 0 and farthest(patches(255 - clear[..., 3:], size), printed) < 0.1
        assert b'width="215.9mm" height="279.4mm"' in svg.read_bytes()
        outlined = patches(255 - np.asarray(svg_render.render(svg.read_bytes(), 2794))[..., 3:], size)
        assert farthest(outlined, printed) < 0.15 and outlined[:, 2] == pytest.approx(printed[:, 2], rel=0.01)
        drawing = ezdxf.readfile(dxf)
        assert drawing.units == ezdxf.units.MM
        assert not (faults := ezdxf.recover.readfile(dxf)[1]).errors and not faults.fixes
        cuts = [np.array([p.vec2 for p in ezdxf.path.make_path(e).flattening(0.01)]) for e in drawing.modelspace()]
        middles = [(cut.max(0) + cut.min(0)) / 2 * (1, -1) + (0, size[1]) for cut in cuts]
        assert farthest(middles, printed) < 0.1
        assert all(np.ptp(cut, axis=0).min() == pytest.approx(60, abs=0.05) for cut in cuts)
    assert number > 0


def test_a_cutters_backs_lie_behind_its_fronts(small, tmp_path):
    options = {"paper": "a4", "diameter": 60, "background": "navy", "back": "rays", "only": "1"}
    written(build.finish(build.with_options(small, **options)), tmp_path, "cut")
    fronts, backs = (
        patches(255 - np.asarray(Image.open(tmp_path / name))[..., 3:], (210, 297))
        for name in ("sheet-01.png", "sheet-01-backs.png")
    )
    assert farthest(backs[:, :2] * (-1, 1) + (210, 0), fronts) < 0.2


def test_emoji_are_left_out_of_a_title_with_a_warning(small):
    deck = build.with_options(small, title="Mia is 5 🎉", back="dots")
    assert "Mia is 5" in reader(pdf_of(deck)).pages[1].extract_text().replace("\n", " ")
    assert any("Emoji" in warning for warning in deck.warnings)


def test_the_answers_are_right(small):
    pages = [page.extract_text() for page in reader(pdf_of(small, extras="key,answers")).pages]
    key, by_card, by_symbol = pages[3:]
    for symbol in small.symbols:
        numbers = ", ".join(str(n) for n, card in enumerate(small.cards, 1) if symbol.name in card)
        assert symbol.name in key and f"{symbol.name}\nCards {numbers}\n" in by_symbol + "\n"
    boxes = " ".join(by_card.split()).split("Card ")[1:]
    for number, (card, box) in enumerate(zip(small.cards, boxes, strict=True), 1):
        assert box.startswith(f"{number} with card")
        for name in card:
            others = [str(n) for n, other in enumerate(small.cards, 1) if name in other and n != number]
            assert f" {', '.join(others)} {name} " in box + " "


def test_the_deck_fits_its_box(starter):
    pdf = pdf_of(starter, extras="box")
    tray = page_pixels(pdf, 11)[0]
    width = np.ptp(np.flatnonzero(tray[len(tray) // 2 - 160].min(1) < 70)) / 8
    assert width == pytest.approx(88 + 2 * (57 * 0.36 + 2) + 2, abs=0.5)  # with 1 mm of bleed
    with pytest.raises(RondelleError, match=r"box .* does not fit"):
        pdf_of(starter, extras="box", diameter=170, effort="quick")


def test_the_calibration_scales_sit_behind_their_lines(small):
    pdf = pdf_of(small, extras="calibration", back="rays", back_offset="3,3")
    (front, _), (back, _) = page_pixels(pdf, 6), page_pixels(pdf, 7)
    for pixels, row in ((front, 148.5), (back, 147.5)):
        x = (np.flatnonzero(pixels[math.floor(row * 8)].min(1) < 200) + 0.5) / 8
        assert (x[(x > 30) & (x < 105)].mean(), x[x > 105].mean()) == pytest.approx((55, 155), abs=0.1)


def test_a_folder_export_never_overwrites(tmp_path):
    (tmp_path / "card-01.png").write_bytes(b"mine")
    files = [("card-01.png", b"one"), ("card-02.png", b"two")]
    for _ in range(2):
        assert [path.name for path in folders.write_all(tmp_path, files)] == ["card-01 (2).png", "card-02 (2).png"]
    assert sorted(path.read_bytes() for path in tmp_path.iterdir()) == [b"mine", b"one", b"two"]

    def failing():
        yield "a.png", b"a"
        raise OSError(28, "No space left on device")

    with pytest.raises(RondelleError, match="Free some space"):
        folders.write_all(tmp_path / "new", failing())
    assert not (tmp_path / "new").exists()
