"""Draw the box closed, as an object: the top of its lid and two walls, with the art that is printed on them.

The view is a parallel projection, so each face is an affine image of its flat art. Points are complex numbers, x + iy,
in mm, with y pointing down.
"""

import cmath
import math
from typing import NamedTuple

import numpy as np

from rondelle.base import colours
from rondelle.base.colours import BLACK
from rondelle.base.geometry import Box, Curve, Placement, arc, polygon, rectangle, rounded_rectangle
from rondelle.deck.model import Deck
from rondelle.export.drawing import Group, Item, Shape, place_at
from rondelle.export.greyscale import apply_ink
from rondelle.export.pages import box_art
from rondelle.export.pages.back_style import style_for
from rondelle.export.pages.box_art import Half
from rondelle.export.pages.class_sets import ClassSet

# In degrees:
TURN = 24  # of the box on the table, clockwise, which shows its right side
ELEVATION = 46  # of the eye above the table

# The share of black in a wall's colours. The top keeps its colours exactly.
FRONT_SHADE = 0.08
SIDE_SHADE = 0.2
TRAY_SHADE = 0.14  # more, since the lid overhangs it
EDGE_SHADE = 0.3  # of the line around each face

# In mm:
EDGE_WIDTH = 0.25
SHADOW_SPREADS = (0.6, 1.4, 2.4, 3.6)  # of its layers, beyond the tray
SHADOW_OFFSET = 1.0 + 0.6j

# Where one mm goes in the picture: along the lid's width, along its height, and from its top towards the table.
_FORESHORTENING = math.sin(math.radians(ELEVATION))
_ACROSS = complex(math.cos(math.radians(TURN)), math.sin(math.radians(TURN)) * _FORESHORTENING)
_ALONG = complex(-math.sin(math.radians(TURN)), math.cos(math.radians(TURN)) * _FORESHORTENING)
_DOWN = 1j * math.cos(math.radians(ELEVATION))


class ClosedBox(NamedTuple):
    """The drawing, and the area that holds it."""

    items: tuple[Item, ...]
    view: Box


def draw(deck: Deck, lid: Half, tray: Half, class_set: ClassSet | None = None, shadow: str = "") -> ClosedBox:
    """Return the box with the origin in the middle of its lid. `shadow` is the colour of one on the table, if any."""
    items: list[Item] = []
    for half in (tray, lid):
        items += [_draw_wall(deck, half, is_side, class_set) for is_side in (False, True)]
    edge = Shape(_floor_outline(lid), stroke=_edge_colour(deck, class_set), width=EDGE_WIDTH)
    items.append(_project([box_art.draw_floor(deck, lid, class_set), edge], 0, _ACROSS, _ALONG))
    beneath = [_draw_shadow(tray, shadow)] if shadow else []
    return ClosedBox((*beneath, *apply_ink(deck.settings, items)), _view_of(lid, tray))


def _draw_wall(deck: Deck, half: Half, is_side: bool, class_set: ClassSet | None) -> Group:
    """Return the right wall of a half, or else its front wall, in its place."""
    length = 2 * half.y if is_side else 2 * half.x
    outline = _wall_outline(length, half.wall, half.notch_radius if half.is_lid and is_side else 0)
    # A wall's art hangs from its fold, and the tray's fold is on the table.
    art = place_at(0, 0, box_art.draw_wall(deck, half, is_side, class_set), angle=0 if half.is_lid else 180)
    face = Group((Shape(outline, style_for(deck, class_set).background), art), clip=outline)
    shade = (SIDE_SHADE if is_side else FRONT_SHADE) + (0 if half.is_lid else TRAY_SHADE)
    edge = Shape(outline, stroke=_edge_colour(deck, class_set), width=EDGE_WIDTH)

    top_middle = half.x * _ACROSS if is_side else half.y * _ALONG
    rightwards = -_ALONG if is_side else _ACROSS
    return _project([_shaded(face, shade), edge], top_middle + half.wall / 2 * _DOWN, rightwards, _DOWN)


def _wall_outline(length: float, height: float, notch_radius: float) -> Curve:
    """Return a wall about its middle, with a notch in its lower edge unless that has no radius."""
    x, y = length / 2, height / 2
    if not notch_radius:
        return rectangle(-x, -y, length, height)
    *sides, close = polygon(complex(-x, y), complex(-x, -y), complex(x, -y), complex(x, y))
    return (*sides, *arc(1j * y, notch_radius, 0, -180, "L"), close)


def _floor_outline(half: Half) -> Curve:
    return rectangle(-half.x, -half.y, 2 * half.x, 2 * half.y)


def _edge_colour(deck: Deck, class_set: ClassSet | None) -> str:
    return colours.mix_colours(style_for(deck, class_set).background, BLACK, EDGE_SHADE)


def _draw_shadow(tray: Half, colour: str) -> Group:
    """Return layers of one colour. Where that is translucent, as it can be in the window, they fade outwards."""
    layers = []
    for spread in SHADOW_SPREADS:
        x, y = tray.x + spread, tray.y + spread
        layers.append(Shape(rounded_rectangle(-x, -y, 2 * x, 2 * y, spread), colour))
    return _project([place_at(SHADOW_OFFSET.real, SHADOW_OFFSET.imag, layers)], tray.wall * _DOWN, _ACROSS, _ALONG)


def _view_of(lid: Half, tray: Half) -> Box:
    """Return the area that holds the box and its shadow."""
    reach = max(SHADOW_SPREADS)
    corners = [x * (lid.x + reach) * _ACROSS + y * (lid.y + reach) * _ALONG for x in (-1, 1) for y in (-1, 1)]
    half_width = max(corner.real for corner in corners)
    half_height = max(corner.imag for corner in corners)
    return Box(-half_width, -half_height, 2 * half_width, 2 * half_height + abs(tray.wall * _DOWN))


def _shaded(item: Item, share: float) -> Item:
    """Return the item with this share of black in its own colours. Pictures stay as they are."""

    def darken(colour: str) -> str:
        return colour and colours.mix_colours(colour, BLACK, share)

    if isinstance(item, Group):
        return item._replace(items=tuple(_shaded(inner, share) for inner in item.items))
    if isinstance(item, Shape):
        return item._replace(fill=darken(item.fill), stroke=darken(item.stroke))
    return item._replace(colour=darken(item.colour))


def _project(items: list[Item], origin: complex, x_axis: complex, y_axis: complex) -> Group:
    """Return the items with their origin at this point, and their axes along these vectors.

    Any such map is a turn, a stretch and another turn: its singular value decomposition.
    """
    matrix = np.array([[x_axis.real, y_axis.real], [x_axis.imag, y_axis.imag]])
    last_turn, (stretch_x, stretch_y), first_turn = np.linalg.svd(matrix)
    # No face is seen from behind, so the two are mirrors together or not at all. Their first axes give the turns.
    first_angle = -math.degrees(cmath.phase(complex(*first_turn[0])))
    last_angle = math.degrees(cmath.phase(complex(*last_turn[:, 0])))
    turned = place_at(0, 0, items, angle=first_angle)
    place = Placement(origin.real, origin.imag, angle=last_angle)
    return Group((turned,), place, stretch=(float(stretch_x), float(stretch_y)))
