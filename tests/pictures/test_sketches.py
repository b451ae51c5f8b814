"""A sketch shows the photo that will be read, or nothing."""

import io
import struct

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from rondelle.base.blobs import Blob
from rondelle.symbols import prepare
from rondelle.symbols.model import Original, Picture
from rondelle.symbols.pictures import images, sketches
from rondelle.symbols.pictures.decode import raster
from rondelle.symbols.treatment import Treatment
from support import pictures
from support.pictures import encoded

PHOTO = pictures.photo(3, (1280, 960))
THUMBNAIL = PHOTO.resize((160, 120))


def with_thumbnail(thumbnail, orientation=1):
    """The photo as a camera's JPEG. Its EXIF has a directory for the orientation, and one for the thumbnail."""
    stored = encoded(thumbnail, "JPEG")
    first = struct.pack("<H HHII I", 1, 0x0112, 3, 1, orientation, 26)
    second = struct.pack("<H HHII HHII I", 2, 0x0201, 4, 1, 56, 0x0202, 4, 1, len(stored), 0)
    return encoded(PHOTO, "JPEG", exif=b"Exif\0\0II*\0\x08\0\0\0" + first + second + stored)


def distance(one, other):
    """The mean difference between two framed pictures, in levels."""
    one, other = (
        np.asarray(images.on_white(each).resize((12, 12), Image.Resampling.BOX), int) for each in (one, other)
    )
    return abs(one - other).mean()


def as_read(content):
    picture = Picture(Original(Blob(content), "JPEG"), Treatment("subject", enhance=False))
    return raster.pixels_of(prepare.picture_form(picture).main_art)


@pytest.mark.parametrize("orientation", [1, 3, 6])
def test_a_sketch_is_upright_and_framed_as_its_photo_will_be(orientation):
    for content in (with_thumbnail(THUMBNAIL, orientation), with_thumbnail(ImageOps.invert(THUMBNAIL), orientation)):
        assert distance(sketches.sketch_of(content), as_read(content)) < 6


def test_a_true_thumbnail_spares_decoding_the_photo():
    content = with_thumbnail(THUMBNAIL)
    assert distance(sketches.sketch_of(content[: len(content) * 3 // 4]), as_read(content)) < 6


@pytest.mark.parametrize(
    "thumbnail",
    [
        THUMBNAIL.rotate(180),
        THUMBNAIL.convert("L"),
        pictures.photo(4, (160, 120)),
        ImageOps.pad(THUMBNAIL, (160, 160)),
        THUMBNAIL.resize((160, 160)),
    ],
    ids=["turned", "grey", "another", "with bars", "stretched"],
)
def test_a_thumbnail_that_is_not_like_its_photo_is_passed_over(thumbnail):
    without = sketches.sketch_of(encoded(PHOTO, "JPEG"))
    assert sketches.sketch_of(with_thumbnail(thumbnail)).tobytes() == without.tobytes()


def test_a_heif_is_sketched_only_from_its_thumbnail(monkeypatch):
    monkeypatch.setattr(sketches, "MOST_DECODED_PIXELS", 200 * 200)
    contents = []
    for thumbnails in ([160], []):
        file = io.BytesIO()
        pillow_heif.from_pillow(PHOTO.reduce(4)).save(file, thumbnails=thumbnails, enc_params={"preset": "ultrafast"})
        contents.append(file.getvalue())
    assert sketches.sketch_of(contents[1]) is None
    if "draft" in vars(pillow_heif.as_plugin._LibHeifImageFile):  # older releases cannot decode a thumbnail
        assert distance(sketches.sketch_of(contents[0]), as_read(contents[0])) < 6
    assert not pillow_heif.options.THUMBNAILS


def test_a_damaged_file_has_no_sketch():
    assert sketches.sketch_of(encoded(PHOTO, "JPEG")[:5000]) is None


def test_a_waiting_photo_prints_as_its_frame_would():
    original = Original(Blob(encoded(PHOTO, "JPEG")), "JPEG")
    waiting = prepare.picture_form(Picture(original, Treatment("subject", border="#ff0000")))
    placed = prepare.picture_form(Picture(original, Treatment("circle", crop=waiting.crop, border="#ff0000")))
    assert waiting.photo == "waiting" and placed.photo != "waiting"
    assert waiting.main_art.width >= placed.main_art.width - 1
    assert distance(raster.pixels_of(waiting.main_art), raster.pixels_of(placed.main_art)) < 1
    assert waiting.parts[0].box.width == pytest.approx(placed.parts[0].box.width, rel=0.01)
