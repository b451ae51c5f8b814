"""A drawing's own colours in greys, for the inks that have no others. Its pictures have theirs from the deck."""

from collections.abc import Iterable

from PIL import ImageColor

from rondelle.deck.settings.options import Settings
from rondelle.export.drawing import Group, Item, Shape


def in_ink(settings: Settings, items: Iterable[Item]) -> tuple[Item, ...]:
    if settings.ink == "colour":
        return tuple(items)
    groups: dict[int, Group] = {}  # one that appears twice stays one, and so one form in the PDF

    def greyed(item: Item) -> Item:
        if isinstance(item, Group):
            if id(item) not in groups:
                groups[id(item)] = item._replace(items=tuple(map(greyed, item.items)))
            return groups[id(item)]
        if isinstance(item, Shape):
            return item._replace(fill=_grey(item.fill), stroke=_grey(item.stroke))
        return item._replace(colour=_grey(item.colour))

    return tuple(map(greyed, items))


def _grey(colour: str) -> str:
    return colour and "#" + f"{ImageColor.getcolor(colour, 'L'):02x}" * 3
