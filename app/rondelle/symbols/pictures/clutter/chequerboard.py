"""Remove a painted chequerboard, which stood for transparency on the page that a picture was saved from.

The board is its middle grey plus a wave across times a wave down. Both waves are measured, not assumed, so the cells
may have any size, and edges that scaling has blurred.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.symbols.pictures import images, keying

SMALLEST_SIDE = 32  # pixels
WORKING_SIDE = 1100

# In levels of 255:
LEAST_STEP = 5  # between the board's two greys
MOST_STEP = 115  # more would be a chessboard
GREY_WITHIN = 12  # between a colour's channels
NOISE = 7
WHITE_MARGIN_FROM = 246

# Finding the board:
LEAST_GREY_RIM = 0.55  # of the picture's rim
BORDER_DIVISOR = 12  # the waves are measured within the shorter side divided by this, of the picture's edges
NARROWEST_BORDER = 4  # pixels
MOST_OVERSHOOT = 1.3  # times the wave's height, for a pixel to be board
FITTING_ROUNDS = 4
LEAST_FIT = 0.8  # the correlation between the board and those pixels
FEWEST_CELLS = 4  # along each side
MOST_UNEVENNESS = 0.3  # of a cell's size
LEAST_EVEN_CELLS = 0.8  # the share of them that are so even
MOST_CELL_ASPECT = 1.5
TINY = 1e-3  # keeps a divisor from being 0

# Telling art from the board:
LOSSLESS_RINGING_SHARE = 0.05  # which scaling leaves
CELL_EDGE_BELOW = 0.9  # the height of the wave, where two cells blur together
CELL_MIDDLE_FROM = 0.5
MOST_OF_A_STEP = 0.6
LEAST_OF_EACH_GREY = 0.05  # of a hole, for the board to be showing through it


class Board(NamedTuple):
    """A chequerboard as it would look with no art on it."""

    dark: float  # its two greys, in levels of 255
    light: float
    wave: np.ndarray  # at each pixel, from -1 where it is dark to 1 where it is light

    @property
    def step(self) -> float:
        return self.light - self.dark


def remove(image: Image.Image, lossy: bool) -> Image.Image | None:
    """Return an RGB picture as RGBA, with its chequerboard made transparent; or None if it has none."""
    return _remove_full_board(image, lossy) or _remove_board_within_margin(image, lossy)


def greys_of_rim(image: Image.Image) -> tuple[float, float] | None:
    """Return the dark and the light grey of an RGB picture's rim, if those could be a chequerboard's."""
    if min(image.size) < SMALLEST_SIDE:
        return None
    rim = _rim(image)
    greys = rim[np.ptp(rim, axis=1) < GREY_WITHIN, 1]
    if len(greys) < LEAST_GREY_RIM * len(rim):
        return None
    dark, light = np.percentile(greys, (25, 75)).tolist()
    if not LEAST_STEP <= light - dark <= MOST_STEP:
        return None
    return dark, light


def _rim(image: Image.Image) -> np.ndarray:
    """Return the pixels just inside the outermost ones, which may be blurred."""
    width, height = image.size
    edges = ((0, 1, width, 2), (0, height - 2, width, height - 1), (1, 0, 2, height), (width - 2, 0, width - 1, height))
    return np.concatenate([np.asarray(image.crop(edge)).reshape(-1, 3) for edge in edges])


def _remove_board_within_margin(image: Image.Image, lossy: bool) -> Image.Image | None:
    """Remove a board that has a white margin around it, and that margin."""
    if images.corners_of(image).min() < WHITE_MARGIN_FROM:
        return None
    bounds = image.convert("L").point(lambda level: 255 * (level < WHITE_MARGIN_FROM)).getbbox()
    if not bounds:
        return None
    art = _remove_full_board(image.crop(bounds), lossy)
    if not art:
        return None
    left, top, _, _ = bounds
    result = Image.new("RGBA", image.size)
    result.paste(art, (left, top))
    return result


def _remove_full_board(image: Image.Image, lossy: bool) -> Image.Image | None:
    """Remove a board that reaches the picture's edges."""
    if not greys_of_rim(image):  # a short cut
        return None
    small = images.fit_within(image, WORKING_SIDE)
    board = _find_board(small)
    if not board:
        return None

    greys = (board.dark + board.step * (board.wave + 1) / 2).clip(0, 255)
    behind = Image.fromarray(greys.round().astype(np.uint8)).convert("RGB")
    contrast = keying.contrast_between(small, behind)
    art = _find_art(contrast, board, lossy)
    art |= _false_holes(art, np.asarray(small)[..., 1], board)
    result = keying.matte(small, behind, contrast, art)
    return result.resize(image.size, Image.Resampling.BICUBIC)


def _find_board(image: Image.Image) -> Board | None:
    """Return the board that fits the picture's border, if one does."""
    greys = greys_of_rim(image)
    if not greys:
        return None
    dark, light = greys
    pixels = np.asarray(image)
    heights = (pixels[..., 1].astype(np.float32) - (dark + light) / 2) / ((light - dark) / 2)

    border_width = max(NARROWEST_BORDER, min(image.size) // BORDER_DIVISOR)
    in_border = np.ones(heights.shape, bool)
    in_border[border_width:-border_width, border_width:-border_width] = False
    is_in_range = abs(heights) < MOST_OVERSHOOT + 2 * NOISE / (light - dark)
    is_grey = abs(pixels[..., 0] - pixels[..., 2].astype(np.int16)) < GREY_WITHIN
    weight = (in_border & is_in_range & is_grey).astype(np.float32)
    heights *= weight

    across, down = _fit_waves(heights, weight, border_width)
    if not _has_square_cells(across, down):
        return None
    wave = down[:, None] * across
    agreement = (heights * wave).sum()
    wave_energy = (weight * wave**2).sum()
    correlation = agreement / np.sqrt((heights**2).sum() * wave_energy + TINY)
    if correlation < LEAST_FIT:
        return None
    return Board(dark, light, wave * (agreement / wave_energy))


def _fit_waves(heights: np.ndarray, weight: np.ndarray, border_width: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the waves across and down whose product is nearest to the heights, by alternating least squares."""
    clearest_row = max(range(border_width), key=lambda row: abs(heights[row]).sum())
    across = heights[clearest_row]
    for _ in range(FITTING_ROUNDS):
        down = _normalise(heights @ across / (weight @ across**2 + TINY))
        across = _normalise(down @ heights / (down**2 @ weight + TINY))
    return across, down


def _normalise(wave: np.ndarray) -> np.ndarray:
    """Return the wave, scaled so that its typical height is 1."""
    return wave / max(float(np.median(abs(wave))), TINY)


def _has_square_cells(across: np.ndarray, down: np.ndarray) -> bool:
    width = _cell_size(across)
    height = _cell_size(down)
    if width is None or height is None:
        return False
    return max(width, height) <= MOST_CELL_ASPECT * min(width, height)


def _cell_size(wave: np.ndarray) -> float | None:
    """Return the pixels between a wave's changes of sign, or None unless it changes often and regularly."""
    changes = np.flatnonzero(np.diff(wave > 0))
    if len(changes) + 1 < FEWEST_CELLS:
        return None
    sizes = np.diff(changes)
    usual = float(np.median(sizes))
    is_even = abs(sizes - usual) <= max(MOST_UNEVENNESS * usual, 1)
    if is_even.mean() <= LEAST_EVEN_CELLS:
        return None
    return usual


def _find_art(contrast: np.ndarray, board: Board, lossy: bool) -> np.ndarray:
    """Return the mask of what stands out from the board, strongly or as a broad pale patch."""
    ringing = keying.ringing(contrast, keying.RINGING_SHARE if lossy else LOSSLESS_RINGING_SHARE)
    is_cell_edge = abs(board.wave) < CELL_EDGE_BELOW
    board_error = 2 * NOISE + is_cell_edge * board.step / 2
    strong = contrast > np.maximum(ringing, board_error)

    # White on the board differs from it in every other cell only, and by little.
    mean_contrast = np.floor(filters.uniform_filter(contrast, 3))
    is_different = mean_contrast > MOST_OF_A_STEP * board.step
    pale_cores = filters.minimum_filter(is_different, 3)
    pale = keying.local_maximum(pale_cores, 1) & (ringing < board.step)
    return keying.remove_specks(strong | pale, contrast)


def _false_holes(art: np.ndarray, greys: np.ndarray, board: Board) -> np.ndarray:
    """Return the white and grey parts that the art encloses. They match the board in places, but do not follow it."""
    middle_grey = (board.dark + board.light) / 2
    ink = art & (abs(greys - middle_grey) > board.step / 2 + 2 * NOISE)
    enclosed = keying.fill_outline(ink, keying.small_gap_reach(art.shape)) | masks.fill_holes(art)
    holes, count = masks.label(enclosed & ~ink)

    away_from_ink = holes * ~keying.local_maximum(ink, 1)
    dark_area, dark_mean = _measure_holes(away_from_ink, count, greys, board.wave < -CELL_MIDDLE_FROM)
    light_area, light_mean = _measure_holes(away_from_ink, count, greys, board.wave > CELL_MIDDLE_FROM)
    has_both_cells = np.minimum(dark_area, light_area) > LEAST_OF_EACH_GREY * (dark_area + light_area)
    has_the_dark_grey = abs(dark_mean - board.dark) < NOISE + board.step / 4
    has_the_step = light_mean - dark_mean > MOST_OF_A_STEP * board.step
    shows_the_board = has_both_cells & has_the_dark_grey & has_the_step
    return (holes > 0) & ~shows_the_board[holes]


def _measure_holes(
    holes: np.ndarray, count: int, greys: np.ndarray, cells: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the area and the mean grey of each numbered hole, as far as it lies in these cells."""
    areas = np.bincount(holes[cells], minlength=count + 1)
    totals = np.bincount(holes[cells], weights=greys[cells], minlength=count + 1)
    return areas, totals / np.maximum(areas, 1)
