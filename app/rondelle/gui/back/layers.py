"""Split a back at its picture, so that the picture can move between two images that stay as they are."""

from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.geometry import Placement
from rondelle.export.drawing import Artwork, Group, Item


class Layers(NamedTuple):
    """A drawing in three layers. Each keeps the groups that place and clip it."""

    below: tuple[Item, ...]
    picture: Group
    above: tuple[Item, ...]


def split(items: Sequence[Item], place: Placement) -> Layers | None:
    """Return the layers around the group of art that has this place, or None if there is no such group."""
    for index, item in enumerate(items):
        if not isinstance(item, Group):
            continue
        before, after = tuple(items[:index]), tuple(items[index + 1 :])
        if item.placement == place and all(isinstance(inner, Artwork) for inner in item.items):
            return Layers(before, item, after)
        within = split(item.items, place)
        if within:
            below = (*before, item._replace(items=within.below))
            above = (item._replace(items=within.above), *after)
            return Layers(below, item._replace(items=(within.picture,)), above)
    return None


def moved(picture: Group, place: Placement) -> Group:
    """Return the picture's layer with the picture at another place."""
    inner = picture.items[0]
    if isinstance(inner, Group):
        return picture._replace(items=(moved(inner, place),))
    return picture._replace(placement=place)
