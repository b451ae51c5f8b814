"""Compare thumbnails under every turn that a card may give them.

Each is resampled in polar coordinates, on rings and spokes about its centre. A turn is then a shift along the rings,
so one Fourier transform gives the correlation at all turns at once.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import Literal, NamedTuple

import numpy as np

from rondelle.symbols.similarity.thumbnails import ALIKE_RMS, COARSE_SIDE, FINE_SIDE, coarse_pixels, fine_greys

BATCH = 24  # so many thumbnails are compared with all the others at once
MIN_TURN = 20  # degrees: a smaller turn is not another way up

# Pictures are compared by their root mean square difference, in levels of 255. Two match when turned if they are
# then alike, and differ by less than this share of what they do upright:
ALIKE_TURNED_SHARE = 0.6
# They also match if they are only nearly alike, but the turn explains most of their difference. Nobody notices that
# two flags have slightly different reds, if that is all that tells them apart.
NEARLY_ALIKE_RMS = 34
NEARLY_ALIKE_TURNED_SHARE = 0.3

# Words are compared by the cosine between their inks. These are the least at which two match.
SAME_WORD = 0.993
SAME_LETTER = 0.88  # in two scripts, such as P and Rho, which two fonts draw a little differently
SAME_IN_BOTH_CASES = 0.915  # such as S and s, since a symbol's size says nothing
TURNED_WORD = 0.96
TURNED_CHARACTER = 0.915
FLIPPED_CHARACTER = 0.91  # mirrored from top to bottom
# How much higher than upright the cosine must be:
TURN_GAIN = 0.08
FLIP_GAIN = 0.16

NO_LETTER = "no letter"  # in place of a script

# `turned`: they match with one of them turned, so a mark that shows which way is up would tell them apart.
Likeness = Literal["turned", "mirrored", "same"]


class Confusion(NamedTuple):
    """Two thumbnails, by their indices, that a player could take for each other."""

    earlier: int
    later: int
    how: Likeness


class _PolarGrid(NamedTuple):
    """Where a square image of `side` pixels is sampled."""

    side: int
    rings: int
    spokes: int


PICTURE_GRID = _PolarGrid(side=COARSE_SIDE, rings=12, spokes=48)
WORD_GRID = _PolarGrid(side=FINE_SIDE // 2, rings=20, spokes=96)


class _Correlations(NamedTuple):
    """The dot products of a batch of thumbnails (the rows) with those and all before them (the columns)."""

    rows: slice
    columns: slice
    upright: np.ndarray
    turned: np.ndarray  # at the best turn that the cards allow
    mirrored: np.ndarray  # with one mirrored, at the best such turn
    flipped: np.ndarray  # with one mirrored from top to bottom; 0 if the cards cannot turn so far


def compare_pictures(thumbnails: Sequence[bytes], rotation: float) -> Iterator[Confusion]:
    """Yield the pictures that match when one is turned or mirrored. Each may turn `rotation` degrees either way.

    Those that are alike upright are left to `thumbnails.alike_pairs`.
    """
    if len(thumbnails) < 2:
        return
    images = np.array([coarse_pixels(thumbnail) for thumbnail in thumbnails])
    samples = _sample_polar(images, PICTURE_GRID)
    squared_norms = (samples**2).sum((1, 2))
    covered_pixels = np.maximum(images[..., 3].sum(1) / 255, 1)

    def rms_differences(products: np.ndarray, batch: _Correlations) -> np.ndarray:
        squares = squared_norms[batch.rows, None] + squared_norms[batch.columns] - 2 * products
        values = 4 * np.maximum(covered_pixels[batch.rows, None], covered_pixels[batch.columns])  # 4 channels
        return np.sqrt(squares.clip(0) / values)

    for batch in _correlate(samples, rotation):
        upright = rms_differences(batch.upright, batch)
        turned = rms_differences(batch.turned, batch)
        mirrored = rms_differences(batch.mirrored, batch)
        is_turned = (turned < ALIKE_RMS) & (turned < ALIKE_TURNED_SHARE * upright)
        is_turned |= (turned < NEARLY_ALIKE_RMS) & (turned < NEARLY_ALIKE_TURNED_SHARE * upright)
        is_mirrored = (mirrored < ALIKE_RMS) & (upright >= ALIKE_RMS) & ~is_turned
        yield from _confusions(batch, is_turned, "turned")
        yield from _confusions(batch, is_mirrored, "mirrored")


def compare_words(thumbnails: Sequence[bytes], texts: Sequence[str], rotation: float) -> Iterator[Confusion]:
    """Yield the words that print the same, or match when one is turned. Each may turn `rotation` degrees either way."""
    if len(thumbnails) < 2:
        return
    images = np.array([_halved_greys(thumbnail) for thumbnail in thumbnails])
    samples = _sample_polar(images.reshape(len(thumbnails), -1, 1), WORD_GRID)
    samples /= np.linalg.norm(samples, axis=(1, 2), keepdims=True) + 1e-6  # so that dot products are cosines
    script_names = np.array([_script_of_sign(text) for text in texts])
    lower_case = np.array([text.lower() for text in texts])

    for batch in _correlate(samples, rotation):
        row_scripts = script_names[batch.rows, None]
        column_scripts = script_names[batch.columns]
        are_characters = (row_scripts != "") & (column_scripts != "")
        are_letters = are_characters & (row_scripts != NO_LETTER) & (column_scripts != NO_LETTER)
        are_of_two_scripts = are_letters & (row_scripts != column_scripts)
        are_one_letter = are_letters & (lower_case[batch.rows, None] == lower_case[batch.columns])

        is_same = batch.upright > np.where(are_of_two_scripts, SAME_LETTER, SAME_WORD)
        is_same |= are_one_letter & (batch.upright > SAME_IN_BOTH_CASES)
        is_turned = batch.turned > np.where(are_characters, TURNED_CHARACTER, TURNED_WORD)
        is_turned &= batch.turned > batch.upright + TURN_GAIN
        is_flipped = are_characters & (batch.flipped > FLIPPED_CHARACTER) & (batch.flipped > batch.upright + FLIP_GAIN)
        yield from _confusions(batch, is_same, "same")
        yield from _confusions(batch, (is_turned | is_flipped) & ~is_same, "turned")


def _script_of_sign(text: str) -> str:
    """Return a single letter's script, such as LATIN; `NO_LETTER` for any other sign; and "" for a longer text."""
    if len(text) != 1:
        return ""
    if not text.isalpha():
        return NO_LETTER
    return unicodedata.name(text, "?").split()[0]


def _halved_greys(thumbnail: bytes) -> np.ndarray:
    """Return a thumbnail's fine greys at half their width and height."""
    side = WORD_GRID.side
    return fine_greys(thumbnail).reshape(side, 2, side, 2).mean((1, 3), np.float32)


def _confusions(batch: _Correlations, flags: np.ndarray, how: Likeness) -> Iterator[Confusion]:
    """Yield each pair of a batch that is flagged, once."""
    first_row = batch.rows.start
    with_earlier_ones = np.tril(flags, first_row - 1)
    for row, column in np.argwhere(with_earlier_ones).tolist():
        yield Confusion(column, first_row + row, how)


def _sample_polar(images: np.ndarray, grid: _PolarGrid) -> np.ndarray:
    """Resample images with the axes (image, pixel, channel) to the axes (image, spoke, ring and channel)."""
    corners, weights = _interpolation_table(grid)
    shares = (images[:, pixels] * weight[..., None] for pixels, weight in zip(corners, weights))
    return reduce(np.add, shares).reshape(len(images), grid.spokes, -1)


@cache
def _interpolation_table(grid: _PolarGrid) -> tuple[np.ndarray, np.ndarray]:
    """Return the four pixels around each sample, and their weights, both with the axes (corner, spoke, ring).

    The weights include the root of the area that a sample stands for, so that sums of squares are as in the image.
    """
    outermost_radius = grid.side / 2 - 0.51  # just within the middles of the outermost pixels
    pitch = outermost_radius / (grid.rings - 0.5)
    radii = (np.arange(grid.rings) + 0.5) * pitch
    directions = np.exp(2j * np.pi * np.arange(grid.spokes) / grid.spokes)
    points = directions[:, None] * radii + (grid.side - 1) / 2 * (1 + 1j)

    corners = []
    weights = []
    for down, across in np.ndindex(2, 2):
        rows = points.imag.astype(int) + down
        columns = points.real.astype(int) + across
        corners.append(rows * grid.side + columns)
        weights.append(abs(1 - down - points.imag % 1) * abs(1 - across - points.real % 1))
    areas = 2 * np.pi * radii * pitch / grid.spokes
    return np.array(corners), (np.array(weights) * np.sqrt(areas)).astype(np.float32)


def _correlate(samples: np.ndarray, rotation: float) -> Iterator[_Correlations]:
    """Yield the correlations of all the polar images with each other, a batch at a time."""
    count, spokes, _ = samples.shape
    spectra = np.fft.rfft(samples, axis=1).transpose(1, 0, 2).astype(np.complex64)  # (frequency, image, ring)

    turns = 2 * spokes  # also those halfway between two spokes
    degrees = abs((np.arange(turns) * 360 / turns + 180) % 360 - 180)
    max_turn = 2 * rotation  # of one symbol against the other, since each may turn either way
    is_allowed_turn = (degrees >= MIN_TURN) & (degrees <= max_turn)
    # Running backwards along the rings flips an image from top to bottom. A mirror image is that, half a turn on.
    is_allowed_mirrored = 180 - degrees <= max_turn

    for first in range(0, count, BATCH):
        rows = slice(first, first + BATCH)
        columns = slice(0, first + BATCH)
        row_spectra = spectra[:, rows]
        column_spectra = spectra[:, columns].transpose(0, 2, 1)
        # These have the axes (turn, row, column). The 2 makes up for asking for twice as many turns as spokes.
        by_turn = 2 * np.fft.irfft(row_spectra.conj() @ column_spectra, turns, axis=0)
        flipped_by_turn = 2 * np.fft.irfft(row_spectra @ column_spectra, turns, axis=0)
        yield _Correlations(
            rows=rows,
            columns=columns,
            upright=by_turn[0],
            turned=by_turn[is_allowed_turn].max(0, initial=0),
            mirrored=flipped_by_turn[is_allowed_mirrored].max(0, initial=0),
            flipped=flipped_by_turn[0] * is_allowed_mirrored[0],
        )
