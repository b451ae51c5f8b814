"""Find the sharp original of a tiny icon. Their looks differ too much, in their edges and in which gaps are closed."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageFilter

from rondelle.symbols.similarity import thumbnails

TINY_BELOW = 110  # pixels across
DETAILED_FROM = 36
CLEARLY_SHARPER = 1.5
SIDE = 48
REACH = 1.9  # standard deviations of its ink
BLUR, OWN_BLUR = 0.7, 0.45  # in the icon's pixels
# In levels of 255:
NEAR_ENOUGH = 22  # root mean square, for a closer look
COPY_PEAK, ALIKE_PEAK, MOST_TINT = 42, 60, 9
MOST_TRIED = 4


def find_originals(looks: Sequence[bytes], pixels: Sequence[float]) -> Iterator[tuple[int, int, bool]]:
    """(earlier, later, whether they are copies). `pixels` are each one's across: a vector's are infinite."""
    tiny = [n for n, across in enumerate(pixels) if across < TINY_BELOW and across * CLEARLY_SHARPER < max(pixels)]
    if not tiny:
        return
    inks = list(map(_ink, looks))
    glances = np.array([np.asarray(ink.reduce(6), np.float32).ravel() for ink in inks])
    for n in tiny:
        apart = np.where(np.array(pixels) > CLEARLY_SHARPER * pixels[n], (glances - glances[n]).std(1), np.inf)
        pixel = SIDE / max(pixels[n], 8)
        mine = np.asarray(inks[n].filter(ImageFilter.GaussianBlur(BLUR * pixel)), int)
        blur, peaks = ImageFilter.GaussianBlur(float(np.hypot(BLUR, OWN_BLUR)) * pixel), {}
        for other in np.argsort(apart)[: min(MOST_TRIED, (apart < NEAR_ENOUGH).sum())].tolist():
            difference = mine - np.asarray(inks[other].filter(blur))
            if abs(difference.mean((0, 1))).max() <= MOST_TINT and (peak := abs(difference).max()) <= ALIKE_PEAK:
                peaks[other] = peak
        if peaks:
            best = min(peaks, key=peaks.__getitem__)
            # A few pixels cannot say which of several clocks they show.
            is_copy = peaks[best] <= COPY_PEAK and (len(peaks) == 1 or pixels[n] >= DETAILED_FROM)
            yield min(n, best), max(n, best), bool(is_copy)


def _ink(thumbnail: bytes) -> Image.Image:
    """Its colours and its finer greys, centred and scaled by the greys alone."""
    greys = thumbnails.greys(thumbnail)
    colours = Image.frombytes("CMYK", (thumbnails.SIDE,) * 2, thumbnail).resize(greys.shape, Image.Resampling.BICUBIC)
    whole = Image.merge("CMYK", (*colours.split()[:3], Image.fromarray(greys)))
    x, y, spread = thumbnails.moments(greys)
    extent = x - REACH * spread, y - REACH * spread, x + REACH * spread, y + REACH * spread
    return whole.transform((2 * SIDE,) * 2, Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR).reduce(2)
