import threading

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from rondelle.base.messages import Message
from rondelle.deck.alike import photo_descriptions
from rondelle.symbols.photos import downloads, models, service
from support import driver, needs, pictures
from support.driver import answering, click, drag, pick, settle
from support.measuring import pdf_of

pytestmark = [needs.networks, pytest.mark.usefixtures("with_models")]
Button = QMessageBox.StandardButton


@pytest.fixture(autouse=True)
def without_comparing(monkeypatch):
    """It would take time, and move the astronaut's tiles together. It is tested in test_comparing.py."""
    monkeypatch.setattr(photo_descriptions, "photos_of", lambda _: [])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    for n, photo in enumerate(
        (pictures.real("astronaut"), pictures.real("coffee"), pictures.real("chelsea"), pictures.group()), 1
    ):
        photo.save(folder / f"IMG_000{n}.jpg", quality=92)
    return folder


@pytest.fixture
def family(window, folder):
    driver.drop(window, folder)
    driver.wait_for(lambda: settle(window).cards)
    return window


@pytest.fixture
def gate(monkeypatch):
    """No photo is cut until this is set."""
    gate, forms = threading.Event(), service.cut_out_each

    def waiting(pictures, progress):
        while not gate.wait(0.01):
            progress("cutting", 0, len(pictures))
        return forms(pictures, progress)

    monkeypatch.setattr(service, "cut_out_each", waiting)
    return gate


def cutouts(window):
    return [symbol.forms[0].cutout for symbol in window.session.deck.symbols]


def editor_of(window, id):
    window.symbols.tiles.select_ids([id])
    window.menus.actions["edit"].trigger()
    editor = driver.dialog()
    driver.wait_for(lambda: not editor.page.canvas.image.isNull())
    return editor


def at(canvas, *points):
    area = canvas.area()
    return [QPoint(round(area.left() + x * area.width()), round(area.top() + y * area.height())) for x, y in points]


def shown(editor):
    driver.wait_for(lambda: editor.page.after.form.recipe.treatment == editor.page.canvas.treatment)
    return editor.page.after.form


def test_cards_come_at_once_and_cut_outs_follow_without_undoing_an_edit(window, folder, gate):
    driver.drop(window, folder)
    driver.wait_for(lambda: window.session.is_current and window.session.deck.cards)
    assert cutouts(window) == ["circle"] * 4
    window.symbols.tiles.select_ids([2])
    window.menus.actions["outline_none"].trigger()
    gate.set()
    settle(window)
    assert cutouts(window) == ["head", "none", "circle", "bust"] and len(window.session.undos) == 2
    assert window.symbols.tiles.items.item(2).text() == "IMG_0003 (to check)"
    assert window.symbols.tiles.selected_ids() == [2]
    window.session.undo()
    settle(window)
    assert cutouts(window) == ["head", "subject", "circle", "bust"]


def test_cancelling_the_cutting_undoes_nothing_and_an_export_waits_for_it(window, folder, gate, tmp_path):
    driver.drop(window, folder)
    driver.wait_for(lambda: window.status.activity.text() == "Cutting out photos" and window.status.cancel.isVisible())
    click(window.status.cancel)
    framed = settle(window)
    assert cutouts(window) == ["circle"] * 4
    gate.set()
    with answering(tmp_path / "a.pdf"):
        click(window.bar.export)
    settle(window)
    assert (tmp_path / "a.pdf").read_bytes() == pdf_of(framed)


def test_without_models_it_says_so_once_and_takes_them_from_a_folder(window, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("RONDELLE_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("RONDELLE_CACHE", str(tmp_path / "cache"))
    driver.drop(window, *sorted(folder.iterdir())[:3])
    driver.wait_for(lambda: settle(window).cards)
    window.session.change_settings(Message("Title"), title="Us")
    assert len(settle(window).notes) == 1
    driver.drop(window, sorted(folder.iterdir())[3])
    driver.wait_for(lambda: len(settle(window).symbols) == 4)
    assert sum("Photos are framed" in entry.message.text() for entry in driver.listed_problems(window)) == 1
    with answering(needs.MODELS):
        window.menus.actions["models"].trigger()
    driver.wait_for(lambda: not settle(window).notes)
    assert cutouts(window)[0] == "head" and not downloads.missing(models.files_to_cut_out(), tmp_path / "models")


def test_one_control_frames_them_all_and_later_photos_follow(family, tmp_path):
    click(family.symbols.photos.fold.button)
    driver.pause(1)
    pick(family.symbols.photos.outlines, "hexagons")
    pictures.photo(3, (300, 200)).save(tmp_path / "more.jpg")
    driver.drop(family, tmp_path / "more.jpg")
    driver.wait_for(lambda: len(settle(family).symbols) == 5)
    assert cutouts(family) == ["hexagon"] * 5
    pick(family.symbols.photos.outlines, "Cut out")
    assert settle(family).symbols[0].forms[0].cutout == "head"


def test_naming_is_type_enter_next_and_the_doubtful_come_first(family):
    assert [symbol.name for symbol in family.session.deck.symbols if symbol.is_doubtful] == ["IMG_0003"]
    click(family.symbols.photos.look_over)
    editor = driver.dialog()
    for name in ("Chelsea", "Eileen", "", "Twins"):
        QTest.keyClicks(editor.focusWidget(), name + "\r")
    assert not QApplication.activeModalWidget()
    symbols = settle(family).symbols
    assert [symbol.printed_label for symbol in symbols] == ["Eileen", "", "Chelsea", "Twins"]
    assert not any(symbol.is_doubtful for symbol in symbols)


def test_a_review_leaves_a_photo_out_and_resumes_with_what_was_passed_by(family):
    click(family.symbols.photos.look_over)
    editor = driver.dialog()
    click(editor.next)
    click(editor.leave_out)
    click(editor.ok)
    symbols = settle(family).symbols
    assert symbols[2].is_doubtful and not symbols[0].included
    click(family.symbols.photos.look_over)
    editor = driver.dialog()
    assert editor.page.draft.symbol.id == 2
    click(editor.approve)
    assert editor.page.draft.symbol.id == 3
    click(editor.cancel)


def test_head_subject_and_frame_are_one_click_and_escape_asks_first(family):
    editor = editor_of(family, 1)
    for mode in ("subject", "circle", "head", "subject"):
        click(editor.page.outline.modes.buttons[mode])
        assert shown(editor).cutout == mode
    with answering(Button.Cancel, Button.Save) as said:
        QTest.keyClick(editor, Qt.Key.Key_Escape)
        assert editor.isVisible()
        QTest.keyClick(editor, Qt.Key.Key_Escape)
    assert said == ["Keep the changes to “IMG_0001”?"] * 2 and settle(family).symbols[0].forms[0].cutout == "subject"
    QTest.keyClick(editor_of(family, 1), Qt.Key.Key_Escape)
    assert not QApplication.activeModalWidget()


def test_zooming_at_the_pointer_panning_and_brushing(family):
    editor = editor_of(family, 2)
    canvas = editor.page.canvas
    (pointer,), width = at(canvas, (0.3, 0.7)), canvas.area().width()
    wheel = QWheelEvent(
        QPointF(pointer),
        QPointF(),
        QPoint(),
        QPoint(0, 360),
        Qt.MouseButton.NoButton,
        driver.PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(canvas, wheel)
    assert canvas.area().width() > 1.9 * width and (at(canvas, (0.3, 0.7))[0] - pointer).manhattanLength() <= 2
    drag(canvas, pointer, pointer + QPoint(40, -30))
    assert (at(canvas, (0.3, 0.7))[0] - pointer - QPoint(40, -30)).manhattanLength() <= 2

    def is_dimmed():
        shown(editor)
        return (
            canvas.overlay.pixelColor(int(0.3 * canvas.overlay.width()), int(0.7 * canvas.overlay.height())).alpha()
            > 100
        )

    for tool in ("erase", "keep"):
        click(editor.page.toolbar.tools.buttons[tool])
        drag(canvas, *at(canvas, (0.27, 0.7), (0.33, 0.7)))
        assert is_dimmed() == (tool == "erase")
    click(editor.page.toolbar.undo)
    assert is_dimmed()
    click(editor.cancel)
    assert not settle(family).symbols[1].pictures[0].treatment.strokes


def test_a_groups_faces_are_shown_to_pick_from(family):
    editor = editor_of(family, 4)
    assert editor.page.people.faces.count() == 2 and editor.page.people.make.text() == "Make 2 symbols, one each"
    editor.page.people.faces.item(0).setCheckState(Qt.CheckState.Unchecked)
    click(editor.page.people.make)
    driver.wait_for(lambda: settle(family).symbols[-1].name == "IMG_0004 1")
    assert editor.isVisible() and editor.page.draft.symbol.name == "IMG_0004 1"
    form = settle(family).symbols[-1].forms[0]
    assert form.cutout == "head" and form.box.left > 0.5


def test_another_symbol_from_the_same_photo(family):
    editor = editor_of(family, 1)
    click(editor.page.more.button)
    editor.page.another.click()
    driver.wait_for(lambda: not editor.page.canvas.image.isNull())
    drag(editor.page.canvas, *at(editor.page.canvas, (0.55, 0.65), (0.99, 0.99)))
    QTest.keyClicks(editor.page.words.name, "helmet")
    shown(editor)
    click(editor.ok)
    family.symbols.tiles.select_ids([2, 4])
    family.menus.actions["remove"].trigger()
    deck = settle(family)
    assert [symbol.name for symbol in deck.playing] == ["IMG_0001", "IMG_0003", "helmet"]
    assert deck.playing[2].forms[0].box.top > 0.5 and family.bar.export.isEnabled()
