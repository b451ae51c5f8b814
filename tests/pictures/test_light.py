"""A photo's light is mended where the photo is at fault, and left alone where the subject is simply dark or warm."""

import numpy as np
import pytest
from PIL import Image

from rondelle.symbols.pictures import light
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.outlines import frame
from rondelle.symbols.pictures.photo_pipeline import outline_photo
from rondelle.symbols.pictures.raster_pipeline import outline_raster
from rondelle.symbols.treatment import Crop, Treatment
from support import pictures
from support.art_cases import recipe
from support.drawn_photos import disc, draw_mask, draw_photo

SIZE = (200, 200)
SUBJECT = disc(100, 100, 50)
DARK_SKIN = (84, 56, 44)


def adjusted(colour, background, *details, **treatment):
    """Return the colour that a plain subject gets as a sticker, given what lies behind it."""
    photo = draw_photo([SUBJECT._replace(colour=colour), *details], SIZE, background)
    sticker = photo.copy()
    sticker.putalpha(draw_mask([SUBJECT], SIZE))
    result = light.adjust(sticker, photo, Treatment(**treatment))
    assert result.getchannel("A") == sticker.getchannel("A")
    return result.getpixel((100, 130))[:3]


def luma(colour):
    return np.dot(colour, light.LUMA)


def test_a_dark_photo_is_brightened_and_keeps_its_hue():
    red, green, blue = adjusted((80, 64, 60), (30, 30, 30))
    assert luma((red, green, blue)) == pytest.approx(148, abs=3)
    assert (green / red, blue / red) == pytest.approx((0.8, 0.75), abs=0.02)


def test_brightening_has_a_limit():
    assert adjusted((20, 20, 20), (5, 5, 5)) == (60, 60, 60)


def test_highlights_are_not_clipped():
    ramp = Image.linear_gradient("L").convert("RGB")
    levels = np.asarray(light.adjust(ramp, ramp, Treatment(enhance=False, brightness=1.5)))[:, 0, 0]
    assert levels[64] == pytest.approx(103, abs=1)
    assert levels[200] < levels[230] < levels[255] == 255


@pytest.mark.parametrize("background", [(235, 235, 235), (110, 170, 90), (150, 180, 230)], ids=["wall", "lawn", "sky"])
def test_dark_skin_in_a_well_lit_photo_is_left_alone(background):
    assert adjusted(DARK_SKIN, background) == DARK_SKIN


def test_so_is_a_well_lit_face_before_a_black_wall():
    glint = disc(100, 90, 4.5, colour=(195, 180, 170))
    assert adjusted(DARK_SKIN, (10, 10, 10), glint) == DARK_SKIN


def test_glints_do_not_hold_back_a_thing_that_has_no_face():
    photo = draw_photo(
        [SUBJECT._replace(colour=DARK_SKIN), disc(100, 90, 12, colour=(240, 240, 240))], SIZE, (10, 10, 10)
    )
    assert light.adjust(photo, photo, Treatment(), may_show_a_face=False).getpixel((100, 130))[0] > 150


def test_a_bright_subject_at_night_is_left_alone():
    assert adjusted((200, 190, 185), (10, 10, 10)) == (200, 190, 185)


@pytest.mark.parametrize("tint", [(1, 0.8, 0.5), (0.55, 0.8, 1)], ids=["lamplight", "shade"])
def test_a_strong_tint_is_eased_and_adds_no_light(tint):
    tinted = tuple(round(200 * share) for share in tint)
    eased = adjusted(tinted, tuple(round(230 * share) for share in tint))
    assert 0.2 * np.ptp(tinted) < np.ptp(eased) < 0.7 * np.ptp(tinted)
    assert luma(eased) == pytest.approx(luma(tinted), abs=2)


@pytest.mark.parametrize(
    ("subject", "background"),
    [
        pytest.param((230, 140, 50), (200, 200, 200), id="an orange cat by a white wall"),
        pytest.param((230, 140, 50), (90, 150, 230), id="or against the sky"),
        pytest.param((200, 200, 200), (230, 170, 90), id="a grey cat on sand"),
        pytest.param((200, 190, 175), (230, 215, 200), id="slightly warm light"),
    ],
)
def test_a_colour_that_is_no_strong_tint_is_left_alone(subject, background):
    assert adjusted(subject, background) == subject


def test_the_switch_turns_it_off_and_the_slider_works_without_it():
    assert adjusted((80, 64, 60), (30, 30, 30), enhance=False) == (80, 64, 60)
    assert adjusted((80, 80, 80), (30, 30, 30), enhance=False, brightness=1) == (110, 110, 110)
    assert adjusted((80, 80, 80), (30, 30, 30), enhance=False, brightness=-1) == (58, 58, 58)


def test_a_framed_photo_is_brightened_but_not_its_border_and_not_framed_art():
    dark = pictures.real("astronaut").point(lambda level: level // 3)
    treatment = Treatment("circle", crop=Crop(0.5, 0.5, 1), border="#404040")
    photo = outline_photo(dark, treatment, None).image
    art = frame.outline(dark, treatment).image
    assert np.asarray(photo)[150:350, 150:350, :3].mean() > 1.8 * np.asarray(art)[150:350, 150:350, :3].mean()
    assert photo.getpixel((256, 8)) == (64, 64, 64, 255)


def test_a_whole_picture_follows_the_slider_but_may_be_art_and_so_is_not_mended():
    dark = Decoded(pictures.real("coffee").point(lambda level: level // 3), lossy=True)
    plain, brighter = (outline_raster(dark, recipe(Treatment("none", brightness=step))).image for step in (0, 1))
    assert plain is dark.image
    assert np.mean(brighter) == pytest.approx(1.37 * np.mean(plain), rel=0.02)
