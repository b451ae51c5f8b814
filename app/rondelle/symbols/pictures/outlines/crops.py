"""Put a photo in a frame, placed so that nobody loses their head."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from rondelle.base import filters, masks
from rondelle.base.geometry import Box
from rondelle.symbols.model import Crop, Person
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines.frame_shapes import clamp_crop, within
from rondelle.symbols.silhouette import enclosing_circle

SURVEY_SIDE = 64
CLOSEST_CROP = 0.55
CROP_IN_SPREADS = 4.4  # a crop's side, in standard deviations of the interest
# Skin's blue and red chroma, each as (middle, spread).
SKIN_BLUE, SKIN_RED = (108, 14), (152, 12)
LIKELIEST_HEIGHT = 0.42  # of a subject, from the top
# A head with its hair, as a circle: how far above the face's middle, and its radius; in face heights.
HEAD_RISE, HEAD_RADIUS = 0.14, 0.98
SUBJECT_ROOM = 1.06
SMALLEST_SUBJECT_CROP = 0.3
LIKELY_SHARE = 0.4  # of a mask's highest value
FULL_FROM = 0.7  # a mask that covers this much of the photo says only that there is no one subject


def on_people(people: Sequence[Person], size: tuple[int, int]) -> Crop | None:
    rims = [
        person.centre(size)
        + cmath.rect(person.height * max(size), math.radians(person.tilt)) * (HEAD_RADIUS * way - HEAD_RISE * 1j)
        for person in people
        for way in np.exp(2j * np.pi * np.arange(24) / 24)
    ]
    return _holding(np.array(rims), size, 1.0) if rims else None


def on_subject(soft: np.ndarray, region: Box, size: tuple[int, int]) -> Crop | None:
    likely = masks.dilate(masks.erode(soft > LIKELY_SHARE * soft.max(), 2), 2)
    if not likely.any() or likely.mean() * region.width * region.height > FULL_FROM:
        return None
    rows, columns = np.nonzero(likely & ~masks.erode(likely))
    xs = (region.left + (columns + 0.5) / soft.shape[1] * region.width) * size[0]
    ys = (region.top + (rows + 0.5) / soft.shape[0] * region.height) * size[1]
    crop = _holding(xs + 1j * ys, size, SUBJECT_ROOM)
    sides_left = sum(side.any() for side in (likely[0], likely[-1], likely[:, 0], likely[:, -1]))
    if sides_left > 1 and crop.size > 1:  # it is not whole in the photo either, so a larger frame would gain nothing
        return within(crop._replace(size=1.0), size)
    return crop if crop.size > SMALLEST_SUBJECT_CROP else within(crop._replace(size=SMALLEST_SUBJECT_CROP), size)


def on_box(box: Box, size: tuple[int, int]) -> Crop:
    left, top, right, bottom = images.to_pixels(box, size)
    return _holding(np.array([complex(x, y) for x in (left, right) for y in (top, bottom)]), size, 1.0)


def _holding(points: np.ndarray, size: tuple[int, int], room: float) -> Crop:
    """A crop whose circle holds these pixels, with as little of it past the photo as that allows."""
    points = points.real.clip(0, size[0]) + 1j * points.imag.clip(0, size[1])
    centre, radius = enclosing_circle(points)
    snug = clamp_crop(Crop(centre.real / size[0], centre.imag / size[1], 2 * room * radius / min(size)))
    for growth in (1.0, 1.1, 1.2, 1.3):
        crop = within(snug._replace(size=min(growth * snug.size, max(snug.size, 1))), size)
        if abs(points - complex(crop.x * size[0], crop.y * size[1])).max() <= crop.size * min(size) / 2 + 1:
            return crop
    return snug


def by_interest(image: Image.Image) -> Crop:
    """With no survey: where it is least like its own edges, is in focus or has skin, and is near the middle."""
    size = [max(2, round(side * SURVEY_SIDE / max(image.size))) for side in image.size]
    closer = image.resize((4 * size[0], 4 * size[1]), Image.Resampling.BOX, reducing_gap=2).convert("YCbCr")
    pixels = np.asarray(closer.reduce(4), np.float32)
    colours = pixels * (0.45, 1, 1)
    rim = np.concatenate([colours[0], colours[:, 0], colours[:, -1], colours[-1, ::3]]).astype(np.float32)
    apart = sum((colours[..., k, None].astype(np.float32) - rim[:, k]) ** 2 for k in range(3))
    novelty = np.sqrt(np.partition(apart, len(rim) // 12, 2)[..., len(rim) // 12])
    edges = abs(filters.laplacian(np.asarray(closer, np.float32)[..., 0])).reshape(size[1], 4, size[0], 4).mean((1, 3))
    focus = filters.gaussian_filter(edges, 2)
    focus = np.minimum(focus / (np.percentile(focus, 90) + 1), 1)
    skin = np.exp(
        -(((pixels[..., 1] - SKIN_BLUE[0]) / SKIN_BLUE[1]) ** 2) - ((pixels[..., 2] - SKIN_RED[0]) / SKIN_RED[1]) ** 2
    )
    y, x = np.meshgrid(*((np.arange(side) + 0.5) / side for side in size[::-1]), indexing="ij")
    interest = filters.gaussian_filter((novelty + 4) * (1 + skin) * (0.2 + focus), 1.5)
    interest = (interest * np.exp(-((x - 0.5) ** 2 + (y - LIKELIEST_HEIGHT) ** 2) / 0.4)) ** 3 + 1e-6
    interest /= interest.sum()
    middle_x, middle_y = float((interest * x).sum()), float((interest * y).sum())
    spread = np.sqrt((interest * (((x - middle_x) * size[0]) ** 2 + ((y - middle_y) * size[1]) ** 2)).sum())
    return within(
        Crop(middle_x, middle_y, float(np.clip(CROP_IN_SPREADS * spread / min(size), CLOSEST_CROP, 1))), image.size
    )
