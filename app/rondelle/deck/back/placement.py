"""Where a picture lies on the back: faces within the safe zone, a logo whole, and room for the title.

Points are complex numbers, x + iy, in mm from the middle of the card, with y pointing down.
"""

import io
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.base import colours, units
from rondelle.base.colours import WHITE
from rondelle.base.geometry import Box, CardShape, Curve, Placement
from rondelle.base.text import without_emoji
from rondelle.deck.back import portrait
from rondelle.deck.back.portrait import SLIP
from rondelle.deck.back.room import Circles, Room
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Settings
from rondelle.symbols.art import Part, Raster
from rondelle.symbols.model import BackFraming, PictureForm
from rondelle.symbols.similarity import thumbnails

REACH = 3.0  # mm that a back reaches past the cut, where the sheet has room
INSET_PICTURE = 0.72  # in card radii: a picture with no look, where a class set's colour must show around it
PORTRAIT_DPI = 220  # that closing in on the heads must leave
FILLS_ITS_BOX = 0.95  # a picture that covers less of its box has an outline of its own
MOSTLY = 0.5  # the share of a logo that must stand out from the colour behind it
# The title's band, in card radii from the card's top or bottom:
TITLE_FROM = 0.5
CURVED_TITLE_FROM = 0.63  # in the look Photo, on a card that narrows there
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


class BackLayout(NamedTuple):
    """Where the picture and the title go."""

    place: Placement  # of the picture's unit frame
    title_side: int  # BELOW, ABOVE or NO_TITLE


def canvas_size(settings: Settings, card: CardShape | None = None) -> tuple[float, float]:
    """Return the width and the height of what is drawn for a back, which is more than the card."""
    card = card or settings.card
    past = max(REACH, settings.bleed)
    return card.width + 2 * past, card.height + 2 * past


def fills_the_back(settings: Settings) -> bool:
    """Return whether the user's picture is on the backs, and takes all of them."""
    return settings.back == "picture" and not portrait.is_shown(settings)


def window(settings: Settings) -> Placement:
    """Return how the card on which the picture is placed lands on the back. It shrinks unless it fills that."""
    if portrait.is_shown(settings):
        return portrait.window(settings)
    return Placement(scale=INSET_PICTURE if settings.sets > 1 else 1.0)


def safe_outline(deck: Deck) -> Curve:
    """Return the line that faces should stay within, on the card on which the picture is placed."""
    room = _strict_room(deck)
    return room.card.outline(-room.margin)


def title_band(settings: Settings, card: CardShape | None = None) -> tuple[float, float]:
    """Return how far from the card's middle the title's band begins, and how far its words end."""
    card = card or settings.card
    radius = card.diameter / 2
    edge = card.height / 2
    if card.name == "hexagon":  # which has no room in its corner
        edge = radius
    depth = TITLE_FROM
    if settings.look != "none" and not portrait.has_corners(card):
        depth = CURVED_TITLE_FROM
    return edge - depth * radius, edge - TITLE_TO * radius


def place_picture(deck: Deck, card: CardShape | None = None) -> BackLayout:
    """Return where the deck's back picture and its title go: on its own cards, or on a lid or a cover."""
    assert deck.back_picture
    settings, framing = deck.settings, deck.back_framing
    box = deck.back_picture.parts[-1].box
    if portrait.is_shown(settings):
        return _place(framing, box, portrait.room_in(settings.diameter), (BELOW,), _sharpest_scale(deck))
    has_title = bool(without_emoji(settings.title))
    sides = TITLE_SIDES[framing.title] if has_title else (NO_TITLE,)
    return _place(framing, box, _room(settings, framing, card or settings.card), sides)


def is_safe(deck: Deck) -> bool:
    """Return whether the back picture's faces, or its logo, lie within the margin and clear of the title."""
    place, title_side = place_picture(deck)
    tolerance = 0.01 + SLIP if title_side else 0.01
    return _strict_room(deck).clearance_at(place, _circles_to_keep(deck.back_framing), title_side) > -tolerance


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


def _room(settings: Settings, framing: BackFraming, card: CardShape) -> Room:
    extra_margin = REACH if framing.kind == "logo" else SLIP
    title_from, _ = title_band(settings, card)
    return Room(card, canvas_size(settings, card), settings.margin + extra_margin, title_from - SLIP)


def _strict_room(deck: Deck) -> Room:
    """Return the room that a picture must keep to. Automatic placing leaves more to spare."""
    settings = deck.settings
    if portrait.is_shown(settings):
        return portrait.room_in(settings.diameter)
    return _room(settings, deck.back_framing, settings.card)._replace(margin=settings.margin)


def _sharpest_scale(deck: Deck) -> float:
    """Return the largest scale at which the picture still prints sharp as a portrait."""
    assert deck.back_picture
    art, box = sharpest_part(deck.back_picture)
    if not isinstance(art, Raster):
        return np.inf
    return art.width / PORTRAIT_DPI * units.INCH / box.width / window(deck.settings).scale


def _circles_to_keep(framing: BackFraming) -> Circles:
    x, y, radii = np.array(framing.keep, float).reshape(-1, 3).T
    return Circles(x + 1j * y, radii)


@lru_cache(8)
def _place(framing: BackFraming, box: Box, room: Room, sides: tuple[int, ...], closest: float = 0.0) -> BackLayout:
    """Place a picture that lies in this box of its unit frame. The title may go on any of these sides.

    A portrait closes in on the heads, up to the scale `closest`.
    """
    circles = _circles_to_keep(framing)
    covering_scale = 1.01 * max(room.canvas[0] / box.width, room.canvas[1] / box.height)
    corners = np.array([complex(box.left + x * box.width, box.top + y * box.height) for x in (0, 1) for y in (0, 1)])

    if not isinstance(framing.fit, str):  # placed by hand
        radius = room.card.diameter / 2
        place = Placement(*(radius * share for share in framing.fit))
    elif framing.kind == "logo" and framing.fit != "fill":
        largest = covering_scale if framing.background_colour else np.inf
        return BackLayout(room.fit_whole(circles, sides[0], largest), sides[0])
    elif framing.fit == "whole":
        return BackLayout(room.fit_whole(Circles(corners, np.zeros(4)), sides[0], covering_scale), sides[0])
    elif framing.fit == "auto" and framing.keep:
        close_up = portrait.fit_heads(circles, box, room, covering_scale, closest) if closest else None
        if close_up:
            return BackLayout(close_up, BELOW)
        tries = [_fit_around_faces(circles, box, covering_scale, room, side) for side in sides]
        _, best = min(tries, key=lambda cost_and_layout: cost_and_layout[0])
        return best
    else:
        middle = -covering_scale * corners.mean()
        place = Placement(middle.real, middle.imag, covering_scale)

    def overlap(side: int) -> float:
        return max(-room.clearance_at(place, circles, side), 0)

    return BackLayout(place, min(sides, key=overlap))


def _fit_around_faces(
    faces: Circles, box: Box, covering_scale: float, room: Room, side: int
) -> tuple[float, BackLayout]:
    """Return the cost and the layout of the least change from a centred fill that keeps every face in the room."""
    card = room.card
    middle = complex(*box.middle)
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


def _points_to_cover(room: Room, side: int) -> np.ndarray:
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
