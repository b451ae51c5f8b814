"""What every kind of outline returns, and the last steps that they share: trim, turn and border."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import masks
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.symbols import Cutout
from rondelle.symbols.art import Raster
from rondelle.symbols.model import Guess, PhotoStatus
from rondelle.symbols.pictures import images, pieces
from rondelle.symbols.silhouette import convex_hull
from rondelle.symbols.treatment import Crop, Treatment

ART_SIDE = 1100  # pixels along the longer side of finished art, at most
THINNEST_BORDER_PIXELS = 2
FAINT_EDGE_PIXELS = 3  # a picture with no more than this around its visible part is not trimmed
GREY_WITHIN = 12  # levels of 255 between the channels of a colour that counts as grey


class Outline(NamedTuple):
    """A picture that has been given its outline."""

    image: Image.Image  # the picture's own image, if nothing had to change
    cutout: Cutout  # the kind of outline that it got
    box: Box  # where its visible part lies in the picture, before any turn
    crop: Crop | None = None  # what a frame shows
    photo: PhotoStatus | None = None
    background_colour: tuple[int, ...] = ()  # the flat colour that was taken away
    had_small_print: bool = False
    guess: Guess | None = None  # None if the user's choice decided
    art: Raster | None = None  # what is printed, if `image` is only a small copy of that


def blank_error() -> RondelleError:
    """Return the error for a picture of which nothing would show."""
    return RondelleError("It is blank.", "Use a picture with something on it.")


def is_blank(image: Image.Image) -> bool:
    """Return whether the picture is empty, or all white, grey or black. A patch of colour may well be meant."""
    if not images.is_one_colour(image):
        return False
    pixel = np.asarray(image.crop((0, 0, 1, 1)).convert("RGBA"))[0, 0]
    is_invisible = pixel[3] < images.INVISIBLE_BELOW
    is_grey = np.ptp(pixel[:3]) < GREY_WITHIN
    return bool(is_invisible or is_grey)


def finish(image: Image.Image, window: Box, treatment: Treatment, cutout: Cutout) -> Outline:
    """Trim, turn and border an image that shows this `window` of its picture."""
    visible = images.visible_box(image)
    if not visible:
        raise blank_error()
    box = images.visible_shares(image).within(window)
    needs_change = treatment.turn or treatment.border or max(image.size) > ART_SIDE
    if not needs_change and _faint_edge_width(image, visible) <= FAINT_EDGE_PIXELS:
        return Outline(image, cutout, box)

    image = images.fit_within(image.crop(visible), ART_SIDE)
    if treatment.turn:
        image = image.convert("RGBA").rotate(-treatment.turn, Image.Resampling.BICUBIC, expand=True)
    if treatment.border:
        bordered = _add_border(image.convert("RGBA"), treatment.border, treatment.border_width)
        # The box grows with the border, but not with the clear pixel on each side of that.
        across = (bordered.width - 2) / image.width
        down = (bordered.height - 2) / image.height
        box = Box((1 - across) / 2, (1 - down) / 2, across, down).within(box)
        image = bordered
    return Outline(image, cutout, box)


def _faint_edge_width(image: Image.Image, visible: tuple[int, int, int, int]) -> int:
    """Return how many pixels the nearly invisible parts of an image reach past its visible box."""
    if image.mode == "RGB":
        return 0
    anything = image.getbbox() or visible
    return int(abs(np.subtract(anything, visible)).max())


def _add_border(image: Image.Image, colour: str, share: float) -> Image.Image:
    """Return an RGBA image with a band of colour around its outline, as wide as this share of its longer side.

    Pieces that lie far apart get one border around them all, which is filled, so that they are seen as one symbol.
    """
    width = max(THINNEST_BORDER_PIXELS, round(share * max(image.size)))
    margin = width + 1
    padded = image.crop((-margin, -margin, image.width + margin, image.height + margin))
    visible = np.asarray(padded)[..., 3] >= images.VISIBLE_FROM
    if pieces.widest_gap(image):
        visible |= convex_hull(visible)
    distance = masks.distance_to(visible, width)
    opacity = (width - distance).clip(0, 1) * 255
    border = Image.new("RGBA", padded.size, colour)
    border.putalpha(Image.fromarray(opacity.astype(np.uint8)))
    return Image.alpha_composite(border, padded)
