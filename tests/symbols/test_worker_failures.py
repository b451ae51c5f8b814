"""What the user is told when the work on a picture fails, for a reason other than a damaged file."""

import os
from functools import partial

import psutil
import pytest

import rondelle
from rondelle import RondelleError
from rondelle.base import watchdog
from rondelle.base.pool import pool
from rondelle.symbols import importer, jobs
from support import needs, pictures

BUG = "{}['oops']"
NO_MEMORY = "bytes(2**60)"


def sabotage(monkeypatch, job, script, when=lambda *arguments: True):
    """Have the workers run a script in place of those calls of a job that `when` picks."""

    def build_call(function, *arguments):
        if function is job and when(*arguments):
            return partial(exec, script, {})
        return partial(function, *arguments)

    monkeypatch.setattr(importer, "partial", build_call)


def is_third(source, *_):
    return source.file == "shape 3.png"


@pytest.mark.parametrize(
    ("script", "words"),
    [(BUG, "This is a fault in Rondelle (KeyError('oops')). The details "), ("while True: pass", "such as PNG")],
)
def test_a_bug_or_an_endless_picture_costs_only_that_picture(shapes, monkeypatch, script, words):
    importer.read([shapes])  # the others then come from the cache, well within the short limit
    monkeypatch.setattr(watchdog, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(importer, "CPU_SECONDS_PER_PICTURE", 0.5)
    sabotage(monkeypatch, jobs.read_picture, script, is_third)
    found = importer.read([shapes])
    [skipped] = found.skipped
    said = str(RondelleError(skipped.message))
    assert len(found.symbols) == 12 and said.startswith("shape 3.png was left out.") and words in said
    assert ("PNG" in said) == (script != BUG)


@pytest.mark.parametrize(
    ("script", "words"),
    [(NO_MEMORY, "“shape 3.png” .* not enough free memory"), ("import absent_codec", "library absent_codec cannot")],
)
def test_no_deck_shrinks_for_want_of_memory_or_of_a_library(shapes, monkeypatch, script, words):
    sabotage(monkeypatch, jobs.read_picture, script, is_third)
    with pytest.raises(RondelleError, match=words):
        rondelle.make_deck(shapes)


@needs.posix
def test_nor_because_its_workers_got_no_cpu_for_longer_than_the_limit(shapes, monkeypatch):
    importer.read([shapes])
    monkeypatch.setattr(watchdog, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(importer, "CPU_SECONDS_PER_PICTURE", 0.5)
    workers = [psutil.Process(pid) for pid in {pid for _, pid in pool.each([os.getpid] * 8, "reading")}]
    calls = []

    def resume_after_a_while(*_):
        calls.append(True)
        if len(calls) == 15:
            for worker in workers:
                worker.resume()

    for worker in workers:
        worker.suspend()
    try:
        found = importer.read([shapes], progress=resume_after_a_while)
    finally:
        for worker in workers:
            worker.resume()
    assert (len(found.symbols), found.skipped) == (13, [])


def test_a_failure_in_a_later_step_names_its_picture_too(shapes, monkeypatch):
    sabotage(monkeypatch, jobs.apply_ink, BUG)
    with pytest.raises(RondelleError, match=r"“shape \d+” .* fault in Rondelle"):
        rondelle.make_deck(shapes, ink="grey")

    sabotage(monkeypatch, jobs.analyse_back, BUG)
    with pytest.raises(RondelleError, match=r"“shape 3\.png” .* fault in Rondelle"):
        rondelle.make_deck(shapes, back=shapes / "shape 3.png")

    sabotage(monkeypatch, jobs.split, BUG)
    found = importer.read([shapes / "shape 3.png"], split=True)
    assert len(found.symbols) == 1 and "“shape 3”" in str(RondelleError(found.notes[0]))

    sabotage(monkeypatch, jobs.read_picture, BUG)
    with pytest.raises(RondelleError, match=r"“.+” .* fault in Rondelle"):
        importer.read(["set:Animals"])


def test_a_mark_that_shows_which_way_is_up_is_never_silently_missing(tmp_path, monkeypatch):
    pictures.write_shapes(tmp_path, 5)
    for name, top, bottom in [("Poland", "#eee", "red"), ("Indonesia", "red", "#eee")]:
        stripes = f'<path d="M0 0h90v30H0z" fill="{top}"/><path d="M0 30h90v30H0z" fill="{bottom}"/>'
        (tmp_path / f"{name}.svg").write_bytes(pictures.svg(stripes, 'viewBox="0 0 90 60"'))
    sabotage(monkeypatch, jobs.prepare_form, BUG, lambda recipe, marked: marked)
    with pytest.raises(RondelleError, match=r"“(Poland|Indonesia)” .* fault in Rondelle"):
        rondelle.make_deck(tmp_path, cutout="none")
