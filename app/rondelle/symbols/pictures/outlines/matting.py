"""Make a sticker's edge: on the photo's own edges, smooth, and free of the old background's colour."""

import math

import numpy as np
from PIL import Image, ImageFilter

from rondelle.base import filters, masks

GUIDE_RADIUS = 0.008  # as a share of the longer side
LEAST_GUIDE_RADIUS_PIXELS = 2
GUIDE_EPSILON = 0.002  # where colours (from 0 to 1) vary less than this, the photo has no edge to follow

GAP_DEPTH = 0.05  # how far in to look for background between locks of hair, as a share of the longer side
# A gap's colour differs from the background nearby by at most:
GAP_WITHIN_LEVELS = 30  # of 255
GAP_WITHIN_SHARE = 0.4  # of its difference from the subject nearby

# In pixels of the small copy:
FRINGE_PIXELS = 2  # on each side of the edge, where subject and background are mixed
FILL_RADII = (12, 4)  # over which the subject's inner colours are carried out into that fringe
FRINGE_WEIGHT = 0.08  # of the fringe's own colours there, so that a part too thin to have an inside keeps them
ENOUGH_WEIGHT = (0.02, 0.06)  # a local mean fades in between these mean weights

# The blurred shape goes from 0 outside to 1 inside, and is 0.5 on the edge.
EDGE_LEVEL = 0.56  # the sticker ends a little inside
OWN_COLOUR_LEVELS = (0.8, 0.98)  # further in, the photo's own colours fade in
ANTIALIAS_PIXELS = 0.7  # of the sticker, on each side of its edge


def guided_filter(probability: np.ndarray, photo: Image.Image) -> np.ndarray:
    """Return the mask with its edges moved onto those of the RGB photo.

    This is He, Sun and Tang's guided filter. In the square around each pixel, the mask is fitted by least squares as
    a linear function of the colour. Each pixel then takes the mean of the fits that cover it.
    """
    radius = max(LEAST_GUIDE_RADIUS_PIXELS, round(GUIDE_RADIUS * max(photo.size)))

    def local_mean(values: np.ndarray) -> np.ndarray:
        return filters.uniform_filter(values, 2 * radius + 1)

    channels = [np.asarray(channel, np.float32) / 255 for channel in photo.split()]
    channel_means = [local_mean(channel) for channel in channels]
    mask_mean = local_mean(probability)

    colour_covariance = {}
    mask_covariance = []
    for i in range(3):
        mask_covariance.append(local_mean(channels[i] * probability) - channel_means[i] * mask_mean)
        for j in range(i, 3):
            colour_covariance[i, j] = local_mean(channels[i] * channels[j]) - channel_means[i] * channel_means[j]
        colour_covariance[i, i] += np.float32(GUIDE_EPSILON)

    slopes = _solve_symmetric(colour_covariance, mask_covariance)
    intercept = mask_mean - sum(slope * mean for slope, mean in zip(slopes, channel_means))
    from_colour = sum(local_mean(slope) * channel for slope, channel in zip(slopes, channels))
    return np.asarray(from_colour + local_mean(intercept))


def _solve_symmetric(matrix: dict[tuple[int, int], np.ndarray], vector: list[np.ndarray]) -> list[np.ndarray]:
    """Solve a symmetric 3 by 3 system at every pixel, given the matrix's upper triangle.

    Cramer's rule, written out, is several times quicker than np.linalg.solve.
    """
    a, b, c = matrix[0, 0], matrix[0, 1], matrix[0, 2]
    d, e = matrix[1, 1], matrix[1, 2]
    f = matrix[2, 2]
    first_row = (d * f - e * e, c * e - b * f, b * e - c * d)  # of the adjugate, which is symmetric too
    second_row = (first_row[1], a * f - c * c, b * c - a * e)
    third_row = (first_row[2], second_row[2], a * d - b * b)

    def dot(row: tuple[np.ndarray, ...], column: list[np.ndarray]) -> np.ndarray:
        return row[0] * column[0] + row[1] * column[1] + row[2] * column[2]

    determinant = dot(first_row, [a, b, c])
    return [dot(row, vector) / determinant for row in (first_row, second_row, third_row)]


def remove_hair_gaps(subject: np.ndarray, photo: Image.Image) -> np.ndarray:
    """Return the shape without what lies just inside its edge, has the background's colour, and opens onto it."""
    span = 2 * round(GAP_DEPTH * max(photo.size)) + 1
    core = filters.minimum_filter(subject, span)
    background = ~filters.maximum_filter(subject, 2 * FRINGE_PIXELS + 1)
    pixels = np.asarray(photo, np.float32)

    def difference_from(area: np.ndarray) -> np.ndarray:
        colours_nearby = _local_mean_colour(photo, area, radii=(span, span / 2))
        return np.linalg.norm(pixels - np.asarray(colours_nearby), axis=2)

    from_background = difference_from(background)
    is_like_background = from_background < GAP_WITHIN_LEVELS
    is_unlike_subject = from_background < GAP_WITHIN_SHARE * difference_from(core)
    gaps = subject & ~core & is_like_background & is_unlike_subject

    regions, count = masks.label(~subject | gaps)
    reaches_outside = np.bincount(regions[~subject], minlength=count + 1) > 0
    return subject & ~reaches_outside[regions]


def cut_out(photo: Image.Image, small: Image.Image, subject: np.ndarray, smoothing: float, turn: float) -> Image.Image:
    """Return the photo in RGBA, cut to the shape and turned clockwise by `turn` degrees.

    `subject` is the shape on the `small` copy of the photo, and `smoothing` is a blur's deviation in its pixels.
    """
    blurred = filters.gaussian_filter(subject, smoothing, "constant")
    levels = Image.fromarray((blurred * 255).round().astype(np.uint8))
    levels = levels.resize(photo.size, Image.Resampling.BICUBIC)

    # Near the edge the photo is tinged by its background, so colours from further in take its place.
    inner_colours = _inner_colours(small, subject).resize(photo.size, Image.Resampling.BILINEAR)
    sticker = Image.composite(photo, inner_colours, levels.point(_ramp(*OWN_COLOUR_LEVELS)))
    if turn:  # before the edge is made, which turning would blur
        sticker = sticker.rotate(-turn, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")
        levels = levels.rotate(-turn, Image.Resampling.BILINEAR, expand=True)

    # How fast the levels rise across the edge, for each pixel of the photo: the peak of the blur's Gaussian.
    slope = small.width / photo.width / (smoothing * math.sqrt(2 * math.pi))
    half_ramp = ANTIALIAS_PIXELS * slope
    sticker.putalpha(levels.point(_ramp(EDGE_LEVEL - half_ramp, EDGE_LEVEL + half_ramp)))
    return sticker


def _ramp(low: float, high: float) -> list[int]:
    """Return a table for `Image.point` that rises from 0 to 255 between these two shares of 255."""
    return [round(level) for level in np.interp(np.arange(256) / 255, (low, high), (0, 255))]


def _inner_colours(photo: Image.Image, subject: np.ndarray) -> Image.Image:
    """Return the colours from just inside the shape's edge, carried outwards."""
    inside = filters.minimum_filter(subject, 2 * FRINGE_PIXELS + 1)
    weights = np.where(inside, 1, FRINGE_WEIGHT * subject)
    return _local_mean_colour(photo, weights, FILL_RADII)


def _local_mean_colour(photo: Image.Image, weights: np.ndarray, radii: tuple[float, ...]) -> Image.Image:
    """Return the weighted mean colour around each pixel, within the last of the radii that holds enough weight."""
    weighted = photo.copy()
    weighted.putalpha(Image.fromarray((255 * weights).astype(np.uint8)))
    premultiplied = weighted.convert("RGBa")  # a blur of this is a mean that is weighted by alpha
    result = Image.new("RGB", photo.size, "grey")
    for radius in radii:
        mean = premultiplied.filter(ImageFilter.BoxBlur(radius)).convert("RGBA")
        has_enough_weight = mean.getchannel("A").point(_ramp(*ENOUGH_WEIGHT))
        result.paste(mean.convert("RGB"), mask=has_enough_weight)
    return result
