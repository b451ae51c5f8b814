"""The rules for stickers and frames that move only a few pixels, each shown on the one function that has it."""

import cmath
import math

import numpy as np
import pytest
from PIL import Image

from rondelle.base.geometry import Box
from rondelle.symbols.pictures.outlines import brushes, frame_shapes, head_shape, matting, sticker, sticker_shapes
from rondelle.symbols.pictures.outlines.face_geometry import Grid
from rondelle.symbols.treatment import WHOLE, Stroke, Treatment
from support.drawn_photos import RED, Face, disc, draw_mask, draw_photo, hole, rectangle

SIZE = (200, 200)


def shape_of(*shapes, size=SIZE):
    return np.asarray(draw_mask(shapes, size)) > 127


def test_a_thin_stem_that_leaves_the_photo_is_not_rounded():
    flower = shape_of(disc(100, 80, 50), rectangle(97, 80, 103, 200))
    assert np.array_equal(sticker_shapes.round_cut_edges(flower, 0.2), flower)


def test_a_cut_edge_counts_right_into_the_corner():
    post = shape_of(rectangle(0, 194, 10, 200), rectangle(5, 100, 10, 200))
    assert not sticker_shapes.round_cut_edges(post, 0.2)[-1, 9]


def test_a_flat_thing_just_above_the_edge_is_rounded_without_an_error():
    line = shape_of(rectangle(50, 196, 150, 198))
    assert sticker_shapes.round_cut_edges(line, 0.2)[197, 100]


def test_a_hand_that_is_joined_to_the_head_only_below_the_chin_is_dropped():
    size = (400, 400)
    head_and_neck = [disc(200, 195, 55), rectangle(185, 240, 215, 300)]
    chest_and_hand = [rectangle(150, 280, 270, 400), rectangle(258, 180, 270, 300)]
    person = Face(200, 200).in_photo(size)
    subject = shape_of(*head_and_neck, *chest_and_hand, size=size)
    alone = shape_of(*head_and_neck, size=size)
    grid = Grid(WHOLE, subject.shape, size)
    assert np.array_equal(head_shape.cut_head(subject, grid, person, []), head_shape.cut_head(alone, grid, person, []))


def test_where_a_bulge_is_cut_the_outline_has_no_step():
    x, y = np.meshgrid(np.linspace(-1.2, 1.2, 240), np.linspace(-1.2, 1.2, 240))
    from_middle = x + 1j * y
    head = abs(from_middle) < np.where(x > 0, 1.1, 0.5)  # the right half is much larger than the left
    trimmed = head_shape._remove_bulges(head, from_middle + head_shape.SKULL_MIDDLE)
    degrees = np.degrees(np.angle(from_middle)).astype(int)
    radii = [abs(from_middle)[trimmed & (degrees == degree)].max() for degree in range(45, 89)]
    assert np.ptp(radii) > 0.4
    assert abs(np.diff(radii)).max() < 0.15


@pytest.mark.parametrize(("radius", "is_joined"), [(20, True), (6, False)], ids=["a part", "a scrap"])
def test_what_smoothing_would_break_off_is_joined_on_or_dropped(radius, is_joined):
    subject = shape_of(disc(70, 100, 60), rectangle(120, 100, 145, 101), disc(135 + radius, 100, radius))
    result = sticker._in_one_piece(subject, smoothing=1.5)
    assert result[100, 135 + radius] == is_joined
    assert result[97:104, 132].all() == is_joined


def test_a_mask_lasts_for_one_cell_past_its_region():
    region = Box(0.25, 0.25, 0.5, 0.5)
    resampled = sticker_shapes.resample(np.ones((4, 4), np.float32), region, WHOLE, (8, 8))
    assert resampled[4].tolist() == [0, 1, 1, 1, 1, 1, 1, 0]


def test_the_edge_of_even_a_tiny_sticker_moves_onto_the_photos_own():
    photo = draw_photo([rectangle(20, 0, 40, 40)], (40, 40))
    probability = shape_of(rectangle(19, 0, 40, 40), size=(40, 40)).astype(np.float32)
    assert matting.guided_filter(probability, photo)[20, 19] < 0.5


def test_a_hair_gap_is_found_though_the_mask_lies_a_little_inside_the_hair():
    photo = draw_photo([rectangle(20, 38, 180, 200), hole(rectangle(96, 0, 104, 48))], SIZE)
    assert not matting.remove_hair_gaps(shape_of(rectangle(20, 40, 180, 200)), photo)[46, 100]


def test_a_patch_of_the_backgrounds_colour_that_is_closed_in_is_no_hair_gap():
    hair = rectangle(20, 40, 180, 200)
    photo = draw_photo([hair, hole(rectangle(96, 43, 104, 48))], SIZE)
    assert matting.remove_hair_gaps(shape_of(hair), photo)[45, 100]


def test_a_sticker_ends_a_little_inside_its_shape():
    photo = draw_photo([], SIZE)
    alpha = matting.cut_out(photo, photo, shape_of(rectangle(50, 20, 150, 180)), smoothing=7, turn=0).getchannel("A")
    assert alpha.getpixel((50, 100)) < 64
    assert alpha.getpixel((52, 100)) > 192


def test_a_slit_that_smoothing_closes_takes_the_subjects_colour():
    shapes = [rectangle(20, 20, 180, 180), hole(rectangle(96, 20, 104, 180))]
    photo = draw_photo(shapes, SIZE)
    cut = matting.cut_out(photo, photo, shape_of(*shapes), smoothing=10, turn=0)
    assert cut.getpixel((100, 100)) == pytest.approx((*RED, 255), abs=15)


def test_a_frames_polygon_turns_clockwise():
    turned = np.multiply(frame_shapes.polygon("hexagon"), cmath.rect(1, math.radians(20)))
    assert frame_shapes.polygon("hexagon", turn=20) == pytest.approx(turned.tolist())


def masks_of(*strokes):
    return brushes.draw_masks(Treatment(strokes=strokes), Image.new("RGB", SIZE), WHOLE, SIZE)


def test_an_erased_edge_is_soft():
    row = np.asarray(masks_of(Stroke(0.1, ((0.5, 0.5),))).allowed)[100]
    assert ((row > 0) & (row < 255)).any()


def test_erasing_takes_back_what_was_painted_in():
    middle = ((0.5, 0.5),)
    assert not masks_of(Stroke(0.1, middle, keeps=True), Stroke(0.1, middle)).kept.getbbox()


def test_only_strokes_that_add_widen_a_sticker():
    assert brushes.keep_stroke_boxes(Treatment(strokes=(Stroke(0.1, ((0.5, 0.5),)),)), SIZE) == []


def test_the_finest_brush_that_follows_edges_still_paints_a_line():
    line = Stroke(0.004, ((0.2, 0.5), (0.8, 0.5)), keeps=True, follows_edges=True)
    assert masks_of(line).kept.getpixel((100, 100)) > 0
