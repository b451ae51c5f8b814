"""A gift made with the mouse, and reprinted."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from rondelle.deck.settings.declaration import Section
from support import driver, needs, pictures
from support.driver import answering, choose, click, click_tile, drag, pick, settle, tick
from support.measuring import page_pixels, pdf_of, texts_on


def test_a_back_is_designed_live_and_reaches_the_deck_as_one_step(opened, tmp_path):
    pictures.photo(1).save(tmp_path / "a.jpg")
    click(opened.settings.design_back)
    editor = driver.dialog()
    click(editor.designs["symbols"])
    click(editor.palettes[1])
    assert editor.canvas.grab().toImage().pixelColor(editor.canvas.mapping().map(QPoint(0, -41))).name() in (
        "#1b5e3b",
        "#e8505b",
    )
    with answering(tmp_path / "a.jpg"):
        click(editor.designs["picture"])
    driver.wait_for(lambda: editor.canvas.place)
    before, middle = editor.canvas.place, editor.canvas.rect().center()
    drag(editor.canvas, middle, middle + QPoint(round(10 * editor.canvas.mapping().m11()), 0))
    assert editor.canvas.place.centre - before.centre == pytest.approx(10, abs=0.2)
    QTest.keyClick(editor.zoom, Qt.Key.Key_PageUp)
    assert editor.canvas.place.scale > 1.1 * before.scale
    click(editor.fits["whole"])
    assert editor.canvas.place.scale < 40
    QTest.keyClicks(editor.dedication, "For Mum")
    tick(editor.pages["box"])
    assert not opened.session.undos
    click(editor.ok)
    deck = settle(opened)
    assert (deck.settings.back, deck.back_framing.fit, set(deck.settings.extras)) == (
        "picture",
        "whole",
        {"rules", "box"},
    )
    assert len(opened.session.undos) == 1 and "For Mum" in "".join(texts_on(pdf_of(deck)))


def test_only_the_cards_that_changed_are_printed_again_even_on_another_day(opened, new_window, tmp_path):
    click(opened.settings.folds[Section.EXTRAS])
    for name in ("rules", "answers"):
        tick(opened.settings.fields["extras"].ticks[name])
    settle(opened)
    with answering(tmp_path / "all.pdf"):
        click(opened.export_bar.export)
    settle(opened)
    assert not opened.export_bar.reprint.isVisible()
    pictures.photo(4).save(tmp_path / "new.jpg")
    click_tile(opened.symbols.tiles, 0)
    with answering(tmp_path / "new.jpg"):
        choose(opened, "symbols", "replace")
    deck = settle(opened)
    choose(opened, "file", "save")
    settle(opened)

    later = new_window()
    driver.drop(later, tmp_path / "small.rondelle")
    driver.wait_for(later.export_bar.reprint.isVisible)
    assert later.export_bar.reprint.text() == "Print what changed (4 cards)…"
    with answering(tmp_path / "again.pdf"):
        click(later.export_bar.reprint)
    settle(later)
    numbers = [n for n, names in enumerate(deck.cards, 1) if deck.symbols[0].name in names]
    again = (tmp_path / "again.pdf").read_bytes()
    differs = page_pixels(again)[0] != page_pixels(pdf_of(deck, only=numbers))[0]
    # Edges may differ, since a picture is stored at the size of its largest use in each file.
    assert len(texts_on(again)) == 1 and differs.mean() < 0.001
    assert not later.export_bar.reprint.isVisible() and later.session.deck.settings.only == ()


def test_a_selection_of_cards_is_printed_alone(opened, tmp_path):
    click_tile(opened.cards.tiles, 1)
    click_tile(opened.cards.tiles, 4, Qt.KeyboardModifier.ControlModifier)
    with answering(tmp_path / "two.pdf"):
        click(opened.cards.reprint)
    deck = settle(opened)
    assert (tmp_path / "two.pdf").read_bytes() == pdf_of(deck, only=[2, 5])


def test_top_up_offers_themes_and_a_lone_card_two_ways_out(opened):
    assert opened.export_bar.lone_card.isVisible()
    click(opened.export_bar.lone_card.buttons[0])
    assert len(settle(opened).cards) == 12 and not opened.export_bar.lone_card.isVisible()
    click(opened.settings.design.presets[7, 55])
    settle(opened)
    driver.choose_from(opened.symbols.top_up, "Halloween")
    assert "pumpkin" in {symbol.name for symbol in settle(opened).playing}
    assert opened.export_bar.lone_card.buttons[0].text() == "Make it 54 cards"
    click(opened.export_bar.lone_card.buttons[1])
    assert (len(settle(opened).cards), opened.session.deck.settings.spares, opened.session.preview.sheet_count) == (
        57,
        True,
        10,
    )


def test_toddler_suits_small_hands_and_the_other_presets_take_that_back(opened):
    click(opened.settings.design.presets[3, None])
    deck = settle(opened)
    assert deck.settings.diameter > 85 and max(abs(p.angle) for card in deck.kept for p in card.layout) <= 30.01
    opened.settings.fields["diameter"].setValue(100)
    click(opened.settings.design.presets[None, None])
    settings = settle(opened).settings
    assert (settings.diameter, settings.rotation, settings.size_ratio) == (100, 180, 2.1)


@needs.ghostscript
def test_a_press_profile_is_chosen_in_the_window(opened, tmp_path):
    click(opened.settings.folds[Section.PRINTING])
    with answering(needs.PRESS_PROFILE):
        pick(opened.settings.fields["press"], "Choose a profile")
    settle(opened)
    with answering(tmp_path / "a.pdf"):
        click(opened.export_bar.export)
    settle(opened)
    assert b"GTS_PDFX" in (tmp_path / "a.pdf").read_bytes()
