from PySide6.QtWidgets import QApplication

from rondelle.gui.symbols.commands import SymbolCommands
from rondelle.gui.symbols.editor.word_fields import WordFields
from rondelle.symbols.model import Word
from support import driver


def add(window, library):
    driver.click(library.add)
    driver.wait_for(lambda: window.session.deck.symbols)
    return driver.settle(window)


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
