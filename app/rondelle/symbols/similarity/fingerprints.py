"""A photo's fingerprint: what stays of it when it is resized, cropped, turned, mirrored or brightened.

It holds a small JPEG and some keypoints. As in SIFT, a keypoint is a peak in a difference of Gaussians, and has a
descriptor of the patch around it. Deck files store fingerprints, so their bytes must keep their meaning.
"""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters

# In pixels. All else here is measured on a copy of the photo whose longer side is `SIDE`.
SIDE = 160
MIN_SIDE = 16
JPEG_QUALITY = 88
BLURS_AN_OCTAVE = 3
SIGMAS = 1.5 * 2 ** (np.arange(10) / BLURS_AN_OCTAVE)  # of the blurs between which keypoints are looked for
MAX_KEYPOINTS = 64
MIN_STRENGTH = 0.8  # levels of 255
SIZE_PREFERENCE = 0.3  # a keypoint's strength is weighted by this power of its size, since large ones survive edits
PATCH_SIDE = 8  # samples
PATCH_REACH = 5.0  # the keypoint's sigmas, each way
MIN_REACH_INSIDE = 0.6  # the share of that reach which must lie within the picture
DOWNWARD_WEIGHT = 0.4  # in choosing a patch's orientation, where brightening to the right counts 1
DESCRIPTOR_LENGTH = 32
DESCRIPTOR_NORM = 127
FREQUENCY_POWER = 1.3  # weights the descriptor, since all patches are much alike in their lowest frequencies

# An orientation is a number of quarter turns, plus 4 if the patch is mirrored first.
ORIENTATIONS = 8
KEYPOINT = np.dtype(
    [("x", "<f2"), ("y", "<f2"), ("sigma", "<f2"), ("orientation", "u1"), ("descriptor", "i1", DESCRIPTOR_LENGTH)]
)
HEADER_BYTES = 2


class Fingerprint(NamedTuple):
    """What `copies.py` compares."""

    keypoints: np.ndarray  # of the type `KEYPOINT`. A plain picture has none.
    jpeg: bytes
    is_photo: bool  # False for art that was photographed or painted

    def as_bytes(self) -> bytes:
        """Return the fingerprint as it is stored. `parse` reads that."""
        header = bytes([self.is_photo, len(self.keypoints)])
        return header + self.keypoints.tobytes() + self.jpeg

    def image(self) -> Image.Image:
        """Return the small copy of the photo, not yet decoded."""
        return Image.open(io.BytesIO(self.jpeg), formats=["JPEG"])


def parse(stored: bytes) -> Fingerprint:
    """Return the fingerprint that these bytes hold."""
    is_photo, count = stored[:HEADER_BYTES]
    keypoints = np.frombuffer(stored, KEYPOINT, count, HEADER_BYTES)
    jpeg = stored[HEADER_BYTES + keypoints.nbytes :]
    return Fingerprint(keypoints, jpeg, bool(is_photo))


def is_valid(stored: bytes) -> bool:
    """Return whether bytes from a deck file hold a fingerprint that can be compared."""
    try:
        fingerprint = parse(stored)
        with fingerprint.image() as image:
            if min(image.size) < MIN_SIDE or max(image.size) > SIDE:
                return False
            image.load()
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
    keypoints = fingerprint.keypoints
    lengths = np.stack([keypoints["x"], keypoints["y"], keypoints["sigma"]])
    are_in_range = (lengths > 0) & (lengths <= SIDE)  # which a NaN is not
    return bool(are_in_range.all() and (keypoints["orientation"] < ORIENTATIONS).all())


def fingerprint_of(image: Image.Image, is_photo: bool) -> Fingerprint:
    """Return the fingerprint of an RGB picture."""
    width, height = (max(MIN_SIDE, round(side * SIDE / max(image.size))) for side in image.size)
    small = image.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=2)
    jpeg = io.BytesIO()
    small.save(jpeg, "JPEG", quality=JPEG_QUALITY, icc_profile=None)

    blurs = _scale_space(small)
    strength = abs(np.diff(blurs, axis=0))
    peaks = _strongest_peaks(strength)
    positions = _interpolate_peaks(strength, peaks)
    return Fingerprint(_describe(blurs, peaks, positions), jpeg.getvalue(), is_photo)


def _scale_space(image: Image.Image) -> np.ndarray:
    """Return the picture's greys blurred by each of `SIGMAS`, with the axes (layer, y, x)."""
    greys = np.asarray(image.convert("L"), np.float32)
    blurs = []
    for further_blur in np.sqrt(np.diff(SIGMAS**2, prepend=0)):  # the squares of sigmas add
        greys = filters.gaussian_filter(greys, further_blur, reach=3)
        blurs.append(greys)
    return np.array(blurs)


def _strongest_peaks(strength: np.ndarray) -> np.ndarray:
    """Return a row of (layer, y, x) for each of the best local maxima that are not too near the picture's edge."""
    inner = strength[1:-1, 1:-1, 1:-1]
    _, height, width = inner.shape
    layer_before = strength[:-2, 1:-1, 1:-1]
    layer_after = strength[2:, 1:-1, 1:-1]
    is_peak = (inner > MIN_STRENGTH) & (inner > layer_before) & (inner > layer_after)
    for y, x in np.ndindex(3, 3):
        is_peak &= inner >= strength[1:-1, y : y + height, x : x + width]
    peaks = np.argwhere(is_peak) + 1

    reach = PATCH_REACH * SIGMAS[peaks[:, 0]]
    pixels = peaks[:, 1:]
    to_edge = np.minimum(pixels, strength.shape[1:] - pixels).min(1)
    has_room = to_edge > MIN_REACH_INSIDE * reach
    merit = _values_at(strength, peaks) * reach**SIZE_PREFERENCE
    best_first = np.argsort(-merit[has_room], kind="stable")
    return peaks[has_room][best_first[:MAX_KEYPOINTS]]


def _interpolate_peaks(strength: np.ndarray, peaks: np.ndarray) -> np.ndarray:
    """Return the peaks' positions to a fraction: along each axis, the top of a parabola through three values."""
    unit_steps = np.eye(3, dtype=int)
    before = np.array([_values_at(strength, peaks - step) for step in unit_steps])
    after = np.array([_values_at(strength, peaks + step) for step in unit_steps])
    curvature = 2 * _values_at(strength, peaks) - before - after
    shifts = (after - before) / (2 * curvature + 1e-6)
    return peaks + shifts.T


def _values_at(values: np.ndarray, indices: np.ndarray) -> np.ndarray:
    """Return the value at each row of (layer, y, x)."""
    layers, ys, xs = indices.T
    return values[layers, ys, xs]


def _describe(blurs: np.ndarray, peaks: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Return the keypoints for these peaks, as an array of the type `KEYPOINT`."""
    exact_layers, ys, xs = positions.T
    sigmas = SIGMAS[0] * 2 ** (exact_layers / BLURS_AN_OCTAVE)
    steps = np.linspace(-PATCH_REACH, PATCH_REACH, PATCH_SIDE)
    patch_layers = np.maximum(peaks[:, 0] - 1, 0)
    patch_ys = ys[:, None] + sigmas[:, None] * steps
    patch_xs = xs[:, None] + sigmas[:, None] * steps
    coordinates = np.broadcast_arrays(patch_layers[:, None, None], patch_ys[:, :, None], patch_xs[:, None, :])
    patches, orientations = _orient(filters.map_coordinates(blurs, coordinates), steps)

    keypoints = np.zeros(len(peaks), KEYPOINT)
    keypoints["x"] = xs + 0.5
    keypoints["y"] = ys + 0.5
    keypoints["sigma"] = sigmas
    keypoints["orientation"] = orientations
    keypoints["descriptor"] = _descriptors(patches)
    return keypoints


def _orient(patches: np.ndarray, steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each patch in the orientation in which it brightens most to the right and down, and those orientations.

    So a patch comes out the same when its photo is turned by quarters or mirrored.
    """
    variants = []
    for unturned in (patches, patches[..., ::-1]):
        variants += [np.rot90(unturned, turns, (1, 2)) for turns in range(4)]
    by_orientation = np.array(variants)
    ramp = steps + DOWNWARD_WEIGHT * steps[:, None]
    orientations = (by_orientation * ramp).sum((2, 3)).argmax(0)
    return by_orientation[orientations, range(len(patches))], orientations


def _descriptors(patches: np.ndarray) -> np.ndarray:
    """Return the lowest frequencies of each patch's cosine transform, free of its brightness and its contrast."""
    indices = np.arange(PATCH_SIDE)
    basis = np.cos(np.pi * indices[:, None] * (indices + 0.5) / PATCH_SIDE)
    coefficients = (basis @ patches @ basis.T).reshape(-1, PATCH_SIDE**2)
    frequencies = np.hypot(indices[:, None], indices).ravel()
    lowest = np.argsort(frequencies, kind="stable")[1 : DESCRIPTOR_LENGTH + 1]  # the very first is the brightness
    descriptors = (coefficients * frequencies**FREQUENCY_POWER)[:, lowest]
    norms = np.linalg.norm(descriptors, axis=1, keepdims=True) + 1e-6
    return (DESCRIPTOR_NORM * descriptors / norms).round()
