"""The leaflet, and the ways to play that it holds; on rendered pages."""

import itertools
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from scipy import ndimage

import rondelle
from rondelle.base import colours, pdfium
from rondelle.base.errors import RondelleError
from rondelle.base.messages import in_english
from rondelle.deck import build, edits
from rondelle.deck.checks import preflight
from rondelle.deck.checks.problems import Kind
from rondelle.deck.destinations import destination_of
from rondelle.export.checks import leaflet as checks
from rondelle.export.drawing import Group, Page, Text, find_art, place_at
from rondelle.export.formats.pdf import paint
from rondelle.export.instructions import pages as instructions
from rondelle.export.pages import rules_card
from rondelle.export.pages.leaflet import booklet, sheet, size
from rondelle.export.pages.rules_ways import ways_to_play
from rondelle.export.sheets import box, contents
from support import needs
from support.measuring import pdf_of, texts_on

PER_MM = 4
SIX_POINTS = 6 * 25.4 / 72
DEDICATION = "For our dear grandmother Philomena on her eightieth birthday, from all who love her. " * 2 + "Hurrah!"
LIBRARY_CREDIT = "Symbols by OpenMoji (openmoji.org), CC BY-SA 4.0"


def changed(deck, **settings):
    """The deck with other settings and its cards as they are, which is all that the leaflet needs."""
    return replace(deck, settings=deck.settings.changed(**{"extras": "leaflet"} | settings))


def with_credits(deck, credits):
    symbols = []
    for symbol, credit in zip(deck.symbols, credits):
        symbols.append(replace(symbol, recipes=tuple(replace(each, credit=credit) for each in symbol.recipes)))
    return build.finish(deck.with_symbols(symbols))


def pixels_of(pages, per_mm=PER_MM):
    pdf = paint(pages)
    return [np.asarray(pdfium.render(pdf, page, dpi=per_mm * 25.4))[..., :3] for page in range(len(pages))]


def words_of(pages):
    return [" ".join(text.split()) for text in texts_on(paint(pages))]


def type_sizes(items, scale=1.0):
    for item in items:
        if isinstance(item, Group):
            yield from type_sizes(item.items, scale * item.placement.scale)
        elif isinstance(item, Text):
            yield item.size * scale


def cut_out(deck):
    """The sheet's pixels within its cut line, with the long side across."""
    (pixels,) = pixels_of(sheet.draw_pages(deck))
    if len(pixels) > pixels.shape[1]:
        pixels = np.rot90(pixels, -1)
    # The line and the pages' colours join into the largest patch, whose outermost long dark lines are the cut.
    labels, _ = ndimage.label(pixels.min(2) < 250)
    boxes = ndimage.find_objects(labels)
    patch = pixels[max(boxes, key=lambda box: pixels[box].size)]
    is_line = (np.ptp(patch, axis=2) < 150) & (patch.max(2) < 215)
    rows, columns = (np.flatnonzero(is_line.mean(axis) > 0.75) for axis in (1, 0))
    return patch[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], patch


def test_the_sheet_folds_into_the_pages_in_order_and_upright(small):
    deck = changed(small, back="dots", back_colours="#ffff00,#ffff00", dedication="For Anna")
    paper, _ = cut_out(deck)
    height, width = len(paper) // 2, paper.shape[1] // 4
    cells = [[paper[row * height :, column * width :][:height, :width] for column in range(4)] for row in range(2)]

    def sketch(pixels):
        return ndimage.zoom(ndimage.gaussian_filter(pixels.min(2) * 1.0, 6), (30 / len(pixels), 24 / pixels.shape[1]))

    upright = [sketch(page) for page in pixels_of(booklet.draw_pages(deck))]

    def number_of(face):
        differences = [abs(sketch(face) - page).mean() for page in upright]
        assert min(differences) < 6
        return int(np.argmin(differences)) + 1

    # Folded along its length with the print outside, it stands with the fold on top. The far row has turned over.
    near = [number_of(cell) for cell in cells[1]]
    far = [number_of(np.rot90(cell, 2)) for cell in cells[0]]
    # The slit parts the two middle columns. Pushed into a cross, each arm is a leaf, with a face on each side.
    leaves = [(far[0], near[0]), (near[1], near[2]), (near[3], far[3]), (far[2], far[1])]
    first = [front for front, _ in leaves].index(1)
    assert [*itertools.chain(*leaves[first:], *leaves[:first])] == [1, 2, 3, 4, 5, 6, 7, 8]

    along_the_middle = paper[height - 2 : height + 3, :, 0].min(0) < 230  # yellow has full red
    slit = [along_the_middle[column * width + 8 : (column + 1) * width - 8].mean() for column in range(4)]
    assert slit == [0, 1, 1, 0]


@pytest.mark.parametrize(
    "settings",
    [
        {"paper": "letter", "shape": "rectangle", "diameter": 60},
        {"paper": "420x297", "diameter": 70, "front_scale": (90, 92), "bleed": 5},
        {"paper": "card", "shape": "hexagon", "diameter": 55, "bleed": 3},
    ],
    ids=str,
)
def test_the_printed_leaflet_is_smaller_than_the_box_and_has_its_bleed(small, settings):
    deck = changed(small, back="dots", back_colours="#ffff00,#ffff00", **settings)
    paper, with_bleed = cut_out(deck)
    _, tray = box.measure_halves(deck)
    inside = np.array([2 * tray.x, 2 * tray.y]) * deck.settings.front_scale / 100
    folded = np.array([paper.shape[1] / 4, len(paper) / 2]) / PER_MM
    assert (folded < inside - 2).all() and (folded > 0.9 * inside).all()
    down_the_cover = with_bleed[len(paper) - 2 * PER_MM :, -15 * PER_MM]
    is_yellow = (down_the_cover == (255, 255, 0)).all(1)
    past_the_cut = np.flatnonzero(is_yellow)[-1] - np.flatnonzero(down_the_cover[:, 0] < 215)[-1]
    assert past_the_cut / PER_MM == pytest.approx(max(deck.settings.bleed, 1), abs=0.6)


def test_it_fits_every_box_and_every_paper(small):
    papers = ("a4", "letter", "a3", "a5", "297x210", "100x150", "card", "cricut-a4", "lp6-85r", "gamecrafter-circle")
    shapes = ("circle", "square", "hexagon", "rectangle")
    boxes = 0
    for paper, shape, diameter, scale in itertools.product(papers, shapes, (20, 50, 85, 130), (90, 100, 110)):
        deck = changed(small, paper=paper, shape=shape, diameter=diameter, front_scale=(scale, scale), bleed=20)
        page = size.measure(deck)
        assert page.bleed >= 1 and 4 * page.width + 2 * page.bleed < page.printable.width
        assert 2 * page.height + 2 * page.bleed < page.printable.height - size.INSTRUCTIONS_HEIGHT
        try:
            _, tray = box.measure_halves(deck)
        except RondelleError:
            continue
        boxes += 1
        assert page.width < 2 * tray.x * min(scale / 100, 1) - 2 and page.height < 2 * tray.y * min(scale / 100, 1) - 2
    assert boxes > 300


@pytest.mark.parametrize(
    "settings",
    [
        {"dedication": DEDICATION, "language": "de"},
        {"back": "rays", "back_colours": "pink", "dedication": "x" * 200, "paper": "letter", "game": "triple"},
        {"back": "dots", "back_colours": "#777777", "diameter": 70, "title": "A long title " * 6},
        {"ink": "grey", "back": "confetti"},
        pytest.param({"look": "space", "language": "fr", "dedication": "Pour Léa"}, marks=needs.qt),
    ],
    ids=lambda settings: ",".join(settings),
)
def test_all_text_is_legible_and_within_the_margins_and_no_page_is_bare(starter, settings):
    pages = booklet.draw_pages(changed(starter, **settings))[1:]
    assert len(pages) == 7 and min(type_sizes(item for page in pages for item in page.items)) >= SIX_POINTS

    per_mm = 10
    with pdfium._lock, pypdfium2.PdfDocument(paint(pages)) as document:
        lines_by_page = []
        for page in document:
            text = page.get_textpage()
            lines_by_page.append([np.array(text.get_rect(index)) * 25.4 / 72 for index in range(text.count_rects())])
    for page, pixels, lines in zip(pages, pixels_of(pages, per_mm), lines_by_page):
        for left, bottom, right, top in lines:
            assert min(left, bottom, page.width - right, page.height - top) > 2
            rows = slice(int((page.height - top) * per_mm) - 1, int((page.height - bottom) * per_mm) + 2)
            patch = pixels[rows, int(left * per_mm) - 1 : int(right * per_mm) + 2].reshape(-1, 3)
            lightness = patch.sum(1)
            ends = (colours.rgb_to_hex(*patch[index]) for index in (lightness.argmin(), lightness.argmax()))
            assert colours.contrast(*ends) >= 4
        body = pixels[10 * per_mm : -6 * per_mm]
        inked_rows = np.flatnonzero((body != body[0, 0]).any((1, 2)))
        is_dedication = page is pages[0] and "dedication" in settings
        assert is_dedication or np.ptp(inked_rows) > 0.7 * len(body)


def test_it_has_the_dedication_every_way_every_symbol_and_the_credit(starter):
    deck = changed(starter, dedication=DEDICATION)
    pages = booklet.draw_pages(deck)
    words = words_of(pages)
    assert DEDICATION in words[1] and LIBRARY_CREDIT in words[7] and not list(checks.check(deck))
    assert len(ways_to_play(deck)) == 7
    assert all(any(in_english(way.in_full) in page for page in words) for way in ways_to_play(deck))
    first_of_key = next(index for index, page in enumerate(words) if "The symbols" in page)
    key = " ".join(words[first_of_key:7])
    drawn = {art for page in pages[first_of_key:7] for art, _ in find_art(page.items)}
    assert all(symbol.name in key and symbol.forms[0].parts[0].art in drawn for symbol in deck.playing)


def test_each_picture_shows_in_the_key_and_the_chosen_colour_prints_as_it_is(small):
    pages = pixels_of(booklet.draw_pages(changed(small, back="dots", back_colours="#ffc0cb")))
    assert all((page == (255, 192, 203)).all(2).sum() > 200 * PER_MM**2 for page in pages)
    key = np.concatenate(pages[5:7]).astype(int)
    assert all((abs(key - symbol.forms[0].colour).max(2) < 25).sum() > 100 for symbol in small.playing)


@needs.qt
def test_a_key_of_words_has_every_form_on_the_cards_whole(tmp_path):
    rows = [f"word{number},mot{number}" for number in range(6)] + ["the weather is very nice today,il fait beau"]
    (tmp_path / "words.csv").write_text("\n".join(rows), "utf-8")
    deck = rondelle.make_deck(tmp_path / "words.csv", effort="quick", faces="piles", extras="leaflet")
    pages = booklet.draw_pages(deck)
    lettering = " ".join(art.text for page in pages[5:7] for art, _ in find_art(page.items))
    on_cards = {deck.form(spot).recipe.spelling for _, card in deck.printed for spot in card.spots}
    assert len(on_cards) >= 12 and all(form in lettering for form in on_cards)
    assert all(in_english(way.in_full) in " ".join(words_of(pages)) for way in ways_to_play(deck))


@pytest.mark.parametrize(
    ("diameter", "kinds"),
    [
        (85, set()),
        (48, {Kind.LEAFLET_IN_BRIEF, Kind.LEAFLET_WITHOUT_NAMES}),
        (20, {Kind.SMALL_LEAFLET}),
    ],
)
def test_what_has_no_room_is_warned_of_and_no_symbol_is_dropped(starter, diameter, kinds):
    deck = changed(starter, diameter=diameter, dedication="For Anna")
    problems = list(checks.check(deck))
    assert {problem.kind for problem in problems} == kinds
    for problem in problems:
        (remedy,) = problem.remedies
        assert problem.kind not in {each.kind for each in checks.check(remedy.edit(deck))}
    pages = booklet.draw_pages(deck)
    smallest = min(type_sizes(item for page in pages[1:] for item in page.items))
    assert (smallest < SIX_POINTS) == (Kind.SMALL_LEAFLET in kinds)
    drawn = {art for page in pages[2:7] for art, _ in find_art(page.items)}
    assert all(symbol.forms[0].parts[0].art in drawn for symbol in deck.playing)
    assert "For Anna" in words_of(pages)[1]


@pytest.mark.parametrize(("repeats", "is_warned_of"), [(1, False), (5, True)])
def test_long_credits_are_whole_in_the_leaflet_and_on_the_rules_card(small, repeats, is_warned_of):
    credits = [f"Artist {number}, " + "from example.org/pictures " * repeats + "CC BY" for number in range(13)]
    deck = changed(with_credits(small, credits))
    card = Page(85, 85, (place_at(42.5, 42.5, [rules_card.draw(deck, has_credit=True)]),))
    assert all(deck.credit in words for words in words_of([booklet.draw_pages(deck)[7], card]))
    assert [problem.kind for problem in checks.check(deck)] == [Kind.SMALL_LEAFLET] * is_warned_of
    assert is_warned_of or min(type_sizes(card.items)) > 1.8


@pytest.mark.parametrize(("diameter", "has_all"), [(85, True), (70, False)])
def test_the_rules_card_has_the_last_two_ways_where_they_are_legible(small, diameter, has_all):
    card = Page(90, 90, (place_at(45, 45, [rules_card.draw(changed(small, diameter=diameter))]),))
    (words,) = words_of([card])
    assert "Beat the clock" in words and ("Snowball" in words) == ("Special delivery" in words) == has_all
    assert min(type_sizes(card.items)) >= SIX_POINTS


def test_each_class_set_has_a_leaflet_with_nothing_behind_it_and_the_steps_name_it(small):
    deck = build.finish(build.with_options(small, back="dots", extras="key,leaflet,box", sets=2, only=1))
    held = contents.list_contents(deck)
    assert held[4:] == ["key", *["blank", "leaflet"] * 2, *["blank", "box"] * 4]
    printed = [number for number, text in enumerate(texts_on(pdf_of(deck)), 1) if "Leaflet:" in text]
    assert printed == [7, 9]
    steps = " ".join(map(in_english, instructions.list_steps(deck, destination_of(deck.settings))))
    assert "Print the leaflet, pages 7, 9, one-sided" in steps and "Print page 5 (Key)" in steps
    first, second = pixels_of(sheet.draw_pages(deck), 1)
    assert (first == (0xC6, 0x28, 0x28)).all(2).sum() > 5000 and not (second == (0xC6, 0x28, 0x28)).all(2).any()


def test_a_dedication_goes_in_the_leaflet_which_is_offered_where_there_is_a_box(small):
    def unprinted(deck):
        return [problem for problem in preflight.problems(deck) if problem.kind is Kind.DEDICATION_WITHOUT_RULES]

    deck = edits.with_settings(small, dedication="For Anna", extras="box")
    (problem,) = unprinted(deck)
    mended = problem.remedies[0].edit(deck)
    assert set(mended.settings.extras) == {"box", "leaflet"} and not unprinted(mended)
