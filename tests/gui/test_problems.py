"""Problems on the tiles and in their list."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

import rondelle
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.checks.problems import Kind
from rondelle.gui.problems.entry import COMMANDS
from rondelle.symbols.sources.lists.table import TypedList
from support import driver, pictures
from support.driver import accept_all, act, answering, click, click_tile, listed_problems, pick, press_in, settle


def add_tiny_picture(window, tmp_path):
    """Put a picture that would print blurred in the place of the first symbol, and return its id."""
    pictures.photo(1).resize((40, 30)).save(tmp_path / "tiny.png")
    window.symbols.tiles.select_rows([0])
    with answering(tmp_path / "tiny.png"):
        act(window, "replace")
    return settle(window).symbols[0].id


def test_a_problem_sits_on_its_tile_and_once_accepted_stays_so(opened, tmp_path):
    accept_all(opened)
    id = add_tiny_picture(opened, tmp_path)
    tiles = opened.symbols.tiles
    assert [tile.symbol.id for tile in tiles.rows if tile.has_problem] == [id]
    assert opened.bar.problems.text() == "1 thing to check" and not opened.problems.isVisible()
    click_tile(tiles, 0)
    (beside,) = opened.symbols.selection.problems.entries
    (listed,) = listed_problems(opened)
    assert beside.problem.kind == listed.problem.kind == Kind.BLURRED and listed.pictures.ids == (id,)
    assert not opened.problems.geometry().intersects(opened.workspace.stack.geometry())

    press_in(listed, "It is fine")
    opened.symbols.commands.change_border(border="#14707a")
    opened.cards.shuffle_deck()
    settle(opened)
    act(opened, "save")
    settle(opened)
    opened.session.reset(rondelle.load(opened.session.file.path))
    settle(opened)
    assert not listed_problems(opened) and not tiles.rows[0].has_problem
    click(opened.problems.reopen)
    settle(opened)
    assert Kind.BLURRED in [entry.problem.kind for entry in listed_problems(opened)]
    opened.problems.setFocus()
    QTest.keyClick(opened.windowHandle(), Qt.Key.Key_Escape)
    assert not opened.problems.isVisible() and opened.symbols.side.isVisible()


def test_export_shows_the_error_that_stops_it_and_one_click_mends_that(opened, shapes):
    driver.drop(opened, shapes / "shape 3.png")
    driver.wait_for(lambda: len(opened.session.deck.symbols) == 14)
    copy = settle(opened).symbols[13]
    assert not copy.included and opened.menus.actions["pdf"].isEnabled()
    opened.session.edit(
        Message("Use"), lambda deck: edits.change_symbols(deck, [copy.id], included=True, favourite=True)
    )
    settle(opened)
    assert opened.bar.problems.text() == "Cannot print yet" and not opened.menus.actions["pdf"].isEnabled()
    with driver.refusing_questions():
        click(opened.bar.export)
    error = opened.problems.to_check.entries[0]
    assert [opened.session.deck.by_id[id].name for id in error.pictures.ids] == ["shape 3", "shape 3 (2)"]
    assert not any("fine" in button.text() for button in error.buttons)
    click(error.buttons[0])
    driver.wait_for(lambda: not opened.session.is_current)
    assert not opened.tracker.has_errors  # it goes as soon as it is mended
    assert len(settle(opened).cards) == 13 and not opened.tracker.has_errors


def test_too_few_symbols_are_topped_up_from_the_list_and_that_is_news(opened):
    accept_all(opened)
    pick(driver.setting(opened, "order"), "5 symbols a card")
    settle(opened)
    press_in(listed_problems(opened)[0], "library")
    assert len(settle(opened).cards) == 21 and opened.status.currentMessage().startswith("Topped up")
    assert opened.bar.problems.text() == "Nothing to check" and not listed_problems(opened)
    assert opened.problems.news.entries[-1].message.text().startswith("Topped up")


def test_a_refused_setting_is_named_as_the_window_names_it_and_gets_the_focus(opened):
    field = driver.setting(opened, "only")
    with answering(QMessageBox.StandardButton.Ok) as said:
        QTest.keyClicks(field, "three\r")
    assert said == ["“Only cards” cannot be “three”. It must be card numbers such as 3,7,12-15."]
    field.selectAll()
    QTest.keyClicks(field, "99\r")
    driver.click_step(opened, 0)
    settle(opened)
    entry = listed_problems(opened)[0]
    assert entry.message.text() == "There is no card 99 to print. Choose from cards 1 to 13."
    press_in(entry, "setting")
    assert field.isVisible() and opened.focusWidget() is field


def test_notes_and_names_are_shown_whole_and_as_plain_text(opened):
    accept_all(opened)
    opened.files.take([TypedList("wait (--help) <b>")])
    driver.wait_for(lambda: len(settle(opened).symbols) == 14)
    note = Message("x" * 90 + " a long note" * 20 + " ends here.")
    opened.session.edit(Message("Notes"), lambda deck: edits.with_notes(deck, [note]))
    settle(opened)
    (entry,) = listed_problems(opened)
    driver.pause(20)
    assert entry.message.text().endswith("ends here.") and opened.problems.width() < 340
    assert entry.message.height() >= entry.message.heightForWidth(entry.message.width())
    assert "wait (--help) <b>" in opened.problems.news.entries[0].message.text()
    press_in(entry, "OK")
    assert not settle(opened).notes


def test_each_command_of_a_problem_is_a_menu_entry(opened):
    assert {id for commands in COMMANDS.values() for _, id in commands} <= set(opened.menus.actions)


def test_a_remedy_acts_on_the_deck_as_it_is_now(opened):
    for title in ("First 🎂", "Grandma is 80 🎂"):
        opened.session.change_settings(Message("Title"), title=title)
        settle(opened)
        (entry,) = [entry for entry in listed_problems(opened) if entry.problem.kind is Kind.EMOJI_IN_TITLE]
    press_in(entry, "Remove the emoji")
    assert settle(opened).settings.title == "Grandma is 80"


def test_split_finds_the_picture_in_pieces_among_those_of_a_joined_symbol(opened, tmp_path):
    pair = '<circle cx="30" cy="50" r="28" fill="red"/><rect x="140" y="22" width="56" height="56" fill="blue"/>'
    (tmp_path / "pair.svg").write_bytes(pictures.svg(pair, 'viewBox="0 0 200 100"'))
    driver.drop(opened, tmp_path / "pair.svg")
    driver.wait_for(lambda: len(opened.session.deck.symbols) == 14)
    first, *_, last = settle(opened).symbols
    opened.session.edit(Message("Join"), lambda deck: edits.join_symbols(deck, [first.id, last.id]))
    settle(opened)
    (entry,) = [entry for entry in listed_problems(opened) if entry.problem.kind is Kind.IN_PIECES]
    with driver.refusing_questions():
        press_in(entry, "Split")
        deck = settle(opened)
    assert len(deck.symbols) == 15 and deck.by_id[first.id].recipes == first.recipes
