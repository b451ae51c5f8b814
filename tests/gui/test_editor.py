"""The symbol editor, on words, library pictures and art. Photos are in test_photos.py."""

import threading
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSlider, QLineEdit, QScrollBar

from rondelle.deck import edits
from rondelle.deck.additions import new_symbols
from rondelle.deck.checks import acceptance
from rondelle.deck.model import Deck
from rondelle.gui.symbols.review import PhotoReview
from rondelle.symbols import importer
from rondelle.symbols.library import sets
from rondelle.symbols.model import Picture, Symbol, Word
from support import driver
from support.driver import click

PAGE, JOINED, DOG, WORDS = 1, 2, 3, 4


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds a page of two drawings, and three single ones."""
    folder = tmp_path_factory.mktemp("art")
    drawings = {
        "page": [("ellipse", (30, 80, 160, 210), "red"), ("rectangle", (250, 60, 340, 240), "blue")],
        "egg": [("ellipse", (130, 30, 280, 260), "orange")],
        "bar": [("rectangle", (40, 110, 360, 190), "green")],
        "ball": [("ellipse", (100, 50, 300, 250), "purple")],
    }
    for name, shapes in drawings.items():
        image = Image.new("RGB", (400, 300), "white")
        for shape, box, colour in shapes:
            getattr(ImageDraw.Draw(image), shape)(box, colour)
        image.save(folder / f"{name}.png")
    return folder


@pytest.fixture(scope="module")
def deck(folder):
    files = [folder / f"{name}.png" for name in ("page", "egg", "bar")]
    page, egg, bar, dog = importer.read([*files, sets.entry("🐕", "en")]).symbols
    joined = replace(egg, recipes=(*egg.recipes, *bar.recipes, Word("Ei")), forms=(*egg.forms, *bar.forms))
    return new_symbols.add_symbols(Deck(), [page, joined, dog, Symbol("cat", (Word("cat"), Word("chat")))])


def idle(session):
    driver.pause(1)
    driver.wait_for(lambda: not session.tasks.running)


def retype(field, text):
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)


def open_form(page, index):
    strip = page.forms.thumbnails
    click(strip.viewport(), strip.visualItemRect(strip.item(index)).center())


def names(session):
    return [symbol.name for symbol in session.deck.symbols]


def test_each_form_is_edited_removed_or_split_off_in_one_step(session, edit, deck):
    bar = deck.by_id[JOINED].recipes[1]
    for closing in ("cancel", "ok"):
        editor = edit(JOINED, form=1)
        page = editor.page
        assert page.after.form.recipe == bar and page.forms.thumbnails.count() == 3
        page.outline.turn.setValue(2)
        open_form(page, 2)
        retype(page.words.name, "oeuf")
        open_form(page, 0)
        click(page.forms.remove)
        assert page.canvas.treatment.turn == 10
        click(page.forms.split_off)
        assert not page.forms.isVisible() and session.deck is deck
        click(getattr(editor, closing))
    assert len(session.undos) == 1 and session.deck.by_id[JOINED].recipes == (Word("oeuf"),)
    (new,) = (symbol for symbol in session.deck.symbols if symbol.id not in deck.by_id)
    assert new.recipes == (replace(bar, treatment=replace(bar.treatment, turn=10)),)


def test_enter_after_removing_a_form_finishes_and_removes_no_more(session, edit):
    editor = edit(JOINED)
    click(editor.page.forms.remove)
    QTest.keyClick(editor.focusWidget(), Qt.Key.Key_Return)
    assert len(session.deck.by_id[JOINED].recipes) == 2 and session.undos


def test_the_last_of_many_forms_is_reached_by_keyboard(session, edit):
    words = tuple(Word(f"word {number}") for number in range(14))
    session.reset(edits.change_symbols(session.deck, [WORDS], recipes=words))
    editor = edit(WORDS)
    strip = editor.page.forms.thumbnails
    QTest.keyClick(strip, Qt.Key.Key_End)
    assert editor.page.words.name.text() == "word 13"
    assert strip.viewport().rect().contains(strip.visualItemRect(strip.item(13)).center())
    click(editor.ok)
    assert not session.undos


def test_the_controls_suit_the_kind_and_each_has_a_name_and_a_tip(edit):
    editor = edit(PAGE)
    page = editor.page
    page.more.unfold()
    controls = {
        "lasso": page.toolbar.tools.buttons["lasso"],
        "head": page.outline.modes.buttons["head"],
        "cut out": page.outline.modes.buttons["background"],
        "border": page.outline.border,
        "colour": page.words.colour,
        "picture": page.chooser,
    }
    width = editor.width()
    art = {"lasso", "cut out", "border", "picture"}
    for expected in (art, art, {"border", "picture"}, {"colour", "picture"}):
        assert {name for name, control in controls.items() if control.isVisible()} == expected
        for kind in (QAbstractButton, QAbstractItemView, QAbstractSlider, QLineEdit):
            for control in editor.findChildren(kind):
                if control.isVisible() and not isinstance(control, QScrollBar):
                    has_text = isinstance(control, QAbstractButton) and control.text()
                    assert control.toolTip() and (has_text or control.accessibleName()), control
        editor.step(1)
    editor.step(-3)
    assert editor.width() == width


def test_a_library_picture_is_exchanged_from_a_search_for_its_name(session, edit):
    editor = edit(DOG)
    click(editor.page.outline.border.dots.buttons["#c62828"])
    editor.page.chooser.from_library.trigger()
    driver.wait_for(lambda: driver.dialog() is not editor)
    library = driver.dialog()
    assert library.query.text() == "dog" and library.found.count() > 1
    library.activateWindow()
    driver.wait_for(library.query.hasFocus)
    retype(library.query, "tiger")
    for _ in range(2):  # from the search to the first picture, and then that one
        QTest.keyClick(library.focusWidget(), Qt.Key.Key_Return)
    idle(session)
    click(editor.ok)
    symbol = session.deck.by_id[DOG]
    assert "tiger" in symbol.name and len(session.undos) == 1
    assert [(picture.key in "🐅🐯", picture.treatment.border) for picture in symbol.recipes] == [(True, "#c62828")]


def test_a_word_gets_a_colour_and_a_picture_and_a_bad_file_changes_nothing(session, edit, folder, tmp_path):
    (tmp_path / "bad.png").write_bytes(b"not a picture")
    files = [tmp_path / "bad.png", folder / "ball.png"]
    editor = edit(WORDS, ask_for_picture=lambda: files.pop(0))
    page = editor.page
    retype(page.words.name, "kitten")
    click(page.words.colour.dots.buttons["#1565c0"])
    page.chooser.from_file.trigger()
    idle(session)
    assert "bad.png" in page.warning.text() and page.isEnabled()
    page.chooser.from_file.trigger()
    idle(session)
    click(editor.ok)
    symbol = session.deck.by_id[WORDS]
    assert symbol.words == [Word("kitten"), Word("chat")] and isinstance(symbol.recipes[2], Picture)
    assert (symbol.name, symbol.colour, len(session.undos)) == ("kitten", "#1565c0", 1)


def test_the_form_stands_in_while_the_original_is_decoded(edit, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(importer, "preview", lambda picture, name: gate.wait() and Image.new("RGB", (9, 9)))
    canvas = edit(JOINED).page.canvas
    try:
        driver.wait_for(lambda: canvas.grab().toImage().pixelColor(canvas.rect().center()).name() == "#ffa500", 20)
    finally:
        gate.set()


def test_a_split_goes_on_with_the_parts_in_the_pages_place_and_a_failed_one_says_why(session, edit):
    editor = edit(PAGE)
    page = editor.page
    page.more.unfold()
    click(page.split_page)
    idle(session)
    assert names(session) == ["page 1", "page 2", "egg", "dog", "cat"]
    assert page.words.name.text() == "page 1" and editor.position.text() == "1 of 5"
    editor.step(2)
    click(page.split_page)
    idle(session)
    assert page.warning.text().startswith("No group of people") and editor.ok.isEnabled()


def test_splitting_one_form_keeps_the_others(session, edit):
    recipes = (Word("shapes"), *session.deck.by_id[PAGE].recipes)
    session.reset(edits.change_symbols(session.deck, [PAGE], recipes=recipes))
    page = edit(PAGE, form=1).page
    page.split_page.click()
    idle(session)
    assert names(session)[:3] == ["page 1", "page 2", "page"] and session.deck.by_id[PAGE].recipes == recipes[:1]


def test_a_review_resumes_without_skipping_a_doubtful_photo(session, deck):
    symbol = deck.by_id[PAGE]
    photos = []
    for id, status in enumerate(("doubtful", "doubtful", "sure", "sure", "sure"), 1):
        photos.append(replace(symbol, id=id, forms=(replace(symbol.forms[0], photo=status),)))
    session.reset(Deck(symbols=tuple(photos)))
    review = PhotoReview(session)
    assert review.next_photos() == ([1, 2, 3, 4, 5], 1)
    for id in (1, 2, 3, 4):
        review.mark_shown(id)
    session.deck = acceptance.accept_cutout(session.deck, 1, photos[0].forms[0])
    assert review.next_photos() == ([1, 3, 4, 2, 5], 4)
    session.reset(session.deck)
    assert review.next_photos() == ([2, 1, 3, 4, 5], 2)


def test_a_new_name_goes_under_all_the_pictures_that_had_the_old_one(edit, session):
    egg, bar, _ = session.deck.by_id[JOINED].recipes
    captioned = (replace(egg, caption=Word("egg")), replace(bar, caption=Word("egg")))
    session.reset(edits.change_symbols(session.deck, [JOINED], recipes=captioned))
    editor = edit(JOINED)
    retype(editor.page.words.name, "Aunt Sue")
    click(editor.ok)
    assert [picture.caption.text for picture in session.deck.by_id[JOINED].pictures] == ["Aunt Sue"] * 2
