"""Each rule that decides what the models are asked, and what is made of their answers, has a case here.

Stand-ins take the models' place. Places are in pixels, of a photo that is 1000 square unless the case says otherwise.
"""

from typing import NamedTuple
from unittest import mock

import numpy as np
import pytest
from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Mask, PhotoAnalysis
from rondelle.symbols.model import Original, Picture
from rondelle.symbols.photos import face_detection, segmentation
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import sticker, targets
from rondelle.symbols.treatment import WHOLE, Treatment
from support import pictures
from support.drawn_photos import (
    DiscDetector,
    Face,
    ScriptedDetector,
    ScriptedSegmenter,
    detection,
    disc,
    draw_faces,
    rectangle,
)

SIZE = (1000, 1000)
ANNA = Face(300, 400, 100)
BEN = Face(600, 400, 120)
AROUND_ANNA = Box(0.2, 0.3, 0.2, 0.2)


class PlanCase(NamedTuple):
    faces: list
    treatment: Treatment = Treatment()
    size: tuple = SIZE
    # What is expected:
    target: str | None = "head"
    meant: list | None = None  # if not all the faces
    region: tuple | None = None  # left, top, right and bottom
    turn: float = 0


PLANS = {
    "with nobody, the subject": PlanCase([], target="subject", region=(0, 0, 1000, 1000)),
    "one face is a head": PlanCase([ANNA], region=(175, 255, 425, 520)),
    "its region ends with the photo": PlanCase([Face(50, 950)], region=(0, 805, 175, 1000)),
    "its region turns with it": PlanCase([ANNA._replace(tilt=90)], region=(180, 275, 445, 525), turn=-90),
    "a slight tilt is left": PlanCase([ANNA._replace(tilt=2)], turn=0),
    "two faces are a group": PlanCase([ANNA, BEN], target="group", region=(80, 226, 864, 676)),
    "bodies do not lean with their heads": PlanCase(
        [ANNA._replace(tilt=30), BEN._replace(tilt=-30)], target="group", region=(80, 226, 864, 676)
    ),
    "but they turn with the photo": PlanCase(
        [ANNA._replace(tilt=170), BEN._replace(tilt=180)], target="group", region=(80, 124, 864, 574)
    ),
    "a bystander is left out": PlanCase([Face(100, 100, 50), BEN], meant=[BEN]),
    "a lone face may be too small a part": PlanCase([Face(500, 500, 52)], target="subject", meant=[]),
    "or have too few pixels": PlanCase([Face(200, 200, 45)], size=(400, 400), target="subject", meant=[]),
    "in a group, smaller faces will do": PlanCase([Face(400, 500, 26), Face(500, 500, 26)], target="group"),
    "but not too small a part": PlanCase(
        [Face(400, 500, 40), Face(500, 500, 40)], size=(2000, 1000), target="subject", meant=[]
    ),
    "nor too few pixels": PlanCase(
        [Face(100, 200, 20), Face(200, 200, 20)], size=(400, 400), target="subject", meant=[]
    ),
    "a chosen head may be small": PlanCase([Face(500, 500, 20)], Treatment("head")),
    "and so may one in a box": PlanCase([Face(300, 400, 20)], Treatment(box=AROUND_ANNA)),
    "a chosen head is the largest": PlanCase([ANNA, BEN], Treatment("head"), meant=[BEN]),
    "or that nearest to the box's middle": PlanCase(
        [BEN, ANNA], Treatment("head", box=Box(0, 0, 0.7, 0.8)), meant=[ANNA]
    ),
    "a box picks a person": PlanCase([ANNA, BEN, Face(300, 800)], Treatment(box=AROUND_ANNA), meant=[ANNA]),
    "a bystander in the box is left out": PlanCase(
        [ANNA, Face(380, 320, 30)], Treatment(box=AROUND_ANNA), meant=[ANNA]
    ),
    "a box around a thing gets a margin": PlanCase(
        [], Treatment(box=AROUND_ANNA), target="subject", region=(188, 288, 412, 512)
    ),
    "a chosen subject is no head": PlanCase([ANNA._replace(tilt=20)], Treatment("subject"), target="subject"),
    "a frame on people needs no mask": PlanCase([ANNA], Treatment("circle"), target=None),
    "a frame on a thing needs one": PlanCase([], Treatment("circle"), target="subject"),
}


@pytest.mark.parametrize("name", PLANS)
def test_plan(name):
    case = PLANS[name]
    plan = targets.make_plan(case.treatment, [face.in_photo(case.size) for face in case.faces], case.size)
    meant = case.faces if case.meant is None else case.meant
    assert plan.target == case.target
    assert list(plan.people) == [face.in_photo(case.size) for face in meant]
    assert targets.upright_turn(plan) == case.turn
    if case.region:
        assert images.to_pixels(plan.region, case.size) == pytest.approx(case.region, abs=1)


@pytest.mark.parametrize(("cutout", "expected"), [("subject", "head"), ("hexagon", "hexagon")])
def test_a_split_group_keeps_its_frame_its_border_and_its_people_but_no_mask(cutout, expected):
    size = (1000, 500)
    people = (ANNA.in_photo(size), BEN.in_photo(size))
    mask = Mask("group", None, WHOLE, Blob(b""), 0.0, "drawn")
    treatment = Treatment(cutout, border="#ffffff", turn=10)
    group = Picture(Original(Blob(b""), "JPEG"), treatment, analysis=PhotoAnalysis(people, (mask,)))
    anna, _ = targets.split_group(group, people, size)
    assert anna.treatment == Treatment(expected, border="#ffffff", box=Box(0.24, 0.68, 0.12, 0.24))
    assert anna.analysis == PhotoAnalysis(people)


class FaceCase(NamedTuple):
    faces: list  # that are drawn, from left to right
    detector: DiscDetector = DiscDetector()
    size: tuple = (600, 400)
    found: list | None = None  # if not those same faces


FACES = {
    "people come from left to right": FaceCase([Face(150, 300), Face(400, 100)]),
    "a tilt is measured in full": FaceCase([Face(200, 150, tilt=35)]),
    "a face upside down is not taken for upright": FaceCase([Face(200, 150, tilt=-170)]),
    "nor is one on its side": FaceCase([Face(200, 150, tilt=-90)]),
    "a way up that is barely better is not taken": FaceCase(
        [Face(200, 150)], DiscDetector(upright_score=0.9, tilted_score=0.91)
    ),
    "a face that shows only when turned is found": FaceCase([Face(200, 150, tilt=90)], DiscDetector(most_tilt=45)),
    "but only if it is clear": FaceCase(
        [Face(200, 150, tilt=90)], DiscDetector(most_tilt=45, upright_score=0.85), found=[]
    ),
    "a face that fills the photo is found": FaceCase([Face(300, 200, 380)]),
    "one small face brings a search for smaller ones": FaceCase(
        [Face(200, 100, 60), Face(900, 100, 22)], size=(1280, 200)
    ),
    "a large face brings none": FaceCase(
        [Face(200, 100, 120), Face(900, 100, 22)], size=(1280, 200), found=[Face(200, 100, 120)]
    ),
    "a neighbour in the close-up is not taken for the face": FaceCase([Face(200, 200), Face(290, 140)]),
}


def find_people(photo, detector):
    with mock.patch.object(face_detection, "FACE_DETECTOR", detector):
        return face_detection.find_people(photo, runtime=None)


@pytest.mark.parametrize("name", FACES)
def test_finding_people(name):
    case = FACES[name]
    people = find_people(draw_faces(case.faces, case.size), case.detector)
    expected = case.faces if case.found is None else case.found
    assert len(people) == len(expected)
    for person, face in zip(people, expected):
        measures = (person.x * case.size[0], person.y * case.size[1], person.height * max(case.size), person.tilt)
        assert measures == pytest.approx((face.x, face.y, face.height, face.tilt), abs=4)


@pytest.mark.parametrize(
    ("mouth", "expected"),  # in face heights from the face's middle; and the tilt, the chin and the profile
    [
        (0.28j, (0, 0.56, 0)),
        (0.15j, (0, 0.5, 0)),
        (0.45j, (0, 0.7, 0)),
        (0.15 + 0.28j, (-10.2, 0.595, 0.144)),
        (-0.6 + 0.28j, (35.9, 0.7, -0.3)),
    ],
)
def test_the_chin_is_placed_by_the_mouth_within_limits(mouth, expected):
    detector = ScriptedDetector(detection(100 + 100j, 50, mouth=mouth))
    (person,) = find_people(Image.new("RGB", (200, 200)), detector)
    assert (person.tilt, person.chin, person.profile) == pytest.approx(expected, rel=0.01, abs=0.005)


def test_a_face_on_its_side_is_as_high_as_its_box_is_wide():
    on_its_side = detection(100 + 100j, 50, tilt=90)._replace(size=50 + 40j)
    (person,) = find_people(Image.new("RGB", (200, 200)), ScriptedDetector(on_its_side))
    assert person.height == 0.25


def test_of_two_detections_of_one_face_the_better_counts():
    detector = ScriptedDetector(detection(90 + 100j, 50, score=0.8), detection(100 + 100j, 50, score=0.9))
    assert [person.x for person in find_people(Image.new("RGB", (200, 200)), detector)] == [0.5]


class MaskCase(NamedTuple):
    answers: list  # the shapes in each mask that the segmenter gives, 100 square. It must be asked for them all.
    faces: list = ()
    treatment: Treatment = Treatment()
    has_bars: bool = False  # like a screenshot's, above y = 250 and below y = 750
    # What is expected of the stored mask:
    doubt: float = 0.0
    region: tuple | None = (0, 0, 1000, 1000)
    holds: list = ()  # its cells


LARGE = disc(50, 50, 35)
SMALL = rectangle(20, 20, 40, 40)
SMALL_FROM_CLOSER = rectangle(14, 14, 86, 86)
AROUND_SMALL = (160, 160, 440, 440)
EVERYTHING = rectangle(0, 0, 100, 100)
HALF = rectangle(0, 0, 50, 100)
ANNAS_REGION = (175, 255, 425, 520)


def haze(left, top, right, bottom):
    return rectangle(left, top, right, bottom, probability=0.2)


MASKS = {
    "a large clear subject needs one pass": MaskCase([[LARGE]]),
    "a soft edge is no cause for doubt": MaskCase([[disc(50, 50, 37, probability=0.4), LARGE]]),
    "haze away from the edge is": MaskCase([[HALF, haze(70, 0, 74, 100)]], doubt=0.08),
    "an empty mask is all doubt": MaskCase([[]], doubt=1),
    "a small subject gets a closer pass": MaskCase([[SMALL], [SMALL_FROM_CLOSER]], doubt=0.02, region=AROUND_SMALL),
    "so does a faint one": MaskCase([[haze(20, 20, 40, 40)], [SMALL_FROM_CLOSER]], doubt=0.32, region=AROUND_SMALL),
    "a doubtful subject gets a second pass, mirrored": MaskCase(
        [[rectangle(0, 0, 90, 100), haze(20, 0, 40, 100)], [rectangle(10, 0, 100, 100)]], doubt=0.07, holds=[(5, 50)]
    ),
    "a worse second pass is dropped": MaskCase([[SMALL], [HALF, haze(60, 0, 90, 100)]]),
    "unless it is still good": MaskCase(
        [[SMALL], [haze(0, 0, 100, 3), SMALL_FROM_CLOSER]], doubt=0.06, region=AROUND_SMALL
    ),
    "or better than the first": MaskCase(
        [[HALF, haze(55, 0, 100, 100)], [rectangle(50, 0, 100, 100), haze(0, 0, 15, 100)]],
        doubt=0.3,
        region=(0, 0, 700, 1000),
    ),
    "passes that disagree are cause for doubt": MaskCase(
        [[SMALL], [rectangle(0, 0, 100, 12)]], doubt=0.4, region=AROUND_SMALL
    ),
    "doubt is at most 1": MaskCase([[haze(0, 0, 100, 100)], [haze(0, 0, 100, 100)]], doubt=1),
    "the segmenter is kept clear of a screenshot's bars": MaskCase(
        [[LARGE]], has_bars=True, region=(0, 252, 1000, 748)
    ),
    "unless the user's box is on them": MaskCase(
        [[LARGE]], treatment=Treatment(box=Box(0, 0, 1, 0.25)), has_bars=True, region=(0, 0, 1000, 265)
    ),
    "a head needs one pass": MaskCase([[LARGE]], [ANNA], region=ANNAS_REGION),
    "haze on the shoulders does not count": MaskCase([[LARGE, haze(0, 90, 100, 100)]], [ANNA], region=ANNAS_REGION),
    "haze around the hair does": MaskCase([[LARGE, haze(35, 3, 65, 11)]], [ANNA], doubt=0.07, region=ANNAS_REGION),
    "in a group, all haze counts": MaskCase(
        [[EVERYTHING, haze(0, 87, 100, 100)]], [ANNA, BEN], doubt=0.11, region=None
    ),
    "a face that the mask misses is cause for doubt": MaskCase([[HALF]], [ANNA, BEN], doubt=0.5, region=None),
    "a mask made upright is turned back": MaskCase(
        [[rectangle(0, 0, 100, 80)]], [ANNA._replace(tilt=90)], region=None, holds=[(95, 95)]
    ),
}
PHOTO = pictures.photo(1, SIZE)
SCREENSHOT = Image.new("RGB", SIZE)
SCREENSHOT.paste(PHOTO.crop((0, 250, 1000, 750)), (0, 250))


def add_mask(segmenter, analysis, photo=PHOTO, treatment=Treatment()):
    with mock.patch.object(segmentation, "SEGMENTER", segmenter):
        return segmentation.add_mask(analysis, photo, treatment, runtime=None)


@pytest.mark.parametrize("name", MASKS)
def test_making_a_mask(name):
    case = MASKS[name]
    segmenter = ScriptedSegmenter(*case.answers)
    analysis = PhotoAnalysis(tuple(face.in_photo(SIZE) for face in case.faces))
    (mask,) = add_mask(segmenter, analysis, SCREENSHOT if case.has_bars else PHOTO, case.treatment).masks
    assert len(segmenter.shown) == len(case.answers)
    assert segmenter.was_told_one_head == (mask.target == "head")
    assert mask.doubt == pytest.approx(case.doubt, abs=0.015)
    assert all(sticker.decode_mask(mask)[y, x] > 0.5 for x, y in case.holds)
    if case.region:
        assert images.to_pixels(mask.region, SIZE) == pytest.approx(case.region, abs=3)


def test_the_segmenter_is_shown_people_upright_and_a_second_pass_mirrored():
    segmenter = ScriptedSegmenter([LARGE])
    (mask,) = add_mask(segmenter, PhotoAnalysis((ANNA._replace(tilt=80).in_photo(SIZE),))).masks
    assert np.array_equal(segmenter.shown[0], np.rot90(images.crop_to_shares(PHOTO, mask.region)))

    segmenter = ScriptedSegmenter([SMALL], [SMALL_FROM_CLOSER])
    (mask,) = add_mask(segmenter, PhotoAnalysis(())).masks
    assert np.array_equal(segmenter.shown[1], np.fliplr(images.crop_to_shares(PHOTO, mask.region)))


def test_a_stored_mask_names_its_model():
    (mask,) = add_mask(ScriptedSegmenter([LARGE]), PhotoAnalysis(())).masks
    assert mask.model == "scripted"


def test_no_mask_is_made_twice_or_for_a_frame_on_people():
    analysis = add_mask(ScriptedSegmenter([LARGE]), PhotoAnalysis((ANNA.in_photo(SIZE),)))
    for treatment in (Treatment(border="#ffffff"), Treatment("circle")):
        assert add_mask(ScriptedSegmenter(), analysis, treatment=treatment) == analysis


def test_only_the_newest_six_masks_are_stored():
    boxes = [Box(0, 0, 0.5, tenths / 10) for tenths in range(1, 8)]
    analysis = PhotoAnalysis(())
    for box in boxes:
        analysis = add_mask(ScriptedSegmenter([LARGE]), analysis, treatment=Treatment(box=box))
    assert [mask.box for mask in analysis.masks] == boxes[1:]
