"""What goes to a shop is checked as the shop gets it, and looks the same in each format."""

import io

import numpy as np
import pytest
import resvg_py
from PIL import Image

import rondelle
from rondelle.base import pdfium
from rondelle.base.messages import in_english
from rondelle.deck import build
from rondelle.deck.checks import acceptance
from rondelle.export.formats import cmyk, images, pdf, svg, table, writer
from rondelle.export.instructions import folders
from rondelle.export.sheets import new_backs
from support import commands, needs
from support.measuring import written

NO_BLEED = "With no bleed"


@pytest.fixture(scope="module")
def saved(small, tmp_path_factory):
    rondelle.save(small, path := tmp_path_factory.mktemp("saved") / "small.rondelle")
    return path


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ("--format shop --back rings", 1),
        ("--format shop --back rings --paper card", 1),
        ("--format png --background navy", 1),
        ("--format shop --back rings --bleed 3", 0),
        ("--format shop", 0),
        ("--format cut --back rings", 0),
    ],
)
def test_colour_with_no_bleed_is_warned_of_once_whatever_the_paper(saved, tmp_path, options, count):
    result = commands.as_json("make", saved, *options.split(), "--only", "1", "--dpi", "30", "-o", tmp_path / "out")
    warnings = [warning for warning in result["warnings"] if NO_BLEED in warning]
    assert len(warnings) == count and all("--bleed 3" in warning for warning in warnings)


def test_a_shops_sheets_need_bleed_for_coloured_cards_but_their_backs_have_some(small):
    def is_warned(**options):
        return any(NO_BLEED in warning for warning in build.with_options(small, **options).warnings)

    assert is_warned(cut="spot", background="navy")
    assert not is_warned(cut="spot", back="rings") and not is_warned(background="navy")


def test_a_small_card_of_rules_is_warned_of_and_can_be_mended_or_accepted(small):
    deck = build.finish(build.with_options(small, diameter=50, extras="rules"))
    shop = table.FOR_FOLDERS["shop"]
    (problem,) = writer.further_problems(deck, shop)
    assert "hard to read" in in_english(problem.message) and not writer.further_problems(deck, table.PDF)
    for edited in (problem.remedies[0].edit(deck), acceptance.accept(deck, problem)):
        assert not writer.further_problems(edited, shop)


def test_a_cutter_is_told_that_the_leaflet_comes_only_in_the_pdf(small, saved, tmp_path):
    options = ["--extras", "box,leaflet", "--only", "1", "--dpi", "30", "--format", "cut", "-o", tmp_path / "cut"]
    assert any("only in a PDF: leaflet." in each for each in commands.as_json("make", saved, *options)["warnings"])
    deck = build.with_options(small, extras="box,leaflet")
    for name, is_told in (("cut", True), ("shop", False)):
        steps = folders.list_steps(deck, table.FOR_FOLDERS[name], [tmp_path / "fronts.pdf"])
        assert ("only in the PDF" in in_english(steps[-1])) == is_told


def test_makeplayingcards_gets_images_of_its_size(small, tmp_path):
    deck = build.finish(build.with_options(small, paper="makeplayingcards-circle", only="1"))
    (file,) = written(deck, tmp_path / "upload", "png")
    assert Image.open(file).size == (1122, 1122) and deck.settings.margin >= 0.12 * 25.4 - 1e-6


@needs.qt
@pytest.mark.parametrize("look", ["wedding", "wreath"])
def test_a_look_is_painted_alike_as_pdf_png_and_svg(small, look):
    deck = build.with_options(small, look=look, title="Ada", bleed=3, dpi=200, only="1")
    page = new_backs.draw_named_pages(deck)["back"]
    png = Image.open(io.BytesIO(next(images.render_pngs(deck, [page], lambda *_: None))))
    from_svg = resvg_py.svg_to_bytes(svg_string=svg.paint(page).decode(), width=png.width, height=png.height, dpi=96)
    from_pdf = pdfium.render(pdf.paint([page]), size=png.size)
    truth, *others = (
        np.asarray(image.convert("RGB").reduce(8), int)[1:-1, 1:-1]
        for image in (from_pdf, png, Image.open(io.BytesIO(bytes(from_svg))))
    )
    for pixels in others:
        assert (abs(pixels - truth).max(2) > 48).mean() < 0.003


@needs.ghostscript
def test_a_press_prints_a_looks_cream_as_cream_and_grey_in_black_alone(small):
    converter = cmyk.InkConverter(build.with_options(small, press=needs.PRESS_PROFILE).settings.press)
    _, _, yellow, black = converter.convert_colour(251 / 255, 247 / 255, 238 / 255)
    assert yellow > 0.03 > black and converter.convert_colour(0.82, 0.81, 0.81)[:3] == (0, 0, 0)
