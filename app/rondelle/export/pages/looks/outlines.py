"""Turn a look's ornaments into outlines, for a deck that is printed without colour."""

from collections.abc import Iterable

from rondelle.base.colours import WHITE
from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import GREY, HAIRLINE, Group, Item, Shape


def save_ink(settings: Settings, items: Iterable[Item], mm_per_unit: float) -> list[Item]:
    """Return the items as they are if the ink is colour, or else with each shape white within a grey hairline."""
    if settings.ink == "colour":
        return list(items)
    outlined: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            inner = save_ink(settings, item.items, mm_per_unit * item.placement.scale)
            outlined.append(item._replace(items=tuple(inner)))
        elif isinstance(item, Shape) and item.fill:
            # The fill hides half the line, and all of it where the parts of one shape overlap.
            outlined += [Shape(item.path, stroke=GREY, width=2 * HAIRLINE / mm_per_unit), Shape(item.path, WHITE)]
        elif isinstance(item, Shape):
            outlined.append(Shape(item.path, stroke=GREY, width=HAIRLINE / mm_per_unit))
        else:
            outlined.append(item)
    return outlined


def printed_ground(settings: Settings, colour: str) -> str:
    """Return what a colour behind words or ornaments becomes in the deck's ink."""
    return colour if settings.ink == "colour" else WHITE
