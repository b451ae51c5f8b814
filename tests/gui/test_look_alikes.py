"""Look-alikes sit together in the grid, with one question."""

from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import rondelle
from rondelle.base.messages import Message
from rondelle.deck import differences, edits
from rondelle.deck.checks.problems import Kind
from rondelle.gui.symbols import grid_rows
from rondelle.gui.symbols.grid_rows import Gap, Question
from rondelle.gui.symbols.tile_painter import Tile
from support import driver
from support.driver import act, click, click_tile, listed_problems, press_in, settle

NAMES = {1: "Mum", 5: "Mum", 9: "Mum", 3: "Rex", 11: "Rex"}  # by the symbol's index


@pytest.fixture
def asked(opened):
    """A window that asks about three symbols named Mum, and two named Rex, and about nothing else."""
    driver.accept_all(opened)
    for index, name in NAMES.items():
        id = opened.session.deck.symbols[index].id
        opened.session.edit(Message("Rename"), partial(edits.rename, id=id, name=name))
    settle(opened)
    driver.pause(20)
    return opened


def boxes(window):
    driver.pause(5)
    return window.symbols.questions.boxes


def choose(box, words):
    click(box.more)
    action = next(action for action in box.menu.actions() if words in action.text())
    click(box.menu, box.menu.actionGeometry(action).center())


def test_a_group_sits_together_beside_its_question(asked):
    tiles = asked.symbols.tiles
    assert [type(row) for row in tiles.rows[:9]] == [Question, Tile, Tile, Tile, Gap, Question, Tile, Tile, Gap]
    assert [row.symbol.printed_name for row in tiles.rows[1:4]] == ["Mum"] * 3
    assert len({tiles.tile_rect(row).top() for row in range(4)}) == 1
    assert [box.geometry() for box in boxes(asked)] == [tiles.tile_rect(0), tiles.tile_rect(5)]
    assert len(tiles.ids()) == 13 and asked.bar.problems.text() == "2 things to check"
    assert not driver.cut_off(asked)


@pytest.mark.parametrize(("line", "widths"), [(1000, [10, 90]), (999, [10, 89]), (900, [400, 500]), (450, [350, 50])])
def test_a_group_is_not_broken_over_two_lines_if_it_fits_on_one(line, widths):
    def group(size):
        members = type("Group", (), {"ids": range(size)})
        return [Question(members), *[Tile(None, None)] * size, Gap()]

    assert list(grid_rows.gap_widths([*group(3), *group(2)], line, tile=100, question=200).values()) == widths


def test_the_same_joins_them_and_tops_up_in_one_undo_step_without_waiting_for_the_cards(asked):
    before = asked.session.deck
    click(boxes(asked)[0].same)
    (rex,) = boxes(asked)
    assert not asked.bar.export.isEnabled()
    click(rex.same)
    deck = settle(asked)
    assert {symbol.name: len(symbol.forms) for symbol in deck.playing if len(symbol.forms) > 1} == {"Mum": 3, "Rex": 2}
    assert len(deck.cards) == 13 and sum(symbol.origin == "filler" for symbol in deck.playing) == 3
    assert not boxes(asked) and not asked.symbols.look_alikes.isVisible()
    act(asked, "undo")
    act(asked, "undo")
    assert settle(asked) == before and len(boxes(asked)) == 2
    click(asked.symbols.look_alikes.all_same)
    assert len(settle(asked).cards) == 13 and not boxes(asked)


def test_different_is_remembered_and_offers_to_set_them_apart(asked):
    boxes(asked)[0].different.setFocus()
    QTest.keyClick(asked.windowHandle(), Qt.Key.Key_Space)
    assert len(boxes(asked)) == 1 and boxes(asked)[0].same.hasFocus()
    click(next(button for button in asked.symbols.set_apart.buttons if "Borders" in button.text()))
    mums = [settle(asked).symbols[index] for index in (1, 5, 9)]
    assert len({mum.pictures[0].treatment.border for mum in mums} - {None}) == 3
    act(asked, "save")
    settle(asked)
    asked.session.reset(rondelle.load(asked.session.file.path))
    settle(asked)
    assert [len(box.group.ids) for box in boxes(asked)] == [2] and not asked.symbols.set_apart.isVisible()


def test_one_can_be_taken_out_and_the_best_of_the_rest_kept(asked):
    odd, *rest = boxes(asked)[0].group.ids
    choose(boxes(asked)[0], "Only “Mum” is different")
    settle(asked)
    choose(next(box for box in boxes(asked) if list(box.group.ids) == rest), "only the best")
    deck = settle(asked)
    assert deck.by_id[odd].included and [deck.by_id[id].included for id in rest].count(True) == 1
    assert len(deck.cards) == 13


def test_many_groups_leave_room_in_the_list_for_other_problems(asked):
    symbols = asked.session.deck.symbols
    for index, name in {0: "Ann", 2: "Ann", 4: "Bob", 6: "Bob"}.items():
        asked.session.edit(Message("Rename"), partial(edits.rename, id=symbols[index].id, name=name))
    asked.session.change_settings(Message("Only cards"), only=[1])
    settle(asked)
    assert [entry.problem.kind for entry in listed_problems(asked)] == [Kind.LOOK_ALIKE] * 3 + [Kind.ONLY_SOME_CARDS]
    assert asked.problems.rest.text() == "1 more will follow."


def test_the_list_of_problems_and_joining_by_hand_top_up_too(asked):
    press_in(listed_problems(asked)[0], "Join them")
    assert len(settle(asked).cards) == 13 and len(listed_problems(asked)) == 1
    press_in(listed_problems(asked)[0], "Different")
    settle(asked)
    click(asked.bar.problems)
    for row in (0, 2):
        click_tile(asked.symbols.tiles, row, Qt.KeyboardModifier.ControlModifier)
    click(asked.symbols.selection.join)
    assert len(settle(asked).cards) == 13 and len(asked.session.deck.symbols[0].forms) == 2


def test_all_the_same_does_not_join_what_was_called_different(asked):
    first, second, third = [symbol.id for symbol in asked.session.deck.symbols if symbol.printed_name == "Mum"]
    asked.session.edit(Message("Different"), partial(differences.mark_different, ids=[second, third]))
    settle(asked)
    click(asked.symbols.look_alikes.all_same)
    deck = settle(asked)
    assert len(deck.by_id[first].recipes) == 2 and third in deck.by_id
