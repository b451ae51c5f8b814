"""The outline of pixel art. A tile stays whole, and a sprite loses only the plain colour around it."""

import numpy as np
from PIL import Image

from rondelle.base import masks
from rondelle.symbols.pictures import background, images, keying, whole_pictures
from rondelle.symbols.pictures.outlines import brushes, whole
from rondelle.symbols.pictures.outlines.finish import Outline, finish
from rondelle.symbols.pictures.outlines.plain_background import GREY_WITHIN
from rondelle.symbols.treatment import WHOLE, Treatment

SAME_COLOUR_WITHIN = 8  # levels of 255; a JPEG's cells are not quite alike
LEAST_WHITE_CORNERS = 3
SURROUNDED_FROM = 0.9  # the share of the rim that any colour but white must have
TILE_FROM = 0.97  # the share of its box that is filled by the inside of a framed tile


def outline(image: Image.Image, treatment: Treatment) -> Outline:
    """Return pixel art that has been redrawn, without its background if it has one or the user says so."""
    if image.mode == "RGBA":
        return whole.outline(image, treatment)
    corners = images.corners_of(image).astype(int)
    votes = (abs(corners[:, None] - corners).max(2) <= SAME_COLOUR_WITHIN).sum(1)
    colour = tuple(corners[votes.argmax()].tolist())
    contrast = keying.contrast_between(image, Image.new("RGB", image.size, colour))
    art = contrast > treatment.tolerance * SAME_COLOUR_WITHIN
    if np.ptp(colour) < GREY_WITHIN:  # white or black inside the sprite is part of it
        art = masks.fill_holes(art)
    is_asked_for = treatment.cutout == "background"
    if not art.any() or not (is_asked_for or _is_sprite_on(colour, votes.max(), art, image)):
        return whole.outline(image, treatment)

    sprite = image.convert("RGBA")
    sprite.putalpha(Image.fromarray(art).convert("L"))
    treatment = treatment.for_outline("background")
    brush_masks = brushes.draw_masks(treatment, sprite, WHOLE, sprite.size)
    if brush_masks:
        sprite.putalpha(brush_masks.apply_to(sprite.getchannel("A")))
    return finish(sprite, WHOLE, treatment, "background")._replace(background_colour=() if is_asked_for else colour)


def _is_sprite_on(colour: tuple[int, ...], corner_count: int, art: np.ndarray, image: Image.Image) -> bool:
    """Return whether this colour, which so many corners have, only lies behind the art."""
    if whole_pictures.reason_to_keep_whole(image, colour):
        return False
    if min(colour) > background.WHITE_FROM:
        return corner_count >= LEAST_WHITE_CORNERS
    rim = np.concatenate([art[0], art[-1], art[:, 0], art[:, -1]])
    in_its_box = art[np.ix_(art.any(1), art.any(0))]
    return bool(1 - rim.mean() > SURROUNDED_FROM and in_its_box.mean() < TILE_FROM)
