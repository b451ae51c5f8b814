import gc
import os
import subprocess
import sys

import pytest

import rondelle
from rondelle.base import blobs, files
from rondelle.base.blobs import Blob
from support import needs, pictures


def test_the_store_shrinks_as_decks_are_let_go(tmp_path):
    for seed in range(100, 107):
        pictures.photo(seed, (1600, 1200)).save(tmp_path / f"{seed}.jpg")
    gc.collect()
    before = blobs.store.size
    deck = rondelle.make_deck(tmp_path, effort="quick")
    assert blobs.store.size > before + 2 * blobs.SMALLEST_SEGMENT_BYTES
    del deck
    gc.collect()
    assert blobs.store.size <= before + 1.5 * blobs.SMALLEST_SEGMENT_BYTES  # one segment may be shared with others


def test_a_large_store_needs_few_files_and_keeps_equal_bytes_once(monkeypatch):
    monkeypatch.setattr(blobs, "store", store := blobs.Store())
    monkeypatch.setattr(blobs, "SMALLEST_SEGMENT_BYTES", 1)
    contents = [n.to_bytes(2) * 12_000 for n in range(1000)]
    kept = [Blob(content) for content in contents * 2]
    assert [blob.read() for blob in kept] == contents * 2
    assert store.size == 24_000_000 and len(store._segments) < 100
    del kept[1:]
    assert store.size == 24_000 and kept[0].read() == contents[0]


KILLED = """
import os, sys
from pathlib import Path
from rondelle.base import files
from rondelle.export.formats import folders

def contents():
    yield "card-01.png", bytes(50_000)
    if sys.argv[2] == "drawing":
        os._exit(9)

files.os.fsync = lambda _: os._exit(9)
folders.write_all(Path(sys.argv[1]), contents())
"""


@needs.posix
@pytest.mark.parametrize(("moment", "litter"), [("drawing", 0), ("writing", 1)])
def test_what_a_killed_export_leaves_goes_with_the_next(tmp_path, moment, litter):
    assert subprocess.call([sys.executable, "-c", KILLED, tmp_path, moment]) == 9
    assert len(os.listdir(tmp_path)) == litter
    files.write_file(tmp_path / "deck.pdf", b"new")
    assert os.listdir(tmp_path) == ["deck.pdf"]


def test_a_sweep_takes_old_draft_folders_but_no_draft_in_use_and_nothing_of_the_users(tmp_path):
    (tmp_path / ".rondelle-k3_x9a2b.part").mkdir()
    (tmp_path / ".rondelle-k3_x9a2b.part/card-01.png").touch()
    (tmp_path / "mine.part").touch()
    with files.atomic_write(tmp_path / "slow.pdf") as slow:
        files.write_file(tmp_path / "quick.pdf", b"quick")
        slow.write(b"slow")
    assert sorted(os.listdir(tmp_path)) == ["mine.part", "quick.pdf", "slow.pdf"]
    assert (tmp_path / "slow.pdf").read_bytes() == b"slow"
