"""A gift made with the mouse, and reprinted."""

from PySide6.QtCore import Qt

from support import driver, needs, pictures
from support.driver import act, answering, choose, click, click_step, click_tile, pick, settle, tick
from support.measuring import page_pixels, pdf_of, texts_on


def test_only_the_cards_that_changed_are_printed_again_even_on_another_day(opened, new_window, tmp_path):
    click_step(opened, 2)
    click(opened.back.more.button)
    driver.pause(1)
    for name in ("rules", "answers"):
        tick(opened.back.ticks[name])
    settle(opened)
    with answering(tmp_path / "all.pdf"):
        click(opened.bar.export)
    settle(opened)
    assert not opened.menus.actions["reprint"].isEnabled()
    pictures.photo(4).save(tmp_path / "new.jpg")
    click_step(opened, 0)
    click_tile(opened.symbols.tiles, 0)
    with answering(tmp_path / "new.jpg"):
        choose(opened, "symbols", "replace")
    deck = settle(opened)
    choose(opened, "file", "save")
    settle(opened)

    later = new_window()
    driver.drop(later, tmp_path / "small.rondelle")
    reprint = later.menus.actions["reprint"]
    driver.wait_for(reprint.isEnabled)
    assert len(later.exporter.changed_cards) == 4
    with answering(tmp_path / "again.pdf"):
        act(later, "reprint")
    settle(later)
    numbers = [n for n, names in enumerate(deck.cards, 1) if deck.symbols[0].name in names]
    again = (tmp_path / "again.pdf").read_bytes()
    differs = page_pixels(again)[0] != page_pixels(pdf_of(deck, only=numbers))[0]
    # Edges may differ, since a picture is stored at the size of its largest use in each file.
    assert len(texts_on(again)) == 1 and differs.mean() < 0.001
    assert not reprint.isEnabled() and later.session.deck.settings.only == ()


def test_a_selection_of_cards_is_printed_alone(opened, tmp_path):
    click_step(opened, 1)
    click_tile(opened.cards.overview.tiles, 1)
    click_tile(opened.cards.overview.tiles, 4, Qt.KeyboardModifier.ControlModifier)
    with answering(tmp_path / "two.pdf"):
        click(opened.cards.overview.reprint)
    deck = settle(opened)
    assert (tmp_path / "two.pdf").read_bytes() == pdf_of(deck, only=[2, 5])


def test_top_up_offers_themes(opened):
    click_step(opened, 1)
    pick(opened.cards.size_picker.sizes, "Junior 30")
    click_step(opened, 0)
    settle(opened)
    driver.choose_from(opened.symbols.advice.top_up, "Halloween")
    assert "pumpkin" in {symbol.name for symbol in settle(opened).playing}


def test_toddler_suits_small_hands_and_the_other_presets_take_that_back(opened):
    click_step(opened, 1)
    pick(opened.cards.size_picker.sizes, "Toddler")
    deck = settle(opened)
    assert deck.settings.diameter > 85 and max(abs(p.angle) for card in deck.kept for p in card.layout) <= 30.01
    opened.settings.fields["diameter"].setValue(100)
    pick(opened.cards.size_picker.sizes, "Best fit")
    settings = settle(opened).settings
    assert (settings.diameter, settings.rotation, settings.size_ratio) == (100, 180, 2.1)


@needs.ghostscript
def test_a_press_profile_is_chosen_in_the_window(opened, tmp_path):
    press = driver.setting(opened, "press")
    with answering(needs.PRESS_PROFILE):
        pick(press, "Choose a profile")
    settle(opened)
    with answering(tmp_path / "a.pdf"):
        click(opened.bar.export)
    settle(opened)
    assert b"GTS_PDFX" in (tmp_path / "a.pdf").read_bytes()
