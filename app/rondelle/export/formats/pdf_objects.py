"""Add art to a PDF. Each piece becomes an XObject that fills the unit square, with y pointing down."""

import io
import re
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream

from rondelle.base.geometry import Box, Curve
from rondelle.export import bitmaps
from rondelle.symbols.art import Raster, Vector

SPOT_RESOURCE = "Spot"  # the name by which a page refers to the spot colour

_PATH_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_TEXT_BLOCK = re.compile(rb"BT .*? ET")
_XOBJECT_USE = re.compile(rb"/(\w+) Do")


class CompressedRaster(NamedTuple):
    """A raster's pixels, as the two streams of a PDF image."""

    size: tuple[int, int]
    colours: bytes
    colour_filter: Name  # how the colours are compressed
    opacity: bytes
    box: Box  # where it lies in the unit square


def compress(art: Raster, pixels_wide: float) -> CompressedRaster:
    """Return the raster, at most so wide, ready for `embed_raster`. This may run on any thread."""
    bitmap = bitmaps.make_bitmap(art, pixels_wide)
    image = bitmap.image
    if bitmap.is_lossy:
        colours, colour_filter = bitmaps.encode_jpeg(image), Name.DCTDecode
    else:
        colours, colour_filter = zlib.compress(image.tobytes("raw", "RGB"), 3), Name.FlateDecode
    compressor = zlib.compressobj(strategy=zlib.Z_RLE)  # opacity is mostly long runs, for which this is quickest
    opacity = compressor.compress(image.getchannel("A").tobytes()) + compressor.flush()
    return CompressedRaster(image.size, colours, colour_filter, opacity, bitmap.box)


def path_operators(path: Curve) -> str:
    """Return the PDF operators that build this path."""
    words = []
    for kind, *coordinates in path:
        words += [f"{round(value, 4):.7g}" for value in coordinates]
        words.append(_PATH_OPERATORS[kind])
    return " ".join(words)


def embed_raster(pdf: Pdf, raster: CompressedRaster) -> Stream:
    """Add a raster, with its opacity as a soft mask, and return its XObject."""
    mask = _make_image(pdf, raster.opacity, raster.size, Name.DeviceGray, Name.FlateDecode)
    image = _make_image(pdf, raster.colours, raster.size, Name.DeviceRGB, raster.colour_filter)
    image.SMask = mask
    left, top, width, height = raster.box
    content = f"{width:.6f} 0 0 {-height:.6f} {left:.6f} {top + height:.6f} cm /Picture Do"
    return _make_xobject(pdf, content.encode(), Dictionary(XObject=Dictionary(Picture=image)))


def embed_outlines(pdf: Pdf, path: Curve) -> Stream:
    """Add lettering, and return its XObject, which takes whatever fill colour is set when it is drawn."""
    return _make_xobject(pdf, f"{path_operators(path)} f".encode(), Dictionary())


def embed_vector(pdf: Pdf, art: Vector) -> Stream:
    """Add the one page of the art's own PDF, and return its XObject."""
    try:
        with Pdf.open(io.BytesIO(art.pdf.read())) as source:
            page = source.pages[0]
            page.contents_coalesce()
            content = page.Contents.read_bytes() if Name.Contents in page.obj else b""
            resources = _copy_into(pdf, page.resources, {})
            left, bottom, right, top = map(float, page.mediabox)
            scale_x = 1 / (right - left)
            scale_y = 1 / (top - bottom)
    except Exception as error:
        raise bitmaps.damaged_picture_error() from error

    # svglib names fonts that it never uses, and these would be listed as not embedded.
    shows_text = b"Tj" in content or b"TJ" in content
    if b"BT" in content and not shows_text:
        resources = Dictionary({key: value for key, value in resources.items() if key != "/Font"})
        content = _TEXT_BLOCK.sub(b"", content)

    xobject = _make_xobject(pdf, content, resources)
    xobject.BBox = Array([left, bottom, right, top])
    # It is written as text, since pikepdf would round such small numbers to six decimals.
    matrix = f"[{scale_x:.10f} 0 0 {-scale_y:.10f} {-left * scale_x:.10f} {top * scale_y:.10f}]"
    xobject.Matrix = Object.parse(matrix.encode())
    return xobject


def link_resources(pdf: Pdf, xobjects: Mapping[str, Stream], spot_name: str) -> None:
    """Give each page, and each shared group on it, the art and the spot colour that its content names."""
    spot_colour = _make_spot_colour(pdf, spot_name) if spot_name else None
    done = set()
    # Each stream comes with the object that lists its resources: its page, or the stream itself.
    waiting: list[tuple[Object, Object]] = [(page.Contents, page.obj) for page in pdf.pages]
    while waiting:
        stream, owner = waiting.pop()
        if stream.objgen in done:
            continue
        done.add(stream.objgen)

        used = dict(owner.Resources.get(Name.XObject, Dictionary()).items())
        waiting += [(shared_group, shared_group) for shared_group in used.values()]
        content = stream.read_bytes()
        for name in map(bytes.decode, _XOBJECT_USE.findall(content)):
            if name in xobjects:
                used[f"/{name}"] = xobjects[name]
        if used:
            owner.Resources.XObject = Dictionary(used)
        if spot_colour is not None and f"/{SPOT_RESOURCE} CS".encode() in content:
            owner.Resources.ColorSpace = Dictionary({f"/{SPOT_RESOURCE}": spot_colour})


def _make_spot_colour(pdf: Pdf, name: str) -> Object:
    """Return a colour space of one ink with this name, which a screen shows as magenta."""
    as_magenta = Dictionary(FunctionType=2, Domain=[0, 1], N=1, C0=[0, 0, 0, 0], C1=[0, 1, 0, 0])
    return pdf.make_indirect(Array([Name.Separation, Name(f"/{name}"), Name.DeviceCMYK, as_magenta]))


def _make_image(pdf: Pdf, content: bytes, size: tuple[int, int], colour_space: Name, compression: Name) -> Stream:
    width, height = size
    return pdf.make_stream(
        content,
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=width,
        Height=height,
        BitsPerComponent=8,
        ColorSpace=colour_space,
        Filter=compression,
    )


def _make_xobject(pdf: Pdf, content: bytes, resources: Object) -> Stream:
    """Return an XObject that may draw somewhat beyond the unit square, as a raster's border does."""
    return pdf.make_stream(content, Type=Name.XObject, Subtype=Name.Form, BBox=[-1, -1, 2, 2], Resources=resources)


def _copy_into(pdf: Pdf, value: Any, copied_streams: dict[tuple[int, int], Object]) -> Any:
    """Return a deep copy of another document's object.

    Unlike `Pdf.copy_foreign`, this takes the streams' data at once, so that their document can be closed.
    """
    if isinstance(value, Array):
        return Array([_copy_into(pdf, each, copied_streams) for each in value])
    if isinstance(value, Dictionary):
        return Dictionary({key: _copy_into(pdf, each, copied_streams) for key, each in value.items()})
    if isinstance(value, Stream):
        if value.objgen not in copied_streams:
            entries = {key: _copy_into(pdf, each, copied_streams) for key, each in value.items() if key != "/Length"}
            copied_streams[value.objgen] = pdf.make_stream(value.read_raw_bytes(), Dictionary(entries))
        return copied_streams[value.objgen]
    if isinstance(value, Object):
        return Object.parse(value.unparse(resolved=True))
    return value
