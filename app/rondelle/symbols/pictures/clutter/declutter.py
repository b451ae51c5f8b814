"""Clear away what a download or a screenshot has put around its art. The picture keeps its size."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from rondelle.symbols.pictures import background, images, whole_pictures
from rondelle.symbols.pictures.clutter import bars, chequerboard, credit_lines
from rondelle.symbols.pictures.clutter.bars import Pixels
from rondelle.symbols.pictures.decode.raster import Decoded

PALE_FROM, PURE_WHITE_FROM = 200, 246  # of 255
RULED_FROM = 0.87  # the opaque share of a row or column that may be a frame or a bar
MOST_TOUCHING = 0.15  # of a bar's length
WHITE = (255, 255, 255)


class Cleared(NamedTuple):
    image: Image.Image
    kept: Pixels
    had_small_print: bool


def remove_clutter(decoded: Decoded) -> Cleared | None:
    """None if there is nothing to clear, or what lies inside is not art on a background."""
    image, whole = decoded.image, (0, 0, *decoded.image.size)
    if not _may_be_cluttered(image):
        return None
    inside = bars.find_inside(images.on_white(image))
    if inside and (found := _cleared_within(decoded, inside.pixels, inside.has_words)):
        return found
    return _cleared_within(decoded, whole, True)


def _may_be_cluttered(image: Image.Image) -> bool:
    """At a glance, which spares most pictures the rest."""
    if not images.has_transparency(image):
        return bars.has_a_plain_edge(opaque := images.on_white(image)) or bool(chequerboard.greys_of(opaque))
    solid = np.asarray(image.getchannel("A")) > images.HALF_OPAQUE // 2
    rows = solid.view(np.uint8).sum(1, np.uint16)
    if rows.max() > RULED_FROM * image.width or solid[:: max(1, image.height // 64)].mean(0).max() > RULED_FROM:
        return True
    bands = np.flatnonzero(np.diff(rows > 0, prepend=False, append=False)).reshape(-1, 2)
    below = solid[bands[np.diff(bands).argmax(), 1] :] if len(bands) else solid
    return bool((below[:, 1:] > below[:, :-1]).sum(1).max(initial=0) >= credit_lines.FEWEST_STROKES)


def _off_a_board(image: Image.Image, lossy: bool) -> Image.Image | None:
    """The board may have a white margin."""
    if lifted := chequerboard.lifted(image, lossy):
        return lifted
    if images.corners_of(image).min() < PURE_WHITE_FROM:
        return None
    box = image.convert("L").point(lambda level: 255 * (level < PURE_WHITE_FROM)).getbbox()
    if not box or not (lifted := chequerboard.lifted(image.crop(box), lossy)):
        return None
    return lifted.crop((-box[0], -box[1], image.width - box[0], image.height - box[1]))


def _runs_into_a_bar(inner: Image.Image, ground: tuple[int, ...], box: Pixels, size: tuple[int, int]) -> bool:
    """Then that is more likely a line of its own: the outline of trimmed art, or the box of a diagram."""
    pixels = np.asarray(inner)
    sides = pixels[:, 0], pixels[0], pixels[:, -1], pixels[-1]
    touching = [
        (abs(side - np.array(ground)).max(1) > whole_pictures.INK_FROM).mean() * (edge != outer)
        for side, edge, outer in zip(sides, box, (0, 0, *size))
    ]
    return bool(max(touching) > MOST_TOUCHING or (touching[0] and touching[2]) or (touching[1] and touching[3]))


def _cleared_within(decoded: Decoded, box: Pixels, has_words: bool) -> Cleared | None:
    """Without words to go by, only art that floats on white counts, since a flag has blank bars too."""
    image = decoded.image
    is_whole = box == (0, 0, *image.size)
    inner = image if is_whole else image.crop(box)
    ground: tuple[int, ...] = ()  # none, if it is transparent
    lifted = None if images.has_transparency(inner) else _off_a_board(images.on_white(inner), decoded.lossy)
    if lifted:
        inner = lifted
    elif not images.has_transparency(inner):
        inner = images.on_white(inner)
        if not (ground := background.flat_colour(inner)) or not (has_words or min(ground) > PALE_FROM):
            return None
    if not has_words and _runs_into_a_bar(images.on_white(inner), ground or WHITE, box, image.size):
        return None
    rows = credit_lines.rows_of_art(
        images.on_white(inner), ground or WHITE, bool(ground) and bars.is_phone_shaped(image)
    )
    if is_whole and not (lifted or rows):
        return None
    top, bottom = rows or (0, inner.height)
    art = inner.crop((0, top, inner.width, bottom))
    if images.is_one_colour(art) or (
        not is_whole and not lifted and whole_pictures.reason_to_keep_whole(images.on_white(art), ground or WHITE)
    ):
        return None
    kept = box[0], box[1] + top, box[2], box[1] + bottom
    result = Image.new(art.mode, image.size, ground or 0)
    result.paste(art, kept[:2])
    return Cleared(result, kept, bottom < inner.height or (has_words and box[3] < image.height))
