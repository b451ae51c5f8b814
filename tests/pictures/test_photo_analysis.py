"""Each rule that finds the people in a photo, and decides who and what is meant, has a case here.

Stand-ins take the models' place. Places are in pixels, of a photo that is 1000 square unless the case says otherwise.
"""

from typing import NamedTuple
from unittest import mock

import pytest
from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Mask, PhotoAnalysis
from rondelle.symbols.model import Original, Picture
from rondelle.symbols.photos import face_detection
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import targets
from rondelle.symbols.treatment import WHOLE, Treatment
from support.drawn_photos import (
    DiscDetector,
    Face,
    ScriptedDetector,
    detection,
    draw_faces,
)

SIZE = (1000, 1000)
ANNA = Face(300, 400, 100)
BEN = Face(600, 400, 120)
AROUND_ANNA = Box(0.2, 0.3, 0.2, 0.2)


class PlanCase(NamedTuple):
    faces: list
    treatment: Treatment = Treatment("head")
    size: tuple = SIZE
    # What is expected:
    target: str | None = "head"
    meant: list | None = None  # if not all the faces
    turn: float = 0


FRAMED = Treatment("circle")
DOG = ANNA._replace(is_human=False)

PLANS = {
    "with nobody, the subject": PlanCase([], target="subject"),
    "a head is set upright": PlanCase([ANNA._replace(tilt=20)], turn=-20),
    "a slight tilt is left": PlanCase([ANNA._replace(tilt=2)], turn=0),
    "bodies do not lean with their heads": PlanCase([ANNA._replace(tilt=30)], Treatment("bust"), target="bust"),
    "but they turn with the photo": PlanCase(
        [ANNA._replace(tilt=100), BEN._replace(tilt=80)], Treatment("bust"), target="bust", turn=-90
    ),
    "a bystander is left out": PlanCase([Face(100, 100, 50), BEN], Treatment("bust"), target="bust", meant=[BEN]),
    "a lone face may be too small a part": PlanCase([Face(500, 500, 52)], FRAMED, target="subject", meant=[]),
    "or have too few pixels": PlanCase([Face(200, 200, 36)], FRAMED, (400, 400), target="subject", meant=[]),
    "in a group, smaller faces will do": PlanCase([Face(400, 500, 26), Face(500, 500, 26)], FRAMED, target=None),
    "but not too small a part": PlanCase(
        [Face(400, 500, 40), Face(500, 500, 40)], FRAMED, (2000, 1000), target="subject", meant=[]
    ),
    "nor too few pixels": PlanCase(
        [Face(100, 200, 20), Face(200, 200, 20)], FRAMED, (400, 400), target="subject", meant=[]
    ),
    "a dog's face places no frame": PlanCase([DOG], FRAMED, target="subject", meant=[]),
    "but its head can be chosen": PlanCase([DOG]),
    "a doubtful face that is picked from among humans counts": PlanCase(
        [DOG, BEN], Treatment("circle", box=AROUND_ANNA), target=None, meant=[DOG]
    ),
    "a chosen head may be small": PlanCase([Face(500, 500, 20)]),
    "and so may a face in a box": PlanCase([Face(300, 400, 20)], Treatment("circle", box=AROUND_ANNA), target=None),
    "a chosen head is the largest": PlanCase([ANNA, BEN], meant=[BEN]),
    "or that nearest to the box's middle": PlanCase(
        [BEN, ANNA], Treatment("head", box=Box(0, 0, 0.7, 0.8)), meant=[ANNA]
    ),
    "a box picks a person, and no bystander": PlanCase(
        [ANNA, BEN, Face(380, 320, 30)], Treatment("bust", box=AROUND_ANNA), target="bust", meant=[ANNA]
    ),
    "a chosen subject is no head": PlanCase([ANNA._replace(tilt=20)], Treatment("subject"), target="subject"),
    "a frame on people needs no mask": PlanCase([ANNA], FRAMED, target=None),
    "a frame on a thing needs one": PlanCase([], FRAMED, target="subject"),
}


@pytest.mark.parametrize("name", PLANS)
def test_plan(name):
    case = PLANS[name]
    analysis = PhotoAnalysis(tuple(face.in_photo(case.size) for face in case.faces))
    plan = targets.make_plan(case.treatment, analysis, case.size)
    meant = case.faces if case.meant is None else case.meant
    assert plan.target == case.target
    assert list(plan.people) == [face.in_photo(case.size) for face in meant]
    assert targets.upright_turn(plan) == case.turn


def test_auto_waits_for_the_best_mask_and_then_follows_it():
    head, bust = (Mask(target, None, WHOLE, Blob(b""), 0.0, "drawn") for target in ("head", "bust"))
    people = (ANNA.in_photo(SIZE),)
    assert targets.make_plan(Treatment(), PhotoAnalysis(people, (head, bust)), SIZE).mask is None
    best = bust._replace(is_best=True)
    assert targets.make_plan(Treatment(), PhotoAnalysis(people, (head, best)), SIZE) == ("bust", people, best)


@pytest.mark.parametrize(
    ("face", "region"),
    [
        (ANNA, (175, 255, 425, 520)),
        (Face(50, 950), (0, 805, 175, 1000)),
        (ANNA._replace(tilt=90), (180, 275, 445, 525)),
    ],
    ids=["around the face", "it ends with the photo", "it turns with the head"],
)
def test_the_region_of_a_head(face, region):
    box = targets.region_around([face.in_photo(SIZE)], targets.HEAD_REACH, SIZE)
    assert images.to_pixels(box, SIZE) == pytest.approx(region, abs=1)


@pytest.mark.parametrize(
    ("faces", "box", "region"),
    [
        pytest.param([], None, (0, 0, 1000, 1000), id="anywhere"),
        pytest.param([], AROUND_ANNA, (188, 288, 412, 512), id="a box gets a margin"),
        pytest.param([ANNA], Box(0.24, 0.34, 0.12, 0.12), (80, 255, 520, 1000), id="a box on a face means the body"),
        pytest.param([ANNA], Box(0.2, 0.3, 0.2, 0.5), (188, 270, 412, 830), id="a larger box is taken as it is"),
    ],
)
def test_the_region_of_a_subject(faces, box, region):
    found = targets.subject_region(box, [face.in_photo(SIZE) for face in faces], SIZE)
    assert images.to_pixels(found, SIZE) == pytest.approx(region, abs=1)


@pytest.mark.parametrize(("cutout", "expected"), [("subject", "auto"), ("head", "head"), ("hexagon", "hexagon")])
def test_a_split_group_keeps_its_style_and_its_people_but_no_mask(cutout, expected):
    size = (1000, 500)
    people = (ANNA.in_photo(size), BEN.in_photo(size))
    mask = Mask("bust", None, WHOLE, Blob(b""), 0.0, "drawn")
    style = {"border": "#ffffff", "border_width": 0.08, "enhance": False, "brightness": 0.5}
    group = Picture(
        Original(Blob(b""), "JPEG"), Treatment(cutout, turn=10, **style), analysis=PhotoAnalysis(people, (mask,))
    )
    anna, _ = targets.split_group(group, people, size)
    assert anna.treatment == Treatment(expected, box=Box(0.24, 0.68, 0.12, 0.24), **style)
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


class Verifier(NamedTuple):
    """A second opinion that always gives the same score."""

    opinion: float
    human_from = 0.0

    def score(self, close_up):
        return self.opinion


@pytest.mark.parametrize(
    ("face_pixels", "detector_score", "second_opinion", "is_human"),
    [
        pytest.param(100, 0.93, 2.0, True, id="both are sure"),
        pytest.param(100, 0.93, -0.2, True, id="a toddler, of whom the detector is sure"),
        pytest.param(100, 0.85, 0.2, False, id="a dog that half fools both"),
        pytest.param(100, 0.92, -0.8, False, id="a toy that fools the detector"),
        pytest.param(30, 0.85, -1.0, True, id="a face too small to judge"),
    ],
)
def test_whether_a_face_is_human(face_pixels, detector_score, second_opinion, is_human):
    photo = draw_faces([Face(200, 150, face_pixels)], (600, 400))
    detector = DiscDetector(upright_score=detector_score, tilted_score=0.7)
    with mock.patch.object(face_detection, "FACE_VERIFIER", Verifier(second_opinion)):
        assert [person.is_human for person in find_people(photo, detector)] == [is_human]


def test_a_profile_needs_no_second_opinion():
    detector = ScriptedDetector(detection(100 + 100j, 50, mouth=0.15 + 0.28j))
    with mock.patch.object(face_detection, "FACE_VERIFIER", Verifier(-1.0)):
        assert [person.is_human for person in find_people(Image.new("RGB", (200, 200)), detector)] == [True]
