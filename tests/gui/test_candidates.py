"""The strip of a photo's outlines, and the controls for all photos."""

import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from rondelle.base.messages import Message
from rondelle.deck import edits, photos
from rondelle.deck.alike import photo_descriptions
from rondelle.deck.checks.problems import Kind
from rondelle.gui.symbols import candidate_queue, outline_chooser
from rondelle.symbols.photos import service
from support import driver, needs, pictures
from support.analysed_photos import deck_of, photo_symbol, treatments
from support.drawn_photos import Face
from support.driver import click, click_tile, settle

Key = Qt.Key
SURE, DOUBTFUL, ALSO_DOUBTFUL, PERSON = 1, 2, 3, 4  # their ids


@pytest.fixture(autouse=True)
def quick_and_alone(monkeypatch):
    monkeypatch.setattr(photo_descriptions, "photos_of", lambda _: [])
    monkeypatch.setattr(outline_chooser, "REST_MS", 20)
    monkeypatch.setattr(outline_chooser, "LEAVE_MS", 20)


@pytest.fixture(scope="module")
def deck():
    """There are no models, and the person lacks the mask for a head."""
    person = photo_symbol(4, people=[Face(200, 130, 90)], targets=("bust", "subject"), cutout="subject")
    doubtful = [photo_symbol(seed, doubt=0.99) for seed in (2, 3)]
    return deck_of(photo_symbol(1), *doubtful, person, diameter=30)


@pytest.fixture
def album(window, deck):
    window.session.reset(deck)
    made(window)
    return window


@pytest.fixture
def gate(monkeypatch):
    """No candidate is made until this is set. Its `asked` lists the outlines that were begun."""
    gate, cut_out = threading.Event(), service.cut_out
    gate.asked = []

    def waiting(picture, progress):
        gate.asked.append(picture.treatment.cutout)
        while not gate.wait(0.01):
            progress("cutting", 0, 1)
        return cut_out(picture, progress)

    monkeypatch.setattr(service, "cut_out", waiting)
    return gate


def made(window):
    """Wait until no candidate is being made or is about to be, and return the deck."""
    settle(window)
    driver.pause(10)
    while window.session.tasks.running:
        settle(window)
        driver.pause(10)
    return window.session.deck


def shown(window):
    """Return the strip's pictures by their outlines."""
    return {button.offer.cutout: button for button in window.symbols.outlines.strip.buttons if button.isVisible()}


def select(window, id, keys=driver.PLAIN):
    click_tile(window.symbols.tiles, window.symbols.tiles.row_of(id), keys)


def ticked(window):
    return [cutout for cutout, button in shown(window).items() if button.isChecked()]


def test_one_click_chooses_shows_at_once_and_counts_as_a_look(album):
    session = album.session
    before = session.deck
    select(album, DOUBTFUL)
    assert made(album) is before and not session.undos and not session.is_modified
    assert list(shown(album)) == ["subject", "circle"] and ticked(album) == ["circle"]
    sticker = shown(album)["subject"]
    art = sticker.offer.form.main_art
    click(sticker)
    assert session.deck.by_id[DOUBTFUL].forms[0].main_art is art and ticked(album) == ["subject"]
    assert all(button.offer.form for button in shown(album).values())
    chosen = made(album).by_id[DOUBTFUL]
    assert chosen.forms[0].main_art is art and not chosen.is_doubtful and len(session.undos) == 1
    assert album.symbols.tiles.selected_ids() == [DOUBTFUL]
    session.undo()
    assert made(album) == before and ticked(album) == ["circle"]


def test_a_click_on_the_present_outline_only_accepts_it(album):
    before = album.session.deck.by_id[DOUBTFUL]
    select(album, DOUBTFUL)
    click(shown(album)["circle"])
    after = made(album).by_id[DOUBTFUL]
    assert (after.recipes, after.forms) == (before.recipes, before.forms) and not after.is_doubtful


def test_the_pointer_opens_the_strip_beside_its_tile_and_closes_it(album):
    tiles, strip = album.symbols.tiles, album.symbols.outlines.strip
    place = tiles.tile_rect(tiles.row_of(PERSON))
    QTest.mouseMove(tiles.viewport(), place.center())
    driver.wait_for(strip.isVisible, 10)
    assert strip.accessibleName() == "Outlines for “photo 4”" and not tiles.selected_ids()
    assert not strip.geometry().contains(place.center()) and tiles.viewport().rect().contains(strip.geometry())
    QTest.mouseMove(tiles.viewport(), tiles.viewport().rect().bottomRight() - QPoint(5, 5))
    driver.wait_for(strip.isHidden, 10)


def test_the_strip_gives_way_to_selecting_several_and_to_the_editor(album):
    tiles, strip = album.symbols.tiles, album.symbols.outlines.strip
    select(album, SURE)
    click(strip, QPoint(4, strip.height() // 2))
    assert tiles.selected_ids() == [SURE]
    click(shown(album)["circle"], keys=Qt.KeyboardModifier.ControlModifier)
    assert strip.isHidden() and not album.session.undos
    select(album, PERSON, Qt.KeyboardModifier.ControlModifier)
    assert strip.isHidden() and tiles.selected_ids() == [SURE, PERSON]
    select(album, DOUBTFUL)
    QTest.mouseDClick(tiles.viewport(), driver.LEFT, driver.PLAIN, tiles.tile_rect(tiles.row_of(DOUBTFUL)).center())
    editor = driver.dialog()
    tiles.select_ids([SURE])
    assert strip.isHidden()
    editor.done(0)


def test_the_keyboard_chooses_and_an_outline_without_its_model_says_why(album):
    select(album, PERSON)
    made(album)
    head = shown(album)["head"]
    assert not head.isEnabled() and "model" in head.toolTip()
    QTest.keyClick(album.windowHandle(), Key.Key_Tab)
    assert album.focusWidget().accessibleName() == "Head and shoulders"
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Return, Key.Key_Escape):
        QTest.keyClick(album.focusWidget(), key)
    assert made(album).by_id[PERSON].forms[0].cutout == "circle"
    assert album.focusWidget() is album.symbols.tiles and not shown(album)


def test_the_problem_leads_from_one_doubtful_photo_to_the_next(album):
    entry = next(entry for entry in driver.listed_problems(album) if entry.problem.kind is Kind.DOUBTFUL_CUTOUT)
    driver.click_step(album, 1)
    album.tracker.command_asked.emit("candidates", entry.problem)
    strip = album.symbols.outlines.strip
    assert "Choose among outlines" in entry.buttons[0].text() and strip.has_focus_within()
    for id in (DOUBTFUL, ALSO_DOUBTFUL):
        assert album.symbols.tiles.selected_ids() == [id] and strip.next.isVisible() == (id == DOUBTFUL)
        click(shown(album)["subject"])  # it was made ahead
        strip.next.click()
    assert not any(symbol.is_doubtful for symbol in made(album).symbols)


def test_working_ahead_is_for_doubtful_photos_and_can_be_cancelled(window, deck, gate):
    window.session.reset(deck)
    driver.wait_for(window.status.cancel.isVisible)
    driver.wait_for(lambda: gate.asked and window.session.is_current)
    click(window.status.cancel)
    assert made(window) == deck and gate.asked == ["subject"]
    gate.set()
    select(window, SURE)
    made(window)
    assert shown(window)["circle"].offer.form


def test_an_edit_that_arrives_meanwhile_is_kept_and_shown(album, gate):
    select(album, SURE)
    driver.wait_for(lambda: gate.asked)
    assert not shown(album)["circle"].offer.form
    album.session.edit(Message("Border"), lambda deck: edits.treat(deck, [SURE], border="#ff0000"))
    gate.set()
    made(album)
    assert shown(album)["circle"].offer.form.recipe.treatment.border == "#ff0000"
    driver.act(album, "remove")
    assert not shown(album)


def test_only_so_many_candidates_are_kept(album, monkeypatch):
    monkeypatch.setattr(candidate_queue, "MOST_KEPT", 6)
    for id in (SURE, DOUBTFUL, PERSON):
        select(album, id)
        made(album)
    assert len(album.symbols.outlines.queue._outcomes) == 6 and shown(album)["bust"].offer.form


def test_each_photo_of_a_joined_symbol_has_its_own_outlines_and_keeps_its_caption(album):
    album.session.edit(Message("Join"), lambda deck: edits.join_symbols(deck, [SURE, DOUBTFUL]))
    album.session.change_settings(Message("Names"), names="caption")
    made(album)
    album.symbols.tiles.select_ids([SURE])
    strip = album.symbols.outlines.strip
    assert "2 of 2: photo 1" in strip.accessibleName() and strip.title.text().startswith("2 of 2")
    click(strip.later)
    made(album)
    click(shown(album)["circle"])
    joined = made(album).by_id[SURE]
    assert [picture.treatment.cutout for picture in joined.pictures] == ["circle", "auto"] and joined.is_doubtful
    assert [form.recipe.caption.text for form in joined.forms] == ["photo 1"] * 2


def test_all_photos_get_frames_borders_and_light_and_come_back(album):
    bar = album.symbols.photos
    click(bar.fold.button)
    driver.pause(1)
    assert not bar.widths.isEnabled()
    driver.pick(bar.outlines, "hexagons")
    click(bar.borders.dots.buttons["varied"])
    driver.pick(bar.widths, "Very thick")
    driver.tick(bar.light)
    styled = treatments(made(album))
    assert len({each.border for each in styled}) == 4 and bar.borders.dots.value() == "varied"
    assert {(each.border_width, each.enhance) for each in styled} == {(0.1, False)} and not bar.light.isChecked()

    select(album, SURE)
    click(shown(album)["hexagon"])
    album.symbols.tiles.clearSelection()
    driver.pick(bar.outlines, "Cut out")
    assert [each.cutout for each in treatments(made(album))] == ["hexagon", "auto", "auto", "subject"]
    album.session.edit(Message("Light"), lambda deck: edits.treat(deck, [SURE], enhance=True))
    assert bar.light.checkState() == Qt.CheckState.PartiallyChecked
    driver.tick(bar.light)
    assert all(each.enhance for each in treatments(made(album)))


def test_a_selection_gets_borders_of_its_own(album):
    album.symbols.tiles.select_ids([SURE, PERSON])
    assert not album.menus.actions["border_width"].isEnabled()
    for id in ("varied_borders", "border_width_0.07"):
        driver.act(album, id)
    first, second, _, last = treatments(made(album))
    assert len({first.border, last.border, None}) == 3 and (first.border_width, second.border) == (0.07, None)


def test_a_group_with_small_faces_is_marked_and_split_by_one_button(window):
    pair = photo_symbol(5, people=[Face(100, 150, 40), Face(300, 150, 40)], cutout="circle")
    window.session.reset(deck_of(photo_symbol(1), photo_symbol(2), pair, diameter=60))
    window.session.edit(Message("Border"), lambda deck: photos.restyle(deck, border="varied"))
    made(window)
    assert 3 in window.tracker.marked_ids
    select(window, 3)
    entry = next(each for each in window.symbols.selection.problems.entries if each.problem.kind is Kind.SMALL_FACES)
    driver.press_in(entry, "A symbol for each person")
    driver.wait_for(lambda: len(made(window).symbols) == 4)
    assert len({each.border for each in treatments(window.session.deck)}) == 4
    assert not any(problem.kind is Kind.SMALL_FACES for problem in window.tracker.to_check)


def test_splitting_several_groups_is_one_undo_step(window):
    faces = [Face(100, 150, 40), Face(300, 150, 40)]
    window.session.reset(deck_of(*(photo_symbol(seed, people=faces, cutout="circle") for seed in (4, 5, 6))))
    made(window)
    window.symbols.tiles.select_ids([1, 2])
    window.menus.actions["split"].trigger()
    driver.wait_for(lambda: len(made(window).symbols) == 5)
    window.session.undo()
    assert len(made(window).symbols) == 3


@needs.networks
def test_the_models_make_the_other_outlines_and_are_not_needed_to_go_back(window, with_models, tmp_path):
    for name in ("astronaut", "coffee", "chelsea"):
        pictures.real(name).save(tmp_path / f"{name}.jpg", quality=92)
    driver.drop(window, *sorted(tmp_path.glob("*.jpg")))
    driver.wait_for(lambda: made(window).cards)
    select(window, 1)
    made(window)
    assert [button.offer.form.cutout for button in shown(window).values()] == ["head", "bust", "subject", "circle"]
    for cutout in ("subject", "head", "bust"):
        click(shown(window)[cutout])
    masks = made(window).by_id[1].pictures[0].analysis.masks
    assert {mask.target for mask in masks} == {"head", "bust", "subject"}
