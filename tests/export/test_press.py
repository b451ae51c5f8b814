"""PDF/X-4, judged by Ghostscript's separations; and the other things that a shop or a cutter needs."""

import io
import subprocess

import numpy as np
import pikepdf
import pytest
from lxml import etree
from PIL import Image, ImageCms
from scipy import ndimage

import rondelle
from rondelle import RondelleError
from rondelle.base import pdfium
from rondelle.base.masks import dilate_by_disc
from rondelle.deck import build, papers
from rondelle.export.sheets.sheet_grid import sheet_for
from support import commands, needs, pictures
from support.measuring import PER_MM, page_pixels, patches, pdf_of, written

SHOP = {"paper": "card", "bleed": 3, "cut": "spot", "back": "rays", "extras": "rules,key", "title": "R&D <1>"}
SHADED = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><linearGradient id="g">
<stop stop-color="#e02020"/><stop offset=".5" stop-color="#20a040"/>
<stop offset="1" stop-color="#2040e0" stop-opacity="{}"/>
</linearGradient><path d="{}" fill="url(#g)" stroke="#000" stroke-width="3"/></svg>"""


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Line art, gradients, a flat raster and a photo."""
    folder = pictures.write_shapes(tmp_path_factory.mktemp("press"), 2)
    pictures.photo(2).save(folder / "photo.jpg")
    (folder / "shaded.svg").write_text(SHADED.format(1, "M5 50 50 5 95 50 50 95z"))
    (folder / "fading.svg").write_text(SHADED.format(0.6, "M5 5H95L50 95z"))
    return rondelle.make_deck(folder, "set:food", order=2, effort="quick")


@pytest.fixture(scope="module")
def pressed(mixed):
    return pdf_of(mixed, press=needs.PRESS_PROFILE, **SHOP)


def plates(pdf, page, folder):
    """Each ink's share, by its name, as a press's RIP would image them."""
    (folder / "in.pdf").write_bytes(pdf)
    options = ["-q", "-sDEVICE=tiffsep", "-r300", f"-dFirstPage={page + 1}", f"-dLastPage={page + 1}"]
    result = subprocess.run(["gs", *options, "-o", folder / "p.tif", folder / "in.pdf"], capture_output=True)
    assert (result.returncode, result.stdout, result.stderr.count(b"rror")) == (0, b"", 0)
    return {path.stem[2:-1]: 1 - np.asarray(Image.open(path)) / np.float32(255) for path in folder.glob("p(*).tif")}


@needs.ghostscript
def test_it_has_the_intent_boxes_and_metadata_of_pdf_x_4(pressed, mixed):
    with pikepdf.open(io.BytesIO(pressed)) as pdf:
        (intent,) = pdf.Root.OutputIntents
        assert (pdf.pdf_version, intent.S, intent.DestOutputProfile.N) == ("1.6", "/GTS_PDFX", 4)
        assert (
            intent.DestOutputProfile.read_bytes() == needs.PRESS_PROFILE.read_bytes()
            and intent.OutputConditionIdentifier
        )
        xmp = {
            etree.QName(each).localname: "".join(each.itertext())
            for each in etree.fromstring(pdf.Root.Metadata.read_bytes()).iter()
        }
        assert (xmp["GTS_PDFXVersion"], xmp["Trapped"], xmp["title"]) == ("PDF/X-4", "False", "R&D <1>")
        assert all(
            xmp[key]
            for key in ("CreateDate", "ModifyDate", "MetadataDate", "DocumentID", "VersionID", "RenditionClass")
        )
        assert (pdf.docinfo.Trapped, pdf.docinfo.Title, len(pdf.trailer.ID)) == ("/False", "R&D <1>", 2)
        for page in pdf.pages:
            trim, bleed, media = (
                np.array(list(page.obj[box]), float) * (-1, -1, 1, 1) for box in ("/TrimBox", "/BleedBox", "/MediaBox")
            )
            assert (trim <= bleed).all() and (bleed <= media + 1e-3).all() and "/ArtBox" not in page.obj
        assert pdf.check_pdf_syntax() == []
    assert pressed == pdf_of(mixed, press=needs.PRESS_PROFILE, **SHOP)


@needs.ghostscript
def test_nothing_stays_rgb_and_vectors_stay_vectors(pressed, mixed):
    def images_in(pdf):
        return [each for each in pdf.objects if isinstance(each, pikepdf.Stream) and "/SMask" in each]

    with pikepdf.open(io.BytesIO(pressed)) as pdf, pikepdf.open(io.BytesIO(pdf_of(mixed, **SHOP))) as plain:
        assert [each.ColorSpace for each in images_in(pdf)] == ["/DeviceCMYK"] * len(images_in(plain)) != []
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Form"]
        operators = {
            str(step.operator) for each in (*streams, *pdf.pages) for step in pikepdf.parse_content_stream(each)
        }
        assert {"k", "K"} <= operators and not {"rg", "RG"} & operators
        assert not any(
            b"DeviceRGB" in (each.stream_dict if isinstance(each, pikepdf.Stream) else each).unparse(resolved=True)
            for each in pdf.objects
            if isinstance(each, pikepdf.Object)
        )


@needs.ghostscript
def test_its_separations_are_the_profiles_and_the_cut_has_its_own_plate(pressed, mixed, tmp_path):
    seen = []
    for page in range(0, 14, 4):
        inks = plates(pressed, page, tmp_path)
        assert inks["CutContour"].max() == 1
        cmyk = np.dstack([inks[name] for name in ("Cyan", "Magenta", "Yellow", "Black")])
        truth = pdfium.render(pdf_of(mixed, **SHOP | {"cut": "none"}), page, size=cmyk.shape[:2]).convert("RGB")
        wanted = (
            np.asarray(
                ImageCms.applyTransform(
                    truth, build.with_options(mixed, press=needs.PRESS_PROFILE).settings.press.from_srgb()
                )
            )
            / 255
        )
        coloured = ndimage.binary_erosion(np.ptp(np.asarray(truth), axis=2) > 40, iterations=4)
        seen.append(abs(cmyk - wanted)[coloured].mean())
        assert cmyk[:10, :10].max() == 0  # white is bare paper
    assert max(seen) < 0.02


@needs.ghostscript
@pytest.mark.parametrize(
    ("options", "page"), [({"paper": "a4"}, 2), ({"paper": "card", "cut": "none"}, 7)], ids=["page", "card"]
)
def test_small_black_text_and_lines_are_in_black_ink_alone(mixed, options, page, tmp_path):
    inks = plates(pdf_of(mixed, press=needs.PRESS_PROFILE, extras="rules", **options), page, tmp_path)
    text = inks["Black"] > 0.95
    text[: len(text) // 2] = False  # below the example's pictures
    assert text.sum() > 5000
    assert max(inks[name][text].max() for name in ("Cyan", "Magenta", "Yellow")) == 0


@needs.ghostscript
def test_a_grey_deck_is_all_in_black_ink(mixed, tmp_path):
    inks = plates(pdf_of(mixed, press=needs.PRESS_PROFILE, ink="grey"), 0, tmp_path)
    assert inks["Black"].mean() > 0.05 and max(inks[name].max() for name in ("Cyan", "Magenta", "Yellow")) < 0.02


@needs.ghostscript
def test_the_profile_is_saved_with_the_deck_and_can_be_cleared(small, tmp_path):
    (tmp_path / "my.icc").write_bytes(needs.PRESS_PROFILE.read_bytes())
    rondelle.save(build.with_options(small, press=tmp_path / "my.icc"), tmp_path / "a.rondelle")
    (tmp_path / "my.icc").unlink()
    assert b"GTS_PDFX" in pdf_of(rondelle.load(tmp_path / "a.rondelle"))
    assert pdf_of(rondelle.load(tmp_path / "a.rondelle"), press="none") == pdf_of(small)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), "not the profile of a CMYK"),
        (b"x" * 200, "not a usable"),
    ],
    ids=["rgb", "junk"],
)
def test_another_kind_of_file_is_refused_as_a_profile(small, tmp_path, content, cause):
    (tmp_path / "a.icc").write_bytes(content)
    with pytest.raises(RondelleError, match=f"a.icc is {cause}.* Ask the print shop"):
        pdf_of(small, press=tmp_path / "a.icc")


def test_a_shop_gets_fronts_the_one_back_and_the_extras_apart(small, tmp_path):
    deck = build.with_options(small, bleed=3, back="dots", extras="rules,key,box")
    sizes = {path.name: pdfium.page_sizes(path.read_bytes()) for path in written(deck, tmp_path, "shop")}
    assert {name: len(pages) for name, pages in sizes.items()} == {"fronts.pdf": 14, "back.pdf": 1, "extras.pdf": 3}
    assert np.array([*sizes["fronts.pdf"], *sizes["back.pdf"]]) * 25.4 / 72 == pytest.approx(91, abs=0.01)


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_card_numbers_lie_in_the_safe_zone_and_clear_of_the_symbols(starter, shape):
    options = {"paper": "card", "cut": "none", "shape": shape, "effort": "quick", "only": "1-12"}
    deck = build.finish(build.with_options(starter, **options, extras="rules"))
    plain, numbered = pdf_of(deck), pdf_of(deck, extras="rules,answers")
    for page in range(12):
        (before, size), (after, _) = page_pixels(plain, page), page_pixels(numbered, page)
        rows, columns = np.nonzero(number := (before != after).any(2))
        assert np.ptp(rows) / PER_MM > 0.6 and len(rows) > 15
        assert deck.settings.card.depth((columns + 1j * rows) / PER_MM - complex(*size) / 2).min() >= 2.9
        assert ndimage.distance_transform_edt(before.min(2) > 240)[number].min() / PER_MM > 0.3


def test_the_front_scale_stretches_fronts_and_backs_alike_and_cuts_nothing_off(small):
    options = {"background": "navy", "back": "rings", "cut": "none", "diameter": 60, "bleed": 0}
    true, stretched = (pdf_of(small, front_scale=scale, only="1", **options) for scale in ("100,100", "102,104"))
    cards = [patches(*page_pixels(pdf))[0, 2] for pdf in (true, stretched)]
    medallions = [
        (np.abs(page_pixels(pdf, 1)[0] - np.array([255, 250, 240])).max(2) < 8).sum() for pdf in (true, stretched)
    ]
    assert (cards[1] / cards[0], medallions[1] / medallions[0]) == pytest.approx((1.02 * 1.04,) * 2, abs=0.01)
    pdf = pdf_of(small, front_scale="110,110", **options)
    front, back = (patches(*page_pixels(pdf, page)) for page in (0, 1))
    assert front[:, 2] == pytest.approx(np.pi * 33**2, rel=0.005)
    assert back[:, 0].mean() == pytest.approx(210 - front[:, 0].mean(), abs=0.3)


def test_the_calibration_page_reads_the_front_scale_off_a_ruler(small):
    pixels, _ = page_pixels(pdf_of(small, extras="calibration", front_scale="103,103", only=1), 2)
    row = pixels[round((297 / 2 + 66 - 3.5) * PER_MM), 30 * PER_MM :].min(1) < 200
    labels, count = ndimage.label(row)
    ticks = np.array(ndimage.center_of_mass(row, labels, range(1, count + 1))).ravel() / PER_MM
    assert ticks[-5:] - ticks[0] == pytest.approx([1.2 * per_cent for per_cent in range(96, 105, 2)], abs=0.15)


@pytest.mark.parametrize("paper_name", ["cricut-a4", "a4"])
def test_bled_cards_stay_separate_shapes_and_the_stated_width_is_theirs(small, tmp_path, paper_name):
    rondelle.save(small, tmp_path / "a.rondelle")
    options = ["--paper", paper_name, "--bleed", 2, "--back", "dots", "--diameter", 61, "--format", "cut"]
    slots = sheet_for(build.with_options(small, paper=paper_name, bleed=2, diameter=61).settings).slots
    options += ["--only", f"1-{len(slots)}"]
    said = commands.run("make", tmp_path / "a.rondelle", *options, "-o", tmp_path / "cut").stderr
    for name in ("sheet-01-backs.png", "sheet-01.png"):
        drawn = np.asarray(Image.open(tmp_path / "cut" / name))[..., 3] > 0
        assert ndimage.label(dilate_by_disc(drawn, 4))[1] == len(slots) > 5
    stated = float(said.partition("sheet-01.png")[2].partition(": ")[2].partition(" mm")[0])
    assert np.ptp(np.flatnonzero(drawn.any(0))) / 300 * 25.4 == pytest.approx(stated, abs=0.2)
    assert (tmp_path / "cut" / "sizes.txt").read_text("utf-8") in said


@pytest.mark.parametrize("name", [name for name, each in papers.built_in().items() if each.labels])
def test_a_label_sheet_is_centred(name):
    sheet = papers.find(name)
    grid = sheet.labels
    middle = (
        grid.left + ((grid.columns - 1) * grid.pitch_x + grid.diameter) / 2,
        grid.top + ((grid.rows - 1) * grid.pitch_y + grid.diameter) / 2,
    )
    assert middle == pytest.approx((sheet.width / 2, sheet.height / 2), abs=0.3)


def test_a_cutter_is_told_the_width_of_the_backs(small, tmp_path):
    rondelle.save(small, tmp_path / "a.rondelle")
    options = ["--back", "dots", "--paper", "cricut-a4", "--only", "1-2", "--format", "cut"]
    said = commands.run("make", tmp_path / "a.rondelle", *options, "-o", tmp_path).stderr
    drawn = np.asarray(Image.open(tmp_path / "sheet-01-backs.png"))[..., 3] > 127
    stated = float(said.partition("sheet-01-backs.png: ")[2].partition(" mm")[0])
    assert np.ptp(np.flatnonzero(drawn.any(0))) / 300 * 25.4 == pytest.approx(stated, abs=0.2)


def test_a_cutter_is_told_the_width_of_each_half_of_the_box(small, tmp_path):
    rondelle.save(small, tmp_path / "a.rondelle")
    options = ["--extras", "box", "--only", 1, "--format", "cut"]
    said = commands.run("make", tmp_path / "a.rondelle", *options, "-o", tmp_path).stderr
    for name in ("box-lid.png", "box-tray.png"):
        drawn = np.asarray(Image.open(tmp_path / name))[..., 3] > 127
        stated = float(said.partition(f"{name}: ")[2].partition(" mm")[0])
        assert np.ptp(np.flatnonzero(drawn.any(0))) / 300 * 25.4 == pytest.approx(stated, abs=0.2)


@needs.ghostscript
def test_a_cut_line_that_a_press_would_print_is_warned_of(small):
    deck = build.with_options(small, paper="card", press=needs.PRESS_PROFILE)
    assert [any("cut line" in w for w in build.with_options(deck, cut=cut).warnings) for cut in ("line", "spot")] == [
        True,
        False,
    ]
