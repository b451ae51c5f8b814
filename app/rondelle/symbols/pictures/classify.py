"""Decide what kind of picture this is. Nothing is changed here: `outlines/` acts on the decision.

Pixel art is not among the answers, since `pixel_art.py` has found it before.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.symbols.model import Guess
from rondelle.symbols.pictures import background, flat_art, images, photo_or_art, whole_pictures
from rondelle.symbols.pictures.background import Background
from rondelle.symbols.pictures.drawings import paper
from rondelle.symbols.pictures.drawings.drawing_or_photo import guess_drawing
from rondelle.symbols.pictures.drawings.paper import Sheet

# A photo on a plain background is shown to the models only so that they may find a face in it.
MAYBE_A_PORTRAIT = Guess("photo", "may be a portrait", is_sure=False)

# In levels of 255:
NEARLY_WHITE_FROM = 232
BLACK_BELOW = 50


class Classification(NamedTuple):
    """What Rondelle takes a picture for, and the background or the paper that it found while it looked."""

    guess: Guess
    background: Background | Sheet | None = None


def classify(image: Image.Image, may_be_photo: bool = True, may_be_drawing: bool = True) -> Classification:
    """Return the picture's kind, the reason for it, and whether Rondelle is sure.

    Pass `may_be_photo=False` for the rendering of an SVG, however many colours it has; and `may_be_drawing=False`
    to save the search for a sheet of paper.
    """
    if images.has_transparency(image):
        return Classification(Guess("transparent art", "has transparency", is_sure=True))
    opaque = images.on_white(image)
    pixels = background.survey_of(opaque)
    flat = background.find_flat(opaque, pixels)
    if images.is_one_colour(opaque):
        return Classification(Guess("whole picture", "one colour", is_sure=True), flat)

    sheet = _find_sheet(opaque, pixels, flat) if may_be_photo and may_be_drawing else None
    drawing = sheet and guess_drawing(pixels, sheet)
    if drawing:
        return Classification(drawing, sheet)
    if flat:
        return Classification(_guess_on_flat(opaque, pixels, flat, may_be_photo), flat)
    smooth = None if flat_art.is_flat_art(opaque) else background.find_smooth(pixels)
    if smooth:
        return Classification(_guess_on_smooth(opaque, pixels, smooth, may_be_photo), smooth)
    return Classification(_guess_without_background(opaque, may_be_photo))


def likeliest_background(image: Image.Image) -> Background | Sheet:
    """Return what is most like a background in an RGB picture, even if it was not taken to have one."""
    guess, found = classify(image)
    if found and (guess.kind != "photo" or guess == MAYBE_A_PORTRAIT):
        return found
    pixels = background.survey_of(image)
    flat = background.find_flat(image, pixels)
    return _find_sheet(image, pixels, flat) or flat or background.likeliest(pixels)


def _find_sheet(image: Image.Image, pixels: np.ndarray, flat: Background | None) -> Sheet | None:
    """Return what could be photographed paper. In even light that has one flat colour, but it still has grain."""
    is_pure_white = flat and min(flat.flat) > background.PURE_WHITE_FROM
    if is_pure_white or flat_art.has_exact_background(image):
        return None
    return paper.find_sheet(pixels)


def _guess_on_flat(image: Image.Image, pixels: np.ndarray, found: Background, may_be_photo: bool) -> Guess:
    """Tell apart the pictures that lie on one flat colour."""
    if may_be_photo and photo_or_art.is_photographic(image, pixels, found):
        if max(found.flat) < BLACK_BELOW:  # a photo's shadows are as black, so keying would eat into them
            return Guess("photo", "shaded subject", is_sure=False)
        return _guess_product(pixels, found)
    reason = whole_pictures.reason_to_keep_whole(image, found.flat)
    if reason:
        return Guess("whole picture", reason, is_sure=False)
    # The colour may yet be the field of a flag or a tile. Only the deck's other pictures can tell.
    return Guess("art on a background", "flat background", is_sure=False)


def _guess_on_smooth(image: Image.Image, pixels: np.ndarray, found: Background, may_be_photo: bool) -> Guess:
    """Tell apart the pictures that lie on a smooth surface."""
    is_light = background.is_paper(np.median(np.asarray(found.colours), (0, 1)))
    is_white = np.asarray(found.colours).min() >= NEARLY_WHITE_FROM
    if may_be_photo and photo_or_art.is_photographic(image, pixels, found):
        if is_white:
            return _guess_product(pixels, found)
        return Guess("photo", "shaded subject", is_sure=False)
    if may_be_photo and is_light and not is_white and photo_or_art.has_noise(image):  # a wall, as it is no drawing
        return Guess("photo", "shaded subject", is_sure=False)
    return Guess("art on a background", "smooth background", is_sure=True)


def _guess_product(pixels: np.ndarray, found: Background) -> Guess:
    """Tell apart the photographed things that lie on a plain background."""
    subject = photo_or_art.subject_on(found, pixels)
    if photo_or_art.stands_on_the_ground(subject):
        return Guess("photo", "shaded subject", is_sure=False)
    if photo_or_art.may_be_a_person(pixels, subject):
        return MAYBE_A_PORTRAIT
    return Guess("art on a background", "product", is_sure=False)


def _guess_without_background(image: Image.Image, may_be_photo: bool) -> Guess:
    """Tell apart the pictures that reach all their edges."""
    if flat_art.has_few_colours(image):
        return Guess("whole picture", "few colours", is_sure=True)
    if not may_be_photo:
        return Guess("scene", "vector drawing", is_sure=True)
    if max(image.size) < photo_or_art.SMALLEST_PHOTO:
        return Guess("scene", "too small to cut out", is_sure=True)
    return Guess("photo", "many colours", is_sure=True)
