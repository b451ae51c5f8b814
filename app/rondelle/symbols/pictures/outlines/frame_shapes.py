"""The shapes that a photo can be framed in, and where a crop may lie."""

from rondelle.base import ShapeName
from rondelle.base.geometry import Box, CardShape, Placement, flattened, moved
from rondelle.symbols import Cutout
from rondelle.symbols.model import Crop

SMALLEST_CROP, LARGEST_CROP = 0.05, 3.0

_SHAPES: dict[str, ShapeName] = {"circle": "circle", "rounded": "square", "hexagon": "hexagon"}


def clamp_crop(crop: Crop) -> Crop:
    """Its middle is on the picture, though its sides may reach past."""
    x, y = (min(max(share, 0.0), 1.0) for share in crop[:2])
    return Crop(round(x, 4), round(y, 4), round(min(max(crop.size, SMALLEST_CROP), LARGEST_CROP), 4))


def within(crop: Crop, size: tuple[int, int]) -> Crop:
    """Moved until as much of it is on the picture as can be."""
    reach_x, reach_y = (min(crop.size * min(size) / side / 2, 0.5) for side in size)
    return clamp_crop(Crop(min(max(crop.x, reach_x), 1 - reach_x), min(max(crop.y, reach_y), 1 - reach_y), crop.size))


def square(crop: Crop, size: tuple[int, int]) -> Box:
    width, height = (crop.size * min(size) / side for side in size)
    return Box(crop.x - width / 2, crop.y - height / 2, width, height)


def polygon(cutout: Cutout, inset: float = 0.0, turn: float = 0.0) -> list[complex]:
    """The frame, within the square from -0.5 to 0.5."""
    shape = CardShape(_SHAPES[cutout], 1.0)
    shape = CardShape(shape.name, 1 / shape.height)
    return flattened(moved(shape.outline(-inset), Placement(angle=turn)), 16)[0]
