"""Lassos, islands, and the thing that a click finds. The editor's part in them is in gui/test_mending_by_hand.py."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from rondelle.base import masks
from rondelle.base.blobs import Blob
from rondelle.symbols import prepare
from rondelle.symbols.model import Original, Picture
from rondelle.symbols.pictures.clicks import tracing
from rondelle.symbols.pictures.clicks.things import find_thing
from rondelle.symbols.pictures.outlines import brushes
from rondelle.symbols.treatment import WHOLE, Stroke, Treatment
from support import pictures, sketch

SIDE = 400
BODY = (100, 150, 300, 380)
HAT = (150, 40, 250, 149)
BALL = (301, 200, 370, 270)


def mask(*boxes):
    image = Image.new("L", (SIDE, SIDE))
    for box in boxes:
        ImageDraw.Draw(image).rectangle(box, 255)
    return image


def solid(image):
    return np.asarray(image) > 127


def lasso(box, keeps=False, made_on="subject"):
    left, top, right, bottom = (edge / SIDE for edge in box)
    return Stroke.lasso([(left, top), (right, top), (right, bottom), (left, bottom)], keeps)._replace(made_on=made_on)


def mended(alpha, *strokes):
    blank = Image.new("RGB", alpha.size)
    return brushes.draw_masks(Treatment(strokes=strokes), blank, WHOLE, alpha.size).apply_to(alpha)


def pieces(alpha):
    return masks.label(np.asarray(alpha) > 0, diagonally=True)[1]


def overlap(one, other):
    return (solid(one) & solid(other)).sum() / (solid(one) | solid(other)).sum()


def photo(*coloured_boxes):
    image = Image.new("RGB", (SIDE, SIDE), (60, 90, 50))
    for box, colour in coloured_boxes:
        ImageDraw.Draw(image).rectangle(box, colour)
    grain = np.random.default_rng(1).normal(0, 6, (SIDE, SIDE, 3))
    return Image.fromarray((np.asarray(image) + grain).clip(0, 255).astype(np.uint8))


def clicked(picture, kept, x, y, is_photo=True, segment=None):
    thing = find_thing(picture, kept, (x / SIDE, y / SIDE), not kept.getpixel((x, y)), is_photo, segment)
    return mended(kept, thing.sizes[thing.best]._replace(made_on="subject"))


def test_a_lasso_adds_to_the_outline_or_takes_from_it():
    assert overlap(mended(mask(BODY), lasso(BALL, keeps=True)), mask(BODY, BALL)) > 0.99
    assert overlap(mended(mask(BODY, HAT), lasso((140, 30, 260, 149))), mask(BODY)) > 0.99


def test_a_traced_mask_comes_back_with_its_hole_and_its_pieces():
    shape = mask(BODY, (0, 0, 60, 60))
    ImageDraw.Draw(shape).ellipse((150, 200, 250, 300), 0)
    points = [point for loop in tracing.trace(solid(shape)) for point in loop]
    again = mended(mask(), Stroke.lasso(points, keeps=True))
    assert overlap(again, shape) > 0.98 and pieces(again) == 2
    assert again.getpixel((0, 0)) == 255 and not again.crop((170, 220, 230, 280)).getbbox()


NECK = (140, 70, 260, 149)  # which leaves the hat's top
STAR = (20, 20, 40, 40)
ISLANDS = {
    "a scrap goes": (mask(BODY, HAT), [lasso(NECK)], 1),
    "an older deck keeps it": (mask(BODY, HAT), [lasso(NECK, made_on=None)], 2),
    "a small piece that was apart stays": (mask(BODY, HAT, STAR), [lasso(NECK)], 2),
    "so it does when it is trimmed": (mask(BODY, STAR), [lasso((0, 0, 25, 60))], 2),
    "but not a crumb of it": (mask(BODY, STAR), [lasso((0, 0, 38, 60))], 1),
    "two people who are parted stay": (mask(BODY), [lasso((220, 100, 240, 400))], 2),
    "so does all that is left of a page": (mask((0, 0, 400, 400)), [lasso((30, 0, 370, 400))], 2),
    "what the user added stays": (mask(BODY), [lasso(HAT, keeps=True), lasso(NECK)], 2),
    "but not a crumb of that": (mask(BODY), [lasso(HAT, keeps=True), lasso((140, 48, 260, 149))], 1),
    "a scrap can be painted back": (mask(BODY, HAT), [lasso(NECK), lasso((190, 45, 210, 60), keeps=True)], 2),
}


@pytest.mark.parametrize("name", ISLANDS)
def test_erasing_leaves_no_islands(name):
    alpha, strokes, count = ISLANDS[name]
    assert pieces(mended(alpha, *strokes)) == count


def test_a_picture_with_its_own_transparency_loses_its_scraps_and_keeps_its_holes():
    art = Image.new("RGB", (SIDE, SIDE), "red")
    art.putalpha(mask(BODY, HAT))
    erased = brushes.erase(art, Treatment(strokes=(lasso(NECK), lasso(STAR, keeps=True))))
    assert overlap(erased.getchannel("A"), mask(BODY)) > 0.99


def test_a_click_removes_a_hat_of_background_and_leaves_no_rim():
    result = clicked(photo((BODY, "tan")), mask(BODY, HAT), 200, 90)
    assert overlap(result, mask(BODY)) > 0.97 and not result.crop((0, 0, SIDE, 146)).getbbox()


def test_a_click_adds_a_ball_with_its_print_and_leaves_no_seam():
    picture = photo((BODY, "tan"), (BALL, "red"), ((345, 240, 358, 253), "white"))
    result = clicked(picture, mask(BODY), 320, 220)
    assert overlap(result, mask(BODY, BALL)) > 0.97 and result.crop((280, 206, 364, 264)).getextrema() == (255, 255)


def test_the_sizes_on_offer_grow_from_the_print_to_the_whole_ball():
    print_ = (320, 220, 350, 250)
    picture = photo((BODY, "tan"), (BALL, "red"), (print_, "white"))
    thing = find_thing(picture, mask(BODY), (335 / SIDE, 235 / SIDE), True, True)
    results = [mended(mask(BODY), size) for size in thing.sizes]
    areas = [solid(result).sum() for result in results]
    assert areas == sorted(areas)
    for expected in (mask(BODY, print_), mask(BODY, BALL)):
        assert max(overlap(result, expected) for result in results) > 0.97


def test_the_segmenter_finds_what_has_several_colours():
    picture = photo((BODY, "tan"), (BALL, "red"), ((301, 235, 370, 270), "blue"))

    def unlike_grass(square):
        return (abs(np.asarray(square, np.float32) - (60, 90, 50)).max(2) > 50).astype(np.float32)

    def added(segment):
        return solid(clicked(picture, mask(BODY), 335, 215, segment=segment))[260, 335]

    assert added(unlike_grass) and not added(lambda square: None)


def test_a_click_neither_adds_a_plain_background_nor_removes_everything():
    art = Image.new("RGB", (SIDE, SIDE), "white")
    art.paste("red", mask=mask(BODY))
    assert find_thing(art, mask(BODY), (0.1, 0.2), True, False) is None
    assert find_thing(art, mask(BODY), (0.5, 0.6), False, False) is None
    art.putalpha(mask(BODY, STAR))
    assert find_thing(art, mask(BODY), (0.8, 0.2), True, False) is None


def test_a_click_in_art_takes_the_white_out_of_a_ring_and_leaves_its_thin_line():
    art = Image.new("RGB", (SIDE, SIDE), "white")
    art.paste("red", mask=mask(BODY))
    ImageDraw.Draw(art).rectangle(HAT, outline="black", width=4)
    result = solid(clicked(art, mask(BODY, HAT), 200, 90, is_photo=False))
    assert not result[48:142, 158:242].any() and result[41, 152:248].all()


def test_a_figure_on_a_page_of_art_is_one_thing_but_its_white_is_a_gap():
    figure = (150, 30, 250, 120)
    art = Image.new("RGB", (SIDE, SIDE), "white")
    art.paste("red", mask=mask(BODY))
    ImageDraw.Draw(art).rectangle(figure, "yellow", "black", 8)
    ImageDraw.Draw(art).rectangle((205, 30, 250, 120), "white", "black", 8)
    assert overlap(clicked(art, mask(BODY, figure), 180, 70, is_photo=False), mask(BODY)) > 0.99
    assert solid(clicked(art, mask(BODY), 180, 70, is_photo=False))[35:115, 155:200].all()
    gap = solid(clicked(art, mask(BODY, figure), 228, 70, is_photo=False))
    assert gap[70, 180] and not gap[70, 228]


def test_a_print_goes_with_its_ball_but_a_bird_stays_when_the_sky_goes():
    ball, print_, small_body = (150, 100, 300, 250), (200, 150, 250, 200), (90, 160, 149, 260)
    picture = photo((small_body, "tan"), (ball, "red"), (print_, "white"))
    for kept, x, y, stays in ((mask(small_body, ball), 280, 120, False), (mask((0, 0, SIDE, SIDE)), 30, 30, True)):
        thing = find_thing(picture, kept, (x / SIDE, y / SIDE), False, True)
        results = [solid(mended(kept, size)) for size in thing.sizes]
        cleared = next(result for result in results if not result[240, 290 if not stays else 390])
        assert cleared[175, 225] == stays and cleared[200, 100]


def test_art_that_lay_on_a_chequerboard_is_mended_as_the_outline_that_it_shows():
    art = sketch.chequerboard(size=(SIDE, SIDE))
    art.paste("red", mask=mask(BODY, HAT))
    treatment = Treatment("background", strokes=(lasso(NECK, made_on="background"),))
    kept = prepare.kept_part(Picture(Original(Blob(pictures.encoded(art, "PNG")), "PNG"), treatment))
    assert overlap(kept.resize(art.size), mask(BODY)) > 0.97
