"""A sticker's edge: on the photo's own edges, smooth, and free of the old background's colour."""

import numpy as np
from PIL import Image, ImageFilter

from rondelle.base import filters, masks

GUIDE_REACH = 0.008  # of the longer side
GUIDE_SOFTNESS = 0.002  # a variance of colour, from 0 to 1, under which the photo has no edge to follow
# Background that shows between locks of hair is looked for this far in, as a share of the longer side.
GAP_DEPTH = 0.05
GAP_WITHIN = 30  # levels from the background nearby...
GAP_NEARER = 0.4  # ...and at most this share of the way to the subject's colour
# In pixels of the working copy:
FRINGE = 2
SPREAD = 4
# The smoothed shape is 0.5 on its edge. The sticker ends a little inside, and its own colours begin further in.
EDGE_LEVEL = 0.56
CLEAN_LEVELS = (0.8, 0.98)


def guided(soft: np.ndarray, photo: Image.Image) -> np.ndarray:
    """He, Sun and Tang's guided filter: nearby, the mask is taken to be a linear function of the colour."""
    side = 2 * max(2, round(GUIDE_REACH * max(photo.size))) + 1

    def mean(values: np.ndarray) -> np.ndarray:
        return filters.uniform_filter(values, side)

    bands = [np.asarray(band, np.float32) / 255 for band in photo.split()]
    means, soft_mean = [mean(band) for band in bands], mean(soft)
    pairs = {(i, j): mean(bands[i] * bands[j]) - means[i] * means[j] for i in range(3) for j in range(i, 3)}
    rr, gg, bb = (pairs[i, i] + np.float32(GUIDE_SOFTNESS) for i in range(3))
    rg, rb, gb = pairs[0, 1], pairs[0, 2], pairs[1, 2]
    r, g, b = (mean(band * soft) - band_mean * soft_mean for band, band_mean in zip(bands, means))
    # The inverse of the colours' covariance, written out: several times quicker than a solver.
    irr, igg, ibb = gg * bb - gb * gb, rr * bb - rb * rb, rr * gg - rg * rg
    irg, irb, igb = rb * gb - rg * bb, rg * gb - rb * gg, rg * rb - rr * gb
    determinant = rr * irr + rg * irg + rb * irb
    slopes = [(x * r + y * g + z * b) / determinant for x, y, z in ((irr, irg, irb), (irg, igg, igb), (irb, igb, ibb))]
    level = soft_mean - sum(slope * band_mean for slope, band_mean in zip(slopes, means))
    return np.asarray(sum(mean(slope) * band for slope, band in zip(slopes, bands)) + mean(level))


def without_gaps(solid: np.ndarray, photo: Image.Image) -> np.ndarray:
    """Less what lies just inside its edge, open to the outside, and has the colour of the background there."""
    depth = 2 * round(GAP_DEPTH * max(photo.size)) + 1
    core, outside = filters.minimum_filter(solid, depth), ~filters.maximum_filter(solid, 2 * FRINGE + 1)
    pixels = np.asarray(photo, np.float32)
    to_behind, to_subject = (
        np.linalg.norm(pixels - np.asarray(_spread(photo, known, (depth, depth / 2))), axis=2)
        for known in (outside, core)
    )
    gaps = solid & ~core & (to_behind < GAP_WITHIN) & (to_behind < GAP_NEARER * to_subject)
    regions, count = masks.label(~solid | gaps)
    return solid & (np.bincount(regions[~solid], minlength=count + 1) == 0)[regions]


def lifted(photo: Image.Image, working: Image.Image, solid: np.ndarray, smoothing: float, turn: float) -> Image.Image:
    """RGBA of `photo`, turned clockwise. `solid` is its shape on the smaller `working` copy."""
    smooth = filters.gaussian_filter(solid, smoothing, "constant")
    field = Image.fromarray((smooth * 255).round().astype(np.uint8)).resize(photo.size, Image.Resampling.BICUBIC)
    own = field.point(_ramp(*CLEAN_LEVELS))
    colours = Image.composite(photo, _inner_colours(working, solid).resize(photo.size, Image.Resampling.BILINEAR), own)
    if turn:
        colours = colours.rotate(-turn, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")
        field = field.rotate(-turn, Image.Resampling.BILINEAR, expand=True)
    per_pixel = working.width / photo.width / (smoothing * (2 * np.pi) ** 0.5)  # the field's slope at the edge
    colours.putalpha(field.point(_ramp(EDGE_LEVEL - 0.7 * per_pixel, EDGE_LEVEL + 0.7 * per_pixel)))
    return colours


def _ramp(low: float, high: float) -> list[int]:
    return [round(level) for level in np.interp(np.arange(256) / 255, (low, high), (0, 255))]


def _inner_colours(working: Image.Image, solid: np.ndarray) -> Image.Image:
    """Those from just inside the edge, carried outwards. A part too thin to have an inside keeps its own."""
    inside = filters.minimum_filter(solid, 2 * FRINGE + 1)
    return _spread(working, np.where(inside, 1, 0.08 * solid), (3 * SPREAD, SPREAD))


def _spread(image: Image.Image, weights: np.ndarray, reaches: tuple[float, ...]) -> Image.Image:
    """The weighted mean colour around each pixel, over the last of the reaches that has any weight."""
    weighted = image.copy()
    weighted.putalpha(Image.fromarray((255 * weights).astype(np.uint8)))
    premultiplied = weighted.convert("RGBa")
    result = Image.new("RGB", image.size, "grey")
    for reach in reaches:
        spread = premultiplied.filter(ImageFilter.BoxBlur(reach)).convert("RGBA")
        result.paste(spread.convert("RGB"), mask=spread.getchannel("A").point(_ramp(0.02, 0.06)))
    return result
