"""Find the people in a photo, whichever way up it is."""

import cmath
import math

from PIL import Image

from rondelle.symbols.model import Person
from rondelle.symbols.photos.models import FACE_DETECTOR
from rondelle.symbols.photos.models.roles import Detection, Runtime
from rondelle.symbols.pictures import images

USUAL_SIDE = 640
CLOSER_SIDE = 1280  # for a group, whose smaller faces get lost
GLANCE_SIDE = 256  # for the other ways up, and for a face that fills the photo
SMALL_FACE_PIXELS = 48
# A close look at one face:
CLOSE_SIDE, CLOSE_FACE_PIXELS = 160, 72
CLOSE_WITHIN = 0.15  # of its side, from the middle
MOST_CLOSE_LOOKS = 8  # each takes out about half of the tilt that is left
SETTLED_DEGREES = 1
SAME_FACE = 0.5  # of a face's height, between two middles
CHIN_BELOW_MOUTH = 0.65  # of the distance from the eyes to the mouth


def find_people(photo: Image.Image, runtime: Runtime) -> tuple[Person, ...]:
    """From left to right."""
    small = images.fit_within(photo, USUAL_SIDE, quickly=True)
    found = _seen(small, 0, runtime, FACE_DETECTOR.least_score)
    if max(photo.size) > USUAL_SIDE and any(each.height * USUAL_SIDE < SMALL_FACE_PIXELS for _, each in found):
        found += _seen(images.fit_within(photo, CLOSER_SIDE), 0, runtime, FACE_DETECTOR.least_score)
    if not found:
        glance = images.fit_within(small, GLANCE_SIDE, quickly=True)
        turned = [_seen(glance, turns, runtime, FACE_DETECTOR.least_turned_score) for turns in range(4)]
        found = max(turned, key=lambda faces: sum(score for score, _ in faces))
    people: list[Person] = []
    for _, person in sorted(found, key=lambda each: -each[0]):
        if all(_is_another(person, other, photo.size) for other in people):
            people.append(person)
    return tuple(sorted(_straightened(person, photo, runtime) for person in people))


def _straightened(person: Person, photo: Image.Image, runtime: Runtime) -> Person:
    """The network takes any face for more upright than it is, even one upside down. But it scores an upright one
    best, so look closely each way up, and then again with the tilt taken out."""
    looks = [_close_look(person._replace(tilt=person.tilt + turn), photo, runtime) for turn in (0, 90, 180, -90)]
    score, best = max(looks, key=lambda look: look[0])
    best = best if score > looks[0][0] + FACE_DETECTOR.clearly_better else looks[0][1]
    for _ in range(MOST_CLOSE_LOOKS):
        before, best = best.tilt, _close_look(best, photo, runtime)[1]
        if abs(best.tilt - before) < SETTLED_DEGREES:
            break
    return Person(*(round(value, 4) for value in best._replace(tilt=(best.tilt + 180) % 360 - 180)))


def _close_look(person: Person, photo: Image.Image, runtime: Runtime) -> tuple[float, Person]:
    """The score, and the person as seen now; or 0, and the person as before."""
    to_photo = cmath.rect(person.height * max(photo.size) / CLOSE_FACE_PIXELS, math.radians(person.tilt))
    corner = person.centre(photo.size) - to_photo * CLOSE_SIDE * (0.5 + 0.5j)
    step = to_photo / 2  # drawn twice as large and then reduced, since the transform does not average
    matrix = step.real, -step.imag, corner.real, step.imag, step.real, corner.imag
    close = photo.transform((2 * CLOSE_SIDE,) * 2, Image.Transform.AFFINE, matrix).reduce(2)
    for face in FACE_DETECTOR.detect(close, FACE_DETECTOR.least_close_score, runtime):
        if abs(face.centre / CLOSE_SIDE - (0.5 + 0.5j)) < CLOSE_WITHIN:
            seen, middle = _person(face, close.size, 0), corner + to_photo * face.centre
            height = seen.height * abs(to_photo) * CLOSE_SIDE / max(photo.size)
            x, y = middle.real / photo.width, middle.imag / photo.height
            return face.score, seen._replace(x=x, y=y, height=height, tilt=person.tilt + seen.tilt)
    return 0.0, person


def _seen(image: Image.Image, turns: int, runtime: Runtime, least_score: float) -> list[tuple[float, Person]]:
    """With the image turned anticlockwise by so many right angles."""
    turned = image.rotate(90 * turns, expand=True)
    return [
        (face.score, _person(face, turned.size, turns)) for face in FACE_DETECTOR.detect(turned, least_score, runtime)
    ]


def _person(face: Detection, size: tuple[int, int], turns: int) -> Person:
    between_eyes = sum(face.eyes) / 2
    to_mouth = face.mouth - between_eyes
    # In profile the eyes lie close together, and so count for less.
    down = to_mouth + (face.eyes[1] - face.eyes[0]) * 1j
    down /= abs(down) or 1
    height = max(face.size.imag, face.size.real)
    chin = (face.mouth + CHIN_BELOW_MOUTH * to_mouth - face.centre) * down.conjugate() / height
    share = complex(face.centre.real / size[0], face.centre.imag / size[1])
    share = (share - (0.5 + 0.5j)) * 1j**turns + (0.5 + 0.5j)
    tilt = math.degrees(cmath.phase(down * 1j ** (turns - 1)))
    values = (
        share.real,
        share.imag,
        height / max(size),
        tilt,
        min(max(chin.real, 0.5), 0.7),
        min(max(-chin.imag, -0.3), 0.3),
    )
    return Person(*values)


def _is_another(one: Person, other: Person, size: tuple[int, int]) -> bool:
    return abs(one.centre(size) - other.centre(size)) > SAME_FACE * max(one.height, other.height) * max(size)
