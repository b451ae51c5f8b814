"""Drawn photos, masks and faces, and stand-ins for the models. Every place and length is in the photo's pixels."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from rondelle.base import masks
from rondelle.symbols.analysis import Person
from rondelle.symbols.photos.models.roles import Detection

RED = (200, 30, 30)  # of a subject
GREEN = (30, 170, 30)  # of the background
BLUE = (30, 30, 200)
WHITE = (255, 255, 255)


class Shape(NamedTuple):
    """Something to draw in a photo or in a mask."""

    kind: str  # a method of ImageDraw
    box: tuple
    colour: tuple = RED  # in a photo
    probability: float = 1.0  # in a mask


def rectangle(left, top, right, bottom, **fill):
    return Shape("rectangle", (left, top, right - 1, bottom - 1), **fill)


def oval(left, top, right, bottom, **fill):
    return Shape("ellipse", (left, top, right - 1, bottom - 1), **fill)


def disc(x, y, radius, **fill):
    return oval(x - radius, y - radius, x + radius, y + radius, **fill)


def hole(shape):
    """Return the shape as background."""
    return shape._replace(colour=GREEN, probability=0.0)


def draw_photo(shapes, size, background=GREEN):
    """Return a photo of these shapes, in RGBA if the background has an alpha."""
    photo = Image.new("RGBA" if len(background) == 4 else "RGB", size, background)
    for shape in shapes:
        getattr(ImageDraw.Draw(photo), shape.kind)(shape.box, shape.colour)
    return photo


def draw_mask(shapes, size):
    """Return a grey image of these shapes' probabilities."""
    mask = Image.new("L", size)
    for shape in shapes:
        getattr(ImageDraw.Draw(mask), shape.kind)(shape.box, round(255 * shape.probability))
    return mask


class Face(NamedTuple):
    """A `Person`, with its middle and height in pixels."""

    x: float
    y: float
    height: float = 100
    tilt: float = 0.0
    chin: float = 0.55
    profile: float = 0.0
    is_human: bool = True

    def in_photo(self, size):
        return Person(self.x / size[0], self.y / size[1], self.height / max(size), *self[3:])


# For `ColourSegmenter`, besides red, which every look sees, and green, which none does:
FIRST_ONLY = (200, 30, 200)  # seen only by the first look
LATER_ONLY = (200, 200, 30)  # seen only by the others
HAZE = (30, 200, 200)
TORN = (128, 128, 128)
_SEEN = {
    RED: (1, 1),
    GREEN: (0, 0),
    BLUE: (1, 1),
    FIRST_ONLY: (1, 0),
    LATER_ONLY: (0, 1),
    HAZE: (0.2, 0.2),
    TORN: (0.6, 0.6),
}


class ColourSegmenter:
    """A `Segmenter` that goes by a drawn photo's colours, and keeps what it was shown."""

    name = "by colour"
    unsure = (0.1, 0.9)

    def __init__(self):
        self.shown = []

    def segment(self, image, side, runtime):
        seen = np.array(list(_SEEN.values()), np.float32)[:, 1 if self.shown else 0]
        self.shown.append(image)
        pixels = np.asarray(image.resize((side, side), Image.Resampling.NEAREST), np.float32)
        pixels *= 200 / max(pixels.max(), 1) if pixels.max() < 100 else 1
        return seen[abs(pixels[:, :, None] - list(_SEEN)).sum(axis=3).argmin(axis=2)]


def draw_faces(faces, size):
    """Return a photo for `DiscDetector`. A face is a blue disc, with a green dot for the eyes and a red one below."""
    blue, green, red = (Image.new("L", size) for _ in range(3))
    for face in faces:
        middle = complex(face.x, face.y)
        to_photo = cmath.rect(face.height, math.radians(face.tilt))
        eyes = middle - 0.15j * to_photo
        mouth = middle + 0.25j * to_photo
        for channel, point, radius in ((blue, middle, 0.5), (green, eyes, 0.12), (red, mouth, 0.12)):
            ImageDraw.Draw(channel).circle((point.real, point.imag), radius * face.height, 255)
    return Image.merge("RGB", (red, green, blue))


class DiscDetector(NamedTuple):
    """A `FaceDetector` for what `draw_faces` draws, with the weaknesses of a real one."""

    smallest: float = 14  # the heights of the faces that it sees, in pixels
    largest: float = 300
    most_tilt: float = 180  # it misses a face that is tilted further
    upright_score: float = 0.95
    tilted_score: float = 0.85  # of a face that is tilted by over 45 degrees, which it takes for an upright one

    least_score = 0.8
    least_turned_score = 0.88
    least_close_score = 0.6
    human_close_score = 0.9
    surely_upright_score = 0.92
    clearly_better = 0.02

    def detect(self, image, least_score, runtime):
        red, green, blue = (np.asarray(channel) > 127 for channel in image.split())
        discs, count = masks.label(blue)
        faces = []
        for number in range(1, count + 1):
            face = discs == number
            if not (face & red).any() or not (face & green).any():
                continue
            height = 2 * math.sqrt(face.sum() / math.pi)
            tilt = math.degrees(cmath.phase((_middle(face & red) - _middle(face & green)) / 1j))
            is_upright = abs(tilt) <= 45
            score = self.upright_score if is_upright else self.tilted_score
            if self.smallest <= height <= self.largest and abs(tilt) <= self.most_tilt and score >= least_score:
                seen_tilt = tilt / 2 if is_upright else 0
                faces.append(detection(_middle(face), height, seen_tilt, score))
        return faces


def detection(middle, height, tilt=0.0, score=0.95, mouth=0.28j):
    """Return what a detector says of a face. `middle` is x + iy, and `mouth` is in face heights from that."""
    to_photo = cmath.rect(height, math.radians(tilt))
    eyes = (middle + (-0.2 - 0.15j) * to_photo, middle + (0.2 - 0.15j) * to_photo)
    return Detection(score, middle, complex(0.8 * height, height), eyes, middle + mouth * to_photo)


class ScriptedDetector:
    """A `FaceDetector` that gives these detections for the whole photo, and none in any close-up."""

    least_score = least_turned_score = least_close_score = human_close_score = surely_upright_score = clearly_better = (
        0.5
    )

    def __init__(self, *detections):
        self.answers = iter([list(detections)])

    def detect(self, image, least_score, runtime):
        return next(self.answers, [])


def _middle(mask):
    rows, columns = np.nonzero(mask)
    return complex(columns.mean() + 0.5, rows.mean() + 0.5)
