import shutil

import pytest

import rondelle
from rondelle.deck import edits
from rondelle.deck.file import reader, writer
from rondelle.deck.settle import settle
from support import needs
from support.editing import Editor


@needs.qt
@pytest.mark.parametrize("seed", range(5))
def test_whatever_edits_make_saves_opens_and_equals_itself(small, tmp_path, seed):
    editor, deck, seen = Editor(seed), settle(edits.remove_symbols(small, range(9, 14))), set()
    for _ in range(40):
        deck = editor.edit(deck)
        writer.save(deck, tmp_path / "a.rondelle")
        opened = reader.load(tmp_path / "a.rondelle")
        assert opened == deck
        seen.add(opened)
    assert len(seen) > 15
    assert settle(opened) == settle(deck)


@needs.posix
def test_files_whose_names_differ_only_in_spaces(shapes, tmp_path):
    for n, name in enumerate(["Anna", "Anna ", " Anna", "Anna\u200b"], 1):
        shutil.copy(shapes / f"shape {n}.png", tmp_path / f"{name}.png")
    deck = rondelle.make_deck(tmp_path, effort="quick")
    assert [symbol.name for symbol in deck.symbols] == ["Anna", "Anna (2)", "Anna (3)", "Anna (4)"]
    rondelle.save(deck, tmp_path / "a.rondelle")
    assert rondelle.load(tmp_path / "a.rondelle") == deck
