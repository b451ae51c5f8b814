"""Embed art in a reportlab document, once. The only file that uses reportlab's private parts."""

import io
import re
import zlib
from typing import Any, NamedTuple

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from rondelle.base.geometry import Box, Curve
from rondelle.export import bitmaps
from rondelle.symbols.art import Raster, Vector

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_EMPTY_TEXT = re.compile(rb"BT .*? ET")


class Pixels(NamedTuple):
    size: tuple[int, int]
    colours: bytes
    filter: str
    opacity: bytes
    box: Box


def compress(art: Raster, pixels_wide: float) -> Pixels:
    image, box, lossy = bitmaps.bitmap(art, pixels_wide)
    colours = bitmaps.jpeg(image) if lossy else zlib.compress(image.convert("RGB").tobytes(), 4)
    opacity = zlib.compress(image.getchannel("A").tobytes(), 4)
    return Pixels(image.size, colours, "DCTDecode" if lossy else "FlateDecode", opacity, box)


def operators(path: Curve) -> str:
    return " ".join("".join(f"{round(value, 4):.7g} " for value in step[1:]) + _OPERATORS[step[0]] for step in path)


def add_image(canvas: Canvas, name: str, pixels: Pixels) -> None:
    """Each of these makes a form that fills the unit square, with y pointing down."""

    def image(content: bytes, space: str, filter: str, **more: Any) -> pdfdoc.PDFStream:
        width, height = pixels.size
        entries = {
            "Subtype": "/Image",
            "Width": width,
            "Height": height,
            "BitsPerComponent": 8,
            "ColorSpace": space,
        }
        return _stream(entries | {"Type": "/XObject", "Filter": f"/{filter}"} | more, content)

    mask = canvas._doc.Reference(image(pixels.opacity, "/DeviceGray", "FlateDecode"))
    colours = canvas._doc.Reference(image(pixels.colours, "/DeviceRGB", pixels.filter, SMask=mask))
    left, top, width, height = pixels.box
    content = f"{width:.6f} 0 0 {-height:.6f} {left:.6f} {top + height:.6f} cm /Picture Do"
    resources = pdfdoc.PDFDictionary({"XObject": pdfdoc.PDFDictionary({"Picture": colours})})
    _add_form(canvas, name, content.encode(), [-1, -1, 2, 2], Resources=resources)


def add_outlines(canvas: Canvas, name: str, path: Curve) -> None:
    """It takes whatever fill colour is set when it is drawn."""
    _add_form(canvas, name, f"{operators(path)} f".encode(), [-1, -1, 2, 2], Resources=pdfdoc.PDFDictionary({}))


def add_vector(canvas: Canvas, name: str, art: Vector) -> None:
    import pypdf

    try:
        page = pypdf.PdfReader(io.BytesIO(art.pdf.read())).pages[0]
        contents, (left, bottom, right, top) = page.get_contents(), map(float, page.mediabox)
        x, y = 1 / (right - left), 1 / (top - bottom)
        matrix = pdfdoc.PDFArray([f"{value:.10f}" for value in (x, 0, 0, -y, -left * x, top * y)])
        resources = _copy(canvas, page["/Resources"], {})
        content = contents.get_data() if contents is not None else b""
    except Exception as error:
        raise bitmaps.damaged() from error
    if b"BT" in content and b"Tj" not in content and b"TJ" not in content:  # svglib names fonts that it never uses
        resources.dict.pop("Font", None)
        content = _EMPTY_TEXT.sub(b"", content)
    _add_form(canvas, name, content, [left, bottom, right, top], Matrix=matrix, Resources=resources)


def stroke_in_spot_colour(canvas: Canvas, name: str) -> None:
    """Shown as magenta. reportlab's own spot colours break on names with spaces or accents."""
    if "Spot" not in canvas._doc.idToObject:
        escaped = "".join(chr(byte) if bytes([byte]).isalnum() else f"#{byte:02X}" for byte in name.encode())
        tint = "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [0 0 0 0] /C1 [0 1 0 0] >>"
        canvas._doc.Reference(pdfdoc.PDFArray(["/Separation", f"/{escaped}", "/DeviceCMYK", tint]), "Spot")
    canvas._colorsUsed["Spot"] = "Spot"
    canvas.addLiteral("/Spot CS 1 SCN")


def set_duplex(canvas: Canvas, mode: str) -> None:
    preferences = {
        "PrintScaling": "/None",
        "Duplex": f"/{mode}",
        "PickTrayByPDFSize": "true",
        "DisplayDocTitle": "true",
    }
    canvas._doc.Catalog.ViewerPreferences = pdfdoc.PDFDictionary(preferences)


def _add_form(canvas: Canvas, name: str, content: bytes, bounds: list[float], **more: Any) -> None:
    entries = {
        "Type": "/XObject",
        "Subtype": "/Form",
        "BBox": pdfdoc.PDFArray(bounds),
        "Filter": "/FlateDecode",
    }
    canvas._doc.Reference(_stream(entries | more, zlib.compress(content)), pdfdoc.xObjectName(name))


def _stream(entries: dict[str, Any], content: bytes) -> pdfdoc.PDFStream:
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), content, filters=[])


def _copy(canvas: Canvas, value: Any, copied: dict[int, Any]) -> Any:
    """A pypdf object as a reportlab one."""
    from pypdf import generic

    if isinstance(value, generic.IndirectObject):
        if value.idnum not in copied:
            target = _copy(canvas, value.get_object(), copied)
            copied[value.idnum] = canvas._doc.Reference(target) if isinstance(target, pdfdoc.PDFStream) else target
        return copied[value.idnum]
    if isinstance(value, generic.DictionaryObject):
        entries = {key[1:]: _copy(canvas, item, copied) for key, item in dict.items(value) if key != "/Length"}
        is_stream = isinstance(value, generic.StreamObject)
        return _stream(entries, value._data) if is_stream else pdfdoc.PDFDictionary(entries)  # type: ignore[attr-defined]
    if isinstance(value, generic.ArrayObject):
        return pdfdoc.PDFArray([_copy(canvas, item, copied) for item in value])
    written = io.BytesIO()
    value.write_to_stream(written)
    return written.getvalue()
