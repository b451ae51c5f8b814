"""Draw the user's picture for a look: as a portrait, or over the whole back."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from rondelle.base.blobs import Blob
from rondelle.base.colours import WHITE
from rondelle.base.geometry import Box, CardShape, Placement, circle, rectangle
from rondelle.deck.back import placement
from rondelle.deck.model import Deck
from rondelle.export import bitmaps
from rondelle.export.drawing import Artwork, Group, Item, Shape
from rondelle.export.pages.looks.arrange import disc
from rondelle.export.pages.looks.model import Palette
from rondelle.symbols.art import Part, Raster
from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode import raster

# In a look's units:
MOUNT = 0.022  # the white edge of a portrait
RIM = 0.012  # the line of the second colour around that

# The haze continues a photo past its edges. In its pixels:
HAZE_SIDE = 48  # across the photo itself
HAZE_REACH = 7  # on each side of that, over which it fades into the ground
HAZE_BLUR = 2.5
HAZE_FADE = 1.5  # within the photo's edges
HAZE_ENLARGEMENT = 6  # so that it stays smooth in a viewer that does not blend pixels


def draw_portrait(deck: Deck, mount_radius: float, palette: Palette) -> list[Item]:
    """Return the picture in a round mount, whose opening has this radius in a look's units."""
    radius = deck.settings.diameter / 2
    picture = draw_picture(deck, placement.place_picture(deck).place, CardShape("circle", 2 * radius), 0, palette)
    return [
        disc(0, mount_radius + MOUNT + RIM, palette.trim),
        disc(0, mount_radius + MOUNT, WHITE),
        Group(tuple(picture), Placement(scale=mount_radius / radius), clip=circle(0, radius)),
    ]


def draw_picture(deck: Deck, place: Placement, card: CardShape, bleed: float, palette: Palette) -> list[Item]:
    """Return the picture at this place, in mm, on a ground that covers the card and its bleed."""
    form = deck.back_picture
    assert form
    sharpest = placement.sharpest_part(form)
    parts = [*form.parts[:-1], sharpest]
    canvas = Box(-card.width / 2 - bleed, -card.height / 2 - bleed, card.width + 2 * bleed, card.height + 2 * bleed)
    art = form.main_art
    is_photo = deck.back_framing.kind == "photo"
    if is_photo and isinstance(art, Raster) and not _covers(sharpest.box, place, canvas):
        parts.append(_haze_around(art, sharpest.box))
    ground_colour = None if is_photo else placement.background_colour(deck)
    ground = Shape(rectangle(*canvas), ground_colour or palette.background)
    return [ground, Group(tuple(Artwork(part.art, part.box) for part in parts), place)]


def _covers(box: Box, place: Placement, canvas: Box) -> bool:
    """Return whether a box of the picture's unit frame hides all of the canvas."""
    left, top, width, height = box.within(Box(place.x, place.y, place.scale, place.scale))
    covers_across = left <= canvas.left and left + width >= canvas.left + canvas.width
    return covers_across and top <= canvas.top and top + height >= canvas.top + canvas.height


@lru_cache(4)
def _haze_around(photo: Raster, box: Box) -> Part:
    """Return the colours of a photo's edges, drawn outwards and blurred, so that it does not end in a rectangle."""
    small = images.fit_within(bitmaps.pixels_of(photo).convert("RGB"), HAZE_SIDE)
    reach = (HAZE_REACH, HAZE_REACH)
    spread = Image.fromarray(np.pad(np.asarray(small), (reach, reach, (0, 0)), mode="edge"))
    blurred = spread.filter(ImageFilter.GaussianBlur(HAZE_BLUR))
    haze = blurred.resize((HAZE_ENLARGEMENT * spread.width, HAZE_ENLARGEMENT * spread.height))

    # It lies over the photo, and is opaque only at the photo's edges.
    across = _distances_inside(haze.width)
    down = _distances_inside(haze.height)[:, None]
    inside = np.maximum(np.minimum(across, down), 0) / HAZE_FADE
    outside = np.hypot(np.minimum(across, 0), np.minimum(down, 0)) / HAZE_REACH
    opacity = (1 + np.cos(np.pi * np.minimum(inside + outside, 1))) / 2
    haze.putalpha(Image.fromarray((255 * opacity).astype(np.uint8)))
    in_shares = Box(
        -HAZE_REACH / small.width, -HAZE_REACH / small.height, spread.width / small.width, spread.height / small.height
    )
    return Part(Raster(Blob(raster.encode(haze, "PNG")), "PNG", None, haze.width), in_shares.within(box))


def _distances_inside(count: int) -> np.ndarray:
    """Return how far inside the photo each of a row of the haze's pixels is, before the enlargement."""
    indices = np.arange(count)
    return np.minimum(indices, indices[::-1]) / HAZE_ENLARGEMENT - HAZE_REACH
