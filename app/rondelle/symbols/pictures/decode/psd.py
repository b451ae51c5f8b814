"""Read the flattened picture of a Photoshop file, and tell its transparency from its other extra channels.

Pillow takes an RGB file's fourth channel for transparency, even if it is a saved selection or a spot colour, and
misreads a compressed file that has any other extra channels. So it is given only the channels that are wanted.
"""

import io
import struct
from typing import NamedTuple

import numpy as np
from PIL import Image

_HEADER = struct.Struct(">12sHIIHH")  # signature and version, channels, height, width, depth, colour mode
_COLOUR_CHANNELS = {3: 3, 4: 4, 9: 3}  # of RGB, CMYK and Lab; the other modes have one
_GREY_MODE = 1
_RUN_LENGTH_ENCODED = 1
_ALPHA_IDENTIFIERS = 1053  # the resource that numbers the extra channels; transparency has the number 0
_MERGED_TRANSPARENCY_TAG = b"8BIMMtrn"
MATTE_WITHIN = 8  # levels of 255


class _Layout(NamedTuple):
    """Where the sections of a file begin."""

    layers: int
    pixels: int


def open_flattened(content: bytes) -> tuple[Image.Image, Image.Image | None]:
    """Return a Photoshop file's colours, and its opacity if it has any."""
    _, channel_count, _, _, _, mode = _HEADER.unpack_from(content)
    colour_count = _COLOUR_CHANNELS.get(mode, 1)
    if channel_count <= colour_count:
        return Image.open(io.BytesIO(content), formats=["PSD"]), None
    layout = _find_sections(content)
    colours = _open_channels(content, layout, range(colour_count), mode)

    resources = {number: data for number, _, data in getattr(colours, "resources", [])}
    identifiers = np.frombuffer(resources.get(_ALPHA_IDENTIFIERS, b""), ">u4").tolist()
    layer_count = _count_layers(content, layout)
    extra = colour_count
    if 0 in identifiers:
        extra = max(channel_count - len(identifiers) + identifiers.index(0), colour_count)
    opacity = _open_channels(content, layout, range(extra, extra + 1), _GREY_MODE)

    # A negative count of layers is the format's way of saying that the first extra channel is transparency.
    if layer_count < 0 or 0 in identifiers or content.find(_MERGED_TRANSPARENCY_TAG, *layout) >= 0:
        return colours, opacity
    is_unexplained = layer_count == 0 and not identifiers
    if is_unexplained and _hides_nothing(opacity, colours):
        return colours, opacity
    return colours, None


def _find_sections(content: bytes) -> _Layout:
    """Step over the palette, the resources and the layers, each of which begins with its length."""
    starts = [_HEADER.size]
    for _ in range(3):
        (length,) = struct.unpack_from(">I", content, starts[-1])
        starts.append(starts[-1] + 4 + length)
    return _Layout(layers=starts[2], pixels=starts[3])


def _count_layers(content: bytes, layout: _Layout) -> int:
    if layout.pixels - layout.layers < struct.calcsize(">IIh"):
        return 0
    _, list_length, count = struct.unpack_from(">IIh", content, layout.layers)
    return count if list_length else 0


def _open_channels(content: bytes, layout: _Layout, channels: range, mode: int) -> Image.Image:
    """Return these channels of the flattened picture, opened as a file of their own in this colour mode."""
    signature, channel_count, height, width, depth, _ = _HEADER.unpack_from(content)
    (compression,) = struct.unpack_from(">H", content, layout.pixels)
    start = layout.pixels + 2
    if compression == _RUN_LENGTH_ENCODED:  # the lengths of all the rows come first
        row_lengths = np.frombuffer(content, ">u2", channel_count * height, start).reshape(channel_count, height)
        table = row_lengths[channels.start : channels.stop].tobytes()
        lengths = row_lengths.sum(1).tolist()
        start += row_lengths.nbytes
    else:
        table = b""
        lengths = [height * width * depth // 8] * channel_count
    planes = content[start + sum(lengths[: channels.start]) : start + sum(lengths[: channels.stop])]

    header = _HEADER.pack(signature, len(channels), height, width, depth, mode)
    no_layers = bytes(4)
    parts = [header, content[_HEADER.size : layout.layers], no_layers, struct.pack(">H", compression), table, planes]
    return Image.open(io.BytesIO(b"".join(parts)), formats=["PSD"])


def _hides_nothing(opacity: Image.Image, colours: Image.Image) -> bool:
    """Return whether a channel would make some pixels clear, and only ones of a single colour."""
    hidden = np.asarray(colours)[np.asarray(opacity) == 0]
    return bool(len(hidden) and np.ptp(hidden, axis=0).max() <= MATTE_WITHIN)
