"""Convert a picture to sRGB: by its ICC profile, or by the code points that HEIC and AVIF may have in its place.

Code points (ITU-T H.273) are two numbers. One names the primaries, and the other the transfer function, which turns a
stored level into an amount of light.
"""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from PIL import Image

PAPER_WHITE_NITS = 203  # the brightness of white paper in a picture of high dynamic range (ITU-R BT.2408)
HIGHLIGHTS_FROM = 0.7  # of paper white; above this, such a picture's light is compressed to fit
ROWS_AT_ONCE = 256  # so that a large picture is never held whole as floats
LIGHT_STEPS = 4096  # in the table from light back to sRGB levels
PROFILE_HEADER_BYTES = 1024  # within which a profile gives its name
AVIF_HEADER_BYTES = 65536  # within which an AVIF file gives its code points

_SRGB_PRIMARIES = 1
# The chromaticities (x, y) of red, green and blue, by code point.
_PRIMARIES = {
    _SRGB_PRIMARIES: ((0.640, 0.330), (0.300, 0.600), (0.150, 0.060)),
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),  # BT.2020
    11: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),  # DCI-P3
    12: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),  # Display P3
}
_D65_WHITE = (0.3127, 0.3290)


class CodePoints(NamedTuple):
    """The numbers by which a file names its colour space."""

    primaries: int
    transfer: int


def read_code_points(opened: Image.Image, content: bytes) -> CodePoints | None:
    """Return the code points of a HEIC or AVIF file, if it has them."""
    tag = opened.info.get("nclx_profile")
    if tag:
        return CodePoints(tag["color_primaries"], tag["transfer_characteristics"])
    if opened.format != "AVIF":
        return None
    box = re.search(rb"(?s)colrnclx\0(.)\0(.)", content[:AVIF_HEADER_BYTES])  # Pillow does not report them
    return CodePoints(ord(box[1]), ord(box[2])) if box else None


def convert_to_srgb(image: Image.Image, profile: bytes | None, codes: CodePoints | None) -> Image.Image:
    """Return the image in sRGB, in mode RGB; or RGBA if it was. A profile goes before code points."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile and b"sRGB" not in profile[:PROFILE_HEADER_BYTES]:
        image = _apply_profile(image, profile, mode)
    if image.mode != mode:
        image = image.convert(mode)
    if profile or not codes:
        return image
    primaries = codes.primaries if codes.primaries in _PRIMARIES else _SRGB_PRIMARIES
    if primaries == _SRGB_PRIMARIES and codes.transfer not in _TRANSFER_FUNCTIONS:
        return image
    return _apply_code_points(image, primaries, codes.transfer)


def _apply_profile(image: Image.Image, profile: bytes, mode: str) -> Image.Image:
    """Convert by an ICC profile. If that is damaged or does not fit the image, return the image as it is."""
    from PIL import ImageCms

    with suppress(ImageCms.PyCMSError, OSError, ValueError):
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        target = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, source, target, outputMode=mode) or image
    return image


def _apply_code_points(image: Image.Image, primaries: int, transfer: int) -> Image.Image:
    """Turn levels into light, mix that from sRGB's primaries, and turn it into sRGB levels. Both ends are tables."""
    levels = np.arange(256) / 255
    to_light = _TRANSFER_FUNCTIONS.get(transfer, _srgb_to_light)
    light_by_level = to_light(levels).astype(np.float32)
    to_srgb_primaries = (np.linalg.inv(_rgb_to_xyz(_SRGB_PRIMARIES)) @ _rgb_to_xyz(primaries)).T.astype(np.float32)
    light_steps = np.arange(LIGHT_STEPS + 1) / LIGHT_STEPS
    level_by_step = (255 * np.interp(light_steps, _srgb_to_light(levels), levels)).round()

    pixels = np.array(image)
    for top in range(0, len(pixels), ROWS_AT_ONCE):
        strip = pixels[top : top + ROWS_AT_ONCE, :, :3]
        light = (light_by_level[strip] @ to_srgb_primaries).clip(0, 1)
        steps = (light * LIGHT_STEPS + 0.5).astype(np.int16)
        strip[:] = level_by_step[steps]
    return Image.fromarray(pixels)


def _rgb_to_xyz(primaries: int) -> np.ndarray:
    """Return the matrix from linear RGB with these primaries to CIE XYZ, scaled so that (1, 1, 1) is white."""
    colours = np.transpose([_chromaticity_to_xyz(x, y) for x, y in _PRIMARIES[primaries]])
    white = _chromaticity_to_xyz(*_D65_WHITE)
    return colours * np.linalg.solve(colours, white)


def _chromaticity_to_xyz(x: float, y: float) -> tuple[float, float, float]:
    return x / y, 1, (1 - x - y) / y


def _srgb_to_light(level: np.ndarray) -> np.ndarray:
    """Apply sRGB's transfer function. Screens show the other ordinary ones by this curve too."""
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def _pq_to_light(level: np.ndarray) -> np.ndarray:
    """Apply the perceptual quantiser of ITU-R BT.2100, whose constants these are."""
    power = level ** (1 / 78.84375)
    nits = 10_000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578)
    return _compress_highlights(nits / PAPER_WHITE_NITS)


def _hlg_to_light(level: np.ndarray) -> np.ndarray:
    """Apply the hybrid log-gamma of ITU-R BT.2100, for a screen of 1000 nits."""
    scene = np.where(level <= 0.5, level**2 / 3, (np.exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    nits = 1000 * scene**1.2
    return _compress_highlights(nits / PAPER_WHITE_NITS)


def _compress_highlights(light: np.ndarray) -> np.ndarray:
    """Bend light above `HIGHLIGHTS_FROM` smoothly towards 1, since paper cannot be brighter than white."""
    headroom = 1 - HIGHLIGHTS_FROM
    compressed = HIGHLIGHTS_FROM + headroom * np.tanh((light - HIGHLIGHTS_FROM) / headroom)
    return np.where(light < HIGHLIGHTS_FROM, light, compressed)


# Those that differ from sRGB's, by code point.
_TRANSFER_FUNCTIONS: dict[int, Callable[[np.ndarray], np.ndarray]] = {
    8: np.asarray,  # linear
    16: _pq_to_light,
    18: _hlg_to_light,
}
