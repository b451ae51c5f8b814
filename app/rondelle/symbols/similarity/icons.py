"""Find the sharp original of a tiny icon, by blurring both alike.

Their thumbnails differ too much as they are, at their edges and in which gaps are closed.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageFilter

from rondelle.symbols.similarity.thumbnails import COARSE_SIDE, fine_greys, moments

# In pixels across the source picture:
TINY_BELOW = 110
DETAILED_FROM = 36
SMALLEST = 8  # a smaller icon is blurred as if it had so many
CLEARLY_SHARPER = 1.5  # times as many pixels

SIDE = 48  # of the images that are compared
REACH = 1.9  # those show so many standard deviations of the ink, each way
PREVIEW_FACTOR = 6  # they are reduced by this, to pick the few that are worth comparing
MAX_COMPARED = 4
# In the icon's pixels:
BLUR = 0.7
OWN_BLUR = 0.45  # that it already has from being so small
# Differences, in levels of 255:
MAX_PREVIEW_RMS = 22
COPY_PEAK = 42
ALIKE_PEAK = 60
MAX_TINT = 9


def find_originals(thumbnails: Sequence[bytes], pixels: Sequence[float]) -> Iterator[tuple[int, int, bool]]:
    """Yield (earlier, later, whether they are copies) for each icon and the sharper picture that is most like it.

    `pixels` says how many pixels each picture has across. A vector picture has infinitely many.
    """
    sharpest = max(pixels, default=0)
    icons = [n for n, across in enumerate(pixels) if across < TINY_BELOW and across * CLEARLY_SHARPER < sharpest]
    if not icons:
        return
    images = [_centre_on_ink(thumbnail) for thumbnail in thumbnails]
    previews = np.array([np.asarray(image.reduce(PREVIEW_FACTOR), np.float32).ravel() for image in images])

    for icon in icons:
        is_sharper = np.array(pixels) > CLEARLY_SHARPER * pixels[icon]
        distances = np.where(is_sharper, (previews - previews[icon]).std(1), np.inf)
        nearest = np.argsort(distances)[:MAX_COMPARED].tolist()
        candidates = {n: images[n] for n in nearest if distances[n] < MAX_PREVIEW_RMS}
        peaks = _peak_differences(images[icon], pixels[icon], candidates)
        if not peaks:
            continue
        best = min(peaks, key=lambda n: peaks[n])
        # A few pixels cannot say which of several clocks they show.
        is_unambiguous = len(peaks) == 1 or pixels[icon] >= DETAILED_FROM
        is_copy = peaks[best] <= COPY_PEAK and is_unambiguous
        yield min(icon, best), max(icon, best), bool(is_copy)


def _peak_differences(icon: Image.Image, pixels: float, candidates: dict[int, Image.Image]) -> dict[int, int]:
    """Return the candidates that look like an icon of so many pixels, each with its largest difference from it."""
    pixel_width = SIDE / max(pixels, SMALLEST)
    blurred_icon = np.asarray(icon.filter(ImageFilter.GaussianBlur(BLUR * pixel_width)), int)
    matching_blur = ImageFilter.GaussianBlur(float(np.hypot(BLUR, OWN_BLUR)) * pixel_width)
    peaks = {}
    for number, candidate in candidates.items():
        difference = blurred_icon - np.asarray(candidate.filter(matching_blur))
        tint = abs(difference.mean((0, 1))).max()
        peak = int(abs(difference).max())
        if tint <= MAX_TINT and peak <= ALIKE_PEAK:
            peaks[number] = peak
    return peaks


def _centre_on_ink(thumbnail: bytes) -> Image.Image:
    """Return a thumbnail's colours and fine greys as four channels, centred and scaled by the greys alone."""
    greys = fine_greys(thumbnail)
    coarse = Image.frombytes("CMYK", (COARSE_SIDE, COARSE_SIDE), thumbnail)
    red, green, blue, _ = coarse.resize(greys.shape, Image.Resampling.BICUBIC).split()
    merged = Image.merge("CMYK", (red, green, blue, Image.fromarray(greys)))
    x, y, spread = moments(greys)
    reach = REACH * spread
    extent = x - reach, y - reach, x + reach, y + reach
    doubled = merged.transform((2 * SIDE, 2 * SIDE), Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR)
    return doubled.reduce(2)
