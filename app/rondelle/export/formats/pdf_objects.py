"""Art as PDF objects. Each is a form that fills the unit square, with y pointing down."""

import io
import re
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream

from rondelle.base.geometry import Box, Curve
from rondelle.export import bitmaps
from rondelle.symbols.art import Raster, Vector

SPOT = "Spot"
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_EMPTY_TEXT = re.compile(rb"BT .*? ET")


class Pixels(NamedTuple):
    size: tuple[int, int]
    colours: bytes
    filter: Name
    opacity: bytes
    box: Box


def compress(art: Raster, pixels_wide: float) -> Pixels:
    image, box, lossy = bitmaps.make_bitmap(art, pixels_wide)
    colours = bitmaps.jpeg(image) if lossy else zlib.compress(image.tobytes("raw", "RGB"), 3)
    runs = zlib.compressobj(strategy=zlib.Z_RLE)
    opacity = runs.compress(image.getchannel("A").tobytes()) + runs.flush()
    return Pixels(image.size, colours, Name.DCTDecode if lossy else Name.FlateDecode, opacity, box)


def operators(path: Curve) -> str:
    return " ".join("".join(f"{round(value, 4):.7g} " for value in step[1:]) + _OPERATORS[step[0]] for step in path)


def image(pdf: Pdf, pixels: Pixels) -> Stream:
    def plane(content: bytes, space: Name, filter: Name, **more: Any) -> Stream:
        width, height = pixels.size
        kind = {"Type": Name.XObject, "Subtype": Name.Image, "BitsPerComponent": 8}
        return pdf.make_stream(content, Width=width, Height=height, ColorSpace=space, Filter=filter, **kind, **more)

    mask = plane(pixels.opacity, Name.DeviceGray, Name.FlateDecode)
    colours = plane(pixels.colours, Name.DeviceRGB, pixels.filter, SMask=mask)
    left, top, width, height = pixels.box
    content = f"{width:.6f} 0 0 {-height:.6f} {left:.6f} {top + height:.6f} cm /Picture Do"
    return _form(pdf, content.encode(), Dictionary(XObject=Dictionary(Picture=colours)))


def outlines(pdf: Pdf, path: Curve) -> Stream:
    """It takes whatever fill colour is set when it is drawn."""
    return _form(pdf, f"{operators(path)} f".encode(), Dictionary())


def vector(pdf: Pdf, art: Vector) -> Stream:
    try:
        with Pdf.open(io.BytesIO(art.pdf.read())) as source:
            page = source.pages[0]
            page.contents_coalesce()
            content = page.Contents.read_bytes() if Name.Contents in page.obj else b""
            left, bottom, right, top = map(float, page.mediabox)
            resources = _copied(pdf, page.resources, {})
            x, y = 1 / (right - left), 1 / (top - bottom)
    except Exception as error:
        raise bitmaps.damaged() from error
    if b"BT" in content and b"Tj" not in content and b"TJ" not in content:  # svglib names fonts that it never uses
        resources = Dictionary({key: value for key, value in resources.items() if key != "/Font"})
        content = _EMPTY_TEXT.sub(b"", content)
    matrix = Object.parse(f"[{x:.10f} 0 0 {-y:.10f} {-left * x:.10f} {top * y:.10f}]".encode())
    return _form(pdf, content, resources, BBox=[left, bottom, right, top], Matrix=matrix)


def spot_colour(name: str) -> Array:
    """Shown as magenta."""
    tint = Dictionary(FunctionType=2, Domain=[0, 1], N=1, C0=[0, 0, 0, 0], C1=[0, 1, 0, 0])
    return Array([Name.Separation, Name(f"/{name}"), Name.DeviceCMYK, tint])


def link(pdf: Pdf, xobjects: Mapping[str, Stream], spot: Array | None) -> None:
    """Give each page, and each form on it, the art and the spot colour that its content names."""
    spot = None if spot is None else pdf.make_indirect(spot)
    waiting: list[tuple[Object, Object]] = [(page.Contents, page.obj) for page in pdf.pages]
    seen = set()
    while waiting:
        stream, holder = waiting.pop()
        if stream.objgen in seen:
            continue
        seen.add(stream.objgen)
        content, resources = stream.read_bytes(), holder.Resources
        inner = dict(resources.get(Name.XObject, Dictionary()).items())
        waiting += [(xobject, xobject) for xobject in inner.values()]
        named = (name.decode() for name in re.findall(rb"/(\w+) Do", content))
        if used := inner | {f"/{name}": xobjects[name] for name in named if name in xobjects}:
            resources.XObject = Dictionary(used)
        if spot is not None and f"/{SPOT} CS".encode() in content:
            resources.ColorSpace = Dictionary({f"/{SPOT}": spot})


def _form(pdf: Pdf, content: bytes, resources: Object, **more: Any) -> Stream:
    entries = {"Type": Name.XObject, "Subtype": Name.Form, "BBox": [-1, -1, 2, 2], "Resources": resources}
    return pdf.make_stream(content, **entries | more)


def _copied(pdf: Pdf, value: Any, known: dict[tuple[int, int], Object]) -> Any:
    """Unlike `copy_foreign`, this takes the streams' data at once, so that their document can be closed."""
    if isinstance(value, Array):
        return Array([_copied(pdf, each, known) for each in value])
    if isinstance(value, Dictionary):
        return Dictionary({key: _copied(pdf, each, known) for key, each in value.items()})
    if isinstance(value, Stream) and value.objgen not in known:
        entries = {key: _copied(pdf, each, known) for key, each in value.items() if key != "/Length"}
        known[value.objgen] = pdf.make_stream(value.read_raw_bytes(), Dictionary(entries))
    if isinstance(value, Stream):
        return known[value.objgen]
    return Object.parse(value.unparse(resolved=True)) if isinstance(value, Object) else value
