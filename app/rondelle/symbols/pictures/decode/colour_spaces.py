"""To sRGB, from a colour profile or from the code points (ITU-T H.273) that HEIC and AVIF may have in its place."""

import io
import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from PIL import Image

# The x and y of red, green and blue, by code point. White is D65.
_PRIMARIES = {
    1: ((0.640, 0.330), (0.300, 0.600), (0.150, 0.060)),
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),
    11: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),
    12: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),
}
_WHITE = (0.3127, 0.3290)
_SRGB, _LINEAR, _PQ, _HLG = 1, 8, 16, 18
PAPER_WHITE_NITS = 203  # in a picture of high dynamic range (ITU-R BT.2408)
SHOULDER = 0.7  # above this, such a picture's highlights are pressed together
ROWS_AT_ONCE = 256
STEPS = 4096


def in_srgb(image: Image.Image, profile: bytes | None, codes: tuple[int, int] | None) -> Image.Image:
    """As RGB, or RGBA if it was. `codes` are those of its primaries and its transfer."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile and b"sRGB" not in profile[:1024]:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError, ValueError):
            source, target = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, target, outputMode=mode) or image
    image = image if image.mode == mode else image.convert(mode)
    if profile or not codes:
        return image
    primaries, transfer = codes[0] if codes[0] in _PRIMARIES else _SRGB, codes[1]
    return _converted(image, primaries, transfer) if primaries != _SRGB or transfer in _TRANSFERS else image


def code_points(opened: Image.Image, content: bytes) -> tuple[int, int] | None:
    if tag := opened.info.get("nclx_profile"):
        return tag["color_primaries"], tag["transfer_characteristics"]
    if opened.format == "AVIF" and (box := re.search(rb"(?s)colrnclx\0(.)\0(.)", content[:65536])):
        return box[1][0], box[2][0]
    return None


def _converted(image: Image.Image, primaries: int, transfer: int) -> Image.Image:
    light = _TRANSFERS.get(transfer, _from_srgb)(np.arange(256) / 255).astype(np.float32)
    mixing = (np.linalg.inv(_to_xyz(_SRGB)) @ _to_xyz(primaries)).T.astype(np.float32)
    levels = (
        255 * np.interp(np.arange(STEPS + 1) / STEPS, _from_srgb(np.arange(256) / 255), np.arange(256) / 255)
    ).round()
    pixels = np.array(image)
    for top in range(0, len(pixels), ROWS_AT_ONCE):
        strip = pixels[top : top + ROWS_AT_ONCE, :, :3]
        strip[:] = levels[((light[strip] @ mixing).clip(0, 1) * STEPS + 0.5).astype(np.int16)]
    return Image.fromarray(pixels)


def _to_xyz(primaries: int) -> np.ndarray:
    *colours, white = ((x / y, 1, (1 - x - y) / y) for x, y in (*_PRIMARIES[primaries], _WHITE))
    return np.transpose(colours) * np.linalg.solve(np.transpose(colours), white)


def _from_srgb(level: np.ndarray) -> np.ndarray:
    """Screens show the other ordinary transfers by this curve too."""
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def _from_pq(level: np.ndarray) -> np.ndarray:
    power = level ** (1 / 78.84375)
    nits = 10_000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578)
    return _pressed(nits / PAPER_WHITE_NITS)


def _from_hlg(level: np.ndarray) -> np.ndarray:
    scene = np.where(level <= 0.5, level**2 / 3, (np.exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return _pressed(1000 * scene**1.2 / PAPER_WHITE_NITS)


def _pressed(light: np.ndarray) -> np.ndarray:
    return np.where(light < SHOULDER, light, SHOULDER + (1 - SHOULDER) * np.tanh((light - SHOULDER) / (1 - SHOULDER)))


_TRANSFERS: dict[int, Callable[[np.ndarray], np.ndarray]] = {_LINEAR: np.asarray, _PQ: _from_pq, _HLG: _from_hlg}
