"""The back, and the box, rules and key that share its style; on rendered pages."""

import io
from dataclasses import replace

import ezdxf
import numpy as np
import pypdf
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage import data

import rondelle
from rondelle.base import colours
from rondelle.deck import build, edits
from rondelle.export import reprints
from rondelle.export.sheets import document
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from support import needs, pictures
from support.measuring import PER_MM, page_pixels, pdf_of, texts_on, written

ONE_BACK = {"paper": "card", "cut": "none", "only": 1, "bleed": 3}
MARKS = (255, 0, 255), (0, 255, 255)


def near(pixels, colour, within=12):
    return (
        abs(pixels.astype(int) - (colours.hex_to_rgb(colour) if isinstance(colour, str) else colour)).max(2) <= within
    )


def from_middle(mask, size):
    rows, columns = np.nonzero(mask)
    return (columns + 1j * rows) / PER_MM - complex(*size) / 2


def type_on(pdf, page):
    """Each line's text and size, in mm."""
    found = []

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            found.append((text.strip(), round(size * np.hypot(*matrix[:2]) * 25.4 / 72, 2), font["/BaseFont"]))

    pypdf.PdfReader(io.BytesIO(pdf)).pages[page].extract_text(visitor_text=note)
    return found


@pytest.mark.parametrize("ground", ["#ffffff", "#ffe9b0", None], ids=["white", "cream", "clear"])
@pytest.mark.parametrize("title", ["", "Our club"])
def test_a_logo_stays_whole_and_large(small, tmp_path, ground, title):
    logo = Image.new("RGBA", (1500, 400), ground or (0, 0, 0, 0))
    for left, colour in ((20, MARKS[0]), (700, "navy"), (1380, MARKS[1])):
        ImageDraw.Draw(logo).rectangle((left, 50, left + 100, 350), colour)
    logo.save(tmp_path / "logo.png")
    pixels, size = page_pixels(pdf_of(small, back=tmp_path / "logo.png", title=title, **ONE_BACK), 1)
    ends = [from_middle(near(pixels, colour), size) for colour in MARKS]
    assert all(np.ptp(end.imag) / np.ptp(end.real) == pytest.approx(3, abs=0.25) for end in ends)
    assert all(34 < abs(end).max() < 39.5 for end in ends)
    assert tuple(pixels[20, 20]) == colours.hex_to_rgb(ground or "#ffffff")


@needs.networks
@pytest.mark.parametrize("title", ["", "The crew"])
def test_no_face_of_a_group_leaves_the_safe_zone_or_lies_under_the_title(small, tmp_path, with_models, title):
    group = Image.fromarray(data.coffee()).resize((1500, 700))
    for left, colour in zip((10, 1240), MARKS):
        head = Image.fromarray(data.astronaut()[20:270, 100:350])
        ImageDraw.Draw(head).rectangle((118, 60, 130, 72), colour)  # on the forehead
        group.paste(head, (left, 200))
    group.save(tmp_path / "group.png")
    deck = build.with_options(small, back=tmp_path / "group.png", title=title, **ONE_BACK)
    pixels, size = page_pixels(pdf_of(deck), 1)
    foreheads = [from_middle(near(pixels, colour, 60), size) for colour in MARKS]
    assert all(len(each) and abs(each).max() < 36 for each in foreheads)
    assert not near(pixels[[0, -1]], "#ffffff", 3).any()  # its colour fills the rest
    assert not any("too near the cut" in warning for warning in deck.warnings)
    filled = replace(deck, back_framing=deck.back_framing._replace(fit="fill"))
    assert not near(page_pixels(pdf_of(filled), 1)[0], MARKS[0], 60).any()
    assert any("too near the cut" in warning for warning in filled.warnings)


@pytest.mark.parametrize(
    "options",
    [
        *({"back": "rays", "back_colours": each} for each in ("white,ivory", "black", "yellow,cyan")),
        {"back": "symbols"},
        {"back": "photo"},
    ],
    ids=str,
)
def test_the_title_is_legible_on_any_back(small, tmp_path, options):
    pictures.photo(3).save(photo := tmp_path / "a.jpg")
    deck = build.with_options(small, **ONE_BACK, **options | ({"back": photo} if options["back"] == "photo" else {}))
    (first, size), (second, _) = (page_pixels(pdf_of(deck, title=title), 1) for title in ("HELLO", "OLLEH"))
    differing = ndimage.binary_erosion((first != second).any(2), iterations=2)
    tones = sorted({colours.rgb_to_hex(*colour) for colour in first[differing]}, key=colours.relative_luminance)
    assert colours.contrast(tones[0], tones[-1]) >= 4.5
    assert abs(from_middle(differing, size)).max() < 39.5 and np.ptp(from_middle(differing, size).imag) > 4


@pytest.mark.parametrize(
    ("title", "lines"),
    [
        ("Find the match", ["Find the", "match"]),
        ("Merry Christmas, Grandma", ["Merry", "Christmas,", "Grandma"]),
        ("Anna and Benjamin", ["Anna and", "Benjamin"]),
    ],
)
def test_a_title_breaks_where_a_reader_would(small, title, lines):
    assert texts_on(pdf_of(small, back="dots", title=title, only=1))[1].split("\n")[: len(lines)] == lines


def test_a_back_of_symbols_shows_the_decks_own_all_within_the_safe_zone(small):
    pixels, size = page_pixels(pdf_of(small, back="symbols", back_colours="#eeeeee,#eeeeee", **ONE_BACK), 1)
    shown = [near(pixels, symbol.forms[0].colour, 25) for symbol in small.symbols]
    assert all(mask.sum() > 300 for mask in shown)
    assert abs(from_middle(np.ptp(pixels, axis=2) > 40, size)).max() < 39.5


def test_box_rules_and_key_take_the_backs_colours_and_the_rules_a_dedication(small):
    options = {"back": "dots", "back_colours": "#1b5e3b,#e8505b", "dedication": "For Oma & Opa", "duplex": "manual"}
    pdf = pdf_of(small, extras="key,rules,box", only=1, **options)
    for page in range(1, 6):  # the back, the key, the rules, the lid and the tray
        pixels, _ = page_pixels(pdf, page)
        assert all(near(pixels, colour).sum() > 100 * PER_MM**2 for colour in ("#1b5e3b", "#e8505b")), page
        assert not near(pixels, "#f7b32b", 5).any()
    assert "For Oma & Opa" in texts_on(pdf)[3]


def test_the_box_has_a_notch_and_fold_marks_beside_an_unmarked_lid(small):
    pdf = pdf_of(
        small, extras="box", only=1, back="dots", back_colours="#101030,#101030", thickness=1.5, duplex="manual"
    )
    (pixels, _), wall, half = page_pixels(pdf, 2), 13 * 1.5 + 2, 44 + 0.45 + 1.5
    net = pixels[50 * PER_MM : 270 * PER_MM]
    rows, columns = np.nonzero(ndimage.binary_opening(net.max(2) < 80, iterations=4))
    middle = complex(columns.min() + columns.max(), rows.min() + rows.max()) / 2

    def colours_along(start, end):
        points = middle + np.linspace(start, end, 400) * PER_MM
        return net[points.imag.round().astype(int), points.real.round().astype(int)]

    for fold in ((-half - half * 1j, half - half * 1j), (half - half * 1j, half + half * 1j)):
        assert near(
            colours_along(0.95 * fold[0] + 0.05 * fold[1], 0.05 * fold[0] + 0.95 * fold[1])[None], "#101030", 3
        ).all()
    beyond = half + wall + 3
    assert colours_along(beyond + (half - 1) * 1j, beyond + (half + 1) * 1j).max(1).min() < 90  # a dark mark...
    assert np.median(colours_along(beyond + (half - 1) * 1j, beyond + (half + 1) * 1j)) == 255  # ...on white
    assert colours_along(half + wall - 10, half + wall - 8).min(1).max() > 120  # the notch's pale line


@pytest.mark.parametrize("thickness", [0.25, 0.6])
def test_the_box_has_cut_and_score_files_as_deep_as_the_deck_is_thick(starter, tmp_path, thickness):
    names = {
        path.name
        for path in written(
            build.with_options(starter, extras="box", thickness=thickness, only=1, dpi=50), tmp_path, "cut"
        )
    }
    assert {f"box-{half}{part}" for half in ("lid", "tray") for part in (".png", "-cut.svg", "-score.svg")} < names

    def lines(name):
        return [np.array(each.get_points("xy")) for each in ezdxf.readfile(tmp_path / f"box-{name}.dxf").modelspace()]

    (tray,), (lid,) = lines("tray-cut"), lines("lid-cut")
    assert np.ptp(tray, axis=0) == pytest.approx(88 + 2 * (57 * thickness + 2), abs=0.01)
    (tray_floor, *others), (lid_floor, *_) = lines("tray-score"), lines("lid-score")
    assert len(others) == 3 and np.ptp(lid_floor[:, 0]) - np.ptp(tray_floor[:, 0]) > 2 * thickness + 0.5
    middle = (lid.min(0) + lid.max(0)) / 2
    assert np.ptp(lid[abs(lid[:, 1] - middle[1]) < 0.01, 0]) < np.ptp(lid[:, 0]) - 16  # two notches


@needs.qt
@pytest.mark.parametrize("names", ["none", "caption", "faces"])
def test_the_key_prints_no_name_tiny_or_twice(small, names):
    long = "Great-aunt Philomena at the seaside in the summer of 1987 with her dog and both of the twins"
    deck = edits.rename(edits.rename(edits.rename(small, 1, long), 2, "x" * 60), 3, "Anna")
    deck = build.finish(build.with_options(deck, names=names, extras="key", only=1))
    drawn = [item for page in document.draw_pages(deck)[1:] for item in page.items]
    sizes = [art.em * width / aspect for art, width, aspect in letterings(drawn)] + [
        item.size for item in drawn if hasattr(item, "size")
    ]
    assert min(sizes) >= 2.45
    assert "".join(texts_on(pdf_of(deck))[1:]).count("Anna") == 1


def letterings(items, scale=1.0):
    for item in items:
        if hasattr(item, "items"):
            yield from letterings(item.items, scale * item.placement.scale)
        elif hasattr(getattr(item, "art", None), "em"):
            yield item.art, item.box.width * scale, item.box.width / item.box.height


@pytest.mark.parametrize("language", ["en", "fr", "de", "es", "it", "pt"])
@pytest.mark.parametrize("game", ["classic", "triple"])
def test_the_rules_card_has_one_text_size_and_even_margins(language, game):
    deck = rondelle.make_deck(
        "set:nature", game=game, cards=3, effort="quick", paper="card", cut="none", language=language
    )
    pdf = pdf_of(deck, extras="rules", only=1)
    (size,) = {size for _, size, font in type_on(pdf, 1) if "Regular" in font}
    pixels, page = page_pixels(pdf, 1)
    ink = from_middle(pixels.min(2) < 200, page)
    assert size > 2.2 and abs(ink).max() < 39 and abs(ink.imag.min() + ink.imag.max()) < 1.5
    assert abs(ink.real.min() + ink.real.max()) < 1


def test_a_white_logo_gets_a_ground_and_one_that_would_vanish_or_blur_a_warning(small, tmp_path):
    logo = Image.new("RGBA", (1500, 400))
    ImageDraw.Draw(logo).ellipse((20, 20, 1480, 380), "white")
    logo.save(tmp_path / "logo.png")
    deck = build.with_options(small, back=tmp_path / "logo.png", **ONE_BACK)
    pixels, _ = page_pixels(pdf_of(deck), 1)
    assert pixels[20, 20].max() < 120 and pixels[len(pixels) // 2, len(pixels) // 2].min() == 255
    assert not any("on the backs" in warning for warning in deck.warnings)
    assert any("backs would vanish" in each for each in build.with_options(deck, back_colours="white").warnings)
    logo.resize((300, 80)).save(tmp_path / "small.png")
    assert any("backs would print under" in w for w in build.with_options(deck, back=tmp_path / "small.png").warnings)


@pytest.mark.parametrize("back", ["dots", "symbols"])
def test_another_picture_changes_only_its_own_cards_and_another_back_all(small, back):
    deck = edits.with_settings(small, back=back)
    (santa,) = importer.read([sets.entry("🎅", None)]).symbols
    others = build.finish(edits.replace_symbol(deck, 1, santa)), edits.with_settings(deck, back_colours="pink")
    assert [len(set(reprints.card_digests(other)) - set(reprints.card_digests(deck))) for other in others] == [4, 13]
