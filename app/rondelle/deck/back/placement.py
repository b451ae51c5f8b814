"""Where a picture lies on the back: faces within the safe zone, a logo whole, and room for the title."""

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

# In mm:
REACH = 3.0  # of a back past the cut, where the sheet has room
SLIP = 1.5  # that faces keep beyond the margin, since no printer lines its two sides up exactly
FILLS_ITS_BOX = 0.95  # a picture that covers less of its box has an outline of its own
MOSTLY = 0.5
TITLE_FROM, TITLE_TO = 0.5, 0.15  # in card radii from the card's top or bottom
ZOOMS = np.geomspace(1.6, 0.3, 44)  # of the size at which a picture just covers the back
SHIFTS = np.linspace(-1, 1, 33)
UNCOVERED_COST, SHIFT_COST, LOPSIDED_COST, TITLE_ABOVE_COST = 6.0, 0.25, 8.0, 0.08


class Settled(NamedTuple):
    place: Placement  # of the picture's unit frame
    title_side: int  # 1 below, -1 above, 0 for no title


class _Room(NamedTuple):
    card: CardShape
    canvas: tuple[float, float]
    margin: float
    title_from: float

    def spare(self, points: np.ndarray, radii: np.ndarray, title_side: int) -> np.ndarray:
        """By how much the tightest of these circles, along the last axis, clears the margin and the title."""
        clear = self.card.depth(points) - self.margin
        if title_side:
            clear = np.minimum(clear, self.title_from - title_side * points.imag)
        return np.min(clear - radii, axis=-1, initial=np.inf)


def canvas(settings: Settings) -> tuple[float, float]:
    past = max(REACH, settings.bleed)
    return settings.card.width + 2 * past, settings.card.height + 2 * past


def title_band(settings: Settings) -> tuple[float, float]:
    """How far from the middle it begins, and its words end. A hexagon has no room in its corner."""
    radius = settings.diameter / 2
    edge = radius if settings.shape == "hexagon" else settings.card.height / 2
    return edge - TITLE_FROM * radius, edge - TITLE_TO * radius


def settled(deck: Deck) -> Settled:
    assert deck.back_picture
    framing, has_title = deck.back_framing, bool(without_emoji(deck.settings.title))
    sides = {"auto": (1, -1), "below": (1,), "above": (-1,), "none": (0,)}[framing.title if has_title else "none"]
    return _settled(framing, deck.back_picture.parts[-1].box, _room(deck.settings, framing), sides)


def is_safe(deck: Deck) -> bool:
    """Whether its faces, or its logo, lie within the margin and clear of the title."""
    (place, side), (points, radii) = settled(deck), _kept(deck.back_framing)
    room = _room(deck.settings, deck.back_framing)._replace(margin=deck.settings.margin)
    return bool(room.spare(place.centre + place.scale * points, place.scale * radii, side) > -0.01 - SLIP * bool(side))


def ground(deck: Deck) -> str | None:
    """What lies behind the picture. None for a photo, unless one was chosen: its title's colour suits it best."""
    settings, framing = deck.settings, deck.back_framing
    if chosen := framing.background_colour or next(iter(settings.back_colours), None):
        return chosen
    if framing.kind == "photo":
        return None
    if framing.colour and standing_out(deck, settings.background) < MOSTLY:  # such as a white logo
        return max((settings.background, framing.colour, WHITE), key=partial(standing_out, deck))
    return settings.background


def standing_out(deck: Deck, colour: str) -> float:
    assert deck.back_picture
    return thumbnails.share_standing_out(deck.back_picture.thumbnail, colours.levels(colour))


def sharpest(form: PictureForm) -> Part:
    """A back is larger than any symbol, so a whole picture is printed from its original."""
    (art, box), original = form.parts[-1], form.recipe.original
    is_whole = form.silhouette.area >= FILLS_ITS_BOX * box.width * box.height
    if is_whole and isinstance(art, Raster) and original.format != "SVG":
        width = Image.open(io.BytesIO(original.content.read())).width
        return Part(Raster(original.content, original.format, None, width), box)
    return Part(art, box)


def _room(settings: Settings, framing: BackFraming) -> _Room:
    margin = settings.margin + (REACH if framing.kind == "logo" else SLIP)
    return _Room(settings.card, canvas(settings), margin, title_band(settings)[0] - SLIP)


def _kept(framing: BackFraming) -> tuple[np.ndarray, np.ndarray]:
    x, y, radii = np.array(framing.keep, float).reshape(-1, 3).T
    return x + 1j * y, radii


@lru_cache(8)
def _settled(framing: BackFraming, box: Box, room: _Room, sides: tuple[int, ...]) -> Settled:
    (points, radii), radius = _kept(framing), room.card.diameter / 2
    covering = 1.01 * max(room.canvas[0] / box.width, room.canvas[1] / box.height)
    corners = np.array([complex(box.left + x * box.width, box.top + y * box.height) for x in (0, 1) for y in (0, 1)])
    if not isinstance(framing.fit, str):
        place = Placement(*(radius * share for share in framing.fit))
    elif framing.kind == "logo" and framing.fit != "fill":
        return Settled(
            _whole(points, radii, room, sides[0], covering if framing.background_colour else np.inf), sides[0]
        )
    elif framing.fit == "whole":
        return Settled(_whole(corners, np.zeros(4), room, sides[0], covering), sides[0])
    elif framing.fit == "auto" and len(points):
        return min((_around_faces(points, radii, box, covering, room, side) for side in sides), key=lambda f: f[0])[1]
    else:
        middle = -covering * corners.mean()
        place = Placement(middle.real, middle.imag, covering)
    return Settled(
        place,
        max(sides, key=lambda side: min(room.spare(place.centre + place.scale * points, place.scale * radii, side), 0)),
    )


def _whole(points: np.ndarray, radii: np.ndarray, room: _Room, side: int, most: float) -> Placement:
    """As large as can be, in the middle of what the title leaves."""
    (left, right), (top, bottom) = (((part - radii).min(), (part + radii).max()) for part in (points.real, points.imag))
    middle = complex(left + right, top + bottom) / 2
    rises = -1j * side * np.linspace(0, room.card.height / 4, 20 if side else 1)
    low, high = np.zeros(len(rises)), np.full(len(rises), min(most, 1e3 * room.card.height))
    for _ in range(40):
        zoom = (low + high) / 2
        fits = room.spare(rises[:, None] + zoom[:, None] * (points - middle), zoom[:, None] * radii, side) >= 0
        low, high = np.where(fits, zoom, low), np.where(fits, high, zoom)
    best = int(low.round(3).argmax())
    centre = complex(rises[best] - low[best] * middle)
    return Placement(centre.real, centre.imag, max(float(low[best]), 1.0))


def _around_faces(
    points: np.ndarray, radii: np.ndarray, box: Box, covering: float, room: _Room, side: int
) -> tuple[float, Settled]:
    """The least change from a centred fill that keeps every face, and its cost. It covers the card if it can."""
    card, middle = room.card, complex(box.left + box.width / 2, box.top + box.height / 2)
    grid = (SHIFTS[::4] * card.width / 2 + 1j * SHIFTS[::4, None] * card.height / 2).ravel()
    rim = np.exp(2j * np.pi * np.arange(48) / 48) * np.linspace(0.3, 1, 30)[:, None] * max(room.canvas)
    shown = np.concatenate([grid, rim.ravel()])
    depth = card.depth(shown)
    shown = shown[(depth > -REACH) & ((depth < 1) | (np.arange(len(shown)) < len(grid)))]
    shown = shown[side * shown.imag < room.title_from + 2 * SLIP] if side else shown
    best = np.inf, Placement(0, 0, covering)
    for zoom in covering * ZOOMS:
        reach = complex(max(zoom * box.width, card.width), max(zoom * box.height, card.height)) / 2
        shifts = (SHIFTS * reach.real * 0.7 + 1j * SHIFTS[:, None] * reach.imag * 0.7).ravel()
        shifts = shifts[room.spare(shifts[:, None] + zoom * (points - middle), zoom * radii, side) >= 0]
        off = shown - shifts[:, None]
        uncovered = ((abs(off.real) > zoom * box.width / 2) | (abs(off.imag) > zoom * box.height / 2)).mean(1)
        costs = (
            UNCOVERED_COST * np.sqrt(uncovered)
            + SHIFT_COST * abs(shifts) / card.width
            + LOPSIDED_COST * abs(shifts.real) / card.width * (zoom * box.width < card.width)
            + abs(np.log(zoom / covering)) / 2
        )
        if costs.min(initial=np.inf) < best[0]:
            centre = complex(shifts[costs.argmin()] - zoom * middle)
            best = float(costs.min()), Placement(centre.real, centre.imag, float(zoom))
    return best[0] + TITLE_ABOVE_COST * (side < 0), Settled(best[1], side)
