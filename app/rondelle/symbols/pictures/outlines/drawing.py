"""The outline of a drawing on paper that was photographed or scanned."""

import numpy as np
from PIL import Image, ImageChops

from rondelle.base.geometry import Box
from rondelle.symbols.pictures import keying
from rondelle.symbols.pictures.background import Background
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.outlines.finish import Outline
from rondelle.symbols.pictures.outlines.keyed import key_out
from rondelle.symbols.treatment import Treatment

PAPER_LEVEL = 258  # paper is brightened to this, a little past white, so that its grain goes too
# A child's outline is seldom quite closed. Gaps are bridged twice, by the longer side divided by each of these.
GAP_DIVISORS = (150, 32)


def outline(decoded: Decoded, paper: Background, treatment: Treatment) -> Outline | None:
    """Return the drawing, on white and without the paper around it; or None if nothing would be left."""
    return key_out(decoded, paper, treatment, remove_paper)


def remove_paper(part: Image.Image, paper: Background, window: Box, lossy: bool, tolerance: float) -> Image.Image:
    """Return an RGB image, which shows this `window` of its picture, with the bare paper made transparent."""
    whitened = _whiten(part, keying.stretch(paper.colours, window, part.size))
    white = Image.new("RGB", part.size, "white")
    contrast = keying.contrast_between(whitened, white)
    if not paper.inside.all():  # the table around the sheet is no ink
        sheet = keying.stretch(Image.fromarray(paper.inside.astype(np.uint8) * 255), window, part.size)
        contrast = np.asarray(ImageChops.multiply(Image.fromarray(contrast), sheet))
    art = keying.find_art(contrast, tolerance, lossy, has_grain=True)
    for divisor in GAP_DIVISORS:
        art = keying.fill_outline(art, 1 + max(part.size) // divisor)
    return keying.matte(whitened, white, contrast, art)


def _whiten(image: Image.Image, paper_colours: Image.Image) -> Image.Image:
    """Divide by the paper's own colour, which takes out shadows and the tint of the light."""
    gain = np.float32(PAPER_LEVEL) / np.maximum(np.asarray(paper_colours), 1)
    brightened = np.minimum(np.asarray(image) * gain, 255)
    return Image.fromarray(brightened.astype(np.uint8))
