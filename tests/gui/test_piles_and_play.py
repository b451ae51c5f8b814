"""Piles and sides in the window, and playing on a projector."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rondelle.base.messages import Message
from rondelle.gui.cards.play_view import Mode
from support.driver import act, click, click_step, click_tile, finish_painting, on_card, settle, wait_for


def with_faces(window, faces):
    window.session.change_settings(Message("Two forms"), names="faces", faces=faces)
    return settle(window)


def playing(window, mode):
    act(window, "play")
    play = window.cards.play
    click(play.modes.buttons[mode])
    return play


def test_the_cards_are_shown_pile_by_pile_and_so_are_their_backs(opened):
    deck = with_faces(opened, "piles")
    act(opened, "all_cards")
    view = opened.cards.overview
    assert [deck.dealt[index].role for index in view.tiles.indices] == ["word"] * 7 + ["picture"] * 6
    click_tile(view.tiles, 12)
    click(view.shuffle)
    assert [card.shuffles for card in settle(opened).kept] == [0] * 12 + [1]
    click_step(opened, 2)
    wait_for(opened.back.view.pages.isVisible)
    assert opened.back.view.note.text() == "Each pile has a back of its own."
    assert opened.back.design_name.text() == "Plain, one for each pile"


def test_each_side_is_shown_and_shuffled_alone_but_dropped_with_the_other(opened):
    deck = with_faces(opened, "sides")
    act(opened, "one_card")
    editor = opened.cards.editor
    assert editor.title.text() == "Card 1 · Words"
    click(editor.next)
    assert editor.title.text() == "Card 1 · Pictures"
    click(editor.shuffle)
    shuffled = settle(opened)
    assert shuffled.kept == deck.kept and shuffled.reverses[1].layout != deck.reverses[1].layout
    act(opened, "undo")
    assert settle(opened) == deck

    act(opened, "all_cards")
    view = opened.cards.overview
    click_tile(view.tiles, 2)
    click_tile(view.tiles, 3, Qt.KeyboardModifier.ControlModifier)
    assert not view.tiles.matches  # they are one card
    click(view.drop)
    settle(opened)
    assert view.tiles.numbers[:6] == [1, 1, 0, 0, 2, 2] and opened.session.preview.card_count == 13


@pytest.mark.parametrize("faces", ["piles", "sides"])
def test_play_sets_a_word_card_against_another_cards_pictures(opened, faces):
    with_faces(opened, faces)
    play = playing(opened, Mode.UNTIMED)
    for _ in range(100):
        assert [turned.card.role for turned in play.table.cards] == ["word", "picture"] and len(play.match()) == 1
        click(play.again)


def test_without_a_clock_a_match_stays_until_the_teacher_goes_on(opened):
    play = playing(opened, Mode.UNTIMED)
    cards = play.table.cards
    for is_right in (False, True):
        spot = next(spot for spot in cards[0].card.spots if (spot.symbol in play.match()) == is_right)
        click(play.table, on_card(play.table.mapping(0), spot.placement.centre))
    assert play.score == 1 and play.status.text() == opened.session.deck.by_id[spot.symbol].name
    assert play.table.cards is cards and play.advance.text() == "Next cards"

    QTest.keyClick(play.table, Qt.Key.Key_Space)
    finish_painting(opened)
    assert play.table.cards[0].card != cards[0].card and play.advance.text() == "Show the match"
    before = play.table.grab().toImage()
    QTest.keyClick(play.table, Qt.Key.Key_PageDown)
    assert play.table.spotlit == play.match() and play.table.grab().toImage() != before and play.score == 1


def test_two_teams_get_one_point_for_each_pair_and_a_slip_can_be_mended(opened):
    play = playing(opened, Mode.TEAMS)
    presses = [("1", [1, 0]), ("2", [0, 1]), (" ", [0, 1]), ("2", [0, 2]), ("2", [0, 1]), ("1", [1, 1])]
    for key, scores in presses:
        QTest.keyClicks(play.table, key)
        assert play.team_scores == scores
    opened.session.previewed.emit()
    click(play.advance)
    click(play.teams[0])
    assert [team.text() for team in play.teams] == ["Team 1: 2", "Team 2: 1"]
    click(play.again)
    assert play.team_scores == [0, 0]


def test_a_clicked_match_asks_for_its_team_and_ten_points_win(opened):
    play = playing(opened, Mode.TEAMS)
    spot = next(spot for spot in play.table.cards[0].card.spots if spot.symbol in play.match())
    click(play.table, on_card(play.table.mapping(0), spot.placement.centre))
    assert "Which team found it?" in play.status.text()
    QTest.keyClicks(play.table, "1")
    assert "Which team" not in play.status.text()
    QTest.keyClicks(play.table, " 2" * 10)
    assert (play.status.text(), play.advance.text()) == ("Team 2 wins, 10 to 1!", "Play again")
    click(play.teams[0])  # the last point was a slip
    assert play.team_scores == [2, 9] and play.advance.text() == "Next cards"
    click(play.teams[1])
    click(play.advance)
    assert play.team_scores == [0, 0] and play.advance.text() == "Show the match"


def test_the_teams_round_ends_once_each_card_has_been_played(opened):
    deck = with_faces(opened, "piles")
    play = playing(opened, Mode.TEAMS)
    played = []
    for keys in ("1 ", "2 ", "1 ", "2 ", "1 ", "2 ", "  "):
        played.append(deck.kept.index(play.table.cards[0].card))
        QTest.keyClicks(play.table, keys)
    assert len(set(played)) == 7
    assert (play.status.text(), play.advance.text()) == ("It is a draw, 3 all.", "Play again")
