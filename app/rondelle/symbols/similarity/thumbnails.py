"""Tell copies and look-alikes from different pictures, by a thumbnail of each.

A thumbnail is two tiny images as bytes. Deck files store them, so their layout must not change:

1. A coarse one with four channels: the red, green and blue *ink*, which is how far each lies below white, and the
   *coverage*, which is how much of the pixel the picture's shape covers.
2. A fine one with one channel: the grey ink.

Pillow holds the four channels in its CMYK mode, only because that treats them all alike.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from rondelle.base import masks

# In pixels:
COARSE_SIDE = 24
FINE_SIDE = 96
SOURCE_SIDE = 170  # a larger picture is first reduced to between this and twice as many
COARSE_BYTES = COARSE_SIDE * COARSE_SIDE * 4
THUMBNAIL_BYTES = COARSE_BYTES + FINE_SIDE**2
REACH = 1.8  # a thumbnail shows so many standard deviations of the shape, each way
BATCH = 64  # so many thumbnails are compared at once, so that memory does not grow with their number

# In levels of 255. A copy differs nowhere by much, and hardly at all in its overall colour.
COPY_PEAK = 40
COPY_MEAN = 5.0
COPY_TINT = 5.0
COPY_DETAIL = 30  # beyond what blurring or a shift of one pixel explains
ALIKE_RMS = 15.0
LEAST_CONTRAST = 26  # to be seen on a background
VISIBLE_INK = 24


def thumbnail_of(image: Image.Image) -> bytes:
    """Return a picture's thumbnail. It is centred and scaled by its moments, which resizing and margins do not move."""
    image = image.reduce(max(1, max(image.size) // SOURCE_SIDE)).convert("RGBA")
    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    red, green, blue, _ = (255 - np.asarray(band) for band in on_white.split())
    strongest_ink = np.maximum(np.maximum(red, green), blue)
    coverage = _coverage(np.asarray(image.getchannel("A")), strongest_ink)
    channels = Image.fromarray(np.dstack([red, green, blue, coverage]), "CMYK")

    x, y, spread = moments(coverage)
    fine = _square_around(channels, x, y, reach=max(1.0, REACH * spread))
    coarse = fine.resize((COARSE_SIDE, COARSE_SIDE), Image.Resampling.BILINEAR)
    greys = Image.merge("RGB", fine.split()[:3]).convert("L")
    return coarse.tobytes() + greys.tobytes()


def _coverage(alpha: np.ndarray, ink: np.ndarray) -> np.ndarray:
    """Return how much of each pixel a picture's shape covers, from 0 to 255. Its holes count as covered."""
    solid = masks.fill_holes(alpha > 127)
    # White that no line encloses does not show on a card, and a copy on a white background has lost it.
    visible = masks.fill_holes(ink > VISIBLE_INK) & solid
    is_mostly_visible = visible.sum() > solid.sum() / 2
    shape = visible if is_mostly_visible and not solid.all() else solid

    coverage = alpha.copy()  # which stays along the outline, where it is smooth
    coverage[solid & ~shape] = 0
    coverage[masks.erode(shape)] = 255
    return coverage


def _square_around(image: Image.Image, x: float, y: float, reach: float) -> Image.Image:
    """Return the square about a point at the fine size. It is empty where it reaches beyond the image."""
    left = int(np.floor(x - reach))
    top = int(np.floor(y - reach))
    side = int(2 * reach) + 2
    whole_pixels = image.crop((left, top, left + side, top + side))
    exact_box = (x - reach - left, y - reach - top, x + reach - left, y + reach - top)
    return whole_pixels.resize((FINE_SIDE, FINE_SIDE), Image.Resampling.BILINEAR, exact_box)


def moments(weights: np.ndarray) -> tuple[float, float, float]:
    """Return the x and y of an image's centre of mass, and its standard deviation from that. A blank one is even."""
    x, variance_x = _mean_and_variance(weights.sum(0) + 1e-6)
    y, variance_y = _mean_and_variance(weights.sum(1) + 1e-6)
    return x, y, (variance_x + variance_y) ** 0.5


def _mean_and_variance(weights: np.ndarray) -> tuple[float, float]:
    """Return the weighted mean and variance of the positions along a line of pixels."""
    positions = np.arange(len(weights)) + 0.5
    mean = np.average(positions, weights=weights)
    return mean, np.average((positions - mean) ** 2, weights=weights)


def coarse_pixels(thumbnail: bytes) -> np.ndarray:
    """Return a row for each coarse pixel: its red, green and blue ink, and its coverage."""
    return np.frombuffer(thumbnail, np.uint8, COARSE_BYTES).reshape(-1, 4).astype(np.float32)


def fine_greys(thumbnail: bytes) -> np.ndarray:
    """Return the square of fine grey ink."""
    return np.frombuffer(thumbnail, np.uint8)[COARSE_BYTES:].reshape(FINE_SIDE, -1)


def colour_of(thumbnail: bytes) -> tuple[int, int, int]:
    """Return the mean RGB colour within a picture's shape."""
    *inks, coverage = coarse_pixels(thumbnail).sum(0).tolist()
    red, green, blue = (round(255 * max(0, 1 - ink / max(coverage, 1))) for ink in inks)
    return red, green, blue


def share_standing_out(thumbnail: bytes, background: Sequence[int]) -> float:
    """Return the share of a picture that can be seen on a background of this RGB colour."""
    pixels = coarse_pixels(thumbnail)
    coverage = pixels[:, 3:] / 255
    background_ink = (255 - np.array(background)) * coverage
    stands_out = abs(pixels[:, :3] - background_ink).max(1) > LEAST_CONTRAST
    return float(stands_out.sum() / max(coverage.sum(), 1e-6))


def alike_pairs(thumbnails: Sequence[bytes]) -> Iterator[tuple[int, int, bool]]:
    """Yield (earlier, later, whether they are copies) for each two that could be mistaken for each other."""
    are_alike = distances(thumbnails, thumbnails) < ALIKE_RMS
    for later, earlier in np.argwhere(np.tril(are_alike, -1)).tolist():
        yield earlier, later, is_copy(thumbnails[earlier], thumbnails[later])


def is_copy(one: bytes, other: bytes) -> bool:
    """Return whether two thumbnails differ by no more than resizing and compression explain."""
    pixels = coarse_pixels(one)
    difference = pixels - coarse_pixels(other)
    covered_pixels = max(pixels[:, 3].sum() / 255, 1)
    peak = abs(difference).max()
    mean = abs(difference).sum() / 4 / covered_pixels
    tint = abs(difference[:, :3].sum(0)).max() / covered_pixels
    if peak > COPY_PEAK or mean > COPY_MEAN or tint > COPY_TINT:
        return False
    return max(_extra_detail(one, other), _extra_detail(other, one)) <= COPY_DETAIL


def _extra_detail(thumbnail: bytes, other: bytes) -> int:
    """Return how far any fine pixel of a thumbnail lies outside the range of the nine around it in the other."""
    inner = fine_greys(thumbnail).astype(int)[1:-1, 1:-1]
    other_greys = fine_greys(other).astype(int)
    side = len(inner)
    around = [other_greys[y : y + side, x : x + side] for y, x in np.ndindex(3, 3)]
    above_range = inner - np.max(around, 0)
    below_range = np.min(around, 0) - inner
    return int(np.maximum(above_range, below_range).max())


def distances(thumbnails: Sequence[bytes], others: Sequence[bytes]) -> np.ndarray:
    """Return the root mean square difference of each thumbnail (a row) from each of the others (a column)."""
    rows = _coarse_bytes(thumbnails)
    columns = _coarse_bytes(others)
    result = np.empty((len(rows), len(columns)), np.float32)
    for top in range(0, len(rows), BATCH):
        row_batch = rows[top : top + BATCH].astype(np.float32)
        for left in range(0, len(columns), BATCH):
            column_batch = columns[left : left + BATCH].astype(np.float32)
            result[top : top + BATCH, left : left + BATCH] = _rms_differences(row_batch, column_batch)
    return result


def _coarse_bytes(thumbnails: Sequence[bytes]) -> np.ndarray:
    """Return a row for each thumbnail, which holds its coarse image."""
    joined = b"".join(thumbnail[:COARSE_BYTES] for thumbnail in thumbnails)
    return np.frombuffer(joined, np.uint8).reshape(-1, COARSE_BYTES)


def _rms_differences(some: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return the differences between coarse images. Each mean is over as many pixels as the larger shape covers."""
    products = np.einsum("ik,jk->ij", some, others)
    squares = (some * some).sum(1)[:, None] + (others * others).sum(1) - 2 * products
    coverage = np.s_[:, 3::4]
    covered_pixels = np.maximum(some[coverage].sum(1)[:, None], others[coverage].sum(1)) / 255
    return np.sqrt(squares.clip(0) / 4 / np.maximum(covered_pixels, 1))
