"""The outline of art that lies on a plain background, such as clip art on white."""

from functools import partial

import numpy as np
from PIL import Image

from rondelle.base.geometry import Box
from rondelle.symbols.pictures import images, keying, scraps
from rondelle.symbols.pictures.background import SURVEY_SIDE, Background
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.outlines import keyed
from rondelle.symbols.pictures.outlines.finish import Outline
from rondelle.symbols.treatment import Treatment

GREY_WITHIN = 60  # levels of 255 between the channels of a background that stays inside an outline


def outline(decoded: Decoded, background: Background, treatment: Treatment) -> Outline | None:
    """Return the art without its background, or None if nothing would be left."""
    box = keyed.box_of_lassos(treatment)
    if not box:
        survey = images.fit_within(images.on_white(decoded.image), SURVEY_SIDE)
        box = keyed.box_of(keying.contrast_between(survey, background.colours) > keying.PALE_FROM)
    remove = partial(remove_background, background, decoded.lossy, treatment.tolerance)
    return keyed.key_out(decoded, box, treatment, remove)


def remove_background(
    background: Background, lossy: bool, tolerance: float, part: Image.Image, window: Box
) -> Image.Image:
    """Return an RGB image, which shows this `window` of its picture, with the background made transparent."""
    behind = keying.stretch(background.colours, window, part.size)
    contrast = keying.contrast_between(part, behind)
    art = keying.find_art(contrast, tolerance, lossy)
    if background.flat:
        art |= keying.find_pale_parts(contrast, art, tolerance)
    art = scraps.remove(art, contrast)
    colour = np.asarray(background.colours)[0, 0]
    # White or black inside an outline is part of the art. A green screen shows through its holes.
    if np.ptp(colour) < GREY_WITHIN:
        art = keying.fill_body(art)
    return keying.matte(part, behind, contrast, art)
