"""The steps that the two outlines made by colour keying share: `plain_background` and `drawing`."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from rondelle.base.geometry import Box
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.outlines import brushes
from rondelle.symbols.pictures.outlines.finish import ART_SIDE, Outline, finish
from rondelle.symbols.treatment import WHOLE, Treatment

WINDOW_MARGIN = 0.02  # around the art, as a share of the picture
SMALLEST_WINDOW = 0.01  # likewise, so that it is never empty

# Takes an RGB part of a picture and the part's box, and returns it as RGBA.
RemoveBackground = Callable[[Image.Image, Box], Image.Image]


def key_out(decoded: Decoded, box: Box, treatment: Treatment, remove: RemoveBackground) -> Outline | None:
    """Remove the background around the art in this box, and apply the user's brushes. Return None if none is left."""
    image = decoded.image
    treatment = treatment.for_outline("background")
    window = _window([box, *brushes.keep_stroke_boxes(treatment, image.size)], image.size)
    part = images.fit_within(images.crop_to_shares(image, window), ART_SIDE)
    art = remove(images.on_white(part), window)
    brush_masks = brushes.draw_masks(treatment, art, window, image.size)
    if brush_masks:
        art.putalpha(brush_masks.apply_to(art.getchannel("A")))
    if not images.visible_box(art):
        return None
    return finish(art, window, treatment, "background")


def box_of_lassos(treatment: Treatment) -> Box | None:
    """Return the box around what the lassos hold, if there are any."""
    if not treatment.lassos:
        return None
    points = [point for lasso in treatment.lassos for point in lasso]
    return Box(*np.min(points, 0), *np.ptp(points, axis=0))


def box_of(mask: np.ndarray) -> Box:
    """Return the box around a mask, as shares of it. An empty one gives the whole."""
    image = Image.fromarray(mask)
    bounds = image.getbbox()
    return images.to_shares(bounds, image.size) if bounds else WHOLE


def _window(boxes: list[Box], size: tuple[int, int]) -> Box:
    """Return the part of a picture of this size that is worth keying, which holds all these boxes."""
    corners = []
    for left, top, width, height in boxes:
        corners += [(left, top), (left + width, top + height)]
    low = np.clip(np.min(corners, 0) - WINDOW_MARGIN, 0, 1 - SMALLEST_WINDOW)
    high = np.clip(np.max(corners, 0) + WINDOW_MARGIN, SMALLEST_WINDOW, 1)
    return images.snap_to_pixels(Box(*low, *(high - low)), size)
