"""The step that gives the back, the box and the leaflet their look."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rondelle.base import font_files
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.back import picture, placement, portrait
from rondelle.deck.settings.options import LOOKS
from rondelle.gui import session
from rondelle.gui.back import choices, drawings
from support import driver, pictures
from support.driver import answering, click, click_step, drag, finish_painting, pick, settle, tick

PINK = "#f7a8c4"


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


def design_of(window):
    settings = settle(window).settings
    return settings.look, settings.back


def choose_photo(step, row):
    grid = step.photo.grid
    click(grid.viewport(), grid.visualItemRect(grid.item(row)).center())
    assert not step.photo.popup.isVisible()


def scroll(widget):
    """Turn the wheel by one notch, away from the user."""
    at, notch = QPointF(widget.rect().center()), QPoint(0, 120)
    no_button, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(widget, QWheelEvent(at, at, QPoint(), notch, no_button, driver.PLAIN, phase, False))


def pixels_of(widget):
    image = widget.grab().toImage()
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4).astype(int)


def test_a_visit_shows_every_look_and_part_and_changes_nothing(opened):
    view = opened.back.view
    assert not any(tile.picture.drawing for tile in view.parts.tiles.values()), "it was drawn while hidden"
    click_step(opened, 2)
    assert design_of(opened) == ("none", "none") and not opened.session.undos
    assert view.gallery.isVisible() and not opened.back.sides.isVisible() and not opened.back.patterns.isVisible()
    assert len({tile.picture.drawing for tile in view.gallery.tiles.values()} - {None}) == 11
    assert [name for name, tile in view.parts.tiles.items() if tile.isVisible()] == ["back", "box", "leaflet"]
    offered = [name for name, tile in view.parts.tiles.items() if tile.is_offer and tile.picture.drawing]
    assert offered == ["box", "leaflet"]

    sample = view.gallery.tiles["birthday"].picture.drawing
    click(view.gallery.tiles["birthday"])
    assert design_of(opened) == ("birthday", "look") and len(opened.session.undos) == 1
    assert view.canvas.isVisible() and view.canvas.back.part.front == sample
    assert "both sides" in opened.back.sides.text()


def test_a_picked_colour_and_font_stay_from_look_to_look(opened, step):
    click(step.looks.buttons["christmas"])
    click(step.colours.main.dots.buttons[PINK])
    pick(step.title_font, "Pacifico")
    families = [built_in.family for built_in in font_files.BUILT_IN]
    shown_in = [step.title_font.itemData(row, Qt.ItemDataRole.FontRole).family() for row in range(len(families) + 1)]
    assert shown_in == ["Lobster", *families]

    click(step.looks.buttons["elegant"])
    finish_painting(opened)
    settings = opened.session.deck.settings
    assert (settings.look, settings.back_colours, settings.title_font) == ("elegant", (PINK,), "Pacifico")
    assert (pixels_of(step.view.canvas)[..., 2::-1] == (0xF7, 0xA8, 0xC4)).all(2).mean() > 0.2

    click(step.more.button)
    for swatches, colour, expected in (
        (step.colours.second, "#ffffff", (PINK, "#ffffff")),
        (step.colours.main, "#14213d", ("#14213d", "#ffffff")),
        (step.colours.second, "", ("#14213d",)),
        (step.colours.main, "", ()),
    ):
        click(swatches.dots.buttons[colour])
        assert opened.session.deck.settings.back_colours == expected


def test_a_plain_pattern_shows_as_chosen_and_blank_backs_stay_blank(opened, step):
    change(opened, back="dots")
    assert step.patterns.isVisible() and (step.patterns.value(), step.looks.value()) == ("dots", None)
    click(step.looks.buttons["baby"])
    assert design_of(opened) == ("baby", "look") and step.patterns.value() is None

    tick(step.ticks["back"])
    click(step.looks.buttons["space"])
    assert design_of(opened) == ("space", "none") and "stay blank" in step.view.note.text()
    assert len(step.view.canvas.back.part.front.items) == 2, "a white card and its edge"
    click(step.view.parts.tiles["back"])
    assert design_of(opened) == ("space", "look")
    click(step.patterns.buttons["rays"])
    assert design_of(opened) == ("none", "rays")


def test_a_part_is_added_by_one_click_and_a_dedication_brings_the_leaflet(opened, step):
    change(opened, extras="calibration", look="baby")
    click(step.view.parts.tiles["box"])
    assert settle(opened).settings.extras == ("calibration", "box") and step.ticks["box"].isChecked()
    pages = step.view.pages
    assert pages.isVisible() and step.view.note.text() == "2 pages" and len(pages.cells()) == 2
    tick(step.ticks["box"])
    assert settle(opened).settings.extras == ("calibration",) and step.view.canvas.isVisible()

    dedication = opened.settings.control_of("dedication")
    steps_before = len(opened.session.undos)
    click(dedication)
    QTest.keyClicks(dedication, "For Mum\r")
    assert settle(opened).settings.extras == ("calibration", "leaflet")
    assert len(opened.session.undos) == steps_before + 1 and step.view.current == "leaflet" and len(pages.cells()) == 8
    click(pages, pages.cells()[1].center().toPoint())
    QTest.keyClick(pages, Qt.Key.Key_Right)
    assert pages.alone == 2
    QTest.keyClick(pages, Qt.Key.Key_Escape)
    assert pages.alone is None

    change(opened, extras="rules,answers", paper="card")
    click(dedication)
    QTest.keyClicks(dedication, "my\r")
    assert settle(opened).settings.extras == ("rules", "answers") and step.view.current == "rules"
    assert step.view.parts.tiles["answers"].isVisible()
    assert step.view.parts.tiles["rules"].picture.drawing.view.width < 100, "a shop prints them as a card"


def test_each_gesture_on_a_picture_is_one_undo_step(opened, step, tmp_path, monkeypatch):
    pictures.photo(1).save(tmp_path / "a.jpg")
    canvas, controls = step.view.canvas, step.view.picture
    change(opened, look="birthday", title="Mia")
    assert not controls.isVisible()
    click(step.looks.buttons["photo"])
    assert step.photo.popup.isVisible() and step.looks.value() == "birthday"
    with answering(tmp_path / "a.jpg"):
        click(step.photo.another)
    driver.wait_for(lambda: canvas.place)
    assert design_of(opened) == ("photo", "picture") and len(opened.session.undos) == 2
    before, middle = canvas.place, canvas.rect().center()
    click(canvas)
    assert opened.session.deck.back_framing.fit == "auto"

    monkeypatch.setattr(session, "GESTURE_SECONDS", 0)  # however slow the drag is
    ten_mm = QPoint(round(10 * canvas.mapping().m11()), 0)
    drag(canvas, middle, middle + ten_mm / 2, middle + ten_mm)
    assert canvas.place.centre - before.centre == pytest.approx(10, abs=0.2) and len(opened.session.undos) == 3
    monkeypatch.setattr(session, "GESTURE_SECONDS", 1000)
    for _ in range(3):
        QTest.keyClick(canvas, Qt.Key.Key_Left)
    assert canvas.place.centre - before.centre == pytest.approx(7, abs=0.2) and len(opened.session.undos) == 4
    QTest.keyClick(controls.zoom, Qt.Key.Key_PageUp)
    assert canvas.place.scale > 1.1 * before.scale
    canvas.zoom_to(8)
    settle(opened)
    assert "blurred" in step.view.note.text() and len(opened.session.undos) == 5

    pick(controls.fit, "whole")
    pick(controls.title_place, "Above")
    framing = settle(opened).back_framing
    assert (framing.fit, framing.title) == ("whole", "above") and canvas.back.place.scale < 40
    for _ in range(5):
        opened.session.undo()
    settle(opened)
    assert canvas.back.place == before

    # In a portrait the picture is smaller, and must still stay under the pointer, even before it is let go.
    click(step.looks.buttons["christmas"])
    finish_painting(opened)
    assert not controls.title_place.isVisible()
    x, y = canvas.mapping().map(QPointF(*placement.window(opened.session.deck.settings)[:2])).toPoint().toTuple()
    patch = pixels_of(canvas)[y - 30 : y + 30, x - 30 : x + 30]

    def difference_after(shift):
        return abs(pixels_of(canvas)[y - 30 : y + 30, x - 30 + shift : x + 30 + shift] - patch).mean()

    QTest.mousePress(canvas, driver.LEFT, pos=QPoint(x, y))
    QTest.mouseMove(canvas, QPoint(x + 20, y))
    assert min(range(40), key=difference_after) == 20
    QTest.mouseRelease(canvas, driver.LEFT, pos=QPoint(x + 20, y))
    finish_painting(opened)
    assert min(range(40), key=difference_after) == 20


def test_a_symbol_is_a_sticker_in_the_wreath_until_photo_is_chosen(opened, step):
    canvas, controls = step.view.canvas, step.view.picture
    click(step.looks.buttons["wreath"])
    click(step.photo.button)
    choose_photo(step, 2)
    deck = settle(opened)
    assert deck.back_framing.symbol == picture.candidates(deck)[2].id and len(opened.session.undos) == 2
    assert portrait.sticker(deck) and controls.kind.value() == "sticker" and not controls.zoom.isVisible()
    drag(canvas, canvas.rect().center(), canvas.rect().center() + QPoint(30, 0))
    scroll(canvas)
    step.zoom_by(1)
    assert settle(opened) == deck

    click(controls.kind.buttons["photo"])
    assert not portrait.sticker(settle(opened)) and controls.fit.currentText() == "Automatic"
    assert choices.with_design(opened.session.deck, "photo").back_framing.fit == "auto"
    scale = canvas.place.scale
    for _ in range(2):
        scroll(canvas)
    driver.wait_for(lambda: canvas.place.scale != scale)
    assert canvas.place.scale == pytest.approx(1.08**2 * scale, rel=0.001)
    pick(controls.fit, "Automatic")
    assert not portrait.sticker(settle(opened))
    click(controls.kind.buttons["sticker"])
    assert settle(opened) == deck

    click(step.photo.button)
    assert step.photo.grid.currentRow() == 2
    click(step.photo.no_photo)
    for expected in ("none", "look"):
        tick(step.ticks["back"])
        assert opened.session.deck.settings.back == expected
    click(step.looks.buttons["photo"])
    assert design_of(opened) == ("photo", "picture")

    # Each look, and a picture from before the looks, lets the photo move without being drawn again.
    by_hand = choices.with_fit(deck, (0.1, 0.0, 1.0))
    for look in LOOKS.labels:
        back = drawings.draw_back(replace(by_hand, settings=replace(deck.settings, look=look)))
        assert back.sandwich, look


def test_the_keys_choose_a_look_a_photo_and_a_part_and_open_nothing_in_passing(opened, step):
    opened.workspace.show_step(2)
    press(opened, Qt.Key.Key_Right, Qt.Key.Key_Space)
    assert design_of(opened) == ("christmas", "look") and step.view.parts.isAncestorOf(QApplication.focusWidget())
    press(opened, Qt.Key.Key_Down, Qt.Key.Key_Return)
    assert opened.session.deck.settings.extras == ("box",)
    change(opened, look="scrapbook")
    step.looks.setFocus()
    press(opened, Qt.Key.Key_Right)
    assert settle(opened).settings.look == step.looks.value() == "scrapbook"
    assert step.looks.buttons["photo"].hasFocus() and not step.photo.popup.isVisible()
    press(opened, Qt.Key.Key_Space)
    QTest.keyClick(step.photo.grid, Qt.Key.Key_Escape)
    assert not step.photo.popup.isVisible() and design_of(opened) == ("scrapbook", "look")
    step.looks.buttons["photo"].click()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        QTest.keyClick(step.photo.grid, key)
    assert design_of(opened) == ("photo", "picture") and step.view.canvas.isVisible()
    assert opened.session.deck.back_framing.symbol == step.photo.grid.ids[1]


def test_what_cannot_be_drawn_says_why_and_the_looks_need_no_cards(opened, step):
    change(opened, extras="box", thickness=2, diameter=150)
    step.view.show_part("box")
    assert "does not fit" in step.view.note.text()
    opened.session.reset(replace(opened.session.deck, symbols=opened.session.deck.symbols[:2], dealt=()))
    click_step(opened, 2)
    assert not settle(opened).cards
    assert "Artwork" in repr(step.view.gallery.tiles["wreath"].picture.drawing)
    click(step.view.parts.tiles["leaflet"])
    settle(opened)
    assert "enough symbols" in step.view.note.text()


def test_a_look_for_two_sided_cards_asks_for_no_back(small):
    settings = choices.with_design(edits.with_settings(small, faces="sides"), "baby").settings
    assert (settings.look, settings.back) == ("baby", "none")


def test_a_deck_of_photos_is_led_to_the_looks(opened, tmp_path):
    gift = opened.symbols.advice.gift
    assert not gift.isVisible()
    pictures.photo(1).save(tmp_path / "a.jpg")
    driver.click_tile(opened.symbols.tiles, 0)
    with answering(tmp_path / "a.jpg"):
        driver.act(opened, "replace")
    settle(opened)
    opened.symbols.tiles.select_ids([])
    click(gift)
    click(opened.back.view.gallery.tiles["baby"])
    settle(opened)
    click_step(opened, 0)
    assert opened.symbols.advice.isVisible() and not gift.isVisible()
