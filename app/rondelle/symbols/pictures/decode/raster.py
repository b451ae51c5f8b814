"""Decode any raster file to upright 8-bit sRGB pixels, and encode pixels as files that carry no metadata."""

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
from rondelle.symbols.pictures import colour_runs
from rondelle.symbols.pictures.decode import colour_spaces, psd
from rondelle.symbols.pictures.images import VISIBLE_FROM, ensure_mode, fit_within, has_clear_corners, is_one_colour

# Pillow may use only these decoders. Some of its others start programs, such as Ghostscript for EPS.
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "ICO", "PSD", "HEIF", "AVIF")
HEAD_BYTES = 64  # are enough to tell the format
MOST_PIXELS = 260_000_000
KEPT_SIDE = 2048  # pixels on a picture's longer side: enough to crop into later
DRAFT_SIDE = 0.9 * KEPT_SIDE  # a JPEG is decoded at a half, a quarter or an eighth, if that leaves this many pixels
MOST_FRAMES_TRIED = 30  # of an animation, to find one that is not blank
JPEG_QUALITY = 90
PNG_COMPRESSION = 2  # from 0 to 9; more takes far longer and saves little

# A lossless picture is a photo if it is this large, nearly every pixel differs from the next, and it has many colours.
SMALLEST_PHOTO_SIDE = 400  # pixels
PHOTO_CHANGING_SHARE = 0.85
FEWEST_PHOTO_COLOURS = 4000
PHOTO_SAMPLE_SIDE = 200  # pixels; the last two are measured on a sample of this size

# A PNG is a signature and a run of chunks. Each has a length, a type, its data and a checksum.
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_CHUNK_OVERHEAD = 12
_PNG_SIZE_AND_DEPTH = slice(16, 25)  # in the first chunk
_PNG_CHUNKS_WITHOUT_METADATA = {b"IHDR", b"IDAT", b"IEND", b"pHYs", b"sRGB", b"bKGD"}
_WEBP_HEADER_BYTES = 4096  # within which a lossless WebP has its VP8L chunk

Image.MAX_IMAGE_PIXELS = MOST_PIXELS


class Decoded(NamedTuple):
    """A picture's pixels, and whether its file had been compressed with loss."""

    image: Image.Image  # RGB, or RGBA if anything shows through
    lossy: bool


def format_of(content: bytes) -> str | None:
    """Return the allowed format whose decoder recognises a file, if there is one. The file's first bytes are enough."""
    head = content[:HEAD_BYTES]
    if b"\0" not in head:  # so it is text, though it may begin like a picture: a list of cars with "BMW"
        return None
    for name in FORMATS:
        _load_decoder(name)
        _, recognises = Image.OPEN[name]
        if recognises and recognises(head) is True:  # it returns a text if Pillow was built without the format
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
    """Return a file's picture, no larger than `KEPT_SIDE`. Raise with the cause if it cannot be read."""
    format_name = format_of(content)
    if format_name is None:
        raise RondelleError("It is not a picture of a kind that can be read.", "Save it as PNG or JPEG.")
    # These two share a container, and some files do not say at their start which they are.
    decoders = ["AVIF", "HEIF"] if format_name == "HEIF" else [format_name]
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            if format_name == "PSD":
                image = _load_psd(content)
            else:
                image = _first_frame_with_content(Image.open(io.BytesIO(content), formats=decoders), content)
    except Exception as error:  # decoders raise all sorts
        raise _explain_failure(error, format_name) from error
    return Decoded(image, _is_lossy(format_name, content))


def _explain_failure(error: Exception, format_name: str) -> RondelleError:
    """Return the error to show for a decoder's exception."""
    if isinstance(error, Image.DecompressionBombError | Image.DecompressionBombWarning | MemoryError):
        return RondelleError(
            "It is over the limit of {limit} megapixels.", "Save a smaller copy.", limit=MOST_PIXELS // 10**6
        )
    if format_name == "PSD":
        return RondelleError("This kind of Photoshop file cannot be read.", "Export it as PNG.")
    if "trunc" in str(error).lower():
        return RondelleError("The {format} file is cut short.", "Copy or save it again.", format=format_name)
    return RondelleError("The {format} file is damaged.", "Copy or save it again.", format=format_name)


def _is_lossy(format_name: str, content: bytes) -> bool:
    if format_name == "WEBP":
        return b"VP8L" not in content[:_WEBP_HEADER_BYTES]
    return format_name in ("JPEG", "HEIF", "AVIF")


def _load_psd(content: bytes) -> Image.Image:
    """Return the flattened picture of a Photoshop file."""
    colours, opacity = psd.open_flattened(content)
    if not opacity:
        return _load_frame(colours, content)
    image = colour_spaces.convert_to_srgb(
        _convert_to_eight_bits(colours, content), colours.info.get("icc_profile"), None
    )
    image = image.convert("RGBA")
    image.putalpha(opacity)
    image.info = {}
    return _load_frame(image, content)


def _first_frame_with_content(opened: Image.Image, content: bytes) -> Image.Image:
    """Return the picture. An animation may begin with blank frames, which are passed over."""
    image = _load_frame(opened, content)
    frame_count = getattr(opened, "n_frames", 1)
    for frame in range(1, min(frame_count, MOST_FRAMES_TRIED)):
        if not is_one_colour(image):
            break
        opened.seek(frame)
        image = _load_frame(opened, content)
    return image


def _load_frame(opened: Image.Image, content: bytes) -> Image.Image:
    """Return the current frame: small enough to keep, upright, in sRGB, and without metadata."""
    reduction = max(opened.size) / DRAFT_SIDE
    if reduction > 1:
        opened.draft(None, (max(1, int(opened.width / reduction)), max(1, int(opened.height / reduction))))
    opened.load()
    profile = opened.info.get("icc_profile")

    image = _convert_to_eight_bits(opened, content)
    image = _shrink_to_kept_size(image)
    image = turn_upright(image, opened)
    image = colour_spaces.convert_to_srgb(image, profile, colour_spaces.read_code_points(opened, content))
    if image.mode == "RGBA" and _is_opaque(image):
        image = image.convert("RGB")
    image.info = {}
    return image


def _shrink_to_kept_size(image: Image.Image) -> Image.Image:
    if max(image.size) <= KEPT_SIDE:
        return image
    if image.mode == "RGBA":  # wide empty margins must not cost sharpness
        visible = image.getchannel("A").point(lambda alpha: 255 * (alpha > VISIBLE_FROM))
        image = image.crop(visible.getbbox())
    return fit_within(image, KEPT_SIDE)


def turn_upright(image: Image.Image, opened: Image.Image) -> Image.Image:
    """Turn an image as the EXIF tag of the file that it came from says. A damaged tag is ignored."""
    with suppress(Exception):
        orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
        if orientation != 1:
            image.getexif()[ExifTags.Base.Orientation] = orientation
            return ImageOps.exif_transpose(image)
    return image


def _is_opaque(image: Image.Image) -> bool:
    if has_clear_corners(image):  # a quick answer for most clip art
        return False
    lowest_alpha, _ = image.getchannel("A").getextrema()
    return lowest_alpha == 255


def _convert_to_eight_bits(image: Image.Image, content: bytes) -> Image.Image:
    """Return the image in mode L, RGB, RGBA or CMYK."""
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        return _convert_deep_grey(image)
    has_colour_key = image.mode in ("L", "RGB") and image.info.get("transparency") is not None
    if has_colour_key and image.format == "PNG":
        depth = content[_PNG_SIZE_AND_DEPTH][-1]
        if depth != 8:
            return _apply_png_colour_key(image, content, depth)
    if image.has_transparency_data:
        return ensure_mode(image, "RGBA")
    if image.mode in ("L", "CMYK"):  # a colour profile may apply to these as they are
        return image
    return ensure_mode(image, "RGB")


def _convert_deep_grey(image: Image.Image) -> Image.Image:
    """Scale 16-bit or floating-point greys to 8 bits. Pillow would only clip them."""
    values = np.asarray(image)
    white = 65535
    if image.mode == "F":
        white = values.max() if values.max() > 1 else 1
    levels = np.nan_to_num(values * np.float32(255 / white)).clip(0, 255)
    grey = Image.fromarray((levels + 0.5).astype(np.uint8))
    transparent_value = image.info.get("transparency")
    if transparent_value is None:
        return grey
    return Image.merge("RGBA", [grey, grey, grey, _as_alpha(values != transparent_value)])


def _apply_png_colour_key(image: Image.Image, content: bytes, depth: int) -> Image.Image:
    """Make a PNG's one transparent colour clear. Pillow brings the pixels to 8 bits, but not that colour."""
    key_offset = content.index(b"tRNS") + len(b"tRNS")
    stored_key = np.frombuffer(content, ">u2", count=len(image.mode), offset=key_offset).astype(int)
    if depth == 16:
        key = stored_key >> 8
    else:
        key = stored_key * 255 // (2**depth - 1)
    result = image.convert("RGB")
    differs_from_key = (np.asarray(result) != key).any(axis=2)
    result.putalpha(_as_alpha(differs_from_key))
    return result


def _as_alpha(is_opaque: np.ndarray) -> Image.Image:
    return Image.fromarray(is_opaque.astype(np.uint8) * 255)


def clean_copy(content: bytes, decoded: Decoded) -> tuple[bytes, RasterFormat]:
    """Return the picture as a PNG or JPEG file with nothing in it but its pixels, and say which it is."""
    image = decoded.image
    if _is_plain_png(content, image.size):
        return content, "PNG"
    if image.mode == "RGB" and is_photographic(decoded):
        return encode(image, "JPEG"), "JPEG"
    return encode(image, "PNG"), "PNG"


def _is_plain_png(content: bytes, size: tuple[int, int]) -> bool:
    """Return whether a file is an 8-bit PNG of this size without metadata, which need not be encoded again."""
    if not content.startswith(_PNG_SIGNATURE) or content[_PNG_SIZE_AND_DEPTH] != struct.pack(">IIB", *size, 8):
        return False
    position = len(_PNG_SIGNATURE)
    while position + _PNG_CHUNK_OVERHEAD <= len(content):
        length, chunk_type = struct.unpack_from(">I4s", content, position)
        if chunk_type not in _PNG_CHUNKS_WITHOUT_METADATA:
            return False
        position += length + _PNG_CHUNK_OVERHEAD
    return position == len(content)


def is_photographic(decoded: Decoded) -> bool:
    """Return whether JPEG suits a picture. Flat art is to stay lossless."""
    if decoded.lossy:
        return True
    if max(decoded.image.size) <= SMALLEST_PHOTO_SIDE:
        return False
    small = decoded.image.resize((PHOTO_SAMPLE_SIDE, PHOTO_SAMPLE_SIDE), Image.Resampling.NEAREST)
    sample = np.asarray(small.convert("RGBA"))
    colours = sample.view(np.uint32)[..., 0]  # one number for each pixel
    is_visible = sample[:, 1:, 3] > 0
    differs_from_left = (colours[:, 1:] != colours[:, :-1]) & is_visible
    if differs_from_left.sum() <= PHOTO_CHANGING_SHARE * is_visible.sum():
        return False
    return len(np.unique(colours)) > FEWEST_PHOTO_COLOURS


def encode(image: Image.Image, format_name: str) -> bytes:
    """Return an image as a "PNG" or "JPEG" file without a colour profile."""
    file = io.BytesIO()
    image.save(file, format_name, quality=JPEG_QUALITY, compress_level=PNG_COMPRESSION, icc_profile=None)
    return file.getvalue()


def as_art(decoded: Decoded) -> Raster:
    """Return a picture as it is stored for printing: a PNG, or for a photo a JPEG with any transparency as a mask."""
    image = decoded.image
    if not is_photographic(decoded):
        return Raster(Blob(encode(image, "PNG")), "PNG", None, image.width, colour_runs.encode(image))
    mask = None
    if image.mode == "RGBA":
        mask = Blob(encode(image.getchannel("A"), "PNG"))
    return Raster(Blob(encode(image.convert("RGB"), "JPEG")), "JPEG", mask, image.width)


def pixels_of(art: Raster) -> Image.Image:
    """Return stored art as an RGBA image. This undoes `as_art`."""
    opened = Image.open(io.BytesIO(art.image.read()), formats=["PNG", "JPEG"])
    image = ensure_mode(opened, "RGBA")
    if art.mask:
        mask = Image.open(io.BytesIO(art.mask.read()), formats=["PNG"])
        image.putalpha(mask.convert("L").resize(image.size))
    return image
