"""The tiles of photos that are still being read."""

import shutil
import threading

import pytest

from rondelle.symbols import importer
from support import driver, pictures


@pytest.fixture
def sketched(window, tmp_path, monkeypatch):
    """Drop three photos, a copy and a broken file, and hold up the reading until the event is set."""
    (folder := tmp_path / "photos").mkdir()
    for seed, name in enumerate("abd"):
        pictures.photo(seed, (400, 300)).save(folder / f"{name}.jpg")
    (folder / "c.jpg").write_bytes((folder / "a.jpg").read_bytes()[:900])
    shutil.copy(folder / "b.jpg", folder / "e.jpg")
    may_read, read_pictures = threading.Event(), importer._read_pictures
    monkeypatch.setattr(importer, "_read_pictures", lambda *arguments: may_read.wait() and read_pictures(*arguments))
    monkeypatch.setattr(window.photo_queue, "_start_batch", lambda: None)
    driver.drop(window, folder)
    driver.wait_for(lambda: sum(tile.sketch is not None for tile in window.symbols.tiles.rows) == 4)
    yield may_read
    may_read.set()


def test_photos_show_in_order_before_they_are_read_and_only_the_good_ones_stay(window, sketched):
    tiles = window.symbols.tiles
    assert tiles.names == [f"{name} (being read)" for name in "abcde"] and not tiles.ids()
    assert tiles.rows[2].sketch is None and window.symbols.advice.headline.text() == "Reading…"
    shown = tiles.viewport().grab(tiles.square_rect(0).toRect()).toImage()
    assert len(set(shown.constBits().cast("I"))) > 500
    sketched.set()
    driver.wait_for(lambda: window.session.deck.symbols)
    assert not window.session.arriving
    assert [symbol.name for symbol in window.session.deck.included] == ["a", "b", "d"]
    assert [name[0] for name in tiles.names] == ["a", "b", "d", "L", "e"]  # the copy is under "Left out"


def test_cancelling_takes_the_sketches_away(window, sketched):
    window.session.cancel()
    sketched.set()
    driver.wait_for(lambda: not window.symbols.tiles.rows)
    assert window.start.isVisible() and not window.session.deck.symbols
