"""Make a photo's sketch: a small, quick likeness that its tile shows while the photo is being read."""

import io
import warnings
from contextlib import suppress

import numpy as np
from PIL import ExifTags, Image

from rondelle.symbols.pictures import images
from rondelle.symbols.pictures.decode import colour_spaces, raster
from rondelle.symbols.pictures.outlines import frame

SIDE = 160  # pixels
MOST_DECODED_PIXELS = 4_000_000  # more would take nearly as long as reading the photo

# A JPEG's thumbnail is checked against the top of its photo, which the first part of the file holds.
CHECKED_SHARE_OF_HEIGHT = 0.08
CHECKED_SHARE_OF_FILE = 0.2
CHECKED_CELLS = (16, 2)  # across and down
SAME_COLOUR_WITHIN = 14  # levels of 255, in every cell
SAME_SHAPE_WITHIN = 0.02  # of the width over the height

_THUMBNAIL_OFFSET = 0x0201
_THUMBNAIL_LENGTH = 0x0202
_EXIF_PREFIX = b"Exif\0\0"
_END_OF_JPEG = b"\xff\xd9"


def sketch_of(content: bytes) -> Image.Image | None:
    """Return a JPEG or a HEIF in the frame that it is likely to get, or None if that cannot be done quickly."""
    # What is wrong with a file is told when it is read.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        format_name = raster.format_of(content)
        if format_name in ("JPEG", "HEIF"):
            small = _decode_small(content, format_name)
            return frame.sketch(small, SIDE) if small else None
    return None


def _decode_small(content: bytes, format_name: str) -> Image.Image | None:
    """Return the picture upright and in sRGB, if its file can give a small copy."""
    opened = _open_heif(content) if format_name == "HEIF" else _open_jpeg(content)
    if opened.width * opened.height > MOST_DECODED_PIXELS:
        return None
    small = _true_thumbnail(opened, content) or opened
    small = small.reduce(max(1, min(small.size) // SIDE))
    small = raster.turn_upright(small, opened)
    codes = colour_spaces.read_code_points(opened, content)
    return images.on_white(colour_spaces.convert_to_srgb(small, opened.info.get("icc_profile"), codes))


def _open_jpeg(content: bytes) -> Image.Image:
    """Open a JPEG so that it will be decoded at as little as an eighth of its size."""
    opened = Image.open(io.BytesIO(content), formats=["JPEG"])
    opened.draft(None, (SIDE, SIDE))
    return opened


def _open_heif(content: bytes) -> Image.Image:
    """Open a HEIF so that its thumbnail will be decoded, if pillow-heif finds one that is a scaled copy."""
    from pillow_heif import options

    options.THUMBNAILS = True
    try:
        opened = Image.open(io.BytesIO(content), formats=["HEIF"])
        opened.draft(None, (SIDE // 2, SIDE // 2))
    finally:
        options.THUMBNAILS = False  # or reading the photo could take a large thumbnail for it
    return opened


def _true_thumbnail(opened: Image.Image, content: bytes) -> Image.Image | None:
    """Return a JPEG's EXIF thumbnail, unless it has bars, or an editor has changed the photo and left it as it was."""
    with suppress(Exception):  # it has none, or a damaged one
        tags = opened.getexif().get_ifd(ExifTags.IFD.IFD1)
        start = tags[_THUMBNAIL_OFFSET]
        stored = opened.info["exif"].removeprefix(_EXIF_PREFIX)[start : start + tags[_THUMBNAIL_LENGTH]]
        thumbnail = _open_jpeg(stored)
        if abs(thumbnail.width / thumbnail.height * opened.height / opened.width - 1) > SAME_SHAPE_WITHIN:
            return None
        first_part = _open_jpeg(content[: int(CHECKED_SHARE_OF_FILE * len(content))] + _END_OF_JPEG)
        if abs(_colours_at_top(thumbnail) - _colours_at_top(first_part)).max() <= SAME_COLOUR_WITHIN:
            return thumbnail
    return None


def _colours_at_top(image: Image.Image) -> np.ndarray:
    top = (0, 0, image.width, CHECKED_SHARE_OF_HEIGHT * image.height)
    return np.asarray(image.resize(CHECKED_CELLS, Image.Resampling.BOX, top).convert("RGB"), np.int16)
