"""The grid of symbols, and what stands beside it."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rondelle.base.messages import Message
from rondelle.deck.model import Deck
from rondelle.gui.symbols.tile_painter import Standing
from rondelle.gui.widgets.symbol_painter import form_places
from rondelle.symbols.importer import Arrival
from rondelle.symbols.sources.lists.table import TypedList
from support import driver
from support.driver import act, click, click_tile, settle

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def opened(opened):
    """The small deck, with its tiles in the deck's order."""
    driver.accept_all(opened)
    opened.session.undos.clear()
    return opened


def names(symbols):
    return [symbol.name for symbol in symbols]


def click_button_of(tiles, id):
    row = tiles.row_of(id)
    tiles.scrollTo(tiles.items.index(row, 0))
    click(tiles.viewport(), tiles.button_rect(row).center().toPoint())


def test_57_symbols_can_be_seen_at_once_on_a_small_laptop(opened, monkeypatch):
    opened.resize(1366, 700)
    first = opened.session.deck.symbols[0]
    arriving = [Arrival(number, replace(first, name=str(number))) for number in range(44)]
    monkeypatch.setattr(type(opened.session), "arriving", arriving)
    tiles = opened.symbols.tiles
    tiles.refresh()
    driver.pause(20)
    assert tiles.items.rowCount() == 57 and tiles.viewport().rect().contains(tiles.tile_rect(56))
    assert tiles.square_rect(0).width() >= 75
    before = tiles.tile_size.width()
    act(opened, "zoom_in")
    assert tiles.tile_size.width() > 1.2 * before


def test_symbols_are_renamed_in_place_one_after_another(opened):
    tiles = opened.symbols.tiles
    field = opened.symbols.commands.name_field
    third = opened.session.deck.symbols[2].name
    click(tiles.viewport(), tiles.name_rect(0).center().toPoint())
    assert field.hasFocus() and field.geometry().contains(
        tiles.viewport().mapToParent(tiles.name_rect(0).center().toPoint())
    )
    QTest.keyClicks(field, "Mum\tDad <b>\tnever")
    QTest.keyClick(field, Qt.Key.Key_Escape)
    assert names(settle(opened).symbols[:3]) == ["Mum", "Dad <b>", third] and tiles.hasFocus()
    QTest.keyClick(opened.windowHandle(), Qt.Key.Key_F2)
    QTest.keyClicks(field, "Gran\r")
    assert settle(opened).symbols[2].name == "Gran" and not field.isVisible() and len(opened.session.undos) == 3


def test_one_that_sits_out_is_swapped_in_for_the_one_that_is_clicked(opened):
    opened.files.take([TypedList("six\nseven")])
    driver.wait_for(lambda: len(settle(opened).symbols) == 15)
    before = opened.session.deck
    tiles = opened.symbols.tiles
    banner = opened.symbols.commands.swap_banner
    assert tiles.rows[13].text.startswith("Sitting out, for want of room: 2") and not tiles.rows[14].has_problem
    assert tiles.tile_rect(14).top() > tiles.tile_rect(13).bottom() > tiles.tile_rect(12).bottom()

    click_button_of(tiles, before.symbols[14].id)
    assert "seven" in banner.question.text() and banner.isVisible()
    click_tile(tiles, 4)
    playing = set(names(settle(opened).playing))
    assert playing == {*names(before.playing), "seven"} - {before.symbols[4].name} and not banner.isVisible()

    tiles.select_ids([before.symbols[13].id])
    QTest.keyClick(tiles, Qt.Key.Key_Space)
    QTest.keyClick(tiles, Qt.Key.Key_Escape)
    assert not banner.isVisible() and set(names(settle(opened).playing)) == playing
    click_button_of(tiles, before.symbols[13].id)
    click(banner.any)
    assert {"six", "seven"} <= set(names(settle(opened).playing))

    playing = set(names(opened.session.deck.playing))
    click_button_of(tiles, before.symbols[14].id)  # which makes room for one that was swapped out
    (returned,) = set(names(settle(opened).playing)) - playing
    assert opened.status.currentMessage() == f"Now on the cards: {returned}."


def test_a_symbol_is_left_out_and_brought_back_by_its_button(opened, small):
    tiles = opened.symbols.tiles
    id = small.symbols[1].id
    click_button_of(tiles, id)
    assert not settle(opened).by_id[id].included and tiles.rows[-1].standing is Standing.LEFT_OUT
    click_button_of(tiles, id)
    assert len(settle(opened).cards) == 13 and tiles.row_of(id) == 1


def test_each_form_of_a_joined_symbol_shows_and_can_be_opened_split_off_or_removed(opened, small):
    tiles = opened.symbols.tiles
    panel = opened.symbols.selection
    for row in range(3):
        click_tile(tiles, row, CONTROL)
    click(panel.join)
    joined = settle(opened).symbols[0]
    driver.finish_painting(opened)
    image = tiles.viewport().grab().toImage()
    places = form_places(joined, tiles.square_rect(0), Deck())
    assert len({image.pixelColor(place.center().toPoint()).name() for place in places.values()} - {"#ffffff"}) == 3

    QTest.mouseDClick(tiles.viewport(), driver.LEFT, pos=places[2].center().toPoint())
    editor = driver.dialog()
    driver.wait_for(lambda: editor.page.after.form)
    assert editor.page.after.form.recipe == joined.recipes[2]
    editor.reject()

    click(panel.forms.lines[1].split_off)
    assert names(settle(opened).symbols[:2]) == names(small.symbols[:2])
    click(panel.forms.lines[0].remove)
    assert settle(opened).symbols[0].recipes == small.symbols[2].recipes and not panel.forms.isVisible()


def test_the_live_card_shows_the_selected_symbol(opened, small):
    for row in (3, 9):
        click_tile(opened.symbols.tiles, row)
        assert small.symbols[row].id in [spot.symbol for spot in opened.symbols.card.card().spots]
    assert opened.symbols.selection.standing.text() == "On 4 cards"
    opened.session.change_settings(Message("Colour"), background="#dff0fb")
    driver.finish_painting(opened)
    image = opened.symbols.card.grab().toImage()
    assert image.pixelColor(image.width() // 2, 12).name() == "#dff0fb"


def test_tiles_that_have_shrunk_leave_nothing_behind(window, starter):
    window.session.reset(starter)
    tiles = window.symbols.tiles
    driver.settle(window)
    for width in (84, 70):
        tiles.zoom_to(width)
        for _ in range(3):  # the tiles are made a few at a time
            driver.pause(5)
            driver.wait_for(lambda: window.renders.is_idle and not tiles._repaint_timer.isActive())
    after_last = tiles.tile_rect(56).translated(tiles.tile_size.width(), 0)
    corner = tiles.viewport().mapTo(window, after_last.topLeft())
    shown = window.screen().grabWindow(window.winId(), corner.x(), corner.y(), 10, after_last.height()).toImage()
    assert len(set(shown.constBits().cast("I"))) == 1
