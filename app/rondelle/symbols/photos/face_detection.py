"""Find the people in a photo, whichever way up it is, and measure the tilt of each face.

Points are complex numbers, x + iy, with y downwards. Multiplying by one scales and turns; 1j is a right angle
clockwise.
"""

import cmath
import math
from typing import NamedTuple

from PIL import Image

from rondelle.symbols.analysis import Person
from rondelle.symbols.photos.models import FACE_DETECTOR, FACE_VERIFIER
from rondelle.symbols.photos.models.roles import Detection, Runtime
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines.face_geometry import PROFILE_FROM

# Pixels along the longer side of the copy that the detector is shown:
USUAL_SIDE = 640
LARGE_SIDE = 1280  # for a group, whose smaller faces get lost
SMALL_SIDE = 256  # for the other ways up, and for a face that fills the photo
SMALL_FACE_PIXELS = 48  # at the usual size; where one face is this small, others may have been missed
SAME_FACE_WITHIN = 0.5  # face heights between the middles of two detections

# A close-up is a square around one face.
CLOSE_UP_SIDE = 160  # pixels
CLOSE_UP_FACE_PIXELS = 72
CLOSE_UP_WITHIN = 0.15  # of its side; a face that is further from its middle is someone else's
MOST_CLOSE_UPS = 8  # each takes out about half of the tilt that is left
SETTLED_DEGREES = 1

# The close-up for a second opinion, in pixels:
VERIFIED_SIDE = 200
VERIFIED_FACE_PIXELS = 110
SMALLEST_VERIFIED_PIXELS = 40  # of a face in the photo
DETECTOR_WEIGHT = 10  # since its scores vary a tenth as much as the second opinion's

CHIN_BELOW_MOUTH = 0.65  # as a share of the distance from the eyes to the mouth
# Where a chin can be, in face heights from the middle of the face:
HIGHEST_CHIN = 0.5
LOWEST_CHIN = 0.7
MOST_CHIN_ASIDE = 0.3

MIDDLE = 0.5 + 0.5j  # of an image, in shares of it
DECIMALS = 4  # of a person's measures, which are stored


class _Candidate(NamedTuple):
    """A person whom the detector has seen, and how sure it was."""

    score: float
    person: Person


def find_people(photo: Image.Image, runtime: Runtime) -> tuple[Person, ...]:
    """Return the people in an RGB photo, from left to right."""
    candidates = _find_candidates(photo, runtime)
    people: list[Person] = []
    for _, person in sorted(candidates, key=lambda candidate: -candidate.score):
        if not any(_is_same_face(person, other, photo.size) for other in people):
            people.append(person)
    refined = [_refine_tilt(person, photo, runtime) for person in people]
    return tuple(sorted(person._replace(is_human=_may_be_human(person, photo, runtime)) for person in refined))


def close_up_of(person: Person, photo: Image.Image, side: int, face_pixels: int) -> Image.Image:
    """Return a square with the person's face upright in its middle, and so many pixels high."""
    spare_factor = int(person.height * max(photo.size) / face_pixels / 2)
    photo = photo.reduce(max(spare_factor, 1))  # or else fine detail would turn into noise
    corner, to_photo = _place_close_up(person, photo.size, side, face_pixels)
    return _draw_close_up(photo, corner, to_photo, side)


def shows_in_close_up(person: Person, photo: Image.Image, runtime: Runtime) -> bool:
    """Return whether the detector sees this face when it is shown it upright, and from close by."""
    return _detect_in_close_up(person, photo, runtime).score > 0


def _may_be_human(person: Person, photo: Image.Image, runtime: Runtime) -> bool:
    """Return whether the detector and a second opinion, taken together, see a human face.

    Each is fooled by some dogs and toys, and unsure of some toddlers. Neither can judge a profile or a tiny face.
    """
    is_in_profile = abs(person.profile) >= PROFILE_FROM
    is_tiny = person.height * max(photo.size) < SMALLEST_VERIFIED_PIXELS
    if is_in_profile or is_tiny:
        return True
    first = _detect_in_close_up(person, photo, runtime).score - FACE_DETECTOR.human_close_score
    second = FACE_VERIFIER.score(close_up_of(person, photo, VERIFIED_SIDE, VERIFIED_FACE_PIXELS))
    return DETECTOR_WEIGHT * first + second >= FACE_VERIFIER.human_from


def _find_candidates(photo: Image.Image, runtime: Runtime) -> list[_Candidate]:
    """Return the faces that the detector sees in the photo. One face may be there several times."""
    usual = images.fit_within(photo, USUAL_SIDE, quickly=True)
    candidates = _detect(usual, FACE_DETECTOR.least_score, runtime)
    if not candidates:
        return _detect_any_way_up(usual, runtime)
    has_small_face = any(person.height * USUAL_SIDE < SMALL_FACE_PIXELS for _, person in candidates)
    if has_small_face and max(photo.size) > USUAL_SIDE:
        large = images.fit_within(photo, LARGE_SIDE)
        candidates += _detect(large, FACE_DETECTOR.least_score, runtime)
    return candidates


def _detect_any_way_up(image: Image.Image, runtime: Runtime) -> list[_Candidate]:
    """Return the faces in a small copy of the image, turned whichever way up gives the highest scores."""
    small = images.fit_within(image, SMALL_SIDE, quickly=True)
    each_way_up = [_detect(small, FACE_DETECTOR.least_turned_score, runtime, turns) for turns in range(4)]
    return max(each_way_up, key=lambda candidates: sum(candidate.score for candidate in candidates))


def _detect(image: Image.Image, least_score: float, runtime: Runtime, turns: int = 0) -> list[_Candidate]:
    """Return the faces that show when the image is turned anticlockwise by so many right angles."""
    turned = image.rotate(90 * turns, expand=True)
    faces = FACE_DETECTOR.detect(turned, least_score, runtime)
    return [_Candidate(face.score, _to_person(face, turned.size, turns)) for face in faces]


def _is_same_face(one: Person, other: Person, size: tuple[int, int]) -> bool:
    distance = abs(one.centre(size) - other.centre(size))
    return distance <= SAME_FACE_WITHIN * max(one.height, other.height) * max(size)


def _refine_tilt(person: Person, photo: Image.Image, runtime: Runtime) -> Person:
    """Return the person with the true tilt of their face.

    The detector takes any face for more upright than it is. So it is shown a close-up with the tilt taken out, again
    and again, until it finds no more.
    """
    person = _choose_way_up(person, photo, runtime)
    for _ in range(MOST_CLOSE_UPS):
        tilt_before = person.tilt
        person = _detect_in_close_up(person, photo, runtime).person
        if abs(person.tilt - tilt_before) < SETTLED_DEGREES:
            break
    tilt = (person.tilt + 180) % 360 - 180
    measures = (person.x, person.y, person.height, tilt, person.chin, person.profile)
    x, y, height, tilt, chin, profile = (round(measure, DECIMALS) for measure in measures)
    return Person(x, y, height, tilt, chin, profile)


def _choose_way_up(person: Person, photo: Image.Image, runtime: Runtime) -> Person:
    """Return the person the right way up. The detector takes even an inverted face for upright, but scores it less."""
    as_found = _detect_in_close_up(person, photo, runtime)
    if as_found.score >= FACE_DETECTOR.surely_upright_score:
        return as_found.person
    turned = [person._replace(tilt=person.tilt + turn) for turn in (90, 180, -90)]
    others = [_detect_in_close_up(each, photo, runtime) for each in turned]
    best_other = max(others, key=lambda candidate: candidate.score)
    if best_other.score > as_found.score + FACE_DETECTOR.clearly_better:
        return best_other.person
    return as_found.person


def _detect_in_close_up(person: Person, photo: Image.Image, runtime: Runtime) -> _Candidate:
    """Return the person as measured in an upright close-up; or unchanged, with a score of 0, if no face shows there."""
    corner, to_photo = _place_close_up(person, photo.size, CLOSE_UP_SIDE, CLOSE_UP_FACE_PIXELS)
    close_up = _draw_close_up(photo, corner, to_photo, CLOSE_UP_SIDE)

    for face in FACE_DETECTOR.detect(close_up, FACE_DETECTOR.least_close_score, runtime):
        if abs(face.centre / CLOSE_UP_SIDE - MIDDLE) >= CLOSE_UP_WITHIN:
            continue
        in_close_up = _to_person(face, close_up.size)
        centre = corner + to_photo * face.centre
        in_photo = in_close_up._replace(
            x=centre.real / photo.width,
            y=centre.imag / photo.height,
            height=in_close_up.height * abs(to_photo) * CLOSE_UP_SIDE / max(photo.size),
            tilt=person.tilt + in_close_up.tilt,
        )
        return _Candidate(face.score, in_photo)
    return _Candidate(0.0, person)


def _place_close_up(person: Person, size: tuple[int, int], side: int, face_pixels: int) -> tuple[complex, complex]:
    """Return `corner` and `to_photo`, such that a point of the close-up lies at `corner + to_photo * point`."""
    to_photo = cmath.rect(person.height * max(size) / face_pixels, math.radians(person.tilt))
    corner = person.centre(size) - to_photo * side * MIDDLE
    return corner, to_photo


def _draw_close_up(photo: Image.Image, corner: complex, to_photo: complex, side: int) -> Image.Image:
    """Return the close-up. It is drawn twice as large and then reduced, since Pillow's transform does not average."""
    step = to_photo / 2
    matrix = (step.real, -step.imag, corner.real, step.imag, step.real, corner.imag)
    large = photo.transform((2 * side, 2 * side), Image.Transform.AFFINE, matrix)
    return large.reduce(2)


def _to_person(face: Detection, size: tuple[int, int], turns: int = 0) -> Person:
    """Return the measures of a face that was found in an image of this size, with that image's turns undone."""
    left_eye, right_eye = face.eyes
    eyes_to_mouth = face.mouth - (left_eye + right_eye) / 2
    # Both lines say which way is down. In a profile the eyes lie close together, and so count for less.
    down = eyes_to_mouth + (right_eye - left_eye) * 1j
    down /= abs(down) or 1
    height = max(face.size.real, face.size.imag)

    chin = face.mouth + CHIN_BELOW_MOUTH * eyes_to_mouth
    chin_from_middle = (chin - face.centre) * down.conjugate() / height  # the real axis now points down the face
    chin_below = chin_from_middle.real
    chin_to_right = -chin_from_middle.imag

    turn_back = 1j**turns
    centre = complex(face.centre.real / size[0], face.centre.imag / size[1])
    centre = (centre - MIDDLE) * turn_back + MIDDLE
    tilt = cmath.phase(down * turn_back / 1j)  # an upright face's `down` is 1j
    return Person(
        x=centre.real,
        y=centre.imag,
        height=height / max(size),
        tilt=math.degrees(tilt),
        chin=min(max(chin_below, HIGHEST_CHIN), LOWEST_CHIN),
        profile=min(max(chin_to_right, -MOST_CHIN_ASIDE), MOST_CHIN_ASIDE),
    )
