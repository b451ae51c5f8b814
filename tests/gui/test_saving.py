"""Two windows, or a window and another program, on one deck."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

import rondelle
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.file import writer
from rondelle.gui.window.preferences import Preferences
from support import driver
from support.driver import answering, choose, settle

Button = QMessageBox.StandardButton
CHANGED = "small.rondelle has been changed by another window or program"


@pytest.fixture
def path(opened, tmp_path):
    return tmp_path / "small.rondelle"


def retitle(window, title):
    field = driver.setting(window, "title")
    field.selectAll()
    QTest.keyClicks(field, title + "\r")
    settle(window)


def save(window, *answers):
    """Returns what was asked. Any question that was not expected is cancelled, and fails the test."""
    with answering(*answers) as said:
        choose(window, "file", "save")
    finish(window)
    return said


def finish(window):
    with driver.refusing_questions():
        settle(window)


def title_in(path):
    return rondelle.load(path).settings.title


def write_elsewhere(small, path, title="Theirs"):
    rondelle.save(edits.with_settings(small, title=title), path)


def recover(window):
    with answering(Button.Yes):
        window.files.welcome([])
    driver.wait_for(lambda: window.session.deck.symbols)
    settle(window)


def test_the_second_window_to_save_is_asked(opened, path, new_window):
    second = new_window()
    driver.drop(second, path)
    driver.wait_for(lambda: second.session.deck.symbols)
    retitle(opened, "First")
    save(opened)
    retitle(second, "Second")

    (question,) = save(second, Button.Cancel)
    assert question.startswith(CHANGED) and title_in(path) == "First" and second.isWindowModified()
    save(second, Button.Save, path, Button.Yes, Button.Cancel)  # the same name again is no way round the question
    assert title_in(path) == "First"
    save(second, Button.Discard)
    assert title_in(path) == "Second" and not second.isWindowModified()

    save(opened, driver.ENTER, driver.ENTER)  # an unedited deck is as dangerous; the defaults keep both
    assert (title_in(path), title_in(path.with_stem("small (2)"))) == ("Second", "First")
    assert opened.windowTitle().startswith("small (2)")
    assert not list(path.parent.glob(".*.part"))


def test_a_touch_a_removal_and_the_windows_own_saves_raise_no_question(opened, path):
    content = path.read_bytes()
    path.unlink()
    path.write_bytes(content)
    os.utime(path, (1e9, 1e9))
    retitle(opened, "One")
    opened.menus.actions["save"].trigger()
    opened.session.change_settings(Message("Title"), title="Two")
    opened.menus.actions["save"].trigger()  # while the first is still being written
    finish(opened)
    assert title_in(path) == "Two" and not opened.isWindowModified()
    path.unlink()
    save(opened)
    assert title_in(path) == "Two"


def test_a_change_is_seen_even_if_it_comes_during_the_save_and_keeps_the_files_time(opened, path, small, monkeypatch):
    write_elsewhere(small, path.with_stem("theirs"))
    before, write_archive = path.stat(), writer.write_archive

    def overtaken(deck, file, target, progress):
        write_archive(deck, file, target, progress)
        path.write_bytes(path.with_stem("theirs").read_bytes())
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    monkeypatch.setattr(writer, "write_archive", overtaken)
    assert save(opened, Button.Cancel)[0].startswith(CHANGED) and title_in(path) == "Theirs"


def test_saving_on_the_way_out_asks_too_even_after_a_change_of_language(opened, path, small):
    retitle(opened, "Mine")
    write_elsewhere(small, path)
    earlier = opened.session
    choose(opened, "view", "language", "language_en")
    driver.wait_for(lambda: opened.session is not earlier)
    with answering(Button.Save, Button.Cancel) as said:
        opened.close()
    finish(opened)
    assert said[1].startswith(CHANGED) and opened.isVisible() and title_in(path) == "Theirs"
    with answering(Button.Save, Button.Save, path.with_stem("mine")):
        opened.close()
    driver.wait_for(lambda: not opened.isVisible())
    assert (title_in(path), title_in(path.with_stem("mine"))) == ("Theirs", "Mine")


@pytest.mark.parametrize("is_changed", [False, True])
def test_recovered_work_knows_its_file(opened, path, small, new_window, is_changed):
    retitle(opened, "Mine")
    opened.shut_down(keep_autosave=True)
    if is_changed:
        write_elsewhere(small, path)
    recover(again := new_window())
    save(again, *[Button.Cancel] * is_changed)
    assert title_in(path) == ("Theirs" if is_changed else "Mine")


def test_windows_leave_each_others_autosaves_alone(opened, path, small, new_window):
    retitle(opened, "Mine")
    opened.shut_down(keep_autosave=True)
    second, third = new_window(), new_window()
    offered_twice = []

    def look_from_the_third():
        offered_twice.extend(third.document.autosave.orphans())
        QTest.keyClick(driver.dialog(), Qt.Key.Key_Return)

    QTimer.singleShot(0, look_from_the_third)  # while the second is asking about it
    second.files.welcome([])
    driver.wait_for(lambda: second.session.deck.symbols)
    assert not offered_twice

    driver.drop(third, path)
    driver.wait_for(lambda: third.session.deck.symbols)
    retitle(third, "Third")
    third.shut_down()
    assert title_in(second.document.autosave.path) == "Mine"


ANOTHER_WINDOW = """
import sys
from pathlib import Path
from rondelle.gui.window.preferences import Preferences

preferences = Preferences(Path(sys.argv[1]))
preferences.set("units", "in")
preferences.add_recent(Path(sys.argv[2]))
preferences.add_printed(["b"], ["b"])
"""


def test_windows_add_to_each_others_settings(opened, path):
    (theirs := path.with_stem("theirs")).touch()
    opened.preferences.add_printed(["a"], ["a"])
    driver.pause(1)
    subprocess.run([sys.executable, "-c", ANOTHER_WINDOW, opened.preferences.folder, theirs], check=True)
    opened.preferences.add_printed(["c"], ["c"])
    save(opened)
    stored = Preferences(opened.preferences.folder)
    assert stored.recent == [path, theirs] and stored.units == "in"
    assert all(map(stored.find_printed_deck, "abc"))
