"""Any picture file to upright 8-bit sRGB pixels, and back to bytes that carry no metadata."""

import io
import struct
import warnings
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.symbols.art import Raster, RasterFormat
from rondelle.symbols.pictures.decode import colour_spaces
from rondelle.symbols.pictures.images import VISIBLE_FROM, ensure_mode, fit_within, has_clear_corners, is_one_colour

MOST_PIXELS = 260_000_000
KEPT_SIDE = 2048  # of a source: enough to crop into later
JPEG_QUALITY = 90
MOST_FRAMES_TRIED = 30
# A lossless picture is a photo if it is this large, nearly every pixel differs from the next, and it has many colours.
SMALLEST_PHOTO_SIDE = 400
PHOTO_CHANGING_SHARE = 0.85
FEWEST_PHOTO_COLOURS = 4000

# Pillow may use only these decoders. Some of its others start programs, such as Ghostscript for EPS.
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "ICO", "PSD", "HEIF", "AVIF")

_HARMLESS_CHUNKS = {b"IHDR", b"IDAT", b"IEND", b"pHYs", b"sRGB", b"bKGD"}

Image.MAX_IMAGE_PIXELS = MOST_PIXELS


class Decoded(NamedTuple):
    image: Image.Image  # RGB, or RGBA if anything shows through
    lossy: bool


def format_of(head: bytes) -> str | None:
    """Return the allowed format whose decoder recognises a file by its first 64 bytes or more, if there is one."""
    if b"\0" not in head:  # so it is text, though it may begin like a picture: a list of cars with "BMW"
        return None
    for name in FORMATS:
        _load_decoder(name)
        _, recognises = Image.OPEN[name]
        if recognises and recognises(head) is True:
            return name
    return None


def _load_decoder(name: str) -> None:
    """Make sure that Pillow has the decoder for a format. The rarer ones are loaded only when they are needed."""
    Image.preinit()
    if name in Image.OPEN:
        return
    Image.init()
    if name == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False)


def decode(content: bytes) -> Decoded:
    kind = format_of(content[:64])
    if kind is None:
        raise RondelleError("It is not a picture of a kind that can be read.", "Save it as PNG or JPEG.")
    # These two share a container, and some files do not say at their start which they are.
    formats = ["AVIF", "HEIF"] if kind == "HEIF" else [kind]
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            opened = Image.open(io.BytesIO(content), formats=formats)
            image = _pixels(opened, content)
            frames = 1 if kind == "PSD" else getattr(opened, "n_frames", 1)  # a PSD's are its layers
            for frame in range(1, min(frames, MOST_FRAMES_TRIED)):
                if not is_one_colour(image):  # an animation may begin with blank frames
                    break
                opened.seek(frame)
                image = _pixels(opened, content)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError) as error:
        raise RondelleError(
            "It is over the limit of {limit} megapixels.", "Save a smaller copy.", limit=MOST_PIXELS // 10**6
        ) from error
    except Exception as error:  # decoders raise all sorts
        if kind == "PSD":
            raise RondelleError("This kind of Photoshop file cannot be read.", "Export it as PNG.") from error
        if "trunc" in str(error).lower():
            raise RondelleError("The {format} file is cut short.", "Copy or save it again.", format=kind) from error
        raise RondelleError("The {format} file is damaged.", "Copy or save it again.", format=kind) from error
    lossy = kind in ("JPEG", "HEIF", "AVIF") or (kind == "WEBP" and b"VP8L" not in content[:4096])
    return Decoded(image, lossy)


def _pixels(opened: Image.Image, content: bytes) -> Image.Image:
    if (shrink := max(opened.size) / (0.9 * KEPT_SIDE)) > 1:
        opened.draft(None, (max(1, int(opened.width / shrink)), max(1, int(opened.height / shrink))))
    opened.load()
    profile = opened.info.get("icc_profile")
    image = _eight_bit(opened, content)
    if max(image.size) > KEPT_SIDE:
        if image.mode == "RGBA":  # wide empty margins must not cost sharpness
            image = image.crop(image.getchannel("A").point(lambda alpha: 255 * (alpha > VISIBLE_FROM)).getbbox())
        image = fit_within(image, KEPT_SIDE)
    with suppress(Exception):  # a damaged tag costs only the turn
        if (turn := opened.getexif().get(ExifTags.Base.Orientation, 1)) != 1:
            image.getexif()[ExifTags.Base.Orientation] = turn
            image = ImageOps.exif_transpose(image)
    image = colour_spaces.in_srgb(image, profile, colour_spaces.code_points(opened, content))
    if image.mode == "RGBA" and not has_clear_corners(image) and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    image.info = {}
    return image


def _eight_bit(image: Image.Image, content: bytes) -> Image.Image:
    """As L, RGB, RGBA or CMYK."""
    key = image.info.get("transparency")
    depth = content[24] if image.format == "PNG" else 8
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        values = np.asarray(image)
        top = values.max() if image.mode == "F" and values.max() > 1 else 1 if image.mode == "F" else 65535
        grey = Image.fromarray((np.nan_to_num(values * np.float32(255 / top)).clip(0, 255) + 0.5).astype(np.uint8))
        return grey if key is None else Image.merge("RGBA", [grey] * 3 + [_opaque_where(values != key)])
    if key is not None and image.mode in ("L", "RGB") and depth != 8:
        # Pillow widens or narrows the pixels to 8 bits, but not the colour that stands for transparency.
        start = content.index(b"tRNS") + 4
        raw = np.frombuffer(content, ">u2", len(image.mode), start).astype(int)
        key = raw >> 8 if depth == 16 else raw * 255 // (2**depth - 1)
        colours = image.convert("RGB")
        colours.putalpha(_opaque_where((np.asarray(colours) != key).any(2)))
        return colours
    mode = "RGBA" if image.has_transparency_data else image.mode if image.mode in ("L", "CMYK") else "RGB"
    return ensure_mode(image, mode)


def _opaque_where(mask: np.ndarray) -> Image.Image:
    return Image.fromarray(mask.astype(np.uint8) * 255)


def clean_copy(content: bytes, decoded: Decoded) -> tuple[bytes, RasterFormat]:
    """The picture as PNG or JPEG, with nothing in it but its pixels."""
    image = decoded.image
    if content.startswith(b"\x89PNG") and content[16:25] == struct.pack(">IIB", *image.size, 8):
        position = 8
        while content[position + 4 : position + 8] in _HARMLESS_CHUNKS:
            position += 12 + int.from_bytes(content[position : position + 4])
        if position == len(content):
            return content, "PNG"
    format: RasterFormat = "JPEG" if image.mode == "RGB" and is_photographic(decoded) else "PNG"
    return encode(image, format), format


def is_photographic(decoded: Decoded) -> bool:
    """Whether JPEG suits it. Flat art stays lossless."""
    if decoded.lossy:
        return True
    sample = np.asarray(decoded.image.resize((200, 200), Image.Resampling.NEAREST).convert("RGBA"))
    words = sample.view(np.uint32)[..., 0]
    visible = sample[:, 1:, 3] > 0
    changing = (words[:, 1:] != words[:, :-1]) & visible
    return (
        max(decoded.image.size) > SMALLEST_PHOTO_SIDE
        and changing.sum() > PHOTO_CHANGING_SHARE * visible.sum()
        and len(np.unique(words)) > FEWEST_PHOTO_COLOURS
    )


def encode(image: Image.Image, kind: str) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, quality=JPEG_QUALITY, compress_level=2, icc_profile=None)
    return file.getvalue()


def as_art(decoded: Decoded) -> Raster:
    image = decoded.image
    if not is_photographic(decoded):
        return Raster(Blob(encode(image, "PNG")), "PNG", None, image.width)
    mask = Blob(encode(image.getchannel("A"), "PNG")) if image.mode == "RGBA" else None
    return Raster(Blob(encode(image.convert("RGB"), "JPEG")), "JPEG", mask, image.width)


def pixels_of(art: Raster) -> Image.Image:
    image = ensure_mode(Image.open(io.BytesIO(art.image.read()), formats=["PNG", "JPEG"]), "RGBA")
    if art.mask:
        image.putalpha(Image.open(io.BytesIO(art.mask.read()), formats=["PNG"]).convert("L").resize(image.size))
    return image
