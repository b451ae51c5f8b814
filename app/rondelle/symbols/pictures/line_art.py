"""Trace a picture as black lines, for children to colour in."""

import numpy as np
from PIL import Image, ImageFilter

from rondelle.base import filters, masks
from rondelle.symbols.pictures import images

TRACED_SIDE = 800  # pixels

# As shares of a picture's longer side:
LINE_WIDTH = 0.016
WIDEST_LINE = 0.06  # anything black and wider is a patch
SHORTEST_MARK = 0.03
EDGE_BLUR = 1 / 400
PHOTO_BLUR = 0.0045

# In levels of 255:
BLACK_BELOW = 56
LEAST_CONTRAST = 70  # less is shading, and gets no line

PIXEL_BLUR = 0.4  # pixels: how soft even the sharpest edge is
PATCH_REGROWTH = 1.5  # times as far as a patch was worn down, so that its corners come back

# A drawing's own lines serve unless more than these shares are without a line, or black.
MOST_UNLINED = 0.22  # of its edges
MOST_BLACK = 0.45  # of its area

# A photo's lines:
SURROUNDINGS_FACTOR = 1.8  # times the blur, for what a pixel is compared with
SHADOW_LIFT = 16  # levels, so that the noise in shadows draws no lines
LEAST_RIDGE = 0.08  # in square roots of levels
PHOTO_LINE_SHARE = 0.12  # of the photo, that its lines may cover
PHOTO_RIM_LINES = 1.5  # line widths beside the outline that get no other line

# Lines are smoothed by a blur, and then a steep curve that makes them crisp again.
SMOOTHING_PIXELS = 2
_SHARPENED = [min(max(4 * (160 - level), 0), 255) for level in range(256)]  # it also inverts


def trace(image: Image.Image, is_photo: bool) -> Image.Image:
    """Return a grey image of black lines on white, for an RGBA picture of `TRACED_SIDE` pixels."""
    width = LINE_WIDTH * TRACED_SIDE
    own_lines = _dark_ridges(image) if is_photo else _black_strokes(image)
    near_own_lines = masks.dilate_by_disc(own_lines, width / 2)

    # Half of the outline falls outside the picture, so it is drawn twice as wide.
    outline = _boundary(_opaque(image))
    lines = own_lines | _draw_along(outline & ~near_own_lines, 2 * width)
    if not is_photo:
        lines |= _draw_along(_colour_edges(image) & ~near_own_lines, width)

    white_lines = Image.fromarray(lines.astype(np.uint8) * 255)
    return white_lines.filter(ImageFilter.GaussianBlur(SMOOTHING_PIXELS)).point(_SHARPENED)


def is_well_lined(picture: Image.Image, own_lines: Image.Image) -> bool:
    """Return whether what is black in `own_lines` follows the picture's edges, and leaves room to colour in."""
    black = _black(own_lines)
    opaque = _opaque(picture)
    edges = _boundary(opaque) | _colour_edges(picture)
    unlined = edges & ~masks.dilate_by_disc(black, LINE_WIDTH * max(picture.size))
    if unlined.sum() >= MOST_UNLINED * edges.sum():
        return False
    return bool(_patches(black).sum() < MOST_BLACK * opaque.sum())


def _draw_along(paths: np.ndarray, width: float) -> np.ndarray:
    """Return lines of this width along the paths that are long enough to matter."""
    long_paths = _remove_short_marks(paths, SHORTEST_MARK * TRACED_SIDE)
    return masks.dilate_by_disc(long_paths, width / 2)


def _opaque(image: Image.Image) -> np.ndarray:
    return np.asarray(image)[..., 3] > images.HALF_OPAQUE


def _black(image: Image.Image) -> np.ndarray:
    return np.asarray(images.on_white(image)).max(2) < BLACK_BELOW


def _boundary(mask: np.ndarray) -> np.ndarray:
    return mask & ~masks.erode(mask)


def _patches(black: np.ndarray) -> np.ndarray:
    """Return the black that is too wide to be a line, by a morphological opening."""
    radius = WIDEST_LINE * max(black.shape) / 2
    near_other_colours = masks.dilate_by_disc(~np.pad(black, 1), radius)[1:-1, 1:-1]
    cores = ~near_other_colours
    return black & masks.dilate_by_disc(cores, PATCH_REGROWTH * radius)


def _black_strokes(image: Image.Image) -> np.ndarray:
    """Return the black lines that the art has already."""
    black = _black(image)
    return black & ~_patches(black)


def _colour_edges(image: Image.Image) -> np.ndarray:
    """Return the edges between colours, one pixel wide, by Canny's method."""
    blur = EDGE_BLUR * max(image.size)
    down, across = _steepest_slopes(image, blur)
    steepness = np.hypot(down, across) + 1e-6  # never 0, since it is divided by
    step_height = steepness * (blur + PIXEL_BLUR) * np.sqrt(2 * np.pi)  # of a sharp edge that blurs to this slope
    rows, columns = np.nonzero(step_height > LEAST_CONTRAST)

    # A pixel is on an edge if it is no less steep than its neighbours uphill and downhill.
    here = steepness[rows, columns]
    row_step = down[rows, columns] / here
    column_step = across[rows, columns] / here
    uphill = filters.map_coordinates(steepness, [rows + row_step, columns + column_step])
    downhill = filters.map_coordinates(steepness, [rows - row_step, columns - column_step])
    edges = np.zeros(steepness.shape, bool)
    edges[rows, columns] = here >= np.maximum(uphill, downhill)
    return edges & _opaque(image)


def _steepest_slopes(image: Image.Image, blur: float) -> tuple[np.ndarray, np.ndarray]:
    """Return each pixel's slope down and across, in the channel where it is steepest."""
    colours = np.asarray(images.on_white(image), np.float32)
    down = filters.gaussian_filter(colours, blur, slope_along=0)
    across = filters.gaussian_filter(colours, blur, slope_along=1)
    channel = np.hypot(down, across).argmax(2)[..., None]
    return np.take_along_axis(down, channel, 2)[..., 0], np.take_along_axis(across, channel, 2)[..., 0]


def _dark_ridges(photo: Image.Image) -> np.ndarray:
    """Return where a photo is darker than its surroundings, as a pencil would draw it: a difference of Gaussians."""
    side = max(photo.size)
    opaque = _opaque(photo)
    inside = opaque & ~masks.dilate_by_disc(_boundary(opaque), PHOTO_RIM_LINES * LINE_WIDTH * side)
    if not inside.any():
        return inside

    greys = np.asarray(images.on_white(photo).convert("L"), np.float32)
    lightness = np.sqrt(greys + SHADOW_LIFT)
    surroundings = filters.gaussian_filter(lightness, SURROUNDINGS_FACTOR * PHOTO_BLUR * side)
    darkness = surroundings - filters.gaussian_filter(lightness, PHOTO_BLUR * side)
    threshold = max(np.quantile(darkness[inside], 1 - PHOTO_LINE_SHARE), LEAST_RIDGE)
    return _remove_short_marks(inside & (darkness > threshold), SHORTEST_MARK * side)


def _remove_short_marks(mask: np.ndarray, shortest: float) -> np.ndarray:
    """Return the mask without the parts that span fewer than so many pixels."""
    parts, _ = masks.label(mask, diagonally=True)
    lengths = [0]  # for label 0, which is outside the mask
    for rows, columns in masks.find_objects(parts):
        lengths.append(max(rows.stop - rows.start, columns.stop - columns.start))
    is_long = np.array(lengths) >= shortest
    return is_long[parts]
