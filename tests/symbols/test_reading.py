import itertools
import os
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import rondelle
from rondelle import RondelleError
from rondelle.base import cache
from rondelle.base.errors import Cancelled
from rondelle.base.messages import in_english
from rondelle.base.pool import pool
from rondelle.base.resources import TEMPLATES
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.similarity import thumbnails
from rondelle.symbols.sources import picture_search
from rondelle.symbols.sources.collect import Pasted
from support import commands, pictures
from support.pictures import searched


def names(*sources, **options):
    return [symbol.name for symbol in importer.read(sources, **options).symbols]


def test_folders_subfolders_zips_and_natural_order(tmp_path, shapes):
    (tmp_path / "in/more").mkdir(parents=True)
    files = ["10.png", "2.PNG", "Émile.png", "zoë", "猫.png", "more/deep.png", "._10.png", ".hidden.png"]
    for n, name in enumerate(files):
        shutil.copy(shapes / f"shape {n + 1}.png", tmp_path / "in" / name)
    (tmp_path / "in/notes.txt").write_text("not a picture")
    assert names(tmp_path / "in") == ["2", "10", "Émile", "zoë", "猫"]
    archive = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "in")
    assert names(archive) == names(tmp_path / "in", subfolders=True) == ["2", "10", "Émile", "deep", "zoë", "猫"]


def test_broken_files_and_a_duplicate_are_named_and_the_rest_go_on(tmp_path, shapes):
    folder = shutil.copytree(shapes, tmp_path / "in")
    reasons = pictures.write_broken(folder)
    Image.open(folder / "shape 2.png").resize((230, 230)).save(folder / "copy.webp", quality=80)
    deck = rondelle.make_deck(folder, effort="quick")
    assert {name for card in deck.cards for name in card} == {f"shape {n}" for n in range(1, 14)}
    assert len(deck.cards) == 13
    for name, word in (reasons | {"copy.webp": "duplicate"}).items():
        assert any(name in warning and word in warning for warning in deck.warnings), name


def test_copies_are_found_but_near_relations_are_not():
    def clock(hour, colour="#3060c0"):
        image = Image.new("RGBA", (400, 400))
        ImageDraw.Draw(image).circle((200, 200), 190, colour)
        ImageDraw.Draw(image).line(
            (200, 200, 200 + 110 * np.sin(hour / 1.91), 200 - 110 * np.cos(hour / 1.91)), "white", 12
        )
        return thumbnails.thumbnail_of(image)

    assert not thumbnails.is_copy(clock(3), clock(4))
    assert not thumbnails.is_copy(clock(3), clock(3, "#3075c0"))
    photo = pictures.photo(5, (1600, 1200))
    sources = [pictures.encoded(photo, "PNG"), pictures.encoded(photo.resize((500, 375)), "JPEG", quality=50)]
    a, b = importer.read([Pasted("p", content) for content in sources]).symbols
    assert thumbnails.is_copy(a.forms[0].thumbnail, b.forms[0].thumbnail)


def test_balls_that_differ_only_in_their_number_are_not_copies():
    def ball(number):
        image = Image.new("RGBA", (400, 400))
        ImageDraw.Draw(image).circle((200, 200), 190, "gold")
        ImageDraw.Draw(image).text((200, 200), str(number), "black", anchor="mm", font_size=90)
        return thumbnails.thumbnail_of(image)

    assert not any(thumbnails.is_copy(a, b) for a, b in itertools.combinations(map(ball, (13, 15, 16, 18, 19)), 2))


def test_a_relative_path_is_found_after_a_change_of_folder(shapes, monkeypatch):
    list(pool.each([tuple] * 4, "reading"))  # so that the workers start in the old folder
    monkeypatch.chdir(shapes.parent)
    assert len(names(shapes.name)) == 13


def test_too_few_symbols_is_told_with_why(tmp_path):
    pictures.write_broken(tmp_path)
    with pytest.raises(RondelleError, match=r"(?s)Too few.*empty\.png was left out"):
        rondelle.make_deck(tmp_path)


def test_limits_are_refused_before_any_picture_is_read(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for n in range(picture_search.MOST_SYMBOLS + 1):
            archive.writestr(f"{n}.png", "x")
    with pytest.raises(RondelleError, match="limit of 2000 pictures"):
        names(tmp_path / "many.zip")
    monkeypatch.setattr(picture_search, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(RondelleError, match="unpacks to more"):
        names(tmp_path / "many.zip")


def test_pictures_that_vanish_while_loading_cost_only_themselves(tmp_path, shapes):
    folder = shutil.copytree(shapes, tmp_path / "in")
    found = importer.read([folder], progress=lambda *_: (folder / "shape 9.png").unlink(missing_ok=True))
    assert len(found.symbols) == 12 and "was not found" in in_english(found.skipped[0].reason)


def test_reading_can_be_cancelled(shapes):
    seen = []

    def stop_after_the_first(stage, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        importer.read([shapes], progress=stop_after_the_first, on_arrival=seen.append)
    assert 0 < sum(arrival.is_read for arrival in seen) < 13


def test_a_damaged_or_unwritable_cache_only_costs_time(tmp_path, shapes, monkeypatch):
    monkeypatch.setenv("RONDELLE_CACHE", str(tmp_path / "cache"))
    first = importer.read([shapes]).symbols
    entries = list((tmp_path / "cache").iterdir())
    assert len(entries) == 13 and importer.read([shapes]).symbols == first
    for n, entry in enumerate(entries):
        entry.write_bytes(entry.read_bytes()[: 50 * n])
    assert importer.read([shapes]).symbols == first
    monkeypatch.setenv("RONDELLE_CACHE", str(entries[0] / "not a folder"))
    assert importer.read([shapes]).symbols == first


def test_the_cache_is_used_and_bounded_and_removes_only_its_own(tmp_path):
    (tmp_path / "mine.txt").write_bytes(bytes(9000))
    for n in range(10):
        cache.get_or_compute(tmp_path, (n,), lambda: bytes(1000))
    assert cache.get_or_compute(tmp_path, (3,), lambda: b"computed again") == bytes(1000)
    cache.prune(tmp_path, 3.5 * cache.LEAST_BYTES)
    assert len(list(tmp_path.iterdir())) == 4 and (tmp_path / "mine.txt").exists()


def test_the_cache_follows_the_code_that_prepares_pictures(tmp_path, shapes):
    package = shutil.copytree(Path(rondelle.__file__).parent, tmp_path / "app" / "rondelle")
    environment = {"PYTHONPATH": str(package.parent), "RONDELLE_CACHE": str(tmp_path / "cache")}

    def entries_after_changing(module):
        with (package / module).open("a") as source:
            source.write("CHANGED = True\n")
        commands.launch("symbols", shapes / "shape 1.png", env=environment)
        return len(os.listdir(tmp_path / "cache"))

    shutil.copytree(TEMPLATES, tmp_path / "templates")
    modules = ("cli/main.py", "gui/session.py", "symbols/pictures/background.py", "base/geometry.py")
    assert list(map(entries_after_changing, modules)) == [1, 1, 2, 3]


def test_the_library_is_distinct_searchable_and_fills_order_13():
    symbols = importer.read(["set:Everything"]).symbols
    assert len({symbol.name for symbol in symbols}) == len(symbols) == len(sets.named("everything")) >= 183
    assert not list(thumbnails.alike_pairs([symbol.forms[0].thumbnail for symbol in symbols]))
    assert {len(entries) for name, entries in sets.pictured().items() if name != "everything"} == {13, 21, 31, 57}
    assert [searched(query)[0].key for query in ("cat", "Lady beetle", "sloth")] == ["🐈", "🐞", "🦥"]
