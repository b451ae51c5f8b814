"""Clear away what a download or a screenshot has put around its art. The picture keeps its size."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.symbols.pictures import background, images, whole_pictures
from rondelle.symbols.pictures.clutter import bars, chequerboard, credit_lines, runs
from rondelle.symbols.pictures.clutter.bars import Inside
from rondelle.symbols.pictures.clutter.runs import Band
from rondelle.symbols.pictures.decode.raster import Decoded
from rondelle.symbols.pictures.images import Bounds

WHITE = (255, 255, 255)
PALE_FROM = 200  # levels of 255
SOLID_FROM = 63  # opacity, of 255
RULED_FROM = 0.87  # the solid share of a row or column that may be a frame or a bar
SAMPLED_ROWS = 64
MOST_TOUCHING = 0.15  # the share of a bar's length that the art may touch


class Cleared(NamedTuple):
    """A picture whose clutter has been painted over with its background, or made transparent."""

    image: Image.Image
    kept: Bounds
    had_small_print: bool


class _Content(NamedTuple):
    """The part of a picture in which the art lies, and what it lies on."""

    image: Image.Image  # RGB on a flat background, or else RGBA
    flat_colour: tuple[int, ...] = ()
    had_chequerboard: bool = False

    @property
    def colour_behind(self) -> tuple[int, ...]:
        """The colour around the art, once the image has been put on white."""
        return self.flat_colour or WHITE


def remove_clutter(decoded: Decoded) -> Cleared | None:
    """Return the picture without its clutter. Return None if it has none, or is not art on a background."""
    if not _may_be_cluttered(decoded.image):
        return None
    inside = bars.find_inside(images.on_white(decoded.image))
    if inside:
        cleared = _clear_with_bars(decoded, inside)
        if cleared:
            return cleared
    return _clear_without_bars(decoded)


def _may_be_cluttered(image: Image.Image) -> bool:
    """Return whether a glance finds any sign of clutter. This spares most pictures the rest."""
    if not images.has_transparency(image):
        opaque = images.on_white(image)
        return bars.has_a_plain_edge(opaque) or chequerboard.greys_of_rim(opaque) is not None

    solid = np.asarray(image.getchannel("A")) > SOLID_FROM
    solid_in_row = solid.view(np.uint8).sum(1, np.uint16)  # quicker than summing truths
    if solid_in_row.max() > RULED_FROM * image.width:
        return True
    some_rows = solid[:: max(1, image.height // SAMPLED_ROWS)]
    if some_rows.mean(0).max() > RULED_FROM:
        return True
    art = max(runs.bands(solid_in_row > 0), key=lambda band: band.height, default=Band(0, 0))
    return runs.most_strokes(solid[art.bottom :]) >= credit_lines.FEWEST_STROKES


def _clear_without_bars(decoded: Decoded) -> Cleared | None:
    """Return the picture without its chequerboard and its small print, if it has either."""
    image = decoded.image
    content = _find_content(image, decoded.lossy)
    if not content:
        return None
    rows = _rows_of_art(content, image)
    if rows.height == image.height and not content.had_chequerboard:
        return None
    art = content.image.crop((0, rows.top, image.width, rows.bottom))
    if images.is_one_colour(art):
        return None
    kept = (0, rows.top, image.width, rows.bottom)
    return Cleared(_put_back(art, content, kept, image.size), kept, had_small_print=rows.bottom < image.height)


def _clear_with_bars(decoded: Decoded, inside: Inside) -> Cleared | None:
    """Return the picture without its bars and any clutter inside them, unless they prove to be part of it."""
    image = decoded.image
    content = _find_content(image.crop(inside.pixels), decoded.lossy)
    if not content:
        return None
    # A flag has blank bars too. So those count only around art that floats on something pale.
    if not inside.has_words:
        is_on_pale = min(content.colour_behind) > PALE_FROM
        if not is_on_pale or _runs_into_a_bar(content, inside.pixels, image.size):
            return None

    rows = _rows_of_art(content, image)
    art = content.image.crop((0, rows.top, content.image.width, rows.bottom))
    if images.is_one_colour(art):
        return None
    if not content.had_chequerboard:
        reason = whole_pictures.reason_to_keep_whole(images.on_white(art), content.colour_behind)
        if reason:  # the frame of a flag or a die is part of it
            return None

    left, top, right, bottom = inside.pixels
    kept = (left, top + rows.top, right, top + rows.bottom)
    had_credit_line = rows.bottom < content.image.height
    had_footer = inside.has_words and bottom < image.height
    return Cleared(_put_back(art, content, kept, image.size), kept, had_small_print=had_credit_line or had_footer)


def _find_content(image: Image.Image, lossy: bool) -> _Content | None:
    """Return the image with what its art lies on: transparency, a chequerboard or a flat colour. Else return None."""
    if images.has_transparency(image):
        return _Content(image)
    opaque = images.on_white(image)
    without_board = chequerboard.remove(opaque, lossy)
    if without_board:
        return _Content(without_board, had_chequerboard=True)
    colour = background.flat_colour(opaque)
    if colour:
        return _Content(opaque, colour)
    return None


def _rows_of_art(content: _Content, whole: Image.Image) -> Band:
    """Return the rows of the content that are free of small print. `whole` is the picture that it is part of."""
    may_be_screenshot = bool(content.flat_colour) and bars.is_phone_shaped(whole)
    rows = credit_lines.rows_of_art(images.on_white(content.image), content.colour_behind, may_be_screenshot)
    return rows or Band(0, content.image.height)


def _runs_into_a_bar(content: _Content, bounds: Bounds, size: tuple[int, int]) -> bool:
    """Return whether the art touches a bar much, or touches two opposite ones.

    Such a bar is more likely a line of the art's own: the outline of trimmed art, or the box of a diagram.
    """
    pixels = np.asarray(images.on_white(content.image))
    sides = (pixels[:, 0], pixels[0], pixels[:, -1], pixels[-1])
    picture_bounds = (0, 0, *size)
    touching = []
    for side, edge, picture_edge in zip(sides, bounds, picture_bounds):
        has_a_bar = edge != picture_edge
        is_ink = abs(side - np.array(content.colour_behind)).max(1) > whole_pictures.INK_FROM
        touching.append(is_ink.mean() if has_a_bar else 0)
    left, top, right, bottom = touching
    spans_the_inside = (left > 0 and right > 0) or (top > 0 and bottom > 0)
    return bool(spans_the_inside or max(touching) > MOST_TOUCHING)


def _put_back(art: Image.Image, content: _Content, kept: Bounds, size: tuple[int, int]) -> Image.Image:
    """Return an image of the picture's size, with the art in its old place and only its background around it."""
    transparent = 0
    result = Image.new(art.mode, size, content.flat_colour or transparent)
    left, top, _, _ = kept
    result.paste(art, (left, top))
    return result
