"""Find the people in a photo, whichever way up it is."""

import cmath
import math

from PIL import Image

from rondelle.symbols.model import Person
from rondelle.symbols.pictures import rasters
from rondelle.symbols.pictures.photos.networks import Detection, Networks

USUAL_SIDE = 640
CLOSER_SIDE = 1280  # for a group, whose smaller faces get lost
GLANCE_SIDE = 256  # for the other ways up, and for a face that fills the photo
SMALL_FACE_PIXELS = 48
LEAST_SCORE = 0.8
LEAST_TURNED_SCORE = 0.88  # more, since nearly every photo is upright
# A close look at one face:
CLOSE_SIDE, CLOSE_FACE_PIXELS = 160, 72
LEAST_CLOSE_SCORE = 0.6
CLOSE_WITHIN = 0.15  # of its side, from the middle
MOST_CLOSE_LOOKS = 4
SETTLED_DEGREES = 3
SAME_FACE = 0.5  # of a face's height, between two middles
CHIN_BELOW_MOUTH = 0.65  # of the distance from the eyes to the mouth


def find(photo: Image.Image, networks: Networks) -> tuple[Person, ...]:
    """From left to right."""
    small = rasters.fitted(photo, USUAL_SIDE, quickly=True)
    found = _seen(small, 0, networks, LEAST_SCORE)
    if max(photo.size) > USUAL_SIDE and any(each.height * USUAL_SIDE < SMALL_FACE_PIXELS for _, each in found):
        found += _seen(rasters.fitted(photo, CLOSER_SIDE), 0, networks, LEAST_SCORE)
    if not found:
        glance = rasters.fitted(small, GLANCE_SIDE, quickly=True)
        turned = [_seen(glance, turns, networks, LEAST_TURNED_SCORE) for turns in range(4)]
        found = max(turned, key=lambda faces: sum(score for score, _ in faces))
    people: list[Person] = []
    for _, person in sorted(found, key=lambda each: -each[0]):
        if all(_is_another(person, other, photo.size) for other in people):
            people.append(person)
    return tuple(sorted(_straightened(person, photo, networks) for person in people))


def _straightened(person: Person, photo: Image.Image, networks: Networks) -> Person:
    """The network takes a tilted face for more upright than it is, so look again with the tilt taken out."""
    for _ in range(MOST_CLOSE_LOOKS):
        centre, height = person.centre(photo.size), person.height * max(photo.size)
        to_photo = cmath.rect(height / CLOSE_FACE_PIXELS, math.radians(person.tilt))
        corner = centre - to_photo * CLOSE_SIDE * (0.5 + 0.5j)
        matrix = (to_photo.real, -to_photo.imag, corner.real, to_photo.imag, to_photo.real, corner.imag)
        # Drawn larger and then reduced, since the transform does not average.
        halves = [value / 2 if n % 3 < 2 else value for n, value in enumerate(matrix)]
        close = photo.transform(
            (2 * CLOSE_SIDE,) * 2, Image.Transform.AFFINE, halves, Image.Resampling.BILINEAR
        ).reduce(2)
        faces = networks.faces(close, LEAST_CLOSE_SCORE)
        if not (face := next((f for f in faces if abs(f.centre / CLOSE_SIDE - (0.5 + 0.5j)) < CLOSE_WITHIN), None)):
            break
        seen, middle = _person(face, close.size, 0), corner + to_photo * face.centre
        share = abs(to_photo) * CLOSE_SIDE / max(photo.size)
        place = middle.real / photo.width, middle.imag / photo.height, seen.height * share, person.tilt + seen.tilt
        person = Person(*(round(value, 4) for value in (*place, seen.chin, seen.profile)))
        if abs(seen.tilt) < SETTLED_DEGREES:
            break
    return person


def _seen(image: Image.Image, turns: int, networks: Networks, least_score: float) -> list[tuple[float, Person]]:
    """With the image turned anticlockwise by so many right angles."""
    turned = image.rotate(90 * turns, expand=True)
    return [(face.score, _person(face, turned.size, turns)) for face in networks.faces(turned, least_score)]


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
    return Person(*(round(value, 4) for value in values))


def _is_another(one: Person, other: Person, size: tuple[int, int]) -> bool:
    return abs(one.centre(size) - other.centre(size)) > SAME_FACE * max(one.height, other.height) * max(size)
