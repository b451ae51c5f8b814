"""Turn a drawing's own colours into greys, for a deck that is not printed in colour.

Pictures are left alone here, since `Deck.as_printed` gives them in the deck's ink already.
"""

from collections.abc import Iterable

from PIL import ImageColor

from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import Group, Item, Shape


def apply_ink(settings: Settings, items: Iterable[Item]) -> tuple[Item, ...]:
    """Return the items in greys, or as they are if the deck's ink is colour."""
    if settings.ink == "colour":
        return tuple(items)

    # A group that appears twice must stay one object, so that the PDF stores it once.
    converted_groups: dict[int, Group] = {}

    def convert(item: Item) -> Item:
        if isinstance(item, Group):
            if id(item) not in converted_groups:
                converted_groups[id(item)] = item._replace(items=tuple(map(convert, item.items)))
            return converted_groups[id(item)]
        if isinstance(item, Shape):
            return item._replace(fill=_to_grey(item.fill), stroke=_to_grey(item.stroke))
        return item._replace(colour=_to_grey(item.colour))

    return tuple(map(convert, items))


def _to_grey(colour: str) -> str:
    """Return the grey that is as light as the colour. No colour stays none."""
    if not colour:
        return ""
    level = ImageColor.getcolor(colour, "L")
    return f"#{level:02x}{level:02x}{level:02x}"
