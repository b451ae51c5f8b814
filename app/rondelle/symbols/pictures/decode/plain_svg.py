"""Convert a plain SVG to PDF: one that has only groups and shapes, in flat and opaque colours.

Most icons and clip art are plain. For a deck of them, the general converters take longer to load than this takes to
finish. Whatever is not listed here is left to those.
"""

import math
import re
from collections.abc import Iterator, Mapping

from fontTools.misc.transform import Identity, Transform
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from lxml import etree
from PIL import ImageColor

from rondelle.symbols.pictures.decode.svg_styles import SVG

PAGE_SIDE = 1000  # points along the longer side
PAGE_DECIMALS = 2  # of a point, to which paths are exact

# The properties that are understood, with SVG's defaults. All of them are inherited.
_DEFAULT_STYLE = {
    "fill": "black",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
}
_GEOMETRY = {
    *("x", "y", "width", "height", "viewBox", "transform"),
    *("d", "points", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2"),
}
# These change nothing in a drawing that has no style sheet, clip, filter or text.
_WITHOUT_EFFECT = {
    "id",
    "class",
    "version",
    "clip-rule",
    "enable-background",
    "{http://www.w3.org/XML/1998/namespace}space",
}

# In the order of their numbers in PDF.
_LINE_CAPS = ("butt", "round", "square")
_LINE_JOINS = ("miter", "round", "bevel")
_FILL_RULES = {"nonzero": "", "evenodd": "*"}  # what each adds to a PDF operator
_ENCLOSES_AN_AREA = re.compile(r"c|l[^m]*l")  # of a path's operators: a curve, or two lines in a row
_TRANSFORM_STEP = re.compile(r"(\w+)\s*\(([^)]*)\)")

_Properties = Mapping[str, str]
_Point = tuple[float, float]


def to_pdf(root: etree._Element) -> bytes:
    """Return a cleaned drawing as a PDF of one page. Raise if it is not plain, or is malformed."""
    width, height = _lengths(root.attrib, "width", "height")
    zoom = PAGE_SIDE / max(width, height)
    to_page = Transform(zoom, 0, 0, -zoom, 0, height * zoom)  # a PDF's y points up
    content = "\n".join(_draw(root, _DEFAULT_STYLE, to_page))
    return _one_page_pdf(content, width * zoom, height * zoom)


def _draw(element: etree._Element, inherited: _Properties, to_page: Transform) -> Iterator[str]:
    """Yield the PDF operators that draw an element and all inside it."""
    name = element.tag.removeprefix(SVG)
    attributes = element.attrib
    style = {**inherited, **_own_style(attributes)}
    to_page = _apply_transforms(to_page, attributes.get("transform", ""))
    if name == "svg":
        x, y, width, height = _lengths(attributes, "x", "y", "width", "height")
        viewport = to_page.transformPoints([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
        outline = " ".join(f"{across} {down}" for across, down in viewport)
        yield f"q {_trace(f'M{outline}Z', Identity)} W n"
        to_page = _fit_view_box(to_page.translate(x, y), width, height, attributes.get("viewBox", ""))
        for child in element:
            yield from _draw(child, style, to_page)
        yield "Q"
    elif name == "g":
        for child in element:
            yield from _draw(child, style, to_page)
    elif name == "defs":  # its content shows only through a reference, and none is understood
        if element.find(f".//{SVG}style") is not None:
            raise ValueError("not plain: style")
    else:
        yield _paint(_path_data(name, attributes), style, to_page)


def _own_style(attributes: _Properties) -> dict[str, str]:
    """Return the properties that an element sets. Those in its `style` win."""
    properties = {name: value for name, value in attributes.items() if name not in _GEOMETRY}
    for declaration in properties.pop("style", "").split(";"):
        name, _, value = declaration.partition(":")
        if value:
            properties[name.strip()] = value
    unknown = properties.keys() - _DEFAULT_STYLE.keys() - _WITHOUT_EFFECT
    if unknown:
        raise ValueError(f"not plain: {unknown}")
    return {name: value.strip() for name, value in properties.items()}


def _apply_transforms(to_page: Transform, transform_list: str) -> Transform:
    """Return the transform to the page from inside an element that has this `transform` attribute."""
    for name, arguments in _TRANSFORM_STEP.findall(transform_list):
        match name, _numbers(arguments):
            case "matrix", [*matrix] if len(matrix) == len(Identity):
                to_page = to_page.transform(matrix)
            case "translate", [x, *y]:
                to_page = to_page.translate(x, *y)
            case "scale", [x, *y]:
                to_page = to_page.scale(x, *y)
            case "rotate", [degrees]:
                to_page = to_page.rotate(math.radians(degrees))
            case "rotate", [degrees, x, y]:
                to_page = to_page.translate(x, y).rotate(math.radians(degrees)).translate(-x, -y)
            case _:
                raise ValueError(f"not plain: {name}")
    return to_page


def _fit_view_box(to_page: Transform, width: float, height: float, view_box: str) -> Transform:
    """Return the transform to the page from a view box, which is centred in a viewport of this size."""
    left, top, view_width, view_height = _numbers(view_box)
    zoom = min(width / view_width, height / view_height)
    to_page = to_page.translate(width / 2, height / 2).scale(zoom)
    return to_page.translate(-left - view_width / 2, -top - view_height / 2)


def _path_data(name: str, attributes: _Properties) -> str:
    """Return any shape as the `d` of a path. It is empty for a shape that has no size."""
    match name:
        case "path":
            return attributes.get("d", "")
        case "polyline":
            return f"M{attributes.get('points', '')}"
        case "polygon":
            return f"M{attributes.get('points', '')}Z"
        case "line":
            return "M{} {} {} {}".format(*_lengths(attributes, "x1", "y1", "x2", "y2"))
        case "circle":
            return _ellipse(*_lengths(attributes, "cx", "cy", "r", "r"))
        case "ellipse":
            x, y = _lengths(attributes, "cx", "cy")
            return _ellipse(x, y, *_radii(attributes))
        case "rect":
            x, y, width, height = _lengths(attributes, "x", "y", "width", "height")
            return _rectangle(x, y, width, height, *_radii(attributes))
    raise ValueError(f"not plain: {name}")


def _radii(attributes: _Properties) -> tuple[float, float]:
    """Return a shape's `rx` and `ry`. Each stands in for the other if that is missing."""
    rx, ry = _lengths(attributes, "rx", "ry")
    return rx if "rx" in attributes else ry, ry if "ry" in attributes else rx


def _ellipse(x: float, y: float, rx: float, ry: float) -> str:
    """Return the path data of an ellipse around this point."""
    if min(rx, ry) <= 0:
        return ""
    arc = f"A{rx} {ry} 0 0 1"
    return f"M{x + rx} {y} {arc} {x} {y + ry} {arc} {x - rx} {y} {arc} {x} {y - ry} {arc} {x + rx} {y}Z"


def _rectangle(left: float, top: float, width: float, height: float, rx: float = 0, ry: float = 0) -> str:
    """Return the path data of a rectangle, whose corners have these radii."""
    if min(width, height) <= 0:
        return ""
    right, bottom = left + width, top + height
    if min(rx, ry) <= 0:
        return f"M{left} {top} H{right} V{bottom} H{left}Z"
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    arc = f"A{rx} {ry} 0 0 1"
    return (
        f"M{left + rx} {top} H{right - rx} {arc} {right} {top + ry} V{bottom - ry} {arc} {right - rx} {bottom} "
        f"H{left + rx} {arc} {left} {bottom - ry} V{top + ry} {arc} {left + rx} {top}Z"
    )


def _paint(path_data: str, style: _Properties, to_page: Transform) -> str:
    """Return the operators that fill and stroke a path."""
    [stroke_width] = _lengths(style, "stroke-width")
    path = _trace(path_data, to_page)
    # A PDF viewer would show the fill of a bare line as a hairline.
    has_fill = style["fill"] != "none" and bool(_ENCLOSES_AN_AREA.search(path))
    has_stroke = style["stroke"] != "none" and stroke_width > 0
    if not path or not (has_fill or has_stroke):
        return ""

    operators = [f"{_format(*to_page)} cm"]
    if has_fill:
        operators.append(f"{_colour(style['fill'])} rg")
    if has_stroke:
        operators.append(_stroke_settings(style))
    if has_fill:
        ending = "B" if has_stroke else "f"
        ending += _FILL_RULES[style["fill-rule"]]
    else:
        ending = "S"
    return f"q {' '.join(operators)} {path} {ending} Q"


def _stroke_settings(style: _Properties) -> str:
    """Return the operators that set the stroke's colour, width, ends, corners and dashes."""
    width, limit, offset = _lengths(style, "stroke-width", "stroke-miterlimit", "stroke-dashoffset")
    cap = _LINE_CAPS.index(style["stroke-linecap"])
    join = _LINE_JOINS.index(style["stroke-linejoin"])
    dashes = _numbers(style["stroke-dasharray"].removeprefix("none"))
    if limit < 1 or min([offset, *dashes]) < 0:
        raise ValueError("not plain: PDF allows no such stroke")
    pattern = f"[{_format(*dashes)}] {_format(offset)}" if any(dashes) else "[] 0"
    return f"{_colour(style['stroke'])} RG {_format(width)} w {cap} J {join} j {_format(limit)} M {pattern} d"


def _trace(path_data: str, to_page: Transform) -> str:
    """Return the operators that build a path, with as many decimals as show on the page."""
    zoom = max(abs(factor) for factor in to_page[:4])
    pen = _OperatorPen(decimals=PAGE_DECIMALS + max(0, math.ceil(math.log10(zoom))))
    parse_path(path_data, pen)
    return " ".join(pen.words)


class _OperatorPen(BasePen):
    """Writes a path as PDF operators. Its base class turns quadratic curves into cubic ones."""

    def __init__(self, decimals: int) -> None:
        super().__init__()
        self.words: list[str] = []
        self._decimals = decimals

    def _add(self, operator: str, *points: _Point) -> None:
        self.words += [f"{x:.{self._decimals}f} {y:.{self._decimals}f}" for x, y in points]
        self.words.append(operator)

    def _moveTo(self, point: _Point) -> None:
        self._add("m", point)

    def _lineTo(self, point: _Point) -> None:
        self._add("l", point)

    def _curveToOne(self, *points: _Point) -> None:
        self._add("c", *points)

    def _closePath(self) -> None:
        self._add("h")


def _colour(paint: str) -> str:
    """Return the red, green and blue of a paint, from 0 to 1. Raise `ValueError` if it is no opaque colour."""
    red, green, blue, *opacity = ImageColor.getrgb(paint)
    if opacity:
        raise ValueError(f"not plain: {paint}")
    return f"{red / 255:.4f} {green / 255:.4f} {blue / 255:.4f}"


def _lengths(properties: _Properties, *names: str) -> list[float]:
    """Return these lengths, with 0 for any that is missing. Raise `ValueError` for a unit other than pixels."""
    return [float(properties.get(name, "0").removesuffix("px")) for name in names]


def _numbers(text: str) -> list[float]:
    return [float(word) for word in text.replace(",", " ").split()]


def _format(*numbers: float) -> str:
    """Return numbers as a PDF wants them, which is without exponents."""
    return " ".join(f"{number:.7f}".rstrip("0").rstrip(".") for number in numbers)


def _one_page_pdf(content: str, width: float, height: float) -> bytes:
    """Return the least PDF that shows this content. Loading a library for this would cost much of the gain."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {_format(width, height)}]/Resources<<>>/Contents 4 0 R>>",
        f"<</Length {len(content)}>>\nstream\n{content}\nendstream",
    ]
    body = "%PDF-1.4\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, text in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{text}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode("ascii")
