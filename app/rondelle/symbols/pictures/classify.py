"""Decide what kind of picture this is. Nothing is changed here: `outlines/` acts on the decision."""

from typing import NamedTuple

from PIL import Image

from rondelle.symbols.model import Guess
from rondelle.symbols.pictures import background, flat_art, images, photo_or_art, whole_pictures
from rondelle.symbols.pictures.background import Background


class Classification(NamedTuple):
    """What Rondelle takes a picture for, and the background that it found while it looked."""

    guess: Guess
    background: Background | None = None


def classify(image: Image.Image, may_be_photo: bool = True) -> Classification:
    """Return the picture's kind, the reason for it, and whether Rondelle is sure.

    The rendering of an SVG is never a photo, however many colours it has: pass `may_be_photo=False`.
    """
    if images.has_transparency(image):
        return Classification(Guess("transparent art", "has transparency", is_sure=True))
    opaque = images.on_white(image)
    found = background.find(opaque)
    if images.is_one_colour(opaque):
        guess = Guess("whole picture", "one colour", is_sure=True)
    elif found:
        guess = _guess_with_background(opaque, found, may_be_photo)
    else:
        guess = _guess_without_background(opaque, may_be_photo)
    return Classification(guess, found)


def _guess_with_background(image: Image.Image, found: Background, may_be_photo: bool) -> Guess:
    """Tell apart the pictures that lie on a plain background or on paper."""
    if may_be_photo and photo_or_art.is_photo_on(image, found):
        # Shaded clip art looks much the same.
        return Guess("photo", "shaded subject", is_sure=False)
    if found.is_paper:
        return Guess("drawing", "paper", is_sure=True)
    if not found.flat:
        return Guess("art on a background", "smooth background", is_sure=True)
    reason = whole_pictures.reason_to_keep_whole(image, found.flat)
    if reason:
        return Guess("whole picture", reason, is_sure=False)
    # The colour may yet be the field of a flag or a tile. Only the deck's other pictures can tell.
    return Guess("art on a background", "flat background", is_sure=False)


def _guess_without_background(image: Image.Image, may_be_photo: bool) -> Guess:
    """Tell apart the pictures that reach all their edges."""
    if flat_art.has_few_colours(image):
        return Guess("whole picture", "few colours", is_sure=True)
    if not may_be_photo:
        return Guess("scene", "vector drawing", is_sure=True)
    if max(image.size) < photo_or_art.SMALLEST_PHOTO:
        return Guess("scene", "too small to cut out", is_sure=True)
    return Guess("photo", "many colours", is_sure=True)
