"""Judge whether someone's head alone would make a good sticker, or needs its shoulders."""

import numpy as np
from PIL import Image

from rondelle.base import filters
from rondelle.symbols.analysis import Mask, Person
from rondelle.symbols.photos import face_detection
from rondelle.symbols.pictures.outlines import sticker, sticker_shapes
from rondelle.symbols.pictures.outlines.face_geometry import PROFILE_FROM, Grid
from rondelle.symbols.pictures.outlines.sticker_shapes import SUBJECT_ABOVE

SMALLEST_FACE_PIXELS = 80  # a head from a smaller one prints soft at any but the smallest size
# A face is scaled to this height, and blurred by each of these deviations, in pixels. What the second blur takes away
# is its fine detail, and what the third takes away is its coarse detail. The first takes away grain.
SHARPNESS_FACE_PIXELS = 96
DETAIL_BLURS = (0.8, 1.6, 4.0)
BLURRED_BELOW = 0.34  # fine detail over coarse, for a blur of about 1.5% of the face's height

# In face heights. In this band above the chin there is only the jaw or the neck, unless hair or a hand hangs there.
JAW_BAND = (0.3, 0.15)
WIDEST_JAW = 0.95


def would_be_good(person: Person, photo: Image.Image, mask: Mask) -> bool:
    """Return whether the face is large, frontal and sharp, and a cut would pass only through the neck."""
    return (
        person.height * max(photo.size) >= SMALLEST_FACE_PIXELS
        and abs(person.profile) < PROFILE_FROM
        and _width_at_jaw(person, mask, photo.size) <= WIDEST_JAW
        and _sharpness(person, photo) >= BLURRED_BELOW
    )


def _width_at_jaw(person: Person, mask: Mask, size: tuple[int, int]) -> float:
    """Return how wide the person's mask is just above the chin, in face heights."""
    probability = sticker.decode_mask(mask)
    grid = Grid(mask.region, probability.shape, size)
    above_chin = person.chin - grid.face_coordinates(person).imag
    top, bottom = JAW_BAND
    head = sticker_shapes.pieces_touching((probability > SUBJECT_ABOVE) & (above_chin > bottom), grid.face_oval(person))
    in_band = head & (above_chin < top)
    return float(in_band.sum() * grid.cell_area(person) / (top - bottom))


def _sharpness(person: Person, photo: Image.Image) -> float:
    """Return the strength of the face's fine detail over that of its coarse detail. Contrast makes no difference."""
    side = round(0.7 * SHARPNESS_FACE_PIXELS)
    close_up = face_detection.close_up_of(person, photo, side, SHARPNESS_FACE_PIXELS)
    grey = np.asarray(close_up.convert("L"), np.float32)
    without_grain, without_fine, without_coarse = (filters.gaussian_filter(grey, blur) for blur in DETAIL_BLURS)
    fine = (without_grain - without_fine).std()
    coarse = (without_fine - without_coarse).std()
    return float(fine / coarse) if coarse else 0.0
