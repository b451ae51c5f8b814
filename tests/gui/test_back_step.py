"""The step that designs the back, the box and the extra pages."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import ImageQt
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rondelle.base import pdfium
from rondelle.base.geometry import polygon
from rondelle.base.messages import Message
from rondelle.export.drawing import Shape
from rondelle.gui import session
from rondelle.gui.widgets import painting
from support import driver, pictures
from support.driver import answering, click, click_step, drag, finish_painting, pick, settle, tick
from support.measuring import pdf_of, texts_on

GREEN_AND_RED = ("#1b5e3b", "#e8505b")


@pytest.fixture
def step(opened):
    click_step(opened, 2)
    settle(opened)
    return opened.back


def change(window, **settings):
    window.session.change_settings(Message("Change"), **settings)
    return settle(window)


def press(window, *keys):
    for key in keys:
        QTest.keyClick(window.windowHandle(), key)


def test_a_visit_shows_every_design_and_page_and_changes_nothing(opened):
    view = opened.back.view
    assert not any(tile.picture.drawing for tile in view.parts.tiles.values()), "it was drawn while hidden"
    click_step(opened, 2)
    assert settle(opened).settings.back == "none" and not opened.session.undos
    assert view.gallery.isVisible() and "blank" in view.note.text() and not opened.back.sides.isVisible()
    assert [name for name, tile in view.gallery.tiles.items() if not tile.picture.drawing] == ["picture"]
    offered = [name for name, tile in view.parts.tiles.items() if tile.is_offer and tile.picture.drawing]
    assert offered == ["box", "rules", "key"]

    click(view.gallery.tiles["symbols"])
    click(opened.back.palettes.dots.buttons[GREEN_AND_RED])
    finish_painting(opened)
    assert view.canvas.grab().toImage().pixelColor(view.canvas.mapping().map(QPoint(0, -41))).name() == "#1b5e3b"
    assert opened.back.sides.isVisible() and "both sides" in opened.back.sides.text()
    click(opened.back.more.button)
    click(opened.back.pattern_colour.dots.buttons["#ffffff"])
    assert opened.session.deck.settings.back_colours == ("#1b5e3b", "#ffffff")


def test_a_page_is_added_by_one_click_and_shown_as_it_prints(opened, step):
    change(opened, extras="calibration", back="dots", title="WAVY Tot office")
    click(step.view.parts.tiles["box"])
    deck = settle(opened)
    assert deck.settings.extras == ("calibration", "box") and step.ticks["box"].isChecked()
    assert step.view.pages.isVisible() and step.view.note.text() == "2 pages"

    lid = step.view.parts.tiles["box"].picture.drawing

    def render():
        return opened.renders.drawing(lid, lambda: lid.items, lid.view, 840)

    driver.wait_for(render)
    shown = ImageQt.fromqimage(render()).convert("L")
    pdf = pdf_of(deck, only=1, extras="box")
    page = next(index for index, text in enumerate(texts_on(pdf)) if "the lid" in text)
    printed = pdfium.render(pdf, page, size=shown.size).convert("L")
    differs = abs(np.asarray(shown, int) - np.asarray(printed, int)) > 128
    assert differs.sum() < 300  # with thin or kerned letters, thousands do

    tick(step.ticks["box"])
    assert settle(opened).settings.extras == ("calibration",) and step.view.canvas.isVisible()


def test_a_dedication_brings_the_rules_in_the_same_undo_step(opened, step):
    QTest.keyClicks(driver.setting(opened, "dedication"), "For Mum\r")
    deck = settle(opened)
    assert deck.settings.extras == ("rules",) and len(opened.session.undos) == 1
    assert step.view.current == "rules" and "For Mum" in repr(step.view.parts.tiles["rules"].picture.drawing)
    assert not step.view.parts.tiles["answers"].isVisible()
    tick(step.ticks["answers"])
    change(opened, paper="card")
    assert step.view.parts.tiles["answers"].isVisible()
    assert step.view.parts.tiles["rules"].picture.drawing.view.width < 100, "a shop prints them as a card"


def test_each_gesture_on_a_picture_is_one_undo_step(opened, step, tmp_path, monkeypatch):
    pictures.photo(1).save(tmp_path / "a.jpg")
    canvas = step.view.canvas
    assert not step.picture.isVisible()
    with answering(tmp_path / "a.jpg"):
        click(step.view.gallery.tiles["picture"])
    driver.wait_for(lambda: canvas.place)
    before, middle = canvas.place, canvas.rect().center()
    click(canvas)
    assert opened.session.deck.back_framing.fit == "auto"

    monkeypatch.setattr(session, "GESTURE_SECONDS", 0)  # however slow the drag is
    ten_mm = QPoint(round(10 * canvas.mapping().m11()), 0)
    drag(canvas, middle, middle + ten_mm / 2, middle + ten_mm)
    assert canvas.place.centre - before.centre == pytest.approx(10, abs=0.2) and len(opened.session.undos) == 2
    monkeypatch.setattr(session, "GESTURE_SECONDS", 1000)
    for _ in range(3):
        QTest.keyClick(canvas, Qt.Key.Key_Left)
    assert canvas.place.centre - before.centre == pytest.approx(7, abs=0.2) and len(opened.session.undos) == 3
    QTest.keyClick(step.picture.zoom, Qt.Key.Key_PageUp)
    assert canvas.place.scale > 1.1 * before.scale
    canvas.zoom_to(8)
    settle(opened)
    assert "blurred" in step.view.note.text() and len(opened.session.undos) == 4

    pick(step.picture.fit, "whole")
    change(opened, title="Mia")
    pick(step.picture.title_place, "Above")
    framing = settle(opened).back_framing
    assert (framing.fit, framing.title) == ("whole", "above") and canvas.back.place.scale < 40
    for _ in range(6):
        opened.session.undo()
    settle(opened)
    assert canvas.back.place == before


def test_the_keys_choose_a_design_and_a_page_and_open_no_dialog_in_passing(opened, step, tmp_path):
    opened.workspace.show_step(2)
    press(opened, Qt.Key.Key_Right, Qt.Key.Key_Space)
    assert settle(opened).settings.back == "dots" and step.view.parts.isAncestorOf(QApplication.focusWidget())
    press(opened, Qt.Key.Key_Right, Qt.Key.Key_Return)
    assert opened.session.deck.settings.extras == ("box",)
    change(opened, back="symbols")
    step.designs.setFocus()
    with driver.refusing_questions():
        press(opened, Qt.Key.Key_Right)
        assert settle(opened).settings.back == step.designs.value() == "symbols"
    assert step.designs.buttons["picture"].hasFocus()
    pictures.photo(1).resize((80, 60)).save(tmp_path / "a.jpg")
    with answering(tmp_path / "a.jpg"):
        press(opened, Qt.Key.Key_Space)
    assert settle(opened).settings.back == "picture" and step.view.canvas.isVisible()


def test_what_cannot_be_drawn_says_why_and_the_designs_need_no_cards(opened, step):
    change(opened, extras="box", thickness=2, diameter=150)
    step.view.show_part("box")
    assert "does not fit" in step.view.note.text()
    opened.session.reset(replace(opened.session.deck, symbols=opened.session.deck.symbols[:2], dealt=()))
    click_step(opened, 2)
    assert not settle(opened).cards
    assert "Artwork" in repr(step.view.gallery.tiles["symbols"].picture.drawing)
    click(step.view.parts.tiles["key"])
    settle(opened)
    assert "enough symbols" in step.view.note.text()


def test_a_shape_of_several_outlines_keeps_its_holes(qapp):
    image = QImage(9, 9, QImage.Format.Format_RGB32)
    image.fill("white")
    frame = polygon(0, 9, 9 + 9j, 9j) + polygon(3 + 3j, 3 + 6j, 6 + 6j, 6 + 3j)
    with painting.smooth_painter(image) as painter:
        painting.paint(painter, [Shape(frame, "#000000")], None)
    assert [image.pixelColor(x, 4).name() for x in (1, 4)] == ["#000000", "#ffffff"]
