"""No output replaces a file that was read to make it."""

import os
import shutil

import pytest

import rondelle
from rondelle.base.resources import TEMPLATES
from support import needs, pictures
from support.commands import run
from support.fuzzing import zipped


@pytest.fixture
def folder(shapes, tmp_path, monkeypatch):
    """The current folder, with pictures in `pics`, one of them a PDF."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(shapes, "pics")
    pictures.on_white(shapes / "shape 1.png").convert("RGB").save("pics/anna.pdf")
    shutil.copy("pics/anna.pdf", "logo.pdf")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_refused(folder, *arguments, target):
    before = contents(folder)
    said = run("make", *arguments, "-o", "first.csv", "-o", target, status=1).stderr
    assert "is one of the sources. Choose another name" in said
    assert contents(folder) == before


def test_a_picture_in_a_folder_and_the_back(folder):
    assert_refused(folder, "pics", target="pics/anna.pdf")
    assert_refused(folder, "pics", target=folder / "pics" / ".." / "pics" / "anna.pdf")
    assert_refused(folder, "pics", "--back", "logo.pdf", target="logo.pdf")


def test_a_list_and_the_pictures_that_it_names(folder):
    (folder / "words.csv").write_text("cat,logo.pdf\ndog,chien\nowl,hibou")
    assert_refused(folder, "words.csv", target="words.csv")
    assert_refused(folder, "words.csv", target="logo.pdf")


def test_a_pdf_that_was_left_out(folder):
    (folder / "pics" / "locked.pdf").write_bytes(b"%PDF-1.7 and no more")
    assert_refused(folder, "pics", target="pics/locked.pdf")


@needs.posix
def test_a_link_to_any_kind_of_source(folder):
    (folder / "pics.zip").write_bytes(zipped({"a.png": (folder / "pics" / "shape 1.png").read_bytes()}))
    shutil.copy(TEMPLATES / "a4.toml", "paper.toml")
    for name in ("pics.zip", "paper.toml"):
        os.symlink(name, f"{name}.json")
        assert_refused(folder, "pics.zip", "--paper", "paper.toml", target=f"{name}.json")


@needs.ghostscript
def test_a_press_profile(folder):
    shutil.copy(needs.PRESS_PROFILE, "press.pdf")
    assert_refused(folder, "set:sea", "--press", "press.pdf", target="press.pdf")


def test_the_python_functions(folder):
    before = contents(folder)
    deck = rondelle.make_deck("pics", order=1, effort="quick")
    for target, options in (("pics/anna.pdf", {}), ("logo.pdf", {"back": "logo.pdf"})):
        with pytest.raises(rondelle.RondelleError, match="one of the sources"):
            rondelle.export_pdf(deck, target, **options)
    assert contents(folder) == before


def test_rondelles_own_outputs_can_be_written_again(folder):
    outputs = ("-o", "pics/deck.pdf", "-o", "pics/deck.rondelle", "-o", "pics/deck.csv")
    run("make", "pics", "--order", 1, *outputs)
    assert "It is a deck that Rondelle made" in run("make", "pics", "--order", 1, *outputs).stderr
    run("check", "pics/deck.csv")
    run("make", "pics/deck.rondelle", "--title", "Again", *outputs)
    assert rondelle.load("pics/deck.rondelle").settings.title == "Again"
