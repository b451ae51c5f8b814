import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import rondelle
from rondelle import RondelleError
from rondelle.base import pdfium
from rondelle.base.errors import Cancelled
from rondelle.deck import edits
from rondelle.deck.additions import new_symbols
from rondelle.deck.file import members, reader, writer
from rondelle.deck.file.migrations import from_v2
from rondelle.deck.settle import deal, pack, settle
from rondelle.symbols import importer
from rondelle.symbols.model import WordForm
from rondelle.symbols.notes import Note
from rondelle.symbols.sources.lists.table import TypedList
from rondelle.symbols.treatment import Stroke
from support import commands, needs
from support.editing import half_turned
from support.measuring import pdf_of

# Release 1.0 saved these, and printed their pictures. They stay as they are, for good.
VERSION_1 = Path(__file__).with_name("version-1.rondelle")
EVERY_KIND = VERSION_1.with_stem("version-1-every-kind")
UNSETTLED = VERSION_1.with_stem("version-1-unsettled")
# Likewise, by the release that wrote version 2. Its photos are scikit-image's astronaut, cat and cup of coffee.
VERSION_2 = VERSION_1.with_stem("version-2-every-kind")
VERSION_3 = VERSION_1.with_stem("version-3")  # by release 1.1, with that astronaut


def document_in(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("deck.json"))


def rewritten(source, target, change):
    change(document := document_in(source))
    with zipfile.ZipFile(source) as original, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in original.namelist():
            copy.writestr(name, json.dumps(document) if name == "deck.json" else original.read(name))
    return target


@pytest.fixture(scope="module", params=[1, 2, 3])
def stored(request, tmp_path_factory):
    """A deck in each version."""
    if request.param == 1:
        return VERSION_1
    if request.param == 2:
        return VERSION_2
    rondelle.save(rondelle.load(VERSION_1), path := tmp_path_factory.mktemp("stored") / "newest.rondelle")
    return path


def test_a_saved_deck_prints_the_same_without_its_pictures(tmp_path, shapes):
    folder = shutil.copytree(shapes, tmp_path / "pictures")
    deck = rondelle.make_deck(folder, cards=11, back=folder / "shape 1.png", paper="letter", bleed=2, effort="quick")
    rondelle.save(deck, tmp_path / "a.rondelle")
    shutil.rmtree(folder)
    again = rondelle.load(tmp_path / "a.rondelle")
    assert again == deck and pdf_of(again) == pdf_of(deck)
    assert settle(edits.treat(again, [1], cutout="hexagon")).symbols[0].forms[0].cutout == "hexagon"


@pytest.mark.parametrize(
    ("path", "pages"), [(VERSION_1, 1), (EVERY_KIND, 3), (VERSION_2, 4)], ids=["1", "1 every kind", "2"]
)
def test_an_older_file_prints_as_it_did_with_nothing_made_again(path, pages, monkeypatch, tmp_path):
    monkeypatch.setattr(deal, "deal", None)
    monkeypatch.setattr(pack, "lay_out", None)
    monkeypatch.setattr(importer, "prepare_forms", None)
    deck = rondelle.load(path)
    printed = np.hstack([pdfium.render(pdf_of(deck), page, dpi=40).convert("RGB") for page in range(pages)])
    assert abs(printed.astype(float) - np.asarray(Image.open(path.with_suffix(".png")))).mean() < 0.1
    rondelle.save(deck, tmp_path / "again.rondelle")
    assert document_in(tmp_path / "again.rondelle")["version"] == 3
    assert rondelle.load(tmp_path / "again.rondelle") == deck


def test_a_version_1_file_opens_whole():
    deck = rondelle.load(EVERY_KIND)
    settings, named = deck.settings, {symbol.name: symbol for symbol in deck.symbols}
    assert (len(deck.cards), settings.title, settings.seed, settings.back) == (12, "Every kind", 5, "picture")
    assert (settings.paper.name, settings.paper.note, settings.paper.labels.rows) == ("mine", "Feed it by hand.", 3)
    cropped, lassoed = (named[name].pictures[0].treatment for name in ("cropped photo", "lassoed photo"))
    assert (cropped.cutout, cropped.crop, cropped.border, cropped.turn) == ("hexagon", (0.4, 0.5, 0.7), "#14707a", 15)
    assert lassoed.lassos == (((0.1, 0.1), (0.9, 0.2), (0.5, 0.9)),)
    assert [stroke[:4] for stroke in lassoed.strokes] == [(0.04, ((0.4, 0.3), (0.6, 0.3)), False, False)]
    assert (named["captioned photo"].pictures[0].caption.text, named["captioned photo"].favourite) == ("Oma", True)
    assert (named["dog"].label, len(named["dog"].forms)) == ("dog / chien", 3)
    assert (named["wedge"].origin, named["wedge"].weight, named["kite"].origin) == ("set", 1.2, "own")
    assert named["kite"].forms[0].notes == (Note("outside-link", "gone.png"),)
    assert named["cat"].forms[0].notes == (Note("missing-font", "No Such Font"),)
    worked_on = {n: (card.is_arranged, card.pins) for n, card in enumerate(deck.dealt) if card.by_hand}
    assert worked_on == {0: (True, {1}), 2: (False, {0})}


def test_a_version_2_file_opens_whole():
    deck = rondelle.load(VERSION_2)
    settings, named = deck.settings, {symbol.name: symbol for symbol in deck.symbols}
    assert (len(deck.cards), settings.sets, settings.language, settings.dedication) == (12, 2, "fr", "For Ada")
    assert deck.back_framing.kind == "photo" and len(deck.back_framing.keep) == 2
    astronaut = named["astronaut"].pictures[0]
    assert astronaut.treatment.strokes == (Stroke(0.06, ((0.45, 0.42),), True, True, made_on="head"),)
    assert not astronaut.treatment.enhance
    assert [(mask.target, mask.model) for mask in astronaut.analysis.masks] == [("head", "u2netp")]
    assert named["red"].forms[0].background_colour == (255, 255, 255)
    assert (len(named["blue"].pictures), named["dog"].label) == (2, "dog / chien")
    worked_on = {n: (card.is_arranged, card.pins) for n, card in enumerate(deck.dealt) if card.by_hand}
    assert worked_on == {0: (True, {1}), 2: (False, {0})}


def test_a_version_3_file_opens_whole():
    deck = rondelle.load(VERSION_3)
    settings = deck.settings
    assert (settings.look, settings.title_font, settings.extras) == ("wreath", "Lobster", ("box", "leaflet"))
    assert (len(deck.cards), len(deck.reverses)) == (7, 7)
    star = deck.by_id[deck.back_framing.symbol]
    assert (star.name, star.picture_forms[0].cutout) == ("astronaut", "bust")
    assert star.pictures[0].original == deck.back_picture.recipe.original and star.pictures[0].treatment.border


def test_the_recipes_of_a_version_2_file_still_give_its_pictures_without_the_models():
    forms = [form for symbol in rondelle.load(VERSION_2).symbols for form in symbol.picture_forms]
    for form, again in zip(forms, importer.prepare_forms([form.recipe for form in forms]), strict=True):
        assert (again.cutout, again.photo) == (form.cutout, form.photo)
        assert (again.silhouette.mask() != form.silhouette.mask()).mean() < 0.005


@pytest.mark.parametrize(
    ("targets", "chosen", "cutout", "best"),
    [
        (["subject", "head"], "auto", "head", "head"),
        (["subject", "head"], "auto", "subject", "subject"),
        (["subject", "group"], "auto", "subject", "group"),
        (["group", "head"], "auto", "circle", "group"),
        (["head", "subject"], "subject", "subject", "head"),
        (["head"], "hexagon", "hexagon", "head"),
    ],
)
def test_what_auto_came_to_in_version_2_is_recorded(targets, chosen, cutout, best):
    def recipe():
        masks = [{"target": target, "box": None} for target in targets]
        treatment = {"cutout": chosen, "box": None, "strokes": []}
        return {"original": "photo.jpg", "treatment": treatment, "analysis": {"masks": masks}}

    own, shown = recipe(), recipe()
    from_v2._record_photo_outlines(
        {"recipes": [own], "forms": [{"kind": "picture", "recipe": shown, "cutout": cutout}]}
    )
    assert own == shown
    assert [mask["target"] for mask in own["analysis"]["masks"] if mask.get("is_best")] == [best]


def test_what_auto_came_to_in_version_1_is_pinned():
    deck = rondelle.load(EVERY_KIND)
    plain = [symbol for symbol in deck.symbols if len(symbol.recipes) == 1 and not symbol.pictures[0].caption]
    pinned = {symbol.name: symbol.pictures[0].treatment.cutout for symbol in plain}
    assert pinned == {
        "auto photo": "circle",
        "blob": "none",
        "cropped photo": "hexagon",
        "kite": "none",
        "lassoed photo": "none",
        "ring on a page": "background",
        "star on white": "background",
        "wedge": "none",
    }
    assert plain[0].pictures[0].treatment.crop == plain[0].forms[0].crop is not None
    for symbol, again in zip(plain, importer.prepare_forms([symbol.pictures[0] for symbol in plain])):
        assert (again.silhouette.mask() != symbol.forms[0].silhouette.mask()).mean() < 0.005, symbol.name


def test_a_version_1_file_that_its_own_release_could_not_open():
    """It has “Anna” beside “Anna ”, an order that cannot be filled, and a card arranged by hand."""
    arranged = [spot["placement"] for spot in document_in(UNSETTLED)["cards"][0]["spots"]]
    deck = rondelle.make_deck(UNSETTLED, order=2)
    assert [symbol.name for symbol in deck.symbols[:2]] == ["Anna", "Anna (2)"]
    assert list(map(list, deck.dealt[0].layout)) == arranged


@needs.qt
def test_a_version_1_file_saved_just_after_a_form_was_taken_away(tmp_path):
    def take_a_form(document):
        next(symbol for symbol in document["symbols"] if len(symbol["recipes"]) > 1)["recipes"].pop()

    deck = rondelle.load(rewritten(VERSION_1, tmp_path / "a.rondelle", take_a_form))
    assert len(deck.cards) == 6 and all(len(symbol.forms) == 1 for symbol in deck.symbols)


@pytest.mark.parametrize("changes", [{"diameter": 152.4, "paper": {"name": "card"}}, {"rotation": 0}])
def test_a_version_1_arrangement_from_before_an_edit_is_fitted_to_the_new_settings(tmp_path, changes):
    def edit(document):
        document["settings"].update(changes)
        for card in document["cards"]:
            card["packed"] = False

    before, deck = rondelle.load(EVERY_KIND), rondelle.load(rewritten(EVERY_KIND, tmp_path / "a.rondelle", edit))
    zoom = deck.settings.diameter / before.settings.diameter
    for slot, (was, now) in enumerate(zip(before.dealt[0].layout, deck.dealt[0].layout)):
        assert now.scale == pytest.approx(zoom * was.scale, rel=0.3)
        assert abs(now.angle) <= deck.settings.rotation or slot in deck.dealt[0].pins


def test_a_large_member_opens_unless_it_is_a_bomb(tmp_path, monkeypatch):
    monkeypatch.setattr(members, "LARGE_MEMBER_BYTES", 20_000)
    assert len(json.dumps(document_in(EVERY_KIND))) > 20_000 and rondelle.load(EVERY_KIND).cards
    bomb = rewritten(EVERY_KIND, tmp_path / "a.rondelle", lambda document: document.update(more=[[]] * 10**6))
    with pytest.raises(RondelleError, match="unpacks to more"):
        rondelle.load(bomb)


@pytest.mark.parametrize(
    "edit",
    [
        lambda deck: edits.with_settings(deck, order=7),
        lambda deck: edits.with_settings(deck, margin=45),
        lambda deck: edits.with_settings(deck, diameter=40),
        lambda deck: edits.with_settings(deck, size_ratio=4),
        lambda deck: edits.with_settings(deck, cards=2, gap=5),
        lambda deck: edits.change_symbols(deck, range(1, 13), included=False),
        lambda deck: edits.change_symbols(deck, [1], included=False),
        lambda deck: edits.with_settings(deck, order=2),
        lambda deck: edits.with_settings(deck, seed=1),
    ],
)
@pytest.mark.parametrize("is_settled", [True, False])
def test_an_arrangement_outlives_a_change_saved_and_taken_back(small, tmp_path, edit, is_settled):
    deck = edits.set_pinned(edits.arrange(small, 12, half_turned(small.dealt[12])), 12, 1, True)
    writer.save(settle(edit(deck)) if is_settled else edit(deck), tmp_path / "a.rondelle")
    opened = rondelle.load(tmp_path / "a.rondelle")
    back = settle(replace(opened, settings=deck.settings, symbols=deck.symbols))
    assert back.dealt[12] == deck.dealt[12]


def lose_a_silhouette(document):
    forms = document["symbols"][0]["faces" if document["version"] < 3 else "forms"]
    forms[0].update(silhouette=f"art/{'0' * 32}.bin")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda d: d.update(version=4, novelty=1), "newer Rondelle"),
        (lambda d: d["settings"].update(gap=-3), "--gap cannot be “-3"),
        (lambda d: d["settings"].update(paper="../mine.toml"), "paper"),
        (lambda d: d["symbols"][0].update(weight=9), "symbols.weight: it must be at most 5"),
        (lambda d: d["cards"][0]["spots"][0].update(symbol=99), "symbol that is not there"),
        (lose_a_silhouette, "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_by_name(stored, tmp_path, change, reason):
    with pytest.raises(RondelleError, match=f"party.rondelle .*{reason}"):
        rondelle.load(rewritten(stored, tmp_path / "party.rondelle", change))


def test_a_setting_that_a_file_lacks_has_its_default(small, tmp_path):
    rondelle.save(edits.with_settings(small, copies=3), tmp_path / "a.rondelle")
    older = rewritten(tmp_path / "a.rondelle", tmp_path / "b.rondelle", lambda d: d["settings"].pop("copies"))
    assert rondelle.load(older) == small


def piled_up(document):
    for card in document["cards"]:
        card["spots"][0]["placement"] = card["spots"][1]["placement"]


@pytest.mark.parametrize(
    "change", [lambda d: d["settings"].update(diameter=40), lambda d: d["settings"].update(gap=5), piled_up]
)
def test_layouts_that_do_not_fit_their_card_fail_the_check_and_are_never_printed(stored, tmp_path, change):
    path = rewritten(stored, tmp_path / "a.rondelle", change)
    checked = commands.as_json("check", path, status=1)
    assert not checked["valid"] and "do not fit" in checked["problems"][0]
    deck = rondelle.load(path)
    assert any("arranged anew" in warning for warning in deck.warnings)
    assert all(abs(place.centre) < deck.settings.diameter / 2 - 3 for card in deck.kept for place in card.layout)
    rondelle.save(deck, path)
    assert not pack.misfits(reader.as_stored(path))


def test_a_deck_with_every_card_dropped_says_so_and_can_be_mended(stored, tmp_path):
    path = rewritten(stored, tmp_path / "a.rondelle", lambda d: [card.update(dropped=True) for card in d["cards"]])
    assert "are dropped" in commands.run("check", path, status=1).stderr
    assert len(rondelle.make_deck(path, cards=7).cards) == 7


def with_untidy_credit(deck):
    return edits.change_symbols(deck, [1], recipes=(replace(deck.by_id[1].pictures[0], credit=" me"),))


def stop(stage, done, total):
    if done > 3:
        raise Cancelled


@pytest.mark.parametrize(
    ("edit", "progress", "error"),
    [
        (lambda deck: deck, stop, Cancelled),
        (lambda deck: edits.change_symbols(deck, [1], weight=50), None, "weight: it must be at most 5"),
        (lambda deck: edits.change_symbols(deck, [1, 2], name="Anna"), None, "one id or name"),
        (with_untidy_credit, None, "would open as another deck"),
    ],
)
def test_a_save_that_stops_or_would_not_open_again_leaves_the_old_file(small, tmp_path, edit, progress, error):
    (path := tmp_path / "a.rondelle").write_bytes(b"earlier")
    with pytest.raises(error) if progress else pytest.raises(RondelleError, match=f"not saved.*{error}"):
        writer.save(edit(small), path, *filter(None, [progress]))
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


@needs.qt
def test_only_the_words_that_play_are_set_and_stored(tmp_path):
    rows = [f"{n:04} " + "lorem ipsum dolor sit amet " * 3 + "consectetur ad" for n in range(2000)]
    deck = rondelle.Deck()
    deck = new_symbols.add_symbols(deck, importer.read([TypedList("\n".join(rows))]).symbols)
    deck = settle(edits.with_settings(deck, order=2, effort="quick"))
    assert {len(row) for row in rows} == {100} and len(deck.symbols) == 2000
    assert [symbol for symbol in deck.symbols if symbol.forms] == list(deck.playing)
    rondelle.save(deck, tmp_path / "a.rondelle")
    assert (tmp_path / "a.rondelle").stat().st_size < 400_000
    last = settle(edits.change_symbols(rondelle.load(tmp_path / "a.rondelle"), [2000], favourite=True)).playing[-1]
    assert last.name == rows[-1] and isinstance(last.forms[0], WordForm)


def test_a_version_2_file_keeps_printing_a_name_that_is_nearly_that_of_a_symbol_sitting_out():
    deck = rondelle.load(VERSION_2.with_stem("version-2-near-namesakes"))
    assert [symbol.name for symbol in deck.symbols] == ["bar", "red ball", "roof", "red_ball"]
    assert [len(symbol.forms) for symbol in deck.playing] == [2, 2, 2]
