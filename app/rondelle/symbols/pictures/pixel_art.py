"""Recognise pixel art, at its own size or enlarged, and redraw it so large that it prints with sharp edges.

One of the artist's own pixels is called a *cell*, since an enlarged picture has many pixels to each.
"""

import itertools
from collections.abc import Iterator

import numpy as np
from PIL import Image

from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode.raster import Decoded

CRISP_SIDE = 1000  # pixels, that the visible part is enlarged to at most
LARGEST_CANVAS = 2400  # and the whole, with its clear margins

# At its own size:
LARGEST_SPRITE = 128  # pixels
SMALLEST_SPRITE = 4
MOST_COLOURS = 64
LARGEST_PLAIN_SPRITE = 64  # pixels: a larger picture with fewer than `FEWEST_COLOURS` is only a jagged shape
FEWEST_COLOURS = 5
SMALL_PALETTE = 16  # colours; so few cannot smooth an edge
LARGEST_NOISY_TILE = 16  # pixels
MOST_OPACITIES = 4  # clear, opaque, and those of a shadow or a glass
MOST_BLENDED = 0.2  # of the pixels at edges, that may be a mix of their two neighbours
LEAST_EDGE = 32  # levels of 255 between those neighbours
LEAST_BLEND = 0.08  # the share of each that makes a mix
MIXED_WITHIN = 0.15  # of the difference between them
LEAST_REPEATING = 0.3  # the share of cells that are like the next, in all but a texture

# Enlarged:
SAMPLED_LINES = 96
SMALLEST_CELL = 2  # pixels
FEWEST_CELLS = 5  # across
MOST_CELLS = 256
LARGEST_TEXTURE = 32  # cells: so small a tile may have a shade for each
FEWEST_EDGES = 5  # in each direction; a flag or a plain shape has fewer
LEAST_REGULARITY = 0.6  # of the edges: 1 if all lie exactly on the grid
MOST_OFF_THE_GRID = 0.02  # the share of the edges that may lie further from a line than so many pixels:
SHARP_SLACK = 0.7
SOFT_SLACK = 1.6  # if the cells have at least `SOFT_FROM` pixels, since they may have been resized again
SOFT_FROM = 8
PITCHES_TRIED = 3
SAME_PITCH_WITHIN = 0.03
FINE_STEPS = 16  # of the spectrum, for each whole number of cells
MOST_MISFIT = 0.002  # the share of the pixels inside cells that may differ from their cell
# Levels of 255 within which two pixels have one colour:
SAME_WITHIN = 3
SAME_WITHIN_IF_LOSSY = 26


def redraw(decoded: Decoded) -> Image.Image | None:
    """Return pixel art enlarged, with each cell a square of one colour. Return None for any other picture."""
    image = decoded.image
    cells = _find_cells(decoded)
    if cells is None and not decoded.lossy and _is_sprite(image):
        cells = image
    if cells is None:
        return None
    left, top, right, bottom = images.visible_box(cells) or (0, 0, *cells.size)
    zoom = max(1, min(CRISP_SIDE // max(right - left, bottom - top), LARGEST_CANVAS // max(cells.size)))
    return cells.resize((zoom * cells.width, zoom * cells.height), Image.Resampling.NEAREST)


def _levels(image: Image.Image) -> np.ndarray:
    """Return the pixels as signed numbers. All clear ones are alike, whatever colour they hide."""
    return np.asarray(image.convert("RGBa") if image.mode == "RGBA" else image, np.int16)


def _is_sprite(image: Image.Image) -> bool:
    """Return whether a small picture was drawn pixel by pixel: with few colours, and without smoothing its edges."""
    if not SMALLEST_SPRITE <= max(image.size) <= LARGEST_SPRITE or images.is_one_colour(image):
        return False
    levels = _levels(image)
    if image.mode == "RGBA" and len(np.unique(levels[..., 3])) > MOST_OPACITIES:
        return False
    colour_count = len(np.unique(levels.reshape(-1, levels.shape[2]), axis=0))
    if colour_count > MOST_COLOURS:
        return False
    if max(image.size) > LARGEST_PLAIN_SPRITE and colour_count < FEWEST_COLOURS:
        return False
    has_runs = _has_runs(levels, SAME_WITHIN)
    if has_runs and colour_count <= SMALL_PALETTE:
        return True
    return (has_runs or max(image.size) <= LARGEST_NOISY_TILE) and _blended_share(levels) < MOST_BLENDED


def _has_runs(cells: np.ndarray, within: int) -> bool:
    """Return whether many cells have the colour of the next, as few of a photo's do."""
    repeats = abs(np.diff(cells, axis=1)).max(2) <= within
    return bool(repeats.size and repeats.mean() > LEAST_REPEATING)


def _blended_share(levels: np.ndarray) -> float:
    """Return the share of the pixels at edges whose colour is a mix of those on their two sides."""
    edge_count = blended_count = 0
    for lines in (levels, levels.swapaxes(0, 1)):
        span = (lines[:, 2:] - lines[:, :-2]).astype(np.float32)
        step = lines[:, 1:-1] - lines[:, :-2]
        is_edge = abs(span).max(2) >= LEAST_EDGE
        span, step = span[is_edge], step[is_edge]
        share = (span * step).sum(1) / (span**2).sum(1)
        is_between = abs(step - share[:, None] * span).max(1) < MIXED_WITHIN * abs(span).max(1)
        blended_count += int((is_between & (abs(share - 0.5) < 0.5 - LEAST_BLEND)).sum())
        edge_count += len(span)
    return blended_count / max(edge_count, 1)


def _find_cells(decoded: Decoded) -> Image.Image | None:
    """Return enlarged pixel art with one pixel for each cell, or None if the picture lies on no grid."""
    image = decoded.image
    if min(image.size) < FEWEST_CELLS * SMALLEST_CELL:
        return None
    within = SAME_WITHIN_IF_LOSSY if decoded.lossy else SAME_WITHIN
    across = list(_grids(_edge_profile(image, 1, within)))
    if not across:
        return None
    down = list(_grids(_edge_profile(image, 0, within)))
    square = [pair for pair in itertools.product(across, down) if _have_one_pitch(*pair)]
    for columns, rows in square[:PITCHES_TRIED]:
        cells = _read_cells(image, columns, rows, within)
        if cells:
            is_drawn = max(cells.size) <= LARGEST_TEXTURE or _has_runs(_levels(cells), within // SAME_WITHIN)
            return cells if is_drawn else None  # or else it is a photo that was enlarged
    return None


def _edge_profile(image: Image.Image, axis: int, within: int) -> np.ndarray:
    """Return how much the colour changes before each column (axis 1) or each row (axis 0), on a sample of lines."""
    size = (image.width, SAMPLED_LINES) if axis else (SAMPLED_LINES, image.height)
    sample = image.resize(size, Image.Resampling.NEAREST)
    if within > SAME_WITHIN:  # JPEG smears colours further than brightness
        sample = sample.convert("LA").convert("RGBA") if image.mode == "RGBA" else sample.convert("L")
    steps = abs(np.diff(np.atleast_3d(_levels(sample)), axis=axis))
    return np.pad((steps * (steps > within)).sum(1 - axis).sum(1), (1, 0))


def _grids(profile: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the lines of each even grid that the edges in a profile lie on, from the coarsest to the finest."""
    length = len(profile)
    if np.count_nonzero(profile) < FEWEST_EDGES:
        return
    spectrum = np.fft.rfft(profile, FINE_STEPS * length) / profile.sum()
    spectrum = np.concatenate([spectrum, spectrum[-2:-4:-1].conj()])  # so that a pitch of 2 can be a peak
    most = int(FINE_STEPS * min(MOST_CELLS, length / SMALLEST_CELL))
    regularity = abs(spectrum[: most + 2])
    middle = regularity[1:-1]
    peaks = np.flatnonzero((middle > LEAST_REGULARITY) & (middle >= regularity[:-2]) & (middle > regularity[2:])) + 1
    for peak in peaks[peaks >= FINE_STEPS * (FEWEST_CELLS - 0.5)]:
        pitch = FINE_STEPS * length / peak
        start = -np.angle(spectrum[peak]) / (2 * np.pi) * pitch % pitch
        lines = np.arange(start - pitch, length + pitch, pitch)
        positions = (np.arange(length) - start) / pitch  # in cells
        slack = SOFT_SLACK if pitch >= SOFT_FROM else SHARP_SLACK
        is_off_the_grid = abs(positions - positions.round()) * pitch > slack
        edge_count = len(np.unique(positions[profile > 0].round()))
        if edge_count >= FEWEST_EDGES and profile[is_off_the_grid].sum() < MOST_OFF_THE_GRID * profile.sum():
            # A cell at the picture's edge counts if most of it shows.
            yield lines[(lines > -pitch / 2) & (lines < length + pitch / 2)]


def _have_one_pitch(columns: np.ndarray, rows: np.ndarray) -> bool:
    return bool(abs(np.diff(columns)[0] / np.diff(rows)[0] - 1) < SAME_PITCH_WITHIN)


def _read_cells(image: Image.Image, columns: np.ndarray, rows: np.ndarray, within: int) -> Image.Image | None:
    """Return the colour of each cell of this grid, or None unless the cells are plain."""

    def samples(lines: np.ndarray, length: int) -> np.ndarray:
        pitch = lines[1] - lines[0]
        reach = max(min(0.3 * pitch, pitch / 2 - 2), 0)  # edges may be rounded or smoothed
        middles = (lines[:-1] + lines[1:]) / 2
        return (middles[:, None] + reach * np.linspace(-1, 1, 3)).astype(int).clip(0, length - 1)

    pixels = np.asarray(image)[samples(rows, image.height)[:, None, :, None], samples(columns, image.width)[:, None]]
    cells = np.median(pixels, (2, 3)).astype(np.uint8)
    misfit = abs(pixels.astype(np.int16) - cells[:, :, None, None]).max(4) > within
    if image.mode == "RGBA":
        misfit &= (pixels[..., 3] > 0) | (cells[:, :, None, None, 3] > 0)
    if misfit.mean() > MOST_MISFIT:
        return None
    return Image.fromarray(cells)
