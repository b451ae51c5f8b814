"""Clicks, lassos and boxes in the real editor. The photo's masks are drawn, so no model is needed."""

from dataclasses import replace

import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

import rondelle
from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.deck import edits
from rondelle.deck.additions import new_symbols
from rondelle.deck.model import Deck
from rondelle.gui.symbols.editor import canvas_marks, hand_work
from rondelle.symbols import importer
from rondelle.symbols.analysis import Mask, Person, PhotoAnalysis
from rondelle.symbols.photos import service
from rondelle.symbols.treatment import WHOLE, Stroke, Treatment
from support import driver, needs, pictures
from support.driver import click, drag

PHOTO, PAGE = 1, 2
# In the dark photo, a tan body has a hat of background in its mask, and a red ball that is not in it.
BODY, HAT, BALL = (0.5, 0.6), (0.5, 0.36), (0.63, 0.57)
DISC, BAR, FOOT = (0.24, 0.48), (0.74, 0.4), (0.74, 0.7)


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mending")
    photo = Image.new("RGB", (800, 600), (12, 14, 12))
    ImageDraw.Draw(photo).rectangle((330, 250, 470, 440), "tan")
    ImageDraw.Draw(photo).ellipse((465, 305, 540, 380), "red")
    photo.save(folder / "photo.png")
    mask = Image.new("L", photo.size)
    ImageDraw.Draw(mask).rectangle((330, 250, 470, 440), 255)
    ImageDraw.Draw(mask).rectangle((370, 180, 430, 250), 255)
    stored = Blob(pictures.encoded(mask.resize((256, 256)), "PNG"))
    analysis = PhotoAnalysis((), (Mask("subject", None, WHOLE, stored, 0, "drawn", True),))
    page = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(page).ellipse((30, 80, 160, 210), "red")
    ImageDraw.Draw(page).rectangle((260, 60, 325, 240), "blue")
    ImageDraw.Draw(page).rectangle((260, 170, 325, 240), "orange")
    page.save(folder / "page.png")

    photo, page = importer.read([folder / "photo.png", folder / "page.png"]).symbols
    recipe = replace(photo.recipes[0], treatment=Treatment("subject"), analysis=analysis)
    photo = replace(photo, recipes=(recipe,), forms=tuple(importer.prepare_forms([recipe])))
    return new_symbols.add_symbols(Deck(), [photo, page])


@pytest.fixture
def edit(edit):
    def open_and_wait(id):
        editor = edit(id)
        driver.wait_for(lambda: editor.page.canvas.cut and not editor.page.canvas.image.isNull())
        return editor

    return open_and_wait


def at(page, *points):
    return [page.canvas.view.to_widget(point).toPoint() for point in points]


def around(page, point, reach):
    x, y = point
    return at(page, (x - reach, y - reach), (x + reach, y - reach), (x + reach, y + reach), (x - reach, y + reach))


def kept(page, *points):
    driver.wait_for(lambda: not page.after.notice)
    return [page.canvas.is_kept(point) for point in points]


def colour_at(page, position):
    return page.canvas.grab().toImage().pixelColor(position)


def test_it_opens_on_the_subject_with_an_outline_that_shows_on_black(edit):
    page = edit(PHOTO).page
    canvas = page.canvas
    assert canvas.view.shows(canvas.form.box) and canvas.form.box.height * canvas.area().height() > canvas.height() / 2
    (edge,) = at(page, (370 / 800, 0.36))
    assert max(colour_at(page, edge + QPoint(step, 0)).lightness() for step in range(-6, 7)) > 200
    click(page.toolbar.whole)
    assert canvas.view.shows_all
    click(page.toolbar.whole)
    assert not canvas.view.shows_all


def test_the_pointer_tells_beforehand_and_clicks_are_worked_off_in_turn(session, edit, tmp_path):
    editor = edit(PHOTO)
    page = editor.page
    for point, colour in ((HAT, canvas_marks.REMOVE_COLOUR), (BALL, canvas_marks.ADD_COLOUR)):
        (position,) = at(page, point)
        click(page.canvas, position)
        assert page.after.notice and not editor.ok.isEnabled()
        sign = canvas_marks.beside(position.toPointF(), page.canvas.rect().toRectF())
        assert colour_at(page, sign.toPoint() + QPoint(3, 4)) == colour
    click(page.canvas, *at(page, BALL))  # impatiently
    assert kept(page, BODY, HAT, BALL) == [True, False, True]
    assert [stroke.made_on for stroke in page.canvas.treatment.strokes] == ["subject"] * 2
    assert not page.canvas.open_clicks
    click(editor.ok)
    rondelle.save(session.deck, tmp_path / "mended.rondelle")
    assert rondelle.load(tmp_path / "mended.rondelle").by_id[PHOTO].recipes == session.deck.by_id[PHOTO].recipes


def test_a_click_takes_more_or_less_in_one_undo_step(edit):
    page = edit(PAGE).page
    click(page.canvas, *at(page, BAR))
    assert kept(page, BAR, FOOT) == [False, False] and not page.toolbar.more.isEnabled()
    click(page.toolbar.less)
    assert kept(page, BAR, FOOT) == [False, True]
    click(page.toolbar.more)
    assert kept(page, BAR, FOOT) == [False, False]
    click(page.toolbar.undo)
    assert kept(page, BAR) == [True] and not page.toolbar.more.isVisible() and not page.toolbar.undo.isEnabled()


def test_a_drag_is_no_click_and_a_click_on_nothing_says_so(edit):
    page = edit(PAGE).page
    drag(page.canvas, *at(page, DISC, BAR))
    assert not page.after.notice
    page.canvas.show_all()
    click(page.canvas, *at(page, (0.5, 0.5)))
    assert kept(page, DISC, BAR) == [True, True] and "Nothing stands out" in page.warning.text()
    assert not page.has_changes


def test_a_click_is_dropped_if_the_outline_changes_meanwhile(edit):
    page = edit(PHOTO).page
    click(page.canvas, *at(page, HAT))
    click(page.outline.modes.buttons["none"])
    assert kept(page, HAT) == [True] and not page.canvas.treatment.strokes and not page.canvas.open_clicks


def test_hand_work_keeps_to_its_outline_and_comes_back_with_it(session, edit):
    session.reset(edits.treat(session.deck, [PHOTO], cutout_before_frame="head"))
    page = edit(PHOTO).page
    click(page.toolbar.tools.buttons["lasso"])
    drag(page.canvas, *around(page, BALL, 0.05))
    click(page.toolbar.lasso_modes.buttons["remove"])
    drag(page.canvas, *around(page, HAT, 0.06))
    assert kept(page, BODY, HAT, BALL) == [True, False, True]
    click(page.outline.modes.buttons["none"])
    assert kept(page, BODY, HAT, BALL) == [True, True, True] and page.canvas.treatment.cutout_before_frame == "auto"
    click(page.outline.modes.buttons["subject"])
    assert kept(page, BODY, HAT, BALL) == [True, False, True]
    click(page.toolbar.lasso_modes.buttons["only"])
    drag(page.canvas, *around(page, BODY, 0.06))
    assert kept(page, BODY, BALL) == [True, False] and not page.canvas.treatment.lassos


def test_a_frame_is_drawn_where_it_lies(edit):
    page = edit(PHOTO).page
    click(page.outline.modes.buttons["circle"])
    kept(page)
    assert page.canvas.tool == "move" and colour_at(page, *at(page, BODY)).name() == "#d2b48c"


def test_one_part_of_a_page_is_picked_and_another_clicked_back_in(edit):
    page = edit(PAGE).page
    click(page.toolbar.tools.buttons["box"])
    drag(page.canvas, *at(page, (0.03, 0.2), (0.45, 0.8)))
    assert kept(page, DISC, BAR) == [True, False] and page.canvas.form.cutout == "background"
    click(page.toolbar.tools.buttons["click"])
    click(page.toolbar.whole)
    click(page.canvas, *at(page, BAR))
    assert kept(page, DISC, BAR, (0.55, 0.5)) == [True, True, False]


def test_the_keyboard_clicks_and_draws(edit):
    page = edit(PHOTO).page

    def press(*keys):
        for key in keys:
            QTest.keyClick(page.canvas, key)

    press(*[Qt.Key.Key_Up] * round((page.canvas.height() / 2 - at(page, HAT)[0].y()) / 16), Qt.Key.Key_Space)
    assert kept(page, HAT) == [False]
    click(page.toolbar.tools.buttons["lasso"])
    press(Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_Space, *[Qt.Key.Key_Right] * 2, *[Qt.Key.Key_Down] * 2)
    press(*[Qt.Key.Key_Left] * 2, Qt.Key.Key_Space)
    assert kept(page, HAT) == [True]


def test_light_is_for_photos_a_width_for_borders_and_afresh_keeps_the_style(session, edit):
    session.reset(edits.treat(session.deck, [PHOTO], enhance=False, border="#ffffff", border_width=0.06))
    editor = edit(PHOTO)
    page, controls = editor.page, editor.page.outline
    for steps in (3, 8):
        controls.brightness.setValue(steps)
    controls.border_width.setValue(20)
    driver.tick(controls.enhance)
    treatment = page.canvas.treatment
    assert (treatment.brightness, treatment.border_width, treatment.enhance) == (0.8, 0.1, True)
    click(page.toolbar.reset)
    assert page.canvas.treatment == Treatment(enhance=False, border="#ffffff", border_width=0.06)
    for brightness in (0.8, 0.8, 0.8, 0):
        click(page.toolbar.undo)
        assert page.canvas.treatment.brightness == brightness
    editor.step(1)
    assert not any(control.isVisible() for control in (controls.brightness, controls.enhance, controls.border_width))


def test_a_photo_is_left_out_and_used_again(session, edit):
    editor = edit(PHOTO)
    click(editor.leave_out)
    assert not session.deck.by_id[PHOTO].included and "left out" in editor.page.warning.text()
    click(editor.leave_out)
    assert session.deck.by_id[PHOTO].included and editor.page.draft.symbol.id == PHOTO


LEFT, RIGHT, EMPTY = Box(0.1, 0.2, 0.2, 0.2), Box(0.7, 0.2, 0.2, 0.2), Box(0.4, 0.7, 0.2, 0.2)


@pytest.fixture
def couple(deck):
    """The form of the left one of two people."""
    form = deck.by_id[PHOTO].forms[0]
    people = tuple(Person(x, 0.3, 0.1, 0, 0.5, 0) for x in (0.2, 0.8))
    return replace(form, recipe=replace(form.recipe, treatment=Treatment(), analysis=PhotoAnalysis(people)), box=LEFT)


@pytest.mark.parametrize(
    ("chosen", "shown", "box", "expected"),
    [
        ("auto", "subject", RIGHT, "subject"),
        ("auto", "bust", RIGHT, "bust"),
        ("auto", "head", EMPTY, "auto"),
        ("auto", "circle", RIGHT, "auto"),
        ("hexagon", "hexagon", RIGHT, "hexagon"),
    ],
)
def test_this_one_keeps_the_kind_of_outline(couple, chosen, shown, box, expected):
    assert hand_work.with_box(Treatment(chosen), replace(couple, cutout=shown), box).cutout == expected


def test_another_person_gets_no_hand_work_that_would_spoil_them(couple):
    bow, hat, neighbour = Stroke(0.02, ((0.2, 0.1),), True), Stroke(0.02, ((0.3, 0.1),)), Stroke(0.1, ((0.8, 0.3),))
    treatment = Treatment(strokes=(bow, hat, neighbour))
    assert hand_work.with_box(treatment, couple, LEFT).strokes == (bow, hat, neighbour)
    assert hand_work.with_box(treatment, couple, RIGHT).strokes == (hat,)


def test_a_stroke_belongs_to_the_outline_that_was_given(couple):
    def made(treatment, form, keeps=False):
        result = hand_work.with_stroke(treatment, form, Stroke(0.1, ((0.5, 0.5),), keeps))
        return result.cutout, result.strokes[-1].made_on

    no_head_found = replace(couple, recipe=replace(couple.recipe, treatment=Treatment("head")))
    assert made(Treatment(), couple) == ("auto", "subject")
    assert made(Treatment("head"), no_head_found) == ("head", "subject")
    assert made(Treatment("head"), couple) == ("head", "head")  # before its result has come
    assert made(Treatment(), replace(couple, cutout="background")) == ("background", "background")
    framed = replace(couple, cutout="circle")
    assert made(Treatment(), framed, keeps=True) == ("subject", "subject")
    erased = Treatment(strokes=(Stroke(0.1, ((0.5, 0.5),), made_on="circle"),))
    assert made(erased, framed, keeps=True) == ("auto", "circle")


@needs.networks
def test_the_segmenter_takes_a_close_look_only_if_it_is_there(with_models, monkeypatch, tmp_path):
    cup = pictures.real("coffee")
    mask = service.segment_part(cup)
    assert mask[len(mask) // 2, len(mask) // 2] > 0.5 > mask[0, 0]
    monkeypatch.setenv("RONDELLE_MODELS", str(tmp_path))
    assert service.segment_part(cup) is None
