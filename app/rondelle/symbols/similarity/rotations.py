"""Compare looks under every turn that a card may give them, by sampling each on rings about its middle."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import Literal, NamedTuple

import numpy as np

from rondelle.symbols.similarity import thumbnails

ROWS_AT_ONCE = 24
LEAST_TURN = 20  # degrees: a smaller one is no other way up
# Pictures, by how far they differ:
TURNING_HELPS_BELOW = 0.6  # of how far they differ upright
NEARLY_ALIKE, TURNING_TELLS_BELOW = 34, 0.3  # nobody sees that two flags have other reds, if only that tells them apart
# Words, by the cosine of their inks:
SAME_WORD, SAME_LETTER = 0.993, 0.88
TURNED_WORD, TURNED_SIGN, UPSIDE_DOWN_SIGN = 0.96, 0.915, 0.87
TURNING_GAINS = 0.08

# `turned`: they match with one of them turned, so a mark that shows which way is up would tell them apart.
Likeness = Literal["turned", "mirrored", "same"]


class Confusion(NamedTuple):
    earlier: int
    later: int
    how: Likeness


class _Products(NamedTuple):
    """Of some looks (rows) with all before them (columns)."""

    first_row: int
    upright: np.ndarray
    turned: np.ndarray  # the best
    mirrored: np.ndarray  # likewise
    upside_down: np.ndarray  # mirrored from top to bottom


def compare_pictures(looks: Sequence[bytes], rotation: float) -> Iterator[Confusion]:
    """`rotation` is how far each may turn either way. Those that are alike upright are left to `likeness`."""
    if len(looks) < 2:
        return
    grids = np.array([thumbnails.pixels(thumbnail) for thumbnail in looks]).reshape(len(looks), thumbnails.SIDE**2, 4)
    rings = _on_rings(grids, thumbnails.SIDE, 12, 48)
    squares, cover = (rings**2).sum((1, 2)), np.maximum(grids[..., 3].sum(1) / 255, 1)
    for first, *products in _products(rings, rotation):
        rows, columns = slice(first, first + len(products[0])), slice(products[0].shape[1])
        scale = 4 * np.maximum(cover[rows, None], cover[columns])
        upright, turned, mirrored, _ = (
            np.sqrt((squares[rows, None] + squares[columns] - 2 * each).clip(0) / scale) for each in products
        )
        is_turned = (turned < thumbnails.ALIKE_RMS) & (turned < TURNING_HELPS_BELOW * upright)
        is_turned |= (turned < NEARLY_ALIKE) & (turned < TURNING_TELLS_BELOW * upright)
        is_mirrored = (mirrored < thumbnails.ALIKE_RMS) & (upright >= thumbnails.ALIKE_RMS) & ~is_turned
        yield from _found(first, is_turned, "turned")
        yield from _found(first, is_mirrored, "mirrored")


def compare_words(looks: Sequence[bytes], scripts: Sequence[str], rotation: float) -> Iterator[Confusion]:
    """`scripts` names that of each word that is one character, such as LATIN, and is empty for the others."""
    if len(looks) < 2:
        return
    grids = np.array(
        [thumbnails.greys(thumbnail).reshape(48, 2, 48, 2).mean((1, 3), np.float32) for thumbnail in looks]
    )
    rings = _on_rings(grids.reshape(len(looks), -1, 1), 48, 20, 96)
    rings /= np.linalg.norm(rings, axis=(1, 2), keepdims=True) + 1e-6
    script = np.array(scripts)
    for first, upright, turned, _, upside_down in _products(rings, rotation):
        mine, theirs = script[first : first + len(upright), None], script[: upright.shape[1]]
        are_signs = (mine != "") & (theirs != "")
        # Scripts share shapes, such as P and Rho, which two fonts draw a little differently.
        are_kin = are_signs & (mine != theirs) & (mine != "DIGIT") & (theirs != "DIGIT")
        is_same = upright > np.where(are_kin, SAME_LETTER, SAME_WORD)
        is_turned = (turned > np.where(are_signs, TURNED_SIGN, TURNED_WORD)) & (turned > upright + TURNING_GAINS)
        is_turned |= are_signs & (upside_down > UPSIDE_DOWN_SIGN) & (upside_down > upright + 2 * TURNING_GAINS)
        yield from _found(first, is_same, "same")
        yield from _found(first, is_turned & ~is_same, "turned")


def _found(first_row: int, pairs: np.ndarray, how: Likeness) -> Iterator[Confusion]:
    for row, column in np.argwhere(np.tril(pairs, first_row - 1)).tolist():
        yield Confusion(column, first_row + row, how)


def _on_rings(grids: np.ndarray, side: int, rings: int, spokes: int) -> np.ndarray:
    """From (look, pixel, channel) to (look, spoke, ring and channel), weighted by the area of each sample."""
    corners, weights = _sampling(side, rings, spokes)
    samples = reduce(np.add, (grids[:, each] * weight[..., None] for each, weight in zip(corners, weights)))
    return samples.reshape(len(grids), spokes, -1)


@cache
def _sampling(side: int, rings: int, spokes: int) -> tuple[np.ndarray, np.ndarray]:
    pitch = (side / 2 - 0.51) / (rings - 0.5)
    radii = (np.arange(rings) + 0.5) * pitch
    points = np.exp(2j * np.pi * np.arange(spokes) / spokes)[:, None] * radii + (side - 1) / 2 * (1 + 1j)
    x, y = points.real, points.imag
    corners = [(y.astype(int) + down) * side + x.astype(int) + across for down, across in np.ndindex(2, 2)]
    weights = [abs(1 - down - y % 1) * abs(1 - across - x % 1) for down, across in np.ndindex(2, 2)]
    return np.array(corners), (np.array(weights) * np.sqrt(2 * np.pi * radii * pitch / spokes)).astype(np.float32)


def _products(rings: np.ndarray, rotation: float) -> Iterator[_Products]:
    """All turns at once, by the Fourier transform along the rings; and between the spokes too."""
    steps = 2 * rings.shape[1]
    waves = np.fft.rfft(rings, axis=1).transpose(1, 0, 2).astype(np.complex64)
    degrees = abs((np.arange(steps) * 360 / steps + 180) % 360 - 180)
    is_turn, is_mirror = (degrees >= LEAST_TURN) & (degrees <= 2 * rotation), 180 - degrees <= 2 * rotation
    for first in range(0, len(rings), ROWS_AT_ONCE):
        mine, theirs = waves[:, first : first + ROWS_AT_ONCE], waves[:, : first + ROWS_AT_ONCE].transpose(0, 2, 1)
        turned, mirrored = (2 * np.fft.irfft(each @ theirs, steps, axis=0) for each in (mine.conj(), mine))
        best = turned[is_turn].max(0, initial=0), mirrored[is_mirror].max(0, initial=0)
        yield _Products(first, turned[0], *best, mirrored[0] * is_mirror[0])
