"""Lift art off a painted chequerboard, which stood for transparency on the page that it was saved from.

The board is its middle grey plus a wave across times a wave down. Both waves are measured, not assumed, so the cells
may have any size, and edges that scaling has blurred.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures import images, keying

WORKING_SIDE = 1100
# In levels of 255:
STEPS = (5, 115)  # between its two greys: more would be a chessboard
GREY_WITHIN = 12
NOISE = 7
FEWEST_CELLS = 4  # along each side
LEAST_RIM = 0.55  # of the picture's rim, that is board
LEAST_FIT = 0.8  # correlation, there
MOST_UNEVENNESS = 0.3  # of the cells' sizes
LEAST_OF_EACH_GREY = 0.05  # of a hole, for the board to be showing through it


class Board(NamedTuple):
    dark: float
    light: float
    wave: np.ndarray  # at each pixel, from -1 where it is dark to 1


def lifted(image: Image.Image, lossy: bool) -> Image.Image | None:
    """RGBA of the same size; None if there is no board."""
    if not greys_of(image) or not (board := _board(small := images.fit_within(image, WORKING_SIDE))):
        return None
    step = board.light - board.dark
    expected = (board.dark + step * (board.wave + 1) / 2).clip(0, 255)
    behind = Image.fromarray(expected.round().astype(np.uint8)).convert("RGB")
    contrast = keying.contrast_between(small, behind)
    ringing = keying.local_peak(contrast, 7) * np.float32(keying.RINGING_SHARE if lossy else 0.05)
    strong = contrast > np.maximum(ringing, 2 * NOISE + step * (abs(board.wave) < 0.9) / 2)
    # White on the board differs from it in every other cell only, and by little.
    pale = filters.minimum_filter(np.floor(filters.uniform_filter(contrast, 3)) > max(0.6 * step, 3), 3)
    pale = keying.local_peak(pale & (contrast > ringing), 1)
    art = keying.without_specks(strong | (pale & (ringing < step)), contrast)
    art |= _false_holes(art, np.asarray(small)[..., 1], board)
    result = keying.matted(small, behind, contrast, art)
    return result if small is image else result.resize(image.size, Image.Resampling.BICUBIC)


def greys_of(image: Image.Image) -> tuple[float, float] | None:
    """The two that its rim is made of, if it is."""
    if min(image.size) < 32:
        return None
    rim = np.concatenate([strip.reshape(-1, 3) for strip in _rim(image)])
    greys = rim[np.ptp(rim, axis=1) < GREY_WITHIN, 1]
    if len(greys) < LEAST_RIM * len(rim):
        return None
    dark, light = np.percentile(greys, (25, 75)).tolist()
    return (dark, light) if STEPS[0] <= light - dark <= STEPS[1] else None


def _rim(image: Image.Image) -> list[np.ndarray]:
    width, height = image.size
    edges = ((0, 1, width, 2), (0, height - 2, width, height - 1), (1, 0, 2, height), (width - 2, 0, width - 1, height))
    return [np.asarray(image.crop(edge)) for edge in edges]


def _board(image: Image.Image) -> Board | None:
    if not (greys := greys_of(image)):
        return None
    dark, light = greys
    pixels = np.asarray(image)
    level = (pixels[..., 1].astype(np.float32) - (dark + light) / 2) / ((light - dark) / 2)
    known = (abs(level) < 1.3 + 2 * NOISE / (light - dark)) & (
        abs(pixels[..., 0] - pixels[..., 2].astype(np.int16)) < GREY_WITHIN
    )
    near_rim = np.ones_like(known)
    reach = max(4, min(image.size) // 12)
    near_rim[reach:-reach, reach:-reach] = False
    weight = (known & near_rim).astype(np.float32)
    level *= weight
    across = level[max(range(reach), key=lambda row: abs(level[row]).sum())]
    for _ in range(4):
        down = _scaled(level @ across / (weight @ across**2 + 1e-3))
        across = _scaled(down @ level / (down**2 @ weight + 1e-3))
    wave = down[:, None] * across
    fit = (level * wave).sum() / np.sqrt((level**2).sum() * (weight * wave**2).sum() + 1e-3)
    cells = [_cell_size(each) for each in (across, down)]
    if fit < LEAST_FIT or not min(cells) or max(cells) > 1.5 * min(cells):
        return None
    return Board(dark, light, wave * ((level * wave).sum() / (weight * wave**2).sum()))


def _scaled(wave: np.ndarray) -> np.ndarray:
    return wave / max(float(np.median(abs(wave))), 1e-3)


def _cell_size(wave: np.ndarray) -> float:
    """0 unless it changes sign regularly."""
    sizes = np.diff(np.flatnonzero(np.diff(wave > 0)))
    if len(sizes) < FEWEST_CELLS - 2:
        return 0
    usual = float(np.median(sizes))
    return usual if (abs(sizes - usual) <= max(MOST_UNEVENNESS * usual, 1)).mean() > 0.8 else 0


def _false_holes(art: np.ndarray, greys: np.ndarray, board: Board) -> np.ndarray:
    """White and grey parts that the art encloses. They match the board in places, but do not change with it."""
    is_ink = art & (abs(greys - (board.dark + board.light) / 2) > (board.light - board.dark) / 2 + 2 * NOISE)
    reach = keying.gap_reach(art.shape)
    holes, count = masks.label((keying.with_its_body(is_ink, reach) | masks.fill_holes(art)) & ~is_ink)
    clear = holes * ~keying.local_peak(is_ink, 1)
    sides = board.wave < -0.5, board.wave > 0.5
    counts = np.array([np.bincount(clear[side], minlength=count + 1) for side in sides])
    dark, light = np.array([np.bincount(clear[side], greys[side], count + 1) for side in sides]) / np.maximum(counts, 1)
    has_both = counts.min(0) > LEAST_OF_EACH_GREY * counts.sum(0)
    follows = (abs(dark - board.dark) < NOISE + (step := board.light - board.dark) / 4) & (light - dark > 0.6 * step)
    return (holes > 0) & ~(has_both & follows)[holes]
