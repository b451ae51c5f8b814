import pytest
from PySide6.QtWidgets import QApplication

from rondelle.gui.symbols.commands import SymbolCommands
from rondelle.gui.symbols.editor.word_fields import WordFields
from rondelle.symbols.model import Word
from support import driver


def add(window, library):
    driver.click(library.add)
    driver.wait_for(lambda: window.session.deck.symbols)
    driver.settle(window)
    if question := QApplication.activeModalWidget():
        driver.click(question.use)
    return driver.settle(window)


def ask_about(window, set_name, tables=()):
    driver.choose_from(window.start.sets, set_name)
    library = driver.dialog()
    for table in tables:
        driver.tick(library.tables.boxes[table])
    assert library.first_letter.isVisible() == (not tables)
    driver.click(library.add)
    driver.wait_for(lambda: window.session.deck.symbols)
    assert window.waiting.isVisible() and not window.bar.export.isVisible()
    return driver.dialog()


@pytest.mark.parametrize("tables", [(7,), (2, 5, 10), (1, 2, 3, 4), (6, 7, 8, 9), tuple(range(1, 11))])
def test_the_tables_ask_how_to_deal_and_keep_every_fact(window, tables):
    question = ask_about(window, "Times tables", tables)
    assert question.shown.buttons["words"].text() == "Sums against answers"
    assert "every match needs arithmetic" in question.about_faces.text()
    driver.click(question.use)
    deck = driver.settle(window)
    assert {f"{n} × {table}" for table in tables for n in range(1, 11)} <= texts_on_cards(deck)
    assert deck.settings.faces != "mixed" and not window.tracker.to_check
    assert window.bar.export.isVisible() and window.windowTitle().startswith("Times tables")
    assert not window.symbols.advice.more.isVisible()


def test_the_alphabets_question_speaks_of_letters_and_shows_mixed_cards(window):
    question = ask_about(window, "alphabet")
    assert question.shown.buttons["words"].text() == "Capitals against small letters"
    assert "library" not in question.outcome.text() and "letter" in question.about_faces.text()
    for faces, forms_on_a_card in (("piles", 1), ("mixed", 2)):
        driver.click(question.faces.buttons[faces])
        cards = question.examples()["words"].dealt
        assert [len({spot.form for spot in card.spots}) for card in cards] == [forms_on_a_card] * 2
    question.reject()
    assert driver.settle(window).settings.faces == "mixed" and window.bar.export.isVisible()


def test_the_sets_for_school_come_first_in_a_group_of_their_own(window):
    texts = [action.text() for action in window.start.sets.menu().actions()]
    assert texts[:3] == ["For school", "The alphabet", "Times tables"]
    assert texts.index("Counting") < texts.index("For play") < texts.index("Animals")


def open_library(window):
    driver.act(window, "library")
    return driver.dialog()


def texts_on_cards(deck):
    return {each.form.recipe.text for each in deck.appearances}


def suits_a_beginner(deck):
    return (deck.settings.font, deck.settings.rotation, deck.settings.diameter) == ("Lexend", 0, 95)


def test_the_alphabet_takes_three_clicks_and_a_letter_can_be_joined_up(window):
    driver.choose_from(window.start.sets, "alphabet")
    deck = add(window, driver.dialog())
    alphabet = "abcdefghijklmnopqrstuvwxyz"
    assert set(alphabet + alphabet.upper()) <= texts_on_cards(deck)
    assert suits_a_beginner(deck) and not window.tracker.to_check

    def edit(form):
        window.findChild(SymbolCommands).open_form(deck.symbols[0].id, form)
        return driver.dialog().findChild(WordFields)

    def finish():
        QApplication.activeModalWidget().accept()
        return driver.settle(window).symbols[0]

    driver.tick(edit(1).joined)
    assert finish().recipes == (Word("A"), Word("a"), Word("a", own_font="Dancing Script"))
    fields = edit(2)
    assert fields.font.value() == "Dancing Script" and not fields.joined.isVisible()
    driver.pick(fields.font, "Nunito")
    assert [form.recipe.font for form in finish().forms] == ["Lexend", "Lexend", "Nunito"]


def test_ticked_tables_have_every_fact_on_the_cards(window):
    library = open_library(window)
    driver.pick(library.theme, "Times tables")
    assert not library.add.isEnabled() and library.nothing.isVisible()
    for table in (2, 6, 7, 8, 9, 2):
        driver.tick(library.tables.boxes[table])
    assert not library.further.isVisible() and driver.cut_off(library) == []
    deck = add(window, library)
    facts = {text for table in range(6, 10) for n in range(1, 11) for text in (f"{n} × {table}", str(n * table))}
    assert texts_on_cards(deck) == facts
    assert len(deck.cards) == 31 and suits_a_beginner(deck) and not window.tracker.to_check


def test_a_picture_set_from_the_library_suits_a_beginner(window):
    library = open_library(window)
    driver.pick(library.theme, "Colours")
    library.found.selectAll()
    assert suits_a_beginner(add(window, library))


def test_letters_that_were_only_looked_at_are_not_added_with_pictures_by_first_letter(window):
    library = open_library(window)
    driver.pick(library.theme, "alphabet")
    assert len(library.picks) == 31 and "Sh" in library.further.text()
    driver.pick(library.first_letter, "d – ")
    assert library.picks == [] and not library.letters.isVisible()
    names = [library.found.item(row).text() for row in range(library.found.count())]
    assert names[0] == "dog" and all(name.lower().startswith("d") for name in names)
    driver.pick(library.theme, "Animals")
    assert library.first_letter.value() == "" and library.found.item(1).text() == "elephant"
