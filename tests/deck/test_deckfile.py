import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import rondelle
from rondelle import RondelleError
from rondelle.base import pdfium
from rondelle.base.errors import Cancelled
from rondelle.deck import deckfile, edits, settling
from support.measuring import pdf_of

VERSION_1 = Path(__file__).with_name("version-1.rondelle")


def rewritten(target, change):
    with zipfile.ZipFile(VERSION_1) as source, zipfile.ZipFile(target, "w") as copy:
        document = json.loads(source.read("deck.json"))
        change(document)
        for name in source.namelist():
            copy.writestr(name, json.dumps(document) if name == "deck.json" else source.read(name))
    return target


def test_a_saved_deck_prints_the_same_without_its_pictures(tmp_path, shapes):
    folder = shutil.copytree(shapes, tmp_path / "pictures")
    deck = rondelle.make_deck(folder, cards=11, back=folder / "shape 1.png", paper="letter", bleed=2, effort="quick")
    rondelle.save(deck, tmp_path / "a.rondelle")
    shutil.rmtree(folder)
    again = rondelle.load(tmp_path / "a.rondelle")
    assert again == deck and pdf_of(again) == pdf_of(deck)
    assert settling.settle(edits.treat(again, [1], cutout="hexagon")).symbols[0].faces[0].cutout == "hexagon"


def test_a_version_1_file_opens_whole_and_is_never_repacked(monkeypatch, tmp_path):
    """This file and its picture stay as they are, for good."""
    monkeypatch.setattr(settling, "deal", None)
    monkeypatch.setattr(settling, "lay_out", None)
    deck = rondelle.load(VERSION_1)
    assert (len(deck.cards), deck.settings.title, deck.settings.back_offset) == (6, "Version one", (0.5, -1))
    assert [symbol.label for symbol in deck.symbols if len(symbol.faces) > 1] == ["dog / chien"]
    assert sum(spot.pinned for card in deck.dealt for spot in card.spots) == 1
    page = np.asarray(pdfium.render(pdf_of(deck), dpi=40).convert("RGB"), float)
    assert abs(page - np.asarray(Image.open(VERSION_1.with_suffix(".png")))).mean() < 0.5
    rondelle.save(deck, tmp_path / "again.rondelle")
    assert rondelle.load(tmp_path / "again.rondelle") == deck


def test_a_deck_saved_in_the_middle_of_an_edit_catches_up_when_opened(small, tmp_path):
    for unsettled in (edits.remove_symbols(small, [3]), edits.with_settings(small, gap=4)):
        deckfile.save(unsettled, tmp_path / "a.rondelle")
        assert rondelle.load(tmp_path / "a.rondelle") == settling.settle(unsettled)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda d: d.update(version=2, novelty=1), "newer Rondelle"),
        (lambda d: d["settings"].update(gap=-3), "settings.gap"),
        (lambda d: d["cards"][0]["spots"][0].update(symbol=99), "symbol that is not there"),
        (lambda d: d["symbols"][0]["faces"][0].update(silhouette=f"art/{'0' * 32}.bin"), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_by_name(tmp_path, change, reason):
    with pytest.raises(RondelleError, match=f"party.rondelle .*{reason}"):
        rondelle.load(rewritten(tmp_path / "party.rondelle", change))


def test_a_save_that_stops_leaves_the_old_file(small, tmp_path):
    def stop(stage, done, total):
        if done > 3:
            raise Cancelled

    (path := tmp_path / "a.rondelle").write_bytes(b"earlier")
    with pytest.raises(Cancelled):
        deckfile.save(small, path, stop)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]
