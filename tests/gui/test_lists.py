import openpyxl

from rondelle.symbols.sources.lists.table import TypedList
from support import driver
from support.driver import click, pick, settle, tick


def labels(window):
    driver.wait_for(lambda: window.session.deck.symbols)
    return [symbol.label for symbol in settle(window).symbols]


def test_a_list_is_shown_before_it_is_added_and_a_columns_role_can_change(window, tmp_path):
    (tmp_path / "a.csv").write_text("Spanish,English,Tags\nperro,<b>dog,pet\ngato,cat,lap\npez,fish,sea")
    driver.drop(window, tmp_path / "a.csv")
    dialog = driver.dialog()
    assert not window.session.deck.symbols
    assert [choice.value() for choice in dialog.roles] == ["word", "word", "skip"]
    assert dialog.cells.item(1, 1).text() == "<b>dog"
    pick(dialog.roles[0], "Skip")
    pick(dialog.roles[1], "Skip")
    assert not dialog.add.isEnabled()
    pick(dialog.roles[1], "Word")
    pick(dialog.roles[2], "Word")
    assert "such as “<b>dog / pet”" in dialog.summary.text()
    click(dialog.add)
    assert labels(window) == ["<b>dog / pet", "cat / lap", "fish / sea"]


def test_guessing_can_be_switched_off_and_each_list_has_its_turn(window, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(f"{name} - one\nc - two\nd - six")
    driver.drop(window, tmp_path / "a.txt", tmp_path / "b.txt")
    driver.dialog().reject()
    dialog = driver.dialog()
    assert dialog.cells.columnCount() == 2
    tick(dialog.literal)
    click(dialog.add)
    assert labels(window) == ["b - one", "c - two", "d - six"]


def test_the_editor_keeps_a_line_break(window, tmp_path):
    (tmp_path / "a.csv").write_text('"one\ntwo",three\nfour,five\nsix,seven')
    driver.drop(window, tmp_path / "a.csv")
    click(driver.dialog().add)
    assert labels(window)[0] == "one two / three"
    window.symbols.tiles.select_rows([0])
    window.symbols.commands.edit()
    driver.dialog().page.words.partner.setText("3")
    driver.dialog().accept()
    assert [word.text for word in settle(window).symbols[0].recipes] == ["one\ntwo", "3"]


def test_a_list_from_the_command_line_goes_straight_in(window, tmp_path):
    (tmp_path / "a.txt").write_text("a - one\nc - two\nd - six")
    window.files.welcome([str(tmp_path / "a.txt")])
    assert labels(window) == ["a / one", "c / two", "d / six"]
    driver.listed_problems(window)
    assert "parted at" in window.problems.news.entries[0].message.text()


def test_another_encoding_can_be_chosen_even_if_the_first_guess_fails(window, tmp_path):
    (tmp_path / "a.txt").write_text("ねこ\nいぬ\nケーキ", "cp932")
    driver.drop(window, tmp_path / "a.txt")
    dialog = driver.dialog()
    assert "cannot be read as" in dialog.summary.text() and not dialog.add.isEnabled()
    pick(dialog.encoding, "Unicode (utf-8)")
    assert "cannot be read as utf-8" in dialog.summary.text()
    pick(dialog.encoding, "Japanese (cp932)")
    click(dialog.add)
    assert labels(window) == ["ねこ", "いぬ", "ケーキ"]


def test_another_sheet_can_be_chosen_and_its_header_switched(window, tmp_path):
    book = openpyxl.Workbook()
    for row in (["English", "French"], ["dog", "chien"], ["cat", "chat"]):
        book.active.append(row)
    other = book.create_sheet("Farm")
    for row in (["ours", "theirs"], ["cow", "vache"], ["pig", "cochon"]):
        other.append(row)
    book.save(tmp_path / "a.xlsx")
    driver.drop(window, tmp_path / "a.xlsx")
    dialog = driver.dialog()
    assert dialog.sheet.currentText() == "Sheet" and dialog.header.isChecked()
    tick(dialog.header)
    assert dialog.cells.item(1, 0).text() == "English"
    pick(dialog.sheet, "Farm")
    assert "“Farm” was read" in dialog.summary.text() and not dialog.header.isChecked()
    tick(dialog.header)
    dialog.literal.setChecked(True)
    assert dialog.header.isChecked() and dialog.header.isEnabled()
    click(dialog.add)
    assert labels(window) == ["cow / vache", "pig / cochon"]


def test_a_typed_line_of_words_between_spaces_gets_a_question(window):
    window.files.take([TypedList("cat dog sun tree fish")])
    dialog = driver.dialog()
    assert dialog.question.isVisible() and dialog.add.text() == "Add 1"
    tick(dialog.split)
    click(dialog.add)
    assert labels(window) == ["cat", "dog", "sun", "tree", "fish"]
