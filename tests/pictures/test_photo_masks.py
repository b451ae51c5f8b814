"""Each rule that makes a photo's masks, doubts them and chooses among them has a case here.

A stand-in takes the segmenter's place, and goes by the colours of what is drawn. Places are in pixels, of a photo that
is 600 square unless the case says otherwise.
"""

from typing import NamedTuple
from unittest import mock

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageFilter

from rondelle.base.geometry import Box
from rondelle.symbols.analysis import PhotoAnalysis
from rondelle.symbols.photos import segmentation, views
from rondelle.symbols.pictures import images, photo_pipeline
from rondelle.symbols.pictures.outlines import sticker, targets
from rondelle.symbols.treatment import Treatment
from support import pictures
from support.drawn_photos import (
    BLUE,
    FIRST_ONLY,
    HAZE,
    LATER_ONLY,
    TORN,
    ColourSegmenter,
    Face,
    disc,
    draw_photo,
    oval,
    rectangle,
)

SIZE = (600, 600)


class Case(NamedTuple):
    shapes: list
    faces: list = ()
    treatment: Treatment = Treatment()
    size: tuple = SIZE
    blur: float = 0
    light: float = 1
    # What is expected. Whatever a case leaves out is not checked.
    gives: str = ""  # the outline's kind and its status
    views: int | None = None
    holds: list = ()  # points of the photo, in the mask
    lacks: list = ()
    pieces: int | None = None


BALL = disc(300, 300, 170)
SOME_HAZE = rectangle(480, 200, 510, 400, colour=HAZE)  # enough for a second view, and too little for a mark

SUBJECTS = {
    "a large clear subject needs one view": Case([BALL], gives="subject sure", views=1),
    "a small one gets a closer view": Case([disc(200, 200, 60)], gives="subject sure", views=2),
    "and so does an unsure one": Case([BALL, SOME_HAZE], gives="subject sure", views=2),
    "much haze marks it": Case([BALL, rectangle(480, 100, 520, 500, colour=HAZE)], gives="subject doubtful"),
    "views that are both torn give a frame": Case(
        [BALL, rectangle(400, 100, 525, 500, colour=TORN)], gives="circle doubtful"
    ),
    "what only one view sees is dropped, and the photo is marked": Case(
        [rectangle(250, 0, 400, 200, colour=FIRST_ONLY), BALL, SOME_HAZE],
        gives="subject doubtful",
        holds=[(300, 300)],
        lacks=[(320, 60)],
    ),
    "a small difference is no cause for a mark": Case(
        [rectangle(280, 90, 320, 200, colour=LATER_ONLY), BALL, SOME_HAZE], gives="subject sure", lacks=[(300, 105)]
    ),
    "views with little in common give a frame": Case(
        [disc(300, 300, 100, colour=FIRST_ONLY), disc(300, 300, 40)], gives="circle doubtful"
    ),
    "a sticker that is chosen all the same is no scrap": Case(
        [disc(300, 300, 100, colour=FIRST_ONLY), disc(300, 300, 40)],
        treatment=Treatment("subject"),
        gives="subject doubtful",
        holds=[(300, 220)],
    ),
    "an empty mask gives a frame": Case([], gives="circle doubtful", views=1),
    "of things that lie apart the largest is taken, and marked": Case(
        [disc(150, 150, 130), disc(480, 480, 90)], gives="subject doubtful", lacks=[(480, 480)], pieces=2
    ),
    "a small thing that is left out needs no mark": Case(
        [disc(200, 200, 170), disc(520, 520, 65)], gives="subject sure", lacks=[(520, 520)]
    ),
    "a thing that is surely seen comes before a larger one that is not": Case(
        [disc(130, 130, 100), disc(430, 430, 130, colour=TORN)], holds=[(130, 130)], lacks=[(430, 430)]
    ),
    "things that nearly touch stay together, and are marked": Case(
        [disc(190, 300, 105), disc(410, 300, 100)], gives="subject doubtful", holds=[(190, 300), (410, 300)]
    ),
    "unless the views differ": Case(
        [disc(200, 300, 105), disc(375, 300, 60), rectangle(140, 80, 260, 220, colour=FIRST_ONLY), SOME_HAZE],
        holds=[(200, 300)],
        lacks=[(375, 300)],
    ),
    "a long row of them is not joined": Case(
        [disc(105, 300, 90), disc(300, 300, 95), disc(495, 300, 90)], holds=[(300, 300)], lacks=[(105, 300)], pieces=3
    ),
    "a long thing keeps a small part beside it": Case(
        [rectangle(30, 250, 450, 350), disc(515, 300, 55)], holds=[(515, 300)]
    ),
    "a very dark photo is marked": Case([BALL], light=0.25, gives="subject doubtful"),
    "a box limits the search": Case(
        [disc(150, 150, 100), disc(430, 430, 150)], treatment=Treatment(box=Box(0, 0, 0.45, 0.45)), holds=[(150, 150)]
    ),
}

FACE = Face(300, 250)
HEAD = oval(255, 175, 345, 305)
NECK = rectangle(275, 290, 325, 340)
CHEST = oval(170, 320, 430, 800)
PERSON = [HEAD, NECK, CHEST]
HAZE_BY_HEAD = rectangle(200, 220, 225, 280, colour=HAZE)
DISTANT = [disc(500, 300, 32), rectangle(450, 325, 550, 750)]

ONE_PERSON = {
    "a clear face is a head, from one view": Case(PERSON, [FACE], gives="head sure", views=1),
    "some haze brings a second": Case([*PERSON, HAZE_BY_HEAD], [FACE], gives="head sure", views=2),
    "long hair needs the shoulders": Case([*PERSON, oval(230, 170, 370, 390)], [FACE], gives="bust sure"),
    "so does a hand at the face": Case([*PERSON, rectangle(330, 240, 385, 400)], [FACE], gives="bust sure"),
    "but not a hand that is held apart": Case([*PERSON, rectangle(370, 240, 410, 400)], [FACE], gives="head sure"),
    "a profile needs them": Case(PERSON, [FACE._replace(profile=0.12)], gives="bust sure"),
    "and a face of few pixels": Case(
        [disc(300, 245, 35), oval(220, 285, 380, 600)], [Face(300, 250, 70)], gives="bust sure"
    ),
    "and a blurred one": Case([*PERSON, disc(300, 250, 15, colour=BLUE)], [FACE], blur=3, gives="bust sure"),
    "someone who is hemmed in stays a head": Case(
        PERSON, [FACE._replace(profile=0.12), Face(420, 250)], Treatment(box=Box(0.4, 0.3, 0.2, 0.2)), gives="head sure"
    ),
    "a poor bust gives a frame, and no poor head": Case(
        [HAZE_BY_HEAD, HEAD, NECK, rectangle(150, 300, 450, 600, colour=FIRST_ONLY)],
        [FACE._replace(profile=0.12)],
        gives="circle doubtful",
    ),
    "background that one view keeps is dropped, and marked": Case(
        [rectangle(320, 160, 400, 260, colour=FIRST_ONLY), HAZE_BY_HEAD, *PERSON],
        [FACE],
        gives="head doubtful",
        lacks=[(380, 200)],
    ),
    "on the skull and the chest, one view is enough": Case(
        [*PERSON, HAZE_BY_HEAD, oval(275, 180, 325, 215, colour=LATER_ONLY), disc(300, 355, 14, colour=FIRST_ONLY)],
        [FACE],
        holds=[(300, 195), (300, 355)],
    ),
    "but not far beside a chest in profile": Case(
        [*PERSON, HAZE_BY_HEAD, disc(350, 370, 16, colour=FIRST_ONLY)], [FACE._replace(profile=0.1)], lacks=[(350, 370)]
    ),
    "a hat with no top is cut off at the crown, and marked": Case(
        [rectangle(260, 0, 340, 220, colour=BLUE), oval(250, 186, 350, 305), NECK, CHEST],
        [FACE],
        gives="head doubtful",
        holds=[(300, 192)],
        lacks=[(300, 178)],
    ),
    "a hat that ends is kept": Case([rectangle(260, 130, 340, 220), *PERSON], [FACE], holds=[(300, 140)]),
    "and so is one that the photo cuts off": Case(
        [rectangle(260, 0, 340, 70), oval(255, 25, 345, 155), oval(170, 150, 430, 800)],
        [Face(300, 100)],
        holds=[(300, 8)],
    ),
    "and one that comes to a point": Case([rectangle(288, 0, 312, 220), *PERSON], [FACE], holds=[(300, 150)]),
    "antlers go": Case([rectangle(270, 130, 279, 200), *PERSON], [FACE], holds=[(300, 180)], lacks=[(274, 145)]),
    "much beside the head marks a bust": Case(
        [rectangle(330, 150, 450, 330), *PERSON], [FACE], Treatment("bust"), gives="bust doubtful"
    ),
    "a face that the views miss gives a frame": Case([CHEST], [FACE], gives="circle doubtful"),
    "a dog is no head, and is marked in case it is a person": Case(
        PERSON, [FACE._replace(is_human=False)], gives="subject doubtful", holds=[(300, 550)]
    ),
    "unless the user has asked for the subject": Case(
        PERSON, [FACE._replace(is_human=False)], Treatment("subject"), gives="subject sure"
    ),
    "a distant person is a bust if the photo is about them": Case(
        DISTANT, [Face(500, 300, 50)], size=(1000, 1000), gives="bust sure"
    ),
    "but not with too few pixels": Case(DISTANT, [Face(500, 300, 36)], size=(1000, 1000), gives="subject sure"),
    "a passer-by is ignored": Case([BALL], [Face(300, 40, 20)], gives="subject sure"),
    "a body without its head gives a frame": Case(
        [rectangle(260, 200, 340, 500)], [Face(300, 150, 30)], gives="circle doubtful"
    ),
    "a chosen subject that leaves someone out is marked": Case(
        [disc(150, 300, 140)], [Face(480, 250)], Treatment("subject"), gives="subject doubtful"
    ),
}

PAIR = [Face(200, 200, 80), Face(370, 200, 80)]
ANNA = [disc(200, 195, 45), rectangle(110, 235, 290, 800)]
BEN = [disc(370, 195, 45), rectangle(280, 235, 460, 800)]
APART = [Face(100, 200, 60), Face(500, 200, 60)]
APART_BODIES = [disc(100, 195, 35), oval(40, 225, 160, 700), disc(500, 195, 35), oval(440, 225, 560, 700)]


def painted(shapes, colour):
    return [shape._replace(colour=colour) for shape in shapes]


GROUPS = {
    "a group gets a view, and so does each of its people": Case([*ANNA, *BEN], PAIR, gives="bust sure", views=3),
    "someone whom the first view misses is found": Case(
        [*ANNA, *painted(BEN, LATER_ONLY)], PAIR, gives="bust sure", views=4, holds=[(370, 195), (420, 320)]
    ),
    "what only the first view sees between them goes": Case(
        [rectangle(230, 150, 340, 235, colour=FIRST_ONLY), *ANNA, *BEN], PAIR, lacks=[(285, 180)]
    ),
    "but not the shoulders that touch": Case(
        [*ANNA, *BEN, rectangle(270, 295, 300, 600, colour=FIRST_ONLY)], PAIR, holds=[(285, 320)]
    ),
    "someone whom every view misses gives a frame": Case(ANNA, PAIR, gives="circle doubtful"),
    "unless that may be no face at all": Case(ANNA, [PAIR[0], PAIR[1]._replace(is_human=False)], gives="bust sure"),
    "people who are joined only by a ribbon give a frame": Case(
        [*APART_BODIES, rectangle(100, 260, 500, 280)], APART, gives="circle doubtful"
    ),
    "but those who hold hands are one sticker": Case(
        [*APART_BODIES[:2], disc(270, 195, 35), oval(210, 225, 330, 700), rectangle(100, 270, 270, 285)],
        [APART[0], Face(270, 200, 60)],
        gives="bust sure",
    ),
    "someone between them whose face was not found joins them": Case(
        [*APART_BODIES, rectangle(100, 230, 500, 300)], APART, gives="bust sure"
    ),
    "but not if the views differ about someone": Case(
        [rectangle(125, 130, 185, 230, colour=LATER_ONLY), *APART_BODIES, rectangle(100, 230, 500, 600)],
        APART,
        gives="circle doubtful",
    ),
    "a crowd gets a limited number of views": Case(
        [rectangle(20, 170, 580, 600)], [Face(50 + 45 * n, 200, 36) for n in range(12)], views=9
    ),
}

CASES = SUBJECTS | {f"one person: {name}": case for name, case in ONE_PERSON.items()}
CASES |= {f"group: {name}": case for name, case in GROUPS.items()}


def photo_of(case):
    """Return the drawn photo, with some fine detail for a blur to take away."""
    grain = np.random.default_rng(1).integers(0, 16, (case.size[1] // 2, case.size[0] // 2), np.uint8)
    detail = Image.fromarray(grain).resize(case.size).convert("RGB")
    photo = ImageChops.add(draw_photo(case.shapes, case.size), detail).filter(ImageFilter.GaussianBlur(case.blur))
    return photo.point(lambda level: level * case.light)


def add_masks(analysis, photo, treatment=Treatment(), segmenter=None):
    segmenter = segmenter or ColourSegmenter()
    with mock.patch.object(views, "SEGMENTER", segmenter), mock.patch.object(segmentation, "SEGMENTER", segmenter):
        return segmentation.add_masks(analysis, photo, treatment, runtime=None)


def is_in(mask, point, size):
    probability = sticker.decode_mask(mask)
    across = (point[0] / size[0] - mask.region.left) / mask.region.width
    down = (point[1] / size[1] - mask.region.top) / mask.region.height
    if not (0 <= across < 1 and 0 <= down < 1):
        return False
    return probability[int(down * len(probability)), int(across * len(probability))] > 0.5


@pytest.mark.parametrize("name", CASES)
def test_masks(name):
    case = CASES[name]
    photo, segmenter = photo_of(case), ColourSegmenter()
    people = tuple(face.in_photo(case.size) for face in case.faces)
    analysis = add_masks(PhotoAnalysis(people), photo, case.treatment, segmenter)
    mask = targets.make_plan(case.treatment, analysis, case.size).mask

    assert [point for point in case.holds if not is_in(mask, point, case.size)] == [], "these were dropped"
    assert [point for point in case.lacks if is_in(mask, point, case.size)] == [], "these were kept"
    if case.gives:
        outline = photo_pipeline.outline_photo(photo, case.treatment, analysis)
        assert f"{outline.cutout} {outline.photo}" == case.gives
    if case.views:
        assert len(segmenter.shown) == case.views
    if case.pieces:
        assert len(mask.pieces) == case.pieces


@pytest.mark.parametrize(
    ("box", "region"),
    [(None, (0, 252, 1000, 748)), (Box(0, 0, 1, 0.25), (0, 0, 1000, 265))],
    ids=["they are left out", "unless the user's box is on them"],
)
def test_a_screenshots_bars(box, region):
    screenshot = Image.new("RGB", (1000, 1000))
    screenshot.paste(pictures.photo(1, (1000, 500)), (0, 250))
    segmenter = ColourSegmenter()
    add_masks(PhotoAnalysis(()), screenshot, Treatment(box=box), segmenter)
    left, top, right, bottom = region
    assert segmenter.shown[0].size == pytest.approx((right - left, bottom - top), abs=4)


def test_people_are_shown_upright_and_their_masks_are_turned_back():
    upright = photo_of(Case(PERSON))
    on_its_side = upright.rotate(-90)
    segmenter = ColourSegmenter()
    analysis = add_masks(PhotoAnalysis((Face(350, 300, tilt=90).in_photo(SIZE),)), on_its_side, segmenter=segmenter)
    mask = analysis.best_mask(None)
    assert np.array_equal(segmenter.shown[0], np.rot90(images.crop_to_shares(on_its_side, mask.region)))
    assert is_in(mask, (200, 300), SIZE) and not is_in(mask, (480, 300), SIZE)


def test_a_second_view_is_mirrored_and_has_its_shadows_lifted():
    photo = photo_of(Case([disc(200, 200, 60), disc(170, 200, 20, colour=BLUE)], light=0.4))
    segmenter = ColourSegmenter()
    add_masks(PhotoAnalysis(()), photo, segmenter=segmenter)
    first, second = (np.asarray(image) for image in segmenter.shown)
    blue_columns = np.nonzero(second[..., 2] > 1.5 * second[..., :2].max(axis=2))[1]
    assert blue_columns.min() > second.shape[1] / 2
    assert second.mean() > 1.5 * first.mean()


def test_a_head_and_a_bust_come_from_the_same_views_and_a_frame_needs_none():
    photo = photo_of(Case(PERSON))
    analysis = add_masks(PhotoAnalysis((FACE.in_photo(SIZE),)), photo)
    assert {(mask.target, mask.model) for mask in analysis.masks} == {("head", "by colour"), ("bust", "by colour")}
    for treatment in (Treatment(border="#ffffff"), Treatment("bust"), Treatment("head"), Treatment("circle")):
        segmenter = ColourSegmenter()
        assert add_masks(analysis, photo, treatment, segmenter) == analysis
        assert not segmenter.shown


def test_a_mask_that_is_asked_for_later_leaves_the_best_as_it_is():
    photo = photo_of(Case(PERSON))
    analysis = add_masks(PhotoAnalysis((FACE.in_photo(SIZE),)), photo)
    with_subject = add_masks(analysis, photo, Treatment("subject"))
    assert with_subject.mask_for("subject", None)
    assert with_subject.best_mask(None) == analysis.best_mask(None)


def test_only_the_newest_masks_are_stored():
    boxes = [Box(0, 0, 1, 0.5 + step / 100) for step in range(segmentation.MOST_MASKS + 1)]
    analysis = PhotoAnalysis(())
    for box in boxes:
        analysis = add_masks(analysis, photo_of(Case([BALL])), Treatment(box=box))
    assert [mask.box for mask in analysis.masks] == boxes[1:]
