import gc
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageQt
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMessageBox

import rondelle
from rondelle import RondelleError
from rondelle.base import blobs, log, pdfium
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.settle import settle as settle_deck
from rondelle.export.formats.pdf import paint_deck
from rondelle.export.formats.table import FORMATS
from rondelle.export.sheets.sheet_grid import sheet_for
from rondelle.gui import system
from rondelle.symbols.library import sets
from rondelle.symbols.model import Word
from rondelle.symbols.sources.lists.table import TypedList
from support import driver, pictures
from support.driver import act, answering, click, click_tile, drag, on_card, pick, settle, tick
from support.measuring import pdf_of
from support.pictures import searched

Button = QMessageBox.StandardButton
CONTROL = Qt.KeyboardModifier.ControlModifier


def drag_largest(window, by):
    canvas = window.cards.editor.canvas
    start = max(canvas.shown.card.spots, key=lambda spot: spot.rank).placement.centre
    drag(canvas, *(on_card(canvas.mapping(), start + by(start) * share) for share in np.linspace(0, 1, 6)))


def test_from_a_folder_to_a_pdf_with_the_mouse(new_window, tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    for entry in (*sets.named("food"), searched("zebra")[0]):
        shutil.copy(entry.path, folder / f"{entry.name}.svg")
    window = new_window(effort=None)
    with answering(folder):
        click(window.start.choose)
    driver.wait_for(lambda: any(arrival.is_read for arrival in window.session.arriving))
    assert window.symbols.tiles.isVisible() and not window.session.deck.symbols  # thumbnails come as they are read
    settle(window)
    assert window.symbols.advice.headline.text() == "58 pictures make 57 cards"

    tiles = window.symbols.tiles
    click_tile(tiles, tiles.row_of(window.session.deck.symbols[57].id))
    act(window, "remove")
    settle(window)
    tick(window.symbols.advice.trim)
    trimmed = settle(window)
    assert window.bar.summary.text() == "55 cards on 10 sheets"
    assert window.bar.problems.text() == "Nothing to check"
    with answering(tmp_path / "first"):
        click(window.bar.export)
    settle(window)
    (folder / "zebra.svg").unlink()
    assert (tmp_path / "first.pdf").read_bytes() == pdf_of(rondelle.make_deck(folder, cards=55))

    driver.click_step(window, 1)
    click_tile(window.cards.overview.tiles, 0)
    QTest.mouseDClick(window.cards.overview.tiles.viewport(), driver.LEFT, pos=QPoint(60, 60))
    drag_largest(window, lambda start: -start)
    edited = settle(window)
    assert [a == b for a, b in zip(edited.dealt, trimmed.dealt)] == [False] + [True] * 56
    act(window, "undo")
    assert settle(window) == trimmed
    act(window, "redo")
    with answering(tmp_path / "party"):
        act(window, "save")
    assert settle(window) == edited and not window.isWindowModified()

    shutil.rmtree(folder)
    again = new_window()
    click(next(button for button in again.start.findChildren(QAbstractButton) if button.text() == "party"))
    driver.wait_for(lambda: again.session.deck.symbols)
    assert settle(again) == edited
    with answering(tmp_path / "second.pdf"):
        click(again.bar.export)
    driver.finish_painting(again)

    again.cards.overview.tiles.image(0, 400)
    driver.wait_for(lambda: again.cards.overview.tiles.image(0, 400))
    preview = ImageQt.fromqimage(again.cards.overview.tiles.image(0, 400)).convert("RGBA")
    slot, half = sheet_for(edited.settings).slots[0], 85 * 1.01 / 2
    page = pdfium.render((tmp_path / "second.pdf").read_bytes(), dpi=254)
    printed = page.resize(
        (400, 400), box=tuple(10 * v for v in (slot.x - half, slot.y - half, slot.x + half, slot.y + half))
    )
    preview = Image.alpha_composite(Image.new("RGBA", preview.size, "white"), preview)
    difference = abs(np.asarray(preview.reduce(4), int) - np.asarray(printed.reduce(4)))
    assert difference.mean() < 1.5 and difference.max() < 60


def test_selections_light_up_cards_and_matches_and_cards_can_be_dropped(opened):
    deck = opened.session.deck
    click_tile(opened.symbols.tiles, 2)
    assert not opened.cards.overview.tiles.highlighted
    act(opened, "its_cards")
    assert opened.cards.overview.tiles.highlighted == [deck.symbols[2].id]
    click_tile(opened.cards.overview.tiles, 1)
    click_tile(opened.cards.overview.tiles, 4, CONTROL)
    (match,) = set(deck.cards[1]) & set(deck.cards[4])
    assert opened.cards.overview.hint.text() == f"Their match: {match}"
    click(opened.cards.overview.drop)
    assert settle(opened).cards == tuple(card for n, card in enumerate(deck.cards) if n not in (1, 4))
    assert opened.cards.overview.tiles.numbers[:6] == [1, 0, 2, 3, 0, 4]


def test_turning_resizing_pinning_and_shuffling_one_card(opened):
    act(opened, "one_card")
    canvas = opened.cards.editor.canvas
    drag_largest(opened, lambda start: 0)
    assert not opened.session.undos
    before = canvas.selected_placement()
    knob = complex(*canvas.mapping().inverted()[0].map(canvas.handle_position()).toTuple()) - before.centre
    drag(canvas, canvas.handle_position().toPoint(), on_card(canvas.mapping(), before.centre + 0.7j * knob))
    settle(opened)
    after = canvas.selected_placement()
    assert (after.scale / before.scale, (after.angle - before.angle) % 360) == pytest.approx((0.7, 90), rel=0.03)
    QTest.keyClick(canvas, Qt.Key.Key_Minus)
    settle(opened)
    click(opened.cards.editor.pin)
    pinned, others = settle(opened) and canvas.selected_placement(), canvas.shown.card.spots
    click(opened.cards.editor.shuffle)
    settle(opened)
    assert canvas.selected_placement() == pytest.approx(pinned, abs=0.01) and canvas.shown.card.spots != others
    assert pinned.scale < after.scale and len(opened.session.undos) == 4


def test_quick_changes_are_one_step_and_leave_no_stale_preview(opened, small):
    gap = driver.setting(opened, "gap")
    act(opened, "mm")
    for _ in range(5):
        QTest.keyClick(gap, Qt.Key.Key_Up)
        driver.pause(130)
    assert settle(opened) == opened.session.preview.deck == settle_deck(edits.with_settings(small, gap=4.5))
    act(opened, "in")
    assert gap.text() == "0.177 in"
    act(opened, "undo")
    assert settle(opened) == small and not opened.isWindowModified()


def test_one_click_tops_up_and_the_library_can_be_searched(opened):
    pick(driver.setting(opened, "order"), "Junior 30")
    driver.click_step(opened, 0)
    assert not settle(opened).cards and opened.symbols.advice.top_up.text().strip() == "Add 18 from the library"
    driver.choose_from(opened.symbols.advice.top_up, "A bit of everything")
    assert len(settle(opened).cards) == 30
    act(opened, "library")
    dialog = driver.dialog()
    QTest.keyClicks(dialog.query, "sloth")
    click(dialog.found.viewport(), dialog.found.visualItemRect(dialog.found.item(0)).center())
    click(dialog.add)
    assert settle(opened).symbols[-1].name == "sloth"


def test_a_times_table_deck_is_typed_saved_and_reopened(window, tmp_path):
    click(window.start.words)
    dialog = driver.dialog()
    dialog.words.setPlainText("\n".join(f"7 x {n}" for n in range(1, 13)) + "\n<b>&")
    dialog.partners.setPlainText("\n".join(str(7 * n) for n in range(1, 13)))
    click(dialog.add)
    deck = settle(window)
    assert len(deck.cards) == 13 and deck.symbols[7].label == "7 x 8 / 56"
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in window.cards.findChildren(QLabel))
    assert "&lt;b&gt;&amp;" in window.symbols.tiles.items.item(12).toolTip()
    with answering(Button.Save, tmp_path / "sevens") as said:
        window.close()
    driver.wait_for(lambda: not window.isVisible())
    assert said == ["Save the changes to “My deck”?"] and rondelle.load(tmp_path / "sevens.rondelle") == deck


def test_a_picture_to_word_deck(opened):
    pick(driver.setting(opened, "names"), "picture to word")
    settle(opened)
    opened.symbols.tiles.select_rows([0])
    act(opened, "edit")
    editor = driver.dialog()
    editor.page.words.name.selectAll()
    QTest.keyClicks(editor.page.words.name, "nuage")
    editor.accept()
    deck = settle(opened)
    assert [form.recipe for form in deck.symbols[0].forms] == [*deck.symbols[0].pictures, Word("nuage")]
    act(opened, "save")
    settle(opened)
    assert rondelle.load(opened.session.file.path) == deck


def test_a_pasted_photo_is_cropped_lassoed_and_erased(opened):
    QApplication.clipboard().setImage(QImage.fromData(pictures.encoded(pictures.photo(1), "PNG")))
    act(opened, "paste")
    before = settle(opened)
    assert before.symbols[13].name.startswith("IMG_") and not before.symbols[13].is_named
    opened.symbols.tiles.select_ids([before.symbols[13].id])
    act(opened, "edit")
    editor = driver.dialog()
    canvas = editor.page.canvas
    driver.wait_for(lambda: canvas.crop)

    def at(*spots):
        area = canvas.area()
        return [QPoint(int(area.left() + x * area.width()), int(area.top() + y * area.height())) for x, y in spots]

    editor.page.outline.zoom.setValue(250)
    start = canvas.crop
    drag(canvas, *at((0.5, 0.5), (0.6, 0.55)))
    assert canvas.crop == pytest.approx((start.x + 0.1, start.y + 0.05, 0.4), abs=0.01)
    click(editor.page.toolbar.tools.buttons["lasso"])
    click(editor.page.toolbar.lasso_modes.buttons["only"])
    click(editor.page.toolbar.whole)
    drag(canvas, *at((0.1, 0.1), (0.9, 0.1), (0.5, 0.9)))
    click(editor.page.toolbar.tools.buttons["erase"])
    drag(canvas, *at((0.4, 0.3), (0.6, 0.3)))
    driver.wait_for(lambda: editor.page.after.form.recipe.treatment == canvas.treatment)
    assert not canvas.treatment.strokes[-1].is_lasso
    previewed = editor.page.after.form
    editor.accept()
    assert settle(opened).symbols[13].forms == (previewed,) and previewed.cutout == "none"
    act(opened, "undo")
    assert settle(opened) == before
    QApplication.clipboard().clear()


def test_sheets_show_the_real_pdf(opened):
    opened.session.change_settings(Message("Backs"), back="dots")
    act(opened, "tab_3")
    driver.wait_for(lambda: opened.printing.sheets.tiles.shown.deck is settle(opened))
    assert (
        opened.printing.sheets.tiles.shown.pdf == paint_deck(opened.session.deck)
        and opened.printing.sheets.tiles.items.rowCount() == 6
    )


def test_playing(opened):
    act(opened, "play")
    play = opened.cards.play
    for wanted in (False, True):
        spot = next(spot for spot in play.table.cards[1].card.spots if (spot.symbol in play.match()) == wanted)
        click(play.table, on_card(play.table.mapping(1), spot.placement.centre))
        assert play.score == wanted
    assert play.status.text().startswith("Found: 1") and "60" not in play.status.text()


def test_failures_show_a_message_and_keep_the_deck(opened, small, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "torn.rondelle").write_bytes(b"PK")
    with answering(Button.Ok, Button.Ok, Button.Ok) as said:
        driver.drop(opened, tmp_path / "empty")
        settle(opened)
        driver.drop(opened, tmp_path / "torn.rondelle")
        settle(opened)
        opened.session.tasks.start(lambda task: 1 / 0, print)
    assert [word in " ".join(said) for word in ("no pictures", "torn.rondelle is damaged", "unexpected")] == [True] * 3
    assert settle(opened) == small


def test_a_word_that_sits_out_has_a_tile_and_an_editor(opened):
    opened.files.take([TypedList("six")])
    driver.wait_for(lambda: len(settle(opened).symbols) == 14)
    tiles = opened.symbols.tiles
    click_tile(tiles, 14)  # after the heading of those that sit out
    inside = tiles.square_rect(14).toRect().adjusted(22, 22, -22, -22)
    assert not opened.session.deck.symbols[13].forms
    assert np.ptp(ImageQt.fromqpixmap(tiles.viewport().grab(inside)).convert("L")) > 40
    act(opened, "edit")
    driver.wait_for(lambda: driver.dialog().page.after.form)
    driver.dialog().reject()


def test_help_shows_the_log_with_a_workers_error(opened, tmp_path):
    log.start()
    (tmp_path / "torn.jpg").write_bytes(pictures.encoded(pictures.photo(0), "JPEG")[:5000])
    with answering(Button.Ok):
        driver.drop(opened, tmp_path / "torn.jpg")
    act(opened, "log")
    shown = driver.dialog().text.toPlainText()
    assert "torn.jpg" in shown and "truncated" in shown
    driver.dialog().accept()


def test_every_format_has_an_action_and_no_two_actions_share_a_shortcut(opened):
    assert {format.name for format in FORMATS} - set(opened.menus.actions) == {"rondelle"}  # which is Save
    keys = [key.toString() for action in opened.menus.actions.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 20
    QTest.keyClick(opened, Qt.Key.Key_4, CONTROL)
    assert opened.printing.isVisible()


def test_a_closed_deck_gives_back_its_room_on_disk(window, tmp_path):
    for seed in range(200, 207):
        pictures.photo(seed, (1600, 1200)).save(tmp_path / f"{seed}.jpg")
    gc.collect()
    before = blobs.store.size
    window.files.take([tmp_path])
    driver.wait_for(lambda: settle(window).cards)
    driver.finish_painting(window)
    assert blobs.store.size > before + 2 * blobs.SMALLEST_SEGMENT_BYTES
    with answering(Button.Discard):
        act(window, "new")
    driver.finish_painting(window)
    gc.collect()
    assert blobs.store.size <= before + 1.5 * blobs.SMALLEST_SEGMENT_BYTES


def test_cancelling_returns_to_the_deck_as_it_was(opened, small):
    opened.session.change_settings(Message("Effort"), effort="best")
    driver.wait_for(opened.status.cancel.isVisible)
    click(opened.status.cancel)
    assert settle(opened) == small
    with answering(Button.Cancel):
        opened.session.change_settings(Message("Title"), title="x")
        opened.close()
    assert opened.isVisible()


KILLED = """
import os, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from rondelle.base import files
from rondelle.gui.window.preferences import Preferences
from rondelle.gui.window.main_window import Window
from support import driver

folder, action = Path(sys.argv[1]), sys.argv[2]
application = QApplication([])
window = Window(Preferences(folder / "memory"))
window.files.take([folder / "small.rondelle"])
driver.wait_for(lambda: window.session.deck.symbols)
from rondelle.base.messages import Message
window.session.change_settings(Message("Title"), title="Unsaved work")
driver.wait_for(window.document.autosave.path.exists)
files.os.fsync = lambda _: os._exit(9)  # with the new file half on disk
window.dialogs.save_target = lambda *_: folder / "small.pdf"
window.menus.actions[action].trigger()
application.exec()
"""


@pytest.mark.parametrize("action", ["save", "pdf"])
def test_after_a_crash_the_files_are_whole_and_the_work_is_offered(new_window, small, tmp_path, action, pytestconfig):
    rondelle.save(small, tmp_path / "small.rondelle")
    (tmp_path / "small.pdf").write_bytes(b"earlier")
    assert subprocess.call([sys.executable, "-c", KILLED, tmp_path, action], cwd=pytestconfig.rootpath / "tests") == 9
    assert rondelle.load(tmp_path / "small.rondelle") == small and (tmp_path / "small.pdf").read_bytes() == b"earlier"
    window = new_window()
    with answering(Button.Yes):
        window.files.welcome([])
    driver.wait_for(lambda: window.session.deck.symbols)
    assert settle(window) == edits.with_settings(small, title="Unsaved work") and window.isWindowModified()
    assert not list(new_window().document.autosave.orphans())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux may lack them")
def test_a_missing_library_is_named_and_nothing_is_run(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(system, "_can_load", lambda library: "cursor" not in library)
    monkeypatch.setattr(subprocess, "Popen", None)
    with pytest.raises(RondelleError, match=r"needs libxcb-cursor.so.0, which .* package manager") as refusal:
        system.require_qt()
    assert "sudo" not in str(refusal.value)


def test_sources_that_macos_sends_again_as_events_are_added_once(shapes, tmp_path):
    script = """
import os, sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from rondelle.gui import application
from rondelle.gui.window import files, preferences
application.data_folder = lambda: preferences.Path(sys.argv[1])
files.Files.take = lambda self, sources, **options: print(*map(os.path.basename, sources))
first, second = sorted(os.listdir())[:2]
window = application.start([first])
for name in (first, second):
    QApplication.postEvent(QApplication.instance(), QFileOpenEvent(os.path.abspath(name)))
QApplication.processEvents()
window.shut_down()
"""
    taken = subprocess.check_output([sys.executable, "-c", script, tmp_path], cwd=shapes, text=True).splitlines()
    assert sorted(taken) == sorted(path.name for path in shapes.iterdir())[:2]
