"""Find the copies among photos. Matching spots say how one lies on another, and the thumbnails must then agree."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageFilter

from rondelle.symbols.similarity.fingerprints import Fingerprint

LEAST_RESEMBLANCE = 0.87 * 127**2  # of two spots' traits
FEWEST_MATCHES = 3
MOST_MATCHES = 24
NEAR_ENOUGH = 2.0  # pixels
MOST_TILT = 15  # degrees that an edit may have straightened it by
LEAST_SHARED = 0.25, 0.7  # of the wider view, and of the closer
LEAST_CORRELATION = 0.75
REFINEMENTS = 2
BLOCKS = 10  # across and down
# What may be left in any block once the tones are matched, as a share of the contrast there:
MOST_RESIDUE = 0.42
NOISE = 7  # levels of 255, which count as contrast
MOST_HUE_RESIDUE = 9  # levels
BRIGHT_FROM, BURNT_FROM = 160, 232
MOST_BURNT = 0.7

# By pose: whether it mirrors, and then how it turns.
_MIRRORS, _TURNS = np.arange(8) >= 4, (-1j) ** np.arange(8)


def find_copies(prints: Sequence[Fingerprint], first_new: int = 0) -> Iterator[tuple[int, int]]:
    """(earlier, later) for the copies. Those before `first_new` are not compared with each other."""
    if len(prints) < 2:
        return
    spots = np.concatenate([each.spots for each in prints])
    owners = np.repeat(np.arange(len(prints)), [len(each.spots) for each in prints])
    traits = spots["traits"].astype(np.float32)
    for later in range(max(first_new, 1), len(prints)):
        start, end = np.searchsorted(owners, (later, later + 1))
        found = np.flatnonzero((resemblance := traits[:start] @ traits[start:end].T) > LEAST_RESEMBLANCE)
        theirs, mine = np.divmod(found[np.argsort(-resemblance.ravel()[found])], max(end - start, 1))
        one, other = spots[theirs], spots[start + mine]
        groups = owners[theirs] * 8 + _relative_pose(one["pose"], other["pose"])
        copied = set()
        for group in np.flatnonzero(np.bincount(groups) >= FEWEST_MATCHES).tolist():
            (earlier, pose), chosen = divmod(group, 8), np.flatnonzero(groups == group)[:MOST_MATCHES]
            both = prints[earlier], prints[later]
            if earlier in copied or (pose and not any(each.is_photo for each in both)):  # ← is no copy of →
                continue
            if (fit := _fit(one[chosen], other[chosen], pose)) and _agree(*both, _MIRRORS[pose], *fit):
                copied.add(earlier)
                yield earlier, later


def _relative_pose(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """That which takes the other's photo to the one's."""
    one, other = one.astype(int), other.astype(int)
    turns = np.where(_MIRRORS[one], one - other, other - one) % 4
    return turns + 4 * (_MIRRORS[one] != _MIRRORS[other])


def _fit(one: np.ndarray, other: np.ndarray, pose: int) -> tuple[complex, complex] | None:
    """The factor and the shift that take most of the other's spots, mirrored if need be, to their matches."""
    to, start = (each["x"].astype(float) + 1j * each["y"].astype(float) for each in (one, other))
    start = -start.conj() if _MIRRORS[pose] else start
    zooms = one["width"].astype(float) / other["width"]
    factors = (to[:, None] - to) / (start[:, None] - start + 1e-6)
    error = np.log(factors / (zooms * _TURNS[pose]) + 1e-9)
    first, second = np.nonzero((abs(error.real) < 0.2) & (abs(error.imag) < np.radians(MOST_TILT)))
    if len(first) < FEWEST_MATCHES:
        return None
    misses = abs(factors[first, second, None] * (start - start[first, None]) + to[first, None] - to)
    fitting = max(misses < NEAR_ENOUGH, key=np.sum)
    if len(np.unique((start[fitting] / 4).round())) < FEWEST_MATCHES:
        return None
    factor, shift = np.polyfit(start[fitting], to[fitting], 1, w=1 / one["width"][fitting].astype(float))
    return complex(factor), complex(shift)


def _agree(one: Fingerprint, other: Fingerprint, mirrors: bool, factor: complex, shift: complex) -> bool:
    """Everywhere that they overlap: two children before one wall are not a copy."""
    wider, closer = (Image.open(io.BytesIO(each.thumbnail), formats=["JPEG"]).convert("RGB") for each in (one, other))
    if mirrors:
        closer, shift = closer.transpose(Image.Transpose.FLIP_LEFT_RIGHT), shift - factor * closer.width
    if abs(factor) > 1:
        wider, closer, factor, shift = closer, wider, 1 / factor, -shift / factor
    blurred, closer = (
        wider.filter(ImageFilter.GaussianBlur(1)),
        closer.filter(ImageFilter.GaussianBlur(1 / abs(factor))),
    )
    if not (laid := _laid_over(blurred, closer.convert("RGBA"), factor, shift)):
        return False
    shared = np.asarray(laid.getchannel("A").filter(ImageFilter.MinFilter(5))) == 255
    area = np.count_nonzero(np.asarray(laid.getchannel("A")))
    if (
        shared.mean() < 0.8 * LEAST_SHARED[0]
        or area < LEAST_SHARED[1] * closer.width * closer.height * abs(factor) ** 2
    ):
        return False
    may_be_edited = one.is_photo or other.is_photo
    peaks = np.sort([np.asarray(each)[..., :3].max(2) for each in (blurred, laid)], 0)
    is_burnt = (peaks[1] > BURNT_FROM) & (peaks[0] > BRIGHT_FROM)  # as by brightening, which no curve undoes
    if may_be_edited and (shared & is_burnt).sum() < MOST_BURNT * shared.sum():
        shared = shared & ~is_burnt
    a, b = (np.asarray(each.convert("RGB").convert("YCbCr"), np.float32)[shared] for each in (blurred, laid))
    rows, columns = (BLOCKS * (each - each.min()) // (np.ptp(each) + 1) for each in np.nonzero(shared))
    return any(_explains(*pair, rows * BLOCKS + columns, may_be_edited) for pair in ((a, b), (b, a)))


def _laid_over(under: Image.Image, over: Image.Image, factor: complex, shift: complex) -> Image.Image | None:
    """Spots place it to a pixel or two, and steps of Gauss and Newton to a fraction. None if it is nothing like."""
    greys = np.asarray(under.convert("L"), np.float32)
    back, origin = 1 / factor, -shift / factor
    for step in range(REFINEMENTS + 1):
        mapping = back.real, -back.imag, origin.real, back.imag, back.real, origin.imag
        laid = over.transform(under.size, Image.Transform.AFFINE, mapping, Image.Resampling.BILINEAR)
        rows, columns = np.nonzero(np.asarray(laid.getchannel("A").filter(ImageFilter.BoxBlur(2))) == 255)
        mine, theirs = greys[rows, columns], np.asarray(laid.convert("L"), np.float32)[rows, columns]
        if len(rows) < 100 or not mine.std() * theirs.std() or np.corrcoef(mine, theirs)[0, 1] < LEAST_CORRELATION:
            return None
        if step < REFINEMENTS:
            down, across = (slope[rows, columns] for slope in (np.gradient(greys, axis=0), np.gradient(greys, axis=1)))
            moved = (across - 1j * down) * (columns + 0.5 + 1j * (rows + 0.5))
            terms = np.array([moved.real, -moved.imag, across, down, mine**0, theirs, theirs**2 / 255]).T
            grow, turn, right, lower, *_ = np.linalg.lstsq(terms, mine)[0]
            back, origin = back * complex(1 + grow, turn), origin + back * complex(right, lower)
    return laid


def _explains(source: np.ndarray, copy: np.ndarray, blocks: np.ndarray, may_be_edited: bool) -> bool:
    """Whether some change of tones, the same all over, turns the one into the other."""

    def by_block(values: np.ndarray) -> np.ndarray:
        return np.bincount(blocks, values) / np.maximum(np.bincount(blocks), 16)

    residue = copy - source
    if may_be_edited:
        light, blue, red = ((source - 128) / 128).T
        terms = np.array(
            [light**0, light, light**2, light**3, blue, red, blue * light, red * light, blue**2, red**2, blue * red]
        ).T
        residue = copy - terms @ np.linalg.solve(terms.T @ terms + 0.1 * np.eye(terms.shape[1]), terms.T @ copy)
    contrast = np.sqrt(np.maximum(by_block(copy[:, 0] ** 2) - by_block(copy[:, 0]) ** 2, 0))
    tone = np.sqrt(by_block(residue[:, 0] ** 2)) / (contrast + NOISE)
    hue = np.hypot(by_block(residue[:, 1]), by_block(residue[:, 2]))
    return bool(tone.max() < MOST_RESIDUE and hue.max() < MOST_HUE_RESIDUE)
