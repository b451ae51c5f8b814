"""Real photos, through the real networks."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import rondelle
from rondelle.base.geometry import Box
from rondelle.deck import build, edits, photos
from rondelle.deck.additions import new_symbols
from rondelle.deck.settle import settle
from rondelle.export.formats import images
from rondelle.symbols import importer, prepare
from rondelle.symbols.photos import service
from rondelle.symbols.sources.collect import Pasted
from rondelle.symbols.treatment import Stroke, Treatment
from support import commands, needs, pictures
from support.measuring import on_grey, pdf_of

pytestmark = [needs.networks, pytest.mark.usefixtures("with_models")]

# In the astronaut's photo, as shares.
CROWN, CHIN, NOSE, FLAG = (0.44, 0.07), (0.435, 0.33), (0.44, 0.25), (0.1, 0.2)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    for name in ("astronaut", "chelsea", "coffee"):
        pictures.real(name).save(folder / f"{name}.jpg", quality=92)
    return folder


def cut(image, **treatment):
    (symbol,) = importer.read([Pasted("photo", pictures.encoded(image, "JPEG"))], Treatment(**treatment)).symbols
    return service.cut_out(symbol.pictures[0])


def holds(form, point):
    """Return whether the form shows this point of its photo."""
    kept = importer.kept_part(form.recipe)
    return kept.getpixel((int(point[0] * kept.width), int(point[1] * kept.height))) > 200


def test_a_head_a_subject_and_a_close_up_each_get_their_own_outline(folder, tmp_path):
    head, cat, cup = commands.as_json("symbols", folder, "--to", tmp_path)["symbols"]
    assert [(each["cutout"], each["doubtful"]) for each in (head, cat, cup)] == [
        ("head", False),
        ("circle", True),
        ("subject", False),
    ]
    assert cup["box"] == pytest.approx([0.125, 0.04, 0.8, 0.98], abs=0.03)
    sticker = Image.open(tmp_path / "coffee.jpg.png")
    under = pictures.real("coffee").crop(np.multiply(cup["box"], (600, 400) * 2).round().tolist()).resize(sticker.size)
    opaque = np.asarray(sticker)[..., 3] == 255
    assert abs(np.asarray(under, int) - np.asarray(sticker)[..., :3])[opaque].mean() < 5


def test_a_head_has_its_hair_and_chin_and_is_upright_however_the_photo_lies():
    upright = cut(photo := pictures.real("astronaut"))
    assert holds(upright, CROWN) and holds(upright, CHIN) and not holds(upright, FLAG)
    assert not holds(upright, (0.44, 0.42))
    for turn in (25, 90, 180):
        form = cut(photo.rotate(turn, Image.Resampling.BICUBIC, center=(256, 256) if turn > 25 else (225, 160)))
        assert form.cutout == "head"
        assert abs(on_grey(images.render_form(form), 12) - on_grey(images.render_form(upright), 12)).mean() < 13, turn


def test_a_group_is_one_sticker_or_a_symbol_of_each_person(tmp_path):
    pictures.group().save(tmp_path / "twins.jpg", quality=92)
    together = cut(pictures.group())
    assert together.cutout == "bust" and holds(together, (0.25, 0.37)) and holds(together, (0.75, 0.37))
    deck = rondelle.make_deck(tmp_path, split=True, border="white", fill=True, effort="quick")
    left, right = deck.playing[:2]
    assert [(symbol.name, symbol.forms[0].cutout) for symbol in (left, right)] == [
        ("twins 1", "head"),
        ("twins 2", "head"),
    ]
    assert left.forms[0].box.left + left.forms[0].box.width < 0.5 < right.forms[0].box.left
    assert left.pictures[0].treatment.border == "#ffffff"
    # They are one woman, but no copies of one picture.
    assert all("the same person" in each for each in deck.warnings if "match twice" in each)


def test_a_box_says_which_one_and_a_head_that_is_not_there_is_doubted():
    assert cut(pictures.group(), box=Box(0.55, 0.1, 0.4, 0.5)).box.left > 0.5
    cup = cut(pictures.real("coffee"), cutout="head")
    assert (cup.cutout, cup.photo) == ("subject", "doubtful")


def test_a_frame_is_placed_by_the_face_or_holds_the_whole_subject():
    wide = pictures.photo(1, (1600, 512))
    wide.paste(pictures.real("astronaut"), (1088, 0))
    crop = cut(wide, cutout="hexagon").crop
    for x, y in (CROWN, CHIN):
        assert abs(complex(1088 + 512 * x - 1600 * crop.x, 512 * (y - crop.y))) < 0.85 * 256 * crop.size < 160
    squat = cut(pictures.real("coffee").resize((900, 260)), cutout="circle")
    assert squat.crop.size > 2 and squat.box.left < 0.13 and squat.box.left + squat.box.width > 0.8
    assert np.asarray(images.render_form(squat).convert("RGB"))[20:60, 280:320].max() < 250  # no blank above the photo


def test_a_deck_opens_edits_and_prints_the_same_with_no_models(folder, tmp_path, monkeypatch):
    deck = rondelle.make_deck(folder, effort="quick")
    rondelle.save(deck, tmp_path / "a.rondelle")
    keep = Stroke(0.04, (FLAG,), keeps=True)

    def edited(deck):
        return build.finish(edits.treat(edits.treat(deck, [1], strokes=(keep,)), [3], border="#ffffff", turn=20.0))

    expected = edited(deck)
    monkeypatch.setenv("RONDELLE_MODELS", str(tmp_path))
    monkeypatch.setenv("RONDELLE_CACHE", str(tmp_path / "cache"))
    opened = rondelle.load(tmp_path / "a.rondelle")
    assert opened == deck and pdf_of(opened) == pdf_of(deck)
    assert edited(opened) == expected and not edited(opened).notes
    assert holds(expected.symbols[0].forms[0], FLAG)
    framed = build.finish(photos.restyle(opened, cutout="rounded"))
    assert [symbol.forms[0].photo for symbol in framed.symbols] == ["sure"] * 3


def test_frames_for_want_of_models_are_not_kept_as_the_answer(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("RONDELLE_CACHE", str(tmp_path / "cache"))
    with monkeypatch.context() as without:
        without.setenv("RONDELLE_MODELS", str(tmp_path))
        rondelle.save(rondelle.make_deck(folder, effort="quick"), tmp_path / "a.rondelle")
    assert rondelle.load(tmp_path / "a.rondelle").symbols[0].forms[0].cutout == "circle"
    for source in (folder, tmp_path / "a.rondelle"):
        assert rondelle.make_deck(source, effort="quick").symbols[0].forms[0].cutout == "head"


def test_only_the_photos_that_play_are_cut_and_copies_are_still_found(folder, tmp_path):
    for path in folder.iterdir():
        shutil.copy(path, tmp_path)
    pictures.real("astronaut").resize((300, 300)).save(tmp_path / "copy.jpg")
    pictures.photo(7).save(tmp_path / "spare.jpg")
    deck = rondelle.make_deck(tmp_path, effort="quick")
    waiting = [symbol.name for symbol in photos.waiting(deck.symbols).values()]
    assert waiting == ["copy", "spare"] and any("duplicate" in warning for warning in deck.warnings)
    assert any("hard to cut out, so look at it: chelsea." in warning for warning in deck.warnings)


def test_a_cut_out_that_arrives_late_never_undoes_an_edit(folder):
    deck = settle(new_symbols.add_symbols(rondelle.Deck(), importer.read([folder]).symbols))
    made = {picture: service.cut_out(picture) for picture in photos.waiting(deck.symbols)}
    edited = edits.treat(edits.rename(deck, 1, "Eileen"), [3], cutout="none")
    head, _, cup = settle(photos.with_cut_outs(edited, made)).symbols
    assert (head.name, head.forms[0].cutout) == ("Eileen", "head")
    assert cup.recipes == (replace(deck.symbols[2].pictures[0], treatment=Treatment("none")),)


def test_a_thing_on_white_that_is_no_portrait_is_keyed_and_gets_no_mask():
    cat = Image.new("RGB", (700, 600), "white")
    oval = Image.new("L", (451, 300))
    ImageDraw.Draw(oval).ellipse((0, 0, 450, 299), 255)
    cat.paste(pictures.real("chelsea"), (120, 150), oval)
    form = cut(cat)
    assert (form.cutout, form.recipe.analysis.masks) == ("background", ())


def test_a_photo_that_is_kept_whole_has_its_light_mended_too():
    dark = cut(pictures.real("coffee").point(lambda level: level // 3)).recipe
    mended, plain = (
        np.mean(
            images.render_form(prepare.picture_form(replace(dark, treatment=Treatment("none", enhance=is_on)))).convert(
                "L"
            )
        )
        for is_on in (True, False)
    )
    assert mended > 1.8 * plain
