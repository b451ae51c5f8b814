"""Guess, without any model, which parts of a picture are its subject. This places a frame until a model has run."""

import numpy as np
from PIL import Image

from rondelle.base import filters
from rondelle.symbols.pictures import images

MAP_SIDE = 64  # cells along the longer side
CELL_PIXELS = 4  # each way, in the copy on which sharpness is measured

YCBCR_WEIGHTS = (0.45, 1, 1)  # light and shade say less than hue
BOTTOM_RIM_STEP = 3  # only every third cell of the bottom row is taken for background: subjects often stand there
RIM_ONE_IN = 12  # a colour is background if one in so many of the rim's cells is like it
SHARPNESS_BLUR_CELLS = 2
SHARP_PERCENTILE = 90  # cells that are sharper than this are all fully in focus
# The chroma of skin, in levels of 255:
SKIN_BLUE = 108
SKIN_BLUE_SPREAD = 14
SKIN_RED = 152
SKIN_RED_SPREAD = 12
# These are added to the cues, so that no one cue can rule a cell out.
LEAST_CONTRAST = 4  # levels of 255
LEAST_SHARPNESS = 0.2

BLUR_CELLS = 1.5
# Subjects are likeliest a little above the middle. In shares of the picture:
LIKELIEST_X = 0.5
LIKELIEST_Y = 0.42
CENTRE_SPREAD = 0.4  # the squared distance from there at which the weight falls to 1/e
PEAK_POWER = 3  # so that the best cells outweigh the many middling ones


def saliency_map(image: Image.Image) -> np.ndarray:
    """Return a small array of weights that add up to 1, to be stretched over the RGB picture.

    A cell weighs more if it is unlike the picture's rim, is in focus, has the colour of skin, and is near the middle.
    """
    columns, rows = (max(2, round(side * MAP_SIDE / max(image.size))) for side in image.size)
    detailed_size = (CELL_PIXELS * columns, CELL_PIXELS * rows)
    detailed = images.shrink_overview(image, detailed_size, Image.Resampling.BOX).convert("YCbCr")
    cells = np.asarray(detailed.reduce(CELL_PIXELS), np.float32)

    contrast = LEAST_CONTRAST + _contrast_with_rim(cells)
    skin = 1 + _likeness_to_skin(cells)
    sharpness = LEAST_SHARPNESS + _sharpness(detailed)
    weights = filters.gaussian_filter(contrast * skin * sharpness, BLUR_CELLS)
    weights = (weights * _nearness_to_middle(rows, columns)) ** PEAK_POWER
    return weights / weights.sum()


def cell_middles(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the x and the y of every cell's middle, as shares of the picture."""
    x, y = np.meshgrid((np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows)
    return x, y


def _contrast_with_rim(cells: np.ndarray) -> np.ndarray:
    """Return how far each cell's YCbCr colour is from those along the picture's rim, which is mostly background."""
    colours = (cells * YCBCR_WEIGHTS).astype(np.float32)
    rim = np.concatenate([colours[0], colours[:, 0], colours[:, -1], colours[-1, ::BOTTOM_RIM_STEP]])
    # The squared distance from a cell c to one of the rim, r, is c² + (r² - 2cr). Only the bracket needs ranking.
    brackets = colours @ (-2 * rim.T)
    brackets += (rim**2).sum(axis=1)
    rank = len(rim) // RIM_ONE_IN
    brackets.partition(rank, axis=2)
    squared_distances = (colours**2).sum(axis=2) + brackets[..., rank]
    return np.sqrt(squared_distances.clip(0))


def _likeness_to_skin(cells: np.ndarray) -> np.ndarray:
    """Return how like skin each cell's YCbCr colour is, from 0 to 1."""
    blue = (cells[..., 1] - SKIN_BLUE) / SKIN_BLUE_SPREAD
    red = (cells[..., 2] - SKIN_RED) / SKIN_RED_SPREAD
    return np.exp(-(blue**2) - red**2)


def _sharpness(detailed: Image.Image) -> np.ndarray:
    """Return how well each cell is in focus, from 0 to 1."""
    brightness = np.asarray(detailed, np.float32)[..., 0]
    edges = abs(filters.laplacian(brightness))
    rows = detailed.height // CELL_PIXELS
    edges_by_cell = edges.reshape(rows, CELL_PIXELS, -1, CELL_PIXELS).mean(axis=(1, 3))
    sharpness = filters.gaussian_filter(edges_by_cell, SHARPNESS_BLUR_CELLS)
    fully_sharp = np.percentile(sharpness, SHARP_PERCENTILE) + 1  # the 1 is for a picture with no edges at all
    return np.minimum(sharpness / fully_sharp, 1)


def _nearness_to_middle(rows: int, columns: int) -> np.ndarray:
    x, y = cell_middles(rows, columns)
    squared_distance = (x - LIKELIEST_X) ** 2 + (y - LIKELIEST_Y) ** 2
    return np.exp(-squared_distance / CENTRE_SPREAD)
