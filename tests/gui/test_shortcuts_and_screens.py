"""Shortcuts, focus, small screens and the manual."""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rondelle.base.messages import Message
from rondelle.base.resources import MANUAL
from rondelle.gui.widgets import theme
from rondelle.gui.window import manual
from support import driver
from support.driver import answering, click, click_tile, settle

CONTROL = Qt.KeyboardModifier.ControlModifier


def press(window, key, keys=CONTROL):
    """Through the window, as the system sends it, so that shortcuts get their turn."""
    QTest.keyClick(window.windowHandle(), key, keys)


@pytest.mark.parametrize("name", ["gap", "title"])
def test_undo_and_export_work_from_within_a_field(opened, name, tmp_path):
    field, before = driver.setting(opened, name), opened.session.deck.settings
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "3")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert settle(opened).settings != before
    press(opened, Qt.Key.Key_Z)
    assert settle(opened).settings == before and not opened.session.undos and field.hasFocus()
    with answering(tmp_path / "a.pdf"):
        press(opened, Qt.Key.Key_E)
    settle(opened)
    assert (tmp_path / "a.pdf").exists()


def test_undo_first_takes_back_what_is_half_typed(opened):
    opened.session.change_settings(Message("Spacing"), gap=3)
    (field := driver.setting(opened, "title")).setFocus()
    QTest.keyClicks(field, "x")
    press(opened, Qt.Key.Key_Z)
    assert (field.text(), settle(opened).settings.gap) == ("", 3)


def test_a_views_shortcut_takes_the_focus_there(opened):
    driver.setting(opened, "title")
    press(opened, Qt.Key.Key_6)
    assert QApplication.focusWidget() is opened.cards.editor.canvas
    press(opened, Qt.Key.Key_1)
    assert QApplication.focusWidget() is opened.symbols.tiles


def test_no_shortcut_is_ambiguous_and_either_delete_key_removes(opened):
    keys = Counter(key.toString() for action in opened.menus.actions.values() for key in action.shortcuts())
    assert max(keys.values()) == 1
    assert QKeySequence("Ctrl+D") not in opened.menus.actions["remove"].shortcuts()
    for key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
        click_tile(opened.symbols.tiles, 0)
        press(opened, Qt.Key.Key_D)
        assert opened.session.deck.symbols[0].favourite
        press(opened, key, driver.PLAIN)
        settle(opened)
    assert len(opened.session.deck.symbols) == 11


def test_a_focused_choice_does_not_look_chosen(opened):
    def tint_in(button):
        image = button.grab().toImage()
        pixels = [image.pixelColor(x, y).name() for x in range(image.width()) for y in range(image.height())]
        return pixels.count(theme.LIGHT.chosen)

    shapes = driver.setting(opened, "shape").buttons
    shapes["square"].setFocus()
    assert shapes["square"].hasFocus() and tint_in(shapes["square"]) == 0 and tint_in(shapes["circle"]) > 100


def test_sheets_have_a_zoom_that_can_be_seen(opened):
    driver.click_step(opened, 3)
    driver.wait_for(opened.printing.sheets.tiles.isVisible)
    before, zoom = opened.printing.sheets.tiles.tile_size.width(), opened.printing.sheets.zoom
    for _ in range(3):
        click(zoom, QPoint(zoom.width() - 3, zoom.height() // 2))
    assert opened.printing.sheets.tiles.tile_size.width() > 1.5 * before


def test_f1_opens_the_manual_with_its_pictures_links_and_search(window):
    press(window, Qt.Key.Key_F1, driver.PLAIN)
    shown = window.findChild(manual.Manual)
    assert shown.isVisible() and shown.page.toPlainText().startswith("A first deck")
    assert shown.page.document().resource(2, QUrl("images/window.png")).width() > 300
    shown.page.anchorClicked.emit(QUrl("printing.md#a-print-shop"))
    assert shown.page.textCursor().block().text() == "A print shop"
    QTest.keyClicks(shown.query, "furigana")
    assert shown.page.textCursor().selectedText().lower() == "furigana"
    developers = {"architecture", "benchmarks", "contributing", "desktop-app"}
    assert {path.stem for path in MANUAL.glob("*.md")} == {*manual.PAGES, *developers}


ON_A_SMALL_SCREEN = """
import sys
from PySide6.QtCore import QRect
from rondelle.gui import application
from support import driver

def check(*buttons):
    driver.pause(100)
    for button in buttons:
        where = QRect(button.mapTo(button.window(), button.rect().topLeft()), button.size())
        assert QRect(0, 0, 683, 384 - 30).contains(where), (button.text(), where)
        assert button.visibleRegion().boundingRect().size() == button.size(), button.text()

window = application.start([])
sys.excepthook = sys.__excepthook__
window.use_language(sys.argv[2])
driver.pause(100)
assert window.screen().size().toTuple() == (683, 384)
check(window.start.choose)
driver.drop(window, sys.argv[1])
driver.wait_for(lambda: window.session.deck.symbols)
driver.settle(window)
for step in (3, 2, 1, 0):
    driver.click_step(window, step)
    check(window.bar.export, window.bar.problems)
    assert not driver.cut_off(window), driver.cut_off(window)
driver.click_tile(window.symbols.tiles, 0)
for action, name in (("edit", "ok"), ("library", "add"), ("words", "add")):
    window.menus.actions[action].trigger()
    check(getattr(driver.dialog(), name))
    driver.dialog().done(0)
window.shut_down()
"""


@pytest.mark.parametrize("language", ["en", "de"])
def test_at_200_per_cent_on_a_small_laptop_export_and_ok_are_on_the_screen(shapes, tmp_path, language):
    screen = {"name": "a", "x": 0, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96, "logicalBaseDpi": 96}
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [screen]}))
    env = {
        "QT_QPA_PLATFORM": "offscreen:configfile=screen.json",
        "QT_SCALE_FACTOR": "2",
        "XDG_DATA_HOME": str(tmp_path),
    }
    env["PYTHONPATH"] = os.pathsep.join(sys.path)
    result = subprocess.run(
        [sys.executable, "-c", ON_A_SMALL_SCREEN, shapes, language],
        cwd=tmp_path,
        env=os.environ | env,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
