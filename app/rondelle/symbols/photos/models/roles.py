"""What Rondelle needs to know of a model's file, and what it asks of a model in each role."""

from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from PIL import Image


class ModelFile(NamedTuple):
    """Where a model's weights come from, and how to know that a copy is sound."""

    name: str
    size: int  # in bytes
    sha256: str
    addresses: tuple[str, ...]  # tried in this order. One that ends in .bz2 gives the file compressed.
    credit: str  # its title, makers and licence


class Runtime(NamedTuple):
    """Where the models' files are, and how many threads a model may use."""

    folder: Path
    threads: int = 1


class Detection(NamedTuple):
    """A face that a detector has found. Places and sizes are in pixels, as x + iy."""

    score: float
    centre: complex
    size: complex
    eyes: tuple[complex, complex]  # in an upright face, the one on the picture's left comes first
    mouth: complex


class FaceDetector(Protocol):
    """Finds where the faces in a photo are. Each model's scores mean something else, so it has its own thresholds."""

    file: ModelFile
    least_score: float  # of a face in the photo as it is
    least_turned_score: float  # of a face that shows only when the photo is turned
    least_close_score: float  # of a face in a close crop around one that was found
    human_close_score: float  # which most human faces reach in such a crop, and most animals' do not
    surely_upright_score: float  # in such a crop; no other way up would score clearly better
    clearly_better: float  # the gain in score that shows another way up to be the right one

    def detect(self, image: Image.Image, least_score: float, runtime: Runtime) -> list[Detection]:
        """Return the faces in an RGB image, best first. One face may be there several times."""


class Segmenter(Protocol):
    """Tells the subject of a photo from its background."""

    name: str  # stored with each mask that it makes
    file: ModelFile
    unsure: tuple[float, float]  # a mask's values between these say neither subject nor background

    def segment(self, image: Image.Image, side: int, runtime: Runtime) -> np.ndarray:
        """Return a square mask with this side, from 0 to 1, that is to be stretched over the RGB image."""


class FaceVerifier(Protocol):
    """Gives a second opinion on whether a face is a human one. It needs no file."""

    human_from: float  # the least score of a face that is surely human

    def score(self, close_up: Image.Image) -> float:
        """Return how much the middle of an upright RGB close-up looks like a human face."""


class Landmarker(Protocol):
    """Sets a face in the exact place and size at which a `FaceDescriber` wants it."""

    file: ModelFile

    def align(self, close_up: Image.Image, face_pixels: int, runtime: Runtime) -> Image.Image:
        """Return the aligned face from an upright RGB close-up, which has a face of this height in its middle."""


class FaceDescriber(Protocol):
    """Turns a face into numbers, which are close together for two photos of one person."""

    file: ModelFile
    same_within: float  # the Euclidean distance up to which two descriptors count as one person
    mirrored_within: float  # likewise, for two faces in one photo

    def describe(self, aligned: Image.Image, runtime: Runtime) -> np.ndarray:
        """Return the descriptor of an aligned RGB face."""


class ThingDescriber(Protocol):
    """Turns a picture of an animal or a thing into numbers, which point the same way for two photos of it."""

    file: ModelFile
    side: int  # of the square that it is shown, in pixels
    same_from: float  # the cosine, times the overlap of the colours, from which two photos count as one thing
    same_with_faces_from: float  # likewise, where both have what may be a human face

    def describe(self, square: Image.Image, runtime: Runtime) -> np.ndarray:
        """Return the descriptor, of length 1, of an RGB square."""
