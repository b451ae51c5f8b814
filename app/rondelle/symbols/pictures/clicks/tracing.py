"""Trace the edge of a mask, as loops of points."""

import contourpy
import numpy as np

from rondelle.base import filters
from rondelle.base.geometry import Box
from rondelle.symbols.treatment import WHOLE, Point

BLUR_PIXELS = 0.7  # so that a loop has no steps
POINT_STEP = 2  # only every so many of its points are kept, which leaves them about so many pixels apart
PAD_PIXELS = 3
DECIMALS = 4


def trace(mask: np.ndarray, part: Box = WHOLE, level: float = 0.5) -> list[tuple[Point, ...]]:
    """Return the loops around a mask that covers this part of a picture. Each ends with the point that it starts at.

    With a `level` below a half, they lie a little outside the mask.
    """
    # The mask goes on a little past its array, so that a loop does not cut the picture's corners.
    extended = np.pad(mask, PAD_PIXELS, "edge")
    blurred = np.pad(filters.gaussian_filter(extended, BLUR_PIXELS), 1)
    height, width = mask.shape
    loops = []
    for line in contourpy.contour_generator(z=blurred, line_type="Separate").lines(level):
        pixels = np.asarray(line)[:-1:POINT_STEP] - PAD_PIXELS - 0.5
        shares = pixels / (width, height) * (part.width, part.height) + (part.left, part.top)
        # No point comes twice, since that would end the loop.
        points = list(dict.fromkeys((x, y) for x, y in shares.round(DECIMALS).tolist()))
        if len(points) > 2:
            loops.append((*points, points[0]))
    return loops
