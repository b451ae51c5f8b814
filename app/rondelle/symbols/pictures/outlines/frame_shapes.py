"""The shapes that a photo can be framed in, and where a crop may lie."""

from rondelle.base import ShapeName
from rondelle.base.geometry import Box, CardShape, Placement, clamp, flatten_curve, transform_curve
from rondelle.symbols import Cutout
from rondelle.symbols.treatment import Crop

# As shares of the picture's shorter side:
SMALLEST_CROP = 0.05
LARGEST_CROP = 3.0
DECIMALS = 4  # of a crop, which is stored
POINTS_A_CURVE = 16

_CARD_SHAPES: dict[str, ShapeName] = {"circle": "circle", "rounded": "square", "hexagon": "hexagon"}


def clamp_crop(crop: Crop) -> Crop:
    """Return the crop with its middle on the picture and a size that is allowed. Its sides may still reach past."""
    x = clamp(crop.x, 0.0, 1.0)
    y = clamp(crop.y, 0.0, 1.0)
    size = clamp(crop.size, SMALLEST_CROP, LARGEST_CROP)
    return Crop(round(x, DECIMALS), round(y, DECIMALS), round(size, DECIMALS))


def move_onto_picture(crop: Crop, size: tuple[int, int]) -> Crop:
    """Return the crop, moved until as much of it as possible lies on a picture of this size."""
    box = crop_box(crop, size)
    half_width = min(box.width / 2, 0.5)
    half_height = min(box.height / 2, 0.5)
    x = clamp(crop.x, half_width, 1 - half_width)
    y = clamp(crop.y, half_height, 1 - half_height)
    return clamp_crop(Crop(x, y, crop.size))


def crop_box(crop: Crop, size: tuple[int, int]) -> Box:
    """Return the crop's square, in shares of a picture of this size."""
    side = crop.size * min(size)
    width = side / size[0]
    height = side / size[1]
    return Box(crop.x - width / 2, crop.y - height / 2, width, height)


def polygon(cutout: Cutout, inset: float = 0.0, turn: float = 0.0) -> list[complex]:
    """Return the points along a frame's edge, as x + iy, within the square from -0.5 to 0.5."""
    name = _CARD_SHAPES[cutout]
    height_per_width = CardShape(name, 1.0).height
    shape = CardShape(name, 1 / height_per_width)
    path = transform_curve(shape.outline(-inset), Placement(angle=turn))
    return flatten_curve(path, POINTS_A_CURVE)[0]
