"""The question of what a word deck's cards show, and a word's own picture, with the real widgets."""

import pytest
from PySide6.QtWidgets import QApplication

from rondelle.deck.checks.problems import Kind
from rondelle.gui.symbols.pictures_dialog import OWN_COLUMN, SEARCH_COLUMN
from rondelle.gui.symbols.showing_dialog import ShowingDialog
from rondelle.symbols.model import PictureForm, word_in
from support import driver
from support.driver import answering, click, settle

WORDS = "cat\ndog\nsun\nfish\nbus\nred\nsaid"


def question():
    driver.wait_for(lambda: isinstance(QApplication.activeModalWidget(), ShowingDialog))
    return QApplication.activeModalWidget()


def type_words(window, words):
    driver.act(window, "words")
    dialog = driver.dialog()
    dialog.words.setPlainText(words)
    click(dialog.add)


def answer(window, shown):
    dialog = question()
    click(dialog.shown.buttons[shown])
    click(dialog.use)
    return settle(window)


def forms_of(window, name):
    symbol = next(symbol for symbol in settle(window).symbols if symbol.name == name)
    return [(isinstance(form, PictureForm), getattr(word_in(form.recipe), "text", "")) for form in symbol.forms]


def drop_on_tile(window, row, path):
    tiles = window.symbols.tiles
    driver.drop(window, path, at=tiles.viewport().mapTo(window, tiles.square_rect(row).center().toPoint()))


@pytest.fixture
def picture(shapes):
    return min(shapes.iterdir())


@pytest.mark.parametrize(
    ("shown", "forms", "faces"),
    [
        ("words", [(False, "cat")], "mixed"),
        ("pictures", [(True, "")], "mixed"),
        ("caption", [(True, "cat")], "mixed"),
        ("faces", [(False, "cat"), (True, "")], "sides"),
    ],
)
def test_one_answer_makes_a_deck_for_early_readers(window, shown, forms, faces):
    type_words(window, WORDS)
    dialog = question()
    click(dialog.shown.buttons[shown])
    assert dialog.faces.isVisible() == (shown == "faces") and not driver.cut_off(dialog)
    assert ("stays a word: said" in dialog.outcome.text()) == (shown != "words")
    click(dialog.use)
    settings = settle(window).settings
    assert (settings.font, settings.rotation, settings.faces) == ("Lexend", 0, faces)
    assert forms_of(window, "cat") == forms and forms_of(window, "said") == [(False, "said")]
    assert ("a colour: red" in window.symbols.advice.about_colours.text()) == (shown != "pictures")


def test_the_question_is_asked_once_and_later_words_follow_its_answer(window):
    type_words(window, WORDS)
    answer(window, "caption")
    type_words(window, "pig")
    driver.wait_for(lambda: len(window.session.deck.symbols) == 8)
    assert forms_of(window, "pig") == [(True, "pig")] and not QApplication.activeModalWidget()


def test_the_question_says_which_word_lost_its_picture(window):
    type_words(window, "jeans\ntrousers\ncat")
    dialog = question()
    click(dialog.shown.buttons["pictures"])
    assert "“trousers” stays a word, since its picture went to “jeans”." in dialog.outcome.text()
    dialog.reject()


def test_pairs_are_offered_piles_and_sides(window):
    type_words(window, "\n".join(f"7 × {n}\t{7 * n}" for n in range(2, 9)))
    dialog = question()
    assert list(dialog.shown.buttons) == ["words"] and dialog.faces.value() == "sides"
    click(dialog.faces.buttons["piles"])
    driver.tick(dialog.readers)
    click(dialog.use)
    assert (settle(window).settings.faces, window.session.deck.settings.font) == ("piles", "")
    driver.click_step(window, 1)
    driver.tick(window.cards.size_picker.readers)
    assert settle(window).settings.font == "Lexend"


def test_a_dropped_picture_joins_its_word_and_outlasts_going_back_to_words(window, picture):
    type_words(window, WORDS)
    answer(window, "caption")
    drop_on_tile(window, 6, picture)
    assert forms_of(window, "said") == [(True, "said")] and len(window.session.deck.symbols) == 7
    recipes = [symbol.recipes for symbol in window.session.deck.symbols]
    click(window.symbols.advice.showing)
    answer(window, "words")
    assert forms_of(window, "said") == [(False, "said")]
    driver.finish_painting(window)
    click(window.symbols.advice.showing)
    assert [symbol.recipes for symbol in answer(window, "pictures").symbols] == recipes
    assert forms_of(window, "said") == [(True, "")]


def test_replace_keeps_the_word(window, picture):
    type_words(window, WORDS)
    answer(window, "words")
    driver.click_tile(window.symbols.tiles, 6)
    click(window.symbols.selection.give_picture)
    chooser = driver.dialog()
    assert chooser.query.text() == "said"
    with answering(picture):
        click(chooser.own)
    assert forms_of(window, "said") == [(False, "said"), (True, "")]


def test_a_short_list_can_match_on_every_word_and_a_bare_word_is_offered_a_picture(window):
    type_words(window, WORDS)
    answer(window, "faces")
    assert [problem.kind for problem in window.tracker.to_check] == [Kind.ONE_FORM]
    driver.press_in(driver.listed_problems(window)[0], "Give it a picture")
    chooser = driver.dialog()
    assert chooser.query.text() == "said"
    chooser.query.setText("mouth")
    click(chooser.found.viewport(), chooser.found.visualItemRect(chooser.found.item(0)).center())
    assert forms_of(window, "said") == [(False, "said"), (True, "")] and not window.tracker.to_check


def test_the_example_partners_go_once_words_are_typed(window):
    driver.act(window, "words")
    dialog = driver.dialog()
    assert "56" in dialog.partners.placeholderText()
    dialog.words.setPlainText("cat")
    assert not dialog.partners.placeholderText()
    dialog.reject()


def test_the_chooser_searches_for_the_word_and_takes_the_users_own_picture(window, picture):
    type_words(window, WORDS)
    answer(window, "caption")
    click(window.symbols.advice.illustrate)
    dialog = driver.dialog()
    table = dialog.table
    line = [offer.word for offer in dialog.offers].index("said")
    click(table.viewport(), table.visualRect(table.model().index(line, SEARCH_COLUMN)).center())
    driver.wait_for(lambda: driver.dialog() is not dialog)
    assert driver.dialog().query.text() == "said"
    driver.dialog().reject()
    with answering(picture):
        click(table.viewport(), table.visualRect(table.model().index(line, OWN_COLUMN)).center())
    driver.wait_for(lambda: "7 words of 7" in dialog.summary.text())
    dialog.grab()
    click(dialog.use)
    assert forms_of(window, "said") == [(True, "said")]
