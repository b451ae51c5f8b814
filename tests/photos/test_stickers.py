"""From a stored mask to a sticker, and all else about photos that needs no network."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

import rondelle
from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.deck import edits
from rondelle.deck.additions import new_symbols
from rondelle.deck.settle import settle
from rondelle.export.formats import images
from rondelle.symbols import camera_names, importer, prepare
from rondelle.symbols.analysis import Mask, PhotoAnalysis
from rondelle.symbols.library import sets
from rondelle.symbols.model import Original, Picture, Word, content_of
from rondelle.symbols.pictures.decode import svg_render
from rondelle.symbols.sources.collect import Pasted
from rondelle.symbols.treatment import WHOLE, Crop, Stroke, Treatment
from support import needs, pictures
from support.measuring import form_of, pdf_of, texts_on
from support.pictures import encoded

SIDE = 600


def shapes(*ellipses):
    mask = Image.new("L", (4 * SIDE,) * 2)
    for box in ellipses:
        ImageDraw.Draw(mask).ellipse(tuple(4 * edge for edge in box), 255)
    return mask.reduce(4)


def analysed(truth, seen=None, doubt=0.0, **treatment):
    """Red things on a green lawn, of which the network saw a blurred version."""
    lawn = Image.blend(Image.new("RGB", truth.size, "#20c020"), pictures.photo(1, truth.size), 0.15)
    photo = Image.composite(Image.new("RGB", truth.size, "#c02020"), lawn, truth)
    probability = (seen or truth).resize((256, 256)).filter(ImageFilter.GaussianBlur(1))
    analysis = PhotoAnalysis(
        (), (Mask("subject", None, WHOLE, Blob(encoded(probability, "PNG")), doubt, "drawn", True),)
    )
    return Picture(
        Original(Blob(encoded(photo, "JPEG", quality=92)), "JPEG"), Treatment(**treatment), analysis=analysis
    )


def kept(picture):
    return np.asarray(prepare.kept_part(picture)) > 127


def test_a_sticker_has_a_smooth_edge_with_no_fringe_crumbs_or_pinholes():
    disc = (100, 100, 500, 500)
    seen = shapes((97, 97, 503, 503), (20, 20, 50, 50))
    ImageDraw.Draw(seen).circle((300, 300), 10, 0)
    pixels = np.asarray(images.render_form(prepare.picture_form(analysed(shapes(disc), seen)))).astype(int)
    alpha = pixels[..., 3]
    assert alpha.shape == pytest.approx((400, 400), abs=5)
    assert (pixels[..., 1] - pixels[..., 0])[alpha > 32].max() < -100  # still red, and not green
    radii = np.hypot(*(np.argwhere((alpha > 32) & (alpha < 224)) - np.array(alpha.shape) / 2 + 0.5).T)
    assert len(radii) > 1000 and np.ptp(radii) < 4


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_where_the_subject_leaves_the_photo_its_edge_is_rounded(turn):
    solid = np.rot90(kept(analysed(shapes((150, 150, 450, 1100)).rotate(turn))), -turn // 90)
    widths = solid[solid.any(1)].sum(1)
    assert widths[-2] < 0.4 * widths.max() and widths[-80] > 0.9 * widths.max()


@pytest.mark.parametrize(
    ("things", "doubt", "expected"),
    [
        ([(100, 100, 500, 500)], 0.0, ("subject", "sure")),
        ([(100, 100, 500, 500)], 0.15, ("subject", "doubtful")),
        ([(100, 100, 500, 500)], 0.5, ("circle", "doubtful")),
        ([(-100, -100, 700, 700)], 0.0, ("circle", "doubtful")),
        ([(20, 20, 120, 120), (480, 480, 580, 580)], 0.0, ("circle", "doubtful")),
        ([], 0.0, ("circle", "doubtful")),
    ],
)
def test_in_doubt_or_with_nothing_to_cut_away_auto_gives_a_frame(things, doubt, expected):
    form = prepare.picture_form(analysed(shapes(*things), doubt=doubt))
    assert (form.cutout, form.photo) == expected


@pytest.mark.parametrize("keeps", [True, False])
def test_brushes_follow_edges(keeps):
    """A stroke whose rim strays over an edge stops at that edge; the plain brush does not."""
    truth = shapes((100, 100, 500, 500))
    seen = shapes((100, 100, 470, 500)) if keeps else shapes((100, 100, 530, 500))
    line = tuple(
        (0.5 + (182 if keeps else 218) * np.cos(t) / SIDE, 0.5 + (182 if keeps else 218) * np.sin(t) / SIDE)
        for t in np.linspace(-1.2, 1.2, 30)
    )

    def errors(*strokes):
        return (kept(analysed(truth, seen, strokes=strokes)) != (np.asarray(truth) > 127)).sum()

    following, plain = (errors(Stroke(0.05, line, keeps, follows)) for follows in (True, False))
    assert following < 0.35 * min(plain, errors())


def test_lassos_add_up_and_a_later_stroke_wins():
    left, right = (((x, 0.2), (x + 0.3, 0.2), (x + 0.3, 0.8), (x, 0.8)) for x in (0.1, 0.6))
    strokes = (Stroke(0.1, ((0.25, 0.5),)), Stroke(0.03, ((0.25, 0.5),), keeps=True))
    solid = kept(analysed(shapes(), lassos=(left, right), strokes=strokes))
    assert ndimage.label(solid)[1] == 3
    assert [solid[300, x] for x in (150, 190, 300, 450)] == [True, False, False, True]


def test_the_things_that_a_sticker_left_out_can_be_split_off():
    photo = analysed(shapes((50, 50, 250, 250), (400, 400, 550, 550)), seen=shapes((50, 50, 250, 250)))
    boxes = (Box(0.08, 0.08, 0.34, 0.34), Box(0.66, 0.66, 0.26, 0.26))
    mask = photo.analysis.masks[0]._replace(pieces=boxes)
    parts = prepare.split(replace(photo, analysis=PhotoAnalysis((), (mask,))))
    assert [(part.treatment.cutout, part.treatment.box) for part in parts] == [("subject", box) for box in boxes]


def fridge():
    """Pale, before a pale wall, with one dark line."""
    room = Image.new("RGB", (600, 800), "white")
    room.paste(Image.linear_gradient("L").rotate(90).resize((300, 600)).point(lambda v: 215 + v // 12), (150, 100))
    ImageDraw.Draw(room).line((150, 320, 450, 320), "#505050", 3)
    return pictures.photographed(room, shadow=0.05)


def test_the_colour_keyer_is_for_art_and_leaves_photos_alone():
    product = Image.new("RGB", (800, 600), "white")
    product.paste(pictures.real("astronaut"), (140, 40), shapes((0, 0, 600, 600)).resize((512, 512)))
    for photo in (product, pictures.photographed(product), fridge()):
        assert form_of(encoded(photo, "JPEG")).photo == "waiting"
    assert form_of(encoded(product, "JPEG"), cutout="background").cutout == "background"
    for entry in sets.named("animals")[:4]:
        art = Image.alpha_composite(
            Image.new("RGBA", (500, 500), "white"), svg_render.render(entry.path.read_bytes(), 500)
        )
        for picture in (art.convert("RGB"), pictures.photographed(art)):
            assert form_of(encoded(picture, "JPEG", quality=60)).cutout == "background"


def test_names_that_cameras_and_sites_make_up():
    made_up = [
        *("IMG_2041", "IMG_E2041 (2)", "DSC_0042-edited", "DSCN1234", "P1010001", "PXL_20240612_101112345.MP"),
        *("20240612_101112", "2024-06-12 10.11.12", "IMG-20240612-WA0003", "WhatsApp Image 2024-06-12 at 10.11.12"),
        *("Screenshot 2024-06-12 at 10.11.12", "0160", "9f86d081884c7d659a2feaa0c55ad015", "image (3)", "IMG_2041 2"),
        *(
            "A1B2C3D4-E5F6-4A7B-8C9D-0E1F2A3B4C5D",
            "448123456_1015987654_99887766_n",
            "kX7pQ2mZ9vLr4TbN",
            "pasted picture",
        ),
    ]
    given = [
        "Anna",
        "Oma 1950",
        "7",
        "1914",
        "007",
        "R2-D2",
        "Sam",
        "photo booth",
        "face",
        "decaffeinated",
        "Apollo 11",
    ]
    given += ["IMG_2041 Anna", "2024-06-12 Anna", "Sam 2019", "Mia-and-Leo-at-the-zoo-2024", "猫"]
    assert [name for name in made_up if not camera_names.is_made_up(name)] == []
    assert [name for name in given if camera_names.is_made_up(name)] == []


@needs.qt
@pytest.mark.parametrize("names", ["caption", "faces"])
def test_a_cameras_name_is_never_printed_until_it_is_changed(shapes_folder, names):
    def printed(deck):
        return "".join(texts_on(pdf_of(deck)))

    deck = rondelle.make_deck(shapes_folder, names=names, extras="key,answers", effort="quick")
    assert "Anna" in printed(deck) and "IMG" not in printed(deck)
    assert any("only a camera's name, which is not printed: IMG_2041." in warning for warning in deck.warnings)
    assert "Leo" in printed(edits.rename(deck, 3, "Leo"))


@pytest.fixture
def shapes_folder(tmp_path):
    for path, name in zip(sorted(pictures.write_shapes(tmp_path, 3).iterdir()), ("Anna", "Ben", "IMG_2041")):
        path.rename(path.with_stem(name))
    return tmp_path


@needs.qt
def test_replacing_keeps_the_name_the_caption_and_the_border(shapes_folder):
    deck = edits.treat(rondelle.make_deck(shapes_folder, effort="quick"), [1], border="#ff0000", turn=30.0)
    captioned = Picture(deck.symbols[0].pictures[0].original, deck.symbols[0].pictures[0].treatment, Word("Anna"))
    (new,) = importer.read([Pasted("Zoe", encoded(pictures.photo(1), "JPEG"))]).symbols
    deck = edits.replace_symbol(edits.change_symbols(deck, [1], recipes=(captioned,)), 1, new)
    anna, _, unnamed = settle(edits.replace_symbol(deck, 3, new)).symbols
    assert anna.forms[0].recipe == Picture(new.pictures[0].original, Treatment(border="#ff0000"), Word("Anna"))
    assert (anna.name, unnamed.name, unnamed.is_named) == ("Anna", "Zoe", True)


def test_two_crops_of_one_photo_both_play(shapes_folder):
    deck, photo = rondelle.make_deck(shapes_folder, effort="quick"), Pasted("us", encoded(pictures.photo(1), "JPEG"))
    deck = edits.remove_symbols(deck, [2, 3])
    for x in (0.3, 0.7):
        deck = new_symbols.add_symbols(deck, importer.read([photo]).symbols)
        deck = settle(edits.treat(deck, [deck.symbols[-1].id], cutout="circle", crop=Crop(x, 0.5, 0.5)))
    assert len(deck.playing) == 3 and not any("twice" in warning or "alike" in warning for warning in deck.warnings)


def test_two_parts_that_were_each_kept_alone_are_two_pictures():
    loops = [((x, 0.2), (x + 0.3, 0.2), (x + 0.3, 0.8), (x, 0.8)) for x in (0.15, 0.55)]
    strokes = [(Stroke.keep_only(loop)._replace(made_on="subject"),) for loop in loops]
    left, right = (analysed(shapes((100, 100, 500, 500)), cutout="subject", strokes=each) for each in strokes)
    assert content_of(left) != content_of(right)
    assert prepare.picture_form(left).fingerprint is None
    framed = [replace(each, treatment=replace(each.treatment, cutout="circle")) for each in (left, right)]
    assert content_of(framed[0]) == content_of(framed[1])
