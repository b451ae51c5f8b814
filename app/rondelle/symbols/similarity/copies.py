"""Find the edited copies among photos.

Keypoints that match say how one photo would lie on another. `overlay.py` then checks whether their pixels agree.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from rondelle.symbols.similarity.fingerprints import DESCRIPTOR_NORM, ORIENTATIONS, Fingerprint
from rondelle.symbols.similarity.overlay import Transform, pixels_agree

MIN_COSINE = 0.87  # between the descriptors of two keypoints that match
MIN_MATCHES = 3
MAX_MATCHES = 24  # the best so many are fitted
INLIER_DISTANCE = 2.0  # pixels
SAME_PLACE = 4  # pixels: keypoints in one cell of such a grid count as one
MAX_TILT = 15  # degrees that an edit may have straightened a photo by
MAX_ZOOM_ERROR = 0.2  # the log of how far two matches' zoom may differ from that of their sigmas
MAX_ZOOM = 8  # either way. Beyond it, no two pictures share as much as `overlay.py` asks for.

# For each orientation: whether it mirrors, and the factor by which it then turns.
_MIRRORS = np.arange(ORIENTATIONS) >= 4
_TURNS = (-1j) ** np.arange(ORIENTATIONS)


def find_copies(fingerprints: Sequence[Fingerprint], first_new: int = 0) -> Iterator[tuple[int, int]]:
    """Yield the indices (earlier, later) of each two copies. Those before `first_new` are not compared together."""
    if len(fingerprints) < 2:
        return
    keypoints = np.concatenate([each.keypoints for each in fingerprints])
    owners = np.repeat(np.arange(len(fingerprints)), [len(each.keypoints) for each in fingerprints])
    descriptors = keypoints["descriptor"].astype(np.float32)

    for later in range(max(first_new, 1), len(fingerprints)):
        start, end = np.searchsorted(owners, (later, later + 1))
        earlier_indices, later_indices = _match(descriptors[:start], descriptors[start:end])
        targets = keypoints[earlier_indices]
        sources = keypoints[start + later_indices]
        orientations = _relative_orientations(targets["orientation"], sources["orientation"])

        copied = set()
        for earlier, orientation, matches in _group_matches(owners[earlier_indices], orientations):
            if earlier in copied:
                continue
            either_is_a_photo = fingerprints[earlier].is_photo or fingerprints[later].is_photo
            if orientation != 0 and not either_is_a_photo:
                continue  # turned art is other art: ← is no copy of →
            transform = _fit_transform(sources[matches], targets[matches], orientation)
            if transform and pixels_agree(fingerprints[earlier], fingerprints[later], transform):
                copied.add(earlier)
                yield earlier, later


def _match(some: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return for all pairs of like descriptors their indices in `some` and in `others`, best first."""
    products = (some @ others.T).ravel()
    matches = np.flatnonzero(products > MIN_COSINE * DESCRIPTOR_NORM**2)
    best_first = matches[np.argsort(-products[matches])]
    return np.divmod(best_first, max(len(others), 1))


def _relative_orientations(targets: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """Return for each two keypoints' orientations the one that takes the source's photo to the target's."""
    targets = targets.astype(int)
    sources = sources.astype(int)
    turns = np.where(_MIRRORS[targets], targets - sources, sources - targets) % 4
    mirrors = _MIRRORS[targets] != _MIRRORS[sources]
    return turns + 4 * mirrors


def _group_matches(photos: np.ndarray, orientations: np.ndarray) -> Iterator[tuple[int, int, np.ndarray]]:
    """Yield each photo and orientation that enough matches agree on, with the indices of the first such matches."""
    groups = photos * ORIENTATIONS + orientations
    for group in np.flatnonzero(np.bincount(groups) >= MIN_MATCHES).tolist():
        photo, orientation = divmod(group, ORIENTATIONS)
        yield photo, orientation, np.flatnonzero(groups == group)[:MAX_MATCHES]


def _fit_transform(sources: np.ndarray, targets: np.ndarray, orientation: int) -> Transform | None:
    """Return the transform that takes most of the source keypoints to their targets, or None if no sound one does."""
    mirrors = bool(_MIRRORS[orientation])
    source_points = _points(sources)
    if mirrors:
        source_points = -source_points.conj()
    target_points = _points(targets)
    target_sigmas = targets["sigma"].astype(float)
    expected_factors = target_sigmas / sources["sigma"] * _TURNS[orientation]

    inliers = _find_inliers(source_points, target_points, expected_factors)
    distinct_places = np.unique((source_points[inliers] / SAME_PLACE).round())
    if len(distinct_places) < MIN_MATCHES:
        return None
    factor, shift = np.polyfit(source_points[inliers], target_points[inliers], 1, w=1 / target_sigmas[inliers])
    # A sharp corner, as in pixel art, gives keypoints of several sizes at almost one place. Matched with each other
    # in all ways, those can fit best by shrinking the whole picture to a point.
    if not 1 / MAX_ZOOM < abs(factor) < MAX_ZOOM:
        return None
    return Transform(mirrors, complex(factor), complex(shift))


def _points(keypoints: np.ndarray) -> np.ndarray:
    """Return the keypoints' positions as complex numbers."""
    return keypoints["x"].astype(float) + 1j * keypoints["y"].astype(float)


def _find_inliers(sources: np.ndarray, targets: np.ndarray, expected_factors: np.ndarray) -> np.ndarray:
    """Return for each match whether it is in the largest set that one zoom, turn and shift explain.

    This is RANSAC, except that every two matches are tried. They count only if the zoom and turn that they give are
    near those that the keypoints' own sizes and orientations lead one to expect.
    """
    factors = (targets[:, None] - targets) / (sources[:, None] - sources + 1e-6)
    errors = np.log(factors / expected_factors + 1e-9)  # the real part is of the zoom, the imaginary of the angle
    is_plausible = (abs(errors.real) < MAX_ZOOM_ERROR) & (abs(errors.imag) < np.radians(MAX_TILT))
    first, second = np.nonzero(is_plausible)
    if len(first) < MIN_MATCHES:
        return np.zeros(len(sources), bool)

    # These have a row for each plausible pair, and a column for each match.
    predicted = factors[first, second, None] * (sources - sources[first, None]) + targets[first, None]
    is_inlier = abs(predicted - targets) < INLIER_DISTANCE
    return is_inlier[is_inlier.sum(1).argmax()]
