"""The shapes that a photo can be framed in, and where a crop may lie."""

from rondelle.base.geometry import CardShape, Placement, ShapeName, flattened, moved
from rondelle.symbols.model import Crop, Cutout

_SHAPES: dict[str, ShapeName] = {"circle": "circle", "rounded": "square", "hexagon": "hexagon"}


def within(crop: Crop, size: tuple[int, int]) -> Crop:
    share = min(max(crop.size, 0.05), 1.0)
    reach_x, reach_y = (share * min(size) / side / 2 for side in size)
    x, y = min(max(crop.x, reach_x), 1 - reach_x), min(max(crop.y, reach_y), 1 - reach_y)
    return Crop(round(x, 4), round(y, 4), round(share, 4))


def outline(cutout: Cutout, inset: float = 0.0, turn: float = 0.0) -> list[complex]:
    """The frame, within the square from -0.5 to 0.5."""
    shape = CardShape(_SHAPES[cutout], 1.0)
    shape = CardShape(shape.name, 1 / shape.height)
    return flattened(moved(shape.outline(-inset), Placement(angle=turn)), 16)[0]
