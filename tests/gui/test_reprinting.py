"""After a new back, the backs are offered; and what an earlier release stored is still understood."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

import rondelle
from rondelle.base.messages import Message
from rondelle.deck import build, edits
from rondelle.deck.settle import settle as settle_deck
from rondelle.export import reprints
from rondelle.export.formats import table
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from support import driver
from support.driver import answering, click, click_step, settle
from support.measuring import page_pixels, pdf_of, texts_on

THE_BACKS = "Print what changed (the backs)…"
OLD_DECK = Path(__file__).parents[1] / "deck" / "version-1.rondelle"
# As the last release stored them for that deck, by its back.
STORED = {
    "none": "28883e035581 3664343a6781 40efcc6dc5b4 53bf0eabd6d5 86c380672367 a1156aace8b2",
    "dots": "0066bad5d6d0 220711cba4c2 76a5c9457016 932676e361b8 a5e489421387 c07a0a260f01",
}


def change(window, **settings):
    window.session.change_settings(Message("Backs"), **settings)
    return settle(window)


def export(window, button, target):
    with answering(target):
        click(button)
    settle(window)


def test_a_new_back_is_offered_alone_with_whole_cards_a_click_away(opened, tmp_path):
    step = opened.printing
    export(opened, opened.bar.export, tmp_path / "all.pdf")
    deck = change(opened, back="dots")
    assert step.reprint.text() == THE_BACKS and step.reprint_other.text() == "Print whole cards instead…"
    export(opened, step.reprint, tmp_path / "backs.pdf")
    backs = (tmp_path / "backs.pdf").read_bytes()
    assert len(texts_on(backs)) == 3 and "only the backs, on 3 pages" in step.instructions.steps[0]
    assert "Sheet 3 of 3" in texts_on(backs)[2] and step.reprint.isHidden() and step.reprint_other.isHidden()
    behind_the_fronts = page_pixels(pdf_of(deck), 5)[0]
    assert (page_pixels(backs, 2)[0] != behind_the_fronts).any(2).mean() < 0.002  # but for the footer

    change(opened, title="Ada")
    export(opened, step.reprint_other, tmp_path / "whole.pdf")
    assert len(texts_on((tmp_path / "whole.pdf").read_bytes())) == 6 and step.reprint.isHidden()


def test_a_shop_gets_one_back_and_the_new_fronts_are_offered_afterwards(opened, tmp_path):
    step = opened.printing
    export(opened, opened.bar.export, tmp_path / "all.pdf")
    opened.session.edit(Message("Shuffle"), lambda deck: edits.shuffle_cards(deck, [0]))
    change(opened, back="rings", paper="card", bleed=3)
    assert step.reprint.text() == "Print what changed (13 cards)…"
    export(opened, step.reprint_other, tmp_path)
    assert [file.name for file in step.instructions.path.iterdir()] == ["back.pdf"]
    assert step.reprint.text() == "Print what changed (1 card)…" and step.reprint_other.isHidden()


@pytest.mark.parametrize(("back", "changed"), [("dots", 0), ("none", 6)])
def test_what_the_last_release_stored_is_understood(window, tmp_path, back, changed):
    window.preferences.set("printed", STORED[back])
    rondelle.save(edits.with_settings(rondelle.load(OLD_DECK), back="dots"), tmp_path / "old.rondelle")
    driver.drop(window, tmp_path / "old.rondelle")
    driver.wait_for(lambda: window.session.deck.symbols)
    settle(window)
    assert len(window.exporter.changed_cards) == changed
    change(window, back="rings")
    assert window.printing.reprint.text() == THE_BACKS and len(window.exporter.changed_cards) == 6
    assert window.preferences.get("printed", "") == STORED[back]


@pytest.mark.parametrize("look", ["wreath", "scrapbook"])
def test_one_small_sticker_or_another_paper_makes_no_new_back(small, look):
    deck = edits.with_settings(small, look=look)
    printed = reprints.card_digests(deck)

    def count_changes(other):
        return tuple(map(len, reprints.find_changes(reprints.card_digests(other), printed)))

    (santa,) = importer.read([sets.entry("🎅", None)]).symbols
    assert count_changes(settle_deck(edits.replace_symbol(deck, 1, santa))) == (4, 0)
    for same in ({"paper": "card", "bleed": 5}, {"back": "none", "look": "none"}):
        assert count_changes(build.with_options(deck, **same)) == (0, 0)
    for new in ({"look": "baby"}, {"title": "Ada"}, {"back_colours": "pink"}, {"title_font": "Lexend"}):
        assert count_changes(build.with_options(deck, **new)) == (0, 13)


def test_files_for_a_shop_with_no_bleed_are_warned_of_with_the_remedy(opened, tmp_path):
    click_step(opened, 3)
    change(opened, back="rings", only="1")
    with answering(tmp_path):
        opened.exporter.export(table.FOR_FOLDERS["shop"])
    settle(opened)
    box = opened.printing.instructions
    assert any("With no bleed" in label.text() and label.isVisible() for label in box.findChildren(QLabel))
    click(next(each for each in box.findChildren(QPushButton) if each.text() == "Set the bleed to 3 mm"))
    assert opened.session.deck.settings.bleed == 3 and box.isHidden()
