"""The recipes of docs/classroom.md, made with the mouse; and the window in other languages."""

import pytest
from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtGui import QAction, QFontDatabase
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QTabBar,
    QWidget,
)

from rondelle.base import font_files, languages, log
from rondelle.gui.symbols.list_dialog import ENCODINGS
from rondelle.gui.symbols.pictures_dialog import NO_PICTURE_COLUMN, REMARK_ROLE, SEARCH_COLUMN, WORD_COLUMN
from rondelle.gui.widgets.fold import Fold
from rondelle.symbols.library import first_letters
from support import driver, needs, pseudo
from support.driver import answering, choose, click, click_step, click_tile, pick, setting, settle
from support.measuring import texts_on

FRENCH = "la pomme\nle chat\nles chaussettes\nl'arbre\nla gomme\nle frère\nla liberté"


def typed(window, words):
    click(window.start.words)
    dialog = driver.dialog()
    dialog.words.setPlainText(words)
    click(dialog.add)
    driver.skip_word_question(window)
    return settle(window)


def exported(window, path):
    settle(window)
    with answering(path):
        click(window.bar.export)
    settle(window)
    return texts_on(path.read_bytes())


def click_cell(table, line, place):
    table.scrollTo(index := table.model().index(line, place))
    click(table.viewport(), table.visualRect(index).center())


def switch(window, language):
    earlier = window.session
    choose(window, "view", "language", f"language_{language}")
    driver.wait_for(lambda: window.session is not earlier)
    return settle(window)


def test_a_french_picture_to_word_deck(window, tmp_path):
    typed(window, FRENCH)
    pick(setting(window, "language"), "Français")
    settle(window)
    click_step(window, 0)
    choose(window, "symbols", "illustrate")
    dialog = driver.dialog()
    lines = {offer.word: line for line, offer in enumerate(dialog.offers)}
    assert list(lines)[:2] == ["le frère", "la liberté"]  # the unsure, then the bare
    click_cell(dialog.table, lines["le chat"], 2)
    click_cell(dialog.table, lines["l'arbre"], NO_PICTURE_COLUMN)
    click_cell(dialog.table, lines["la liberté"], SEARCH_COLUMN)
    driver.wait_for(lambda: driver.dialog() is not dialog)
    library = driver.dialog()
    library.query.setText("qqzzx")
    assert library.nothing.isVisible() and "qqzzx" in library.nothing.text()
    library.query.setText("colombe")
    click(library.found.viewport(), library.found.visualItemRect(library.found.item(0)).center())
    click(dialog.use)
    driver.skip_word_question(window)
    deck = settle(window)
    assert [[picture.key for picture in s.pictures] for s in deck.symbols] == [
        ["🍎"], ["🐱"], ["🧦"], [], ["eraser"], ["👦"], ["🕊"],
    ]  # fmt: skip
    assert [symbol.name for symbol in deck.symbols if symbol.is_guessed] == ["le frère"]
    assert "le frère (garçon)" in driver.listed_problems(window)[0].message.text()
    click_step(window, 2)
    driver.click(window.back.more.button)
    driver.pause(1)
    driver.tick(window.back.ticks["rules"])
    assert "cartes" in exported(window, tmp_path / "a.pdf")[-1]


def test_the_pictures_dialog_says_which_picture_fits_two_words(window):
    typed(window, "apple\njeans\ntrousers")
    choose(window, "symbols", "illustrate")
    dialog = driver.dialog()

    def remarks():
        items = [dialog.table.item(line, WORD_COLUMN) for line in range(3)]
        return {item.text(): item.data(REMARK_ROLE) for item in items}

    assert list(remarks().items()) == [
        ("trousers", "Its picture went to “jeans”"),
        ("jeans", "Also matches: trousers"),
        ("apple", ""),
    ]
    click_cell(dialog.table, 1, NO_PICTURE_COLUMN)
    assert not any(remarks().values()) and "also fit" not in dialog.summary.text()
    dialog.reject()


def test_a_der_die_das_deck(window):
    typed(window, "der Hund\ndie Katze\ndas Haus\nFerien")
    choose(window, "symbols", "articles")
    settle(window)
    window.symbols.tiles.select_ids([window.session.deck.symbols[3].id])
    choose(window, "symbols", "word_colour", "purple")
    assert [symbol.colour for symbol in settle(window).symbols] == ["#1565c0", "#d1262e", "#23803a", "#7b2fa3"]


def test_a_telling_the_time_deck(window, tmp_path):
    driver.choose_from(window.start.sets, "Clocks")
    driver.wait_for(lambda: window.session.deck.symbols)
    pick(setting(window, "language"), "Deutsch")
    assert len(settle(window).cards) == 31
    assert "halb vier" in "".join(exported(window, tmp_path / "a.pdf"))


def test_six_photocopied_sets(opened, tmp_path):
    click_step(opened, 3)
    count = opened.settings.fields["sets"]
    for _ in range(5):
        click(count, count.rect().topRight() + QPoint(-6, 5))
    pick(opened.settings.fields["ink"], "Grey")
    assert len(exported(opened, tmp_path / "a.pdf")) == 18
    assert opened.bar.summary.text() == "78 cards on 18 sheets"


@needs.cjk
def test_a_reading_is_typed_in_the_editor(window):
    typed(window, "猫\n犬\n山")
    click_tile(window.symbols.tiles, 0)
    choose(window, "symbols", "edit")
    editor = driver.dialog()
    QTest.keyClicks(editor.page.words.reading, "neko")
    click(editor.ok)
    assert [symbol.forms[0].recipe.reading for symbol in settle(window).symbols] == ["neko", "", ""]


def test_play_fills_the_screen_and_escape_ends_that(opened):
    choose(opened, "view", "full_screen")
    stage = opened.cards.play.stage
    assert stage.isFullScreen() and stage.size() == stage.screen().size()
    QTest.keyClick(opened.cards.play.table, Qt.Key.Key_Escape)
    assert stage.isVisible() and stage.window() is opened


def test_the_window_follows_the_system_and_a_new_deck_follows_the_window(new_window, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("de_AT"))
    window = new_window()
    assert (window.menus.actions["file"].text(), window.session.deck.settings.language) == ("&Datei", "de")


def test_switching_the_language_keeps_the_deck_and_its_history_and_is_remembered(opened, new_window):
    click(setting(opened, "shape").buttons["hexagon"])
    deck = settle(opened)
    assert switch(opened, "fr") == deck and opened.isWindowModified()
    assert opened.menus.actions["undo"].text().endswith("Forme")
    box = QMessageBox(QMessageBox.Icon.Question, "", "", QMessageBox.StandardButton.Cancel)
    assert box.buttons()[0].text().replace("&", "") == "Annuler"
    choose(opened, "editing", "undo")
    assert settle(opened).settings.shape == "circle" and not opened.isWindowModified()
    assert new_window().menus.actions["file"].text() == "&Fichier"


def views_of(window, tmp_path):
    """The window in each of its states, and each of its dialogs."""
    yield window
    (tmp_path / "猫.csv").write_text("1,🍎\n2,🍐\n3,猫\n4,🐈\n5,{pie 1/2}\n6,{dice 99}\n7,🍋\n8,🍇", "utf-8")
    driver.drop(window, tmp_path / "猫.csv")
    yield (dialog := driver.dialog())
    click(dialog.add)
    driver.skip_word_question(window)
    window.symbols.tiles.select_ids([window.session.deck.symbols[0].id])
    for fold in window.findChildren(Fold):
        fold.unfold()
    for step in range(4):
        click_step(window, step)
        settle(window)
        yield window
    for destination in list(window.printing.destinations.buttons.values())[::-1]:
        click(destination)
        window.printing.options.more.click()
        settle(window)
        yield window
    driver.listed_problems(window)
    yield window
    click_step(window, 0)
    settle(window)
    for name in ("edit", "library", "words", "showing", "illustrate", "log", "about"):
        window.menus.actions[name].trigger()
        yield (dialog := driver.dialog())
        dialog.done(0)
        driver.wait_for(lambda: not QApplication.activeModalWidget())
        settle(window)  # while the task that opened one dialog has not ended, no other is prepared


def texts_in(view):
    for widget in (view, *view.findChildren(QWidget)):
        if widget.objectName().startswith(("qt_", "Scroll")) or isinstance(widget.parent(), QTabBar):
            continue  # Qt's own
        yield from (widget.toolTip().replace("span>", ""), widget.accessibleName(), widget.windowTitle())
        if isinstance(widget, QLabel | QAbstractButton) and not isinstance(view, QMessageBox):
            yield widget.text()
        if isinstance(widget, QLineEdit | QComboBox):
            yield widget.placeholderText()
        if isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        if isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
    yield from (action.text() for action in view.findChildren(QAction))
    if isinstance(view, QMessageBox):
        yield view.text()


@needs.cjk
def test_the_window_has_no_untranslated_text(window, tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "catalogue", pseudo.catalogue)
    switch(window, "fr")
    found = set()
    for view in views_of(window, tmp_path):
        own = [
            *(language.own_name for language in languages.LANGUAGES.values()),
            *QFontDatabase.families(),
            *("Source Sans Pro", *(font.family for font in font_files.BUILT_IN)),
            *ENCODINGS,
            *(f"{letter} – {named[0].name}" for letter, named in first_letters.pictures_by_letter("fr").items()),
            *("Rondelle", "#ffffff", "#14707a", ".csv", "{clock", "{pie", "{dice", "{frame", str(log.path())),
        ]
        found |= {word for text in texts_in(view) for word in pseudo.untranslated(text, but=own)}
    assert found == set()


@needs.cjk
@pytest.mark.parametrize("language", languages.translated())
def test_nothing_is_cut_off_on_a_small_laptop(window, language, tmp_path):
    switch(window, language)
    window.resize(1366, 700)
    for view in views_of(window, tmp_path):
        driver.pause(20)
        assert view.minimumSizeHint().width() <= 1366 and view.minimumSizeHint().height() <= 700
        assert driver.cut_off(view) == []
