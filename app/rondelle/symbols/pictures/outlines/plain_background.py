"""The outline of art that lies on a plain background, such as clip art on white."""

import numpy as np
from PIL import Image

from rondelle.base.geometry import Box
from rondelle.symbols.pictures import keying
from rondelle.symbols.pictures.background import Background
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.outlines.finish import Outline
from rondelle.symbols.pictures.outlines.keyed import key_out
from rondelle.symbols.treatment import Treatment

GREY_WITHIN = 60  # levels of 255 between the channels of a background that stays inside an outline


def outline(decoded: Decoded, background: Background, treatment: Treatment) -> Outline | None:
    """Return the art without its background, or None if nothing would be left."""
    return key_out(decoded, background, treatment, remove_background)


def remove_background(
    part: Image.Image, background: Background, window: Box, lossy: bool, tolerance: float
) -> Image.Image:
    """Return an RGB image, which shows this `window` of its picture, with the background made transparent."""
    behind = keying.stretch(background.colours, window, part.size)
    contrast = keying.contrast_between(part, behind)
    art = keying.find_art(contrast, tolerance, lossy)
    colour = np.asarray(background.colours)[0, 0]
    # White or black inside an outline is part of the art. A green screen shows through its holes.
    if np.ptp(colour) < GREY_WITHIN:
        art = keying.fill_body(art)
    return keying.matte(part, behind, contrast, art)
