"""Measure a photo from a person's face, so that one set of proportions fits a head of any size and tilt.

Points are complex numbers, x + iy, with y downwards; multiplying by one scales and turns. In *face coordinates* the
origin is the middle of the face, the unit is its height, and the chin lies straight down.
"""

import cmath
import math

import numpy as np

from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Person

# In face coordinates:
FACE_HALF_WIDTH = 0.3
FACE_HALF_HEIGHT = 0.46
HAIR_SIDE = 1.2
HAIR_ABOVE = 1.42
BELOW_CHIN = 0.09  # a head's sticker ends this far below the chin
SKULL_SIDE = 0.45
SKULL_ABOVE = 0.75
SHOULDER_SLOPE = 0.55
PROFILE_SHOULDER_SLOPE = 1.4  # from the side, a body is narrow
BODY_HALF_WIDTH = 0.8
BODY_BELOW = 7.0
SKULL_BEHIND = 2.5  # in a profile the head lies behind the face, by so many times the chin's offset
PROFILE_FROM = 0.09  # a face whose chin lies this far to one side is seen in profile


class Grid:
    """The places in a photo of the cells of an array, such as a mask, that is stretched over a region of it."""

    def __init__(self, region: Box, shape: tuple[int, ...], photo_size: tuple[int, int]) -> None:
        rows, columns = shape
        xs = (region.left + (np.arange(columns) + 0.5) / columns * region.width) * photo_size[0]
        ys = (region.top + (np.arange(rows) + 0.5) / rows * region.height) * photo_size[1]
        self.photo_size = photo_size
        self._cell_pixels = region.width * photo_size[0] / columns * region.height * photo_size[1] / rows
        self._pixels = (xs + 1j * ys[:, None]).astype(np.complex64)

    def face_coordinates(self, person: Person) -> np.ndarray:
        """Return the middle of each cell, in this person's face coordinates."""
        return (self._pixels - person.centre(self.photo_size)) * _photo_to_face(person, self.photo_size)

    def face_oval(self, person: Person) -> np.ndarray:
        """Return which cells surely show this person's face."""
        points = self.face_coordinates(person)
        return in_oval(points, FACE_HALF_WIDTH, FACE_HALF_WIDTH, FACE_HALF_HEIGHT, FACE_HALF_HEIGHT)

    def cell_area(self, person: Person) -> float:
        """Return the area of one cell, in squares of this person's face height."""
        return self._cell_pixels / (person.height * max(self.photo_size)) ** 2

    def filter_side(self, length: float, person: Person) -> int:
        """Return a length in this person's face heights as an odd number of cells."""
        return 2 * round(length / 2 / math.sqrt(self.cell_area(person))) + 1

    def share_of_face_in(self, probability: np.ndarray, person: Person) -> float:
        """Return how much of this person's face a mask on this grid holds, from 0 to 1."""
        face = self.face_oval(person)
        return float(probability[face].sum() / max(face.sum(), 1))

    def skull_and_shoulders(self, person: Person) -> np.ndarray:
        """Return which cells nearly anyone's head takes up, and those below the slope of their shoulders."""
        middle = middle_of_head(person)
        skull = in_oval(self.face_coordinates(person) - middle, SKULL_SIDE, SKULL_SIDE, SKULL_ABOVE, person.chin)
        from_neck = self.face_coordinates(body_of(person)) - complex(middle, person.chin)
        slope = PROFILE_SHOULDER_SLOPE if abs(person.profile) >= PROFILE_FROM else SHOULDER_SLOPE
        return np.asarray(skull | (from_neck.imag > slope * abs(from_neck.real)))

    def body_column(self, person: Person) -> np.ndarray:
        """Return which cells lie below this person's face, where their body would be if they stood."""
        points = self.face_coordinates(person)
        return np.asarray((abs(points.real) < BODY_HALF_WIDTH) & (points.imag > 0) & (points.imag < BODY_BELOW))

    def hair_oval(self, person: Person) -> np.ndarray:
        """Return which cells this person's head and hair could take up."""
        points = self.face_coordinates(person)
        return in_oval(points, HAIR_SIDE, HAIR_SIDE, HAIR_ABOVE, person.chin + BELOW_CHIN)


def middle_of_head(person: Person) -> float:
    """Return how far to the right of the middle of the face the head and the neck lie."""
    return -SKULL_BEHIND * person.profile


def body_of(person: Person) -> Person:
    """Return the person with their body's tilt. Heads lean, but bodies are upright in the photo, whichever way up."""
    return person._replace(tilt=90 * round(person.tilt / 90))


def to_photo(point: complex, person: Person, size: tuple[int, int]) -> complex:
    """Return, in the photo's pixels, a point that is given in this person's face coordinates."""
    face_to_photo = cmath.rect(person.height * max(size), math.radians(person.tilt))
    return person.centre(size) + point * face_to_photo


def to_face(pixel: complex, person: Person, size: tuple[int, int]) -> complex:
    """Return, in this person's face coordinates, a point that is given in the photo's pixels."""
    return (pixel - person.centre(size)) * _photo_to_face(person, size)


def in_oval(points: np.ndarray, left: float, right: float, above: float, below: float) -> np.ndarray:
    """Return which points lie in an oval that reaches so far each way from the origin. Each quarter is elliptical."""
    across = np.maximum(points.real / -left, points.real / right)
    down = np.maximum(points.imag / -above, points.imag / below)
    return np.asarray(across**2 + down**2 < 1)


def _photo_to_face(person: Person, size: tuple[int, int]) -> complex:
    """Return the factor that scales pixels to face heights, and takes the face's tilt out."""
    return cmath.rect(1 / (person.height * max(size)), -math.radians(person.tilt))
