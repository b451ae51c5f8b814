"""Class sets and inks, on rendered pages."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import rondelle
from rondelle.base import pdfium
from rondelle.deck import build
from rondelle.export.sheets.sheet_grid import sheet_for
from support import needs, pictures
from support.measuring import PER_MM, page_pixels, pdf_of, texts_on, written

ALL_PAGES = {"extras": "key,rules,answers,box,calibration", "back": "rays", "background": "navy"}


@pytest.fixture(scope="module")
def food(tmp_path_factory):
    """Line art, flat shapes and a photo."""
    folder = pictures.write_shapes(tmp_path_factory.mktemp("food"), 2)
    pictures.photo(1).save(folder / "photo.jpg")
    return rondelle.make_deck(folder, "set:food", order=2, effort="quick")


def test_each_set_starts_a_sheet_and_has_its_own_letter_and_colour(small):
    pdf, slot = pdf_of(small, sets=6, back="dots"), sheet_for(small.settings).slots[0]
    assert len(texts := texts_on(pdf)) == 6 * 3 * 2  # 13 cards take three sheets
    assert [f"Set {letter} · Sheet 1 of 3" in text for letter, text in zip("ABCDEF", texts[::6])] == [True] * 6
    tabs, backs = [], []
    for first in range(0, 36, 6):
        front, back = (page_pixels(pdf, first + side)[0] for side in (0, 1))
        tabs.append(front[round((slot.y - 41) * PER_MM), round((slot.x + 2.5) * PER_MM)].astype(int))
        colours, counts = np.unique(back[::8, ::8].reshape(-1, 3), axis=0, return_counts=True)
        backs.append(colours[np.argmax(counts * (colours.min(1) < 200))])
    assert np.array_equal(tabs, backs)
    assert min(abs(a - b).max() for n, a in enumerate(tabs) for b in tabs[:n]) > 40


@pytest.mark.parametrize("shape", ["circle", "hexagon", "rectangle"])
def test_a_sets_mark_is_small_and_lies_in_the_margin_where_no_symbol_does(small, shape):
    options = {"paper": "card", "shape": shape, "cut": "none", "only": 1}
    (plain, size), (marked, _) = (page_pixels(pdf_of(small, sets=count, **options)) for count in (1, 2))
    rows, columns = np.nonzero((plain != marked).any(2))
    points = (columns + 1j * rows) / PER_MM - complex(*size) / 2
    depths = build.with_options(small, **options).settings.card.depth(points)
    assert 10 < len(points) / PER_MM**2 < 30 and depths.max() < small.settings.margin + 0.15


def test_images_of_sets_are_named_apart(small, tmp_path):
    deck = build.with_options(small, sets=2, only=1, back="rays", dpi=30)
    names = [path.stem for path in written(deck, tmp_path, "png")]
    assert names == ["set-A-card-01", "set-A-back", "set-B-card-01", "set-B-back"]


@pytest.mark.parametrize("ink", ["grey", "outline"])
def test_no_page_has_any_colour_and_backs_take_little_ink(food, ink):
    pdf = pdf_of(food, ink=ink, sets=2, **ALL_PAGES)
    pages = [page_pixels(pdf, number)[0][::2, ::2] for number in range(len(pdfium.page_sizes(pdf)))]
    assert max(np.ptp(page, axis=2).max() for page in pages) <= 3
    assert 1 - pages[1].mean() / 255 < 0.04 < 0.15 < 1 - page_pixels(pdf_of(food, back="rays"), 1)[0].mean() / 255


def test_outlines_are_black_lines_around_white_and_line_art_stays_a_vector(food):
    page = page_pixels(pdf_of(food, ink="outline"))[0][..., 0]
    assert ((page > 60) & (page < 200)).sum() < 0.35 * (page <= 60).sum()
    assert (page <= 60).sum() < 0.4 * (page_pixels(pdf_of(food))[0].min(2) < 230).sum()
    for ink in ("grey", "outline"):
        assert b"/Image" not in pdf_of(rondelle.make_deck("set:animals", order=2, ink=ink, effort="quick")).replace(
            b"/ImageB /ImageC /ImageI", b""
        )


def test_every_ink_has_the_same_cards_and_a_saved_deck_keeps_its_colours(food, tmp_path):
    grey = build.finish(build.with_options(food, ink="grey"))
    rondelle.save(grey, tmp_path / "a.rondelle")
    assert grey.dealt == food.dealt
    assert pdf_of(rondelle.load(tmp_path / "a.rondelle")) == pdf_of(grey)
    assert pdf_of(rondelle.load(tmp_path / "a.rondelle"), ink="colour") == pdf_of(food)


@needs.qt
def test_an_svg_of_a_card_is_grey_too(food, tmp_path):
    from rondelle.symbols.pictures.decode import svg_render

    for path in written(build.finish(build.with_options(food, ink="grey")), tmp_path, "svg"):
        assert np.ptp(np.asarray(svg_render.render(path.read_bytes()))[..., :3], axis=2).max() <= 3


@pytest.mark.parametrize("ink", ["grey", "outline"])
def test_symbols_that_only_colour_told_apart_are_named(ink, tmp_path):
    for colour in ("red", "blue"):
        image = Image.new("RGBA", (300, 300))
        ImageDraw.Draw(image).ellipse((10, 10, 290, 290), colour)
        image.save(tmp_path / f"{colour}.png")
    deck = rondelle.make_deck(tmp_path, "set:starter", order=3, effort="quick", ink=ink)
    (warning,) = (each for each in deck.warnings if "Only colour" in each)
    assert "match: blue, red." in warning
    assert not any("colour" in each for each in rondelle.make_deck(tmp_path, "set:starter", order=3).warnings)
