"""Tell copies and look-alikes from different pictures, by a tiny image of each: its *look*."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from rondelle.base import masks

SIDE = 24
DETAIL_SIDE = 96
SOURCE_SIDE = 170  # a look is taken from between this and twice as many pixels
COARSE_BYTES = SIDE * SIDE * 4
THUMBNAIL_BYTES = COARSE_BYTES + DETAIL_SIDE**2
# In levels of 255. A copy differs nowhere by much, and not at all in its overall colour.
COPY_PEAK = 40
COPY_MEAN = 5.0
COPY_TINT = 5.0
COPY_DETAIL = 30  # beyond what blurring or a shift of one pixel explains
LEAST_CONTRAST = 26  # levels of 255, to be seen on a ground
ALIKE_RMS = 15.0
SHOWING_FROM = 24  # levels below white


def thumbnail_of(image: Image.Image) -> bytes:
    """Coarse colours and shape, then finer greys; centred and scaled by moments, which resizing does not move."""

    image = image.reduce(max(1, max(image.size) // SOURCE_SIDE)).convert("RGBA")
    alpha = np.asarray(image)[..., 3]
    backed = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    red, green, blue, _ = (255 - np.asarray(band) for band in backed.split())
    shape = solid = masks.fill_holes(alpha > 127)
    # White that no line encloses does not show on a card, and a copy on a white background has lost it.
    showing = masks.fill_holes(np.maximum(np.maximum(red, green), blue) > SHOWING_FROM) & solid
    if showing.sum() > solid.sum() / 2 and not solid.all():
        shape = showing
    inner = np.zeros_like(shape)
    inner[1:-1, 1:-1] = shape[1:-1, 1:-1] & shape[2:, 1:-1] & shape[:-2, 1:-1] & shape[1:-1, 2:] & shape[1:-1, :-2]
    cover = np.where(inner, np.uint8(255), np.where(solid & ~shape, np.uint8(0), alpha))
    ink = Image.fromarray(np.dstack([red, green, blue, cover]), "CMYK")

    x, y, spread = moments(cover)
    reach = max(1.0, 1.8 * spread)
    left, top = int(np.floor(x - reach)), int(np.floor(y - reach))
    square = ink.crop((left, top, left + int(2 * reach) + 2, top + int(2 * reach) + 2))
    box = (x - reach - left, y - reach - top, x + reach - left, y + reach - top)
    fine = square.resize((DETAIL_SIDE,) * 2, Image.Resampling.BILINEAR, box)
    greys = Image.merge("RGB", fine.split()[:3]).convert("L")
    return fine.resize((SIDE, SIDE), Image.Resampling.BILINEAR).tobytes() + greys.tobytes()


def moments(weights: np.ndarray) -> tuple[float, float, float]:
    """The x and y of their middle, and their standard deviation from it."""
    middles, variance = [], 0.0
    for along in (weights.sum(0) + 1e-6, weights.sum(1) + 1e-6):
        places = np.arange(len(along)) + 0.5
        middles.append(np.average(places, weights=along))
        variance += np.average((places - middles[-1]) ** 2, weights=along)
    return middles[0], middles[1], variance**0.5


def pixels(thumbnail: bytes) -> np.ndarray:
    """A row for each coarse pixel: how far red, green and blue lie below white, and how much is covered."""
    return np.frombuffer(thumbnail, np.uint8, COARSE_BYTES).reshape(-1, 4).astype(np.float32)


def greys(thumbnail: bytes) -> np.ndarray:
    """The fine pixels: how far each lies below white."""
    return np.frombuffer(thumbnail, np.uint8)[COARSE_BYTES:].reshape(DETAIL_SIDE, -1)


def _novelty(thumbnail: bytes, other: bytes) -> int:
    """How far any fine pixel of one lies outside the range of the nine around it in the other."""
    mine, theirs = greys(thumbnail).astype(int), greys(other).astype(int)
    around = [theirs[y : y + DETAIL_SIDE - 2, x : x + DETAIL_SIDE - 2] for y in range(3) for x in range(3)]
    return int(np.maximum(mine[1:-1, 1:-1] - np.max(around, 0), np.min(around, 0) - mine[1:-1, 1:-1]).max())


def colour_of(thumbnail: bytes) -> tuple[int, int, int]:
    *ink, cover = pixels(thumbnail).sum(0).tolist()
    red, green, blue = (round(255 * max(0, 1 - level / max(cover, 1))) for level in ink)
    return red, green, blue


def is_copy(a: bytes, b: bytes) -> bool:
    one, other = pixels(a), pixels(b)
    difference = one - other
    cover = max(one[:, 3].sum() / 255, 1)
    tint = abs(difference[:, :3].sum(0)).max() / cover
    if abs(difference).max() > COPY_PEAK or abs(difference).sum() / 4 / cover > COPY_MEAN or tint > COPY_TINT:
        return False
    return max(_novelty(a, b), _novelty(b, a)) <= COPY_DETAIL


def distances(looks: Sequence[bytes], others: Sequence[bytes]) -> np.ndarray:
    """The root mean square difference of every pair, over the pixels that they cover."""
    a, b = (
        np.frombuffer(b"".join(thumbnail[:COARSE_BYTES] for thumbnail in group), np.uint8).reshape(-1, COARSE_BYTES)
        for group in (looks, others)
    )
    result = np.empty((len(a), len(b)), np.float32)
    for i in range(0, len(a), 64):  # in blocks, so that memory does not grow with the folder
        x = a[i : i + 64].astype(np.float32)
        for j in range(0, len(b), 64):
            y = b[j : j + 64].astype(np.float32)
            squares = (x * x).sum(1)[:, None] + (y * y).sum(1) - 2 * np.einsum("ik,jk->ij", x, y)
            cover = np.maximum(x[:, 3::4].sum(1)[:, None], y[:, 3::4].sum(1)) / 255
            result[i : i + 64, j : j + 64] = np.sqrt(squares.clip(0) / 4 / np.maximum(cover, 1))
    return result


def alike_pairs(looks: Sequence[bytes]) -> Iterator[tuple[int, int, bool]]:
    """(earlier, later, whether they are copies) for the looks that could be mistaken for each other."""
    for later, earlier in np.argwhere(np.tril(distances(looks, looks) < ALIKE_RMS, -1)).tolist():
        yield earlier, later, is_copy(looks[earlier], looks[later])


def share_standing_out(thumbnail: bytes, ground: Sequence[int]) -> float:
    """Of a picture, that can be seen on this colour."""
    seen = pixels(thumbnail)
    cover = seen[:, 3:] / 255
    standing_out = abs(seen[:, :3] - (255 - np.array(ground)) * cover).max(1) > LEAST_CONTRAST
    return float(standing_out.sum() / max(cover.sum(), 1e-6))
