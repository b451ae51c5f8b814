"""The tiles of photos that are still being read."""

import shutil
import threading

import pytest

from rondelle.deck import sample
from rondelle.symbols import importer
from rondelle.symbols.model import Symbol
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


@pytest.fixture
def sampled(window, tmp_path, monkeypatch):
    """Drop 21 photos, and hold up the reading after five until the event is set."""
    (folder := tmp_path / "photos").mkdir()
    for seed in range(21):
        pictures.photo(seed, (400, 300)).save(folder / f"{seed}.jpg")
    may_go_on, read_pictures = threading.Event(), importer._read_pictures

    def read_in_two_parts(pending, *arguments):
        read_pictures(pending[:5], *arguments)
        may_go_on.wait()
        read_pictures(pending[5:], *arguments)

    monkeypatch.setattr(importer, "_read_pictures", read_in_two_parts)
    monkeypatch.setattr(window.photo_queue, "_start_batch", lambda: None)
    driver.drop(window, folder)
    driver.wait_for(lambda: window.symbols.card.image)
    yield may_go_on
    may_go_on.set()


def test_a_sample_card_shows_the_first_photos_until_the_deck_has_cards(window, sampled):
    live = window.symbols.card
    assert live.isVisible() and len(live.card().spots) == 5 and not window.session.deck.symbols
    assert len(set(live.image.constBits().cast("I"))) > 2000
    sampled.set()
    driver.wait_for(lambda: not live.isVisible() or not live.sample)
    assert live.isVisible()
    deck = driver.settle(window)
    assert live.card() in deck.kept


def test_cancelling_takes_the_sample_away(window, sampled):
    window.session.cancel()
    sampled.set()
    driver.wait_for(lambda: not window.session.tasks.running)
    assert window.symbols.card.card() is None and window.symbols.card.image is None


def test_there_is_no_sample_of_art_or_of_photos_that_are_nearly_all_read(small, tmp_path):
    pictures.photo(0, (400, 300)).save(tmp_path / "a.jpg")
    [photo] = importer.read([tmp_path]).symbols
    unread = [Symbol("next", ())] * sample.FEWEST_UNREAD
    assert sample.choose_photos([photo] * 5 + unread) == [photo] * 5
    assert not sample.choose_photos([photo] * 4 + unread + unread[:1])
    assert not sample.choose_photos([photo] * 6 + unread[1:])
    assert not sample.choose_photos([*small.symbols[:5], *unread])
