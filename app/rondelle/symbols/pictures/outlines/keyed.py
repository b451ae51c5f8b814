"""The steps that the two outlines made by colour keying share: `plain_background` and `drawing`."""

from collections.abc import Callable

import numpy as np
from PIL import Image, ImageChops

from rondelle.base.geometry import Box
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.background import SURVEY_SIDE, Background
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.outlines import brushes
from rondelle.symbols.pictures.outlines.finish import ART_SIDE, Outline, finish
from rondelle.symbols.treatment import Treatment

UNLIKE_FROM = 4  # levels of 255 from the background, for a pixel to be looked at closely
WINDOW_MARGIN = 0.02  # around those pixels, as a share of the picture
SMALLEST_WINDOW = 0.01  # likewise, so that it is never empty

# Takes a part of a picture, the background, the part's box, whether the picture is lossy, and the tolerance.
RemoveBackground = Callable[[Image.Image, Background, Box, bool, float], Image.Image]


def key_out(decoded: Decoded, background: Background, treatment: Treatment, remove: RemoveBackground) -> Outline | None:
    """Remove the background around the art, and apply the user's brushes. Return None if nothing is left."""
    image = decoded.image
    treatment = treatment.for_outline("background")
    window = _window(images.on_white(image), background, treatment)
    part = images.fit_within(images.crop_to_shares(image, window), ART_SIDE)
    art = remove(images.on_white(part), background, window, decoded.lossy, treatment.tolerance)
    brush_masks = brushes.draw_masks(treatment, art, window, image.size)
    if brush_masks:
        art.putalpha(brush_masks.apply_to(art.getchannel("A")))
    if not images.visible_box(art):
        return None
    return finish(art, window, treatment, "background")


def _window(image: Image.Image, background: Background, treatment: Treatment) -> Box:
    """Return the part of the picture that is worth keying: what the lassos hold, or else what is not background."""
    if treatment.lassos:
        corners = [point for lasso in treatment.lassos for point in lasso]
    else:
        corners = _corners_of_art(image, background)
    for left, top, width, height in brushes.keep_stroke_boxes(treatment, image.size):
        corners += [(left, top), (left + width, top + height)]
    low = np.clip(np.min(corners, 0) - WINDOW_MARGIN, 0, 1 - SMALLEST_WINDOW)
    high = np.clip(np.max(corners, 0) + WINDOW_MARGIN, SMALLEST_WINDOW, 1)
    return images.snap_to_pixels(Box(*low, *(high - low)), image.size)


def _corners_of_art(image: Image.Image, background: Background) -> list[tuple[float, float]]:
    """Return the top left and bottom right of all that differs from the background, as shares of the picture."""
    small = images.fit_within(image, SURVEY_SIDE)
    difference = np.asarray(ImageChops.difference(small, background.colours)).max(2)
    art = (difference > UNLIKE_FROM) & background.inside
    left, top, right, bottom = Image.fromarray(art).getbbox() or (0, 0, *small.size)
    return [(left / small.width, top / small.height), (right / small.width, bottom / small.height)]
