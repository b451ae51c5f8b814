"""Lay one photo over another, and check that their pixels agree everywhere.

Keypoints alone cannot tell: two children in front of the same wall share most of theirs, and are no copies.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from rondelle.symbols.similarity.fingerprints import Fingerprint

# One of the two may be a crop, so there is a wider view and a closer one. These are the shares that must overlap.
MIN_SHARE_OF_WIDER = 0.2
MIN_SHARE_OF_CLOSER = 0.7
BORDER = 2  # pixels along the overlap's edge that are not compared
MIN_PIXELS = 100
MIN_CORRELATION = 0.75
REFINEMENTS = 2

BLOCKS = 10  # the overlap is judged in so many blocks across and down
MIN_BLOCK_PIXELS = 16  # a smaller block's sums are divided by this, so that a sliver weighs little
MAX_TONE_ERROR = 0.42  # in any block, as a share of the contrast there
RIDGE = 0.1  # regularises the fit of tones, which a grey or flat picture would otherwise make singular
# In levels of 255:
NOISE = 7  # counts as contrast, so that flat blocks may differ a little
MAX_HUE_ERROR = 9
BRIGHT_FROM = 160
CLIPPED_FROM = 232
MAX_CLIPPED_SHARE = 0.7  # of the overlap. If more is clipped, the rest is too little to judge by.


class Transform(NamedTuple):
    """Takes a point, as a complex number, to `factor * point + shift`. If it `mirrors`, x is negated first."""

    mirrors: bool
    factor: complex
    shift: complex


def pixels_agree(one: Fingerprint, other: Fingerprint, transform: Transform) -> bool:
    """Return whether two photos show the same wherever they overlap. `transform` takes the other onto the one."""
    wider, closer, factor, shift = _as_wider_and_closer(one, other, transform)
    wider = wider.filter(ImageFilter.GaussianBlur(1))
    closer = closer.filter(ImageFilter.GaussianBlur(1 / abs(factor)))  # the same blur, once it is shrunk
    overlay = _align(wider, closer.convert("RGBA"), factor, shift)
    if overlay is None:
        return False

    alpha = overlay.getchannel("A")
    overlap = np.asarray(alpha.filter(ImageFilter.MinFilter(2 * BORDER + 1))) == 255
    if overlap.mean() < MIN_SHARE_OF_WIDER:
        return False
    if np.count_nonzero(np.asarray(alpha)) < MIN_SHARE_OF_CLOSER * closer.width * closer.height * abs(factor) ** 2:
        return False

    may_be_edited = one.is_photo or other.is_photo  # art in other colours is other art
    if may_be_edited:
        overlap = _without_clipped_highlights(overlap, wider, overlay)
    wider_pixels = np.asarray(wider.convert("YCbCr"), np.float32)[overlap]
    closer_pixels = np.asarray(overlay.convert("RGB").convert("YCbCr"), np.float32)[overlap]
    blocks = _block_numbers(overlap)
    # An edit may lose colour or tones, so only the original explains the copy; and either may be the original.
    if _explains(wider_pixels, closer_pixels, blocks, may_be_edited):
        return True
    return _explains(closer_pixels, wider_pixels, blocks, may_be_edited)


def _as_wider_and_closer(
    one: Fingerprint, other: Fingerprint, transform: Transform
) -> tuple[Image.Image, Image.Image, complex, complex]:
    """Return the wider view, the closer view, and the factor and shift that take the closer onto the wider."""
    target = one.image().convert("RGB")
    source = other.image().convert("RGB")
    mirrors, factor, shift = transform
    if mirrors:
        source = source.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        shift -= factor * source.width
    if abs(factor) > 1:
        return source, target, 1 / factor, -shift / factor
    return target, source, factor, shift


def _align(under: Image.Image, over: Image.Image, factor: complex, shift: complex) -> Image.Image | None:
    """Return the RGBA picture `over` warped to lie exactly on `under`, or None if the two are nothing alike.

    The keypoints place it to a pixel or two, and Gauss-Newton steps from there to a fraction of one.
    """
    greys = np.asarray(under.convert("L"), np.float32)
    # Pillow asks for the inverse transform.
    inverse = 1 / factor
    origin = -shift / factor
    for step in range(REFINEMENTS + 1):
        matrix = inverse.real, -inverse.imag, origin.real, inverse.imag, inverse.real, origin.imag
        warped = over.transform(under.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
        overlap = np.asarray(warped.getchannel("A").filter(ImageFilter.BoxBlur(BORDER))) == 255
        warped_greys = np.asarray(warped.convert("L"), np.float32)
        if not _are_correlated(greys[overlap], warped_greys[overlap]):
            return None
        if step < REFINEMENTS:
            further_factor, further_shift = _gauss_newton_step(greys, warped_greys, overlap)
            origin += inverse * further_shift
            inverse *= further_factor
    return warped


def _are_correlated(some: np.ndarray, others: np.ndarray) -> bool:
    """Return whether two lists of greys rise and fall together. Too few, or flat ones, cannot be said to."""
    if len(some) < MIN_PIXELS or some.std() == 0 or others.std() == 0:
        return False
    return bool(np.corrcoef(some, others)[0, 1] >= MIN_CORRELATION)


def _gauss_newton_step(greys: np.ndarray, warped_greys: np.ndarray, overlap: np.ndarray) -> tuple[complex, complex]:
    """Return the factor and the shift that would bring the warped picture closer to the other."""
    rows, columns = np.nonzero(overlap)
    wanted = greys[overlap]
    found = warped_greys[overlap]
    gradient_x = np.gradient(greys, axis=1)[overlap]
    gradient_y = np.gradient(greys, axis=0)[overlap]
    moments = (gradient_x - 1j * gradient_y) * (columns + 0.5 + 1j * (rows + 0.5))
    movement_terms = [moments.real, -moments.imag, gradient_x, gradient_y]
    tone_terms = [np.ones_like(found), found, found**2 / 255]  # so that a change of brightness is not taken for a move
    solution = np.linalg.lstsq(np.array(movement_terms + tone_terms).T, wanted)[0]
    zoom, turn, right, down = solution[: len(movement_terms)]
    return complex(1 + zoom, turn), complex(right, down)


def _without_clipped_highlights(overlap: np.ndarray, one: Image.Image, other: Image.Image) -> np.ndarray:
    """Return the overlap less what brightening may have burnt out, since no tone curve brings that back."""
    one_peaks = np.asarray(one)[..., :3].max(2)
    other_peaks = np.asarray(other)[..., :3].max(2)
    either_is_clipped = np.maximum(one_peaks, other_peaks) > CLIPPED_FROM
    both_are_bright = np.minimum(one_peaks, other_peaks) > BRIGHT_FROM
    clipped = overlap & either_is_clipped & both_are_bright
    if clipped.sum() < MAX_CLIPPED_SHARE * overlap.sum():
        return overlap & ~clipped
    return overlap


def _block_numbers(mask: np.ndarray) -> np.ndarray:
    """Return for each pixel of a mask its block, in a grid that spans the mask."""

    def block_along(coordinates: np.ndarray) -> np.ndarray:
        return BLOCKS * (coordinates - coordinates.min()) // (np.ptp(coordinates) + 1)

    rows, columns = np.nonzero(mask)
    return block_along(rows) * BLOCKS + block_along(columns)


def _explains(original: np.ndarray, copy: np.ndarray, blocks: np.ndarray, may_be_edited: bool) -> bool:
    """Return whether the copy's YCbCr pixels are the original's in every block.

    If it `may_be_edited`, one change of tones and colours is allowed, which must be the same all over.
    """

    def block_means(values: np.ndarray) -> np.ndarray:
        return np.bincount(blocks, values) / np.maximum(np.bincount(blocks), MIN_BLOCK_PIXELS)

    expected = _match_tones(original, copy) if may_be_edited else original
    luma_error, blue_error, red_error = (copy - expected).T
    luma = copy[:, 0]
    variance = block_means(luma**2) - block_means(luma) ** 2
    contrast = np.sqrt(np.maximum(variance, 0))
    tone_errors = np.sqrt(block_means(luma_error**2)) / (contrast + NOISE)
    hue_errors = np.hypot(block_means(blue_error), block_means(red_error))
    return bool(tone_errors.max() < MAX_TONE_ERROR and hue_errors.max() < MAX_HUE_ERROR)


def _match_tones(original: np.ndarray, copy: np.ndarray) -> np.ndarray:
    """Return the original's YCbCr pixels after the polynomial change of colours that brings them nearest the copy's."""
    luma, blue, red = ((original - 128) / 128).T
    tone_terms = [np.ones_like(luma), luma, luma**2, luma**3]
    colour_terms = [blue, red, blue * luma, red * luma, blue**2, red**2, blue * red]
    terms = np.array(tone_terms + colour_terms).T
    normal_matrix = terms.T @ terms + RIDGE * np.eye(terms.shape[1])
    return terms @ np.linalg.solve(normal_matrix, terms.T @ copy)
