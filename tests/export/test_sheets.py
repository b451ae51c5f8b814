"""Real pages, rendered and measured. Cards are given a colour, so that they can be found."""

import itertools
import math

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from rondelle import RondelleError
from rondelle.base import pdfium
from rondelle.base.resources import TEMPLATES
from rondelle.deck import build, papers
from rondelle.deck.settings.options import Settings
from rondelle.export.sheets.sheet_grid import sheet_for
from support.measuring import PER_MM, farthest, page_pixels, patches, pdf_of

PLAIN = {"background": "#404040", "cut": "none"}


@pytest.fixture(scope="module")
def back(tmp_path_factory):
    """Dark, with a red top and a green middle."""
    image = Image.new("RGB", (400, 400), "#000040")
    image.paste("#c00000", (0, 0, 400, 130))
    image.paste("#00ff00", (180, 180, 220, 220))
    image.save(path := tmp_path_factory.mktemp("back") / "back.png")
    return path


@pytest.mark.parametrize("name", [*papers.built_in(), "300x200"])
def test_cards_are_true_to_size_and_keep_out_of_the_printer_margin(small, name):
    deck = build.with_options(small, paper=name, bleed=0, **PLAIN)
    pixels, size = page_pixels(pdf_of(deck))
    found = patches(pixels, size)
    assert len(found) == min(13, len(sheet_for(deck.settings).slots))
    assert 2 * np.sqrt(found[:, 2] / math.pi) == pytest.approx(deck.settings.diameter, abs=0.1)
    if deck.settings.paper.size:
        assert size == pytest.approx(deck.settings.paper.size, abs=0.01)
        pdf, edge = pdf_of(deck, back="rays", bleed=1, cut="marks", back_offset=(3, 3)), 5 * PER_MM - 1
        for page in (0, 1):
            pixels, _ = page_pixels(pdf, page)
            pixels[edge:-edge, edge:-edge] = 255
            assert pixels.min() == 255


@pytest.mark.parametrize(
    ("name", "unit", "diameter", "grid", "corner", "pitch"),
    [
        ("avery-5295", 25.4, 3.3125, (2, 3), (0.6406, 0.4844), (3.9063, 3.3594)),
        ("Avery 5294", 25.4, 2.5, (3, 4), (0.25, 0.40625), (2.75, 2.5625)),
        ("LP6/85R", 1, 85, (2, 3), (17.5, 16), (90, 90)),
        ("avery-l7670", 1, 63.5, (3, 4), (5.25, 14.75), (68, 68)),
    ],
)
def test_labels_are_where_the_catalogue_puts_them(small, name, unit, diameter, grid, corner, pitch):
    expected = [unit * (np.add(corner, diameter / 2) + np.multiply(cell, pitch)) for cell in np.ndindex(grid)]
    assert farthest(patches(*page_pixels(pdf_of(small, paper=name, **PLAIN))), expected) < 0.1


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"paper": "a4"}, 6),
        ({"paper": "letter", "bleed": 3}, 6),
        ({"paper": "a4", "diameter": 70}, 11),
        ({"paper": "a4", "shape": "square", "diameter": 66}, 8),
        ({"paper": "a4", "shape": "square", "diameter": 66, "share_cuts": True}, 12),
        ({"paper": "a4", "shape": "rectangle", "diameter": 68}, 8),
    ],
)
def test_the_most_cards_fit(options, count):
    assert len(sheet_for(Settings().changed(**options)).slots) == count


@pytest.mark.parametrize("seed", range(60))
def test_cuts_keep_their_distance_and_bleeds_never_overlap(seed):
    random = np.random.default_rng(seed)
    settings = Settings().changed(
        paper=random.choice(["a4", "letter", "a3", "300x200", "cricut-a4"]),
        shape=random.choice(["circle", "hexagon", "square", "rectangle"]),
        diameter=random.uniform(40, 120),
        bleed=random.choice([0, 0.5, 3]).item(),
    )
    sheet, ways = sheet_for(settings), np.exp(1j * np.radians(np.arange(0, 360, 0.25)))
    rim = np.array([complex(*step[-2:]) for step in settings.card.outline()[:-1]])
    reach = np.full(len(ways), settings.diameter / 2)
    if settings.shape != "circle":
        reach = (rim[:, None] * sheet.slots[0].factor / ways).real.max(0)
    for a, b in itertools.combinations(sheet.slots, 2):
        assert (((b.centre - a.centre) / ways).real - 2 * reach).max() > max(2, 2 * settings.bleed) - 0.01
    left, top, width, height = sheet.printable
    for slot in sheet.slots:
        assert min(slot.x - left, left + width - slot.x) > reach[0] + settings.bleed - 0.01
        assert min(slot.y - top, top + height - slot.y) > reach[360] + settings.bleed - 0.01


def test_a_card_too_big_is_told_the_largest_that_fits():
    with pytest.raises(RondelleError, match="largest that fits is 194 mm"):
        sheet_for(Settings().changed(diameter=250, bleed=3))
    assert len(sheet_for(Settings().changed(diameter=194, bleed=3)).slots) == 1


@pytest.mark.parametrize(("name", "diameter"), [("a4", 78), ("letter", 74), ("300x200", 78)])
@pytest.mark.parametrize("mode", ["long", "short", "manual", "fold"])
def test_every_back_lands_behind_its_front(small, back, mode, name, diameter):
    offset = np.array([0.8, -0.6])
    options = {"paper": name, "diameter": diameter, "duplex": mode, "back_offset": tuple(offset), "cards": 11}
    pdf = pdf_of(small, back=back, **options, **PLAIN)
    count, seen = len(pdfium.page_sizes(pdf)), 0
    for sheet in range(count if mode == "fold" else count // 2):
        numbers = {"fold": (sheet, sheet), "manual": (sheet, sheet + count // 2)}.get(mode, (2 * sheet, 2 * sheet + 1))
        front, size = page_pixels(pdf, numbers[0])
        reverse = front if mode == "fold" else page_pixels(pdf, numbers[1])[0]
        fronts = patches(np.where((front == 0x40).all(2, keepdims=True), np.uint8(0x40), np.uint8(255)), size)[:, :2]
        backs = reverse * ~_within(fronts, 40, front.shape) if mode == "fold" else reverse
        landed = _back_centres(backs, size, len(fronts)) - offset
        axes = (0, 1) if mode == "fold" else [int((mode == "short") == (size[1] > size[0]))]
        errors = {
            axis: farthest(np.where(np.arange(2) == axis, np.array(size) - landed, landed), fronts) for axis in axes
        }
        axis = min(errors, key=errors.get)
        assert errors[axis] < 0.2
        x, y = (landed[0] * PER_MM).astype(int)
        assert reverse[y + (25 if axis else -25) * PER_MM, x, 0] > 150  # upright once the card is turned over
        seen += len(fronts)
    assert seen == 11


def _within(centres, radius, shape):
    y, x = np.ogrid[: shape[0], : shape[1]]
    return np.any([(x - a) ** 2 < (radius * PER_MM) ** 2 - (y - b) ** 2 for a, b in centres * PER_MM], 0)[..., None]


def _back_centres(pixels, size, count):
    """By the green dot in the middle of each."""
    dots = patches(255 - (pixels[..., 1:2].astype(np.int16) - pixels[..., 2:]).clip(0), size, least_mm2=10)
    assert len(dots) == count
    return dots[:, :2]


def test_back_scale_stretches_about_the_middle(small, back):
    plain, stretched = (
        _back_centres(*page_pixels(pdf_of(small, back=back, back_scale=scale), 1), 6) - (105, 148.5)
        for scale in ("100,100", "99,101")
    )
    assert farthest(stretched, plain * (0.99, 1.01)) < 0.2


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"shape": "hexagon", "share_cuts": True},
        {"shape": "square", "paper": "card"},
        {"paper": "gamecrafter-circle"},
    ],
)
def test_no_white_in_the_bleed(small, options):
    deck = build.with_options(small, **{"bleed": 3, "back": "rings"} | PLAIN | options)
    pdf, sheet = pdf_of(deck), sheet_for(deck.settings)
    for number in (0, 1):
        pixels, size = page_pixels(pdf, number)
        y, x = (np.array(np.nonzero(pixels.min(2) >= 140)) + 0.5) / PER_MM
        light = (size[0] - x if number else x) + 1j * y
        depth = np.full(len(light), -np.inf)
        for slot in sheet.slots:
            near = abs(light - slot.centre) < 0.8 * deck.settings.diameter  # past the bleed at a square's corners
            within = deck.settings.card.depth((light[near] - slot.centre) / slot.factor)
            depth[near] = np.maximum(depth[near], within)
        assert not (abs(depth) < 2.8).any()


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "a4", "diameter": 95},
        {"paper": "letter", "diameter": 85},
        {"paper": "a4", "diameter": 70, "bleed": 2},
        {"paper": "a4", "diameter": 50, "shape": "hexagon"},
    ],
)
def test_a_knife_that_follows_corner_marks_across_the_sheet_cuts_no_card(options):
    settings = Settings().changed(cut="marks", **options)
    slots = sheet_for(settings).slots
    width, height = settings.card.width, settings.card.height
    if slots[0].angle:
        width, height = height, width
    for a, b in itertools.combinations(slots, 2):
        for distance, side in ((abs(a.x - b.x), width), (abs(a.y - b.y), height)):
            assert distance < 0.01 or distance > side - 0.01


def test_where_cards_share_their_cuts_a_guide_lies_on_the_cut(small):
    deck = build.finish(build.with_options(small, shape="square", share_cuts=True, only="1-2"))
    line, guide = (page_pixels(pdf_of(deck, cut=cut))[0] for cut in ("line", "guide"))
    assert (line != page_pixels(pdf_of(deck, cut="none"))[0]).any() and (line == guide).all()


def test_cut_guides(small):
    def ink_radii(cut):
        pixels, _ = page_pixels(pdf_of(small, cut=cut, only="1"))
        slot = sheet_for(small.settings).slots[0]
        y, x = (np.array(np.nonzero(pixels.min(2) < 230)) + 0.5) / PER_MM
        radii = np.hypot(x - slot.x, y - slot.y)
        return radii[(radii > 40) & (radii < 70)]

    assert np.median(ink_radii("line")) == pytest.approx(42.5, abs=0.05)
    assert 42.7 < ink_radii("guide").min() < 43.1
    assert ink_radii("marks").min() > 55 and not ink_radii("none").size


@pytest.mark.parametrize(("name", "length"), [("a4", 50), ("letter", 50.8)])
def test_the_ruler_is_true(small, name, length):
    pixels, _ = page_pixels(pdf_of(small, paper=name, **PLAIN))
    boxes = ndimage.find_objects(ndimage.label(pixels.min(2) < 235)[0])
    sides = [sorted((part.stop - part.start) / PER_MM for part in box) for box in boxes]
    assert [long for short, long in sides if short < 3 and long > 30] == [pytest.approx(length + 0.15, abs=0.25)]


def test_copies_and_chosen_cards(small):
    assert len(patches(*page_pixels(pdf_of(small, only="3,7", copies=2, **PLAIN)))) == 4
    alone, among = page_pixels(pdf_of(small, paper="card", only="7")), page_pixels(pdf_of(small, paper="card"), 6)
    assert abs(alone[0].astype(int) - among[0]).mean() < 1
    with pytest.raises(RondelleError, match="no card 14"):
        pdf_of(small, only="14")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("width = 210", "height is missing"),
        ("width = 210\nheight = -5", "key height: it must be at least 20"),
        ('width = "wide"\nheight = 297', "key width: it must be a length"),
        ("width = 210\nheight = 297\nhieght = 1", "key hieght: there is no such key"),
        ("width = 210\nheight = 297\n[labels]\ndiameter = 60", "key labels.columns: it is missing"),
        (
            "width = 99\nheight = 99\nlabels = {diameter=60, columns=2, rows=1, left=5, top=5, pitch_x=62, pitch_y=0}",
            "off the paper",
        ),
        ("width = = 3", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_template_is_named_by_file_and_key(tmp_path, text, fault):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(RondelleError, match=f"mine.toml.*{fault}"):
        papers.find(str(tmp_path / "mine.toml"))


def test_the_built_in_templates_pass_the_checks_that_a_users_must():
    assert {path.stem: papers.from_file(path) for path in TEMPLATES.glob("*.toml")} == papers.built_in()


def test_a_template_in_no_known_encoding_does_not_advise_an_option_that_is_only_for_lists(tmp_path):
    (tmp_path / "mine.toml").write_bytes(b'title = "\x81"\nwidth = 210\nheight = 297')
    with pytest.raises(RondelleError, match=r"mine\.toml cannot be read as .* docs/formats\.md"):
        papers.find(str(tmp_path / "mine.toml"))
