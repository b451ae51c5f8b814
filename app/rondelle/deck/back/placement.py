"""Where a picture lies on the back: faces within the safe zone, a logo whole, and room for the title.

Points are complex numbers, x + iy, in mm from the middle of the card, with y pointing down.
"""

import io
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import colours
from rondelle.base.colours import WHITE
from rondelle.base.geometry import Box, CardShape, Placement
from rondelle.base.text import without_emoji
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Settings
from rondelle.symbols.art import Part, Raster
from rondelle.symbols.model import BackFraming, PictureForm
from rondelle.symbols.similarity import thumbnails

REACH = 3.0  # mm that a back reaches past the cut, where the sheet has room
SLIP = 1.5  # mm that faces keep beyond the margin, since no printer lines its two sides up exactly
FILLS_ITS_BOX = 0.95  # a picture that covers less of its box has an outline of its own
MOSTLY = 0.5  # the share of a logo that must stand out from the colour behind it
# The title's band, in card radii from the card's top or bottom:
TITLE_FROM = 0.5
TITLE_TO = 0.15
# The side of the card that the title is on, as the sign of y; and the sides that each choice allows, best first.
BELOW, ABOVE, NO_TITLE = 1, -1, 0
TITLE_SIDES = {"auto": (BELOW, ABOVE), "below": (BELOW,), "above": (ABOVE,), "none": (NO_TITLE,)}

# A photo is tried at each of these zooms and shifts, and the placement that costs least is taken.
ZOOMS = np.geomspace(1.6, 0.3, 44)  # times the size at which it just covers the back
SHIFTS = np.linspace(-1, 1, 33)
SHIFT_REACH = 0.7  # of half the photo or half the card, whichever is larger
UNCOVERED_COST = 6.0
SHIFT_COST = 0.25
LOPSIDED_COST = 8.0  # of a sideways shift, when the photo is narrower than the card
TITLE_ABOVE_COST = 0.08
# A whole picture is tried at so many distances from the title, and its size is found in so many bisections.
RISES = 20
BISECTIONS = 40


class BackLayout(NamedTuple):
    """Where the picture and the title go."""

    place: Placement  # of the picture's unit frame
    title_side: int  # BELOW, ABOVE or NO_TITLE


class _Circles(NamedTuple):
    """The parts of the picture that must show, in its unit frame."""

    centres: np.ndarray
    radii: np.ndarray


class _Room(NamedTuple):
    """The part of the back in which they may lie."""

    card: CardShape
    canvas: tuple[float, float]
    margin: float
    title_from: float

    def clearance(self, centres: np.ndarray, radii: np.ndarray, title_side: int) -> np.ndarray:
        """Return by how much the tightest of these circles, along the last axis, clears the margin and the title."""
        clear = self.card.depth(centres) - self.margin
        if title_side:
            clear = np.minimum(clear, self.title_from - title_side * centres.imag)
        return np.min(clear - radii, axis=-1, initial=np.inf)

    def clearance_at(self, place: Placement, circles: _Circles, title_side: int) -> float:
        """Return the `clearance` of a picture's circles when it has this place."""
        centres = place.centre + place.scale * circles.centres
        return float(self.clearance(centres, place.scale * circles.radii, title_side))


def canvas_size(settings: Settings) -> tuple[float, float]:
    """Return the width and the height of what is drawn for a back, which is more than the card."""
    past = max(REACH, settings.bleed)
    return settings.card.width + 2 * past, settings.card.height + 2 * past


def title_band(settings: Settings) -> tuple[float, float]:
    """Return how far from the card's middle the title's band begins, and how far its words end."""
    radius = settings.diameter / 2
    edge = settings.card.height / 2
    if settings.shape == "hexagon":  # which has no room in its corner
        edge = radius
    return edge - TITLE_FROM * radius, edge - TITLE_TO * radius


def place_picture(deck: Deck) -> BackLayout:
    """Return where the deck's back picture and its title go."""
    assert deck.back_picture
    framing = deck.back_framing
    has_title = bool(without_emoji(deck.settings.title))
    sides = TITLE_SIDES[framing.title] if has_title else (NO_TITLE,)
    return _place(framing, deck.back_picture.parts[-1].box, _room(deck.settings, framing), sides)


def is_safe(deck: Deck) -> bool:
    """Return whether the back picture's faces, or its logo, lie within the margin and clear of the title."""
    place, title_side = place_picture(deck)
    room = _room(deck.settings, deck.back_framing)._replace(margin=deck.settings.margin)
    tolerance = 0.01 + SLIP if title_side else 0.01
    return room.clearance_at(place, _circles_to_keep(deck.back_framing), title_side) > -tolerance


def background_colour(deck: Deck) -> str | None:
    """Return the colour behind the picture. A photo has none unless one was chosen: its title's suits it best."""
    settings, framing = deck.settings, deck.back_framing
    if framing.background_colour:
        return framing.background_colour
    if settings.back_colours:
        return settings.back_colours[0]
    if framing.kind == "photo":
        return None
    if framing.colour and share_standing_out(deck, settings.background) < MOSTLY:  # such as a white logo
        choices = (settings.background, framing.colour, WHITE)
        return max(choices, key=partial(share_standing_out, deck))
    return settings.background


def share_standing_out(deck: Deck, colour: str) -> float:
    """Return the share of the back picture that can be seen against a colour."""
    assert deck.back_picture
    return thumbnails.share_standing_out(deck.back_picture.thumbnail, colours.hex_to_rgb(colour))


def sharpest_part(form: PictureForm) -> Part:
    """Return the art for the back. That is larger than any symbol, so a whole picture is printed from its original."""
    art, box = form.parts[-1]
    original = form.recipe.original
    is_whole = form.silhouette.area >= FILLS_ITS_BOX * box.width * box.height
    if is_whole and isinstance(art, Raster) and original.format != "SVG":
        width = Image.open(io.BytesIO(original.content.read())).width
        if 2 * width > art.width:  # or else it is pixel art, which has been redrawn larger
            return Part(Raster(original.content, original.format, None, width), box)
    return Part(art, box)


def _room(settings: Settings, framing: BackFraming) -> _Room:
    extra_margin = REACH if framing.kind == "logo" else SLIP
    title_from, _ = title_band(settings)
    return _Room(settings.card, canvas_size(settings), settings.margin + extra_margin, title_from - SLIP)


def _circles_to_keep(framing: BackFraming) -> _Circles:
    x, y, radii = np.array(framing.keep, float).reshape(-1, 3).T
    return _Circles(x + 1j * y, radii)


@lru_cache(8)
def _place(framing: BackFraming, box: Box, room: _Room, sides: tuple[int, ...]) -> BackLayout:
    """Place a picture that lies in this box of its unit frame. The title may go on any of these sides."""
    circles = _circles_to_keep(framing)
    covering_scale = 1.01 * max(room.canvas[0] / box.width, room.canvas[1] / box.height)
    corners = np.array([complex(box.left + x * box.width, box.top + y * box.height) for x in (0, 1) for y in (0, 1)])

    if not isinstance(framing.fit, str):  # placed by hand
        radius = room.card.diameter / 2
        place = Placement(*(radius * share for share in framing.fit))
    elif framing.kind == "logo" and framing.fit != "fill":
        largest = covering_scale if framing.background_colour else np.inf
        return _fit_whole(circles, room, sides[0], largest)
    elif framing.fit == "whole":
        return _fit_whole(_Circles(corners, np.zeros(4)), room, sides[0], covering_scale)
    elif framing.fit == "auto" and framing.keep:
        tries = [_fit_around_faces(circles, box, covering_scale, room, side) for side in sides]
        _, best = min(tries, key=lambda cost_and_layout: cost_and_layout[0])
        return best
    else:
        middle = -covering_scale * corners.mean()
        place = Placement(middle.real, middle.imag, covering_scale)

    def overlap(side: int) -> float:
        return max(-room.clearance_at(place, circles, side), 0)

    return BackLayout(place, min(sides, key=overlap))


def _fit_whole(circles: _Circles, room: _Room, side: int, largest_scale: float) -> BackLayout:
    """Make the circles as large as they can be, in the middle of what the title leaves."""
    centres, radii = circles
    left, right = (centres.real - radii).min(), (centres.real + radii).max()
    top, bottom = (centres.imag - radii).min(), (centres.imag + radii).max()
    middle = complex(left + right, top + bottom) / 2

    # For each distance from the title, all at once, bisect for the largest scale that fits.
    rises = -1j * side * np.linspace(0, room.card.height / 4, RISES if side else 1)
    fitting = np.zeros(len(rises))
    too_large = np.full(len(rises), min(largest_scale, 1e3 * room.card.height))
    for _ in range(BISECTIONS):
        scales = (fitting + too_large) / 2
        placed = rises[:, None] + scales[:, None] * (centres - middle)
        fits = room.clearance(placed, scales[:, None] * radii, side) >= 0
        fitting = np.where(fits, scales, fitting)
        too_large = np.where(fits, too_large, scales)

    best = int(fitting.round(3).argmax())
    centre = complex(rises[best] - fitting[best] * middle)
    return BackLayout(Placement(centre.real, centre.imag, max(float(fitting[best]), 1.0)), side)


def _fit_around_faces(
    faces: _Circles, box: Box, covering_scale: float, room: _Room, side: int
) -> tuple[float, BackLayout]:
    """Return the cost and the layout of the least change from a centred fill that keeps every face in the room."""
    card = room.card
    middle = complex(box.left + box.width / 2, box.top + box.height / 2)
    samples = _points_to_cover(room, side)
    best_cost = np.inf
    best_place = Placement(0, 0, covering_scale)
    for scale in covering_scale * ZOOMS:
        width, height = scale * box.width, scale * box.height
        across = SHIFTS * (max(width, card.width) / 2) * SHIFT_REACH
        down = SHIFTS * (max(height, card.height) / 2) * SHIFT_REACH
        shifts = (across + 1j * down[:, None]).ravel()
        placed_faces = shifts[:, None] + scale * (faces.centres - middle)
        shifts = shifts[room.clearance(placed_faces, scale * faces.radii, side) >= 0]
        if not len(shifts):
            continue

        offsets = samples - shifts[:, None]
        is_uncovered = (abs(offsets.real) > width / 2) | (abs(offsets.imag) > height / 2)
        costs = UNCOVERED_COST * np.sqrt(is_uncovered.mean(1))
        costs += SHIFT_COST * abs(shifts) / card.width
        if width < card.width:
            costs += LOPSIDED_COST * abs(shifts.real) / card.width
        costs += abs(np.log(scale / covering_scale)) / 2
        if costs.min() < best_cost:
            centre = complex(shifts[costs.argmin()] - scale * middle)
            best_cost = float(costs.min())
            best_place = Placement(centre.real, centre.imag, float(scale))
    if side == ABOVE:
        best_cost += TITLE_ABOVE_COST
    return best_cost, BackLayout(best_place, side)


def _points_to_cover(room: _Room, side: int) -> np.ndarray:
    """Return points that a photo should cover: a coarse grid on the card, and many more along its edge."""
    card = room.card
    steps = SHIFTS[::4]
    grid = (steps * card.width / 2 + 1j * steps[:, None] * card.height / 2).ravel()
    grid = grid[card.depth(grid) > -REACH]

    directions = np.exp(2j * np.pi * np.arange(48) / 48)
    rays = (directions * np.linspace(0.3, 1, 30)[:, None] * max(room.canvas)).ravel()
    depth = card.depth(rays)
    edge = rays[(depth > -REACH) & (depth < 1)]

    points = np.concatenate([grid, edge])
    if side:  # the title's band hides the rest
        points = points[side * points.imag < room.title_from + 2 * SLIP]
    return points
