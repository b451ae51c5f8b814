"""The window compares photos in the background, and says what it has not checked."""

import threading
from pathlib import Path

import pytest

from rondelle.base.messages import Message
from rondelle.deck.alike import groups
from rondelle.deck.checks.problems import Kind
from rondelle.symbols.photos import downloads, models, service
from support import driver, needs, pictures
from support.driver import answering, click, settle

pytestmark = [needs.networks, needs.people_models, pytest.mark.usefixtures("with_models")]


@pytest.fixture(scope="module")
def album(tmp_path_factory):
    return pictures.write_album(tmp_path_factory.mktemp("album"))


@pytest.fixture
def gate(monkeypatch):
    """No photo is compared until this is set."""
    gate, look_at_each = threading.Event(), service.look_at_each

    def waiting(pictures, progress):
        while not gate.wait(0.01):
            progress("comparing", 0, len(pictures))
        return look_at_each(pictures, progress)

    monkeypatch.setattr(service, "look_at_each", waiting)
    return gate


def found(window):
    deck = settle(window)
    return [[deck.by_id[id].name for id in group.ids] for group in groups.find_groups(deck)]


def entry_of(window, kind):
    settle(window)
    driver.listed_problems(window)
    entries = [*window.problems.to_check.entries, *window.problems.news.entries]
    (entry,) = [entry for entry in entries if entry.problem.kind is kind]
    return entry


def test_comparing_follows_the_cards_and_is_no_edit(window, album, gate, tmp_path):
    said = set()
    window.tracker.changed.connect(lambda: said.add(window.bar.problems.accessibleName()))
    driver.drop(window, album / "Eileen.jpg", album / "pilot.jpg", album / "cup.jpg")
    driver.wait_for(lambda: window.status.activity.text() == "Comparing photos" and window.session.is_current)
    session = window.session
    session.change_settings(Message("Title"), title="Us")
    with answering(tmp_path / "a.pdf"):
        click(window.bar.export)
    driver.wait_for(lambda: "still being checked" in window.status.currentMessage() and session.is_current)
    assert "Wait before you print" in window.printing.instructions.caution.text() and said == {"Checking…"}

    click(window.status.cancel)
    try_again, _ = entry_of(window, Kind.PHOTOS_NOT_COMPARED).buttons
    before, revision = session.deck, session.revision
    is_early = []
    window.tracker.changed.connect(lambda: is_early.append(window.tracker.is_known and not session.is_current))
    gate.set()
    click(try_again)
    assert found(window) == [["Eileen", "pilot"]] and window.tracker.is_known and not window.comparisons.problem
    assert session.deck == before and session.revision == revision and not any(is_early)

    session.undo()
    assert session.deck.descriptions and found(window) == [["Eileen", "pilot"]] and window.tracker.is_known


@needs.thing_model
def test_the_large_model_is_fetched_only_on_request(window, album, tmp_path, monkeypatch):
    at_hand, fetched = set(models.all_files()) - {models.THING_DESCRIBER.file}, []

    def fetch(files, place, progress):
        fetched.extend(files)
        at_hand.update(files)

    monkeypatch.delenv("RONDELLE_MODELS")
    monkeypatch.setattr(downloads, "folder", lambda _: Path(needs.MODELS))
    monkeypatch.setattr(downloads, "missing", lambda files, _: [file for file in files if file not in at_hand])
    monkeypatch.setattr(downloads, "fetch", fetch)
    monkeypatch.setenv("RONDELLE_CACHE", str(tmp_path / "cache"))
    driver.drop(window, album / "cat.jpg", album / "Chelsea.jpg", album / "cup.jpg")
    driver.wait_for(lambda: settle(window).cards)
    download, not_now = entry_of(window, Kind.MODEL_OFFERED).buttons
    size = f"({models.THING_DESCRIBER.file.size / 1e6:.0f} MB)"
    assert size in download.text() and size in window.menus.actions["download_model"].text()

    revision = window.session.revision
    click(not_now)
    note = entry_of(window, Kind.MODEL_OFFERED)
    assert note.problem in window.tracker.news and "not checked for the same pet" in note.message.text()
    assert not fetched and found(window) == [] and window.session.revision == revision
    click(note.buttons[0])
    assert found(window) == [["cat", "Chelsea"]] and fetched == [models.THING_DESCRIBER.file]
    assert not window.comparisons.problem and not window.menus.actions["download_model"].isEnabled()
