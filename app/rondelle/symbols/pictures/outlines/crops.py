"""Place a frame on a photo: around its people, its subject or the user's box, or else where it looks interesting.

Points are complex numbers, x + iy, in the photo's pixels. `size` is always the photo's width and height.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from rondelle.base import masks
from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Person
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.outlines import face_geometry, saliency
from rondelle.symbols.pictures.outlines.frame_shapes import clamp_crop, move_onto_picture
from rondelle.symbols.silhouette import enclosing_circle
from rondelle.symbols.treatment import Crop

# A head with its hair is taken for a circle, in face coordinates (see face_geometry.py).
HEAD_MIDDLE = -0.14j
HEAD_RADIUS = 0.98
FEATURES_RADIUS = 0.4  # around the middle of the face
HEAD_POINTS = 24
SMALLEST_CROP_PIXELS = 180  # closer than this, a frame on a small face would print blurred

LIKELY_SHARE = 0.4  # of a mask's highest probability, above which a pixel counts as the subject
SPECK_CELLS = 2  # parts of a mask that an erosion by so many cells removes are ignored
NO_ONE_SUBJECT_ABOVE = 0.7  # the share of the photo that a mask covers
ROOM_AROUND_SUBJECT = 1.06  # times the circle that just holds it
# A doubtful mask may lack a head. Its frame is so many times as large, with this share of it above the mask.
DOUBTFUL_GROWTH = 1.3
HEADROOM = 0.15
GROWTHS = (1.0, 1.1, 1.2, 1.3)  # the enlargements that are tried, to keep a frame on the photo

# As shares of the photo's shorter side:
SMALLEST_SUBJECT_CROP = 0.3
SMALLEST_SALIENT_CROP = 0.55
SALIENT_CROP_DEVIATIONS = 4.4  # a crop's side, in standard deviations of the saliency


def around_people(people: Sequence[Person], size: tuple[int, int], has_neighbours: bool = False) -> Crop | None:
    """Return a crop whose circle holds everyone's head, or None if there is nobody.

    It leaves the photo only for a face, and not for hair. It keeps back from a small face, unless that would take in
    neighbours.
    """
    if not people:
        return None
    crop = _around_points(_circles_on(people, HEAD_MIDDLE, HEAD_RADIUS, size), size)
    wide_enough = crop.size if has_neighbours else max(crop.size, SMALLEST_CROP_PIXELS / min(size))
    on_photo = move_onto_picture(crop._replace(size=min(wide_enough, 1.0)), size)
    if _holds(on_photo, _circles_on(people, 0, FEATURES_RADIUS, size), size):
        return on_photo
    return crop


def around_subject(
    probability: np.ndarray, region: Box, people: Sequence[Person], size: tuple[int, int], is_doubtful: bool
) -> Crop | None:
    """Return a crop whose circle holds a mask's subject and these people's heads; None if it shows no one subject."""
    subject = probability > LIKELY_SHARE * probability.max()
    subject = masks.dilate(masks.erode(subject, SPECK_CELLS), SPECK_CELLS)
    share_of_photo = subject.mean() * region.width * region.height
    if not subject.any() or share_of_photo > NO_ONE_SUBJECT_ABOVE:
        return None

    rows, columns = np.nonzero(subject & ~masks.erode(subject))  # its edge
    xs = (region.left + (columns + 0.5) / subject.shape[1] * region.width) * size[0]
    ys = (region.top + (rows + 0.5) / subject.shape[0] * region.height) * size[1]
    heads = _circles_on(people, HEAD_MIDDLE, HEAD_RADIUS, size)
    points = np.concatenate([xs + 1j * ys, heads])
    crop = _around_points(points, size, ROOM_AROUND_SUBJECT)
    is_tall = np.ptp(points.imag) > np.ptp(points.real)
    if is_doubtful and (is_tall or crop.size < 1):
        return _with_headroom(crop, float(points.imag.min()), size)

    sides = (subject[0], subject[-1], subject[:, 0], subject[:, -1])
    sides_touched = sum(side.any() for side in sides)
    if sides_touched > 1 and crop.size > 1:  # it is not whole in the photo either, so a larger frame gains nothing
        return move_onto_picture(crop._replace(size=1.0), size)
    if crop.size <= SMALLEST_SUBJECT_CROP:
        return move_onto_picture(crop._replace(size=SMALLEST_SUBJECT_CROP), size)
    return crop


def around_box(box: Box, size: tuple[int, int]) -> Crop:
    """Return a crop whose circle holds the user's box."""
    left, top, right, bottom = images.to_pixels(box, size)
    corners = [complex(left, top), complex(left, bottom), complex(right, top), complex(right, bottom)]
    return _around_points(np.array(corners), size)


def around_salient_part(image: Image.Image) -> Crop:
    """Return a crop on the likely subject of an RGB picture, found without any model."""
    weights = saliency.saliency_map(image)
    rows, columns = weights.shape
    x, y = saliency.cell_middles(rows, columns)
    middle_x = float((weights * x).sum())
    middle_y = float((weights * y).sum())

    squared_cells_away = ((x - middle_x) * columns) ** 2 + ((y - middle_y) * rows) ** 2
    deviation = np.sqrt((weights * squared_cells_away).sum())
    crop_size = SALIENT_CROP_DEVIATIONS * deviation / min(rows, columns)
    crop_size = float(np.clip(crop_size, SMALLEST_SALIENT_CROP, 1))
    return move_onto_picture(Crop(middle_x, middle_y, crop_size), image.size)


def _with_headroom(crop: Crop, top: float, size: tuple[int, int]) -> Crop:
    """Return the crop enlarged as far as the photo allows, and raised until it has room above this row of pixels."""
    grown = min(max(DOUBTFUL_GROWTH * crop.size, SMALLEST_SUBJECT_CROP), 1.0)
    lowest_middle = (top + (0.5 - HEADROOM) * grown * min(size)) / size[1]
    return move_onto_picture(Crop(crop.x, min(crop.y, lowest_middle), grown), size)


def _around_points(points: np.ndarray, size: tuple[int, int], room: float = 1.0) -> Crop:
    """Return a crop whose circle holds these points, and that reaches past the photo only if it must."""
    width, height = size
    points = points.real.clip(0, width) + 1j * points.imag.clip(0, height)
    centre, radius = enclosing_circle(points)
    tightest = clamp_crop(Crop(centre.real / width, centre.imag / height, 2 * room * radius / min(size)))

    # Moving it onto the photo may lose some of the points, which a somewhat larger crop may hold again.
    largest = max(tightest.size, 1)
    for growth in GROWTHS:
        grown = tightest._replace(size=min(growth * tightest.size, largest))
        crop = move_onto_picture(grown, size)
        if _holds(crop, points, size):
            return crop
    return tightest


def _circles_on(people: Sequence[Person], middle: complex, radius: float, size: tuple[int, int]) -> np.ndarray:
    """Return points of the photo along a circle on each person, which is given in face coordinates."""
    circle = middle + radius * np.exp(2j * np.pi * np.arange(HEAD_POINTS) / HEAD_POINTS)
    return np.array([face_geometry.to_photo(point, person, size) for person in people for point in circle])


def _holds(crop: Crop, points: np.ndarray, size: tuple[int, int]) -> bool:
    """Return whether the crop's circle holds all the points, to within a pixel."""
    centre = complex(crop.x * size[0], crop.y * size[1])
    radius = crop.size * min(size) / 2
    return bool(abs(points - centre).max() <= radius + 1)
