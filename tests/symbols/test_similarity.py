import math
import random

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

import rondelle
from rondelle.deck import build
from rondelle.deck.additions import new_symbols
from rondelle.deck.model import Deck
from rondelle.export.formats import images
from rondelle.symbols import importer
from rondelle.symbols.similarity import copies, fingerprints, icons, rotations, thumbnails
from rondelle.symbols.sources.collect import Pasted
from rondelle.symbols.treatment import Treatment
from support import commands, needs, pictures
from support.pictures import encoded, searched

EDITS = {
    "smaller": lambda photo: photo.reduce(2),
    "turned": lambda photo: photo.rotate(90, expand=True),
    "mirrored": ImageOps.mirror,
    "brighter": lambda photo: ImageEnhance.Brightness(photo).enhance(1.2),
    "grey": lambda photo: photo.convert("L"),
    "cropped": lambda photo: photo.crop((60, 20, photo.width - 30, photo.height - 50)),
    "straightened": lambda photo: ImageOps.crop(photo.rotate(3, Image.Resampling.BICUBIC), 25),
}


def included(*contents, **treatment):
    found = importer.read([Pasted(f"p{n}", each) for n, each in enumerate(contents)], Treatment(**treatment))
    return [symbol.included for symbol in new_symbols.add_symbols(Deck(), found.symbols).symbols]


def marked(deck):
    return {symbol.name for symbol in deck.playing if symbol.forms[0].is_marked}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_photo_is_a_copy(edit):
    photos = [pictures.real(name) for name in ("chelsea", "coffee", "astronaut")]
    files = [encoded(each, "JPEG", quality=85) for each in (*photos, *map(EDITS[edit], photos))]
    kept = included(*files)
    assert [kept[n] + kept[n + 3] for n in range(3)] == [1, 1, 1]


def test_a_copy_is_found_from_the_source_and_not_from_its_cut_out():
    photo = pictures.real("coffee")
    assert sum(included(encoded(photo, "PNG"), encoded(photo.reduce(2), "JPEG"), cutout="background")) == 1


def test_two_subjects_before_one_background_are_no_copies():
    photos = [pictures.real("coffee") for _ in range(2)]
    for photo, name in zip(photos, ("chelsea", "astronaut")):
        photo.paste(pictures.real(name).resize((90, 90)), (250, 150))
    assert all(included(*(encoded(photo, "JPEG") for photo in photos)))


def test_clock_faces_are_no_copies_in_any_form():
    def clock(hour):
        pen = ImageDraw.Draw(image := Image.new("RGB", (400, 400), "white"))
        pen.circle((200, 200), 180, outline="black", width=8)
        pen.line((200, 50, 200, 200, 200 + 90 * np.sin(hour * np.pi / 6), 200 - 90 * np.cos(hour * np.pi / 6)), 0, 9)
        return image

    assert all(included(*(encoded(clock(hour), "JPEG") for hour in range(1, 13))))
    assert all(included(*(encoded(pictures.photographed(clock(hour)), "JPEG") for hour in range(1, 13))))


def pixel_art_tile(seed):
    """A framed tile of big square pixels, in a few shades of three colours."""
    rng = random.Random(seed)

    def below(limit):
        return int(limit * rng.random())

    cells = (8, 10, 14)[seed % 3]
    frame, field, speck = ([30 + below(200) for _ in "rgb"] for _ in range(3))
    tile = Image.new("RGB", (cells, cells))
    for y, x in np.ndindex(cells, cells):
        if min(x, y, cells - 1 - x, cells - 1 - y) == 0:
            colour = frame
        else:
            colour = speck if below(6) == 0 else field
        lighter = 14 * below(5) - 28
        tile.putpixel((x, y), tuple(level + lighter for level in colour))
    return tile.resize((560, 560), Image.Resampling.NEAREST)


def test_pixel_art_whose_corners_all_match_each_other_is_compared():
    """The keypoints of these two fit best by shrinking one tile to a point."""
    one, other = (fingerprints.fingerprint_of(pixel_art_tile(seed).reduce(3), is_photo=True) for seed in (39, 68))
    assert list(copies.find_copies([one, other, one])) == [(0, 2)]


def degenerate_pictures():
    """Flat, tiny, thin and repeating ones, which have no keypoints, few, or many that are all alike."""
    rng = np.random.default_rng(0)
    y, x = np.mgrid[:160, :160]
    greys = [np.full((200, 200), level) for level in (0, 255)]
    greys += [rng.integers(0, 256, size) for size in ((1, 1), (2, 2), (1, 900), (900, 3))]
    greys += [x, 255 * (x // 8 % 2), 255 * ((x // 16 + y // 16) % 2), 255 * (np.hypot(x - 80, y - 80) < 4)]
    return [Image.fromarray(each.astype(np.uint8)).convert("RGB") for each in greys]


@pytest.mark.filterwarnings("error")
def test_degenerate_pictures_have_fingerprints_and_are_no_copies_of_each_other():
    found = [fingerprints.fingerprint_of(image, is_photo=True) for image in degenerate_pictures()]
    assert all(fingerprints.is_valid(each.as_bytes()) for each in found)
    assert all(later == earlier + len(found) for earlier, later in copies.find_copies(found + found))


@pytest.mark.filterwarnings("error")
def test_degenerate_pictures_have_thumbnails_that_match_themselves():
    images = [*degenerate_pictures(), Image.new("RGBA", (50, 50))]
    found = [thumbnails.thumbnail_of(image) for image in images] * 2
    count = len(images)
    assert {(n, n + count, True) for n in range(count)} <= set(thumbnails.alike_pairs(found))
    assert list(icons.find_originals(found, [0] * count + [math.inf] * count))
    assert (0, count, "same") in rotations.compare_words(found, [""] * len(found), 180)
    assert (0, count, "turned") not in rotations.compare_pictures(found, 180)


@pytest.mark.parametrize(("field", "value"), [("x", math.nan), ("y", math.inf), ("sigma", 0), ("orientation", 8)])
def test_a_stored_fingerprint_with_impossible_keypoints_is_not_valid(field, value):
    fingerprint = fingerprints.fingerprint_of(pixel_art_tile(0), is_photo=True)
    fingerprint.keypoints[field][0] = value
    assert not fingerprints.is_valid(fingerprint.as_bytes())


def test_a_stored_fingerprint_that_is_cut_short_or_one_pixel_high_is_not_valid():
    fingerprint = fingerprints.fingerprint_of(pixel_art_tile(0), is_photo=True)
    assert not any(fingerprints.is_valid(fingerprint.as_bytes()[:length]) for length in (0, 1, 50, -200))
    assert not fingerprints.is_valid(fingerprint._replace(jpeg=encoded(Image.new("RGB", (160, 1)), "JPEG")).as_bytes())


@pytest.mark.parametrize("side", [24, 48])
def test_a_tiny_icon_is_a_copy_of_its_vector(side):
    svgs = [searched(name)[0].path.read_bytes() for name in ("red apple", "tomato", "dog")]
    tiny = bytes(resvg_py.svg_to_bytes(svg_string=svgs[0].decode(), width=side))
    assert included(tiny, *svgs) == [False, True, True, True]


@pytest.fixture
def flags(tmp_path):
    stripes = {"a": ("#fff", "#dc143c"), "b": ("#e00", "#fff"), "c": ("#05b", "#fd0")}
    for name, (top, low) in stripes.items():
        body = f'<path d="M0 0h80v50H0z" fill="{top}"/><path d="M0 25h80v25H0z" fill="{low}"/>'
        (tmp_path / f"{name}.svg").write_bytes(pictures.svg(body, 'viewBox="0 0 80 50"'))
    return tmp_path


def test_pictures_that_match_when_turned_are_marked_while_they_may_turn(flags):
    deck = rondelle.make_deck(flags, effort="quick")
    assert marked(deck) == {"a", "b"}
    assert any("which way is up: a, b." in warning for warning in deck.warnings)
    (_, flag), (_, bar) = deck.symbols[0].forms[0].parts
    assert bar.top > flag.top + flag.height
    assert images.render_form(deck.symbols[0].forms[0]).size == pytest.approx(
        images.render_form(deck.symbols[2].forms[0]).size, rel=0.1
    )
    rondelle.save(deck, flags / "deck.rondelle")
    assert rondelle.load(flags / "deck.rondelle") == deck
    assert not marked(build.finish(build.with_options(deck, rotation=30)))


def test_a_mirror_image_is_warned_of(tmp_path):
    art = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(art).polygon([(40, 20), (110, 20), (110, 210), (220, 210), (220, 280), (40, 280)], "teal")
    for name, image in {
        "l": art,
        "mirror": ImageOps.mirror(art),
        "other": pictures.shape("square", np.random.default_rng(0)),
    }.items():
        image.save(tmp_path / f"{name}.png")
    assert "for a match: l, mirror." in "".join(rondelle.make_deck(tmp_path, effort="quick").warnings)


@needs.qt
def test_words_are_marked_by_their_shapes(tmp_path):
    turnable, others = ["←", "→", "[", "]", "{", "}"], ["cat", "cot", "horse", "house", "A", "7 × 6", "7 × 8"]
    (tmp_path / "w.txt").write_text("\n".join(turnable + others), "utf-8")
    deck = rondelle.make_deck(tmp_path / "w.txt", effort="quick")
    assert marked(deck) == set(turnable)
    assert not any("look alike" in warning for warning in deck.warnings)
    assert not marked(rondelle.make_deck(tmp_path / "w.txt", effort="quick", rotation=0))


@needs.qt
@pytest.mark.parametrize("pair", [("A", "А"), ("cop", "сор"), ("cat\u0378", "cat\u0379")])
def test_words_that_print_the_same_are_warned_of(tmp_path, pair):
    (tmp_path / "w.txt").write_text("\n".join([*pair, "tree"]), "utf-8")
    warnings = commands.as_json("symbols", tmp_path / "w.txt")["warnings"]
    expected = f"These look alike, so players may take them for a match: {pair[0]}, {pair[1]}."
    assert any(warning.startswith(expected) for warning in warnings)
