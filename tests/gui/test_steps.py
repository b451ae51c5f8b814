"""The four steps as a whole: few controls, all of them named and within reach, and one choice of deck size."""

import pytest
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QLabel, QMessageBox, QTabBar, QWidget

from rondelle.base.messages import Message
from rondelle.deck.settings.options import SETTINGS
from rondelle.gui.translation import tr
from rondelle.gui.widgets import theme
from rondelle.gui.widgets.fields import NumberField
from rondelle.gui.widgets.fold import Fold
from rondelle.gui.widgets.swatches import Swatches
from rondelle.gui.widgets.tiles import TileGrid
from rondelle.gui.window.preferences import Preferences
from support import driver
from support.driver import act, answering, click, click_step, pick, settle, tick

MOST_CONTROLS = 12  # in a step, besides its grid and the bar above it; a row of swatches or choices is one


def texts_in(view):
    labels = [*view.findChildren(QLabel), *view.findChildren(QAbstractButton), *view.findChildren(NumberField)]
    return " ".join(label.text() for label in labels if label.isVisible())


def test_each_step_shows_few_controls_and_the_tab_key_reaches_them_all(opened):
    for index, step in enumerate(opened.workspace.steps):
        click_step(opened, index)
        settle(opened)
        controls = driver.tab_stops(step)
        counted = [
            control
            for control in controls
            if not isinstance(control, TileGrid) and not isinstance(control.parent(), Swatches)
        ]
        assert 2 <= len(counted) <= MOST_CONTROLS, counted
        reached = set()
        for _ in range(len(controls) + 8):
            QTest.keyClick(opened.windowHandle(), Qt.Key.Key_Tab)
            reached.add(QApplication.focusWidget())
        assert reached >= {*controls, opened.bar.tabs, opened.bar.export}
        assert "#" not in texts_in(step)


def test_every_setting_can_be_reached(opened):
    for name in SETTINGS:
        if name == "enhance":  # it shows only with photos: see test_candidates.py
            continue
        control = driver.setting(opened, name)
        assert control.isVisible() and not control.visibleRegion().isEmpty(), name


def test_every_control_has_a_name_and_a_tooltip(opened):
    def has_tooltip(widget):
        return widget is not None and (widget.toolTip() or has_tooltip(widget.parentWidget()))

    for fold in opened.findChildren(Fold):
        fold.unfold()
    for widget in opened.pages.findChildren(QWidget):
        is_control = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if not is_control or widget.window() is not opened:
            continue
        is_unused = isinstance(widget, QAbstractButton) and widget.isHidden() and not widget.text()
        assert widget.accessibleName() or is_unused or widget.text(), widget
        is_surface = isinstance(widget, QAbstractItemView | QTabBar) or "paintEvent" in vars(type(widget))
        assert is_surface or has_tooltip(widget), widget.accessibleName() or widget.text()


def test_deck_sizes_are_in_order_and_one_choice_with_a_trim_sets_the_deck(opened):
    picker = opened.cards.size_picker
    click_step(opened, 1)
    orders = [size.order for size in picker.sizes.sizes]
    assert orders[0] is None and orders[1:] == sorted(orders[1:]) and not picker.trim.isEnabled()
    assert picker.count.value() == 13
    pick(picker.sizes, "Classic 55")
    assert settle(opened).obstacle and picker.trim.isChecked() and "44" in picker.remark.text()
    assert not picker.count.isVisible()
    tick(picker.trim)
    assert settle(opened).settings.cards is None and tr(picker.sizes.in_use.title) == "8 symbols a card"
    pick(picker.sizes, "Best fit")
    settle(opened)
    QTest.keyClick(picker.count, Qt.Key.Key_Down)
    assert len(settle(opened).cards) == 12


def test_shapes_and_colours_are_chosen_by_mouse_or_arrow_keys(opened):
    shapes = driver.setting(opened, "shape")
    QTest.keyClick(opened.windowHandle(), Qt.Key.Key_Right)
    assert opened.session.deck.settings.shape == shapes.value() == "hexagon"
    colours = opened.settings.fields["background"]
    click(colours.dots.buttons["#fff6dc"])
    assert (opened.session.deck.settings.background, opened.session.deck.settings.bleed) == ("#fff6dc", 2)
    opened.session.change_settings(Message("Colour"), background="#123456")
    own = colours.dots.buttons[colours.dots.value()]
    assert own.isVisible() and own.icon().pixmap(20).toImage().pixelColor(10, 10) == QColor("#123456")


def test_nothing_of_the_old_deck_and_no_error_shows_while_a_folder_loads(opened, shapes):
    click_step(opened, 1)
    act(opened, "new")
    settle(opened)
    opened.files.take([shapes])
    assert opened.session.is_reading and opened.symbols.isVisible()
    for index in range(4):
        opened.workspace.show_step(index)
        shown = texts_in(opened)
        assert not any(stale in shown for stale in ("13", "2000", "are 0", "Cannot print")), shown
    assert not opened.bar.export.isEnabled() and not opened.tracker.to_check
    driver.wait_for(opened.status.progress.isVisible)
    assert len(settle(opened).cards) == 13 and opened.bar.export.isEnabled()


def test_numbers_have_the_decimal_sign_of_the_language_and_either_can_be_typed(opened):
    opened.use_language("de")
    driver.wait_for(lambda: opened.bar.tabs.tabText(1) == "Karten")
    try:
        gap = driver.setting(opened, "gap")
        assert gap.text() == "2,0 mm" and opened.menus.actions["weight_1.5"].text() == "× 1,5"
        for typed, millimetres in (("2.5", 2.5), ("1,5", 1.5)):
            gap.selectAll()
            QTest.keyClicks(gap, typed + "\r")
            assert opened.session.deck.settings.gap == millimetres
    finally:
        opened.use_language("en")
        driver.wait_for(lambda: opened.bar.tabs.tabText(1) == "Cards")


def test_the_theme_follows_the_system_and_symbols_stay_on_white(opened, monkeypatch):
    hints = QGuiApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda self: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    driver.pause(1)
    tiles = opened.symbols.tiles
    image = tiles.viewport().grab().toImage()
    square = tiles.square_rect(0).toRect()
    monkeypatch.undo()
    theme.apply("light")
    assert image.pixelColor(square.left() + 12, square.top() + 3) == QColor("white")
    assert image.pixelColor(square.left() - 3, square.center().y()) == QColor(theme.DARK.tabletop)


def test_the_settings_of_the_window_with_three_columns_still_open(new_window, tmp_path):
    stored = Preferences(tmp_path / "memory")
    stored.set("panels", QByteArray.fromHex(b"000000ff000000010000000300000118000002bc000001540000000001010000000100"))
    stored.set("units", "in")
    window = new_window()
    assert window.start.isVisible() and window.settings.fields["diameter"].text() == "3.346 in"


def test_enter_presses_a_button_and_a_deck_is_named_after_its_source(window, shapes):
    assert window.focusWidget() is window.start.choose
    with answering(shapes):
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_Return)
    driver.wait_for(lambda: window.session.deck.symbols)
    assert window.document.name == shapes.name

    driver.setting(window, "font")
    tick(window.cards.upright)
    assert settle(window).settings.rotation == 0
    click_step(window, 3)
    click(window.printing.how)
    driver.wait_for(window.printing.instructions.isVisible)
    assert "actual size" in window.printing.instructions.steps[0]


@pytest.mark.parametrize("offer", ["photos", "word_list"])
def test_single_files_can_be_chosen_on_the_start_page(window, shapes, offer):
    with answering(shapes / "shape 3.png"):
        click(getattr(window.start, offer))
    driver.wait_for(lambda: window.session.deck.symbols)
    assert [symbol.name for symbol in settle(window).symbols] == ["shape 3"]
    assert window.symbols.advice.top_up.isVisible() and not window.symbols.card.isVisible()
    with answering(QMessageBox.StandardButton.Discard):
        act(window, "new")
    assert window.start.isVisible()
